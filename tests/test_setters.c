// Changing a running hair or body, against one that was made that way.
#include "salon.h"

static tuft curly(void) { return hedgehog(200, 8, 0.2f, 1); }

static chair head_of(setup how, bool edited) {
    mane_salon_def def = mane_default_salon_def();
    def.max_length = 0.25f;
    return edited ? chair_create(how, &def, curly()) : (chair){scene_create(how, curly()), NULL};
}

static uint64_t shaken(chair *c) {
    chair_run(c, 0.5, shaking);
    return digest_bytes(0, c->s.points, c->s.point_count * sizeof(vec3));
}

static const mane_collider hat[] = {{MANE_CAPSULE, {-0.1f, 0.2f, 0}, {0.1f, 0.2f, 0}, 0.03f},
                                    {MANE_SPHERE, {0, 0, 0}, {0, 0, 0}, 0.102f},
                                    {MANE_PLANE, {0, -0.02f, 0}, {0, 1, 0}, 0}};

typedef enum setting { MATERIAL, HOLD, VOLUME, COLLIDERS, SETTINGS } setting;

static setup plain(void) {
    setup how = ball_setup();
    how.hair.guides = 40;
    how.hair.grip = 2;
    how.hair.pinned = 1;
    how.hair.hold = 0.25f;
    how.hair.volume = 0.5f;
    return how;
}

static setup changed(setting which) {
    setup how = plain();
    if (which == MATERIAL)
        how.hair.material = (mane_material){1e-4f, 1000, 8e9f, 2e9f, 0.6f};
    how.hair.hold = which == HOLD ? 0.9f : how.hair.hold;
    how.hair.volume = which == VOLUME ? 3 : how.hair.volume;
    if (which == COLLIDERS) {
        how.body.colliders = hat;
        how.body.collider_count = COUNT(hat);
    }
    return how;
}

static void set(chair *c, setting which, const setup *to) {
    assert_ok(which == MATERIAL ? mane_hair_set_material(c->s.hair, &to->hair.material, NULL)
              : which == HOLD   ? mane_hair_set_hold(c->s.hair, to->hair.hold, NULL)
              : which == VOLUME ? mane_hair_set_volume(c->s.hair, to->hair.volume, NULL)
                                : mane_body_replace_colliders(c->s.body, to->body.colliders,
                                                              to->body.collider_count, NULL));
}

TEST(a_setter_gives_the_bits_of_a_hair_that_was_made_so) {
    for (int edited = 0; edited < 2; edited++)
        for (setting which = 0; which < SETTINGS; which++) {
            // New growth is laid over the colliders that there are when the salon is made.
            if (edited && which == COLLIDERS)
                continue;
            setup to = changed(which);
            chair made = head_of(to, edited), c = head_of(plain(), edited);
            chair left = head_of(plain(), edited);
            set(&c, which, &to);
            uint64_t hash = shaken(&c);
            assert_int_equal(hash, shaken(&made));
            assert_int_not_equal(hash, shaken(&left));
            scene_destroy(&made.s);
            scene_destroy(&left.s);
            scene_destroy(&c.s);
        }
}

static scene sleeping_beam(setup how) {
    how.world.sleep = true;
    scene s = scene_create(how, one_strand(origin, v3(0.1f, 0, 0), 16));
    scene_run(&s, 8, NULL);
    assert_true(mane_body_asleep(s.body));
    return s;
}

TEST(sleeping_hair_wakes_and_comes_to_the_rest_of_one_that_was_made_so) {
    setup stiff = bare_setup(), soft = stiff;
    set_gamma(&stiff, 0.5, 0.1);
    set_gamma(&soft, 5, 0.1);
    scene s = sleeping_beam(stiff), made = sleeping_beam(soft);
    assert_ok(mane_hair_set_material(s.hair, &stiff.hair.material, NULL));
    assert_ok(mane_hair_set_hold(s.hair, 0, NULL));
    assert_ok(mane_hair_set_volume(s.hair, 0, NULL));
    assert_true(mane_body_asleep(s.body));
    assert_above(farthest_apart(s.points, made.points, s.point_count), 0.02);

    assert_ok(mane_hair_set_material(s.hair, &soft.hair.material, NULL));
    scene_run(&s, 8, NULL);
    assert_below(farthest_apart(s.points, made.points, s.point_count), 1e-4);
    assert_ok(mane_hair_set_hold(s.hair, 1, NULL));
    scene_run(&s, 8, NULL);
    assert_below(scene_drift(&s), 1e-4);
    scene_destroy(&made);
    scene_destroy(&s);
}

TEST(held_hair_that_is_given_volume_later_does_not_swell) {
    setup how = ball_setup();
    how.hair.hold = 1;
    scene s = scene_create(how, hedgehog(3000, 8, 0.05f, 0));
    scene_run(&s, 0.1, NULL);
    assert_ok(mane_hair_set_volume(s.hair, 4, NULL));
    scene_run(&s, 0.5, NULL);
    assert_below(scene_drift(&s), 1e-5);
    scene_destroy(&s);
}

TEST(new_colliders_lift_hair_and_it_falls_when_they_go) {
    setup how = bare_setup();
    set_gamma(&how, 50, 0.1);
    scene s = sleeping_beam(how);
    double hanging = lowest(&s);
    assert_below(hanging, -0.07);
    mane_collider floor[] = {mane_sphere(v3(1, 1, 1), 0.1f), mane_plane(v3(0, -0.05f, 0), y_axis)};
    assert_ok(mane_body_replace_colliders(s.body, floor, 2, NULL));
    scene_run(&s, 3, NULL);
    assert_near(lowest(&s), -0.049, 5e-4);
    floor[1].a.y = -0.04f;
    assert_ok(mane_body_set_colliders(s.body, floor, 2, NULL));
    scene_run(&s, 3, NULL);
    assert_near(lowest(&s), -0.039, 5e-4);
    assert_ok(mane_body_replace_colliders(s.body, NULL, 0, NULL));
    scene_run(&s, 8, NULL);
    assert_near(lowest(&s), hanging, 1e-4);
    scene_destroy(&s);
}

TEST(settings_are_rolled_back) {
    for (int edited = 0; edited < 2; edited++)
        for (setting which = 0; which < SETTINGS; which++) {
            setup from = plain(), to = changed(which);
            chair c = head_of(from, edited);
            chair_run(&c, 0.2, swaying);
            size_t size = mane_world_state_size(c.s.world);
            void *saved_state = malloc(size);
            assert_ok(mane_world_save_state(c.s.world, saved_state, size, NULL));
            double time = c.s.time;
            uint64_t hash = shaken(&c);
            set(&c, which, &to);
            shaken(&c);
            if (which == COLLIDERS) {
                mane_error error;
                assert_ok(mane_body_replace_colliders(c.s.body, hat, 1, NULL));
                assert_refused(mane_world_restore_state(c.s.world, saved_state, size, &error),
                               "other bodies");
                set(&c, which, &from);
            }
            assert_ok(mane_world_restore_state(c.s.world, saved_state, size, NULL));
            c.s.time = time;
            assert_int_equal(shaken(&c), hash);
            free(saved_state);
            scene_destroy(&c.s);
        }
}

TEST(a_refused_setting_changes_nothing) {
    ledger book = {0};
    setup how = plain();
    how.world.allocator = ledger_allocator(&book);
    chair c = head_of(how, false), left = head_of(plain(), false);
    mane_error error;
    mane_material material = changed(MATERIAL).hair.material;
    material.friction = -1;
    mane_collider lost = mane_sphere(origin, NAN);
    assert_refused(mane_hair_set_material(c.s.hair, &material, &error), "friction");
    assert_refused(mane_hair_set_material(c.s.hair, NULL, &error), "material");
    assert_refused(mane_hair_set_hold(c.s.hair, 1.5f, &error), "hold");
    assert_refused(mane_hair_set_volume(c.s.hair, NAN, &error), "volume");
    assert_refused(mane_hair_set_volume(NULL, 1, &error), "hair");
    assert_refused(mane_body_replace_colliders(c.s.body, &lost, 1, &error), "radius");
    assert_refused(mane_body_replace_colliders(c.s.body, NULL, 1, &error), "colliders");
    for (size_t failing = 1; failing <= 2; failing++) {
        book.fail_at = book.calls + failing;
        assert_int_equal(mane_body_replace_colliders(c.s.body, hat, 3, NULL), MANE_ERROR_MEMORY);
    }
    assert_int_equal(shaken(&c), shaken(&left));
    scene_destroy(&left.s);
    scene_destroy(&c.s);
    assert_int_equal(book.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_setter_gives_the_bits_of_a_hair_that_was_made_so),
        cmocka_unit_test(sleeping_hair_wakes_and_comes_to_the_rest_of_one_that_was_made_so),
        cmocka_unit_test(held_hair_that_is_given_volume_later_does_not_swell),
        cmocka_unit_test(new_colliders_lift_hair_and_it_falls_when_they_go),
        cmocka_unit_test(settings_are_rolled_back),
        cmocka_unit_test(a_refused_setting_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
