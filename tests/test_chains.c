// Chains of bones: which strands they lie along, their weights, their poses and their springs.
#include "doll.h"

enum { STRANDS = 120, POINTS = 13, ALL = STRANDS * POINTS, MOST_JOINTS = 80 };

// Hair that falls round a doll's head: in front of each shoulder, and down its back.
typedef struct wig {
    doll *doll;
    mane_character *character;
    uint32_t offsets[STRANDS + 1], guides[STRANDS / 3];
    vec3 points[ALL];
    uint16_t ties[ALL];
    mane_strand_place places[ALL];
    mane_influence influences[ALL];
    mane_strands strands;
    mane_hair_def hair_def;
    mane_chained_hair hair;
    mane_chains_def def;
} wig;

static void lay_strand(wig *w, uint32_t strand, float length) {
    double round = 0.9 + (2 * MN_PI - 1.8) * strand / (STRANDS - 1);
    vec3 out = v3((float)sin(round), 0, (float)cos(round));
    for (uint32_t i = 0; i < POINTS; i++) {
        float along = (float)i / (POINTS - 1), tilt = f_min(0.5f + along * length / 0.1f, 1.57f);
        float fall = f_max(along * length - 0.107f, 0), radius = i ? 0.1f : 0.09f;
        vec3 p = v3_step(v3_step(w->doll->head.center, out, radius * sinf(tilt)), v3(0, 1, 0),
                         radius * cosf(tilt) - fall);
        p.z += (out.z > 0 ? 0.11f : -0.12f) * f_min(fall / 0.15f, 1) * (1 - 0.6f * fabsf(out.z));
        w->points[strand * POINTS + i] = p;
    }
    w->offsets[strand + 1] = (strand + 1) * POINTS;
    const vec3 *own = w->points + w->offsets[strand];
    mane_strand_place *places = w->places + w->offsets[strand];
    for (uint32_t i = 0; i < POINTS; i++)
        places[i] = (mane_strand_place){
            strand, i ? places[i - 1].along + v3_distance(own[i - 1], own[i]) : 0};
    for (uint32_t i = 0; i < POINTS; i++)
        places[i].along /= places[POINTS - 1].along;
}

static wig *make_wig(float length, affine stored) {
    wig *w = calloc(1, sizeof *w);
    assert_non_null(w);
    w->doll = make_doll(0.09f, stored);
    w->character = character_of(w->doll);
    for (uint32_t i = 0; i < STRANDS; i++) {
        lay_strand(w, i, length);
        w->guides[i / 3] = i / 3 * 3;
    }
    w->strands = (mane_strands){sizeof w->strands, STRANDS, w->offsets, w->points, .ties = w->ties};
    w->hair_def = mane_default_hair_def();
    w->hair_def.strands = &w->strands;
    w->hair = (mane_chained_hair){&w->hair_def, w->guides, COUNT(w->guides)};
    w->def = mane_default_chains_def();
    w->def.hair = &w->hair;
    w->def.hair_count = 1;
    w->def.character = w->character;
    return w;
}

static mane_chains *chain_wig(wig *w) {
    mane_chains *chains = NULL;
    assert_ok(mane_chains_create(&w->def, &chains, NULL));
    assert_ok(mane_chains_bind(chains, w->points, w->places, ALL, w->influences, NULL));
    return chains;
}

static void free_wig(wig *w, mane_chains *chains) {
    mane_chains_destroy(chains);
    mane_character_destroy(w->character);
    free(w->doll);
    free(w);
}

// The skinning matrix of each joint for these points, with the head in its bind pose.
static void skin_matrices(const wig *w, const mane_chains *chains, const vec3 *points,
                          affine *matrices) {
    mane_skeleton skeleton = mane_chains_skeleton(chains);
    mane_strands posed = w->strands;
    posed.points = points;
    mane_joint_pose poses[MOST_JOINTS];
    affine places[MOST_JOINTS];
    assert_ok(mane_chains_pose(chains, &(const mane_strands *){&posed}, poses, MOST_JOINTS, NULL));
    for (uint32_t i = 0; i < skeleton.joint_count; i++) {
        const mane_joint *joint = &skeleton.joints[i];
        affine own = affine_from(v3_splat(1), poses[i].rotation, poses[i].translation);
        places[i] = joint->bind;
        for (uint32_t k = 0; joint->strand != MANE_NONE && k < i; k++)
            if (skeleton.joints[k].node == joint->parent)
                places[i] = affine_mul(&places[k], &own);
        affine back = affine_inverse(&joint->bind);
        matrices[i] = affine_mul(&places[i], &back);
    }
}

static vec3 skinned(const wig *w, const affine *matrices, uint32_t point) {
    vec3 sum = v3_splat(0);
    for (int k = 0; k < 4; k++)
        sum = v3_step(sum, affine_point(&matrices[w->influences[point].bones[k]], w->points[point]),
                      w->influences[point].weights[k]);
    return sum;
}

// Bends all that hangs backward, by an angle at the tips.
static void blow(const wig *w, float angle, vec3 *points) {
    for (uint32_t i = 0; i < ALL; i++) {
        float share = f_max((float)(i % POINTS) - 3, 0) / (POINTS - 4);
        points[i] = i % POINTS
                        ? v3_add(points[i - 1], q_rotate(q_about(v3(1, 0, 0), angle * share),
                                                         v3_sub(w->points[i], w->points[i - 1])))
                        : w->points[i];
    }
}

static float weight_on_chains(const mane_chains *chains, const mane_influence *influence) {
    float weight = 0;
    for (int k = 0; k < 4; k++)
        if (mane_chains_skeleton(chains).joints[influence->bones[k]].strand != MANE_NONE)
            weight += influence->weights[k];
    return weight;
}

TEST(chains_lie_along_guides_under_the_head_and_keep_to_any_budget) {
    wig *w = make_wig(0.4f, affine_identity());
    static const uint32_t budgets[] = {0, 1, 2, 5, 17, 64};
    for (size_t b = 0; b < COUNT(budgets); b++) {
        w->def.bones = budgets[b];
        mane_chains *chains = chain_wig(w);
        mane_skeleton skeleton = mane_chains_skeleton(chains);
        uint32_t added = skeleton.chains->offsets[skeleton.chains->count];
        assert_between(added, 0.5 * budgets[b] - 0.5, budgets[b]);
        assert_int_equal(skeleton.joint_count, 1 + added);
        assert_int_equal(skeleton.joints[0].node, HEAD);
        for (const mane_joint *joint = skeleton.joints + 1; joint <= skeleton.joints + added;
             joint++) {
            assert_int_equal(joint->strand % 3, 0);
            assert_int_equal(joint->parent, joint->point ? joint[-1].node : HEAD);
            assert_below(
                v3_distance(joint->bind.origin, w->points[joint->strand * POINTS + joint->point]),
                1e-5);
        }
        for (uint32_t i = 0; i < ALL; i++) {
            const float *weights = w->influences[i].weights;
            assert_near(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-6);
            if (i % POINTS == 0)
                assert_true(weight_on_chains(chains, &w->influences[i]) == 0);
        }
        mane_chains_destroy(chains);
    }
    free_wig(w, NULL);
}

// Only chains meet the body, and they would take any hair that lay under them into it.
TEST(chains_lie_in_the_innermost_layer) {
    wig *w = make_wig(0.2f, affine_identity());
    for (uint32_t i = 0; i < ALL; i++) {
        vec3 out = v3_unit(v3_mul(v3_sub(w->points[i], w->doll->head.center), v3(1, 0, 1)));
        w->points[i] =
            v3_step(w->points[i], out, i % POINTS ? 0.015f * (float)(i / POINTS / 3 % 3) : 0);
    }
    w->def.bones = 24;
    mane_chains *chains = chain_wig(w);
    mane_skeleton skeleton = mane_chains_skeleton(chains);
    double layers = 0;
    for (uint32_t i = 1; i < skeleton.joint_count; i++)
        layers += skeleton.joints[i].strand / 3 % 3;
    print_message("the mean layer is %.2f\n", layers / (skeleton.joint_count - 1));
    assert_below(layers / (skeleton.joint_count - 1), 0.4);
    free_wig(w, chains);
}

TEST(short_hair_and_what_is_pinned_stay_on_the_head) {
    wig *w = make_wig(0.05f, affine_identity());
    mane_chains *chains = chain_wig(w);
    assert_int_equal(mane_chains_skeleton(chains).joint_count, 1);
    free_wig(w, chains);

    // One side is clipped halfway down, and the other is all pinned up.
    w = make_wig(0.4f, affine_identity());
    for (uint32_t i = 0; i < STRANDS; i++)
        w->ties[i * POINTS + (i < STRANDS / 2 ? 6 : POINTS - 1)] = MANE_PINNED;
    chains = chain_wig(w);
    for (uint32_t i = 0; i < ALL; i++) {
        float weight = weight_on_chains(chains, &w->influences[i]);
        if (i >= ALL / 2 || i % POINTS <= 6)
            assert_below(weight, 1e-4);
        else if (i % POINTS == POINTS - 1)
            assert_above(weight, 0.95);
    }
    free_wig(w, chains);
}

TEST(a_pose_puts_joints_on_their_points_and_the_rest_near_theirs_in_any_units) {
    const affine stores[] = {
        affine_identity(),
        affine_from(v3_splat(100), q_about(v3(1, 0, 0), MN_PI / 2), v3_splat(0))};
    for (size_t s = 0; s < COUNT(stores); s++) {
        wig *w = make_wig(0.4f, stores[s]);
        w->def.unturned = s;
        mane_chains *chains = chain_wig(w);
        mane_skeleton skeleton = mane_chains_skeleton(chains);
        affine matrices[MOST_JOINTS];
        skin_matrices(w, chains, w->points, matrices);
        for (uint32_t i = 0; i < ALL; i++)
            assert_below(v3_distance(skinned(w, matrices, i), w->points[i]), 1e-5);

        static vec3 blown[ALL];
        blow(w, 1, blown);
        skin_matrices(w, chains, blown, matrices);
        for (uint32_t i = 1; i < skeleton.joint_count; i++) {
            uint32_t point = skeleton.joints[i].strand * POINTS + skeleton.joints[i].point;
            assert_below(v3_distance(affine_point(&matrices[i], w->points[point]), blown[point]),
                         1e-5);
            assert_true(!w->def.unturned || skeleton.joints[i].rest.rotation.w == 1);
        }
        for (uint32_t tip = POINTS - 1; tip < ALL; tip += POINTS)
            assert_below(v3_distance(skinned(w, matrices, tip), blown[tip]),
                         0.25 * v3_distance(w->points[tip], blown[tip]));
        free_wig(w, chains);
    }
}

TEST(bones_never_flip_even_as_hair_is_blown_over_the_head) {
    wig *w = make_wig(0.4f, affine_identity());
    mane_chains *chains = chain_wig(w);
    affine before[MOST_JOINTS], now[MOST_JOINTS];
    static vec3 blown[ALL];
    for (int step = 0; step <= 80; step++) {
        blow(w, 0.05f * (float)step, blown);
        skin_matrices(w, chains, blown, now);
        for (uint32_t i = 0; step && i < mane_chains_skeleton(chains).joint_count; i++)
            assert_below(v3_distance(now[i].x, before[i].x) + v3_distance(now[i].z, before[i].z),
                         0.2);
        memcpy(before, now, sizeof before);
    }
    free_wig(w, chains);
}

TEST(hair_in_front_of_one_shoulder_owes_nothing_to_the_other_or_to_the_back) {
    wig *w = make_wig(0.4f, affine_identity());
    w->def.bones = 20;
    mane_chains *chains = chain_wig(w);
    static vec3 moved[ALL];
    for (uint32_t i = 0; i < ALL; i++) {
        vec3 tip = w->points[i / POINTS * POINTS + POINTS - 1];
        moved[i] =
            v3_step(w->points[i], v3(0, 0, 0.1f), tip.x > 0 && tip.z > 0 ? w->places[i].along : 0);
    }
    affine matrices[MOST_JOINTS];
    skin_matrices(w, chains, moved, matrices);
    for (uint32_t tip = POINTS - 1; tip < ALL; tip += POINTS)
        assert_below(v3_distance(skinned(w, matrices, tip), moved[tip]),
                     5e-4 + 0.15 * v3_distance(w->points[tip], moved[tip]));
    free_wig(w, chains);
}

TEST(springs_follow_the_rods_and_their_spheres_fill_the_body) {
    wig *w = make_wig(0.3f, affine_identity());
    w->def.bones = 20;
    mane_chains *chains = chain_wig(w);
    mane_fitted_springs soft, stiff;
    assert_ok(mane_chains_fit_springs(chains, NULL, &soft, NULL));
    assert_int_equal(soft.count, mane_chains_skeleton(chains).chains->count);
    float residual = 0, swing = 0, stiffness = soft.springs[0].stiffness;
    for (uint32_t i = 0; i < soft.count; i++) {
        residual += soft.springs[i].residual;
        swing += soft.springs[i].swing;
    }
    assert_between(residual, 1e-3, 0.8 * swing);

    float on_head = 0, on_chest = 0;
    for (const mane_spring_collider *ball = soft.colliders;
         ball < soft.colliders + soft.collider_count; ball++) {
        vec3 center = v3_add(ball->center, w->doll->places[ball->node]);
        for (uint32_t i = 1; i < mane_chains_skeleton(chains).joint_count; i++)
            assert_above(v3_distance(mane_chains_skeleton(chains).joints[i].bind.origin, center),
                         ball->radius);
        if (ball->node == HEAD)
            assert_below(v3_distance(center, w->doll->head.center) + ball->radius, 0.115);
        on_head = f_max(on_head, ball->node == HEAD ? ball->radius : 0);
        on_chest = f_max(on_chest, ball->node == CHEST ? ball->radius : 0);
    }
    assert_between(on_head, 0.07, 0.1);
    assert_between(on_chest, 0.08, 0.125);
    mane_chains_destroy(chains);

    assert_ok(mane_preset_apply(MANE_PRESET_LACQUERED, &w->hair_def, NULL));
    chains = chain_wig(w);
    assert_ok(mane_chains_fit_springs(chains, NULL, &stiff, NULL));
    assert_above(stiff.springs[0].stiffness, 2 * stiffness);
    free_wig(w, chains);
}

TEST(bad_input_is_refused_with_the_cause) {
    wig *w = make_wig(0.4f, affine_identity());
    mane_chains *chains = chain_wig(w), *other = NULL;
    mane_error error;
    w->places[5].strand = STRANDS;
    assert_true(mane_chains_bind(chains, w->points, w->places, ALL, w->influences, &error));
    assert_contains(error.message, "strand");
    mane_joint_pose poses[MOST_JOINTS];
    mane_strands fewer = w->strands;
    const mane_strands *posed = &fewer;
    assert_true(mane_chains_pose(chains, &posed, poses, 3, &error));
    assert_contains(error.message, "joints");
    fewer.count = 1;
    assert_true(mane_chains_pose(chains, &posed, poses, MOST_JOINTS, &error));
    assert_contains(error.message, "lacks its strand");
    w->guides[0] = STRANDS;
    assert_true(mane_chains_create(&w->def, &other, &error));
    assert_contains(error.message, "guide");
    w->def.bones = MANE_MAX_CHAIN_BONES + 1;
    assert_true(mane_chains_create(&w->def, &other, &error));
    assert_contains(error.message, "bones");
    assert_null(other);
    free_wig(w, chains);
}

TEST(each_allocation_may_fail) {
    wig *w = make_wig(0.4f, affine_identity());
    w->strands.count = 2;
    w->hair.guides = NULL;
    w->def.character = NULL;
    mane_mesh scrap = w->doll->blobs[0].mesh;
    scrap.triangle_count = 2 * DOLL_SIDES;
    mane_world_def world = mane_default_world_def();
    world.threads = 1;
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MANE_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mane_chains *chains = NULL;
        // The world's own allocations for a mesh have their tests, and are slow to repeat.
        w->def.mesh = fail_at < 16 ? &scrap : NULL;
        w->def.allocator = ledger_allocator(&book);
        mane_fitted_springs springs;
        status = mane_chains_create(&w->def, &chains, NULL);
        status = status
                     ? status
                     : mane_chains_bind(chains, w->points, w->places, POINTS, w->influences, NULL);
        status = status ? status : mane_chains_fit_springs(chains, &world, &springs, NULL);
        assert_int_equal(status, book.calls < fail_at ? MANE_OK : MANE_ERROR_MEMORY);
        mane_chains_destroy(chains);
        assert_int_equal(book.bytes, 0);
    }
    free_wig(w, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_lie_along_guides_under_the_head_and_keep_to_any_budget),
        cmocka_unit_test(chains_lie_in_the_innermost_layer),
        cmocka_unit_test(short_hair_and_what_is_pinned_stay_on_the_head),
        cmocka_unit_test(a_pose_puts_joints_on_their_points_and_the_rest_near_theirs_in_any_units),
        cmocka_unit_test(bones_never_flip_even_as_hair_is_blown_over_the_head),
        cmocka_unit_test(hair_in_front_of_one_shoulder_owes_nothing_to_the_other_or_to_the_back),
        cmocka_unit_test(springs_follow_the_rods_and_their_spheres_fill_the_body),
        cmocka_unit_test(bad_input_is_refused_with_the_cause),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
