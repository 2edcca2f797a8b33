// The tools that change the groomed shape itself: irons, and keeping a pose.
#include "salon/salon.h"

#include <string.h>

// A ringlet's strand leans this far from its axis: the sine and cosine of 62°.
static const float lean_across = 0.883f, lean_along = 0.469f;
// The line of a strand is its chord over this many metres to either side.
static const float line_length = 0.05f;
// Ringlets are out of step by this many radians for each metre between their roots.
static const float stagger = 70;

typedef struct iron {
    mane_salon *salon;
    mn_brush brush;
    float radius, amount; // the first in the body's units
    bool curls;
} iron;

static void remember_shape(mane_salon *salon, uint32_t strand) {
    const uint32_t *offsets = salon->whole->offsets;
    mn_remember(&salon->journal, &salon->shape_marks[strand],
                salon->whole->points + offsets[strand],
                (offsets[strand + 1] - offsets[strand]) * sizeof(vec3));
}

// `from` turned toward `to`, by the angle whose half has the sine `half`.
static vec3 turned_toward(vec3 from, vec3 to, float half) {
    float cosine = 1 - 2 * half * half;
    vec3 side = v3_unit_or(v3_across(to, from), v3_perpendicular(from));
    return v3_unit(v3_step(v3_scale(from, cosine), side, sqrtf(f_max(1 - cosine * cosine, 0))));
}

typedef struct ironing {
    vec3 last;  // the direction of the segment before
    vec3 spoke; // from the ringlet's axis to the way that it leans
} ironing;

static vec3 ironed(const iron *tool, ironing *so_far, vec3 line, float length) {
    float half = f_min(length / (2 * tool->radius), 0.7071f);
    if (!tool->curls)
        return v3_dot(so_far->last, line) < 1 - 2 * half * half
                   ? turned_toward(so_far->last, line, half)
                   : line;
    vec3 plane = tool->salon->def.plane;
    if (v3_dot(plane, plane) > 0) {
        vec3 side = v3_cross(plane, so_far->last);
        return turned_toward(so_far->last,
                             v3_scale(side, v3_dot(so_far->spoke, plane) < 0 ? -1.0f : 1.0f), half);
    }
    // Round the axis by as much as makes the same bend in a helix.
    vec3 spoke = v3_unit_or(v3_across(so_far->spoke, line), v3_perpendicular(line));
    so_far->spoke = turned_toward(spoke, v3_cross(line, spoke), f_min(half / lean_across, 0.99f));
    return turned_toward(so_far->last,
                         v3_step(v3_scale(line, lean_along), so_far->spoke, lean_across), half);
}

// In a plane, each strand curls to the side that it already leans to, and else away from the
// middle.
static vec3 first_spoke(const iron *tool, const vec3 *points, uint32_t count) {
    const mane_salon *salon = tool->salon;
    vec3 first = v3_unit(v3_sub(points[1], points[0])),
         chord = v3_unit(v3_sub(points[count], points[0]));
    if (v3_dot(salon->def.plane, salon->def.plane) > 0)
        return v3_step(v3_cross(first, chord), v3_cross(first, v3(0, 1, 0)), 1e-3f);
    double phase = stagger * salon->hair->body->root_frame->goal.scale *
                   (points[0].x + 0.7f * points[0].y + 0.8f * points[0].z);
    return v3((float)mn_cos(phase), 0, (float)mn_sin(phase));
}

// From `old` into the strand's own points. Past the brush a strand goes on as it did; in a plane it
// swings round with the curl.
static void iron_strand(const iron *tool, uint32_t strand, const vec3 *old) {
    const mane_salon *salon = tool->salon;
    uint32_t count = mn_segment_count(&salon->whole->strands, strand);
    uint32_t shown = mn_segment_count(&salon->shown->strands, strand);
    vec3 *points = salon->whole->points + salon->whole->offsets[strand];
    const vec3 *posed = salon->posed + salon->shown->offsets[strand];
    bool flat = v3_dot(salon->def.plane, salon->def.plane) > 0;
    float around = line_length / salon->hair->body->root_frame->goal.scale;
    vec3 was = v3_unit(v3_sub(old[1], old[0]));
    vec3 shift = v3(0, 0, 0);
    bool held = false; // What has not grown yet goes with the tip.
    ironing so_far = {was, first_spoke(tool, old, count)};
    for (uint32_t i = 1; i < count; i++) {
        held = i <= u_max(shown, 1) ? brush_holds(&tool->brush, posed[u_min(i, shown)]) : held;
        if (!held && !flat) {
            points[i + 1] = v3_add(old[i + 1], shift);
            continue;
        }
        vec3 e = v3_sub(old[i + 1], old[i]);
        float length = v3_length(e);
        so_far.last = v3_unit(v3_sub(points[i], points[i - 1]));
        vec3 t = v3_scale(e, 1 / length), to = flat ? q_rotate(q_between(was, so_far.last), t) : t;
        if (held) {
            uint32_t span = 1 + (uint32_t)f_min(around / length, (float)count);
            vec3 line =
                v3_unit_or(v3_sub(old[u_min(i + 1 + span, count)], old[i - u_min(i, span)]), t);
            to = v3_unit_or(
                v3_lerp(to, ironed(tool, &so_far, flat ? so_far.last : line, length), tool->amount),
                to);
        }
        if (flat)
            to = v3_unit_or(v3_across(to, salon->def.plane), t);
        points[i + 1] = v3_step(points[i], to, length);
        shift = v3_sub(points[i + 1], old[i + 1]);
        was = t;
    }
}

// Returns 1 in each lane that it ironed.
static wf iron_lanes(const iron *tool, const uint32_t strands[LANES], uint32_t count, vec3 *old) {
    const mane_salon *salon = tool->salon;
    const uint32_t *offsets = salon->whole->offsets;
    wf ironed = wf_zero();
    for (uint32_t lane = 0; lane < count; lane++)
        if (salon->shape_marks[strands[lane]].changed) {
            prefetch_shape(salon, strands[lane]);
            prefetch_shown(salon, salon->posed, strands[lane]);
            ironed.lane[lane] = 1;
        }
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t i = strands[lane];
        if (!ironed.lane[lane])
            continue;
        memcpy(old, salon->whole->points + offsets[i], (offsets[i + 1] - offsets[i]) * sizeof *old);
        iron_strand(tool, i, old);
    }
    return ironed;
}

static void iron_item(void *context, uint32_t item, uint32_t worker) {
    const iron *tool = context;
    const mane_salon *salon = tool->salon;
    const mane_hair *hair = salon->hair;
    void *scratch = hair->body->world->workers[worker].scratch;
    uint32_t b = salon->work_items[item];
    if (b >= hair->guides.batch_count) {
        const mn_packet *packet = &hair->followers.packets[b - hair->guides.batch_count];
        if (packet->tier == MN_FOLLOWER) // guides are ironed in their batches
            iron_lanes(tool, packet->strand, packet->lane_count, scratch);
        return;
    }
    mn_styling own = mn_styling_of(salon, b);
    wv *old_edges = scratch, *edges = old_edges + own.batch->segment_capacity;
    mn_groomed_edges(salon, b, old_edges);
    wf lanes = iron_lanes(tool, own.batch->strand, own.batch->lane_count, (void *)edges);
    mn_groomed_edges(salon, b, edges);
    MN_WIDE_PICK(mn_repose_guides, hair->body->world->def.simd)
    (&own, old_edges, edges, &salon->rods[b], &lanes);
}

// Gel's limit goes by the groomed bend, and so is applied again once that has changed.
static void refresh_and_limit(mane_salon *salon) {
    uint32_t batches = salon->hair->guides.batch_count;
    for (uint32_t b = 0; b < batches; b++)
        salon->pose_marks[b].changed = salon->style_marks[b].changed;
    mn_salon_refresh(salon);
    for (uint32_t b = 0; b < batches; b++) {
        wm firm = wf_less(wf_zero(), salon->firmness[b]);
        if (salon->pose_marks[b].changed && wm_any(firm))
            mn_set_guides(salon, b, firm);
    }
    mn_salon_refresh(salon);
}

static mane_status use_iron(mane_salon *salon, const mane_brush *given, float radius, float amount,
                            bool curls, mane_error *error) {
    iron tool = {salon, .amount = amount, .curls = curls};
    MN_TRY(mn_take_brush(&tool.brush, salon, given, error));
    MN_TRY(mn_check_range("the radius of the bend", radius, 1e-5, 1e9, error));
    MN_TRY(mn_check_range("the amount", amount, 0, 1, error));
    tool.radius = radius / salon->hair->body->root_frame->goal.scale;
    const bool *near = mn_salon_pose(salon, given ? &tool.brush : NULL);
    uint32_t strands = salon->whole->strands.count;
    for (uint32_t i = 0; i < strands && amount > 0; i++) {
        if (i + AHEAD < strands && near[i + AHEAD]) {
            prefetch_shown(salon, salon->posed, i + AHEAD);
            prefetch_shape(salon, i + AHEAD);
        }
        if (near[i] && salon->reaches[i] > 0 && mn_passes_through(salon, &tool.brush, i)) {
            remember_shape(salon, i);
            if (is_guide(salon, i))
                mn_begin_moving(salon, salon->strand_lanes[i] / LANES);
        }
    }
    mn_hair_for(salon->hair, iron_item, &tool, mn_list_reshaped(salon));
    refresh_and_limit(salon);
    return MANE_OK;
}

mane_status mane_salon_curl(mane_salon *salon, const mane_brush *brush, float radius, float amount,
                            mane_error *error) {
    return use_iron(salon, brush, radius, amount, true, error);
}

mane_status mane_salon_straighten(mane_salon *salon, const mane_brush *brush, float radius,
                                  float amount, mane_error *error) {
    return use_iron(salon, brush, radius, amount, false, error);
}

// Each segment keeps its own length, and takes the direction that it is posed in.
static void keep_strand(mane_salon *salon, uint32_t strand, quat turn) {
    uint32_t first = salon->whole->offsets[strand],
             count = mn_segment_count(&salon->whole->strands, strand);
    vec3 *points = salon->whole->points + first, *posed = salon->posed + first, was = points[0];
    remember_shape(salon, strand);
    for (uint32_t i = 0; i < count; i++) {
        vec3 e = v3_sub(points[i + 1], was),
             t = q_rotate(q_inverse(turn), v3_sub(posed[i + 1], posed[i]));
        was = points[i + 1];
        points[i + 1] = v3_step(points[i], v3_unit_or(v3_across(t, salon->def.plane), v3_unit(e)),
                                v3_length(e));
    }
}

mane_status mane_salon_keep_pose(mane_salon *salon, mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    mane_hair *hair = salon->hair;
    uint32_t strands = salon->whole->strands.count;
    mane_root *roots = MN_NEW(salon->allocator, mane_root, strands);
    if (!roots)
        return MN_OUT_OF_MEMORY(error);
    mn_placing placing = mn_placing_in_frame(hair, salon->posed);
    placing.offsets = salon->whole->offsets;
    placing.reaches = NULL;
    placing.clumps = NULL;
    mn_place(hair, &placing);
    mn_read_roots(hair, &placing, roots);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        mn_begin_moving(salon, b);
    for (uint32_t i = 0; i < strands; i++)
        keep_strand(salon, i, roots[i].turn);
    mn_release(salon->allocator, roots);
    mn_salon_refresh(salon);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        mn_styling own = mn_begin_moving(salon, b);
        for (uint32_t i = 0; i < own.batch->segment_capacity; i++)
            own.styled[i].set = own.styled[i].rest;
    }
    mn_salon_refresh(salon);
    mn_hair_reset(hair);
    mn_hair_start(hair);
    return MANE_OK;
}
