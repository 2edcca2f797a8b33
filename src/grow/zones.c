#include "grow/zones.h"

#include "grow/curve.h"
#include "grow/head.h"

static float mask_at(const mane_mask *mask, mane_vec2 uv) {
    uint32_t x = (uint32_t)((uv.x - floor((double)uv.x)) * mask->width);
    uint32_t y = (uint32_t)((uv.y - floor((double)uv.y)) * mask->height);
    size_t row = u_min(y, mask->height - 1);
    return (float)mask->pixels[row * mask->width + u_min(x, mask->width - 1)] / 255;
}

// `unit` is how many of the inset's units one of the zone's is.
static float edged(const mane_zone *zone, mn_inset inset, float unit) {
    float depth = inset.depth + zone->margin * unit,
          edge = f_max(inset.edge, zone->softness * unit);
    return edge > 0 ? ease(depth, -edge / 2, edge / 2) : (float)(depth >= 0);
}

static float in_shape(const mn_terrain *terrain, const mane_zone *zone, vec3 point) {
    vec3 p = zone->on_head ? head_point(terrain->head, point) : point;
    p.x = zone->mirrored ? fabsf(p.x) : p.x;
    vec3 away = v3_sub(p, zone->center);
    if (zone->region == MANE_REGION_RAMP)
        return f_clamp(v3_dot(away, zone->normal) / v3_dot(zone->normal, zone->normal), 0, 1);
    vec3 beyond = v3_sub(v3(fabsf(away.x), fabsf(away.y), fabsf(away.z)), zone->extent);
    float depth = zone->region == MANE_REGION_SPHERE ? zone->radius - v3_length(away)
                  : zone->region == MANE_REGION_BOX  ? -v3_largest(beyond)
                                                     : v3_dot(away, v3_unit(zone->normal));
    return edged(zone, (mn_inset){depth, 0}, 1);
}

// Hair on a character's scalp grows on its outermost skin.
static float on_scalp(const mn_terrain *terrain, const mn_root *root, vec3 p, float inside) {
    // Neither the backs of ears, nor eyes and mouths that are modelled inside the head.
    if (inside == 0 || v3_length(p) > 1.5f || v3_length(p) < 0.55f ||
        v3_dot(head_vector(terrain->head, root->normal), v3_unit(p)) < 0.35f)
        return 0;
    const mane_character *character = terrain->character;
    bool is_mapped = character && character->found.has_head;
    return inside * inside *
           (is_mapped ? mn_scalp_exposure(&character->scalp, root->triangle, root->position) : 1);
}

// Not the inside of a mouth or a lid, nor an eyeball behind one.
static bool is_bare_skin(const mn_terrain *terrain, const mn_root *root, vec3 p) {
    const mane_character *character = terrain->character;
    if (character && character->scalp.facets[root->triangle].role != MANE_ROLE_SKIN)
        return false;
    const mane_head *head = terrain->head;
    vec3 way =
        vector_from_head(head, v3_unit(v3(p.x, f_min(p.y - terrain->face.mouth.y, 0), p.z + 0.3f)));
    float reach = 1.5f * head->radius;
    return mn_skin_distance(&terrain->skin, v3_step(root->position, way, 0.015f * head->radius),
                            way, reach) == reach;
}

static float on_head(const mn_terrain *terrain, const mane_zone *zone, const mn_root *root,
                     bool broadly) {
    vec3 p = head_point(terrain->head, root->position);
    float unit = zone->on_head ? 1 : 1 / terrain->head->radius;
    if (zone->region == MANE_REGION_SCALP)
        return on_scalp(terrain, root, p, edged(zone, (mn_inset){mn_in_scalp(p), 0.3f}, unit));
    if (zone->region == MANE_REGION_RUFF)
        return edged(zone, (mn_inset){mn_in_ruff(p), 0.06f}, unit);
    mn_inset inset = mn_face_inset(&terrain->face, zone->region, p);
    if (broadly && zone->combine != MANE_COMBINE_SUBTRACT)
        return edged(zone, (mn_inset){inset.depth + 0.04f, inset.edge}, unit);
    float weight = edged(zone, inset, unit);
    return weight > 0 && is_bare_skin(terrain, root, p) ? weight : 0;
}

// The share of a place that the bones of a paw, or of a tail, move.
static float share_of_bones(const mn_terrain *terrain, const mn_root *root, mane_region region) {
    if (!terrain->character)
        return 0;
    const mn_rig *rig = &terrain->character->rig;
    const float weights[3] = {1 - root->u - root->v, root->u, root->v};
    float share = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        const mn_rig_vertex *vertex =
            &rig->vertices[terrain->mesh->indices[3 * (size_t)root->triangle + corner]];
        for (uint32_t k = vertex[0].first_link; k < vertex[1].first_link; k++) {
            const mn_rig_node *node = &rig->nodes[rig->bones[rig->links[k].joint].node];
            if (region == MANE_REGION_PAWS ? node->in_paw : node->in_tail)
                share += weights[corner] * rig->links[k].weight;
        }
    }
    return f_clamp(share, 0, 1);
}

static float on_body(const mn_terrain *terrain, mane_region region, const mn_root *root) {
    if (region == MANE_REGION_TAIL)
        return share_of_bones(terrain, root, region);
    box bounds = terrain->bounds;
    if (region == MANE_REGION_PAWS) {
        bool stands = terrain->character && terrain->character->scalp.is_figure;
        float height = (root->position.y - bounds.low.y) / f_max(box_size(bounds).y, 1e-9f);
        return f_max(share_of_bones(terrain, root, region), stands ? ease(height, 0.3f, 0.08f) : 0);
    }
    const mane_head *head = terrain->head;
    // A ball may be taken for a head, but it has no body.
    if (!head || head_point(head, bounds.low).y > -1.5f)
        return 0;
    vec3 p = head_point(head, root->position);
    float ahead = head_vector(head, root->normal).z;
    if (region == MANE_REGION_FACE)
        return ease(p.z, -0.5f, 0.5f) * ease(p.y, -2, -1.5f);
    float level = mn_adult_level(terrain->character, p.y);
    return ease(ahead, -0.2f, 0.5f) * ease(level, -1, -1.8f) * ease(level, -4.6f, -3) *
           ease(fabsf(p.x), 1.6f, 0.6f) * ease(p.z, -3.2f, -2.4f) * ease(p.z * level, -6, -4);
}

static float weight_of(const mn_terrain *terrain, const mane_zone *zone, const mn_root *root,
                       bool broadly);

// NOLINTNEXTLINE(misc-no-recursion): groups are checked to nest only so deep.
static float combined(const mn_terrain *terrain, const mane_zone *zones, uint32_t count,
                      const mn_root *root, bool broadly) {
    float sum = count && zones->combine != MANE_COMBINE_ADD;
    for (const mane_zone *zone = zones; zone < zones + count; zone++) {
        if (zone->combine == MANE_COMBINE_ADD)
            sum = f_max(sum, weight_of(terrain, zone, root, broadly));
        else if (sum > 0 && zone->combine == MANE_COMBINE_INTERSECT)
            sum *= weight_of(terrain, zone, root, broadly);
        else if (sum > 0)
            sum *= 1 - weight_of(terrain, zone, root, false);
    }
    return sum;
}

// NOLINTNEXTLINE(misc-no-recursion)
static float weight_of(const mn_terrain *terrain, const mane_zone *zone, const mn_root *root,
                       bool broadly) {
    const mane_mesh *mesh = terrain->mesh;
    switch (zone->region) {
    case MANE_REGION_ALL:
        return 1;
    case MANE_REGION_GROUP:
        return combined(terrain, zone->zones, zone->zone_count, root, broadly);
    case MANE_REGION_MASK:
        return mask_at(&zone->mask, root->uv);
    case MANE_REGION_COLORS: {
        vec3 color =
            mix_corners(mesh->colors, mesh->indices + 3 * (size_t)root->triangle, root->u, root->v);
        return f_clamp((color.x + color.y + color.z) / 3, 0, 1);
    }
    case MANE_REGION_SPHERE:
    case MANE_REGION_BOX:
    case MANE_REGION_HALF_SPACE:
    case MANE_REGION_RAMP:
        return in_shape(terrain, zone, root->position);
    default:
        return zone->region >= MANE_REGION_FACE ? on_body(terrain, zone->region, root)
                                                : on_head(terrain, zone, root, broadly);
    }
}

float mn_zone_weight(const mn_terrain *terrain, const mane_zone *zone, const mn_root *root,
                     bool broadly) {
    return combined(terrain, zone, 1, root, broadly);
}
