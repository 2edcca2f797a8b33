// One frame of each of the salon's tools on a whole head, beside a step of its guides.
#include "cast.h"

#include <stdio.h>
#include <stdlib.h>

enum { STRANDS = 100000, GUIDES = 10000, FRAMES = 8 };

typedef mane_status tool(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                         mane_error *error);

static mane_status snip(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                        mane_error *error) {
    mane_dvec3 eye = {0, 1.5, -1}, from = brush->center;
    mane_ray a = {eye, v3((float)from.x, (float)(from.y - eye.y), (float)(from.z - eye.z))};
    mane_ray b = {eye, v3((float)to.x, (float)(to.y - eye.y), (float)(to.z - eye.z))};
    return mane_salon_snip(salon, &a, &b, error);
}

static mane_status cut_all(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                           mane_error *error) {
    (void)brush;
    return mane_salon_cut(salon, to, v3(0, -1, 0), error);
}

static mane_status grow(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                        mane_error *error) {
    to.y = 1.28;
    return mane_salon_grow(salon, &(mane_brush){to, 2 * brush->radius, {0, 0, 0}}, 0.005f, error);
}

static mane_status curl(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                        mane_error *error) {
    (void)to;
    return mane_salon_curl(salon, brush, 0.03f, 0.2f, error);
}

static mane_status gel(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                       mane_error *error) {
    (void)to;
    return mane_salon_gel(salon, brush, 0.2f, error);
}

static mane_status spray(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                         mane_error *error) {
    (void)to;
    mane_spray paint = mane_default_spray();
    return mane_salon_spray(salon, brush, &paint, error);
}

typedef struct tool_row {
    entrant row;
    cast *scene;
    tool *use;
} tool_row;

// A stroke across the back of the head, at a metre a second. It is undone when it ends; a cut of
// all the hair is undone at once.
static double time_tool(entrant *self, uint32_t frame) {
    const tool_row *row = (tool_row *)self;
    if (!row->use)
        return cast_step(row->scene, frame);
    mane_error error;
    double x = ((frame - 1) % FRAMES - FRAMES / 2.0) / CAST_FRAMES;
    mane_brush brush = {{x, 1.43, -0.1}, 0.03f, {0, 0, 0}};
    double start = now();
    require_ok(row->use(row->scene->salon, &brush, (mane_dvec3){x + 1.0 / CAST_FRAMES, 1.43, -0.1},
                        &error),
               &error);
    double seconds = now() - start;
    if (frame % FRAMES == 0 || row->use == cut_all)
        mane_salon_undo(row->scene->salon);
    return seconds;
}

void bench_tools(void) {
    printf(
        "A frame of each tool on 100,000 strands of long hair, with a brush of 3 cm radius that\n"
        "goes a metre a second. The step is of the same groom's 10,000 guides, outside a salon.\n");
    cast plain = cast_create((cast_def){1, STRANDS, GUIDES, .threads = 1});
    cast styled = cast_create((cast_def){1, STRANDS, GUIDES, 1, .still = true, .salon = true});
    tool_row rows[] = {
        {{.name = "A step"}, &plain, NULL},
        {{.name = "Comb"}, &styled, mane_salon_comb},
        {{.name = "Precision comb"}, &styled, mane_salon_comb_one},
        {{.name = "Scissors, a swipe"}, &styled, snip},
        {{.name = "Scissors, every strand"}, &styled, cut_all},
        {{.name = "Growth"}, &styled, grow},
        {{.name = "Curl"}, &styled, curl},
        {{.name = "Gel"}, &styled, gel},
        {{.name = "Spray"}, &styled, spray},
    };
    enum { ROW_COUNT = sizeof rows / sizeof *rows };
    entrant *entrants[ROW_COUNT];
    for (size_t i = 0; i < ROW_COUNT; i++) {
        rows[i].row.items = 1;
        rows[i].row.run_frame = time_tool;
        entrants[i] = &rows[i].row;
    }
    race(entrants, ROW_COUNT, FRAMES);
    printf("\n%-28s %9s %9s\n", "", "ms", "steps");
    double dearest = 0;
    for (size_t i = 0; i < ROW_COUNT; i++) {
        double steps = entrants[i]->nanoseconds / entrants[0]->nanoseconds;
        printf("%-28s %9.2f %9.2f\n", entrants[i]->name, 1e-6 * entrants[i]->nanoseconds, steps);
        dearest = fmax(dearest, steps);
    }
    printf("\n");
    print_goal("The dearest tool, in steps", dearest, AT_MOST, 2);
    cast_destroy(&plain);
    cast_destroy(&styled);
}
