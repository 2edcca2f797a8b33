// Strands as textured cards.
#include "test_grow.h"

#include "base/mesh.h"
#include "base/random.h"

enum { SIDE = 128, PIXELS = SIDE * SIDE };

static mane_mannequin *mannequin;
static const mane_mesh *bust;
static mane_head head;
static mane_renderer *renderer;

// A few wide strands, which cover as a whole head of hair does.
typedef struct wig {
    mane_groom *groom;
    mane_look look;
    mane_drawn_hair drawn;
    mane_cards_def def;
    mane_cards *cards;
} wig;

static void grow_wig(wig *w, mane_style style, uint32_t strands) {
    mane_grow_def def = mane_default_grow_def();
    *w = (wig){.look = mane_default_look(), .def = mane_default_cards_def()};
    assert_ok(mane_style_apply(style, bust, &def, NULL, &w->look, NULL));
    def.count = strands;
    def.width = w->look.width = 2e-3f;
    w->groom = grown(bust, &def);
    w->drawn = (mane_drawn_hair){.strands = mane_groom_strands(w->groom), .look = &w->look};
    w->def.hair = &w->drawn;
    w->def.head = bust;
    w->def.triangles = 2000;
    w->def.atlas_size = 512;
    w->def.levels = 1;
}

static void destroy_wig(wig *w) {
    mane_cards_destroy(w->cards);
    mane_groom_destroy(w->groom);
}

enum subject { STRANDS, CARDS, BUST };

// Strands are under a white sky, and cards have their colours as they are. The bust cuts both out.
static void draw(const wig *w, enum subject subject, float turn, float pixels[PIXELS][4]) {
    mane_surface holdout = mane_default_surface();
    mane_surface unlit = mane_surface_copy(mane_cards_surface(w->cards, MANE_CARDS_OUTER));
    holdout.holdout = subject != BUST;
    unlit.unlit = true;
    mane_drawn_mesh meshes[] = {{bust, &holdout}, {mane_cards_level(w->cards, 0)->mesh, &unlit}};
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = SIDE;
    picture.target = v3(0, 1.48f, 0);
    picture.camera = v3(0.9f * sinf(turn), 1.7f, 0.9f * cosf(turn));
    picture.transparent = true;
    picture.lights = &(mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
    picture.light_count = 1;
    picture.meshes = meshes;
    picture.mesh_count = 1 + (subject == CARDS);
    picture.hair = &w->drawn;
    picture.hair_count = subject == STRANDS;
    assert_ok(mane_render_linear(renderer, &picture, *pixels, SIDE * sizeof *pixels, NULL));
}

// Gives the share of the skin that strands hide and cards do not.
static double assert_looks_like_strands(const wig *w, double least_overlap) {
    static float strands[PIXELS][4], cards[PIXELS][4], skin[PIXELS][4];
    double sums[2][4] = {{0}}, hidden = 0, bare = 0;
    for (int view = 0; view < 3; view++) {
        double both = 0, either = 0;
        draw(w, STRANDS, 0.7f + 2 * (float)view, strands);
        draw(w, BUST, 0.7f + 2 * (float)view, skin);
        draw(w, CARDS, 0.7f + 2 * (float)view, cards);
        for (int i = 0; i < PIXELS; i++) {
            both += strands[i][3] > 0.5f && cards[i][3] > 0.5f;
            either += strands[i][3] > 0.5f || cards[i][3] > 0.5f;
            bool is_hidden = strands[i][3] > 0.98f && skin[i][3] > 0.5f;
            hidden += is_hidden;
            bare += is_hidden && cards[i][3] < 0.5f;
            for (int k = 0; k < 4; k++)
                sums[0][k] += strands[i][k], sums[1][k] += cards[i][k];
        }
        assert_above(both / either, least_overlap);
    }

    for (int k = 0; k < 3; k++)
        assert_near(sums[1][k] / sums[1][3] / (sums[0][k] / sums[0][3]), 1, 0.15);
    return bare / hidden;
}

static void assert_sound(const mane_card_level *level, uint32_t triangles, uint32_t strands) {
    const mane_mesh *mesh = level->mesh;
    assert_between(mesh->triangle_count, 1, triangles);
    assert_int_equal(level->layer_ends[MANE_CARDS_OUTER], mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        assert_true(v3_finite(mesh->positions[i]));
        assert_near(v3_length(mesh->normals[i]), 1, 1e-4);
        assert_near(v3_length(level->tangents[i]), 1, 1e-4);
        assert_near(v3_dot(mesh->normals[i], level->tangents[i]), 0, 1e-3);
        assert_between(mesh->uvs[i].x, 0, 1);
        assert_between(mesh->uvs[i].y, 0, 1);
        assert_between(level->places[i].along, 0, 1);
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        assert_true(mesh->indices[i] < mesh->vertex_count);
        uint32_t strand = level->places[mesh->indices[i]].strand;
        bool is_cap = i / 3 - level->layer_ends[MANE_CARDS_INNER] < level->cap_triangles;
        assert_true(is_cap ? strand == MANE_NONE : strand < strands);
    }
}

static vec3 facing_of(const mane_mesh *mesh, uint32_t row) {
    const vec3 *p = mesh->positions + row;
    return v3_unit(v3_cross(v3_sub(p[2], p[0]), v3_sub(p[1], p[0])));
}

// The share of the quads that twist about their own length by more than an angle.
static double twist_of(const mane_card_level *level, double limit) {
    const mane_mesh *mesh = level->mesh;
    double over = 0, count = 0;
    for (uint32_t i = 0; i + 3 < mesh->vertex_count; i += 2) {
        if (level->places[i].strand == MANE_NONE ||
            level->places[i + 2].strand != level->places[i].strand)
            continue;
        vec3 next = v3_unit(v3_sub(mesh->positions[i + 3], mesh->positions[i + 2]));
        over += fabsf(v3_dot(facing_of(mesh, i), next)) > sin(limit);
        count++;
    }
    return over / count;
}

// The mean distance from the upright line through the head, of those in a run of triangles that are
// about level with the ears.
static double reach_of(const mane_mesh *mesh, uint32_t first, uint32_t end) {
    double sum = 0, count = 0;
    for (uint32_t i = first; i < end; i++) {
        vec3 middle = v3_sub(middle_of(mesh, i), head.center);
        if (middle.y < 0 && middle.y > -0.05f)
            sum += hypotf(middle.x, middle.z), count++;
    }
    return sum / count;
}

TEST(cards_have_the_outline_and_the_colour_of_their_strands) {
    wig w;
    grow_wig(&w, MANE_STYLE_PONYTAIL, 1000);
    assert_ok(mane_cards_create(&w.def, &w.cards, NULL));
    assert_looks_like_strands(&w, 0.8);
    destroy_wig(&w);

    grow_wig(&w, MANE_STYLE_CURLY, 1200);
    w.def.triangles = 10000;
    w.def.atlas_size = 1024;
    assert_ok(mane_cards_create(&w.def, &w.cards, NULL));
    assert_sound(mane_cards_level(w.cards, 0), 10000, w.drawn.strands->count);
    assert_below(assert_looks_like_strands(&w, 0.9), 0.01);
    destroy_wig(&w);
}

TEST(levels_keep_their_budgets_and_lie_flat_from_the_inside_out) {
    wig w;
    grow_wig(&w, MANE_STYLE_BOB, 2000);
    w.def.levels = MANE_MAX_CARD_LEVELS;
    assert_ok(mane_cards_create(&w.def, &w.cards, NULL));
    const uint32_t budgets[] = {2000, 800, 320, 128};
    for (uint32_t i = 0; i < COUNT(budgets); i++) {
        const mane_card_level *level = mane_cards_level(w.cards, i);
        assert_sound(level, budgets[i], w.drawn.strands->count);
        assert_above(level->mesh->triangle_count, budgets[i] - 2);
        assert_above(level->cap_triangles, 15);
    }
    assert_null(mane_cards_level(w.cards, COUNT(budgets)));
    const mane_card_level *level = mane_cards_level(w.cards, 0);
    assert_below(twist_of(level, MN_PI / 6), 0.02);
    uint32_t first = level->layer_ends[MANE_CARDS_INNER] + level->cap_triangles;
    uint32_t end = level->mesh->triangle_count, third = (end - first) / 3;
    assert_above(reach_of(level->mesh, end - third, end),
                 reach_of(level->mesh, first, first + third) + 0.005);
    destroy_wig(&w);
}

// Strands that hang straight down 20 cm, side by side over 4 cm: red above and blue below.
enum { SHEET = 40, SHEET_POINTS = 5 };
typedef struct sheet {
    uint32_t offsets[SHEET + 1];
    vec3 points[SHEET * SHEET_POINTS], colors[SHEET * SHEET_POINTS];
    mane_strands strands;
    mane_look look;
    mane_drawn_hair drawn;
    mane_cards_def def;
} sheet;

static void hang_sheet(sheet *s) {
    for (uint32_t i = 0; i < SHEET * SHEET_POINTS; i++) {
        uint32_t strand = i / SHEET_POINTS, point = i % SHEET_POINTS;
        s->offsets[strand] = i - point, s->offsets[strand + 1] = i + 1;
        s->points[i] = v3(0.001f * (float)strand, -0.05f * (float)point, 0);
        s->colors[i] = point < 3 ? v3(0.6f, 0.02f, 0.02f) : v3(0.02f, 0.02f, 0.6f);
    }
    s->strands = mane_default_strands();
    s->strands.count = SHEET, s->strands.offsets = s->offsets;
    s->strands.points = s->points, s->strands.colors = s->colors;
    s->look = mane_default_look();
    s->look.width = 5e-4f;
    s->drawn = (mane_drawn_hair){.strands = &s->strands, .look = &s->look};
    s->def = mane_default_cards_def();
    s->def.hair = &s->drawn;
    s->def.triangles = 100, s->def.levels = s->def.threads = 1, s->def.atlas_size = 128;
}

static mane_rgba texel_of(const mane_cards *cards, mane_card_map map, mane_vec2 uv) {
    const mane_texture *texture = mane_cards_map(cards, map);
    size_t at = (size_t)(uv.y * (float)texture->height) * texture->width +
                (size_t)(uv.x * (float)texture->width);
    return ((const mane_rgba *)texture->pixels)[at];
}

TEST(the_maps_say_what_lies_at_each_place) {
    sheet s;
    hang_sheet(&s);
    mane_cards *cards;
    assert_ok(mane_cards_create(&s.def, &cards, NULL));
    const mane_card_level *level = mane_cards_level(cards, 0);
    const mane_mesh *mesh = level->mesh;
    assert_int_equal(level->cap_triangles, 0);
    bool ids[UINT8_MAX + 1] = {0};
    uint32_t seen = 0, id_count = 0;
    rng random = rng_stream(1, 0);
    for (uint32_t i = 0; i < 4000; i++) {
        const uint32_t *t = mesh->indices + 3 * (i % mesh->triangle_count);
        float u = rng_unit(&random), v = (1 - u) * rng_unit(&random), w = 1 - u - v;
        mane_vec2 uv = {u * mesh->uvs[t[0]].x + v * mesh->uvs[t[1]].x + w * mesh->uvs[t[2]].x,
                        u * mesh->uvs[t[0]].y + v * mesh->uvs[t[1]].y + w * mesh->uvs[t[2]].y};
        float along = (u * mesh->positions[t[0]].y + v * mesh->positions[t[1]].y +
                       w * mesh->positions[t[2]].y) /
                      -0.2f;
        mane_rgba color = texel_of(cards, MANE_MAP_COLOR, uv);
        if (color.a < 60)
            continue;
        mane_rgba flow = texel_of(cards, MANE_MAP_FLOW, uv),
                  strands = texel_of(cards, MANE_MAP_STRANDS, uv);
        assert_near(strands.g / 255.0, along, 0.03);
        assert_true(along < 0.5f ? color.r > color.b : along < 0.75f || color.b > color.r);
        assert_near(flow.r, 127.5, 3);
        assert_int_equal(flow.g, 0);
        assert_above(texel_of(cards, MANE_MAP_NORMAL, uv).b, 240);
        seen++, id_count += !ids[strands.b];
        ids[strands.b] = true;
    }
    assert_above(seen, 500);
    assert_between(id_count, SHEET / 2.0, SHEET);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        assert_near(level->places[i].along, mesh->positions[i].y / -0.2, 0.04);
    mane_cards_destroy(cards);
}

// Tangles of any size, with bare roots, repeated points and strands that lie on one another.
TEST(any_strands_make_sound_cards) {
    for (uint32_t seed = 0; seed < 12; seed++) {
        rng random = rng_stream(seed, 0);
        sheet s;
        hang_sheet(&s);
        float size = powf(10, rng_between(&random, -3, 2));
        for (uint32_t i = 0; i < SHEET * SHEET_POINTS; i++) {
            vec3 step = v3_scale(rng_in_ball(&random), i % 7 == 3 ? 0 : size);
            s.points[i] = i % SHEET_POINTS ? v3_add(s.points[i - 1], step)
                                           : v3_scale(step, (float)(seed % 3));
            s.points[i] = seed % 4 == 1 ? s.points[i % SHEET_POINTS] : s.points[i];
        }
        s.offsets[2] = s.offsets[1] + 1;
        s.strands.count = seed % 2 ? SHEET : seed + 1;
        s.look.width = size / 100 * (float)(seed % 5);
        s.def.levels = 1 + seed % MANE_MAX_CARD_LEVELS;
        s.def.triangles = 100 + seed * seed * 500;
        mane_cards *cards;
        assert_ok(mane_cards_create(&s.def, &cards, NULL));
        for (uint32_t i = 0; i < s.def.levels; i++)
            assert_sound(mane_cards_level(cards, i), s.def.triangles, s.strands.count);
        mane_cards_destroy(cards);
    }
}

TEST(with_no_head_the_roots_give_the_cap_and_threads_change_no_bit) {
    wig w;
    grow_wig(&w, MANE_STYLE_BOB, 600);
    w.def.head = NULL;
    w.def.atlas_size = 256;
    mane_cards *alone;
    w.def.threads = 1;
    assert_ok(mane_cards_create(&w.def, &alone, NULL));
    w.def.threads = 3;
    assert_ok(mane_cards_create(&w.def, &w.cards, NULL));
    const mane_card_level *level = mane_cards_level(w.cards, 0);
    const mane_mesh *other = mane_cards_level(alone, 0)->mesh;
    assert_above(level->cap_triangles, 100);
    assert_int_equal(level->mesh->vertex_count, other->vertex_count);
    assert_memory_equal(level->mesh->positions, other->positions,
                        other->vertex_count * sizeof(vec3));
    for (int map = 0; map < MANE_CARD_MAP_COUNT; map++)
        assert_memory_equal(mane_cards_map(w.cards, map)->pixels,
                            mane_cards_map(alone, map)->pixels, 4 * 256 * 256);
    mane_cards_destroy(alone);
    destroy_wig(&w);
}

static void assert_refused(const mane_cards_def *def, const char *cause) {
    mane_cards *cards = NULL;
    mane_error error;
    assert_int_equal(mane_cards_create(def, &cards, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    assert_null(cards);
}

TEST(bad_input_is_refused_by_name) {
    sheet s;
    hang_sheet(&s);
    s.def.triangles = 99;
    assert_refused(&s.def, "triangles");
    hang_sheet(&s);
    s.def.hair = NULL;
    assert_refused(&s.def, "hair");
    hang_sheet(&s);
    s.points[7].x = NAN;
    assert_refused(&s.def, "NaN");
    memset(s.points, 0, sizeof s.points);
    assert_refused(&s.def, "no strand has a length");
}

TEST(each_allocation_may_fail) {
    sheet s;
    hang_sheet(&s);
    s.strands.count = 2;
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t nth = 1; status != MANE_OK; nth++) {
        ledger book = {.fail_at = nth};
        s.def.allocator = ledger_allocator(&book);
        mane_cards *cards = NULL;
        status = mane_cards_create(&s.def, &cards, NULL);
        assert_true(status == MANE_OK ? book.calls < nth : status == MANE_ERROR_MEMORY && !cards);
        mane_cards_destroy(cards);
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    if (mane_mannequin_create(NULL, &mannequin, NULL) ||
        mane_renderer_create(NULL, &renderer, NULL))
        return 1;
    bust = mane_mannequin_mesh(mannequin);
    if (mane_find_head(bust, &head, NULL))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_have_the_outline_and_the_colour_of_their_strands),
        cmocka_unit_test(levels_keep_their_budgets_and_lie_flat_from_the_inside_out),
        cmocka_unit_test(the_maps_say_what_lies_at_each_place),
        cmocka_unit_test(any_strands_make_sound_cards),
        cmocka_unit_test(with_no_head_the_roots_give_the_cap_and_threads_change_no_bit),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(each_allocation_may_fail),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    mane_renderer_destroy(renderer);
    mane_mannequin_destroy(mannequin);
    return failed;
}
