// `locks: auto` on real drawings.
#include "pictures.h"

enum { DEEP = 8 }; // pixels from the outline

// Writes into the blue, which the finder hardly sees, how deep in the hair each pixel lies. What
// then shows deep blue beside the background has been torn open.
static void mark_depths(mane_rgba *pixels, int width, int height) {
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        bool inner = pixels[i].a == 255 && x && y && x < width - 1 && y < height - 1;
        pixels[i].b = inner ? 2 * DEEP : 0;
    }
    for (int way = 1; way >= -1; way -= 2)
        for (int i = way > 0 ? 0 : width * height - 1; i >= 0 && i < width * height; i += way)
            for (int k = 0; k < 4 && pixels[i].b; k++) {
                int nearer = pixels[i - way * (k ? width + k - 2 : 1)].b + 1;
                pixels[i].b = (uint8_t)(nearer < pixels[i].b ? nearer : pixels[i].b);
            }
}

static int torn_pixels(const mane_rgba *pixels, size_t count) {
    int torn = 0;
    for (size_t i = 0; i < count; i++)
        torn += pixels[i].a > 8 && pixels[i].a < 247 && pixels[i].b >= DEEP;
    return torn;
}

static float tip_x(const mane_sprite_lock *lock) { return lock->points[MANE_LOCK_POINTS - 1].x; }

static void check_drawing(const char *path, bool physics) {
    int width, height;
    uint8_t *art = read_pixels(path, &width, &height);
    mark_depths((mane_rgba *)art, width, height);
    mane_sprite_def def = mane_default_sprite_def();
    def.loop = 2;
    mane_layer_def layer = mane_default_layer_def();
    layer.image = (mane_texture){(uint32_t)width, (uint32_t)height, art};
    assert_true(mane_layer_use_name(&layer, "hair"));
    layer.physics = physics;
    mane_sprite *sprite;
    assert_ok(mane_sprite_create(&def, &sprite, NULL));
    assert_ok(mane_sprite_add_layer(sprite, &layer, NULL));
    mane_canvas canvas = mane_default_canvas();
    canvas.width = (uint32_t)width + 150;
    canvas.height = (uint32_t)height + 100;
    mane_rgba *pixels = calloc((size_t)canvas.width * canvas.height, 4);

    mane_sprite_lock start[MANE_MAX_LAYER_LOCKS], now[MANE_MAX_LAYER_LOCKS];
    uint32_t count, parting = 0;
    bool parted[MANE_MAX_LAYER_LOCKS] = {0};
    for (int frame = 0; frame < 16; frame++) {
        assert_ok(mane_sprite_set_time(sprite, frame / 8.0, NULL));
        assert_ok(mane_sprite_draw(sprite, &canvas, &pixels->r, 4 * canvas.width, NULL));
        assert_int_equal(torn_pixels(pixels, (size_t)canvas.width * canvas.height), 0);
        assert_ok(mane_sprite_read_locks(sprite, 0, frame ? now : start, COUNT(now), &count, NULL));
        for (uint32_t k = 0; frame && k < count; k++)
            for (uint32_t other = 0; other < count; other++)
                parted[k] |= fabsf(tip_x(&now[k]) - tip_x(&now[other]) - tip_x(&start[k]) +
                                   tip_x(&start[other])) > 0.02f * (float)width;
    }
    for (uint32_t k = 0; k < count; k++)
        parting += parted[k];
    assert_above(parting, 3);
    mane_sprite_destroy(sprite);
    free(pixels);
    free(art);
}

TEST(flat_sprites_part_into_locks_and_never_tear) {
    const char *const paths[] = {SHARED_DATA "sprites/brown1Woman1.png",
                                 SHARED_DATA "sprites/brown1Woman3.png",
                                 SHARED_DATA "sprites/brown1Woman4.png"};
    for (size_t i = 0; i < 2 * COUNT(paths); i++)
        if (exists(paths[i / 2]))
            check_drawing(paths[i / 2], i % 2);
        else
            skip();
}

#define MEADOW "  - {image: '" SOURCE_DIR "/scenes/anime/"

TEST(so_does_the_meadows_hair_as_one_flat_layer) {
    write_text("flat.yaml",
               "duration: 0\nloop: false\nlayers:\n" MEADOW
               "back_hair.png', at: [662, 84]}\n" MEADOW "far_lock.png', at: [651, 133]}\n" MEADOW
               "side_lock.png', at: [815, 145]}\n" MEADOW "fringe.png', at: [656, 66]}\n");
    run_ok("sway flat.yaml -o flat.png");
    check_drawing("flat.png", false);
    check_drawing("flat.png", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_sprites_part_into_locks_and_never_tear),
        IN_SCRATCH(so_does_the_meadows_hair_as_one_flat_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
