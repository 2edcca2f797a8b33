// The solver roots hair in triangles. So that a chain rides on its parent bone, and not on whatever
// skin is nearest, it is given three vertices far apart that only that bone moves. The limbs of the
// hull ride on theirs likewise.
#include "modelled/modelled.h"

// In head radii. A node that moves less, such as a finger or a brow, goes with its parent.
static const float least_size = 0.3f;

typedef struct search {
    float purity; // the most that any vertex belongs to the node
    float size;   // of what has been found so far
    uint32_t corners[3];
} search;

// The node that moves a vertex most, and how purely. A morph target makes it worth less.
static uint32_t owner_of(const mn_rig *rig, uint32_t index, float *purity) {
    const mn_rig_vertex *vertex = &rig->vertices[index];
    const mn_joint_weight *most = &rig->links[vertex->first_link];
    for (uint32_t k = vertex->first_link; k < vertex[1].first_link; k++)
        most = rig->links[k].weight > most->weight ? &rig->links[k] : most;
    *purity = most->weight * (vertex->first_move == vertex[1].first_move ? 1 : 0.9f);
    return rig->bones[most->joint].node;
}

// Each leg is the vertex that lies farthest from those before it.
static void add_legs(search *searches, const mn_rig *rig, const vec3 *points, int leg) {
    for (uint32_t i = 0; i < rig->node_count; i++)
        searches[i].size = 0;
    for (uint32_t i = 0; i < rig->vertex_count; i++) {
        float purity;
        search *own = &searches[owner_of(rig, i, &purity)];
        vec3 first = points[own->corners[0]], away = v3_sub(points[i], first);
        vec3 side = v3_unit_or(v3_sub(points[own->corners[1]], first), v3_splat(0));
        float size = leg == 0 ? purity : v3_length(leg == 1 ? away : v3_across(away, side));
        if (size > own->size && purity > (own->purity > 0.97f ? 0.98f : 0.85f) * own->purity) {
            own->size = size;
            own->corners[leg] = i;
        }
        own->purity = leg == 0 ? own->size : own->purity;
    }
}

static uint32_t node_at_crown(const mane_modelled *m, const mane_mesh *mesh) {
    vec3 crown = v3_step(m->head.center, v3(0, 1, 0), m->head.radius);
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < mesh->vertex_count; i++)
        if (v3_distance(mesh->positions[i], crown) < v3_distance(mesh->positions[nearest], crown))
            nearest = i;
    return owner_of(&m->character->rig, nearest, &(float){0});
}

static const uint32_t *largest_triangle(const mane_mesh *mesh) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < mesh->triangle_count; i++)
        if (v3_length(area_vector(mesh, i)) > v3_length(area_vector(mesh, best)))
            best = i;
    return mesh->indices + 3 * (size_t)best;
}

bool mn_mount_chains(mane_modelled *m) {
    const mn_rig *rig = &m->character->rig;
    const mane_mesh *mesh = mane_character_mesh(m->character);
    search *searches = MN_NEW(&m->allocator, search, rig->node_count);
    m->tripods = MN_NEW(&m->allocator, mn_tripod, rig->node_count);
    if (!searches || !m->tripods) {
        mn_release(&m->allocator, searches);
        return false;
    }
    for (int leg = 0; leg < 3; leg++)
        add_legs(searches, rig, mesh->positions, leg);
    const uint32_t *spare = largest_triangle(mesh);
    for (uint32_t i = 0; i < rig->node_count; i++) {
        uint32_t parent = rig->nodes[i].parent;
        bool is_large = searches[i].size > least_size * m->head.radius && !m->is_turned[i];
        const uint32_t *corners = is_large ? searches[i].corners : spare;
        m->tripods[i] = is_large || parent == MANE_NONE
                            ? (mn_tripod){{corners[0], corners[1], corners[2]}, i}
                            : m->tripods[parent];
    }
    m->head_node = m->character->found.head_node;
    if (m->head_node == MANE_NONE)
        m->head_node = node_at_crown(m, mesh);
    for (mn_chain *chain = m->chains; chain < m->chains + m->guides.count; chain++)
        chain->mount = chain->mount == MANE_NONE ? m->head_node : chain->mount;
    mn_release(&m->allocator, searches);
    return true;
}
