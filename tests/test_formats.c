// Reading and writing strand files. The files here are laid out by the tests, byte by byte.
#include "sample_groom.h"

typedef struct file {
    mane_format format;
    size_t size;
    uint8_t bytes[40000];
} file;

static void put(file *f, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        f->bytes[f->size++] = (uint8_t)(value >> 8 * i);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// first, first + step, and so on.
static void put_floats(file *f, float first, float step, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put(f, bits_of(first + step * i), 4);
}

static file patched(file f, size_t at, uint32_t value) {
    size_t size = f.size;
    f.size = at;
    put(&f, value, 4);
    f.size = size;
    return f;
}

// Three strands, so that the floats are misaligned, of 2, 1 and 3 points, with every array.
static file hair_file(void) {
    file f = {MANE_FORMAT_HAIR, 4, "HAIR"};
    put(&f, 3, 4);
    put(&f, 6, 4);
    put(&f, 31, 4);
    put(&f, 999, 4);
    put_floats(&f, NAN, 0, 5); // junk defaults
    f.size = 128;
    put(&f, 1, 2);
    put(&f, 0, 2);
    put(&f, 2, 2);
    put_floats(&f, 0, 1, 18);
    put_floats(&f, 100, 1, 6);
    put_floats(&f, 0, 0.25f, 6);
    put_floats(&f, 200, 1, 18);
    return f;
}

// Two strands of three points, with every array: the last first, and with gaps between them.
static file tfx_file(int version) {
    file f = {.format = MANE_FORMAT_TFX};
    put_floats(&f, version, 0, 1);
    put(&f, 2, 4);
    put(&f, 3, 4);
    f.size = version == 3 ? 296 : 160;
    const uint32_t floats[] = {version == 3 ? 18 : 24, 4, 12, 2, 24};
    for (int array = 4; array >= 0; array--) {
        f.size++;
        f = patched(f, (version == 3 ? 144 : 12) + 4 * array, f.size);
        put_floats(&f, 100 * array, 1, floats[array]);
    }
    return f;
}

// Reads from a copy of the exact size, so that ASan sees a read past its end.
static mane_status try_reading(const file *f, ledger *book, mane_groom **groom, mane_error *error) {
    uint8_t *exact = malloc(f->size ? f->size : 1);
    memcpy(exact, f->bytes, f->size);
    mane_allocator allocator = ledger_allocator(book);
    mane_status status =
        mane_groom_read(f->format, exact, f->size, book ? &allocator : NULL, groom, error);
    free(exact);
    return status;
}

static mane_groom *groom_of(file f) {
    mane_groom *groom;
    assert_ok(try_reading(&f, NULL, &groom, NULL));
    return groom;
}

// Returns how many allocations came before the refusal.
static size_t refuse(file f, mane_status status, const char *cause) {
    ledger book = {0};
    mane_groom *groom = NULL;
    mane_error error;
    assert_int_equal(try_reading(&f, &book, &groom, &error), status);
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
    assert_null(groom);
    assert_int_equal(book.bytes, 0);
    return book.calls;
}

#define assert_refused_at_once(f, status, cause) assert_int_equal(refuse(f, status, cause), 0)

static bool append(void *context, const void *bytes, size_t size) {
    file *f = context;
    if (f->size + size > sizeof f->bytes)
        return false;
    memcpy(f->bytes + f->size, bytes, size);
    f->size += size;
    return true;
}

static file written(const mane_groom *groom) {
    file f = {.format = MANE_FORMAT_HAIR};
    assert_ok(mane_strands_write(&groom->strands, f.format, &(mane_writer){append, &f}, NULL));
    return f;
}

TEST(an_extension_names_the_format) {
    assert_int_equal(mane_format_of("my.grooms/a.hair"), MANE_FORMAT_HAIR);
    assert_int_equal(mane_format_of("a.hair.TfX"), MANE_FORMAT_TFX);
    const char *unknown[] = {NULL, "", "hair", "a.hai", "a.hairs", "a.hair/b", "a."};
    for (size_t i = 0; i < COUNT(unknown); i++)
        assert_int_equal(mane_format_of(unknown[i]), MANE_FORMAT_UNKNOWN);
    file f = hair_file();
    f.format = MANE_FORMAT_UNKNOWN;
    assert_refused_at_once(f, MANE_ERROR_ARGUMENT, "format");
    f.format = (mane_format)1000;
    assert_refused_at_once(f, MANE_ERROR_ARGUMENT, "format");
}

TEST(hair_is_read_with_every_array) {
    mane_groom *groom = groom_of(hair_file());
    assert_int_equal(groom->strands.count, 3);
    assert_memory_equal(groom->offsets, ((uint32_t[]){0, 2, 3, 6}), 4 * sizeof(uint32_t));
    for (int i = 0; i < 6; i++) {
        assert_true(groom->points[i].x == 3 * i && groom->points[i].z == 3 * i + 2);
        assert_true(groom->widths[i] == 100 + i);
        assert_true(groom->opacities[i] == f_max(1 - 0.25f * i, 0));
        assert_true(groom->colors[i].y == 201 + 3 * i);
    }
    mane_groom_destroy(groom);
}

TEST(hair_needs_only_its_points) {
    file f = patched(patched(hair_file(), 12, 2), 16, 1);
    f.size = 128;
    put_floats(&f, 0, 1, 18);
    for (int i = 0; i < 4; i++)
        f.bytes[i] = "hair"[i];
    mane_groom *groom = groom_of(f);
    assert_memory_equal(groom->offsets, ((uint32_t[]){0, 2, 4, 6}), 4 * sizeof(uint32_t));
    assert_true(groom->points[5].z == 17);
    assert_false(groom->widths || groom->opacities || groom->colors || groom->root_uvs);
    mane_groom_destroy(groom);
}

TEST(damaged_hair_is_refused_by_name) {
    file f = hair_file();
    assert_refused_at_once(patched(f, 0, 0), MANE_ERROR_FORMAT, "signature");
    assert_refused_at_once(patched(f, 4, 0), MANE_ERROR_FORMAT, "no strands");
    assert_refused_at_once(patched(f, 4, UINT32_MAX), MANE_ERROR_LIMIT, "4294967295 strands");
    assert_refused_at_once(patched(f, 8, UINT32_MAX), MANE_ERROR_LIMIT, "4294967295 points");
    assert_refused_at_once(patched(f, 8, MANE_MAX_POINTS), MANE_ERROR_FORMAT, "truncated");
    assert_refused_at_once(patched(f, 8, 5), MANE_ERROR_FORMAT, "counts 5 points");
    assert_refused_at_once(patched(patched(f, 12, 2), 4, MANE_MAX_STRANDS), MANE_ERROR_FORMAT,
                           "20000000 strands, and only");
    assert_refused_at_once(patched(f, 12, 29), MANE_ERROR_FORMAT, "no array of points");
    assert_refused_at_once(patched(f, 12, 30), MANE_ERROR_FORMAT, "need 3000");
    refuse(patched(f, 134 + 4 * 12, bits_of(NAN)), MANE_ERROR_FORMAT,
           "position of point 1 of strand 2 is NaN");
    refuse(patched(f, 134 + 6 * 16, bits_of(INFINITY)), MANE_ERROR_FORMAT, "opacity of point 0");
    f.size -= 7;
    assert_refused_at_once(f, MANE_ERROR_FORMAT, "7 bytes");
}

TEST(tfx_is_read_with_every_array) {
    for (int version = 3; version <= 4; version++) {
        mane_groom *groom = groom_of(tfx_file(version));
        assert_int_equal(groom->strands.count, 2);
        assert_memory_equal(groom->offsets, ((uint32_t[]){0, 3, 6}), 3 * sizeof(uint32_t));
        int position_floats = version == 3 ? 3 : 4;
        for (int i = 0; i < 6; i++) {
            assert_true(groom->points[i].z == position_floats * i + 2);
            assert_true(groom->widths[i] == (i < 3 ? 300 : 301));
            assert_true(groom->colors[i].y == 401 + 4 * i);
        }
        assert_true(groom->root_uvs[1].x == 102 && groom->root_uvs[1].y == 103);
        mane_groom_destroy(groom);
    }
}

TEST(tfx_needs_only_its_positions) {
    file f = patched(patched(patched(tfx_file(4), 16, 0), 24, 0), 28, 0);
    mane_groom *groom = groom_of(f);
    assert_true(groom->root_uvs[1].x == 206); // the root point's own
    mane_groom_destroy(groom);
    groom = groom_of(patched(f, 20, 0));
    assert_false(groom->widths || groom->opacities || groom->colors || groom->root_uvs);
    mane_groom_destroy(groom);
}

TEST(damaged_tfx_is_refused_by_name) {
    file f = tfx_file(4);
    assert_refused_at_once(patched(f, 0, bits_of(5)), MANE_ERROR_FORMAT, "version as 5");
    assert_refused_at_once(patched(f, 0, bits_of(NAN)), MANE_ERROR_FORMAT, "version");
    assert_refused_at_once(patched(f, 8, 0), MANE_ERROR_FORMAT, "no strands");
    assert_refused_at_once(patched(f, 8, 65537), MANE_ERROR_LIMIT, "65537 points");
    assert_refused_at_once(patched(patched(f, 4, 65536), 8, 65536), MANE_ERROR_LIMIT,
                           "4294967296 points");
    assert_refused_at_once(patched(f, 4, MANE_MAX_STRANDS), MANE_ERROR_FORMAT, "truncated");
    assert_refused_at_once(patched(f, 12, 0), MANE_ERROR_FORMAT, "no array of positions");
    assert_refused_at_once(patched(f, 16, 100), MANE_ERROR_FORMAT, "inside the header");
    assert_refused_at_once(patched(f, 28, UINT32_MAX), MANE_ERROR_FORMAT, "colours");
    refuse(patched(f, f.size - 8, bits_of(NAN)), MANE_ERROR_FORMAT, "point 2 of strand 1 is NaN");
}

static void for_each_file(void (*check)(file f)) {
    check(hair_file());
    check(tfx_file(3));
    check(tfx_file(4));
}

static void cut_at_every_length(file f) {
    while (f.size--)
        assert_refused_at_once(f, MANE_ERROR_FORMAT, f.size ? "truncated" : "empty");
}

static void fail_each_allocation(file f) {
    ledger book = {.fail_at = 1};
    mane_groom *groom = NULL;
    while (try_reading(&f, &book, &groom, NULL) == MANE_ERROR_MEMORY) {
        assert_int_equal(book.bytes, 0);
        book = (ledger){.fail_at = book.fail_at + 1};
    }
    assert_non_null(groom);
    assert_above(book.fail_at, 2);
    assert_int_equal(book.calls, book.fail_at - 1);
    mane_groom_destroy(groom);
}

static void damage_at_random(file sound) {
    rng random = rng_stream(sound.size, 0);
    for (int round = 0; round < 3000; round++) {
        file f = sound;
        for (int i = 0; i <= round % 8; i++)
            f.bytes[rng_bits(&random) % f.size] = (uint8_t)rng_bits(&random);
        ledger book = {0};
        mane_groom *groom = NULL;
        mane_status status = try_reading(&f, &book, &groom, NULL);
        assert_below(book.bytes, 4 * f.size + 1000);
        if (status == MANE_OK) {
            assert_ok(mane_groom_repair(groom, NULL, NULL));
            assert_ok(mane_groom_resample(groom, 4, NULL));
            written(groom); // which refuses NaN
        } else {
            assert_true(status == MANE_ERROR_FORMAT || status == MANE_ERROR_LIMIT);
        }
        mane_groom_destroy(groom);
        assert_int_equal(book.bytes, 0);
    }
}

TEST(a_file_cut_at_any_length_is_refused) { for_each_file(cut_at_every_length); }
TEST(running_out_of_memory_leaks_nothing) { for_each_file(fail_each_allocation); }
TEST(random_damage_gives_an_error_or_a_usable_groom) { for_each_file(damage_at_random); }

TEST(hair_survives_a_round_trip) {
    for (uint32_t seed = 0; seed < 64; seed++) {
        mn_attributes has = {.widths = seed & 1, .opacities = seed & 2, .colors = seed & 4};
        mane_groom *groom = sample_groom(seed, 1 + seed, 0.1f, has, NULL);
        if (seed & 8 && !has.opacities) // a blended opacity loses its last bits to 1 - x
            assert_ok(mane_groom_resample(groom, 3, NULL));
        mane_groom *back = groom_of(written(groom));
        assert_same_strands(&back->strands, &groom->strands);
        mane_groom_destroy(back);
        mane_groom_destroy(groom);
    }
}

TEST(hair_of_one_size_is_written_with_no_segment_counts) {
    mane_groom *groom = groom_of(patched(patched(tfx_file(4), 24, 0), 28, 0));
    file f = written(groom);
    assert_memory_equal(f.bytes, "HAIR\2\0\0\0\6\0\0\0\2\0\0\0\2\0\0\0", 20);
    assert_int_equal(f.size, 128 + 6 * 12);
    mane_groom_destroy(groom);
}

static bool refuse_bytes(void *context, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    ++*(int *)context;
    return false;
}

TEST(writing_stops_at_the_first_failure) {
    mane_groom *groom = sample_groom(1, 1000, 0, ALL_ATTRIBUTES, NULL);
    const mane_strands *strands = &groom->strands;
    int calls = 0;
    mane_writer writer = {refuse_bytes, &calls};
    assert_int_equal(mane_strands_write(strands, MANE_FORMAT_HAIR, &writer, NULL),
                     MANE_ERROR_WRITE);
    assert_int_equal(mane_strands_write(strands, MANE_FORMAT_UNKNOWN, &writer, NULL),
                     MANE_ERROR_ARGUMENT);
    groom->points[mn_point_count(strands) - 1].x = NAN;
    assert_int_equal(mane_strands_write(strands, MANE_FORMAT_HAIR, &writer, NULL),
                     MANE_ERROR_ARGUMENT);
    assert_int_equal(calls, 1);
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extension_names_the_format),
        cmocka_unit_test(hair_is_read_with_every_array),
        cmocka_unit_test(hair_needs_only_its_points),
        cmocka_unit_test(damaged_hair_is_refused_by_name),
        cmocka_unit_test(tfx_is_read_with_every_array),
        cmocka_unit_test(tfx_needs_only_its_positions),
        cmocka_unit_test(damaged_tfx_is_refused_by_name),
        cmocka_unit_test(a_file_cut_at_any_length_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(random_damage_gives_an_error_or_a_usable_groom),
        cmocka_unit_test(hair_survives_a_round_trip),
        cmocka_unit_test(hair_of_one_size_is_written_with_no_segment_counts),
        cmocka_unit_test(writing_stops_at_the_first_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
