#include "ornaments.h"

#include "scene/keys/motion.h"
#include "scene/play/salons.h"

// The atlas gives a UV to each corner, so no triangle shares a vertex.
static bool dress(struct model *wearer, const struct model *model, const struct ornament *prop,
                  const struct simulation *simulation) {
    if (!has_locks(simulation))
        return fail_at(prop->wears, "needs a hair with the key \"locks\"");
    uint32_t corners = 3 * model->triangle_count;
    wearer->arena = model->arena;
    model_reserve(wearer, corners, model->triangle_count);
    wearer->vertex_count = corners;
    wearer->triangle_count = model->triangle_count;
    wearer->uvs = arena_allocate(model->arena, corners, sizeof *wearer->uvs);
    for (uint32_t i = 0; i < corners; i++) {
        wearer->positions[i] = model->positions[model->indices[i]];
        wearer->normals[i] = model->normals[model->indices[i]];
        wearer->indices[i] = i;
    }
    mane_atlas_def def = prop->atlas;
    if (!node_child(prop->wears, "center"))
        def.center = box_center(box_of(model->positions, model->vertex_count));
    mane_mesh mesh = model_view(model);
    mane_error error;
    return !mane_atlas_uvs(&def, &mesh, wearer->uvs, &error) ||
           fail_at(prop->wears, "cannot be done: %s", error.message);
}

bool ornaments_create(struct ornaments *ornaments, const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    const struct ornament_mesh *meshes =
        simulation->assets->ornament_meshes + scene->accessories.count;
    *ornaments = (struct ornaments){
        .arena = scene->arena,
        .wearers = arena_allocate(scene->arena, scene->props.count, sizeof(struct model))};
    for (uint32_t i = 0; i < scene->props.count; i++)
        if (scene->props.items[i].wears &&
            !dress(&ornaments->wearers[i], &meshes[i].model, &scene->props.items[i], simulation))
            return false;
    return true;
}

static void clear(struct ornaments *ornaments) {
    while (ornaments->count)
        prop_destroy(&ornaments->props[--ornaments->count]);
    arena_release((void *)ornaments->atlas.pixels);
    ornaments->atlas.pixels = NULL;
}

static void add(struct ornaments *ornaments, const struct body *body,
                const struct ornament_mesh *mesh, affine transform) {
    ornaments->props =
        arena_resize(ornaments->arena, ornaments->props, ornaments->count + 1, sizeof(struct prop));
    struct prop *prop = &ornaments->props[ornaments->count++];
    *prop = prop_create(body, &mesh->model, &mesh->paint);
    prop_pose(prop, transform);
}

static void add_wearer(struct ornaments *ornaments, const struct simulation *simulation,
                       uint32_t index, affine transform) {
    mane_texture *atlas = &ornaments->atlas;
    if (!atlas->pixels)
        draw_atlas(simulation, atlas);
    // The renderer repeats a texture both ways, and the tips must not run into the roots.
    struct model *model = &ornaments->wearers[index];
    float edge = 0.5f / (float)atlas->height;
    for (uint32_t i = 0; i < model->vertex_count; i++)
        model->uvs[i].y = f_clamp(model->uvs[i].y, edge, 1 - edge);
    struct body body = simulation->scene->props.items[index].body;
    body.surface.color = v3_splat(1);
    body.surface.texture = *atlas;
    add(ornaments, &body, &(struct ornament_mesh){.model = *model}, transform);
}

void ornaments_place(struct ornaments *ornaments, const struct simulation *simulation,
                     mane_dvec3 origin) {
    const struct scene *scene = simulation->scene;
    const struct ornament_mesh *meshes = simulation->assets->ornament_meshes;
    clear(ornaments);
    for (uint32_t i = 0; i < scene->props.count; i++) {
        const struct ornament *prop = &scene->props.items[i];
        affine transform = pose_seen_from(origin, pose_of_key(&prop->body, &prop->place));
        if (prop->wears)
            add_wearer(ornaments, simulation, i, transform);
        else
            add(ornaments, &prop->body, &meshes[scene->accessories.count + i], transform);
    }
    vec3 scale = v3_splat(size_of_scale(pose_at(&scene->body, simulation->time).scale));
    for (uint32_t hair = 0; hair < scene->hair.count; hair++)
        for (uint32_t i = 0; i < simulation->hair[hair].accessory_count; i++) {
            const mane_accessory *worn = &simulation->hair[hair].accessories[i];
            if (worn->kind < scene->accessories.count)
                add(ornaments, &scene->accessories.items[worn->kind].body, &meshes[worn->kind],
                    affine_from(scale, worn->rotation, worn->position));
        }
}
