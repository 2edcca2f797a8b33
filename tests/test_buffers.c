// Callers' buffers: one that is too short is refused and left alone, and one that just fits is
// filled.
#include "support.h"

enum { STRANDS = 40, GUIDES = 10, SEGMENTS = 4, POINTS = STRANDS * (SEGMENTS + 1), DROPS = 3 };

typedef struct readable {
    mane_world *world;
    mane_hair *hair;
    mane_salon *salon;
} readable;

static mane_status read_kind(const readable *from, size_t kind, void *to, size_t room,
                             mane_error *error) {
    mane_affine map;
    switch (kind) {
    case 0:
        return mane_hair_read_points(from->hair, NULL, to, sizeof(mane_vec3), room, error);
    case 1:
        return mane_hair_read_wetness(from->hair, to, sizeof(float), room, error);
    case 2:
        return mane_hair_read_bones(from->hair, NULL, to, room, error);
    case 3:
        return mane_hair_read_leads(from->hair, to, room, error);
    case 4:
        return mane_hair_read_roots(from->hair, to, room, error);
    case 5:
        return mane_hair_read_sway(from->hair, NULL, &map, to, room, error);
    case 6:
        return mane_hair_read_wet_guides(from->hair, to, room, error);
    case 7:
        return mane_salon_read_gel(from->salon, to, room, error);
    default:
        return mane_world_read_drops(from->world, (mane_dvec3){0}, to, room, error);
    }
}

static readable make_readable(void) {
    mane_vec3 points[POINTS];
    uint32_t offsets[STRANDS + 1] = {0};
    for (uint32_t i = 0; i < POINTS; i++) {
        uint32_t strand = i / (SEGMENTS + 1);
        points[i] = (mane_vec3){0.01f * (float)strand, -0.02f * (float)(i % (SEGMENTS + 1)), 0};
        offsets[strand + 1] = i + 1;
    }
    mane_strands strands = {sizeof strands, STRANDS, offsets, .points = points};
    mane_hair_def def = mane_default_hair_def();
    def.strands = &strands;
    def.guides = GUIDES;
    mane_water water = mane_default_water();
    mane_drop drop = {.radius = 0.001f, .mass = 4e-6f};
    readable made;
    mane_body *body;
    assert_ok(mane_world_create(NULL, &made.world, NULL));
    assert_ok(mane_body_create(made.world, NULL, &body, NULL));
    assert_ok(mane_hair_create(body, &def, &made.hair, NULL));
    assert_ok(mane_salon_create(body, &def, NULL, &made.salon, NULL));
    assert_ok(mane_world_set_water(made.world, &water, NULL));
    assert_ok(mane_world_add_drops(made.world, (mane_dvec3){0}, (mane_drop[]){drop, drop, drop},
                                   DROPS, NULL));
    return made;
}

TEST(a_buffer_that_is_one_short_is_refused_and_not_touched) {
    static const size_t counts[] = {POINTS,
                                    POINTS,
                                    GUIDES * SEGMENTS,
                                    STRANDS,
                                    STRANDS,
                                    GUIDES * (SEGMENTS + 1),
                                    GUIDES * (SEGMENTS + 1),
                                    GUIDES,
                                    DROPS};
    readable from = make_readable();
    mane_affine buffer[POINTS], untouched[POINTS];
    memset(untouched, 0x55, sizeof untouched);
    for (size_t kind = 0; kind < COUNT(counts); kind++) {
        mane_error error;
        memcpy(buffer, untouched, sizeof buffer);
        assert_int_equal(read_kind(&from, kind, buffer, counts[kind] - 1, &error),
                         MANE_ERROR_ARGUMENT);
        assert_contains(error.message, "and room for");
        assert_memory_equal(buffer, untouched, sizeof buffer);
        assert_ok(read_kind(&from, kind, buffer, counts[kind], NULL));
        assert_memory_not_equal(buffer, untouched, sizeof(float));
    }
    mane_world_destroy(from.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_that_is_one_short_is_refused_and_not_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
