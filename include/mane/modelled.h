// Modelled hair: the cards, hair mesh or chains of bones that a character already has, driven by
// guides.
//
//     mane_modelled_create(&def, &modelled, NULL);
//     body_def.mesh = mane_modelled_solid(modelled);
//     body_def.influences = mane_character_influences(character, &body_def.bone_count);
//     mane_body_create(world, &body_def, &body, NULL);
//     mane_modelled_create_hair(modelled, body, NULL, &hair, NULL);
//
// and in each frame, once the character is posed and the world is stepped:
//
//     mane_hair_read_points(hair, &unmoved, points, sizeof *points, point_count, NULL);
//     mane_modelled_pose(modelled, points, point_count, NULL);
//     mane_modelled_read_nodes(modelled, nodes, node_count, NULL);
//
// All is in the body's space, which is the character's.
#ifndef MANE_MODELLED_H
#define MANE_MODELLED_H

#include "character.h"
#include "fit.h"
#include "hair.h"

#define MANE_MAX_MODELLED_GUIDES 1000
#define MANE_MAX_MODELLED_SEGMENTS 64

typedef struct mane_modelled mane_modelled;

// A node that a VRM's spring turns, with the numbers that the file gives it.
typedef struct mane_spring {
    uint32_t node;
    float stiffness; // 0 to 1e6
    float drag;      // 0 to 1
} mane_spring;

// Bones by name. A * stands for any text, and capitals are the same as small letters.
typedef struct mane_bone_name {
    const char *pattern;
} mane_bone_name;

typedef struct mane_modelled_def {
    uint32_t size;
    // Who wears the hair, or NULL. It must last as long as the modelled hair does.
    const mane_character *character;
    const mane_mesh *body; // what the hair lies on, if there is no character; or NULL
    // Cards or a hair mesh, which is copied. With NULL, the default, the character's own hair is
    // driven: by its bones if it has any, and else as a mesh.
    const mane_mesh *mesh;
    const mane_head *head; // or NULL, for the character's, the body's or the one under the mesh

    uint32_t spring_count;      // up to MANE_MAX_NODES; 0
    const mane_spring *springs; // of which those of the hair are driven
    bool cloth;                 // drive the other springs too, but for those of the bust; false
    bool ignore_bones;          // drive the character's hair as a mesh, though it has bones; false
    // The bones to drive, with all below them, in place of those that Mane would find. A name that
    // matches no node is an error.
    uint32_t bone_count; // up to 1,024; 0
    const mane_bone_name *bones;

    uint32_t guides;          // the most to find along a mesh: 1 to MANE_MAX_MODELLED_GUIDES; 24
    uint32_t segments;        // the most in each of those: 1 to MANE_MAX_MODELLED_SEGMENTS; 12
    mane_allocator allocator; // kept until the modelled hair is destroyed; the C library's
} mane_modelled_def;
MANE_DEFAULT(mane_modelled_def, mane_default_modelled_def)

// Fails if there is nothing to drive, and says why.
MANE_API mane_status mane_modelled_create(const mane_modelled_def *def, mane_modelled **modelled,
                                          mane_error *error);
MANE_API void mane_modelled_destroy(mane_modelled *modelled);

// Finds the skull that an upright hair mesh was made for, in the mesh's own units.
MANE_API mane_status mane_find_head_under(const mane_mesh *hair, mane_head *head,
                                          mane_error *error);

// Carries an upright hair mesh, in any units, onto another head, as mane_groom_fit does a groom.
// Each array has room for its vertices, and `positions` is not its own. `normals` may be NULL.
MANE_API mane_status mane_modelled_fit(const mane_mesh *hair, const mane_mesh *mesh,
                                       const mane_fit_def *def, mane_vec3 *positions,
                                       mane_vec3 *normals, mane_error *error);

// ---- What Mane found. Each is valid until the modelled hair is destroyed ----

// The hair's skeleton: a strand for each chain, and a bone for each segment. A chain that branches
// has a strand for each tip.
MANE_API const mane_strands *mane_modelled_guides(const mane_modelled *modelled);

// The head that it was measured by, in the bind pose.
MANE_API const mane_head *mane_modelled_head(const mane_modelled *modelled);

// The def's mesh, or else all of the character's, as it was modelled. It always has normals.
MANE_API const mane_mesh *mane_modelled_mesh(const mane_modelled *modelled);

// The segments of all the guides, and one more. That last bone is the head, and holds all that does
// not swing.
MANE_API uint32_t mane_modelled_bone_count(const mane_modelled *modelled);
// One for each of the mesh's vertices, whose weights add up to 1.
MANE_API const mane_influence *mane_modelled_influences(const mane_modelled *modelled);

// How many of the character's nodes are driven. It is 0 if the hair is driven as a mesh.
MANE_API uint32_t mane_modelled_node_count(const mane_modelled *modelled);

// What to give the body as its mesh: the character's solid without the hair, or else the def's
// body. NULL if there is neither.
MANE_API const mane_mesh *mane_modelled_solid(const mane_modelled *modelled);

// ---- Moving ----

// Sets the fields of a hair's def that suit modelled hair, and leaves the rest alone.
MANE_API mane_status mane_modelled_suit(mane_hair_def *def, mane_error *error);

// Makes a hair of the guides, which keeps the mesh whole and out of all solids. It needs nothing
// more of the modelled hair, so one can serve many bodies. `def` may be NULL, for one that is
// suited. Its strands, guides, pinned, drape and scatter are not read.
MANE_API mane_status mane_modelled_create_hair(const mane_modelled *modelled, mane_body *body,
                                               const mane_hair_def *def, mane_hair **hair,
                                               mane_error *error);

// Poses the hair from the guides' points, and from the pose that the character now has. With NULL
// for the points, it rides on the character as it was modelled.
MANE_API mane_status mane_modelled_pose(mane_modelled *modelled, const mane_vec3 *points,
                                        size_t count, mane_error *error);

// Writes the skinning matrices, each of which takes the mesh as it was modelled to the pose.
MANE_API mane_status mane_modelled_read_bones(const mane_modelled *modelled, mane_affine *bones,
                                              size_t capacity, mane_error *error);

// Writes the mesh's vertices in the pose. `normals` may be NULL.
MANE_API mane_status mane_modelled_read_vertices(const mane_modelled *modelled,
                                                 mane_vec3 *positions, mane_vec3 *normals,
                                                 size_t capacity, mane_error *error);

// A node of the character, in the pose. Only its rotation differs from that in the character's def.
typedef struct mane_driven_node {
    uint32_t node;
    mane_quat turn;        // its rotation is this times the one that it was given with
    mane_affine transform; // to its parent's space
} mane_driven_node;

// Writes the driven nodes, each after its parent.
MANE_API mane_status mane_modelled_read_nodes(const mane_modelled *modelled,
                                              mane_driven_node *nodes, size_t capacity,
                                              mane_error *error);

// For a host that skins the character itself, where the hair is driven as a mesh. Writes one part's
// vertices in its own space, such that its skin takes them to the pose. Those of no shown triangle
// are not written. `normals` may be NULL.
MANE_API mane_status mane_modelled_read_part(const mane_modelled *modelled, uint32_t part,
                                             mane_vec3 *positions, mane_vec3 *normals,
                                             size_t capacity, mane_error *error);
// How many of a part's vertices swing.
MANE_API uint32_t mane_modelled_swinging(const mane_modelled *modelled, uint32_t part);

#endif
