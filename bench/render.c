// The CPU renderer: against Cycles, and from ten thousand strands to a million.
#include "render.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TIMED_PICTURES = 3 };

render_cost time_picture(const char *name, mane_picture_def picture, const mane_strands *strands,
                         const mane_look *look, const mane_mesh *mesh, uint32_t threads) {
    picture.hair =
        &(mane_drawn_hair){.strands = strands, .look = look, .rest_points = strands->points};
    picture.meshes = &(mane_drawn_mesh){.mesh = mesh};
    picture.hair_count = picture.mesh_count = 1;
    tally memory = {0};
    mane_renderer_def def = mane_default_renderer_def();
    def.allocator = tally_allocator(&memory);
    def.threads = threads ? threads : def.threads;
    mane_error error;
    mane_renderer *renderer;
    require_ok(mane_renderer_create(&def, &renderer, &error), &error);
    size_t stride = (size_t)4 * picture.width;
    uint8_t *pixels = require_memory(calloc(picture.height, stride));

    require_ok(mane_render(renderer, &picture, pixels, stride, &error), &error);
    render_cost cost = {INFINITY, INFINITY, memory.bytes};
    for (int i = 0; i < TIMED_PICTURES; i++) {
        double start = now();
        clock_t processor_start = clock();
        require_ok(mane_render(renderer, &picture, pixels, stride, &error), &error);
        cost.processor_seconds =
            fmin(cost.processor_seconds, (double)(clock() - processor_start) / CLOCKS_PER_SEC);
        cost.seconds = fmin(cost.seconds, now() - start);
    }
    printf("%-24s %9u %8u %9.3f %12.3f %6.0f\n", name, strands->count, def.threads, cost.seconds,
           cost.processor_seconds, (double)cost.bytes / 1e6);
    free(pixels);
    mane_renderer_destroy(renderer);
    return cost;
}

static render_cost time_long_hair(const mane_mesh *mesh, uint32_t strands, uint32_t threads) {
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
    render_cost cost = time_picture("long hair, 1280x720", picture, mane_groom_strands(groom),
                                    &look, mesh, threads);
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
    render_cost few = time_long_hair(mesh, 10000, 2), alone = time_long_hair(mesh, 100000, 1);
    render_cost head = time_long_hair(mesh, 100000, 2), million = time_long_hair(mesh, 1000000, 2);
    mane_mannequin_destroy(mannequin);
    bench_reference_view();
    print_goal("two threads against one", alone.seconds / head.seconds, AT_LEAST, 1.7);
    print_goal("time of 100,000 strands over 10,000", head.seconds / few.seconds, AT_MOST, 10);
    print_goal("time of a million strands over 100,000", million.seconds / head.seconds, AT_MOST,
               10);
    print_goal("renderer's GB for a million strands", (double)million.bytes / 1e9, AT_MOST, 2);
}
