// Lights a curve as a lock of toon hair. All the locks take their normals from one smooth shape, a
// dome over a cylinder, so that bands of shade run unbroken across them.
#include "render/strand.h"
#include "render/toon.h"

// Where the ring lies on the dome, as the sine of its latitude, and half its height.
#define RING_LATITUDE 0.42f
#define RING_HEIGHT 0.085f

// From 0, in the deepest shade, to 1. The side of the hair that faces the head is in shade.
WIDE wf lightness(wv normal, wv to_light, wv to_viewer) {
    wf facing = wf_offset(wf_scale(wv_dot(normal, to_light), 0.55f), 0.38f);
    wf outside = wf_saturate(wf_offset(wf_scale(wv_dot(normal, to_viewer), 3), 1.4f));
    return wf_mul(wf_max(facing, wf_splat(0.4f)), outside);
}

void MN_WIDE(mn_light_toon)(const mn_frame *frame, const mn_curve *curve) {
    const mn_scene *scene = &frame->scene;
    strand s = strand_of(frame, curve);
    // Natural colours are painted as they look in the light, paler and warmer than in depth.
    wv natural = wv_splat(v3(0.36f, 0.54f, 0.44f));
    s.root = curve->hair->look.dyed ? s.root : wv_mul(s.root, natural);
    s.tip = curve->hair->look.tip_dyed ? s.tip : wv_mul(s.tip, natural);
    // Toon hair takes all of its jaggedness from these.
    float band_offset = 0.1f * mn_curve_trait(curve, MN_SHADE);
    float ring_offset = 0.12f * mn_curve_trait(curve, MN_TILT) - RING_LATITUDE;
    for (uint32_t i = 0; i < curve->count; i += LANES) {
        uint32_t vertex = curve->first + i;
        wv point = position_from(&frame->curves, vertex);
        wf joint = wf_load(frame->curves.joint + vertex);
        wv absorption = absorption_at(&s, wf_offset(wf_lane_index(), (float)i), joint);
        absorption = wv_scale(absorption, wet_gain(wetting_at(&s, joint).darkening, 0.5f));
        beam key = toon_key(scene, point);
        wv color = toon_lit(scene, &key, color_of(absorption));

        wv outward = wv_sub(point, wv_splat(curve->hair->crown));
        wv to_viewer = toward_camera(&scene->camera, point);
        // The ring slides over the head as the viewer rises.
        wf latitude = wf_back(wv_unit(outward).y, to_viewer.y, wf_splat(0.3f));
        outward.y = wf_max(outward.y, wf_scale(outward.y, 0.08f));
        wf band = wf_offset(lightness(wv_unit(outward), key.toward, to_viewer), band_offset);
        store_lights(&frame->lights[vertex], curve->kind == MN_INK ? toon_ink(color) : color, band,
                     wf_scale(wf_offset(latitude, ring_offset), 1 / RING_HEIGHT));
    }
}
