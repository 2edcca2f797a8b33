#include "grow/head.h"

#include "grow/curve.h"

mane_status mn_choose_head(mane_head *head, const mane_grow_def *def, const mane_mesh *mesh,
                           mane_error *error) {
    const mane_character *character = def->character;
    if (def->head || !character)
        return mn_take_head(head, def->head, mesh, error);
    if (!character->found.has_head)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "found no head on the model: give the head's center and radius, or its "
                       "bone, or the axis that is up; or grow fur, which needs no head");
    *head = character->found.head;
    return MANE_OK;
}

static bool is_stout(const mane_character *character) {
    return character && character->scalp.stoutness > 1;
}

float mn_level_on(const mane_character *character, float adult_level) {
    if (!is_stout(character) || adult_level > 0)
        return adult_level;
    const mn_scalp_map *own = &character->scalp;
    return own->chin * f_min(adult_level / ADULT_CHIN, 1) +
           f_min(adult_level - ADULT_CHIN, 0) / own->stoutness;
}

float mn_adult_level(const mane_character *character, float level) {
    if (!is_stout(character) || level > 0)
        return level;
    const mn_scalp_map *own = &character->scalp;
    return ADULT_CHIN * f_min(level / own->chin, 1) + f_min(level - own->chin, 0) * own->stoutness;
}

float mn_head_reach(const mane_head *head, const mane_mesh *mesh, vec3 way) {
    float reach = head->radius;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 away = v3_sub(mesh->positions[i], head->center);
        if (v3_length(away) < 1.6f * head->radius)
            reach = f_max(reach, v3_dot(away, way));
    }
    return reach;
}

float mn_scalp_density(vec3 point, vec3 normal) {
    vec3 outward = v3_unit(point);
    // Neither the backs of ears, nor eyes and mouths that are modelled inside the head.
    if (v3_length(point) > 1.5f || v3_length(point) < 0.55f || v3_dot(normal, outward) < 0.35f)
        return 0;
    // Hair thins out to a few strands at the edge.
    float inside = ease(mn_above_hairline(point), -0.1f, 0.13f);
    return inside * inside;
}

float mn_ruff_density(vec3 point) {
    float from_face = v3_length(v3(point.x / 0.68f, (point.y + 0.36f) / 0.92f, 0));
    float bare = ease(point.z, 0.1f, 0.3f) * ease(from_face, 1.06f, 0.98f);
    return (1 - bare) * ease(v3_distance(point, v3(0, -0.6f, 0)), 1.95f, 1.75f);
}
