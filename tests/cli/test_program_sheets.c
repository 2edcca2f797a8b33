// The movies and sprite sheets of mane sway, against the PNG frames of the same run.
#include "pictures.h"

#include <jansson.h>

static const mane_rgba red = {255, 0, 0, 255};

// A loop of 6 frames, no two alike, in which a red lock crosses a clear canvas.
static void write_rig(void) {
    write_patch("lock.png", 15, 41, 0, red);
    write_text("r.yaml", "duration: 0.6\nfps: 10\nsize: [64, 64]\n"
                         "motion: [{time: 0}, {time: 0.5, position: [31.5, 7.5]}]\n"
                         "layers: [{image: lock.png, at: [5, 5], sway: {strength: 0.5}}]\n");
}

static struct picture png_frame(int frame) {
    char name[32];
    (void)snprintf(name, sizeof name, "%02d.png", frame);
    return read_picture(name);
}

static int whole(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (int)json_integer_value(json_object_get(object, key));
}

static size_t frames_of_sheet(const char *path) {
    json_t *sheet = json_load_file(path, 0, NULL);
    size_t count = json_object_size(json_object_get(sheet, "frames"));
    json_decref(sheet);
    return count;
}

static void assert_lengths(const char *options, int count) {
    char line[256];
    (void)snprintf(line, sizeof line, "sway r.yaml %s -o a.webp -o a.gif -o a.mp4 -o a.json",
                   options);
    run_ok(line);
    assert_int_equal(read_webp("a.webp").ends[count - 1], 100 * count);
    assert_int_equal(read_video("a.gif").count, count);
    assert_int_equal(read_video("a.mp4").count, count);
    assert_int_equal(frames_of_sheet("a.json"), count);
}

TEST(only_a_whole_loop_leaves_out_its_last_frame) {
    write_rig();
    assert_lengths("-o out/##.png", 6);
    assert_int_equal(files_in("out"), 7);
    assert_true(same_bytes("out/00.png", "out/06.png"));
    assert_lengths("--set loop=false", 7);
    assert_lengths("--frames 3-6", 4);
    run_ok("sway r.yaml --set duration=0 -o a.json");
    assert_int_equal(frames_of_sheet("a.json"), 1);
}

TEST(a_loop_that_ends_between_frames_still_closes) {
    write_rig();
    run_ok("sway r.yaml --set duration=0.67 -o out/##.png");
    assert_contains(complained, "6 whole frames, which is 0.6 s");
    assert_int_equal(files_in("out"), 7);
    assert_true(same_bytes("out/00.png", "out/06.png"));
}

// What shows must be the lock's colour, and lie where the lock does.
static void assert_clean(const struct picture *frame, const struct picture *png, int alpha_gap) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const uint8_t *pixel = frame->pixels[y][x];
            assert_near(pixel[3], png->pixels[y][x][3], alpha_gap);
            assert_below(pixel[3] / 255.0 * (red.r - pixel[0]), 12);
        }
}

TEST(clear_movies_have_no_dark_fringe_and_no_trail) {
    write_rig();
    run_ok("sway r.yaml -o a.webp -o a.gif -o ##.png");
    struct movie webp = read_webp("a.webp"), gif = read_video("a.gif");
    for (int i = 0; i < 6; i++) {
        struct picture png = png_frame(i);
        assert_clean(&webp.frames[i], &png, 0);
        assert_clean(&gif.frames[i], &png, 128);
    }
}

TEST(an_mp4_lies_on_white_at_any_size) {
    write_rig();
    run_ok("sway r.yaml --set size=[63,63] -o a.mp4");
    struct movie movie = read_video("a.mp4");
    assert_near(movie.frames[0].pixels[10][12][1], red.g, 6);
    assert_above(movie.frames[0].pixels[63][63][1], 250);
}

TEST(a_sheet_holds_each_frame_where_its_json_says_inside_a_rim) {
    write_rig();
    run_ok("sway r.yaml --set clouds.speed=1 -o out/\"1\".json -o ##.png");
    json_t *sheet = json_load_file("out/\"1\".json", 0, NULL),
           *meta = json_object_get(sheet, "meta");
    assert_string_equal(json_string_value(json_object_get(meta, "image")), "\"1\".sheet.png");
    assert_string_equal(json_string_value(json_object_get(meta, "scale")), "1");
    int width, height;
    uint8_t *pixels = read_pixels("out/\"1\".sheet.png", &width, &height);
    assert_int_equal(whole(json_object_get(meta, "size"), "w"), width);
    assert_int_equal(whole(json_object_get(meta, "size"), "h"), height);
    json_t *order = json_object_get(json_object_get(sheet, "animations"), "\"1\"");
    assert_int_equal(json_array_size(order), 6);
    for (int i = 0; i < 6; i++) {
        const char *name = json_string_value(json_array_get(order, i));
        json_t *place =
            json_object_get(json_object_get(json_object_get(sheet, "frames"), name), "frame");
        int left = whole(place, "x"), top = whole(place, "y");
        assert_true(whole(place, "w") == SIDE && whole(place, "h") == SIDE);
        assert_true(left > 0 && top > 0 && left + SIDE < width && top + SIDE < height);
        struct picture png = png_frame(i);
        for (int y = -1; y <= SIDE; y++)
            for (int x = -1; x <= SIDE; x++)
                assert_memory_equal(
                    pixels + 4 * (size_t)((top + y) * width + left + x),
                    png.pixels[y + (y < 0) - (y == SIDE)][x + (x < 0) - (x == SIDE)], 4);
    }
    free(pixels);
    json_decref(sheet);
}

TEST(no_output_replaces_an_input_or_another_output) {
    write_patch("a.sheet.png", 8, 8, 0, red);
    write_patch("03.png", 8, 8, 0, red);
    write_patch("mask.png", 8, 8, 0, red);
    write_text("r.json", "{\"layers\": [{\"image\": \"a.sheet.png\", \"sway\": {\"locks\": "
                         "{\"mask\": \"mask.png\"}}},"
                         " {\"layers\": [{\"image\": \"03.png\", \"hidden\": true}]}]}");
    run_fails("sway r.json -o ./r.json", 1, "r.json", "will not write over it");
    run_fails("sway r.json -o a.json", 1, "a.sheet.png", "will not write over it");
    run_fails("sway r.json -o ##.png", 1, "03.png", "will not write over it");
    run_fails("sway r.json -o mask.png", 1, "mask.png", "will not write over it");
    run_fails("sway 03.png -o 03.png", 1, "03.png", "will not write over it");
    run_fails("sway r.json -o b.json -o b.sheet.png", 2, "b.sheet.png", "two outputs");
    run_fails("sway r.json -o ##.json", 2, "##.json", "takes no ####");
    run_fails("sway r.json -o b.hair", 2, "b.hair", ".mp4 or .json");
    run_fails("sway r.json", 2, "sway", "needs somewhere to write");
    run_fails("sway r.json --set size=[4000,4000] -o b.json", 1, "b.json", "do not fit a sheet");
    assert_false(exists("00.png") || exists("b.sheet.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_a_whole_loop_leaves_out_its_last_frame),
        IN_SCRATCH(a_loop_that_ends_between_frames_still_closes),
        IN_SCRATCH(clear_movies_have_no_dark_fringe_and_no_trail),
        IN_SCRATCH(an_mp4_lies_on_white_at_any_size),
        IN_SCRATCH(a_sheet_holds_each_frame_where_its_json_says_inside_a_rim),
        IN_SCRATCH(no_output_replaces_an_input_or_another_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
