// OBJ and PLY, as people and other programs write them.
#include "files.h"

#include "formats/text.h"

static blob obj(const char *text) { return blob_of_text(MANE_FORMAT_OBJ, text); }
static blob ply(const char *text) { return blob_of_text(MANE_FORMAT_PLY, text); }

// `shape` has each point's x as a digit, and a space between strands.
static void assert_shape(blob file, const char *shape) {
    mane_groom *groom = take_groom(file);
    char found[64] = "", *at = found;
    for (uint32_t strand = 0; strand < groom->strands.count; strand++) {
        for (uint32_t i = groom->offsets[strand]; i < groom->offsets[strand + 1]; i++)
            *at++ = (char)('0' + (int)groom->points[i].x);
        *at++ = ' ';
    }
    at[-1] = '\0';
    assert_string_equal(found, shape);
    mane_groom_destroy(groom);
}

#define SIX "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 4 0 0\nv 5 0 0\nv 6 0 0\n"

TEST(segments_are_chained_in_any_order) {
    assert_shape(obj(SIX "l 1 2\nl 2 3\nl 4 5 6\n"), "123 456");
    assert_shape(obj(SIX "l 5 6\nl 3 4\nl 1 2\nl 4 5\nl 2 3\n"), "123456");
    assert_shape(obj(SIX "l 2 1\nl 2 3\nl 6 5 4\n"), "123 654");
    assert_shape(obj(SIX "l 1 2\nl 2 1\nl 1 2\np 6\nl -3 -2\n"), "12 6 45");
    assert_shape(obj(SIX "l 1 2 3 1\n"), "1231");
    assert_shape(obj(SIX "l 1 2 3\nl 2 4 5\n"), "123 245");
    assert_shape(obj("l 1/1 2/2\n" SIX "vt 0 0\nf 4 5 6\n"), "12");
}

TEST(obj_reads_the_same_however_it_is_saved) {
    const char *texts[] = {
        "v 1 0 0\r\nv 2 0 0\r\nl 1 2\r\n", "v 1 0 0\rv 2 0 0\rl 1 2",
        ("\xef\xbb\xbfv\t1\t0\t0\n\n  v   2 0 0  \n\n# note\nl 1 2 # one\n\n"),
        "V +1. 0 -0 1.0\nv 0.2E+1 .0 0e-999\nL 1 \\\r\n 2\n",
        "v 100000000000000000000000e-23 0 0\nv 2.00000000000000000000000001 0 0\nl 1 2\n"};
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_shape(obj(texts[i]), "12");
}

TEST(obj_keeps_its_objects) {
    mane_groom *groom =
        take_groom(obj(SIX "o head\nf 1 2 3\no Fr\xc3\xa4nse #1 \r\nl 1 2\nl 3 4\ng b\nl 5 6\n"));
    assert_int_equal(groom->labels.object_count, 2);
    assert_string_equal(groom->objects[0].name, "Fr\xc3\xa4nse #1");
    assert_int_equal(groom->objects[1].first, 2);
    mane_export_def def = export_of(groom, MANE_FORMAT_OBJ);
    mane_groom *back = take_groom(exported(&def, NULL));
    assert_string_equal(back->objects[1].name, "b");
    assert_int_equal(back->objects[0].count, 2);
    mane_groom_destroy(back);
    mane_groom_destroy(groom);
}

TEST(a_bad_obj_is_refused_by_its_cause) {
    const char *cases[][2] = {{SIX "f 1 2 3\n", "a mesh and not a groom"},
                              {SIX "curv 0 1 1 2 3 4\n", "NURBS"},
                              {SIX "l 1 7\n", "line 7 uses vertex 7"},
                              {SIX "l 0 1\n", "vertex 0"},
                              {SIX "l 1 2\nl 2 3", "truncated"},
                              {"v 1 2\nl 1 1\n", "line 1 ends where it needs a number"},
                              {"\r\nv 1,5 0 0\r\nl 1 1\n", "line 2 has \"1,5\""},
                              {"v nan 0 0\nl 1 1\n", "\"nan\""},
                              {"v 1e99 0 0\nl 1 1\n", "infinite"},
                              {"\xff\xfev", "UTF-16"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(obj(cases[i][0]), MANE_ERROR_FORMAT, cases[i][1]);
}

#define HEAD "ply\nformat ascii 1.0\n"
#define VERTICES "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define FOUR "1 0 0\n2 0 0\n3 0 0\n4 0 0\n"
#define STRANDS "element strand 2\nproperty ushort nsegs\n"
#define EDGES "element edge 2\nproperty int vertex1\nproperty int vertex2\n"

TEST(ply_takes_counts_or_edges_in_any_layout) {
    assert_shape(ply(HEAD VERTICES STRANDS "end_header\n" FOUR "2\n0"), "123 4");
    assert_shape(ply(HEAD STRANDS VERTICES "end_header\n1\n1\n" FOUR), "12 34");
    assert_shape(ply(HEAD VERTICES "element face 1\nproperty list uchar int v\n" EDGES
                                   "end_header\n" FOUR "3 0 1 2\n3 1\n0 2\n"),
                 "42 13");
    assert_shape(ply("\xef\xbb\xbfPLY\r\ncomment x\r\n\r\nformat\tascii 1.0\r\n" VERTICES STRANDS
                     "end_header\r\n\r\n1e0\t0 0 # a\r\n2 0 0 3 0 0\r\n4 0 0\r\n1\r\n1\r\n"),
                 "12 34");
    blob big =
        ply("ply\r\nformat binary_big_endian 1.0\r\nelement vertex 1\r\nproperty int16 z\r\n"
            "property double x\r\nproperty uint8 y\r\nproperty float radius\r\n"
            "property ushort alpha\r\nelement strand 1\r\nproperty int nsegs\r\nend_header\r\n");
    add_to_blob(&big,
                "\xff\xfe"
                "\x3f\xf8\0\0\0\0\0\0"
                "\x07"
                "\x40\0\0\0"
                "\xff\xff"
                "\0\0\0\0",
                21);
    mane_groom *groom = take_groom(big);
    assert_at(groom->points[0], 1.5f, 7, -2);
    assert_true(groom->widths[0] == 4 && groom->opacities[0] == 1);
    mane_groom_destroy(groom);
}

TEST(a_bad_ply_is_refused_by_its_cause) {
    const char *cases[][2] = {
        {HEAD VERTICES "end_header\n" FOUR, "a cloud"},
        {HEAD VERTICES STRANDS "end_header\n" FOUR "1\n2\n", "strand 1 has 2"},
        {HEAD VERTICES STRANDS "end_header\n" FOUR "1\n0\n", "strand 1 has 0"},
        {HEAD VERTICES EDGES "end_header\n" FOUR "0 1\n1 4\n", "edge 1"},
        {HEAD "element vertex 1\nproperty real x\n", "line 4 has \"real\""},
        {HEAD STRANDS "end_header\n1 1\n", "no vertices"},
        {HEAD "elemnt strand 2\n", "line 3 has \"elemnt\""},
        {"solid\n", "signature"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(ply(cases[i][0]), MANE_ERROR_FORMAT, cases[i][1]);
}

TEST(a_count_is_checked_before_any_allocation) {
    const char *xyz =
        "\nproperty float x\nproperty float y\nproperty float z\n" STRANDS "end_header\n";
    blob files[] = {ply(HEAD "element vertex 400000000"), ply(HEAD "element vertex 400000001"),
                    blob_of_text(MANE_FORMAT_DATA, "\xff\xff\xff\x01 and no more")};
    for (size_t i = 0; i < COUNT(files); i++) {
        add_to_blob(&files[i], xyz, strlen(xyz));
        ledger book = {0};
        mane_groom *groom;
        assert_int_equal(try_blob(files[i], 0, &book, &groom, NULL),
                         i == 1 ? MANE_ERROR_LIMIT : MANE_ERROR_FORMAT);
        assert_int_equal(book.calls, 0);
        free(files[i].bytes);
    }
}

TEST(any_float_is_written_so_that_it_reads_back) {
    rng random = rng_stream(1, 0);
    for (int i = 0; i < 100000; i++) {
        uint32_t bits = i < 2 ? (uint32_t)i : i == 2 ? 0x7f7fffff : rng_bits(&random);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        static mn_sink sink;
        sink.used = 0;
        mn_print(&sink, "%g", value);
        sink.buffer[sink.used] = '\0';
        double ours;
        assert_true(mn_word_number((mn_word){(const char *)sink.buffer, sink.used}, &ours));
        assert_true((float)ours == value && strtof((const char *)sink.buffer, NULL) == value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_are_chained_in_any_order),
        cmocka_unit_test(obj_reads_the_same_however_it_is_saved),
        cmocka_unit_test(obj_keeps_its_objects),
        cmocka_unit_test(a_bad_obj_is_refused_by_its_cause),
        cmocka_unit_test(ply_takes_counts_or_edges_in_any_layout),
        cmocka_unit_test(a_bad_ply_is_refused_by_its_cause),
        cmocka_unit_test(a_count_is_checked_before_any_allocation),
        cmocka_unit_test(any_float_is_written_so_that_it_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
