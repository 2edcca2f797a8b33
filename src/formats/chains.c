#include "formats/chains.h"

#include "base/error.h"
#include "base/memory.h"

// A link is the other node's number plus one, or 0, and these.
#define OUTWARD (1u << 31)
#define TAKEN (1u << 30) // on a node's first link, once it is in a strand
#define NO_NODE UINT32_MAX

struct mn_node_links {
    uint32_t to[2];
};

struct mn_seed {
    uint32_t node, object;
};

static uint32_t node_of(uint32_t link) { return (link & ~(OUTWARD | TAKEN)) - 1; }

// Makes room for one more than `count` items. NULL if memory is out, and then they stay.
static void *with_capacity(const mn_chains *chains, void *items, uint32_t count, uint32_t *capacity,
                           size_t size) {
    if (count < *capacity)
        return items;
    uint32_t larger = count + count / 2 + 64;
    void *moved = mn_allocate(chains->allocator, larger, size);
    if (!moved)
        return NULL;
    if (items)
        memcpy(moved, items, count * size);
    mn_release(chains->allocator, items);
    *capacity = larger;
    return moved;
}

mane_status mn_start_chains(mn_chains *chains, uint32_t vertex_count,
                            const mane_allocator *allocator, mane_error *error) {
    *chains =
        (mn_chains){allocator, vertex_count, MN_NEW(allocator, struct mn_node_links, vertex_count),
                    vertex_count, .node_capacity = vertex_count};
    return chains->nodes ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

void mn_release_chains(mn_chains *chains) {
    mn_release(chains->allocator, chains->nodes);
    mn_release(chains->allocator, chains->branch_vertices);
    mn_release(chains->allocator, chains->seeds);
}

// Swaps a node that has both its links for a new one in the same place.
static mane_status branch_if_full(mn_chains *c, uint32_t *node, mane_error *error) {
    if (!c->nodes[*node].to[1])
        return MANE_OK;
    MN_TRY(mn_check_counts(0, c->node_count + 1, error));
    uint32_t branch = c->node_count - c->vertex_count;
    void *nodes = with_capacity(c, c->nodes, c->node_count, &c->node_capacity, sizeof *c->nodes);
    c->nodes = nodes ? nodes : c->nodes;
    void *vertices =
        with_capacity(c, c->branch_vertices, branch, &c->branch_capacity, sizeof(uint32_t));
    c->branch_vertices = vertices ? vertices : c->branch_vertices;
    if (!nodes || !vertices)
        return MN_OUT_OF_MEMORY(error);
    c->branch_vertices[branch] = *node;
    *node = c->node_count++;
    return MANE_OK;
}

static void attach(struct mn_node_links *node, uint32_t link) { node->to[node->to[0] != 0] = link; }

mane_status mn_link(mn_chains *c, uint32_t from, uint32_t to, uint32_t object, mane_error *error) {
    const uint32_t *links = c->nodes[from].to;
    if (node_of(links[0]) == to || node_of(links[1]) == to || (from == to && links[0]))
        return MANE_OK;
    MN_TRY(branch_if_full(c, &from, error));
    MN_TRY(branch_if_full(c, &to, error));
    if (!c->nodes[from].to[0] && !c->nodes[to].to[0]) {
        MN_TRY(mn_check_counts(0, c->seed_count + 1, error));
        void *seeds =
            with_capacity(c, c->seeds, c->seed_count, &c->seed_capacity, sizeof *c->seeds);
        if (!seeds)
            return MN_OUT_OF_MEMORY(error);
        c->seeds = seeds;
        c->seeds[c->seed_count++] = (struct mn_seed){from, object};
    }
    if (from != to) {
        attach(&c->nodes[from], (to + 1) | OUTWARD);
        attach(&c->nodes[to], from + 1);
    }
    return MANE_OK;
}

// Goes along a chain.
typedef struct cursor {
    uint32_t node, behind;
    uint32_t steps, with_the_grain;
} cursor;

static bool advance(const mn_chains *c, cursor *at) {
    const uint32_t *links = c->nodes[at->node].to;
    uint32_t link = links[node_of(links[0]) == at->behind];
    if (node_of(link) == NO_NODE)
        return false;
    *at = (cursor){node_of(link), at->node, at->steps + 1, at->with_the_grain + (link >> 31)};
    return true;
}

// To the chain's end, or round a ring to where it started.
static cursor go_from(mn_chains *c, uint32_t start) {
    cursor at = {start, NO_NODE, 0, 0};
    do
        c->nodes[at.node].to[0] |= TAKEN;
    while (advance(c, &at) && at.node != start);
    return at;
}

static uint32_t vertex_of(const mn_chains *c, uint32_t node) {
    return node < c->vertex_count ? node : c->branch_vertices[node - c->vertex_count];
}

// Leaves one seed for each strand, at its root, and counts their points and objects.
static void find_roots(mn_chains *c, uint64_t *points, uint32_t *objects) {
    uint32_t strands = 0;
    for (uint32_t i = 0; i < c->seed_count; i++) {
        struct mn_seed seed = c->seeds[i];
        if (c->nodes[seed.node].to[0] & TAKEN)
            continue;
        uint32_t end = go_from(c, seed.node).node;
        cursor other = go_from(c, end);
        bool agree = !other.with_the_grain || other.with_the_grain == other.steps;
        bool starts =
            agree ? other.with_the_grain > 0 : vertex_of(c, end) < vertex_of(c, other.node);
        *points += other.steps + 1;
        *objects += !strands || c->seeds[strands - 1].object != seed.object;
        c->seeds[strands++] = (struct mn_seed){starts ? end : other.node, seed.object};
    }
    c->seed_count = strands;
}

mane_status mn_chains_groom(mn_chains *c, const mane_strands *vertices, const mn_word *names,
                            mane_groom **groom, mane_error *error) {
    uint64_t points = 0;
    uint32_t objects = 0, next = 0;
    find_roots(c, &points, &objects);
    MN_TRY(mn_groom_allocate(c->seed_count, points, mn_attributes_of(vertices), c->allocator, groom,
                             error));
    mane_groom *made = *groom;
    MN_TRY(mn_groom_add_objects(made, objects, error));
    objects = 0;
    for (uint32_t strand = 0; strand < c->seed_count; strand++) {
        struct mn_seed seed = c->seeds[strand];
        if (!strand || seed.object != c->seeds[strand - 1].object) {
            const mn_word *name = &names[seed.object];
            made->objects[objects].first = strand;
            MN_TRY(mn_groom_name_object(made, objects++, name->at, name->size, error));
        }
        made->objects[objects - 1].count++;
        cursor at = {seed.node, NO_NODE, 0, 0};
        do
            mn_groom_copy_points(made, next++, vertices, vertex_of(c, at.node), 1);
        while ((!at.steps || at.node != seed.node) && advance(c, &at));
        made->offsets[strand + 1] = next;
    }
    return MANE_OK;
}
