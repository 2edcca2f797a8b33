// The bare solver on the sway scene: by size, by threads, and beside Jolt.
#include "sway.h"

#include "peer_sway.h"
#include "sway_scene.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct mane_sway {
    entrant row;
    uint32_t strands;
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    vec3 *points;
    tally memory;
    size_t step_allocations;
} mane_sway;

static double run_frame(entrant *self, uint32_t frame) {
    mane_sway *sway = (mane_sway *)self;
    mane_error error;
    mane_pose pose = sway_pose(frame), own_space = mane_default_pose();
    size_t allocations = sway->memory.allocations;
    require_ok(mane_body_set_pose(sway->body, &pose, &error), &error);
    double start = now();
    require_ok(mane_world_step(sway->world, 1.0 / SWAY_FRAMES, &error), &error);
    double seconds = now() - start;
    if (self->only_timed)
        return seconds;
    require_ok(mane_hair_read_points(sway->hair, &own_space, sway->points, sizeof(vec3),
                                     (size_t)sway->strands * SWAY_POINTS, &error),
               &error);
    sway->step_allocations += sway->memory.allocations - allocations;
    note_stretch(self, sway_stretch(sway->points, sway->strands));
    return seconds;
}

static void destroy(entrant *self) {
    mane_sway *sway = (mane_sway *)self;
    mane_world_destroy(sway->world);
    free(sway->points);
    free(sway);
}

static entrant *enter_on(mane_simd simd, const char *name, uint32_t strands, uint32_t threads) {
    mane_sway *sway = require_memory(malloc(sizeof *sway));
    *sway = (mane_sway){.row = {.name = name,
                                .items = strands * SWAY_SEGMENTS,
                                .run_frame = run_frame,
                                .destroy = destroy},
                        .strands = strands,
                        .points = require_memory(sway_points(strands))};
    mane_world_def def = mane_default_world_def();
    def.threads = threads;
    def.simd = mane_simd_supported(simd) ? simd : MANE_SIMD_BEST;
    def.allocator = tally_allocator(&sway->memory);
    mane_error error;
    require_ok(mane_world_create(&def, &sway->world, &error), &error);
    require_ok(sway_add(sway->world, strands, &sway->body, &sway->hair, &error), &error);
    return &sway->row;
}

entrant *enter_mane_sway(const char *name, uint32_t strands, uint32_t threads) {
    return enter_on(MANE_SIMD_BEST, name, strands, threads);
}

static const mane_sway *sway_of(const entrant *row) { return (const mane_sway *)row; }
static uint64_t hash_of(const entrant *row) { return mane_world_hash(sway_of(row)->world); }
static double bytes_of(const entrant *row) { return sway_of(row)->memory.bytes / row->items; }

enum { SMALL, MEDIUM, LARGE, TWO_THREADS, EIGHT_LANES, JOLT, ROW_COUNT };

static void print_table(entrant *const *rows) {
    printf("\n%-28s %9s %10s %7s %12s  %s\n", "", "ns", "stretch %", "bytes", "allocations",
           "state hash");
    for (size_t i = 0; i < ROW_COUNT && rows[i]; i++) {
        const entrant *row = rows[i];
        printf("%-28s %9.1f %10.5f", row->name, row->nanoseconds, 100 * row->stretch);
        if (i != JOLT)
            printf(" %7.0f %12zu  %016" PRIx64, bytes_of(row), sway_of(row)->step_allocations,
                   hash_of(row));
        printf("\n");
    }
    printf("\n");
}

static void print_goals(entrant *const *rows) {
    const entrant *medium = rows[MEDIUM];
    if (rows[JOLT])
        print_goal("Times Jolt's speed", rows[JOLT]->nanoseconds / medium->nanoseconds, AT_LEAST,
                   14);
    print_goal("Times the speed on two threads",
               medium->nanoseconds / rows[TWO_THREADS]->nanoseconds, AT_LEAST, 1.7);
    print_goal("Cost of a segment at 100,000 strands, to 10,000",
               rows[LARGE]->nanoseconds / medium->nanoseconds, AT_MOST, 1.3);
    print_goal("Stretch, %", 100 * medium->stretch, AT_MOST, 0.01);
    print_goal("Bytes a segment", bytes_of(medium), AT_MOST, 300);
    print_goal("Allocations in all frames", sway_of(medium)->step_allocations, AT_MOST, 0);
    printf("The state on two threads %s that on one.\n",
           hash_of(medium) == hash_of(rows[TWO_THREADS]) ? "equals" : "DIFFERS FROM");
    if (!rows[JOLT])
        printf("Jolt was not found: `make jolt` installs it.\n");
}

// For benchmarks in other languages to compare with.
void bench_solver(void) {
    entrant *row = enter_mane_sway("Mane, 10,000", 10000, 1);
    race(&row, 1, SWAY_FRAMES);
    printf("%s: %.2f ns per segment and frame\n", row->name, row->nanoseconds);
    row->destroy(row);
}

void bench_sway(void) {
    printf("Strands of 16 segments on a swinging ball. Time is per segment and frame of 1/60 s,\n"
           "and bytes are per segment.\n");
    entrant *rows[ROW_COUNT] = {
        [SMALL] = enter_mane_sway("Mane, 100 strands", 100, 1),
        [MEDIUM] = enter_mane_sway("Mane, 10,000", 10000, 1),
        [LARGE] = enter_mane_sway("Mane, 100,000", 100000, 1),
        [TWO_THREADS] = enter_mane_sway("Mane, 10,000, two threads", 10000, 2),
        [EIGHT_LANES] = enter_on(MANE_SIMD_AVX2, "Mane, 10,000, no AVX-512", 10000, 1),
        [JOLT] = enter_jolt_sway("Jolt, 10,000", 10000, JOLT_DEFAULT_SUBSTEPS),
    };
    race(rows, ROW_COUNT, SWAY_FRAMES);
    print_table(rows);
    print_goals(rows);
    for (size_t i = 0; i < ROW_COUNT && rows[i]; i++)
        rows[i]->destroy(rows[i]);
}
