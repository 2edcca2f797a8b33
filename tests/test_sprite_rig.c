// Sprite rigs as a host sees them, with values made by hand and no files.
#include "scene_host.h"

#include <mane/scene_rig.h>

#define PAIR(name, x, y) LIST(name, TEXT(NULL, #x), TEXT(NULL, #y))

enum { WIDTH = 12, HEIGHT = 24, BORDER = 2 };

// Any file whose name has "hair" in it is a white block in a clear border.
static bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *image, mane_error *fault) {
    (void)bytes, (void)size, (void)only_size;
    static uint8_t pixels[HEIGHT][WIDTH][4];
    for (int y = BORDER; y < HEIGHT - BORDER; y++)
        memset(pixels[y][BORDER], 255, (size_t)4 * (WIDTH - 2 * BORDER));
    ((struct host *)request->context)->reads++;
    request->release = count_release;
    request->memory = request->context;
    *image = (mane_texture){WIDTH, HEIGHT, &pixels[0][0][0]};
    *fault = (mane_error){MANE_ERROR_FORMAT, "it is lost"};
    return strstr(request->path, "hair");
}

static mane_status create(struct host *host, const mane_value *values, mane_sprite_rig_def def,
                          mane_sprite_rig **rig, mane_error *error) {
    mane_scene_files files = {sizeof files, host, .read_image = read_image};
    def.values = values;
    def.files = &files;
    def.reporter = (mane_reporter){hear, host};
    def.threads = 1;
    return mane_sprite_rig_create(&def, rig, error);
}

TEST(a_bad_value_is_named_by_its_source_line_and_path) {
    struct host host = {0};
    mane_value root =
        MAP(NULL, LIST("layers", MAP(NULL, {MANE_VALUE_TEXT, "opacity", "2", .line = 7})));
    root.source = "girl.tres";
    mane_sprite_rig *rig = NULL;
    mane_error error;
    assert_int_equal(create(&host, &root, mane_default_sprite_rig_def(), &rig, &error),
                     MANE_ERROR_ARGUMENT);
    assert_null(rig);
    assert_string_equal(error.message, "girl.tres:7: layers.0.opacity must be from 0 to 1, not 2");
    assert_int_equal(mane_sprite_rig_create(NULL, &rig, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_sprite_rig_start(NULL, NULL), MANE_ERROR_ARGUMENT);
}

TEST(layers_are_listed_before_any_picture_is_read_and_take_their_groups_effect) {
    struct host host = {0};
    const mane_value own = MAP("sway", MAP("locks", TEXT("mask", "hair_mask.png")));
    const mane_value group = MAP(NULL, MAP("sway", TEXT("strength", "0.5")),
                                 LIST("layers", MAP(NULL, TEXT("image", "hair.png"), own)));
    mane_value root =
        MAP(NULL, TEXT("duration", "1.05"), TEXT("fps", "10"),
            LIST("layers", MAP(NULL, TEXT("image", "lost.png"), TEXT("hidden", "true")), group));
    root.source = "art/rig.yaml";
    root.folder = "art/";
    mane_sprite_rig *rig;
    assert_int_equal(create(&host, &root, mane_default_sprite_rig_def(), &rig, NULL), MANE_OK);
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(rig);
    assert_true(info->layer_count == 2 && info->last_frame == 10 && info->sprite_def->loop == 1);
    assert_non_null(strstr(host.heard[MANE_MESSAGE_WARNING], "the loop takes 10 whole frames"));
    const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(rig, 1);
    assert_string_equal(layer->place, "layers.1.layers.0");
    assert_string_equal(layer->image, "art/hair.png");
    assert_string_equal(layer->mask, "art/hair_mask.png");
    assert_null(mane_sprite_rig_layer_at(rig, 2));
    assert_int_equal(host.reads, 0);

    assert_int_equal(mane_sprite_rig_load(rig, NULL), MANE_OK);
    const mane_layer_def *def = &layer->def;
    assert_true(def->effect == MANE_SWAY && def->strength == 0.5f && def->locks && def->depth == 1);
    assert_true(def->image.width == WIDTH && def->lock_mask.pixels && !info->sprite);
    mane_sprite_rig_destroy(rig);
    assert_true(host.reads == 2 && host.releases == 2);
}

TEST(the_canvas_fits_the_motion_and_physics_starts_again) {
    struct host host = {0};
    const mane_value still = MAP(NULL, TEXT("time", "0"));
    const mane_value moved = MAP(NULL, TEXT("time", "1"), PAIR("position", -40, 0));
    const mane_value root = MAP(
        NULL, TEXT("loop", "false"), TEXT("duration", "1"), LIST("motion", still, moved),
        LIST("layers", MAP(NULL, TEXT("image", "hair.png"), MAP("sway", TEXT("physics", "true")))));
    mane_sprite_rig *rig;
    assert_int_equal(create(&host, &root, mane_default_sprite_rig_def(), &rig, NULL), MANE_OK);
    assert_int_equal(mane_sprite_rig_set_time(rig, NAN, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_sprite_rig_set_time(rig, 0, NULL), MANE_OK);
    const mane_canvas *canvas = mane_sprite_rig_describe(rig)->canvas;
    assert_true(canvas->origin.x < -35 && canvas->width > 35 + WIDTH);
    assert_non_null(strstr(host.heard[MANE_MESSAGE_WARNING], "gets physics from the top"));
    assert_int_equal(mane_sprite_rig_set_time(rig, 3, NULL), MANE_OK);
    mane_sprite_rig_destroy(rig);
}

TEST(a_rig_whose_picture_is_lost_fails_and_stays_failed) {
    struct host host = {0};
    const mane_value root = MAP(NULL, LIST("layers", MAP(NULL, TEXT("image", "lost.png"))));
    mane_sprite_rig *rig;
    assert_int_equal(create(&host, &root, mane_default_sprite_rig_def(), &rig, NULL), MANE_OK);
    for (int i = 0; i < 2; i++) {
        mane_error error;
        assert_int_equal(mane_sprite_rig_start(rig, &error), MANE_ERROR_ARGUMENT);
        assert_string_equal(
            error.message,
            "the rig: layers.0.image names lost.png, which cannot be read: it is lost");
    }
    assert_int_equal(host.reads, 1);
    mane_sprite_rig_destroy(rig);
}

static mane_status play_openraster(struct host *host) {
    const mane_value root =
        MAP(NULL, TEXT("duration", "0.1"), TEXT("background", "#203040"),
            LIST("layers", MAP(NULL, TEXT("image", "hair.png"), TEXT("name", "Skirt"))));
    mane_sprite_rig_def def = mane_default_sprite_rig_def();
    def.allocator = (mane_allocator){take_memory, give_memory, host};
    def.archive = "a.ora/";
    def.is_openraster = def.reads_names = true;
    mane_sprite_rig *rig = NULL;
    mane_error error = {MANE_OK, ""};
    if (!create(host, &root, def, &rig, &error) && !mane_sprite_rig_start(rig, &error)) {
        const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(rig, 1);
        assert_string_equal(layer->image, "a.ora/hair.png");
        assert_true(layer->def.effect == MANE_FLUTTER && layer->def.depth == 1);
        assert_true(layer->def.at.x == BORDER && layer->def.image.width == WIDTH - 2 * BORDER);
    }
    mane_sprite_rig_destroy(rig);
    return error.status;
}

TEST(each_allocation_of_a_trimmed_and_named_rig_can_fail_and_nothing_is_lost) {
    for (long allowed = 0;; allowed++) {
        struct host host = {.allocations_left = allowed};
        mane_status status = play_openraster(&host);
        assert_int_equal(host.live_bytes, 0);
        assert_int_equal(host.releases, host.reads);
        assert_int_equal(status, host.allocations_left < 0 ? MANE_ERROR_MEMORY : MANE_OK);
        if (host.allocations_left >= 0) {
            assert_true(allowed > 20);
            return;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_value_is_named_by_its_source_line_and_path),
        cmocka_unit_test(layers_are_listed_before_any_picture_is_read_and_take_their_groups_effect),
        cmocka_unit_test(the_canvas_fits_the_motion_and_physics_starts_again),
        cmocka_unit_test(a_rig_whose_picture_is_lost_fails_and_stays_failed),
        cmocka_unit_test(each_allocation_of_a_trimmed_and_named_rig_can_fail_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
