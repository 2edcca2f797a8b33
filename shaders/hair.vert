// Lit ribbons that face the camera, for hair.frag.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>
#include <mane/pigment.glsl>
#include <mane/fibre.glsl>

uniform sampler2D u_sky; // from sky.frag, filtered

const float LAMP_SHADE = 1.55;

out vec4 v_light; // radiance, and depth

// A wave along a strand, within the look's variation, with `rate` crests to a turn of the fibre.
float wave_at(Spot s, float rate) {
    float crests = rate * 30.0 * (1.0 + 0.8 * stray(s, TWIST)) * s.length;
    float turns = crests * s.along + 2.0 * rate * lot(s, PHASE);
    return u_look.variation * (4.0 * abs(turns - round(turns)) - 1.0);
}

// The fibre's oval section turns slowly, and its scales catch the light here and there.
Fibre fibre_at(Spot s) {
    float wave = wave_at(s, 1.0), shine = max(1.0 + 2.0 * stray(s, SHINE), 0.0);
    return Fibre(s.tangent, absorption_at(s), roughness_variance(u_look.roughness),
                 0.1 * wave + 0.3 * stray(s, TILT), shine * (1.0 + 0.6 * wave_at(s, 1.7)), 1.0 + wave,
                 wetness_at(s));
}

vec4 sky_at(Spot s) {
    vec2 place = vec2(texel_of(PROBES * s.strand)) + vec2(float(PROBES - 1) * s.along, 0) + 0.5;
    return textureLod(u_sky, place / vec2(textureSize(u_sky, 0)), 0.0);
}

vec3 radiance_at(Spot s) {
    Fibre f = fibre_at(s);
    Medium m = medium_of(f.absorption, f.wetness);
    vec4 sky = sky_at(s);
    vec3 to_viewer = unit(u_camera - s.position), radiance = sky.rgb, irradiance;
    // Looking from a little nearer the light keeps a fibre out of its own shadow.
    vec3 lift = vec3(0, 0, 0.5 + width_at(s) * LIGHT_TEXELS / (2.0 * u_hair_sphere.w));
    // A map knows only the mean of the fibres before a strand.
    float exposure = LAMP_SHADE * max(1.0 + 1.75 * stray(s, SHADE), 0.0) * (1.0 + wave_at(s, 2.7));
    for (int i = 0; i < u_light_count; i++) {
        View meshes = view_of(SKY_VIEWS + i, u_mesh_sphere);
        View hair = view_of(SKY_VIEWS + i, u_hair_sphere);
        float open = past_meshes(meshes, on_grid(meshes, s.position) - vec3(0, 0, 1.5));
        float fibres = exposure * fibres_before(hair, on_grid(hair, s.position) - lift);
        Angles a = angles_of(f.tangent, light_at(i, s.position, irradiance), to_viewer);
        a.blur = square(u_light_spreads[i]);
        radiance += scattering(f, m, a, fibres, sky.a) * irradiance * open;
    }
    return radiance;
}

void main() {
    float side;
    Spot s = ribbon_spot(side);
    v_light = vec4(radiance_at(s), face_camera(s, side));
}
