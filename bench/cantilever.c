#include "cantilever.h"

#include "bench.h"
#include "sway_scene.h"

// As shares of the length.
static const struct {
    double gamma, reach, drop;
} exact[CANTILEVER_COUNT] = {
    {1, 0.99125, 0.12347}, {10, 0.65635, 0.70020}, {100, 0.15922, 0.93752}};

// The peers have little damping, so the tip is averaged over the end of a long run.
enum { FRAMES = 120 * SWAY_FRAMES, AVERAGED_FRAMES = 10 * SWAY_FRAMES };
enum { STIFFNESS_TRIALS = 25 }; // from 1 down, by half an octave

static mane_material material_of(uint32_t which) {
    mane_material m = mane_default_hair_def().material;
    float youngs_modulus = (float)(16 * m.density * 9.81 * pow(SWAY_LENGTH, 3) /
                                   (exact[which].gamma * m.diameter * m.diameter));
    m.shear_modulus *= youngs_modulus / m.youngs_modulus;
    m.youngs_modulus = youngs_modulus;
    return m;
}

// The tip is at SWAY_LENGTH, and the root is `behind` segments before the origin.
static void lay_level(vec3 *points, uint32_t segments, float behind) {
    for (uint32_t i = 0; i <= segments; i++)
        points[i] = v3(SWAY_LENGTH * ((float)i - behind) / ((float)segments - behind), 0, 0);
}

static double error_of(vec3 tip, uint32_t which) {
    vec3 wanted = v3(exact[which].reach, -exact[which].drop, 0);
    return v3_distance(v3_scale(tip, 1 / SWAY_LENGTH), wanted);
}

double mane_cantilever_error(uint32_t which) {
    vec3 points[SWAY_POINTS], tip = {0, 0, 0};
    lay_level(points, SWAY_SEGMENTS, 0);
    mane_strands strand = mane_default_strands();
    strand.count = 1;
    strand.offsets = (uint32_t[]){0, SWAY_POINTS};
    strand.points = points;
    mane_world_def world_def = mane_default_world_def();
    world_def.threads = 1;
    world_def.sleep = false;
    mane_hair_def def = mane_default_hair_def();
    def.strands = &strand;
    def.material = material_of(which);
    def.hold = def.volume = 0;
    mane_error error;
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    require_ok(mane_world_create(&world_def, &world, &error), &error);
    require_ok(mane_body_create(world, NULL, &body, &error), &error);
    require_ok(mane_hair_create(body, &def, &hair, &error), &error);
    for (uint32_t left = FRAMES; left > 0; left--) {
        require_ok(mane_world_step(world, 1.0 / SWAY_FRAMES, &error), &error);
        require_ok(mane_hair_read_points(hair, NULL, points, sizeof(vec3), SWAY_POINTS, &error),
                   &error);
        if (left <= AVERAGED_FRAMES)
            tip = v3_step(tip, points[SWAY_SEGMENTS], 1.0f / AVERAGED_FRAMES);
    }
    mane_world_destroy(world);
    return error_of(tip, which);
}

// One more segment is held, with the clamp at its middle, where it is second-order accurate.
static vec3 peer_tip(const peer *engine, uint32_t passes, uint32_t which, float link_stiffness) {
    vec3 points[SWAY_POINTS + 1], tip = {0, 0, 0};
    lay_level(points, SWAY_SEGMENTS + 1, 0.5f);
    void *rods = engine->create(&(rods_def){.points = points,
                                            .strands = 1,
                                            .strand_points = SWAY_POINTS + 1,
                                            .clamped = true,
                                            .material = material_of(which),
                                            .link_stiffness = link_stiffness,
                                            .ball_radius = SWAY_RADIUS,
                                            .ball_center = {0, 10, 0}, // out of the way
                                            .frame_time = 1.0f / SWAY_FRAMES,
                                            .passes = passes});
    for (uint32_t left = FRAMES; left > 0; left--) {
        engine->step(rods);
        engine->read_points(rods, points);
        if (left <= AVERAGED_FRAMES)
            tip = v3_step(tip, points[SWAY_POINTS], 1.0f / AVERAGED_FRAMES);
    }
    engine->destroy(rods);
    return tip;
}

double peer_cantilever_error(const peer *engine, uint32_t passes, uint32_t which) {
    double least = NAN;
    for (int trial = 0; trial < (engine->takes_material ? 1 : STIFFNESS_TRIALS); trial++) {
        vec3 tip = peer_tip(engine, passes, which, exp2f(-0.5f * (float)trial));
        least = fmin(least, error_of(tip, which));
    }
    return least;
}
