// Characters: what Mane makes of a model's meshes, bones and names. It finds the units, the way up,
// the facing, the head and each part's role, always in the bind pose, and it skins the model.
//
//     mane_character_create(&def, &character, NULL);
//     body_def.mesh = mane_character_solid(character);
//     body_def.influences = mane_character_influences(character, &body_def.bone_count);
//     grow_def.character = character;
//
// and in each frame:
//
//     mane_character_pose(character, transforms, weights, NULL);
//     mane_character_move(character, body, NULL);
#ifndef MANE_CHARACTER_H
#define MANE_CHARACTER_H

#include "body.h"

#define MANE_MAX_NODES 1000000
#define MANE_MAX_PARTS 1000000
// In place of the index of a node or a part.
#define MANE_NONE UINT32_MAX

typedef struct mane_character mane_character;

// An upright head.
typedef struct mane_head {
    mane_vec3 center; // of the skull, level with the brows, in the mesh's space
    float radius;     // from there to the top, m; about 0.08 for an adult
    mane_vec3 facing; // only its level part counts
} mane_head;

// Finds the head at the top of an upright bust or figure, which is taken to face +Z.
MANE_API mane_status mane_find_head(const mane_mesh *mesh, mane_head *head, mane_error *error);

// ---- The model, as a host describes it ----

// A bone, or any other node of the model's tree. Its index is its identity: names may repeat.
typedef struct mane_node {
    uint32_t size;
    const char *name;      // or NULL, the default
    const char *humanoid;  // its name in VRM's humanoid map, such as "head"; or NULL, the default
    uint32_t parent;       // a node before it; MANE_NONE
    mane_affine transform; // to its parent's space, in any pose; none
} mane_node;
MANE_DEFAULT(mane_node, mane_default_node)

// A mesh of one material, where one node shows it.
typedef struct mane_part {
    uint32_t size;
    const char *name, *material; // either may be NULL, the default
    const mane_mesh *mesh;       // in its own space, and in the model's units
    uint32_t node;               // that carries it, or those of its vertices that have no weight; 0

    // A skin takes a vertex to its joints' places, each times its inverse bind, as in glTF.
    uint32_t joint_count;             // up to MANE_MAX_BONES; 0, for a part that is not skinned
    const uint32_t *joints;           // a node for each
    const mane_affine *inverse_binds; // one for each, or NULL if they all change nothing
    uint32_t influence_sets;          // to a vertex, for more than four joints: 1 to 8; 1
    const mane_influence *influences; // each vertex's sets in turn; their `bones` index `joints`

    uint32_t morph_count;           // of morph targets: up to 65,536; 0
    const mane_vec3 *morphs;        // for each in turn, how far it moves each vertex
    const mane_vec3 *morph_normals; // what each adds to the normals, or NULL
    const float *morph_weights;     // for each, at rest; or NULL for zeros
} mane_part;
MANE_DEFAULT(mane_part, mane_default_part)

typedef enum mane_role {
    MANE_ROLE_SKIN,
    MANE_ROLE_CLOTHES,
    MANE_ROLE_HAT,  // hair lies under it
    MANE_ROLE_HAIR, // modelled hair
    MANE_ROLE_HELD, // a thing in the hand
    MANE_ROLE_COUNT,
} mane_role;

// "skin", "clothes", "hat", "hair" or "held", or NULL for what is no role.
MANE_API const char *mane_role_name(mane_role role);

typedef enum mane_rule_kind {
    MANE_RULE_HIDE, // the parts are neither drawn, grown on nor collided with
    MANE_RULE_SHOW, // they stay, even if they are modelled hair
    MANE_RULE_ROLE, // they have `role`
} mane_rule_kind;

// Overrides what Mane makes of some parts. A later rule wins. One that matches no part is an error.
typedef struct mane_rule {
    // The name of a part, of its material or of a node above it. A * stands for any text, and
    // capitals are the same as small letters.
    const char *pattern;
    mane_rule_kind kind;
    mane_role role; // for MANE_RULE_ROLE
} mane_rule;

typedef struct mane_character_def {
    uint32_t size;
    uint32_t node_count;    // 1 to MANE_MAX_NODES
    const mane_node *nodes; // each from mane_default_node
    uint32_t part_count;    // 1 to MANE_MAX_PARTS
    const mane_part *parts; // each from mane_default_part

    // What the model's file says, or its format's habit. Each holds unless the model shows
    // otherwise.
    float stated_scale;      // metres in a unit, or 0 if it does not say; 0
    mane_vec3 stated_up;     // (0, 1, 0)
    mane_vec3 stated_facing; // (0, 0, 1)

    // What the user says, in place of a guess.
    float scale;           // metres in a unit, or 0 to find it; 0
    mane_vec3 up, facing;  // in the model's axes, or zero to find them; zero
    const char *head_bone; // a node's name, or NULL to find it; NULL
    const mane_head *head; // in the character's space, or NULL to find it; NULL
    uint32_t rule_count;   // up to 1,024; 0
    const mane_rule *rules;

    // Hide modelled hair, as suits a character that is to grow its own. Hair that is the only
    // thing to close the skull stays, and is the scalp; false.
    bool hide_hair;
    // The character's space is the model's, in metres and turned so that up is Y. If this is a
    // part, it is that part's own instead, turned so that the face looks along +Z too, and `up`,
    // `facing` and the stated ones are in the part's axes. That owes nothing to the nodes' pose;
    // MANE_NONE.
    uint32_t origin_part;
    mane_allocator allocator; // kept until the character is destroyed
} mane_character_def;
MANE_DEFAULT(mane_character_def, mane_default_character_def)

// A model with no head is no error: see `has_head` below.
MANE_API mane_status mane_character_create(const mane_character_def *def,
                                           mane_character **character, mane_error *error);
MANE_API void mane_character_destroy(mane_character *character);

// ---- What Mane found ----

// What a finding rests on, the most trusted first.
typedef enum mane_clue {
    MANE_CLUE_GIVEN,    // the user's word
    MANE_CLUE_STATED,   // the file's word, or its format's habit
    MANE_CLUE_HUMANOID, // VRM's humanoid map
    MANE_CLUE_NAMES,    // of bones, parts or materials
    MANE_CLUE_WEIGHTS,  // which bones move what
    MANE_CLUE_SHAPE,
} mane_clue;

typedef struct mane_findings {
    uint32_t size;
    float scale;            // metres in a unit
    mane_vec3 up, facing;   // in the model's axes
    mane_affine to_space;   // from the model's space, or the origin part's, to the character's
    mane_affine from_model; // from the model's space, with an origin part too
    float height;           // in the bind pose, m
    bool has_head;          // if not, styles that need a head refuse the character
    mane_head head;         // in the character's space, in the bind pose
    uint32_t head_node;     // or MANE_NONE
    float scalp_area;       // m²
    bool is_rigged;         // some part is skinned
    bool is_posed;          // the nodes were given in another pose than the bind pose
    mane_clue scale_clue, up_clue, facing_clue, head_clue;
} mane_findings;
MANE_DEFAULT(mane_findings, mane_default_findings)

// Fills findings that came from mane_default_findings.
MANE_API mane_status mane_character_findings(const mane_character *character,
                                             mane_findings *findings, mane_error *error);

typedef struct mane_part_findings {
    uint32_t size;
    mane_role role; // of most of it
    mane_clue role_clue;
    bool has_scalp; // hair on the scalp has roots in it
    // The triangles that are left out: all, or those of loose pieces that are modelled hair.
    uint32_t hidden_triangles;
    bool hidden_as_hair; // by `hide_hair`, and not by a rule
    // What is left of it, in the character's mesh.
    uint32_t first_vertex, vertex_count, first_triangle, triangle_count;
} mane_part_findings;
MANE_DEFAULT(mane_part_findings, mane_default_part_findings)

MANE_API mane_status mane_character_part(const mane_character *character, uint32_t part,
                                         mane_part_findings *findings, mane_error *error);

// Writes whether each of the triangles that a part was given with is shown. `capacity` must be
// enough for them all.
MANE_API mane_status mane_character_read_shown(const mane_character *character, uint32_t part,
                                               bool *shown, size_t capacity, mane_error *error);

// All that is shown, in the bind pose and the character's space. It always has normals, and has UVs
// and colours if any part does. Valid until the character is destroyed.
MANE_API const mane_mesh *mane_character_mesh(const mane_character *character);
// The same vertices, with the triangles that hair should meet: the mesh to give a body.
MANE_API const mane_mesh *mane_character_solid(const mane_character *character);

// ---- Moving ----

// Poses the nodes. `transforms` has one for each node, to its parent's space, and `weights` has the
// morph weights of each part in turn. Either may be NULL, for those of the def, as at the start.
MANE_API mane_status mane_character_pose(mane_character *character, const mane_affine *transforms,
                                         const float *weights, mane_error *error);

// Writes the mesh's vertices in that pose, and in the character's space. Each array has room
// for them all, and `normals` may be NULL.
MANE_API mane_status mane_character_read_vertices(const mane_character *character,
                                                  mane_vec3 *positions, mane_vec3 *normals,
                                                  mane_error *error);

// The bones that move the mesh's vertices, for a body's def: the four heaviest of each vertex.
// NULL if there are over MANE_MAX_BONES. Valid until the character is destroyed.
MANE_API const mane_influence *mane_character_influences(const mane_character *character,
                                                         uint32_t *bone_count);
// Writes those bones in that pose, as mane_body_set_bones takes them.
MANE_API mane_status mane_character_read_bones(const mane_character *character, mane_affine *bones,
                                               size_t capacity, mane_error *error);

// Gives that pose to a body that was made with the character's solid and influences. It sets bones,
// and the places of roots that morph targets move. It sets all the vertices, which is far slower,
// while those move more than the head, or if the body only `deforms`.
MANE_API mane_status mane_character_move(mane_character *character, mane_body *body,
                                         mane_error *error);

// The first node with that name, bones before others. Fails with the nearest name if there is none.
MANE_API mane_status mane_character_find_node(const mane_character *character, const char *name,
                                              uint32_t *node, mane_error *error);

// Takes a collider from a node's own axes and origin, in metres, to the character's space: in the
// present pose, or in the bind pose. Give the result to mane_body_set_colliders.
MANE_API mane_status mane_character_place_collider(const mane_character *character, uint32_t node,
                                                   bool in_bind_pose, const mane_collider *collider,
                                                   mane_collider *placed, mane_error *error);

#endif
