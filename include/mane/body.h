// Bodies: the moving frames that hair is rooted in, and the solids that it collides with.
#ifndef MANE_BODY_H
#define MANE_BODY_H

#include "mesh.h"
#include "world.h"

#define MANE_MAX_BONES 65536

typedef struct mane_body mane_body;

// Takes a body's own space to the world: scale, then rotate, then move.
typedef struct mane_pose {
    mane_dvec3 position; // m
    mane_quat rotation;  // of length 1
    mane_vec3 scale;     // 1e-4 to 1e4 along each axis; a negative one mirrors
} mane_pose;

// The pose that changes nothing.
MANE_API mane_pose mane_default_pose(void);

typedef enum mane_shape { MANE_SPHERE, MANE_CAPSULE, MANE_PLANE } mane_shape;

// A solid, in its body's space and in metres. Make one with the three functions below.
typedef struct mane_collider {
    mane_shape shape;
    mane_vec3 a;  // a sphere's centre, a capsule's one end, or a point of a plane
    mane_vec3 b;  // a capsule's other end, or a plane's normal, which points out of the solid
    float radius; // of a sphere or a capsule, m
} mane_collider;

MANE_API mane_collider mane_sphere(mane_vec3 center, float radius);
MANE_API mane_collider mane_capsule(mane_vec3 from, mane_vec3 to, float radius);
MANE_API mane_collider mane_plane(mane_vec3 point, mane_vec3 normal);

// The bones that move a vertex. The weights are scaled to add up to 1.
typedef struct mane_influence {
    uint16_t bones[4]; // each below the def's `bone_count`
    float weights[4];  // 0 or more
} mane_influence;

// All hair in the world collides with every body's colliders and mesh, so that a floor or a finger
// is a body with no hair.
typedef struct mane_body_def {
    uint32_t size;
    mane_pose pose;                 // where it starts; mane_default_pose()
    uint32_t collider_count;        // of `colliders`: 0 to 100,000; 0
    const mane_collider *colliders; // copied
    const mane_mesh *mesh;          // in the body's space, and copied; or NULL, the default
    float mesh_detail; // a factor on the samples that collision takes of it: 0.05 to 16; 1
    // A mesh that deforms is given in the pose that its hair is groomed in. Each root sticks to the
    // nearest triangle. With influences, one for each vertex, it deforms whatever this says.
    bool deforms;                     // false
    uint32_t bone_count;              // with influences: 1 to MANE_MAX_BONES
    const mane_influence *influences; // per vertex, and copied; or NULL, the default
    // A move in one frame that nothing led up to, as when a looping clip snaps back, is taken for a
    // teleport if it is longer than this. On a body with hair, so is a break in smooth motion of
    // over 6 % of it: 0 to FLT_MAX m; 0.5.
    float teleport_distance;
    // The turn that is taken for a teleport. A break in smooth motion needs an eighth of it: 0 to π
    // radians; π/2.
    float teleport_angle;
} mane_body_def;
MANE_DEFAULT(mane_body_def, mane_default_body_def)

// `def` may be NULL, for the defaults. The body lasts until it or its world is destroyed.
MANE_API mane_status mane_body_create(mane_world *world, const mane_body_def *def, mane_body **body,
                                      mane_error *error);
// Destroys its hair too. Like every destroy call, it first finishes a step that has been started.
MANE_API void mane_body_destroy(mane_body *body);

// Where the body is now. Points read back follow at once, and the next step feels the move.
MANE_API mane_status mane_body_set_pose(mane_body *body, const mane_pose *pose, mane_error *error);

// Sets where the vertices of a deforming mesh are now, in the body's space: three floats every
// `stride` bytes. A first shape, before any step, is no move: the hair is carried to it, and
// mane_body_settle should follow. A body with influences allocates in the first call.
MANE_API mane_status mane_body_set_vertices(mane_body *body, const void *positions, size_t stride,
                                            uint32_t count, mane_error *error);
// Sets the shape from skinning matrices, each of which takes the mesh as it was given to the body's
// space. This costs next to nothing, and the steps after it cost far less than after vertices.
MANE_API mane_status mane_body_set_bones(mane_body *body, const mane_affine *bones, uint32_t count,
                                         mane_error *error);

// Sets where the colliders are now, in the body's space, so that they can follow bones. They
// keep their count and their shapes. The def's are where they lay as the hair was groomed.
MANE_API mane_status mane_body_set_colliders(mane_body *body, const mane_collider *colliders,
                                             uint32_t count, mane_error *error);

// Gives the body other colliders, of any count and shapes, as if its def had had them. Hair that
// they enclose is eased out. A state that was saved with other colliders is refused until the body
// has been given those again. This allocates, so move colliders with mane_body_set_colliders.
MANE_API mane_status mane_body_replace_colliders(mane_body *body, const mane_collider *colliders,
                                                 uint32_t count, mane_error *error);

// A calm start: eases the body's hair from how it was groomed into the body's present pose, shape
// and colliders, and lets it come to rest. The clock and other bodies stay as they are. It does at
// most `most_steps` of that work, all of it for UINT32_MAX, and sets `left`, which may be NULL, to
// the steps that remain. Until none do, the world's steps pass the body over. The result is the
// same however the work is divided. A call after the last starts again.
MANE_API mane_status mane_body_settle(mane_body *body, uint32_t most_steps, uint32_t *left,
                                      mane_error *error);

// Jumps from the present pose to `pose`, carrying the hair as it is, in mid-swing. Unless you also
// set a pose in this frame, the body is taken to have kept its speed. With NULL, all that the body,
// its mesh and its colliders do in this frame is the jump: a cut in the animation.
MANE_API mane_status mane_body_teleport(mane_body *body, const mane_pose *pose, mane_error *error);

// Puts the body's hair back in its groomed shape, at rest where the body is now.
MANE_API mane_status mane_body_reset(mane_body *body, mane_error *error);

// For rolling one character back: the pose and motion of a body and its hair, and the water in
// that hair. A state goes back into any body that was made the same way, with the same hair and
// step rate, by the same version of Mane, whatever other bodies have come or gone. The clock, the
// air and the drops are the world's, and stay as they are. None of these allocates.
MANE_API size_t mane_body_state_size(mane_body *body);
MANE_API mane_status mane_body_save_state(mane_body *body, void *state, size_t size,
                                          mane_error *error);
MANE_API mane_status mane_body_restore_state(mane_body *body, const void *state, size_t size,
                                             mane_error *error);

// While this is true the body's hair has not moved, and need not be read again.
MANE_API bool mane_body_asleep(const mane_body *body);

#endif
