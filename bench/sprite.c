// The demo's frames from the CPU compositor, beside Mesa's llvmpipe with the sprite shaders.
#include "bench.h"

#include <stdio.h>

#if defined(BENCH_MESA) && defined(BENCH_RIG)

#include "cli/sway/stage.h"
#include "mesa.h"

#include <stdlib.h>

enum { LAP_FRAMES = 12 };

typedef struct sprite_row {
    entrant row;
    const struct stage *stage;
    gl_sprite *uploaded; // or NULL, for the CPU
    unsigned framebuffer;
    uint8_t *pixels;
} sprite_row;

// Mesa is not asked to read its picture back, which a game would not do.
static double time_frame(entrant *self, uint32_t frame) {
    sprite_row *row = (sprite_row *)self;
    const mane_canvas *canvas = &row->stage->canvas;
    mane_error error;
    double start = now();
    require_ok(mane_sprite_set_time(row->stage->sprite, frame / 3.0, &error), &error);
    if (row->uploaded) {
        require_gl(gl_sprite_draw(row->uploaded, canvas, row->framebuffer, &error), &error);
        glFinish();
    } else {
        require_ok(
            mane_sprite_draw(row->stage->sprite, canvas, row->pixels, 4 * canvas->width, &error),
            &error);
    }
    return now() - start;
}

static double mean_difference(const sprite_row *cpu, const sprite_row *mesa) {
    const mane_canvas *canvas = &cpu->stage->canvas;
    size_t bytes = (size_t)4 * canvas->width * canvas->height;
    mane_error error;
    require_gl(gl_offscreen_draw_sprite(mesa->uploaded, canvas, mesa->pixels, &error), &error);
    double sum = 0;
    for (size_t i = 0; i < bytes; i++)
        sum += abs(cpu->pixels[i] - mesa->pixels[i]);
    return sum / ((double)bytes * 0.75); // All is opaque, so alpha does not count.
}

static void compare(const struct stage *stage) {
    mane_error error;
    uint32_t width = stage->canvas.width, height = stage->canvas.height;
    sprite_row cpu = {{"mane_sprite_draw", 1, .run_frame = time_frame},
                      stage,
                      .pixels = require_memory(calloc((size_t)width * height, 4))};
    sprite_row mesa = {{(const char *)glGetString(GL_RENDERER), 1, .run_frame = time_frame},
                       stage,
                       gl_sprite_create(stage->sprite, &error),
                       .pixels = require_memory(calloc((size_t)width * height, 4))};
    require_gl(mesa.uploaded, &error);
    GLuint texture = gl_texture(UNIT_CANVAS, width, height);
    mesa.framebuffer = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, texture);
    race((entrant *[]){&cpu.row, &mesa.row}, 2, LAP_FRAMES);
    printf("%-48s %9.2f ms\n", cpu.row.name, cpu.row.nanoseconds / 1e6);
    printf("%-48s %9.2f ms\n", mesa.row.name, mesa.row.nanoseconds / 1e6);
    print_goal("times faster than Mesa", mesa.row.nanoseconds / cpu.row.nanoseconds, AT_LEAST, 2);
    print_goal("mean difference, of 255", mean_difference(&cpu, &mesa), AT_MOST, 2);
    gl_sprite_destroy(mesa.uploaded);
    free(cpu.pixels);
    free(mesa.pixels);
}

void bench_sprite(void) {
    struct arena arena = new_arena();
    struct options options = {.threads = mane_default_sprite_def().threads};
    struct sprite_rig rig;
    struct drawing drawing = {0};
    struct stage stage = {0};
    struct node *root = document_read(&arena, BENCH_RIG);
    if (!root || !sprite_rig_read(&rig, root) || !drawing_load(&drawing, &rig, NULL) ||
        !stage_create(&stage, &rig, &drawing, &options))
        exit(EXIT_FAILURE);
    printf("The meadow at %ux%u, posed and drawn on %u threads\n", stage.canvas.width,
           stage.canvas.height, options.threads);
    open_mesa(options.threads);
    compare(&stage);
    gl_offscreen_close();
    stage_destroy(&stage);
    drawing_free(&drawing);
    arena_free(&arena);
}

#else

void bench_sprite(void) {
    puts("This needs the program, EGL and OpenGL ES: `make deps` installs them.");
}

#endif
