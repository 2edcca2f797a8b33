// Other people's modelled hair, as a scene loads it.
#include "clad.h"

#include <mane/scene_io.h>

#define TEXT(name, value)                                                                          \
    { MANE_VALUE_TEXT, name, .text = (value) }
#define MAP(name, values)                                                                          \
    { MANE_VALUE_MAP, name, .items = (values), .count = COUNT(values) }

// `body` is a file of the shared data, or the mannequin, which the hair is then fitted to.
static void try_sample(const char *key, const char *hair, const char *body, double most_sunk) {
    free(read_or_skip(strcmp(key, "mesh") ? body : hair, &(size_t){0}));
    const mane_value of_hair[] = {TEXT(key, hair)}, items[] = {MAP(NULL, of_hair)};
    const mane_value of_body[] = {TEXT("mesh", body)};
    const mane_value top[] = {{MANE_VALUE_LIST, "hair", .items = items, .count = 1},
                              MAP("body", of_body)};
    mane_scene_def def = mane_default_scene_def();
    def.values = &(mane_value){MANE_VALUE_MAP, .items = top, .count = body ? 2 : 1};
    def.files = mane_io_files();
    def.threads = 1;
    mane_scene *scene;
    mane_error error;
    if (mane_scene_create(&def, &scene, &error) || mane_scene_start(scene, &error))
        fail_msg("%s", error.message);
    clad c = {mane_scene_world(scene), mane_scene_body(scene), mane_scene_hair(scene, 0),
              (mane_modelled *)mane_scene_modelled(scene, 0)};

    double swing, calm = frame_rate_gap(&c, v3_splat(0), &swing);
    double windy = frame_rate_gap(&c, v3(3, 0, 0), &swing);
    ordeal still = blow(&c, v3_splat(0), 10), side = blow(&c, v3(3, 0, 0), 15);
    ordeal back = blow(&c, v3_scale(mane_modelled_head(c.modelled)->facing, 3), 15);
    print_message("at rest %.4f mm; blown %.0f mm, and %.1f mm into the body; tips %.2f %% apart, "
                  "and %.2f %% in wind\n",
                  1e3 * still.moved, 1e3 * side.moved, 1e3 * worse(side.sunk, back.sunk),
                  100 * calm, 100 * windy);
    assert_below(still.moved, 0.5e-3);
    assert_above(side.moved, 0.05);
    assert_below(worse(side.sunk, back.sunk), most_sunk);
    assert_above(swing, 0.1);
    assert_below(worse(calm, windy), 0.02);
    mane_scene_destroy(scene);
}

// Its buns are modelled 28 mm into a skull of 175 mm.
TEST(the_springs_of_a_vrm) {
    try_sample("own", "true", SHARED_DATA "characters/Godette.vrm", 8e-3);
}

TEST(long_cards_as_they_were_modelled) {
    try_sample("mesh", SHARED_DATA "cards/long01.obj", NULL, 3e-3);
}

TEST(a_ponytail_of_cards_fitted_to_another_head) {
    try_sample("mesh", SHARED_DATA "cards/ponytail01.obj", "mannequin", 3e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_springs_of_a_vrm),
        cmocka_unit_test(long_cards_as_they_were_modelled),
        cmocka_unit_test(a_ponytail_of_cards_fitted_to_another_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
