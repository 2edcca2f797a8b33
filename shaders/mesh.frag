// A lit surface, in linear light with premultiplied alpha. This mirrors src/render/surface.h.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/shade.glsl>
#include <mane/toon.glsl>
#include <mane/veil.glsl>

// The fields of mane_surface.
struct Surface {
    vec3 color;
    float sheen, subsurface;
    bool toon, unlit;
};
uniform Surface u_surface;
uniform sampler2D u_texture;
uniform bool u_has_texture;
uniform float u_swell; // see mesh.vert
uniform int u_floor;   // a mane_floor, if this mesh is one

in vec3 v_position, v_normal, v_color;
in vec2 v_uv;

out vec4 o_color;

const int MATT_FLOOR = 1, SHADOW_FLOOR = 2;

// Under skin red light spreads farthest, so that it is the last to go as `lit` falls to nothing.
vec3 under_skin(float lit) {
    return lit + vec3(0.5, 0.1, 0.02) * sqrt(lit) * square(1.0 - lit) * u_surface.subsurface;
}

// A broad highlight (Trowbridge and Reitz), for a unit of irradiance on the surface.
float gloss(vec3 normal, vec3 to_light, vec3 to_viewer) {
    const float spread = 0.06;
    vec3 middle = unit(to_light + to_viewer);
    float falloff = square(dot(normal, middle)) * (spread - 1.0) + 1.0;
    float cosine = max(dot(middle, to_viewer), 0.4);
    return fresnel(cosine) * spread / (4.0 * PI * square(falloff * cosine));
}

vec4 shade_skin(vec3 normal, vec3 color) {
    vec3 to_viewer = unit(u_camera - v_position), irradiance;
    vec3 blood = 1.0 + vec3(0.6, -0.1, -0.3) * u_surface.subsurface;
    vec3 arriving =
        surroundings(v_position, normal, u_floor == SHADOW_FLOOR ? vec3(0) : color * blood);
    float rim = fresnel(clamped(dot(normal, to_viewer))) * u_surface.sheen / 2.0;
    vec3 radiance = arriving * (color + rim), unshadowed = u_ambient;
    for (int i = 0; i < u_light_count; i++) {
        vec3 to_light = light_at(i, v_position, irradiance);
        float cosine = clamped(dot(normal, to_light));
        vec4 shadow = shadow_of(i, v_position, normal);
        float lit = clamped(shadow.a * cosine);
        float shine = gloss(normal, to_light, to_viewer) * lit * u_surface.sheen;
        radiance += (color * under_skin(lit) / PI + shine) * shadow.rgb * irradiance;
        arriving += irradiance * shadow.rgb * lit / PI;
        unshadowed += irradiance * cosine / PI;
    }
    if (u_floor == SHADOW_FLOOR)
        return vec4(0, 0, 0, clamped(1.0 - luminance((arriving + 1e-9) / (unshadowed + 1e-9))));
    return vec4(radiance, 1);
}

vec4 shade_toon(vec3 normal, vec3 paint) {
    vec3 to_key, color = toon_lit(paint, v_position, to_key);
    vec4 shadow = u_light_count > 0 ? shadow_of(u_key, v_position, normal) : vec4(1);
    float lit =
        smoothstep(0.15, 0.19, dot(normal, to_key)) * smoothstep(0.45, 0.7, shadow.a * shadow.g);
    return vec4(u_swell > 0.0 ? toon_ink(color) : toon_shaded(color, 0.4 * (1.0 - lit)), 1);
}

void main() {
    vec3 face = unit(cross(unit(dFdx(v_position)), unit(dFdy(v_position))));
    vec3 normal = dot(v_normal, v_normal) > 0.01 ? unit(v_normal) : face;
    normal *= dot(normal, face) < 0.0 ? -1.0 : 1.0;
    vec3 color = u_surface.color * v_color;
    if (u_has_texture)
        color *= texture(u_texture, v_uv).rgb;
    if (u_surface.unlit)
        o_color = vec4(u_swell > 0.0 ? toon_ink(color) : color, 1);
    else if (u_surface.toon)
        o_color = shade_toon(normal, color);
    else
        o_color = shade_skin(normal, color);

    // A floor fades into the background far from the target, so that it has no horizon.
    float away = distance(v_position.xz, u_target.xz) / distance(u_camera, u_target);
    if (u_floor == MATT_FLOOR)
        o_color *= 1.0 - smoothstep(0.0, 1.0, 1.15 - 1.5 / (away + 1e-6));
    o_color = veiled_over_background(o_color, 1.0 / gl_FragCoord.w);
}
