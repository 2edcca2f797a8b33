// Where hair grows, and what is refused.
#include "test_grow.h"

static mane_grow_def few(mane_region region) {
    mane_grow_def def = mane_default_grow_def();
    def.count = 2000;
    def.segments = 2;
    def.region = region;
    return def;
}

static box root_bounds(const mane_grow_def *def) {
    mane_mesh mesh = floor_mesh();
    mane_groom *groom = grown(&mesh, def);
    box bounds = box_empty();
    for (uint32_t i = 0; i < count_of(groom); i++)
        bounds = box_with(bounds, root_of(groom, i));
    mane_groom_destroy(groom);
    return bounds;
}

// Roots fill a rectangle of the floor, and none lies outside it.
static void assert_fills(const mane_grow_def *def, float x0, float x1, float z0, float z1) {
    box bounds = root_bounds(def);
    assert_between(bounds.low.x, x0 - 1e-6, x0 + 0.01);
    assert_between(bounds.high.x, x1 - 0.01, x1 + 1e-6);
    assert_between(bounds.low.z, z0 - 1e-6, z0 + 0.01);
    assert_between(bounds.high.z, z1 - 0.01, z1 + 1e-6);
}

TEST(the_default_is_even_bristles_with_uvs) {
    mane_mesh mesh = floor_mesh();
    mane_groom *groom = grown(&mesh, NULL);
    const mane_strands *strands = mane_groom_strands(groom);
    assert_int_equal(strands->count, 10000);
    assert_null(strands->widths);
    int early[16] = {0};
    for (uint32_t i = 0; i < strands->count; i++) {
        vec3 root = root_of(groom, i);
        assert_int_equal(strands->offsets[i + 1], 9 * (i + 1));
        assert_true(root.y == 0);
        assert_below(v3_distance(tip_of(groom, i), v3(root.x, 0.05f, root.z)), 1e-5);
        assert_near(strands->root_uvs[i].x, root.x + 0.5, 1e-6);
        assert_near(strands->root_uvs[i].y, root.z + 0.5, 1e-6);
        if (i < 1600)
            early[4 * (int)(3.999f * (root.x + 0.5f)) + (int)(3.999f * (root.z + 0.5f))]++;
    }
    for (int i = 0; i < 16; i++)
        assert_between(early[i], 90, 110);
    mane_groom_destroy(groom);
}

TEST(shapes_bound_the_roots) {
    mane_grow_def def = few(MANE_REGION_SPHERE);
    def.region_center = v3(0.2f, 0.06f, -0.1f);
    assert_fills(&def, 0.12f, 0.28f, -0.18f, -0.02f);
    def.region = MANE_REGION_BOX;
    def.region_extent = v3(0.1f, 0.1f, 0.3f);
    assert_fills(&def, 0.1f, 0.3f, -0.4f, 0.2f);
    def.region = MANE_REGION_HALF_SPACE;
    def.region_normal = v3(-3, 0, 0);
    assert_fills(&def, -0.5f, 0.2f, -0.5f, 0.5f);
}

TEST(a_mask_has_its_top_row_first) {
    mane_grow_def def = few(MANE_REGION_MASK);
    def.mask = (mane_mask){2, 2, (const uint8_t[]){0, 255, 0, 0}};
    assert_fills(&def, 0, 0.5f, -0.5f, 0);
}

TEST(whiter_is_denser) {
    mane_mesh mesh = floor_mesh();
    mane_grow_def def = few(MANE_REGION_COLORS);
    mane_groom *groom = grown(&mesh, &def);
    int on_white_half = 0;
    for (uint32_t i = 0; i < def.count; i++)
        on_white_half += root_of(groom, i).x > 0;
    assert_near(on_white_half, 0.75 * def.count, 30);
    mane_groom_destroy(groom);
}

TEST(only_the_seed_changes_the_bits) {
    mane_mesh mesh = floor_mesh();
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(MANE_STYLE_FUR, &mesh, &def, NULL, NULL, NULL));
    def.count = 1003;
    def.threads = 1;
    mane_groom *alone = grown(&mesh, &def);
    def.threads = 3;
    mane_groom *shared = grown(&mesh, &def);
    def.seed = 1;
    mane_groom *other = grown(&mesh, &def);
    assert_true(same_points(alone, shared));
    assert_false(same_points(alone, other));
    mane_groom_destroy(alone);
    mane_groom_destroy(shared);
    mane_groom_destroy(other);
}

static void assert_refused(const mane_mesh *mesh, const mane_grow_def *def, const char *cause) {
    mane_groom *groom = NULL;
    mane_error error = {0};
    assert_int_not_equal(mane_groom_grow(mesh, def, &groom, &error), MANE_OK);
    assert_contains(error.message, cause);
    assert_null(groom);
}

#define REFUSES(cause, ...)                                                                        \
    do {                                                                                           \
        mane_mesh mesh = floor_mesh();                                                             \
        mane_grow_def def = few(MANE_REGION_ALL);                                                  \
        __VA_ARGS__;                                                                               \
        assert_refused(&mesh, &def, cause);                                                        \
    } while (0)

TEST(bad_numbers_are_refused_by_name) {
    REFUSES("count is 0", def.count = 0);
    REFUSES("segments is 257", def.segments = 257);
    REFUSES("points", def.count = MANE_MAX_STRANDS, def.segments = 256);
    REFUSES("length is", def.length = NAN);
    REFUSES("curl_pitch is 0", def.curl_pitch = 0);
    REFUSES("parting is 1", def.parting = 1);
    REFUSES("comb is", def.comb.y = INFINITY);
    REFUSES("region is 19", def.region = (mane_region)19);
    REFUSES("threads is 0", def.threads = 0);
    REFUSES("mane_default_grow_def", def.size = 0);
    const mane_head tiny = {.facing = {0, 0, 1}}, supine = {.radius = 1, .facing = {0, 1, 0}};
    REFUSES("head's radius", def.parted = true, def.head = &tiny);
    REFUSES("no level part", def.parted = true, def.head = &supine);
}

TEST(impossible_requests_are_refused_with_the_cause) {
    const vec3 flat[4] = {0}, far[4] = {{2e6f, 0, 0}};
    const uint8_t black = 0;
    assert_refused(NULL, NULL, "mesh is NULL");
    REFUSES("no triangles", mesh.triangle_count = 0);
    REFUSES("no area", mesh.positions = flat);
    REFUSES("from the origin", mesh.positions = far);
    REFUSES("no UVs", def.region = MANE_REGION_MASK, mesh.uvs = NULL);
    REFUSES("no pixels", def.region = MANE_REGION_MASK);
    REFUSES("no part of", def.region = MANE_REGION_MASK, def.mask = (mane_mask){1, 1, &black});
    REFUSES("has none", def.region = MANE_REGION_COLORS, mesh.colors = NULL);
    REFUSES("no part of", def.region = MANE_REGION_SPHERE, def.region_center.y = 1);
    REFUSES("is zero", def.region = MANE_REGION_HALF_SPACE, def.region_normal.y = 0);
    REFUSES("no head", def.region = MANE_REGION_SCALP);
    REFUSES("2 segments", def.tied = true, def.segments = 1);
    REFUSES("inside the mesh", def.tied = true, def.tie_point.y = -0.005f);
}

TEST(bad_parts_are_refused_with_the_cause) {
    mane_zone endless = {MANE_REGION_GROUP, .zones = &endless, .zone_count = 1};
    REFUSES("nest more than", def.zone = endless);
    REFUSES("has no zones", def.zone.region = MANE_REGION_GROUP);
    REFUSES("ramp, and its normal is zero", def.zone.region = MANE_REGION_RAMP);
    REFUSES("softness is", def.zone.softness = NAN);
    REFUSES("no head", def.zone.on_head = true);
    REFUSES("is NULL", def.drive_count = 1);
    mane_drive drive = {MANE_TRAIT_LENGTH, {1, -1}, .factor_count = 1};
    REFUSES("factor_count is 1", def.drives = &drive, def.drive_count = 1);
    REFUSES("factor is -1", def.drives = &drive, def.drive_count = 1, drive.factor_count = 2);
    REFUSES("along a strand", def.drives = &drive, def.drive_count = 1, drive.factors[1] = 1,
            drive.along = true);
    mane_tie ties[] = {{.point = {0, 0.1f, 0}, .radius = 0.01f}, {.point = {0, -0.005f, 0}}};
    REFUSES("radius is 0", def.ties = ties, def.tie_count = 2);
    REFUSES("tie 1 lies inside", def.ties = ties, def.tie_count = 2, ties[1].radius = 0.01f);
    REFUSES("at least 2 points", def.parting_points = &ties->point, def.parting_point_count = 1);
    REFUSES("head's left", def.eye.x = -0.4f);
}

TEST(each_allocation_may_fail) {
    mane_mesh mesh = floor_mesh();
    mane_grow_def def = few(MANE_REGION_ALL);
    def.count = 10;
    def.width = 0.001f;
    def.threads = 2;
    def.clump_levels = 2;
    def.dreadlock_radius = 0.002f;
    def.over =
        &(mane_strands){sizeof(mane_strands), 1, (uint32_t[]){0, 2}, .points = mesh.positions};
    ledger book = {0};
    def.allocator = ledger_allocator(&book);
    mane_groom_destroy(grown(&mesh, &def));
    assert_int_equal(book.bytes, 0);
    assert_above(book.calls, 10);
    for (size_t call = book.calls; call > 0; call--) {
        book = (ledger){.fail_at = call};
        assert_refused(&mesh, &def, "out of memory");
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_even_bristles_with_uvs),
        cmocka_unit_test(shapes_bound_the_roots),
        cmocka_unit_test(a_mask_has_its_top_row_first),
        cmocka_unit_test(whiter_is_denser),
        cmocka_unit_test(only_the_seed_changes_the_bits),
        cmocka_unit_test(bad_numbers_are_refused_by_name),
        cmocka_unit_test(bad_parts_are_refused_with_the_cause),
        cmocka_unit_test(impossible_requests_are_refused_with_the_cause),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
