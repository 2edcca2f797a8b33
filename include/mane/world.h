// The simulation. A world holds bodies, a body carries colliders and hair, and each frame is:
//
//     mane_body_set_pose(body, &pose, NULL);
//     mane_world_step(world, frame_seconds, NULL);
//     mane_hair_read_points(hair, NULL, points, sizeof *points, point_count, NULL);
#ifndef MANE_WORLD_H
#define MANE_WORLD_H

#include "groom.h"
#include "mesh.h"

typedef struct mane_world mane_world;
typedef struct mane_body mane_body;
typedef struct mane_hair mane_hair;

// ---- The world and its clock ----

typedef struct mane_world_def {
    uint32_t size;
    mane_vec3 gravity; // m/s²; (0, -9.81, 0)
    float step_rate;   // inner steps a second, whatever the frame time: 10 to 100,000; 60
    // The most time that one call simulates, in seconds; 0.25. After a longer stall the rest is
    // skipped, and the hair is carried to where its body now is.
    float max_frame_time;
    // With true, the default, the hair's shape trails the clock by one inner step, and is smooth
    // at any frame rate; its roots never trail. Use false if you step by whole inner steps.
    bool interpolate;
    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_simd simd;
    mane_tasks tasks;
    mane_allocator allocator;
} mane_world_def;
MANE_DEFAULT(mane_world_def, mane_default_world_def)

// `def` may be NULL, for the defaults.
MANE_API mane_status mane_world_create(const mane_world_def *def, mane_world **world,
                                       mane_error *error);
// Destroys its bodies and their hair too.
MANE_API void mane_world_destroy(mane_world *world);

// Moves the clock on by `seconds`, and runs the inner steps that fall due, while each body glides
// from its pose at the last call to its present one. Zero pauses. It allocates nothing.
MANE_API mane_status mane_world_step(mane_world *world, double seconds, mane_error *error);

// The same step in two halves. Between them it runs on the world's other threads, and other calls
// on this world fail with MANE_ERROR_BUSY. The caller's thread does what is left at the finish.
MANE_API mane_status mane_world_start_step(mane_world *world, double seconds, mane_error *error);
MANE_API void mane_world_finish_step(mane_world *world);

// A digest of the moving state, which is the same for any threads, SIMD and platform.
MANE_API uint64_t mane_world_hash(mane_world *world);

MANE_API mane_status mane_world_set_gravity(mane_world *world, mane_vec3 gravity,
                                            mane_error *error);

// ---- Air ----

typedef struct mane_air {
    uint32_t size;
    mane_vec3 wind; // m/s, up to 1,000; none
    float gust;     // the size of the gusts, as a share of the wind's speed: 0 to 10; 0
    float drag;     // a factor on the air's force: 0 is a vacuum; 1
    uint32_t seed;  // of the gusts
} mane_air;
MANE_DEFAULT(mane_air, mane_default_air)

MANE_API mane_status mane_world_set_air(mane_world *world, const mane_air *air, mane_error *error);

// ---- Bodies ----

// Takes a body's own space to the world: scale, then rotate, then move.
typedef struct mane_pose {
    mane_dvec3 position;
    mane_quat rotation;
    mane_vec3 scale; // a negative one mirrors
} mane_pose;

// The pose that changes nothing.
MANE_API mane_pose mane_default_pose(void);

typedef enum mane_shape { MANE_SPHERE, MANE_CAPSULE, MANE_PLANE } mane_shape;

// A solid, in its body's space. Make one with the three functions below.
typedef struct mane_collider {
    mane_shape shape;
    mane_vec3 a; // a sphere's centre, a capsule's one end, or a point of a plane
    mane_vec3 b; // a capsule's other end, or a plane's normal, which points out of the solid
    float radius;
} mane_collider;

MANE_API mane_collider mane_sphere(mane_vec3 center, float radius);
MANE_API mane_collider mane_capsule(mane_vec3 from, mane_vec3 to, float radius);
MANE_API mane_collider mane_plane(mane_vec3 point, mane_vec3 normal);

// A body is a moving frame. All hair in the world collides with its colliders and its mesh, so
// that a floor or a finger is a body with no hair.
typedef struct mane_body_def {
    uint32_t size;
    uint32_t collider_count;
    const mane_collider *colliders;
    const mane_mesh *mesh; // in the body's space, or NULL
    mane_pose pose;
    // A move in one frame that nothing led up to, as when a looping clip snaps back, is taken for a
    // teleport if it is longer than this, m, or turns more than this, radians; 0.5 and π / 2.
    float teleport_distance, teleport_angle;
} mane_body_def;
MANE_DEFAULT(mane_body_def, mane_default_body_def)

// `def` may be NULL, for the defaults.
MANE_API mane_status mane_body_create(mane_world *world, const mane_body_def *def, mane_body **body,
                                      mane_error *error);
// Destroys its hair too. Like every destroy call, it first finishes a step that has been started.
MANE_API void mane_body_destroy(mane_body *body);

// Where the body is now. Points read back follow at once, and the next step feels the move.
MANE_API mane_status mane_body_set_pose(mane_body *body, const mane_pose *pose, mane_error *error);

// Jumps from the present pose to `pose`, carrying the hair as it is, in mid-swing. Unless you also
// set a pose in this frame, the body is taken to have kept its speed.
MANE_API mane_status mane_body_teleport(mane_body *body, const mane_pose *pose, mane_error *error);

// ---- Hair ----

// The defaults are those of human hair.
typedef struct mane_material {
    float diameter;       // of one fibre, m; 7e-5
    float density;        // kg/m³; 1300
    float youngs_modulus; // resists bending, Pa; 3.9e9
    float shear_modulus;  // resists twist, Pa; 0.9e9
    float friction;       // Coulomb's coefficient against colliders; 0.2
} mane_material;

typedef struct mane_hair_def {
    uint32_t size;
    // The groomed shape, in the body's space. Segments need a length: see mane_groom_repair.
    const mane_strands *strands;
    mane_material material;
    // 1, the default, keeps the groomed shape under the gravity and pose of the moment that the
    // hair is made. 0 is bare physics: the groomed shape is how it would lie with no weight.
    float hold;
    float scatter; // starts each joint up to this far off the groomed shape, m; 0
    uint32_t seed; // of the scatter
} mane_hair_def;
MANE_DEFAULT(mane_hair_def, mane_default_hair_def)

MANE_API mane_status mane_hair_create(mane_body *body, const mane_hair_def *def, mane_hair **hair,
                                      mane_error *error);
MANE_API void mane_hair_destroy(mane_hair *hair);

// The hair in its groomed shape, in the body's space. Its offsets index the points read back.
MANE_API const mane_strands *mane_hair_strands(const mane_hair *hair);

// Writes where the points now are, three floats every `stride` bytes, for at most `capacity`
// points. They go from the body's space through `pose`, which is the body's own if NULL: give
// mane_default_pose() for the body's space, or a pose relative to the camera in a large world.
MANE_API mane_status mane_hair_read_points(mane_hair *hair, const mane_pose *pose, void *points,
                                           size_t stride, size_t capacity, mane_error *error);

#endif
