// The numbers here are in head space: see head.h.
#include "grow/combing.h"

#include "grow/curve.h"
#include "grow/drives.h"
#include "grow/head.h"
#include "grow/ties.h"

static const float crown_z = -0.4f, forehead_y = 0.6f, shoulder_y = -1.9f;

typedef struct parted {
    float side;
    vec3 away; // from the parting
} parted;

// No parting is ruled straight: a few hairs cross it.
static float zigzag(vec3 p) {
    float along = p.z + 0.6f * p.y, scatter = turn_sin(4133 * along + 2719 * p.x);
    return 0.008f * turn_sin(2.7f * along) + 0.005f * turn_sin(7.3f * along) +
           0.003f * turn_sin(23 * along) +
           0.035f * scatter * scatter * scatter * turn_sin(1571 * along);
}

// The line runs from the forehead to the crown, and a side parting curves in to meet that.
static parted part_straight(const mane_grow_def *def, vec3 p) {
    float parting = def->parting * ease(p.z, crown_z - 0.5f, 0.3f);
    float side = p.x + zigzag(p) < parting ? -1 : 1;
    vec3 away = v3(side * fabsf(p.x - parting), 0, f_min(p.z - crown_z, 0));
    return (parted){side, v3_unit_or(away, v3(side, 0, 0))};
}

// On the unit sphere, where the line's left is that of one that runs from the front to the back.
static parted part_along_curve(const mane_grow_def *def, vec3 point) {
    const vec3 *line = def->parting_points,
               p = v3_unit(v3(point.x + zigzag(point), point.y, point.z));
    float least = FLT_MAX;
    vec3 away = {0}, left = {0};
    for (uint32_t i = 1; i < def->parting_point_count; i++) {
        vec3 from = v3_unit(line[i - 1]), step = v3_sub(v3_unit(line[i]), from);
        float share =
            f_clamp(v3_dot(v3_sub(p, from), step) / f_max(v3_dot(step, step), 1e-12f), 0, 1);
        vec3 nearest = v3_unit(v3_step(from, step, share));
        vec3 own_left = v3_unit_or(v3_cross(step, nearest), v3_splat(0));
        float distance = v3_distance(p, nearest);
        // Round a corner, the two lines that meet there decide together.
        if (fabsf(distance - least) < 1e-5f) {
            left = v3_add(left, own_left);
        } else if (distance < least) {
            least = distance;
            away = v3_sub(p, nearest);
            left = own_left;
        }
    }
    bool runs_back = line->z >= line[def->parting_point_count - 1].z;
    return (parted){(v3_dot(away, left) >= 0) == runs_back ? 1 : -1, v3_unit_or(away, left)};
}

static parted part(const mane_grow_def *def, vec3 p) {
    return def->parting_point_count ? part_along_curve(def, p) : part_straight(def, p);
}

float mn_side_of(const mane_grow_def *def, vec3 point) {
    return part(def, head_point(def->head, point)).side;
}

// Hair at the edge of a fringe goes either way, or the skin would show between the two.
static bool is_in_fringe(const mane_grow_def *def, vec3 p) {
    float ragged = 0.05f * turn_sin(311 * p.x + 173 * p.z);
    return def->fringe > 0 && p.y > 0.3f && p.z + ragged > 0.2f + 0.55f * fabsf(p.x);
}

mn_combing mn_comb(const mane_grow_def *def, const mn_terrain *terrain, const mn_root *root,
                   const mn_tie *tie) {
    mn_combing combing = {.direction = def->comb};
    if (def->head) {
        vec3 p = head_point(def->head, root->position);
        parted parting = part(def, p);
        combing.side = parting.side;
        combing.in_front = p.z > 0.04f;
        combing.fan = ease(p.z, 0, 0.8f);
        combing.in_fringe = is_in_fringe(def, p);
        // Hair is swept back off the face, or forward to meet a fringe.
        float sweep = (def->fringe > 0 ? -0.6f : 0.12f) * ease(p.z, -0.2f, 0.6f);
        if (combing.in_fringe)
            combing.direction = vector_from_head(def->head, v3(1.3f * p.x, -0.5f, 1));
        else if (def->parted)
            combing.direction = vector_from_head(
                def->head, v3_add(parting.away, v3(0, -0.8f * ease(p.y, 0.8f, 0.2f), -sweep)));
    }
    combing.tie = combing.in_fringe ? NULL : tie;
    if (combing.tie)
        combing.direction = v3_sub(tie->def.point, root->position);
    combing.direction = v3_unit_or(v3_across(combing.direction, root->normal), v3_splat(0));
    combing.direction = mn_driven_direction(terrain, def, root, combing.direction);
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
    if (def->parted && !combing->tie && combing->side != 0) {
        float shoulder = head->center.y + mn_level_on(def->character, shoulder_y) * head->radius;
        if (!def->hem || def->hem_height < shoulder)
            fall = v3_add(fall, past_shoulder(combing, p));
        float over_face = ease(p.z, 0.3f, 0.75f) * ease(combing->side * p.x, 0.85f, 0.4f) *
                          ease(p.y, -1.3f, -0.6f);
        fall = v3_lerp(fall, v3(combing->side, -0.45f, -0.25f), over_face);
    }
    // Past the widest part of the skull, nothing holds hair out.
    return v3_scale(vector_from_head(head, fall),
                    def->parted && !combing->tie ? 1 + ease(p.y, 0.5f, 0) : 1);
}

float mn_cut_height(const mane_grow_def *def, const mn_combing *combing, vec3 root) {
    if (!combing->in_fringe)
        return def->hem ? def->hem_height : -FLT_MAX;
    // A fringe is a little longer toward the temples.
    float x = head_point(def->head, root).x;
    return def->head->center.y +
           def->head->radius * (forehead_y * (1 - def->fringe) - 0.25f * x * x);
}
