// Pins and bundles.
#include "salon.h"

// ---- Measures ----

typedef struct section {
    vec3 middle;
    double wide, narrow; // the deviations of its points along its two axes
    double farthest;
} section;

static bool carries(const mane_strands *strands, uint32_t strand, uint32_t point, uint16_t tie) {
    return strands->ties[strands->offsets[strand] + point] == tie;
}

// Of point `at` of the strands whose point `tied` has this tie.
static vec3 middle_of(const mane_strands *strands, const vec3 *points, uint32_t tied, uint16_t tie,
                      uint32_t at) {
    double sum[3] = {0}, count = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        if (carries(strands, i, tied, tie)) {
            vec3 p = points[u_min(strands->offsets[i] + at, strands->offsets[i + 1] - 1)];
            sum[0] += p.x, sum[1] += p.y, sum[2] += p.z, count++;
        }
    return v3((float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count));
}

// Across a bundle, at one point of its strands.
static section section_of(const mane_strands *strands, const vec3 *points, uint32_t at,
                          uint16_t tie) {
    section found = {middle_of(strands, points, at, tie, at), .farthest = 0};
    vec3 axis = v3_unit(v3_sub(found.middle, middle_of(strands, points, at, tie, at - 1)));
    vec3 u = v3_unit(v3_perpendicular(axis)), v = v3_cross(axis, u);
    double uu = 0, vv = 0, uv = 0, count = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        if (carries(strands, i, at, tie)) {
            vec3 off = v3_sub(points[strands->offsets[i] + at], found.middle);
            double x = v3_dot(off, u), y = v3_dot(off, v);
            uu += x * x, vv += y * y, uv += x * y, count++;
            found.farthest = worse(found.farthest, hypot(x, y));
        }
    double spread = hypot((uu - vv) / 2, uv);
    found.wide = sqrt(((uu + vv) / 2 + spread) / count);
    found.narrow = sqrt(((uu + vv) / 2 - spread) / count);
    return found;
}

// The deviation across a band of all the points that it holds. They may slide along it.
static double band_size(const mane_strands *strands, const vec3 *points, uint16_t tie) {
    vec3 sum = origin, way = origin;
    float squares = 0, count = 0;
    uint32_t end = strands->offsets[strands->count];
    for (uint32_t i = 1; i + 1 < end; i++)
        if (strands->ties[i] == tie) {
            sum = v3_add(sum, points[i]), count++;
            way = v3_add(way, v3_sub(points[i], points[i - 1]));
        }
    for (uint32_t i = 1; i + 1 < end; i++) {
        vec3 off = v3_across(v3_step(points[i], sum, -1 / count), v3_unit(way));
        squares += strands->ties[i] == tie ? v3_dot(off, off) : 0;
    }
    return sqrtf(squares / count);
}

typedef struct report {
    double width, thickness; // the most that any section of a bundle changed, as a share
    double escape;           // how far past a bundle's groomed rim any of its points went
    double pin;              // the most that a pinned point moved on the head
    double swing;            // and that any point did
} report;

// Looks at the bundles of every so many strands. `points` are in the head's frame.
static void judge(report *r, const mane_strands *rest, const vec3 *points, uint32_t every) {
    for (uint32_t p = 0; p < rest->offsets[rest->count]; p++) {
        double moved = v3_distance(points[p], rest->points[p]);
        r->swing = worse(r->swing, moved);
        r->pin = worse(r->pin, rest->ties[p] == MANE_PINNED ? moved : 0);
    }
    for (uint32_t i = 0; i < rest->count; i += every)
        for (uint32_t at = 1; at < rest->offsets[i + 1] - rest->offsets[i]; at++) {
            uint16_t tie = rest->ties[rest->offsets[i] + at];
            if (tie < MANE_FIRST_BUNDLE)
                continue;
            section was = section_of(rest, rest->points, at, tie);
            section is = section_of(rest, points, at, tie);
            r->width = worse(r->width, fabs(is.wide / was.wide - 1));
            r->thickness = worse(r->thickness, fabs(is.narrow / was.narrow - 1));
            r->escape = worse(r->escape, is.farthest - was.farthest);
        }
}

enum { RIGID, SKINNED, ON_A_GPU };

// A hard shake of the head, which on a skin bends the neck.
static report shake(scene *s, int way, uint32_t every) {
    report r = {0};
    for (int frame = 1; frame <= 90; frame++) {
        affine head = way == SKINNED ? pose_head(s, head_shaking(frame / 60.0)) : affine_identity();
        scene_step(s, 1.0 / 60, way == SKINNED ? NULL : head_shaking);
        assert_below(scene_stretch(s), 0.05);
        if (frame % 3)
            continue;
        if (way == ON_A_GPU) {
            mane_pose upright = mane_default_pose(), now = head_shaking(s->time);
            assert_ok(mane_body_teleport(s->body, &upright, NULL));
            place_as_a_gpu_would(s, s->points);
            assert_ok(mane_body_teleport(s->body, &now, NULL));
        }
        affine back = affine_inverse(&head);
        for (uint32_t p = 0; p < s->point_count; p++)
            s->points[p] = affine_point(&back, s->points[p]);
        judge(&r, s->rest, s->points, every);
    }
    print_message("width %.1f %%, thickness %.1f %%, escape %.1f mm, pins %.2f mm, swing %.0f mm\n",
                  100 * r.width, 100 * r.thickness, 1e3 * r.escape, 1e3 * r.pin, 1e3 * r.swing);
    return r;
}

static report shake_style(mane_style style, int way, uint32_t strands, uint32_t guides,
                          uint32_t every) {
    figure bust = figure_create(style, strands, guides);
    bust.how.body.mesh_detail = 0.3f;
    mane_influence *influences = way == SKINNED ? rig(&bust, false) : NULL;
    scene s = figure_scene(&bust);
    report r = shake(&s, way, every);
    scene_destroy(&s);
    free(influences);
    figure_destroy(&bust);
    return r;
}

// ---- Styles ----

TEST(a_braid_keeps_its_width_in_a_hard_shake) {
    for (int way = RIGID; way <= ON_A_GPU; way++) {
        report r = shake_style(MANE_STYLE_BRAID, way, 1000, 300, 1000);
        assert_above(r.swing, 0.3);
        assert_below(r.width, 0.15);
        assert_below(r.pin, 1e-3);
    }
}

TEST(a_bun_stays_in_its_place) {
    for (int way = RIGID; way <= ON_A_GPU; way++)
        assert_below(shake_style(MANE_STYLE_BUN, way, 500, 50, 500).pin, 1e-3);
}

TEST(tails_swing_and_stay_inside_their_ties) {
    for (int way = RIGID; way <= ON_A_GPU; way++) {
        report r = shake_style(MANE_STYLE_TWIN_TAILS, way, 600, 60, 50);
        assert_above(r.swing, 0.2);
        assert_below(r.escape, 3e-3);
        assert_below(r.pin, 1e-3);
    }
}

// Its strands are of all lengths, so that a band has a different point of each.
TEST(a_grown_tail_stays_inside_its_lower_bands) {
    figure bust = figure_create(MANE_STYLE_PONYTAIL, 1, 100);
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(MANE_STYLE_PONYTAIL, bust.mesh, &def, NULL, NULL, NULL));
    def.ties =
        &(mane_tie){MANE_TIE_TAIL, true, .point = {0, 0.5f, -1}, .radius = 0.15f, .bands = 3};
    def.tie_count = 1;
    def.tied = false;
    def.count = 1500;
    mane_groom_destroy(bust.groom);
    assert_ok(mane_groom_grow(bust.mesh, &def, &bust.groom, NULL));
    bust.how.body.mesh_detail = 0.3f;
    scene s = figure_scene(&bust);
    double worst = 0, rest = band_size(s.rest, s.points, MANE_FIRST_BUNDLE + 2);
    for (int frame = 0; frame < 90; frame++) {
        scene_step(&s, 1.0 / 60, head_shaking);
        worst = worse(worst, band_size(s.rest, s.points, MANE_FIRST_BUNDLE + 2));
    }
    print_message("its points spread over %.1f mm, from %.1f\n", 1e3 * worst, 1e3 * rest);
    assert_below(worst, 0.15 * 0.08 / sqrt(2)); // as points that fill the tie would
    scene_destroy(&s);
    figure_destroy(&bust);
}

TEST(dreadlocks_stay_round) {
    report r = shake_style(MANE_STYLE_DREADLOCKS, RIGID, 4000, 200, 1000);
    assert_above(r.swing, 0.2);
    assert_below(r.thickness, 0.25);
}

TEST(tied_hair_rests_as_it_was_groomed_and_sleeps_after_a_shake) {
    const mane_style styles[] = {MANE_STYLE_BRAID, MANE_STYLE_DREADLOCKS, MANE_STYLE_TWIN_TAILS};
    for (size_t i = 0; i < COUNT(styles); i++) {
        figure bust = figure_create(styles[i], 600, 200);
        bust.how.body.mesh_detail = 0.3f;
        scene s = figure_scene(&bust);
        gauge depth;
        gauge_create(&depth, bust.mesh);
        double drift = scene_movement(&s, 1, NULL), inside = 0;
        for (int frame = 0; frame < 60; frame++) {
            scene_step(&s, 1.0 / 60, head_shaking);
            inside = worse(inside, share_inside(&depth, s.points + frame, s.point_count - 60, 61));
        }
        print_message("it drifts %.2f mm, and %.2f %% go inside\n", 1e3 * drift, 100 * inside);
        assert_below(drift, 2e-3);
        assert_below(inside, 0.01);
        assert_ok(mane_body_teleport(s.body, &(mane_pose){{0}, q_identity(), {1, 1, 1}}, NULL));
        for (int k = 0; k < 60 && !mane_body_asleep(s.body); k++)
            assert_ok(mane_world_step(s.world, 0.25, NULL));
        assert_true(mane_body_asleep(s.body));
        gauge_destroy(&depth);
        scene_destroy(&s);
        figure_destroy(&bust);
    }
}

// ---- Ropes ----

enum { ROPE_STRANDS = 24, ROPE_SEGMENTS = 20, ROPE_POINTS = ROPE_STRANDS * (ROPE_SEGMENTS + 1) };
static const float rope_length = 0.3f, rope_radius = 0.01f;

typedef struct rope {
    tuft hair;
    uint16_t ties[ROPE_POINTS];
} rope;

// Strands round a cylinder. Each character of `pattern` ties a point: '.' is loose, 'p' pinned, and
// a digit a bundle.
static const mane_strands *lay_rope(rope *made, vec3 root, vec3 way, const char *pattern) {
    made->hair = tuft_create(ROPE_STRANDS, ROPE_SEGMENTS);
    vec3 side = v3_scale(v3_unit(v3_perpendicular(way)), rope_radius);
    for (uint32_t i = 0; i < ROPE_STRANDS; i++)
        tuft_lay(&made->hair, i,
                 v3_add(root, q_rotate(q_about(way, 2 * MN_PI * i / ROPE_STRANDS), side)),
                 v3_scale(way, rope_length), 0);
    for (uint32_t p = 0; p < ROPE_POINTS; p++) {
        char tie = pattern[p % (ROPE_SEGMENTS + 1)];
        made->ties[p] = (uint16_t)(tie == '.' ? MANE_LOOSE : tie == 'p' ? MANE_PINNED : tie - '0');
    }
    made->hair.strands.ties = made->ties;
    return &made->hair.strands;
}

static scene rope_scene(setup how, vec3 root, vec3 way, const char *pattern) {
    static rope made;
    lay_rope(&made, root, way, pattern);
    return scene_create(how, made.hair);
}

static const vec3 down = {0, -1, 0};
static const char whole_rope[] = "222222222222222222222";

static vec3 rope_tip(const scene *s) { return middle_of(s->rest, s->points, 1, 2, ROPE_SEGMENTS); }

// A ring of this radius is as wide as a disc of √2 times that, and so 1 + 8 times as stiff.
TEST(a_bundle_bends_as_one_elastica_and_turns_its_strands_with_it) {
    setup how = bare_setup();
    set_gamma(&how, 9 * 10, rope_length);
    how.hair.guides = 1;
    scene s = rope_scene(how, origin, x_axis, whole_rope);
    scene_run(&s, 12, NULL);
    vec3 exact = v3_scale(v3(0.65635f, -0.70020f, 0), rope_length);
    assert_below(v3_distance(rope_tip(&s), exact) / rope_length, 0.01);
    report r = {0};
    judge(&r, s.rest, s.points, ROPE_STRANDS);
    assert_below(r.thickness, 0.05);
    assert_below(scene_stretch(&s), 0.05);
    scene_destroy(&s);
}

TEST(a_bundle_lies_on_an_obstacle_by_its_own_radius) {
    setup how = bare_setup();
    mane_collider floor = {MANE_PLANE, {0, -0.1f, 0}, {0, 1, 0}, 0};
    how.body.colliders = &floor;
    how.body.collider_count = 1;
    set_gamma(&how, 5000, rope_length);
    scene s = rope_scene(how, origin, x_axis, whole_rope);
    scene_run(&s, 4, NULL);
    assert_between(lowest(&s) + 0.1, 0, 0.006);
    scene_destroy(&s);
}

TEST(a_light_bundle_floats_in_a_pool) {
    double tips[2];
    for (int wet = 0; wet < 2; wet++) {
        setup how = bare_setup();
        how.hair.material.density = 500;
        scene s = rope_scene(how, origin, x_axis, whole_rope);
        mane_water water = mane_default_water();
        water.pools = &(mane_pool){{0, 1, 0}, 2, 2, {0, 0, 0}};
        water.pool_count = (uint32_t)wet;
        assert_ok(mane_world_set_water(s.world, &water, NULL));
        scene_run(&s, 4, NULL);
        tips[wet] = rope_tip(&s).y;
        scene_destroy(&s);
    }
    assert_below(tips[0], -0.1);
    assert_above(tips[1], 0.1);
}

// Shakes a hanging rope, and also gives how far a loose point of it went.
static report shake_rope(const char *pattern, uint32_t guides, uint32_t loose, double *moved) {
    setup how = bare_setup();
    how.hair.hold = 1;
    how.hair.guides = guides;
    scene s = rope_scene(how, v3(0, 0, -0.1f), down, pattern);
    report r = {0};
    *moved = 0;
    for (int frame = 0; frame < 120; frame++) {
        scene_step(&s, 1.0 / 60, shaking);
        judge(&r, s.rest, s.points, ROPE_STRANDS);
        *moved = worse(*moved, v3_distance(s.points[loose], s.rest->points[loose]));
        assert_below(scene_stretch(&s), guides < ROPE_STRANDS ? 0.05 : 1e-4);
    }
    print_message("escape %.1f mm, pins %.1f mm, swing %.0f mm\n", 1e3 * r.escape, 1e3 * r.pin,
                  1e3 * r.swing);
    scene_destroy(&s);
    return r;
}

TEST(a_clip_holds_the_middle_of_a_strand) {
    for (uint32_t guides = 6; guides <= ROPE_STRANDS; guides *= 4) {
        double moved;
        assert_below(shake_rope("..........p..........", guides, ROPE_SEGMENTS, &moved).pin, 3e-3);
        assert_above(moved, 0.1);
    }
}

TEST(bands_down_a_tail_hold_it_together) {
    for (uint32_t guides = 6; guides <= ROPE_STRANDS; guides *= 4) {
        double moved;
        report r = shake_rope("ppp2....3....44....5.", guides, 13, &moved);
        assert_below(r.escape, 5e-3);
        assert_above(moved, 0.1);
    }
}

TEST(strands_of_one_batch_may_be_tied_differently) {
    static rope made;
    const mane_strands *strands = lay_rope(&made, origin, x_axis, ".....................");
    for (uint32_t i = 0; i < ROPE_STRANDS; i++)
        for (uint32_t k = 0; k <= i % 8 * 3 && k <= ROPE_SEGMENTS; k++)
            made.ties[strands->offsets[i] + k] = MANE_PINNED;
    scene mixed = scene_of(bare_setup(), strands);
    scene_run(&mixed, 0.5, swaying);
    for (uint32_t i = 0; i < 8; i++) {
        setup how = bare_setup();
        how.hair.pinned = 3 * i;
        scene alone = scene_create(how, one_strand(strands->points[strands->offsets[i]],
                                                   v3(rope_length, 0, 0), ROPE_SEGMENTS));
        scene_run(&alone, 0.5, swaying);
        assert_below(v3_distance(scene_tip(&mixed, i), scene_tip(&alone, 0)), 1e-3);
        scene_destroy(&alone);
    }
    assert_above(scene_drift(&mixed), 0.1);
    scene_destroy(&mixed);
    tuft_destroy(&made.hair);
}

TEST(any_ties_at_all_stay_finite_and_keep_their_length) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        rng random = rng_stream(seed, 0);
        tuft hair = hedgehog(30, 1 + seed % 9, 0.2f, (float)(seed % 3));
        uint16_t ties[30 * 10];
        for (size_t p = 0; p < COUNT(ties); p++)
            ties[p] = rng_bits(&random) % 3 ? (p ? ties[p - 1] : 2)
                                            : (uint16_t)(rng_bits(&random) % (3 + seed * seed));
        hair.strands.ties = ties;
        setup how = ball_setup();
        how.hair.hold = (float)(seed & 1);
        how.hair.guides = seed & 2 ? 9 : 30;
        how.hair.detail_levels = 1 + seed % 3;
        scene s = scene_create(how, hair);
        assert_ok(mane_hair_set_detail(s.hair, seed % 3, NULL));
        scene_run(&s, 1, shaking);
        assert_below(scene_drift(&s), 1);
        assert_below(scene_stretch(&s), seed & 2 || seed % 3 ? 0.2 : 1e-4);
        scene_destroy(&s);
    }
}

// ---- With everything else ----

static uint64_t hash_after_shake(scene *s) {
    s->time = 0;
    scene_run(s, 0.25, head_shaking);
    return points_hash(s);
}

TEST(the_bits_are_the_same_on_any_simd_from_an_asset_and_after_a_rollback) {
    figure bust = figure_create(MANE_STYLE_BRAID, 200, 40);
    bust.how.body.mesh_detail = 0.1f;
    bust.how.hair.strands = mane_groom_strands(bust.groom);
    assert_ok(mane_preset_apply(MANE_PRESET_THICK, &bust.how.hair, NULL));
    for (int skinned = 0; skinned < 2; skinned++) {
        mane_influence *influences = skinned ? rig(&bust, false) : NULL;
        bust.how.world.simd = MANE_SIMD_SCALAR;
        scene s = figure_scene(&bust);
        uint64_t hash = hash_after_shake(&s);
        size_t size = mane_world_state_size(s.world);
        void *before = malloc(size);
        assert_ok(mane_world_save_state(s.world, before, size, NULL));
        uint64_t later = hash_after_shake(&s);
        assert_ok(mane_world_restore_state(s.world, before, size, NULL));
        assert_true(hash_after_shake(&s) == later);
        free(before);
        mane_world_destroy(s.world);

        ledger book = {0};
        mane_world_def world = mane_default_world_def();
        world.threads = 3;
        world.allocator = ledger_allocator(&book);
        mane_asset *asset;
        saved file = {0};
        assert_ok(mane_asset_create(&world, &bust.how.body, &bust.how.hair, &asset, NULL));
        assert_ok(mane_asset_save(asset, &(mane_writer){append_bytes, &file}, NULL));
        mane_asset_destroy(asset);
        assert_ok(mane_asset_load(&world, file.bytes, file.size, &asset, NULL));
        assert_ok(mane_world_create(&world, &s.world, NULL));
        assert_ok(mane_asset_create_body(asset, s.world, NULL, &s.body, NULL));
        assert_ok(mane_asset_create_hair(asset, s.body, &s.hair, NULL));
        size_t calls = book.calls;
        assert_true(hash_after_shake(&s) == hash);
        assert_int_equal(book.calls, calls);
        mane_asset_destroy(asset);
        scene_destroy(&s);
        assert_int_equal(book.bytes, 0);
        free(file.bytes);
        free(influences);
    }
    figure_destroy(&bust);
}

TEST(running_out_of_memory_leaks_nothing) {
    static rope made;
    setup how = bare_setup();
    how.hair.strands = lay_rope(&made, origin, down, "pp222222222222222....");
    how.hair.guides = 9;
    for (size_t more = 1;; more++) {
        ledger book = {0};
        how.world.allocator = ledger_allocator(&book);
        chair c = empty_chair(how);
        book.fail_at = book.calls + more;
        mane_status status = mane_hair_create(c.s.body, &how.hair, &c.s.hair, NULL);
        mane_world_destroy(c.s.world);
        assert_int_equal(book.bytes, 0);
        if (status == MANE_OK)
            break;
        assert_int_equal(status, MANE_ERROR_MEMORY);
    }
    tuft_destroy(&made.hair);
}

TEST(a_braid_holds_when_it_is_wet_and_at_a_lower_detail) {
    figure bust = figure_create(MANE_STYLE_BRAID, 600, 96);
    bust.how.body.mesh_detail = 0.3f;
    bust.how.hair.detail_levels = 3;
    for (int wet = 0; wet < 2; wet++) {
        scene s = figure_scene(&bust);
        assert_ok(wet ? mane_hair_soak(s.hair, NULL, NULL) : mane_hair_set_detail(s.hair, 2, NULL));
        report r = shake(&s, RIGID, 600);
        assert_above(r.swing, 0.3);
        assert_below(r.width, 0.15);
        assert_below(r.pin, 1e-3);
        scene_destroy(&s);
    }
    figure_destroy(&bust);
}

// The period of a hanging rope's swing, from how long it takes to fall back through the middle.
static double swing_period(chair *c) {
    assert_ok(mane_hair_set_damping(c->s.hair, &(mane_ramp){1, {1}}, NULL));
    assert_ok(mane_world_set_gravity(c->s.world, v3(1, -9.81f, 0), NULL));
    chair_run(c, 2, NULL);
    assert_ok(mane_hair_set_damping(c->s.hair, &(mane_ramp){1, {0}}, NULL));
    assert_ok(mane_world_set_gravity(c->s.world, v3(0, -9.81f, 0), NULL));
    double last = 1, x = 1;
    int frames = 0;
    for (; x > 0 && frames < 100; frames++) {
        chair_run(c, 1.0 / 60, NULL);
        last = x;
        x = rope_tip(&c->s).x;
    }
    return 4 * (frames - x / (x - last)) / 60;
}

TEST(a_cut_bundle_swings_as_a_shorter_one_and_is_saved_and_undone) {
    static rope made;
    setup how = bare_setup();
    how.air.drag = 0;
    how.hair.guides = 8;
    set_gamma(&how, 1e5, rope_length);
    chair c = chair_of(how, NULL, lay_rope(&made, origin, down, whole_rope));
    double whole = swing_period(&c);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, -0.15, 0}, down, NULL));
    mane_salon_end_stroke(c.salon);
    double cut = swing_period(&c);
    assert_near(cut / whole, sqrt(0.5), 0.04);

    saved file = {0};
    assert_ok(mane_salon_save(c.salon, &(mane_writer){append_bytes, &file}, NULL));
    chair again = empty_chair(how);
    assert_ok(mane_salon_load(again.s.body, file.bytes, file.size, &again.salon, NULL));
    again.s.hair = mane_salon_hair(again.salon);
    assert_near(swing_period(&again) / cut, 1, 0.02);
    assert_true(mane_salon_undo(c.salon));
    assert_near(swing_period(&c) / whole, 1, 0.02);
    free(file.bytes);
    scene_destroy(&again.s);
    scene_destroy(&c.s);
    tuft_destroy(&made.hair);
}

TEST(the_salons_tools_leave_a_braid_tied) {
    figure bust = figure_create(MANE_STYLE_BRAID, 400, 64);
    bust.how.body.mesh_detail = 0.3f;
    chair c = chair_of(bust.how, NULL, mane_groom_strands(bust.groom));
    mane_brush everywhere = ball_at(v3(0, 1.45f, -0.1f), 0.3f);
    mane_band_def band = mane_default_band_def();
    band.center = (mane_dvec3){0, 1.68, 0};
    assert_ok(mane_salon_comb(c.salon, &everywhere, (mane_dvec3){0.2, 1.5, -0.1}, NULL));
    assert_ok(mane_salon_tie(c.salon, &band, NULL, NULL));
    assert_ok(mane_salon_gel(c.salon, NULL, 0.3f, NULL));
    report r = {0};
    for (int round = 0; round < 2; round++) {
        for (int frame = 0; frame < 10; frame++) {
            chair_run(&c, 0.05, head_shaking);
            scene_read(&c.s);
            judge(&r, c.s.rest, c.s.points, 400);
        }
        assert_ok(mane_salon_keep_pose(c.salon, NULL));
    }
    print_message("width %.1f %%, pins %.2f mm\n", 100 * r.width, 1e3 * r.pin);
    assert_above(r.swing, 0.1);
    assert_below(r.width, 0.15);
    assert_below(r.pin, 1e-3);
    scene_destroy(&c.s);
    figure_destroy(&bust);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_braid_keeps_its_width_in_a_hard_shake),
        cmocka_unit_test(a_bun_stays_in_its_place),
        cmocka_unit_test(tails_swing_and_stay_inside_their_ties),
        cmocka_unit_test(a_grown_tail_stays_inside_its_lower_bands),
        cmocka_unit_test(dreadlocks_stay_round),
        cmocka_unit_test(tied_hair_rests_as_it_was_groomed_and_sleeps_after_a_shake),
        cmocka_unit_test(a_bundle_bends_as_one_elastica_and_turns_its_strands_with_it),
        cmocka_unit_test(a_bundle_lies_on_an_obstacle_by_its_own_radius),
        cmocka_unit_test(a_light_bundle_floats_in_a_pool),
        cmocka_unit_test(a_clip_holds_the_middle_of_a_strand),
        cmocka_unit_test(bands_down_a_tail_hold_it_together),
        cmocka_unit_test(strands_of_one_batch_may_be_tied_differently),
        cmocka_unit_test(any_ties_at_all_stay_finite_and_keep_their_length),
        cmocka_unit_test(the_bits_are_the_same_on_any_simd_from_an_asset_and_after_a_rollback),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_braid_holds_when_it_is_wet_and_at_a_lower_detail),
        cmocka_unit_test(a_cut_bundle_swings_as_a_shorter_one_and_is_saved_and_undone),
        cmocka_unit_test(the_salons_tools_leave_a_braid_tied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
