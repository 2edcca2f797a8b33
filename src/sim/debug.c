// Debug drawing, through the host's callbacks.
#include "sim/read.h"
#include "sim/water.h"
#include "solver/obstacle_wide.h"

#include <mane/debug.h>

MN_DEFINE_DEFAULT(mane_debug_draw, mane_default_debug_draw, .guides = true, .colliders = true)

static const float normal_length = 0.01f; // m

static vec3 shown_at(const mn_placing *placing, vec3 point) {
    return v3_add(affine_point(&placing->map, point), placing->shift);
}

static void draw_line(const mane_debug_draw *draw, mane_debug_part part, vec3 from, vec3 to) {
    if (draw->line)
        draw->line(draw->context, part, from, to);
}

static void draw_colliders(const mane_debug_draw *draw, const mane_body *body) {
    mane_pose pose = body->state.pose;
    pose.position = (mane_dvec3){pose.position.x - draw->origin.x, pose.position.y - draw->origin.y,
                                 pose.position.z - draw->origin.z};
    affine map = mn_pose_affine(&pose);
    for (uint32_t i = 0; draw->solid && i < body->colliders.count; i++) {
        mane_collider solid = mn_collider_mapped(body->colliders.goal[i], &map);
        solid.radius *= body->state.path.goal.scale;
        draw->solid(draw->context, MANE_DEBUG_COLLIDER, &solid);
    }
}

static wv nearest_normal(const mn_solids *solids, wv x) {
    surface nearest = {wf_splat(FLT_MAX), wv_zero()};
    for (uint32_t i = 0; i < solids->count; i++) {
        surface found = nearest_surface(&solids->all[i], x);
        wm nearer = wf_less(found.distance, nearest.distance);
        nearest = (surface){wf_min(found.distance, nearest.distance),
                            wv_select(nearer, found.normal, nearest.normal)};
    }
    return nearest.normal;
}

static void draw_contact(const mane_debug_draw *draw, const mn_placing *placing, vec3 joint,
                         vec3 normal) {
    vec3 place = shown_at(placing, joint), out = v3_unit(affine_vector(&placing->map, normal));
    if (draw->point)
        draw->point(draw->context, MANE_DEBUG_CONTACT, place);
    draw_line(draw, MANE_DEBUG_CONTACT, place, v3_step(place, out, normal_length));
}

static void draw_batch(const mane_debug_draw *draw, const mn_placing *placing, uint32_t b,
                       const mn_solids *solids) {
    const mn_guides *guides = placing->guides;
    const mn_batch *batch = &guides->batches[b];
    wv start = mn_footing_of(guides->anchors, b, placing->vertices, &batch->root).root;
    wq q = batch->root_turn;
    for (uint32_t i = 0, at = batch->first_segment; i < batch->segment_count; i++, at++) {
        q = wq_unit(placed_orientation(placing, batch, i, q));
        wf length = guides->links[at].length, pressure = guides->segments[at].pressure;
        wv end = wv_step(start, wq_z_axis(q), length);
        bool pressed = draw->contacts && i < batch->stepped && wf_largest(pressure) > 0;
        wv normal = pressed ? nearest_normal(solids, end) : wv_zero();
        for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
            if (length.lane[lane] == 0)
                continue;
            if (draw->guides)
                draw_line(draw, MANE_DEBUG_GUIDE, shown_at(placing, wv_lane(&start, lane)),
                          shown_at(placing, wv_lane(&end, lane)));
            if (pressed && pressure.lane[lane] > 0)
                draw_contact(draw, placing, wv_lane(&end, lane), wv_lane(&normal, lane));
        }
        start = end;
    }
}

// Each bit of `index` picks the high side of an axis.
static vec3 corner_of(box bounds, uint32_t index) {
    return v3(index & 1 ? bounds.high.x : bounds.low.x, index & 2 ? bounds.high.y : bounds.low.y,
              index & 4 ? bounds.high.z : bounds.low.z);
}

static void draw_bounds(const mane_debug_draw *draw, const mn_placing *placing, box bounds) {
    for (uint32_t corner = 0; corner < 8; corner++)
        for (uint32_t axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                draw_line(draw, MANE_DEBUG_BOUNDS, shown_at(placing, corner_of(bounds, corner)),
                          shown_at(placing, corner_of(bounds, corner | axis)));
}

static void draw_hair(const mane_debug_draw *draw, const mane_hair *hair) {
    mn_worker *worker = &hair->body->world->workers[0];
    mn_placing placing = mn_placing_about(hair, draw->origin);
    if (draw->contacts) {
        mn_refresh_skins(hair->body);
        mn_world_brief_workers(hair->body->world);
        mn_surround(worker, hair->body);
    }
    for (uint32_t b = 0; (draw->guides || draw->contacts) && b < mn_active_batches(hair); b++)
        draw_batch(draw, &placing, b, &worker->solids);
    if (draw->bounds && !box_is_empty(hair->state.activity.bounds))
        draw_bounds(draw, &placing, hair->state.activity.bounds);
}

mane_status mane_world_debug_draw(mane_world *world, const mane_debug_draw *given,
                                  mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    if (!given)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "draw is NULL");
    mane_debug_draw draw = mane_default_debug_draw();
    MN_TRY(mn_take_def(&draw, given, "debug_draw", error));
    MN_TRY(mn_check_place("origin", draw.origin, error));
    mn_take_turn(world);
    for (const mane_body *body = world->bodies; body; body = body->next) {
        if (draw.colliders)
            draw_colliders(&draw, body);
        for (const mane_hair *hair = body->hair; hair; hair = hair->next)
            draw_hair(&draw, hair);
    }
    mn_end_turn(world);
    return MANE_OK;
}
