#include "cards/level.h"

#include "base/memory.h"

// A quad is cut out by a mask if it is so dense and so hidden that a hard edge will not show.
#define MOST_OPEN_INNER 0.06f
#define LEAST_COVER_INNER 0.8f

static uint32_t add_vertex(mn_level *level, vec3 position, vec3 normal, vec3 right, mane_vec2 uv,
                           mane_strand_place place) {
    uint32_t vertex = level->mesh.vertex_count++;
    level->positions[vertex] = position;
    level->normals[vertex] = normal;
    level->tangents[vertex] = v3_unit_or(v3_across(right, normal), v3_perpendicular(normal));
    level->uvs[vertex] = uv;
    level->places[vertex] = place;
    level->owners[vertex] = level->view.card_count;
    return vertex;
}

static void add_triangle(mn_level *level, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(level->indices + 3 * (size_t)level->mesh.triangle_count++, (uint32_t[]){a, b, c},
           3 * sizeof a);
}

static void add_cap(mn_level *level, const mn_cap *cap, const mn_cap_mesh *mesh,
                    uint32_t atlas_size) {
    uint32_t added[sizeof mesh->positions / sizeof *mesh->positions] = {0}; // the vertex, plus one
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * (size_t)mesh->triangle_count;
         t += 3) {
        for (int k = 0; k < 3; k++) {
            mane_vec2 on = mesh->places[t[k]];
            vec3 normal = mn_cap_direction(cap, on.x, on.y);
            vec3 right = v3_sub(mn_cap_direction(cap, on.x + cap->radius / 100, on.y), normal);
            if (!added[t[k]])
                added[t[k]] = 1 + add_vertex(level, mesh->positions[t[k]], normal, right,
                                             mn_tile_uv(&cap->tile, on.x, on.y, atlas_size),
                                             (mane_strand_place){MANE_NONE, 0});
        }
        add_triangle(level, added[t[0]] - 1, added[t[1]] - 1, added[t[2]] - 1);
    }
}

static uint32_t strand_of(const mn_fibres *fibres, const mn_card *card) {
    const mn_curve *curve = &fibres->frame.curves.curves[card->members[0]];
    uint32_t strand = curve->strand;
    for (const mn_scene_hair *hair = fibres->frame.scene.hair; hair < curve->hair; hair++)
        strand += hair->strands.count;
    return strand;
}

// Cards are drawn from the most hidden to the most open, each layer by itself. Quads that went by
// their own depths would show as patches. The rank of an inner quad is below OUTER.
enum { OUTER = 2, FLYING = 4 };

static float order_of(const mn_card *card) {
    float sum = 0, total = 0;
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        // Nearly all cards are open at their tips, and the cap backs them at their roots.
        float weight = (float)(i * i * (MN_STATIONS - i));
        sum += weight * sqrtf(f_max(card->stations[i].open, 0));
        total += weight;
    }
    return sum / total;
}

// What is added to its card's order.
static float tier_of_quad(const mn_card *card, uint32_t from, uint32_t to) {
    float most_open = 0, cover = INFINITY;
    for (uint32_t i = from; i <= to; i++) {

        most_open = f_max(most_open, card->stations[i].open);
        cover = f_min(cover, card->stations[i].cover);
    }
    bool is_inner = most_open < MOST_OPEN_INNER && cover > LEAST_COVER_INNER;
    return card->is_flyaway ? FLYING : is_inner ? 0 : OUTER;
}

// Ranks its quads, each by its first vertex.
static mn_ranked *add_card(mn_level *level, const mn_card *card, uint32_t strand,
                           uint32_t atlas_size, mn_ranked *quads) {
    float along = 0, order = order_of(card);
    for (uint32_t i = 0;; i = mn_next_row(card, i)) {
        const mn_station *s = &card->stations[i];
        uint32_t left = level->mesh.vertex_count;
        along = !i ? 0 : i == MN_STATIONS - 1 ? 1 : f_clamp(s->along, along, 1);
        for (int edge = 0; edge < 2; edge++)
            add_vertex(level, mn_card_corner(s, edge), s->shading[edge], s->side,
                       mn_tile_uv(&card->tile, edge ? s->right : s->left, (float)i * card->spacing,
                                  atlas_size),
                       (mane_strand_place){strand, along});
        if (i == MN_STATIONS - 1)
            return quads;
        *quads++ =
            (mn_ranked){mn_rank_of(order + tier_of_quad(card, i, mn_next_row(card, i))), left};
    }
}

static void add_quads(mn_level *level, const mn_ranked *first, const mn_ranked *end) {
    for (const mn_ranked *quad = first; quad < end; quad++) {
        add_triangle(level, quad->index, quad->index + 2, quad->index + 1);
        add_triangle(level, quad->index + 1, quad->index + 2, quad->index + 3);
    }
}

bool mn_assemble_level(mn_level *level, const mn_deck *deck, const mn_cap *cap,
                       const mn_cap_mesh *cap_mesh, const mn_fibres *fibres, uint32_t atlas_size,
                       mn_workspace *workspace) {
    size_t rows = 0;
    for (uint32_t i = 0; i < deck->count * MN_STATIONS; i++)
        rows += mn_has_row(&deck->cards[i / MN_STATIONS], i % MN_STATIONS);
    mn_ranked *quads = MN_BORROW(workspace, mn_ranked, rows), *end = quads;
    const mane_allocator *allocator = &workspace->allocator;
    size_t vertices = cap_mesh->vertex_count + 2 * rows;
    level->positions = MN_NEW(allocator, vec3, vertices);
    level->normals = MN_NEW(allocator, vec3, vertices);
    level->tangents = MN_NEW(allocator, vec3, vertices);
    level->uvs = MN_NEW(allocator, mane_vec2, vertices);
    level->places = MN_NEW(allocator, mane_strand_place, vertices);
    level->owners = MN_NEW(allocator, uint32_t, vertices);
    level->indices = MN_NEW(allocator, uint32_t, 3 * (cap_mesh->triangle_count + 2 * rows));
    if (!quads || !level->positions || !level->normals || !level->tangents || !level->uvs ||
        !level->places || !level->owners || !level->indices)
        return false;
    level->mesh =
        (mane_mesh){sizeof(mane_mesh), .positions = level->positions, .indices = level->indices,
                    .normals = level->normals, .uvs = level->uvs};
    level->view = (mane_card_level){&level->mesh, level->tangents, level->places, .card_count = 0};

    for (const mn_card *card = deck->cards; card < deck->cards + deck->count; card++) {
        end = add_card(level, card, strand_of(fibres, card), atlas_size, end);
        level->view.card_count++;
    }
    mn_sort_ranked(quads, (size_t)(end - quads));
    const mn_ranked *outer = quads;
    while (outer < end && outer->rank < mn_rank_of(OUTER))
        outer++;
    add_quads(level, quads, outer);
    uint32_t inner = level->view.layer_ends[MANE_CARDS_INNER] = level->mesh.triangle_count;
    add_cap(level, cap, cap_mesh, atlas_size);
    level->view.cap_triangles = level->mesh.triangle_count - inner;
    add_quads(level, outer, end);
    level->view.layer_ends[MANE_CARDS_OUTER] = level->mesh.triangle_count;
    return true;
}

void mn_release_level(mn_level *level, const mane_allocator *allocator) {
    const void *arrays[] = {level->positions, level->normals, level->tangents, level->uvs,
                            level->places,    level->indices, level->owners};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}
