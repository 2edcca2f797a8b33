// A frame of a cartoon mane, ribbons included, beside a plain Verlet solver on the same strands.
#include "bench.h"

#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOCKS = 30, KNOTS = 8, POINTS = LOCKS * KNOTS, PASSES = 30, FRAMES = 60, REPEATS = 50 };
static const float head_radius = 0.15f, spacing = 0.03f;

static vec3 knot_of(uint32_t point) {
    uint32_t lock = point / KNOTS;
    double angle = 2 * MN_PI * lock / LOCKS;
    return v3_scale(v3((float)mn_sin(angle), (float)mn_cos(angle), 0),
                    head_radius + spacing * (float)(point % KNOTS));
}

// The head bobs.
static vec3 head_at(uint32_t frame) {
    return v3(0.03f * (float)mn_sin(2 * MN_PI * frame / FRAMES), 0, 0);
}

typedef struct verlet_row {
    entrant row;
    vec3 roots[LOCKS], points[POINTS], previous[POINTS];
} verlet_row;

static void relax(vec3 *knots) {
    for (int i = 1; i < KNOTS; i++) {
        vec3 e = v3_sub(knots[i], knots[i - 1]);
        vec3 excess = v3_scale(e, (i == 1 ? 1 : 0.5f) * (1 - spacing / v3_length(e)));
        knots[i] = v3_sub(knots[i], excess);
        if (i > 1)
            knots[i - 1] = v3_add(knots[i - 1], excess);
    }
}

// Lengths alone: no bend limit, comb or ribbons.
static double time_verlet(entrant *self, uint32_t frame) {
    verlet_row *row = (verlet_row *)self;
    double start = now();
    for (uint32_t k = 0; k < REPEATS; k++) {
        vec3 head = head_at(frame * REPEATS + k);
        for (uint32_t i = 0; i < POINTS; i++) {
            vec3 x = row->points[i];
            row->points[i] =
                v3_add(v3_step(x, v3_sub(x, row->previous[i]), 0.99f), v3(0, -9.81f / 3600, 0));
            if (i % KNOTS == 0)
                row->points[i] = v3_add(row->roots[i / KNOTS], head);
            row->previous[i] = x;
        }
        for (int pass = 0; pass < PASSES; pass++)
            for (size_t lock = 0; lock < LOCKS; lock++)
                relax(row->points + lock * KNOTS);
    }
    return (now() - start) / REPEATS;
}

typedef struct lion_row {
    entrant row;
    float gel;
    bool combed;
    mane_world *world;
    mane_body *body;
    mane_salon *salon;
    vec3 points[POINTS];
    mane_lock_vertex vertices[8 * POINTS];
} lion_row;

static void create_lion(lion_row *row) {
    uint32_t offsets[LOCKS + 1];
    for (uint32_t i = 0; i <= LOCKS; i++)
        offsets[i] = i * KNOTS;
    for (uint32_t i = 0; i < POINTS; i++)
        row->points[i] = knot_of(i);
    mane_strands strands = mane_default_strands();
    strands.count = LOCKS;
    strands.offsets = offsets;
    strands.points = row->points;
    mane_world_def world = mane_default_world_def();
    world.threads = 1;
    mane_air air = mane_default_air();
    air.shielding = 0;
    mane_hair_def hair = mane_default_hair_def();
    hair.strands = &strands;
    hair.volume = 0;
    mane_salon_def def = mane_default_salon_def();
    def.gel = row->gel;
    def.plane = v3(0, 0, 1);
    def.lock_width = 0.07f;
    mane_error error;
    require_ok(mane_world_create(&world, &row->world, &error), &error);
    require_ok(mane_world_set_air(row->world, &air, &error), &error);
    require_ok(mane_body_create(row->world, NULL, &row->body, &error), &error);
    require_ok(mane_salon_create(row->body, &hair, &def, &row->salon, &error), &error);
}

// A finger goes round the mane once a second.
static mane_dvec3 finger_at(uint32_t frame) {
    return (mane_dvec3){0.3 * mn_sin(2 * MN_PI * frame / FRAMES),
                        0.3 * mn_cos(2 * MN_PI * frame / FRAMES), 0};
}

static void lion_frame(lion_row *row, uint32_t frame) {
    mane_error error;
    mane_pose pose = mane_default_pose();
    pose.position.x = head_at(frame).x;
    require_ok(mane_body_set_pose(row->body, &pose, &error), &error);
    require_ok(mane_world_step(row->world, 1.0 / FRAMES, &error), &error);
    if (row->combed)
        require_ok(mane_salon_comb(row->salon, &(mane_brush){finger_at(frame), 0.05f, {0, 0, 1}},
                                   finger_at(frame + 1), &error),
                   &error);
    mane_hair *hair = mane_salon_hair(row->salon);
    require_ok(mane_hair_read_points(hair, NULL, row->points, sizeof(vec3), POINTS, &error),
               &error);
    mane_strands posed = mane_strands_copy(mane_hair_strands(hair));
    posed.points = row->points;
    mane_lock_ribbons_def ribbons = mane_default_lock_ribbons_def();
    ribbons.strands = &posed;
    size_t count;
    require_ok(mane_lock_ribbons(&ribbons, row->vertices,
                                 sizeof row->vertices / sizeof *row->vertices, &count, &error),
               &error);
}

// A stroke is undone when it ends, so that each has locks to comb.
static double time_lion(entrant *self, uint32_t frame) {
    lion_row *row = (lion_row *)self;
    double start = now();
    for (uint32_t k = 0; k < REPEATS; k++)
        lion_frame(row, frame * REPEATS + k);
    double seconds = now() - start;
    mane_salon_undo(row->salon);
    return seconds / REPEATS;
}

void bench_lion(void) {
    printf("30 locks of 8 knots on a head that bobs. Mane's frame is a step, the points and their\n"
           "ribbons. Verlet's is 30 passes over the lengths, and nothing else.\n");
    static verlet_row verlet = {.row = {"Verlet, 30 passes", 1, .run_frame = time_verlet}};
    static lion_row lions[] = {
        {.row = {"Mane, in gel", 1, .run_frame = time_lion}, .gel = 1},
        {.row = {"  while it is combed", 1, .run_frame = time_lion}, .gel = 1, .combed = true},
        {.row = {"  with no gel", 1, .run_frame = time_lion}}};
    for (uint32_t i = 0; i < POINTS; i++)
        verlet.points[i] = verlet.previous[i] = knot_of(i);
    for (uint32_t i = 0; i < LOCKS; i++)
        verlet.roots[i] = knot_of(i * KNOTS);
    entrant *rows[] = {&verlet.row, &lions[0].row, &lions[1].row, &lions[2].row};
    enum { ROW_COUNT = sizeof rows / sizeof(entrant *) };
    for (size_t i = 1; i < ROW_COUNT; i++)
        create_lion(&lions[i - 1]);
    race(rows, ROW_COUNT, FRAMES);
    printf("\n%-28s %9s %9s\n", "", "µs", "share");
    for (size_t i = 0; i < ROW_COUNT; i++)
        printf("%-28s %8.2f %9.2f\n", rows[i]->name, 1e-3 * rows[i]->nanoseconds,
               rows[i]->nanoseconds / verlet.row.nanoseconds);
    printf("\n");
    print_goal("A lion's frame, to Verlet's", rows[1]->nanoseconds / verlet.row.nanoseconds,
               AT_MOST, 0.2);
    for (size_t i = 1; i < ROW_COUNT; i++)
        mane_world_destroy(lions[i - 1].world);
}
