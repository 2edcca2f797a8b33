// The CPU renderer beside Mesa's llvmpipe, which draws the same picture with the GPU's shaders.
#include "cast.h"

#include <stdio.h>

#ifdef BENCH_MESA

#include "mesa.h"

enum { STRANDS = 100000, GUIDES = 1000, WIDTH = 1280, HEIGHT = 720, TIMED_LAPS = 2 };

typedef struct contest {
    cast scene;
    mane_picture_def picture;
    uint8_t *pixels;
    mane_renderer *cpu;
    gl_renderer *mesa;
    gl_hair *hair;
    gl_mesh *body;
} contest;

// Each side's time runs from the simulated guides to the pixels in memory, followers included.
static double draw_on_cpu(contest *c) {
    mane_error error;
    double start = now();
    cast_read(&c->scene);
    require_ok(mane_render(c->cpu, &c->picture, c->pixels, 4 * WIDTH, &error), &error);
    return now() - start;
}

static double draw_on_mesa(contest *c) {
    mane_error error;
    double start = now();
    require_gl(gl_hair_update(c->hair, NULL, &error), &error);
    gl_scene scene = {&c->picture, &c->hair, &c->body};
    require_gl(gl_offscreen_draw(c->mesa, &scene, c->pixels, &error), &error);
    return now() - start;
}

static void upload(contest *c) {
    mane_error error;
    c->mesa = gl_renderer_create(&error);
    require_gl(c->mesa, &error);
    c->hair = gl_hair_create(c->scene.hair, c->picture.hair, false, &error);
    require_gl(c->hair, &error);
    c->body = gl_mesh_create(c->picture.meshes, &error);
    require_gl(c->body, &error);
}

static void compare(contest *c) {
    double cpu = INFINITY, mesa = INFINITY;
    // The first lap compiles the shaders, and so is never the best.
    for (int lap = 0; lap <= TIMED_LAPS; lap++) {
        cpu = fmin(cpu, draw_on_cpu(c));
        mesa = fmin(mesa, draw_on_mesa(c));
    }
    printf("%-48s %9.3f s\n", "mane_render", cpu);
    printf("%-48s %9.3f s\n", (const char *)glGetString(GL_RENDERER), mesa);
    print_goal("times faster than Mesa", mesa / cpu, AT_LEAST, 5);
}

void bench_mesa(void) {
    mane_error error;
    uint32_t threads = mane_default_renderer_def().threads;
    printf("%d strands of the long style at %dx%d, with shadows, on %u threads\n", STRANDS, WIDTH,
           HEIGHT, threads);
    contest c = {cast_create((cast_def){1, STRANDS, GUIDES, threads, .still = true}),
                 mane_default_picture_def(), .pixels = require_memory(calloc(WIDTH * HEIGHT, 4))};
    const mane_mesh *mesh = mane_mannequin_mesh(c.scene.mannequin);
    mane_look look = mane_default_look();
    mane_grow_def unused = mane_default_grow_def();
    require_ok(mane_style_apply(MANE_STYLE_LONG, mesh, &unused, NULL, &look, &error), &error);
    mane_strands posed = mane_strands_copy(mane_hair_strands(c.scene.hair));
    mane_drawn_hair hair = {.strands = &posed, .look = &look, .rest_points = posed.points};
    posed.points = c.scene.points;
    c.picture.width = WIDTH;
    c.picture.height = HEIGHT;
    c.picture.camera = v3(0.6f, 1.55f, 0.9f);
    c.picture.target = v3(0, 1.43f, 0);
    c.picture.hair = &hair;
    c.picture.meshes = &(mane_drawn_mesh){.mesh = mesh};
    c.picture.hair_count = c.picture.mesh_count = 1;
    require_ok(mane_renderer_create(NULL, &c.cpu, &error), &error);
    open_mesa(threads);
    upload(&c);

    compare(&c);

    gl_mesh_destroy(c.body);
    gl_hair_destroy(c.hair);
    gl_renderer_destroy(c.mesa);
    gl_offscreen_close();
    mane_renderer_destroy(c.cpu);
    cast_destroy(&c.scene);
    free(c.pixels);
}

#else

void bench_mesa(void) {
    puts("This was built with no EGL or OpenGL ES: `make deps` installs them.");
}

#endif
