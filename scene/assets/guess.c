#include "guess.h"

#include "fit.h"
#include "measures.h"
#include "skull.h"

#define SCALP_SIZE 0.2f     // metres
#define LONGEST_HAIR 2.0    // metres
#define SMALLEST_PART 0.01f // metres

enum { GROOM_UNITS = 3 };
static const struct sizes body_heights = {0.5f, 2.6f}; // metres

// The sizes in metres also cover animals, and single locks.
static const struct unit units[] = {
    {"metres", "m", 1, {0.02f, 1}, {1, 3}},
    {"centimetres", "cm", 0.01f, {10, 32}, {3, 10}},
    {"millimetres", "mm", 0.001f, {100, 320}, {INFINITY, 0}},
    // No groom is taken to be in these.
    {"decimetres", "dm", 0.1f, {INFINITY, 0}, {INFINITY, 0}},
    {"inches", "in", 0.0254f, {INFINITY, 0}, {INFINITY, 0}},
};

const struct unit *unit_of_scale(float scale) {
    for (size_t i = 0; i < COUNT(units); i++)
        if (fabsf(scale / units[i].scale - 1) < 1e-5f)
            return &units[i];
    return NULL;
}

static box box_of_model(const struct model *model) {
    return box_of(model->positions, model->vertex_count);
}

// How far the roots spread, or for a single lock how long it is.
static float size_of_groom(const mane_strands *strands) {
    float roots = v3_largest(box_size(box_of_roots(strands)));
    float whole = v3_largest(box_size(box_of(strands->points, point_count(strands))));
    return roots > whole / 10 ? roots : whole;
}

// Whether the middle of the roots is on the head, with `ratio` groom units to each of the head's.
static bool is_on_head(const mane_strands *strands, const struct model *head, float ratio) {
    box roots = box_of_roots(strands), bounds = box_of_model(head);
    float size = v3_largest(box_size(bounds));
    vec3 middle = v3_scale(box_center(roots), 1 / ratio);
    vec3 nearest = v3_max(bounds.low, v3_min(bounds.high, middle));
    return v3_distance(middle, nearest) < size / 4 &&
           v3_largest(box_size(roots)) / ratio < 2 * size;
}

static double mean_length(const mane_strands *strands) {
    double sum = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        sum += strand_length(strands, i);
    return sum / strands->count;
}

static bool is_within(struct sizes sizes, float size) {
    return size >= sizes.least && size <= sizes.most;
}

// A groom that was made on a standing character lies high over the origin, as does each of its
// parts. This is how high, along Y or Z, or 0 if it lies elsewhere.
static float stature_of(const mane_strands *strands) {
    vec3 middle = box_center(box_of_roots(strands));
    float height = f_max(middle.y, middle.z);
    return height > 0.9f * v3_length(middle) && height > size_of_groom(strands) ? height : 0;
}

// The unit in which a small groom is on the head of a character of a usual height, or NULL.
static const struct unit *unit_by_stature(const mane_strands *strands) {
    float height = stature_of(strands), size = size_of_groom(strands);
    for (const struct unit *unit = units; height > 2 * size && unit < units + GROOM_UNITS; unit++)
        if (is_within(body_heights, height * unit->scale) && size * unit->scale > SMALLEST_PART)
            return unit;
    return NULL;
}

const struct unit *likely_unit(const mane_strands *strands) {
    const struct unit *by_stature = unit_by_stature(strands);
    if (by_stature)
        return by_stature;
    float size = size_of_groom(strands);
    for (const struct unit *unit = units; unit < units + COUNT(units); unit++)
        if (is_within(unit->usual, size) ||
            (is_within(unit->rare, size) && mean_length(strands) * unit->scale < LONGEST_HAIR))
            return unit;
    return NULL;
}

float hair_width_for(const mane_strands *strands) {
    const struct unit *unit = likely_unit(strands);
    return 1e-4f * (unit ? 1 / unit->scale : f_min(size_of_groom(strands), 1e6f) / SCALP_SIZE);
}

static float guess_scale(const struct hair *hair, const mane_strands *strands,
                         const struct model *head) {
    const char *name = hair->file, *item = hair->node->key;
    float size = size_of_groom(strands);
    const struct unit *unit = likely_unit(strands);
    if (unit) {
        report_warning(hair->arena,
                       "%s is %.3g units across, taken as %s; hair.%s.scale overrides this", name,
                       size, unit->name, item);
        return unit->scale;
    }
    float head_size = head->vertex_count ? v3_largest(box_size(box_of_model(head))) : 0;
    if (size < 1e-6f || (head_size > 0.15f && head_size < 2.5f && is_on_head(strands, head, 1))) {
        report_warning(hair->arena, "%s is taken to be in metres; hair.%s.scale overrides this",
                       name, item);
        return 1;
    }
    report_warning(
        hair->arena,
        "%s is %.3g units across, which fits no usual unit, so it is scaled by %.3g to the size "
        "of a head; give hair.%s.scale if you know better",
        name, size, SCALP_SIZE / size, item);
    return SCALP_SIZE / size;
}

int likely_up(const mane_strands *strands) {
    vec3 rise = v3_splat(0);
    float reach = 0;
    uint32_t grown = 0;
    for (uint32_t i = 0; i < strands->count; i++) {
        rise = v3_add(rise, v3_sub(strand_root(strands, i), strand_tip(strands, i)));
        grown += !is_bare(strands, i);
        reach += v3_distance(strand_root(strands, i), strand_tip(strands, i));
    }
    float along[] = {rise.x, rise.y, rise.z};
    // Hair that is short for its scalp lies as it was combed, which is no reason to give up on Y.
    bool is_long = reach / (float)grown > size_of_groom(strands) / 5;
    // Stiff hair may be swept any way, so where it stands counts for more.
    const struct unit *unit = likely_unit(strands);
    vec3 middle = box_center(box_of_roots(strands));
    float height = stature_of(strands);
    if (height > 0 && middle.y > middle.z)
        return AXIS_Y;
    if (unit && is_within(body_heights, height * unit->scale))
        return is_long && rise.y > 0.75f * reach ? AXIS_Y : AXIS_Z;
    for (int axis = AXIS_X; is_long && axis <= AXIS_Z; axis++)
        if (along[axis] > 0.75f * reach)
            return axis;
    if (crown_of(strands).z > 0.8f)
        return AXIS_Z;
    return rise.y > 0.75f * reach ? AXIS_Y : NO_AXIS;
}

static int guess_up(const struct hair *hair, const mane_strands *strands) {
    int axis = likely_up(strands);
    if (axis == NO_AXIS)
        report_warning(
            hair->arena,
            "%s hangs in no clear direction, so up is taken as y; hair.%s.up overrides this",
            hair->file, hair->node->key);
    else
        report_warning(hair->arena,
                       "up is taken as %s, from how the hair lies; hair.%s.up overrides this",
                       axis_names[axis], hair->node->key);
    return axis == NO_AXIS ? AXIS_Y : axis;
}

// For roots that do not touch the head, but may be near it in some units.
static float guess_head_scale(const struct scene *scene, const mane_strands *strands,
                              const struct model *head) {
    static const float ratios[] = {1, 10, 100, 1000, 0.1f, 0.01f, 0.001f};
    float scale = scene->hair.items->placement.scale;
    for (size_t i = 0; i < COUNT(ratios); i++)
        if (is_on_head(strands, head, ratios[i]))
            return scale * ratios[i];
    return scale;
}

// A head is in its groom's units and axes, unless only others put the roots on it.
static void guess_head(struct scene *scene, const mane_strands *strands, const struct model *head) {
    struct placement hair = scene->hair.items->placement, *body = &scene->body.placement;
    if (!body->has_up)
        body->up = hair.up;
    if (!head->vertex_count)
        return;
    if (!fit_body(body, head, strands, hair) && !body->has_scale)
        body->scale = guess_head_scale(scene, strands, head);
    if (!body->has_scale && body->scale != hair.scale)
        report_warning(
            scene->arena,
            "%s is in other units than the hair, and is scaled by %g; body.scale overrides this",
            scene->body.mesh, body->scale);
    if (!body->has_up && body->up != hair.up)
        report_warning(
            scene->arena,
            "%s has other axes than the hair, and its up is taken as %s; body.up overrides this",
            scene->body.mesh, axis_names[body->up]);
}

void guess_groom(struct hair *hair, const mane_strands *strands, const struct model *head) {
    struct placement *placement = &hair->placement;
    if (!placement->has_scale)
        placement->scale = guess_scale(hair, strands, head);
    // A baked frame may show the hair blown any way.
    if (!placement->has_up && !hair->replay)
        placement->up = guess_up(hair, strands);
    else if (!placement->has_up && likely_up(strands) == AXIS_Z)
        report_warning(
            hair->arena,
            "%s is replayed with y up, but seems to have z up; hair.%s.up overrides this",
            hair->file, hair->node->key);
}

void guess_placement(struct scene *scene, const mane_strands *strands, const struct model *head) {
    guess_groom(scene->hair.items, strands, head);
    if (!scene->body.is_mannequin)
        guess_head(scene, strands, head);
}
