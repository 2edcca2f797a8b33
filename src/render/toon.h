// The colours of toon shading, which hair and meshes share.
#ifndef MN_TOON_H
#define MN_TOON_H

#include "render/shadow_lookup.h"

// The key light; with no lamp, the light seems to come from above.
WIDE beam toon_key(const mn_scene *scene, wv point) {
    return scene->lamp_count ? beam_at(scene, &scene->lamps[scene->key], point)
                             : (beam){wv_splat(v3(0, 1, 0)), wv_zero()};
}

// A colour in full light, which never shows brighter than it is painted.
WIDE wv toon_lit(const mn_scene *scene, const beam *key, wv color) {
    wv light = wv_step(wv_splat(scene->ambient), key->irradiance, wf_splat(1 / PI_F));
    wf brightest = wf_max(wf_max(light.x, light.y), wf_max(light.z, wf_one()));
    return wv_mul(color, wv_scale(light, wf_inverse(brightest)));
}

// Shade, from 0 to 1, deepens a colour and turns it toward violet, as a painter would.
WIDE wv toon_shaded(wv color, wf shade) {
    return wv_mul(color, wv_decay(wv_splat(v3(1.15f, 1.45f, 1.05f)), shade));
}

WIDE wv toon_ink(wv color) { return wv_mul(color, wv_splat(v3(0.09f, 0.055f, 0.08f))); }

#endif
