// The roles of what lies on the head. A model is taken apart into its loose pieces, since a file's
// parts say only how it was exported: one may hold both a face and a bun.
#include "character/head.h"
#include "character/pieces.h"
#include "character/survey.h"

// Shares are of the rays that pass through the scalp.
typedef struct piece {
    box bounds;           // in head space
    float area, dangling; // in all, and on bones that hang from the head's and are not a face's
    float skull;          // the share that leaves through it first
    float over, over_nape, over_face; // and that does so after leaving the skull
    float alone;                      // and that leaves through nothing else but hair
    uint32_t last_ray;
    uint32_t triangle; // one of its own
} piece;

typedef struct pieces {
    mn_survey *survey;
    uint32_t *of_vertices;
    piece *all;
    uint32_t count;
    uint32_t skull_node; // that shows the top of the skull
} pieces;

// Vertices at one place are joined, unless their parts are known to differ.
static void list_places(const mn_survey *s, mn_ranked *places) {
    for (uint32_t part = 0; part < s->model.def.part_count; part++) {
        const mn_surveyed_part *own = &s->parts[part];
        uint64_t kind = s->facets[own->first_triangle].role + 8U * own->hidden + 16U * own->shown +
                        32U * own->role_given;
        for (uint32_t k = 0; k < s->model.meshes[part].vertex_count; k++)
            places[own->first_vertex + k] =
                place_of_vertex(&s->whole.mesh, own->first_vertex + k, kind);
    }
}

static piece *piece_of(const pieces *p, uint32_t triangle) {
    return &p->all[p->of_vertices[p->survey->indices[3 * (size_t)triangle]]];
}

static float dangling_share(const mn_survey *s, uint32_t triangle) {
    uint32_t index = s->facets[triangle].part;
    const mane_part *part = &s->model.parts[index];
    mn_joint_weight links[MOST_LINKS];
    uint32_t vertex = s->indices[3 * (size_t)triangle] - s->parts[index].first_vertex;
    float share = 0;
    for (uint32_t k = 0, count = mn_links_of(part, vertex, links); k < count; k++) {
        uint32_t at = node_of(part, links[k].joint);
        const mn_surveyed_node *node = &s->nodes[at];
        bool hangs = node->is_joint && node->on_head && at != s->found.head_node &&
                     !(node->said & (NAMES_FEATURE | NAMES_HEAD));
        share += hangs || node->said & NAMES_HAIR ? links[k].weight : 0;
    }
    return share;
}

static void measure_pieces(const pieces *p) {
    const mn_survey *s = p->survey;
    for (uint32_t i = 0; i < p->count; i++)
        p->all[i].bounds = box_empty();
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        piece *own = piece_of(p, i);
        float area = v3_length(area_vector(&s->whole.mesh, i));
        own->triangle = i;
        own->area += area;
        own->dangling += area * dangling_share(s, i);
        for (int k = 0; k < 3; k++)
            own->bounds =
                box_with(own->bounds, head_point(&s->found.head, corner_of(&s->whole.mesh, i, k)));
    }
}

// Leaves in `hits` only those that leave a shown triangle, and are not deep inside the head.
static uint32_t cast_outward(const mn_survey *s, vec3 way, mn_hit hits[MOST_HITS]) {
    const mane_head *head = &s->found.head;
    uint32_t kept = 0;
    uint32_t count =
        mn_cast(&s->whole, head->center, vector_from_head(head, way), 3 * head->radius, hits);
    for (uint32_t i = 0; i < count; i++)
        if (hits[i].leaves && !s->facets[hits[i].triangle].hidden &&
            hits[i].distance > 0.6f * head->radius)
            hits[kept++] = hits[i];
    return kept;
}

// The scalp takes about half of all directions.
static const float ray_share = 2.0f / RAY_COUNT;

static bool is_through_scalp(vec3 way) { return mn_above_hairline(way) > 0.05f; }

// Credits each piece of skin that a ray leaves through, once.
static void count_layers(pieces *p, uint32_t ray) {
    const mn_survey *s = p->survey;
    vec3 way = mn_ray_direction(ray);
    float scalp = is_through_scalp(way) ? ray_share : 0, nape = way.y < -0.2f ? scalp : 0;
    float face = way.z > 0.3f && way.y < -0.4f ? ray_share : 0;
    mn_hit hits[MOST_HITS];
    for (uint32_t i = 0, layer = 0, count = cast_outward(s, way, hits); i < count; i++) {
        const mn_facet *facet = &s->facets[hits[i].triangle];
        piece *own = piece_of(p, hits[i].triangle);
        if (own->last_ray == ray + 1 || facet->role != MANE_ROLE_SKIN)
            continue;
        own->last_ray = ray + 1;
        if (layer++) {
            own->over += scalp;
            own->over_nape += nape;
            own->over_face += face;
        } else {
            own->skull += scalp;
            if (p->skull_node == MANE_NONE)
                p->skull_node = s->model.parts[facet->part].node;
        }
    }
}

static float reach_of(const piece *own) {
    return f_max(v3_largest(own->bounds.high), v3_largest(v3_scale(own->bounds.low, -1)));
}

// For a piece that no name says anything of, or that is in a part of skin.
static mane_role role_by_shape(const pieces *p, const piece *own, mane_clue *clue) {
    const mn_survey *s = p->survey;
    const mn_facet *facet = &s->facets[own->triangle];
    vec3 middle = box_center(own->bounds);
    bool covers = own->over > 0.15f && own->over > own->skull;
    bool in_face = middle.z > 0.3f && middle.y < 0.3f && fabsf(middle.x) < 0.9f;
    bool stands_out =
        own->skull <= own->over && !in_face && (own->over > 0.02f || reach_of(own) > 1.35f);
    *clue = MANE_CLUE_WEIGHTS;
    if (own->dangling > 0.03f * own->area && (covers || (stands_out && facet->on_head)))
        return MANE_ROLE_HAIR;
    *clue = MANE_CLUE_SHAPE;
    // Hair comes down to the nape and leaves the jaw bare, and a hat or a helmet does not.
    bool like_hair = own->over_nape > 0.04f && own->over_face < 0.02f;
    if (covers && s->model.parts[facet->part].node != p->skull_node &&
        s->parts[facet->part].named == NO_ROLE)
        return like_hair && s->model.parts[facet->part].joint_count ? MANE_ROLE_HAIR
                                                                    : MANE_ROLE_HAT;
    return covers && !like_hair && reach_of(own) > 1.5f ? MANE_ROLE_HAT : MANE_ROLE_SKIN;
}

// Glasses, ears and earrings lie on the skull, and grow no hair.
static bool is_ornament(const piece *own) {
    return own->skull == 0 && own->over < 0.15f && v3_largest(box_size(own->bounds)) > 0.2f;
}

static void give_roles(const pieces *p) {
    mn_survey *s = p->survey;
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        mn_facet *facet = &s->facets[i];
        const piece *own = piece_of(p, i);
        if (facet->role != MANE_ROLE_SKIN)
            continue;
        mane_clue clue;
        mane_role role = role_by_shape(p, own, &clue);
        if (role != MANE_ROLE_SKIN && !s->parts[facet->part].role_given) {
            facet->role = (uint8_t)role;
            facet->clue = (uint8_t)clue;
        }
        facet->is_scalp = facet->role == MANE_ROLE_SKIN && !is_ornament(own);
    }
}

// Many characters have no skull under their hair. Returns the share of the scalp that has none.
static float find_holes(const pieces *p) {
    const mn_survey *s = p->survey;
    float holes = 0;
    for (uint32_t ray = 0; ray < RAY_COUNT; ray++) {
        vec3 way = mn_ray_direction(ray);
        mn_hit hits[MOST_HITS];
        piece *hair = NULL;
        bool has_skin = !is_through_scalp(way);
        for (uint32_t i = has_skin ? 0 : cast_outward(s, way, hits); i-- > 0;) {
            uint8_t role = s->facets[hits[i].triangle].role;
            hair = role == MANE_ROLE_HAIR ? piece_of(p, hits[i].triangle) : hair;
            has_skin |= role == MANE_ROLE_SKIN && hits[i].distance < 1.6f * s->found.head.radius;
        }
        if (hair && !has_skin) {
            hair->alone += ray_share;
            holes += ray_share;
        }
    }
    return holes;
}

// Hair that is left on the head is grown over.
static void hide_hair(const pieces *p) {
    mn_survey *s = p->survey;
    bool has_holes = s->found.has_head && find_holes(p) > 0.04f;
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        mn_facet *facet = &s->facets[i];
        if (facet->role != MANE_ROLE_HAIR)
            continue;
        facet->closes_skull = has_holes && piece_of(p, i)->alone > 0;
        facet->hidden |=
            s->model.def.hide_hair && !facet->closes_skull && !s->parts[facet->part].shown;
        facet->is_scalp = true;
    }
}

bool mn_find_roles(mn_survey *s) {
    const mane_allocator *allocator = &s->model.def.allocator;
    pieces p = {s, MN_NEW(allocator, uint32_t, s->model.vertex_count), .skull_node = MANE_NONE};
    mn_ranked *order = MN_NEW(allocator, mn_ranked, s->model.vertex_count);
    if (p.of_vertices && order) {
        list_places(s, order);
        p.count = mn_find_pieces(&s->whole.mesh, order, p.of_vertices);
        p.all = MN_NEW(allocator, piece, p.count);
    }
    bool found = p.all;
    if (found && s->found.has_head) {
        measure_pieces(&p);
        for (uint32_t ray = 0; ray < RAY_COUNT; ray++)
            count_layers(&p, ray);
        give_roles(&p);
    }
    if (found)
        hide_hair(&p);
    mn_release(allocator, order);
    mn_release(allocator, p.of_vertices);
    mn_release(allocator, p.all);
    return found;
}
