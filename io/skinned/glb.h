// A glTF file that is being written, and what the pieces of the writer share. They follow the glTF
// 2.0 specification.
#ifndef IO_SKINNED_GLB_H
#define IO_SKINNED_GLB_H

#include "io/meshes/gltf.h"

#include <mane/scene_io.h>

#define DRACO "KHR_draco_mesh_compression"

// A part of the body, as the file has it.
struct stored_part {
    mane_part part; // whose joints are those of the node's skin
    uint32_t node;
    json_t *primitive;
    const uint32_t *corners; // the part's indices, as the primitive numbers its vertices
};

struct glb {
    struct arena *arena;
    const mane_skinned_hair *hair;
    mane_gltf_def def;
    json_t *root;
    bool is_short;   // of memory, for some of the JSON
    uint8_t *binary; // buffer 0
    size_t size, room;
    // The index in the file of each node of the body and then of the skeleton, or MANE_NONE.
    uint32_t *nodes;
    uint32_t mover;   // the node that moves the whole model, or MANE_NONE
    affine to_metres; // from the file's space to the cards'
    json_t *names;    // those that nodes and clips have, as keys
    // For each node of the body, a list of those that show its meshes; or NULL if it shows its own.
    json_t *morphed;
    struct stored_part *parts; // filled in at least for those that are hidden or skinned anew
    json_t *textures;          // the index of each that has been added, by its source
    json_t *start;             // how long its lists were before the hair
    uint32_t maps[MANE_CARD_MAP_COUNT]; // the texture of each plus one, or 0 until it is used
};

// ---- glb.c ----

// Both take over the value, which may be NULL for want of memory. The first returns its index.
uint32_t glb_append(struct glb *glb, json_t *list, json_t *item);
void glb_set(struct glb *glb, json_t *object, const char *key, json_t *value);
// The list or the object under a key, which is made if there is none.
json_t *glb_list(struct glb *glb, json_t *object, const char *key);
json_t *glb_object(struct glb *glb, json_t *object, const char *key);
// Of the lists at the top of the file.
uint32_t glb_add(struct glb *glb, const char *list, json_t *item);
json_t *glb_item(const struct glb *glb, const char *list, uint32_t index);
uint32_t glb_length(const struct glb *glb, const char *list);
// What a reference holds, or MANE_NONE if it is NULL.
uint32_t glb_index(const json_t *reference);
void glb_use_extension(struct glb *glb, const char *name);

json_t *glb_numbers(const void *floats, size_t count);
// Any bytes, as text that JSON can hold.
json_t *glb_text(struct glb *glb, const char *text);
// The name, or the name and a number if a node or a clip had it when they were last noted.
void glb_note_names(struct glb *glb);
json_t *glb_new_name(struct glb *glb, const char *name);

// Adds bytes to the buffer, and returns where they start.
size_t glb_store(struct glb *glb, const void *bytes, size_t size);
uint32_t glb_add_view(struct glb *glb, const void *bytes, size_t size);

// Each returns a reference to a new accessor. `width` is 1 to 4, or 16.
enum accessor_use { FOR_VERTICES = 1, WITH_BOUNDS = 2 };
json_t *glb_floats(struct glb *glb, const void *floats, size_t count, uint32_t width, int use);
json_t *glb_joints(struct glb *glb, const uint16_t *joints, size_t vertex_count);
json_t *glb_indices(struct glb *glb, const uint32_t *indices, size_t count);
json_t *glb_matrices(struct glb *glb, const affine *maps, size_t count);

bool glb_save(struct glb *glb, const mane_writer *writer);

// ---- materials.c ----

// NULL for bytes that are no image of a kind that glTF or its extensions hold.
const char *image_media_type(struct bytes image);
// Both return the index of a texture. The second gives MANE_NONE, with a warning, if it cannot.
uint32_t glb_add_pixels(struct glb *glb, const char *name, const mane_texture *texture);
uint32_t glb_add_image(struct glb *glb, const char *source, struct bytes stored);

// Of a surface's colour and alpha. It takes over the uses of its two maps, which may be NULL.
json_t *glb_material(struct glb *glb, const char *name, const mane_surface *surface,
                     json_t *texture, json_t *normals);

// ---- nodes.c ----

// A file that has no scene shows all its nodes, and so gets one that does.
void glb_ensure_scene(struct glb *glb);
// A node under `parent`, or at the top of the scene if that is MANE_NONE. Indices are the file's.
#define IN_NO_SCENE (MANE_NONE - 1)
uint32_t glb_add_node(struct glb *glb, json_t *name, mane_node_pose stance, uint32_t parent);
// Gives a node that has a matrix its translation, rotation and scale instead, so that it can move.
void glb_split_matrix(struct glb *glb, uint32_t index);
// Puts a new node above all the others.
uint32_t glb_add_top(struct glb *glb, const char *name, mane_node_pose stance);
// Adds such a node unless the joints all hang from one, as those of a skin must.
void glb_join_roots(struct glb *glb, const uint32_t *joints, uint32_t count);
// `inverse_binds` may be NULL.
uint32_t glb_add_skin(struct glb *glb, const uint32_t *joints, const affine *inverse_binds,
                      uint32_t count);

// From the space that a new skin's vertices are to be in, to the hair's.
affine glb_skin_space(const struct glb *glb, mane_skeleton skeleton);
uint32_t glb_add_hair_skin(struct glb *glb, mane_skeleton skeleton, const affine *to_metres);

// ---- primitives.c ----

// Of the triangles that are shown, which are all if that is NULL. The part's own joints are not
// looked at.
json_t *glb_primitive(struct glb *glb, const mane_part *part, const bool *shown);
// Of a mesh in the hair's space, which is taken to the skin's. `tangents` may be NULL.
json_t *glb_hair_primitive(struct glb *glb, mane_mesh mesh, const vec3 *tangents,
                           const mane_influence *influences, const affine *to_metres);
void glb_set_influences(struct glb *glb, json_t *attributes, const mane_influence *influences,
                        size_t count, size_t sets);
// The indices of those triangles. With none, they are one that has no area.
json_t *glb_shown_indices(struct glb *glb, const uint32_t *indices, uint32_t triangle_count,
                          const bool *shown);

// ---- The rest, a file each ----

// Start the file as the body's own, or as a model made from what was read of the body.
bool glb_keep_source(struct glb *glb);
void glb_add_model(struct glb *glb);

// It also fills in `parts`.
bool glb_hide_triangles(struct glb *glb, struct gltf *source);

// Takes out the hair that an earlier run put in, if none of it is shown and nothing has changed.
void glb_drop_old_hair(struct glb *glb, const struct gltf *source);
// Leave what that needs, before the hair is added and when the file is otherwise finished.
void glb_mark_start(struct glb *glb);
void glb_mark_end(struct glb *glb);

void glb_add_cards(struct glb *glb);
void glb_add_modelled(struct glb *glb, const mane_skinned_mesh *skinned);
void glb_add_clip(struct glb *glb, const mane_clip *clip, json_t *name);
// What a VRM needs for the new materials and joints. It does nothing to any other file.
void glb_update_vrm(struct glb *glb);

#endif
