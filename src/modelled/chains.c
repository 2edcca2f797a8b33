// Guides from a character's own bones: which of them are hair, where each ends, and how they
// branch.
#include "modelled/modelled.h"

// In head radii. A bone that is shorter has no direction, and only passes its parent's turn on.
static const float shortest = 0.01f;

typedef struct bone {
    const mane_spring *spring; // or NULL
    uint32_t said;             // by its name, and by those above it: NAMES_...
    bool on_head, carries_head;
    bool is_driven, is_given;
    affine groomed; // its place in the bind pose, with the hair as the nodes have it
    // Of the skin that it and all below it move.
    float area, hair_area;
    vec3 middle;
    // Of its children that move any skin: how many, and the sum of their offsets and of the
    // lengths.
    uint32_t branches, heir; // the second is the child that moves most
    vec3 lean;
    float spread;

    uint32_t next;   // the driven bone that it points to, or MANE_NONE
    float reach;     // from its origin to the tip, that way
    vec3 tail;       // where it ends
    uint32_t holder; // the nearest driven bone among itself and those above it, or MANE_NONE
    uint32_t depth;  // how many of those are driven
    uint32_t strand, point;
} bone;

typedef struct skeleton {
    mane_modelled *m;
    const mane_modelled_def *def;
    const mn_rig *rig;
    bone *bones;
} skeleton;

static bone *parent_of(const skeleton *s, uint32_t node) {
    uint32_t parent = s->rig->nodes[node].parent;
    return parent == MANE_NONE ? NULL : &s->bones[parent];
}

static void add_skin(bone *own, vec3 middle, float area, float hair_area) {
    own->area += area;
    own->hair_area += hair_area;
    if (own->area > 0)
        own->middle = v3_lerp(own->middle, middle, area / own->area);
}

static void weigh(const skeleton *s) {
    const mn_scalp_map *scalp = &s->m->character->scalp;
    const mane_mesh *mesh = &scalp->shown.mesh;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        const mn_rig_vertex *vertex = &s->rig->vertices[mesh->indices[i]];
        float area = v3_length(area_vector(mesh, (uint32_t)(i / 3)));
        bool is_hair = scalp->facets[i / 3].role == MANE_ROLE_HAIR;
        for (uint32_t k = vertex->first_link; k < vertex[1].first_link; k++) {
            float share = area * s->rig->links[k].weight;
            add_skin(&s->bones[s->rig->bones[s->rig->links[k].joint].node],
                     mesh->positions[mesh->indices[i]], share, is_hair ? share : 0);
        }
    }
    for (uint32_t i = s->rig->node_count; i-- > 0;) {
        bone *own = &s->bones[i], *parent = parent_of(s, i);
        own->carries_head |= i == s->m->character->found.head_node;
        if (!parent)
            continue;
        parent->carries_head |= own->carries_head;
        add_skin(parent, own->middle, own->area, own->hair_area);
        if (!parent->heir || own->area >= s->bones[parent->heir].area)
            parent->heir = i;
        vec3 offset =
            v3_sub(s->rig->nodes[i].bind.origin, s->rig->nodes[parent - s->bones].bind.origin);
        if (own->area > 0) {
            parent->branches++;
            parent->lean = v3_add(parent->lean, offset);
            parent->spread += v3_length(offset);
        }
    }
}

static void read_names(const skeleton *s) {
    for (uint32_t i = 0; i < s->rig->node_count; i++) {
        const bone *parent = parent_of(s, i);
        bone *own = &s->bones[i];
        own->on_head = parent && (parent->on_head ||
                                  s->rig->nodes[i].parent == s->m->character->found.head_node);
        if (!own->carries_head)
            own->said = (parent ? parent->said : 0) | mn_read_bone_name(s->rig->nodes[i].name);
    }
}

static mane_status choose_given(const skeleton *s, const char *pattern, mane_error *error) {
    bool any = false;
    for (uint32_t i = 0; i < s->rig->node_count; i++) {
        const bone *parent = parent_of(s, i);
        bool matches = mn_name_matches(pattern, s->rig->nodes[i].name);
        s->bones[i].is_driven = s->bones[i].is_given |= matches || (parent && parent->is_given);
        any |= matches;
    }
    uint32_t node;
    return any ? MANE_OK : mane_character_find_node(s->m->character, pattern, &node, error);
}

// Whatever is sprung on a head blows as hair does, such as a ribbon, unless it is of the face.
static bool choose_springs(const skeleton *s) {
    bool any = false;
    for (bone *own = s->bones; own < s->bones + s->rig->node_count; own++) {
        bool is_hair = own->said & NAMES_HAIR || 2 * own->hair_area > own->area;
        bool blows = own->on_head ? !(own->said & NAMES_FEATURE)
                                  : s->def->cloth && !(own->said & NAMES_BUST);
        own->is_driven = own->spring && !own->carries_head && own->area > 0 && (is_hair || blows);
        any |= own->is_driven;
    }
    return any;
}

static void choose_by_weights(const skeleton *s) {
    for (uint32_t i = 0; i < s->rig->node_count; i++) {
        bone *own = &s->bones[i];
        bool moves_hair =
            own->on_head && !(own->said & NAMES_FEATURE) && 2 * own->hair_area > own->area;
        own->is_driven = s->rig->nodes[i].is_joint && (own->said & NAMES_HAIR || moves_hair);
    }
}

// A bone that chains fan out from, or that holds a whole head of hair, would turn it off the skull.
static bool is_hub(const skeleton *s, const bone *own) {
    const mane_head *head = &s->m->head;
    if (own->branches > 1 && v3_length(own->lean) < 0.8f * own->spread)
        return true;
    return !own->spring && !own->is_given && own->on_head &&
           v3_distance(own->middle, head->center) < 0.7f * head->radius;
}

static void groom(const skeleton *s) {
    for (uint32_t i = 0; i < s->rig->node_count; i++) {
        const mn_rig_node *node = &s->rig->nodes[i];
        bone *own = &s->bones[i], *parent = parent_of(s, i);
        bool hangs = parent && s->m->is_turned[node->parent];
        own->is_driven &= parent && own->area > 0 && affine_size(&node->bind) > 1e-12f &&
                          affine_size(&node->rest) > 1e-12f && (hangs || !is_hub(s, own));
        s->m->is_turned[i] = hangs || own->is_driven;
        own->groomed =
            parent && s->m->is_turned[i] ? affine_mul(&parent->groomed, &node->rest) : node->bind;
        own->next = MANE_NONE;
    }
}

// The map from the bind pose to the groomed one, for what a node moves.
static affine grooming_of(const skeleton *s, uint32_t node) {
    affine unbind = affine_inverse(&s->rig->nodes[node].bind);
    affine map = affine_mul(&s->bones[node].groomed, &unbind);
    return s->m->is_turned[node] && affine_is_finite(&map) ? map : affine_identity();
}

// The last bone of a chain ends at its child, if that marks the end of the skin that it moves.
static vec3 end_of(const skeleton *s, uint32_t node) {
    const bone *own = &s->bones[node];
    affine grooming = grooming_of(s, node);
    vec3 origin = own->groomed.origin, half = v3_sub(affine_point(&grooming, own->middle), origin);
    vec3 marked = own->heir ? v3_sub(s->bones[own->heir].groomed.origin, origin) : v3_splat(0);
    float length = v3_length(marked), least = v3_length(half);
    bool fits = length > f_max(0.5f * least, shortest * s->m->head.radius) && length < 8 * least &&
                v3_dot(marked, half) > 0;
    return v3_add(origin, fits ? marked : v3_scale(half, 1.8f));
}

// From the tips up, so that each bone points along its longest branch.
static void find_tails(const skeleton *s) {
    for (uint32_t i = s->rig->node_count; i-- > 0;) {
        bone *own = &s->bones[i], *parent = parent_of(s, i);
        if (own->is_driven) {
            own->tail = own->next == MANE_NONE ? end_of(s, i) : s->bones[own->next].groomed.origin;
            float length = v3_distance(own->tail, own->groomed.origin);
            own->is_driven = length > shortest * s->m->head.radius;
            own->reach += length;
        }
        uint32_t offered = own->is_driven ? i : own->next;
        if (parent && offered != MANE_NONE && own->reach >= parent->reach) {
            parent->next = offered;
            parent->reach = own->reach;
        }
    }
}

static uint32_t holder_above(const skeleton *s, uint32_t node) {
    const bone *parent = parent_of(s, node);
    return parent ? parent->holder : MANE_NONE;
}

static bool is_tip(const bone *own) { return own->is_driven && own->next == MANE_NONE; }

// Returns the most points that the guides need.
static uint64_t find_holders(const skeleton *s, uint32_t *tips) {
    uint64_t points = 0;
    for (uint32_t i = 0; i < s->rig->node_count; i++) {
        bone *own = &s->bones[i], *parent = parent_of(s, i);
        own->holder = own->is_driven ? i : holder_above(s, i);
        own->depth = (parent ? parent->depth : 0) + own->is_driven;
        s->m->driven_count += own->is_driven;
        *tips += is_tip(own);
        points += is_tip(own) ? own->depth + 1 : 0;
    }
    return points;
}

// A VRM's stiffness is a speed at which each joint is turned back, 60 times a second. This is less
// steep, so that the softest springs keep a shape and the hardest still feel the wind.
static void set_sprung_joint(mn_joint *joint, const mane_spring *spring) {
    joint->firmness = 8 + 25 * sqrtf(spring->stiffness) + 20 * spring->stiffness;
    joint->range = f_clamp(1 / (0.8f + 0.7f * spring->stiffness), 0.2f, 1.2f);
}

// A branch's guide runs from the root of its trunk. Until all are laid, a point's twin is its node.
static void add_guide(const skeleton *s, uint32_t tip) {
    mane_modelled *m = s->m;
    uint32_t strand = m->guides.count++, first = m->offsets[strand], top = tip;
    uint32_t end = first + s->bones[tip].depth + 1, at = end - 1;
    m->points[at] = s->bones[tip].tail;
    m->joints[at].twin = MANE_NONE;
    for (uint32_t node = tip; node != MANE_NONE; node = holder_above(s, top = node))
        if (v3_distance(s->bones[node].groomed.origin, m->points[at]) > shortest * m->head.radius) {
            m->points[--at] = s->bones[node].groomed.origin;
            m->joints[at].twin = node;
        }
    memmove(m->points + first, m->points + at, (end - at) * sizeof *m->points);
    memmove(m->joints + first, m->joints + at, (end - at) * sizeof *m->joints);
    end = m->offsets[strand + 1] = first + end - at;

    const mane_spring *spring = s->bones[top].spring;
    m->chains[strand] = (mn_chain){spring ? 0.1f + 0.6f * spring->drag : PLAIN_DAMPING,
                                   .mount = s->rig->nodes[top].parent};
    float length = mn_strand_length(&m->guides, strand);
    bool owns = true;
    for (uint32_t p = end - 1; p-- > first;) {
        bone *own = &s->bones[m->joints[p].twin];
        if (own->spring)
            set_sprung_joint(&m->joints[p], own->spring);
        else
            mn_set_plain_joint(m, p, length);
        owns &= own->next == m->joints[p + 1].twin;
        if (owns)
            own->strand = strand, own->point = p;
    }
}

static void lay_guides(const skeleton *s) {
    mane_modelled *m = s->m;
    for (uint32_t i = 0; i < s->rig->node_count; i++)
        if (is_tip(&s->bones[i]))
            add_guide(s, i);
    for (uint32_t p = 0; p < mn_point_count(&m->guides); p++)
        m->joints[p].twin = m->joints[p].twin == MANE_NONE ? p : s->bones[m->joints[p].twin].point;
    for (uint32_t i = 0, count = 0; i < s->rig->node_count; i++) {
        const bone *own = &s->bones[i];
        if (!own->is_driven)
            continue;
        affine into = affine_inverse(&own->groomed);
        m->driven[count++] = (mn_driven){
            {i, q_identity(), s->rig->nodes[i].rest}, own->point, affine_point(&into, own->tail)};
    }
}

static void bind(const skeleton *s) {
    mane_modelled *m = s->m;
    vec3 *positions = (vec3 *)m->mesh.positions, *normals = (vec3 *)m->mesh.normals;
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
        const mn_rig_vertex *vertex = &s->rig->vertices[i];
        mn_heaviest blend = {0};
        vec3 moved = positions[i], turned = normals[i];
        for (uint32_t k = vertex->first_link; k < vertex[1].first_link; k++) {
            uint32_t node = s->rig->bones[s->rig->links[k].joint].node;
            float weight = s->rig->links[k].weight;
            if (s->bones[node].holder == MANE_NONE) {
                mn_heaviest_add(&blend, head_bone_of(m), weight);
                continue;
            }
            const bone *holder = &s->bones[s->bones[node].holder];
            mn_heaviest_add(&blend, holder->point - holder->strand, weight);
            affine change = affine_less(grooming_of(s, node), affine_identity());
            moved = v3_step(moved, affine_point(&change, positions[i]), weight);
            turned = v3_step(turned, affine_vector(&change, normals[i]), weight);
        }
        positions[i] = moved;
        normals[i] = v3_unit(turned);
        m->influences[i] = mn_heaviest_influence(&blend);
    }
}

static mane_status follow(const skeleton *s, mane_error *error) {
    mane_modelled *m = s->m;
    for (uint32_t i = 0; i < s->def->spring_count; i++)
        s->bones[s->def->springs[i].node].spring = &s->def->springs[i];
    weigh(s);
    read_names(s);
    for (uint32_t i = 0; i < s->def->bone_count; i++)
        MN_TRY(choose_given(s, s->def->bones[i].pattern, error));
    if (!s->def->bone_count && !choose_springs(s))
        choose_by_weights(s);
    groom(s);
    find_tails(s);
    uint32_t tips = 0;
    uint64_t points = find_holders(s, &tips);
    if (!tips)
        return s->def->bone_count
                   ? MN_FAIL(error, MANE_ERROR_ARGUMENT, "the bones that are named move no mesh")
                   : MANE_OK;
    if (points >= MANE_MAX_BONES)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the chains have over the limit of %d joints",
                       MANE_MAX_BONES - 1);
    m->driven = MN_NEW(&m->allocator, mn_driven, m->driven_count);
    if (!m->driven || !mn_reserve_guides(m, tips, (uint32_t)points))
        return MN_OUT_OF_MEMORY(error);
    lay_guides(s);
    bind(s);
    return MANE_OK;
}

mane_status mn_follow_chains(mane_modelled *m, const mane_modelled_def *def, mane_error *error) {
    skeleton s = {m, def, &m->character->rig,
                  MN_NEW(&m->allocator, bone, m->character->rig.node_count)};
    mane_status status = s.bones ? follow(&s, error) : MN_OUT_OF_MEMORY(error);
    mn_release(&m->allocator, s.bones);
    return status;
}
