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
    if (hair->file) // Its widths and opacities are too often junk to draw with.
        strands.widths = strands.opacities = NULL;
    if (hair->has_color || !has_real_colors(&strands))
        strands.colors = NULL;
    return strands;
}

// A body with no mesh shows its colliders.
static struct prop make_prop(const struct body *body, const struct model *mesh) {
    struct prop prop = {.body = body};
    affine same = affine_identity();
    model_transform(&prop.shape, mesh, &same);
    for (uint32_t i = 0; !mesh->triangle_count && i < body->colliders.count; i++)
        model_add_collider(&prop.shape, &body->colliders.items[i]);
    return prop;
}

bool studio_create(struct studio *studio, const struct simulation *simulation,
                   const struct assets *assets, const struct options *options) {
    const struct scene *scene = simulation->scene;
    *studio = (struct studio){
        .props = {make_prop(&scene->body, &assets->body),
                  make_prop(&scene->surroundings, &(struct model){0})},
        .strands = allocate(scene->hair.count, sizeof *studio->strands),
        .hair = allocate(scene->hair.count, sizeof *studio->hair),
        .pixels = allocate((size_t)scene->camera.size[0] * scene->camera.size[1], 4),
        .time = -1,
    };
    studio->framing = frame_scene(scene, assets, &studio->props[0].shape);
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        studio->strands[i] = strands_to_draw(simulation->hair[i].posed, &scene->hair.items[i]);
        studio->hair[i] = (mane_drawn_hair){&studio->strands[i], &simulation->hair[i].look,
                                            mane_hair_strands(simulation->hair[i].hair)->points};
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
    for (size_t i = 0; i < COUNT(studio->props); i++) {
        model_free(&studio->props[i].shape);
        model_free(&studio->props[i].posed);
    }
    free(studio->strands);
    free(studio->hair);
    free(studio->pixels);
}

// Everything is placed relative to the camera's target, where floats are finest.
static mane_picture_def describe_picture(const struct scene *scene, struct view view) {
    mane_picture_def picture = mane_default_picture_def();
    picture.width = scene->camera.size[0];
    picture.height = scene->camera.size[1];
    picture.camera = seen_from(view.target, view.position);
    picture.target = v3_splat(0);
    picture.fov = scene->camera.fov * (float)(MN_PI / 180);
    picture.background = scene->background.color;
    picture.transparent = scene->background.transparent;
    picture.lights = scene->lights.items;
    picture.light_count = scene->lights.count;
    return picture;
}

bool studio_draw(struct studio *studio, struct simulation *simulation) {
    if (studio->time == simulation->time)
        return true;
    const struct scene *scene = simulation->scene;
    studio->time = simulation->time;
    struct view view = view_at(&studio->framing, scene, simulation->assets, studio->time);
    if (!simulation_read(simulation, view.target))
        return false;

    double start = seconds_now();
    if (simulation->assets->rig)
        rig_shape(simulation->assets->rig, studio->time, &studio->props[0].shape);
    mane_mesh meshes[COUNT(studio->props)];
    mane_drawn_mesh drawn[COUNT(studio->props)];
    mane_picture_def picture = describe_picture(scene, view);
    picture.hair = studio->hair;
    picture.hair_count = scene->hair.count;
    picture.meshes = drawn;
    for (size_t i = 0; i < COUNT(studio->props); i++) {
        struct prop *prop = &studio->props[i];
        affine transform = pose_seen_from(view.target, pose_at(prop->body, studio->time));
        model_transform(&prop->posed, &prop->shape, &transform);
        meshes[i] = model_view(&prop->posed);
        if (meshes[i].triangle_count)
            drawn[picture.mesh_count++] = (mane_drawn_mesh){&meshes[i], &prop->body->surface};
    }
    mane_error error;
    if (mane_render(studio->renderer, &picture, studio->pixels, 4 * (size_t)picture.width, &error))
        return fail_with(scene->name, &error);
    studio->seconds += seconds_now() - start;
    return true;
}
