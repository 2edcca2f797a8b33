// Hair on a body. Some of its strands, the guides, are simulated. The others follow their nearest
// guides, and are placed only when the points are read.
#ifndef MANE_HAIR_H
#define MANE_HAIR_H

#include "body.h"
#include "groom.h"

#define MANE_ALL_GUIDES UINT32_MAX
#define MANE_MAX_DETAIL_LEVELS 6
#define MANE_MIN_STIFFNESS 0.001f
#define MANE_MAX_STIFFNESS 10000

typedef struct mane_hair mane_hair;

// The defaults are those of human hair. It never grows: a new number goes at the end of the hair's
// def.
typedef struct mane_material {
    float diameter;       // of one fibre: 1e-7 to 1 m; 7e-5
    float density;        // of a fibre: 0.01 to 1e6 kg/m³; 1300
    float youngs_modulus; // resists bending: 1 to 1e16 Pa; 3.9e9
    float shear_modulus;  // resists twist: 1 to 1e16 Pa; 0.9e9
    float friction;       // Coulomb's coefficient against colliders: 0 to 100; 0.2
} mane_material;

typedef struct mane_hair_def {
    uint32_t size;
    // The groomed shape, in the body's space. It is copied.
    // Segments need a length: see mane_groom_repair.
    const mane_strands *strands;
    uint32_t guides; // the most strands to simulate: 1 to MANE_ALL_GUIDES; 1,000
    // How many levels of detail it has. With 1 it is always in full detail: 1 to
    // MANE_MAX_DETAIL_LEVELS; 6.
    uint32_t detail_levels;
    mane_material material;
    // How far the groomed shape is kept under the gravity and pose of the moment that the hair is
    // made. With 0, which is bare physics, the groomed shape is how it would lie with no weight: 0
    // to 1; 1.
    float hold;
    float volume; // how much the body's hair pushes and rubs on this hair: 0 (not at all) to 4; 1
    float travel; // the share of the body's travel that it feels, turning aside: 0 to 1; 1
    // How many segments at each root keep their shape, as under a tie: 0 to UINT32_MAX; 0.
    uint32_t pinned;
    // First let the hair come to rest over its body, and take that for the groomed shape; false.
    bool drape;
    float scatter; // starts each joint up to this far off the groomed shape: 0 to 1,000 m; 0
    uint32_t seed; // of the scatter: 0 to UINT32_MAX; 0
    // How many times more firmly `hold` keeps the hair that lies on the head: 0 to 100; 0.
    float grip;
    // The most of the body's downward acceleration that it feels, as a share of gravity. With 1, a
    // bouncing run can leave it weightless, but cannot throw it up: 0 to 1e6; 1e6.
    float toss;
    // A factor on the material's bending and twist: MANE_MIN_STIFFNESS to MANE_MAX_STIFFNESS; 1.
    mane_ramp stiffness;
    // How soon a swing against the body dies away. With 1 it stops without overshoot: 0 to 1; 0.
    mane_ramp damping;
    // The pull back to the groomed shape, in the body's frame. With 0.5 hair still swings, and
    // then finds its place again. With 1 it hardly moves: 0 to 1; 0.
    mane_ramp shape;
} mane_hair_def;
MANE_DEFAULT(mane_hair_def, mane_default_hair_def)

// A `stiffness`, a `damping` and a `shape` that go together.
typedef enum mane_preset {
    MANE_PRESET_NATURAL,   // the defaults, which are bare physics
    MANE_PRESET_SILKY,     // fine and flowing
    MANE_PRESET_THICK,     // heavy locks that swing in broad curves
    MANE_PRESET_BOUNCY,    // springs back, and rings on
    MANE_PRESET_CALM,      // follows the head, and never swings back
    MANE_PRESET_LACQUERED, // all but rigid
    MANE_PRESET_ANIME,     // keeps its outline, and sways at the tips
    MANE_PRESET_COUNT,
} mane_preset;

// As a scene spells it, or NULL if there is no such preset.
MANE_API const char *mane_preset_name(mane_preset preset);
// Sets those three fields of a def, and leaves the rest alone.
MANE_API mane_status mane_preset_apply(mane_preset preset, mane_hair_def *def, mane_error *error);

// The hair is the body's, and lasts until either is destroyed.
MANE_API mane_status mane_hair_create(mane_body *body, const mane_hair_def *def, mane_hair **hair,
                                      mane_error *error);
MANE_API void mane_hair_destroy(mane_hair *hair);

// The hair in its groomed shape, in the body's space. Its offsets index the points read back, and
// offsets[count] is their number. Valid until the hair is destroyed, or a salon's tool is used.
MANE_API const mane_strands *mane_hair_strands(const mane_hair *hair);

// Which strands are guides, in rising order, valid as long as the hair is.
MANE_API const uint32_t *mane_hair_guides(const mane_hair *hair, uint32_t *count);

// Each of these changes a field of the def on a running hair, within that field's range. The
// hair goes on from its pose and speed, and is not draped again. `hold` keeps the groomed shape
// under the gravity and pose of the moment that the hair was made.
MANE_API mane_status mane_hair_set_material(mane_hair *hair, const mane_material *material,
                                            mane_error *error);
MANE_API mane_status mane_hair_set_hold(mane_hair *hair, float hold, mane_error *error);
MANE_API mane_status mane_hair_set_volume(mane_hair *hair, float volume, mane_error *error);
MANE_API mane_status mane_hair_set_stiffness(mane_hair *hair, const mane_ramp *stiffness,
                                             mane_error *error);
MANE_API mane_status mane_hair_set_damping(mane_hair *hair, const mane_ramp *damping,
                                           mane_error *error);
MANE_API mane_status mane_hair_set_shape(mane_hair *hair, const mane_ramp *shape,
                                         mane_error *error);
// Sets the last three together.
MANE_API mane_status mane_hair_set_preset(mane_hair *hair, mane_preset preset, mane_error *error);

// Level 0 simulates all the guides, and each of the next three a quarter of the one before. The
// rest follow. detail.h has all the levels, and the cameras that may choose a coarser one than
// this. A change fades in over half a second of the world's time.
MANE_API mane_status mane_hair_set_detail(mane_hair *hair, uint32_t level, mane_error *error);

// Writes where the points now are, three floats every `stride` bytes. They go from the body's space
// through `pose`, which is the body's own if NULL: give mane_default_pose() for the body's space,
// or a pose relative to the camera in a large world.
MANE_API mane_status mane_hair_read_points(mane_hair *hair, const mane_pose *pose, void *points,
                                           size_t stride, size_t capacity, mane_error *error);

// Writes the corners of a box that holds every point that a read through `pose` will give. It looks
// only at the guides that are simulated. From the first call on, a point that an obstacle would
// push out of the box stops at its side.
MANE_API mane_status mane_hair_read_bounds(mane_hair *hair, const mane_pose *pose, mane_vec3 *low,
                                           mane_vec3 *high, mane_error *error);

// Writes a bone for each segment of each guide, in the order of mane_hair_guides. A bone's origin
// is its joint, its Z runs along its segment, and it twists with it. Those of new hair are the bind
// pose. A guide that is cut or grown has as many bones as mane_hair_strands now gives it segments.
MANE_API mane_status mane_hair_read_bones(mane_hair *hair, const mane_pose *pose,
                                          mane_affine *bones, size_t capacity, mane_error *error);

#endif
