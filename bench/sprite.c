// The demo's frames from the CPU compositor, beside Mesa's llvmpipe with the sprite shaders.
#include "bench.h"

#include <stdio.h>

#if defined(BENCH_MESA) && defined(BENCH_RIG)

#include "mesa.h"

#include <mane/scene_io.h>

#include <stdlib.h>

enum { LAP_FRAMES = 12 };

typedef struct sprite_row {
    entrant row;
    const mane_sprite_rig_info *rig;
    gl_sprite *uploaded; // or NULL, for the CPU
    unsigned framebuffer;
    uint8_t *pixels;
} sprite_row;

// Mesa is not asked to read its picture back, which a game would not do.
static double time_frame(entrant *self, uint32_t frame) {
    sprite_row *row = (sprite_row *)self;
    const mane_canvas *canvas = row->rig->canvas;
    mane_error error;
    double start = now();
    require_ok(mane_sprite_set_time(row->rig->sprite, frame / 3.0, &error), &error);
    if (row->uploaded) {
        require_gl(gl_sprite_draw(row->uploaded, canvas, row->framebuffer, &error), &error);
        glFinish();
    } else {
        require_ok(
            mane_sprite_draw(row->rig->sprite, canvas, row->pixels, 4 * canvas->width, &error),
            &error);
    }
    return now() - start;
}

static double mean_difference(const sprite_row *cpu, const sprite_row *mesa) {
    const mane_canvas *canvas = cpu->rig->canvas;
    size_t bytes = (size_t)4 * canvas->width * canvas->height;
    mane_error error;
    require_gl(gl_offscreen_draw_sprite(mesa->uploaded, canvas, mesa->pixels, &error), &error);
    double sum = 0;
    for (size_t i = 0; i < bytes; i++)
        sum += abs(cpu->pixels[i] - mesa->pixels[i]);
    return sum / ((double)bytes * 0.75); // All is opaque, so alpha does not count.
}

static void compare(const mane_sprite_rig_info *rig) {
    mane_error error;
    uint32_t width = rig->canvas->width, height = rig->canvas->height;
    sprite_row cpu = {{"mane_sprite_draw", 1, .run_frame = time_frame},
                      rig,
                      .pixels = require_memory(calloc((size_t)width * height, 4))};
    sprite_row mesa = {{(const char *)glGetString(GL_RENDERER), 1, .run_frame = time_frame},
                       rig,
                       gl_sprite_create(rig->sprite, &error),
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
    mane_sprite_rig *rig;
    mane_error error;
    require_ok(mane_io_open_sprite_rig(BENCH_RIG, NULL, 0, NULL, &rig, &error), &error);
    require_ok(mane_sprite_rig_start(rig, &error), &error);
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(rig);
    printf("The meadow at %ux%u, posed and drawn on %u threads\n", info->canvas->width,
           info->canvas->height, info->sprite_def->threads);
    open_mesa(info->sprite_def->threads);
    compare(info);
    gl_offscreen_close();
    mane_sprite_rig_destroy(rig);
}

#else

void bench_sprite(void) {
    puts("This needs the program, EGL and OpenGL ES: `make deps` installs them.");
}

#endif
