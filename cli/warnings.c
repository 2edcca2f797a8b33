#include "warnings.h"

#include "grooms.h"
#include "rig.h"

#include <stdlib.h>

// Some strands' two ends, from all over the groom. NULL after failing.
static mane_groom *sample_ends(const mane_strands *all) {
    enum { MOST = 200 };
    vec3 ends[2 * MOST];
    uint32_t offsets[MOST + 1] = {0};
    mane_strands some = mane_default_strands();
    some.offsets = offsets;
    some.points = ends;
    for (uint32_t i = 0; i < all->count; i += all->count / MOST + 1) {
        uint32_t next = offsets[some.count];
        ends[next++] = strand_root(all, i);
        if (!is_bare(all, i))
            ends[next++] = strand_tip(all, i);
        offsets[++some.count] = next;
    }
    mane_groom *groom = NULL;
    mane_error error;
    if (mane_groom_create(&some, NULL, &groom, &error))
        print_error("%s", error.message);
    return groom;
}

static void place_head(struct fitted_head *head, const struct model *stored,
                       struct placement placement) {
    affine to_head = to_metres(placement), to_groom = affine_inverse(&to_head);
    model_transform(&head->model, stored, &to_groom);
    head->mesh = model_view(&head->model);
    head->placement = placement;
}

// A groom that is far too small may lie wholly near the skin by chance.
static bool has_roots_on(const struct fitted_head *head, const mane_groom *ends) {
    const mane_strands *strands = mane_groom_strands(ends);
    float size = v3_largest(box_size(box_of(head->mesh.positions, head->mesh.vertex_count)));
    mane_faults faults = mane_default_faults();
    return v3_largest(box_size(box_of(strands->points, point_count(strands)))) > size / 50 &&
           !mane_groom_inspect(ends, &head->mesh, &faults, NULL) &&
           faults.adrift <= (strands->count - faults.bare) / 4;
}

bool fit_head(struct fitted_head *head, const char *path, const mane_groom *groom) {
    static const float scales[] = {1, 0.01f, 100, 0.001f, 1000, 0.1f, 10, 0.0254f};
    static const int axes[] = {AXIS_Y, AXIS_Z, AXIS_X};
    *head = (struct fitted_head){.path = path};
    if (!path)
        return true;
    struct model stored = {0};
    struct rig *rig = is_mannequin(path) ? NULL : rig_load(path, &stored);
    bool loaded = rig || (is_mannequin(path) && model_make_mannequin(&stored)), fits = false;
    mane_groom *ends = loaded ? sample_ends(mane_groom_strands(groom)) : NULL;
    for (size_t i = 0; ends && !fits && i < COUNT(scales) * COUNT(axes); i++) {
        place_head(
            head, &stored,
            (struct placement){.scale = scales[i / COUNT(axes)], .up = axes[i % COUNT(axes)]});
        fits = has_roots_on(head, ends);
    }
    if (ends && !fits)
        place_head(head, &stored, (struct placement){.scale = 1, .up = AXIS_Y});
    loaded = ends;
    mane_groom_destroy(ends);
    rig_free(rig);
    model_free(&stored);
    return loaded;
}

static void warn(struct warnings *warnings, const char *kind, uint32_t strands, const char *message,
                 const char *option) {
    if (strands)
        warnings->items[warnings->count++] = (struct warning){kind, strands, message, option};
}

static void warn_of_head(struct warnings *warnings, const struct fitted_head *head,
                         const mane_faults *faults, uint32_t strands, struct arena *arena) {
    struct placement fit = head->placement;
    const char *scale = fit.scale != 1 ? arena_print(arena, " --scale %g", fit.scale) : "";
    const char *up = fit.up != AXIS_Y ? arena_print(arena, " --up %s", axis_names[fit.up]) : "";
    if (*scale || *up)
        warn(warnings, "other_space", strands,
             arena_print(arena, "have roots far from %s, which is in other units or axes",
                         head->path),
             arena_print(arena, "%s%s", scale, up) + 1);
    warn(warnings, "far_roots", faults->adrift,
         arena_print(arena, "have roots far from %s (the mean gap of all is %.3g)", head->path,
                     faults->root_gap),
         faults->adrift > strands / 2 ? "--scale, --up or --snap" : "--snap");
}

static uint32_t count_splines(const mane_labels *labels) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < labels->object_count; i++)
        count += labels->objects[i].basis != MANE_BASIS_LINEAR ? labels->objects[i].count : 0;
    return count;
}

bool find_warnings(struct warnings *warnings, const char *path, const mane_groom *groom,
                   const struct fitted_head *head, struct arena *arena) {
    const mane_strands *strands = mane_groom_strands(groom);
    mane_faults faults = mane_default_faults();
    mane_error error;
    warnings->count = 0;
    if (mane_groom_inspect(groom, mesh_of(head), &faults, &error))
        return fail_with(head->path ? head->path : path, &error);
    warn(warnings, "repeated_points", faults.repeating, "have repeated points", "--repair");
    warn(warnings, "reversed", faults.backward, "seem to run from tip to root", "--reverse");
    warn(warnings, "bare", faults.bare, "have only one point", "--drop-bare");
    if (head->path)
        warn_of_head(warnings, head, &faults, strands->count, arena);
    warn(warnings, "splines", count_splines(mane_groom_labels(groom)),
         "are splines, whose control points lie off the curve", "--segments 16");
    if (strands->widths && !has_real_widths(strands))
        warn(warnings, "widths", strands->count, "have widths of zero, or too wide for hair",
             arena_print(arena, "--width %.2g", hair_width_for(strands)));
    return true;
}
