// Paints a lock's bands and ring, which are cut to points toward its edges.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/toon.glsl>
#include <mane/look.glsl>
#include <mane/veil.glsl>

uniform bool u_ink;

in vec3 v_ribbon, v_color;
in vec2 v_marks;

out vec4 o_color;

// Steps from 0 to 1 over a pixel, where a value turns positive.
float edge_of(float value, float rate) { return clamped(value / (rate + 1e-6) + 0.5); }

void main() {
    float aside = abs(v_ribbon.x) / (v_ribbon.y + 0.5);
    float band = v_marks.x - 0.04 * aside, band_rate = fwidth(band), shade = 0.0;
    float ring = 1.0 - abs(v_marks.y) - 0.7 * aside;
    ring = edge_of(ring, fwidth(ring));
    for (float i = 1.0; i < u_look.toon_bands; i++)
        shade += edge_of(i / u_look.toon_bands - band, band_rate) / (u_look.toon_bands - 1.0);
    vec3 color = max(v_color, 0.0), gleam = 1.25 * sqrt(mix(color, vec3(1), 0.08));
    vec3 painted =
        mix(toon_shaded(color, shade), gleam, ring * square(1.0 - shade) * u_look.toon_ring);
    o_color = vec4(veiled(u_ink ? toon_ink(color) : painted), 1);
}
