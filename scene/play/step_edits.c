#include "step_edits.h"

#include "scene/keys/motion.h"

static uint32_t edits_reached(const struct scene *scene, double time) {
    return count_reached(scene->edits.items, scene->edits.count, sizeof(struct edit), time);
}

static mane_status apply(const struct edit *edit, mane_hair *hair, mane_error *error) {
    if (edit->kind == EDIT_SOAK)
        return mane_hair_soak(hair, &edit->soak, error);
    const struct direction *to = &edit->direction;
    if ((to->stiffness.value_count && mane_hair_set_stiffness(hair, &to->stiffness, error)) ||
        (to->damping.value_count && mane_hair_set_damping(hair, &to->damping, error)) ||
        (to->shape.value_count && mane_hair_set_shape(hair, &to->shape, error)))
        return error->status;
    return MANE_OK;
}

// Those after one time, up to and including another.
static mane_status edit_between(const struct simulation *simulation, double from, double to,
                                mane_error *error) {
    const struct scene *scene = simulation->scene;
    for (uint32_t i = edits_reached(scene, from), end = edits_reached(scene, to); i < end; i++) {
        const struct edit *edit = &scene->edits.items[i];
        for (uint32_t hair = 0; hair < scene->hair.count; hair++)
            if (edit->kind < EDIT_CUT && reaches(scene, edit, hair) &&
                apply(edit, simulation->hair[hair].hair, error))
                return error->status;
    }
    return MANE_OK;
}

mane_status edit_at_start(const struct simulation *simulation, mane_error *error) {
    return edit_between(simulation, -1, 0, error);
}

// An edit that rounding has put just before a step belongs to that step, as a frame does.
mane_status edit_in_step(const struct simulation *simulation, mane_error *error) {
    double steps = (double)simulation->steps, rate = simulation->scene->step_rate;
    return edit_between(simulation, fmax(steps / rate - CLOCK_SNAP, 0),
                        (steps + 1) / rate - CLOCK_SNAP, error);
}
