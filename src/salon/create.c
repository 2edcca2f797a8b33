// A new salon: its hair is given every segment that it could grow.
#include "base/ranges.h"
#include "salon/salon.h"

MN_DEFINE_DEFAULT(mane_salon_def, mane_default_salon_def, .undo_bytes = 256 << 20,
                  MN_DEFAULTS(MN_SALON_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_salon_def, MN_SALON_DEF_FIELDS, "")

// New growth turns toward gravity by this many radians a metre, and lies this far off the body.
static const float droop = 14, gap = 0.004f;
// A bare root is likened to others by this many of the segments that it will grow.
static const float first_growth = 2;

mane_status mn_take_salon_def(mane_salon_def *def, const mane_salon_def *given, mane_error *error) {
    *def = mane_default_salon_def();
    MN_TRY(mn_take_def(def, given, "salon_def", error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(mn_check_vector("plane", def->plane, 1e9, error));
    if (def->fixed_slot_count)
        MN_REQUIRE(def->fixed_slots, error);
    for (uint32_t i = 0; i < def->fixed_slot_count; i++)
        MN_TRY(mn_check_vector("a fixed slot", def->fixed_slots[i], 1e6, error));
    MN_TRY(mn_check_range("floor", def->floor, -1e12, 1e12, error));
    // A unit vector keeps its bits, so that a file that is loaded is saved the same again.
    if (fabsf(v3_length(def->plane) - 1) > 1e-6f)
        def->plane = v3_unit_or(def->plane, v3(0, 0, 0));
    return MANE_OK;
}

// Copies a strand, and adds points at its tip for as many more as `context` says.
static uint32_t with_growth(const mane_strands *old, uint32_t strand, mane_groom *fresh,
                            uint32_t first, void *context) {
    uint32_t from = old->offsets[strand], last = old->offsets[strand + 1] - 1;
    uint32_t count = last - from + 1 + *(const uint32_t *)context;
    for (uint32_t i = 0; i < count; i++)
        mn_groom_blend_point(fresh, first + i, old, u_min(from + i, last), u_min(from + i, last),
                             0);
    // A dreadlock grows on as one, but what grows out of a bun hangs.
    for (uint32_t i = last - from + 1; old->ties && old->ties[last] == MANE_PINNED && i < count;
         i++)
        fresh->ties[first + i] = MANE_LOOSE;
    return count;
}

static void extend(mane_groom *groom, mn_growth growth, const mn_solids *solids, mane_simd simd,
                   wv *points) {
    const mane_strands *strands = &groom->strands;
    vec3 middle = box_center(mn_root_bounds(strands));
    for (uint32_t first = 0; first < strands->count; first += LANES) {
        vec3 *tips[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint32_t strand = u_min(first + lane, strands->count - 1);
            vec3 *tip = tips[lane] =
                groom->points + strands->offsets[strand + 1] - 1 - growth.count;
            bool bare = mn_segment_count(strands, strand) == growth.count;
            wv_set_lane(&growth.tip, lane, *tip);
            wv_set_lane(&growth.direction, lane,
                        bare ? v3(0, 0, 0) : v3_unit(v3_sub(*tip, tip[-1])));
            wv_set_lane(&growth.outward, lane, v3_unit(v3_sub(*tip, middle)));
        }
        MN_WIDE_PICK(mn_extend, simd)(&growth, solids, points);
        for (uint32_t lane = 0; lane < LANES; lane++)
            for (uint32_t i = 0; i < growth.count; i++)
                tips[lane][i + 1] = wv_lane(&points[i], lane);
    }
}

// Over the body's own solids, as they are at rest.
static bool extend_over(mane_body *body, mane_groom *groom, const mane_salon_def *def,
                        uint32_t count) {
    mane_world *world = body->world;
    const mane_allocator *allocator = &world->def.allocator;
    wv *points = MN_NEW(allocator, wv, count);
    bool made = points;
    if (made) {
        mn_surround_at_rest(world->workers, body);
        mn_solids solids = world->workers[0].solids;
        for (uint32_t i = 0; i < solids.count; i++)
            solids.near[i] = &solids.all[i];
        float scale = body->root_frame->goal.scale,
              turn = def->gel < 1 ? f_min(droop * def->spacing * scale, 0.45f) : 0;
        mn_growth growth = {.droop = v3_scale(v3_unit_or(mn_held_gravity(body), v3(0, 0, 0)), turn),
                            .plane = def->plane,
                            .spacing = def->spacing,
                            .gap = gap / scale,
                            .count = count};
        extend(groom, growth, &solids, world->def.simd, points);
    }
    mn_release(allocator, points);
    return made;
}

static mane_status make_whole(mane_body *body, mane_groom *groom, const mane_salon_def *def,
                              mane_error *error) {
    const mane_strands *strands = &groom->strands;
    float shortest = def->max_length;
    for (uint32_t i = 0; i < strands->count; i++)
        shortest = f_min(shortest, mn_strand_length(strands, i));
    float needed = ceilf((def->max_length - shortest) / def->spacing);
    if (needed > MANE_MAX_GROWTH_SEGMENTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "growing to a max_length of %g at a spacing of %g takes %.0f segments, and "
                       "the most is %d",
                       def->max_length, def->spacing, needed, MANE_MAX_GROWTH_SEGMENTS);
    uint32_t more = (uint32_t)needed;
    MN_TRY(mn_groom_rewrite(groom, mn_point_count(strands) + (uint64_t)more * strands->count,
                            with_growth, &more, error));
    if (def->lock_width == 0 && !groom->paint)
        groom->strands.paint = groom->paint =
            MN_NEW(&groom->allocator, mane_rgba, mn_point_count(strands));
    if ((def->lock_width == 0 && !groom->paint) || (more && !extend_over(body, groom, def, more)))
        return MN_OUT_OF_MEMORY(error);
    return MANE_OK;
}

static uint32_t as_made(const mane_strands *old, uint32_t strand, mane_groom *fresh, uint32_t first,
                        void *context) {
    float reach = ((const float *)context)[strand];
    uint32_t count =
        1 + u_min((uint32_t)(reach > 0 ? reach : first_growth), mn_segment_count(old, strand));
    mn_groom_copy_points(fresh, first, old, old->offsets[strand], count);
    return count;
}

static void flatten(mane_groom *groom, vec3 plane) {
    for (uint32_t i = 0; i < groom->strands.count; i++) {
        vec3 root = groom->points[groom->offsets[i]];
        for (uint32_t p = groom->offsets[i]; p < groom->offsets[i + 1]; p++)
            groom->points[p] =
                v3_step(groom->points[p], plane, -v3_dot(v3_sub(groom->points[p], root), plane));
    }
}

static mane_status create(mane_body *body, mane_hair_def hair_def, const mane_salon_def *def,
                          mane_groom *groom, float *reaches, mane_salon **salon,
                          mane_error *error) {
    flatten(groom, def->plane);
    MN_TRY(mn_check_segments(&groom->strands, error));
    if (!mn_spare_roots(body, &groom->strands))
        return MN_OUT_OF_MEMORY(error);
    if (hair_def.drape)
        MN_TRY(mn_drape(groom, body, &hair_def, error));
    flatten(groom, def->plane);
    for (uint32_t i = 0; i < groom->strands.count; i++)
        reaches[i] = (float)mn_segment_count(&groom->strands, i);
    MN_TRY(make_whole(body, groom, def, error));
    hair_def.strands = &groom->strands;
    hair_def.drape = false;

    mane_strands bare = mane_default_strands();
    bare.count = groom->strands.count;
    bare.offsets = groom->offsets;
    bare.points = groom->points;
    bare.ties = groom->ties;
    mane_groom *likeness = NULL;
    mane_status status = mane_groom_create(&bare, &groom->allocator, &likeness, error);
    if (status == MANE_OK)
        status = mn_groom_rewrite(likeness, mn_point_count(&bare), as_made, reaches, error);
    if (status == MANE_OK)
        status = mn_salon_build(body, &hair_def, def, reaches,
                                &(mn_kinship){.likeness = &likeness->strands}, salon, error);
    mane_groom_destroy(likeness);
    return status;
}

mane_status mane_salon_create(mane_body *body, const mane_hair_def *given_hair,
                              const mane_salon_def *given, mane_salon **salon, mane_error *error) {
    mane_hair_def hair_def;
    mane_salon_def def;
    MN_TRY(mn_take_hair_def(&hair_def, body, given_hair, error));
    MN_TRY(mn_take_salon_def(&def, given, error));
    MN_REQUIRE(salon, error);
    const mane_allocator *allocator = &body->world->def.allocator;
    mane_groom *groom;
    MN_TRY(mane_groom_create(hair_def.strands, allocator, &groom, error));
    float *reaches = MN_NEW(allocator, float, groom->strands.count);
    mane_status status = reaches ? create(body, hair_def, &def, groom, reaches, salon, error)
                                 : MN_OUT_OF_MEMORY(error);
    mn_release(allocator, reaches);
    mane_groom_destroy(groom);
    return status;
}
