// Cutting a flat picture 2,000 pixels high, and answering a stroke on it.
#include "bench.h"

#include <stdio.h>

#ifdef BENCH_RIG

#include <mane/scene_io.h>

#include <stdlib.h>

// The woman of the meadow, drawn so that she fills the picture.
static mane_texture draw_picture(void) {
    mane_sprite_rig *rig;
    mane_error error;
    require_ok(mane_io_open_sprite_rig(BENCH_RIG, NULL, 0, NULL, &rig, &error), &error);
    require_ok(mane_sprite_rig_set_time(rig, 0, &error), &error);
    mane_canvas canvas = mane_default_canvas();
    canvas.width = 1800, canvas.height = 2000;
    canvas.origin = (mane_vec2){550, 0};
    canvas.scale = 2000.0f / 1080;
    uint8_t *pixels = require_memory(calloc((size_t)canvas.width * canvas.height, 4));
    require_ok(mane_sprite_draw(mane_sprite_rig_describe(rig)->sprite, &canvas, pixels,
                                4 * canvas.width, &error),
               &error);
    mane_sprite_rig_destroy(rig);
    return (mane_texture){canvas.width, canvas.height, pixels};
}

// Fills in the seconds until the hair is found, until its layers are cut, and until they can move.
static void answer(mane_cutter *cutter, const mane_mark *marks, uint32_t count, double seconds[3]) {
    mane_error error;
    double start = now();
    require_ok(mane_cutter_find(cutter, marks, count, &error), &error);
    seconds[0] = now() - start;
    require_ok(mane_cutter_cut(cutter, &error), &error);
    seconds[1] = now() - start;
    const mane_cut *cut = mane_cutter_result(cutter);
    mane_sprite *sprite;
    require_ok(mane_sprite_create(NULL, &sprite, &error), &error);
    for (uint32_t i = 0; i < cut->layer_count; i++)
        require_ok(mane_sprite_add_layer(sprite, &cut->layers[i], &error), &error);
    seconds[2] = now() - start;
    mane_sprite_destroy(sprite);
}

void bench_cutter(void) {
    mane_cutter_def def = mane_default_cutter_def();
    def.image = draw_picture();
    mane_cutter *cutter;
    mane_error error;
    double start = now(), first[3], again[3];
    require_ok(mane_cutter_create(&def, &cutter, &error), &error);
    double study = now() - start;
    answer(cutter, NULL, 0, first);
    mane_mark stroke = {MANE_MARK_NOT_HAIR, 12, 2, (const mane_vec2[]){{1000, 500}, {1200, 560}}};
    answer(cutter, &stroke, 1, again);
    printf("A picture of %ux%u, cut into %u layers\n", def.image.width, def.image.height,
           mane_cutter_result(cutter)->layer_count);
    print_goal("seconds until it moves", study + first[2], AT_MOST, 5);
    print_goal("seconds from a stroke to the hair that is found", again[0], AT_MOST, 0.3);
    printf("%-48s %9.2f s\n", "from a stroke to the filled layers", again[1]);
    printf("%-48s %9.2f s\n", "from a stroke until they move", again[2]);
    mane_cutter_destroy(cutter);
    free((void *)def.image.pixels);
}

#else

void bench_cutter(void) { puts("This needs the program: `make deps` installs its packages."); }

#endif
