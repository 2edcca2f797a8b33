// The command line.
#ifndef CLI_INPUT_OPTIONS_H
#define CLI_INPUT_OPTIONS_H

#include "cli/system/memory.h"
#include "io/files.h"
#include "scene/keys/schema.h"

#include <mane/export.h>

struct frames {
    uint32_t first, last; // both included
};

static inline uint32_t frame_count(struct frames frames) { return frames.last - frames.first + 1; }

struct options {
    const char *command;
    char **arguments;   // as they were given, within those of main
    const char *input;  // NULL if there is a style, or a head alone
    const char *target; // the second file, of a command that takes two
    LIST_OF(const char *) outputs;
    LIST_OF(const char *) settings;                                        // each KEY=VALUE
    const char *report, *head, *scale, *up, *style, *animation, *fit_from; // or NULL
    bool has_wind, has_frames, holdout, json, help;
    double wind[3];
    struct frames frames;
    uint32_t threads;
    uint32_t quality;
    bool loop;
    uint32_t left_out;    // the number after --loop
    struct frames looped; // the frames that are to loop, or zeros for the whole shot
    mane_simd simd;
    // Of groom files. The numbers are 0 if they are left out.
    bool fit, repair, reverse, reverse_all, drop_bare, snap, has_color, has_shape, out_z_up;
    uint32_t segments, points, sides;
    float width, out_unit; // that is never 0
    mane_vec3 color;
    mane_geometry_kind shape;
    // Of cards and bones. The first three are 0 if they are left out.
    uint32_t triangles, levels, atlas_size, bones;
    bool has_bones, hair_only;
};

// Whether its name is that of a mesh, and never of a groom.
static inline bool is_mesh_name(const char *path) {
    return has_extension(path, ".vrm") || has_extension(path, ".glb") ||
           has_extension(path, ".gltf") || has_extension(path, ".fbx") ||
           has_extension(path, ".dae");
}

static inline bool has_scene(const struct options *options) {
    return options->input && mane_format_of(options->input) == MANE_FORMAT_UNKNOWN &&
           !is_mesh_name(options->input);
}

struct command {
    const char *name;
    const char *input;          // what its one argument is, in words
    const char *const *options; // the names of those that it takes; ends with NULL
    enum exit_status (*run)(const struct options *options);
    bool takes_two_files, takes_head_alone;
};

// Reads what follows the command's name. `arguments` ends with NULL.
bool options_read(struct options *options, const struct command *command, char **arguments,
                  struct arena *arena);

// Those of frames 0 to `last` that --frames asks for. `subject` is the file that they are of.
bool choose_frames(struct frames *frames, uint32_t last, const char *subject,
                   const struct options *options);

enum exit_status run_command(const struct options *options);
enum exit_status view_command(const struct options *options);
enum exit_status cards_command(const struct options *options);
enum exit_status sway_command(const struct options *options);
enum exit_status convert_command(const struct options *options);
enum exit_status info_command(const struct options *options);
enum exit_status info_head_command(const struct options *options);
enum exit_status info_style_command(const struct options *options);

#endif
