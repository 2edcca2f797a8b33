#include "grow/def.h"

#include "base/memory.h"
#include "base/mesh.h"
#include "base/pool.h"
#include "base/ranges.h"
#include "groom/strands.h"
#include "grow/head.h"
#include "grow/zones.h"

MN_DEFINE_DEFAULT(mane_grow_def, mane_default_grow_def, .region_extent = {0.1f, 0.1f, 0.1f},
                  .region_normal = {0, 1, 0}, .comb = {0, -1, 0},
                  .threads = u_min(mn_processor_count(), MANE_MAX_THREADS),
                  MN_DEFAULTS(MN_GROW_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_grow_def, MN_GROW_DEF_FIELDS, "")

// A walk through a def's zones, and what it has found that they need.
typedef struct checker {
    const mane_mesh *mesh;
    mane_error *error;
    uint32_t zone_count;
    bool needs_head, on_scalp, on_face;
} checker;

#define REFUSE_IF(wrong, ...)                                                                      \
    do {                                                                                           \
        if (wrong)                                                                                 \
            return MN_FAIL(c->error, MANE_ERROR_ARGUMENT, __VA_ARGS__);                            \
    } while (0)

static const double far = MANE_MAX_GROWN_REACH;

static mane_status check_shape(const mane_zone *zone, mane_error *error) {
    MN_TRY(mn_check_range("region", zone->region, MANE_REGION_ALL, MANE_REGION_TAIL, error));
    MN_TRY(mn_check_range("a zone's combine", zone->combine, 0, MANE_COMBINE_SUBTRACT, error));
    MN_TRY(mn_check_vector("a zone's center", zone->center, far, error));
    MN_TRY(mn_check_vector("a zone's extent", zone->extent, far, error));
    MN_TRY(mn_check_vector("a zone's normal", zone->normal, 2 * far, error));
    MN_TRY(mn_check_range("a zone's radius", zone->radius, 0, far, error));
    MN_TRY(mn_check_range("a zone's softness", zone->softness, 0, far, error));
    return mn_check_range("a zone's margin", zone->margin, -far, far, error);
}

// NOLINTNEXTLINE(misc-no-recursion): it counts its own depth.
static mane_status check_zone(checker *c, const mane_zone *zone, int depth) {
    if (++c->zone_count > MANE_MAX_ZONES || depth > MANE_MAX_ZONE_DEPTH)
        return MN_FAIL(c->error, MANE_ERROR_LIMIT,
                       "there are more than %d zones, or they nest more than %d deep",
                       MANE_MAX_ZONES, MANE_MAX_ZONE_DEPTH);
    MN_TRY(check_shape(zone, c->error));
    mane_region region = zone->region;
    const mane_mask *mask = &zone->mask;
    REFUSE_IF(region == MANE_REGION_MASK && !c->mesh->uvs,
              "the region is a mask, and the mesh has no UVs to lay it by");
    REFUSE_IF(region == MANE_REGION_MASK && !(mask->pixels && mask->width && mask->height),
              "the region is a mask, and the mask has no pixels");
    REFUSE_IF(region == MANE_REGION_COLORS && !c->mesh->colors,
              "the region is the mesh's colours, and the mesh has none");
    REFUSE_IF((region == MANE_REGION_HALF_SPACE || region == MANE_REGION_RAMP) &&
                  v3_dot(zone->normal, zone->normal) < 1e-30f,
              "the region is a %s, and its normal is zero",
              region == MANE_REGION_RAMP ? "ramp" : "half space");
    REFUSE_IF(region == MANE_REGION_GROUP && !(zone->zones && zone->zone_count),
              "the region is a group, and has no zones");
    c->on_scalp |= region == MANE_REGION_SCALP && zone->combine != MANE_COMBINE_SUBTRACT;
    c->on_face |= is_on_face(region);
    c->needs_head |=
        zone->on_head || c->on_face || region == MANE_REGION_SCALP || region == MANE_REGION_RUFF;
    for (uint32_t i = 0; region == MANE_REGION_GROUP && i < zone->zone_count; i++)
        MN_TRY(check_zone(c, &zone->zones[i], depth + 1));
    return MANE_OK;
}

static mane_status check_drive(checker *c, const mane_drive *drive) {
    MN_TRY(mn_check_range("a drive's trait", drive->trait, 0, MANE_TRAIT_TAPER, c->error));
    MN_TRY(mn_check_range("a drive's factor_count", drive->factor_count, 2, MANE_MAX_DRIVE_FACTORS,
                          c->error));
    MN_TRY(mn_check_vector("a drive's direction", drive->direction, far, c->error));
    bool is_signed = drive->trait == MANE_TRAIT_TURN;
    for (uint32_t i = 0; i < drive->factor_count; i++)
        MN_TRY(mn_check_range("a drive's factor", drive->factors[i], is_signed ? -1e6 : 0, 1e6,
                              c->error));
    REFUSE_IF(
        drive->along && drive->trait < MANE_TRAIT_TOUSLE,
        "only tousle, clump, inner_clump, wave, curl_radius, frizz, dreadlock_radius, width and "
        "taper can be driven along a strand");
    REFUSE_IF(drive->trait == MANE_TRAIT_DIRECTION && v3_length(drive->direction) == 0,
              "a drive's direction is zero");
    return check_zone(c, &drive->by, 0);
}

static mane_status check_tie(checker *c, const mane_tie *tie) {
    MN_TRY(mn_check_range("a tie's kind", tie->kind, 0, MANE_TIE_CLIP, c->error));
    MN_TRY(mn_check_vector("a tie's point", tie->point, far, c->error));
    MN_TRY(mn_check_range("a tie's radius", tie->radius, MN_GROW_DEF_TIE_RADIUS, c->error));
    MN_TRY(mn_check_range("a tie's width", tie->width, 0, 1e4, c->error));
    MN_TRY(mn_check_range("a tie's bands", tie->bands, 0, MANE_MAX_TIE_BANDS, c->error));
    REFUSE_IF(tie->on_head && v3_length(tie->point) == 0,
              "a tie is on the head, and its point is zero");
    c->needs_head |= tie->on_head;
    // The many ties that gather from everywhere cost nothing here.
    c->zone_count -= tie->gathers.region == MANE_REGION_ALL;
    return check_zone(c, &tie->gathers, 0);
}

static mane_status check_lists(checker *c, const mane_grow_def *def) {
    REFUSE_IF((def->drive_count && !def->drives) || (def->tie_count && !def->ties) ||
                  (def->parting_point_count && !def->parting_points),
              "drives, ties or parting_points is NULL, and its count is not 0");
    REFUSE_IF((def->tied || def->tie_count) && def->segments < 2,
              "tied hair needs at least 2 segments");
    REFUSE_IF(def->parting_point_count == 1, "a parting needs at least 2 points");
    for (uint32_t i = 0; i < def->drive_count; i++)
        MN_TRY(check_drive(c, &def->drives[i]));
    for (uint32_t i = 0; i < def->tie_count; i++)
        MN_TRY(check_tie(c, &def->ties[i]));
    for (uint32_t i = 0; i < def->parting_point_count; i++) {
        MN_TRY(mn_check_vector("a point of the parting", def->parting_points[i], far, c->error));
        REFUSE_IF(v3_length(def->parting_points[i]) == 0, "a point of the parting is zero");
    }
    return MANE_OK;
}

static mane_status check_places(const mane_grow_def *def, mane_error *error) {
#define FIELD(name) #name, def->name
    MN_TRY(mn_check_vector(FIELD(region_center), far, error));
    MN_TRY(mn_check_vector(FIELD(region_extent), far, error));
    MN_TRY(mn_check_vector(FIELD(region_normal), far, error));
    MN_TRY(mn_check_vector(FIELD(comb), far, error));
    MN_TRY(mn_check_vector("eye", v3(def->eye.x, def->eye.y, 0), 3, error));
    MN_TRY(mn_check_vector("mouth", v3(def->mouth.x, def->mouth.y, 0), 3, error));
    if ((def->eye.y != 0 && def->eye.x <= 0) || (def->mouth.y != 0 && def->mouth.x <= 0) ||
        def->eye.x < 0 || def->mouth.x < 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "eye and mouth are on the head's left, where X is positive");
    return mn_check_vector(FIELD(tie_point), far, error);
#undef FIELD
}

// Makes the region and the zone within it one zone.
static mane_status take_zone(mn_taken_def *taken, checker *c) {
    mane_grow_def *def = &taken->def;
    taken->zones[0] = (mane_zone){def->region,
                                  .mask = def->mask,
                                  .center = def->region_center,
                                  .radius = def->region_radius,
                                  .extent = def->region_extent,
                                  .normal = def->region_normal};
    taken->zones[1] = def->zone;
    MN_TRY(check_zone(c, &taken->zones[0], 0));
    MN_TRY(check_zone(c, &taken->zones[1], 0));
    if (def->zone.combine == MANE_COMBINE_ADD)
        taken->zones[1].combine = MANE_COMBINE_INTERSECT;
    def->zone = (mane_zone){MANE_REGION_GROUP, .zones = taken->zones, .zone_count = 2};
    taken->on_scalp = c->on_scalp;
    return MANE_OK;
}

mane_status mn_take_grow_def(mn_taken_def *taken, const mane_grow_def *given, const mane_mesh *mesh,
                             mane_error *error) {
    mane_grow_def *def = &taken->def;
    checker walk = {mesh, error, .zone_count = 0}, *c = &walk;
    *def = mane_default_grow_def();
    MN_TRY(mn_take_def(def, given, "grow_def", error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(check_places(def, error));
    MN_TRY(take_zone(taken, c));
    def->parted |= def->parting_point_count > 0;
    bool is_combed_by_head = c->needs_head || def->parted || def->fringe > 0 || def->tuck > 0;
    MN_TRY(check_lists(c, def));
    const mane_character *character = def->character;
    REFUSE_IF(character && mesh->triangle_count != mane_character_mesh(character)->triangle_count,
              "the mesh is not that of the character");
    taken->on_face = c->on_face;
    taken->has_head =
        is_combed_by_head || c->needs_head || def->head || (character && character->found.has_head);
    if (taken->has_head)
        MN_TRY(mn_choose_head(&taken->head, def, mesh, error));
    def->head = is_combed_by_head ? &taken->head : NULL;
    if (def->over) {
        MN_TRY(mn_take_strands(&taken->over, def->over, error));
        def->over = &taken->over;
        MN_TRY(mn_check_reach("the hair to go over", def->over->points, mn_point_count(def->over),
                              error));
    }
    const mane_allocator allocator = def->allocator;
    return mn_take_allocator(&def->allocator, &allocator, error);
}

mane_status mn_check_reach(const char *name, const vec3 *points, size_t count, mane_error *error) {
    box bounds = box_of(points, count);
    if (f_max(v3_largest(bounds.high), v3_largest(v3_scale(bounds.low, -1))) > MANE_MAX_GROWN_REACH)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "%s reaches more than %g m from the origin", name,
                       MANE_MAX_GROWN_REACH);
    return MANE_OK;
}

mane_status mn_take_growing_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error) {
    if (!given)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "mesh is NULL");
    MN_TRY(mn_take_mesh(mesh, given, error));
    return mn_check_reach("the mesh", mesh->positions, mesh->vertex_count, error);
}
