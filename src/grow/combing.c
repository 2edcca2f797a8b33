// The numbers here are in head space: see head.h.
#include "grow/combing.h"

#include "grow/curve.h"
#include "grow/head.h"

static const float crown_z = -0.4f, forehead_y = 0.6f, shoulder_y = -1.9f;

// Away from a line that runs from the forehead to the crown, and forward to meet a fringe.
static vec3 from_parting(const mane_grow_def *def, vec3 p, float parting, float side) {
    float behind = f_min(p.z - crown_z, 0);
    float sweep = (def->fringe > 0 ? -0.6f : 0.12f) * ease(p.z, -0.2f, 0.6f);
    vec3 away = v3_unit_or(v3(side * fabsf(p.x - parting), 0, behind), v3(side, 0, 0));
    return v3(away.x, -0.8f * ease(p.y, 0.8f, 0.2f), away.z - sweep);
}

mn_combing mn_comb(const mane_grow_def *def, const mn_root *root) {
    mn_combing combing = {.direction = def->comb};
    if (def->head) {
        vec3 p = head_point(def->head, root->position);
        // A side parting curves in to meet the crown.
        float parting = def->parting * ease(p.z, crown_z - 0.5f, 0.3f);
        // No parting is ruled straight: a few hairs cross it.
        float zigzag = 0.012f * turn_sin(37 * p.z) + 0.012f * turn_sin(413 * p.z);
        combing.side = p.x + zigzag < parting ? -1 : 1;
        combing.in_front = p.z > 0.04f;
        combing.fan = ease(p.z, 0, 0.8f);
        combing.in_fringe = def->fringe > 0 && p.y > 0.3f && p.z > 0.2f + 0.55f * fabsf(p.x);
        if (combing.in_fringe)
            combing.direction = vector_from_head(def->head, v3(1.3f * p.x, -0.5f, 1));
        else if (def->parted)
            combing.direction =
                vector_from_head(def->head, from_parting(def, p, parting, combing.side));
    }
    if (def->tied && !combing.in_fringe)
        combing.direction = v3_sub(def->tie_point, root->position);
    combing.direction = v3_unit_or(v3_across(combing.direction, root->normal), v3_splat(0));
    return combing;
}

// Hair that landed on top of a shoulder would slide off down the arm.
static vec3 past_shoulder(const mn_combing *combing, vec3 p) {
    float nearing = ease(p.y, -0.3f, -1.3f) * ease(p.y, -3.4f, -2.6f);
    if (combing->in_front)
        return v3_scale(
            v3(combing->side * (0.04f - 0.28f * combing->fan), 0, 0.4f * ease(p.z, 0.8f, 0)),
            nearing);
    float back = 0.6f * ease(p.z, -1.35f, -0.5f) * ease(fabsf(p.x), 0.1f, 0.6f);
    return v3_scale(v3(-0.14f * p.x, 0, -back), nearing);
}

vec3 mn_fall(const mane_grow_def *def, const mn_combing *combing, vec3 point) {
    const mane_head *head = def->head;
    vec3 fall = {0, -1, 0};
    if (!head || combing->in_fringe)
        return fall;
    vec3 p = head_point(head, point);
    p.y = mn_adult_level(def->character, p.y);
    float tuck = def->tuck * ease(p.y, -0.3f, -1.2f) * ease(p.y, shoulder_y - 0.4f, shoulder_y);
    fall = v3_step(fall, v3(p.x, 0, p.z + 0.1f), -tuck);
    if (def->parted && !def->tied) {
        float shoulder = head->center.y + mn_level_on(def->character, shoulder_y) * head->radius;
        if (!def->hem || def->hem_height < shoulder)
            fall = v3_add(fall, past_shoulder(combing, p));
        float over_face = ease(p.z, 0.3f, 0.75f) * ease(combing->side * p.x, 0.85f, 0.4f) *
                          ease(p.y, -1.3f, -0.6f);
        fall = v3_lerp(fall, v3(combing->side, -0.45f, -0.25f), over_face);
    }
    // Past the widest part of the skull, nothing holds hair out.
    return v3_scale(vector_from_head(head, fall), def->parted ? 1 + ease(p.y, 0.5f, 0) : 1);
}

float mn_cut_height(const mane_grow_def *def, const mn_combing *combing, vec3 root) {
    if (!combing->in_fringe)
        return def->hem ? def->hem_height : -FLT_MAX;
    // A fringe is a little longer toward the temples.
    float x = head_point(def->head, root).x;
    return def->head->center.y +
           def->head->radius * (forehead_y * (1 - def->fringe) - 0.25f * x * x);
}
