#include "cards/views.h"

#include "base/error.h"

#define FOCAL (2.2f * MN_VIEW_SIDE) // pixels

mn_pixel mn_sum_of_pixels(const mn_pixel *pixels) {
    mn_pixel sum = {0};
    for (uint32_t i = 0; i < MN_VIEW_PIXELS; i++)
        sum = mn_add_pixel(sum, pixels[i]);
    return sum;
}

void mn_rasterise(const mn_view *view, const mane_mesh *mesh, uint32_t triangle,
                  const float *depths, mn_fragment_fn *visit, void *context) {
    vec3 places[3], values[3];
    for (int k = 0; k < 3; k++) {
        uint32_t vertex = mesh->indices[3 * (size_t)triangle + k];
        vec3 p = affine_point(&view->from_world, mesh->positions[vertex]);
        mane_vec2 uv = mesh->uvs ? mesh->uvs[vertex] : (mane_vec2){0, 0};
        if (!(p.z > 0))
            return;
        float middle = (MN_VIEW_SIDE - 1) / 2.0f;
        places[k] = v3(middle + FOCAL * p.x / p.z, middle + FOCAL * p.y / p.z, 1);
        values[k] = v3(uv.x, uv.y, p.z);
    }
    affine to_weights = affine_inverse(&(affine){places[0], places[1], places[2], {0, 0, 0}});
    box b = box_overlap(box_of(places, 3), (box){v3_splat(0), v3_splat(MN_VIEW_SIDE - 1)});
    if (box_is_empty(b))
        return;
    for (uint32_t y = (uint32_t)ceilf(b.low.y); (float)y <= b.high.y; y++)
        for (uint32_t x = (uint32_t)ceilf(b.low.x); (float)x <= b.high.x; x++) {
            vec3 w = affine_vector(&to_weights, v3((float)x, (float)y, 1));
            vec3 value = affine_vector(&(affine){values[0], values[1], values[2], {0, 0, 0}}, w);
            if (w.x >= 0 && w.y >= 0 && w.z >= 0 && value.z < depths[y * MN_VIEW_SIDE + x])
                visit(context, y * MN_VIEW_SIDE + x, value);
        }
}

static void keep_depth(void *context, uint32_t pixel, vec3 value) {
    ((float *)context)[pixel] = value.z;
}

static mane_status view_strands(mn_view *view, mane_renderer *renderer, const mane_cards_def *def,
                                vec3 camera, vec3 target, mane_error *error) {
    mane_surface holdout = mane_default_surface();
    holdout.holdout = true;
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = MN_VIEW_SIDE;
    picture.fov = 2 * atanf(MN_VIEW_SIDE / (2 * FOCAL));
    picture.transparent = true;
    picture.camera = camera;
    picture.target = target;
    picture.hair = def->hair;
    picture.hair_count = def->hair_count;
    picture.meshes = &(mane_drawn_mesh){def->head, &holdout};
    picture.mesh_count = def->head != NULL;
    picture.lights = &(mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
    picture.light_count = 1;

    vec3 ahead = v3_unit(v3_sub(target, camera)), right = v3_unit(v3_cross(ahead, v3(0, 1, 0)));
    view->from_world = affine_inverse(&(affine){right, v3_cross(ahead, right), ahead, camera});
    for (uint32_t i = 0; i < MN_VIEW_PIXELS; i++)
        view->head_depths[i] = INFINITY;
    for (uint32_t i = 0; def->head && i < def->head->triangle_count; i++)
        mn_rasterise(view, def->head, i, view->head_depths, keep_depth, view->head_depths);
    return mane_render_linear(renderer, &picture, (float *)view->strands,
                              MN_VIEW_SIDE * sizeof(mn_pixel), error);
}

mane_status mn_view_strands(mn_view *views, const mane_cards_def *def, box bounds,
                            mane_error *error) {
    mane_renderer *renderer;
    mane_renderer_def made = {sizeof made, def->threads, .tasks = def->tasks,
                              .allocator = def->allocator};
    MN_TRY(mane_renderer_create(&made, &renderer, error));
    mane_status status = MANE_OK;
    float distance = 2.5f * f_max(v3_largest(box_size(bounds)), 1e-3f);
    for (int i = 0; status == MANE_OK && i < MN_VIEWS; i++) {
        float turn = 2 * (float)MN_PI * (float)i / MN_VIEWS;
        vec3 back = v3(sinf(turn), i % 2 ? 0.35f : 0.05f, cosf(turn));
        status = view_strands(&views[i], renderer, def, v3_step(box_center(bounds), back, distance),
                              box_center(bounds), error);
    }
    mane_renderer_destroy(renderer);
    return status;
}
