// Each strand is warped, its root is set on the skin, and it is laid again from there, round
// whatever is now in its way.
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fit/warp.h"
#include "groom/groom.h"
#include "grow/curve.h"
#include "grow/def.h"
#include "grow/ground.h"

#include <mane/fit.h>

MN_DEFINE_DEFAULT(mane_fit_def, mane_default_fit_def,
                  .threads = u_min(mn_processor_count(), MANE_MAX_THREADS))

enum { STRANDS_AT_ONCE = 64, SLIDES = 6 };

// In head radii: the gap that hair keeps from the skin, and the length of strand in which one that
// was moved aside comes most of the way back.
static const float clearance = 0.015f, recovery = 0.5f;

typedef struct fitter {
    mane_groom *groom;
    mn_wearer from, to;
    mn_warp warp;
    mn_ground ground;
} fitter;

// Where a segment first goes into the body. The field misses a thin ear, and where parts overlap it
// takes the outside of a buried surface for open air.
static bool find_entry(const fitter *f, vec3 start, vec3 end, mn_hit *entry) {
    const mn_target body = {*f->ground.mesh, f->ground.triangles, f->ground.field->outward};
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&body, start, v3_sub(end, start), 1, hits);
    for (uint32_t i = 0; i < count; i++)
        if (!hits[i].leaves) {
            *entry = hits[i];
            return true;
        }
    return false;
}

// The end of a segment that is aimed at a point. It keeps its length by sliding over the skin, and
// stops short only in a corner.
static vec3 lay_segment(const fitter *f, vec3 start, vec3 aim, float length,
                        const mn_leeway *leeway) {
    vec3 end = aim;
    for (int slide = 1;; slide++) {
        vec3 reached = v3_step(start, v3_unit_or(v3_sub(end, start), leeway->escape), length);
        end = mn_ground_clear(&f->ground, reached, ground_touch(&f->ground, reached), leeway);
        mn_hit entry;
        if (!find_entry(f, start, end, &entry)) {
            if (slide == SLIDES || v3_distance(end, reached) <= 0.02f * length)
                return end;
            continue;
        }
        if (slide == SLIDES)
            return v3_lerp(start, end, 0.8f * entry.distance);
        vec3 out = v3_scale(v3_unit(area_vector(f->ground.mesh, entry.triangle)),
                            f->ground.field->outward);
        float depth = (1 - entry.distance) * v3_dot(v3_sub(start, end), out);
        end = v3_step(end, out, depth + leeway->gap);
    }
}

static void fit_strand(const fitter *f, vec3 *points, uint32_t count) {
    const mane_head *head = &f->to.head;
    vec3 wanted = mn_warp_point(&f->warp, points[0]);
    points[0] = mn_root_near(&f->to, wanted);
    // Hair that is rooted higher lies on top, so that what is pushed out is not all one sheet.
    float layer = 1 + ease(head_point(head, points[0]).y, -0.5f, 1), along = 0;
    mn_leeway leeway = {.reach = 2 * head->radius,
                        .escape = v3_unit(v3_sub(points[0], head->center))};
    for (uint32_t i = 1; i < count; i++) {
        vec3 astray = v3_sub(points[i - 1], wanted), next = mn_warp_point(&f->warp, points[i]);
        float length = v3_distance(next, wanted);
        float kept = 1 / (1 + length / (recovery * head->radius));
        along += length;
        leeway.gap = clearance * head->radius * f_min(0.3f + 4 * along / head->radius, layer);
        vec3 end = lay_segment(f, points[i - 1], v3_step(next, astray, kept), length, &leeway);
        points[i] = f->to.character ? mn_under_hat(&f->to.character->scalp, head->center, points[0],
                                                   end, 2 * clearance * head->radius)
                                    : end;
        wanted = next;
    }
}

static void fit_strands(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    const fitter *f = context;
    const uint32_t *offsets = f->groom->offsets;
    uint32_t end = u_min((batch + 1) * STRANDS_AT_ONCE, f->groom->strands.count);
    for (uint32_t i = batch * STRANDS_AT_ONCE; i < end; i++)
        fit_strand(f, f->groom->points + offsets[i], offsets[i + 1] - offsets[i]);
}

// Whatever comes of it, the caller releases what the fitter holds.
static mane_status fit(fitter *f, const mane_mesh *mesh, const mane_mesh *old_mesh, mn_crew *crew,
                       mane_error *error) {
    mane_groom *groom = f->groom;
    const mane_allocator *allocator = &groom->allocator;
    uint32_t point_count = mn_point_count(&groom->strands);
    for (uint32_t i = 0; i < point_count; i++)
        if (!(v3_length(head_point(&f->from.head, groom->points[i])) < 1000))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the groom reaches over 1,000 radii from the head that it was made for");
    if (!mn_wearer_build(&f->from, old_mesh, allocator) ||
        !mn_wearer_build(&f->to, mesh, allocator))
        return MN_OUT_OF_MEMORY(error);
    if (!f->to.skin.mesh.triangle_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the model has no skin for the roots");
    if (!mn_ground_build(&f->ground, f->to.character ? &f->to.character->ground : mesh, crew,
                         allocator))
        return MN_OUT_OF_MEMORY(error);
    mn_warp_build(&f->warp, &f->from, &f->to, &groom->strands);
    mn_crew_for(crew, fit_strands, f,
                (groom->strands.count + STRANDS_AT_ONCE - 1) / STRANDS_AT_ONCE);
    for (uint32_t i = 0; groom->widths && i < point_count; i++)
        groom->widths[i] *= f->to.head.radius / f->from.head.radius;
    return MANE_OK;
}

mane_status mane_groom_fit(mane_groom *groom, const mane_mesh *mesh, const mane_fit_def *def,
                           mane_error *error) {
    MN_REQUIRE(groom, error);
    mane_fit_def wanted = mane_default_fit_def();
    MN_TRY(mn_take_def(&wanted, def, "fit_def", error));
    mane_mesh checked, old_mesh = mane_default_mesh();
    MN_TRY(mn_take_growing_mesh(&checked, mesh, error));
    fitter f = {.groom = groom};
    MN_TRY(mn_take_wearers(&f.from, &f.to, &wanted, &checked, &groom->strands, &old_mesh, error));
    mn_crew crew;
    MN_TRY(mn_crew_init(&crew, wanted.threads, &wanted.tasks, &groom->allocator, error));
    mane_status status = fit(&f, &checked, &old_mesh, &crew, error);
    mn_crew_release(&crew);
    mn_ground_release(&f.ground, &groom->allocator);
    mn_wearer_release(&f.from, &groom->allocator);
    mn_wearer_release(&f.to, &groom->allocator);
    return status;
}
