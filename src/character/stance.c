// Standing a model upright, turning it to face ahead, and giving it its size.
#include "character/head.h"
#include "character/survey.h"

// Takes `up` to Y and `facing` to Z.
static affine upright(vec3 up, vec3 facing) {
    vec3 ahead = v3_unit_or(v3_across(facing, up), v3_perpendicular(up)),
         left = v3_cross(up, ahead);
    return (affine){
        {left.x, up.x, ahead.x}, {left.y, up.y, ahead.y}, {left.z, up.z, ahead.z}, {0, 0, 0}};
}

// The shortest turn that takes `up` to Y, by Rodrigues' formula, which is exact for an axis.
static affine stood_up(vec3 up) {
    if (up.y < -0.9999f)
        return (affine){{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, 0}};
    float k = 1 / (1 + up.y), xz = -k * up.x * up.z;
    return (affine){{1 - k * up.x * up.x, up.x, xz},
                    {-up.x, up.y, -up.z},
                    {xz, up.z, 1 - k * up.z * up.z},
                    {0, 0, 0}};
}

// A file that is wrong about up is taken to have been turned over as a whole.
static vec3 stated_facing(const mn_survey *s, vec3 up) {
    const mane_character_def *def = &s->model.def;
    vec3 facing = nearest_axis(mn_bind_direction(s, def->stated_facing));
    vec3 stated_up = nearest_axis(mn_bind_direction(s, def->stated_up));
    return v3_unit_or(v3_across(facing, up), v3_scale(stated_up, -v3_dot(facing, up)));
}

// The head, among points that are upright in the bind space's units.
typedef struct attempt {
    affine turn;
    mane_head head;
    mn_likeness likeness;
} attempt;

static mane_status look_for_head(mn_survey *s, vec3 up, vec3 facing, attempt *made,
                                 mane_error *error) {
    made->turn = upright(up, is_zero(facing) ? stated_facing(s, up) : facing);
    if (!mn_survey_through(s, &made->turn))
        return MN_OUT_OF_MEMORY(error);
    uint32_t node = s->found.head_node;
    vec3 joint = node == MANE_NONE ? up : affine_point(&made->turn, s->nodes[node].bind.origin);
    made->likeness = mn_find_skull(s, node == MANE_NONE ? NULL : &joint, &made->head);
    return MANE_OK;
}

// The middle of the skin in a box: by area, or with each triangle counting alike.
static vec3 middle_within(const mn_survey *s, box within, bool by_area) {
    vec3 middle = box_center(within);
    float total = 0;
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        vec3 p = middle_of(&s->whole.mesh, i);
        float weight = by_area ? v3_length(area_vector(&s->whole.mesh, i)) : 1;
        if (s->facets[i].role <= MANE_ROLE_CLOTHES && !s->facets[i].hidden && weight > 0 &&
            !box_is_empty(box_overlap(within, (box){p, p}))) {
            total += weight;
            middle = v3_lerp(middle, p, weight / total);
        }
    }
    return middle;
}

// Whether an attempt on another axis than the stated one shows more of a figure.
static bool is_better(const mn_survey *s, const attempt *made, mn_likeness best) {
    vec3 off = v3_across(v3_sub(made->head.center, middle_within(s, s->bounds, true)), v3(0, 1, 0));
    float height = box_size(s->bounds).y / made->head.radius;
    // With no neck it must be as tall as a bare head, or a car would stand on its nose.
    return made->likeness > best && v3_length(off) < 1.2f * made->head.radius && height > 2.6f &&
           (made->likeness == LIKE_A_HEAD || height < 4);
}

static mane_status choose_up(mn_survey *s, mane_error *error) {
    static const vec3 others[] = {{0, 0, 1}, {0, 1, 0}, {0, 0, -1}, {1, 0, 0}};
    vec3 stated = s->up = nearest_axis(mn_bind_direction(s, s->model.def.stated_up));
    s->found.up_clue = MANE_CLUE_STATED;
    uint32_t node = s->found.head_node;
    s->found.head_node = MANE_NONE; // a head's bone vouches for it whichever way is up
    attempt made;
    MN_TRY(look_for_head(s, stated, s->facing, &made, error));
    bool has_body = made.likeness != NO_HEAD && box_size(s->bounds).y > 4 * made.head.radius;
    mn_likeness best = has_body ? LIKE_A_HEAD : made.likeness;
    for (int i = 0; i < 4 && best != LIKE_A_HEAD; i++) {
        vec3 up = nearest_axis(mn_bind_direction(s, others[i]));
        if (v3_dot(up, stated) > 0.5f || fabsf(v3_dot(up, s->facing)) > 0.5f)
            continue;
        MN_TRY(look_for_head(s, up, s->facing, &made, error));
        if (is_better(s, &made, best)) {
            best = made.likeness;
            s->up = up;
            s->found.up_clue = MANE_CLUE_SHAPE;
        }
    }
    s->found.head_node = node;
    return MANE_OK;
}

static box between_levels(box around, float low, float high) {
    around.low.y = low;
    around.high.y = high;
    return around;
}

// A level offset as a vote, which is of length 1 at `clear` and 2 at most.
static vec3 vote(vec3 to, vec3 from, float clear) {
    vec3 level = v3_across(v3_sub(to, from), v3(0, 1, 0));
    return v3_scale(level, 1 / f_max(clear, v3_length(level) / 2));
}

// Toes point ahead, the jaw is ahead of the skull, a face has more triangles than the back of a
// head, and an animal's head is ahead of its body. In the upright space, where Z is the stated way.
static vec3 facing_by_shape(const mn_survey *s, const attempt *made) {
    vec3 center = made->head.center;
    float radius = made->head.radius, floor = s->bounds.low.y, height = box_size(s->bounds).y;
    box head = box_padded((box){center, center}, 1.4f * radius);
    box jaw = between_levels(head, center.y - 1.3f * radius, center.y - 0.6f * radius);
    vec3 votes = v3_add(v3(0, 0, 0.8f), vote(middle_within(s, jaw, true), center, 0.15f * radius));
    votes = v3_add(
        votes, vote(middle_within(s, head, false), middle_within(s, head, true), 0.15f * radius));
    if (s->has_legs || height > 9 * radius) {
        box feet = between_levels(s->bounds, floor, floor + 0.04f * height);
        box shins = between_levels(s->bounds, floor + 0.07f * height, floor + 0.2f * height);
        votes = v3_add(votes, vote(middle_within(s, feet, true), middle_within(s, shins, true),
                                   0.008f * height));
    }
    vec3 lead = vote(center, middle_within(s, s->bounds, true), radius);
    votes = v3_length(lead) > 1.5f ? lead : votes;
    return nearest_axis(v3_across(votes, affine_vector(&made->turn, s->sideways)));
}

static mane_status find_head(mn_survey *s, attempt *made, mane_error *error) {
    if (is_zero(s->up))
        MN_TRY(choose_up(s, error));
    if (fabsf(v3_dot(s->up, s->facing)) > 0.99f)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "up and facing must be different directions");
    MN_TRY(look_for_head(s, s->up, s->facing, made, error));
    if (!is_zero(s->facing))
        return MANE_OK;
    vec3 ahead = made->likeness == NO_HEAD ? v3(0, 0, 1) : facing_by_shape(s, made);
    affine back = affine_inverse(&made->turn);
    s->facing = affine_vector(&back, ahead);
    s->found.facing_clue = ahead.z > 0.5f ? MANE_CLUE_STATED : MANE_CLUE_SHAPE;
    // Once more, so that the head is the same to the bit whichever way the model faces.
    return ahead.z > 0.5f ? MANE_OK : look_for_head(s, s->up, s->facing, made, error);
}

// The real unit that makes a length nearest to what is usual, within a factor. 0 if none does.
static float unit_for(float length, float usual, float leeway) {
    static const float units[] = {1, 0.1f, 0.0254f, 0.01f, 0.001f};
    float best = 0;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        float ratio = length * units[i] / usual, off = f_max(ratio, 1 / ratio);
        if (off < leeway) {
            leeway = off;
            best = units[i];
        }
    }
    return best;
}

// Both sizes are in the model's units. A figure has legs, and may have a head of any size.
static float choose_scale(float stated, float size, float radius, bool is_figure) {
    float largest_head = is_figure ? 1.5f : size > 3.5f * radius ? 0.8f : 0.2f;
    if (size * stated > 0.08f && size * stated < 5 && radius * stated > 0.02f &&
        radius * stated < largest_head)
        return stated;
    float unit = is_figure ? unit_for(size, 1.6f, 1.8f) : 0;
    unit = unit > 0 ? unit : unit_for(radius, 0.088f, 1.45f);
    return unit > 0 ? unit : LIFE_SIZE / radius;
}

// Legs show as a gap under the body, unless the model is too tall for a bust in any case.
static bool shows_legs(const mn_survey *s, const mane_head *head) {
    float height = box_size(s->bounds).y;
    uint32_t blocked = 0;
    for (int twentieths = 1; twentieths <= 2; twentieths++) {
        mn_hit hits[MOST_HITS];
        vec3 from = v3(head->center.x, s->bounds.low.y + 0.05f * (float)twentieths * height,
                       head->center.z - 0.4f * head->radius); // inside a cape
        blocked += mn_cast(&s->whole, from, v3(0, 0, 1), FLT_MAX, hits) > 0;
    }
    return height > 10 * head->radius || (height > 4 * head->radius && !blocked);
}

static void find_scale(mn_survey *s, const attempt *made) {
    const mane_character_def *def = &s->model.def;
    float stated = def->stated_scale > 0 ? def->stated_scale : 1;
    float unit = affine_size(&s->bind_to_model), radius = made->head.radius * unit;
    float size = unit * f_max(box_size(s->bounds).y, box_size(s->bounds).z);
    float scale =
        made->likeness == NO_HEAD ? stated : choose_scale(stated, size, radius, s->has_legs);
    s->found.scale = def->scale > 0 ? def->scale : scale;
    s->found.scale_clue = scale == def->stated_scale ? MANE_CLUE_STATED : MANE_CLUE_SHAPE;
    s->found.scale_clue = def->scale > 0 ? MANE_CLUE_GIVEN : s->found.scale_clue;
}

// To five digits, which hides the rounding that a pose leaves in a skin's size.
static float rounded(double x) {
    double factor = 1;
    for (int i = 0; i < 40 && x * factor < 1e4; i++)
        factor *= 10;
    return (float)(floor(x * factor + 0.5) / factor);
}

static affine scaled(affine m, float by) {
    return (affine){v3_scale(m.x, by), v3_scale(m.y, by), v3_scale(m.z, by),
                    v3_scale(m.origin, by)};
}

// Fills in the maps and directions of the findings, and returns the map from the bind space.
static affine choose_space(mn_survey *s) {
    mane_findings *found = &s->found;
    uint32_t origin = s->model.def.origin_part;
    affine to_own =
        origin == MANE_NONE ? s->bind_to_model : affine_inverse(&s->parts[origin].to_bind);
    found->up = v3_unit(affine_vector(&to_own, s->up));
    if (found->up_clue != MANE_CLUE_GIVEN || v3_dot(found->up, nearest_axis(found->up)) > 0.9999f)
        found->up = nearest_axis(found->up);
    found->facing = v3_unit_or(v3_across(affine_vector(&to_own, s->facing), found->up),
                               v3_perpendicular(found->up));
    if (v3_dot(found->facing, nearest_axis(found->facing)) > 0.9999f)
        found->facing = nearest_axis(found->facing);
    if (origin == MANE_NONE) {
        found->from_model = found->to_space = scaled(stood_up(found->up), found->scale);
        return affine_mul(&found->to_space, &to_own);
    }
    float metres = rounded(found->scale * affine_size(&s->bind_to_model) / affine_size(&to_own));
    found->to_space = scaled(upright(found->up, found->facing), metres);
    affine from_bind = affine_mul(&found->to_space, &to_own),
           into = affine_inverse(&s->bind_to_model);
    found->from_model = affine_mul(&from_bind, &into);
    return from_bind;
}

mane_status mn_find_stance(mn_survey *s, mane_error *error) {
    mane_findings *found = &s->found;
    attempt made = {0};
    MN_TRY(find_head(s, &made, error));
    s->has_legs |= made.likeness != NO_HEAD && shows_legs(s, &made.head);
    find_scale(s, &made);
    affine from_bind = choose_space(s), back = affine_inverse(&made.turn);
    affine from_upright = affine_mul(&from_bind, &back);
    if (!affine_is_finite(&found->from_model) || !affine_is_finite(&from_upright))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the model has a scale of 0");
    if (!mn_survey_through(s, &from_bind))
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < s->model.def.node_count; i++)
        s->nodes[i].bind = affine_mul(&from_bind, &s->nodes[i].bind);
    for (uint32_t i = 0; i < s->model.def.part_count; i++)
        s->parts[i].to_bind = affine_mul(&from_bind, &s->parts[i].to_bind);
    found->height = box_size(s->bounds).y;
    found->has_head = made.likeness != NO_HEAD || s->model.def.head;
    found->head = (mane_head){.facing = v3_unit(affine_vector(&found->to_space, found->facing))};
    if (made.likeness != NO_HEAD) {
        found->head.center = affine_point(&from_upright, made.head.center);
        found->head.radius = made.head.radius * v3_length(from_upright.y);
    }
    if (found->head_node == MANE_NONE)
        found->head_clue = MANE_CLUE_SHAPE;
    if (!s->model.def.head)
        return MANE_OK;
    found->head_clue = MANE_CLUE_GIVEN;
    return mn_take_head(&found->head, s->model.def.head, NULL, error);
}
