#include "hair_mesh.h"

#include "assets.h"
#include "guess.h"
#include "scene/keys/keys.h"

#define LIFE_SIZE 0.08f // the radius of an adult's head, in metres

static const float usual_scales[] = {1, 0.1f, 0.01f, 0.001f, 0.0254f};

// A hair mesh as it is stored, and the skull under it for each axis that may be up.
struct stored {
    const struct model *model;
    mane_head heads[AXIS_COUNT]; // with that axis up, and no radius if there is none
};

static void find_skull(struct stored *stored, int up) {
    struct model upright = {0};
    affine turn = to_metres((struct placement){.scale = 1, .up = up});
    model_transform(&upright, stored->model, &turn);
    mane_mesh mesh = model_view(&upright);
    (void)mane_find_head_under(&mesh, &stored->heads[up], NULL);
    model_free(&upright);
}

// Hair hangs below its skull, and was modelled on a figure that stood above the origin.
static float uprightness(const struct stored *stored, int up) {
    const mane_head *head = &stored->heads[up];
    if (!(head->radius > 0))
        return -FLT_MAX;
    affine turn = to_metres((struct placement){.scale = 1, .up = up});
    box bounds = box_mapped(box_of(stored->model->positions, stored->model->vertex_count), &turn);
    float hang = (head->center.y - box_center(bounds).y) / head->radius;
    return f_min(hang, 1) + 2 * head->center.y / (v3_length(head->center) + 2 * head->radius);
}

static int guess_up(const struct stored *stored, struct placement given) {
    if (given.has_up)
        return given.up;
    return uprightness(stored, AXIS_Z) > uprightness(stored, AXIS_Y) + 0.5f ? AXIS_Z : AXIS_Y;
}

// A piece that covers no skull, such as a tail, need only touch the head.
static bool is_on_head(const struct stored *stored, struct placement placement,
                       const mane_head *head) {
    const mane_head *under = &stored->heads[placement.up];
    if (under->radius > 0)
        return v3_distance(v3_scale(under->center, placement.scale), head->center) <
                   0.5f * head->radius &&
               fabsf(under->radius * placement.scale / head->radius - 1.1f) < 0.4f;
    affine map = to_metres(placement);
    box bounds = box_empty();
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < stored->model->vertex_count; i++) {
        vec3 point = affine_point(&map, stored->model->positions[i]);
        bounds = box_with(bounds, point);
        nearest = f_min(nearest, v3_distance(point, head->center) / head->radius);
    }
    return nearest > 0.5f && nearest < 1.6f && v3_largest(box_size(bounds)) > 0.5f * head->radius;
}

// The body's own units and axes are tried first.
static bool find_on_head(const struct stored *stored, struct placement *placement,
                         struct placement of_body, const mane_head *head) {
    for (size_t i = 0; i <= 2 * COUNT(usual_scales); i++) {
        struct placement tried =
            filled_in(*placement, i ? (struct placement){usual_scales[(i - 1) / 2],
                                                         .up = i % 2 ? AXIS_Y : AXIS_Z}
                                    : of_body);
        if (is_on_head(stored, tried, head)) {
            *placement = tried;
            return true;
        }
    }
    return false;
}

static float guess_scale(const mane_head *under) {
    for (size_t i = 0; i < COUNT(usual_scales); i++)
        if (fabsf(under->radius * usual_scales[i] / LIFE_SIZE - 1.2f) < 0.5f)
            return usual_scales[i];
    return LIFE_SIZE / under->radius;
}

static affine head_space(const mane_head *head) {
    vec3 up = v3(0, head->radius, 0), ahead = v3_scale(head->facing, head->radius);
    return (affine){v3_cross(v3(0, 1, 0), ahead), up, ahead, head->center};
}

static bool fail_for_skull(const struct hair *hair) {
    return fail_in(hair->arena,
                   "%s: as a hair mesh it covers no skull, so it needs the body that it was made "
                   "for as body.mesh",
                   hair->mesh);
}

// Hair that was modelled down another back may hang inside the mannequin's, which is then moved
// forward from the neck down. Both are seen from behind, on a grid in head space.
static void stand_clear(struct model *body, const struct model *hair, const affine *hair_map,
                        const affine *space) {
    enum { CELLS = 32 };
    const float cell = 0.25f, neck = -1.2f, shoulders = -2.4f, gap = 0.05f, most = 0.8f;
    affine into = affine_inverse(space), from_hair = affine_mul(&into, hair_map);
    float backs[CELLS][CELLS] = {{0}}, shift = 0;
    for (uint32_t i = 0; i < body->vertex_count + hair->vertex_count; i++) {
        bool is_hair = i >= body->vertex_count;
        vec3 p = is_hair ? affine_point(&from_hair, hair->positions[i - body->vertex_count])
                         : affine_point(&into, body->positions[i]);
        float x = p.x / cell + CELLS / 2.0f, y = (shoulders - p.y) / cell;
        if (!(x >= 0 && x < CELLS && y >= 0 && y < CELLS))
            continue;
        float *back = &backs[(int)x][(int)y];
        if (!is_hair)
            *back = f_min(*back, p.z);
        else if (*back < 0 && p.z - *back < most)
            shift = f_max(shift, p.z - *back + gap);
    }
    for (uint32_t i = 0; i < body->vertex_count; i++) {
        float t =
            f_clamp((neck - affine_point(&into, body->positions[i]).y) / (neck - shoulders), 0, 1);
        body->positions[i] = v3_step(body->positions[i], space->z, shift * t * t * (3 - 2 * t));
    }
}

enum { CROWN_CELLS = 24 };

// A cell for each direction in head space toward the top or the back of the skull, or else NULL.
static float *crown_cell(float cells[CROWN_CELLS][CROWN_CELLS], vec3 point) {
    vec3 way = v3_unit_or(point, v3(0, -1, 0));
    float along = (way.y - way.z) * sqrtf(0.5f), across = (way.y + way.z) * sqrtf(0.5f);
    if (!(along > 0.2f))
        return NULL;
    return &cells[(int)((1 + way.x / (1 + along)) * CROWN_CELLS / 2)]
                 [(int)((1 + across / (1 + along)) * CROWN_CELLS / 2)];
}

// The mannequin's skull is not the one that the hair was made for, and is pressed in where it would
// show through.
static void duck_under(struct model *body, const struct model *hair, const affine *hair_map,
                       const affine *space) {
    enum { STEPS = 4 };
    const float gap = 0.02f, most = 0.12f;
    affine into = affine_inverse(space), from_hair = affine_mul(&into, hair_map);
    float nearness[CROWN_CELLS][CROWN_CELLS] = {{0}};
    for (size_t i = 0; i < 3 * (size_t)hair->triangle_count; i++) {
        vec3 from = affine_point(&from_hair, hair->positions[hair->indices[i]]);
        vec3 to = affine_point(&from_hair, hair->positions[hair->indices[i % 3 ? i - 1 : i + 2]]);
        for (int k = 0; k < STEPS; k++) {
            vec3 p = v3_lerp(from, to, (float)k / STEPS);
            float *cell = crown_cell(nearness, p);
            if (cell)
                *cell = f_max(*cell, 1 / v3_length(p));
        }
    }
    for (uint32_t i = 0; i < body->vertex_count; i++) {
        vec3 p = affine_point(&into, body->positions[i]);
        const float *cell = crown_cell(nearness, p);
        if (cell && *cell > 0)
            body->positions[i] = v3_lerp(body->positions[i], space->origin,
                                         f_clamp(1 + gap - 1 / (*cell * v3_length(p)), 0, most));
    }
}

static bool bring_mannequin(struct model *body, const struct stored *stored, struct hair *hair,
                            mane_head *head) {
    struct placement *placement = &hair->placement;
    const mane_head *under = &stored->heads[placement->up = guess_up(stored, *placement)];
    if (!(under->radius > 0))
        return fail_for_skull(hair);
    placement->scale = placement->has_scale ? placement->scale : guess_scale(under);
    affine posing =
        affine_from(v3_splat(placement->scale), turn_of(placement->rotation), placement->position);
    affine own = head_space(head), out_of = affine_inverse(&own), into = head_space(under);
    into = affine_mul(&posing, &into);
    *head = (mane_head){into.origin, v3_length(into.y), v3_unit(v3(into.z.x, 0, into.z.z))};
    affine move = affine_mul(&into, &out_of), hair_map = to_metres(*placement);
    model_transform(body, body, &move);
    stand_clear(body, stored->model, &hair_map, &into);
    duck_under(body, stored->model, &hair_map, &into);
    return true;
}

static bool fit(struct model *model, const struct assets *assets, const struct hair *hair,
                const struct rig *old, const struct model *old_body, uint32_t threads) {
    mane_mesh mesh = model_view(model), body = model_view(&assets->body);
    mane_mesh old_mesh = model_view(old_body);
    mane_fit_def def = mane_default_fit_def();
    def.character = assets->rig ? assets->rig->character : NULL;
    def.from_character = old ? old->character : NULL;
    def.from_mesh = old_mesh.triangle_count ? &old_mesh : NULL;
    affine turn = to_metres(hair->placement);
    def.from_facing = v3_unit_or(affine_vector(&turn, hair->fit.facing), v3_splat(0));
    def.threads = threads;
    vec3 *positions = arena_allocate(hair->arena, model->vertex_count, sizeof *positions);
    mane_error error;
    if (mane_modelled_fit(&mesh, &body, &def, positions, model->normals, &error))
        return fail_about(hair->arena, hair->mesh, &error);
    arena_release(model->positions);
    model->positions = positions;
    return true;
}

static bool find_head(const struct rig *rig, const struct model *body, mane_head *head) {
    mane_mesh mesh = model_view(body);
    if (rig && rig->findings.has_head)
        *head = rig->findings.head;
    return rig ? rig->findings.has_head : !mane_find_head(&mesh, head, NULL);
}

// The body that `fit.from` names, and the placement that puts the hair on its head.
static bool load_origin(struct rig **rig, struct model *body, const struct stored *stored,
                        struct hair *hair) {
    const char *path = hair->fit.from;
    struct body keys = plain_body();
    if (is_mannequin(path) ? !model_make_mannequin(hair->arena, body)
                           : !(*rig = rig_load(hair->arena, path)) ||
                                 !rig_interpret(*rig, &keys, AS_STORED, NULL, true))
        return false;
    mane_head head;
    return (find_head(*rig, body, &head) &&
            find_on_head(stored, &hair->placement,
                         *rig ? placement_found(&(*rig)->findings) : AS_STORED, &head)) ||
           fail_at(node_child(node_child(hair->node, "fit"), "from"),
                   "names %s, and the hair does not lie on its head in any usual units and axes; "
                   "fit: true does without it",
                   path);
}

static void note_placement_found(const struct hair *hair) {
    struct placement placement = hair->placement;
    const struct unit *unit = unit_of_scale(placement.scale);
    if (!placement.has_scale && placement.scale != 1)
        report_warning(
            hair->arena, "%s is taken to be in %s; hair.%s.scale overrides this", hair->mesh,
            unit ? unit->name : arena_print(hair->arena, "units of %.3g m", placement.scale),
            hair->node->key);
    if (!placement.has_up && placement.up != AXIS_Y)
        report_warning(hair->arena, "%s is taken to have %s up; hair.%s.up overrides this",
                       hair->mesh, axis_names[placement.up], hair->node->key);
}

static bool place_unfitted(struct assets *assets, const struct scene *scene,
                           const struct stored *stored, struct hair *hair, mane_head *head) {
    bool has_head = find_head(assets->rig, &assets->body, head);
    if (scene->body.is_stand_in && hair == scene->hair.items)
        return bring_mannequin(&assets->body, stored, hair, head);
    bool is_placed = node_child(hair->node, "position") || node_child(hair->node, "rotation") ||
                     node_child(hair->node, "fit");
    if (has_head && !is_placed &&
        find_on_head(stored, &hair->placement, scene->body.placement, head))
        return true;
    hair->fit.present =
        has_head && !is_placed && stored->heads[guess_up(stored, hair->placement)].radius > 0;
    if (hair->fit.present)
        report_warning(hair->arena,
                       "%s does not lie on the head of %s, so it is fitted there; with the key "
                       "fit: false it stays where it is",
                       hair->mesh, scene->body.mesh);
    else
        hair->placement = filled_in(hair->placement, scene->body.placement);
    return true;
}

static bool read_mesh(struct modelled *own, const struct hair *hair) {
    struct body keys = plain_body();
    struct rig *rig = rig_load(hair->arena, hair->mesh);
    bool ok = rig && rig_interpret(rig, &keys, KNOWN_AS_STORED, NULL, false);
    if (ok) {
        own->model = rig_model(rig);
        (void)mane_character_read_vertices(rig->character, own->model.positions, own->model.normals,
                                           NULL);
        paint_load(&own->paint, rig, &own->model);
    }
    rig_free(rig);
    return ok;
}

bool load_hair_mesh(struct modelled *own, struct assets *assets, const struct scene *scene,
                    struct hair *hair, mane_head *head, uint32_t threads) {
    if (!read_mesh(own, hair))
        return false;
    struct stored stored = {.model = &own->model};
    for (int up = 0; up < AXIS_COUNT; up++)
        if (hair->placement.has_up ? up == hair->placement.up : up == AXIS_Y || up == AXIS_Z)
            find_skull(&stored, up);
    struct rig *old = NULL;
    struct model old_body = {.arena = hair->arena};
    if (hair->fit.from ? !load_origin(&old, &old_body, &stored, hair)
                       : !hair->fit.present && !place_unfitted(assets, scene, &stored, hair, head))
        return false;
    if (hair->fit.present && !hair->fit.from)
        hair->placement.up = guess_up(&stored, hair->placement);
    note_placement_found(hair);
    affine map = to_metres(hair->placement);
    model_transform(&own->model, &own->model, &map);
    bool ok = !hair->fit.present || fit(&own->model, assets, hair, old, &old_body, threads);
    model_free(&old_body);
    rig_free(old);
    return ok;
}
