// A lit surface, in linear light with premultiplied alpha.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/shade.glsl>

// The fields of mane_surface.
struct Surface {
    vec3 color;
    float sheen, subsurface;
    bool toon;
    float toon_outline;
};
uniform Surface u_surface;
uniform sampler2D u_texture;
uniform bool u_has_texture;
uniform bool u_shadows_only; // as MANE_SHADOW_FLOOR

in vec3 v_position, v_normal, v_color;
in vec2 v_uv;

out vec4 o_color;

void main() {
    vec3 to_viewer = unit(u_camera - v_position);
    vec3 face = unit(cross(unit(dFdx(v_position)), unit(dFdy(v_position))));
    vec3 normal = dot(v_normal, v_normal) > 0.01 ? unit(v_normal) : face;
    normal *= dot(normal, face) < 0.0 ? -1.0 : 1.0;
    vec3 color = u_surface.color * v_color;
    if (u_has_texture)
        color *= texture(u_texture, v_uv).rgb;

    vec3 light = surroundings(v_position, normal, color), unshadowed = u_ambient, irradiance;
    for (int i = 0; i < u_light_count; i++) {
        vec3 to_light = light_at(i, v_position, irradiance);
        irradiance *= max(dot(normal, to_light), 0.0) / PI;
        light += irradiance * light_let_through(i, v_position, normal);
        unshadowed += irradiance;
    }
    o_color = vec4(light * color, 1);
    if (u_shadows_only)
        o_color = vec4(0, 0, 0, clamped(1.0 - (luminance(light) + 1e-9) / (luminance(unshadowed) + 1e-9)));
}
