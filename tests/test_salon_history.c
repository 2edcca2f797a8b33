// Thousands of random edits, undo and redo, and .mane files.
#include "salon.h"

static uint64_t bytes_hash(uint64_t hash, const void *bytes, size_t size) {
    return bytes ? digest_bytes(hash, bytes, size) : hash;
}

// All that can be read from it.
static uint64_t looks(chair *c) {
    chair_read(c);
    const mane_strands *strands = c->s.rest;
    uint64_t hash = bytes_hash(DIGEST_START, c->s.points, c->s.point_count * sizeof(vec3));
    hash = bytes_hash(hash, strands->offsets, (strands->count + 1) * sizeof(uint32_t));
    hash = bytes_hash(hash, strands->points, c->s.point_count * sizeof(vec3));
    hash = bytes_hash(hash, strands->paint, c->s.point_count * sizeof(mane_rgba));
    const mane_lock_paint *locks = mane_salon_lock_paint(c->salon);
    if (locks)
        hash = bytes_hash(hash, locks->texels,
                          sizeof(mane_rgba) * strands->count * locks->length * locks->width);
    mane_accessory worn[MANE_MAX_ACCESSORIES];
    uint32_t count;
    assert_ok(mane_salon_read_accessories(c->salon, NULL, worn, COUNT(worn), &count, NULL));
    for (uint32_t i = 0; i < count && i < COUNT(worn); i++)
        if (worn[i].id)
            hash = bytes_hash(hash, &worn[i], offsetof(mane_accessory, position));
    return hash;
}

static saved save(const chair *c) {
    saved file = {0};
    assert_ok(mane_salon_save(c->salon, &(mane_writer){append_bytes, &file}, NULL));
    return file;
}

static chair load(setup how, const uint8_t *bytes, size_t size) {
    chair c = empty_chair(how);
    mane_error error;
    if (mane_salon_load(c.s.body, bytes, size, &c.salon, &error))
        fail_msg("%s", error.message);
    c.s.hair = mane_salon_hair(c.salon);
    chair_read(&c);
    return c;
}

typedef enum edit {
    COMB,
    COMB_ONE,
    CURL,
    STRAIGHTEN,
    GEL,
    KEEP,
    SPRAY,
    TAP,
    BAND,
    CUT,
    SNIP,
    GROW,
    EDITS
} edit;

static void apply(chair *c, edit kind, rng *random) {
    vec3 at = v3_step(v3(0, 0.15f, 0), rng_in_ball(random), 0.25f),
         way = v3_unit(rng_in_ball(random));
    mane_brush brush = ball_at(at, rng_between(random, 0.01f, 0.15f));
    brush.through = rng_bits(random) % 4 ? origin : z_axis;
    float amount = rng_unit(random);
    mane_dvec3 to = far(v3_step(at, way, 0.2f * amount)), eye = {0, 0.1, 1};
    mane_spray spray = mane_default_spray();
    spray.colors[0] = v3(rng_unit(random), rng_unit(random), amount);
    mane_salon *salon = c->salon;
    switch (kind) {
    case COMB:
        assert_ok(mane_salon_comb(salon, &brush, to, NULL));
        break;
    case COMB_ONE:
        assert_ok(mane_salon_comb_one(salon, &brush, to, NULL));
        break;
    case CURL:
        assert_ok(mane_salon_curl(salon, &brush, rng_between(random, 0.01f, 0.2f), amount, NULL));
        break;
    case STRAIGHTEN:
        assert_ok(
            mane_salon_straighten(salon, &brush, rng_between(random, 0.05f, 2), amount, NULL));
        break;
    case GEL:
        assert_ok(mane_salon_gel(salon, &brush, f_clamp(4 * amount - 2, -1, 1), NULL));
        break;
    case KEEP:
        assert_ok(mane_salon_keep_pose(salon, NULL));
        break;
    case SPRAY:
        assert_ok(mane_salon_spray(salon, &brush, &spray, NULL));
        break;
    case TAP:
        assert_ok(mane_salon_tap(salon, &brush, rng_bits(random) % 5, NULL, NULL));
        break;
    case BAND:
        assert_ok(mane_salon_tie(
            salon, &(mane_band_def){sizeof(mane_band_def), 9, far(at), way, 0.01f, 0.1f * amount},
            NULL, NULL));
        break;
    case CUT:
        assert_ok(mane_salon_cut(salon, far(v3_scale(way, 0.05f + 0.3f * amount)), way, NULL));
        break;
    case SNIP:
        assert_ok(mane_salon_snip(salon, &(mane_ray){eye, v3(at.x, at.y, -1)},
                                  &(mane_ray){eye, v3((float)to.x, (float)to.y, -1)}, NULL));
        break;
    default:
        assert_ok(mane_salon_grow(salon, amount < 0.5f ? NULL : &brush, 0.1f * amount, NULL));
    }
}

typedef struct trial {
    setup how;
    mane_salon_def def;
    tuft hair;
} trial;

static trial trial_of(uint32_t seed) {
    static const vec3 slots[] = {{0, 0.1f, 0}, {0.1f, 0, 0}};
    trial t = {ball_setup(), mane_default_salon_def(),
               hedgehog(37, 3 + seed % 7, 0.2f, seed % 5 == 4 ? 1.5f : 0)};
    t.how.world.interpolate = true;
    t.how.world.threads = 1 + seed % 2;
    t.how.hair.hold = 1;
    t.how.hair.guides = seed % 3 == 2 ? 11 : MANE_ALL_GUIDES;
    t.def.max_length = 0.35f;
    t.def.gel = seed % 4 ? 1 : 0;
    t.def.pivot = seed % 2;
    t.def.plane = seed % 6 == 1 ? z_axis : origin;
    t.def.lock_width = seed % 6 < 2 ? 0.04f : 0;
    t.def.paint_length = 16;
    t.def.paint_width = 4;
    t.def.fixed_slots = slots;
    t.def.fixed_slot_count = 2;
    t.def.clipping_points = 500;
    return t;
}

static void check_shape(const chair *c, const trial *t) {
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(c->s.hair, &count), *offsets = c->s.rest->offsets;
    float gel[64];
    assert_ok(mane_salon_read_gel(c->salon, gel, COUNT(gel), NULL));
    for (uint32_t i = 0; i < c->s.point_count; i++)
        assert_true(v3_finite(c->s.points[i]));
    for (uint32_t g = 0; g < count; g++) {
        const vec3 *rest = c->s.rest->points, *points = c->s.points;
        uint32_t first = offsets[guides[g]], end = offsets[guides[g] + 1];
        assert_below(path_length(rest, first, end), t->def.max_length + 1e-5);
        for (uint32_t i = first + 1; i < end; i++) {
            assert_near(v3_distance(points[i - 1], points[i]), v3_distance(rest[i - 1], rest[i]),
                        1e-6);
            if (gel[g] == 1 && i + 1 < end && v3_distance(rest[i], rest[i + 1]) > 1e-3)
                assert_below(bend_at(points, i), fmax(MN_PI / 6, bend_at(rest, i)) + 1e-3);
        }
    }
}

static void check_file(chair *c, const trial *t) {
    uint64_t before = looks(c);
    saved file = save(c);
    chair copy = load(t->how, file.bytes, file.size);
    saved again = save(&copy);
    assert_true(looks(&copy) == before && looks(c) == before);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.bytes, file.bytes, file.size);
    mane_groom *groom = NULL;
    assert_ok(mane_groom_read(MANE_FORMAT_MANE, file.bytes, file.size, NULL, &groom, NULL));
    assert_memory_equal(mane_groom_strands(groom)->points, c->s.points,
                        c->s.point_count * sizeof(vec3));
    mane_groom_destroy(groom);
    free(file.bytes);
    free(again.bytes);
    scene_destroy(&copy.s);
}

TEST(random_edits_keep_the_hair_whole_and_can_all_be_undone_and_saved) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        trial t = trial_of(seed);
        chair c = chair_create(t.how, &t.def, t.hair);
        rng random = rng_stream(seed, 2);
        uint64_t first = looks(&c), first_state = mane_world_hash(c.s.world);
        saved first_file = save(&c);
        for (int i = 0; i < 150; i++) {
            edit kind = rng_bits(&random) % EDITS;
            double length = strand_length(&c, 0);
            apply(&c, kind, &random);
            chair_read(&c);
            check_shape(&c, &t);
            if (kind < CUT && t.how.hair.guides == MANE_ALL_GUIDES)
                assert_near(strand_length(&c, 0), length, 1e-5);
            if (i < 140 && rng_bits(&random) % 10 == 0 && mane_salon_undo(c.salon))
                chair_read(&c);
            if (rng_bits(&random) % 2)
                mane_salon_end_stroke(c.salon);
            if (i % 30 == 29)
                check_file(&c, &t);
        }
        uint64_t last = looks(&c);
        int strokes = 0;
        while (mane_salon_undo(c.salon))
            strokes++;
        assert_above(strokes, 20);
        saved undone = save(&c);
        assert_true(looks(&c) == first && mane_world_hash(c.s.world) == first_state);
        assert_memory_equal(undone.bytes, first_file.bytes, first_file.size);
        for (; strokes; strokes--)
            assert_true(mane_salon_redo(c.salon));
        assert_true(looks(&c) == last);
        free(first_file.bytes);
        free(undone.bytes);
        scene_destroy(&c.s);
    }
}

TEST(random_edits_on_moving_wet_hair_give_the_same_bits_on_any_lanes) {
    for (uint32_t seed = 0; seed < 12; seed++) {
        uint64_t hashes[2];
        for (int scalar = 0; scalar < 2; scalar++) {
            trial t = trial_of(seed);
            t.how.world.simd = scalar ? MANE_SIMD_SCALAR : MANE_SIMD_BEST;
            t.how.world.threads = scalar ? 1 : 3;
            chair c = chair_create(t.how, &t.def, t.hair);
            rng random = rng_stream(seed, 3);
            assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
            for (int i = 0; i < 100; i++) {
                apply(&c, rng_bits(&random) % EDITS, &random);
                if (rng_bits(&random) % 4 == 0)
                    mane_salon_undo(c.salon);
                mane_pose pose = i < 99 ? swaying(i / 40.0) : mane_default_pose();
                assert_ok(mane_body_set_pose(c.s.body, &pose, NULL));
                assert_ok(mane_world_step(c.s.world, 1.0 / 40, NULL));
                assert_ok(mane_salon_step(c.salon, 1.0 / 40, NULL));
                chair_read(&c);
                check_shape(&c, &t);
                mane_water_balance b = mane_world_water_balance(c.s.world);
                assert_near(b.airborne + b.held + b.drained + b.evaporated, b.emitted,
                            1e-5 * b.emitted);
            }
            check_file(&c, &t);
            hashes[scalar] = looks(&c);
            scene_destroy(&c.s);
        }
        assert_true(hashes[0] == hashes[1]);
    }
}

// A frame of random edits, settings and levels of detail.
static void play(chair *c, const trial *t, rng *random, int frame) {
    apply(c, rng_bits(random) % EDITS, random);
    if (rng_bits(random) % 8 == 0)
        assert_ok(
            mane_hair_set_detail(c->s.hair, rng_bits(random) % t->how.hair.detail_levels, NULL));
    if (rng_bits(random) % 8 == 0)
        assert_ok(mane_hair_set_hold(c->s.hair, rng_unit(random), NULL));
    if (rng_bits(random) % 4 == 0)
        mane_salon_end_stroke(c->salon);
    mane_pose pose = swaying(frame / 10.0);
    assert_ok(mane_body_set_pose(c->s.body, &pose, NULL));
    assert_ok(mane_world_step(c->s.world, 0.11, NULL));
}

static uint64_t all_of(chair *c) {
    const mane_strands *pieces = mane_salon_clippings(c->salon, far(origin));
    uint64_t hash = bytes_hash(looks(c) ^ mane_world_hash(c->s.world), pieces->points,
                               pieces->offsets[pieces->count] * sizeof(vec3));
    mane_water_balance water = mane_world_water_balance(c->s.world);
    for (uint32_t i = 0; i < c->s.point_count; i++)
        assert_true(v3_finite(c->s.points[i]));
    return bytes_hash(hash, &water.emitted, sizeof water.emitted);
}

static uint64_t play_on(chair *c, const trial *t, rng random) {
    uint64_t hash = all_of(c);
    for (int frame = 20; frame < 40; frame++) {
        play(c, t, &random, frame);
        hash = hash * 31 + all_of(c);
    }
    return hash;
}

TEST(random_edits_are_rolled_back_into_their_own_world_or_a_new_one) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        ledger book = {0};
        trial t = trial_of(seed);
        t.how.hair.detail_levels = 1 + seed / 8;
        chair other = chair_of(t.how, &t.def, &t.hair.strands);
        t.how.world.allocator = ledger_allocator(&book);
        chair c = chair_create(t.how, &t.def, t.hair);
        if (seed % 2) {
            assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
            assert_ok(mane_hair_soak(other.s.hair, NULL, NULL));
        }
        rng random = rng_stream(seed, 4);
        for (int frame = 0; frame < 20; frame++)
            play(&c, &t, &random, frame);
        size_t size = mane_world_state_size(c.s.world);
        void *kept = malloc(size);
        assert_ok(mane_world_save_state(c.s.world, kept, size, NULL));
        uint64_t hash = play_on(&c, &t, random);
        size_t calls = book.calls;
        assert_ok(mane_world_restore_state(c.s.world, kept, size, NULL));
        assert_int_equal(book.calls, calls);
        assert_int_equal(play_on(&c, &t, random), hash);
        assert_ok(mane_world_restore_state(other.s.world, kept, size, NULL));
        assert_int_equal(play_on(&other, &t, random), hash);
        free(kept);
        scene_destroy(&other.s);
        scene_destroy(&c.s);
    }
}

static uint64_t edit_while_nodding(chair *c) {
    mane_brush side = ball_at(v3(0.09f, 1.5f, 0), 0.08f);
    for (int frame = 0; frame < 6; frame++) {
        pose_head(&c->s, head_shaking(frame / 60.0));
        assert_ok(mane_salon_curl(c->salon, &side, 0.03f, 0.2f, NULL));
        assert_ok(
            mane_salon_cut(c->salon, (mane_dvec3){0, 1.4 + 0.01 * frame, 0}, v3(0, -1, 0), NULL));
        assert_ok(mane_world_step(c->s.world, 1.0 / 50, NULL));
    }
    return all_of(c);
}

TEST(edits_on_a_skin_are_rolled_back_below_full_detail) {
    figure bust = figure_create(MANE_STYLE_LONG, 200, 40);
    mane_influence *influences = rig(&bust, false);
    bust.how.hair.drape = false;
    bust.how.hair.detail_levels = 2;
    bust.how.body.mesh_detail = 0.2f;
    chair c = chair_of(bust.how, NULL, mane_groom_strands(bust.groom));
    assert_ok(mane_hair_set_detail(c.s.hair, 1, NULL));
    chair_run(&c, 0.05, NULL);
    uint64_t before = all_of(&c);
    size_t size = mane_world_state_size(c.s.world);
    void *kept = malloc(size);
    assert_ok(mane_world_save_state(c.s.world, kept, size, NULL));
    uint64_t after = edit_while_nodding(&c);
    assert_ok(mane_world_restore_state(c.s.world, kept, size, NULL));
    assert_int_equal(all_of(&c), before);
    assert_int_equal(edit_while_nodding(&c), after);
    free(kept);
    free(influences);
    scene_destroy(&c.s);
    figure_destroy(&bust);
}

// The guides that follow others are curled once, are cut where they are seen, and carry their
// accessories with them.
TEST(tools_work_below_full_detail) {
    setup how = ball_setup();
    how.hair.hold = 1;
    how.hair.guides = 48;
    chair full = chair_create(how, NULL, hedgehog(200, 8, 0.2f, 0));
    how.hair.detail_levels = 3;
    chair c = chair_create(how, NULL, hedgehog(200, 8, 0.2f, 0));
    assert_ok(mane_hair_set_detail(c.s.hair, 2, NULL));
    chair_run(&c, 0.1, NULL);
    for (int i = 0; i < 2; i++)
        assert_ok(mane_salon_curl(i ? c.salon : full.salon, NULL, 0.05f, 0.5f, NULL));
    chair_read(&full);
    assert_memory_equal(mane_hair_strands(c.s.hair)->points, full.s.rest->points,
                        full.s.point_count * sizeof(vec3));

    chair_run(&c, 0.3, shaking);
    static mane_slot slots[1000];
    uint32_t count, cut = 0;
    assert_ok(mane_salon_read_slots(c.salon, NULL, slots, COUNT(slots), &count, NULL));
    assert_above(count, 48);
    for (const mane_slot *slot = slots; slot < slots + count; slot++)
        assert_below(
            v3_distance(slot->position, c.s.points[c.s.rest->offsets[slot->index] + slot->joint]),
            1e-6);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 0.15, 0}, y_axis, NULL));
    chair_read(&c);
    for (uint32_t i = 0; i < 200; i++)
        if (strand_length(&c, i) < 0.18) {
            assert_near(scene_tip(&c.s, i).y, 0.15, 1e-4);
            cut++;
        }
    assert_above(cut, 30);
    scene_destroy(&full.s);
    scene_destroy(&c.s);
}

TEST(a_rollback_keeps_the_strokes_unless_it_changes_the_edits) {
    trial t = trial_of(2);
    chair c = chair_create(t.how, &t.def, t.hair);
    assert_ok(mane_salon_grow(c.salon, NULL, 0.01f, NULL));
    size_t size = mane_world_state_size(c.s.world);
    void *kept = malloc(size);
    assert_ok(mane_world_save_state(c.s.world, kept, size, NULL));
    uint32_t revision = mane_hair_revision(c.s.hair);
    chair_run(&c, 0.1, swaying);
    assert_ok(mane_world_restore_state(c.s.world, kept, size, NULL));
    assert_int_equal(mane_hair_revision(c.s.hair), revision);
    assert_true(mane_salon_undo(c.salon));
    assert_ok(mane_world_restore_state(c.s.world, kept, size, NULL));
    assert_int_not_equal(mane_hair_revision(c.s.hair), revision);
    assert_false(mane_salon_redo(c.salon) || mane_salon_undo(c.salon));
    free(kept);
    scene_destroy(&c.s);
}

TEST(a_file_keeps_the_levels_of_detail) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        trial t = trial_of(seed);
        t.how.hair.detail_levels = 3;
        chair c = chair_create(t.how, &t.def, t.hair);
        assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
        rng random = rng_stream(seed, 5);
        for (int i = 0; i < 30; i++)
            apply(&c, rng_bits(&random) % EDITS, &random);
        check_file(&c, &t);
        saved file = save(&c);
        chair copy = load(t.how, file.bytes, file.size);
        assert_ok(mane_hair_set_detail(copy.s.hair, 2, NULL));
        assert_int_equal(mane_hair_set_detail(copy.s.hair, 3, NULL), MANE_ERROR_ARGUMENT);
        free(file.bytes);
        scene_destroy(&copy.s);
        scene_destroy(&c.s);
    }
}

TEST(only_so_much_is_kept_for_undo) {
    trial t = trial_of(1);
    t.def.undo_bytes = 100000;
    chair c = chair_create(t.how, &t.def, t.hair);
    for (int i = 0; i < 100; i++) {
        assert_ok(mane_salon_grow(c.salon, NULL, 0.001f, NULL));
        mane_salon_end_stroke(c.salon);
    }
    int strokes = 0;
    while (mane_salon_undo(c.salon))
        strokes++;
    chair_read(&c);
    assert_between(strokes, 5, 50);
    assert_near(strand_length(&c, 0), path_length(c.s.rest->points, 0, 5) + 0.001 * (100 - strokes),
                1e-5);
    scene_destroy(&c.s);
}

// Small, and with something of every kind in it.
static chair sample_with(uint32_t detail_levels) {
    trial t = trial_of(0);
    t.how.hair.detail_levels = detail_levels;
    tuft_destroy(&t.hair);
    t.how.hair.guides = 3;
    t.def.max_length = 0.25f;
    chair c = chair_create(t.how, &t.def, hedgehog(5, 3, 0.2f, 0));
    mane_spray spray = mane_default_spray();
    spray.colors[0] = v3(1, 0, 0);
    mane_brush top = ball_at(v3(0, 0.3f, 0), 0.2f);
    assert_ok(mane_salon_gel(c.salon, &top, 1, NULL));
    assert_ok(mane_salon_comb(c.salon, &top, (mane_dvec3){0.05, 0.3, 0}, NULL));
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 0.2, 0}, y_axis, NULL));
    assert_ok(mane_salon_spray(c.salon, NULL, &spray, NULL));
    assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
    assert_ok(mane_salon_attach(c.salon, &top, 42, NULL, NULL));
    chair_read(&c);
    return c;
}

static chair sample(void) { return sample_with(1); }

static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        crc ^= bit % 8 ? 0 : bytes[bit / 8];
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

TEST(a_damaged_file_or_a_later_one_is_refused_by_name) {
    chair c = sample();
    saved file = save(&c);
    mane_salon *other;
    mane_groom *groom;
    mane_error error;
    for (size_t i = 1; i < file.size; i++) {
        assert_int_equal(mane_salon_load(c.s.body, file.bytes, i, &other, &error),
                         MANE_ERROR_FORMAT);
        assert_contains(error.message, "damaged");
        file.bytes[i] ^= 0x10;
        assert_int_equal(
            mane_groom_read(MANE_FORMAT_MANE, file.bytes, file.size, NULL, &groom, &error),
            MANE_ERROR_FORMAT);
        assert_contains(error.message, i >= 8 && i < 12 ? "of version" : "damaged");
        file.bytes[i] ^= 0x10;
    }
    free(file.bytes);
    scene_destroy(&c.s);
}

// Whatever is under a good checksum is refused, or else is safe to use.
static void load_nonsense(uint32_t detail_levels) {
    static const uint32_t words[] = {0,          1,          7,          0x7fc00000,
                                     0xffffffff, 0x7e000000, 0xbf800000, 0x41200000};
    chair c = sample_with(detail_levels);
    saved file = save(&c);
    uint32_t refused = 0;
    for (size_t at = 12; at + 8 <= file.size; at += 4) {
        uint8_t *bytes = memcpy(malloc(file.size), file.bytes, file.size);
        memcpy(bytes + at, &words[at / 4 % COUNT(words)], 4);
        uint32_t crc = crc32_of(bytes, file.size - 4);
        memcpy(bytes + file.size - 4, &crc, 4);
        chair copy = empty_chair(ball_setup());
        if (mane_salon_load(copy.s.body, bytes, file.size, &copy.salon, NULL) == MANE_OK) {
            copy.s.hair = mane_salon_hair(copy.salon);
            assert_ok(mane_salon_grow(copy.salon, NULL, 0.05f, NULL));
            (void)mane_hair_set_detail(copy.s.hair, 1, NULL); // if the file still has such a level
            chair_run(&copy, 2.0 / 60, NULL);
            for (uint32_t i = 0; i < copy.s.point_count; i++)
                assert_true(v3_finite(copy.s.points[i]));
        } else {
            refused++;
        }
        free(bytes);
        scene_destroy(&copy.s);
    }
    assert_between(refused, 50, file.size / 4.0 - 50);
    free(file.bytes);
    scene_destroy(&c.s);
}

TEST(a_file_of_nonsense_does_no_harm) {
    load_nonsense(1);
    load_nonsense(2);
}

// The file was saved from sample() by the first release that had its version. Never write it again.
TEST(a_file_of_version_1_opens_whole) {
    size_t size;
    char *data = read_or_skip(SOURCE_DIR "/tests/files/version1.mane", &size);
    chair old = load(ball_setup(), (uint8_t *)data, size), c = sample();
    assert_true(mane_salon_settings(old.salon)->lock_width == 0.04f);
    assert_int_equal(old.s.point_count, c.s.point_count);
    assert_below(farthest_apart(old.s.points, c.s.points, c.s.point_count), 0.005);
    assert_near(mane_world_water_balance(old.s.world).held,
                mane_world_water_balance(c.s.world).held, 1e-6);
    assert_int_equal(mane_salon_lock_paint(old.salon)->texels[1].r, 255);
    float gel[2][3];
    assert_ok(mane_salon_read_gel(old.salon, gel[0], 3, NULL));
    assert_ok(mane_salon_read_gel(c.salon, gel[1], 3, NULL));
    assert_memory_equal(gel[0], gel[1], sizeof *gel);
    mane_accessory worn;
    uint32_t count;
    assert_ok(mane_salon_read_accessories(old.salon, NULL, &worn, 1, &count, NULL));
    assert_true(count == 1 && worn.kind == 42);
    free(data);
    scene_destroy(&old.s);
    scene_destroy(&c.s);
}

TEST(bare_strands_go_into_a_file_and_come_out_as_a_groom_or_a_salon) {
    tuft hair = hedgehog(3, 2, 0.2f, 0);
    const float widths[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const mane_vec2 uvs[3] = {{0, 1}, {2, 3}, {4, 5}};
    const mane_rgba paint[9] = {[4] = {1, 2, 3, 4}};
    hair.strands.widths = hair.strands.opacities = widths;
    hair.strands.colors = hair.points;
    hair.strands.root_uvs = uvs;
    hair.strands.paint = paint;
    saved file = {0};
    assert_ok(mane_strands_write(&hair.strands, mane_format_of("a.MANE"),
                                 &(mane_writer){append_bytes, &file}, NULL));
    chair c = load(ball_setup(), file.bytes, file.size);
    assert_memory_equal(c.s.rest->points, hair.points, 9 * sizeof(vec3));
    assert_memory_equal(c.s.rest->colors, hair.points, 9 * sizeof(vec3));
    assert_memory_equal(c.s.rest->widths, widths, sizeof widths);
    assert_memory_equal(c.s.rest->opacities, widths, sizeof widths);
    assert_memory_equal(c.s.rest->root_uvs, uvs, sizeof uvs);
    assert_memory_equal(c.s.rest->paint, paint, sizeof paint);
    free(file.bytes);
    tuft_destroy(&hair);
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_keep_the_hair_whole_and_can_all_be_undone_and_saved),
        cmocka_unit_test(random_edits_on_moving_wet_hair_give_the_same_bits_on_any_lanes),
        cmocka_unit_test(random_edits_are_rolled_back_into_their_own_world_or_a_new_one),
        cmocka_unit_test(edits_on_a_skin_are_rolled_back_below_full_detail),
        cmocka_unit_test(tools_work_below_full_detail),
        cmocka_unit_test(a_rollback_keeps_the_strokes_unless_it_changes_the_edits),
        cmocka_unit_test(a_file_keeps_the_levels_of_detail),
        cmocka_unit_test(only_so_much_is_kept_for_undo),
        cmocka_unit_test(a_damaged_file_or_a_later_one_is_refused_by_name),
        cmocka_unit_test(a_file_of_nonsense_does_no_harm),
        cmocka_unit_test(a_file_of_version_1_opens_whole),
        cmocka_unit_test(bare_strands_go_into_a_file_and_come_out_as_a_groom_or_a_salon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
