// Strands packed for the GPU. tests/gl draws them.
#include "salon.h"

enum { STRANDS = 1000, GUIDES = 50 };

typedef struct texel {
    vec3 xyz;
    float w;
} texel;

static figure head;

static mane_upload *upload_of(mane_hair *hair, const mane_strands *strands,
                              const mane_upload_def *def, mane_upload_state *found) {
    mane_upload *upload;
    assert_ok(mane_upload_create(hair, strands, def, &upload, NULL));
    assert_ok(mane_upload_update(upload, NULL, found, NULL));
    return upload;
}

// In just the room that it asks for.
static void *read_array(const mane_upload *upload, const mane_upload_state *found,
                        mane_upload_array array) {
    void *texels = malloc(found->bytes[array]);
    assert_ok(mane_upload_read(upload, array, texels, found->bytes[array], NULL));
    return texels;
}

static uint32_t strand_rooted_at(const mane_strands *strands, vec3 root) {
    uint32_t i = 0;
    while (i < strands->count && v3_distance(strands->points[strands->offsets[i]], root) > 0)
        i++;
    assert_in_range(i, 0, strands->count - 1);
    return i;
}

// Each drawn strand must have the texels that it has when all are drawn. Returns the last of them.
static uint32_t check_share(const chair *c, const mane_upload_def *def) {
    mane_upload_state all, some;
    mane_upload *whole = upload_of(c->s.hair, NULL, NULL, &all);
    mane_upload *part = upload_of(c->s.hair, NULL, def, &some);
    texel *all_records = read_array(whole, &all, MANE_UPLOAD_STRANDS);
    texel *all_leads = read_array(whole, &all, MANE_UPLOAD_LEADS);
    texel *records = read_array(part, &some, MANE_UPLOAD_STRANDS);
    texel *leads = read_array(part, &some, MANE_UPLOAD_LEADS);
    texel *roots = read_array(part, &some, MANE_UPLOAD_ROOTS);
    texel *groomed = read_array(part, &some, MANE_UPLOAD_GROOMED);
    uint32_t first = 0, last = 0, rises = 0, previous = 0;
    for (uint32_t i = 0; i < some.strand_count; i++) {
        uint32_t strand = strand_rooted_at(c->s.rest, roots[2 * i + 1].xyz);
        assert_int_equal(records[i].xyz.x, first);
        assert_memory_equal(&records[i].xyz.y, &all_records[strand].xyz.y, 3 * sizeof(float));
        assert_memory_equal(&leads[3 * i], &all_leads[3 * strand], 3 * sizeof(texel));
        for (uint32_t p = c->s.rest->offsets[strand]; p < c->s.rest->offsets[strand + 1]; p++) {
            vec3 point = v3_add(roots[2 * i + 1].xyz, groomed[first].xyz);
            assert_below(v3_distance(point, c->s.rest->points[p]), 1e-6);
            assert_int_equal(groomed[first++].w, i);
        }
        rises += strand > previous;
        previous = strand;
        last = u_max(last, strand);
    }
    assert_int_equal(first, some.point_count);
    assert_near(some.strand_count, def->share * STRANDS, 40);
    assert_near((double)rises / some.strand_count, def->shuffled ? 0.5 : 1, 0.1);
    void *arrays[] = {all_records, all_leads, records, leads, roots, groomed};
    for (size_t i = 0; i < COUNT(arrays); i++)
        free(arrays[i]);
    mane_upload_destroy(whole);
    mane_upload_destroy(part);
    return last;
}

TEST(roots_follow_a_skin_and_go_up_only_when_it_deforms) {
    enum { SIDE = 6, ROOTS = 200 };
    vec3 positions[SIDE * SIDE], points[2 * ROOTS];
    uint32_t indices[6 * SIDE * SIDE], offsets[ROOTS + 1] = {0};
    mane_mesh mesh = mane_default_mesh();
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t row = i / SIDE, quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        positions[mesh.vertex_count++] = v3(0.02f * (float)(i % SIDE), 0, 0.02f * (float)row);
        if (i % SIDE == SIDE - 1 || row == SIDE - 1)
            continue;
        memcpy(indices + 3 * (size_t)mesh.triangle_count, quad, sizeof quad);
        mesh.triangle_count += 2;
    }
    for (size_t i = 0; i < ROOTS; i++) {
        points[2 * i] = v3(0.007f * (float)(i % 14), 0, 0.1f * (float)i / ROOTS);
        points[2 * i + 1] = v3_add(points[2 * i], v3(0, 0.05f, 0));
        offsets[i + 1] = offsets[i] + 2;
    }
    mesh.positions = positions, mesh.indices = indices;
    mane_strands strands = mane_default_strands();
    strands.count = ROOTS, strands.offsets = offsets, strands.points = points;
    mane_body_def body_def = mane_default_body_def();
    body_def.mesh = &mesh, body_def.deforms = true;
    mane_hair_def hair_def = mane_default_hair_def();
    hair_def.strands = &strands, hair_def.guides = 16;
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    mane_upload *upload;
    assert_ok(mane_world_create(NULL, &world, NULL));
    assert_ok(mane_body_create(world, &body_def, &body, NULL));
    assert_ok(mane_hair_create(body, &hair_def, &hair, NULL));
    assert_ok(mane_upload_create(hair, NULL, NULL, &upload, NULL));

    // In every other frame, one more vertex rises.
    for (uint32_t frame = 0; frame < 2 * SIDE * SIDE; frame++) {
        positions[frame / 2].y = 0.003f;
        assert_ok(mane_body_set_vertices(body, positions, sizeof(vec3), SIDE * SIDE, NULL));
        mane_upload_state found;
        float texels[ROOTS][8];
        mane_root roots[ROOTS], root;
        assert_ok(mane_upload_update(upload, NULL, &found, NULL));
        assert_int_equal(found.changed[MANE_UPLOAD_ROOTS], frame % 2 == 0);
        assert_ok(mane_upload_read(upload, MANE_UPLOAD_ROOTS, texels, sizeof texels, NULL));
        assert_ok(mane_hair_read_roots(hair, roots, ROOTS, NULL));
        for (size_t i = 0; i < ROOTS; i++) {
            memcpy(&root, texels[i], sizeof root);
            assert_below(v3_distance(root.position, roots[i].position), 1e-5);
            assert_above(fabsf(q_dot(root.turn, roots[i].turn)), 1 - 1e-5);
        }
    }
    mane_upload_destroy(upload);
    mane_world_destroy(world);
}

TEST(a_share_is_chosen_by_chance_or_from_the_front_and_may_be_shuffled) {
    chair c = chair_of(head.how, NULL, mane_groom_strands(head.groom));
    mane_upload_def def = mane_default_upload_def();
    def.share = 0.25f;
    assert_above(check_share(&c, &def), 0.9 * STRANDS);
    def.even = def.shuffled = true;
    assert_int_equal(check_share(&c, &def), STRANDS / 4 - 1);
    scene_destroy(&c.s);
}

TEST(only_an_edit_changes_the_strands_and_no_update_allocates) {
    chair c = chair_of(head.how, NULL, mane_groom_strands(head.groom));
    ledger book = {0};
    mane_upload_def def = mane_default_upload_def();
    def.allocator = ledger_allocator(&book);
    mane_upload_state before, after;
    mane_upload *upload = upload_of(c.s.hair, NULL, &def, &before);
    size_t calls = book.calls;
    chair_run(&c, 0.1, head_shaking);
    assert_ok(mane_upload_update(upload, NULL, &after, NULL));
    for (int array = 0; array < MANE_UPLOAD_COUNT; array++) {
        assert_true(before.changed[array]);
        assert_int_equal(after.changed[array], array >= MANE_UPLOAD_SWAY);
    }
    box posed = box_of(c.s.points, c.s.point_count);
    assert_below(v3_largest(v3_max(v3_sub(after.low, posed.low), v3_sub(posed.high, after.high))),
                 0.01);

    mane_error error;
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 1.5, 0}, v3(0, -1, 0), NULL));
    assert_refused(mane_upload_read(upload, MANE_UPLOAD_GROOMED, &(texel){0}, 16, &error),
                   "needs an update");
    assert_ok(mane_upload_update(upload, NULL, &after, NULL));
    assert_true(after.changed[MANE_UPLOAD_GROOMED]);
    assert_below(after.point_count, before.point_count);
    assert_refused(mane_upload_read(upload, MANE_UPLOAD_GROOMED, &(texel){0}, 16, &error),
                   "room for 16");
    assert_int_equal(book.calls, calls);
    mane_upload_destroy(upload);

    for (size_t failing = 1; failing <= calls; failing++) {
        book = (ledger){.bytes = book.bytes, .fail_at = failing};
        assert_int_equal(mane_upload_create(c.s.hair, NULL, &def, &upload, NULL),
                         MANE_ERROR_MEMORY);
        assert_null(upload);
    }
    assert_int_equal(book.bytes, 0);
    scene_destroy(&c.s);
}

TEST(placed_strands_have_points_and_no_guides_and_may_be_none) {
    const vec3 points[] = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}};
    mane_strands one = {sizeof one, 1, (uint32_t[]){0, 3}, .points = points};
    mane_upload_state found;
    mane_upload *upload = upload_of(NULL, &one, NULL, &found);
    texel *texels = read_array(upload, &found, MANE_UPLOAD_POINTS);
    assert_near(texels[2].xyz.y, 2, 0);
    assert_near(found.high.y, 2, 0);
    assert_int_equal(found.bytes[MANE_UPLOAD_SWAY], 0);
    // Whole pieces to a segment, of about six pixels, within the budget.
    assert_int_equal(mane_upload_pieces(upload, 32, 1e6f), 10);
    assert_int_equal(mane_upload_pieces(upload, 32, 4), 4);
    assert_int_equal(mane_upload_pieces(upload, 0, 1e6f), 2);
    assert_int_equal(mane_upload_casters(upload, 32, 1).pieces, 2);
    free(texels);
    mane_upload_destroy(upload);

    upload = upload_of(NULL, NULL, NULL, &found);
    assert_int_equal(found.point_count, 0);
    assert_int_equal(mane_upload_casters(upload, 32, 1).step, 1);
    mane_error error;
    assert_refused(mane_upload_read(upload, MANE_UPLOAD_COUNT, &found, 0, &error), "array");
    mane_upload_destroy(upload);
    mane_upload_def def = mane_default_upload_def();
    def.share = NAN;
    assert_refused(mane_upload_create(NULL, &one, &def, &upload, &error), "share");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_follow_a_skin_and_go_up_only_when_it_deforms),
        cmocka_unit_test(a_share_is_chosen_by_chance_or_from_the_front_and_may_be_shuffled),
        cmocka_unit_test(only_an_edit_changes_the_strands_and_no_update_allocates),
        cmocka_unit_test(placed_strands_have_points_and_no_guides_and_may_be_none),
    };
    head = figure_create(MANE_STYLE_LONG, STRANDS, GUIDES);
    head.how.hair.drape = false;
    head.how.body.mesh = NULL;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    figure_destroy(&head);
    return failed;
}
