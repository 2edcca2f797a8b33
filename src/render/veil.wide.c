// Follows lines of sight through pools. They are not bent, and a pool's surface is still.
#include "render/veil.h"

#define MURK 1.2f        // how fast a pool's own glow takes the place of what lies in it, per metre
#define MENISCUS 1e-3f   // half the width of the water line, m
#define FARTHEST 1e12f   // of depths, so that the background's can be squared
#define COLOR_DEPTH 0.5f // see pool_color

typedef struct sight {
    wv way;              // a unit vector
    wf distance;         // to the point
    vec3 from;           // the camera, from the centre of the pool's surface
    float radius, pixel; // the pool's, and a pixel's width a metre away
} sight;

// How far outside the pool's wall the line of sight is, at a distance `t`.
WIDE wf beyond_wall(const sight *s, wf t) {
    wf x = wf_horner(s->way.x, t, s->from.x), z = wf_horner(s->way.z, t, s->from.z);
    return wf_offset(wf_sqrt(wf_step(wf_square(x), z, z)), -s->radius);
}

// The bright line where the surface ends, as seen at a distance `t` that is `aside` from it.
WIDE wf water_line(const sight *s, wf t, wf aside) {
    wf above = wf_horner(s->way.y, t, s->from.y);
    wf width = wf_offset(wf_scale(wf_positive(t), 1.3f * s->pixel), MENISCUS);
    wf line = wf_rest(wf_div(wf_sqrt(wf_step(wf_square(above), aside, aside)), width));
    return wf_where(wm_and(wf_less(wf_zero(), t), wm_not(wf_less(s->distance, t))),
                    wf_positive(line));
}

// The light on a pool, and what its surface mirrors along each line of sight.
WIDE vec3 light_on_pool(const mn_scene *scene, wv way, wv *mirrored) {
    vec3 light = scene->ambient;
    wv highlights = wv_zero();
    way.y = wf_abs(way.y);
    for (const mn_lamp *lamp = scene->lamps; lamp < scene->lamps + scene->lamp_count; lamp++) {
        light = v3_step(light, lamp->irradiance, 1 / (2 * PI_F));
        wf off = wf_rest(wv_dot(way, wv_splat(lamp->toward)));
        highlights = wv_step(highlights, wv_splat(lamp->irradiance), wf_decay(wf_scale(off, 12)));
    }
    *mirrored = wv_add(highlights, wv_splat(v3_scale(light, 0.6f)));
    return light;
}

// Lays a film before what is veiled already.
WIDE void add_film(veil *v, wf opacity, wv radiance) {
    *v = (veil){wv_scale(v->tint, wf_rest(opacity)), wv_lerp(v->light, radiance, opacity)};
}

WIDE void add_pool(veil *v, const mn_scene *scene, const sight *s, float depth) {
    wv way = s->way;
    wf level = wf_max(wf_step(wf_square(way.x), way.z, way.z), wf_splat(1e-12f));
    wf middle = wf_div(wf_add(wf_scale(way.x, -s->from.x), wf_scale(way.z, -s->from.z)), level);
    wf inside = wf_positive(wf_neg(beyond_wall(s, middle)));
    wf half = wf_sqrt(wf_div(wf_mul(inside, wf_sub(wf_splat(2 * s->radius), inside)), level));
    wf near = wf_sub(middle, half), far = wf_add(middle, half);
    wf run = wf_inverse(wf_select(wf_less(wf_abs(way.y), wf_splat(1e-6f)), wf_splat(1e-6f), way.y));
    wf top = wf_scale(run, -s->from.y), bottom = wf_scale(run, -s->from.y - depth);
    wf enter = wf_positive(wf_max(near, wf_min(top, bottom)));
    wf path = wf_positive(wf_sub(wf_min(wf_min(far, s->distance), wf_max(top, bottom)), enter));

    // The surface ends at the wall, and wherever something stands in it.
    wf outside = beyond_wall(s, top);
    wf line = wf_max(
        wf_max(water_line(s, near, beyond_wall(s, near)), water_line(s, far, beyond_wall(s, far))),
        wf_max(water_line(s, top, outside),
               water_line(s, s->distance, wf_positive(beyond_wall(s, s->distance)))));
    if (!wm_any(wf_less(wf_zero(), wf_add(path, line))))
        return;

    wv mirrored, color = wv_max(wv_splat(scene->water.pool_color), wv_grey(wf_splat(1e-6f)));
    vec3 light = light_on_pool(scene, way, &mirrored);
    wv tint = wv_decay((wv){wf_log(color.x), wf_log(color.y), wf_log(color.z)},
                       wf_scale(path, -1 / COLOR_DEPTH));
    wv glow = wv_mul(wv_mul(color, color), wv_splat(v3_scale(light, 0.3f)));
    *v = (veil){wv_mul(v->tint, tint), wv_mul(v->light, tint)};
    add_film(v, wf_rest(wf_decay(wf_scale(path, MURK))), glow);

    wf pixel = wf_max(wf_scale(top, s->pixel), wf_splat(1e-9f));
    wf crossed = wf_saturate(wf_div(wf_min(wf_neg(outside), wf_sub(s->distance, top)), pixel));
    wf grazing = wf_rest(wf_abs(way.y));
    wf reflectance = wf_offset(wf_scale(wf_square(wf_square(grazing)), 0.45f), 0.05f);
    add_film(v, wf_where(wf_less(wf_zero(), top), wf_mul(crossed, reflectance)), mirrored);
    add_film(v, wf_scale(line, 0.35f), wv_splat(v3_scale(light, 0.7f)));
}

veil MN_WIDE(mn_veil_before)(const mn_scene *scene, wv offset) {
    veil v = {wv_grey(wf_one()), wv_zero()};
    sight s = {wv_unit(offset), wv_length(offset), .pixel = 1 / scene->camera.focal};
    for (uint32_t i = 0; i < scene->water.pool_count; i++) {
        const mane_pool *pool = &scene->water.pools[i];
        vec3 camera = scene->camera.position;
        s.from = v3((float)(camera.x - pool->center.x), (float)(camera.y - pool->center.y),
                    (float)(camera.z - pool->center.z));
        s.radius = pool->radius;
        add_pool(&v, scene, &s, pool->depth);
    }
    return v;
}

veil MN_WIDE(mn_veil_in_block)(const mn_tile *tile, uint32_t block, wf depth) {
    const mn_camera *camera = &tile->scene->camera;
    uint32_t x = tile->left + block / MN_BLOCK_HEIGHT % MN_TILE;
    uint32_t y = tile->top + block / (MN_BLOCK_HEIGHT * MN_TILE) * MN_BLOCK_HEIGHT;
    wv ray = wv_splat(v3_scale(camera->forward, camera->focal));
    ray = wv_step(ray, wv_splat(camera->right),
                  wf_offset(block_columns(), (float)x + 0.5f - camera->center.x));
    ray = wv_step(ray, wv_splat(camera->down),
                  wf_offset(block_rows(), (float)y + 0.5f - camera->center.y));
    wf scale = wf_scale(wf_min(depth, wf_splat(FARTHEST)), 1 / camera->focal);
    return MN_WIDE(mn_veil_before)(tile->scene, wv_scale(ray, scale));
}

// A transparent background cannot be tinted, and so keeps only the green's share of its alpha.
void MN_WIDE(mn_veil_background)(mn_tile *tile, const mn_frame *frame) {
    const mn_scene *scene = &frame->scene;
    wv background = scene->transparent ? wv_zero() : wv_splat(scene->background);
    for (mn_layer *layer = tile->layers; layer < tile->layers + tile->layer_count; layer++)
        for (uint32_t block = 0; block < MN_TILE_PIXELS; block += LANES) {
            float shares[LANES];
            for (uint32_t i = 0; i < LANES; i++)
                shares[i] =
                    layer->triangle[block + i] == MN_NO_TRIANGLE ? layer->share[block + i] : 0;
            wf share = wf_load(shares);
            if (!wm_any(wf_less(wf_zero(), share)))
                continue;
            veil v = MN_WIDE(mn_veil_in_block)(tile, block, wf_load(&layer->depth[block]));
            add_radiance(tile, block, veiled(v, background), share);
            wf_store(&layer->share[block],
                     scene->transparent ? wf_mul(share, v.tint.y) : wf_zero());
        }
}

vec3 MN_WIDE(mn_veil_pixel)(const mn_tile *tile, uint32_t pixel, float depth, vec3 color) {
    uint32_t lane = pixel % LANES;
    wv seen =
        veiled(MN_WIDE(mn_veil_in_block)(tile, pixel - lane, wf_splat(depth)), wv_splat(color));
    float x[LANES], y[LANES], z[LANES];
    wf_store(x, seen.x), wf_store(y, seen.y), wf_store(z, seen.z);
    return v3(x[lane], y[lane], z[lane]);
}
