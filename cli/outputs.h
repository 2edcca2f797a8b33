// The files that a run writes: their kinds, and what goes in each.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "bake.h"
#include "output_kinds.h"
#include "studio.h"

// A scene in motion, which outputs take their frames from.
struct shot {
    struct assets assets;
    struct simulation simulation;
    struct studio studio; // made only if some output is a picture
    struct frames frames;
    struct film film;
    struct movie *movies;   // one for each output; open if that output is a movie
    struct bake **bakes;    // likewise, for animated grooms; the rest are NULL
    uint32_t worth_telling; // the losses that have not been noted yet
};

shot_writer write_salon, write_atlas;

// Writes the present frame to `path`, or adds it to `bake` unless that is NULL.
bool write_strands(struct shot *shot, const char *path, struct bake *bake, uint32_t frame,
                   const struct options *options);

// Fails unless every output is of a known kind, and is asked for once.
bool outputs_check_names(const struct options *options);

bool outputs_need_pictures(const struct options *options);

// Makes the hair a salon if it is to be saved as one.
bool outputs_ask_of_scene(const struct options *options, struct scene *scene);

// Makes the folders and opens the movies. Fails if a file could not be written or would replace an
// input.
bool outputs_prepare(const struct options *options, struct shot *shot);

void outputs_close(const struct options *options, struct shot *shot);

// Writes the outputs that want this frame. The last frame completes the movies.
bool outputs_write(const struct options *options, struct shot *shot, uint32_t frame);

bool write_report(const char *path, const struct shot *shot, const struct options *options);

#endif
