// Meshes that bones move: their limbs, the vertices that roots stick to, and changing to and from
// bare vertices.
#include "base/random.h"
#include "field/field_wide.h"
#include "sim/hair.h"

#include "doll.h"
#include "scenes.h"
#include "verdict.h"

#include <mane/snapshot.h>

// The doll, with a neck and a chest that bend, and strands that hang all round its head.
typedef struct dancer {
    doll *doll;
    mane_character *character;
    tuft hair;
    setup how;
    affine nodes[MOST_DOLL_NODES];
} dancer;

enum { STRANDS = 48, FACE = 0, CHEST_PART = 2 };

// It has two morph targets: the first swells its head, and the second its chest.
static void dancer_create(dancer *made, float mesh_detail) {
    static vec3 swellings[2][DOLL_VERTICES];
    doll *d = made->doll = make_doll(0.09f, affine_identity());
    for (uint32_t i = 0; i < DOLL_VERTICES; i++) {
        float up = f_clamp((d->blobs[CHEST_PART].positions[i].y - 1.1f) / 0.3f, 0, 1);
        d->blobs[CHEST_PART].influences[i] = (mane_influence){{HIPS, CHEST}, {1 - up, up}};
        up = f_clamp((d->blobs[1].positions[i].y - 1.44f) / 0.08f, 0, 1);
        d->blobs[1].influences[i] = (mane_influence){{CHEST, HEAD}, {1 - up, up}};
        swellings[0][i] = v3_scale(v3_sub(d->blobs[FACE].positions[i], d->head.center), 0.03f);
        swellings[1][i] = v3(0, 0, 0.3f * d->blobs[CHEST_PART].positions[i].z);
    }
    d->parts[FACE].morph_count = d->parts[CHEST_PART].morph_count = 1;
    d->parts[FACE].morphs = swellings[0];
    d->parts[CHEST_PART].morphs = swellings[1];
    made->character = character_of(d);
    for (uint32_t i = 0; i < d->def.node_count; i++)
        made->nodes[i] = d->nodes[i].transform;
    made->hair = tuft_create(STRANDS, 10);
    for (uint32_t i = 0; i < STRANDS; i++) {
        const vec3 *ring = d->blobs[FACE].positions + (4 + i / DOLL_SIDES) * DOLL_SIDES;
        vec3 root = ring[i % DOLL_SIDES];
        tuft_lay(&made->hair, i, root, v3(1.5f * root.x, -0.3f, 1.5f * root.z), 0);
    }
    made->how = bare_setup();
    made->how.body.mesh = mane_character_solid(made->character);
    made->how.body.mesh_detail = mesh_detail;
    made->how.body.influences =
        mane_character_influences(made->character, &made->how.body.bone_count);
    made->how.hair.guides = 16;
}

static void dancer_destroy(dancer *who) {
    tuft_destroy(&who->hair);
    mane_character_destroy(who->character);
    free(who->doll);
}

static void bend(dancer *who, uint32_t node, vec3 scale, quat turn) {
    who->nodes[node] = affine_from(scale, turn, who->doll->nodes[node].transform.origin);
}

static void dance(dancer *who, const scene *s, int frame, const float *weights) {
    bend(who, CHEST, v3_splat(1), q_about(y_axis, 0.4 * mn_sin(0.2 * frame)));
    bend(who, HEAD, v3_splat(1), q_about(x_axis, 0.3 * mn_sin(0.3 * frame)));
    assert_ok(mane_character_pose(who->character, who->nodes, weights, NULL));
    assert_ok(mane_character_move(who->character, s->body, NULL));
}

static vec3 *vertices_of(const dancer *who) {
    vec3 *vertices = calloc(who->how.body.mesh->vertex_count, sizeof *vertices);
    assert_ok(mane_character_read_vertices(who->character, vertices, NULL, NULL));
    return vertices;
}

// The least and the most that the field gives on the open surface of the character, near its hair.
static void measure_surface(const dancer *who, const scene *s, double *least, double *most) {
    mane_mesh mesh = *who->how.body.mesh;
    vec3 *vertices = vertices_of(who);
    mesh.positions = vertices;
    mane_allocator allocator;
    mn_tree tree;
    assert_ok(mn_take_allocator(&allocator, NULL, NULL));
    assert_true(mn_tree_build(&tree, mesh.triangle_count, mn_triangle_bounds, &mesh, &allocator));
    mn_refresh_skins(s->body);
    affine frame = mn_root_frame_map(s->body), into = affine_inverse(&frame);
    box window = box_padded(s->body->skin->state.window, -0.02f);
    uint32_t looked = 0;
    for (const uint32_t *c = mesh.indices; c < mesh.indices + 3 * mesh.triangle_count; c += 3) {
        vec3 p = v3_lerp(v3_lerp(vertices[c[0]], vertices[c[1]], 0.5f), vertices[c[2]], 0.3f);
        // Clear of all other surfaces, on one side or the other, since a limb may be mirrored.
        vec3 out = v3_scale(v3_unit(v3_cross(v3_sub(vertices[c[1]], vertices[c[0]]),
                                             v3_sub(vertices[c[2]], vertices[c[0]]))),
                            0.03f);
        bool is_open = false;
        for (int side = -1; side <= 1; side += 2) {
            vec3 off = v3_step(p, out, (float)side);
            is_open |= !pieces_around(&mesh, &tree, off) &&
                       mn_nearest_spot(&mesh, &tree, off, 1).squared > 8e-4f;
        }
        if (!is_open || v3_distance(vertices[c[0]], vertices[c[1]]) < 1e-6f ||
            !box_holds(window, affine_point(&into, p)))
            continue;
        float distance = field_surface(skin_field(s->body->skin), wv_splat(affine_point(&into, p)))
                             .distance.lane[0];
        *least = -worse(-*least, -distance);
        *most = worse(*most, distance);
        looked++;
    }
    assert_above(looked, 200);
    mn_tree_release(&tree, &allocator);
    free(vertices);
}

TEST(the_field_keeps_to_the_skinned_surface_in_any_pose) {
    dancer who;
    dancer_create(&who, 1);
    scene s = scene_of(who.how, &who.hair.strands);
    double least = 0, most = 0;
    for (uint32_t seed = 0; seed < 8; seed++) {
        rng r = rng_stream(seed, 0);
        bend(&who, CHEST, v3_splat(1), q_about(v3_unit(rng_in_ball(&r)), 0.3));
        quat nod = q_about(v3_unit(rng_in_ball(&r)), 0.5);
        bend(&who, HEAD, v3_splat(rng_between(&r, 0.8f, 1.3f)), nod);
        // One arm is mirrored, and the other is stretched or scaled to nothing.
        bend(&who, ARM, v3(1, 1, -1), q_about(z_axis, rng_between(&r, -1, 1)));
        bend(&who, ARM + 1, seed % 2 ? v3(0.7f, 1.4f, 1.4f) : v3_splat(0),
             q_about(y_axis, rng_between(&r, -1, 1)));
        assert_ok(mane_character_pose(who.character, who.nodes, NULL, NULL));
        assert_ok(mane_character_move(who.character, s.body, NULL));
        assert_ok(mane_body_reset(s.body, NULL));
        assert_true(s.body->skin->state.by_bones);
        measure_surface(&who, &s, &least, &most);
    }
    print_message("the field is from %.1f to %.1f mm on the surface\n", 1e3 * least, 1e3 * most);
    assert_above(least, -1.5 * s.body->field->grids[FINE].spacing); // a cell of the stretched arm
    assert_below(most, 0.003);
    scene_destroy(&s);
    dancer_destroy(&who);
}

static void assert_roots_on_skin(const dancer *who, const scene *s) {
    vec3 *vertices = vertices_of(who);
    const mane_mesh *rest = who->how.body.mesh;
    for (uint32_t i = 0; i < STRANDS; i++) {
        uint32_t root = s->rest->offsets[i], at = 0;
        while (v3_distance(rest->positions[at], s->rest->points[root]) > 1e-5f)
            at++;
        assert_below(v3_distance(s->points[root], vertices[at]), 1e-5);
    }
    free(vertices);
}

TEST(a_face_that_morphs_takes_its_roots_along_and_only_a_body_that_does_needs_vertices) {
    dancer who;
    dancer_create(&who, 0.2f);
    scene s = scene_of(who.how, &who.hair.strands);
    const float weights[][2] = {{0, 0}, {1, 0}, {0, 0}, {0.5f, 0.1f}, {0.5f, 1}, {1, 0}, {0, 0}};
    for (int frame = 0; frame < (int)COUNT(weights); frame++) {
        dance(&who, &s, frame, weights[frame]);
        assert_int_equal(s.body->skin->state.by_bones, weights[frame][1] < 1);
        scene_step(&s, 1.0 / 50, NULL);
        assert_roots_on_skin(&who, &s);
        assert_below(scene_stretch(&s), 0.06);
    }
    scene_destroy(&s);
    dancer_destroy(&who);
}

static uint64_t dance_on(dancer *who, scene *s) {
    for (int frame = 3; frame < 9; frame++) {
        dance(who, s, frame, (float[]){0.1f * (float)frame, frame == 5});
        scene_step(s, 1.0 / 45, NULL);
    }
    return points_hash(s);
}

TEST(a_state_goes_into_another_body_whether_it_was_given_bones_or_vertices) {
    dancer who;
    dancer_create(&who, 0.1f);
    for (int by_vertices = 0; by_vertices < 2; by_vertices++) {
        scene s = scene_of(who.how, &who.hair.strands),
              other = scene_of(who.how, &who.hair.strands);
        size_t size = mane_world_state_size(s.world);
        for (int frame = 0; frame < 3; frame++) {
            dance(&who, &s, frame, (float[]){1, (float)by_vertices});
            scene_step(&s, 1.0 / 45, NULL);
        }
        void *saved = malloc(size);
        assert_ok(mane_world_save_state(s.world, saved, size, NULL));
        assert_ok(mane_world_restore_state(other.world, saved, size, NULL));
        assert_int_equal(dance_on(&who, &other), dance_on(&who, &s));
        free(saved);
        scene_destroy(&s);
        scene_destroy(&other);
    }
    dancer_destroy(&who);
}

TEST(reads_and_snapshots_between_steps_agree_and_change_no_motion) {
    dancer who;
    dancer_create(&who, 0.2f);
    who.how.world.interpolate = true;
    scene read = scene_of(who.how, &who.hair.strands),
          unread = scene_of(who.how, &who.hair.strands);
    who.how.world.threads = 3;
    scene shot = scene_of(who.how, &who.hair.strands);
    assert_ok(mane_hair_keep_snapshots(shot.hair, true, NULL));
    for (int frame = 0; frame < 20; frame++) {
        scene *all[] = {&read, &unread, &shot};
        for (size_t k = 0; k < 3; k++) {
            dance(&who, all[k], frame, NULL);
            assert_ok(mane_world_step(all[k]->world, frame < 10 ? 1.0 / 60 : 1.0 / 144, NULL));
        }
        scene_read(&read);
        const mane_snapshot *taken = mane_hair_snapshot(shot.hair);
        for (uint32_t i = 0; i < read.point_count; i++)
            assert_below(v3_distance(affine_point(&taken->map, taken->points[i]), read.points[i]),
                         1e-5);
    }
    assert_int_equal(mane_world_hash(read.world), mane_world_hash(unread.world));
    assert_int_equal(mane_world_hash(shot.world), mane_world_hash(unread.world));
    scene_destroy(&read);
    scene_destroy(&unread);
    scene_destroy(&shot);
    dancer_destroy(&who);
}

TEST(an_arm_of_another_body_sweeps_hair_aside_and_is_left_alone_while_it_is_far) {
    dancer who;
    dancer_create(&who, 0.5f);
    scene s = scene_create(bare_setup(), one_strand(v3(0.45f, 1.55f, 0.12f), v3(0, -0.3f, 0), 24));
    mane_body *near, *far;
    assert_ok(mane_body_create(s.world, &who.how.body, &near, NULL));
    who.how.body.pose.position.z = -1;
    assert_ok(mane_body_create(s.world, &who.how.body, &far, NULL));
    assert_ptr_equal(near->field, far->field);
    for (int frame = 0; frame <= 60; frame++) {
        bend(&who, ARM, v3_splat(1), q_about(y_axis, -0.5 * fmin(frame / 30.0, 1)));
        assert_ok(mane_character_pose(who.character, who.nodes, NULL, NULL));
        assert_ok(mane_character_move(who.character, near, NULL));
        assert_ok(mane_character_move(who.character, far, NULL));
        scene_step(&s, 1.0 / 60, NULL);
        assert_false(far->awake);
    }
    assert_above(scene_tip(&s, 0).z, 0.15);
    scene_destroy(&s);
    dancer_destroy(&who);
}

TEST(each_allocation_may_fail) {
    dancer who;
    dancer_create(&who, 0.05f);
    for (uint32_t i = 0; i < who.doll->def.part_count; i++) // for fewer limbs
        for (uint32_t k = 0; k < DOLL_VERTICES; k++)
            who.doll->blobs[i].influences[k] = (mane_influence){{i ? CHEST : HEAD}, {1}};
    mane_character_destroy(who.character);
    who.character = character_of(who.doll);
    mane_body_def def = who.how.body;
    def.mesh = mane_character_solid(who.character);
    def.influences = mane_character_influences(who.character, &def.bone_count);
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MANE_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        who.how.world.allocator = ledger_allocator(&book);
        mane_world *world = NULL;
        mane_body *body = NULL;
        if (!(status = mane_world_create(&who.how.world, &world, NULL)) &&
            !(status = mane_body_create(world, &def, &body, NULL)))
            status = mane_body_set_vertices(body, def.mesh->positions, sizeof(vec3),
                                            def.mesh->vertex_count, NULL);
        assert_int_equal(status, book.calls >= fail_at ? MANE_ERROR_MEMORY : MANE_OK);
        assert_true(!body || body->skin->state.by_bones == (status != MANE_OK));
        assert_true(!world || mane_world_step(world, 0.02, NULL) == MANE_OK);
        mane_world_destroy(world);
        assert_int_equal(book.bytes, 0);
    }
    dancer_destroy(&who);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_keeps_to_the_skinned_surface_in_any_pose),
        cmocka_unit_test(
            a_face_that_morphs_takes_its_roots_along_and_only_a_body_that_does_needs_vertices),
        cmocka_unit_test(a_state_goes_into_another_body_whether_it_was_given_bones_or_vertices),
        cmocka_unit_test(reads_and_snapshots_between_steps_agree_and_change_no_motion),
        cmocka_unit_test(
            an_arm_of_another_body_sweeps_hair_aside_and_is_left_alone_while_it_is_far),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
