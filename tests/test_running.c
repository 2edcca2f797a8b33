// Styled hair on a small skinned figure that runs.
#include "figure.h"
#include "verdict.h"

enum { RINGS = 12, SPOKES = 24, BALL_VERTICES = (RINGS + 1) * SPOKES };
enum { HEAD, CHEST, LEFT_ARM, RIGHT_ARM, BONES, MOST_BALLS = 6 };

// Closed pieces that overlap, each on a bone.
typedef struct puppet {
    mane_mesh mesh;
    vec3 positions[MOST_BALLS * BALL_VERTICES];
    mane_influence influences[MOST_BALLS * BALL_VERTICES];
    uint32_t indices[MOST_BALLS * RINGS * SPOKES * 6];
} puppet;

static void add_ball(puppet *made, vec3 center, vec3 radii, uint16_t bone) {
    uint32_t first = made->mesh.vertex_count,
             *index = made->indices + 3 * made->mesh.triangle_count;
    for (uint32_t i = 0; i < BALL_VERTICES; i++) {
        uint32_t ring = i / SPOKES, at = first + i, next = first + ring * SPOKES + (i + 1) % SPOKES;
        quat turn = q_mul(q_about(y_axis, 2 * MN_PI * (i % SPOKES + 0.3) / SPOKES),
                          q_about(x_axis, MN_PI * ring / RINGS));
        made->positions[at] = v3_add(center, v3_mul(q_rotate(turn, y_axis), radii));
        made->influences[at] = (mane_influence){{bone}, {1}};
        if (ring < RINGS)
            memcpy(index + 6 * i,
                   (uint32_t[]){at, at + SPOKES, next, next, at + SPOKES, next + SPOKES},
                   sizeof(uint32_t[6]));
    }
    made->mesh = (mane_mesh){sizeof(mane_mesh), first + BALL_VERTICES,
                             made->mesh.triangle_count + 2 * RINGS * SPOKES, made->positions,
                             .indices = made->indices};
}

static const vec3 skull = {0, 1.6f, 0};

static figure runner(puppet *made, mane_style style, uint32_t strands, uint32_t guides) {
    *made = (puppet){0};
    add_ball(made, skull, v3(0.075f, 0.09f, 0.09f), HEAD);
    add_ball(made, v3(0, 1.45f, 0), v3(0.045f, 0.08f, 0.05f), CHEST);
    add_ball(made, v3(0, 1.22f, -0.01f), v3(0.16f, 0.22f, 0.1f), CHEST);
    add_ball(made, v3(0, 1.37f, -0.01f), v3(0.2f, 0.06f, 0.07f), CHEST);
    add_ball(made, v3(0.18f, 1.25f, -0.01f), v3(0.05f, 0.17f, 0.05f), LEFT_ARM);
    add_ball(made, v3(-0.18f, 1.25f, -0.01f), v3(0.05f, 0.17f, 0.05f), RIGHT_ARM);
    figure who = {.mesh = &made->mesh,
                  .how = {mane_default_world_def(), mane_default_body_def(),
                          mane_default_hair_def(), mane_default_air()}};
    who.how.world.threads = 1;
    who.how.body.mesh = who.mesh;
    who.how.body.influences = made->influences;
    who.how.body.bone_count = BONES;
    mane_grow_def def = mane_default_grow_def();
    def.head = &(mane_head){skull, 0.09f, z_axis};
    assert_ok(mane_style_apply(style, who.mesh, &def, &who.how.hair, NULL, NULL));
    who.how.hair.guides = guides;
    def.count = strands;
    assert_ok(mane_groom_grow(who.mesh, &def, &who.groom, NULL));
    return who;
}

static affine turned_about(vec3 pivot, quat turn, const affine *parent) {
    affine own = affine_from(v3_splat(1), turn, v3_sub(pivot, q_rotate(turn, pivot)));
    return affine_mul(parent, &own);
}

// Leaning forward, with three strides a second that fall at twice gravity.
static void stride(scene *s, double time, affine bones[BONES]) {
    double swing = mn_sin(3 * MN_PI * time);
    affine hips =
        affine_from(v3_splat(1), q_identity(), v3(0, 0.055f * (float)mn_cos(6 * MN_PI * time), 0));
    vec3 shoulders = {0, 1.37f, 0};
    bones[CHEST] =
        turned_about(shoulders, q_mul(q_about(x_axis, 0.6), q_about(y_axis, 0.4 * swing)), &hips);
    bones[HEAD] = turned_about(shoulders, q_about(x_axis, 0.3), &hips);
    bones[LEFT_ARM] = turned_about(shoulders, q_about(x_axis, 0.8 * swing), &bones[CHEST]);
    bones[RIGHT_ARM] = turned_about(shoulders, q_about(x_axis, -0.8 * swing), &bones[CHEST]);
    assert_ok(mane_body_set_bones(s->body, bones, BONES, NULL));
}

static void run_frame(scene *s, int frame, affine bones[BONES]) {
    stride(s, frame / 60.0, bones);
    if (!frame)
        assert_ok(mane_body_settle(s->body, UINT32_MAX, NULL, NULL));
    scene_step(s, frame ? 1.0 / 60 : 0, NULL);
}

// Also finds how far the mean strand's third joint strays from its groomed place on the head.
static verdict judge_run(const figure *who, const puppet *body, double *lift) {
    static vec3 posed[MOST_BALLS * BALL_VERTICES];
    scene s = figure_scene(who);
    verdict v = {0};
    for (int frame = 0; frame <= 60; frame++) {
        affine bones[BONES];
        run_frame(&s, frame, bones);
        judge_frame(&v, s.hair, s.points);
        double off = 0;
        for (uint32_t i = 3; i < s.point_count; i += s.rest->offsets[1])
            off += v3_distance(s.points[i], affine_point(&bones[HEAD], s.rest->points[i]));
        *lift = worse(*lift, off / s.rest->count);
        if (frame % 6)
            continue;
        mane_mesh mesh = body->mesh;
        for (uint32_t i = 0; i < mesh.vertex_count; i++)
            posed[i] = affine_point(&bones[body->influences[i].bones[0]], mesh.positions[i]);
        mesh.positions = posed;
        judge_depth(&v, &mesh, s.points, s.point_count, 5);
    }
    free(v.last);
    scene_destroy(&s);
    return v;
}

TEST(long_hair_stays_down_and_on_the_scalp_by_its_grip_and_toss) {
    static puppet body;
    figure who = runner(&body, MANE_STYLE_LONG, 3000, 1000);
    double lift = 0, bare_lift = 0;
    verdict styled = judge_run(&who, &body, &lift);
    assert_sound(&styled, 1);
    who.how.hair.grip = mane_default_hair_def().grip;
    who.how.hair.toss = mane_default_hair_def().toss;
    judge_run(&who, &body, &bare_lift);
    print_message("it lifts %.0f mm, and %.0f with neither\n", 1e3 * lift, 1e3 * bare_lift);
    assert_below(lift, 0.02);
    assert_above(bare_lift, 2 * lift);
    figure_destroy(&who);
}

// How far a hanging strand is thrown from its shape by a fall at so many times gravity.
static double thrown_by(double fall, float toss) {
    setup how = bare_setup();
    how.air.drag = 0;
    how.hair.toss = toss;
    how.hair.scatter = 2e-3f;
    scene s = scene_create(how, one_strand(origin, v3(0, -0.3f, 0), 12));
    for (int frame = 0; frame < 24; frame++) {
        mane_pose pose = pose_at(0, -fall * 9.81 / 2 * s.time * s.time, 0, q_identity());
        assert_ok(mane_body_set_pose(s.body, &pose, NULL));
        scene_step(&s, 1.0 / 60, NULL);
    }
    double drift = scene_drift(&s);
    scene_destroy(&s);
    return drift;
}

TEST(toss_changes_only_a_fall_that_is_faster_than_it) {
    float any = mane_default_hair_def().toss;
    assert_above(thrown_by(3, any), 0.1);
    assert_below(thrown_by(3, 1), 0.01);
    assert_true(thrown_by(0.9, 1) == thrown_by(0.9, any));
}

TEST(a_run_is_the_same_on_any_threads_and_simd_and_allocates_nothing) {
    static puppet body;
    figure who = runner(&body, MANE_STYLE_LONG, 200, 24);
    who.how.body.mesh_detail = 0.1f;
    uint64_t hashes[2];
    for (int k = 0; k < 2; k++) {
        ledger book = {0};
        who.how.world.allocator = ledger_allocator(&book);
        who.how.world.simd = k ? MANE_SIMD_BEST : MANE_SIMD_SCALAR;
        who.how.world.threads = k ? 3 : 1;
        scene s = figure_scene(&who);
        ledger before = book;
        affine bones[BONES];
        for (int frame = 0; frame < 10; frame++)
            run_frame(&s, frame, bones);
        assert_memory_equal(&book, &before, sizeof book);
        hashes[k] = points_hash(&s);
        scene_destroy(&s);
    }
    assert_true(hashes[0] == hashes[1]);
    figure_destroy(&who);
}

TEST(a_ponytail_stays_on_the_nape_while_the_neck_bends) {
    figure bust = figure_create(MANE_STYLE_PONYTAIL, 600, 60);
    bust.how.body.mesh_detail = 0.3f;
    mane_influence *influences = rig(&bust, false);
    for (uint32_t i = 0; i < bust.mesh->vertex_count; i++) {
        float head = f_clamp((bust.mesh->positions[i].y - 1.4f) / 0.16f, 0, 1);
        influences[i] = (mane_influence){{0, 1}, {1 - head, head}};
    }
    scene s = figure_scene(&bust);
    affine head = pose_head(&s, about_neck(pose_at(0, 0, 0, q_about(x_axis, 0.6))));
    assert_ok(mane_body_settle(s.body, UINT32_MAX, NULL, NULL));
    scene_read(&s);
    double parted = 0;
    for (uint32_t root = 0; root < s.point_count; root += s.rest->offsets[1]) {
        uint32_t tie = root + bust.how.hair.pinned;
        if (s.rest->ties[tie]) // The down at the hairline is not gathered.
            parted =
                worse(parted, v3_distance(s.points[tie], affine_point(&head, s.rest->points[tie])));
    }
    print_message("strands leave the tie by %.1f mm\n", 1e3 * parted);
    assert_below(parted, 0.002);
    scene_destroy(&s);
    free(influences);
    figure_destroy(&bust);
}

// Where the tips of short strands come to rest, as distances from the middle of a ball of 0.1 m
// that has another round it. They start at `height`, across the top.
static void rest_on_layers(float outer, float root, float height, double *least, double *most) {
    static puppet body;
    body = (puppet){0};
    add_ball(&body, origin, v3_splat(0.1f), HEAD);
    add_ball(&body, origin, v3_splat(outer), HEAD);
    tuft hair = tuft_create(16, 4);
    for (uint32_t i = 0; i < 16; i++) {
        quat turn = q_about(y_axis, 0.39 * i);
        tuft_lay(&hair, i, q_rotate(turn, v3(0.01f, root, 0)),
                 q_rotate(turn, v3(0.06f, height - root, 0)), 0);
    }
    setup how = bare_setup();
    how.body.mesh = &body.mesh;
    how.body.deforms = true;
    how.body.mesh_detail = 0.2f;
    set_gamma(&how, 1000, 0.06);
    scene s = scene_create(how, hair);
    scene_run(&s, 1, NULL);
    *least = INFINITY, *most = 0;
    for (uint32_t i = 0; i < 16; i++) {
        *least = -worse(-*least, -v3_length(scene_tip(&s, i)));
        *most = worse(*most, v3_length(scene_tip(&s, i)));
    }
    scene_destroy(&s);
}

TEST(hair_lies_on_a_shirt_and_not_on_the_skin_under_it_but_stays_under_a_hat) {
    double least, most;
    rest_on_layers(0.106f, 0.107f, 0.107f, &least, &most);
    assert_between(least, 0.104, 0.108);
    assert_between(most, 0.104, 0.108);
    rest_on_layers(0.14f, 0.1f, 0.1f, &least, &most);
    assert_below(most, 0.11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_hair_stays_down_and_on_the_scalp_by_its_grip_and_toss),
        cmocka_unit_test(toss_changes_only_a_fall_that_is_faster_than_it),
        cmocka_unit_test(a_run_is_the_same_on_any_threads_and_simd_and_allocates_nothing),
        cmocka_unit_test(a_ponytail_stays_on_the_nape_while_the_neck_bends),
        cmocka_unit_test(hair_lies_on_a_shirt_and_not_on_the_skin_under_it_but_stays_under_a_hat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
