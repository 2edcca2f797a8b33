#include "cast.h"

#include <stdlib.h>

enum { ROW = 10 };
static const double spacing = 1.2, turn_angle = 0.4;
static const float neck_low = 1.38f, neck_high = 1.46f;

static mane_pose place_of(uint32_t character) {
    mane_pose pose = mane_default_pose();
    uint32_t row = character / ROW;
    pose.position = (mane_dvec3){spacing * (character % ROW), 0, spacing * row};
    return pose;
}

static mane_influence *weigh_neck(const mane_mesh *mesh) {
    mane_influence *influences = require_memory(calloc(mesh->vertex_count, sizeof *influences));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float head = f_clamp((mesh->positions[i].y - neck_low) / (neck_high - neck_low), 0, 1);
        influences[i] = (mane_influence){{0, 1}, {1 - head, head}};
    }
    return influences;
}

cast_character cast_character_create(const mane_mesh *mesh, cast_def def) {
    mane_error error;
    cast_character who = {mane_default_body_def(), mane_default_hair_def(), NULL};
    mane_grow_def grow = mane_default_grow_def();
    require_ok(mane_style_apply(def.style, mesh, &grow, &who.hair, NULL, &error), &error);
    grow.count = def.strands;
    require_ok(mane_groom_grow(mesh, &grow, &who.groom, &error), &error);
    who.hair.strands = mane_groom_strands(who.groom);
    who.hair.guides = def.guides;
    who.body.mesh = mesh;
    who.body.influences = def.skinned ? weigh_neck(mesh) : NULL;
    who.body.bone_count = 2;
    return who;
}

void cast_character_destroy(cast_character *who) {
    free((void *)who->body.influences);
    mane_groom_destroy(who->groom);
}

static void add_characters(cast *scene) {
    mane_error error;
    cast_character who = cast_character_create(mane_mannequin_mesh(scene->mannequin), scene->def);
    for (uint32_t i = 0; i < scene->def.characters; i++) {
        mane_hair *hair = NULL;
        who.body.pose = place_of(i);
        require_ok(mane_body_create(scene->world, &who.body, &scene->bodies[i], &error), &error);
        require_ok(scene->def.salon
                       ? mane_salon_create(scene->bodies[i], &who.hair, NULL, &scene->salon, &error)
                       : mane_hair_create(scene->bodies[i], &who.hair, &hair, &error),
                   &error);
        if (!i)
            scene->hair = hair ? hair : mane_salon_hair(scene->salon);
        who.hair.strands = mane_hair_strands(scene->hair);
        who.hair.drape = false;
    }
    cast_character_destroy(&who);
}

cast cast_create(cast_def def) {
    cast scene = {def, .bodies = require_memory(calloc(def.characters, sizeof(void *)))};
    mane_error error;
    mane_world_def world_def = mane_default_world_def();
    world_def.threads = def.threads;
    world_def.now = now;
    mane_air air = mane_default_air();
    air.wind = def.still ? v3(0, 0, 0) : v3(1.5f, 0, -2);
    air.gust = 0.5f;
    require_ok(mane_world_create(&world_def, &scene.world, &error), &error);
    require_ok(mane_world_set_air(scene.world, &air, &error), &error);
    require_ok(mane_mannequin_create(NULL, &scene.mannequin, &error), &error);
    add_characters(&scene);
    const mane_strands *strands = mane_hair_strands(scene.hair);
    scene.point_count = strands->offsets[strands->count];
    scene.points = require_memory(calloc(scene.point_count, sizeof(vec3)));
    return scene;
}

void cast_destroy(cast *scene) {
    mane_world_destroy(scene->world);
    mane_mannequin_destroy(scene->mannequin);
    free((void *)scene->bodies);
    free(scene->points);
}

double cast_step(cast *scene, uint32_t frame) {
    mane_error error;
    double angle = scene->def.still ? 0 : turn_angle * mn_sin(2 * MN_PI * frame / CAST_FRAMES);
    quat turn = q_about(v3(0, 1, 0), angle);
    affine bones[] = {affine_identity(), affine_from(v3_splat(1), turn, v3(0, 0, 0))};
    double start = now();
    for (uint32_t i = 0; i < scene->def.characters; i++) {
        mane_pose pose = place_of(i);
        pose.rotation = turn;
        require_ok(scene->def.skinned ? mane_body_set_bones(scene->bodies[i], bones, 2, &error)
                                      : mane_body_set_pose(scene->bodies[i], &pose, &error),
                   &error);
    }
    require_ok(mane_world_step(scene->world, 1.0 / CAST_FRAMES, &error), &error);
    return now() - start;
}

double cast_read(cast *scene) {
    mane_error error;
    double start = now();
    mane_dvec3 middle;
    require_ok(scene->def.halves ? mane_hair_read_half_points(
                                       scene->hair, NULL, UINT32_MAX, &middle, scene->points,
                                       4 * sizeof(uint16_t), scene->point_count, &error)
                                 : mane_hair_read_points(scene->hair, NULL, scene->points,
                                                         sizeof(vec3), scene->point_count, &error),
               &error);
    return now() - start;
}
