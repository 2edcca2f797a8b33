// Bends locks away from circles. Contact is found on the meshes, and not on the solver's strands,
// since a drawn lock has a width, is tied to its neighbours, and bends less than its strand.
#include "sprite/circles.h"

#include "base/ranges.h"

static const float tolerance = 0.05f;   // pixels
static const float largest_step = 0.1f; // of a bend, in a round

typedef struct contact {
    float depth; // pixels
    float place; // along the lock, in segments
    vec2 point, normal;
} contact;

MN_DEFINE_CHECK(check_numbers, mane_circle, MN_CIRCLE_FIELDS, "a collider's ")

mane_status mn_check_circles(const mane_layer_def *def, mane_error *error) {
    for (uint32_t i = 0; i < def->collider_count; i++) {
        vec2 center = def->colliders[i].center;
        MN_TRY(
            mn_check_vector("a collider's center", (mane_vec3){center.x, center.y, 0}, 1e7, error));
        MN_TRY(check_numbers(&def->colliders[i], error));
    }
    return MANE_OK;
}

// A lock that is drawn into a circle may stay as deep. One that is drawn over its inner half has no
// side of it to keep to, and so passes freely.
void mn_measure_clearances(const mn_layer *layer, mn_clearances *clearances) {
    for (uint32_t c = 0; c < layer->def.collider_count; c++) {
        const mane_circle *circle = &layer->def.colliders[c];
        vec2 center = map2_point(map2_inverse(layer->frame), circle->center);
        for (uint32_t k = 0; k < layer->lock_count; k++) {
            float nearest = circle->radius;
            for (uint32_t i = 0; i < layer->pieces[k].vertex_count; i++)
                nearest = f_min(nearest, v2_distance(layer->pieces[k].rest[i], center));
            clearances->of[k][c] = nearest > circle->radius / 2 ? nearest : 0;
        }
    }
}

vec2 mn_circle_center(const mn_layer *layer, const mane_circle *circle, double time, double loop) {
    const mn_mover *carrier = &layer->mover;
    for (uint32_t depth = layer->def.depth; depth > circle->depth; depth--)
        carrier = carrier->parent;
    return map2_point(mn_mover_pose(carrier, time, loop), circle->center);
}

// Each lock keeps the deepest contact of the vertices that it carries.
static void note_contact(contact *contacts, uint32_t lock, float place, contact found) {
    found.place = place;
    if (found.depth > contacts[lock].depth)
        contacts[lock] = found;
}

static void find_contacts(const mn_layer *layer, uint32_t lock, vec2 center, float clearance,
                          contact *contacts) {
    const mn_piece *piece = &layer->pieces[lock];
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const mn_tether *tether = &piece->tethers[i];
        vec2 away = v2_sub(piece->positions[i], center);
        float depth = (clearance - v2_length(away)) * tether->freedom;
        if (depth < tolerance)
            continue;
        contact found = {depth, 0, piece->positions[i], v2_unit_or(away, v2(1, 0))};
        note_contact(contacts, lock, tether->own_place, found);
        for (int k = 0; k < TETHER_LOCKS && tether->weights[k] > 0.05f; k++)
            note_contact(contacts, tether->locks[k], tether->places[k], found);
    }
}

// The lock curves from its root to the contact as a loaded beam does, and straightens past it.
static void yield_to(mn_lock *lock, const contact *met) {
    float shape[LOCK_SEGMENTS], lever = 0;
    vec2 from = lock->rest[0];
    for (int i = 0; i < LOCK_SEGMENTS; i++) {
        float along = ((float)i + 0.5f) / (met->place + 1);
        shape[i] = f_max(along * (2 - along), 0);
        vec2 to = (float)i + 1 < met->place ? v2_add(lock->rest[i + 1], lock->offsets[i + 1])
                                            : met->point;
        lever += 2 * shape[i] * v2_cross(met->normal, v2_sub(to, from));
        from = to;
    }
    // No bend answers a push along the lock, so a short lever counts for little.
    float least = 0.1f * lock->length;
    float step = met->depth * lever / (lever * lever + least * least);
    step = f_clamp(step, -largest_step, largest_step);
    for (int i = 0; i < LOCK_SEGMENTS; i++)
        lock->bends[i] = f_clamp(lock->bends[i] + step * shape[i], -1, 1);
}

void mn_clear_circles(mn_layer *layer, const mn_clearances *clearances, double time, double loop,
                      int rounds) {
    const mane_layer_def *def = &layer->def;
    map2 upright = map2_inverse(map2_mul(mn_mover_pose(&layer->mover, time, loop), layer->frame));
    bool touches = def->collider_count;
    for (int round = 0; touches && round < rounds; round++) {
        contact contacts[MANE_MAX_LAYER_LOCKS] = {0};
        mn_bend_locks(layer);
        for (uint32_t c = 0; c < def->collider_count; c++) {
            vec2 center =
                map2_point(upright, mn_circle_center(layer, &def->colliders[c], time, loop));
            for (uint32_t k = 0; k < layer->lock_count; k++)
                find_contacts(layer, k, center, clearances->of[k][c], contacts);
        }
        touches = false;
        for (uint32_t k = 0; k < layer->lock_count; k++)
            if (contacts[k].depth > 0) {
                yield_to(&layer->locks[k], &contacts[k]);
                touches = true;
            }
    }
}
