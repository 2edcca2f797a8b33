// Small worlds for the simulation's tests, made through the public API.
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "support.h"

#include "base/digest.h"
#include "base/random.h"

static const vec3 origin = {0, 0, 0}, x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

// Strands, with the arrays that their view points into.
typedef struct tuft {
    mane_strands strands;
    uint32_t *offsets;
    vec3 *points;
} tuft;

static inline tuft tuft_create(uint32_t count, uint32_t segments) {
    tuft made = {mane_default_strands(), calloc(count + 1, sizeof(uint32_t)),
                 calloc((size_t)count * (segments + 1), sizeof(vec3))};
    for (uint32_t i = 0; i <= count; i++)
        made.offsets[i] = i * (segments + 1);
    made.strands.count = count;
    made.strands.offsets = made.offsets;
    made.strands.points = made.points;
    return made;
}

static inline void tuft_destroy(tuft *made) {
    free(made->offsets);
    free(made->points);
}

// Lays a strand from `root` along `reach`, as a helix of 1 cm radius if it has `turns`.
static inline void tuft_lay(tuft *made, uint32_t strand, vec3 root, vec3 reach, float turns) {
    uint32_t first = made->offsets[strand], segments = made->offsets[strand + 1] - first - 1;
    vec3 side = v3_scale(v3_perpendicular(reach), 0.01f);
    for (uint32_t i = 0; i <= segments; i++) {
        float share = (float)i / (float)segments;
        vec3 coil = q_rotate(q_about(v3_unit(reach), 2 * MN_PI * turns * share), side);
        made->points[first + i] = v3_add(v3_step(root, reach, share), v3_sub(coil, side));
    }
}

static inline tuft one_strand(vec3 root, vec3 reach, uint32_t segments) {
    tuft made = tuft_create(1, segments);
    tuft_lay(&made, 0, root, reach, 0);
    return made;
}

// Strands that stand out from the upper half of a ball of 0.1 m.
static inline tuft hedgehog(uint32_t count, uint32_t segments, float length, float turns) {
    tuft made = tuft_create(count, segments);
    for (uint32_t i = 0; i < count; i++) {
        float y = ((float)i + 0.5f) / (float)count;
        vec3 out = q_rotate(q_about(y_axis, 2.4 * i), v3(sqrtf(1 - y * y), y, 0));
        tuft_lay(&made, i, v3_scale(out, 0.1f), v3_scale(out, length), turns);
    }
    return made;
}

typedef struct setup {
    mane_world_def world;
    mane_body_def body;
    mane_hair_def hair;
    mane_air air;
} setup;

// Bare physics on one thread, read at the newest step.
static inline setup bare_setup(void) {
    setup made = {mane_default_world_def(), mane_default_body_def(), mane_default_hair_def(),
                  mane_default_air()};
    made.world.threads = 1;
    made.world.interpolate = made.world.sleep = false;
    made.hair.hold = 0;
    made.hair.guides = MANE_ALL_GUIDES;
    made.hair.volume = 0;
    made.air.shielding = 0;
    return made;
}

static inline setup ball_setup(void) {
    static const mane_collider ball = {MANE_SPHERE, {0, 0, 0}, {0, 0, 0}, 0.1f};
    setup made = bare_setup();
    made.body.colliders = &ball;
    made.body.collider_count = 1;
    return made;
}

// Gives strands of this length the ratio Γ of weight to stiffness.
static inline void set_gamma(setup *made, double gamma, double length) {
    mane_material *m = &made->hair.material;
    m->youngs_modulus = (float)(16 * m->density * 9.81 * length * length * length /
                                (gamma * m->diameter * m->diameter));
    m->shear_modulus = m->youngs_modulus * 0.9f / 3.9f;
}

typedef struct scene {
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    const mane_strands *rest;
    uint32_t point_count;
    vec3 *points; // in the body's space, as of the last step
    double time;
} scene;

static inline void scene_read(scene *s) {
    mane_pose local = mane_default_pose();
    assert_ok(
        mane_hair_read_points(s->hair, &local, s->points, sizeof(vec3), s->point_count, NULL));
}

static inline scene scene_of(setup how, const mane_strands *strands) {
    scene s = {0};
    mane_error error = {0};
    how.hair.strands = strands;
    if (mane_world_create(&how.world, &s.world, &error) ||
        mane_world_set_air(s.world, &how.air, &error) ||
        mane_body_create(s.world, &how.body, &s.body, &error) ||
        mane_hair_create(s.body, &how.hair, &s.hair, &error))
        fail_msg("%s", error.message);
    s.rest = mane_hair_strands(s.hair);
    s.point_count = s.rest->offsets[s.rest->count];
    s.points = calloc(s.point_count, sizeof(vec3));
    scene_read(&s);
    return s;
}

// Takes the tuft over.
static inline scene scene_create(setup how, tuft hair) {
    scene s = scene_of(how, &hair.strands);
    tuft_destroy(&hair);
    return s;
}

static inline uint64_t points_hash(const scene *s) {
    return digest_bytes(mane_world_hash(s->world), s->points, s->point_count * sizeof(vec3));
}

static inline void scene_destroy(scene *s) {
    mane_world_destroy(s->world);
    free(s->points);
}

static inline mane_body *scene_add_collider(scene *s, mane_collider collider) {
    mane_body_def def = mane_default_body_def();
    mane_body *body = NULL;
    def.colliders = &collider;
    def.collider_count = 1;
    assert_ok(mane_body_create(s->world, &def, &body, NULL));
    return body;
}

typedef mane_pose motion(double time);

static inline mane_pose pose_at(double x, double y, double z, quat rotation) {
    return (mane_pose){{x, y, z}, rotation, {1, 1, 1}};
}

static inline mane_pose swaying(double time) {
    return pose_at(0.1 * mn_sin(2 * MN_PI * time), 0, 0, q_identity());
}

// A hard shake of the head: 60° each way at 2.5 Hz, with a nod.
static inline mane_pose shaking(double time) {
    return pose_at(0, 0, 0,
                   q_mul(q_about(y_axis, 1.05 * mn_sin(5 * MN_PI * time)),
                         q_about(x_axis, 0.3 * mn_sin(3 * MN_PI * time))));
}

// One frame. `moves` may be NULL.
static inline void scene_step(scene *s, double seconds, motion *moves) {
    s->time += seconds;
    if (moves) {
        mane_pose pose = moves(s->time);
        assert_ok(mane_body_set_pose(s->body, &pose, NULL));
    }
    assert_ok(mane_world_step(s->world, seconds, NULL));
    scene_read(s);
}

static inline void scene_run(scene *s, double seconds, motion *moves) {
    for (long frame = lround(seconds * 60); frame > 0; frame--)
        scene_step(s, 1.0 / 60, moves);
}

static inline vec3 scene_tip(const scene *s, uint32_t strand) {
    return s->points[s->rest->offsets[strand + 1] - 1];
}

static inline double path_length(const vec3 *points, uint32_t first, uint32_t end) {
    double length = 0;
    for (uint32_t i = first + 1; i < end; i++)
        length += v3_distance(points[i - 1], points[i]);
    return length;
}

// The largest change in the length of a strand over 1 cm long, as a share of it.
static inline double scene_stretch(const scene *s) {
    double worst = 0;
    for (uint32_t i = 0; i < s->rest->count; i++) {
        uint32_t first = s->rest->offsets[i], end = s->rest->offsets[i + 1];
        double rest = path_length(s->rest->points, first, end);
        if (rest > 0.01)
            worst = worse(worst, fabs(path_length(s->points, first, end) / rest - 1));
    }
    return worst;
}

static inline double farthest_apart(const vec3 *a, const vec3 *b, uint32_t count) {
    double worst = 0;
    for (uint32_t i = 0; i < count; i++)
        worst = worse(worst, v3_distance(a[i], b[i]));
    return worst;
}

static inline double scene_drift(const scene *s) {
    return farthest_apart(s->points, s->rest->points, s->point_count);
}

// How far the fastest point moves in the next `seconds`.
static inline double scene_movement(scene *s, double seconds, motion *moves) {
    vec3 *before = malloc(s->point_count * sizeof(vec3));
    memcpy(before, s->points, s->point_count * sizeof(vec3));
    double worst = 0;
    for (long frame = lround(seconds * 60); frame > 0; frame--) {
        scene_step(s, 1.0 / 60, moves);
        worst = worse(worst, farthest_apart(s->points, before, s->point_count));
    }
    free(before);
    return worst;
}

static inline double lowest(const scene *s) {
    double depth = -INFINITY;
    for (uint32_t i = 0; i < s->point_count; i++)
        depth = worse(depth, -s->points[i].y);
    return -depth;
}

// How deep the deepest point is in a ball about the body's origin.
static inline double depth_in_ball(const scene *s, double radius) {
    double worst = -INFINITY;
    for (uint32_t i = 0; i < s->point_count; i++)
        worst = worse(worst, radius - v3_length(s->points[i]));
    return worst;
}

#define assert_refused(call, words)                                                                \
    do {                                                                                           \
        assert_int_equal(call, MANE_ERROR_ARGUMENT);                                               \
        assert_contains(error.message, words);                                                     \
    } while (0)

// A groom from the shared files, repaired and in metres with Y up. Skips the test if it is absent.
static inline mane_groom *shared_groom(const char *path, float scale, bool z_up) {
    size_t size;
    char *data = read_or_skip(path, &size);
    mane_groom *groom = NULL;
    assert_ok(mane_groom_read(mane_format_of(path), data, size, NULL, &groom, NULL));
    free(data);
    affine to_world = affine_from(v3_splat(scale), q_about(x_axis, z_up ? -MN_PI / 2 : 0), origin);
    assert_ok(mane_groom_transform(groom, &to_world, NULL));
    assert_ok(mane_groom_repair(groom, NULL, NULL));
    return groom;
}

#endif
