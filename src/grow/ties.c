// Placing ties, and sharing the hair among them.
#include "grow/ties.h"

#include "base/error.h"
#include "grow/head.h"

uint32_t mn_count_ties(const mane_grow_def *def) {
    uint32_t count = def->tied;
    for (uint32_t i = 0; i < def->tie_count; i++)
        count += def->ties[i].mirrored ? 2 : 1;
    return count;
}

static mane_tie in_mesh_space(mane_tie tie, const mane_grow_def *def, const mn_terrain *terrain) {
    if (tie.width == 0)
        tie.width = (tie.kind == MANE_TIE_BUN ? 6.5f : 3.2f) * tie.radius;
    if (!tie.on_head)
        return tie;
    const mane_head *head = terrain->head;
    tie.radius *= head->radius;
    tie.width *= head->radius;
    tie.point = mn_seat_on_skull(head, terrain->mesh, tie.point, tie.radius);
    // A clip lies on the hair that it does not gather.
    if (tie.kind == MANE_TIE_CLIP)
        tie.point =
            v3_step(tie.point, v3_unit(v3_sub(tie.point, head->center)), 0.5f * def->volume);
    return tie;
}

static void place(mn_tie *tie, const mane_grow_def *def, const mn_ground *ground, box roots) {
    const mane_tie *own = &tie->def;
    vec3 from_roots = v3_unit_or(v3_sub(own->point, box_center(roots)), v3(0, 1, 0));
    vec3 out = v3_unit_or(ground_touch(ground, own->point).normal, from_roots);
    vec3 down = v3_unit_or(v3_across(v3(0, -1, 0), out), out);
    // A braid is too stiff to stand out and then fall, and a clip holds hair flat.
    tie->axis = own->kind == MANE_TIE_BRAID  ? v3_unit(v3_step(v3(0, -1, 0), out, 0.5f))
                : own->kind == MANE_TIE_CLIP ? v3_unit(v3_step(down, out, 0.2f))
                                             : out;
    tie->side = v3_unit_or(v3_cross(v3(0, 1, 0), out), v3_perpendicular(out));
    // Plaits and coils need more of the points than a tail does.
    bool is_wound = own->kind == MANE_TIE_BRAID || own->kind == MANE_TIE_BUN;
    tie->knot = is_wound ? (def->segments + 4) / 5 : MANE_TIE_POINT(def->segments);
    mn_sprout middle = {def, .position = own->point, .direction = tie->axis,
                        .height = 0.7f * own->width};
    mn_trace_fall(ground, &middle, 1, &tie->course);
}

mane_status mn_place_ties(const mane_grow_def *def, const mn_terrain *terrain,
                          const mn_ground *ground, box roots, mn_tie *ties, mane_error *error) {
    const mane_tie single = {.point = def->tie_point, .radius = def->tie_radius};
    uint32_t bundle = MANE_FIRST_BUNDLE;
    for (uint32_t i = 0; i < def->tied + def->tie_count; i++) {
        bool is_single = def->tied && i == 0;
        mane_tie given = is_single ? single : def->ties[i - def->tied];
        for (int twin = 0; twin <= given.mirrored; twin++, ties++) {
            *ties = (mn_tie){in_mesh_space(given, def, terrain), .bundle = (uint16_t)bundle};
            if (ground_touch(ground, ties->def.point).distance < 0)
                return is_single
                           ? MN_FAIL(error, MANE_ERROR_ARGUMENT, "tie_point lies inside the mesh")
                           : MN_FAIL(error, MANE_ERROR_ARGUMENT,
                                     "the point of tie %u lies inside the mesh", i - def->tied);
            place(ties, def, ground, roots);
            bundle += 1 + given.bands;
            given.point.x *= -1;
        }
    }
    return MANE_OK;
}

const mn_tie *mn_choose_tie(const mane_grow_def *def, const mn_terrain *terrain, const mn_tie *ties,
                            uint32_t count, const mn_root *root, float chance) {
    const mn_tie *best = NULL;
    float least = FLT_MAX, side = count > 1 && def->parted ? mn_side_of(def, root->position) : 0;
    for (const mn_tie *tie = ties; tie < ties + count; tie++) {
        float cost = v3_distance(tie->def.point, root->position);
        // Hair crosses a parting only if it has no tie on its own side.
        if (side != 0 && mn_side_of(def, tie->def.point) != side)
            cost = 1000 * (cost + def->head->radius);
        if (cost < least && mn_zone_weight(terrain, &tie->def.gathers, root, false) > chance) {
            least = cost;
            best = tie;
        }
    }
    return best;
}
