#include "draw_list.h"

#include "flatten.h"
#include "scene/assets/measures.h"
#include "scene/keys/motion.h"
#include "scene/play/salons.h"

static bool load_image(struct arena *arena, const char *path, mane_texture *image) {
    mane_error fault;
    return !path || request_image(arena, path, NULL, 0, false, image, &fault) ||
           fail_in(arena, "%s: cannot read it as an image: %s", path, fault.message);
}

static bool load_lock_images(struct hair_drawable *drawable, const struct hair *hair) {
    return load_image(hair->arena, hair->locks.tip_mask, &drawable->tip_mask) &&
           load_image(hair->arena, hair->locks.pattern, &drawable->pattern);
}

static bool load_environment(struct draw_list *list, const struct light *light) {
    mane_environment_def def = mane_default_environment_def();
    def.strength = light->def.strength;
    def.rotation = light->rotation;
    mane_request *request = request_hdr_image(list->arena, light->image, &def.image);
    if (!request)
        return false;
    list->environment = arena_allocate(list->arena, 1, sizeof *list->environment);
    mane_error error;
    bool ok = !mane_environment_reduce(&def, list->environment, &error) ||
              fail_about(list->arena, light->image, &error);
    arena_release(request);
    return ok;
}

static void list_pieces(struct draw_list *list, const struct prop *props, size_t count) {
    for (size_t k = 0; k < count; k++) {
        const struct prop *prop = &props[k];
        list->meshes =
            arena_resize(list->arena, list->meshes, (size_t)list->mesh_count + prop->piece_count,
                         sizeof *list->meshes);
        for (uint32_t i = 0; i < prop->piece_count; i++)
            list->meshes[list->mesh_count++] =
                (mane_drawn_mesh){&prop->pieces[i].mesh, &prop->pieces[i].surface};
    }
}

struct prop create_hair_mesh(const struct scene *scene, const struct hair *hair,
                             const struct modelled *modelled) {
    struct body keys = {.surface = mane_default_surface()};
    keys.surface.toon = scene->body.surface.toon;
    keys.surface.toon_outline = scene->body.surface.toon_outline;
    keys.surface.color = color_of_look(&hair->look);
    keys.surface.subsurface = 0;
    keys.surface.sheen = 0.8f;
    keys.surface.head = false;
    struct prop prop = prop_create(&keys, &modelled->model, &modelled->paint);
    for (uint32_t i = 0; hair->has_color && i < prop.piece_count; i++)
        prop.pieces[i].surface.color = keys.surface.color;
    return prop;
}

bool draw_list_create(struct draw_list *list, const struct simulation *simulation) {
    const struct assets *assets = simulation->assets;
    const struct scene *scene = simulation->scene;
    *list = (struct draw_list){
        .arena = scene->arena,
        .framing = frame_scene(scene, assets),
        .props = {prop_create(&scene->body, &assets->body, &assets->paint),
                  prop_create(&scene->surroundings, &(struct model){.arena = scene->arena},
                              &(struct paint){0})},
        .drawables = arena_allocate(scene->arena, scene->hair.count, sizeof *list->drawables),

        .hair = arena_allocate(scene->arena, scene->hair.count, 2 * sizeof *list->hair),
        .locks = arena_allocate(scene->arena, scene->hair.count, 2 * sizeof *list->locks),
        .lights = arena_allocate(scene->arena, scene->lights.count, sizeof *list->lights),

    };
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (!load_lock_images(&list->drawables[i], &scene->hair.items[i]))
            return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (scene->hair.items[i].mesh)
            list->drawables[i].mesh =
                create_hair_mesh(scene, &scene->hair.items[i], &assets->modelled[i]);
    for (uint32_t i = 0; i < scene->lights.count; i++)
        if (scene->lights.items[i].image && !load_environment(list, &scene->lights.items[i]))
            return false;
    return ornaments_create(&list->ornaments, simulation);
}

static mane_picture_def describe_picture(const struct scene *scene, mane_scene_view view) {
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

static void list_lights(struct draw_list *list, const struct scene *scene, mane_dvec3 origin,
                        mane_picture_def *picture) {
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        mane_light light = scene->lights.items[i].def;
        if (light.kind == MANE_POINT_LIGHT)
            light.place =
                seen_from(origin, (mane_dvec3){light.place.x, light.place.y, light.place.z});
        if (!scene->lights.items[i].image)
            list->lights[picture->light_count++] = light;
    }
    picture->lights = scene->lights.items ? list->lights : NULL;
    picture->environment = list->environment;
}

mane_strands strands_to_draw(mane_strands strands, const struct simulated_hair *made) {
    if (!made->has_opacities)
        strands.opacities = NULL;
    if (!made->has_widths)
        strands.widths = NULL;
    if (!made->has_colors)
        strands.colors = NULL;
    return strands;
}

// The look's lengths and its direction go with the body.
static mane_lock_look lock_look_of(const struct hair_drawable *drawable, const struct hair *hair,
                                   mane_pose pose) {
    mane_lock_look look = hair->locks.look;
    look.tip_mask = drawable->tip_mask;
    look.pattern = drawable->pattern;
    look.facing = q_rotate(pose.rotation, look.facing);
    float *lengths[] = {&look.width, &look.tip_length, &look.root_fade, &look.outline,
                        &look.pattern_length};
    for (size_t i = 0; i < COUNT(lengths); i++)
        *lengths[i] *= size_of_scale(pose.scale);
    return look;
}

// It keeps the place of locks and of modelled hair among the hair, and is not drawn.
static const mane_strands bare_root = {sizeof bare_root, 1, (const uint32_t[]){0, 1},
                                       .points = &(const vec3){0}};

static void list_hair(struct draw_list *list, const struct simulation *simulation, uint32_t index,
                      mane_dvec3 origin, mane_picture_def *picture) {
    const struct hair *hair = &simulation->scene->hair.items[index];
    const struct simulated_hair *made = &simulation->hair[index];
    struct hair_drawable *drawable = &list->drawables[index];
    if (is_modelled(hair)) {
        list->hair[index] = (mane_drawn_hair){.strands = &bare_root, .look = &made->look};
        return;
    }
    bool locks = are_locks(made);
    drawable->strands = strands_to_draw(made->posed, made);
    if (made->salon)
        drawable->clippings =
            strands_to_draw(mane_strands_copy(mane_salon_clippings(made->salon, origin)), made);
    if (!locks) {
        list->hair[index] =
            (mane_drawn_hair){&drawable->strands, &made->look, rest_points_of(made), made->wetness};
        drawable->clipping_look = made->look;
        drawable->clipping_look.scalp_shade = 0; // they are rooted in nothing
        if (drawable->clippings.count)
            list->hair[picture->hair_count++] = (mane_drawn_hair){.strands = &drawable->clippings,
                                                                  .look = &drawable->clipping_look};
        return;
    }
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    affine to_view = pose_seen_from(origin, pose);
    drawable->lock_look = lock_look_of(drawable, hair, pose);
    mane_drawn_locks drawn = {.strands = &drawable->clippings,
                              .look = &drawable->lock_look,
                              .middle = affine_point(&to_view, made->center)};
    if (drawable->clippings.count)
        list->locks[picture->lock_set_count++] = drawn;
    drawn.strands = &drawable->strands;
    drawn.paint = mane_salon_lock_paint(made->salon);
    drawn.wetness = made->wetness;
    list->locks[picture->lock_set_count++] = drawn;
    list->hair[index] = (mane_drawn_hair){.strands = &bare_root};
}

static void list_meshes(struct draw_list *list, const struct simulation *simulation,
                        mane_dvec3 origin) {
    const struct scene *scene = simulation->scene;
    struct model *shape = &list->props[0].shape;
    affine to_view = pose_seen_from(origin, pose_at(&scene->body, simulation->time));
    if (body_deforms(simulation->assets) && own_hair_of(scene) == scene->hair.count)
        playback_read(simulation->assets->playback, simulation->time, shape->positions,
                      shape->normals);
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        struct prop *mesh = &list->drawables[i].mesh;
        struct model *driven = mesh->piece_count ? &mesh->shape : shape;
        if (simulation->assets->modelled[i].made)
            (void)mane_modelled_read_vertices(simulation->assets->modelled[i].made,
                                              driven->positions, driven->normals,
                                              driven->vertex_count, NULL);
        prop_pose(mesh, to_view);
    }
    prop_pose(&list->props[0], to_view);
    prop_pose(&list->props[1], pose_seen_from(origin, mane_default_pose()));
    ornaments_place(&list->ornaments, simulation, origin);
    list->mesh_count = 0;
    list_pieces(list, &list->props[0], 1);
    for (uint32_t i = 0; i < scene->hair.count; i++)
        list_pieces(list, &list->drawables[i].mesh, 1);
    list_pieces(list, &list->props[1], 1);
    list_pieces(list, list->ornaments.props, list->ornaments.count);
}

static void list_water(struct draw_list *list, const struct simulation *simulation,
                       mane_dvec3 origin, mane_picture_def *picture) {
    picture->drops = simulation->drops;
    picture->drop_count = simulation->drop_count;
    picture->pools = list->pools;
    picture->pool_count = scene_pools_at(simulation->scene, simulation->time, list->pools);
    for (uint32_t i = 0; i < picture->pool_count; i++)
        list->pools[i].center = measured_from(origin, list->pools[i].center);
}

mane_picture_def draw_list_fill(struct draw_list *list, const struct simulation *simulation,
                                mane_scene_view view) {
    const struct scene *scene = simulation->scene;
    list_meshes(list, simulation, view.target);
    mane_picture_def picture = describe_picture(scene, view);
    picture.hair = list->hair;
    picture.hair_count = scene->hair.count;
    picture.locks = list->locks;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        list_hair(list, simulation, i, view.target, &picture);
    picture.meshes = list->meshes;
    picture.mesh_count = list->mesh_count;
    list_lights(list, scene, view.target, &picture);
    list_water(list, simulation, view.target, &picture);
    return picture;
}
