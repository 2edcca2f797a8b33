#include "tools.h"

#include "scene/keys/motion.h"

// ---- Places ----

// The world has the body up to an inner step ahead of the frame, so a tool must go with it.
struct shift {
    mane_dvec3 from, to;
    affine turn;
};

static struct shift shift_of(const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    mane_pose shown = pose_at(&scene->body, simulation->time);
    mane_pose ahead = pose_at(&scene->body, (double)simulation->steps / scene->step_rate);
    affine out = pose_seen_from(shown.position, shown), back = affine_inverse(&out);
    affine on = pose_seen_from(ahead.position, ahead);
    return (struct shift){shown.position, ahead.position, affine_mul(&on, &back)};
}

static mane_dvec3 place_of(const struct dab *dab, mane_dvec3 place) {
    struct shift shift = shift_of(dab->simulation);
    return offset_by(shift.to, affine_vector(&shift.turn, seen_from(shift.from, place)));
}

static vec3 direction_of(const struct dab *dab, vec3 direction) {
    struct shift shift = shift_of(dab->simulation);
    return affine_vector(&shift.turn, direction);
}

// Fills `brush` and returns it, or NULL for an edit that acts everywhere.
static const mane_brush *brush_at(const struct dab *dab, mane_dvec3 place, mane_brush *brush) {
    const mane_brush *given = &dab->edit->stroke.brush;
    *brush = (mane_brush){place_of(dab, place), given->radius, direction_of(dab, given->through)};
    return given->radius > 0 ? brush : NULL;
}

#define BRUSH_AT(dab, place) brush_at(dab, place, &(mane_brush){0})

static mane_status ray_through(const struct dab *dab, mane_dvec3 spot, mane_ray *ray,
                               mane_error *error) {
    const struct simulation *simulation = dab->simulation;
    mane_scene_view view =
        view_at(&simulation->framing, simulation->scene, simulation->assets, simulation->time);
    mane_picture_def picture = picture_from(&simulation->scene->camera, view);
    if (mane_picture_ray(&picture, (float)(spot.x * picture.width),
                         (float)(spot.y * picture.height), ray, error))
        return error->status;
    *ray = (mane_ray){place_of(dab, view.position), direction_of(dab, ray->direction)};
    return MANE_OK;
}

// What one dab must do, for those of a whole weight to go `amount` of the way together.
static float part_of(const struct dab *dab, float amount) {
    const float nearly_all = 0.995f; // All of the way would be reached by the first dab.
    return dab->weight >= 1 ? amount
                            : 1 - (float)mn_power(1 - f_min(amount, nearly_all), dab->weight);
}

// ---- Hair ----

typedef mane_status tool(const struct dab *dab, const struct stroke *stroke, mane_error *error);

static mane_status cut(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    return mane_salon_cut(dab->salon, place_of(dab, dab->to), direction_of(dab, stroke->normal),
                          error);
}

static mane_status snip(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    (void)stroke;
    mane_ray from, to;
    if (ray_through(dab, dab->from, &from, error) || ray_through(dab, dab->to, &to, error))
        return error->status;
    return mane_salon_snip(dab->salon, &from, &to, error);
}

static mane_status comb(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    return (stroke->precise ? mane_salon_comb_one : mane_salon_comb)(
        dab->salon, BRUSH_AT(dab, dab->from), place_of(dab, dab->to), error);
}

static mane_status grow(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    return mane_salon_grow(dab->salon, BRUSH_AT(dab, dab->to), stroke->amount * dab->weight, error);
}

static mane_status bend(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    return (dab->edit->kind == EDIT_CURL ? mane_salon_curl : mane_salon_straighten)(
        dab->salon, BRUSH_AT(dab, dab->to), stroke->bend_radius, part_of(dab, stroke->amount),
        error);
}

static mane_status gel(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    const float margin = 1.001f; // Parts that add up to all of it must not round to less.
    float amount = stroke->amount * dab->weight * (fabsf(stroke->amount) == 1 ? margin : 1);
    return mane_salon_gel(dab->salon, BRUSH_AT(dab, dab->to), f_clamp(amount, -1, 1), error);
}

static mane_status keep_pose(const struct dab *dab, const struct stroke *stroke,
                             mane_error *error) {
    (void)stroke;
    return mane_salon_keep_pose(dab->salon, error);
}

static mane_status spray(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    mane_spray def = stroke->spray;
    def.opacity = part_of(dab, def.opacity);
    return mane_salon_spray(dab->salon, BRUSH_AT(dab, dab->to), &def, error);
}

static mane_status replay(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    (void)stroke;
    (void)error;
    (dab->edit->kind == EDIT_UNDO ? mane_salon_undo : mane_salon_redo)(dab->salon);
    return MANE_OK;
}

// ---- Accessories ----

static mane_status attach(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    return (dab->edit->kind == EDIT_TAP ? mane_salon_tap : mane_salon_attach)(
        dab->salon, BRUSH_AT(dab, dab->to), stroke->accessory, NULL, error);
}

// The newest that is worn of the stroke's kind, or of any if it names none; or 0.
static uint32_t newest_worn(mane_salon *salon, const struct stroke *stroke) {
    mane_accessory worn[MANE_MAX_ACCESSORIES];
    uint32_t count = 0, id = 0;
    mane_salon_read_accessories(salon, NULL, worn, COUNT(worn), &count, NULL);
    for (uint32_t i = 0; i < count && i < COUNT(worn); i++)
        if (stroke->accessory == NO_ACCESSORY || worn[i].kind == stroke->accessory)
            id = u_max(id, worn[i].id);
    return id;
}

static mane_status drag(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    uint32_t id = newest_worn(dab->salon, stroke);
    return id ? mane_salon_drag(dab->salon, BRUSH_AT(dab, dab->to), id, error) : MANE_OK;
}

static mane_status detach(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    for (uint32_t id = newest_worn(dab->salon, stroke); id; id = newest_worn(dab->salon, stroke))
        if (mane_salon_detach(dab->salon, id, error))
            return error->status;
    return MANE_OK;
}

static mane_status band(const struct dab *dab, const struct stroke *stroke, mane_error *error) {
    mane_band_def def = stroke->band;
    def.kind = stroke->accessory;
    def.center = place_of(dab, dab->to);
    def.direction = direction_of(dab, def.direction);
    return mane_salon_tie(dab->salon, &def, NULL, error);
}

mane_status use_tool(const struct dab *dab, mane_error *error) {
    static tool *const tools[EDIT_KIND_COUNT] = {
        [EDIT_CUT] = cut,     [EDIT_SNIP] = snip,           [EDIT_COMB] = comb,
        [EDIT_GROW] = grow,   [EDIT_CURL] = bend,           [EDIT_STRAIGHTEN] = bend,
        [EDIT_GEL] = gel,     [EDIT_KEEP_POSE] = keep_pose, [EDIT_SPRAY] = spray,
        [EDIT_UNDO] = replay, [EDIT_REDO] = replay,         [EDIT_ATTACH] = attach,
        [EDIT_TAP] = attach,  [EDIT_DRAG] = drag,           [EDIT_DETACH] = detach,
        [EDIT_BAND] = band,
    };
    return tools[dab->edit->kind](dab, &dab->edit->stroke, error);
}
