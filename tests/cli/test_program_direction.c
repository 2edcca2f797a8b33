// The keys that direct hair.
#include "program.h"

// Lets the lock fall, with these keys of its own and of the scene.
static void drop(const char *keys, const char *more, const char *output) {
    char text[512];
    (void)snprintf(text, sizeof text, "duration: 0.5\nhair: [{file: lock.hair, hold: 0, %s}]\n%s",
                   keys, more);
    write_text("s.yaml", text);
    (void)snprintf(text, sizeof text, "run s.yaml -o %s", output);
    run_ok(text);
}

static void list_ramp(char *text, const char *key, const mane_ramp *ramp) {
    text += strlen(text);
    text += sprintf(text, "%s: [", key);
    for (uint32_t i = 0; i < ramp->value_count; i++)
        text += sprintf(text, "%g%s", ramp->values[i], i + 1 < ramp->value_count ? ", " : "], ");
}

TEST(a_preset_is_the_librarys_and_gives_way_to_a_key) {
    for (mane_preset preset = 0; preset < MANE_PRESET_COUNT; preset++) {
        mane_hair_def def = mane_default_hair_def();
        assert_ok(mane_preset_apply(preset, &def, NULL));
        char keys[256] = "damping: 0.25, ";
        list_ramp(keys, "stiffness", &def.stiffness);
        list_ramp(keys, "shape", &def.shape);
        drop(keys, "", "a.hair");
        (void)snprintf(keys, sizeof keys, "damping: 0.25, preset: %s", mane_preset_name(preset));
        drop(keys, "", "b.hair");
        assert_true(same_bytes("a.hair", "b.hair"));
    }
}

TEST(an_edit_directs_from_its_time_on_at_any_frame_rate) {
    drop("stiffness: 2", "", "free.hair");
    drop("stiffness: 2, damping: 1, shape: [1, 0]", "", "held.hair");
    drop("stiffness: 2", "edits: [{direct: {damping: 1, shape: [1, 0]}}]", "a.hair");
    assert_true(same_bytes("a.hair", "held.hair"));
    drop("stiffness: 2", "fps: 24\nedits: [{time: 0.4, direct: {shape: [1, 0]}}]", "b.hair");
    drop("stiffness: 2", "fps: 60\nedits: [{time: 0.4, direct: {shape: [1, 0]}}]", "c.hair");
    assert_below(largest_gap("b.hair", "c.hair", v3(0, 0, 0)), 1e-6);
    assert_above(largest_gap("b.hair", "free.hair", v3(0, 0, 0)), 1e-3);
}

TEST(bad_ramps_are_refused) {
    const char *const cases[][2] = {
        {"hair: [{file: lock.hair, damping: [0, 2]}]", "damping"},
        {"hair: [{file: lock.hair, shape: []}]", "from 1 to 16"},
        {"hair: [{file: lock.hair, preset: wiry}]", "lacquered"},
        {"hair: [{file: lock.hair}]\nedits: [{direct: {hair: 0}}]", "needs the key \"preset\""}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text("s.yaml", cases[i][0]);
        run_fails("run s.yaml -o a.hair", 1, "s.yaml", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_preset_is_the_librarys_and_gives_way_to_a_key),
        IN_SCRATCH(an_edit_directs_from_its_time_on_at_any_frame_rate),
        IN_SCRATCH(bad_ramps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
