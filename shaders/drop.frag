// Adds a drop to the fibres at a pixel, by the share of the time that it covers it. This mirrors
// src/render/draw_streak.wide.c.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/veil.glsl>
#include <mane/gather.glsl>

const float CLEAR = 0.12, RIM = 0.75;

in vec3 v_place;
flat in vec4 v_shape, v_gleams;
flat in vec3 v_glint, v_glow;

// What a pixel at `x` sees of a bar, `width` wide, that slides over `run`.
float smeared(float x, float width, float run, float blur) {
    float longer = max(max(width, run), 1e-6);
    float rate = FILTER_RADIUS * inversesqrt(0.5 * square(min(width, run)) + square(blur));
    return filtered_width(x * rate, 0.5 * longer * rate) * width / longer;
}

// A disc too small to look round is taken for a rectangle of the same area, with its mean opacity.
float disc_opacity(vec2 at) {
    float run = v_shape.x, r = v_shape.y, blur = v_shape.z, roundness = clamped(r / blur - 0.8);
    float aside = min(abs(at.y), r - 0.2 * roundness) / r;
    float chord = 2.0 * r * mix(PI / 4.0, sqrt(max(1.0 - square(aside), 0.0)), roundness);
    float covered = smeared(at.y, 2.0 * r, 0.0, blur) * smeared(at.x, chord, run, blur);
    float rim = mix(1.0 / 3.0, square(clamped(square(aside) + square(at.x / r))),
                    roundness * max(1.0 - run / (2.0 * r), 0.0));
    return covered * (CLEAR + RIM * rim) * v_shape.w;
}

// A gleam's radiance over its mean on the disc. `size` is its radius, as a share of the drop's.
float gleam(vec2 at, float size) {
    float width = size * v_shape.y, blur = max(v_shape.z, width);
    return smeared(at.x, width, v_shape.x, blur) * smeared(at.y, width, 0.0, blur) * v_shape.w *
           PI / square(size);
}

void main() {
    vec2 at = v_place.xy * gl_FragCoord.w;
    float opacity = disc_opacity(at);
    vec3 gleams = v_glint * gleam(at - v_gleams.xy * v_shape.y, 0.17) +
                  v_glow * gleam(at - v_gleams.zw * v_shape.y, 0.55);
    // A slow drop keeps its light in one place, and would be a white dot.
    gleams *= mix(0.12, 1.0, v_shape.x / (v_shape.x + 16.0 * v_shape.y + 1e-9));
    vec3 light = gleams + u_ambient * opacity;
    opacity = min(max(max(opacity, gleams.r), max(gleams.g, gleams.b)), 0.98);
    // A drop takes no samples from what lies behind it, and weighs that much more instead.
    gather(light / (opacity + 1e-9), v_place.z, opacity, 1.0 / (1.0 - opacity));
}
