// What debug drawing hands to its callbacks.
#include "salon.h"

enum { MOST = 512, PARTS = MANE_DEBUG_BOUNDS + 1 };

typedef struct sketch {
    vec3 from[PARTS][MOST], to[PARTS][MOST], points[MOST];
    mane_collider solids[MOST];
    uint32_t lines[PARTS], point_count, solid_count;
} sketch;

static sketch drawn;

static void add_line(void *context, mane_debug_part part, vec3 from, vec3 to) {
    sketch *all = context;
    assert_below(all->lines[part], MOST - 1);
    all->from[part][all->lines[part]] = from;
    all->to[part][all->lines[part]++] = to;
}

static void add_point(void *context, mane_debug_part part, vec3 place) {
    sketch *all = context;
    assert_int_equal(part, MANE_DEBUG_CONTACT);
    all->points[all->point_count++] = place;
}

static void add_solid(void *context, mane_debug_part part, const mane_collider *solid) {
    sketch *all = context;
    assert_int_equal(part, MANE_DEBUG_COLLIDER);
    all->solids[all->solid_count++] = *solid;
}

static mane_debug_draw sketcher(void) {
    mane_debug_draw draw = mane_default_debug_draw();
    draw.line = add_line;
    draw.point = add_point;
    draw.solid = add_solid;
    draw.context = memset(&drawn, 0, sizeof drawn);
    return draw;
}

TEST(guides_and_colliders_are_drawn_where_they_are_far_out_in_the_world) {
    const mane_collider solids[] = {mane_capsule(v3(0, -1, 0), v3(1, -1, 0), 0.25f),
                                    mane_plane(v3(0, 0, -2), z_axis)};
    setup how = bare_setup();
    how.body.colliders = solids;
    how.body.collider_count = 2;
    how.body.pose = (mane_pose){{1e7, 3, 0}, q_about(y_axis, MN_PI / 2), {2, 2, 2}};
    scene s = scene_create(how, one_strand(origin, v3(0.1f, 0, 0), 5));
    scene_run(&s, 0.2, NULL);
    mane_debug_draw draw = sketcher();
    draw.origin.x = 1e7;
    assert_ok(mane_world_debug_draw(s.world, &draw, NULL));
    how.body.pose.position.x = 0;
    assert_ok(mane_hair_read_points(s.hair, &how.body.pose, s.points, sizeof(vec3), 6, NULL));
    assert_int_equal(drawn.lines[MANE_DEBUG_GUIDE], 5);
    assert_below(farthest_apart(drawn.from[MANE_DEBUG_GUIDE], s.points, 5), 1e-6);
    assert_below(farthest_apart(drawn.to[MANE_DEBUG_GUIDE], s.points + 1, 5), 1e-6);
    assert_int_equal(drawn.solid_count, 2);
    assert_below(v3_distance(drawn.solids[0].a, v3(0, 1, 0)), 1e-6);
    assert_below(v3_distance(drawn.solids[0].b, v3(0, 1, -2)), 1e-6);
    assert_near(drawn.solids[0].radius, 0.5, 1e-6);
    assert_below(v3_distance(drawn.solids[1].a, v3(-4, 3, 0)), 1e-5);
    assert_below(v3_distance(v3_unit(drawn.solids[1].b), x_axis), 1e-6);
    assert_int_equal(drawn.point_count + drawn.lines[MANE_DEBUG_BOUNDS], 0);
    scene_destroy(&s);
}

TEST(contacts_lie_on_the_floor_and_the_bounds_hold_the_hair) {
    setup how = bare_setup();
    set_gamma(&how, 500, 0.2);
    scene s = scene_create(how, one_strand(origin, v3(0.2f, 0, 0), 20));
    scene_add_collider(&s, mane_plane(v3(0, -0.02f, 0), y_axis));
    mane_debug_draw draw = sketcher();
    draw.guides = draw.colliders = false;
    draw.contacts = draw.bounds = true;
    assert_ok(mane_world_debug_draw(s.world, &draw, NULL));
    assert_int_equal(drawn.point_count, 0);

    scene_run(&s, 3, NULL);
    memset(&drawn, 0, sizeof drawn);
    uint64_t hash = mane_world_hash(s.world);
    assert_ok(mane_world_debug_draw(s.world, &draw, NULL));
    assert_int_equal(mane_world_hash(s.world), hash);
    assert_int_equal(drawn.lines[MANE_DEBUG_GUIDE] + drawn.solid_count, 0);
    assert_between(drawn.point_count, 5, 18);
    assert_int_equal(drawn.lines[MANE_DEBUG_CONTACT], drawn.point_count);
    for (uint32_t i = 0; i < drawn.point_count; i++) {
        // Hair rests 1 mm off the floor, and a contact starts to brake it a little above that.
        assert_between(drawn.points[i].y, -0.0192, -0.016);
        assert_below(
            v3_distance(drawn.to[MANE_DEBUG_CONTACT][i], v3_step(drawn.points[i], y_axis, 0.01f)),
            1e-6);
    }
    assert_below(v3_distance(drawn.points[drawn.point_count - 1], scene_tip(&s, 0)), 1e-6);
    assert_int_equal(drawn.lines[MANE_DEBUG_BOUNDS], 12);
    box hair = box_of(s.points, s.point_count);
    assert_below(v3_distance(box_of(drawn.from[MANE_DEBUG_BOUNDS], 12).low, hair.low), 1e-4);
    assert_below(v3_distance(box_of(drawn.to[MANE_DEBUG_BOUNDS], 12).high, hair.high), 1e-4);

    draw = mane_default_debug_draw();
    draw.contacts = draw.bounds = true;
    assert_ok(mane_world_debug_draw(s.world, &draw, NULL));
    mane_error error;
    draw.origin.y = NAN;
    assert_refused(mane_world_debug_draw(s.world, &draw, &error), "origin");
    assert_refused(mane_world_debug_draw(s.world, NULL, &error), "draw");
    scene_destroy(&s);
}

TEST(only_what_is_simulated_is_drawn) {
    setup how = bare_setup();
    how.hair.detail_levels = 2;
    how.hair.hold = 1;
    chair c = chair_create(how, NULL, hedgehog(64, 4, 0.2f, 0));
    assert_ok(mane_hair_set_detail(c.s.hair, 1, NULL));
    chair_run(&c, 0.6, NULL);
    mane_debug_draw draw = sketcher();
    assert_ok(mane_world_debug_draw(c.s.world, &draw, NULL));
    assert_int_equal(drawn.lines[MANE_DEBUG_GUIDE], 16 * 4);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, -1, 0}, y_axis, NULL));
    draw = sketcher();
    assert_ok(mane_world_debug_draw(c.s.world, &draw, NULL));
    assert_int_equal(drawn.lines[MANE_DEBUG_GUIDE], 0);
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guides_and_colliders_are_drawn_where_they_are_far_out_in_the_world),
        cmocka_unit_test(contacts_lie_on_the_floor_and_the_bounds_hold_the_hair),
        cmocka_unit_test(only_what_is_simulated_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
