// Slots, accessories and bands.
#include "salon.h"

enum { ROOM = 2000 };
static mane_slot slots[ROOM];
static mane_accessory worn[ROOM];
static const vec3 brow = {0, 0, 0.1f};

static chair head(float spacing) {
    mane_salon_def def = mane_default_salon_def();
    def.slot_spacing = spacing;
    def.fixed_slot_count = 1;
    def.fixed_slots = &brow;
    def.floor = -1;
    return chair_create(ball_setup(), &def, hedgehog(60, 10, 0.3f, 0));
}

static uint32_t read_slots(const chair *c) {
    uint32_t count = 0;
    assert_ok(mane_salon_read_slots(c->salon, NULL, slots, ROOM, &count, NULL));
    return count;
}

static uint32_t read_worn(const chair *c) {
    uint32_t count = 0;
    assert_ok(mane_salon_read_accessories(c->salon, NULL, worn, ROOM, &count, NULL));
    return count;
}

static uint32_t tap(chair *c, vec3 place, uint32_t kind) {
    mane_brush brush = ball_at(place, 0.01f);
    uint32_t id = 99;
    assert_ok(mane_salon_tap(c->salon, &brush, kind, &id, NULL));
    mane_salon_end_stroke(c->salon);
    return id;
}

TEST(slots_are_spaced_and_leave_no_gaps) {
    chair c = head(0.07f);
    uint32_t count = read_slots(&c);
    assert_int_equal(slots[0].mount, MANE_MOUNT_BODY);
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t k = 1; k < i; k++)
            assert_above(v3_distance(slots[i].position, slots[k].position), 0.0699);
    for (uint32_t strand = 0; strand < 60; strand++) {
        double nearest = INFINITY;
        for (uint32_t i = 1; i < count; i++)
            nearest = fmin(nearest, v3_distance(slots[i].position, scene_tip(&c.s, strand)));
        assert_below(nearest, 0.0701);
    }
    scene_destroy(&c.s);
}

TEST(an_accessory_snaps_and_rides) {
    chair c = head(0.07f);
    mane_slot slot = slots[read_slots(&c) - 1];
    uint32_t id = tap(&c, brow, 7);
    assert_int_equal(tap(&c, v3(5, 0, 0), 8), 0);
    mane_brush brush = ball_at(v3_add(slot.position, v3_splat(0.01f)), 0.2f);
    assert_ok(mane_salon_drag(c.salon, &brush, id, NULL));
    assert_int_equal(tap(&c, brow, 8), 2);
    chair_run(&c, 0.3, shaking);
    assert_int_equal(read_worn(&c), 2);
    const vec3 *joint = c.s.points + c.s.rest->offsets[slot.index] + slot.joint;
    assert_int_equal(worn[0].kind, 7);
    assert_below(v3_distance(worn[0].position, *joint), 1e-6);
    assert_above(v3_dot(q_rotate(worn[0].rotation, y_axis), v3_unit(v3_sub(*joint, joint[-1]))),
                 0.9999);
    assert_above(fabsf(q_dot(worn[1].rotation, shaking(c.s.time).rotation)), 0.9999);
    assert_int_equal(tap(&c, *joint, 9), 0);
    assert_int_equal(read_worn(&c), 1);
    scene_destroy(&c.s);
}

TEST(it_falls_with_its_hair_and_undo_brings_it_back) {
    chair c = head(0.07f);
    vec3 place = slots[read_slots(&c) - 1].position;
    uint32_t id = tap(&c, place, 7);
    assert_ok(mane_salon_cut(c.salon, far(v3_scale(place, 0.9f)), place, NULL));
    assert_int_equal(read_worn(&c), 1);
    assert_int_equal(worn[0].mount, MANE_MOUNT_FALLEN);
    assert_below(v3_distance(worn[0].position, place), 1e-6);
    assert_ok(mane_salon_step(c.salon, 5, NULL));
    assert_true(mane_salon_undo(c.salon));
    assert_int_equal(read_worn(&c), 2);
    assert_int_equal(worn[0].id, id);
    assert_near(worn[1].position.y, -1, 1e-5);
    assert_above(q_rotate(worn[1].rotation, z_axis).y, 0.999);
    mane_salon_sweep_floor(c.salon);
    assert_int_equal(read_worn(&c), 1);
    scene_destroy(&c.s);
}

static uint32_t strands_through(const chair *c, vec3 place) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < c->s.rest->count; i++) {
        bool through = false;
        for (uint32_t p = c->s.rest->offsets[i]; p < c->s.rest->offsets[i + 1]; p++)
            through |= v3_distance(c->s.points[p], place) < 0.035f;
        count += through;
    }
    return count;
}

TEST(a_band_gathers_lets_go_and_falls) {
    chair c = head(0.07f);
    vec3 place = {0, 0.14f, -0.05f};
    mane_band_def band = mane_default_band_def();
    uint32_t id = 99;
    band.center = (mane_dvec3){5, 0, 0};
    assert_ok(mane_salon_tie(c.salon, &band, &id, NULL));
    assert_int_equal(id, 0);
    band.center = far(place);
    band.direction = v3(0, 1, -1);
    assert_ok(mane_salon_tie(c.salon, &band, &id, NULL));
    mane_salon_end_stroke(c.salon);
    chair_run(&c, 1, NULL);
    assert_above(strands_through(&c, place), 50);
    assert_int_equal(read_worn(&c), 1);
    assert_below(v3_distance(worn[0].position, place), 1e-6);
    tap(&c, place, 0);
    chair_run(&c, 2, NULL);
    assert_below(strands_through(&c, place), 20);
    assert_true(mane_salon_undo(c.salon));
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, -1, 0}, y_axis, NULL));
    assert_int_equal(read_worn(&c), 1);
    assert_int_equal(worn[0].mount, MANE_MOUNT_FALLEN);
    scene_destroy(&c.s);
}

TEST(a_file_keeps_them) {
    chair c = head(0.07f), loaded = empty_chair(ball_setup());
    mane_band_def band = mane_default_band_def();
    band.center.y = 0.15;
    assert_ok(mane_salon_tie(c.salon, &band, NULL, NULL));
    tap(&c, slots[read_slots(&c) - 1].position, 7);
    tap(&c, brow, 8);
    assert_int_equal(read_worn(&c), 3);
    mane_accessory before[3];
    memcpy(before, worn, sizeof before);
    saved file = {0};
    assert_ok(mane_salon_save(c.salon, &(mane_writer){append_bytes, &file}, NULL));
    assert_ok(mane_salon_load(loaded.s.body, file.bytes, file.size, &loaded.salon, NULL));
    assert_int_equal(read_worn(&loaded), 3);
    assert_memory_equal(worn, before, sizeof before);
    free(file.bytes);
    scene_destroy(&loaded.s);
    scene_destroy(&c.s);
}

TEST(limits_and_bad_input_are_refused) {
    chair c = head(0.001f);
    mane_error error;
    mane_brush all = ball_at(origin, 1);
    for (uint32_t i = 0; i < MANE_MAX_ACCESSORIES; i++)
        assert_ok(mane_salon_attach(c.salon, &all, i, NULL, NULL));
    assert_int_equal(mane_salon_attach(c.salon, &all, 0, NULL, &error), MANE_ERROR_LIMIT);
    assert_ok(mane_salon_detach(c.salon, 5, NULL));
    assert_refused(mane_salon_drag(c.salon, &all, 5, &error), "id 5");
    assert_refused(mane_salon_detach(c.salon, 0, &error), "id 0");
    assert_refused(mane_salon_tap(c.salon, NULL, 0, NULL, &error), "brush");
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_spaced_and_leave_no_gaps),
        cmocka_unit_test(an_accessory_snaps_and_rides),
        cmocka_unit_test(it_falls_with_its_hair_and_undo_brings_it_back),
        cmocka_unit_test(a_band_gathers_lets_go_and_falls),
        cmocka_unit_test(a_file_keeps_them),
        cmocka_unit_test(limits_and_bad_input_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
