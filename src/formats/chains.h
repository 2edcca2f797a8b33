// Joining a file's loose segments into strands. They may come in any order and either way round.
// A strand starts where its segments point from, or if they disagree, at the end that comes first.
#ifndef MN_CHAINS_H
#define MN_CHAINS_H

#include "formats/text.h"
#include "groom/groom.h"

typedef struct mn_chains {
    const mane_allocator *allocator;
    uint32_t vertex_count;
    // A node for each vertex, and then one for each branch that starts or ends at a full one.
    struct mn_node_links *nodes;
    uint32_t node_count, node_capacity;
    uint32_t *branch_vertices;
    uint32_t branch_capacity;
    struct mn_seed *seeds; // a node of each strand at least, in the file's order
    uint32_t seed_count, seed_capacity;
} mn_chains;

// Release them even if this fails.
mane_status mn_start_chains(mn_chains *chains, uint32_t vertex_count,
                            const mane_allocator *allocator, mane_error *error);
void mn_release_chains(mn_chains *chains);

// Adds a segment, or with `from` equal to `to` a bare root. `object` never goes down.
mane_status mn_link(mn_chains *chains, uint32_t from, uint32_t to, uint32_t object,
                    mane_error *error);

// Makes a groom of the strands through `vertices`, which is a groom's points and their attributes.
// Its objects are those of `names`, one for each number given to mn_link, that have strands.
mane_status mn_chains_groom(mn_chains *chains, const mane_strands *vertices, const mn_word *names,
                            mane_groom **groom, mane_error *error);

#endif
