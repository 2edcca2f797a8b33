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

// Heads differ too much in depth to go by the radius.
vec3 mn_seat_on_skull(const mane_head *head, const mane_mesh *mesh, vec3 direction, float radius) {
    vec3 way = v3_unit(vector_from_head(head, direction));
    float reach = 0.5f * head->radius;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        // The point of the triangle that is nearest to the line, roughly.
        vec3 far =
            v3_step(head->center, way, v3_dot(v3_sub(corner_of(mesh, i, 0), head->center), way));
        vec3 away = v3_sub(v3_sub(far, mn_spot_on(mesh, i, far).away), head->center);
        if (v3_length(away) < 1.6f * head->radius &&
            v3_length(v3_across(away, way)) < radius + 0.1f * head->radius)
            reach = f_max(reach, v3_dot(away, way));
    }
    return v3_step(head->center, way, reach + 1.3f * radius);
}

// No hairline is ruled straight, or the same on both sides.
float mn_in_scalp(vec3 point) {
    float unevenness = 0.014f * turn_sin(2.3f * point.x + 1.9f * point.y + 0.3f) +
                       0.008f * turn_sin(5.9f * point.x - 4.7f * point.z);
    return mn_above_hairline(point) - 0.005f + unevenness;
}

float mn_in_ruff(vec3 point) {
    float from_face = v3_length(v3(point.x / 0.68f, (point.y + 0.36f) / 0.92f, 0));
    float off_face = f_max(0.8f * (from_face - 1.02f), 0.3f * (0.2f - point.z));
    return f_min(off_face, 0.3f * (1.85f - v3_distance(point, v3(0, -0.6f, 0))));
}
