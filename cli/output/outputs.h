// The files that a run writes: their kinds, and what goes in each.
#ifndef CLI_OUTPUT_OUTPUTS_H
#define CLI_OUTPUT_OUTPUTS_H

#include "bake.h"
#include "cli/input/scene_source.h"
#include "output_kinds.h"

// A scene in motion, which outputs take their frames from.
struct run {
    mane_scene *scene;
    mane_renderer *renderer; // made only if some output is a picture
    uint8_t *pixels;         // RGBA; NULL until a picture is drawn
    uint32_t drawn_frame;    // the one that they show
    double render_seconds;   // of wall time
    struct frames frames;
    struct frame_format format;
    struct movie *movies;             // one for each output; open if that output is a movie
    struct bake **bakes;              // one for each output; NULL unless that is an animated groom
    const mane_skinned_hair *skinned; // NULL unless some output holds bones
    uint32_t worth_telling;           // the losses that have not been noted yet
};

frame_writer write_salon, write_atlas, write_exr;

// For a scene whose hair is all modelled.
bool write_meshes(const char *path, const struct run *run, const struct options *options);

// Fails unless every output is of a known kind, and is asked for once.
bool outputs_check_names(const struct options *options);

// A def that asks for pictures, and for hair that can be saved, if the outputs need them.
mane_scene_def outputs_scene_def(const struct options *options);
bool outputs_check_scene(const struct options *options, const mane_scene *scene);

// Makes the folders and opens the movies. Fails if a file could not be written or would replace an
// input.
bool outputs_prepare(const struct options *options, struct run *run);

void outputs_close(const struct options *options, struct run *run);

// Writes the outputs that want this frame. The last frame completes the movies.
bool outputs_write(const struct options *options, struct run *run, uint32_t frame);

bool write_report(const char *path, const struct run *run, const struct options *options);

#endif
