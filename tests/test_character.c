// What Mane finds in a model, and how it skins one.
#include "doll.h"

#include "base/random.h"

static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

static affine stored_as(float unit, vec3 up, vec3 facing) {
    return (affine){v3_scale(v3_cross(up, facing), 1 / unit), v3_scale(up, 1 / unit),
                    v3_scale(facing, 1 / unit), v3_splat(0)};
}

static doll *adult(void) { return make_doll(0.09f, affine_identity()); }

static void assert_same(vec3 a, vec3 b, double tolerance) {
    assert_below(v3_distance(a, b), tolerance);
}

// The ball's flat faces lie a little inside it.
static void assert_finds_head(const doll *d, const mane_findings *found) {
    affine to_space = affine_mul(&found->to_space, &d->stored);
    assert_true(found->has_head);
    assert_same(found->head.center, affine_point(&to_space, d->head.center), 0.02 * d->head.radius);
    assert_near(found->head.radius, d->head.radius, 0.02 * d->head.radius);
    assert_same(found->head.facing, affine_vector(&to_space, d->head.facing), 1e-5);
    assert_same(to_space.y, v3(0, 1, 0), 1e-5);
}

TEST(a_figure_is_found_in_any_unit_and_on_any_axes_with_names_or_none) {
    static const float units[] = {1, 0.01f, 0.001f, 0.1f, 0.0254f};
    for (uint32_t i = 0, tried = 0; i < 72; i++) {
        vec3 up = axes[i % 6], facing = axes[i / 6 % 6];
        if (v3_dot(up, facing) != 0)
            continue;
        float unit = units[tried++ % COUNT(units)];
        doll *d = make_doll(tried % 2 ? 0.09f : 0.4f, stored_as(unit, up, facing));
        if (i >= 36)
            forget_names(d);
        d->def.stated_scale = 1;
        mane_findings found = findings_of(d);
        assert_true(found.scale == unit);
        assert_int_equal(found.scale_clue, unit == 1 ? MANE_CLUE_STATED : MANE_CLUE_SHAPE);
        assert_same(found.up, up, 0);
        assert_same(found.facing, facing, 0);
        assert_int_equal(found.head_node, HEAD);
        assert_int_equal(found.head_clue, i < 36 ? MANE_CLUE_NAMES : MANE_CLUE_WEIGHTS);
        assert_false(found.is_posed);
        assert_finds_head(d, &found);
        free(d);
    }
}

TEST(a_figure_with_no_bones_is_found_by_its_shape) {
    const affine ways[] = {affine_identity(), stored_as(0.01f, axes[2], axes[4]),
                           stored_as(0.001f, axes[1], axes[5]), stored_as(1, axes[1], axes[0])};
    for (size_t i = 0; i < COUNT(ways); i++) {
        doll *d = make_doll(0.09f, ways[i]);
        for (uint32_t k = 0; k < d->def.part_count; k++)
            d->parts[k].joint_count = 0;
        mane_findings found = findings_of(d);
        assert_false(found.is_rigged);
        assert_int_equal(found.head_node, MANE_NONE);
        assert_finds_head(d, &found);
        free(d);
    }
}

TEST(the_humanoid_map_is_trusted_before_names) {
    doll *d = adult();
    d->nodes[HEAD].name = "Skull";
    d->nodes[HIPS].name = "Head";
    d->nodes[HEAD].humanoid = "head";
    mane_findings found = findings_of(d);
    assert_int_equal(found.head_node, HEAD);
    assert_int_equal(found.head_clue, MANE_CLUE_HUMANOID);
    free(d);
}

TEST(only_where_no_unit_fits_is_the_head_made_life_size) {
    doll *d = make_doll(0.09f, stored_as(1e-5f, axes[1], axes[2]));
    assert_near(findings_of(d).head.radius, 0.08, 1e-5);
    free(d);
}

TEST(a_bust_is_sized_by_its_head_even_if_it_has_bones) {
    doll *d = make_doll(0.09f, stored_as(0.01f, axes[1], axes[2]));
    d->def.part_count = 4;
    assert_true(findings_of(d).scale == 0.01f);
    free(d);
}

TEST(each_guess_can_be_overridden) {
    doll *d = adult();
    d->def.scale = 2;
    d->def.facing = v3(1, 0, 1);
    mane_findings found = findings_of(d);
    assert_near(found.head.radius, 0.18, 0.004);
    assert_same(found.head.facing, v3_unit(v3(1, 0, 1)), 1e-5);
    assert_int_equal(found.facing_clue, MANE_CLUE_GIVEN);
    d->def.head_bone = "spine";
    assert_int_equal(findings_of(d).head_node, CHEST);
    d->def.up = v3(0, 0, 1);
    d->def.head = &(mane_head){{1, 2, 3}, 0.5f, {0, 0, -2}};
    found = findings_of(d);
    assert_same(found.to_space.z, v3(0, 2, 0), 0);
    assert_same(found.head.center, v3(1, 2, 3), 0);
    assert_same(found.head.facing, v3(0, 0, -1), 0);
    free(d);
}

static void shake(doll *d, uint32_t seed) {
    rng random = rng_stream(seed, 0);
    for (uint32_t i = HIPS; i < DOLL_BONES; i++) {
        vec3 axis = v3_unit(rng_in_ball(&random));
        d->nodes[i].transform = affine_from(v3_splat(1), q_about(axis, i == HIPS ? 0.3 : 1),
                                            d->nodes[i].transform.origin);
    }
}

TEST(the_head_is_found_in_the_bind_pose_however_the_nodes_are_posed) {
    doll *d = adult();
    hang_blob(d, "Hat", HEAD, v3(0, 1.65f, 0), v3(0.2f, 0.06f, 0.2f), DOLL_RINGS);
    shake(d, 1);
    mane_findings found = findings_of(d);
    assert_true(found.is_posed);
    assert_finds_head(d, &found);
    free(d);
}

TEST(with_an_origin_part_a_model_that_lies_in_mid_clip_is_the_same_to_the_bit) {
    doll *d = make_doll(0.09f, stored_as(0.01f, axes[2], axes[4]));
    d->def.origin_part = 2;
    mane_character *at_rest = character_of(d);
    shake(d, 2);
    d->nodes[ROOT].transform =
        affine_from(v3_splat(1), q_about(v3_unit(v3(1, 2, 3)), 2), v3(70, 5, 9));
    mane_character *lying = character_of(d);
    const mane_mesh *a = mane_character_mesh(at_rest), *b = mane_character_mesh(lying);
    assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof(vec3));
    mane_findings found = findings_of(d);
    assert_same(found.head.center, d->head.center, 0.002);
    assert_same(found.head.facing, v3(0, 0, 1), 0);
    mane_character_destroy(at_rest);
    mane_character_destroy(lying);
    free(d);
}

// As a quantiser leaves them: each mesh in whole numbers of its own, which its inverse binds undo.
TEST(skins_may_each_have_a_space_of_their_own) {
    doll *d = adult();
    for (uint32_t k = 0; k < d->def.part_count; k++) {
        affine packed =
            affine_from(v3_splat(1000.0f * (float)(k + 1)), q_identity(), v3((float)k, 9, 5));
        affine unpacked = affine_inverse(&packed);
        for (uint32_t i = 0; i < DOLL_VERTICES; i++)
            d->blobs[k].positions[i] = affine_point(&packed, d->blobs[k].positions[i]);
        for (uint32_t i = 0; i < DOLL_BONES; i++)
            d->blobs[k].inverse_binds[i] = affine_mul(&d->blobs[k].inverse_binds[i], &unpacked);
    }
    mane_findings found = findings_of(d);
    assert_false(found.is_posed);
    assert_finds_head(d, &found);
    free(d);
}

TEST(what_lies_inside_the_head_is_not_its_skull) {
    doll *d = adult();
    add_blob(d, NULL, HEAD, v3(0, 1.56f, 0), v3_splat(0.045f), DOLL_RINGS);
    mane_findings found = findings_of(d);
    assert_finds_head(d, &found);
    assert_int_equal(findings_of_part(d, d->parts).role, MANE_ROLE_SKIN);
    free(d);
}

TEST(a_neck_that_the_head_moves_is_not_its_skull) {
    doll *d = adult();

    add_blob(d, NULL, HEAD, v3(0, 1.47f, 0), v3(0.06f, 0.07f, 0.06f), 8);
    d->nodes[HEAD].transform.origin.y -= 0.14f;
    for (uint32_t k = 0; k < d->def.part_count; k++)
        d->blobs[k].inverse_binds[HEAD].origin.y = -1.38f;
    d->nodes[BUN].transform.origin.y += 0.14f;
    mane_findings found = findings_of(d);
    assert_finds_head(d, &found);
    free(d);
}

TEST(a_mirrored_model_winds_outward) {
    doll *d = adult();
    d->nodes[ROOT].transform.x.x = -1;
    mane_findings found = findings_of(d);
    assert_finds_head(d, &found);
    assert_above(found.scalp_area, 0.03);
    free(d);
}

TEST(a_teapot_has_no_head) {
    for (int has_knob = 0; has_knob < 2; has_knob++) {
        doll *d = adult();
        d->def.part_count = 0;
        add_blob(d, NULL, ROOT, v3(0, 0.08f, 0), v3(0.1f, 0.08f, 0.1f), DOLL_RINGS);
        add_blob(d, NULL, ROOT, v3(0.13f, 0.11f, 0), v3(0.06f, 0.02f, 0.02f), DOLL_RINGS);
        add_blob(d, NULL, ROOT, v3(-0.12f, 0.09f, 0), v3(0.04f, 0.04f, 0.01f), DOLL_RINGS);
        if (has_knob)
            add_blob(d, NULL, ROOT, v3(0, 0.172f, 0), v3_splat(0.015f), DOLL_RINGS);
        for (uint32_t k = 0; k < d->def.part_count; k++)
            d->parts[k].joint_count = 0;
        assert_false(findings_of(d).has_head);
        mane_character *character = character_of(d);
        mane_grow_def def = mane_default_grow_def();
        def.character = character;
        mane_error error;
        const mane_mesh *mesh = mane_character_mesh(character);
        assert_int_equal(mane_style_apply(MANE_STYLE_LONG, mesh, &def, NULL, NULL, &error),
                         MANE_ERROR_ARGUMENT);
        assert_contains(error.message, "give the head's center and radius");
        assert_ok(mane_style_apply(MANE_STYLE_FUR, mesh, &def, NULL, NULL, NULL));
        mane_character_destroy(character);
        free(d);
    }
}

// ---- Roles ----

TEST(names_give_roles) {
    static const struct {
        const char *name, *material;
        mane_role role;
    } cases[] = {
        {"Wolf3D_Hair", NULL, MANE_ROLE_HAIR},
        {"Body", "N00_HairBack_00_HAIR", MANE_ROLE_HAIR},
        {"hair001", "Skin", MANE_ROLE_HAIR},
        {"HairCap", NULL, MANE_ROLE_HAIR},
        {"前髪", NULL, MANE_ROLE_HAIR},
        {"Chair", NULL, MANE_ROLE_SKIN},
        {"FacialHair", NULL, MANE_ROLE_SKIN},
        {"RedHood_Body", NULL, MANE_ROLE_SKIN},
        {"Knight_Helmet", NULL, MANE_ROLE_HAT},
        {"Cape", NULL, MANE_ROLE_CLOTHES},
        {"Body", "Tops_01_CLOTH", MANE_ROLE_CLOTHES},
        {"2H_Sword", NULL, MANE_ROLE_HELD},
    };
    doll *d = adult();
    mane_part *part = add_blob(d, NULL, CHEST, v3(0, 1.2f, -0.15f), v3_splat(0.04f), DOLL_RINGS);
    for (size_t i = 0; i < COUNT(cases); i++) {
        part->name = cases[i].name;
        part->material = cases[i].material;
        assert_int_equal(findings_of_part(d, part).role, cases[i].role);
    }
    free(d);
}

static mane_part *add_hair_cap(doll *d, const char *name) {
    mane_part *part = add_blob(d, name, HEAD, v3_splat(0), v3_splat(0.105f), 7);
    blob *own = &d->blobs[d->def.part_count - 1];
    affine tilted = affine_from(v3_splat(1), q_about(v3(1, 0, 0), -0.7), d->head.center);
    for (uint32_t i = 0; i < DOLL_VERTICES; i++)
        own->positions[i] = affine_point(&tilted, own->positions[i]);
    return part;
}

TEST(bones_and_shapes_give_roles_where_names_do_not) {
    doll *d = adult();
    const mane_part *parts[] = {
        hang_blob(d, NULL, HAND, v3(0.8f, 1.38f, 0.4f), v3(0.02f, 0.02f, 0.5f), DOLL_RINGS),
        hang_blob(d, NULL, CHEST, v3(0, 1.1f, -0.15f), v3(0.2f, 0.3f, 0.01f), DOLL_RINGS),
        hang_blob(d, NULL, HEAD, v3(0, 1.62f, 0), v3(0.25f, 0.2f, 0.25f), 6),
        add_blob(d, NULL, BUN, v3(0, 1.67f, -0.1f), v3_splat(0.045f), DOLL_RINGS),
        add_hair_cap(d, NULL),
        add_blob(d, NULL, BUN, v3(0.03f, 1.58f, 0.08f), v3_splat(0.015f), DOLL_RINGS), // an eye
    };
    const mane_role roles[] = {MANE_ROLE_HELD, MANE_ROLE_CLOTHES, MANE_ROLE_HAT,
                               MANE_ROLE_HAIR, MANE_ROLE_HAIR,    MANE_ROLE_SKIN};
    forget_names(d);
    for (size_t i = 0; i < COUNT(roles); i++)
        assert_int_equal(findings_of_part(d, parts[i]).role, roles[i]);
    mane_findings found = findings_of(d);
    assert_finds_head(d, &found);
    free(d);
}

TEST(modelled_hair_is_hidden_unless_it_closes_the_skull_or_a_rule_shows_it) {
    doll *d = adult();
    const mane_part *hair = add_hair_cap(d, "Hair");
    assert_int_equal(findings_of_part(d, hair).hidden_triangles, 0);
    d->def.hide_hair = true;
    mane_part_findings found = findings_of_part(d, hair);
    assert_true(found.hidden_as_hair);
    assert_int_equal(found.triangle_count + found.vertex_count, 0);
    assert_true(findings_of_part(d, d->parts).has_scalp);

    d->def.rules = &(mane_rule){"h*R", MANE_RULE_SHOW, MANE_ROLE_SKIN};
    d->def.rule_count = 1;
    assert_true(findings_of_part(d, hair).has_scalp);

    d->def.rule_count = 0;
    d->blobs[0].mesh.indices += 6 * 3 * DOLL_SIDES; // the top of the skull
    d->blobs[0].mesh.triangle_count -= 2 * 3 * DOLL_SIDES;
    found = findings_of_part(d, hair);
    assert_int_equal(found.hidden_triangles, 0);
    assert_true(found.has_scalp);
    free(d);
}

TEST(rules_hide_parts_and_change_roles_and_must_match) {
    doll *d = adult();
    mane_part *part =
        hang_blob(d, "Helper.001", HAND, v3(0.8f, 1.4f, 0), v3_splat(0.1f), DOLL_RINGS);
    mane_rule rule = {"Helper*", MANE_RULE_HIDE, MANE_ROLE_HAT};
    d->def.rules = &rule;
    d->def.rule_count = 1;
    mane_character *character = character_of(d);
    assert_int_equal(mane_character_mesh(character)->vertex_count, 12 * DOLL_VERTICES);
    bool shown[2 * DOLL_RINGS * DOLL_SIDES] = {true};
    assert_ok(mane_character_read_shown(character, 12, shown, COUNT(shown), NULL));
    assert_false(shown[0]);
    assert_int_equal(mane_character_read_shown(character, 12, shown, 9, NULL), MANE_ERROR_ARGUMENT);
    mane_character_destroy(character);
    rule.kind = MANE_RULE_ROLE;
    assert_int_equal(findings_of_part(d, part).role, MANE_ROLE_HAT);
    assert_int_equal(findings_of_part(d, part).role_clue, MANE_CLUE_GIVEN);
    rule.pattern = "Helper";
    mane_error error;
    assert_int_equal(mane_character_create(&d->def, &character, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "\"Helper\"; the parts are Helper.001");
    free(d);
}

// ---- Moving ----

TEST(vertices_follow_morphs_and_any_number_of_joints_and_colliders_follow_a_bone) {
    doll *d = make_doll(0.09f, stored_as(0.01f, axes[1], axes[2]));
    static mane_influence influences[2 * DOLL_VERTICES];
    static vec3 morphs[2 * DOLL_VERTICES], posed[12 * DOLL_VERTICES];
    for (uint32_t i = 0; i < DOLL_VERTICES; i++) {
        influences[2 * i] = (mane_influence){{HEAD, HEAD, HEAD, HEAD}, {3, 1, 1, 1}};
        influences[2 * i + 1] = (mane_influence){{0, ROOT}, {0, 2}};
        morphs[i] = v3(0, 1, 0), morphs[DOLL_VERTICES + i] = v3(10, 0, 0);
    }
    d->parts[0].influence_sets = d->parts[0].morph_count = 2;
    d->parts[0].influences = influences;
    d->parts[0].morphs = morphs;
    d->parts[0].morph_weights = (const float[]){1, 0};
    mane_character *character = character_of(d);
    assert_same(mane_character_mesh(character)->positions[0], v3(0, 1.69f, 0), 1e-6);

    affine transforms[MOST_DOLL_NODES] = {0};
    for (uint32_t i = 0; i < d->def.node_count; i++)
        transforms[i] = d->nodes[i].transform;
    transforms[HEAD] =
        affine_from(v3_splat(1), q_about(v3(1, 0, 0), MN_PI / 2), transforms[HEAD].origin);
    assert_ok(mane_character_pose(character, transforms, (const float[]){0, 0.5f}, NULL));
    assert_ok(mane_character_read_vertices(character, posed, NULL, NULL));
    assert_same(posed[0], v3_lerp(v3(0.05f, 1.52f, 0.16f), v3(0.05f, 1.68f, 0), 0.25f), 1e-6);

    uint32_t node;
    mane_error error;
    mane_collider ball = mane_sphere(v3(0, 0.1f, 0), 0.02f), placed;
    assert_ok(mane_character_find_node(character, "mixamorig:Head", &node, NULL));
    assert_ok(mane_character_place_collider(character, node, false, &ball, &placed, NULL));
    assert_same(placed.a, v3(0, 1.52f, 0.1f), 1e-6);
    assert_ok(mane_character_place_collider(character, node, true, &ball, &placed, NULL));
    assert_same(placed.a, v3(0, 1.62f, 0), 1e-6);
    assert_int_equal(mane_character_find_node(character, "neck", &node, &error),
                     MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "the nearest name is \"Neck\"");
    mane_character_destroy(character);
    free(d);
}

// ---- Bad input ----

static void assert_refused(doll *d, const char *cause) {
    mane_character *character = NULL;
    mane_error error;
    assert_int_equal(mane_character_create(&d->def, &character, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    assert_null(character);
    free(d);
}

#define REFUSED(change, cause)                                                                     \
    do {                                                                                           \
        doll *d = adult();                                                                         \
        change;                                                                                    \
        assert_refused(d, cause);                                                                  \
    } while (0)

TEST(bad_models_are_refused_with_the_cause) {
    REFUSED(d->nodes[HIPS].parent = HEAD, "node 1 comes before its parent");
    REFUSED(d->nodes[HIPS].transform.x.y = NAN, "node 1 is NaN");
    REFUSED(d->joints[3] = 99, "a joint's node is 99");
    REFUSED(d->blobs[1].influences[5].bones[0] = 99, "a vertex's joint is 99");
    REFUSED(d->blobs[1].indices[5] = 9999, "uses vertex 9999");
    REFUSED(d->nodes[ROOT].transform = (affine){0}, "a scale of 0");
    REFUSED(d->def.head_bone = "Kopf", "\"Kopf\"");
    REFUSED(d->def.up = d->def.facing = v3(0, 1, 0), "different directions");
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    doll *d = adult();
    hang_blob(d, "Hat", HEAD, v3(0, 1.62f, 0), v3_splat(0.1f), 6);
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MANE_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mane_character *character = NULL;
        d->def.allocator = ledger_allocator(&book);
        status = mane_character_create(&d->def, &character, NULL);
        assert_int_equal(status, book.calls < fail_at ? MANE_OK : MANE_ERROR_MEMORY);
        mane_character_destroy(character);
        assert_int_equal(book.bytes, 0);
    }
    free(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_is_found_in_any_unit_and_on_any_axes_with_names_or_none),
        cmocka_unit_test(a_figure_with_no_bones_is_found_by_its_shape),
        cmocka_unit_test(the_humanoid_map_is_trusted_before_names),
        cmocka_unit_test(only_where_no_unit_fits_is_the_head_made_life_size),
        cmocka_unit_test(a_bust_is_sized_by_its_head_even_if_it_has_bones),
        cmocka_unit_test(each_guess_can_be_overridden),
        cmocka_unit_test(the_head_is_found_in_the_bind_pose_however_the_nodes_are_posed),
        cmocka_unit_test(with_an_origin_part_a_model_that_lies_in_mid_clip_is_the_same_to_the_bit),
        cmocka_unit_test(skins_may_each_have_a_space_of_their_own),
        cmocka_unit_test(what_lies_inside_the_head_is_not_its_skull),
        cmocka_unit_test(a_neck_that_the_head_moves_is_not_its_skull),
        cmocka_unit_test(a_mirrored_model_winds_outward),
        cmocka_unit_test(a_teapot_has_no_head),
        cmocka_unit_test(names_give_roles),
        cmocka_unit_test(bones_and_shapes_give_roles_where_names_do_not),
        cmocka_unit_test(modelled_hair_is_hidden_unless_it_closes_the_skull_or_a_rule_shows_it),
        cmocka_unit_test(rules_hide_parts_and_change_roles_and_must_match),
        cmocka_unit_test(
            vertices_follow_morphs_and_any_number_of_joints_and_colliders_follow_a_bone),
        cmocka_unit_test(bad_models_are_refused_with_the_cause),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
