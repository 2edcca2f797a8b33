// The mannequin, and the styles on it.
#include "test_grow.h"

static mane_mannequin *mannequin;
static const mane_mesh *bust;
static mane_head head;

static int set_up(void **state) {
    (void)state;
    if (mane_mannequin_create(NULL, &mannequin, NULL) != MANE_OK)
        return 1;
    bust = mane_mannequin_mesh(mannequin);
    return mane_find_head(bust, &head, NULL) != MANE_OK;
}

static int tear_down(void **state) {
    (void)state;
    mane_mannequin_destroy(mannequin);
    return 0;
}

static mane_grow_def styled(mane_style style, uint32_t count) {
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(style, bust, &def, NULL, NULL, NULL));
    def.count = count;
    return def;
}

static vec3 on_head(vec3 p) { return v3_scale(v3_sub(p, head.center), 1 / head.radius); }

static float triangle_distance(vec3 p, const vec3 corners[3]) {
    vec3 normal = v3_unit(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])));
    float to_sides = INFINITY;
    int within = 0;
    for (int i = 0; i < 3; i++) {
        vec3 side = v3_sub(corners[(i + 1) % 3], corners[i]), away = v3_sub(p, corners[i]);
        float share = f_clamp(v3_dot(away, side) / v3_dot(side, side), 0, 1);
        to_sides = f_min(to_sides, v3_length(v3_step(away, side, -share)));
        within += v3_dot(v3_cross(side, away), normal) > 0;
    }
    return within == 3 ? fabsf(v3_dot(v3_sub(p, corners[0]), normal)) : to_sides;
}

// Every triangle is tried against every strand whose box it touches.
static void assert_rooted_and_clear(const mane_groom *groom, const mane_grow_def *def) {
    for (uint32_t i = 0; i < def->count; i++) {
        const vec3 *points = strand_of(groom, i);
        box near = box_padded(box_of(points, def->segments + 1), 0.025f);
        float root = INFINITY, others = INFINITY;
        for (size_t t = 0; t < bust->triangle_count; t++) {
            const uint32_t *index = bust->indices + 3 * t;
            vec3 a = bust->positions[index[0]];
            if (v3_largest(v3_max(v3_sub(near.low, a), v3_sub(a, near.high))) > 0)
                continue;
            const vec3 corners[] = {a, bust->positions[index[1]], bust->positions[index[2]]};
            root = f_min(root, triangle_distance(points[0], corners));
            for (uint32_t k = 1; k <= def->segments; k++)
                if (v3_distance(points[k], a) < 0.025f)
                    others = f_min(others, triangle_distance(points[k], corners));
        }
        assert_below(root, 1e-6);
        assert_above(others, 0.999 * def->clearance);
        for (uint32_t k = 1; k <= def->segments; k++)
            assert_above(v3_distance(points[k - 1], points[k]), 1e-6);
    }
}

TEST(the_mannequin_is_closed_and_faces_outward) {
    assert_between(bust->triangle_count, 20000, 30000);
    // Where every edge is also run the other way, a lopsided function of its ends sums to zero.
    uint64_t balance = 0;
    double agreement = 0;
    for (size_t i = 0; i < 3 * (size_t)bust->triangle_count; i++) {
        uint64_t a = bust->indices[i], b = bust->indices[i - i % 3 + (i + 1) % 3];
        uint64_t c = bust->indices[i - i % 3 + (i + 2) % 3];
        balance += a * a * a * b * b - b * b * b * a * a;
        const vec3 *p = bust->positions;
        vec3 flat = v3_unit(v3_cross(v3_sub(p[b], p[a]), v3_sub(p[c], p[a])));
        agreement += v3_dot(flat, bust->normals[a]) / (3.0 * bust->triangle_count);
        assert_near(v3_length(bust->normals[a]), 1, 1e-5);
        assert_between(bust->uvs[a].x, 0, 1);
        assert_between(bust->uvs[a].y, 0, 1);
    }
    assert_int_equal(balance, 0);
    assert_above(agreement, 0.98);
    assert_below(v3_distance(head.center, v3(0, 1.55f, 0)), 0.015);
    assert_near(head.radius, 0.08, 0.005);
}

TEST(the_mannequin_survives_each_failed_allocation) {
    for (size_t call = 1;; call++) {
        ledger book = {.fail_at = call};
        mane_allocator allocator = ledger_allocator(&book);
        mane_mannequin *made = NULL;
        mane_status status = mane_mannequin_create(&allocator, &made, NULL);
        mane_mannequin_destroy(made);
        assert_int_equal(book.bytes, 0);
        assert_int_equal(status, book.calls < call ? MANE_OK : MANE_ERROR_MEMORY);
        if (status == MANE_OK)
            break;
    }
}

TEST(every_style_is_rooted_on_the_skin_and_clear_of_it) {
    for (mane_style style = 0; style < MANE_STYLE_COUNT; style++) {
        mane_grow_def def = styled(style, 100);
        mane_groom *groom = grown(bust, &def);
        assert_rooted_and_clear(groom, &def);
        // Read back from a file with no head, it must not be turned round.
        mane_faults faults = mane_default_faults();
        assert_ok(mane_groom_inspect(groom, NULL, &faults, NULL));
        if (faults.backward)
            fail_msg("%u strands of %s seem to run backward", faults.backward,
                     mane_style_name(style));
        mane_groom_destroy(groom);
    }
}

TEST(long_hair_is_parted_and_hangs_round_the_face_and_shoulders) {
    mane_grow_def def = styled(MANE_STYLE_LONG, 3000);
    def.parting = 0.3f;
    def.flyaways = 0;
    mane_groom *groom = grown(bust, &def);
    int in_front = 0, behind = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 root = on_head(root_of(groom, i)), tip = on_head(tip_of(groom, i));
        if (root.z > 0.3f && fabsf(root.x - def.parting) > 0.03f)
            assert_true((root.x > def.parting) == (tip.x > 0));
        in_front += tip.y < -2.5f && tip.z > 0.3f;
        behind += tip.y < -2.5f && tip.z < -0.8f;
        for (uint32_t k = 0; k <= def.segments; k++) {
            vec3 p = on_head(strand_of(groom, i)[k]);
            assert_false(p.z > 0.3f && fabsf(p.x) < 0.5f && p.y < 0.1f && p.y > -1.2f);
        }
    }
    assert_above(in_front, 0.25 * def.count);
    assert_above(behind, 0.5 * def.count);
    mane_groom_destroy(groom);
}

TEST(a_bob_has_a_fringe_and_tucks_in) {
    mane_grow_def def = styled(MANE_STYLE_BOB, 2000);
    def.fringe = 0.5f;
    def.flyaways = def.feathering = 0;
    mane_groom *tucked = grown(bust, &def);
    def.tuck = 0;
    mane_groom *straight = grown(bust, &def);
    int fringe = 0;
    double narrowing = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 tip = on_head(tip_of(tucked, i));
        narrowing += (fabsf(on_head(tip_of(straight, i)).x) - fabsf(tip.x)) / def.count;
        if (tip.z > 0.8f && fabsf(tip.x) < 0.3f) {
            assert_near(tip.y, 0.3, 0.07);
            fringe++;
        }
    }
    assert_above(fringe, 30);
    assert_above(narrowing, 0.05);
    mane_groom_destroy(tucked);
    mane_groom_destroy(straight);
}

TEST(a_given_head_turns_the_hairline) {
    mane_head backward = {head.center, head.radius, {0, 0, -2}};
    mane_grow_def def = styled(MANE_STYLE_AFRO, 500);
    def.head = &backward;
    mane_groom *groom = grown(bust, &def);
    int on_face = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 root = on_head(root_of(groom, i));
        assert_false(root.z < -0.8f && root.y < 0.2f);
        on_face += root.z > 0.8f && root.y < 0;
    }
    assert_above(on_face, 20);
    mane_groom_destroy(groom);
}

TEST(steep_skin_is_left_bare) {
    mane_grow_def def = styled(MANE_STYLE_GRASS, 300);
    def.max_slope = 0.2f;
    mane_groom *groom = grown(bust, &def);
    int on_crown = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        float y = on_head(root_of(groom, i)).y;
        assert_false(y > 0.1f && y < 0.95f);
        on_crown += y > 0.95f;
    }
    assert_above(on_crown, 30);
    mane_groom_destroy(groom);
}

TEST(a_style_scales_with_the_head_and_keeps_the_seed) {
    mane_grow_def life = styled(MANE_STYLE_WAVY, 1), giant = mane_default_grow_def();
    mane_head doubled = {head.center, 2 * head.radius, head.facing};
    giant.head = &doubled;
    giant.seed = 7;
    giant.curl_radius = 1;
    mane_hair_def hair = mane_default_hair_def();
    mane_look look = mane_default_look();
    assert_ok(mane_style_apply(MANE_STYLE_WAVY, bust, &giant, &hair, &look, NULL));
    assert_near(giant.length, 2 * life.length, 1e-6);
    assert_near(giant.droop, life.droop / 2, 1e-4);
    assert_near(look.width, 2 * mane_default_look().width, 1e-5);
    assert_true(hair.drape && !hair.pinned);
    assert_between(hair.material.diameter, 1.5e-4, 3e-4);
    assert_int_equal(giant.seed, 7);
    assert_true(giant.curl_radius == 0);

    mane_error error;
    assert_int_equal(mane_style_apply(MANE_STYLE_COUNT, bust, &giant, NULL, NULL, &error),
                     MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "style is 18");
    assert_null(mane_style_name(MANE_STYLE_COUNT));
    assert_string_equal(mane_style_name(MANE_STYLE_PONYTAIL), "ponytail");
}

static uint16_t tie_at(const mane_groom *groom, uint32_t strand, uint32_t point) {
    const mane_strands *strands = mane_groom_strands(groom);
    return strands->ties[strands->offsets[strand] + point];
}

TEST(twin_tails_are_two_and_follow_any_parting) {
    const vec3 zigzag[] = {
        {0, 0.6f, 1}, {0.4f, 1, 0.3f}, {-0.4f, 1, -0.3f}, {0, 0.3f, -1}, {0, -1, -1}};
    mane_grow_def def = styled(MANE_STYLE_TWIN_TAILS, 2000);
    for (int curved = 0; curved < 2;
         curved++, def.parting_points = zigzag, def.parting_point_count = 5) {
        mane_groom *groom = grown(bust, &def);
        int left = 0, crossing = 0;
        for (uint32_t i = 0; i < def.count; i++) {
            vec3 root = on_head(root_of(groom, i)), tip = on_head(tip_of(groom, i));
            assert_false(root.z > 0.6f && root.y < 0.2f && fabsf(root.x) < 0.5f);
            if (tie_at(groom, i, 0) != MANE_PINNED)
                continue;
            left += tip.x > 0;
            assert_above(fabsf(tip.x), 0.6);
            // In front, the zigzag gives hair on the left to the right tail; and behind, the
            // reverse.
            if (fabsf(root.x) > 0.06f && (root.x > 0) != (tip.x > 0)) {
                assert_true(root.y > 0.2f && (root.z > -0.1f) == (root.x > 0));
                crossing++;
            }
        }
        assert_near(left, 0.46 * def.count, 0.04 * def.count);
        assert_true(curved ? crossing > 80 : crossing == 0);
        mane_groom_destroy(groom);
    }
}

TEST(a_braid_is_three_plaits_that_cross_over_and_under) {
    mane_grow_def def = styled(MANE_STYLE_BRAID, 600);
    def.flyaways = def.feathering = def.frizz = 0;
    mane_groom *groom = grown(bust, &def);
    enum { FIRST = 18, END = 44 };
    vec3 middles[END] = {0};
    for (uint32_t i = 0; i < def.count; i++)
        for (uint32_t k = FIRST; k < END; k++)
            middles[k] = v3_step(middles[k], strand_of(groom, i)[k], 1.0f / (float)def.count);
    int at_left = 0, over_inward = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        assert_int_equal(tie_at(groom, i, 0), MANE_PINNED);
        assert_int_equal(tie_at(groom, i, def.segments), MANE_LOOSE);
        // Its own place in its plait is taken off, to leave the plait's course.
        vec3 own = {0};
        for (uint32_t k = FIRST; k < END; k++)
            own = v3_step(own, v3_sub(strand_of(groom, i)[k], middles[k]), 1.0f / (END - FIRST));
        float low = 0, high = 0, weave = 0;
        for (uint32_t k = FIRST + 1; k < END; k++) {
            vec3 off = v3_sub(strand_of(groom, i)[k], middles[k]),
                 last = v3_sub(strand_of(groom, i)[k - 1], middles[k - 1]);
            assert_int_equal(tie_at(groom, i, k), MANE_FIRST_BUNDLE);
            assert_below(v3_length(off), 0.7 * def.ties->width * head.radius);
            low = f_min(low, off.x), high = f_max(high, off.x);
            weave += (fabsf(off.x - own.x) - fabsf(last.x - own.x)) * (off.z + last.z - 2 * own.z);
        }
        assert_above(high - low, 0.02);
        // Each passes over on its way in, as in a plain braid, and under on its way out.
        over_inward += weave > 0;
        at_left += strand_of(groom, i)[30].x > middles[30].x + 0.005f;
    }
    assert_above(over_inward, 0.99 * def.count); // the middle wavers, for the plaits are unequal
    assert_between(at_left, 0.2 * def.count, 0.5 * def.count);
    mane_groom_destroy(groom);
}

TEST(a_bun_is_pinned_and_wound_round_its_tie) {
    mane_grow_def def = styled(MANE_STYLE_BUN, 300);
    def.flyaways = def.feathering = 0;
    mane_groom *groom = grown(bust, &def);
    vec3 tie = strand_of(groom, 0)[8];
    for (uint32_t i = 0; i < def.count; i++) {
        for (uint32_t k = 8; k <= def.segments; k++) {
            assert_int_equal(tie_at(groom, i, k), MANE_PINNED);
            assert_below(v3_distance(strand_of(groom, i)[k], tie), 0.065);
        }
        assert_above(length_of(groom, i), 0.2);
    }
    mane_groom_destroy(groom);
}

TEST(dreadlocks_are_round_ropes) {
    mane_grow_def def = styled(MANE_STYLE_DREADLOCKS, 4000);
    def.flyaways = 0;
    mane_groom *groom = grown(bust, &def);
    int locks = 0;
    for (uint32_t lock = UINT16_MAX; lock > UINT16_MAX - 200; lock--) {
        vec3 points[200], middle = {0}, way = {0};
        int count = 0;
        for (uint32_t i = 0; i < def.count && count < 200; i++)
            if (tie_at(groom, i, 30) == lock) {
                points[count++] = strand_of(groom, i)[30];
                middle = v3_lerp(middle, points[count - 1], 1.0f / (float)count);
                way = v3_add(way, v3_sub(strand_of(groom, i)[32], strand_of(groom, i)[28]));
            }
        if (count < 30)
            continue;
        locks++;
        vec3 across = v3_perpendicular(v3_unit(way));
        for (int turn = 0; turn < 4;
             turn++, across = q_rotate(q_about(v3_unit(way), MN_PI / 4), across)) {
            float low = 0, high = 0;
            for (int i = 0; i < count; i++) {
                float off = v3_dot(v3_sub(points[i], middle), across);
                low = f_min(low, off), high = f_max(high, off);
            }
            assert_between(high - low, def.dreadlock_radius, 3.3 * def.dreadlock_radius);
        }
    }
    assert_above(locks, 50);
    mane_groom_destroy(groom);
}

TEST(a_fade_lengthens_without_steps) {
    mane_grow_def def = styled(MANE_STYLE_FADE, 20000);
    mane_groom *groom = grown(bust, &def);
    double lengths[10] = {0}, counts[10] = {0};
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 root = on_head(root_of(groom, i));
        int band = (int)floorf(10 * (root.y + 0.3f));
        if (root.z < -0.5f && band >= 0 && band < 10)
            lengths[band] += length_of(groom, i), counts[band]++;
    }
    for (int band = 1; band < 10; band++)
        assert_between(lengths[band] / counts[band] / (lengths[band - 1] / counts[band - 1]), 1.05,
                       1.9);
    assert_below(lengths[0] / counts[0], 0.002);
    mane_groom_destroy(groom);
}

// The mannequin's mouth is 70.5 mm below (0, 1.55), and its lips reach 24 mm to each side.
TEST(a_beard_grows_round_the_lips_and_leaves_them_bare) {
    mane_grow_def def = styled(MANE_STYLE_BEARD, 8000);
    mane_groom *groom = grown(bust, &def);
    int above = 0, below = 0, over_lips = 0;
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 root = v3_sub(root_of(groom, i), v3(0, 1.4795f, 0));
        above += fabsf(root.x) < 0.02f && root.y > 0;
        below += fabsf(root.x) < 0.02f && root.y < 0;
        assert_false(fabsf(root.x) < 0.04f && root.y > 0.024f);
        for (uint32_t k = 0; k <= def.segments; k++) {
            vec3 p = v3_sub(strand_of(groom, i)[k], v3(0, 1.4795f, 0));
            over_lips += v3_length(v3(p.x / 0.019f, (p.y + 0.002f) / 0.005f, 0)) < 1;
        }
    }
    assert_above(above, 100);
    assert_above(below, 1000);
    assert_int_equal(over_lips, 0);
    mane_groom_destroy(groom);
}

TEST(brows_arch_and_taper_and_lashes_curl_up_from_the_lids) {
    mane_grow_def def = styled(MANE_STYLE_BROWS, 4000);
    mane_groom *groom = grown(bust, &def);
    box columns[5] = {box_empty(), box_empty(), box_empty(), box_empty(), box_empty()};
    for (uint32_t i = 0; i < def.count; i++) {
        vec3 root = root_of(groom, i);
        assert_between(fabsf(root.x), 0.004, 0.056);
        box *column = &columns[(int)f_clamp((fabsf(root.x) - 0.007f) / 0.01f, 0, 4)];
        *column = box_with(*column, root);
    }
    assert_below(box_size(columns[4]).y, 0.7 * box_size(columns[1]).y);
    assert_above(box_center(columns[2]).y,
                 f_max(box_center(columns[0]).y, box_center(columns[4]).y) + 0.001);
    mane_groom_destroy(groom);

    def = styled(MANE_STYLE_LASHES, 200);
    groom = grown(bust, &def);
    for (uint32_t i = 0; i < def.count; i++) {
        const vec3 *p = strand_of(groom, i);
        float across = 1000 * fabsf(p->x) - 32;
        assert_near(1000 * (p->y - 1.55f), -21 + 0.02f * across * across + 0.07f * across, 2.5);
        assert_above(p[def.segments].y - p[def.segments - 1].y, p[1].y - p[0].y);
    }
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mannequin_is_closed_and_faces_outward),
        cmocka_unit_test(the_mannequin_survives_each_failed_allocation),
        cmocka_unit_test(every_style_is_rooted_on_the_skin_and_clear_of_it),
        cmocka_unit_test(long_hair_is_parted_and_hangs_round_the_face_and_shoulders),
        cmocka_unit_test(a_bob_has_a_fringe_and_tucks_in),
        cmocka_unit_test(a_given_head_turns_the_hairline),
        cmocka_unit_test(steep_skin_is_left_bare),
        cmocka_unit_test(a_style_scales_with_the_head_and_keeps_the_seed),
        cmocka_unit_test(twin_tails_are_two_and_follow_any_parting),
        cmocka_unit_test(a_braid_is_three_plaits_that_cross_over_and_under),
        cmocka_unit_test(a_bun_is_pinned_and_wound_round_its_tie),
        cmocka_unit_test(dreadlocks_are_round_ropes),
        cmocka_unit_test(a_fade_lengthens_without_steps),
        cmocka_unit_test(a_beard_grows_round_the_lips_and_leaves_them_bare),
        cmocka_unit_test(brows_arch_and_taper_and_lashes_curl_up_from_the_lids),

    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
