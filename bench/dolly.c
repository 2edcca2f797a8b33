#include "dolly.h"

#include "bench.h"
#include "sim/hair.h"

#include <stdlib.h>

enum { CHAINS = 16, MOST_JOINTS = 64, LARGEST = 768 };
static const float fov = 0.96f, screen = 1080, scene_height = 0.74f;
static const float nearest = 0.7f, farthest = 50; // m

// Cards, on chains that lie along the guides that every level simulates.
typedef struct far_hair {
    mane_cards *cards;
    mane_chains *chains;
    const mane_card_level *level;
    mane_influence *influences;
    vec3 *positions;
} far_hair;

typedef struct set {
    mane_mannequin *mannequin;
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    mane_look look;
    mane_renderer *renderer;
    const mane_strands *rest;
    uint32_t *order, *offsets;
    vec3 *points, *drawn, *drawn_rest;
    float *pixels;
    far_hair far;
    bool lit; // which takes time, and changes no area
} set;

static void *array_of(size_t count, size_t size) { return require_memory(calloc(count, size)); }

static far_hair make_cards(const set *s, mane_hair_def hair) {
    mane_error error;
    far_hair far;
    mane_cards_def def = mane_default_cards_def();
    def.hair = &(mane_drawn_hair){s->rest, .look = &s->look};
    def.head = mane_mannequin_mesh(s->mannequin);
    def.triangles = 2000, def.levels = 1, def.atlas_size = 256, def.threads = 1;
    require_ok(mane_cards_create(&def, &far.cards, &error), &error);
    far.level = mane_cards_level(far.cards, 0);
    hair.strands = s->rest;
    mane_chains_def chains = mane_default_chains_def();
    chains.hair = &(mane_chained_hair){&hair, s->order, CHAINS};
    chains.hair_count = 1, chains.bones = MOST_JOINTS - 1;
    require_ok(mane_chains_create(&chains, &far.chains, &error), &error);
    const mane_mesh *mesh = far.level->mesh;
    far.influences = array_of(mesh->vertex_count, sizeof *far.influences);
    far.positions = array_of(mesh->vertex_count, sizeof(vec3));
    require_ok(mane_chains_bind(far.chains, mesh->positions, far.level->places, mesh->vertex_count,
                                far.influences, &error),
               &error);
    return far;
}

static void pose_cards(const set *s) {
    mane_error error;
    const far_hair *far = &s->far;
    mane_strands posed = *s->rest;
    posed.points = s->points;
    mane_joint_pose poses[MOST_JOINTS];
    require_ok(
        mane_chains_pose(far->chains, &(const mane_strands *){&posed}, poses, MOST_JOINTS, &error),
        &error);
    mane_skeleton skeleton = mane_chains_skeleton(far->chains);
    affine places[MOST_JOINTS], bones[MOST_JOINTS];
    for (uint32_t j = 0; j < skeleton.joint_count; j++) {
        const mane_joint *joint = &skeleton.joints[j];
        affine own = affine_from(v3_splat(1), poses[j].rotation, poses[j].translation),
               unbind = affine_inverse(&joint->bind);
        places[joint->node] =
            joint->parent == MANE_NONE ? own : affine_mul(&places[joint->parent], &own);
        bones[j] = affine_mul(&places[joint->node], &unbind);
    }
    for (uint32_t i = 0; i < far->level->mesh->vertex_count; i++) {
        const mane_influence *by = &far->influences[i];
        far->positions[i] = v3_splat(0);
        for (int k = 0; k < 4; k++)
            far->positions[i] = v3_step(
                far->positions[i],
                affine_point(&bones[by->bones[k]], far->level->mesh->positions[i]), by->weights[k]);
    }
}

static set set_create(dolly_def def) {
    mane_error error;
    set s = {.look = mane_default_look(), .lit = def.show};
    require_ok(mane_mannequin_create(NULL, &s.mannequin, &error), &error);
    mane_world_def world = mane_default_world_def();
    mane_body_def body = mane_default_body_def();
    mane_hair_def hair = mane_default_hair_def();
    mane_grow_def grow = mane_default_grow_def();
    mane_renderer_def renderer = mane_default_renderer_def();
    mane_groom *groom;
    world.threads = renderer.threads = 1;
    body.mesh = mane_mannequin_mesh(s.mannequin);
    require_ok(mane_style_apply(def.style, body.mesh, &grow, &hair, &s.look, &error), &error);
    s.look.width *= (float)grow.count / (float)def.strands;
    grow.count = def.strands;
    require_ok(mane_groom_grow(body.mesh, &grow, &groom, &error), &error);
    hair.strands = mane_groom_strands(groom);
    hair.guides = def.guides;
    require_ok(mane_world_create(&world, &s.world, &error), &error);
    require_ok(mane_body_create(s.world, &body, &s.body, &error), &error);
    require_ok(mane_hair_create(s.body, &hair, &s.hair, &error), &error);
    require_ok(mane_renderer_create(&renderer, &s.renderer, &error), &error);
    mane_groom_destroy(groom);
    s.rest = mane_hair_strands(s.hair);
    uint32_t count = s.rest->count, points = s.rest->offsets[count];
    s.order = array_of(2 * (size_t)count + 1, sizeof *s.order), s.offsets = s.order + count;
    s.points = array_of(3 * (size_t)points, sizeof(vec3));
    s.drawn = s.points + points, s.drawn_rest = s.drawn + points;
    s.pixels = array_of((size_t)LARGEST * LARGEST, 4 * sizeof(float));
    require_ok(mane_hair_read_order(s.hair, s.order, count, &error), &error);
    s.far = make_cards(&s, hair);
    return s;
}

static void set_destroy(const set *s) {
    mane_chains_destroy(s->far.chains);
    mane_cards_destroy(s->far.cards);
    mane_renderer_destroy(s->renderer);
    mane_world_destroy(s->world);
    mane_mannequin_destroy(s->mannequin);
    void *arrays[] = {s->order, s->points, s->pixels, s->far.influences, s->far.positions};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
}

// The camera keeps pace with the runner, behind and to one side, and all is drawn in its space.
static const vec3 target = {0, 1.45f, -0.1f}, backward = {0.8f, 0, -0.6f};

static void step(const set *s, uint32_t frame, float distance) {
    mane_error error;
    double time = frame / 60.0;
    mane_pose pose = mane_default_pose();
    pose.position = (mane_dvec3){0, 0.03 * mn_sin(6 * MN_PI * time),
                                 time < 1 ? 1.5 * time * time : 3 * time - 1.5};
    pose.rotation = q_about(v3(0, 1, 0), 0.2 * mn_sin(3 * MN_PI * time));
    mane_detail_def def = mane_default_detail_def();
    def.views = &(mane_view){mn_moved(pose.position, v3_step(target, backward, distance)),
                             v3_scale(backward, -1), fov, .aspect = 16 / 9.0f, .pixels = screen};
    def.view_count = 1;
    require_ok(mane_body_set_pose(s->body, &pose, &error), &error);
    require_ok(mane_world_set_detail(s->world, &def, &error), &error);
    require_ok(mane_world_step(s->world, 1.0 / 60, &error), &error);
}

static mane_strands read_strands(const set *s, uint32_t count) {
    mane_error error;
    mane_pose own = mane_default_pose();
    const uint32_t *offsets = s->rest->offsets;
    require_ok(mane_hair_read_drawn_points(s->hair, &own, count, s->points, sizeof(vec3),
                                           offsets[s->rest->count], &error),
               &error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = offsets[s->order[i]], points = offsets[s->order[i] + 1] - first;
        memcpy(s->drawn + s->offsets[i], s->points + first, points * sizeof(vec3));
        memcpy(s->drawn_rest + s->offsets[i], s->rest->points + first, points * sizeof(vec3));
        s->offsets[i + 1] = s->offsets[i] + points;
    }
    mane_strands strands = mane_default_strands();
    strands.count = count, strands.offsets = s->offsets, strands.points = s->drawn;
    return strands;
}

// Draws the middle of the camera's picture, and returns how many pixels the hair covers.
static double covered(const set *s, const mane_detail *detail, float distance, uint32_t *side) {
    mane_error error;
    float focal = screen / 2 / tanf(fov / 2);
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = *side =
        u_min(2 * (uint32_t)(scene_height / 2 * focal / distance + 2), LARGEST);
    picture.fov = 2 * atanf((float)*side / 2 / focal);
    picture.camera = v3_step(target, backward, distance), picture.target = target;
    picture.transparent = true;
    mane_strands strands = read_strands(s, detail->cards < 1 ? detail->strand_count : CHAINS);
    mane_look look = s->look;
    look.width *= detail->widening;
    look.opacity *= 1 - detail->cards;
    picture.hair = &(mane_drawn_hair){&strands, &look, .rest_points = s->drawn_rest};
    picture.hair_count = detail->cards < 1;
    picture.lights = &(mane_light){MANE_AMBIENT, .color = {1, 1, 1}, .strength = 2};
    picture.light_count = s->lit;

    mane_surface surfaces[1 + MANE_CARD_LAYER_COUNT] = {mane_default_surface()};
    mane_mesh layers[MANE_CARD_LAYER_COUNT];
    mane_drawn_mesh meshes[1 + MANE_CARD_LAYER_COUNT] = {
        {mane_mannequin_mesh(s->mannequin), surfaces}};
    surfaces->holdout = true;
    picture.meshes = meshes, picture.mesh_count = 1;
    if (detail->cards > 0)
        pose_cards(s);
    for (uint32_t k = 0, first = 0; detail->cards > 0 && k < MANE_CARD_LAYER_COUNT;
         first = s->far.level->layer_ends[k++]) {
        layers[k] = mane_mesh_copy(s->far.level->mesh);
        layers[k].positions = s->far.positions;
        layers[k].indices += 3 * (size_t)first;
        layers[k].triangle_count = s->far.level->layer_ends[k] - first;
        mane_surface *surface = &surfaces[1 + k];
        *surface = mane_surface_copy(mane_cards_surface(s->far.cards, (mane_card_layer)k));
        surface->alpha *= detail->cards;
        surface->alpha_mode = detail->cards < 1 ? MANE_ALPHA_BLEND : surface->alpha_mode;
        meshes[picture.mesh_count] = (mane_drawn_mesh){&layers[k], surface};
        picture.mesh_count += layers[k].triangle_count > 0;
    }
    require_ok(
        mane_render_linear(s->renderer, &picture, s->pixels, 4 * sizeof(float) * *side, &error),
        &error);
    double area = 0;
    for (size_t i = 0; i < (size_t)*side * *side; i++)
        area += s->pixels[4 * i + 3];
    return area;
}

// Steps as if the camera had not moved, and puts the fades back.
static double unchanged(const set *s, uint32_t frame, const mane_detail *last, float was,
                        float distance) {
    mn_hair_state before = s->hair->state;
    s->body->state.pace.stillness -=
        is_frozen(&s->body->state.pace) ? 0 : f_min(s->body->state.pace.stillness, 1 / 60.0f);
    step(s, frame, was);
    memcpy(s->hair->state.presence, before.presence, sizeof before.presence);
    uint32_t side;
    return covered(s, last, distance, &side);
}

dolly_changes dolly(dolly_def def) {
    enum { RUN_UP = 60 };
    mane_error error;
    set s = set_create(def);
    dolly_changes changes = {.levels = 1};
    size_t size = mane_world_state_size(s.world);
    void *state = array_of(1, size);
    mane_detail last, detail;
    float was = nearest;
    for (uint32_t frame = 1; frame <= RUN_UP; frame++)
        step(&s, frame, was);
    require_ok(mane_hair_read_detail(s.hair, &last, &error), &error);
    for (uint32_t i = 1; i <= def.frames; i++, last = detail) {
        float distance = nearest * powf(farthest / nearest, (float)i / (float)def.frames);
        require_ok(mane_world_save_state(s.world, state, size, &error), &error);
        step(&s, RUN_UP + i, distance);
        require_ok(mane_hair_read_detail(s.hair, &detail, &error), &error);
        changes.levels += detail.level != last.level;
        bool fades = detail.cards != last.cards &&
                     (i % (def.every / 8 + 1) == 0 || detail.cards == 1 || last.cards == 0);
        if (i % def.every == 0 || fades || detail.level != last.level ||
            detail.frozen != last.frozen) {
            uint32_t side;
            double area = covered(&s, &detail, distance, &side),
                   *worst = detail.cards > 0 ? &changes.cards : &changes.strands;
            if (def.show)
                def.show(&detail, i, s.pixels, side);
            require_ok(mane_world_restore_state(s.world, state, size, &error), &error);
            *worst = fmax(*worst, fabs(area / unchanged(&s, RUN_UP + i, &last, was, distance) - 1));
            require_ok(mane_world_restore_state(s.world, state, size, &error), &error);
            step(&s, RUN_UP + i, distance);
        }
        was = distance;
    }
    free(state);
    set_destroy(&s);
    return changes;
}
