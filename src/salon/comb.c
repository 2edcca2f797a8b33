// Combs, gel and bands: the tools that put guides in place.
#include "salon/salon.h"

#include "sim/water.h"

enum { MOST_STRIDES = 4000 };

// A stride, as a share of the comb's radius.
static const float stride_share = 0.077f;

typedef struct combing {
    mn_stroke_def stroke;
    mane_salon *salon;
    vec3 end;
} combing;

static mn_stroke_def stroke_of(const mane_salon *salon) {
    // A hair inside the limit, so that rounding cannot take a joint past it.
    float bend = f_max((float)MN_PI - salon->def.least_angle - 1e-4f, 0);
    return (mn_stroke_def){.plane = salon->def.plane,
                           .cos_limit = (float)mn_cos(bend),
                           .metre = 1 / salon->hair->body->root_frame->goal.scale,
                           .pivot = salon->def.pivot};
}

static void comb_batch(void *context, uint32_t item, uint32_t index) {
    const combing *job = context;
    const mane_body *body = job->salon->hair->body;
    mn_worker *worker = &body->world->workers[index];
    mn_styling own = mn_styling_of(job->salon, job->salon->work_items[item]);
    mn_surround(worker, body);
    MN_WIDE_PICK(mn_comb_batch, body->world->def.simd)
    (&own, &job->stroke, &worker->solids, worker->scratch);
}

static mane_status begin_stroke(combing *job, mane_salon *salon, const mane_brush *brush,
                                mane_dvec3 to, mane_error *error) {
    MN_REQUIRE(brush, error);
    mn_brush taken;
    MN_TRY(mn_take_brush(&taken, salon, brush, error));
    MN_TRY(mn_check_place("the stroke's end", to, error));
    *job = (combing){.stroke = stroke_of(salon), .salon = salon};
    affine out = mn_salon_map(salon, to);
    job->stroke.brush = taken;
    job->end = affine_inverse(&out).origin;
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++)
        if (salon->hair->guides.batches[b].stepped < salon->hair->guides.batches[b].segment_count)
            mn_begin_moving(salon, b);
    return MANE_OK;
}

// Whole strides, so that they fall in the same places however the stroke is divided among calls.
// Returns what is left over.
static vec3 divide(mn_stroke_def *stroke, vec3 end) {
    vec3 way = v3_sub(end, stroke->brush.center);
    float length = v3_length(way),
          stride = f_max(stride_share * stroke->brush.radius, length / MOST_STRIDES);
    stroke->strides = (uint32_t)(length / stride + 0.5f);
    stroke->stride = v3_scale(v3_unit(way), stride);
    return v3_step(way, stroke->stride, -(float)stroke->strides);
}

mane_status mane_salon_comb(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                            mane_error *error) {
    combing job;
    MN_TRY(begin_stroke(&job, salon, brush, to, error));
    job.stroke.brush.center = v3_sub(job.stroke.brush.center, salon->comb_lag);
    salon->comb_lag = divide(&job.stroke, job.end);
    uint32_t count = 0;
    for (uint32_t b = 0; b < salon->hair->guides.batch_count && job.stroke.strides; b++) {
        mn_styling own = mn_styling_of(salon, b);
        if (MN_WIDE_PICK(mn_combs, salon->hair->body->world->def.simd)(&own, &job.stroke))
            mn_begin_moving(salon, salon->work_items[count++] = b);
    }
    mn_hair_for(salon->hair, comb_batch, &job, count);
    mn_salon_refresh(salon);
    return MANE_OK;
}

static void take_hold(mane_salon *salon, const mn_brush *brush) {
    float nearest = brush->radius * brush->radius;
    for (uint32_t b = 0; b < mn_active_batches(salon->hair); b++) {
        mn_styling own = mn_styling_of(salon, b);
        wv x = own.batch->root;
        for (uint32_t i = 0; i < own.batch->segment_count; i++) {
            x = wv_step(x, wq_z_axis(own.segments[i].orientation), own.links[i].length);
            for (uint32_t lane = 0; lane < own.batch->lane_count; lane++) {
                float distance = brush_distance_squared(brush, wv_lane(&x, lane));
                if (distance < nearest && (float)i < salon->reaches[own.batch->strand[lane]]) {
                    nearest = distance;
                    salon->held = (mn_held_joint){b * LANES + lane, i + 1,
                                                  v3_sub(wv_lane(&x, lane), brush->center)};
                }
            }
        }
    }
}

mane_status mane_salon_comb_one(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                                mane_error *error) {
    combing job;
    MN_TRY(begin_stroke(&job, salon, brush, to, error));
    mn_held_joint *held = &salon->held;
    if (held->joint &&
        (float)(held->joint - 1) >= salon->rods[held->slot / LANES].lane[held->slot % LANES])
        held->joint = 0;
    if (!held->joint)
        take_hold(salon, &job.stroke.brush);
    if (held->joint) {
        job.stroke.held = held->joint;
        job.stroke.lanes.lane[held->slot % LANES] = 1;
        divide(&job.stroke, job.end);
        job.stroke.strides = u_max(job.stroke.strides, 1);
        job.stroke.stride =
            v3_scale(v3_sub(job.end, job.stroke.brush.center), 1 / (float)job.stroke.strides);
        job.stroke.brush.center = v3_add(job.stroke.brush.center, held->offset);
        mn_begin_moving(salon, salon->work_items[0] = held->slot / LANES);
        mn_hair_for(salon->hair, comb_batch, &job, 1);
    }
    mn_salon_refresh(salon);
    return MANE_OK;
}

void mn_set_guides(mane_salon *salon, uint32_t b, wm lanes) {
    const mane_world *world = salon->hair->body->world;
    mn_styling own = mn_begin_moving(salon, b);
    mn_stroke_def stroke = stroke_of(salon);
    stroke.lanes = wf_where(lanes, wf_one());
    if (wm_any(lanes))
        MN_WIDE_PICK(mn_comb_batch, world->def.simd)
    (&own, &stroke, NULL, world->workers[0].scratch);
}

mane_status mane_salon_gel(mane_salon *salon, const mane_brush *given, float amount,
                           mane_error *error) {
    mn_brush brush;
    MN_TRY(mn_take_brush(&brush, salon, given, error));
    MN_TRY(mn_check_range("the amount of gel", amount, -1, 1, error));
    const bool *near = given ? mn_salon_pose(salon, &brush) : NULL;
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++) {
        wf *gel = &salon->styled_batches[b].gel, before = *gel, after = before;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t strand = salon->hair->guides.batches[b].strand[lane];
            if (!near || (near[strand] && mn_passes_through(salon, &brush, strand)))
                after.lane[lane] = f_clamp(before.lane[lane] + amount, 0, 1);
        }
        if (!wm_any(wm_or(wf_less(before, after), wf_less(after, before))))
            continue;
        mn_remember_style(salon, b);
        *gel = after;
        mn_set_guides(salon, b, wf_less(before, after));
    }
    mn_salon_refresh(salon);
    return MANE_OK;
}

mane_status mane_salon_read_gel(mane_salon *salon, float *gel, size_t capacity, mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_REQUIRE(gel, error);
    MN_TRY(mn_check_capacity("guides", salon->hair->guides.count, capacity, error));
    for (uint32_t i = 0; i < salon->hair->guides.count; i++) {
        uint32_t slot = salon->strand_lanes[salon->hair->guides.strands[i]];
        gel[i] = salon->styled_batches[slot / LANES].gel.lane[slot % LANES];
    }
    return MANE_OK;
}

void mn_tie(mane_salon *salon, vec3 place, vec3 direction, float radius, float gather,
            uint32_t number) {
    mane_body *body = salon->hair->body;
    mn_worker *worker = &body->world->workers[0];
    mane_simd simd = body->world->def.simd;
    vec3 plane = salon->def.plane;
    mn_band band = {place,
                    v3_unit_or(v3_across(direction, plane), v3_perpendicular(v3_unit(plane))),
                    radius,
                    gather,
                    1 / body->root_frame->goal.scale,
                    plane};
    mn_pose_idle_guides(salon->hair);
    mn_refresh_skins(body);
    mn_world_brief_workers(body->world);
    mn_surround(worker, body);
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++) {
        if (!salon->hair->guides.batches[b].segment_count)
            continue;
        mn_styling own = mn_begin_moving(salon, b);
        mn_styled_batch *style = &salon->styled_batches[b];
        wf tied;
        MN_WIDE_PICK(mn_thread, simd)(&own, &band, &worker->solids, worker->scratch, &tied);
        tied = wf_where(wm_not(wf_less(wf_zero(), style->band)), tied);
        // What is in a bundle goes with its rod.
        for (uint32_t i = 0; i < own.batch->tied_count; i++)
            tied = wf_where(wm_not(is_bundled(&own.fastenings[i])), tied);
        wm taken = wf_less(wf_zero(), tied);
        MN_WIDE_PICK(mn_arrange, simd)(&own, worker->scratch, &tied);
        mn_set_guides(salon, b, wm_and(taken, wf_less(wf_zero(), style->gel)));
        style->tied = wf_select(taken, tied, style->tied);
        style->band = wf_select(taken, wf_splat((float)number), style->band);
    }
}

void mn_untie(mane_salon *salon, uint32_t number) {
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++) {
        mn_styled_batch *style = &salon->styled_batches[b];
        wm kept = wf_less(wf_splat(0.5f), wf_abs(wf_offset(style->band, -(float)number)));
        if (wm_all(kept))
            continue;
        mn_begin_moving(salon, b);
        style->tied = wf_where(kept, style->tied);
        style->band = wf_where(kept, style->band);
    }
}
