// The scene library as a host sees it, with values made by hand and no files.
#include "scene_host.h"

#include <mane/scene_bones.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

// Any file is one level strand of 16 cm.
static bool read_groom(mane_request *request, double time, mane_groom **groom, const void **salon,
                       size_t *salon_size) {
    (void)time;
    if (salon)
        *salon_size = 0;
    ((struct host *)request->context)->reads++;
    request->release = count_release;
    request->memory = request->context;
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = (const uint32_t[]){0, 3};
    strands.points = (const mane_vec3[]){{0, 0, 0}, {0.08f, 0, 0}, {0.16f, 0, 0}};
    return !mane_groom_create(&strands, NULL, groom, NULL);
}

static mane_status create(struct host *host, const mane_value *values, mane_scene_def def,
                          mane_scene **scene, mane_error *error) {
    mane_scene_files files = {sizeof files, host, .read_groom = read_groom};
    def.values = values;
    def.files = &files;
    def.reporter = (mane_reporter){hear, host};
    def.threads = 1;
    return mane_scene_create(&def, scene, error);
}

static float tip_height(mane_scene *scene) {
    assert_int_equal(mane_scene_pose(scene, (mane_dvec3){0}, NULL), MANE_OK);
    const mane_strands *strands = mane_scene_strands(scene, 0);
    return strands->points[strands->offsets[1] - 1].y;
}

TEST(a_bad_value_is_named_by_its_source_line_and_path) {
    struct host host = {0};
    mane_value root = MAP(NULL, LIST("hair", MAP(NULL, {MANE_VALUE_TEXT, "hold", "2", .line = 7})));
    root.source = "level.tscn";
    mane_scene *scene = NULL;
    mane_error error;
    assert_int_equal(create(&host, &root, mane_default_scene_def(), &scene, &error),
                     MANE_ERROR_ARGUMENT);
    assert_null(scene);
    assert_string_equal(error.message, "level.tscn:7: hair.0.hold must be from 0 to 1, not 2");
    assert_string_equal(host.heard[MANE_MESSAGE_ERROR], error.message);
}

TEST(numbers_are_read_alike_where_the_host_writes_a_decimal_comma) {
    static const struct {
        const char *text;
        double value; // zero if it is no number
    } cases[] = {{"29.97", 29.97}, {"2.997e1", 29.97}, {"+2997E-2", 29.97}, {"30.", 30},
                 {".3e2", 30},     {"29,97", 0},       {"2.9.7", 0},        {"30e", 0},
                 {".", 0},         {"3e1.0", 0},       {".+3e2", 0}};
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        skip();
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct host host = {0};
        mane_value root =
            MAP(NULL, TEXT("fps", cases[i].text), LIST("hair", MAP(NULL, TEXT("style", "bob"))));
        mane_scene *scene = NULL;
        mane_scene_info info = mane_default_scene_info();
        if (create(&host, &root, mane_default_scene_def(), &scene, NULL) == MANE_OK)
            mane_scene_describe(scene, &info);
        assert_near(scene ? info.fps : 0, cases[i].value, 0);
        mane_scene_destroy(scene);
    }
    (void)setlocale(LC_NUMERIC, "C");
}

TEST(files_come_from_the_host_and_guesses_are_warnings) {
    struct host host = {0};
    mane_value root = MAP(NULL, LIST("hair", MAP(NULL, TEXT("file", "a.hair"),
                                                 TEXT("segments", "16"), TEXT("hold", "0"))));
    root.source = "level";
    root.folder = "res/";
    mane_scene_def def = mane_default_scene_def();
    def.guess = true;
    mane_scene *scene;
    assert_int_equal(create(&host, &root, def, &scene, NULL), MANE_OK);
    assert_int_equal(host.reads, 0);
    assert_string_equal(host.heard[MANE_MESSAGE_INPUT], "res/a.hair");
    assert_int_equal(mane_scene_advance(scene, 1, NULL), MANE_OK);
    assert_non_null(strstr(host.heard[MANE_MESSAGE_WARNING], "up is taken as"));
    assert_non_null(strstr(host.heard[MANE_MESSAGE_WARNING], "; hair.0.up overrides this"));
    assert_true(tip_height(scene) < -0.1f);

    assert_int_equal(mane_scene_advance(scene, 0.5, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_scene_advance(scene, 1.5, NULL), MANE_OK);
    mane_scene_destroy(scene);
    assert_int_equal(host.reads, 1);
    assert_int_equal(host.releases, 1);
}

TEST(what_was_guessed_is_data_once_the_scene_is_loaded) {
    struct host host = {0};
    mane_value root = MAP(NULL, MAP("body", TEXT("mesh", "mannequin")),
                          LIST("hair", MAP(NULL, TEXT("file", "a.hair"), TEXT("hold", "0.5"))));
    mane_scene_def def = mane_default_scene_def();
    def.guess = true;
    mane_scene *scene;
    mane_scene_body_info body = mane_default_scene_body_info();
    mane_scene_hair_info hair = mane_default_scene_hair_info();
    assert_int_equal(create(&host, &root, def, &scene, NULL), MANE_OK);
    mane_scene_describe_hair(scene, 0, &hair);
    assert_null(hair.up);

    assert_int_equal(mane_scene_load(scene, NULL), MANE_OK);
    mane_scene_describe_body(scene, &body);
    mane_scene_describe_hair(scene, 0, &hair);
    assert_string_equal(body.up, "y");
    assert_true(body.mesh->triangle_count > 0);
    assert_near(hair.scale, 1, 0);
    assert_near(hair.def->hold, 0.5, 0);
    assert_true(hair.is_adrift && !hair.is_saved_salon);
    mane_scene_describe_hair(scene, 1, &hair);
    assert_null(hair.def);
    mane_scene_destroy(scene);
}

TEST(only_the_hair_of_a_driven_scene_sleeps) {
    for (int driven = 0; driven < 2; driven++) {
        struct host host = {0};
        mane_value root = MAP(NULL, LIST("hair", MAP(NULL, TEXT("file", "a.hair"))));
        mane_scene_def def = mane_default_scene_def();
        def.driven = driven;
        mane_scene *scene;
        assert_int_equal(create(&host, &root, def, &scene, NULL), MANE_OK);
        assert_int_equal(mane_scene_start(scene, NULL), MANE_OK);
        for (int frame = 0; frame < 300; frame++)
            assert_int_equal(mane_world_step(mane_scene_world(scene), 1.0 / 60, NULL), MANE_OK);
        assert_int_equal(mane_body_asleep(mane_scene_body(scene)), driven);
        mane_scene_destroy(scene);
    }
}

TEST(a_scene_that_needs_a_missing_reader_fails_and_stays_failed) {
    struct host host = {0};
    mane_value root = MAP(NULL, MAP("body", TEXT("mesh", "a.obj")),
                          LIST("hair", MAP(NULL, TEXT("style", "fur"))));
    mane_scene *scene;
    mane_error error;
    assert_int_equal(create(&host, &root, mane_default_scene_def(), &scene, NULL), MANE_OK);
    assert_int_equal(mane_scene_load(scene, NULL), MANE_ERROR_FORMAT);
    assert_int_equal(mane_scene_advance(scene, 1, &error), MANE_ERROR_FORMAT);
    assert_string_equal(error.message, "a.obj: the host cannot read it");
    assert_null(mane_scene_strands(scene, 0));
    mane_scene_destroy(scene);
}

TEST(live_play_moves_the_body_and_goes_back) {
    struct host host = {0};
    mane_value root = MAP(NULL, LIST("hair", MAP(NULL, TEXT("file", "a.hair"))));
    mane_scene_def def = mane_default_scene_def();
    def.rewinds = true;
    mane_scene *scene;
    assert_int_equal(create(&host, &root, def, &scene, NULL), MANE_OK);
    uint64_t hashes[3];
    for (int lap = 0; lap < 3; lap++) {
        assert_int_equal(mane_scene_rewind(scene, NULL), MANE_OK);
        if (lap == 1)
            assert_int_equal(mane_scene_set_wind(scene, (mane_vec3){0, 0, 5}, NULL), MANE_OK);
        mane_pose pose;
        for (int step = 0; step < 10; step++)
            assert_int_equal(mane_scene_step(scene, (mane_vec3){0, 0.001f, 0}, 0, &pose, NULL),
                             MANE_OK);
        assert_true(pose.position.y == 0.001f);
        hashes[lap] = mane_world_hash(mane_scene_world(scene));
    }
    assert_true(hashes[0] != hashes[1] && hashes[0] == hashes[2]);
    mane_scene_destroy(scene);
}

TEST(a_picture_has_the_hair_posed_or_as_groomed) {
    struct host host = {0};
    mane_value root = MAP(NULL, LIST("hair", MAP(NULL, TEXT("file", "a.hair"), TEXT("hold", "0"))));
    mane_scene_def def = mane_default_scene_def();
    def.pictures = true;
    mane_scene *scene;
    assert_int_equal(create(&host, &root, def, &scene, NULL), MANE_OK);
    assert_int_equal(mane_scene_advance(scene, 0.5, NULL), MANE_OK);
    mane_scene_view view = {.position = {0, 0, 1}};
    mane_picture_def picture = mane_default_picture_def();
    assert_int_equal(mane_scene_picture(scene, &view, true, &picture, NULL), MANE_OK);
    assert_true(picture.hair->strands->points[2].y < -0.05f);
    assert_int_equal(mane_scene_picture(scene, &view, false, &picture, NULL), MANE_OK);
    assert_true(picture.hair->strands->points[2].y == 0);
    mane_scene_destroy(scene);
}

static mane_status play_whole(struct host *host) {
    const mane_value ball =
        MAP(NULL, MAP("sphere", POINT("center", 0, -0.2, 0), TEXT("radius", "0.1")));
    const mane_value soak = MAP(NULL, MAP("soak", TEXT("wetness", "1")));
    const mane_value root = MAP(NULL, MAP("body", LIST("colliders", ball)), LIST("edits", soak),
                                LIST("hair", MAP(NULL, TEXT("file", "a.hair")),
                                     MAP(NULL, TEXT("file", "b.hair"), TEXT("gel", "1"))));
    mane_scene_def def = mane_default_scene_def();
    def.allocator = (mane_allocator){take_memory, give_memory, host};
    def.pictures = def.rewinds = def.guess = true;
    mane_scene *scene = NULL;
    mane_picture_def picture = mane_default_picture_def();
    mane_export_def exported = mane_default_export_def();
    mane_error error = {MANE_OK, ""};
    (void)(create(host, &root, def, &scene, &error) || mane_scene_advance(scene, 0.02, &error) ||
           mane_scene_picture(scene, NULL, true, &picture, &error) ||
           mane_scene_export(scene, &exported, &error));
    mane_scene_destroy(scene);
    return error.status;
}

static mane_status play_loop(struct host *host) {
    const mane_value keys = LIST("motion", MAP(NULL, TEXT("time", "0")),
                                 MAP(NULL, TEXT("time", "0.1"), POINT("position", 0.01, 0, 0)));
    const mane_value root =
        MAP(NULL, TEXT("loop", "true"), TEXT("duration", "0.3"), TEXT("step_rate", "10"),
            MAP("body", keys), LIST("hair", MAP(NULL, TEXT("file", "a.hair"))));
    mane_scene_def def = mane_default_scene_def();
    def.allocator = (mane_allocator){take_memory, give_memory, host};
    mane_scene *scene = NULL;
    mane_error error = {MANE_OK, ""};
    (void)(create(host, &root, def, &scene, &error) || mane_scene_advance(scene, 0.55, &error));
    mane_scene_destroy(scene);
    return error.status;
}

static mane_status bake_bones(struct host *host) {
    const mane_value keys = LIST("motion", MAP(NULL, TEXT("time", "0")),
                                 MAP(NULL, TEXT("time", "0.1"), POINT("position", 0.01, 0, 0)));
    const mane_value root =
        MAP(NULL, MAP("body", keys), LIST("hair", MAP(NULL, TEXT("file", "a.hair"))));
    mane_scene_def def = mane_default_scene_def();
    def.allocator = (mane_allocator){take_memory, give_memory, host};
    mane_skinned_hair_def bones = mane_default_skinned_hair_def();
    bones.has_cards = false;
    mane_scene *scene = NULL;
    const mane_skinned_hair *skinned = NULL;
    mane_error error = {MANE_OK, ""};
    if (!(create(host, &root, def, &scene, &error) ||
          mane_scene_skin_hair(scene, &bones, &skinned, &error) ||
          mane_scene_bake_key(scene, &error) || mane_scene_advance(scene, 0.02, &error) ||
          mane_scene_bake_key(scene, &error))) {
        assert_int_equal(mane_scene_bake_key(scene, NULL), MANE_ERROR_ARGUMENT);
        assert_true(skinned && skinned->clip.channel_count > 3 &&
                    skinned->clip.channels->key_count == 2);
    }
    mane_scene_destroy(scene);
    return error.status;
}

static void fail_each_allocation(mane_status (*play)(struct host *), long least) {
    for (long allowed = 0;; allowed++) {
        struct host host = {.allocations_left = allowed};
        mane_status status = play(&host);
        assert_int_equal(host.live_bytes, 0);
        assert_int_equal(host.releases, host.reads);
        assert_int_equal(status, host.allocations_left < 0 ? MANE_ERROR_MEMORY : MANE_OK);
        if (host.allocations_left >= 0) {
            assert_true(allowed > least);
            return;
        }
    }
}

TEST(each_allocation_can_fail_and_nothing_is_lost) {
    fail_each_allocation(play_whole, 100);
    fail_each_allocation(play_loop, 40);
    fail_each_allocation(bake_bones, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_value_is_named_by_its_source_line_and_path),
        cmocka_unit_test(numbers_are_read_alike_where_the_host_writes_a_decimal_comma),
        cmocka_unit_test(files_come_from_the_host_and_guesses_are_warnings),
        cmocka_unit_test(what_was_guessed_is_data_once_the_scene_is_loaded),
        cmocka_unit_test(only_the_hair_of_a_driven_scene_sleeps),
        cmocka_unit_test(a_scene_that_needs_a_missing_reader_fails_and_stays_failed),
        cmocka_unit_test(live_play_moves_the_body_and_goes_back),
        cmocka_unit_test(a_picture_has_the_hair_posed_or_as_groomed),
        cmocka_unit_test(each_allocation_can_fail_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
