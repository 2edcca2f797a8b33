// How a fibre scatters light. This mirrors src/render/fibre.h, which names its sources.
const float KERATIN_INDEX = 1.55, CUTICLE_TILT = 0.035;
const float MEAN_REFLECTANCE = 0.075;
const float TURNED_ROUND = 0.032, GLANCING = 5.0, FANNED_OUT = -0.069, ONWARD = 2.3;

// What becomes of light in a mass of like fibres, whatever its direction.
struct Medium {
    vec3 through;    // the share that one fibre lets through: TT
    vec3 returned;   // the share that it sends back: R and TRT
    vec3 extinction; // how fast light of any direction dies away, per fibre crossed
    vec3 bulk;       // the reflectance of a deep layer
    vec3 chains;     // the sum over all chains of four or more passes, which turn light round
};

// Water between fibres leads light on through more pigment, and turns less of it back.
Medium medium_of(vec3 absorption, float wetness) {
    const float f = MEAN_REFLECTANCE;
    float darkening = wetness * u_look.wet_darkening;
    vec3 crossing = exp(-absorption * MEAN_CHORD * (1.0 + 0.3 * darkening));
    vec3 through = crossing * square(1.0 - f);
    vec3 returned = (f + f * through * crossing) / (1.0 + darkening);
    vec3 absorbed = max(1.0 - through - returned, 0.01), turned = through / 7.0 + 0.75 * returned;
    vec3 extinction = sqrt(absorbed * (absorbed + 2.0 * turned));
    vec3 chains = through * through * through * through / ((1.0 - through) * (1.0 + darkening));
    return Medium(through, returned, extinction, turned / (absorbed + turned + extinction), chains);
}

struct Fibre {
    vec3 tangent, absorption;
    float variance; // of R along the fibre
    float lean;     // moves all the lobes toward the tip, in radians
    float shine;    // a factor on R
    float glint;    // a factor on TRT
    float wetness;
};

float roughness_variance(float roughness) {
    float r = max(roughness, 0.05);
    return square(0.726 * r + 0.812 * r * r + 3.7 * pow(r, 20.0));
}

struct Angles {
    float sin_in, cos_in, sin_out, cos_out, cos_phi, cos_between;
    float blur; // the variance of the light's own direction
};

float other_leg(float a) { return sqrt(max(1.0 - a * a, 0.0)); }
float cos_of_half(float cosine) { return sqrt(max(0.5 * cosine + 0.5, 0.0)); }

Angles angles_of(vec3 tangent, vec3 to_light, vec3 to_viewer) {
    float sin_in = dot(tangent, to_light), cos_in = other_leg(sin_in);
    float sin_out = dot(tangent, to_viewer), cos_out = other_leg(sin_out);
    float between = dot(to_light, to_viewer);
    float cos_phi = (between - sin_in * sin_out) / (cos_in * cos_out + 1e-6);
    return Angles(sin_in, cos_in, sin_out, cos_out, clamp(cos_phi, -1.0, 1.0), between, 0.0);
}

// M: a lobe's spread along the fibre, about a cone that `shift` turns toward the tip.
float along_fibre(Angles a, float shift, float variance) {
    float cos_shift = other_leg(shift), sharpness = 1.0 / (variance + a.blur);
    float sin_out = a.sin_out * cos_shift - a.cos_out * shift;
    float cosines = a.cos_in * abs(a.cos_out * cos_shift + a.sin_out * shift);
    float off_cone = 1.0 - cosines + a.sin_in * sin_out, x = cosines * sharpness;
    float bessel = max(3.7 * x + 1.0, 2.0 * PI * x - 1.5);
    return exp(-off_cone * sharpness) * sharpness / (sqrt(bessel) * (1.0 - exp(-2.0 * sharpness)));
}

// N: a lobe's spread round the fibre.
float round_fibre(float cosine, float sharpness) {
    float peak = 0.399 * sqrt(max(sharpness - 0.27, 0.6 * sharpness + 0.07));
    return peak * exp(sharpness * (cosine - 1.0));
}

// A film of water reflects a little of what the cuticle would let in.
float filmed(float reflectance, float wet) { return mix(reflectance, 1.0, 0.003 * wet); }

// The radiance toward the viewer for a unit of irradiance straight from the light.
vec3 single_scattering(Fibre f, Angles a) {
    float film = f.wetness * u_look.wet_highlight, rough = 1.0 / (1.0 + 1.5 * film);
    float r = 0.25 * cos_of_half(a.cos_phi) * filmed(fresnel(cos_of_half(a.cos_between)), film) *
              along_fibre(a, (f.lean - 2.0 * CUTICLE_TILT) * rough, f.variance * square(rough));

    float cos_slant = cos_of_half(a.cos_in * a.cos_out + a.sin_in * a.sin_out);
    float cos_scales = 0.8 * cos_slant + min(0.15 * f.variance, 0.08);
    float reflected =
        fresnel(cos_scales) * (1.0 - MEAN_REFLECTANCE) + MEAN_REFLECTANCE - HEAD_ON_REFLECTANCE;
    float cos_inside = other_leg(other_leg(cos_slant) / KERATIN_INDEX);
    float passed = square(1.0 - filmed(reflected, film));
    vec3 crossing = -f.absorption * MEAN_CHORD / cos_inside;

    float wet_tt = f.wetness * u_look.wet_transmission, wet_trt = f.wetness * u_look.wet_glint;
    float focus = 0.2 + 0.8 * square(cos_slant);
    float tt = 0.88 * round_fibre(-a.cos_phi, 3.2 * focus) *
               along_fibre(a, f.lean + CUTICLE_TILT, 0.2 * f.variance / (1.0 + wet_tt));
    float trt = 1.4 * round_fibre(a.cos_phi, 13.0 * square(focus)) * reflected * f.glint *
                along_fibre(a, f.lean + 4.0 * CUTICLE_TILT, 4.0 * f.variance / (1.0 + wet_trt));
    return r * f.shine + passed * (tt * exp(crossing * (1.0 + 0.4 * wet_tt)) +
                                   trt * exp(2.0 * crossing * (1.0 + 0.15 * wet_trt)));
}

// The radiance toward the viewer for a unit of irradiance that comes past `fibres` others, on
// average. `buried` is the share of the sky round the fibre that other hair hides.
vec3 scattering(Fibre f, Medium m, Angles a, float fibres, float buried) {
    float direct = exp(-fibres), cone = along_fibre(a, f.lean, f.variance);
    vec3 deep = TURNED_ROUND * m.chains +
                GLANCING * round_fibre(-a.cos_phi, 2.0) * cone * m.through * m.returned;
    float onward = ONWARD * (1.0 - a.cos_phi) * cone;
    vec3 shallow = m.through * m.through * m.through * (fibres * onward * direct * square(direct));
    return single_scattering(f, a) * direct + (deep * exp(-m.extinction * fibres) + shallow) * buried;
}
