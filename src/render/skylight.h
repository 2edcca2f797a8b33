// The light on a fibre that changes slowly along it: the sky's, and what the skin behind it sends
// back of the lamps'. It is found from how open the fibre lies to each of the sky's directions.
// shaders/sky.frag mirrors it, and its weights are fitted as those of fibre.h are.
#ifndef MN_SKYLIGHT_H
#define MN_SKYLIGHT_H

#include "render/fibre.h"
#include "render/frame.h"
#include "render/shadow_lookup.h"

// Each strand looks in half of the directions, and its neighbours make up the rest.
enum { LOOKS = MN_SKY_DIRECTIONS / 2 };

// The sky's maps are coarse, and would bury a fibre that lies on top of dense hair. So it looks
// from this many texels nearer the sky.
#define SKY_LIFT 0.7f
// How fast the light that has strayed farthest dies away, per fibre beyond there. What has met only
// a few dies 4 times as fast, and what has met none 12 times.
#define SKY_FADE 0.15f

// The weights of the paths from the sky: off the fibre, through it, and through it from the skin;
// out of the hair behind; and by a few passes or a long chain of them.
#define SKY_REFLECTED 0.81f
#define SKY_THROUGH 0.86f
#define SKY_OFF_SKIN 2.2f
#define SKY_GLANCING 4.9f
#define SKY_SHALLOW 0.39f
#define SKY_DEEP 0.39f
// And off the meshes on the viewer's side, such as a head before its tail.
#define SKY_BOUNCED 0.9f
// The hair behind is seldom deep enough to send back more than this, however white it is.
#define MOST_BULK 0.3f
// The weight of a lamp's path off the skin.
#define LAMP_OFF_SKIN 0.13f
// The hue of any mesh behind the hair is taken to be a little that of skin.
#define SKIN_HUE v3(1.06f, 0.98f, 0.93f)

typedef struct skylight {
    wv radiance;
    wf buried; // see scattering()
} skylight;

// What eight points have on each side of them. Light is clear if it has met no fibre, soft if it
// may have met a few, and deep if many.
typedef struct outlook {
    wf clear[LOOKS]; // the share of each direction's light
    wv clear_on_cone, soft_on_cone, clear_behind, deep_behind, deep_around;
    wf buried;
    wf backing; // the share of the view on through the fibre that ends in hair or skin
    wf skin;    // how plainly skin shows there
    wf faced;   // how much of the sky on the viewer's side meshes hide: up to a quarter
    wf outside; // 0 inside a mesh, where what little arrives has leaked through the maps
} outlook;

WIDE outlook look_round(const mn_frame *frame, uint32_t first, wv point, wv tangent, wv to_viewer) {
    outlook o = {0};
    wf cones = wf_zero(), behinds = wf_zero(), open_behind = wf_zero(), soft_behind = wf_zero();
    // Where meshes hide nearly all of the sky, a fibre counts as bare.
    wf opens = wf_splat(0.5f), softs = opens, clears = opens;
    wf sin_out = wv_dot(tangent, to_viewer);
    for (uint32_t i = 0; i < LOOKS; i++) {
        const mn_shadow *shadow = &frame->shadows.sky[first + 2 * i];
        wv on_hair = on_grid(&shadow->hair.grid, point);
        on_hair.z = wf_offset(on_hair.z, -SKY_LIFT);
        // Centre the fade on the mesh, or light would leak inside it.
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_meshes.z = wf_offset(on_meshes.z, 0.5f);
        wf open = past_meshes(&shadow->meshes, on_meshes);
        wf fibres =
            wm_any(wf_less(wf_zero(), open)) ? fibres_before(&shadow->hair, on_hair) : wf_zero();
        wf faded = wf_decay(wf_scale(fibres, SKY_FADE)), fourfold = wf_square(wf_square(faded));
        wf deep = wf_mul(open, faded), soft = wf_mul(open, fourfold);
        wf clear = o.clear[i] = wf_mul(soft, wf_square(fourfold));

        // Every lobe keeps to the fibre's cone, and TT to the far side of that.
        wv toward = wv_splat(shadow->toward);
        wf off_cone = wf_add(wv_dot(toward, tangent), sin_out);
        wf cone = wf_inverse(wf_offset(wf_scale(wf_square(off_cone), 7), 1));
        wf facing = wv_dot(toward, to_viewer);
        wf behind = wf_square(wf_mul(cone, wf_square(wf_rest(facing))));
        wv sky = wv_splat(frame->scene.sky[first + 2 * i].radiance);
        o.clear_on_cone = wv_step(o.clear_on_cone, sky, wf_mul(clear, cone));
        o.soft_on_cone = wv_step(o.soft_on_cone, sky, wf_mul(soft, cone));
        o.clear_behind = wv_step(o.clear_behind, sky, wf_mul(clear, behind));
        o.deep_behind = wv_step(o.deep_behind, sky, wf_mul(deep, behind));
        o.deep_around = wv_step(o.deep_around, sky, wf_scale(deep, 1.0f / LOOKS));
        o.faced = wf_step(o.faced, wf_rest(open), wf_scale(wf_positive(facing), 1.0f / LOOKS));
        open_behind = wf_step(open_behind, open, behind);
        soft_behind = wf_step(soft_behind, soft, behind);
        opens = wf_add(opens, open), softs = wf_add(softs, soft), clears = wf_add(clears, clear);
        cones = wf_add(cones, cone), behinds = wf_add(behinds, behind);
    }
    o.clear_on_cone = wv_scale(o.clear_on_cone, wf_inverse(cones));
    o.soft_on_cone = wv_scale(o.soft_on_cone, wf_inverse(cones));
    o.clear_behind = wv_scale(o.clear_behind, wf_inverse(behinds));
    o.deep_behind = wv_scale(o.deep_behind, wf_inverse(behinds));
    o.buried = wf_rest(wf_div(clears, opens));
    o.backing = wf_rest(wf_div(soft_behind, behinds));
    wf thin = wf_div(softs, opens);
    o.skin = wf_mul(wf_rest(wf_div(open_behind, behinds)), wf_mul(thin, wf_square(thin)));
    o.outside = wf_smooth(wf_scale(wf_offset(opens, -0.5f), 3.0f / LOOKS));
    return o;
}

// A lamp lights the skin behind a point as far as the sky near the lamp is clear.
WIDE wf clear_near(const mn_scene *scene, const outlook *o, uint32_t first, wv toward) {
    wf sum = wf_zero(), total = wf_zero();
    for (uint32_t i = 0; i < LOOKS; i++) {
        wf cosine = wv_dot(toward, wv_splat(scene->sky[first + 2 * i].toward));
        wf weight = wf_decay(wf_scale(wf_rest(cosine), 6));
        sum = wf_step(sum, o->clear[i], weight);
        total = wf_add(total, weight);
    }
    return wf_div(sum, total);
}

// `first` is 0 or 1, and chooses the directions.
WIDE skylight skylight_at(const mn_frame *frame, uint32_t first, wv point, wv tangent, wv to_viewer,
                          const medium *m) {
    const mn_scene *scene = &frame->scene;
    outlook o = look_round(frame, first, point, tangent, to_viewer);
    wv on_skin = wv_scale(o.soft_on_cone, wf_splat(SKY_OFF_SKIN));
    wv on_hair = wv_scale(wv_mul(wv_mul(m->through, m->through), o.deep_around),
                          wf_scale(o.backing, SKY_DEEP));
    for (const mn_lamp *lamp = scene->lamps; lamp < scene->lamps + scene->lamp_count; lamp++) {
        beam light = beam_at(scene, lamp, point);
        wv arriving = wv_scale(light.irradiance, clear_near(scene, &o, first, light.toward));
        wf facing = wf_offset(wv_dot(light.toward, to_viewer), 1);
        on_skin = wv_step(on_skin, arriving, wf_scale(facing, LAMP_OFF_SKIN));
    }
    wv bounced = wv_step(wv_scale(on_skin, o.skin), wv_splat(scene->ambient),
                         wf_scale(o.faced, SKY_BOUNCED));
    wv reflected = wv_step(wv_scale(o.clear_on_cone, wf_splat(SKY_REFLECTED)),
                           wv_mul(wv_min(m->bulk, wv_grey(wf_splat(MOST_BULK))), o.deep_behind),
                           wf_splat(SKY_GLANCING));
    wv beyond = wv_step(wv_mul(m->through, wv_mul(bounced, wv_splat(SKIN_HUE))), o.clear_behind,
                        wf_splat(SKY_THROUGH));
    wv radiance = wv_add(wv_add(wv_mul(m->returned, reflected), wv_mul(m->through, beyond)),
                         wv_step(wv_mul(m->chains, on_hair), wv_mul(m->thrice, o.soft_on_cone),
                                 wf_scale(o.buried, SKY_SHALLOW)));
    return (skylight){wv_scale(radiance, o.outside), o.buried};
}

#endif
