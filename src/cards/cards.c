// Making cards: the budgets, and the order of the stages. Like Auto Hair Card Extraction (arXiv
// 2505.18805), it clusters strands, fits a strip to each cluster and adds a cap. It optimises no
// shared textures, though: each card is painted with its own strands, so any style keeps its look.
#include "base/memory.h"
#include "base/mesh.h"
#include "base/ranges.h"
#include "cards/bake.h"
#include "cards/match.h"
#include "groom/strands.h"

enum { MOST_CARDS = 4096 };
#define LEVEL_SHARE 0.4

struct mane_cards {
    mane_allocator allocator;
    uint32_t level_count;
    mn_level levels[MANE_MAX_CARD_LEVELS];
    mn_atlas atlas;
    mane_texture maps[MANE_CARD_MAP_COUNT];
    mane_surface surfaces[MANE_CARD_LAYER_COUNT];
};

// All that is needed only while cards are made.
typedef struct making {
    mane_cards_def def;
    mn_workspace workspace;
    mn_fibres fibres;
    mn_cap cap;
    mn_view views[MN_VIEWS];
    bool *is_on_cap; // per curve
    mn_deck decks[MANE_MAX_CARD_LEVELS];
    mn_cap_mesh cap_meshes[MANE_MAX_CARD_LEVELS];
} making;

MN_DEFINE_DEFAULT(mane_cards_def, mane_default_cards_def, .threads = mn_processor_count(),
                  MN_DEFAULTS(MN_CARDS_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_cards_def, MN_CARDS_DEF_FIELDS, "")

// Points the def at checked copies of its hair and its head.
static mane_status take_hair(making *m, mane_error *error) {
    mane_cards_def *def = &m->def;
    MN_REQUIRE(def->hair, error);
    mane_drawn_hair *hair = MN_BORROW(&m->workspace, mane_drawn_hair, def->hair_count);
    mn_scene_hair *copies = MN_BORROW(&m->workspace, mn_scene_hair, def->hair_count);
    mane_mesh *head = MN_BORROW(&m->workspace, mane_mesh, 1);
    if (!hair || !copies || !head)
        return MN_OUT_OF_MEMORY(error);
    uint64_t strands = 0, points = 0;
    for (uint32_t i = 0; i < def->hair_count; i++) {
        MN_REQUIRE(def->hair[i].strands, error);
        MN_TRY(mn_take_strands(&copies[i].strands, def->hair[i].strands, error));
        MN_TRY(mn_take_look(&copies[i].look, def->hair[i].look, error));
        strands += copies[i].strands.count, points += mn_point_count(&copies[i].strands);
        MN_TRY(mn_check_counts((uint32_t)strands, points, error));
        copies[i].look.toon = false;
        const vec3 *rest = def->hair[i].rest_points;
        hair[i] = (mane_drawn_hair){&copies[i].strands, &copies[i].look,
                                    rest ? rest : copies[i].strands.points, def->hair[i].wetness};
    }
    if (def->head)
        MN_TRY(mn_take_mesh(head, def->head, error));
    def->hair = hair;
    def->head = def->head && head->triangle_count ? head : NULL;
    return MANE_OK;
}

static mane_status survey_hair(making *m, mane_error *error) {
    const mane_cards_def *def = &m->def;
    if (!mn_find_cap(&m->cap, def->hair, def->hair_count, def->head, &m->workspace))
        return MN_OUT_OF_MEMORY(error);
    // With no head, the cap shades the hair in its place.
    mn_cap_mesh *dome = m->cap_meshes;
    mn_mesh_cap(dome, &m->cap, def->head ? 0 : 500);
    mane_mesh stand_in = {sizeof stand_in, dome->vertex_count, dome->triangle_count,
                          .positions = dome->positions, .indices = dome->indices};
    MN_TRY(mn_light_fibres(&m->fibres, def->hair, def->hair_count,
                           dome->triangle_count ? &stand_in : def->head, &m->workspace, error));
    const mn_curves *curves = &m->fibres.frame.curves;
    m->is_on_cap = MN_BORROW(&m->workspace, bool, curves->count);
    if (!m->is_on_cap)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < curves->count; i++)
        m->is_on_cap[i] = mn_lies_on_cap(&m->cap, &m->fibres, &curves->curves[i]);
    return MANE_OK;
}

// Long hair needs more rows to a card, and so has fewer cards. More triangles buy more of both.
static uint32_t cards_for(const making *m, uint32_t triangles) {
    const mn_curves *curves = &m->fibres.frame.curves;
    double squares = 0;
    for (uint32_t i = 0; i < curves->count; i++)
        squares += curves->curves[i].length * curves->curves[i].length;
    float length = (float)(squares / curves->length) / m->fibres.size;
    float rows = f_min(2 + 2.4f * length, 12) * powf((float)triangles / 10000, 0.25f);
    uint32_t most = u_min(MOST_CARDS, mn_most_tiles(m->def.atlas_size) / m->def.levels);
    return u_min(u_max((uint32_t)((float)triangles / (2 * f_max(rows, 1))), 1), most);
}

typedef struct fitting {
    const mn_deck *deck;
    const mn_fibres *fibres;
} fitting;

static void fit_strip(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const fitting *job = context;
    mn_fit_strip(&job->deck->cards[item], job->fibres);
}

static bool shape_level(making *m, uint32_t level) {
    mn_workspace *workspace = &m->workspace;
    uint32_t triangles = (uint32_t)(m->def.triangles * pow(LEVEL_SHARE, level) + 1e-6), on_cap = 0;
    for (uint32_t i = 0; i < m->fibres.frame.curves.count; i++)
        on_cap += m->is_on_cap[i];
    mn_cap_mesh *cap = &m->cap_meshes[level];
    mn_mesh_cap(cap, &m->cap,
                u_min((uint32_t)(7 * sqrtf((float)triangles)),
                      triangles / (on_cap < m->fibres.frame.curves.count ? 4 : 1)));
    triangles -= cap->triangle_count;
    uint32_t most = cards_for(m, triangles);
    mn_deck *deck = &m->decks[level];
    deck->cards = MN_BORROW(workspace, mn_card, most);
    uint32_t *members = MN_BORROW(workspace, uint32_t, m->fibres.frame.curves.count),
             lent = workspace->lent;
    if (!deck->cards || !members ||
        !mn_cluster(deck, most, members, &m->fibres, m->is_on_cap, workspace))
        return false;
    mn_crew_for(&workspace->crew, fit_strip, &(fitting){deck, &m->fibres}, deck->count);
    bool ok = mn_choose_rows(deck, triangles, workspace);
    workspace->lent = lent;
    return ok;
}

// What shows gets more texels. Straight strands need few of them along their length.
static void plan_tile(mn_card *card, float detail) {
    float left = INFINITY, right = -INFINITY;
    for (uint32_t i = 0; i < MN_STATIONS; i++)
        if (mn_has_row(card, i))
            left = f_min(left, card->stations[i].left),
            right = f_max(right, card->stations[i].right);
    float stretch = sqrtf(f_clamp(0.7f / (card->slant + 1e-3f), 1, 3.5f));
    detail *= sqrtf(f_clamp(card->open / 0.3f, 0.12f, 1));
    card->tile = (mn_tile){{left, 0},
                           {right - left, card->spacing * (MN_STATIONS - 1)},
                           .detail = {detail * stretch, detail / stretch}};
}

static bool lay_out_atlas(making *m) {
    uint32_t count = 1;
    for (uint32_t level = 0; level < m->def.levels; level++)
        count += m->decks[level].count;
    mn_tile **tiles = MN_BORROW(&m->workspace, mn_tile *, count);
    if (!tiles)
        return false;
    count = 0;
    m->cap.tile.detail = (mane_vec2){1.1f, 1.1f};
    if (m->cap.radius > 0)
        tiles[count++] = &m->cap.tile;
    for (uint32_t level = 0; level < m->def.levels; level++)
        for (mn_card *card = m->decks[level].cards;
             card < m->decks[level].cards + m->decks[level].count; card++) {
            plan_tile(card, powf(0.55f, (float)level));
            tiles[count++] = &card->tile;
        }
    return mn_pack_tiles(tiles, count, m->def.atlas_size, &m->workspace);
}

static void describe_surfaces(mane_cards *cards, float gloss) {
    for (int map = 0; map < MANE_CARD_MAP_COUNT; map++)
        cards->maps[map] =
            (mane_texture){cards->atlas.size, cards->atlas.size, &cards->atlas.maps[map]->r};
    for (int layer = 0; layer < MANE_CARD_LAYER_COUNT; layer++) {
        mane_surface *surface = &cards->surfaces[layer];
        *surface = mane_default_surface();
        surface->color = v3_splat(1);
        surface->texture = cards->maps[MANE_MAP_COLOR];
        surface->normal_map = cards->maps[MANE_MAP_NORMAL];
        surface->sheen = gloss;
        surface->alpha_mode = layer == MANE_CARDS_INNER ? MANE_ALPHA_MASK : MANE_ALPHA_BLEND;
        surface->cutoff = MN_CUTOFF;
    }
}

static bool make_cards(mane_cards *cards, making *m) {
    mn_workspace *workspace = &m->workspace;
    mn_atlas *atlas = &cards->atlas;
    for (uint32_t level = 0; level < m->def.levels; level++)
        if (!shape_level(m, level))
            return false;
    atlas->size = m->def.atlas_size;
    for (int map = 0; map < MANE_CARD_MAP_COUNT; map++)
        if (!(atlas->maps[map] =
                  MN_NEW(&cards->allocator, mane_rgba, (size_t)atlas->size * atlas->size)))
            return false;
    describe_surfaces(cards, mn_gloss_for(m->views));
    mn_clear_atlas(atlas, mn_mean_color(mn_sum_of_pixels(m->views->strands)));
    uint32_t lent = workspace->lent;
    bool ok = lay_out_atlas(m);
    workspace->lent = lent;
    ok = ok && (!m->cap.radius || mn_bake_cap(atlas, &m->cap, &m->fibres, m->is_on_cap, workspace));
    for (uint32_t level = 0; ok && level < m->def.levels; level++) {
        workspace->lent = lent;
        ok = mn_bake_deck(atlas, &m->decks[level], &m->fibres, workspace) &&
             mn_assemble_level(&cards->levels[level], &m->decks[level], &m->cap,
                               &m->cap_meshes[level], &m->fibres, atlas->size, workspace) &&
             mn_match_level(&cards->levels[level], &m->decks[level],
                            m->cap.radius > 0 && !level ? &m->cap.tile : NULL, atlas, m->views,
                            workspace);
    }
    cards->level_count = m->def.levels;
    return ok;
}

static mane_status make(mane_cards *cards, making *m, mane_error *error) {
    mn_workspace *workspace = &m->workspace;
    MN_TRY(mn_take_simd(&workspace->simd, MANE_SIMD_BEST, error));
    MN_TRY(mn_crew_init(&workspace->crew, m->def.threads, &m->def.tasks, &workspace->allocator,
                        error));
    MN_TRY(take_hair(m, error));
    MN_TRY(survey_hair(m, error));
    MN_TRY(mn_view_strands(m->views, &m->def, m->fibres.frame.scene.hair_bounds, error));
    return make_cards(cards, m) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

mane_status mane_cards_create(const mane_cards_def *def, mane_cards **cards, mane_error *error) {
    MN_REQUIRE(def, error);
    MN_REQUIRE(cards, error);
    mane_cards_def full = mane_default_cards_def();
    mane_allocator allocator;
    MN_TRY(mn_take_def(&full, def, "cards_def", error));
    MN_TRY(check_numbers(&full, error));
    MN_TRY(mn_take_allocator(&allocator, &full.allocator, error));
    mane_cards *made = MN_NEW(&allocator, mane_cards, 1);
    making *m = made ? MN_NEW(&allocator, making, 1) : NULL;
    if (!m) {
        mn_release(&allocator, made);
        return MN_OUT_OF_MEMORY(error);
    }
    m->def = full;
    made->allocator = m->workspace.allocator = allocator;
    mane_status status = make(made, m, error);
    mn_workspace_release(&m->workspace);
    mn_release(&allocator, m);
    if (status == MANE_OK)
        *cards = made;
    else
        mane_cards_destroy(made);
    return status;
}

void mane_cards_destroy(mane_cards *cards) {
    if (!cards)
        return;
    for (uint32_t level = 0; level < MANE_MAX_CARD_LEVELS; level++)
        mn_release_level(&cards->levels[level], &cards->allocator);
    for (int map = 0; map < MANE_CARD_MAP_COUNT; map++)
        mn_release(&cards->allocator, cards->atlas.maps[map]);
    mn_release(&cards->allocator, cards);
}

const mane_card_level *mane_cards_level(const mane_cards *cards, uint32_t level) {
    return cards && level < cards->level_count ? &cards->levels[level].view : NULL;
}

const mane_texture *mane_cards_map(const mane_cards *cards, mane_card_map map) {
    return cards && (uint32_t)map < MANE_CARD_MAP_COUNT ? &cards->maps[map] : NULL;
}

const mane_surface *mane_cards_surface(const mane_cards *cards, mane_card_layer layer) {
    return cards && (uint32_t)layer < MANE_CARD_LAYER_COUNT ? &cards->surfaces[layer] : NULL;
}
