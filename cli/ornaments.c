#include "ornaments.h"

#include "motion.h"
#include "salons.h"

#include <stdlib.h>

// The atlas gives a UV to each corner, so no triangle shares a vertex.
static bool dress(struct model *wearer, const struct model *model, const struct ornament *prop,
                  const struct simulation *simulation) {
    if (!has_locks(simulation))
        return fail_at(prop->wears, "needs a hair with the key \"locks\"");
    uint32_t corners = 3 * model->triangle_count;
    model_reserve(wearer, corners, model->triangle_count);
    wearer->vertex_count = corners;
    wearer->triangle_count = model->triangle_count;
    wearer->uvs = allocate(corners, sizeof *wearer->uvs);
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
    const struct figure *figures = simulation->assets->figures + scene->accessories.count;
    *ornaments = (struct ornaments){.wearers = allocate(scene->props.count, sizeof(struct model)),
                                    .wearer_count = scene->props.count};
    for (uint32_t i = 0; i < scene->props.count; i++)
        if (scene->props.items[i].wears &&
            !dress(&ornaments->wearers[i], &figures[i].model, &scene->props.items[i], simulation))
            return false;
    return true;
}

static void clear(struct ornaments *ornaments) {
    while (ornaments->count)
        prop_destroy(&ornaments->props[--ornaments->count]);
    free(ornaments->atlas.pixels);
    ornaments->atlas.pixels = NULL;
}

void ornaments_destroy(struct ornaments *ornaments) {
    clear(ornaments);
    for (uint32_t i = 0; i < ornaments->wearer_count; i++)
        model_free(&ornaments->wearers[i]);
    free(ornaments->wearers);
    free(ornaments->props);
}

static void add(struct ornaments *ornaments, const struct body *body, const struct figure *figure,
                affine transform) {
    ornaments->props = reallocate(ornaments->props, ornaments->count + 1, sizeof(struct prop));
    struct prop *prop = &ornaments->props[ornaments->count++];
    *prop = prop_create(body, &figure->model, &figure->paint);
    prop_pose(prop, transform);
}

static void add_wearer(struct ornaments *ornaments, const struct simulation *simulation,
                       uint32_t index, affine transform) {
    struct image *atlas = &ornaments->atlas;
    if (!atlas->pixels)
        *atlas = draw_atlas(simulation);
    // The renderer repeats a texture both ways, and the tips must not run into the roots.
    struct model *model = &ornaments->wearers[index];
    float edge = 0.5f / (float)atlas->height;
    for (uint32_t i = 0; i < model->vertex_count; i++)
        model->uvs[i].y = f_clamp(model->uvs[i].y, edge, 1 - edge);
    struct body body = simulation->scene->props.items[index].body;
    body.surface.color = v3_splat(1);
    body.surface.texture = (mane_texture){atlas->width, atlas->height, atlas->pixels};
    add(ornaments, &body, &(struct figure){.model = *model}, transform);
}

void ornaments_stage(struct ornaments *ornaments, const struct simulation *simulation,
                     mane_dvec3 origin) {
    const struct scene *scene = simulation->scene;
    const struct figure *figures = simulation->assets->figures;
    clear(ornaments);
    for (uint32_t i = 0; i < scene->props.count; i++) {
        const struct ornament *prop = &scene->props.items[i];
        affine transform = pose_seen_from(origin, pose_of_key(&prop->body, &prop->place));
        if (prop->wears)
            add_wearer(ornaments, simulation, i, transform);
        else
            add(ornaments, &prop->body, &figures[scene->accessories.count + i], transform);
    }
    vec3 scale = v3_splat(size_of_scale(pose_at(&scene->body, simulation->time).scale));
    for (uint32_t hair = 0; hair < scene->hair.count; hair++)
        for (uint32_t i = 0; i < simulation->hair[hair].accessory_count; i++) {
            const mane_accessory *worn = &simulation->hair[hair].accessories[i];
            if (worn->kind < scene->accessories.count)
                add(ornaments, &scene->accessories.items[worn->kind].body, &figures[worn->kind],
                    affine_from(scale, worn->rotation, worn->position));
        }
}
