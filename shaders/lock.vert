// A strand as an opaque lock of toon hair, or as the ink behind one. All the locks take their
// normals from one smooth shape, a dome over a cylinder, so that bands of shade run across them.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/toon.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>
#include <mane/pigment.glsl>

uniform vec3 u_crown; // the middle of the roots
uniform bool u_ink;

out vec3 v_color;
out vec2 v_marks; // lightness from 0 to 1, and the ring from -1 to 1

// Where the ring lies on the dome, as the sine of its latitude, and half its height.
const float RING_LATITUDE = 0.42, RING_HEIGHT = 0.085;

vec2 marks_at(Spot s, vec3 to_key, vec3 to_viewer) {
    vec3 outward = s.position - u_crown;
    // The ring slides over the head as the viewer rises.
    float latitude = unit(outward).y - 0.3 * to_viewer.y;
    vec3 normal = unit(vec3(outward.x, max(outward.y, 0.08 * outward.y), outward.z));
    // The side of the hair that faces the head is in shade.
    float outside = clamped(3.0 * dot(normal, to_viewer) + 1.4);
    return vec2(max(0.55 * dot(normal, to_key) + 0.38, 0.4) * outside + 0.1 * stray(s, SHADE),
                (latitude + 0.12 * stray(s, TILT) - RING_LATITUDE) / RING_HEIGHT);
}

void main() {
    float side;
    Spot s = ribbon_spot(side);
    vec3 to_key, to_viewer = unit(u_camera - s.position);
    vec3 absorption = absorption_at(s) * (1.0 + 0.5 * wetness_at(s) * u_look.wet_darkening);
    v_color = toon_lit(exp(-sqrt(absorption) * DYE_SCALE), s.position, to_key);
    v_marks = marks_at(s, to_key, to_viewer);

    // A lock stays clear of the skin. Its ink lies behind it, and closer toward the tip.
    float behind = mix(50.0, 3.0 + 16.0 * lot(s, SHADE), smoothstep(0.0, 1.0, 1.5 * s.along));
    vec4 clip = u_view_projection * vec4(s.position, 1);
    lay_ribbon(s, side, clip, u_view_projection * vec4(s.tangent, 0), u_focal, u_viewport,
               u_ink ? u_look.toon_outline : 0.0);
    vec3 nearer = to_viewer * u_look.width * (u_ink ? 40.0 - behind : 40.0);
    vec4 moved = u_view_projection * vec4(s.position + nearer, 1);
    gl_Position.z = moved.z / moved.w * clip.w;
}
