// The CPU renderer: against Cycles, and from ten thousand strands to a million.
#include "render.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TIMED_PICTURES = 3 };

typedef struct sitting {
    entrant row;
    mane_picture_def picture;
    mane_drawn_hair hair;
    mane_drawn_mesh mesh;
    mane_renderer *renderer;
    uint32_t threads;
    uint8_t *pixels;
    tally memory;
    double processor_seconds;
} sitting;

static double draw(entrant *self, uint32_t frame) {
    (void)frame;
    sitting *s = (sitting *)self;
    mane_error error;
    double start = now();
    clock_t processor_start = clock();
    require_ok(
        mane_render(s->renderer, &s->picture, s->pixels, (size_t)4 * s->picture.width, &error),
        &error);
    s->processor_seconds =
        fmin(s->processor_seconds, (double)(clock() - processor_start) / CLOCKS_PER_SEC);
    return now() - start;
}

static entrant *enter(const char *name, mane_picture_def picture, const mane_strands *strands,
                      const mane_look *look, const mane_mesh *mesh, uint32_t threads) {
    sitting *s = require_memory(malloc(sizeof *s));
    mane_renderer_def def = mane_default_renderer_def();
    def.threads = threads ? threads : def.threads;
    *s = (sitting){{.name = name, .items = 1, .run_frame = draw},
                   picture,
                   {.strands = strands, .look = look, .rest_points = strands->points},
                   {.mesh = mesh},
                   .threads = def.threads,
                   .pixels = require_memory(calloc(picture.height, (size_t)4 * picture.width)),
                   .processor_seconds = INFINITY};
    s->picture.hair = &s->hair;
    s->picture.meshes = &s->mesh;
    s->picture.hair_count = s->picture.mesh_count = 1;
    def.allocator = tally_allocator(&s->memory);
    mane_error error;
    require_ok(mane_renderer_create(&def, &s->renderer, &error), &error);
    return &s->row;
}

// Prints a row that has been raced, and destroys it.
static render_cost finish(entrant *row) {
    sitting *s = (sitting *)row;
    render_cost cost = {1e-9 * row->nanoseconds, s->processor_seconds, s->memory.bytes};
    printf("%-24s %9u %8u %9.3f %12.3f %6.0f\n", row->name, s->hair.strands->count, s->threads,
           cost.seconds, cost.processor_seconds, (double)cost.bytes / 1e6);
    mane_renderer_destroy(s->renderer);
    free(s->pixels);
    free(s);
    return cost;
}

render_cost time_picture(const char *name, mane_picture_def picture, const mane_strands *strands,
                         const mane_look *look, const mane_mesh *mesh, uint32_t threads) {
    entrant *row = enter(name, picture, strands, look, mesh, threads);
    race_for(&row, 1, 1, TIMED_PICTURES);
    return finish(row);
}

// On two threads. With `alone`, it takes turns with the same on one, whose cost goes there.
static render_cost time_long_hair(const mane_mesh *mesh, uint32_t strands, render_cost *alone) {
    mane_error error;
    mane_grow_def grow = mane_default_grow_def();
    mane_look look = mane_default_look();
    require_ok(mane_style_apply(MANE_STYLE_LONG, mesh, &grow, NULL, &look, &error), &error);
    grow.count = strands;
    mane_groom *groom;
    require_ok(mane_groom_grow(mesh, &grow, &groom, &error), &error);
    mane_picture_def picture = mane_default_picture_def();
    picture.camera = (mane_vec3){-0.6f, 1.56f, 0.92f};
    picture.target = (mane_vec3){0, 1.43f, 0};
    entrant *rows[2] = {NULL, NULL};
    for (uint32_t i = alone ? 0 : 1; i < 2; i++)
        rows[i] =
            enter("long hair, 1280x720", picture, mane_groom_strands(groom), &look, mesh, i + 1);
    race_for(rows, 2, 1, alone ? 2 * USUAL_LAPS : TIMED_PICTURES);
    if (alone)
        *alone = finish(rows[0]);
    render_cost cost = finish(rows[1]);
    mane_groom_destroy(groom);
    return cost;
}

void bench_render(void) {
    mane_error error;
    mane_mannequin *mannequin;
    require_ok(mane_mannequin_create(NULL, &mannequin, &error), &error);
    const mane_mesh *mesh = mane_mannequin_mesh(mannequin);
    printf("%-24s %9s %8s %9s %12s %6s\n", "picture", "strands", "threads", "seconds",
           "processor s", "MB");
    render_cost few = time_long_hair(mesh, 10000, NULL), alone;
    render_cost head = time_long_hair(mesh, 100000, &alone);
    render_cost million = time_long_hair(mesh, 1000000, NULL);
    mane_mannequin_destroy(mannequin);
    bench_reference_view();
    print_goal("two threads against one", alone.seconds / head.seconds, AT_LEAST, 1.7);
    print_goal("time of 100,000 strands over 10,000", head.seconds / few.seconds, AT_MOST, 10);
    print_goal("time of a million strands over 100,000", million.seconds / head.seconds, AT_MOST,
               10);
    print_goal("renderer's GB for a million strands", (double)million.bytes / 1e9, AT_MOST, 2);
}
