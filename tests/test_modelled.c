// Modelled hair: meshes and chains of bones on a doll.
#include "clad.h"
#include "doll.h"

#include "base/random.h"

#define RADIUS 0.085f
#define CENTER v3(0, 1.5f + RADIUS, 0)
#define WIND v3(3, 0, 0)

static clad wear(const mane_modelled_def *def, bool deforms) {
    clad c = {0};
    mane_world_def world = mane_default_world_def();
    world.step_rate = 120;
    world.threads = 1;
    mane_body_def body = mane_default_body_def();
    if (deforms)
        body.influences = mane_character_influences(def->character, &body.bone_count);
    body.mesh_detail = 0.05f;
    mane_error error;
    if (mane_modelled_create(def, &c.modelled, &error))
        fail_msg("%s", error.message);
    body.mesh = mane_modelled_solid(c.modelled);
    assert_ok(mane_world_create(&world, &c.world, NULL));
    assert_ok(mane_body_create(c.world, &body, &c.body, NULL));
    assert_ok(mane_modelled_create_hair(c.modelled, c.body, NULL, &c.hair, NULL));
    return c;
}

static void take_off(clad c) {
    mane_world_destroy(c.world);
    mane_modelled_destroy(c.modelled);
}

// ---- Meshes ----

enum { COLUMNS = 20, ROWS = 16, WIG_CORNERS = 6 * COLUMNS * ROWS };
enum wig_form { SHELL, STRIPS, SOUP };

typedef struct wig {
    mane_mesh mesh;
    vec3 positions[WIG_CORNERS];
    uint32_t indices[WIG_CORNERS];
    uint32_t places[WIG_CORNERS]; // of each vertex, in the shell
} wig;

// Over the skull from the crown, and then down behind the shoulders. It is open to the face.
static vec3 wig_point(float column, uint32_t row) {
    double round = MN_PI * (0.35 + 1.3 * column / COLUMNS), down = MN_PI / 12 * u_min(row, 6);
    float fall = 0.035f * (float)(row > 6 ? row - 6 : 0), back = f_clamp(fall / 0.2f, 0, 1);
    vec3 p = v3((float)(sin(down) * sin(round)), (float)cos(down), (float)(sin(down) * cos(round)));
    p = v3_scale(p, 1.08f * RADIUS);
    return v3_add(CENTER, v3(p.x, p.y - fall, f_lerp(p.z, 0.2f * p.z - 0.135f, back)));
}

// Strips have gaps between them. Soup has each triangle on vertices of its own, in a random order.
static wig *make_wig(enum wig_form form) {
    wig *w = calloc(1, sizeof *w);
    w->mesh = (mane_mesh){sizeof w->mesh, WIG_CORNERS, WIG_CORNERS / 3, w->positions,
                          .indices = w->indices};
    rng random = rng_stream(1, 0);
    for (uint32_t i = 0; i < WIG_CORNERS; i++) {
        uint32_t other = form == SOUP ? rng_bits(&random) % (i + 1) : i;
        w->indices[i] = w->indices[other];
        w->indices[other] = i;
    }
    for (uint32_t i = 0; i < WIG_CORNERS; i++) {
        uint32_t across = "001011"[i % 6] - '0', row = i / 6 % ROWS + ("011010"[i % 6] - '0');
        uint32_t column = i / 6 / ROWS, place = (column + across) * (ROWS + 1) + row;
        uint32_t at = w->indices[i] = form == SHELL ? place : w->indices[i];
        w->positions[at] =
            wig_point((float)column + (float)across * (form == STRIPS ? 0.8f : 1), row);
        w->places[at] = place;
    }
    w->mesh.vertex_count = form == SHELL ? (COLUMNS + 1) * (ROWS + 1) : WIG_CORNERS;
    return w;
}

static void assert_plainly_skinned(const clad *c) {
    const mane_mesh *mesh = mane_modelled_mesh(c->modelled);
    uint32_t count = mane_modelled_bone_count(c->modelled);
    affine *bones = calloc(count, sizeof *bones);
    vec3 *read = vertices_of(c), *normals = calloc(mesh->vertex_count, sizeof *normals);
    assert_ok(mane_modelled_read_bones(c->modelled, bones, count, NULL));
    assert_ok(mane_modelled_read_vertices(c->modelled, read, normals, mesh->vertex_count, NULL));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const mane_influence *own = &mane_modelled_influences(c->modelled)[i];
        vec3 position = v3_splat(0), normal = position;
        for (int k = 0; k < 4; k++) {
            assert_true(own->bones[k] < count && own->weights[k] >= 0);
            const affine *bone = &bones[own->bones[k]];
            position = v3_step(position, affine_point(bone, mesh->positions[i]), own->weights[k]);
            normal = v3_step(normal, affine_vector(bone, mesh->normals[i]), own->weights[k]);
        }
        assert_below(v3_distance(position, read[i]), 1e-5);
        assert_below(v3_distance(v3_unit(normal), normals[i]), 1e-3);
    }
    free(bones), free(read), free(normals);
}

// No seam opens, and no edge grows by much.
static void assert_whole(const clad *c, const wig *w) {
    vec3 *now = vertices_of(c);
    uint32_t firsts[WIG_CORNERS] = {0};
    for (uint32_t i = 0; i < WIG_CORNERS; i++) {
        uint32_t a = w->indices[i], b = w->indices[i - i % 3 + (i + 1) % 3];
        uint32_t *first = &firsts[w->places[a]];
        *first = *first ? *first : a + 1;
        if (v3_distance(w->positions[*first - 1], w->positions[a]) == 0)
            assert_below(v3_distance(now[*first - 1], now[a]), 0);
        assert_below(v3_distance(now[a], now[b]) - v3_distance(w->positions[a], w->positions[b]),
                     0.03);
    }
    free(now);
}

TEST(a_mesh_of_any_form_rests_blows_keeps_whole_and_stays_out_of_the_body) {
    doll *d = make_doll(RADIUS, affine_identity());
    mane_character *character = character_of(d);
    for (enum wig_form form = SHELL; form <= SOUP; form++) {
        wig *w = make_wig(form);
        mane_modelled_def def = mane_default_modelled_def();
        def.body = mane_character_solid(character);
        def.character = form == STRIPS ? character : NULL;
        def.mesh = &w->mesh;
        def.guides = 12;
        clad c = wear(&def, false);
        const mane_strands *guides = mane_modelled_guides(c.modelled);
        assert_between(guides->count, 4, 12);
        for (uint32_t g = 0; g < guides->count; g++)
            assert_below(v3_distance(guides->points[guides->offsets[g]], CENTER), 1.2 * RADIUS);

        assert_below(blow(&c, v3_splat(0), 5).moved, 1e-5);
        ordeal side = blow(&c, WIND, 9);
        assert_whole(&c, w);
        assert_plainly_skinned(&c);
        ordeal back = blow(&c, v3(0, 0, 4), 9);
        assert_above(side.moved, 0.1);
        assert_below(worse(side.sunk, back.sunk), 2e-3);
        assert_below(worse(side.crowned, back.crowned), 1e-6);
        take_off(c);
        free(w);
    }
    mane_character_destroy(character);
    free(d);
}

TEST(a_mesh_rests_and_blows_alike_at_every_level_of_detail) {
    doll *d = make_doll(RADIUS, affine_identity());
    mane_character *character = character_of(d);
    wig *w = make_wig(SHELL);
    mane_modelled_def def = mane_default_modelled_def();
    def.body = mane_character_solid(character);
    def.mesh = &w->mesh;
    def.guides = 12;
    double full = 0;
    for (uint32_t level = 0; level < MANE_MAX_DETAIL_LEVELS; level++) {
        clad c = wear(&def, false);
        assert_ok(mane_hair_set_detail(c.hair, level, NULL));
        assert_below(blow(&c, v3_splat(0), 5).moved, 1e-4);
        ordeal side = blow(&c, WIND, 9);
        full = level ? full : side.moved;
        // Its first swing goes farther with longer steps.
        bool frozen = level == MANE_DETAIL_FROZEN;
        assert_between(side.moved / full, frozen ? 0 : 0.8, frozen ? 0.05 : 1.4);
        assert_below(side.sunk, 2e-3);
        assert_whole(&c, w);
        take_off(c);
    }
    mane_character_destroy(character);
    free(d), free(w);
}

TEST(the_skull_under_a_mesh_is_found_in_any_unit_and_the_mesh_is_fitted_to_another) {
    wig *w = make_wig(SHELL);
    for (uint32_t i = 0; i < w->mesh.vertex_count; i++)
        w->positions[i] = v3_mul(w->positions[i], v3(-100, 100, -100));
    mane_head head;
    assert_ok(mane_find_head_under(&w->mesh, &head, NULL));
    assert_below(v3_distance(head.center, v3_scale(CENTER, 100)), 20 * RADIUS);
    assert_near(head.radius, 108 * RADIUS, 12 * RADIUS);
    assert_near(head.facing.z, -1, 0);

    doll *d = make_doll(0.15f, affine_identity());
    mane_character *character = character_of(d);
    mn_target body = {*mane_character_mesh(character), .outward = 1};
    mane_fit_def def = mane_default_fit_def();
    def.character = character;
    def.threads = 1;
    vec3 fitted[WIG_CORNERS];
    assert_ok(mane_modelled_fit(&w->mesh, &body.mesh, &def, fitted, NULL, NULL));
    mane_allocator allocator = ledger_allocator(&(ledger){0});
    assert_true(mn_target_index(&body, &allocator));
    for (uint32_t i = 0; i < w->mesh.vertex_count; i++)
        assert_below(depth_in(&body, fitted[i]), 2e-3);
    assert_between(v3_distance(fitted[0], d->head.center), 0.15, 0.18);
    assert_below(fitted[ROWS].z, -0.1);

    mane_error error;
    assert_int_equal(mane_find_head_under(&d->blobs[0].mesh, &head, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "does not cover a skull");
    mn_tree_release(&body.tree, &allocator);
    mane_character_destroy(character);
    free(d), free(w);
}

TEST(a_part_of_hair_follows_the_head_leaves_the_solid_and_is_given_in_its_own_space) {
    doll *d = make_doll(RADIUS, affine_identity());
    wig *w = make_wig(SHELL);
    mane_part *part = add_blob(d, "Hair", HEAD, CENTER, v3_splat(1), 1);
    mane_influence influences[WIG_CORNERS];
    for (uint32_t i = 0; i < WIG_CORNERS; i++)
        influences[i] = (mane_influence){{HEAD}, {1}};
    part->mesh = &w->mesh, part->influences = influences;
    mane_modelled_def def = mane_default_modelled_def();
    mane_character *character = character_of(d);
    def.character = character;
    clad c = wear(&def, true);
    assert_int_equal(mane_modelled_node_count(c.modelled), 0);
    assert_int_equal(mane_modelled_solid(c.modelled)->triangle_count,
                     mane_character_mesh(character)->triangle_count - w->mesh.triangle_count);

    affine transforms[MOST_DOLL_NODES];
    for (uint32_t i = 0; i < d->def.node_count; i++)
        transforms[i] = d->nodes[i].transform;
    transforms[HEAD] = affine_from(v3_splat(1), q_about(v3(0, 1, 0), 1), transforms[HEAD].origin);
    assert_ok(mane_character_pose(character, transforms, NULL, NULL));
    assert_ok(mane_character_move(character, c.body, NULL));
    assert_ok(mane_body_settle(c.body, UINT32_MAX, NULL, NULL));
    uint32_t index = d->def.part_count - 1;
    uint32_t first = mane_modelled_mesh(c.modelled)->vertex_count - w->mesh.vertex_count;
    vec3 *now = vertices_of(&c), own[WIG_CORNERS];
    assert_ok(mane_modelled_read_part(c.modelled, index, own, NULL, WIG_CORNERS, NULL));
    assert_between(mane_modelled_swinging(c.modelled, index), 100, w->mesh.vertex_count - 50);
    assert_int_equal(mane_modelled_swinging(c.modelled, 0), 0);
    double swung = 0;
    for (uint32_t i = 0; i < w->mesh.vertex_count; i++) {
        vec3 skinned = affine_vector(&transforms[HEAD], v3_sub(own[i], d->places[HEAD]));
        assert_below(v3_distance(v3_add(skinned, d->places[HEAD]), now[first + i]), 1e-5);
        swung = worse(swung, v3_distance(own[i], w->positions[i]));
    }
    assert_above(swung, 0.01); // by the shoulder that it has been turned against

    // The chest is a limb of its own, which the head's turn has left where it was.
    mn_target chest = {d->blobs[2].mesh, .outward = 1};
    mane_allocator allocator = ledger_allocator(&(ledger){0});
    assert_true(mn_target_index(&chest, &allocator));
    for (uint32_t i = 0; i < w->mesh.vertex_count; i++)
        assert_below(depth_in(&chest, now[first + i]), 2e-3);
    mn_tree_release(&chest.tree, &allocator);
    take_off(c);
    mane_character_destroy(character);
    free(now), free(d), free(w);
}

// ---- Chains ----

typedef struct rigged {
    doll *d;
    affine worlds[MOST_DOLL_NODES], inverse_binds[MOST_DOLL_NODES];
    uint32_t joints[MOST_DOLL_NODES];
    mane_spring springs[MOST_DOLL_NODES];
    mane_modelled_def def;
    mane_character *character;
    uint32_t trunk, middle, leaf, branch, lock, bust, tail;
} rigged;

// A sprung bone at `from`, with a lump of skin that hangs 8 cm from it.
static uint32_t add_link(rigged *r, const char *name, uint32_t parent, vec3 from, vec3 scale) {
    doll *d = r->d;
    mane_part *part =
        add_blob(d, NULL, 0, v3_add(from, v3(0, -0.04f, 0)), v3(0.012f, 0.04f, 0.012f), DOLL_RINGS);
    uint32_t node = r->joints[part->node] = part->node;
    affine above = parent < DOLL_BONES ? affine_from(v3_splat(1), q_identity(), d->places[parent])
                                       : r->worlds[parent];
    affine into = affine_inverse(&above);
    r->worlds[node] = affine_from(scale, q_about(v3(0, 0.6f, 0.8f), node), from);
    r->inverse_binds[node] = affine_inverse(&r->worlds[node]);
    d->nodes[node].name = name;
    d->nodes[node].parent = parent;
    d->nodes[node].transform = affine_mul(&into, &r->worlds[node]);
    part->node = ROOT;
    part->joint_count = 1;
    part->joints = &r->joints[node];
    part->inverse_binds = &r->inverse_binds[node];
    r->springs[r->def.spring_count++] = (mane_spring){node, 0.5f, 0.4f};
    return node;
}

// A tail that forks, of scaled and mirrored bones with no ends; a lock of one bone; and two springs
// that are no hair.
static rigged *make_rigged(void) {
    rigged *r = calloc(1, sizeof *r);
    r->d = make_doll(RADIUS, affine_identity());
    r->def = mane_default_modelled_def();
    r->def.springs = r->springs;
    r->trunk = add_link(r, "Hair1", HEAD, v3(0, 1.6f, -0.135f), v3(2, 0.5f, 1));
    r->middle = add_link(r, "Hair2", r->trunk, v3(0, 1.52f, -0.135f), v3(-1, 1, 1));
    r->leaf = add_link(r, "Hair3", r->middle, v3(0, 1.44f, -0.135f), v3_splat(100));
    r->branch = add_link(r, "Hair4", r->trunk, v3(0.03f, 1.53f, -0.135f), v3_splat(1));
    r->lock = add_link(r, "Ribbon", HEAD, v3(-0.11f, 1.62f, 0), v3_splat(1));
    r->bust = add_link(r, "J_Sec_L_Bust1", CHEST, v3(0.05f, 1.3f, 0.12f), v3_splat(1));
    r->tail = add_link(r, "Sash", HIPS, v3(0, 0.98f, -0.13f), v3_splat(1));
    r->def.character = r->character = character_of(r->d);
    return r;
}

static void free_rigged(rigged *r) {
    mane_character_destroy(r->character);
    free(r->d);
    free(r);
}

// As bits.
static uint64_t driven_nodes(const mane_modelled_def *def) {
    mane_modelled *modelled;
    mane_driven_node nodes[MOST_DOLL_NODES];
    assert_ok(mane_modelled_create(def, &modelled, NULL));
    assert_ok(mane_modelled_read_nodes(modelled, nodes, COUNT(nodes), NULL));
    uint64_t bits = 0;
    for (uint32_t i = 0; i < mane_modelled_node_count(modelled); i++)
        bits |= UINT64_C(1) << nodes[i].node;
    mane_modelled_destroy(modelled);
    return bits;
}

#define BIT(node) (UINT64_C(1) << r->node)

TEST(bones_are_chosen_by_springs_by_names_or_by_the_user) {
    rigged *r = make_rigged();
    uint64_t tail = BIT(trunk) | BIT(middle) | BIT(leaf) | BIT(branch);
    assert_int_equal(driven_nodes(&r->def), tail | BIT(lock));
    r->def.cloth = true;
    assert_int_equal(driven_nodes(&r->def), tail | BIT(lock) | BIT(tail));
    r->def.spring_count = 0;
    assert_int_equal(driven_nodes(&r->def) & ~BIT(lock), tail);
    r->def.bones = (mane_bone_name[]){{"hair2"}, {"*Bust*"}};
    r->def.bone_count = 2;
    assert_int_equal(driven_nodes(&r->def), BIT(middle) | BIT(leaf) | BIT(bust));
    free_rigged(r);
}

TEST(the_nodes_that_are_written_back_put_the_bones_on_the_guides) {
    rigged *r = make_rigged();
    clad c = wear(&r->def, false);
    const mane_strands *guides = mane_modelled_guides(c.modelled);
    assert_int_equal(guides->count, 3);
    assert_int_equal(mane_modelled_solid(c.modelled)->triangle_count,
                     mane_character_mesh(r->character)->triangle_count -
                         5 * r->d->blobs->mesh.triangle_count);
    assert_below(blow(&c, v3_splat(0), 5).moved, 1e-5);
    assert_below(blow(&c, v3(0, 0, 4), 9).sunk, 2e-3);
    ordeal side = blow(&c, WIND, 9);
    assert_above(side.moved, 0.05);
    assert_below(side.sunk, 2e-3);

    affine transforms[MOST_DOLL_NODES];
    mane_driven_node nodes[5];
    vec3 *points = pose_clad(&c), *read = vertices_of(&c), *skinned = vertices_of(&c);
    assert_ok(mane_modelled_read_nodes(c.modelled, nodes, COUNT(nodes), NULL));
    for (uint32_t i = 0; i < r->d->def.node_count; i++)
        transforms[i] = r->d->nodes[i].transform;
    for (const mane_driven_node *own = nodes; own < nodes + COUNT(nodes); own++) {
        affine *given = &transforms[own->node];
        assert_below(v3_distance(q_rotate(own->turn, given->y), own->transform.y), 1e-3);
        assert_below(v3_distance(given->origin, own->transform.origin), 0);
        *given = own->transform;
    }
    assert_ok(mane_character_pose(r->character, transforms, NULL, NULL));
    assert_ok(mane_character_read_vertices(r->character, skinned, NULL, NULL));
    for (uint32_t i = 0; i < mane_modelled_mesh(c.modelled)->vertex_count; i++)
        assert_below(v3_distance(skinned[i], read[i]), 1e-5);
    // Under a parent that is scaled unevenly, a bone keeps its aim and not its length.
    vec3 joints[3];
    for (uint32_t i = 0; i < 3; i++) {
        mane_collider at = mane_sphere(v3_splat(0), 1);
        assert_ok(mane_character_place_collider(r->character, r->trunk + i, false, &at, &at, NULL));
        joints[i] = at.a;
    }
    for (uint32_t i = 0; i < 2; i++)
        assert_below(v3_distance(v3_unit(v3_sub(joints[i + 1], joints[i])),
                                 v3_unit(v3_sub(points[i + 1], points[i]))),
                     1e-4);
    free(points), free(read), free(skinned);
    take_off(c);
    free_rigged(r);
}

// On a body with no mesh, which is quick to make.
static clad wear_alone(const mane_modelled_def *def, const mane_world_def *world) {
    clad c = {0};
    assert_ok(mane_modelled_create(def, &c.modelled, NULL));
    assert_ok(mane_world_create(world, &c.world, NULL));
    assert_ok(mane_body_create(c.world, NULL, &c.body, NULL));
    assert_ok(mane_modelled_create_hair(c.modelled, c.body, NULL, &c.hair, NULL));
    return c;
}

TEST(a_stiffer_spring_bends_less_and_one_with_more_drag_rings_less) {
    rigged *r = make_rigged();
    const mane_spring kinds[] = {{0, 0.5f, 0}, {0, 4, 0}, {0, 0.5f, 1}};
    double bent[COUNT(kinds)], rung[COUNT(kinds)];
    for (size_t k = 0; k < COUNT(kinds); k++) {
        for (uint32_t i = 0; i < r->def.spring_count; i++)
            r->springs[i] = (mane_spring){r->springs[i].node, kinds[k].stiffness, kinds[k].drag};
        clad c = wear_alone(&r->def, NULL);
        bent[k] = blow(&c, WIND, 2).moved;
        set_wind(&c, v3_splat(0));
        rung[k] = 0;
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(mane_world_step(c.world, 1.0 / 60, NULL));
            vec3 *points = pose_clad(&c);
            rung[k] = worse(rung[k], -points[3].x);
            free(points);
        }
        take_off(c);
    }
    assert_below(bent[1], 0.6 * bent[0]);
    assert_below(rung[2], 0.5 * rung[0]);
    free_rigged(r);
}

TEST(the_motion_is_the_same_for_any_threads_and_instructions_and_after_a_rollback) {
    wig *w = make_wig(SHELL);
    mane_modelled_def def = mane_default_modelled_def();
    def.mesh = &w->mesh;
    def.head = &(mane_head){CENTER, RADIUS, {0, 0, 1}};
    uint64_t hashes[2][2];
    for (int k = 0; k < 2; k++) {
        mane_world_def world = mane_default_world_def();
        world.threads = k ? 3 : 1;
        world.simd = k ? MANE_SIMD_SCALAR : MANE_SIMD_BEST;
        clad c = wear_alone(&def, &world);
        mane_collider ball = mane_sphere(v3(0.14f, 1.35f, -0.14f), 0.04f);
        assert_ok(mane_body_replace_colliders(c.body, &ball, 1, NULL));
        set_wind(&c, WIND);
        assert_ok(mane_world_step(c.world, 0.25, NULL));
        size_t size = mane_world_state_size(c.world);
        void *saved = malloc(size);
        assert_ok(mane_world_save_state(c.world, saved, size, NULL));
        for (int lap = 0; lap < 2; lap++) {
            assert_ok(mane_world_restore_state(c.world, saved, size, NULL));
            assert_ok(mane_world_step(c.world, 0.25, NULL));
            hashes[k][lap] = mane_world_hash(c.world);
            assert_int_equal(hashes[k][lap], hashes[0][0]);
        }
        vec3 *now = vertices_of(&c);
        for (uint32_t i = 0; i < w->mesh.vertex_count; i++)
            assert_above(v3_distance(now[i], ball.a), ball.radius - 2e-3);
        free(saved), free(now);
        take_off(c);
    }
    free(w);
}

// ---- Failures ----

static void assert_refused(mane_modelled_def def, const char *cause) {
    mane_modelled *modelled = NULL;
    mane_error error;
    assert_int_equal(mane_modelled_create(&def, &modelled, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    assert_null(modelled);
}

#define REFUSED(change, cause)                                                                     \
    do {                                                                                           \
        mane_modelled_def def = r->def;                                                            \
        change;                                                                                    \
        assert_refused(def, cause);                                                                \
    } while (0)

TEST(what_cannot_be_driven_is_refused_with_the_cause) {
    rigged *r = make_rigged();
    doll *d = make_doll(RADIUS, affine_identity());
    mane_character *bald = character_of(d);
    const mane_mesh *cap = add_blob(d, NULL, HEAD, CENTER, v3_splat(1.05f * RADIUS), 3)->mesh;
    mane_bone_name wrong = {"Hoir1"}, idle = {"J_Sec_1"};
    mane_spring lost = {999, 1, 0}, broken = {0, NAN, 0};
    REFUSED(def.character = NULL, "a character or a mesh");
    REFUSED((def.character = bald, def.spring_count = 0), "no hair to drive");
    REFUSED(def.mesh = cap, "lies on the scalp");
    REFUSED((def.bones = &wrong, def.bone_count = 1), "the nearest name is \"Hair1\"");
    REFUSED((def.bones = &idle, def.bone_count = 1), "move no mesh");
    REFUSED((def.springs = &lost, def.spring_count = 1), "a spring's node");
    REFUSED((def.springs = &broken, def.spring_count = 1), "stiffness");
    REFUSED(def.guides = 0, "guides");

    clad c = wear_alone(&r->def, NULL);
    vec3 *points = pose_clad(&c);
    uint32_t count = points_in(c.modelled);
    assert_int_equal(mane_modelled_pose(c.modelled, points, count - 1, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_modelled_read_vertices(c.modelled, points, NULL, count, NULL),
                     MANE_ERROR_ARGUMENT);
    points[1].x = NAN;
    assert_int_equal(mane_modelled_pose(c.modelled, points, count, NULL), MANE_ERROR_ARGUMENT);
    free(points);
    take_off(c);
    mane_character_destroy(bald);
    free_rigged(r);
    free(d);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    rigged *r = make_rigged();
    mane_modelled *modelled = NULL;
    for (int is_mesh = 1; is_mesh >= 0; is_mesh--) {
        r->def.mesh = is_mesh ? &r->d->blobs[12].mesh : NULL;
        mane_status status = MANE_ERROR_MEMORY;
        for (size_t fail_at = 1; status != MANE_OK; fail_at++) {
            ledger book = {.fail_at = fail_at};
            r->def.allocator = ledger_allocator(&book);
            modelled = NULL;
            status = mane_modelled_create(&r->def, &modelled, NULL);
            assert_int_equal(status, book.calls < fail_at ? MANE_OK : MANE_ERROR_MEMORY);
            mane_modelled_destroy(modelled);
            assert_int_equal(book.bytes, 0);
        }
    }

    r->def.allocator = (mane_allocator){0};
    assert_ok(mane_modelled_create(&r->def, &modelled, NULL));
    ledger book = {0};
    mane_world_def def = mane_default_world_def();
    def.allocator = ledger_allocator(&book);
    def.threads = 1;
    mane_body_def body_def = mane_default_body_def();
    body_def.mesh = mane_modelled_solid(modelled);
    body_def.influences = mane_character_influences(r->def.character, &body_def.bone_count);
    body_def.mesh_detail = 0.05f;
    mane_world *world;
    mane_body *body;
    mane_hair *hair = NULL;
    assert_ok(mane_world_create(&def, &world, NULL));
    assert_ok(mane_body_create(world, &body_def, &body, NULL));
    for (size_t nth = 1; !hair; nth++) {
        book.fail_at = book.calls + nth;
        mane_status status = mane_modelled_create_hair(modelled, body, NULL, &hair, NULL);
        assert_int_equal(status, book.calls < book.fail_at ? MANE_OK : MANE_ERROR_MEMORY);
    }
    mane_world_destroy(world);
    assert_int_equal(book.bytes, 0);
    mane_modelled_destroy(modelled);
    free_rigged(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_rests_and_blows_alike_at_every_level_of_detail),
        cmocka_unit_test(a_mesh_of_any_form_rests_blows_keeps_whole_and_stays_out_of_the_body),
        cmocka_unit_test(
            the_skull_under_a_mesh_is_found_in_any_unit_and_the_mesh_is_fitted_to_another),
        cmocka_unit_test(
            a_part_of_hair_follows_the_head_leaves_the_solid_and_is_given_in_its_own_space),
        cmocka_unit_test(bones_are_chosen_by_springs_by_names_or_by_the_user),
        cmocka_unit_test(the_nodes_that_are_written_back_put_the_bones_on_the_guides),
        cmocka_unit_test(a_stiffer_spring_bends_less_and_one_with_more_drag_rings_less),
        cmocka_unit_test(
            the_motion_is_the_same_for_any_threads_and_instructions_and_after_a_rollback),
        cmocka_unit_test(what_cannot_be_driven_is_refused_with_the_cause),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
