// The whole step, with mesh collision, volume and wind; followers; and a crowd.
#include "cast.h"
#include "peer_sway.h"
#include "sway_scene.h"

#include <stdio.h>

typedef struct cast_row {
    entrant row;
    cast scene;
} cast_row;

static double time_step(entrant *self, uint32_t frame) {
    return cast_step(&((cast_row *)self)->scene, frame);
}

static double time_read(entrant *self, uint32_t frame) {
    time_step(self, frame);
    return cast_read(&((cast_row *)self)->scene);
}

static void destroy(entrant *self) {
    cast_destroy(&((cast_row *)self)->scene);
    free(self);
}

// A row with followers times placing them, and any other the step.
static entrant *enter(const char *name, cast_def def) {
    cast_row *made = require_memory(malloc(sizeof *made));
    bool placing = def.strands > def.guides;
    made->scene = cast_create(def);
    made->row =
        (entrant){.name = name,
                  .items = placing ? made->scene.point_count
                                   : def.characters * (made->scene.point_count - def.strands),
                  .run_frame = placing ? time_read : time_step,
                  .destroy = destroy};
    return &made->row;
}

enum {
    WHOLE,
    TWO_THREADS,
    FOLLOWERS,
    HALVES,
    GAME,
    GAME_FOLLOWERS,
    SKINNED,
    LOOSE,
    LOOSE_FOLLOWERS,
    BRAID,
    BRAID_FOLLOWERS,
    DREADLOCKS,
    CROWD,
    ASLEEP,
    JOLT,
    ROW_COUNT
};

static double milliseconds(const entrant *row) { return 1e-6 * row->nanoseconds * row->items; }

void bench_character(void) {
    printf("Long hair of 16 segments on the mannequin, which turns in a gusty wind. Time is per\n"
           "frame of 1/60 s, and per segment stepped or point placed.\n");
    entrant *rows[ROW_COUNT] = {
        [WHOLE] = enter("Step, 10,000 guides", (cast_def){1, 10000, 10000, .threads = 1}),
        [TWO_THREADS] = enter("  on two threads", (cast_def){1, 10000, 10000, .threads = 2}),
        [FOLLOWERS] = enter("Place 100,000 from 1,000", (cast_def){1, 100000, 1000, .threads = 1}),
        [HALVES] = enter("  in half floats", (cast_def){1, 100000, 1000, 1, .halves = true}),
        [GAME] = enter("Step, 500 guides", (cast_def){1, 500, 500, .threads = 1}),
        [GAME_FOLLOWERS] = enter("Place 20,000 from 500", (cast_def){1, 20000, 500, .threads = 1}),
        [SKINNED] = enter("Step, 500 guides, skinned", (cast_def){1, 500, 500, 1, .skinned = true}),
        [LOOSE] = enter("Step, 300 guides", (cast_def){1, 300, 300, .threads = 1}),
        [LOOSE_FOLLOWERS] =
            enter("  place 20,000 from those", (cast_def){1, 20000, 300, .threads = 1}),
        [BRAID] = enter("Step, 300 guides in a braid",
                        (cast_def){1, 300, 300, 1, .style = MANE_STYLE_BRAID}),
        [BRAID_FOLLOWERS] = enter("  place 20,000 from those",
                                  (cast_def){1, 20000, 300, 1, .style = MANE_STYLE_BRAID}),
        [DREADLOCKS] = enter("Step, 300 in dreadlocks",
                             (cast_def){1, 300, 300, 1, .style = MANE_STYLE_DREADLOCKS}),
        [CROWD] = enter("Step, 100 of 500 guides", (cast_def){100, 500, 500, .threads = 1}),
        [ASLEEP] = enter("  asleep", (cast_def){100, 500, 500, 1, .still = true}),
        [JOLT] = enter_jolt_sway("Jolt's bare rods, 10,000", 10000, JOLT_DEFAULT_SUBSTEPS),
    };
    race(rows, ROW_COUNT, CAST_FRAMES);
    printf("\n%-28s %9s %9s\n", "", "ms", "ns");
    for (size_t i = 0; i < (rows[JOLT] ? ROW_COUNT : JOLT); i++)
        printf("%-28s %9.3f %9.2f\n", rows[i]->name, milliseconds(rows[i]), rows[i]->nanoseconds);
    printf("\n");
    if (rows[JOLT])
        print_goal("Cost of a whole step, to Jolt's bare rods",
                   rows[WHOLE]->nanoseconds / rows[JOLT]->nanoseconds, AT_MOST, 0.15);
    print_goal("Times the speed on two threads",
               rows[WHOLE]->nanoseconds / rows[TWO_THREADS]->nanoseconds, AT_LEAST, 1.7);
    print_goal("Placing a point, ns", rows[FOLLOWERS]->nanoseconds, AT_MOST, 5);
    print_goal("Cost of a braid's step, to loose hair's",
               milliseconds(rows[BRAID]) / milliseconds(rows[LOOSE]), AT_MOST, 1.3);
    print_goal("Cost asleep, % of awake",
               100 * rows[ASLEEP]->nanoseconds / rows[CROWD]->nanoseconds, AT_MOST, 2);
    for (size_t i = 0; i < ROW_COUNT && rows[i]; i++)
        rows[i]->destroy(rows[i]);
}
