// Curves, ribbons and tubes.
#include "scenes.h"

typedef struct vertex {
    vec3 position, normal, tangent;
    mane_vec2 uv;
    float color[4], width;
} vertex;

typedef struct built {
    vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} built;

static mane_geometry_def def_for(const tuft *hair, mane_geometry_kind kind) {
    mane_geometry_def def = mane_default_geometry_def();
    def.strands = &hair->strands;
    def.kind = kind;
    return def;
}

static built build(const mane_geometry_def *def) {
    built made = {0};
    assert_ok(mane_geometry_count(def, &made.vertex_count, &made.index_count, NULL));
    vertex *v = made.vertices = calloc(made.vertex_count, sizeof(vertex));
    made.indices = calloc(made.index_count, sizeof(uint32_t));
    mane_geometry_buffers buffers = {sizeof buffers,          made.vertex_count,
                                     made.index_count,        {&v->position, sizeof *v},
                                     {&v->normal, sizeof *v}, {&v->tangent, sizeof *v},
                                     {&v->uv, sizeof *v},     {v->color, sizeof *v},
                                     {&v->width, sizeof *v},  made.indices};
    assert_ok(mane_geometry_build(def, &buffers, NULL));
    return made;
}

static void discard(built *made) {
    free(made->vertices);
    free(made->indices);
}

// Random walks whose steps differ a hundredfold in length.
static tuft scribbles(uint32_t count) {
    tuft hair = tuft_create(count, 10);
    rng random = rng_stream(1, 0);
    for (uint32_t i = 1; i < 11 * count; i++) {
        float step = rng_unit(&random) < 0.5f ? 5e-4f : 0.05f;
        hair.points[i] =
            v3_step(i % 11 ? hair.points[i - 1] : origin, v3_unit(rng_in_ball(&random)), step);
    }
    return hair;
}

TEST(curves_pass_through_the_joints_and_make_no_loops) {
    tuft hair = scribbles(100);
    mane_geometry_def def = def_for(&hair, MANE_CURVES);
    def.subdivisions = 16;
    built made = build(&def);
    assert_int_equal(made.vertex_count, 100 * 161);
    for (size_t i = 0; i < made.index_count; i += 2) {
        uint32_t a = made.indices[i], b = made.indices[i + 1];
        const vec3 *joint = hair.points + a / 161 * 11 + a % 161 / 16;
        const vertex *from = &made.vertices[a], *to = &made.vertices[b];
        vec3 chord = v3_sub(joint[1], joint[0]);
        assert_above(v3_dot(v3_sub(to->position, from->position), v3_unit(chord)),
                     -0.07 * v3_length(chord));
        assert_below(v3_distance(from->position, v3_lerp(joint[0], joint[1], 0.5f)),
                     0.65 * v3_length(chord));
        assert_above(to->uv.y, from->uv.y);
        if (b % 161 % 16 == 0)
            assert_below(v3_distance(to->position, joint[1]), 1e-7);
    }
    discard(&made);
    tuft_destroy(&hair);
}

TEST(a_curve_through_an_arc_is_rounder_than_its_chords) {
    tuft hair = tuft_create(1, 12);
    for (uint32_t i = 0; i <= 12; i++)
        hair.points[i] = q_rotate(q_about(z_axis, 0.5 * i), x_axis);
    mane_geometry_def def = def_for(&hair, MANE_CURVES);
    built made = build(&def);
    for (size_t i = 3; i + 3 < made.vertex_count; i++) {
        const vertex *v = &made.vertices[i];
        assert_near(v3_length(v->position), 1, 2e-3); // a chord is 0.03 inside
        assert_above(v3_dot(v->tangent, v3_cross(z_axis, v->position)), 0.995);
    }
    discard(&made);
    tuft_destroy(&hair);
}

static vec3 area_of(const built *made, size_t index) {
    const uint32_t *c = made->indices + index;
    vec3 corner = made->vertices[c[0]].position;
    return v3_cross(v3_sub(made->vertices[c[1]].position, corner),
                    v3_sub(made->vertices[c[2]].position, corner));
}

TEST(ribbons_face_the_camera_and_never_fold_over) {
    tuft hair = scribbles(200);
    mane_geometry_def def = def_for(&hair, MANE_RIBBONS);
    def.width = 0.03f;
    def.camera = v3(0.3f, 0.2f, 0.6f);
    for (int far = 0; far < 2; far++) {
        def.orthographic = far;
        built made = build(&def);
        double area = 0;
        for (size_t i = 0; i < made.index_count; i += 3) {
            vec3 view =
                far ? def.camera : v3_sub(def.camera, made.vertices[made.indices[i]].position);
            double seen = v3_dot(area_of(&made, i), v3_unit(view)) / 2;
            assert_above(seen, -2e-9);
            area += seen;
        }
        // Half of the steps are 5 cm, of which the camera sees π / 4.
        assert_between(area / (200 * 5 * 0.05 * MN_PI / 4 * 0.03), 0.6, 1.1);
        discard(&made);
    }
    tuft_destroy(&hair);
}

TEST(a_straight_ribbon_has_its_widths_colours_and_uvs) {
    tuft hair = tuft_create(2, 2);
    hair.offsets[1] = 1; // a bare root
    hair.offsets[2] = 4;
    hair.points[2] = v3(0, 0.75f, 0);
    hair.points[3] = v3(0, 1, 0);
    mane_geometry_def def = def_for(&hair, MANE_RIBBONS);
    def.subdivisions = 1;
    def.width = 0.1f;
    def.taper_start = 0.5f;
    def.taper = 1;
    built plain = build(&def);
    hair.strands.widths = (const float[]){0, 0.2f, 0.4f, 0.6f};
    hair.strands.colors = (const vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    built own = build(&def);
    assert_int_equal(plain.vertex_count, 6);
    const float halves[] = {0.05f, 0.025f, 0};
    for (int i = 0; i < 6; i++) {
        int joint = i / 2;
        float side = i % 2 ? 1 : -1, y = hair.points[1 + joint].y;
        assert_below(v3_distance(plain.vertices[i].position, v3(side * halves[joint], y, 0)), 1e-6);
        assert_below(
            v3_distance(own.vertices[i].position, v3(side * 0.1f * (float)(1 + joint), y, 0)),
            1e-6);
        assert_below(v3_distance(own.vertices[i].normal, z_axis), 1e-6);
        assert_near(own.vertices[i].uv.x, i % 2, 1e-6);
        assert_near(own.vertices[i].uv.y, y, 1e-6);
        assert_near(own.vertices[i].color[joint] + own.vertices[i].color[3], 2, 1e-6);
    }
    discard(&plain);
    discard(&own);
    tuft_destroy(&hair);
}

TEST(tubes_are_round_face_outward_and_do_not_twist) {
    tuft hair = hedgehog(20, 48, 0.2f, 4);
    mane_geometry_def def = def_for(&hair, MANE_TUBES);
    def.width = 2e-3f;
    def.taper = 0;
    built made = build(&def);
    assert_int_equal(made.vertex_count, 20 * 145 * 6);
    for (size_t i = 0; i < made.index_count; i += 3)
        assert_above(v3_dot(v3_unit(area_of(&made, i)), made.vertices[made.indices[i]].normal),
                     0.7);
    for (const vertex *ring = made.vertices; ring < made.vertices + made.vertex_count; ring += 6) {
        for (int k = 0; k < 5; k++)
            assert_near(v3_distance(ring[k].position, ring[k + 1].position),
                        2e-3 * mn_sin(MN_PI / 5), 1e-7);
        assert_true(v3_distance(ring[0].position, ring[5].position) == 0);
        // The next ring's spoke has no part sideways of this one's, to second order in the bend.
        if (ring->uv.y < 0.999f)
            assert_near(v3_dot(ring[6].normal, v3_cross(ring->tangent, ring->normal)), 0, 0.015);
    }
    discard(&made);
    tuft_destroy(&hair);
}

TEST(repeated_points_and_a_strand_that_points_at_the_camera_give_finite_vertices) {
    tuft hair = tuft_create(2, 3);
    hair.points[6] = hair.points[7] = z_axis;
    for (mane_geometry_kind kind = MANE_CURVES; kind <= MANE_TUBES; kind++) {
        mane_geometry_def def = def_for(&hair, kind);
        built made = build(&def);
        for (const vertex *v = made.vertices; v < made.vertices + made.vertex_count; v++) {
            assert_below(v3_length(v->position) + v->uv.x + v->uv.y, 3.01);
            assert_near(v3_length(v->normal) + v3_length(v->tangent), 2, 1e-5);
        }
        discard(&made);
    }
    tuft_destroy(&hair);
}

TEST(bad_geometry_is_refused_by_name_before_anything_is_written) {
    tuft hair = hedgehog(1, 1, 0.1f, 0);
    mane_geometry_def def = def_for(&hair, MANE_RIBBONS);
    vec3 positions[8] = {0};
    uint32_t indices[17];
    mane_geometry_buffers buffers = {sizeof buffers, 7, 17, .positions = {positions, 12}};
    mane_error error;
    assert_refused(mane_geometry_build(&def, &buffers, &error), "8 vertices");
    buffers.vertex_capacity = 8;
    buffers.indices = indices;
    assert_refused(mane_geometry_build(&def, &buffers, &error), "18 indices");
    buffers.positions.stride = 8;
    assert_refused(mane_geometry_build(&def, &buffers, &error), "positions' stride");
    def.sides = 2;
    assert_refused(mane_geometry_count(&def, NULL, NULL, &error), "sides");
    assert_refused(mane_geometry_count(NULL, NULL, NULL, &error), "strands");
    assert_true(v3_length(positions[0]) == 0);
    tuft_destroy(&hair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_pass_through_the_joints_and_make_no_loops),
        cmocka_unit_test(a_curve_through_an_arc_is_rounder_than_its_chords),
        cmocka_unit_test(ribbons_face_the_camera_and_never_fold_over),
        cmocka_unit_test(a_straight_ribbon_has_its_widths_colours_and_uvs),
        cmocka_unit_test(tubes_are_round_face_outward_and_do_not_twist),
        cmocka_unit_test(
            repeated_points_and_a_strand_that_points_at_the_camera_give_finite_vertices),
        cmocka_unit_test(bad_geometry_is_refused_by_name_before_anything_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
