// Real characters with long hair, who run on the spot in a gusty wind. They are instances of one
// asset, and stand in a square, each at its own place in the stride.
#ifndef BENCH_RUNNER_H
#define BENCH_RUNNER_H

#include "bench.h"

#include "base/vector.h"

enum { RUNNER_RATE = 60 }; // frames in a second

// A file of the shared data folder, and its run. One with no clip is a VRM, and is posed by hand.
typedef struct runner_model {
    const char *file, *clip;
} runner_model;
enum { RUNNER_MODELS = 4 };
extern const runner_model runner_models[RUNNER_MODELS];

typedef struct runners_def {
    uint32_t count, strands, guides, threads;
    bool rigid;             // the mesh keeps its bind pose, and is carried along with the head
    uint32_t model;         // of runner_models
    uint32_t detail_levels; // or 0 for the hair's default
    double spacing;         // m, or 0 for 1
} runners_def;

typedef struct runners {
    runners_def def;
    mane_character *character;
    mane_asset *asset;
    mane_world *world;
    mane_body **bodies;
    mane_hair **hair;
    uint32_t frame_count; // in a lap of the run
    uint32_t bone_count, head_bone;
    affine *bones; // for each frame in turn
    vec3 *points;  // room for one hair's
    uint32_t point_count;
} runners;

// False, after saying so, if the characters' files are not there.
bool runners_exist(void);

runners runners_create(runners_def def);
void runners_destroy(runners *scene);

// Where one stands.
mane_dvec3 runner_place(const runners *scene, uint32_t runner);
const affine *runner_bones(const runners *scene, uint32_t runner, uint32_t frame);

// Each returns the seconds that it took. A step includes giving the bodies their bones or poses.
double runners_step(runners *scene, uint32_t frame);
double runners_read(runners *scene, uint32_t runner);

#endif
