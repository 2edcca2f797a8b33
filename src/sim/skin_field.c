// Keeping a skin's distance field up with its shape, wherever there is hair to feel it.
#include "sim/hair.h"

// Limbs are felt from this many metres away, which is more than a braid is thick.
static const float limb_range = 0.05f;
// The nodes that a composed field has at least, as a factor on the mesh's samples; and at most.
enum { LEAST_NODES_PER_SAMPLE = 12, LEAST_NODES = 4096, MOST_NODES = 8000000 };

bool mn_skin_reserve_composed(const mane_body *body, box hair) {
    mn_skin *skin = body->skin;
    mane_world *world = body->world;
    const mn_grid *rest = &body->field->grids[FINE];
    uint64_t nodes = (uint64_t)LEAST_NODES_PER_SAMPLE * rest->sample_count + LEAST_NODES;
    // Hair that covers a body is taken along by its limbs, wherever they go.
    box covered = box_overlap(hair, body->field->bounds);
    if (!box_is_empty(covered)) {
        mn_lattice lattice = lattice_over(covered, rest->spacing, 2 * BRICK);
        nodes = 2 * lattice_nodes(&lattice) > nodes ? 2 * lattice_nodes(&lattice) : nodes;
    }
    nodes = nodes < MOST_NODES ? nodes : MOST_NODES;
    if (!skin->limbs || (skin->composed && skin->composed->grids[FINE].capacity >= nodes))
        return true;
    mn_field *made =
        mn_world_reserve(world, FIELD_SCRATCH, 0)
            ? mn_field_create_composed(body->field, (uint32_t)nodes, &world->def.allocator)
            : NULL;
    if (!made)
        return false;
    mn_field_release(skin->composed, &world->def.allocator);
    skin->composed = made;
    skin->state.framed = false;
    return true;
}

// The limbs' motion is `pace` times that from where they were last taken.
static void take_along(const mane_body *body, const affine *bones, const vec3 *vertices,
                       float pace) {
    mn_skin *skin = body->skin;
    mane_mesh mesh = skin->rest;
    mesh.positions = vertices;
    if (skin->state.by_bones)
        mn_pose_limbs(body->field->limbs, bones, pace, !mn_is_distant(body), skin->limbs);
    else
        mn_field_move(skin->field, &mesh);
}

static box window_for(const mane_body *haired, box window, const mane_body *body) {
    if (haired == body)
        return window;
    mn_space there = mn_path_space(haired->root_frame, &haired->root_frame->now);
    mn_space here = mn_path_space(body->root_frame, &body->root_frame->now);
    mn_space was_there = mn_path_space(haired->root_frame, &haired->root_frame->before);
    mn_space was_here = mn_path_space(body->root_frame, &body->root_frame->before);
    affine map = mn_space_map(&there, &here), old_map = mn_space_map(&was_there, &was_here);
    return box_union(box_mapped(window, &map), box_mapped(window, &old_map));
}

// Modelled hair has a hull of its own for the body that it is on.
static bool feels_own_field(const mane_body *body) {
    return (!body->hair->cladding || body->hair->next || has_water(body->world)) &&
           mn_may_meet(body, body);
}

static void frame_hair(const mane_body *body) {
    float coarseness = FLT_MAX;
    box window = box_empty();
    mn_search search = mn_search_around(body);
    for (const mane_body *each; (each = mn_search_next(&search));)
        if (each->hair && (each == body ? feels_own_field(body) : mn_may_meet(each, body))) {
            window = box_union(window, window_for(each, mn_hair_window(each), body));
            coarseness = f_min(coarseness, mn_skin_coarseness(each));
        }
    body->skin->state.coarseness = coarseness;
    body->skin->state.window = box_padded(window, skin_field(body->skin)->fastest);
    body->skin->state.framed = true;
}

// A step needs only the bricks that guides are near, unless tools, a mesh or drops are among them.
static bool only_guides_feel(const mane_body *body) {
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        if (hair->salon || hair->cladding || hair->watered)
            return false;
    return true;
}

static void want_around_guides(const mane_body *body) {
    const mn_field *field = body->skin->composed;
    mn_want_guides_fn *want = MN_WIDE_PICK(mn_want_guides, body->world->def.simd);
    for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
        want(&hair->guides, mn_active_batches(hair), &field->grids[COARSE].lattice, field->wanted);
        want(&hair->rods.guides, hair->rods.guides.batch_count, &field->grids[COARSE].lattice,
             field->wanted);
    }
    mn_field_want_cells(field);
    mn_search search = mn_search_around(body);
    for (const mane_body *each; (each = mn_search_next(&search));)
        if (each != body && each->hair && mn_may_meet(each, body))
            mn_field_want_box(field, window_for(each, mn_hair_window(each), body));
}

static void lay_field(const mane_body *body, const vec3 *shape) {
    const mn_skin *skin = body->skin;
    if (!skin_is_covered(skin))
        return;
    if (skin->state.by_bones) {
        mn_field_cover_limbs(skin->composed, skin->limbs, body->field->limbs->count,
                             skin->state.window, limb_range / body->root_frame->goal.scale,
                             f_max(skin->state.coarseness, 1));
        if (skin->partial)
            want_around_guides(body);
        else
            mn_field_want_box(skin->composed, skin->state.window);
        return;
    }
    mane_mesh mesh = skin->rest;
    mesh.positions = shape;
    skin->field->spared = body->field->spared;
    mn_field_cover(skin->field, skin->state.window);
    MN_WIDE_PICK(mn_bury_samples, body->world->def.simd)(skin->field, &mesh);
}

void mn_skin_cover(const mane_body *body) {
    mn_skin *skin = body->skin;
    frame_hair(body);
    skin->partial = skin->state.by_bones && only_guides_feel(body);
    lay_field(body, skin->now);
}

void mn_skin_pass_over(mn_skin *skin) {
    skin->state.missed += skin->state.changed;
    skin->state.framed &= !skin->state.changed;
}

void mn_skin_step(mane_body *body, float share) {
    mn_skin *skin = body->skin;
    float span = body->stepping ? (float)body->state.pace.span : 1;
    if (skin->stale)
        take_along(body, skin->bones.now, skin->now, 0);
    mn_skin_advance(body, share);
    take_along(body, skin->bones.now, skin->now, f_min(span / (float)(skin->state.missed + 1), 1));
    skin->state.missed = 0;
    skin->stale = false;
    skin->filled = share == 1 || (!body->world->step.settling && !skin->state.changed);
}

uint32_t mn_skin_fill_items(const mn_skin *skin) {
    if (!skin_is_covered(skin))
        return 0;
    if (!skin->state.by_bones)
        return mn_field_fill_items(skin->field);
    return (skin->composed->grids[COARSE].lattice.nz + COMPOSED_LAYERS - 1) / COMPOSED_LAYERS;
}

void mn_skin_fill(const mane_body *body, uint32_t item, void *scratch) {
    const mn_skin *skin = body->skin;
    mane_simd simd = body->world->def.simd;
    if (!skin->state.by_bones) {
        mn_field_fill(skin->field, item, simd, scratch);
        return;
    }
    uint32_t first = item * COMPOSED_LAYERS, layers = skin->composed->grids[COARSE].lattice.nz;
    mn_compose_layers_fn *compose = MN_WIDEST_PICK(mn_compose_layers, simd);
    compose(skin->composed, skin->limbs, body->field->limbs->count, first,
            u_min(first + COMPOSED_LAYERS, layers), scratch);
}

static void fill_item(void *context, uint32_t item, uint32_t worker) {
    const mane_body *body = context;
    mn_skin_fill(body, item, body->world->workers[worker].scratch);
}

// Lays the field over `window`, or around the hair if that is NULL.
static void lay_newest(const mane_body *body, const box *window, bool only_guides) {
    mn_skin *skin = body->skin;
    take_along(body, skin->bones.goal, skin->goal, 0);
    skin->stale = skin->filled = true;
    skin->partial = only_guides && skin->state.by_bones && only_guides_feel(body);
    skin_field(skin)->fastest = 0;
    if (window) {
        take_along(body, skin->bones.goal, skin->goal, 0); // which leaves no motion
        skin->state.window = *window;
        skin->state.framed = true;
    }
    if (!skin->state.framed)
        frame_hair(body);
    lay_field(body, skin->goal);
}

static void fill_all(const mane_body *body) {
    mn_crew_for(&body->world->crew, fill_item, (void *)body, mn_skin_fill_items(body->skin));
}

void mn_skin_fill_still(mane_body *body, const mane_body *haired) {
    const mn_space *space = &haired->root_frame->goal;
    box reach = box_padded((box){space->pivot, space->pivot}, mn_hair_range(haired) / space->scale);
    box window = window_for(haired, reach, body);
    lay_newest(body, &window, false);
    fill_all(body);
}

static bool is_fresh(const mn_skin *skin, bool may_be_partial) {
    return skin->filled && skin->state.framed && (may_be_partial || !skin->partial);
}

const mane_body *mn_lay_stale_skin(const mane_body *body, bool only_guides) {
    mn_search search = mn_search_around(body);
    for (const mane_body *other; (other = mn_search_next(&search));)
        if (other->skin && !is_fresh(other->skin, only_guides || other != body) &&
            mn_may_meet(body, other)) {
            lay_newest(other, NULL, only_guides || other != body);
            return other;
        }
    return NULL;
}

void mn_refresh_skins(const mane_body *body) {
    for (const mane_body *stale; (stale = mn_lay_stale_skin(body, false));)
        fill_all(stale);
}
