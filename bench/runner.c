#include "runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const runner_model runner_models[RUNNER_MODELS] = {
    {"mannequiny.glb", "run"},
    {"AnimationLibrary_Godot_Standard.gltf", "Sprint_Loop"},
    {"Rogue.glb", "Running_A"},
    {"Godette.vrm", NULL},
};

#ifdef BENCH_CHARACTERS

#include "scene/assets/clip.h"

#include <mane/scene_io.h>
#include <unistd.h>

bool runners_exist(void) {
    bool exist = access(BENCH_CHARACTERS, R_OK) == 0;
    if (!exist)
        printf("Skipped: there is no folder %s.\n", BENCH_CHARACTERS);
    return exist;
}

static void report(void *context, mane_message_kind kind, const char *text) {
    (void)context;
    if (kind == MANE_MESSAGE_ERROR)
        give_up(text);
}

// How a humanoid's bone turns in a run, about the axes of a figure that faces +Z: down from a T,
// forward, and about the vertical. Angles are in radians.
static const struct {
    const char *bone;
    float drop, lean, swing, twist;
} gait[] = {
    {"spine", .lean = 0.2f, .twist = 0.25f},
    {"neck", .lean = -0.1f, .twist = -0.15f},
    {"head", .swing = 0.05f, .twist = -0.05f},
    {"leftUpperArm", .drop = -1.25f, .swing = 0.8f},
    {"rightUpperArm", .drop = 1.25f, .swing = -0.8f},
    {"leftUpperLeg", .lean = -0.2f, .swing = -0.7f},
    {"rightUpperLeg", .lean = -0.2f, .swing = 0.7f},
    {"leftLowerLeg", .lean = 0.8f, .swing = 0.6f},
    {"rightLowerLeg", .lean = 0.8f, .swing = -0.6f},
};
static const double gait_seconds = 0.7;

// Gives a node a move in the character's space, about the node's own origin.
static void move_node(const runners *scene, uint32_t node, quat turn, vec3 shift,
                      affine *transforms) {
    mane_collider ends[3];
    vec3 axes[3] = {v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)};
    for (int k = 0; k < 3; k++) {
        mane_collider own = mane_plane(v3_splat(0), axes[k]);
        (void)mane_character_place_collider(scene->character, node, true, &own, &ends[k], NULL);
    }
    affine out = {ends[0].b, ends[1].b, ends[2].b, v3_splat(0)}, into = affine_inverse(&out);
    affine move = affine_from(v3_splat(1), turn, shift);
    move = affine_mul(&move, &out);
    move = affine_mul(&into, &move);
    transforms[node] = affine_mul(&transforms[node], &move);
}

static void pose_by_hand(const runners *scene, const mane_mesh_file *file, double share,
                         affine *transforms) {
    mane_findings found = mane_default_findings();
    (void)mane_character_findings(scene->character, &found, NULL);
    vec3 up = v3(0, 1, 0), ahead = found.head.facing, left = v3_cross(up, ahead);
    float wave = (float)mn_sin(2 * MN_PI * share),
          bounce = 0.04f * (float)mn_sin(4 * MN_PI * share);
    for (uint32_t i = 0; i < file->node_count; i++) {
        const char *name = file->nodes[i].humanoid ? file->nodes[i].humanoid : "";
        if (strcmp(name, "hips") == 0)
            move_node(scene, i, q_identity(), v3_scale(up, bounce), transforms);
        for (size_t k = 0; k < sizeof gait / sizeof *gait; k++)
            if (strcmp(name, gait[k].bone) == 0)
                move_node(scene, i,
                          q_mul(q_mul(q_about(up, gait[k].twist * wave),
                                      q_about(left, gait[k].lean + gait[k].swing * wave)),
                                q_about(ahead, gait[k].drop)),
                          v3_splat(0), transforms);
    }
}

static void record_run(runners *scene, const mane_mesh_file *file, const char *name) {
    const mane_clip *clip = NULL;
    for (uint32_t i = 0; name && i < file->clip_count; i++)
        clip = strcmp(file->clips[i].name, name) == 0 ? &file->clips[i] : clip;
    double seconds = clip ? clip->duration : gait_seconds;
    scene->frame_count = (uint32_t)lround(seconds * RUNNER_RATE);
    mane_character_influences(scene->character, &scene->bone_count);
    scene->bones =
        require_memory(calloc((size_t)scene->frame_count * scene->bone_count, sizeof(affine)));
    mane_node_pose *stances = require_memory(calloc(file->node_count, sizeof *stances));
    affine *transforms = require_memory(calloc(file->node_count, sizeof *transforms));
    memcpy(stances, file->stances, file->node_count * sizeof *stances);
    for (uint32_t frame = 0; frame < scene->frame_count; frame++) {
        double share = (double)frame / scene->frame_count;
        for (uint32_t i = 0; clip && i < clip->channel_count; i++)
            if (clip->channels[i].property != MANE_CHANNEL_MORPH_WEIGHTS)
                channel_move(&clip->channels[i], share * seconds, &stances[clip->channels[i].node]);
        for (uint32_t i = 0; i < file->node_count; i++)
            transforms[i] = affine_of_stance(stances[i]);
        if (!clip)
            pose_by_hand(scene, file, share, transforms);
        mane_error error;
        require_ok(mane_character_pose(scene->character, transforms, NULL, &error), &error);
        require_ok(mane_character_read_bones(scene->character,
                                             scene->bones + (size_t)frame * scene->bone_count,
                                             scene->bone_count, &error),
                   &error);
    }
    free(stances);
    free(transforms);
}

static void load_character(runners *scene) {
    const runner_model *model = &runner_models[scene->def.model];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s%s", BENCH_CHARACTERS, model->file);
    const mane_scene_files *files = mane_io_files();
    mane_request request = {sizeof request, files->context, path, .reporter = {report, NULL}};
    mane_mesh_file file = {.size = sizeof file};
    files->read_mesh(&request, &file);
    mane_character_def def = mane_default_character_def();
    def.nodes = file.nodes, def.node_count = file.node_count;
    def.parts = file.parts, def.part_count = file.part_count;
    def.stated_scale = file.scale, def.stated_up = file.up, def.stated_facing = file.facing;
    def.hide_hair = true;
    mane_error error;
    require_ok(mane_character_create(&def, &scene->character, &error), &error);
    record_run(scene, &file, model->clip);
    request.release(request.memory);
}

#else

bool runners_exist(void) {
    printf("Skipped: the file adapters are not built.\n");
    return false;
}

static void load_character(runners *scene) {
    (void)scene;
    give_up("the file adapters are not built");
}

#endif

// That which most moves the vertex nearest to a root.
static uint32_t bone_under(const mane_body_def *body, vec3 root) {
    const vec3 *vertices = body->mesh->positions;
    uint32_t nearest = 0, heaviest = 0;
    for (uint32_t i = 0; i < body->mesh->vertex_count; i++)
        if (v3_distance(vertices[i], root) < v3_distance(vertices[nearest], root))
            nearest = i;
    const mane_influence *influence = &body->influences[nearest];
    for (uint32_t k = 0; k < 4; k++)
        heaviest = influence->weights[k] > influence->weights[heaviest] ? k : heaviest;
    return influence->bones[heaviest];
}

static void make_asset(runners *scene) {
    mane_error error;
    const mane_mesh *mesh = mane_character_mesh(scene->character);
    mane_body_def body = mane_default_body_def();
    mane_hair_def hair = mane_default_hair_def();
    mane_grow_def grow = mane_default_grow_def();
    mane_groom *groom;
    grow.character = scene->character;
    require_ok(mane_style_apply(MANE_STYLE_LONG, mesh, &grow, &hair, NULL, &error), &error);
    grow.count = scene->def.strands;
    require_ok(mane_groom_grow(mesh, &grow, &groom, &error), &error);
    hair.strands = mane_groom_strands(groom);
    hair.guides = scene->def.guides;
    if (scene->def.detail_levels)
        hair.detail_levels = scene->def.detail_levels;
    body.mesh = mane_character_solid(scene->character);
    body.influences = mane_character_influences(scene->character, &body.bone_count);
    vec3 crown = hair.strands->points[0];
    for (uint32_t i = 0; i < hair.strands->count; i++) {
        vec3 root = hair.strands->points[hair.strands->offsets[i]];
        crown = root.y > crown.y ? root : crown;
    }
    scene->head_bone = bone_under(&body, crown);
    if (scene->def.rigid)
        body.influences = NULL;
    require_ok(mane_asset_create(NULL, &body, &hair, &scene->asset, &error), &error);
    scene->point_count = hair.strands->offsets[hair.strands->count];
    mane_groom_destroy(groom);
}

mane_dvec3 runner_place(const runners *scene, uint32_t runner) {
    uint32_t side = (uint32_t)ceil(sqrt(scene->def.count)), row = runner / side;
    double spacing = scene->def.spacing > 0 ? scene->def.spacing : 1;
    return (mane_dvec3){spacing * (runner % side), 0, spacing * row};
}

const affine *runner_bones(const runners *scene, uint32_t runner, uint32_t frame) {
    return scene->bones + (size_t)((frame + 7 * runner) % scene->frame_count) * scene->bone_count;
}

static void pose_runner(const runners *scene, uint32_t runner, uint32_t frame) {
    mane_error error;
    const affine *bones = runner_bones(scene, runner, frame), *head = &bones[scene->head_bone];
    if (!scene->def.rigid) {
        require_ok(mane_body_set_bones(scene->bodies[runner], bones, scene->bone_count, &error),
                   &error);
        return;
    }
    mane_dvec3 place = runner_place(scene, runner);
    mane_pose pose = {
        {place.x + head->origin.x, place.y + head->origin.y, place.z + head->origin.z},
        q_of_axes(v3_unit(head->x), v3_unit(head->y), v3_unit(head->z)),
        v3_splat(1)};
    require_ok(mane_body_set_pose(scene->bodies[runner], &pose, &error), &error);
}

// A crowd starts as it was groomed, since settling all of it would take long.
static void add_runner(runners *scene, uint32_t runner) {
    enum { MOST_SETTLED = 10 };
    mane_error error;
    mane_pose pose = mane_default_pose();
    pose.position = runner_place(scene, runner);
    mane_body **body = &scene->bodies[runner];
    require_ok(mane_asset_create_body(scene->asset, scene->world, &pose, body, &error), &error);
    require_ok(mane_asset_create_hair(scene->asset, *body, &scene->hair[runner], &error), &error);
    pose_runner(scene, runner, 0);
    require_ok(scene->def.count <= MOST_SETTLED ? mane_body_settle(*body, UINT32_MAX, NULL, &error)
                                                : mane_body_reset(*body, &error),
               &error);
}

runners runners_create(runners_def def) {
    runners scene = {def, .bodies = require_memory(calloc(def.count, sizeof(void *))),
                     .hair = require_memory(calloc(def.count, sizeof(void *)))};
    load_character(&scene);
    make_asset(&scene);
    mane_error error;
    mane_world_def world = mane_default_world_def();
    world.threads = def.threads;
    world.now = now;
    mane_air air = mane_default_air();
    air.wind = v3(1.5f, 0, -2);
    air.gust = 0.5f;
    require_ok(mane_world_create(&world, &scene.world, &error), &error);
    require_ok(mane_world_set_air(scene.world, &air, &error), &error);
    for (uint32_t i = 0; i < def.count; i++)
        add_runner(&scene, i);
    scene.points = require_memory(calloc(scene.point_count, sizeof(vec3)));
    return scene;
}

void runners_destroy(runners *scene) {
    mane_world_destroy(scene->world);
    mane_asset_destroy(scene->asset);
    mane_character_destroy(scene->character);
    free((void *)scene->bodies);
    free((void *)scene->hair);
    free(scene->bones);
    free(scene->points);
}

double runners_step(runners *scene, uint32_t frame) {
    mane_error error;
    double start = now();
    for (uint32_t i = 0; i < scene->def.count; i++)
        pose_runner(scene, i, frame);
    require_ok(mane_world_step(scene->world, 1.0 / RUNNER_RATE, &error), &error);
    return now() - start;
}

double runners_read(runners *scene, uint32_t runner) {
    mane_error error;
    double start = now();
    require_ok(mane_hair_read_points(scene->hair[runner], NULL, scene->points, sizeof(vec3),
                                     scene->point_count, &error),
               &error);
    return now() - start;
}
