#include "studio.h"

#include "grooms.h"
#include "motion.h"
#include "salons.h"
#include "stopwatch.h"

#include <stdlib.h>

static bool load_image(const char *path, struct image *image) {
    if (path)
        *image = image_read(path);
    return !path || image->pixels || fail("%s: cannot read it as an image: %s", path, image->fault);
}

static bool seat(struct sitter *sitter, const struct hair *hair) {
    return load_image(hair->locks.tip_mask, &sitter->tip_mask) &&
           load_image(hair->locks.pattern, &sitter->pattern);
}

static void list_pieces(struct studio *studio, const struct prop *props, size_t count) {
    for (size_t k = 0; k < count; k++) {
        const struct prop *prop = &props[k];
        studio->meshes = reallocate(studio->meshes, (size_t)studio->mesh_count + prop->piece_count,
                                    sizeof *studio->meshes);
        for (uint32_t i = 0; i < prop->piece_count; i++)
            studio->meshes[studio->mesh_count++] =
                (mane_drawn_mesh){&prop->pieces[i].mesh, &prop->pieces[i].surface};
    }
}

bool studio_create(struct studio *studio, const struct simulation *simulation,
                   const struct assets *assets, const struct options *options) {
    const struct scene *scene = simulation->scene;
    *studio = (struct studio){
        .framing = frame_scene(scene, assets),
        .props = {prop_create(&scene->body, &assets->body, &assets->paint),
                  prop_create(&scene->surroundings, &(struct model){0}, &(struct paint){0})},
        .sitters = allocate(scene->hair.count, sizeof *studio->sitters),
        .sitter_count = scene->hair.count,
        .hair = allocate(scene->hair.count, 2 * sizeof *studio->hair),
        .locks = allocate(scene->hair.count, 2 * sizeof *studio->locks),
        .lights = allocate(scene->lights.count, sizeof *studio->lights),
        .time = -1,
    };
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (!seat(&studio->sitters[i], &scene->hair.items[i]))
            return false;
    if (!ornaments_create(&studio->ornaments, simulation))
        return false;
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
    ornaments_destroy(&studio->ornaments);
    for (uint32_t i = 0; i < studio->sitter_count; i++) {
        free(studio->sitters[i].tip_mask.pixels);
        free(studio->sitters[i].pattern.pixels);
    }
    free(studio->sitters);
    free(studio->locks);
    free(studio->hair);
    free(studio->pixels);
}

static mane_picture_def describe_picture(const struct scene *scene, struct view view) {
    mane_picture_def picture = picture_from(&scene->camera, view);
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

static mane_strands strands_to_draw(mane_strands strands, const struct simulated_hair *made) {
    if (!made->has_opacities)
        strands.opacities = NULL;
    if (!made->has_widths)
        strands.widths = NULL;
    if (!made->has_colors)
        strands.colors = NULL;
    return strands;
}

static mane_texture texture_of(const struct image *image) {
    return (mane_texture){image->width, image->height, image->pixels};
}

// The look's lengths and its direction go with the body.
static mane_lock_look lock_look_of(const struct sitter *sitter, const struct hair *hair,
                                   mane_pose pose) {
    mane_lock_look look = hair->locks.look;
    look.tip_mask = texture_of(&sitter->tip_mask);
    look.pattern = texture_of(&sitter->pattern);
    look.facing = q_rotate(pose.rotation, look.facing);
    float *lengths[] = {&look.width, &look.tip_length, &look.root_fade, &look.outline,
                        &look.pattern_length};
    for (size_t i = 0; i < COUNT(lengths); i++)
        *lengths[i] *= size_of_scale(pose.scale);
    return look;
}

// It keeps the place of locks among the hair, and is not drawn.
static const mane_strands bare_root = {sizeof bare_root, 1, (const uint32_t[]){0, 1},
                                       .points = &(const vec3){0}};

static void stage_hair(struct studio *studio, const struct simulation *simulation, uint32_t index,
                       mane_dvec3 origin, mane_picture_def *picture) {
    const struct hair *hair = &simulation->scene->hair.items[index];
    const struct simulated_hair *made = &simulation->hair[index];
    struct sitter *sitter = &studio->sitters[index];
    bool locks = are_locks(made);
    sitter->strands = strands_to_draw(made->posed, made);
    if (made->salon)
        sitter->clippings = strands_to_draw(*mane_salon_clippings(made->salon, origin), made);
    if (!locks) {
        studio->hair[index] =
            (mane_drawn_hair){&sitter->strands, &made->look, rest_points_of(made), made->wetness};
        if (sitter->clippings.count)
            studio->hair[picture->hair_count++] =
                (mane_drawn_hair){.strands = &sitter->clippings, .look = &made->look};
        return;
    }
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    affine to_view = pose_seen_from(origin, pose);
    sitter->lock_look = lock_look_of(sitter, hair, pose);
    mane_drawn_locks drawn = {.strands = &sitter->clippings,
                              .look = &sitter->lock_look,
                              .middle = affine_point(&to_view, made->center)};
    if (sitter->clippings.count)
        studio->locks[picture->lock_set_count++] = drawn;
    drawn.strands = &sitter->strands;
    drawn.paint = mane_salon_lock_paint(made->salon);
    drawn.wetness = made->wetness;
    studio->locks[picture->lock_set_count++] = drawn;
    studio->hair[index] = (mane_drawn_hair){.strands = &bare_root};
}

static void stage_meshes(struct studio *studio, const struct simulation *simulation,
                         mane_dvec3 origin) {
    const struct scene *scene = simulation->scene;
    struct model *shape = &studio->props[0].shape;
    if (body_deforms(simulation->assets))
        playback_read(simulation->assets->playback, simulation->time, shape->positions,
                      shape->normals);
    prop_pose(&studio->props[0], pose_seen_from(origin, pose_at(&scene->body, simulation->time)));
    prop_pose(&studio->props[1], pose_seen_from(origin, mane_default_pose()));
    ornaments_stage(&studio->ornaments, simulation, origin);
    studio->mesh_count = 0;
    list_pieces(studio, studio->props, COUNT(studio->props));
    list_pieces(studio, studio->ornaments.props, studio->ornaments.count);
}

static void stage_water(struct studio *studio, const struct simulation *simulation,
                        mane_dvec3 origin, mane_picture_def *picture) {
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
    stage_meshes(studio, simulation, view.target);
    for (uint32_t i = 0; i < scene->lights.count; i++)
        studio->lights[i] = light_seen_from(view.target, scene->lights.items[i]);
    mane_picture_def picture = describe_picture(scene, view);
    picture.hair = studio->hair;
    picture.hair_count = scene->hair.count;
    picture.locks = studio->locks;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        stage_hair(studio, simulation, i, view.target, &picture);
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

    if (!studio->pixels)
        studio->pixels = allocate((size_t)scene->camera.size[0] * scene->camera.size[1], 4);
    double start = seconds_now();
    mane_picture_def picture = studio_stage(studio, simulation, view);
    mane_error error;
    if (mane_render(studio->renderer, &picture, studio->pixels, 4 * (size_t)picture.width, &error))
        return fail_with(scene->name, &error);
    studio->seconds += seconds_now() - start;
    return true;
}
