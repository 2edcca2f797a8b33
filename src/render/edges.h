// A triangle as the camera's rays meet it (Olano and Greer, 1997). Nothing is divided by a corner's
// depth, so that a triangle may reach behind the camera without being clipped.
#ifndef MN_EDGES_H
#define MN_EDGES_H

#include "render/frame.h"
#include "render/texture.h"

// At pixel (x, y) from the origin, corner k has the weight edges[k] · (x, y, 1). Inside the
// triangle no weight is negative, and the depth is `volume` over their sum.
typedef struct mn_edges {
    vec3 edges[3];
    float volume;
} mn_edges;

static inline void mn_corners_in_view(const mn_frame *frame, uint32_t triangle, vec3 corners[3]) {
    const mn_triangles *all = &frame->triangles;
    for (int k = 0; k < 3; k++)
        corners[k] =
            mn_to_view(&frame->scene.camera, all->positions[all->triangles[triangle].corners[k]]);
}

// In doubles, since a small, far triangle is the difference of nearly equal products.
static inline mn_edges mn_edges_of(const mn_camera *camera, const vec3 corners[3], float origin_x,
                                   float origin_y) {
    double planes[3][3];
    for (int k = 0; k < 3; k++) {
        vec3 a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
        planes[k][0] = (double)a.y * b.z - (double)a.z * b.y;
        planes[k][1] = (double)a.z * b.x - (double)a.x * b.z;
        planes[k][2] = (double)a.x * b.y - (double)a.y * b.x;
    }
    double volume =
        planes[0][0] * corners[0].x + planes[0][1] * corners[0].y + planes[0][2] * corners[0].z;
    double sign = volume < 0 ? -1 : 1;
    double x = origin_x - camera->center.x, y = origin_y - camera->center.y;
    mn_edges result = {.volume = (float)(fabs(volume) * camera->focal)};
    for (int k = 0; k < 3; k++) {
        double at_origin = planes[k][0] * x + planes[k][1] * y + planes[k][2] * camera->focal;
        result.edges[k] = v3((float)(sign * planes[k][0]), (float)(sign * planes[k][1]),
                             (float)(sign * at_origin));
    }
    return result;
}

// The weights of a triangle's corners at a pixel, before they are made to sum to 1.
static inline vec3 mn_weights_at(const mn_edges *e, float x, float y) {
    vec3 ray = v3(x, y, 1);
    return v3(v3_dot(e->edges[0], ray), v3_dot(e->edges[1], ray), v3_dot(e->edges[2], ray));
}

static inline vec3 mn_summing_to_one(vec3 weights) {
    return v3_scale(weights, 1 / f_max(weights.x + weights.y + weights.z, 1e-30f));
}

// `uvs` is from mn_uv_map.
static inline mn_footprint mn_footprint_at(const mn_edges *e, const affine *uvs, float x, float y) {
    vec3 here = affine_vector(uvs, mn_summing_to_one(mn_weights_at(e, x, y)));
    vec3 right = affine_vector(uvs, mn_summing_to_one(mn_weights_at(e, x + 1, y)));
    vec3 below = affine_vector(uvs, mn_summing_to_one(mn_weights_at(e, x, y + 1)));
    return (mn_footprint){here, v3_sub(right, here), v3_sub(below, here)};
}

// The pixels that a triangle may cover: none, if it is all behind the camera.
static inline box mn_pixel_bounds(const mn_camera *camera, const vec3 corners[3]) {
    box bounds = box_empty();
    for (int k = 0; k < 3; k++) {
        vec3 a = corners[k], b = corners[(k + 1) % 3];
        if (a.z >= camera->near)
            bounds = box_with(bounds, v3_scale(a, camera->focal / a.z));
        if ((a.z < camera->near) != (b.z < camera->near))
            bounds = box_with(bounds, v3_scale(v3_lerp(a, b, (camera->near - a.z) / (b.z - a.z)),
                                               camera->focal / camera->near));
    }
    vec3 center = v3(camera->center.x, camera->center.y, 0);
    return (box){v3_add(bounds.low, center), v3_add(bounds.high, center)};
}

#endif
