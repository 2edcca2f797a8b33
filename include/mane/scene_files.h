// What a host hands to a scene: its values, and the files that those name. Also what it hears back.
// The items of arrays here never gain fields.
#ifndef MANE_SCENE_FILES_H
#define MANE_SCENE_FILES_H

#include "character.h"
#include "grow.h"
#include "modelled.h"
#include "render.h"

typedef enum mane_value_kind {
    MANE_VALUE_EMPTY = 0,
    MANE_VALUE_TEXT, // also a number or a truth value, as in "0.5" or "true"
    MANE_VALUE_LIST,
    MANE_VALUE_MAP,
} mane_value_kind;

// A tree of values, such as YAML, JSON or a host's own dictionaries give.
typedef struct mane_value {
    mane_value_kind kind;
    const char *key, *text;         // its name if it is in a map; its text if it is of that kind
    const struct mane_value *items; // of a list or a map
    uint32_t count;
    uint32_t line;      // where it was written, from 1; or 0
    const char *source; // what messages call its file; NULL for its parent's
    const char *folder; // with a source, what goes before relative paths, such as "a/"; or NULL
} mane_value;

typedef enum mane_message_kind {
    MANE_MESSAGE_ERROR = 0, // why a call fails
    MANE_MESSAGE_WARNING,   // what was guessed, mended or left out
    MANE_MESSAGE_INPUT,     // the path of a file that the scene depends on, perhaps more than once
} mane_message_kind;

// Receives whole messages, which may be longer than a mane_error holds. The text lasts for the
// call.
typedef struct mane_reporter {
    void (*report)(void *context, mane_message_kind kind, const char *text); // or NULL
    void *context;
} mane_reporter;

// A node's place in its parent's space: scaled, then turned, then moved.
typedef struct mane_node_pose {
    mane_vec3 translation;
    mane_quat rotation;
    mane_vec3 scale;
} mane_node_pose;

typedef enum mane_channel_property {
    MANE_CHANNEL_TRANSLATION = 0,
    MANE_CHANNEL_ROTATION,
    MANE_CHANNEL_SCALE,
    MANE_CHANNEL_MORPH_WEIGHTS,
} mane_channel_property;

typedef enum mane_interpolation {
    MANE_KEYS_LINEAR = 0,
    MANE_KEYS_STEP,
    MANE_KEYS_CUBIC,
} mane_interpolation;

// The keys of one property of one node, as glTF defines them.
typedef struct mane_channel {
    uint32_t node;
    mane_channel_property property;
    mane_interpolation interpolation;
    uint32_t key_count; // at least 1
    uint32_t width;     // the numbers in a value
    const float *times; // seconds
    // One for each key. A cubic key has three: its slope in, its value and its slope out.
    const float *values;
} mane_channel;

typedef struct mane_clip {
    const char *name; // may be empty
    double duration;  // seconds
    mane_channel *channels;
    uint32_t channel_count;
} mane_clip;

typedef struct mane_mesh_material {
    const char *name; // or NULL
    bool is_own;      // and not one that is made up for a part that has none
    mane_vec3 color;
    float alpha;        // a factor on the texture's
    float cutoff;       // it is a hole where its alpha is under this
    bool tints_texture; // or else a texture takes the colour's place
    // The texture's file, or its name if the mesh's file holds its `bytes`; or NULL.
    const char *source;
    const uint8_t *bytes;
    size_t size;
} mane_mesh_material;

// What a material has besides.
typedef struct mane_mesh_finish {
    bool is_blended;    // by its alpha, in place of its cutoff
    float normal_scale; // as in mane_surface
    // Its normal map, given as its texture is; or NULL.
    const char *source;
    const uint8_t *bytes;
    size_t size;
} mane_mesh_finish;

// A mesh file as plain data, in its own units and axes. Its indices must be in range.
typedef struct mane_mesh_file {
    uint32_t size; // set by the scene
    const mane_node *nodes;
    const mane_node_pose *stances; // of each node, for what a clip leaves unsaid
    const mane_part *parts;
    const uint32_t *part_materials; // of each part, an index into `materials`
    const mane_mesh_material *materials;
    const mane_clip *clips;
    uint32_t node_count, part_count, material_count, clip_count;
    bool has_linear_colors;           // at its vertices, and not sRGB
    float scale;                      // metres in a unit, or 0 if the file does not say
    mane_vec3 up, facing;             // as the file says, or by its format's habit; Y and Z
    const mane_mesh_finish *finishes; // one for each of `materials`; or NULL
    const mane_spring *springs;       // of a VRM
    uint32_t spring_count;
} mane_mesh_file;

// One thing that a scene asks its host to read.
typedef struct mane_request {
    uint32_t size;
    void *context; // that of the mane_scene_files
    const char *path;
    mane_reporter reporter; // for the reader's own messages; its function is never NULL
    // The reader may set these. What it gives must last until the scene calls release(memory),
    // which it does whether or not the reading failed.
    void (*release)(void *memory);
    void *memory;
} mane_request;

// The host's readers. Each returns whether it succeeded, and reports an error if not. Any may be
// NULL, and a scene that needs that one fails.
typedef struct mane_scene_files {
    uint32_t size;
    void *context;
    // Makes a groom, which the scene destroys, of the strands as stored at a time. -DBL_MAX is the
    // first frame. If `salon` is not NULL and the file is a .mane file, it gets the file's bytes,
    // in case they hold a saved salon.
    bool (*read_groom)(mane_request *request, double time, mane_groom **groom, const void **salon,
                       size_t *salon_size);
    bool (*read_mesh)(mane_request *request, mane_mesh_file *file);
    // Decodes `bytes`, or the file if they are NULL. A scene can do without some images, so this
    // reports nothing, and puts the cause in `fault`.
    bool (*read_image)(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *image, mane_error *fault);
    bool (*read_mask)(mane_request *request, mane_mask *mask);
    // Parses the YAML in which the baked file at the request's path says how it was made.
    bool (*read_description)(mane_request *request, const char *yaml, const mane_value **values);
    bool (*read_hdr_image)(mane_request *request, mane_hdr_image *image);
} mane_scene_files;

#endif
