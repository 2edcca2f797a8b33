// Assets, their instances and their files, and the state of one body.
#include "formats/mane.h"
#include "sim/asset.h"

#include "figure.h"

typedef struct bytes {
    uint8_t *data;
    size_t size;
} bytes;

static bool append(void *context, const void *more, size_t size) {
    bytes *file = context;
    uint8_t *grown = realloc(file->data, file->size + size);
    assert_non_null(grown);
    memcpy(grown + file->size, more, size);
    *file = (bytes){grown, file->size + size};
    return true;
}

static bytes saved(const mane_asset *asset) {
    bytes file = {0};
    assert_ok(mane_asset_save(asset, &(mane_writer){append, &file}, NULL));
    return file;
}

static mane_asset *loaded(const setup *how, bytes file) {
    mane_asset *asset = NULL;
    mane_error error;
    if (mane_asset_load(&how->world, file.data, file.size, &asset, &error))
        fail_msg("%s", error.message);
    return asset;
}

static uint8_t *part_of(bytes file, const char *tag) {
    return file.data + (mn_find_part(file.data, file.size, tag).at - file.data);
}

// Makes the checksum that of the bytes as they now are.
static void seal(bytes file) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < file.size - 4; i++) {
        crc ^= file.data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    for (size_t i = 0; i < 4; i++)
        file.data[file.size - 4 + i] = (uint8_t)(~crc >> 8 * i);
}

static mane_asset *asset_of(const setup *how) {
    mane_asset *asset = NULL;
    assert_ok(mane_asset_create(&how->world, &how->body, &how->hair, &asset, NULL));
    return asset;
}

static scene instance_of(const setup *how, mane_asset *asset, const mane_pose *pose) {
    scene s = {0};
    assert_ok(mane_world_create(&how->world, &s.world, NULL));
    assert_ok(mane_world_set_air(s.world, &how->air, NULL));
    assert_ok(mane_asset_create_body(asset, s.world, pose, &s.body, NULL));
    assert_ok(mane_asset_create_hair(asset, s.body, &s.hair, NULL));
    s.rest = mane_hair_strands(s.hair);
    s.point_count = s.rest->offsets[s.rest->count];
    s.points = calloc(s.point_count, sizeof(vec3));
    return s;
}

static scene built(const setup *how) { return scene_of(*how, how->hair.strands); }

static uint64_t shake(scene *s, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (s->body->skin)
            pose_head(s, head_shaking(s->time));
        scene_step(s, 1.0 / 60, s->body->skin ? NULL : head_shaking);
    }
    return points_hash(s);
}

// Shakes it dry, in less detail, and wet, and destroys it.
static uint64_t life_of(scene s) {
    uint64_t hashes[3] = {shake(&s, 4)};
    assert_ok(mane_hair_set_detail(s.hair, s.hair->def.detail_levels - 1, NULL));
    hashes[1] = shake(&s, 2);
    assert_ok(mane_hair_soak(s.hair, NULL, NULL));
    hashes[2] = shake(&s, 4);
    scene_destroy(&s);
    return digest_bytes(DIGEST_START, hashes, sizeof hashes);
}

static figure long_hair(uint32_t strands, uint32_t guides) {
    static const mane_collider shoulder = {MANE_SPHERE, {0.1f, 1.35f, 0}, {0, 0, 0}, 0.08f};
    figure bust = figure_create(MANE_STYLE_LONG, strands, guides);
    bust.how.hair.strands = mane_groom_strands(bust.groom);
    bust.how.hair.detail_levels = 2;
    bust.how.hair.scatter = 0.001f;
    bust.how.body.mesh_detail = 0.2f;
    bust.how.body.colliders = &shoulder;
    bust.how.body.collider_count = 1;
    bust.how.air.wind = v3(1, 0, 2);
    return bust;
}

// Hair on a cube, in a larger one if it has a hat, which buries its roots.
typedef struct toy {
    vec3 corners[16];
    uint32_t indices[72];
    mane_influence influences[16];
    mane_mesh mesh;
    tuft hair;
    setup how;
} toy;

static void toy_create(toy *made, bool skinned, bool hat) {
    static const uint32_t faces[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    *made = (toy){.mesh = mane_default_mesh(), .hair = hedgehog(24, 3, 0.3f, 0), bare_setup()};
    for (uint32_t i = 0; i < 16; i++) {
        vec3 corner = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        made->corners[i] = v3_scale(corner, i < 8 ? 0.055f : 0.15f);
        made->influences[i] = (mane_influence){{1}, {1}};
    }
    for (uint32_t i = 0; i < 72; i++)
        made->indices[i] = faces[i % 36] + i / 36 * 8;
    made->mesh.vertex_count = 16;
    made->mesh.triangle_count = hat ? 24 : 12;
    made->mesh.positions = made->corners;
    made->mesh.indices = made->indices;
    made->how.body.mesh = &made->mesh;
    made->how.body.mesh_detail = 0.05f;
    made->how.body.influences = skinned ? made->influences : NULL;
    made->how.body.bone_count = 2;
    made->how.hair.strands = &made->hair.strands;
    made->how.hair.guides = 10;
    made->how.hair.detail_levels = 2;
    made->how.hair.hold = 1;
}

static void assert_instances_match(const setup *how) {
    uint64_t direct = life_of(built(how));
    mane_asset *asset = asset_of(how);
    assert_int_equal(life_of(instance_of(how, asset, NULL)), direct);
    assert_int_equal(life_of(instance_of(how, asset, NULL)), direct);
    bytes file = saved(asset);
    mane_asset_destroy(asset);
    for (int rebuilt = 0; rebuilt < 2; rebuilt++) {
        asset = loaded(how, file);
        assert_int_equal(life_of(instance_of(how, asset, NULL)), direct);
        bytes again = saved(asset);
        mane_asset_destroy(asset);
        assert_int_equal(again.size, file.size);
        assert_true(rebuilt || memcmp(again.data, file.data, file.size) == 0);
        free(again.data);
        memset(part_of(file, "REDY"), 7, 100); // as another version might have it
        seal(file);
    }
    free(file.data);
}

TEST(an_instance_gives_the_bits_of_a_hair_that_is_built_directly) {
    figure bust = long_hair(400, 60);
    bust.how.body.pose.rotation = q_about(y_axis, 0.3);
    assert_instances_match(&bust.how);
    mane_influence *influences = rig(&bust, false);
    assert_instances_match(&bust.how);
    free(influences);
    figure_destroy(&bust);
}

TEST(so_does_one_with_buried_roots_no_followers_or_no_mesh) {
    for (int skinned = 0; skinned < 2; skinned++) {
        toy t;
        toy_create(&t, skinned, true);
        assert_instances_match(&t.how);
        t.how.hair.guides = MANE_ALL_GUIDES;
        t.how.hair.detail_levels = 1;
        t.how.body = mane_default_body_def();
        assert_instances_match(&t.how);
        tuft_destroy(&t.hair);
    }
}

TEST(an_instance_suits_another_step_rate_and_scale) {
    toy t;
    toy_create(&t, false, false);
    mane_asset *asset = asset_of(&t.how);
    t.how.world.step_rate = 90;
    assert_int_equal(life_of(instance_of(&t.how, asset, NULL)), life_of(built(&t.how)));
    t.how.world.step_rate = 60;
    t.how.body.pose.scale = v3_splat(2);
    assert_int_equal(life_of(instance_of(&t.how, asset, &t.how.body.pose)), life_of(built(&t.how)));
    mane_asset_destroy(asset);
    tuft_destroy(&t.hair);
}

// The first hair's roots are clear of the hat, and the second's are under it.
TEST(a_second_hair_on_an_instance_leaves_the_asset_as_it_was) {
    for (int skinned = 0; skinned < 2; skinned++) {
        toy t;
        toy_create(&t, skinned, true);
        tuft plume = one_strand(v3(0, 0.151f, 0), v3(0.1f, 0.2f, 0), 4);
        setup first = t.how;
        first.hair.strands = &plume.strands;
        mane_asset *assets[] = {asset_of(&first), asset_of(&t.how)};
        assert_true(box_is_empty(assets[0]->field->spared));
        assert_false(box_is_empty(assets[1]->field->spared));
        scene s[] = {built(&first), instance_of(&first, assets[0], NULL),
                     instance_of(&first, assets[0], NULL)};
        mane_hair *second;
        assert_ok(mane_hair_create(s[0].body, &t.how.hair, &second, NULL));
        assert_ok(mane_hair_create(s[1].body, &t.how.hair, &second, NULL));
        assert_ok(mane_asset_create_hair(assets[1], s[2].body, &second, NULL));
        uint64_t direct = life_of(s[0]);
        assert_int_equal(life_of(s[1]), direct);
        assert_int_equal(life_of(s[2]), direct);
        assert_true(box_is_empty(assets[0]->field->spared));
        assert_int_equal(life_of(instance_of(&t.how, assets[1], NULL)), life_of(built(&t.how)));
        mane_asset_destroy(assets[0]);
        mane_asset_destroy(assets[1]);
        tuft_destroy(&plume);
        tuft_destroy(&t.hair);
    }
}

static scene loosened(scene s) {
    mane_collider ball = mane_sphere(origin, 0.2f);
    assert_ok(mane_hair_set_hold(s.hair, 0.3f, NULL));
    assert_ok(mane_body_replace_colliders(s.body, &ball, 1, NULL));
    return s;
}

static uint64_t digest_of_links_and_clearances(const mane_hair *hair) {
    return digest_bytes(digest_bytes(DIGEST_START, hair->guides.links, sizeof(mn_link)),
                        hair->followers.clearances, sizeof(float));
}

TEST(setters_and_states_change_only_their_own_instance) {
    toy t;
    toy_create(&t, true, false);
    mane_asset *asset = asset_of(&t.how);
    uint64_t before = digest_of_links_and_clearances(&asset->hair);
    assert_int_equal(life_of(loosened(instance_of(&t.how, asset, NULL))),
                     life_of(loosened(built(&t.how))));

    ledger book = {0};
    scene from = instance_of(&t.how, asset, NULL);
    t.how.world.allocator = ledger_allocator(&book);
    scene to = instance_of(&t.how, asset, NULL);
    assert_ok(mane_hair_set_hold(from.hair, 0.3f, NULL));
    size_t size = mane_body_state_size(from.body);
    char *kept = malloc(size);
    assert_ok(mane_body_save_state(from.body, kept, size, NULL));
    book.fail_at = book.calls + 1;
    assert_int_equal(mane_body_restore_state(to.body, kept, size, NULL), MANE_ERROR_MEMORY);
    assert_true(to.hair->def.hold == 1);
    assert_ok(mane_body_restore_state(to.body, kept, size, NULL));
    assert_int_equal(life_of(to), life_of(from));
    assert_int_equal(digest_of_links_and_clearances(&asset->hair), before);
    free(kept);
    mane_asset_destroy(asset);
    tuft_destroy(&t.hair);
}

TEST(the_hair_goes_only_on_a_body_like_the_assets) {
    toy t;
    toy_create(&t, false, false);
    mane_asset *asset = asset_of(&t.how);
    scene s = built(&t.how);
    mane_hair *hair;
    mane_error error;
    assert_ok(mane_asset_create_hair(asset, s.body, &hair, NULL));
    mane_collider ball = mane_sphere(origin, 0.1f);
    mane_body_def others[] = {t.how.body, t.how.body, t.how.body, mane_default_body_def()};
    others[0].deforms = true;
    others[1].mesh_detail = 0.1f;
    others[2].colliders = &ball;
    others[2].collider_count = 1;
    for (size_t i = 0; i < COUNT(others); i++) {
        mane_body *body;
        assert_ok(mane_body_create(s.world, &others[i], &body, NULL));
        assert_refused(mane_asset_create_hair(asset, body, &hair, &error),
                       "not those of the asset");
    }
    assert_refused(mane_asset_create_hair(NULL, s.body, &hair, &error), "asset is NULL");
    assert_refused(mane_asset_create(NULL, NULL, NULL, &asset, &error), "strands is NULL");
    scene_destroy(&s);
    mane_asset_destroy(asset);
    tuft_destroy(&t.hair);
}

TEST(an_asset_and_its_instances_end_in_any_order) {
    for (int order = 0; order < 6; order++) {
        toy t;
        toy_create(&t, order & 1, false);
        scene direct = built(&t.how);
        uint64_t hash = shake(&direct, 2);
        scene_destroy(&direct);
        ledger books[3] = {0};
        t.how.world.allocator = ledger_allocator(&books[2]);
        mane_asset *asset = asset_of(&t.how);
        tuft_destroy(&t.hair);
        scene s[2];
        for (int i = 0; i < 2; i++) {
            t.how.world.allocator = ledger_allocator(&books[i]);
            s[i] = instance_of(&t.how, asset, NULL);
        }
        for (int turn = 0; turn < 3; turn++) {
            int next = (order / 2 + turn) % 3;
            assert_above(books[2].bytes, 1);
            if (next == 2)
                mane_asset_destroy(asset);
            else {
                assert_int_equal(shake(&s[next], 2), hash);
                scene_destroy(&s[next]);
            }
        }
        for (int i = 0; i < 3; i++)
            assert_int_equal(books[i].bytes, 0);
    }
}

static mane_status make_all(const setup *how, bytes file, mane_error *error) {
    mane_asset *made = NULL, *asset = NULL;
    mane_world *world = NULL;
    mane_body *body;
    mane_hair *hair;
    mane_pose large = mane_default_pose();
    large.scale = v3_splat(2);
    bool failed = mane_asset_create(&how->world, &how->body, &how->hair, &made, error) ||
                  mane_asset_load(&how->world, file.data, file.size, &asset, error) ||
                  mane_world_create(&how->world, &world, error) ||
                  mane_asset_create_body(asset, world, &large, &body, error) ||
                  mane_asset_create_hair(asset, body, &hair, error) ||
                  mane_asset_create_hair(made, body, &hair, error) ||
                  mane_body_replace_colliders(body, NULL, 0, error);
    mane_asset_destroy(made);
    mane_asset_destroy(asset);
    if (world)
        assert_ok(mane_world_step(world, 1.0 / 60, NULL));
    mane_world_destroy(world);
    return failed ? error->status : MANE_OK;
}

TEST(each_allocation_may_fail) {
    for (int skinned = 0; skinned < 2; skinned++) {
        toy t;
        toy_create(&t, skinned, false);
        mane_asset *asset = asset_of(&t.how);
        bytes file = saved(asset);
        mane_asset_destroy(asset);
        ledger book = {0};
        mane_error error;
        t.how.world.allocator = ledger_allocator(&book);
        assert_ok(make_all(&t.how, file, &error));
        for (size_t call = book.calls; call > 0; call--) {
            book = (ledger){.fail_at = call};
            assert_int_equal(make_all(&t.how, file, &error), MANE_ERROR_MEMORY);
            assert_int_equal(book.bytes, 0);
        }
        free(file.data);
        tuft_destroy(&t.hair);
    }
}

TEST(an_instance_takes_under_a_quarter_of_the_memory) {
    figure bust = long_hair(20000, 500);
    ledger book = {0};
    bust.how.hair.drape = false;
    mane_asset *asset = asset_of(&bust.how);
    bust.how.world.allocator = ledger_allocator(&book);
    scene s = built(&bust.how);
    mane_hair_destroy(s.hair);
    size_t bare = book.bytes;
    assert_ok(mane_hair_create(s.body, &bust.how.hair, &s.hair, NULL));
    size_t first = book.bytes - bare;
    mane_body *body;
    assert_ok(mane_asset_create_body(asset, s.world, NULL, &body, NULL));
    assert_ok(mane_asset_create_hair(asset, body, &s.hair, NULL));
    assert_below(book.bytes - bare - first, first / 4.0);
    scene_destroy(&s);
    mane_asset_destroy(asset);
    figure_destroy(&bust);
}

static bool refuse(void *context, const void *more, size_t size) {
    (void)context, (void)more, (void)size;
    return false;
}

static void assert_unloadable(bytes file, const char *words) {
    mane_asset *asset = NULL;
    mane_error error;
    assert_int_equal(mane_asset_load(NULL, file.data, file.size, &asset, &error),
                     MANE_ERROR_FORMAT);
    assert_contains(error.message, words);
    assert_null(asset);
}

TEST(a_damaged_or_foreign_file_is_refused_with_its_cause) {
    toy t;
    toy_create(&t, false, false);
    mane_asset *asset = asset_of(&t.how);
    assert_int_equal(mane_asset_save(asset, &(mane_writer){refuse, NULL}, NULL), MANE_ERROR_WRITE);
    bytes file = saved(asset), strands = {0};
    mane_groom *groom;
    assert_ok(mane_groom_read(MANE_FORMAT_MANE, file.data, file.size, NULL, &groom, NULL));
    assert_ok(mane_strands_write(mane_groom_strands(groom), MANE_FORMAT_MANE,
                                 &(mane_writer){append, &strands}, NULL));
    assert_unloadable(strands, "not an asset");
    assert_unloadable((bytes){file.data + 1, file.size - 1}, "not a .mane file");
    for (size_t size = 0; size < file.size; size += 1 + size / 8)
        assert_unloadable((bytes){file.data, size}, "damaged");
    part_of(file, "REDY")[11] = 0x7f;
    assert_unloadable(file, "checksum");
    seal(file);
    assert_unloadable(file, "follows no guide");
    file.data[8] = 2;
    assert_unloadable(file, "of version 2");
    mane_groom_destroy(groom);
    mane_asset_destroy(asset);
    free(file.data);
    free(strands.data);
    tuft_destroy(&t.hair);
}

// With a checksum that matches, a file is either refused or gives a hair that runs.
TEST(wrong_numbers_in_a_sealed_file_never_crash) {
    static const uint32_t words[] = {0, 1, 3, 4, 9, 1000, 0x3f000000, 0x7f7fffff, UINT32_MAX};
    toy t;
    toy_create(&t, true, false);
    mane_asset *asset = asset_of(&t.how);
    bytes file = saved(asset);
    mane_asset_destroy(asset);
    size_t refusals = 0, tries = 0;
    for (size_t at = 12; at < file.size - 4; at += 4, tries++) {
        uint8_t was[4];
        memcpy(was, file.data + at, 4);
        memcpy(file.data + at, &words[tries % COUNT(words)], 4);
        seal(file);
        if (mane_asset_load(&t.how.world, file.data, file.size, &asset, NULL) == MANE_OK) {
            scene s = instance_of(&t.how, asset, NULL);
            scene_step(&s, 1.0 / 60, NULL);
            scene_destroy(&s);
            mane_asset_destroy(asset);
        } else
            refusals++;
        memcpy(file.data + at, was, 4);
    }
    assert_between(refusals, 100, tries - 100);
    free(file.data);
    tuft_destroy(&t.hair);
}

TEST(a_file_of_version_1_still_opens) {
    toy t;
    toy_create(&t, true, true);
    bytes file;
    file.data = (uint8_t *)read_or_skip(SOURCE_DIR "/tests/files/asset1.mane", &file.size);
    mane_asset *asset = loaded(&t.how, file);
    assert_int_equal(life_of(instance_of(&t.how, asset, NULL)), life_of(built(&t.how)));
    mane_asset_destroy(asset);
    free(file.data);
    tuft_destroy(&t.hair);
}

static uint64_t shaken_points(scene *s) {
    shake(s, 5);
    return digest_bytes(DIGEST_START, s->points, s->point_count * sizeof(vec3));
}

static void assert_water_adds_up(mane_world *world) {
    mane_water_balance b = mane_world_water_balance(world);
    assert_near(b.airborne + b.held + b.drained + b.evaporated, b.emitted, 1e-5 * b.emitted);
}

TEST(a_bodys_state_survives_the_spawning_of_another) {
    for (int kind = 0; kind < 4; kind++) {
        toy t;
        toy_create(&t, kind & 1, false);
        t.how.air.wind = v3(1, 0, 2);
        t.how.air.gust = 1;
        mane_asset *asset = asset_of(&t.how);
        scene s = instance_of(&t.how, asset, NULL);
        if (kind & 2)
            assert_ok(mane_hair_soak(s.hair, NULL, NULL));
        shake(&s, 5);
        assert_ok(mane_world_clear_drops(s.world, NULL));
        size_t size = mane_body_state_size(s.body);
        char *kept = malloc(size);
        mane_error error;
        assert_refused(mane_body_save_state(s.body, kept, size - 1, &error), "the state needs");
        assert_ok(mane_body_save_state(s.body, kept, size, NULL));
        double time = s.time;
        uint64_t future = shaken_points(&s);

        mane_pose far = pose_at(10, 0, 0, q_identity());
        mane_body *other;
        mane_hair *hair;
        assert_ok(mane_asset_create_body(asset, s.world, &far, &other, NULL));
        assert_refused(mane_body_restore_state(other, kept, size, &error), "other solids, hair");
        assert_ok(mane_asset_create_hair(asset, other, &hair, NULL));
        assert_ok(mane_hair_soak(s.hair, NULL, NULL));
        assert_int_not_equal(shaken_points(&s), future);
        assert_refused(mane_body_restore_state(s.body, kept, size - 1, &error), "cut short");
        assert_refused(mane_world_restore_state(s.world, kept, size, &error), "other bodies");
        assert_ok(mane_body_restore_state(s.body, kept, size, NULL));
        assert_ok(mane_world_clear_drops(s.world, NULL));
        s.time = time;
        assert_int_equal(shaken_points(&s), future);
        assert_water_adds_up(s.world);
        free(kept);
        scene_destroy(&s);
        mane_asset_destroy(asset);
        tuft_destroy(&t.hair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_gives_the_bits_of_a_hair_that_is_built_directly),
        cmocka_unit_test(so_does_one_with_buried_roots_no_followers_or_no_mesh),
        cmocka_unit_test(an_instance_suits_another_step_rate_and_scale),
        cmocka_unit_test(a_second_hair_on_an_instance_leaves_the_asset_as_it_was),
        cmocka_unit_test(setters_and_states_change_only_their_own_instance),
        cmocka_unit_test(the_hair_goes_only_on_a_body_like_the_assets),
        cmocka_unit_test(an_asset_and_its_instances_end_in_any_order),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(an_instance_takes_under_a_quarter_of_the_memory),
        cmocka_unit_test(a_damaged_or_foreign_file_is_refused_with_its_cause),
        cmocka_unit_test(wrong_numbers_in_a_sealed_file_never_crash),
        cmocka_unit_test(a_file_of_version_1_still_opens),
        cmocka_unit_test(a_bodys_state_survives_the_spawning_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
