#include "soaking.h"

#include "scene/keys/motion.h"

static uint32_t edits_reached(const struct scene *scene, double time) {
    return count_reached(scene->edits.items, scene->edits.count, sizeof(struct edit), time);
}

// Those after one time, up to and including another.
static mane_status soak_between(const struct simulation *simulation, double from, double to,
                                mane_error *error) {
    const struct scene *scene = simulation->scene;
    for (uint32_t i = edits_reached(scene, from), end = edits_reached(scene, to); i < end; i++) {
        const struct edit *edit = &scene->edits.items[i];
        for (uint32_t hair = 0; hair < scene->hair.count; hair++)
            if (edit->kind == EDIT_SOAK && reaches(scene, edit, hair) &&
                mane_hair_soak(simulation->hair[hair].hair, &edit->soak, error))
                return error->status;
    }
    return MANE_OK;
}

mane_status soak_at_start(const struct simulation *simulation, mane_error *error) {
    return soak_between(simulation, -1, 0, error);
}

// An edit that rounding has put just before a step belongs to that step, as a frame does.
mane_status soak_in_step(const struct simulation *simulation, mane_error *error) {
    double steps = (double)simulation->steps, rate = simulation->scene->step_rate;
    return soak_between(simulation, fmax(steps / rate - CLOCK_SNAP, 0),
                        (steps + 1) / rate - CLOCK_SNAP, error);
}
