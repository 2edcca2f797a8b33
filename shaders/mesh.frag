// A lit surface, in linear light with premultiplied alpha. This mirrors src/render/surface.h.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/shade.glsl>
#include <mane/toon.glsl>
#include <mane/veil.glsl>
#include <mane/surface.glsl>

uniform sampler2D u_normal_map;
uniform bool u_has_normal_map;
uniform bool u_sheer;  // draw the parts that are seen through, and not the rest
uniform float u_swell; // see mesh.vert
uniform int u_floor;   // a mane_floor, if this mesh is one

in vec3 v_position, v_normal, v_color;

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

// A normal as the surface's map leans it. `side` is -1 from behind, where a bump is a dent.
vec3 leaning(vec3 normal, float side) {
    vec3 lean = 2.0 * texture(u_normal_map, v_uv).xyz - 1.0;
    mat2 steps = mat2(dFdx(v_uv), dFdy(v_uv));
    mat2x3 slopes = mat2x3(dFdx(v_position), dFdy(v_position)) *
                    mat2(steps[1][1], -steps[0][1], -steps[1][0], steps[0][0]) *
                    sign(determinant(steps));
    vec3 right = unit(slopes[0] - normal * dot(slopes[0], normal)), up = cross(normal, right);
    vec3 aside = right * lean.x + up * (dot(up, slopes[1]) > 0.0 ? -lean.y : lean.y);
    return unit(normal * lean.z + aside * side * u_surface.normal_scale);
}

// Light meets the `bumped` normal, and shadows go by the shape's own.
vec4 shade_skin(vec3 normal, vec3 bumped, vec3 color) {
    vec3 to_viewer = unit(u_camera - v_position), irradiance;
    vec3 blood = 1.0 + vec3(0.6, -0.1, -0.3) * u_surface.subsurface;
    vec3 arriving =
        surroundings(v_position, normal, bumped, u_floor == SHADOW_FLOOR ? vec3(0) : color * blood);
    float rim = fresnel(clamped(dot(bumped, to_viewer))) * u_surface.sheen / 2.0;
    vec3 radiance = arriving * (color + rim), unshadowed = light_from_above();
    for (int i = 0; i < u_light_count; i++) {
        vec3 to_light = light_at(i, v_position, irradiance);
        float cosine = clamped(dot(bumped, to_light));
        vec4 shadow = shadow_of(i, v_position, normal);
        float lit = clamped(shadow.a * cosine);
        float shine = gloss(bumped, to_light, to_viewer) * lit * u_surface.sheen;
        radiance += (color * under_skin(lit) / PI + shine) * shadow.rgb * irradiance;
        arriving += irradiance * shadow.rgb * lit / PI;
        unshadowed += irradiance * cosine / PI;
    }
    if (u_floor == SHADOW_FLOOR)
        return vec4(0, 0, 0, clamped(1.0 - luminance((arriving + 1e-9) / (unshadowed + 1e-9))));
    return vec4(radiance, 1);
}

vec4 shade_toon(vec3 normal, vec3 bumped, vec3 paint) {
    vec3 to_key, color = toon_lit(paint, v_position, to_key);
    vec4 shadow = u_light_count > 0 ? shadow_of(u_key, v_position, normal) : vec4(1);
    float lit =
        smoothstep(0.15, 0.19, dot(bumped, to_key)) * smoothstep(0.45, 0.7, shadow.a * shadow.g);
    return vec4(u_swell > 0.0 ? toon_ink(color) : toon_shaded(color, 0.4 * (1.0 - lit)), 1);
}

void main() {
    vec3 face = unit(cross(unit(dFdx(v_position)), unit(dFdy(v_position))));
    vec3 normal = dot(v_normal, v_normal) > 0.01 ? unit(v_normal) : face;
    float side = dot(normal, face) < 0.0 ? -1.0 : 1.0;
    normal *= side;
    vec3 bumped = u_has_normal_map ? leaning(normal, side) : normal;
    vec4 texel = texture_here();
    vec3 color = u_surface.color * v_color * texel.rgb;
    float cover = cover_of(texel.a);
    if (cover < 0.002 || (cover < 0.998) != u_sheer)
        discard;
    if (u_surface.holdout)
        o_color = vec4(0);
    else if (u_surface.unlit)
        o_color = vec4(u_swell > 0.0 ? toon_ink(color) : color, 1);
    else if (u_surface.toon)
        o_color = shade_toon(normal, bumped, color);
    else
        o_color = shade_skin(normal, bumped, color);

    // A floor fades into the background far from the target, so that it has no horizon.
    float away = distance(v_position.xz, u_target.xz) / distance(u_camera, u_target);
    if (u_floor == MATT_FLOOR)
        o_color *= 1.0 - smoothstep(0.0, 1.0, 1.15 - 1.5 / (away + 1e-6));
    o_color = veiled_over_background(o_color, 1.0 / gl_FragCoord.w) * cover;
}
