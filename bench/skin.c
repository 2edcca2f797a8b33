// What a skin costs: real characters who run, beside rigid ones, and with neighbours.
#include "runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { GUIDES = 500, STRANDS = 20000, NEIGHBOURS = 9, MIDDLE = 4 };

typedef struct runners_row {
    entrant row;
    runners scene;
} runners_row;

static double time_step(entrant *self, uint32_t frame) {
    return runners_step(&((runners_row *)self)->scene, frame);
}

static double time_read(entrant *self, uint32_t frame) {
    runners *scene = &((runners_row *)self)->scene;
    runners_step(scene, frame);
    return runners_read(scene, scene->def.count > MIDDLE ? MIDDLE : 0);
}

// A row with followers times reading them, and any other the step.
static entrant *enter(const char *name, runners_def def) {
    runners_row *made = require_memory(malloc(sizeof *made));
    made->scene = runners_create(def);
    made->row = (entrant){name, 1, .run_frame = def.strands > def.guides ? time_read : time_step};
    return &made->row;
}

// Races the rows through the first one's run, and writes their milliseconds a frame.
static void race_rows(entrant **rows, size_t count, double *milliseconds) {
    race_for(rows, count, ((runners_row *)rows[0])->scene.frame_count, 3);
    for (size_t i = 0; i < count; i++) {
        milliseconds[i] = 1e-6 * rows[i]->nanoseconds;
        runners_destroy(&((runners_row *)rows[i])->scene);
        free(rows[i]);
    }
}

static void compare_with_rigid(void) {
    printf("\n%-40s %9s %9s %9s\n", "Step, 500 guides, ms", "rigid", "skinned", "ratio");
    double worst = 0;
    for (uint32_t model = 0; model < RUNNER_MODELS; model++) {
        entrant *rows[] = {
            enter("rigid", (runners_def){1, GUIDES, GUIDES, 1, true, .model = model}),
            enter("skinned", (runners_def){1, GUIDES, GUIDES, 1, .model = model})};
        double ms[2];
        race_rows(rows, 2, ms);
        printf("%-40s %9.3f %9.3f %9.2f\n", runner_models[model].file, ms[0], ms[1], ms[1] / ms[0]);
        worst = fmax(worst, ms[1] / ms[0]);
    }
    print_goal("Cost of a skinned runner, to a rigid one", worst, AT_MOST, 1.5);
}

static void read_among_neighbours(void) {
    enum { RIGID, ALONE, FAR, NEAR, ROW_COUNT };
    const char *names[] = {"rigid, alone", "skinned, alone", "skinned, with 8 neighbours 3 m apart",
                           "skinned, with 8 neighbours 1 m apart"};
    entrant *rows[] = {
        enter(names[RIGID], (runners_def){1, STRANDS, GUIDES, 1, .rigid = true}),
        enter(names[ALONE], (runners_def){1, STRANDS, GUIDES, .threads = 1}),
        enter(names[FAR], (runners_def){NEIGHBOURS, STRANDS, GUIDES, 1, .spacing = 3}),
        enter(names[NEAR], (runners_def){NEIGHBOURS, STRANDS, GUIDES, 1, .spacing = 1})};
    double ms[ROW_COUNT];
    race_rows(rows, ROW_COUNT, ms);
    printf("\n%-40s %9s\n", "Reading 20,000 strands of one", "ms");
    for (size_t i = 0; i < ROW_COUNT; i++)
        printf("%-40s %9.3f\n", names[i], ms[i]);
    print_goal("Cost of reading at 1 m, to that at 3 m", ms[NEAR] / ms[FAR], AT_MOST, 1.2);
}

void bench_skin(void) {
    if (!runners_exist())
        return;
    printf(
        "Real characters with long hair, who run on the spot in a gusty wind. Time is per frame\n"
        "of 1/60 s on one thread, and includes setting the bones.\n");
    compare_with_rigid();
    read_among_neighbours();
}
