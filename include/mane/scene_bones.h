// A scene's hair as any engine can take it: cards on a skeleton, and its motion as a clip.
// mane_io_write_gltf writes the result. docs/bones.md has an example.
#ifndef MANE_SCENE_BONES_H
#define MANE_SCENE_BONES_H

#include "scene.h"

typedef struct mane_skinned_hair_def {
    uint32_t size;
    bool has_cards; // or else it is only a skeleton; true
    // As in mane_cards_def and mane_chains_def, and with their defaults.
    uint32_t triangles, levels, atlas_size, bones;
} mane_skinned_hair_def;
MANE_DEFAULT(mane_skinned_hair_def, mane_default_skinned_hair_def)

// One material's worth of modelled hair.
typedef struct mane_skinned_piece {
    uint32_t part;                    // of the body; or MANE_NONE, for a piece of a hair mesh
    mane_drawn_mesh drawn;            // that piece
    const mane_influence *influences; // these two are as from mane_modelled_read_skin
    mane_affine to_metres;
} mane_skinned_piece;

// Modelled hair that had no bones, and those that its guides give it.
typedef struct mane_skinned_mesh {
    mane_skeleton skeleton;
    uint32_t piece_count;
    const mane_skinned_piece *pieces;
} mane_skinned_mesh;

// A body, and what its hair adds to it. It may gain fields at its end.
typedef struct mane_skinned_hair {
    const char *path;           // of the body's mesh file, or NULL
    const mane_mesh_file *body; // as that was read; or the mannequin, or a model with no nodes
    // For each part, whether each triangle is shown; or NULL for a part that is all shown.
    const bool *const *shown;
    mane_affine to_metres; // from the model's space to that of the cards and of the joints' binds

    uint32_t node_count; // the body's, and those that the skeletons add

    // Of the hair that is strands. It has no joints if there is none.
    mane_skeleton skeleton;
    const mane_cards *cards;                                // or NULL
    const mane_influence *influences[MANE_MAX_CARD_LEVELS]; // for each vertex of each level
    mane_fitted_springs springs; // none, unless the body is a VRM and there are cards
    uint32_t mesh_count;
    const mane_skinned_mesh *meshes;

    // The keys that have been baked, of the body and the hair. A channel whose node is MANE_NONE
    // moves the whole model.
    mane_clip clip;

    // For a body that is not glTF: the linear colour of whatever has none of its own, and whether
    // all of it has that colour, in place of its materials.
    mane_vec3 color;
    bool is_plain;
} mane_skinned_hair;

// Makes it from the hair as groomed, on the body in its bind pose. It lasts until the next call of
// this, or as the scene does. `def` may be NULL, for the defaults.
MANE_API mane_status mane_scene_skin_hair(mane_scene *scene, const mane_skinned_hair_def *def,
                                          const mane_skinned_hair **skinned, mane_error *error);

// Adds the pose at the scene's present time to that clip. The first key is at the clip's time 0,
// and each must be later than the last.
MANE_API mane_status mane_scene_bake_key(mane_scene *scene, mane_error *error);

// Whether a loaded scene lasts any time, and has anything in it that could move its hair.
MANE_API bool mane_scene_has_motion(const mane_scene *scene);

#endif
