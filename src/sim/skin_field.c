// Keeping a skin's distance field up with its shape, wherever there is hair to feel it.
#include "sim/water.h"

#include <string.h>

// Followers lie about this far beyond their guides, in metres.
static const float follower_margin = 0.04f;

static const box everywhere = {{-1e15f, -1e15f, -1e15f}, {1e15f, 1e15f, 1e15f}};

static void move_samples(const mane_body *body, const vec3 *shape) {
    mane_mesh mesh = body->skin->rest;
    mesh.positions = shape;
    mn_field_move(body->field, &mesh);
}

static box window_for(const mane_body *haired, const mane_body *body) {
    mn_activity hair = mn_body_activity(haired);
    mn_space there = mn_path_space(haired->root_frame, &haired->root_frame->now);
    box window = box_padded(hair.bounds, 3 * hair.motion + follower_margin / there.scale);
    if (haired == body)
        return window;
    mn_space here = mn_path_space(body->root_frame, &body->root_frame->now);
    mn_space was_there = mn_path_space(haired->root_frame, &haired->root_frame->before);
    mn_space was_here = mn_path_space(body->root_frame, &body->root_frame->before);
    affine map = mn_space_map(&there, &here), old_map = mn_space_map(&was_there, &was_here);
    return box_union(box_mapped(window, &map), box_mapped(window, &old_map));
}

static void lay_field(const mane_body *body, const vec3 *shape, box window) {
    mane_mesh mesh = body->skin->rest;
    mesh.positions = shape;
    mn_field_cover(body->field, window);
    MN_WIDE_PICK(mn_bury_samples, body->world->def.simd)(body->field, &mesh);
}

// Modelled hair has a field of its own for the body that it is on.
static bool feels_own_field(const mane_body *body) {
    return !body->hair->cladding || body->hair->next || has_water(body->world);
}

// Then its samples need not even be moved.
static bool is_unfelt(const mane_body *body) {
    for (const mane_body *each = body->world->bodies; each; each = each->next)
        if (each == body ? !body->hair || feels_own_field(body) : each->hair != NULL)
            return false;
    return true;
}

static void frame_hair(const mane_body *body) {
    box window = box_empty();
    for (const mane_body *each = body->world->bodies; each; each = each->next)
        if (each->hair && (each == body ? feels_own_field(body) : mn_may_meet(each, body)))
            window = box_union(window, window_for(each, body));
    body->skin->state.window = box_padded(window, body->field->fastest);
    body->skin->state.framed = true;
}

void mn_skin_cover(const mane_body *body) {
    frame_hair(body);
    if (skin_is_covered(body->skin))
        lay_field(body, body->skin->now, body->skin->state.window);
}

void mn_skin_step(mane_body *body, float share) {
    mn_skin *skin = body->skin;
    bool moves = !is_unfelt(body);
    if (skin->stale && moves)
        move_samples(body, skin->now);
    const vec3 *from = body->world->step.settling ? skin->rest.positions : skin->start;
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++)
        skin->now[i] = share == 1 ? skin->goal[i] : v3_lerp(from[i], skin->goal[i], share);
    if (moves)
        move_samples(body, skin->now);
    skin->stale = !moves;
    skin->filled = share == 1 || (from == skin->start && !skin->state.changed);
}

void mn_skin_end_frame(mn_skin *skin) {
    if (skin->state.changed)
        memcpy(skin->start, skin->goal, skin->rest.vertex_count * sizeof(vec3));
    skin->state.changed = false;
    skin->state.stride = 0;
}

static void fill_item(void *context, uint32_t item, uint32_t worker) {
    const mane_body *body = context;
    mn_field_fill(body->field, item, body->world->def.simd, body->world->workers[worker].scratch);
}

static void fill_field(mane_body *body, const vec3 *shape, box window) {
    lay_field(body, shape, window);
    mn_crew_for(&body->world->crew, fill_item, body, mn_field_fill_items(body->field));
}

void mn_skin_fill_at_rest(mane_body *body) {
    move_samples(body, body->skin->rest.positions);
    body->skin->stale = true;
    body->skin->filled = false;
    fill_field(body, body->skin->rest.positions, everywhere);
}

void mn_skin_fill_still(mane_body *body) {
    mn_skin *skin = body->skin;
    move_samples(body, skin->goal);
    move_samples(body, skin->goal); // which leaves no motion
    skin->stale = skin->filled = skin->state.framed = true;
    skin->state.window = everywhere;
    fill_field(body, skin->goal, everywhere);
}

bool mn_spare_roots(mane_body *body, const mane_strands *strands) {
    if (body->skin)
        mn_skin_fill_at_rest(body);
    return !body->field || mn_body_spare(body, mn_field_buried_roots(body->field, strands));
}

void mn_refresh_skins(mane_world *world) {
    for (mane_body *body = world->bodies; body; body = body->next)
        if (body->skin && !(body->skin->filled && body->skin->state.framed) && !is_unfelt(body)) {
            move_samples(body, body->skin->goal);
            body->skin->stale = body->skin->filled = true;
            body->field->fastest = 0;
            if (!body->skin->state.framed)
                frame_hair(body);
            if (skin_is_covered(body->skin))
                fill_field(body, body->skin->goal, body->skin->state.window);
        }
}
