// Scissors and growth, which change how far strands reach.
#include "salon/salon.h"

#include "sim/water.h"

enum { LOOKED_PAST = 4 };

// Less of a segment than this many metres is left off.
static const float stub = 2e-5f;
// A swipe reaches this far past its ends, so that no strand slips between two pieces of one.
static const float overlap = 2e-5f;

// A plane, or the part of one that is inside three more sides.
typedef struct blade {
    mn_side sides[5]; // the first is beyond the plane, and any second before it
    uint32_t side_count;
} blade;

// The plane through `point`, which is measured from the map's origin, as the hair's frame has it.
static mn_side side_in(const affine *map, vec3 point, vec3 normal) {
    vec3 turned = v3(v3_dot(map->x, normal), v3_dot(map->y, normal), v3_dot(map->z, normal));
    float per_length = 1 / f_max(v3_length(turned), 1e-30f);
    return (mn_side){v3_scale(turned, per_length),
                     v3_dot(v3_sub(map->origin, point), normal) * per_length};
}

// Where a strand first crosses, counted in its segments. Past its end if it does not.
static float crossing(const blade *edge, const vec3 *points, uint32_t count) {
    float before = side_height(edge->sides[0], points[0]);
    if (edge->side_count == 1 && before > 0)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        float after = side_height(edge->sides[0], points[i + 1]);
        if ((before > 0) != (after > 0)) {
            float share = before / (before - after);
            vec3 at = v3_lerp(points[i], points[i + 1], share);
            uint32_t inside = 2;
            while (inside < edge->side_count && side_height(edge->sides[inside], at) >= -overlap)
                inside++;
            if (inside >= edge->side_count)
                return (float)i + share;
        }
        before = after;
    }
    return FLT_MAX;
}

static float segment_length(const mane_salon *salon, uint32_t strand, uint32_t i) {
    const vec3 *points = salon->whole->points + salon->whole->offsets[strand];
    return v3_distance(points[i], points[i + 1]);
}

void mn_set_reach(mane_salon *salon, uint32_t strand, float reach) {
    if (!salon->reach_mark.changed)
        mn_remember(&salon->journal, &salon->reach_mark, salon->reaches,
                    salon->whole->strands.count * sizeof *salon->reaches);
    salon->reaches[strand] = reach;
}

// The first segments that are cut from a guide stay as they were posed, for followers that look a
// little way past its end. A band lets go of one that no longer reaches it.
void mn_release_guides(mane_salon *salon) {
    mn_pose_idle_guides(salon->hair);
    mn_measure_needs(salon);
    salon->needs_known = true;
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++) {
        mn_styling own = mn_styling_of(salon, b);
        wf needs = salon->needs[b], rods = salon->rods[b];
        wm shortened = wf_less(needs, rods);
        if (!wm_any(shortened))
            continue;
        uint32_t first = (uint32_t)-wf_largest(wf_neg(wf_select(shortened, needs, wf_splat(1e6f))));
        uint32_t end = u_min((uint32_t)wf_largest(wf_where(shortened, needs)) + LOOKED_PAST,
                             own.batch->stepped);
        if (first < end) {
            mn_remember_also(&salon->journal, &salon->style_marks[b], own.styled + first,
                             (end - first) * sizeof *own.styled);
            MN_WIDE_PICK(mn_freeze, salon->hair->body->world->def.simd)
            (&own, &needs, &rods, first, end);
        }
        mn_styled_batch *style = &salon->styled_batches[b];
        wm held = wf_less(wf_offset(style->tied, -1), needs);
        if (wm_all(held))
            continue;
        mn_remember_style(salon, b);
        style->tied = wf_where(held, style->tied);
        style->band = wf_where(held, style->band);
    }
}

static void cut(mane_salon *salon, const blade *edge) {
    const uint32_t *offsets = salon->shown->offsets;
    float least = stub / salon->hair->body->root_frame->goal.scale;
    const bool *near = mn_salon_pose(
        salon, &(mn_brush){.radius = 1e15f, .side_count = edge->side_count, .sides = edge->sides});
    for (uint32_t i = 0; i < salon->whole->strands.count; i++) {
        if (i + AHEAD < salon->whole->strands.count && near[i + AHEAD]) {
            prefetch_shown(salon, salon->posed, i + AHEAD);
            prefetch_reach(salon, i + AHEAD);
        }
        if (!near[i])
            continue;
        uint32_t count = offsets[i + 1] - offsets[i] - 1;
        float place = crossing(edge, salon->posed + offsets[i], count), reach = salon->reaches[i];
        if (place >= (float)count)
            continue;
        float whole = floorf(place), length = segment_length(salon, i, (uint32_t)whole);
        float share = (place - whole) * f_min(reach - whole, 1);
        // A tip that is on the blade already stays there.
        if ((reach - whole - share) * length > least)
            mn_set_reach(salon, i, share * length > least ? whole + share : whole);
    }
    if (!salon->reach_mark.changed)
        return;
    mn_drop_clippings(salon);
    mn_drop_accessories(salon);
    mn_release_guides(salon);
    mn_salon_refresh(salon);
}

mane_status mane_salon_cut(mane_salon *salon, mane_dvec3 point, mane_vec3 normal,
                           mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_TRY(mn_check_place("the cut's point", point, error));
    MN_TRY(mn_check_range("the length of the cut's normal", v3_length(normal), 1e-9, 1e9, error));
    affine map = mn_salon_map(salon, point);
    cut(salon, &(blade){{side_in(&map, v3(0, 0, 0), v3_unit(normal))}, 1});
    return MANE_OK;
}

static mane_status check_ray(const mane_ray *ray, mane_error *error) {
    MN_REQUIRE(ray, error);
    MN_TRY(mn_check_place("a ray's origin", ray->origin, error));
    return mn_check_range("the length of a ray's direction", v3_length(ray->direction), 1e-9, 1e9,
                          error);
}

mane_status mane_salon_snip(mane_salon *salon, const mane_ray *from, const mane_ray *to,
                            mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_TRY(check_ray(from, error));
    MN_TRY(check_ray(to, error));
    vec3 start = v3(0, 0, 0), a = v3_unit(from->direction), b = v3_unit(to->direction);
    vec3 end =
        mn_frame_travel(&(mn_frame){.position = from->origin}, &(mn_frame){.position = to->origin});
    vec3 across = v3_across(v3_add(end, v3_sub(b, a)), a);
    if (v3_length(across) < 1e-9f)
        return MANE_OK;
    vec3 normal = v3_unit(v3_cross(a, across));
    affine map = mn_salon_map(salon, from->origin);
    cut(salon,
        &(blade){{side_in(&map, start, normal), side_in(&map, start, v3_scale(normal, -1)),
                  side_in(&map, start, v3_cross(normal, a)),
                  side_in(&map, end, v3_cross(b, normal)), side_in(&map, start, v3_add(a, b))},
                 5});
    return MANE_OK;
}

// How far a strand reaches once it is `more` longer, or as long as it may be.
static float grown(const mane_salon *salon, uint32_t strand, float more) {
    uint32_t count = mn_segment_count(&salon->whole->strands, strand);
    float reach = salon->reaches[strand], length = 0;
    for (uint32_t i = 0; (float)i < reach; i++)
        length += segment_length(salon, strand, i) * f_min(reach - (float)i, 1);
    more = f_min(more, salon->def.max_length - length);
    for (uint32_t i = (uint32_t)reach; i < count && more > 1e-6f * length; i++) {
        float whole = segment_length(salon, strand, i), left = ((float)i + 1 - reach) * whole;
        reach = more < left ? f_min(reach + more / whole, (float)i + 1) : (float)i + 1;
        more -= left;
    }
    return reach;
}

mane_status mane_salon_grow(mane_salon *salon, const mane_brush *given, float length,
                            mane_error *error) {
    mn_brush brush;
    MN_TRY(mn_take_brush(&brush, salon, given, error));
    MN_TRY(mn_check_range("the length to grow", length, 0, 1e6, error));
    brush.tips_only = true;
    const bool *near = given ? mn_salon_pose(salon, &brush) : NULL;
    for (uint32_t i = 0; i < salon->whole->strands.count; i++) {
        if (near && i + AHEAD < salon->whole->strands.count && near[i + AHEAD])
            prefetch_shown(salon, salon->posed, i + AHEAD);
        if (near &&
            !(near[i] && brush_holds(&brush, salon->posed[salon->shown->offsets[i + 1] - 1])))
            continue;
        float reach = grown(salon, i, length / salon->hair->body->root_frame->goal.scale);
        if (reach > salon->reaches[i]) {
            mn_clear_new_paint(salon, i, reach);
            mn_set_reach(salon, i, reach);
        }
    }
    mn_salon_refresh(salon);
    return MANE_OK;
}
