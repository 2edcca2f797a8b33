// Locks that the strand solver moves: each is a strand, in a small world of the layer's own.
#include "base/error.h"
#include "base/memory.h"
#include "sprite/circles.h"

#include <string.h>

enum { RATE = 60, SETTLING_STEPS = 3 * RATE };
enum { ROUNDS_IN_A_STEP = 2, ROUNDS_IN_A_FRAME = 8 }; // of bending locks away from colliders
static const float lock_spacing = 0.006f; // m, in depth, so that each meets its own gusts
static const float recovery = 0.12f;      // s, in which a lock returns from where a collider put it

typedef struct mn_physics {
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    float meters; // in a pixel
    bool started;
    double time;
    vec2 wind;
    float gust;
    uint32_t step_count; // in a loop
    float *recorded;     // for each of those, each lock's bends
    mane_vec3 points[MANE_MAX_LAYER_LOCKS * MANE_LOCK_POINTS];
    mn_clearances clearances;
    float pushes[MANE_MAX_LAYER_LOCKS][LOCK_SEGMENTS]; // what colliders have added to the bends
} mn_physics;

static mane_status make_hair(mn_physics *physics, const mn_layer *layer, mane_error *error) {
    uint32_t offsets[MANE_MAX_LAYER_LOCKS + 1] = {0};
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        offsets[k + 1] = offsets[k] + MANE_LOCK_POINTS;
        for (int i = 0; i < MANE_LOCK_POINTS; i++) {
            vec2 at = v2_scale(map2_vector(layer->frame, layer->locks[k].rest[i]), physics->meters);
            physics->points[offsets[k] + i] = (mane_vec3){at.x, -at.y, (float)k * lock_spacing};
        }
    }
    mane_strands strands = mane_default_strands();
    strands.count = layer->lock_count;
    strands.offsets = offsets;
    strands.points = physics->points;
    mane_hair_def def = mane_default_hair_def();
    def.strands = &strands;
    def.volume = 0;
    // A drawn lock keeps its shape better than a hair does. Its weight over its stiffness is
    // 16 ρ g L³ / (E d²), and above 7.8 one that stands would buckle.
    float limpness = (layer->def.anchor == MANE_ANCHOR_TOP ? 40 : 5) / layer->def.stiffness;
    float length = layer->def.length, diameter = def.material.diameter = 1e-4f;
    def.material.youngs_modulus = 16 * def.material.density * 9.81f * length * length * length /
                                  (limpness * diameter * diameter);
    def.material.youngs_modulus = f_clamp(def.material.youngs_modulus, 1e4f, 1e13f);
    def.material.shear_modulus = def.material.youngs_modulus / 3;
    return mane_hair_create(physics->body, &def, &physics->hair, error);
}

mane_status mn_physics_create(const mane_sprite *sprite, mn_layer *layer, mane_error *error) {
    const mane_allocator *allocator = &sprite->def.allocator;
    MN_TRY(mn_check_circles(&layer->def, error));
    mn_physics *physics = layer->physics = MN_NEW(allocator, mn_physics, 1);
    if (!physics)
        return MN_OUT_OF_MEMORY(error);
    mn_measure_clearances(layer, &physics->clearances);
    physics->meters = layer->def.length / layer->longest;
    physics->step_count = (uint32_t)ceil(sprite->def.loop * RATE);
    physics->recorded =
        MN_NEW(allocator, float, (size_t)physics->step_count * layer->lock_count * LOCK_SEGMENTS);
    if (!physics->recorded)
        return MN_OUT_OF_MEMORY(error);
    mane_world_def def = mane_default_world_def();
    def.threads = 1;
    def.simd = sprite->def.simd;
    def.allocator = *allocator;
    def.max_frame_time = 1;
    def.sleep = false;
    MN_TRY(mane_world_create(&def, &physics->world, error));
    MN_TRY(mane_body_create(physics->world, NULL, &physics->body, error));
    return make_hair(physics, layer, error);
}

void mn_physics_destroy(mn_physics *physics, const mane_allocator *allocator) {
    if (!physics)
        return;
    mane_world_destroy(physics->world);
    mn_release(allocator, physics->recorded);
    mn_release(allocator, physics);
}

static double wrapped(double time, double loop) {
    return loop > 0 ? time - loop * floor(time / loop) : time;
}

// None of the calls on the world below can fail, since all that goes into them has been checked.
static void place_body(const mane_sprite *sprite, const mn_layer *layer, double time) {
    double loop = sprite->def.loop, meters = layer->physics->meters;
    map2 moved = mn_mover_pose(&layer->mover, wrapped(time, loop), loop);
    vec2 origin = map2_point(moved, layer->frame.origin);
    vec2 half = v2_unit_or(v2(1 + moved.x.x, moved.x.y), v2(0, 1));
    mane_pose pose = {
        {origin.x * meters, -origin.y * meters, 0}, {0, 0, -half.y, half.x}, {1, 1, 1}};
    mane_body_set_pose(layer->physics->body, &pose, NULL);
}

// Locks that are drawn in one mass cannot pass through each other as strands do. So they keep near
// the mean of their bends, and go their own ways toward the tips.
static void keep_together(mn_layer *layer) {
    float mean[LOCK_SEGMENTS + 1] = {0}, total = 0;
    mn_lock *end = layer->locks + layer->lock_count;
    for (const mn_lock *lock = layer->locks; lock < end; lock++) {
        total += lock->length * lock->length;
        for (int i = 0; i < LOCK_SEGMENTS; i++)
            mean[i] = f_lerp(mean[i], lock->bends[i], lock->length * lock->length / total);
    }
    for (mn_lock *lock = layer->locks; lock < end; lock++)
        for (int i = 0; i < LOCK_SEGMENTS; i++) {
            float place = (float)i * lock->length / lock->span, along = place / LOCK_SEGMENTS;
            float shared = f_lerp(mean[(int)place], mean[(int)place + 1], place - floorf(place));
            shared *= lock->span / layer->longest;
            lock->bends[i] = shared + softly_within(lock->bends[i] - shared,
                                                    0.01f + 0.2f * along * along * along);
        }
}

static void read_bends(mn_layer *layer) {
    mn_physics *physics = layer->physics;
    mane_pose own = mane_default_pose();
    mane_hair_read_points(physics->hair, &own, physics->points, sizeof *physics->points,
                          (size_t)layer->lock_count * MANE_LOCK_POINTS, NULL);
    map2 upright = map2_inverse(layer->frame);
    for (uint32_t k = 0; k < layer->lock_count; k++)
        for (int i = 0; i < LOCK_SEGMENTS; i++) {
            mn_lock *lock = &layer->locks[k];
            const mane_vec3 *p = &physics->points[k * MANE_LOCK_POINTS + i];
            vec2 rest = v2_sub(lock->rest[i + 1], lock->rest[i]);
            vec2 now = map2_vector(upright, v2(p[1].x - p[0].x, p[0].y - p[1].y));
            float size = v2_dot(rest, rest) * physics->meters;
            float bend = v2_cross(now, rest) / f_max(size + v2_dot(now, rest), 0.1f * size);
            lock->bends[i] = softly_within(bend, 0.12f + 0.3f * (float)i / LOCK_SEGMENTS);
        }
    keep_together(layer);
}

// A lock starts from where the colliders last left it, and so stays on its own side of them.
static void collide(const mane_sprite *sprite, mn_layer *layer, float elapsed) {
    mn_physics *physics = layer->physics;
    double loop = sprite->def.loop;
    for (uint32_t k = 0; k < layer->lock_count; k++)
        for (int i = 0; i < LOCK_SEGMENTS; i++) {
            float unhindered = layer->locks[k].bends[i];
            layer->locks[k].bends[i] += physics->pushes[k][i] / (1 + elapsed / recovery);
            physics->pushes[k][i] = -unhindered;
        }
    mn_clear_circles(layer, &physics->clearances, wrapped(physics->time, loop), loop,
                     ROUNDS_IN_A_STEP);
    for (uint32_t k = 0; k < layer->lock_count; k++)
        for (int i = 0; i < LOCK_SEGMENTS; i++)
            physics->pushes[k][i] += layer->locks[k].bends[i];
}

static void step_to(const mane_sprite *sprite, mn_layer *layer, double time) {
    mn_physics *physics = layer->physics;
    double elapsed = fmin(fmax(time - physics->time, 0), 1);
    place_body(sprite, layer, time);
    mane_world_step(physics->world, elapsed, NULL);
    physics->time = time;
    read_bends(layer);
    if (layer->def.collider_count)
        collide(sprite, layer, (float)elapsed);
}

// In one long step, a lock could pass through a collider.
static void catch_up(const mane_sprite *sprite, mn_layer *layer) {
    double elapsed = fmin(fmax(sprite->time - layer->physics->time, 0), 1);
    int count = layer->def.collider_count ? (int)(elapsed * RATE + 0.5) : 1;
    for (int left = count - 1; left > 0; left--)
        step_to(sprite, layer, sprite->time - elapsed * left / count);
    step_to(sprite, layer, sprite->time);
}

// The wind has been blowing for a while when the first frame comes.
static void settle(const mane_sprite *sprite, mn_layer *layer, double until) {
    layer->physics->time = until - (double)SETTLING_STEPS / RATE;
    place_body(sprite, layer, layer->physics->time);
    mane_body_reset(layer->physics->body, NULL);
    memset(layer->physics->pushes, 0, sizeof layer->physics->pushes);
    for (int left = SETTLING_STEPS - 1; left >= 0; left--)
        step_to(sprite, layer, until - (double)left / RATE);
}

// What follows the loop's end fades into its start, so that there is no jump between them.
static void record_loop(const mane_sprite *sprite, mn_layer *layer) {
    mn_physics *physics = layer->physics;
    uint32_t count = physics->step_count, overlap = u_min(count / 2, 2 * RATE);
    settle(sprite, layer, 0);
    for (uint32_t step = 0; step < count + overlap; step++) {
        step_to(sprite, layer, sprite->def.loop * step / count);
        float kept = step < count ? 0 : eased((float)(step - count) / (float)overlap);
        float *bends =
            physics->recorded + (size_t)(step % count) * layer->lock_count * LOCK_SEGMENTS;
        for (uint32_t k = 0; k < layer->lock_count; k++)
            for (int i = 0; i < LOCK_SEGMENTS; i++, bends++)
                *bends = f_lerp(layer->locks[k].bends[i], *bends, kept);
    }
}

static void replay(const mane_sprite *sprite, mn_layer *layer) {
    const mn_physics *physics = layer->physics;
    double place = sprite->time / sprite->def.loop * physics->step_count;
    size_t step = (size_t)place, size = (size_t)layer->lock_count * LOCK_SEGMENTS;
    const float *from = physics->recorded + step * size;
    const float *to = physics->recorded + (step + 1) % physics->step_count * size;
    for (size_t i = 0; i < size; i++)
        layer->locks[i / LOCK_SEGMENTS].bends[i % LOCK_SEGMENTS] =
            f_lerp(from[i], to[i], (float)(place - (double)step));
}

void mn_physics_pose(const mane_sprite *sprite, mn_layer *layer) {
    mn_physics *physics = layer->physics;
    bool changed = !physics->started || physics->gust != sprite->gust ||
                   v2_distance(physics->wind, sprite->wind) > 0;
    if (changed) {
        mane_air air = mane_default_air();
        physics->wind = sprite->wind;
        air.wind = (mane_vec3){sprite->wind.x, -sprite->wind.y, 0};
        physics->gust = sprite->gust;
        air.gust = 0.3f + 0.4f * sprite->gust; // No wind is quite steady.
        air.seed = sprite->def.seed;
        air.shielding = 0;
        air.period = (float)sprite->def.loop;
        mane_world_set_air(physics->world, &air, NULL);
    }
    if (physics->step_count) {
        if (changed)
            record_loop(sprite, layer);
        replay(sprite, layer);
    } else if (physics->started) {
        catch_up(sprite, layer);
    } else {
        settle(sprite, layer, sprite->time);
    }
    // A step leaves some overlap, and so may a blend of two steps.
    mn_clear_circles(layer, &physics->clearances, sprite->time, sprite->def.loop,
                     ROUNDS_IN_A_FRAME);
    physics->started = true;
}
