// The ribbons of cartoon locks, and paint in the colours of other geometry.
#include "support.h"

#include "base/vector.h"

#include <mane/geometry.h>

enum { MOST_POINTS = 100, MOST_VERTICES = 1000 };
#define STEP 0.03f

typedef struct mane {
    vec3 points[MOST_POINTS];
    uint32_t offsets[16];
    mane_strands strands;
    mane_lock_ribbons_def def;
    mane_lock_vertex vertices[MOST_VERTICES];
    size_t count;
} mane;

static void set_up(mane *m) {
    *m = (mane){.strands = mane_default_strands(), .def = mane_default_lock_ribbons_def()};
    m->strands.offsets = m->offsets;
    m->strands.points = m->points;
    m->def.strands = &m->strands;
}

// It starts upward from the origin, and turns by `bend` radians at each joint.
static void add_lock(mane *m, uint32_t points, float bend) {
    uint32_t first = m->offsets[m->strands.count];
    for (uint32_t i = 1; i < points; i++) {
        float angle = bend * (float)(i - 1);
        m->points[first + i] =
            v3_step(m->points[first + i - 1], v3(sinf(angle), cosf(angle), 0), STEP);
    }
    m->offsets[++m->strands.count] = first + points;
}

static void build(mane *m) {
    assert_ok(mane_lock_ribbons(&m->def, m->vertices, MOST_VERTICES, &m->count, NULL));
}

TEST(a_straight_lock_is_measured_from_both_ends) {
    static mane m;
    set_up(&m);
    add_lock(&m, 1, 0);
    add_lock(&m, 6, 0);
    build(&m);
    assert_int_equal(m.count, 22);
    for (uint32_t i = 0; i < m.count; i++) {
        const mane_lock_vertex *v = &m.vertices[i];
        uint32_t rib = i / 2;
        float along = STEP / 2 * (float)rib;
        assert_near(v3_distance(v->position, v3(i % 2 ? 0.035f : -0.035f, along, 0)), 0, 1e-6);
        assert_near(v->across, i % 2, 0);
        assert_near(v->along, along, 1e-6);
        assert_near(v->tip, (5 * STEP - along) / m.def.tip_length, 1e-5);
        assert_near(v->fade, along / m.def.root_fade, 1e-5);
        assert_near(v->strand, 1, 0);
    }
}

TEST(no_triangle_folds_over_in_a_tight_curl) {
    static mane m;
    for (int turn = -3; turn <= 3; turn++) {
        set_up(&m);
        m.def.subdivisions = 4;
        add_lock(&m, 8, 0.5f * (float)turn);
        build(&m);
        for (uint32_t i = 0; i + 2 < m.count; i++) {
            const mane_lock_vertex *v = &m.vertices[i];
            float area =
                v3_cross(v3_sub(v[1].position, v->position), v3_sub(v[2].position, v->position)).z;
            assert_above(i % 2 ? -area : area, -1e-6);
        }
    }
}

TEST(a_sliver_at_the_tip_moves_nothing) {
    static mane m;
    set_up(&m);
    add_lock(&m, 4, 0.5f);
    add_lock(&m, 5, 0.5f);
    m.points[8] = v3_add(m.points[7], v3(0, -1e-6f, 0));
    build(&m);
    for (uint32_t i = 0; i < 18; i++)
        assert_near(
            v3_distance(m.vertices[14 + i].position, m.vertices[i < 14 ? i : 12 + i % 2].position),
            0, 1e-5);
}

TEST(every_back_end_writes_the_same_bits_and_no_more) {
    static mane m, first;
    for (mane_simd simd = MANE_SIMD_SCALAR; simd <= MANE_SIMD_NEON; simd++) {
        set_up(&m);
        for (uint32_t i = 0; i < 11; i++)
            add_lock(&m, 1 + i * 5 % 9, 0.1f * (float)i);
        m.def.simd = mane_simd_supported(simd) ? simd : MANE_SIMD_SCALAR;
        m.def.facing = v3(1, 2, 3);
        build(&m);
        if (simd == MANE_SIMD_SCALAR)
            first = m;
        assert_memory_equal(m.vertices, first.vertices, sizeof m.vertices);
        assert_near(m.vertices[m.count - 1].strand, 10, 0);
        assert_near(m.vertices[m.count].strand, 0, 0);
    }
}

static void assert_refused(mane *m, size_t capacity, const char *cause) {
    mane_error error;
    assert_int_equal(mane_lock_ribbons(&m->def, m->vertices, capacity, NULL, &error),
                     MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
}

TEST(bad_locks_are_refused) {
    static mane m;
    set_up(&m);
    add_lock(&m, 3, 0);
    assert_refused(&m, 9, "room for 9");
    m.points[1].x = NAN;
    assert_refused(&m, 10, "NaN");
    m.def.facing = v3(0, 0, 0);
    assert_refused(&m, 10, "facing");
    m.def.tip_length = 0;
    assert_refused(&m, 10, "tip_length");
}

TEST(paint_lies_over_the_colours) {
    static mane m;
    set_up(&m);
    add_lock(&m, 3, 0);
    m.strands.colors = (const vec3[]){{0.25f, 0, 0}, {0.25f, 0, 0}, {0.25f, 0, 0}};
    m.strands.paint = (const mane_rgba[]){{255, 255, 255, 0}, {255, 0, 0, 51}, {20, 128, 255, 255}};
    mane_geometry_def def = mane_default_geometry_def();
    def.kind = MANE_CURVES;
    def.strands = &m.strands;
    def.subdivisions = 1;
    float colors[3][4];
    mane_geometry_buffers buffers = mane_default_geometry_buffers();
    buffers.vertex_capacity = 3;
    buffers.colors = (mane_stream){colors, sizeof *colors};
    assert_ok(mane_geometry_build(&def, &buffers, NULL));
    assert_near(colors[0][0], 0.25, 0);
    assert_near(colors[1][0], 0.4, 1e-6);
    assert_near(colors[2][0], linear_of(20), 1e-6);
    assert_near(colors[2][1], linear_of(128), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_lock_is_measured_from_both_ends),
        cmocka_unit_test(no_triangle_folds_over_in_a_tight_curl),
        cmocka_unit_test(a_sliver_at_the_tip_moves_nothing),
        cmocka_unit_test(every_back_end_writes_the_same_bits_and_no_more),
        cmocka_unit_test(bad_locks_are_refused),
        cmocka_unit_test(paint_lies_over_the_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
