// Levels of detail, the choice between them, and bounds.
#include "salon.h"

#include "../bench/dolly.h"

static mane_pose running(double time) {
    mane_pose pose = about_neck(pose_at(0, 0.03 * mn_sin(6 * MN_PI * time), 0,
                                        q_about(y_axis, 0.2 * mn_sin(3 * MN_PI * time))));
    pose.position.z += time < 1 ? 1.5 * time * time : 3 * time - 1.5;
    return pose;
}

static mane_detail detail_of(mane_hair *hair) {
    mane_detail detail;
    assert_ok(mane_hair_read_detail(hair, &detail, NULL));
    return detail;
}

// ---- The levels ----

typedef enum kind { LOOSE, TIED, WET, CUT, SKINNED, KIND_COUNT } kind;

static figure loose, tied;

static int grow_figures(void **state) {
    (void)state;
    loose = figure_create(MANE_STYLE_LONG, 300, 130);
    tied = figure_create(MANE_STYLE_PONYTAIL, 300, 130);
    return 0;
}

static int destroy_figures(void **state) {
    (void)state;
    figure_destroy(&loose);
    figure_destroy(&tied);
    return 0;
}

static chair runner(kind of) {
    figure bust = of == TIED ? tied : loose;
    bust.how.body.mesh_detail = 0.3f;
    mane_influence *influences = of == SKINNED ? rig(&bust, false) : NULL;
    chair c = of == CUT ? chair_of(bust.how, NULL, mane_groom_strands(bust.groom))
                        : (chair){figure_scene(&bust), NULL};
    if (of == CUT) {
        assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 1.4, 0}, v3(0.5f, -1, 0), NULL));
        chair_read(&c);
    }
    if (of == WET)
        assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
    free(influences);
    scene_read(&c.s);
    return c;
}

// The mean distance that the points go in a frame, against the body.
static double run_a_frame(scene *s) {
    static vec3 before[8000];
    memcpy(before, s->points, s->point_count * sizeof(vec3));
    if (mane_body_set_bones(s->body, (affine[]){affine_identity(), affine_identity()}, 2, NULL) ==
        MANE_OK)
        pose_head(s, about_neck(pose_at(0, 0, 0, q_about(x_axis, 0.02 * mn_sin(6 * s->time)))));
    scene_step(s, 1.0 / 60, running);
    double sum = 0;
    for (uint32_t i = 0; i < s->point_count; i++)
        sum += v3_distance(before[i], s->points[i]);
    return sum / s->point_count;
}

// How far the bones' joints are from the guides' points, and their lengths from the groomed ones.
static void measure_bones(const scene *s, double *astray, double *stretch) {
    static affine bones[8000];
    mane_pose own = mane_default_pose();
    assert_ok(mane_hair_read_bones(s->hair, &own, bones, COUNT(bones), NULL));
    uint32_t count, at = 0;
    const uint32_t *guides = mane_hair_guides(s->hair, &count), *offsets = s->rest->offsets;
    double sum = 0;
    for (uint32_t g = 0; g < count; g++)
        for (uint32_t p = offsets[guides[g]], end = offsets[guides[g] + 1]; p + 1 < end;
             p++, at++) {
            sum += v3_distance(bones[at].origin, s->points[p]);
            if (p + 2 < end)
                *stretch =
                    worse(*stretch, fabs(v3_distance(bones[at].origin, bones[at + 1].origin) -
                                         path_length(s->rest->points, p, p + 2)));
        }
    *astray = worse(*astray, sum / at);
}

TEST(any_hair_goes_through_every_level_and_back_with_no_pop) {
    const uint32_t levels[] = {1, 3, 4, MANE_DETAIL_FROZEN, 2, MANE_DETAIL_FROZEN, 0};
    const float shares[] = {1, 0.45f, 0.15f, 0.08f, 0.05f, 0}; // of the work
    for (kind of = LOOSE; of < KIND_COUNT; of++) {
        chair c = runner(of);
        double usual = 0, astray = 0, stretch = 0, last = 0, jerk = 0;
        for (int frame = 0; frame < 70; frame++)
            usual = worse(usual, last = run_a_frame(&c.s));
        float work = detail_of(c.s.hair).work;
        for (size_t i = 0; i < COUNT(levels); i++) {
            assert_ok(mane_hair_set_detail(c.s.hair, levels[i], NULL));
            for (int frame = 0; frame < (levels[i] == MANE_DETAIL_FROZEN ? 65 : 32); frame++) {
                double moved = run_a_frame(&c.s);
                jerk = worse(jerk, fabs(moved - last));
                last = moved;
                assert_below(scene_stretch(&c.s), 0.05);
                if (frame % 8 == 0)
                    measure_bones(&c.s, &astray, &stretch);
            }
            mane_detail detail = detail_of(c.s.hair);
            assert_int_equal(detail.frozen, levels[i] == MANE_DETAIL_FROZEN);
            assert_true(detail.cards == (levels[i] >= MANE_DETAIL_CARDS));
            assert_below(detail.work, shares[levels[i]] * work);
        }
        assert_below(jerk, 0.6 * usual);
        assert_below(stretch, 2e-6);
        assert_below(astray, 0.004);
        scene_destroy(&c.s);
    }
}

// Where the tips of a brush of cantilevers are after two seconds.
static vec3 tip_at(uint32_t level, float hold, float turns, motion *moves) {
    setup how = bare_setup();
    how.hair.hold = hold;
    how.hair.damping.values[0] = 1;
    set_gamma(&how, 3, 0.2);
    tuft hair = tuft_create(1, 32);
    tuft_lay(&hair, 0, origin, v3(0.2f, 0, 0), turns);
    scene s = scene_create(how, hair);
    assert_ok(mane_hair_set_detail(s.hair, level, NULL));
    scene_run(&s, 2, moves);
    assert_below(scene_stretch(&s), 1e-5);
    vec3 tip = scene_tip(&s, 0);
    scene_destroy(&s);
    return tip;
}

TEST(merged_segments_and_long_steps_bend_as_far_and_hold_as_well) {
    for (int curls = 0; curls <= 2; curls += 2) {
        vec3 bent = tip_at(0, 0, (float)curls, NULL);
        assert_below(bent.y, -0.05);
        for (uint32_t level = 2; level < MANE_MAX_DETAIL_LEVELS; level++) {
            // Hair that freezes comes to its own rest, whatever its body does.
            motion *moves = level == MANE_DETAIL_FROZEN ? running : NULL;
            assert_below(v3_distance(tip_at(level, 0, (float)curls, moves), bent), 0.008);
            assert_below(v3_distance(tip_at(level, 1, (float)curls, moves), v3(0.2f, 0, 0)), 0.004);
        }
    }
}

// At 240 frames a second, a swing that is stepped 15 times a second still moves in every one.
TEST(long_steps_are_read_smoothly_and_swing_as_fast) {
    double crossings[2] = {0};
    for (int coarse = 0; coarse < 2; coarse++) {
        setup how = bare_setup();
        how.world.interpolate = true;
        how.air.drag = 0;
        set_gamma(&how, 1e4, 0.5);
        scene s = scene_create(how, one_strand(origin, v3(0, -0.5f, 0), 16));
        assert_ok(mane_hair_set_detail(s.hair, coarse ? MANE_DETAIL_CARDS : 0, NULL));
        scene_run(&s, 0.2, NULL);
        assert_ok(mane_world_set_gravity(s.world, v3(0.5f, -9.81f, 0), NULL));
        float x = 0, speed = 0;
        for (int frame = 0; frame < 240 && !crossings[coarse]; frame++) {
            scene_step(&s, 1.0 / 240, NULL);
            float moved = scene_tip(&s, 0).x - x;
            assert_near(moved, speed, 2e-4);
            x += speed = moved;
            crossings[coarse] = frame > 60 && moved < 0 ? frame / 240.0 : 0;
        }
        scene_destroy(&s);
    }
    // Half of a hanging chain's period, which is 2π / (1.2024 √(g / L)).
    assert_near(crossings[0], 0.59, 0.06);
    assert_near(crossings[1], 0.59, 0.12);
}

TEST(frozen_hair_is_not_stepped_or_uploaded_again) {
    chair c = runner(SKINNED);
    mane_upload_def def = mane_default_upload_def();
    def.thinned = true;
    mane_upload *upload;
    mane_upload_state drawn;
    assert_ok(mane_upload_create(c.s.hair, NULL, &def, &upload, NULL));
    assert_ok(mane_hair_set_detail(c.s.hair, MANE_DETAIL_FROZEN, NULL));
    uint64_t hash = 0;
    for (int frame = 0; frame < 70; frame++) {
        run_a_frame(&c.s);
        assert_ok(mane_upload_update(upload, NULL, &drawn, NULL));
        if (frame < 55 || frame > 64) {
            assert_int_equal(drawn.changed[MANE_UPLOAD_SWAY], frame < 55);
        }
        if (frame == 0 || frame > 64)
            assert_int_equal(drawn.changed[MANE_UPLOAD_ROOTS], frame == 0);
        assert_true(frame <= 64 || hash == mane_world_hash(c.s.world));
        hash = mane_world_hash(c.s.world);
    }
    assert_false(mane_body_asleep(c.s.body));
    scene_step(&c.s, 1.0 / 60, NULL);
    assert_true(mane_body_asleep(c.s.body));
    assert_ok(mane_body_reset(c.s.body, NULL));
    assert_ok(mane_upload_update(upload, NULL, &drawn, NULL));
    assert_true(drawn.changed[MANE_UPLOAD_SWAY]);
    mane_upload_destroy(upload);
    scene_destroy(&c.s);
}

TEST(frozen_fur_turns_with_its_skin) {
    figure bust = figure_create(MANE_STYLE_FUR, 600, 100);
    bust.how.body.mesh_detail = 0.3f;
    mane_influence *influences = rig(&bust, false);
    scene s = figure_scene(&bust);
    assert_ok(mane_hair_set_detail(s.hair, MANE_DETAIL_FROZEN, NULL));
    scene_run(&s, 1.2, NULL);
    affine head = pose_head(&s, about_neck(pose_at(0, 0, 0, q_about(y_axis, 1.2))));
    scene_step(&s, 1.0 / 60, NULL);
    for (uint32_t i = 0; i < s.rest->count; i++) {
        vec3 tip = s.rest->points[s.rest->offsets[i + 1] - 1];
        if (tip.y > 1.52f || tip.y < 1.3f)
            assert_below(
                v3_distance(scene_tip(&s, i), tip.y > 1.4f ? affine_point(&head, tip) : tip),
                0.003);
    }
    scene_destroy(&s);
    free(influences);
    figure_destroy(&bust);
}

TEST(an_asset_that_was_saved_with_one_level_by_default_has_them_all) {
    size_t size;
    char *data = read_or_skip(SOURCE_DIR "/tests/files/asset1_defaults.mane", &size);
    mane_asset *asset;
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    assert_ok(mane_asset_load(NULL, data, size, &asset, NULL));
    assert_ok(mane_world_create(NULL, &world, NULL));
    assert_ok(mane_asset_create_body(asset, world, NULL, &body, NULL));
    assert_ok(mane_asset_create_hair(asset, body, &hair, NULL));
    assert_ok(mane_hair_set_detail(hair, 1, NULL));
    assert_near(detail_of(hair).work, 16, 0); // of its 40 segments
    assert_ok(mane_hair_set_detail(hair, MANE_DETAIL_FROZEN, NULL));
    for (int i = 0; i < 5; i++)
        assert_ok(mane_world_step(world, 0.25, NULL));
    assert_true(detail_of(hair).frozen);
    mane_world_destroy(world);
    mane_asset_destroy(asset);
    free(data);
}

// ---- Choosing ----

enum { CROWD = 12 };

typedef struct crowd {
    mane_world *world;
    mane_body *bodies[CROWD];
    mane_hair *hair[CROWD];
    uint32_t frame;
} crowd;

// They stand along +Z, each half as far again as the last, and are 0.4 m across.
static double place_of(uint32_t i) { return 0.6 * pow(2, i * 0.62); }

static crowd crowd_create(uint32_t threads, uint32_t strands) {
    crowd made = {0};
    setup how = ball_setup();
    how.world.threads = threads;
    how.hair.hold = how.hair.volume = 1;
    how.hair.guides = 200;
    tuft hair = hedgehog(strands, 8, 0.1f, 0);
    how.hair.strands = &hair.strands;
    mane_asset *asset;
    assert_ok(mane_asset_create(&how.world, &how.body, &how.hair, &asset, NULL));
    assert_ok(mane_world_create(&how.world, &made.world, NULL));
    for (uint32_t i = 0; i < CROWD; i++) {
        mane_pose pose = pose_at(0, 0, place_of(i), q_identity());
        assert_ok(mane_asset_create_body(asset, made.world, &pose, &made.bodies[i], NULL));
        assert_ok(mane_asset_create_hair(asset, made.bodies[i], &made.hair[i], NULL));
    }
    mane_asset_destroy(asset);
    tuft_destroy(&hair);
    return made;
}

static void crowd_step(crowd *all) {
    all->frame++;
    for (uint32_t i = 0; i < CROWD; i++) {
        mane_pose pose = pose_at(0, 0, place_of(i), q_about(y_axis, mn_sin(0.1 * all->frame + i)));
        assert_ok(mane_body_set_pose(all->bodies[i], &pose, NULL));
    }
    assert_ok(mane_world_step(all->world, 1.0 / 60, NULL));
}

static mane_view view_from(double z, float way) {
    return (mane_view){{0, 0.1, z}, {0, 0, way}, 0.96f, .aspect = 1.5f, .pixels = 1080};
}

static void look(crowd *all, const mane_view *views, uint32_t count, float budget) {
    mane_detail_def def = mane_default_detail_def();
    def.views = views, def.view_count = count, def.budget = budget;
    assert_ok(mane_world_set_detail(all->world, &def, NULL));
    crowd_step(all);
}

static void assert_levels(const crowd *all, const char *expected) {
    char levels[CROWD + 1] = {0};
    for (uint32_t i = 0; i < CROWD; i++)
        levels[i] = (char)('0' + detail_of(all->hair[i]).level);
    assert_string_equal(levels, expected);
}

TEST(levels_go_by_size_in_the_nearest_view) {
    crowd all = crowd_create(1, 2000);
    crowd_step(&all);
    assert_levels(&all, "000000000000");
    mane_view views[] = {view_from(0, 1), view_from(place_of(CROWD - 1) + 0.6, -1)};
    look(&all, views, 1, FLT_MAX);
    assert_levels(&all, "001233444555");
    assert_near(detail_of(all.hair[5]).pixels, 0.4 * 540 / tan(0.48) / place_of(5), 2);
    mane_detail ahead = detail_of(all.hair[2]);
    look(&all, views, 2, FLT_MAX);
    assert_levels(&all, "001233444550");

    // A camera that trembles at a border crosses it once.
    for (int i = 0; i < 4; i++) {
        views[0] = view_from(i % 2 ? 0 : -0.15, 1);
        look(&all, views, 1, FLT_MAX);
        assert_int_equal(detail_of(all.hair[1]).level, 1);
    }
    // Turning away leaves as many strands to be drawn, for shadows and for turning back.
    views[0] = view_from(0, -1);
    look(&all, views, 1, FLT_MAX);
    assert_levels(&all, "333444444555");
    assert_int_equal(detail_of(all.hair[2]).strand_count, ahead.strand_count);

    views[0] = (mane_view){{0, 0, 0}, {0, 0, 1}, .height = 2, .aspect = 1, .pixels = 1000};
    look(&all, views, 1, FLT_MAX);
    assert_levels(&all, "222222222222");
    assert_ok(mane_hair_set_detail(all.hair[3], 4, NULL));
    assert_ok(mane_world_set_detail(all.world, NULL, NULL));
    crowd_step(&all);
    assert_levels(&all, "000400000000");
    mane_world_destroy(all.world);
}

TEST(a_budget_is_kept_and_used_and_the_small_give_way_first) {
    crowd all = crowd_create(1, 200);
    float full = detail_of(all.hair[0]).work;
    assert_near(full, 200 * 8, 0);
    mane_view view = view_from(0, 1);
    for (uint32_t views = 0; views < 2; views++)
        for (int i = 0; i < 8; i++) {
            float budget = full * (const float[]){2.5f, 0.3f, 1.4f, 0, 0.9f, 0.05f, 2, 1.1f}[i];
            uint32_t levels[CROWD];
            for (int again = 0; again < 2; again++) {
                look(&all, &view, views, budget);
                float work = 0;
                for (uint32_t k = 0; k < CROWD; k++) {
                    mane_detail detail = detail_of(all.hair[k]);
                    assert_true(!again || detail.level == levels[k]);
                    assert_true(!k || detail.level >= levels[k - 1]);
                    levels[k] = detail.level;
                    work += detail.work;
                }
                assert_between(work, 0.25 * budget, budget);
            }
        }
    mane_world_destroy(all.world);
}

static uint64_t play(crowd *all, int frames) {
    for (int i = 0; i < frames; i++) {
        mane_view view = view_from(0.05 * all->frame, all->frame / 25 % 2 ? -1 : 1);
        if (all->frame % 4)
            crowd_step(all);
        else
            look(all, &view, 1, 3000);
    }
    uint64_t hash = mane_world_hash(all->world);
    for (uint32_t i = 0; i < CROWD; i++) {
        static vec3 points[400 * 9];
        assert_ok(
            mane_hair_read_points(all->hair[i], NULL, points, sizeof(vec3), COUNT(points), NULL));
        hash = digest_bytes(hash + detail_of(all->hair[i]).strand_count, points, sizeof points);
    }
    return hash;
}

TEST(detail_rolls_back_and_owes_nothing_to_threads) {
    crowd all = crowd_create(1, 400), other = crowd_create(3, 400);
    assert_int_equal(play(&all, 66), play(&other, 66));
    size_t size = mane_world_state_size(all.world);
    void *kept = malloc(size);
    assert_ok(mane_world_save_state(all.world, kept, size, NULL));
    uint64_t future = play(&all, 30);
    play(&other, 50);
    assert_ok(mane_world_restore_state(other.world, kept, size, NULL));
    other.frame = 66;
    assert_int_equal(play(&other, 30), future);
    free(kept);
    mane_world_destroy(all.world);
    mane_world_destroy(other.world);
}

TEST(bad_views_and_short_buffers_are_refused) {
    scene s = scene_create(bare_setup(), hedgehog(20, 4, 0.1f, 0));
    mane_error error;
    mane_view views[] = {view_from(NAN, 1), view_from(0, 0), view_from(0, 1),
                         view_from(0, 1),   view_from(0, 1), view_from(0, 1)};
    views[2].fov = views[3].aspect = views[4].pixels = 0, views[5].height = 1;
    const char *causes[] = {"position", "direction", "fov", "aspect", "pixels", "height"};
    mane_detail_def def = mane_default_detail_def();
    def.view_count = 1;
    assert_refused(mane_world_set_detail(s.world, &def, &error), "views");
    for (size_t i = 0; i < COUNT(views); i++) {
        def.views = &views[i];
        assert_refused(mane_world_set_detail(s.world, &def, &error), causes[i]);
    }
    def.view_count = MANE_MAX_VIEWS + 1;
    assert_refused(mane_world_set_detail(s.world, &def, &error), "view_count");
    def.view_count = 0, def.budget = -1;
    assert_refused(mane_world_set_detail(s.world, &def, &error), "budget");
    uint32_t order[19];
    assert_refused(mane_hair_read_order(s.hair, order, COUNT(order), &error), "strands");
    assert_refused(mane_hair_read_drawn_points(s.hair, NULL, 21, s.points, sizeof(vec3),
                                               s.point_count, &error),
                   "strand_count");
    assert_refused(mane_hair_read_bounds(s.hair, NULL, NULL, s.points, &error), "low");
    scene_destroy(&s);
}

// ---- Drawing ----

TEST(the_drawn_strands_are_those_of_a_whole_read_and_of_an_upload) {
    enum { STRANDS = 6000, POINTS = 9 };
    static uint32_t order[STRANDS];
    static vec3 whole[STRANDS][POINTS], part[STRANDS][POINTS];
    static float groomed[STRANDS][POINTS][4];
    crowd all = crowd_create(1, STRANDS);
    mane_view view = view_from(0, 1);
    for (int frame = 0; frame < 20; frame++)
        look(&all, &view, 1, FLT_MAX);
    for (uint32_t i = 0; i < CROWD; i += 3) {
        mane_hair *hair = all.hair[i];
        mane_detail detail = detail_of(hair);
        assert_near(detail.widening * (double)detail.strand_count, STRANDS, 0.01);
        assert_true(i ? detail.strand_count <= STRANDS * 3 / i : detail.strand_count == STRANDS);
        memset(part, 0, sizeof part);
        assert_ok(mane_hair_read_order(hair, order, STRANDS, NULL));
        assert_ok(mane_hair_read_points(hair, NULL, whole, sizeof(vec3), STRANDS * POINTS, NULL));
        assert_ok(mane_hair_read_drawn_points(hair, NULL, detail.strand_count, part, sizeof(vec3),
                                              STRANDS * POINTS, NULL));
        bool listed[STRANDS] = {0};
        uint32_t written = 0;
        for (uint32_t k = 0; k < STRANDS; k++) {
            assert_false(listed[order[k]]);
            listed[order[k]] = true;
            written += part[k][0].z != 0;
            if (k < detail.strand_count)
                assert_memory_equal(part[order[k]], whole[order[k]], sizeof *part);
        }
        assert_below(written, detail.strand_count + 8);

        mane_upload_def def = mane_default_upload_def();
        def.thinned = true;
        mane_upload *upload;
        mane_upload_state drawn;
        assert_ok(mane_upload_create(hair, NULL, &def, &upload, NULL));
        assert_ok(mane_upload_update(upload, NULL, &drawn, NULL));
        assert_near(drawn.strand_count, detail.strand_count, 1);
        assert_int_equal(drawn.point_count, drawn.strand_count * POINTS);
        assert_near(mane_upload_widening(upload) / detail.widening, 1, 0.01);
        assert_ok(mane_upload_read(upload, MANE_UPLOAD_GROOMED, groomed, sizeof groomed, NULL));
        for (uint32_t k = 0; k < STRANDS; k++) {
            const vec3 *rest = mane_hair_strands(hair)->points + (size_t)order[k] * POINTS;
            assert_true(groomed[k][1][0] == rest[1].x - rest[0].x);
        }
        mane_upload_destroy(upload);
    }
    mane_world_destroy(all.world);
}

TEST(no_change_of_level_alters_the_covered_area_in_a_dolly) {
    dolly_changes changes = dolly((dolly_def){MANE_STYLE_LONG, 2500, 200, 400, .every = 60});
    assert_int_equal(changes.levels, MANE_MAX_DETAIL_LEVELS);
    assert_between(changes.strands, 1e-5, 0.03);
    assert_between(changes.cards, 1e-5, 0.03);
}

// Its points are read before the bounds ever are, so that none is held in by them.
TEST(the_bounds_of_real_hair_hold_it_unaided_and_are_tight) {
    for (kind of = LOOSE; of < KIND_COUNT; of++)
        for (uint32_t level = 0; level < MANE_MAX_DETAIL_LEVELS; level += 4) {
            chair free_hair = runner(of), bounded = runner(of);
            assert_ok(mane_hair_set_detail(free_hair.s.hair, level, NULL));
            assert_ok(mane_hair_set_detail(bounded.s.hair, level, NULL));
            for (int frame = 0; frame < 50; frame++) {
                mane_pose own = mane_default_pose();
                box bounds, exact = box_of(free_hair.s.points, free_hair.s.point_count);
                assert_ok(
                    mane_hair_read_bounds(bounded.s.hair, &own, &bounds.low, &bounds.high, NULL));
                assert_below(v3_largest(v3_max(v3_sub(bounds.low, exact.low),
                                               v3_sub(exact.high, bounds.high))),
                             0);
                assert_below(v3_length(box_size(bounds)) / v3_length(box_size(exact)), !frame ? 1.3
                                                                                       : of == CUT
                                                                                           ? 2.6
                                                                                           : 1.9);
                run_a_frame(&free_hair.s);
                run_a_frame(&bounded.s);
            }
            assert_int_equal(points_hash(&bounded.s), points_hash(&free_hair.s));
            scene_destroy(&free_hair.s);
            scene_destroy(&bounded.s);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_hair_goes_through_every_level_and_back_with_no_pop),
        cmocka_unit_test(merged_segments_and_long_steps_bend_as_far_and_hold_as_well),
        cmocka_unit_test(long_steps_are_read_smoothly_and_swing_as_fast),
        cmocka_unit_test(frozen_hair_is_not_stepped_or_uploaded_again),
        cmocka_unit_test(frozen_fur_turns_with_its_skin),
        cmocka_unit_test(an_asset_that_was_saved_with_one_level_by_default_has_them_all),
        cmocka_unit_test(levels_go_by_size_in_the_nearest_view),
        cmocka_unit_test(a_budget_is_kept_and_used_and_the_small_give_way_first),
        cmocka_unit_test(detail_rolls_back_and_owes_nothing_to_threads),
        cmocka_unit_test(bad_views_and_short_buffers_are_refused),
        cmocka_unit_test(the_drawn_strands_are_those_of_a_whole_read_and_of_an_upload),
        cmocka_unit_test(no_change_of_level_alters_the_covered_area_in_a_dolly),
        cmocka_unit_test(the_bounds_of_real_hair_hold_it_unaided_and_are_tight),
    };
    return cmocka_run_group_tests(tests, grow_figures, destroy_figures);
}
