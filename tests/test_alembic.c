#include "ogawa_builder.h"

static const parts nothing;

// From (1, 0, 0) to (2, 0, 0).
static parts stick(void) {
    parts geometry = {0};
    ADD_ARRAY(&geometry, "P", F32, 3, VALUES(float, 1, 0, 0, 2, 0, 0));
    ADD_ARRAY(&geometry, "nVertices", I32, 1, VALUES(int32_t, 2));
    return geometry;
}

static blob file_of(parts geometry) {
    parts top = object_with(NULL, nothing);
    add_child(&top, "curves", CURVES, object_with(".geom", geometry));
    return finish_archive(top);
}

TEST(transforms_nest_and_the_last_operation_acts_first) {
    start_archive();
    parts geometry = stick(), inner = {0}, outer = {0}, loose = {0}, pointer = {0};
    ADD_ARRAY(&geometry, "width", F32, 1, VALUES(float, 0.5f));
    ADD_SCALAR(&inner, ".ops", U8, 3, VALUES(uint8_t, 0x10, 0x60, 0x00));
    ADD_SCALAR(&inner, ".vals", F64, 7, VALUES(double, 0, 0, 5, 90, 2, 2, 2));
    ADD_SCALAR(&outer, ".ops", U8, 1, VALUES(uint8_t, 0x30));
    ADD_ARRAY(&outer, ".vals", F64, 1,
              VALUES(double, 1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 10, 0, 0, 1));
    ADD_SCALAR(&loose, ".inherits", 0, 1, VALUES(uint8_t, 0));
    ADD_SCALAR(&loose, ".ops", U8, 1, VALUES(uint8_t, 0x21));
    ADD_SCALAR(&loose, ".vals", F64, 4, VALUES(double, 0, 3, 0, 90));
    ADD_SCALAR(&pointer, ".instanceSource", TEXT, 1, "/a/b/shape", 11);
    parts top = object_with(NULL, nothing), a = object_with(".xform", outer);
    parts b = object_with(".xform", inner), c = object_with(".xform", loose);
    add_child(&b, "shape", CURVES, object_with(".geom", geometry));
    add_child(&c, "copy", INSTANCE, object_with(NULL, pointer));
    add_child(&a, "b", XFORM, b);
    add_child(&a, "c", XFORM, c);
    add_child(&top, "a", XFORM, a);
    mane_groom *groom = take_groom(finish_archive(top));
    assert_int_equal(groom->strands.count, 2);
    assert_at(groom->points[0], 10, -5, 2);
    assert_at(groom->points[3], 0, 0, -2);
    assert_near(groom->widths[1], 1, 1e-6);
    assert_near(groom->widths[2], 0.5, 1e-6);
    assert_string_equal(groom->objects[0].name, "b");
    mane_groom_destroy(groom);
}

TEST(parameters_are_found_by_their_counts) {
    start_archive();
    parts geometry = {0}, extra = {0}, indexed = {0}, user = {0};
    float points[9][3] = {{0}};
    ADD_ARRAY(&geometry, "P", F32, 3, points, sizeof points);
    ADD_ARRAY(&geometry, "nVertices", I32, 1, VALUES(int32_t, 4, 0, 5));
    ADD_SCALAR(&geometry, "curveBasisAndType", U8, 4, VALUES(uint8_t, 0, 0, 2, 2));
    ADD_ARRAY(&geometry, "width", F32, 1, VALUES(float, 3, 0, 1, 2, 4));
    ADD_ARRAY(&indexed, ".vals", F32, 4, VALUES(float, 1, 0, 0, 1, 0, 0, 1, 1));
    ADD_ARRAY(&indexed, ".indices", U32, 1, VALUES(uint32_t, 1, 1, 0));
    add_compound(&extra, "Cd", indexed);
    ADD_ARRAY(&extra, "groom_root_uv", F32, 1, VALUES(float, 1, 2, 3, 4, 5, 6));
    ADD_ARRAY(&extra, "opacity", F32, 1, VALUES(float, 1, 2));
    ADD_SCALAR(&user, "groom_guide", I16, 1, VALUES(int16_t, 1));
    add_compound(&geometry, ".arbGeomParams", extra);
    add_compound(&geometry, ".userProperties", user);
    mane_groom *groom = take_groom(file_of(geometry));
    assert_int_equal(groom->strands.count, 2);
    assert_memory_equal(groom->widths, ((float[]){3, 2, 1, 0, 1, 1.5f, 2, 3, 4}),
                        9 * sizeof(float));
    assert_at(groom->colors[3], 0, 0, 1);
    assert_at(groom->colors[4], 1, 0, 0);
    assert_true(groom->root_uvs[1].x == 5 && groom->guides[1] == 1 && !groom->opacities);
    mane_groom_destroy(groom);
}

TEST(samples_are_found_and_blended_in_time) {
    start_archive();
    parts geometry = {0};
    add_samples(&geometry, "P", true, F32, 3, VALUES(float, 0, 0, 0, 10, 0, 0, 30, 0, 0), 3);
    ADD_ARRAY(&geometry, "nVertices", I32, 1, VALUES(int32_t, 1));
    blob file = file_of(geometry);
    const double times[] = {-9, 1, 2, 2.5, 3, 3.25, 4, 5, 99},
                 places[] = {0, 0, 0, 5, 10, 15, 30, 30, 30};
    for (size_t i = 0; i < COUNT(times); i++) {
        mane_groom *groom = groom_at(file, times[i]);
        assert_true(groom->points[0].x == places[i]);
        assert_true(groom->labels.frame_count == 5 && groom->labels.start == 1 &&
                    groom->labels.end == 5);
        mane_groom_destroy(groom);
    }
    free(file.bytes);
}

static mane_groom *traced(parts geometry) {
    mane_groom *stored = take_groom(file_of(geometry));
    mane_export_def def = export_of(stored, MANE_FORMAT_ALEMBIC);
    mane_groom *back = take_groom(exported(&def, NULL));
    mane_groom_destroy(stored);
    assert_ok(mane_groom_resample(back, 12, NULL));
    assert_int_equal(back->objects->basis, MANE_BASIS_LINEAR);
    return back;
}

TEST(splines_survive_a_round_trip_and_are_resampled_along_the_curve) {
    start_archive();
    parts arc = {0};
    ADD_ARRAY(&arc, "P", F32, 3, VALUES(float, 1, 0, 0, 1, 1, 0, 0, 1, 0));
    ADD_ARRAY(&arc, "nVertices", I32, 1, VALUES(int32_t, 3));
    ADD_SCALAR(&arc, "curveBasisAndType", U8, 4, VALUES(uint8_t, 2, 0, 0, 0));
    ADD_ARRAY(&arc, ".orders", U8, 1, VALUES(uint8_t, 3));
    ADD_ARRAY(&arc, ".knots", F32, 1, VALUES(float, 0, 0, 0, 7, 7, 7));
    ADD_ARRAY(&arc, "w", F32, 1, VALUES(float, 1, 0.70710678f, 1));
    mane_groom *groom = traced(arc);
    for (int i = 0; i <= 12; i++)
        assert_near(v3_length(groom->points[i]), 0.997, 0.0031);
    assert_at(groom->points[12], 0, 1, 0);
    mane_groom_destroy(groom);

    // By symmetry the middle of the path is that of the curve.
    const float middles[] = {[MANE_BASIS_LINEAR] = 4,
                             [MANE_BASIS_BEZIER] = 3,
                             [MANE_BASIS_BSPLINE] = 3,
                             [MANE_BASIS_CATMULL_ROM] = 4.5f};
    for (size_t i = 0; i < COUNT(middles); i++) {
        uint8_t basis = (uint8_t)i;
        start_archive();
        parts arch = {0};
        ADD_ARRAY(&arch, "P", F32, 3, VALUES(float, 0, 0, 0, 1, 4, 0, 3, 4, 0, 4, 0, 0));
        ADD_ARRAY(&arch, "nVertices", I32, 1, VALUES(int32_t, 4));
        ADD_SCALAR(&arch, "curveBasisAndType", U8, 4, VALUES(uint8_t, 0, 0, basis, basis));
        groom = traced(arch);
        assert_at(groom->points[6], 2, middles[basis], 0);
        mane_groom_destroy(groom);
    }
}

static int count_runs(blob file, const void *bytes, size_t size) {
    int runs = 0;
    for (size_t i = 0; i + size <= file.size; i++)
        runs += memcmp(file.bytes + i, bytes, size) == 0;
    return runs;
}

static const mane_strands *frame_of(void *grooms, uint32_t index) {
    return mane_groom_strands(((mane_groom **)grooms)[index]);
}

TEST(an_animation_keeps_its_times_objects_and_changing_counts) {
    enum { FRAMES = 3 };
    mane_groom *frames[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++)
        frames[i] = sample_groom(i, 5, 0, (mn_attributes){true, true, .colors = true}, NULL);
    mane_labels labels = mane_default_labels();
    labels.object_count = 2;
    labels.objects =
        (const mane_object[]){{"a/b;\n=\xc3\xa9", 0, .count = 1}, {"guides", 1, .count = 4}};
    labels.ids = labels.group_ids = labels.guides = (const int32_t[]){0, -1, 1, 1, INT32_MAX};
    mane_export_def def = export_of(frames[0], MANE_FORMAT_ALEMBIC);
    def.labels = &labels;
    def.frame = frame_of;
    def.context = frames;
    def.frame_count = FRAMES;
    def.start = 2;
    def.fps = 24;
    blob file = exported(&def, NULL);
    for (uint32_t i = 0; i < FRAMES; i++) {
        mane_groom *back = groom_at(file, 2 + (i + 0.4) / 24);
        assert_same_strands(&back->strands, &frames[i]->strands);
        assert_near(back->labels.end, 2 + 2.0 / 24, 1e-12);
        assert_string_equal(back->objects[0].name, "a_b;_=\xc3\xa9");
        assert_int_equal(back->objects[1].count, 4);
        assert_memory_equal(back->ids, labels.ids, 5 * sizeof(int32_t));
        assert_true(back->group_ids[1] == -1 && back->guides[2] == 1);
        mane_groom_destroy(back);
        mane_groom_destroy(frames[i]);
    }
    free(file.bytes);
}

TEST(uneven_times_are_written_and_must_rise) {
    mane_groom *frame = sample_groom(0, 2, 0, (mn_attributes){0}, NULL);
    mane_export_def def = export_of(frame, MANE_FORMAT_ALEMBIC);
    def.frame = frame_of;
    def.context = (mane_groom *[]){frame, frame, frame};
    def.frame_count = 3;
    double times[] = {-1, 0.25, 7};
    def.times = times;
    mane_groom *back = take_groom(exported(&def, NULL));
    assert_non_null(back->labels.times);
    assert_memory_equal(back->labels.times, times, sizeof times);
    mane_groom_destroy(back);

    def.format = MANE_FORMAT_GLB;
    blob file = exported(&def, NULL);
    assert_int_equal(count_runs(file, (const float[]){0, 1.25f, 8}, 3 * sizeof(float)), 1);
    times[2] = times[1];
    assert_int_equal(mane_export(&def, &(mane_writer){add_to_blob, &file}, NULL, NULL),
                     MANE_ERROR_ARGUMENT);
    free(file.bytes);
    mane_groom_destroy(frame);
}

// Each level has `children` times the one object below it.
static blob nested(int depth, int children) {
    start_archive();
    parts object = object_with(".geom", stick());
    for (int level = 0; level < depth; level++) {
        uint64_t below = put_parts(object, 32);
        object = object_with(NULL, nothing);
        for (int i = 0; i < children; i++)
            adopt(&object, "a", level ? PLAIN : CURVES, below);
    }
    return finish_archive(object);
}

TEST(what_cannot_be_read_is_refused_by_its_cause) {
    mane_groom_destroy(take_groom(nested(MANE_MAX_NESTING, 1)));
    assert_refused(nested(MANE_MAX_NESTING + 1, 1), MANE_ERROR_LIMIT, "nested");
    assert_refused(nested(40, 10), MANE_ERROR_FORMAT, "without end");
    assert_refused(nested(0, 0), MANE_ERROR_FORMAT, "no curves");
    assert_refused(blob_of_text(MANE_FORMAT_ALEMBIC, "\x89HDF\r\n"), MANE_ERROR_FORMAT, "HDF5");
    blob unfinished = nested(1, 1);
    unfinished.bytes[5] = 0;
    assert_refused(unfinished, MANE_ERROR_FORMAT, "not finished");
    start_archive();
    parts geometry = {0};
    ADD_ARRAY(&geometry, "nVertices", I32, 1, VALUES(int32_t, 300000000));
    assert_refused(file_of(geometry), MANE_ERROR_FORMAT, "need 300000000 points");
}

TEST(an_even_width_is_written_for_each_point) {
    static const float widths[] = {0.125f, 0.125f, 0.125f};
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = (uint32_t[]){0, 3};
    strands.points = (mane_vec3[]){{0, 0, 0}, {0, 1, 0}, {0, 2, 0}};
    mane_export_def def = mane_default_export_def();
    def.format = MANE_FORMAT_ALEMBIC;
    def.strands = &strands;
    for (int has_own = 0; has_own < 2; has_own++) {
        strands.widths = has_own ? widths : NULL;
        def.width = has_own ? 1 : widths[0];
        blob file = exported(&def, NULL);
        assert_int_equal(count_runs(file, widths, sizeof widths), 1);
        mane_groom_destroy(take_groom(file));
    }
}

TEST(variable_order_with_no_orders_is_a_polyline_unless_it_is_a_b_spline) {
    const uint8_t bases[] = {MANE_BASIS_LINEAR, MANE_BASIS_CATMULL_ROM, MANE_BASIS_BSPLINE};
    for (size_t i = 0; i < COUNT(bases); i++) {
        start_archive();
        parts geometry = stick();
        ADD_SCALAR(&geometry, "curveBasisAndType", U8, 4, VALUES(uint8_t, 2, 0, bases[i], 0));
        mane_groom *groom = take_groom(file_of(geometry));
        assert_int_equal(groom->objects->basis,
                         bases[i] == MANE_BASIS_BSPLINE ? bases[i] : MANE_BASIS_LINEAR);
        mane_groom_destroy(groom);
    }
}

static uint64_t word_at(blob file, uint64_t at) {
    uint64_t word;
    memcpy(&word, file.bytes + (at & INT64_MAX), sizeof word);
    return word;
}

// The last word of the top object's hashes, which end its last block of data.
static uint64_t top_hash_of(float tip, double start) {
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = (uint32_t[]){0, 2};
    strands.points = (mane_vec3[]){{0, 0, 0}, {0, tip, 0}};
    mane_export_def def = mane_default_export_def();
    def.format = MANE_FORMAT_ALEMBIC;
    def.strands = &strands;
    def.start = start;
    blob file = exported(&def, NULL);
    uint64_t top = word_at(file, word_at(file, 8) + 24);
    uint64_t data = word_at(file, top + 8 * word_at(file, top));
    uint64_t hash = word_at(file, data + word_at(file, data));
    free(file.bytes);
    return hash;
}

TEST(hashes_tell_files_apart_by_what_they_hold) {
    assert_true(top_hash_of(1, 0) == top_hash_of(1, 0));
    assert_true(top_hash_of(1, 0) != top_hash_of(2, 0));
    assert_true(top_hash_of(1, 0) != top_hash_of(1, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_nest_and_the_last_operation_acts_first),
        cmocka_unit_test(parameters_are_found_by_their_counts),
        cmocka_unit_test(samples_are_found_and_blended_in_time),
        cmocka_unit_test(splines_survive_a_round_trip_and_are_resampled_along_the_curve),
        cmocka_unit_test(an_animation_keeps_its_times_objects_and_changing_counts),
        cmocka_unit_test(uneven_times_are_written_and_must_rise),
        cmocka_unit_test(an_even_width_is_written_for_each_point),
        cmocka_unit_test(variable_order_with_no_orders_is_a_polyline_unless_it_is_a_b_spline),
        cmocka_unit_test(hashes_tell_files_apart_by_what_they_hold),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
