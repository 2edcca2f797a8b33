// Jumps that nobody tells of, and fast moves that must not be taken for them.
#include "figure.h"

static figure bust, rigged;

// A run that bobs, sways and glances about, and is `back` metres behind where that would have it.
static mane_pose running(double time, double back) {
    double eased = time < 0.5 ? time * time : time - 0.25;
    return about_neck(pose_at(0.02 * mn_sin(8 * time), 0.025 * (1 - mn_cos(16 * time)),
                              2 * eased - back, q_about(y_axis, 0.3 * mn_sin(4 * time))));
}

// The body is moved by its pose, or else by its bones, with a collider on one of them.
static void put(scene *s, const figure *who, mane_pose pose) {
    if (who != &rigged) {
        assert_ok(mane_body_set_pose(s->body, &pose, NULL));
        return;
    }
    affine head = pose_head(s, pose);
    mane_collider ball = *rigged.how.body.colliders;
    ball.a = affine_point(&head, ball.a);
    assert_ok(mane_body_set_colliders(s->body, &ball, 1, NULL));
}

enum { GUIDES = 64, MOST_FRAMES = 300 };
typedef struct trace {
    vec3 tips[MOST_FRAMES][GUIDES]; // from the root of the first strand
    int frames;
} trace;

// The run jumps back at 0.7 s. It ends soon, since hair on a shoulder makes millimetres of any
// rounding within a second or two.
static void run_in_loops(trace *seen, const figure *who, double fps, double jump) {
    scene s = figure_scene(who);
    for (seen->frames = 0; seen->frames < 1.35 * fps; seen->frames++) {
        double time = (seen->frames + 1) / fps;
        put(&s, who, running(time, jump * floor(time / 0.7)));
        scene_step(&s, 1 / fps, NULL);
        for (uint32_t i = 0; i < GUIDES; i++)
            seen->tips[seen->frames][i] = v3_sub(scene_tip(&s, i), s.points[0]);
    }
    scene_destroy(&s);
}

TEST(a_loop_that_jumps_back_by_any_distance_is_not_felt) {
    static trace plain, looped;
    const struct {
        const figure *who;
        double fps;
    } cases[] = {{&bust, 60}, {&bust, 144}, {&bust, 30}, {&rigged, 60}};
    const double jumps[] = {0.05, 0.37, 0.51, 3, 100};
    for (size_t c = 0; c < COUNT(cases); c++) {
        run_in_loops(&plain, cases[c].who, cases[c].fps, 0);
        for (size_t j = 0; j < COUNT(jumps); j++) {
            run_in_loops(&looped, cases[c].who, cases[c].fps, jumps[j]);
            double apart = 0;
            for (int frame = 0; frame < plain.frames; frame++)
                apart = worse(apart, farthest_apart(plain.tips[frame], looped.tips[frame], GUIDES));
            print_message("%s at %g fps, a jump of %g m: tips %.2f mm apart\n",
                          cases[c].who == &rigged ? "bones" : "a pose", cases[c].fps, jumps[j],
                          1e3 * apart);
            assert_below(apart, 0.01);
        }
    }
}

static double speed;

static mane_pose dashing(double time) {
    return pose_at(0, 0, speed * fmax(time - 0.2, 0), q_identity());
}
static mane_pose dashing_on_twos(double time) { return dashing(floor(time * 12 + 1e-6) / 12); }
static mane_pose spinning(double time) {
    return pose_at(0, 0, 0, q_about(y_axis, speed * fmax(time - 0.2, 0)));
}

// How far the tip of a strand that hung down has risen, in a vacuum, soon after the move starts.
static double rise(motion *moves, float rate, float teleport_distance) {
    setup how = bare_setup();
    how.world.step_rate = rate;
    how.body.teleport_distance = teleport_distance;
    how.air.drag = 0;
    scene s = scene_create(how, one_strand(v3(0.1f, 0, 0), v3(0, -0.3f, 0), 16));
    double highest = -1;
    while (s.time < 0.7) {
        scene_step(&s, 1 / (double)rate, moves);
        highest = worse(highest, scene_tip(&s, 0).y);
    }
    scene_destroy(&s);
    return highest + 0.3;
}

TEST(a_dash_is_felt_as_if_no_jump_were_looked_for) {
    const double speeds[] = {2, 5, 29, 30, 31, 60};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        speed = speeds[i];
        double felt = rise(dashing, 60, 1e6f);
        assert_above(felt, 0.15);
        assert_near(rise(dashing, 60, 0.5f), felt, 1e-3);
    }
}

TEST(so_is_a_move_that_is_keyed_more_slowly_than_it_is_played) {
    speed = 2;
    assert_above(rise(dashing_on_twos, 60, 0.5f), 0.15);
}

TEST(a_fast_spin_flings_hair_out_at_any_step_rate) {
    const float rates[] = {30, 60, 120};
    speed = 3300 * MN_PI / 180;
    for (size_t i = 0; i < COUNT(rates); i++)
        assert_above(rise(spinning, rates[i], 0.5f), 0.15);
}

static mane_pose turning(double time) {
    return about_neck(pose_at(0, 0, 0, q_about(y_axis, time)));
}
static mane_pose turning_back(double time) { return turning(fmod(time, 0.61)); }

TEST(a_loop_that_turns_back_is_not_felt) {
    scene plain = figure_scene(&bust), looped = figure_scene(&bust);
    scene_run(&plain, 0.8, turning);
    scene_run(&looped, 0.8, turning_back);
    assert_above(scene_drift(&plain), 2e-3);
    assert_below(farthest_apart(plain.points, looped.points, plain.point_count), 1e-4);
    scene_destroy(&plain);
    scene_destroy(&looped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_that_jumps_back_by_any_distance_is_not_felt),
        cmocka_unit_test(a_dash_is_felt_as_if_no_jump_were_looked_for),
        cmocka_unit_test(so_is_a_move_that_is_keyed_more_slowly_than_it_is_played),
        cmocka_unit_test(a_fast_spin_flings_hair_out_at_any_step_rate),
        cmocka_unit_test(a_loop_that_turns_back_is_not_felt),
    };
    mane_collider ball = mane_sphere(v3(0, 1.42f, -0.08f), 0.06f);
    rigged = bust = figure_create(MANE_STYLE_LONG, GUIDES, GUIDES);
    mane_influence *influences = rig(&rigged, true);
    rigged.how.body.mesh_detail = 0.3f;
    rigged.how.body.colliders = &ball;
    rigged.how.body.collider_count = 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(influences);
    figure_destroy(&bust);
    return failed;
}
