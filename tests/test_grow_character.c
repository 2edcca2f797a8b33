// Styles on characters: their proportions, hats and layers.
#include "doll.h"

enum { STRANDS = 1500 };

static mane_groom *grow_on(const doll *d, mane_style style) {
    mane_character *character = character_of(d);
    const mane_mesh *mesh = mane_character_mesh(character);
    mane_grow_def def = mane_default_grow_def();
    def.character = character;
    assert_ok(mane_style_apply(style, mesh, &def, NULL, NULL, NULL));
    def.count = STRANDS;
    mane_groom *groom;
    assert_ok(mane_groom_grow(mesh, &def, &groom, NULL));
    mane_character_destroy(character);
    return groom;
}

static box bounds_of(const mane_groom *groom) {
    const mane_strands *strands = mane_groom_strands(groom);
    return box_of(strands->points, strands->offsets[strands->count]);
}

static vec3 root_of(const mane_groom *groom, uint32_t strand) {
    return mane_groom_strands(groom)->points[mane_groom_strands(groom)->offsets[strand]];
}

static vec3 mean_tip(const mane_groom *groom) {
    const mane_strands *strands = mane_groom_strands(groom);
    vec3 mean = v3_splat(0);
    for (uint32_t i = 1; i <= STRANDS; i++)
        mean = v3_step(mean, strands->points[strands->offsets[i] - 1], 1.0f / STRANDS);
    return mean;
}

// The doll's shoulders are 1.38 m up, and its chest ends at 1.02.
TEST(long_hair_ends_at_the_shoulder_blades_whatever_the_size_of_the_head) {
    static const float radii[] = {0.085f, 0.2f, 0.5f};
    for (size_t i = 0; i < COUNT(radii); i++) {
        doll *d = make_doll(radii[i], affine_identity());
        mane_groom *groom = grow_on(d, MANE_STYLE_LONG), *tail = grow_on(d, MANE_STYLE_PONYTAIL);
        assert_between(mean_tip(groom).y, 1.15, 1.38);
        assert_above(bounds_of(groom).low.y, 1.02);
        assert_above(bounds_of(groom).high.y, 1.5 + 2 * radii[i]);
        assert_between(bounds_of(tail).low.y, 1.05, 1.5);
        mane_groom_destroy(groom);
        mane_groom_destroy(tail);
        free(d);
    }
}

TEST(the_hair_of_a_big_head_does_not_lie_along_its_outstretched_arms) {
    doll *d = make_doll(0.4f, affine_identity());
    add_blob(d, NULL, ARM, v3(0.9f, 1.4f, 0), v3(0.7f, 0.12f, 0.3f), DOLL_RINGS);
    mane_groom *groom = grow_on(d, MANE_STYLE_LONG);
    const mane_strands *strands = mane_groom_strands(groom);
    uint32_t shelved = 0;
    for (uint32_t i = 1; i <= STRANDS; i++) {
        vec3 tip = strands->points[strands->offsets[i] - 1];
        shelved += tip.x > 0.4f && tip.y > 1.45f;
    }
    assert_below(shelved, 0.01 * STRANDS);
    mane_groom_destroy(groom);
    free(d);
}

TEST(the_face_is_left_bare_whichever_way_it_looks) {
    for (int quarter = 0; quarter < 4; quarter++) {
        affine turned =
            affine_from(v3_splat(1), q_about(v3(0, 1, 0), quarter * MN_PI / 2), v3_splat(0));
        doll *d = make_doll(0.09f, turned);
        mane_groom *groom = grow_on(d, MANE_STYLE_LONG);
        for (uint32_t i = 0; i < STRANDS; i++) {
            vec3 root = v3_sub(root_of(groom, i), d->head.center);
            assert_false(v3_dot(root, turned.z) > 0.07f && root.y < 0.03f);
        }
        mane_groom_destroy(groom);
        free(d);
    }
}

TEST(hair_lies_under_a_hat) {
    for (int is_lined = 0; is_lined < 2; is_lined++) {
        doll *d = make_doll(0.09f, affine_identity());
        vec3 center = v3(0, 1.6f, 0);
        hang_blob(d, "Hat", HEAD, center, v3_splat(0.1f), 6);
        if (is_lined)
            hang_blob(d, "Hat", HEAD, center, v3(-0.097f, 0.097f, 0.097f), 6);
        mane_groom *groom = grow_on(d, MANE_STYLE_LONG);
        const mane_strands *strands = mane_groom_strands(groom);
        uint32_t over = 0, count = strands->offsets[STRANDS];
        for (uint32_t i = 0; i < count; i++)
            over += strands->points[i].y > 1.605f && v3_distance(strands->points[i], center) > 0.1f;
        assert_below(over, 0.002 * count);
        assert_below(bounds_of(groom).low.y, 1.3);
        mane_groom_destroy(groom);
        free(d);
    }
}

TEST(hair_roots_in_the_outermost_skin_and_not_in_glasses) {
    doll *d = make_doll(0.09f, affine_identity());
    add_blob(d, "Scalp", HEAD, d->head.center, v3_splat(0.097f), 4);
    add_blob(d, NULL, HEAD, v3(0.097f, 1.595f, 0), v3(0.003f, 0.004f, 0.06f), DOLL_RINGS);
    mane_groom *groom = grow_on(d, MANE_STYLE_BOB);
    uint32_t on_top = 0;
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 root = v3_sub(root_of(groom, i), d->head.center);
        on_top += root.y > 0.06f;
        if (root.y > 0.06f)
            assert_above(v3_length(root), 0.093);
        if (root.y < 0.03f)
            assert_below(v3_length(root), 0.0901);
    }
    assert_between(on_top, 0.2 * STRANDS, 0.6 * STRANDS);
    mane_groom_destroy(groom);
    free(d);
}

TEST(fur_keeps_off_what_is_held) {
    doll *d = make_doll(0.09f, affine_identity());
    hang_blob(d, NULL, HAND, v3(0.8f, 1.38f, 0.7f), v3(0.1f, 0.1f, 0.4f), DOLL_RINGS);
    mane_groom *groom = grow_on(d, MANE_STYLE_FUR);
    assert_below(bounds_of(groom).high.z, 0.29);
    assert_below(bounds_of(groom).low.y, 0.1);
    mane_groom_destroy(groom);
    free(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_hair_ends_at_the_shoulder_blades_whatever_the_size_of_the_head),
        cmocka_unit_test(the_hair_of_a_big_head_does_not_lie_along_its_outstretched_arms),
        cmocka_unit_test(the_face_is_left_bare_whichever_way_it_looks),
        cmocka_unit_test(hair_lies_under_a_hat),
        cmocka_unit_test(hair_roots_in_the_outermost_skin_and_not_in_glasses),
        cmocka_unit_test(fur_keeps_off_what_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
