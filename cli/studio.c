#include "studio.h"

#include "grooms.h"
#include "motion.h"
#include "stopwatch.h"

#include <stdlib.h>

// Exporters fill a colour array that they have no use for with black or white.
static bool has_real_colors(const mane_strands *strands) {
    for (uint32_t i = 0; strands->colors && i < point_count(strands); i++) {
        vec3 color = strands->colors[i];
        if (v3_distance(color, v3_splat(strands->colors->x == 0 ? 0 : 1)) > 0)
            return true;
    }
    return false;
}

static mane_strands strands_to_draw(mane_strands strands, const struct hair *hair) {
    if (!hair->file)
        return strands;
    strands.widths = strands.opacities = NULL; // A file's are too often junk to draw with.
    if (hair->has_color || !has_real_colors(&strands))
        strands.colors = NULL;
    return strands;
}

static void list_meshes(struct studio *studio) {
    studio->meshes = allocate(studio->props[0].piece_count + studio->props[1].piece_count,
                              sizeof *studio->meshes);
    for (const struct prop *prop = studio->props; prop < studio->props + COUNT(studio->props);
         prop++)
        for (uint32_t i = 0; i < prop->piece_count; i++)
            studio->meshes[studio->mesh_count++] =
                (mane_drawn_mesh){&prop->pieces[i].mesh, &prop->pieces[i].surface};
}

bool studio_create(struct studio *studio, const struct simulation *simulation,
                   const struct assets *assets, const struct options *options) {
    const struct scene *scene = simulation->scene;
    *studio = (struct studio){
        .props = {prop_create(&scene->body, &assets->body, &assets->paint),
                  prop_create(&scene->surroundings, &(struct model){0}, &(struct paint){0})},
        .strands = allocate(scene->hair.count, sizeof *studio->strands),
        .hair = allocate(scene->hair.count, sizeof *studio->hair),
        .lights = allocate(scene->lights.count, sizeof *studio->lights),
        .pixels = allocate((size_t)scene->camera.size[0] * scene->camera.size[1], 4),
        .time = -1,
    };
    list_meshes(studio);
    studio->framing = frame_scene(scene, assets, &studio->props[0].shape);
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        studio->strands[i] = strands_to_draw(simulation->hair[i].posed, &scene->hair.items[i]);
        studio->hair[i] =
            (mane_drawn_hair){.strands = &studio->strands[i],
                              .look = &simulation->hair[i].look,
                              .rest_points = mane_hair_strands(simulation->hair[i].hair)->points};
    }
    mane_renderer_def def = mane_default_renderer_def();
    def.threads = options->threads;
    def.simd = options->simd;
    mane_error error;
    return !mane_renderer_create(&def, &studio->renderer, &error) || fail_with(scene->name, &error);
}

void studio_destroy(struct studio *studio) {
    if (studio->renderer)
        mane_renderer_destroy(studio->renderer);
    for (size_t i = 0; i < COUNT(studio->props); i++)
        prop_destroy(&studio->props[i]);
    free(studio->meshes);
    free(studio->lights);
    free(studio->strands);
    free(studio->hair);
    free(studio->pixels);
}

static mane_picture_def describe_picture(const struct scene *scene, struct view view) {
    mane_picture_def picture = mane_default_picture_def();
    picture.width = scene->camera.size[0];
    picture.height = scene->camera.size[1];
    picture.camera = seen_from(view.target, view.position);
    picture.target = v3_splat(0);
    picture.fov = scene->camera.fov * (float)(MN_PI / 180);
    picture.shutter = scene->camera.shutter;
    picture.pool_color = scene->pool_color;
    picture.background = scene->background.color;
    picture.transparent = scene->background.transparent;
    if (scene->floor.present)
        picture.floor = scene->floor.surface.transparent ? MANE_SHADOW_FLOOR : MANE_MATT_FLOOR;
    picture.floor_height = scene->floor.present ? (float)(scene->floor.height - view.target.y) : 0;
    picture.floor_color = scene->floor.surface.color;
    return picture;
}

static mane_light light_seen_from(mane_dvec3 origin, mane_light light) {
    if (light.kind == MANE_POINT_LIGHT)
        light.place = seen_from(origin, (mane_dvec3){light.place.x, light.place.y, light.place.z});
    return light;
}

static void stage_water(struct studio *studio, const struct simulation *simulation,
                        mane_dvec3 origin, mane_picture_def *picture) {
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        studio->hair[i].wetness = simulation->hair[i].wetness;
    picture->drops = simulation->drops;
    picture->drop_count = simulation->drop_count;
    picture->pools = studio->pools;
    picture->pool_count = scene_pools_at(simulation->scene, simulation->time, studio->pools);
    for (uint32_t i = 0; i < picture->pool_count; i++)
        studio->pools[i].center = measured_from(origin, studio->pools[i].center);
}

mane_picture_def studio_stage(struct studio *studio, const struct simulation *simulation,
                              struct view view) {
    const struct scene *scene = simulation->scene;
    if (simulation->assets->rig)
        rig_shape(simulation->assets->rig, simulation->time, &studio->props[0].shape);
    for (size_t i = 0; i < COUNT(studio->props); i++)
        prop_pose(&studio->props[i], simulation->time, view.target);
    for (uint32_t i = 0; i < scene->lights.count; i++)
        studio->lights[i] = light_seen_from(view.target, scene->lights.items[i]);
    mane_picture_def picture = describe_picture(scene, view);
    picture.hair = studio->hair;
    picture.hair_count = scene->hair.count;
    picture.meshes = studio->meshes;
    picture.mesh_count = studio->mesh_count;
    picture.lights = scene->lights.items ? studio->lights : NULL;
    picture.light_count = scene->lights.count;
    stage_water(studio, simulation, view.target, &picture);
    return picture;
}

bool studio_draw(struct studio *studio, struct simulation *simulation) {
    if (studio->time == simulation->time)
        return true;
    const struct scene *scene = simulation->scene;
    studio->time = simulation->time;
    struct view view = view_at(&studio->framing, scene, simulation->assets, studio->time);
    if (!simulation_read(simulation, view.target, true))
        return false;

    double start = seconds_now();
    mane_picture_def picture = studio_stage(studio, simulation, view);
    mane_error error;
    if (mane_render(studio->renderer, &picture, studio->pixels, 4 * (size_t)picture.width, &error))
        return fail_with(scene->name, &error);
    studio->seconds += seconds_now() - start;
    return true;
}
