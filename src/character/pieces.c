// By union and find (Galler and Fisher, 1964). A vertex's leader is another of the same piece.
#include "character/pieces.h"

static uint32_t leader_of(uint32_t *leaders, uint32_t vertex) {
    while (leaders[vertex] != vertex)
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
}

static void join(uint32_t *leaders, uint32_t a, uint32_t b) {
    a = leader_of(leaders, a), b = leader_of(leaders, b);
    leaders[u_max(a, b)] = u_min(a, b);
}

// Each leader comes before those that it leads, and so has its number by then.
static uint32_t number_pieces(uint32_t *leaders, uint32_t vertex_count) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < vertex_count; i++)
        leaders[i] = leaders[i] == i ? count++ : leaders[leaders[i]];
    return count;
}

uint32_t mn_find_pieces(const mane_mesh *mesh, mn_ranked *places, uint32_t *pieces) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        pieces[i] = i;
    mn_sort_ranked(places, mesh->vertex_count);
    for (uint32_t i = 1; i < mesh->vertex_count; i++)
        if (places[i].rank == places[i - 1].rank)
            join(pieces, places[i].index, places[i - 1].index);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        join(pieces, mesh->indices[i], mesh->indices[i - i % 3]);
    return number_pieces(pieces, mesh->vertex_count);
}
