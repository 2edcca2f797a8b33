// How a mesh's surface answers light: as skin, as a toon, or as a catcher of shadows.
#ifndef MN_SURFACE_H
#define MN_SURFACE_H

#include "render/fibre.h"
#include "render/frame.h"
#include "render/soft_shadow.h"
#include "render/toon.h"

// Eight points of a surface.
typedef struct spot {
    wv point, normal, color;
    wv bumped;     // the normal that light meets, where shadows go by the shape's own
    wv extinction; // of the hair that shadows them
    wf grain;      // from 0 to 1, and unlike in neighbouring pixels
} spot;

// A guess at the light on a mesh that blocks the view `toward` the sky: that it faces the viewer,
// and that half of it is in shadow.
static inline vec3 light_on_blocker(const mn_scene *scene, vec3 toward) {
    vec3 light = scene->ambient;
    for (const mn_lamp *lamp = scene->lamps; lamp < scene->lamps + scene->lamp_count; lamp++)
        light = v3_step(light, lamp->irradiance, f_max(-v3_dot(toward, lamp->toward), 0) / PI_F);
    return v3_scale(light, 0.5f);
}

// A wave from -1 to 1 that is near enough to a cosine, of `turns` of a circle.
WIDE wf swing(wf turns) {
    return wf_offset(wf_scale(wf_smooth(wf_scale(wf_abs(wf_sub(turns, wf_round(turns))), 2)), -2),
                     1);
}

// Each sky direction stands for a wide cone, and its sharp shadow would show as a band. So each
// pixel looks from another place nearby: farther off, the farther it lies behind the casters.
WIDE wv strayed_onto(const mn_light_grid *grid, const spot *s, wv point, wf radius, wf x, wf y) {
    wv at = on_grid(grid, point);
    radius = wf_scale(radius, 1 / grid->texel);
    return moved_over(at, slope_on(grid, at, s->normal), radius, wf_mul(x, radius),
                      wf_mul(y, radius));
}

// The mean radiance that a surface sees: the sky's, and what meshes of the colour `bounce` send.
static inline wv surroundings(const mn_frame *frame, const spot *s, wv bounce) {
    const mn_scene *scene = &frame->scene;
    vec3 casters = box_center(frame->curves.count ? scene->hair_bounds : scene->mesh_bounds);
    wv from_casters = wv_sub(wv_splat(casters), s->point), sky = wv_zero(), bounced = wv_zero();
    wf total = wf_splat(1e-9f), total_open = wf_zero();
    wf cos_turn = swing(s->grain), sin_turn = swing(wf_offset(s->grain, 0.25f));
    for (int i = 0; i < MN_SKY_DIRECTIONS; i++) {
        const mn_shadow *shadow = &frame->shadows.sky[i];
        wf cosine = wf_positive(wv_dot(s->bumped, wv_splat(shadow->toward)));
        if (!wm_any(wf_less(wf_zero(), cosine)))
            continue;
        const mn_light_grid *grid = &shadow->meshes.grid;
        mane_vec2 tap = DISC[i * 5 % TAPS];
        wf x = wf_sub(wf_scale(cos_turn, tap.x), wf_scale(sin_turn, tap.y));
        wf y = wf_add(wf_scale(sin_turn, tap.x), wf_scale(cos_turn, tap.y));
        wf radius = wf_scale(wf_positive(wv_dot(from_casters, wv_splat(shadow->toward))), 0.2f);
        wv lifted = wv_step(s->point, s->normal, wf_splat(grid->texel));
        wf open = wf_mul(cosine,
                         past_meshes(&shadow->meshes, strayed_onto(grid, s, lifted, radius, x, y)));
        wv on_hair = strayed_onto(&shadow->hair.grid, s, s->point, radius, x, y);
        wf fibres = fibres_before(&shadow->hair, on_hair);
        wv tint = wv_decay(s->extinction, fibres);
        // Hair that lies toward a lamp glows with what it passes on.
        vec3 on_far_side = light_on_blocker(scene, v3_scale(shadow->toward, -1));
        wv strayed = wv_max(wv_sub(tint, wv_grey(wf_decay(fibres))), wv_zero());
        sky = wv_step(sky, wv_mul(strayed, wv_splat(v3_step(on_far_side, scene->ambient, -0.5f))),
                      open);
        sky = wv_step(sky, wv_mul(tint, wv_splat(scene->sky[i].radiance)), open);
        bounced = wv_step(bounced, wv_mul(tint, wv_splat(light_on_blocker(scene, shadow->toward))),
                          wf_sub(cosine, open));
        total = wf_add(total, cosine);
        total_open = wf_add(total_open, open);
    }
    // Where no sky is seen, as inside a mesh, there is no light to bounce.
    wf outside = wf_saturate(wf_scale(wf_div(total_open, total), 4));
    wv sum = wv_step(sky, wv_mul(bounced, bounce), outside);
    return wv_scale(sum, wf_inverse(total));
}

// The share of a lamp's light that meshes let by, and that hair does.
typedef struct shadowing {
    wf open;
    wv tint;
} shadowing;

static inline shadowing shadow_of(const mn_frame *frame, uint32_t lamp, const spot *s) {
    const mn_shadow *shadow = &frame->shadows.lamps[lamp];
    float radius = f_max(2 * frame->scene.lamps[lamp].spread, LAMP_RADIUS);
    return (shadowing){lamp_past_meshes(&shadow->meshes, s->point, s->normal, radius),
                       lamp_past_hair(&shadow->hair, s->point, s->normal, s->extinction, radius)};
}

// Under skin red light spreads farthest, so that it is the last to go as `lit` falls to nothing.
WIDE wv under_skin(wf lit, float subsurface) {
    wf spread = wf_mul(wf_mul(wf_sqrt(lit), wf_square(wf_rest(lit))), wf_splat(subsurface));
    return wv_step(wv_grey(lit), wv_splat(v3(0.5f, 0.1f, 0.02f)), spread);
}

// A broad highlight (Trowbridge and Reitz), for a unit of irradiance on the surface.
WIDE wf gloss(wv normal, wv to_light, wv to_viewer) {
    const float spread = 0.06f;
    wv half = wv_unit(wv_add(to_light, to_viewer));
    wf falloff = wf_offset(wf_scale(wf_square(wv_dot(normal, half)), spread - 1), 1);
    wf cosine = wf_max(wv_dot(half, to_viewer), wf_splat(0.4f));
    return wf_div(wf_scale(fresnel(cosine), spread / (4 * PI_F)),
                  wf_square(wf_mul(falloff, cosine)));
}

static inline wv shade_skin(const mn_frame *frame, const mane_surface *surface, const spot *s) {
    const mn_scene *scene = &frame->scene;
    wv to_viewer = toward_camera(&scene->camera, s->point);
    wv blood = wv_splat(v3_step(v3_splat(1), v3(0.6f, -0.1f, -0.3f), surface->subsurface));
    wv around = surroundings(frame, s, wv_mul(s->color, blood));
    wf rim = wf_scale(fresnel(wf_saturate(wv_dot(s->bumped, to_viewer))), surface->sheen / 2);
    wv radiance = wv_mul(around, wv_add(s->color, wv_grey(rim)));
    for (uint32_t i = 0; i < scene->lamp_count; i++) {
        beam light = beam_at(scene, &scene->lamps[i], s->point);
        wf cosine = wf_saturate(wv_dot(s->bumped, light.toward));
        if (!wm_any(wf_less(wf_zero(), cosine)))
            continue;
        shadowing shadow = shadow_of(frame, i, s);
        wf lit = wf_saturate(wf_mul(shadow.open, cosine));
        wv matt =
            wv_scale(wv_mul(s->color, under_skin(lit, surface->subsurface)), wf_splat(1 / PI_F));
        wf shine = wf_mul(gloss(s->bumped, light.toward, to_viewer), wf_scale(lit, surface->sheen));
        radiance = wv_add(
            radiance, wv_mul(wv_add(matt, wv_grey(shine)), wv_mul(shadow.tint, light.irradiance)));
    }
    return radiance;
}

static inline wv shade_toon(const mn_frame *frame, const mn_coat *coat, const spot *s) {
    const mn_scene *scene = &frame->scene;
    beam key = toon_key(scene, s->point);
    wv color = coat->surface.unlit ? s->color : toon_lit(scene, &key, s->color);
    if (coat->finish == MN_OUTLINE)
        return toon_ink(color);
    wf lit = wf_smooth(wf_scale(wf_offset(wv_dot(s->bumped, key.toward), -0.15f), 25));
    if (scene->lamp_count && wm_any(wf_less(wf_zero(), lit))) {
        shadowing shadow = shadow_of(frame, scene->key, s);
        lit = wf_mul(lit,
                     wf_smooth(wf_scale(wf_offset(wf_mul(shadow.open, shadow.tint.y), -0.45f), 4)));
    }
    return toon_shaded(color, wf_scale(wf_rest(lit), 0.4f));
}

// The mean radiance of the sky that a level floor sees.
static inline vec3 light_from_above(const mn_scene *scene) {
    vec3 sum = {0, 0, 0};
    float total = 0;
    for (const mn_sky_light *sky = scene->sky; sky < scene->sky + MN_SKY_DIRECTIONS; sky++) {
        sum = v3_step(sum, sky->radiance, f_max(sky->toward.y, 0));
        total += f_max(sky->toward.y, 0);
    }
    return v3_scale(sum, 1 / total);
}

// The light that arrives, as a share of what would with nothing in its way.
static inline wv catch_shadows(const mn_frame *frame, const spot *s) {
    const mn_scene *scene = &frame->scene;
    wv least = wv_splat(v3_splat(1e-9f));
    wv arriving = wv_add(surroundings(frame, s, wv_zero()), least);
    wv all = wv_add(wv_splat(light_from_above(scene)), least);
    for (uint32_t i = 0; i < scene->lamp_count; i++) {
        beam light = beam_at(scene, &scene->lamps[i], s->point);
        wf cosine = wf_scale(wf_positive(wv_dot(s->normal, light.toward)), 1 / PI_F);
        shadowing shadow = shadow_of(frame, i, s);
        arriving =
            wv_step(arriving, wv_mul(light.irradiance, shadow.tint), wf_mul(cosine, shadow.open));
        all = wv_step(all, light.irradiance, cosine);
    }
    return wv_mul(arriving, (wv){wf_inverse(all.x), wf_inverse(all.y), wf_inverse(all.z)});
}

static inline wv shade(const mn_frame *frame, const mn_coat *coat, const spot *s) {
    if (coat->finish == MN_SHADOW_CATCHER)
        return catch_shadows(frame, s);
    if (coat->surface.unlit && coat->finish != MN_OUTLINE)
        return s->color;
    return coat->surface.toon ? shade_toon(frame, coat, s) : shade_skin(frame, &coat->surface, s);
}

#endif
