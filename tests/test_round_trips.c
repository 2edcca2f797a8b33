// What holds for every format that is both read and written, and for other people's files.
#include "files.h"

static const mane_format formats[] = {MANE_FORMAT_HAIR, MANE_FORMAT_MANE, MANE_FORMAT_ALEMBIC,
                                      MANE_FORMAT_DATA, MANE_FORMAT_PLY,  MANE_FORMAT_OBJ,
                                      MANE_FORMAT_TFX};

static double total_length(const mane_strands *strands) {
    double length = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        length += mn_strand_length(strands, i);
    return length;
}

static void assert_kept(const void *given, const void *back, size_t floats, uint32_t losses,
                        mane_loss loss) {
    if (!given)
        return;
    assert_int_equal(!back, losses >> loss & 1);
    for (size_t i = 0; back && i < floats; i++)
        assert_near(((const float *)back)[i], ((const float *)given)[i], 2e-6);
}

TEST(a_round_trip_keeps_all_that_is_not_said_to_be_lost) {
    for (uint32_t seed = 0; seed < 16 * COUNT(formats); seed++) {
        mane_format format = formats[seed / 16];
        mn_attributes has = {seed & 1, seed & 2, seed & 4, .root_uvs = seed & 8};
        mane_groom *groom = sample_groom(seed, 3 + seed, 0.1f, has, NULL);
        if (format == MANE_FORMAT_OBJ || format == MANE_FORMAT_TFX) {
            mane_mend_def mend = mane_default_mend_def();
            mend.drop_bare = true;
            assert_ok(mane_groom_mend(groom, &mend, NULL));
        }
        const mane_strands *given = &groom->strands;
        if (format == MANE_FORMAT_TFX) {
            assert_ok(mane_groom_resample(groom, 7, NULL));
            for (uint32_t i = 0; has.widths && i < mn_point_count(given); i++)
                groom->widths[i] = groom->widths[i / 8 * 8];
        }
        mane_export_def def = export_of(groom, format);
        uint32_t losses, points = mn_point_count(given);
        mane_groom *read = take_groom(exported(&def, &losses));
        const mane_strands *back = &read->strands;
        assert_int_equal(back->count, given->count);
        assert_memory_equal(back->offsets, given->offsets, (given->count + 1) * sizeof(uint32_t));
        assert_memory_equal(back->points, given->points, points * sizeof(vec3));
        assert_kept(given->widths, back->widths, points, losses, MANE_LOSS_WIDTHS);
        assert_kept(given->opacities, back->opacities, points, losses, MANE_LOSS_OPACITIES);
        assert_kept(given->colors, back->colors, (size_t)3 * points, losses, MANE_LOSS_COLORS);
        assert_kept(given->root_uvs, back->root_uvs, (size_t)2 * given->count, losses,
                    MANE_LOSS_ROOT_UVS);
        if (format == MANE_FORMAT_ALEMBIC || format == MANE_FORMAT_PLY || !(seed % 16))
            assert_int_equal(losses, 0);
        mane_groom_destroy(read);
        mane_groom_destroy(groom);
    }
}

TEST(tfx_gets_a_count_that_tressfx_takes_and_keeps_the_path) {
    const uint32_t segments[] = {0, 1, 16, 100}, points[] = {16, 4, 32, 64};
    for (size_t i = 0; i < COUNT(segments); i++) {
        mane_groom *groom = sample_groom(7, 40, 0, ALL_ATTRIBUTES, NULL);
        if (segments[i])
            assert_ok(mane_groom_resample(groom, segments[i], NULL));
        mane_export_def def = export_of(groom, MANE_FORMAT_TFX);
        uint32_t losses;
        blob file = exported(&def, &losses);
        const float *pins = (const float *)(file.bytes + 160);
        assert_true(pins[3] == 0 && pins[7] == 0 && pins[11] == 1);
        mane_groom *back = take_groom(file);
        assert_int_equal(mn_point_count(&back->strands), 40 * points[i]);
        assert_int_equal(losses, 1u << MANE_LOSS_POINT_COUNTS | 1u << MANE_LOSS_TAPER |
                                     1u << MANE_LOSS_OPACITIES);
        assert_near(total_length(&back->strands) / total_length(&groom->strands), 1,
                    segments[i] < 64 ? 1e-5 : 0.05);
        mane_groom_destroy(back);
        mane_groom_destroy(groom);
    }
}

// A cut that falls between two lines of text may leave a sound file.
static void cut_and_starve(blob whole, size_t cuts) {
    mane_groom *groom = NULL;
    for (size_t i = 0; i < cuts; i++) {
        blob cut = {whole.format, whole.bytes, (whole.size - 8) * i / cuts};
        ledger book = {0};
        mane_status status = try_blob(cut, 0, &book, &groom, NULL);
        if (status == MANE_OK && whole.format == MANE_FORMAT_OBJ)
            mane_groom_destroy(groom);
        else
            assert_int_equal(status, MANE_ERROR_FORMAT);
        assert_int_equal(book.bytes, 0);
    }
    ledger book = {.fail_at = 1};
    mane_status status;
    while ((status = try_blob(whole, 0, &book, &groom, NULL)) == MANE_ERROR_MEMORY) {
        assert_int_equal(book.bytes, 0);
        book = (ledger){.fail_at = book.fail_at + 1};
    }
    assert_ok(status);
    assert_int_equal(book.calls, book.fail_at - 1);
    mane_groom_destroy(groom);
    free(whole.bytes);
}

TEST(a_cut_file_or_a_failed_allocation_gives_a_clean_error) {
    mane_groom *groom = sample_groom(3, 4, 0, ALL_ATTRIBUTES, NULL);
    for (size_t i = 0; i < COUNT(formats); i++) {
        mane_export_def def = export_of(groom, formats[i]);
        blob file = exported(&def, NULL);
        cut_and_starve(file, file.size);
        mane_status status = MANE_ERROR_MEMORY;
        for (size_t fail_at = 1; status == MANE_ERROR_MEMORY; fail_at++) {
            ledger book = {.fail_at = fail_at};
            blob out = {0};
            def.allocator = ledger_allocator(&book);
            status = mane_export(&def, &(mane_writer){add_to_blob, &out}, NULL, NULL);
            assert_int_equal(book.bytes, 0);
            free(out.bytes);
        }
        assert_ok(status);
    }
    mane_groom_destroy(groom);
}

static blob real_file(const char *name) {
    char path[1024];
    assert_below(snprintf(path, sizeof path, "%s%s", SHARED_DATA, name), sizeof path - 1);
    blob file = {.format = mane_format_of(name)};
    file.bytes = (uint8_t *)read_or_skip(path, &file.size);
    return file;
}

// `figures` are the file's strands, points and total length.
static void check_real_file(const char *name, char *figures) {
    blob file = real_file(name);
    mane_groom *groom = groom_at(file, 0);
    unsigned long strands = strtoul(figures, &figures, 10), points = strtoul(figures, &figures, 10);
    double length = strtod(figures, NULL);
    assert_int_equal(groom->strands.count, strands);
    assert_int_equal(mn_point_count(&groom->strands), points);
    assert_near(total_length(&groom->strands) / length, 1, 1e-5);
    mane_faults faults = mane_default_faults();
    assert_ok(mane_groom_inspect(groom, NULL, &faults, NULL));
    assert_int_equal(faults.backward, 0);
    assert_ok(mane_groom_repair(groom, NULL, NULL));
    assert_near(total_length(&groom->strands) / length, 1, 1e-5);
    mane_groom_destroy(groom);
    cut_and_starve(file, 200);
}

TEST(real_files_have_their_known_counts_and_lengths) {
    size_t size, checked = 0;
    char *table = read_or_skip(SHARED_DATA "SOURCES.tsv", &size), *rest;
    for (char *row = strtok_r(table, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest)) {
        char *figures, *name = strtok_r(row, "\t", &figures);
        if (strncmp(name, "grooms/", 7) == 0) {
            check_real_file(name, figures);
            checked++;
        }
    }
    free(table);
    assert_above(checked, 14);
}

TEST(one_groom_in_five_files_gives_the_same_strands) {
    const char *names[] = {"grooms/Bangs_100.abc", "grooms/Bangs_100.data",
                           "grooms/Bangs_100_ascii.ply", "grooms/Bangs_100_binary.ply"};
    mane_groom *first = take_groom(real_file("grooms/Bangs_100.hair"));
    for (size_t i = 0; i < COUNT(names); i++) {
        mane_groom *other = take_groom(real_file(names[i]));
        other->strands.colors = NULL;
        assert_same_strands(&other->strands, &first->strands);
        mane_groom_destroy(other);
    }
    mane_groom_destroy(first);
}

static const uint8_t *find(blob in, const void *bytes, size_t size) {
    for (size_t at = 0; at + size <= in.size; at++)
        if (memcmp(in.bytes + at, bytes, size) == 0)
            return in.bytes + at;
    fail_msg("the bytes are not there");
    return in.bytes;
}

// A block's size and digest come just before its values.
TEST(alembic_blocks_have_the_digests_that_its_own_library_gives) {
    blob theirs = real_file("grooms/Bangs_100.abc");
    mane_groom *groom = groom_at(theirs, 0);
    mane_export_def def = export_of(groom, MANE_FORMAT_ALEMBIC);
    blob ours = exported(&def, NULL);
    size_t size = mn_point_count(&groom->strands) * sizeof(vec3);
    assert_memory_equal(find(ours, groom->points, size) - 24,
                        find(theirs, groom->points, size) - 24, 24);
    free(ours.bytes);
    free(theirs.bytes);
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_trip_keeps_all_that_is_not_said_to_be_lost),
        cmocka_unit_test(tfx_gets_a_count_that_tressfx_takes_and_keeps_the_path),
        cmocka_unit_test(a_cut_file_or_a_failed_allocation_gives_a_clean_error),
        cmocka_unit_test(real_files_have_their_known_counts_and_lengths),
        cmocka_unit_test(one_groom_in_five_files_gives_the_same_strands),
        cmocka_unit_test(alembic_blocks_have_the_digests_that_its_own_library_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
