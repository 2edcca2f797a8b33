// OBJ, DXF, USD and glTF as Mane writes them. tests/readers opens them in other people's readers.
#include "sample_groom.h"

static const mane_format formats[] = {MANE_FORMAT_OBJ, MANE_FORMAT_MTL,  MANE_FORMAT_DXF,
                                      MANE_FORMAT_USD, MANE_FORMAT_GLTF, MANE_FORMAT_GLB};

#define LOST(name) (1u << MANE_LOSS_##name)

typedef struct file {
    char *text; // with a NUL after it
    size_t size, room, writes, fail_at;
    uint32_t losses;
} file;

static bool append(void *context, const void *bytes, size_t size) {
    file *to = context;
    if (++to->writes == to->fail_at)
        return false;
    if (to->size + size >= to->room) {
        to->room = 2 * (to->size + size) + 1;
        char *grown = realloc(to->text, to->room);
        if (!grown)
            abort();
        to->text = grown;
    }
    memcpy(to->text + to->size, bytes, size);
    to->text[to->size += size] = 0;
    return true;
}

static mane_status try_export(const mane_export_def *def, file *to, mane_error *error) {
    return mane_export(def, &(mane_writer){append, to}, &to->losses, error);
}

static file exported(const mane_export_def *def) {
    file made = {0};
    assert_ok(try_export(def, &made, NULL));
    return made;
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static mane_export_def def_of(mane_format format, mane_geometry_kind kind,
                              const mane_strands *strands) {
    mane_export_def def = mane_default_export_def();
    def.format = format;
    def.kind = kind;
    def.strands = strands;
    return def;
}

static mane_strands strands_of(uint32_t count, const uint32_t *offsets, const vec3 *points) {
    mane_strands strands = mane_default_strands();
    strands.count = count;
    strands.offsets = offsets;
    strands.points = points;
    return strands;
}

// Frames that are played in turn, again and again. It fails at its `fail_at`th call.
typedef struct film {
    const mane_strands *frames;
    uint32_t count, calls, fail_at;
} film;

static const mane_strands *play(void *context, uint32_t index) {
    film *reel = context;
    return ++reel->calls == reel->fail_at ? NULL : &reel->frames[index % reel->count];
}

static void animate(mane_export_def *def, film *reel, uint32_t frame_count) {
    if (def->format != MANE_FORMAT_USD && def->format < MANE_FORMAT_GLTF)
        return;
    def->frame = play;
    def->context = reel;
    def->frame_count = frame_count;
}

static const uint32_t two_offsets[] = {0, 2, 5};
static const vec3 two_points[] = {{1, 0, 0}, {1, -1, 0}, {-1, 0, 0}, {-1, -1, 0}, {-1, -2.5f, 0}};

TEST(obj_lines_are_joined_a_segment_at_a_time) {
    mane_strands strands = strands_of(2, two_offsets, two_points);
    mane_export_def def = def_of(MANE_FORMAT_OBJ, MANE_CURVES, &strands);
    def.material_file = "a b\n\xc3\xa4.mtl\\";
    file obj = exported(&def);
    assert_string_equal(obj.text,
                        "# Written by Mane\nmtllib a b_\xc3\xa4.mtl/\no hair\nusemtl hair\n"
                        "v 1 0 0\nv 1 -1 0\nl 1 2\n"
                        "v -1 0 0\nv -1 -1 0\nl 3 4\nv -1 -2.5 0\nl 4 5\n");
    free(obj.text);
}

TEST(tubes_have_their_number_of_sides) {
    mane_strands strands = strands_of(2, two_offsets, two_points);
    for (uint32_t sides = 3; sides <= MANE_MAX_TUBE_SIDES; sides += 61) {
        mane_export_def def = def_of(MANE_FORMAT_OBJ, MANE_TUBES, &strands);
        def.sides = sides;
        file obj = exported(&def);
        def.format = MANE_FORMAT_DXF;
        file dxf = exported(&def);
        assert_int_equal(occurrences(obj.text, "\nv "), 5 * sides);
        assert_int_equal(occurrences(obj.text, "\nf "), 3 * sides);
        assert_int_equal(occurrences(dxf.text, "\nVERTEX\n"), 5 * sides);
        free(obj.text);
        free(dxf.text);
    }
}

TEST(names_stay_text_and_apart) {
    static const char *const wanted[][2] = {
        {"\no a______v_1__0\n", "\no a______v_1__1\n"},
        {"\nnewmtl a______v_1__0\n", "\nnewmtl a______v_1__1\n"},
        {"\n8\nA______V_1__0\n", "\n8\nA______V_1__1\n"},
        {"BasisCurves \"a______v_1__0\"\n", "BasisCurves \"a______v_1__1\"\n"},
        {"\"name\":\"a_}#___v 1__0\"", "\"name\":\"a_}#___v 1__1\""},
        {"\"name\":\"a_}#___v 1__0\"", "\"name\":\"a_}#___v 1__1\""}};
    const mane_object objects[] = {{.name = "a\"}#\\\r\nv 1\xff", .first = 0, .count = 1},
                                   {.name = "a\t}#<\n\nv 1\\", .first = 1, .count = 1}};
    mane_strands strands = strands_of(2, two_offsets, two_points);
    mane_labels labels = mane_default_labels();
    labels.objects = objects;
    labels.object_count = 2;
    for (size_t i = 0; i < COUNT(formats); i++) {
        mane_export_def def = def_of(formats[i], MANE_CURVES, &strands);
        def.labels = &labels;
        file made = exported(&def);
        for (int k = 0; k < 2; k++)
            assert_contains(made.text + (formats[i] == MANE_FORMAT_GLB ? 20 : 0), wanted[i][k]);
        free(made.text);
    }
}

TEST(names_past_ascii_survive_in_usd_and_dxf) {
    const mane_object objects[] = {{.name = "前髪 é😀", .first = 0, .count = 1},
                                   {.name = "後髪", .first = 1, .count = 1}};
    mane_strands strands = strands_of(2, two_offsets, two_points);
    mane_labels labels = mane_default_labels();
    labels.objects = objects;
    labels.object_count = 2;
    mane_export_def def = def_of(MANE_FORMAT_USD, MANE_CURVES, &strands);
    def.labels = &labels;
    file usd = exported(&def);
    assert_contains(usd.text, "\"u524Du9AEA_u00E9u1F600\" (displayName = \"前髪 é😀\")\n");
    def.format = MANE_FORMAT_DXF;
    file dxf = exported(&def);
    assert_contains(dxf.text, "\n8\nU524DU9AEA_U00E9U1F600\n");
    assert_contains(dxf.text, "\n8\nU5F8CU9AEA\n");
    free(usd.text);
    free(dxf.text);
}

TEST(losses_depend_on_format_and_kind) {
    enum {
        NEVER = LOST(SPLINES) | LOST(IDS),
        OBJ = NEVER | LOST(OPACITIES) | LOST(ROOT_UVS) | LOST(BARE_ROOTS),
        DXF = NEVER | LOST(OPACITIES) | LOST(ROOT_UVS) | LOST(COLORS),
        GLTF = NEVER | LOST(BARE_ROOTS),
        USD = LOST(SPLINES) | LOST(BARE_ROOTS)
    };
    static const uint32_t lines_and_meshes[][2] = {{OBJ | LOST(WIDTHS), OBJ},
                                                   {0, 0},
                                                   {DXF | LOST(WIDTHS), DXF | LOST(BARE_ROOTS)},
                                                   {USD, USD},
                                                   {GLTF | LOST(WIDTHS) | LOST(ROOT_UVS), GLTF},
                                                   {GLTF | LOST(WIDTHS) | LOST(ROOT_UVS), GLTF}};
    mane_groom *groom = sample_groom(1, 50, 0.2f, ALL_ATTRIBUTES, NULL);
    mane_labels labels = mane_default_labels();
    labels.objects = &(mane_object){.name = "a", .count = 50, .basis = MANE_BASIS_BSPLINE};
    labels.object_count = 1;
    labels.guides = (const int32_t[50]){1};
    for (size_t i = 0; i < COUNT(formats); i++)
        for (int kind = MANE_CURVES; kind <= MANE_TUBES; kind++) {
            mane_export_def def = def_of(formats[i], kind, mane_groom_strands(groom));
            def.labels = &labels;
            file made = exported(&def);
            assert_int_equal(made.losses, lines_and_meshes[i][kind != MANE_CURVES]);
            free(made.text);
        }
    mane_groom_destroy(groom);
}

TEST(only_what_changes_is_sampled) {
    const mane_rgba clean[5] = {{0}}, red[5] = {{255, 0, 0, 255}};
    mane_strands frames[2] = {strands_of(2, two_offsets, two_points)};
    frames[0].widths = (const float[5]){1, 2, 3, 4, 5};
    frames[0].paint = clean;
    frames[1] = frames[0];
    frames[1].paint = red;
    mane_export_def def = def_of(MANE_FORMAT_USD, MANE_CURVES, NULL);
    animate(&def, &(film){.frames = frames, .count = 2}, 2);
    def.start = -0.0625;
    def.fps = 10;
    file usd = exported(&def);
    assert_int_equal(occurrences(usd.text, "timeSamples"), 3);
    assert_contains(usd.text, "widths = [1, 2, 3, 4, 5]");
    assert_contains(usd.text, "startTimeCode = -0.625\n");
    assert_contains(usd.text, " 0.375: [(1, 0, 0), (0.1, 0.05, 0.025)");
    assert_int_equal(usd.losses, 0);
    def.format = MANE_FORMAT_GLB;
    def.kind = MANE_TUBES;
    file glb = exported(&def);
    assert_int_equal(glb.losses, LOST(RECOLORING));
    free(usd.text);
    free(glb.text);
}

// The `index`th vec3 of a GLB file's `view`th buffer view.
static vec3 glb_vector(const file *glb, int view, size_t index, size_t stride) {
    const char *json = strstr(glb->text + 20, "\"bufferViews\"");
    for (int i = 0; i <= view; i++)
        json = strstr(json, "\"byteOffset\":") + strlen("\"byteOffset\":");
    uint32_t json_size;
    vec3 value;
    memcpy(&json_size, glb->text + 12, sizeof json_size);
    memcpy(&value, glb->text + 28 + json_size + strtoul(json, NULL, 10) + index * stride,
           sizeof value);
    return value;
}

// Of a mesh of `count` vertices, without root UVs.
static vec3 glb_vertex(const file *glb, size_t count, size_t frame, size_t vertex) {
    vec3 rest = glb_vector(glb, 1, vertex, 40);
    return frame ? v3_add(rest, glb_vector(glb, 2, (frame - 1) * count + vertex, 24)) : rest;
}

TEST(meshes_turn_as_one_with_the_roots) {
    enum { STRANDS = 40, POINTS = 4 * STRANDS, FRAMES = 9 };
    static vec3 points[FRAMES][POINTS];
    uint32_t offsets[STRANDS + 1] = {0};
    mane_strands frames[FRAMES];
    quat turns[FRAMES];
    rng random = rng_stream(2, 0);
    for (uint32_t i = 0; i < POINTS; i++) {
        offsets[i / 4 + 1] = i + 1;
        points[0][i] = rng_in_ball(&random);
    }
    for (int f = 0; f < FRAMES; f++) {
        turns[f] = q_about(v3(0.6f, 0.8f, 0), f * MN_PI / 4);
        for (int i = 0; i < POINTS; i++)
            points[f][i] = q_rotate(turns[f], points[0][i]);
        frames[f] = strands_of(STRANDS, offsets, points[f]);
    }
    for (int kind = MANE_RIBBONS; kind <= MANE_TUBES; kind++) {
        mane_export_def def = def_of(MANE_FORMAT_GLB, kind, NULL);
        animate(&def, &(film){.frames = frames, .count = FRAMES}, FRAMES);
        def.width = 0.2f;
        file glb = exported(&def);
        size_t count = kind == MANE_TUBES ? 6 * POINTS : 2 * POINTS;
        for (size_t f = 1; f < FRAMES; f++)
            for (size_t v = 0; v < count; v++)
                assert_below(v3_distance(glb_vertex(&glb, count, f, v),
                                         q_rotate(turns[f], glb_vertex(&glb, count, 0, v))),
                             1e-4);
        free(glb.text);
    }
}

TEST(a_strand_that_grows_is_followed_to_its_tip) {
    const mane_strands frames[] = {strands_of(1, (const uint32_t[]){0, 2}, two_points + 2),
                                   strands_of(1, (const uint32_t[]){0, 3}, two_points + 2)};
    mane_export_def def = def_of(MANE_FORMAT_GLB, MANE_RIBBONS, NULL);
    animate(&def, &(film){.frames = frames, .count = 2}, 2);
    file glb = exported(&def);
    assert_below(v3_distance(glb_vertex(&glb, 4, 1, 3), two_points[4]), 1e-4);
    assert_int_equal(glb.losses, LOST(POINT_COUNTS));
    free(glb.text);
}

// There are more points than the writer keeps at once, and one strand straddles two batches.
TEST(a_large_animation_moves_every_vertex) {
    enum { STRANDS = 5, EACH = 55000, POINTS = STRANDS * EACH };
    static vec3 points[2][POINTS];
    uint32_t offsets[STRANDS + 1] = {0};
    for (uint32_t i = 0; i < POINTS; i++) {
        offsets[i / EACH + 1] = i + 1;
        points[0][i] = v3(0, (float)i, 0);
        points[1][i] = v3(0, 2 * (float)i, 1);
    }
    const mane_strands frames[] = {strands_of(STRANDS, offsets, points[0]),
                                   strands_of(STRANDS, offsets, points[1])};
    mane_export_def def = def_of(MANE_FORMAT_GLB, MANE_CURVES, NULL);
    animate(&def, &(film){.frames = frames, .count = 2}, 2);
    file glb = exported(&def);
    for (uint32_t i = 0; i < POINTS; i += 997)
        assert_true(glb_vector(&glb, 2, i, 12).y == (float)i);
    assert_contains(glb.text + 20, "\"min\":[0,0,1],\"max\":[0,274999,1]");
    free(glb.text);
}

TEST(gltf_grows_in_step_with_frames_up_to_its_limits) {
    mane_strands strands = strands_of(2, two_offsets, two_points);
    mane_export_def def = def_of(MANE_FORMAT_GLB, MANE_CURVES, NULL);
    film reel = {.frames = &strands, .count = 1};
    animate(&def, &reel, 2000);
    file glb = exported(&def), refused = {0};
    assert_below(glb.size, 2000 * 400);
    free(glb.text);

    mane_error error;
    def.frame_count = 65537;
    assert_int_equal(try_export(&def, &refused, &error), MANE_ERROR_LIMIT);
    assert_contains(error.message, "65537 frames");
    static const vec3 many[50];
    strands = strands_of(1, (const uint32_t[]){0, COUNT(many)}, many);
    def.frame_count = 60000;
    def.kind = MANE_TUBES;
    def.sides = 64;
    assert_int_equal(try_export(&def, &refused, &error), MANE_ERROR_LIMIT);
    assert_contains(error.message, "4 GB");
    assert_int_equal(refused.size, 0);
}

static mane_status status_of(const mane_export_def *def, size_t failing_write) {
    file made = {.fail_at = failing_write};
    mane_status status = try_export(def, &made, NULL);
    assert_true(!failing_write || made.writes == failing_write);
    free(made.text);
    return status;
}

TEST(every_failure_is_clean) {
    mane_groom *groom = sample_groom(3, 20, 0.2f, ALL_ATTRIBUTES, NULL);
    for (size_t i = 0; i < COUNT(formats); i++) {
        ledger book = {0};
        film reel = {.frames = mane_groom_strands(groom), .count = 1};
        mane_export_def def = def_of(formats[i], MANE_TUBES, reel.frames);
        def.allocator = ledger_allocator(&book);
        animate(&def, &reel, 3);
        file whole = exported(&def);
        size_t allocations = book.calls;
        uint32_t calls = reel.calls;
        for (size_t n = 1; n <= whole.writes; n++)
            assert_int_equal(status_of(&def, n), MANE_ERROR_WRITE);
        for (size_t n = 1; n <= allocations; n++) {
            book.fail_at = book.calls + n;
            assert_int_equal(status_of(&def, 0), MANE_ERROR_MEMORY);
        }
        for (uint32_t n = 1; n <= calls; n++) {
            reel.fail_at = reel.calls + n;
            assert_int_equal(status_of(&def, 0), MANE_ERROR_WRITE);
        }
        assert_int_equal(book.bytes, 0);
        file again = exported(&def);
        assert_int_equal(again.size, whole.size);
        assert_memory_equal(again.text, whole.text, whole.size);
        free(whole.text);
        free(again.text);
    }
    mane_groom_destroy(groom);
}

TEST(repeated_points_have_rings_of_full_width) {
    mane_groom *groom = sample_groom(4, 200, 0.5f, (mn_attributes){0}, NULL);
    const mane_strands *strands = mane_groom_strands(groom);
    for (int kind = MANE_RIBBONS; kind <= MANE_TUBES; kind++) {
        mane_export_def def = def_of(MANE_FORMAT_GLB, kind, strands);
        def.width = 0.5f;
        file glb = exported(&def);
        size_t vertex = 0, columns = kind == MANE_TUBES ? 6 : 2;
        for (uint32_t s = 0; s < strands->count; s++)
            for (uint32_t p = strands->offsets[s];
                 mn_segment_count(strands, s) && p < strands->offsets[s + 1]; p++)
                for (size_t k = 0; k < columns; k++, vertex++)
                    assert_near(v3_distance(glb_vertex(&glb, 0, 0, vertex), strands->points[p]),
                                0.25, 1e-5);
        free(glb.text);
    }
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obj_lines_are_joined_a_segment_at_a_time),
        cmocka_unit_test(tubes_have_their_number_of_sides),
        cmocka_unit_test(names_stay_text_and_apart),
        cmocka_unit_test(names_past_ascii_survive_in_usd_and_dxf),
        cmocka_unit_test(losses_depend_on_format_and_kind),
        cmocka_unit_test(only_what_changes_is_sampled),
        cmocka_unit_test(meshes_turn_as_one_with_the_roots),
        cmocka_unit_test(a_strand_that_grows_is_followed_to_its_tip),
        cmocka_unit_test(a_large_animation_moves_every_vertex),
        cmocka_unit_test(gltf_grows_in_step_with_frames_up_to_its_limits),
        cmocka_unit_test(every_failure_is_clean),
        cmocka_unit_test(repeated_points_have_rings_of_full_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
