#include "warnings.h"

#include "cli/system/messages.h"
#include "scene/assets/measures.h"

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
        warn(warnings, "widths", strands->count, "have widths too small or too large for hair",
             arena_print(arena, "--width %.2g", hair_width_for(strands)));
    return true;
}
