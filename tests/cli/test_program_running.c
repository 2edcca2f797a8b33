// Long hair on real characters as they run. The program's own code is called, and not run, since it
// does not write the body's triangles or say which strands are guides.

// cmocka has a print_error and a fail too.
#define print_error print_program_error
#include "cli/input/scene_source.h"
#include "scene/api/instance.h"
#undef print_error
#undef fail

#include "verdict.h"

enum { FRAMES = 48 };

static void check_run(const char *head, const char *clip) {
    size_t size;
    free(read_or_skip(head, &size));
    const char *settings[] = {"hair.0.strands=16000", "hair.0.guides=2000"};
    struct options options = {.command = "run",
                              .style = "long",
                              .head = head,
                              .animation = clip,
                              .settings = {.items = settings, .count = 2},
                              .threads = 2};
    mane_scene *scene = open_scene(&options, mane_default_scene_def());
    assert_int_equal(mane_scene_start(scene, NULL), MANE_OK);
    const struct assets *assets = &scene->assets;
    if (!assets->rig)
        abort();
    mane_mesh body = mane_mesh_copy(mane_character_solid(assets->rig->character));
    vec3 *vertices = calloc(body.vertex_count, sizeof(vec3));
    body.positions = vertices;

    verdict v = {0};
    for (int frame = 0; frame <= FRAMES; frame++) {
        assert_int_equal(mane_scene_advance(scene, frame / 60.0, NULL), MANE_OK);
        assert_int_equal(mane_scene_pose(scene, (mane_dvec3){0}, NULL), MANE_OK);
        const vec3 *points = mane_scene_strands(scene, 0)->points;
        judge_frame(&v, mane_scene_hair(scene, 0), points);
        if (frame % 6 == 0) {
            playback_read(assets->playback, frame / 60.0, vertices, NULL);
            judge_depth(&v, &body, points, info_of(scene).point_count, 11);
        }
    }
    free(v.last);
    free(vertices);
    mane_scene_destroy(scene);
    assert_sound(&v, FRAMES / 60.0);
}

TEST(a_sprint_that_falls_at_twice_gravity) {
    check_run(SHARED_DATA "characters/AnimationLibrary_Godot_Standard.gltf", "Sprint_Loop");
}

TEST(a_run_on_a_body_of_many_pieces) { check_run(SHARED_DATA "characters/mannequiny.glb", "run"); }

// At each inner step, few points may change their velocity by over 2 cm a step.
TEST(a_fold_of_the_skin_that_closes_on_a_guide_does_not_flick_it) {
    const char *head = SHARED_DATA "characters/mannequiny.glb";
    size_t size;
    free(read_or_skip(head, &size));
    const char *settings[] = {"hair.0.strands=200", "hair.0.guides=200", "air.wind=[3,0,0]"};
    struct options options = {.command = "run",
                              .style = "long",
                              .head = head,
                              .animation = "run",
                              .settings = {.items = settings, .count = 3},
                              .threads = 1};
    mane_scene *scene = open_scene(&options, mane_default_scene_def());
    assert_ok(mane_scene_start(scene, NULL));
    uint32_t count = info_of(scene).point_count, flicked = 0;
    vec3 *last = calloc(count, sizeof *last), *moves = calloc(count, sizeof *moves);
    for (int step = 0; step <= 180; step++) {
        assert_ok(mane_scene_advance(scene, step / 120.0, NULL));
        assert_ok(mane_scene_pose(scene, (mane_dvec3){0}, NULL));
        const vec3 *points = mane_scene_strands(scene, 0)->points;
        for (uint32_t i = 0; i < count; i++) {
            vec3 move = v3_sub(points[i], last[i]);
            flicked += step > 30 && v3_distance(move, moves[i]) > 0.02f;
            last[i] = points[i];
            moves[i] = move;
        }
    }
    print_message("%u points flicked\n", flicked);
    assert_below(flicked, 80);
    free(last);
    free(moves);
    mane_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprint_that_falls_at_twice_gravity),
        cmocka_unit_test(a_run_on_a_body_of_many_pieces),
        cmocka_unit_test(a_fold_of_the_skin_that_closes_on_a_guide_does_not_flick_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
