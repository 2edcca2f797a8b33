// How a fibre scatters light. It has no state and no tables, so that a shader can mirror it.
//
// One fibre has the lobes of Marschner et al. (2003): R off its surface, TT through it, and TRT off
// its far wall. Their spread along the fibre is that of d'Eon et al. (2011), with the roughness and
// colour scales of Chiang et al. (2016). Light that has met several fibres is a sum over the kinds
// of path that it can take, each coloured by the passes that it makes. The weights of those paths
// are fitted to path-traced pictures, and `make cycles` compares them with more.
#ifndef MN_FIBRE_H
#define MN_FIBRE_H

#include "render/wide_light.h"

#include <mane/render.h>

#define KERATIN_INDEX 1.55f
#define CUTICLE_TILT 0.035f // 2°
// Fresnel's reflectance for that index: head on, and averaged over a fibre's width.
#define HEAD_ON_REFLECTANCE 0.0465f
#define MEAN_REFLECTANCE 0.075f
// The mean path of a refracted ray across a fibre, in radii.
#define MEAN_CHORD 1.85f
// A dye of colour c absorbs (ln c / this)².
#define DYE_SCALE 4.4f
// The weights of the paths from a lamp that meet more than one fibre. They are turned round by a
// chain of passes; or glance off one fibre and pass through another; or make a few passes near the
// surface of the hair, and go on much as they came.
#define TURNED_ROUND 0.032f
#define GLANCING 5.0f
#define ONWARD 2.3f

// Absorption per radius. The pigments' colours and the scale of `melanin` are Blender's.
static inline vec3 melanin_absorption(float melanin, float redness) {
    vec3 eumelanin = {0.506f, 0.841f, 1.653f}, pheomelanin = {0.343f, 0.733f, 1.924f};
    return v3_scale(v3_lerp(eumelanin, pheomelanin, redness), -logf(f_max(1 - melanin, 1e-4f)));
}

// The absorption that gives a mass of hair one channel of a colour, as `bulk` below has it.
WIDE wf dye_absorption(wf color) {
    return wf_square(wf_scale(wf_log(wf_clamp(color, wf_splat(1e-5f), wf_one())), 1 / DYE_SCALE));
}

WIDE wv pigment_absorption(bool dyed, vec3 dye, float melanin, float redness) {
    wv color = wv_splat(dye);
    return dyed ? (wv){dye_absorption(color.x), dye_absorption(color.y), dye_absorption(color.z)}
                : wv_splat(melanin_absorption(melanin, redness));
}

// The absorption at a strand's root, and at its tip.
WIDE wv look_absorption(const mane_look *look) {
    return pigment_absorption(look->dyed, look->color, look->melanin, look->redness);
}

WIDE wv tip_absorption(const mane_look *look) {
    return pigment_absorption(look->tip_dyed, look->tip_color, look->tip_melanin, look->redness);
}

// How much of the tip's pigment there is, `along` a strand from 0 to 1. `tip_length` is positive.
WIDE wf tip_share(float tip_length, wf along) {
    return wf_smooth(wf_rest(wf_div(wf_rest(along), wf_splat(tip_length))));
}

// Square roots are mixed, since the eye would see the darker pigment nearly all the way.
WIDE wv mix_pigments(wv root, wv tip, wf share) {
    wv mixed = wv_lerp(wv_sqrt(root), wv_sqrt(tip), share);
    return wv_mul(mixed, mixed);
}

// What a grey hair keeps of its pigment.
#define GREY_PIGMENT 0.01f

// Wetness, times the look's response in each part of the shading.
typedef struct wetting {
    wf highlight, glint, transmission, darkening;
} wetting;

// A thin film does most of it.
WIDE wetting wetting_of(const mane_look *look, wf water) {
    wf wetness = wf_rest(wf_square(wf_rest(water)));
    return (wetting){wf_scale(wetness, look->wet_highlight), wf_scale(wetness, look->wet_glint),
                     wf_scale(wetness, look->wet_transmission),
                     wf_scale(wetness, look->wet_darkening)};
}

// 1 when dry, and 1 + `gain` when soaked.
WIDE wf wet_gain(wf wet, float gain) { return wf_offset(wf_scale(wet, gain), 1); }

// The variance of the R lobe along the fibre, in radians².
static inline float roughness_variance(float roughness) {
    float r = f_max(roughness, 0.05f), spread = 0.726f * r + 0.812f * r * r + 3.7f * powf(r, 20);
    return spread * spread;
}

// What becomes of light in a mass of like fibres, whatever its direction.
typedef struct medium {
    wv through;    // the share that one fibre lets through: TT
    wv returned;   // the share that it sends back: R and TRT
    wv extinction; // how fast light of any direction dies away, per fibre crossed
    wv bulk;       // the reflectance of a deep layer (Kubelka and Munk)
    wv thrice;     // what three fibres let through
    // Each pass turns light by some 35°, so that it takes four to turn it round. This is the sum
    // over all chains of four or more, and is what makes pale hair golden.
    wv chains;
} medium;

WIDE wf chains_of(wf through) { return wf_div(wf_square(wf_square(through)), wf_rest(through)); }

WIDE void two_stream(wf through, wf returned, wf *extinction, wf *bulk) {
    wf absorbed = wf_max(wf_rest(wf_add(through, returned)), wf_splat(0.01f));
    // TT fans out, so that a seventh of it is turned back; a quarter of the rest glances onward.
    wf turned = wf_add(wf_scale(through, 1 / 7.0f), wf_scale(returned, 0.75f));
    *extinction = wf_sqrt(wf_mul(absorbed, wf_add(absorbed, wf_add(turned, turned))));
    *bulk = wf_div(turned, wf_add(wf_add(absorbed, turned), *extinction));
}

// Water between fibres leads light on through more pigment, and turns less of it back.
WIDE medium medium_of(wv absorption, wf darkening) {
    const float f = MEAN_REFLECTANCE;
    wv crossing = wv_decay(absorption, wf_scale(wet_gain(darkening, 0.3f), MEAN_CHORD));
    medium m;
    m.through = wv_scale(crossing, wf_splat((1 - f) * (1 - f)));
    m.returned = wv_step(wv_grey(wf_splat(f)), wv_mul(m.through, crossing), wf_splat(f));
    m.thrice = wv_mul(m.through, wv_mul(m.through, m.through));
    m.chains = (wv){chains_of(m.through.x), chains_of(m.through.y), chains_of(m.through.z)};
    m.returned = wv_scale(m.returned, wf_inverse(wet_gain(darkening, 1)));
    m.chains = wv_scale(m.chains, wf_inverse(wet_gain(darkening, 1)));
    two_stream(m.through.x, m.returned.x, &m.extinction.x, &m.bulk.x);
    two_stream(m.through.y, m.returned.y, &m.extinction.y, &m.bulk.y);
    two_stream(m.through.z, m.returned.z, &m.extinction.z, &m.bulk.z);
    return m;
}

typedef struct fibre {
    wv tangent; // from root to tip
    wv absorption;
    wf variance; // of R along the fibre
    wf tilt;     // of the cuticle's scales, in radians
    wf lean;     // moves all the lobes toward the tip, as a slight kink does, in radians
    wf shine;    // a factor on R
    wf glint;    // a factor on TRT, which an oval fibre focuses as it twists
    wetting wet;
} fibre;

// The angles of a light and a viewer: θ from the plane across the fibre, φ between them round it.
typedef struct angles {
    wf sin_in, cos_in, sin_out, cos_out, cos_phi;
    wf cos_between; // of the whole angle from one to the other
    float blur;     // the variance of the light's own direction
} angles;

WIDE angles angles_of(wv tangent, wv to_light, wv to_viewer) {
    angles a = {.sin_in = wv_dot(tangent, to_light),
                .sin_out = wv_dot(tangent, to_viewer),
                .cos_between = wv_dot(to_light, to_viewer)};
    a.cos_in = wf_other_leg(a.sin_in);
    a.cos_out = wf_other_leg(a.sin_out);
    wf cos_phi = wf_div(wf_back(a.cos_between, a.sin_in, a.sin_out),
                        wf_offset(wf_mul(a.cos_in, a.cos_out), 1e-6f));
    a.cos_phi = wf_clamp(cos_phi, wf_splat(-1), wf_one());
    return a;
}

// M: a lobe's spread along the fibre, about a cone that `shift` turns toward the tip.
WIDE wf along_fibre(const angles *a, wf shift, wf variance) {
    wf cos_shift = wf_other_leg(shift), sharpness = wf_inverse(wf_offset(variance, a->blur));
    wf sin_out = wf_back(wf_mul(a->sin_out, cos_shift), a->cos_out, shift);
    wf cosines =
        wf_mul(a->cos_in, wf_abs(wf_step(wf_mul(a->cos_out, cos_shift), a->sin_out, shift)));
    wf off_cone = wf_rest(wf_back(cosines, a->sin_in, sin_out));
    // Two lines that stay above (I₀(x) e^-x)^-2, and within 8 % of it in the result.
    wf x = wf_mul(cosines, sharpness);
    wf bessel = wf_max(wf_offset(wf_scale(x, 3.7f), 1), wf_offset(wf_scale(x, 2 * PI_F), -1.5f));
    wf total = wf_mul(wf_sqrt(bessel), wf_rest(wf_decay(wf_add(sharpness, sharpness))));
    return wf_div(wf_mul(wf_decay(wf_mul(off_cone, sharpness)), sharpness), total);
}

// N: a lobe's spread round the fibre, as a von Mises distribution. Its integral is within 6 % of 1
// for any sharpness over 0.5.
WIDE wf round_fibre(wf cosine, wf sharpness) {
    wf peak =
        wf_sqrt(wf_max(wf_offset(sharpness, -0.27f), wf_offset(wf_scale(sharpness, 0.6f), 0.07f)));
    return wf_mul(wf_decay(wf_mul(wf_rest(cosine), sharpness)), wf_scale(peak, 0.399f));
}

// Schlick's form.
WIDE wf fresnel(wf cosine) {
    wf x = wf_rest(cosine), fifth = wf_mul(x, wf_square(wf_square(x)));
    return wf_lerp(wf_splat(HEAD_ON_REFLECTANCE), wf_one(), fifth);
}

WIDE wf cos_of_half(wf cosine) {
    return wf_sqrt(wf_positive(wf_offset(wf_scale(cosine, 0.5f), 0.5f)));
}

// A film of water reflects a little of what the cuticle would let in.
WIDE wf filmed(wf reflectance, wf wet) {
    return wf_lerp(reflectance, wf_one(), wf_scale(wet, 0.003f));
}

// The radiance toward the viewer for a unit of irradiance straight from the light.
WIDE wv single_scattering(const fibre *f, const angles *a) {
    const wetting *wet = &f->wet;
    wf r = wf_mul(wf_scale(cos_of_half(a->cos_phi), 0.25f),
                  filmed(fresnel(cos_of_half(a->cos_between)), wet->highlight));
    // The film evens out the scales and the kinks.
    wf rough = wf_inverse(wet_gain(wet->highlight, 1.5f));
    r = wf_mul(wf_mul(r, f->shine),
               along_fibre(a, wf_mul(wf_add(f->lean, wf_scale(f->tilt, -2)), rough),
                           wf_mul(f->variance, wf_square(rough))));

    // A slanting ray is reflected more, though less by rough scales, and has farther to go inside.
    wf cos_slant = cos_of_half(wf_step(wf_mul(a->cos_in, a->cos_out), a->sin_in, a->sin_out));
    wf cos_scales =
        wf_add(wf_scale(cos_slant, 0.8f), wf_min(wf_scale(f->variance, 0.15f), wf_splat(0.08f)));
    wf reflected = wf_offset(wf_scale(fresnel(cos_scales), 1 - MEAN_REFLECTANCE),
                             MEAN_REFLECTANCE - HEAD_ON_REFLECTANCE);
    wf cos_inside = wf_other_leg(wf_scale(wf_other_leg(cos_slant), 1 / KERATIN_INDEX));
    wf chord = wf_div(wf_splat(MEAN_CHORD), cos_inside);
    wf passed = wf_square(wf_rest(filmed(reflected, wet->highlight)));

    // It is also refracted more, and so fans out more. TT leaves a share to the paths of
    // scattering(), and TRT stands for the reflections within the fibre's neighbours too.
    wf focus = wf_offset(wf_scale(wf_square(cos_slant), 0.8f), 0.2f);
    wf tt =
        wf_mul(wf_scale(round_fibre(wf_neg(a->cos_phi), wf_scale(focus, 3.2f)), 0.88f),
               along_fibre(a, wf_add(f->lean, f->tilt),
                           wf_div(wf_scale(f->variance, 0.2f), wet_gain(wet->transmission, 1))));
    wf trt = wf_mul(wf_scale(round_fibre(a->cos_phi, wf_scale(wf_square(focus), 13)), 1.4f),
                    along_fibre(a, wf_add(f->lean, wf_scale(f->tilt, 4)),
                                wf_div(wf_scale(f->variance, 4), wet_gain(wet->glint, 1))));
    trt = wf_mul(trt, wf_mul(reflected, f->glint));
    wv once = wv_decay(f->absorption, wf_mul(chord, wet_gain(wet->transmission, 0.4f)));
    wv twice = wv_decay(f->absorption, wf_mul(wf_add(chord, chord), wet_gain(wet->glint, 0.15f)));
    return wv_step(wv_grey(r), wv_step(wv_scale(once, tt), twice, trt), passed);
}

// The radiance toward the viewer for a unit of irradiance that comes past `fibres` others, on
// average. `buried` is the share of the sky round the fibre that other hair hides.
WIDE wv scattering(const fibre *f, const medium *m, const angles *a, wf fibres, wf buried) {
    wf direct = wf_decay(fibres), cone = along_fibre(a, f->lean, f->variance);
    wf glancing = wf_mul(round_fibre(wf_neg(a->cos_phi), wf_splat(2)), wf_scale(cone, GLANCING));
    wv deep = wv_step(wv_scale(m->chains, wf_splat(TURNED_ROUND)), wv_mul(m->through, m->returned),
                      glancing);
    wf onward = wf_mul(wf_rest(a->cos_phi), wf_scale(cone, ONWARD));
    wf shallow = wf_mul(wf_mul(fibres, onward), wf_mul(direct, wf_square(direct)));
    wv multiple = wv_step(wv_mul(deep, wv_decay(m->extinction, fibres)), m->thrice, shallow);
    return wv_step(wv_scale(multiple, buried), single_scattering(f, a), direct);
}

#endif
