// Soaked hair in the rain: the whole step and its parts, one clump, and what dry hair pays.
#include "cast.h"
#include "peer_sway.h"
#include "sway_scene.h"

#include <stdio.h>

enum { GUIDES = 10000, SEGMENTS = 16 };

typedef struct water_row {
    entrant row;
    cast scene;
    uint32_t fewest_drops;
} water_row;

static double time_step(entrant *self, uint32_t frame) {
    water_row *row = (water_row *)self;
    double seconds = cast_step(&row->scene, frame);
    row->fewest_drops = u_min(row->fewest_drops, mane_world_drop_count(row->scene.world));
    return seconds;
}

static double time_read(entrant *self, uint32_t frame) {
    time_step(self, frame);
    return cast_read(&((water_row *)self)->scene);
}

static void destroy(entrant *self) {
    cast_destroy(&((water_row *)self)->scene);
    free(self);
}

// `rain` is its rate, kg/s.
static void wet(cast *scene, float rain, float cohesion_radius) {
    mane_error error;
    mane_emitter emitter = mane_rain((mane_dvec3){-0.15, 2.6, 0.2}, 0.25f);
    emitter.rate = rain;
    mane_water water = mane_default_water();
    water.emitter_count = 1;
    water.emitters = &emitter;
    water.drop_life = 1;
    mane_wetting wetting = mane_default_wetting();
    wetting.cohesion_radius = cohesion_radius;
    require_ok(mane_world_set_water(scene->world, &water, &error), &error);
    require_ok(mane_hair_set_wetting(scene->hair, &wetting, &error), &error);
    mane_soak soak = mane_default_soak();
    soak.wetness = rain > 0 ? 1 : 0.7f; // which does not drip
    require_ok(mane_hair_soak(scene->hair, &soak, &error), &error);
    for (uint32_t frame = 1; frame <= 2 * CAST_FRAMES; frame++)
        cast_step(scene, frame);
}

static entrant *enter(const char *name, cast_def def, float rain, float cohesion_radius) {
    water_row *made = require_memory(malloc(sizeof *made));
    bool placing = def.strands > def.guides;
    *made = (water_row){.scene = cast_create(def), .fewest_drops = UINT32_MAX};
    if (cohesion_radius > 0)
        wet(&made->scene, rain, cohesion_radius);
    made->row = (entrant){.name = name,
                          .items = placing ? made->scene.point_count : def.guides * SEGMENTS,
                          .run_frame = placing ? time_read : time_step,
                          .destroy = destroy};
    return &made->row;
}

static mane_profile profile_of(const entrant *row) {
    return mane_world_profile(((const water_row *)row)->scene.world);
}

static void print_row(const char *name, double nanoseconds, double items) {
    printf("%-36s %9.3f %9.2f\n", name, 1e-6 * nanoseconds * items, nanoseconds);
}

// The row's time, split as the world's own profile is.
static void print_parts(const entrant *row) {
    mane_profile p = profile_of(row);
    double scale = row->nanoseconds / (p.volume + p.solve + p.drops + p.flow + p.cohesion);
    print_row("    cohesion and diffusion", scale * p.cohesion, row->items);
    print_row("    flow and drying", scale * p.flow, row->items);
    print_row("    drops", scale * p.drops, row->items);
    print_row("    solver and volume", scale * (p.solve + p.volume), row->items);
}

enum { SOAKED, TWO_THREADS, DRY, SMALL_CLUMP, BIG_CLUMP, FOLLOWERS, JOLT, ROW_COUNT };

void bench_water(void) {
    printf("The scene of `character`, soaked and in the rain. In one clump, each joint's sphere\n"
           "is wider than the whole head. Time is per frame, and per segment or point placed.\n");
    const float rain = 0.07f, usual = mane_default_wetting().cohesion_radius, widest = 0.5f;
    const cast_def whole = {1, GUIDES, GUIDES, .threads = 1};
    entrant *rows[ROW_COUNT] = {
        [SOAKED] = enter("Soaked step, 10,000 guides", whole, rain, usual),
        [TWO_THREADS] =
            enter("  on two threads", (cast_def){1, GUIDES, GUIDES, .threads = 2}, rain, usual),
        [DRY] = enter("Dry step, 10,000 guides", whole, 0, 0),
        [SMALL_CLUMP] =
            enter("One clump, 2,500 guides", (cast_def){1, 2500, 2500, .threads = 1}, 0, widest),
        [BIG_CLUMP] = enter("One clump, 10,000 guides", whole, 0, widest),
        [FOLLOWERS] = enter("Place 100,000 wet from 10,000",
                            (cast_def){1, 100000, GUIDES, .threads = 1}, 0, usual),
        [JOLT] = enter_jolt_sway("Jolt's bare, dry rods, 10,000", GUIDES, JOLT_DEFAULT_SUBSTEPS),
    };
    race(rows, ROW_COUNT, CAST_FRAMES);
    printf("\n%-36s %9s %9s\n", "", "ms", "ns");
    for (size_t i = 0; i < (rows[JOLT] ? ROW_COUNT : JOLT); i++) {
        print_row(rows[i]->name, rows[i]->nanoseconds, rows[i]->items);
        if (i == SOAKED)
            print_parts(rows[i]);
    }
    printf("\n");
    print_goal("Drops in the air, at fewest", ((water_row *)rows[SOAKED])->fewest_drops, AT_LEAST,
               20000);
    if (rows[JOLT])
        print_goal("Cost of a soaked step, to Jolt's bare rods",
                   rows[SOAKED]->nanoseconds / rows[JOLT]->nanoseconds, AT_MOST, 0.35);
    print_goal("Times the speed on two threads",
               rows[SOAKED]->nanoseconds / rows[TWO_THREADS]->nanoseconds, AT_LEAST, 1.7);
    print_goal("One clump: cost a segment, 10,000 to 2,500",
               rows[BIG_CLUMP]->nanoseconds / rows[SMALL_CLUMP]->nanoseconds, AT_MOST, 1.25);
    mane_profile dry = profile_of(rows[DRY]);
    print_goal("Seconds of water in the dry scene", dry.drops + dry.flow + dry.cohesion, AT_MOST,
               0);
    for (size_t i = 0; i < ROW_COUNT && rows[i]; i++)
        rows[i]->destroy(rows[i]);
}
