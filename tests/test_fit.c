// Carrying a groom from one head to another.
#include "doll.h"
#include "fitting.h"
#include "test_grow.h"

static mane_mannequin *mannequin;
static const mane_mesh *bust;
static mane_head bust_head;

static mane_groom *styled(mane_style style) {
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(style, bust, &def, NULL, NULL, NULL));
    def.count = 600;
    def.width = 1e-4f;
    return grown(bust, &def);
}

static mane_groom *copy_of(const mane_groom *groom, const mane_allocator *allocator) {
    mane_groom *copy;
    assert_ok(mane_groom_create(mane_groom_strands(groom), allocator, &copy, NULL));
    return copy;
}

// The mannequin through a map. The caller frees its positions.
static mane_mesh reshaped(affine map) {
    mane_mesh mesh = *bust;
    vec3 *positions = calloc(mesh.vertex_count, sizeof *positions);
    assert_non_null(positions);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        positions[i] = affine_point(&map, bust->positions[i]);
    mesh.positions = positions;
    mesh.normals = NULL;
    return mesh;
}

TEST(a_groom_stays_as_it_is_on_its_own_head) {
    mane_groom *groom = styled(MANE_STYLE_BOB), *fitted = copy_of(groom, NULL);
    mane_fit_def def = mane_default_fit_def();
    def.from_mesh = bust;
    assert_ok(mane_groom_fit(fitted, bust, &def, NULL));
    assert_below(drift_of(groom, bust_head, fitted, bust_head), 0.01);
    mane_groom_destroy(groom);
    mane_groom_destroy(fitted);
}

TEST(the_old_head_is_inferred_in_any_units_place_and_facing) {
    mane_groom *groom = styled(MANE_STYLE_LONG);
    for (int turns = 0; turns < 8; turns += 3) {
        mane_groom *moved = copy_of(groom, NULL);
        affine away =
            affine_from(v3_splat(37), q_about(v3(0, 1, 0), turns * MN_PI / 4), v3(5, -9, 2));
        assert_ok(mane_groom_transform(moved, &away, NULL));
        assert_ok(mane_groom_fit(moved, bust, NULL, NULL));
        assert_seated(moved, bust);
        assert_below(drift_of(groom, bust_head, moved, bust_head), 0.15);
        assert_near(mane_groom_strands(moved)->widths[0], 1e-4, 1e-5);
        mane_groom_destroy(moved);
    }
    mane_groom_destroy(groom);
}

TEST(a_facing_that_is_given_is_believed) {
    mane_groom *groom = styled(MANE_STYLE_BOB), *turned = copy_of(groom, NULL);
    mane_fit_def def = mane_default_fit_def();
    def.from_facing = v3(0, 0, -1);
    assert_ok(mane_groom_fit(turned, bust, &def, NULL));
    for (uint32_t i = 0; i < count_of(groom); i++)
        if (fabsf(root_of(groom, i).x) > 0.02f)
            assert_true(root_of(groom, i).x * root_of(turned, i).x < 0);
    mane_groom_destroy(groom);
    mane_groom_destroy(turned);
}

TEST(long_hair_goes_round_a_broader_body_and_keeps_its_length) {
    mane_mesh broad = reshaped(affine_from(v3(1.3f, 1, 1.2f), q_identity(), v3_splat(0)));
    mane_groom *groom = styled(MANE_STYLE_LONG), *fitted = copy_of(groom, NULL);
    assert_above(seating_of(groom, &broad).inside, 0.1);
    mane_fit_def def = mane_default_fit_def();
    def.head = &bust_head;
    def.from_head = &bust_head;
    assert_ok(mane_groom_fit(fitted, &broad, &def, NULL));
    assert_seated(fitted, &broad);
    for (uint32_t i = 0; i < count_of(groom); i++)
        assert_between(length_of(fitted, i) / length_of(groom, i), 0.9, 1.2);
    mane_groom_destroy(groom);
    mane_groom_destroy(fitted);
    free((void *)broad.positions);
}

TEST(ties_are_kept_and_a_tail_stays_gathered) {
    mane_groom *tail = styled(MANE_STYLE_PONYTAIL), *fitted;
    mane_strands strands = mane_strands_copy(mane_groom_strands(tail));
    uint16_t *ties = calloc(point_total(tail), sizeof *ties);
    assert_non_null(ties);
    uint32_t knot = MANE_TIE_POINT(strands.offsets[1] - 1);
    for (uint32_t i = 0; i < strands.count; i++)
        ties[strands.offsets[i] + knot] = MANE_FIRST_BUNDLE;
    strands.ties = ties;
    assert_ok(mane_groom_create(&strands, NULL, &fitted, NULL));
    mane_mesh narrow = reshaped(affine_from(v3(0.85f, 1, 1.15f), q_identity(), v3_splat(0)));
    assert_ok(mane_groom_fit(fitted, &narrow, NULL, NULL));
    assert_memory_equal(mane_groom_strands(fitted)->ties, ties, point_total(tail) * sizeof *ties);
    box before = box_empty(), after = box_empty();
    for (uint32_t i = 0; i < strands.count; i++) {
        before = box_with(before, strand_of(tail, i)[knot]);
        after = box_with(after, strand_of(fitted, i)[knot]);
    }
    assert_below(v3_length(box_size(after)), 1.25 * v3_length(box_size(before)));
    mane_groom_destroy(tail);
    mane_groom_destroy(fitted);
    free(ties);
    free((void *)narrow.positions);
}

TEST(on_a_big_head_the_length_goes_by_the_body) {
    doll *d = make_doll(0.45f, affine_identity());
    mane_character *character = character_of(d);
    mane_groom *groom = styled(MANE_STYLE_LONG);
    mane_fit_def def = mane_default_fit_def();
    def.character = character;
    def.from_mesh = bust;
    assert_ok(mane_groom_fit(groom, mane_character_mesh(character), &def, NULL));
    assert_below(seating_of(groom, mane_character_mesh(character)).root_gap, 0.0005);
    // In proportion to the head alone, it would reach the floor.
    assert_between(box_of(strand_of(groom, 0), point_total(groom)).low.y, 0.8, 1.45);
    mane_groom_destroy(groom);
    mane_character_destroy(character);
    free(d);
}

TEST(hair_stays_out_of_parts_that_overlap) {
    doll *d = make_doll(0.08f, affine_identity());
    add_blob(d, NULL, CHEST, v3(0, 1.36f, 0), v3(0.2f, 0.08f, 0.14f), DOLL_RINGS);
    mane_character *character = character_of(d);
    mane_groom *groom = styled(MANE_STYLE_LONG);
    mane_fit_def def = mane_default_fit_def();
    def.character = character;
    assert_ok(mane_groom_fit(groom, mane_character_mesh(character), &def, NULL));
    assert_seated(groom, mane_character_mesh(character));
    mane_groom_destroy(groom);
    mane_character_destroy(character);
    free(d);
}

TEST(hair_stays_under_a_hat) {
    doll *d = make_doll(0.08f, affine_identity());
    hang_blob(d, "Hat", HEAD, d->head.center, v3_splat(0.092f), DOLL_RINGS / 3);
    mane_character *character = character_of(d);
    mane_groom *groom = styled(MANE_STYLE_AFRO);
    mane_fit_def def = mane_default_fit_def();
    def.character = character;
    assert_ok(mane_groom_fit(groom, mane_character_mesh(character), &def, NULL));
    for (const vec3 *point = strand_of(groom, 0); point < strand_of(groom, count_of(groom));
         point++) {
        vec3 out = v3_sub(*point, d->head.center);
        if (v3_unit(out).y > 0.6f)
            assert_below(v3_length(out), 0.092);
    }
    mane_groom_destroy(groom);
    mane_character_destroy(character);
    free(d);
}

TEST(bare_roots_and_repeated_points_are_carried_too) {
    const vec3 a = {0, 1, 0}, b = {1, 0, 0}, c = {0, 0, -1}, e = {-1, 0, 0};
    const vec3 points[] = {a, b, b, c, c, v3_scale(c, 2), e, v3_scale(e, 2), v3_scale(e, 2)};
    mane_strands strands = mane_default_strands();
    strands.count = 4;
    strands.offsets = (const uint32_t[]){0, 1, 3, 6, 9};
    strands.points = points;
    mane_groom *groom;
    assert_ok(mane_groom_create(&strands, NULL, &groom, NULL));
    assert_ok(mane_groom_fit(groom, bust, NULL, NULL));
    assert_below(seating_of(groom, bust).root_gap, 0.0005);
    for (size_t i = 0; i < COUNT(points); i++)
        assert_below(v3_distance(strand_of(groom, 0)[i], bust_head.center), 0.25);
    mane_groom_destroy(groom);
}

TEST(threads_change_no_bit) {
    mane_groom *one = styled(MANE_STYLE_WAVY), *three = copy_of(one, NULL);
    mane_fit_def def = mane_default_fit_def();
    def.threads = 1;
    assert_ok(mane_groom_fit(one, bust, &def, NULL));
    def.threads = 3;
    assert_ok(mane_groom_fit(three, bust, &def, NULL));
    assert_true(same_points(one, three));
    mane_groom_destroy(one);
    mane_groom_destroy(three);
}

static void assert_left_alone(const mane_groom *groom, const mane_mesh *mesh,
                              const mane_fit_def *def, const char *cause) {
    mane_groom *copy = copy_of(groom, NULL);
    mane_error error;
    assert_int_equal(mane_groom_fit(copy, mesh, def, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    assert_true(same_points(copy, groom));
    mane_groom_destroy(copy);
}

TEST(what_cannot_be_fitted_is_refused_and_left_as_it_was) {
    mane_groom *groom = styled(MANE_STYLE_BOB);
    mane_mesh floor = floor_mesh();
    assert_left_alone(groom, NULL, NULL, "mesh is NULL");
    assert_left_alone(groom, &floor, NULL, "found no head");
    mane_fit_def def = mane_default_fit_def();
    def.from_facing = v3(0, 1, 0);
    assert_left_alone(groom, bust, &def, "straight up");
    def = mane_default_fit_def();
    def.from_head = &(mane_head){{500, 0, 0}, 0.08f, {0, 0, 1}};
    assert_left_alone(groom, bust, &def, "1,000 radii");
    assert_ok(mane_groom_set_count(groom, 2, 0, NULL));
    assert_left_alone(groom, bust, NULL, "too few");
    mane_groom_destroy(groom);
}

TEST(each_allocation_may_fail) {
    doll *d = make_doll(0.08f, affine_identity());
    mane_groom *groom = styled(MANE_STYLE_BOB);
    mane_fit_def def = mane_default_fit_def();
    def.threads = 1;
    def.head = &d->head;
    def.from_mesh = bust;
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t nth = 1; status != MANE_OK; nth++) {
        ledger book = {0};
        mane_allocator allocator = ledger_allocator(&book);
        mane_groom *copy = copy_of(groom, &allocator);
        book.fail_at = book.calls + nth;
        status = mane_groom_fit(copy, &d->blobs[0].mesh, &def, NULL);
        assert_true(status == MANE_OK ? nth > 1 : status == MANE_ERROR_MEMORY);
        assert_int_equal(same_points(copy, groom), status != MANE_OK);
        mane_groom_destroy(copy);
        assert_int_equal(book.bytes, 0);
    }
    mane_groom_destroy(groom);
    free(d);
}

int main(void) {
    if (mane_mannequin_create(NULL, &mannequin, NULL))
        return 1;
    bust = mane_mannequin_mesh(mannequin);
    if (mane_find_head(bust, &bust_head, NULL))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_groom_stays_as_it_is_on_its_own_head),
        cmocka_unit_test(the_old_head_is_inferred_in_any_units_place_and_facing),
        cmocka_unit_test(a_facing_that_is_given_is_believed),
        cmocka_unit_test(long_hair_goes_round_a_broader_body_and_keeps_its_length),
        cmocka_unit_test(ties_are_kept_and_a_tail_stays_gathered),
        cmocka_unit_test(on_a_big_head_the_length_goes_by_the_body),
        cmocka_unit_test(hair_stays_out_of_parts_that_overlap),
        cmocka_unit_test(hair_stays_under_a_hat),
        cmocka_unit_test(bare_roots_and_repeated_points_are_carried_too),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(what_cannot_be_fitted_is_refused_and_left_as_it_was),
        cmocka_unit_test(each_allocation_may_fail),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mane_mannequin_destroy(mannequin);
    return failed;
}
