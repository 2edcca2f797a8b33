// What the pieces of the glTF reader share. They follow the glTF 2.0 specification.
//
// Only the first fault is reported. After it every call here gives NULL, none or its fallback, so a
// caller checks just what it is about to use.
#ifndef IO_MESHES_GLTF_H
#define IO_MESHES_GLTF_H

#include "mesh_file.h"

#include <jansson.h>

struct bytes {
    const uint8_t *data; // NULL after failing
    size_t size;
};

// An accessor's numbers.
struct array {
    const float *values; // NULL if there is no such accessor, or after failing
    uint32_t count, width;
    bool is_finite; // those that were not have been made zero
};

// How a material lays its texture on.
struct gltf_mapping {
    uint32_t set; // of TEXCOORD_n
    mane_vec2 u, v, origin;
};

struct gltf {
    struct mesh_file *file;
    json_t *root;
    struct bytes binary; // a .glb's own buffer
    uint64_t spent;      // of the file's allowance
    bool failed;
    bool is_rounded; // it has a whole number too large to keep, so all were read as reals
    // One for each item of the file's list. The first three are filled when first asked for.
    struct bytes *buffers, *views;
    struct array *arrays;
    struct gltf_mapping *mappings; // and one more, for a primitive with no material
    uint32_t *node_places;         // among the mesh file's nodes
};

// Of 16 numbers, a column at a time.
static inline affine affine_of_columns(const float *m) {
    return (affine){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

// Fills the mesh file, of one that has only that. `root` is left for the caller to release.
bool gltf_read(struct gltf *gltf);

// ---- gltf_json.c ----

// Fills `root` and `binary`.
bool gltf_open(struct gltf *gltf);

PRINTS(2) bool gltf_fail(struct gltf *gltf, const char *format, ...);

// Both count against the allowance. The memory is zeroed, and lasts as long as the mesh file.
bool gltf_spend(struct gltf *gltf, uint64_t count, size_t size);
void *gltf_allocate(struct gltf *gltf, uint64_t count, size_t size);

// Of one of the lists at the top of the file, such as "nodes".
uint32_t gltf_length(const struct gltf *gltf, const char *list);
const json_t *gltf_item(const struct gltf *gltf, const char *list, uint32_t index);
// The index in it that `reference` holds, or MANE_NONE if that is NULL.
uint32_t gltf_index(struct gltf *gltf, const char *list, const json_t *reference);
// The index in a list that is held by a key which the object must have.
uint32_t gltf_needed_index(struct gltf *gltf, const char *list, const json_t *object,
                           const char *key);

// An object's keys. `object` may be NULL. Text is empty, and `numbers` stay, if they are left out.
uint32_t gltf_whole(struct gltf *gltf, const json_t *object, const char *key, uint32_t fallback);
float gltf_number(const json_t *object, const char *key, float fallback);
void gltf_numbers(struct gltf *gltf, const json_t *object, const char *key, float *numbers,
                  size_t count);
const char *gltf_text(const json_t *object, const char *key);
const json_t *gltf_extension(const json_t *object, const char *name);

// A copy that outlasts the JSON.
const char *gltf_name(struct gltf *gltf, const json_t *object);

// ---- gltf_buffers.c ----

// Adds the buffers that are files of their own to the mesh file's size.
bool gltf_count_buffers(struct gltf *gltf);
// It has no data if it is one that a decoder is to fill.
struct bytes gltf_buffer(struct gltf *gltf, uint32_t index);
struct bytes gltf_view(struct gltf *gltf, uint32_t index);
// What a data: URI holds, and the file that any other names.
bool is_data_uri(const char *uri);
struct bytes gltf_uri_bytes(struct gltf *gltf, const char *uri);
const char *gltf_uri_path(struct gltf *gltf, const char *uri);

// ---- gltf_accessors.c ----

// `reference` may be NULL.
struct array gltf_array(struct gltf *gltf, const json_t *reference);
// An array that must have items of `width` finite numbers. `what` is its use.
struct array gltf_strict_array(struct gltf *gltf, const json_t *reference, uint32_t width,
                               const char *what);
uint32_t *gltf_indices(struct gltf *gltf, const json_t *reference, uint32_t *count);
// Fills the arrays of a compressed primitive's attributes, and returns its triangles' corners.
uint32_t *gltf_decode_draco(struct gltf *gltf, const json_t *primitive, const json_t *draco,
                            uint32_t *count);

// ---- The rest, a file each ----

void gltf_read_materials(struct gltf *gltf);
// The corners of a primitive's triangles, as its accessors number them. NULL if it has none.
uint32_t *gltf_read_triangles(struct gltf *gltf, const json_t *stored, uint32_t *triangle_count);
// A part that has its mesh, influences and morph targets. It has no mesh if it has no triangles.
mane_part gltf_read_primitive(struct gltf *gltf, const json_t *stored, uint32_t material);
void gltf_read_nodes(struct gltf *gltf);
void gltf_read_clips(struct gltf *gltf);
void gltf_read_springs(struct gltf *gltf);

#endif
