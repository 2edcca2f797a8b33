// Rigs and single pictures, through mane sway.
#include "pictures.h"

#include <png.h>
#include <unistd.h>

static const mane_rgba pink = {250, 200, 220, 255};

// A rig of one frame, half a second in, whose one layer has these keys.
static void draw_layer(const char *keys, const char *out) {
    char text[512];
    write_patch("lock.png", 20, 40, 0, pink);
    (void)snprintf(text, sizeof text,
                   "{duration: 0.5, fps: 2, loop: false, size: [64, 64],\n"
                   " layers: [{image: lock.png, at: [22, 12], %s}]}",
                   keys);
    write_text("r.yaml", text);
    (void)snprintf(text, sizeof text, "sway r.yaml -o %s", out);
    run_ok(text);
}

// The mean X of what is drawn in a row.
static double middle_of_row(const char *path, int y) {
    struct picture picture = read_picture(path);
    double sum = 0, weight = 0;
    for (int x = 0; x < SIDE; x++) {
        sum += (x + 0.5) * picture.pixels[y][x][3];
        weight += picture.pixels[y][x][3];
    }
    return sum / weight;
}

static double ink_in(const char *path) {
    int width, height;
    uint8_t *pixels = read_pixels(path, &width, &height);
    double sum = 0;
    for (int i = 0; i < width * height; i++)
        sum += pixels[4 * i + 3] / 255.0;
    free(pixels);
    return sum;
}

TEST(a_rig_with_every_effect_loops) {
    static const char *const images[] = {"back_hair.png", "body.png", "fringe.png", "grass.png",
                                         "lock.png"};
    for (size_t i = 0; i < COUNT(images); i++)
        write_patch(images[i], 40, 60, 2, (mane_rgba){(uint8_t)(50 * i), 90, 40, 255});
    write_text(
        "r.yaml",
        "duration: 2\nfps: 24\nloop: true\nsize: [512, 512]\nlayers:\n"
        "  - {image: back_hair.png, at: [120, 40],\n"
        "     sway: {strength: 0.1, frequency: 1, phase: 0, cutoff: 0.3}}\n"
        "  - {image: body.png, at: [100, 30], flutter: {left: 0.1, right: 0.8, strength: 0.05}}\n"
        "  - {image: fringe.png, at: [150, 35], sway: {locks: auto}}\n"
        "  - {image: grass.png, at: [0, 450], sway: {anchor: bottom}}\n"
        "  - {image: lock.png, at: [200, 60],\n"
        "     classic: {strength: 0.1, frequency: 3, phase: 0, cutoff: 0.5}}\n");
    run_ok("sway r.yaml --set fps=3 -o out/####.png -o last.png --report report.json");
    assert_int_equal(files_in("out"), 7);
    assert_near(number_of("report.json", "frames"), 7, 0);
    assert_true(same_bytes("out/0000.png", "out/0006.png"));
    assert_false(same_bytes("out/0000.png", "out/0002.png"));
    assert_true(same_bytes("out/0006.png", "last.png"));
}

TEST(the_keys_of_an_effect_reach_the_layer) {
#define STEADY "strength: 0.5, frequency: 0, phase: 1.5708, travel: 0, cutoff: 0.5, power: 1"
    draw_layer("sway: {" STEADY ", direction: right}", "right.png");
    draw_layer("sway: {" STEADY ", direction: -1}", "left.png");
    draw_layer("sway: {" STEADY ", direction: 1, anchor: bottom}", "grass.png");
    double swing = middle_of_row("right.png", 51) - 32;
    assert_between(swing, 1, 10);
    assert_near(middle_of_row("right.png", 31), 32, 0);
    assert_near(middle_of_row("left.png", 51), 32 - swing, 0.1);
    assert_near(middle_of_row("grass.png", 12), 32 + swing, 0.1);
    assert_near(middle_of_row("grass.png", 32), 32, 0);
}

TEST(an_effect_is_true_or_a_map_and_false_is_none) {
    draw_layer("sway: true", "true.png");
    draw_layer("sway: {}, flutter: false", "map.png");
    draw_layer("sway: false", "false.png");
    assert_contains(complained, "no layer moves");
    draw_layer("name: hair", "none.png");
    assert_true(same_bytes("true.png", "map.png"));
    assert_true(same_bytes("false.png", "none.png"));
    assert_false(same_bytes("true.png", "none.png"));
}

TEST(motion_turns_in_degrees_about_its_pivot) {
    draw_layer("pivot: [32, 32], motion: [{time: 0}, {time: 0.5, rotation: 90, position: [3, 0]}]",
               "a.png");
    assert_near(middle_of_row("a.png", 23), 35, 0.01);
    assert_near(read_picture("a.png").pixels[23][16][3], 255, 1);
}

TEST(a_picture_is_hair_and_strokes_and_masks_correct_its_locks) {
#define HAIR "sway hair.png --set fps=2 --frames 0-1 --set layers.0.sway.locks.count=1 "
    write_patch("hair.png", 40, 40, 0, pink);
    write_patch("mask.png", 4, 4, 1, (mane_rgba){0, 0, 0, 255});
    run_ok(HAIR "-o ##.png -o ##.locks.png");
    assert_contains(complained,
                    "\"hair.png\" (40 by 40 at 0, 0) gets sway from the top, in 1 lock\n");
    assert_false(same_bytes("00.png", "01.png"));
    assert_false(same_bytes("01.png", "01.locks.png"));
    run_ok(HAIR "-o a.png --set "
                "layers.0.sway.locks.strokes=[[[7,0],[7,39]],[[20,0],[20,39]],[[33,0],[33,39]]]");
    assert_contains(complained, "in 3 locks");
    run_ok(HAIR "-o a.png --set layers.0.sway.locks.mask=mask.png");
    assert_false(same_bytes("a.png", "01.png"));
}

TEST(fit_clips_nothing_and_frames_are_those_of_a_whole_run) {
    static const char *const effects[] = {"sway: {strength: 1, direction: both}",
                                          "sway: {physics: true}"};
    write_patch("lock.png", 20, 40, 0, pink);
    for (size_t i = 0; i < COUNT(effects); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{duration: 2, fps: 4, loop: false, air: {wind: -6}, scale: 1.5,\n"
                       " layers: [{image: lock.png, at: [80, 80.5], %s}]}",
                       effects[i]);
        write_text("r.yaml", text);
        run_ok("sway r.yaml -o fit##.png");
        run_ok("sway r.yaml --set size=[180,180] -o wide##.png");
        for (int frame = 0; frame <= 8; frame++) {
            char fit[16], wide[16];
            (void)snprintf(fit, sizeof fit, "fit%02d.png", frame);
            (void)snprintf(wide, sizeof wide, "wide%02d.png", frame);
            assert_above(ink_in(fit), 1200);
            assert_near(ink_in(fit), ink_in(wide), 2);
        }
        run_ok("sway r.yaml --frames 3 --threads 1 -o one.png");
        assert_true(same_bytes("one.png", "fit03.png"));
    }
}

// The lock ends up 14 pixels to the right, where the circle is unless that has gone with it.
static void draw_moved_lock(const char *group_keys, const char *layer_keys, const char *out) {
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{duration: 3, fps: 4, loop: false, size: [64, 64], air: {wind: 0},\n"
                   " layers: [{%s, layers: [{image: lock.png, at: [8, 4], %s,\n"
                   "           motion: [{time: 0}, {time: 1, position: [14, 0]}]}]}]}",
                   group_keys, layer_keys);
    write_text("r.yaml", text);
    (void)snprintf(text, sizeof text, "sway r.yaml -o %s", out);
    run_ok(text);
}

TEST(a_collider_moves_with_what_it_is_given_for) {
    const char *keys = "sway: {physics: {colliders: [{center: [46, 46], radius: 10}]}}";
    write_patch("lock.png", 20, 50, 0, pink);
    draw_moved_lock("sway: false", keys, "layer.png -o layer.locks.png");
    draw_moved_lock(keys, "opacity: 1", "group.png -o group.locks.png");
    assert_int_equal(read_picture("layer.png").pixels[46][39][3], 255);
    assert_int_equal(read_picture("group.png").pixels[46][32][3], 255);
    assert_int_equal(read_picture("group.png").pixels[46][37][3], 0);
    assert_above(read_picture("layer.locks.png").pixels[56][60][3], 128);
    assert_above(read_picture("group.locks.png").pixels[56][46][3], 128);
    assert_int_equal(read_picture("group.locks.png").pixels[56][60][3], 0);
}

TEST(backgrounds_and_clouds_have_the_colours_given) {
    draw_layer("hidden: true", "a.png");
    run_ok("sway r.yaml --set background=#123456 -o hex.png");
    run_ok("sway r.yaml --set background=[0.5,0,1] -o linear.png");
    run_ok("sway r.yaml --set clouds.cover=0 --set clouds.zenith=#204060 --set "
           "clouds.horizon=#204060 -o sky.png");
    assert_memory_equal(read_picture("a.png").pixels[32][32], ((uint8_t[]){0, 0, 0, 0}), 4);
    assert_memory_equal(read_picture("hex.png").pixels[32][32],
                        ((uint8_t[]){0x12, 0x34, 0x56, 255}), 4);
    assert_memory_equal(read_picture("linear.png").pixels[32][32], ((uint8_t[]){188, 0, 255, 255}),
                        4);
    assert_near(read_picture("sky.png").pixels[32][32][2], 0x60, 1);
}

struct flavour {
    int type, depth, interlace;
    bool has_gamma;
};

// Diagonal bands of four greys, the first of them clear.
static void write_flavour(const char *path, struct flavour flavour) {
    enum { WIDTH = 13, HEIGHT = 19 };
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, flavour.depth, flavour.type, flavour.interlace, 0, 0);
    bool indexed = flavour.type == PNG_COLOR_TYPE_PALETTE,
         has_alpha = flavour.type & PNG_COLOR_MASK_ALPHA;
    if (indexed)
        png_set_PLTE(png, info,
                     (png_color[]){{0, 0, 0}, {85, 85, 85}, {170, 170, 170}, {255, 255, 255}}, 4);
    if (!has_alpha)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    if (flavour.has_gamma)
        png_set_gAMA(png, info, 0.45455);
    int channels = png_get_channels(png, info), bytes = flavour.depth == 16 ? 2 : 1;
    png_byte pixels[HEIGHT][8 * WIDTH], *rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = pixels[y];
        for (int i = 0; i < WIDTH * channels * bytes; i++) {
            int band = (i / bytes / channels + 3 * y) / 2 % 4;
            bool is_alpha = has_alpha && i / bytes % channels == channels - 1;
            int level = is_alpha && band ? 3 : band;
            pixels[y][i] = (png_byte)(indexed || flavour.depth == 2 ? level : 85 * level);
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

TEST(every_kind_of_png_gives_the_same_frames) {
    static const int kinds[][2] = {
        {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16},  {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_GA, 8},     {PNG_COLOR_TYPE_GA, 16},
        {PNG_COLOR_TYPE_GRAY, 2},    {PNG_COLOR_TYPE_GRAY, 8},   {PNG_COLOR_TYPE_GRAY, 16},
        {PNG_COLOR_TYPE_PALETTE, 2}, {PNG_COLOR_TYPE_PALETTE, 8}};
    write_text("r.yaml",
               "{duration: 0.5, fps: 2, loop: false, layers: [{image: a.png, sway: true}]}");
    for (int i = 0; i < 4 * (int)COUNT(kinds); i++) {
        write_flavour("a.png", (struct flavour){kinds[i / 4][0], kinds[i / 4][1], i & 1, i & 2});
        run_ok(i ? "sway r.yaml -o other.png" : "sway r.yaml -o plain.png");
        if (i && !same_bytes("plain.png", "other.png"))
            fail_msg("type %d at %d bits differs, in form %d", kinds[i / 4][0], kinds[i / 4][1],
                     i % 4);
    }
    assert_near(ink_in("plain.png"), 13 * 19 * 0.75, 6);
}

TEST(bad_keys_are_named_with_their_line) {
    static const char *const cases[][2] = {
        {"{image: a.png, sway: {strenght: 1}}",
         "layers.1.sway.strenght is not a key; the nearest valid one is \"strength\""},
        {"{image: a.png, strength: 1}", "it belongs inside \"sway\""},
        {"{image: a.png, classic: {anchor: top}}", "layers.1.classic.anchor is not a key"},
        {"{image: a.png, sway: {cutoff: 2}}", "must be from 0 to 1, not 2"},
        {"{image: a.png, sway: {direction: east}}",
         "must be left, right, up, down, both or a number"},
        {"{image: a.png, sway: {locks: many}}", "must be auto, false, a count"},
        {"{image: a.png, sway: {locks: {strokes: [[[1, 2]]]}}}", "must be two or more points"},
        {"{image: a.png, sway: {locks: {mask: none.png}}}", "none.png, which cannot be read"},
        {"{image: a.png, sway: {physics: {colliders: [{center: [1, 2]}]}}}", "radius"},
        {"{image: a.png, sway: {physics: {colliders: [{center: [1, 2], radius: 0}]}}}",
         "colliders.0.radius must be from 1 to"},
        {"{image: a.png, sway: true, flutter: true}", "flutter cannot go with sway"},
        {"{image: a.png, name: skirt, flutter: {left: 0.9, right: 0.1}}",
         "layers.1 (skirt) cannot be used"},
        {"{image: a.png, blend: burn}", "linear-dodge, not \"burn\""},
        {"{image: a.png, motion: [{time: 1}, {time: 1}]}", "motion.1.time must be later"},
        {"{image: none.png}", "none.png, which cannot be read: No such file"},
        {"{image: r.yaml}", "neither PNG, JPEG nor WebP"},
        {"{image: cut.png}", "read beyond end of data"},
        {"{at: [1, 2]}", "exactly one of the keys"},
        {"{layers: [], at: [1, 2]}", "at is not for a group"},
    };
    write_patch("a.png", 8, 8, 0, pink);
    write_patch("cut.png", 8, 8, 0, pink);
    assert_int_equal(truncate("cut.png", 60), 0);
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "layers:\n  - {image: a.png}\n  - %s\n", cases[i][0]);
        write_text("r.yaml", text);
        run_fails("sway r.yaml -o out/a.png", 1, "r.yaml:3: ", cases[i][1]);
    }
    run_fails("sway a.png --set fps=1000 --set duration=600 -o out/a.png", 1, "a.png",
              "the limit is 100000");
    run_fails("sway a.png --set size=[9000,9] --set scale=2 -o out/a.png", 1, "18000 by 18",
              "limit");
    run_fails("sway a.png --set layers.0.hidden=true -o out/a.png", 1, "a.png", "no layer shows");
    run_fails("sway lock.hair -o out/a.png", 1, "lock.hair", "neither a rig");
    assert_false(exists("out"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_rig_with_every_effect_loops),
        IN_SCRATCH(the_keys_of_an_effect_reach_the_layer),
        IN_SCRATCH(an_effect_is_true_or_a_map_and_false_is_none),
        IN_SCRATCH(motion_turns_in_degrees_about_its_pivot),
        IN_SCRATCH(a_picture_is_hair_and_strokes_and_masks_correct_its_locks),
        IN_SCRATCH(fit_clips_nothing_and_frames_are_those_of_a_whole_run),
        IN_SCRATCH(a_collider_moves_with_what_it_is_given_for),
        IN_SCRATCH(backgrounds_and_clouds_have_the_colours_given),
        IN_SCRATCH(every_kind_of_png_gives_the_same_frames),
        IN_SCRATCH(bad_keys_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
