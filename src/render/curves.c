#include "render/curves.h"

#include "base/error.h"
#include "base/wide.h"
#include "geometry/spline.h"
#include "groom/strands.h"

enum {
    PIECE_PIXELS = 4,
    // Pieces lengthen to keep to these, but a curve has a vertex for each segment of its strand.
    VERTEX_BUDGET = 2500000,
    CURVE_VERTEX_BUDGET = 2048,
    LOCKS = 700, // of a toon hair, at most about
    // In widths of a strand.
    LOCK_WIDTH = 70,
    WISP_WIDTH = 12,
};

static uint32_t seed_of(vec3 place) {
    uint32_t words[3], seed = 0;
    memcpy(words, &place, sizeof words);
    for (int i = 0; i < 3; i++) {
        rng random = rng_stream(seed, words[i]);
        seed = rng_bits(&random);
    }
    return seed;
}

static mn_curve curve_of(const mn_scene_hair *hair, uint32_t strand) {
    mn_curve curve = {.hair = hair, .strand = strand, .kind = hair->look.toon ? MN_LOCK : MN_FIBRE};
    vec3 root = v3((float)strand, 0, 0), cell = root;
    if (hair->rest_points) {
        root = hair->rest_points[hair->strands.offsets[strand]];
        cell = v3_scale(root, 1 / f_max(WISP_WIDTH * hair->look.width, 1e-9f));
    }
    curve.seed = seed_of(root);
    curve.wisp = ~seed_of(v3(floorf(cell.x), floorf(cell.y), floorf(cell.z)));
    return curve;
}

// Lists the strands that are drawn: those that have a length, and of toon hair only a share.
static void list_curves(mn_curves *curves, const mn_scene *scene) {
    double total = 0;
    for (const mn_scene_hair *hair = scene->hair; hair < scene->hair + scene->hair_count; hair++)
        for (uint32_t i = 0; i < hair->strands.count; i++) {
            mn_curve curve = curve_of(hair, i);
            if (curve.kind == MN_LOCK && (uint64_t)curve.seed * hair->strands.count >> 32 >= LOCKS)
                continue;
            curve.length = mn_strand_length(&hair->strands, i);
            if (curve.length <= 0)
                continue;
            total += curve.length;
            curves->widest =
                f_max(curves->widest, hair->look.width * (hair->look.toon ? LOCK_WIDTH : 1));
            curves->curves[curves->count++] = curve;
            if (curve.kind == MN_LOCK && hair->look.toon_outline > 0) {
                curve.kind = MN_INK;
                curves->curves[curves->count++] = curve;
            }
        }
    curves->length = (float)total;
}

static uint64_t share_out_vertices(mn_curves *curves, const mn_scene *scene) {
    const mn_camera *camera = &scene->camera;
    float distance = v3_distance(camera->position, box_center(scene->hair_bounds));
    float pixel = f_max(distance, camera->near) / camera->focal;
    float piece = mn_steady_size(f_max(PIECE_PIXELS * pixel, curves->length / VERTEX_BUDGET));
    uint64_t total = 0;
    for (uint32_t i = 0; i < curves->count; i++) {
        mn_curve *curve = &curves->curves[i];
        uint32_t wanted = (uint32_t)f_min(curve->length / piece, CURVE_VERTEX_BUDGET);
        uint32_t segments = mn_segment_count(&curve->hair->strands, curve->strand);
        curve->first = (uint32_t)total;
        curve->count = (u_max(wanted, segments) + LANES - 1) / LANES * LANES;
        total += curve->count;
    }
    return total;
}

// A fibre narrows over the last eighth of its length. `along` is 0 at the root and 1 at the tip.
static float taper(float along) {
    float worn = f_max(8 * along - 7, 0);
    return 1 - 0.75f * worn * worn;
}

// A lock is shaped like a leaf, and a short one is narrow.
static float lock_width(const mn_curve *curve, float along) {
    float full = f_min(LOCK_WIDTH * curve->hair->look.width, curve->length / 5);
    full *= 1 + 0.3f * mn_chance(curve->seed, MN_WIDTH);
    float widths_long = curve->length / f_max(full, FLT_MIN);
    float opening = f_max(1 - along * widths_long, 0),
          closing = f_max(1 - (1 - along) * widths_long / 4, 0);
    return full * (1 - 0.6f * opening * opening) * (1 - closing * closing);
}

static void trace_curve(const mn_curves *curves, const mn_curve *curve) {
    const mane_strands *strands = &curve->hair->strands;
    const mane_look *look = &curve->hair->look;
    uint32_t root = strands->offsets[curve->strand];
    uint32_t point_count = mn_segment_count(strands, curve->strand) + 1, joint = 0;
    mn_span span = mn_span_after(strands->points + root, point_count, 0);
    float span_start = 0, step = 1 / (float)(curve->count - 1);
    float full_width = look->width * (1 + 0.5f * mn_curve_trait(curve, MN_WIDTH));

    for (uint32_t i = 0; i < curve->count; i++) {
        float along = (float)i * step, distance = along * curve->length;
        while (distance > span_start + span.chord && joint + 2 < point_count) {
            span_start += span.chord;
            span = mn_span_after(strands->points + root, point_count, ++joint);
        }
        float t = f_clamp((distance - span_start) / f_max(span.chord, FLT_MIN), 0, 1);
        uint32_t vertex = curve->first + i, point = root + joint;
        vec3 position = mn_span_point(&span, t);
        float width = strands->widths
                          ? f_lerp(strands->widths[point], strands->widths[point + 1], t)
                          : full_width * taper(along);
        float opacity = strands->opacities
                            ? f_lerp(strands->opacities[point], strands->opacities[point + 1], t)
                            : 1;
        if (curve->kind != MN_FIBRE)
            width = lock_width(curve, along);
        curves->x[vertex] = position.x;
        curves->y[vertex] = position.y;
        curves->z[vertex] = position.z;
        curves->width[vertex] = f_clamp(width, 0, (float)MANE_MAX_PICTURE_REACH);
        curves->opacity[vertex] = f_clamp(opacity, 0, 1) * look->opacity;
        curves->joint[vertex] = (float)joint + t;
        curves->owners[vertex / LANES] = (uint32_t)(curve - curves->curves);
    }
}

static void trace_batch(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    const mn_curves *curves = context;
    uint32_t end = u_min((batch + 1) * MN_CURVE_BATCH, curves->count);
    for (uint32_t i = batch * MN_CURVE_BATCH; i < end; i++)
        trace_curve(curves, &curves->curves[i]);
}

mane_status mn_trace_curves(mn_curves *curves, const mn_scene *scene, mn_workspace *workspace,
                            mane_error *error) {
    uint64_t strand_count = 0, ink_count = 0;
    for (uint32_t i = 0; i < scene->hair_count; i++) {
        strand_count += scene->hair[i].strands.count;
        ink_count += scene->hair[i].look.toon ? scene->hair[i].strands.count : 0;
    }
    if (strand_count > MANE_MAX_STRANDS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the picture has more than %d strands",
                       MANE_MAX_STRANDS);
    *curves = (mn_curves){.curves = MN_BORROW(workspace, mn_curve, strand_count + ink_count)};
    if (!curves->curves)
        return MN_OUT_OF_MEMORY(error);
    list_curves(curves, scene);
    uint64_t vertex_count = share_out_vertices(curves, scene);
    if (vertex_count > INT32_MAX)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the picture's strands have too many points");
    curves->vertex_count = (uint32_t)vertex_count;
    curves->owners = MN_BORROW(workspace, uint32_t, vertex_count / LANES);
    if (!curves->owners)
        return MN_OUT_OF_MEMORY(error);

    float **arrays[] = {&curves->x,     &curves->y,       &curves->z,
                        &curves->width, &curves->opacity, &curves->joint};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        float *padded = MN_BORROW(workspace, float, vertex_count + LANES + 2);
        if (!padded)
            return MN_OUT_OF_MEMORY(error);
        *arrays[i] = padded + LANES;
        padded[LANES - 1] = padded[LANES + vertex_count] = padded[LANES + vertex_count + 1] = 0;
    }
    mn_crew_for(&workspace->crew, trace_batch, curves, mn_curve_batches(curves));
    return MANE_OK;
}
