// The colour and outline of a cartoon lock, in linear light with premultiplied alpha. This mirrors
// src/render/color_lock.c.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/lock_look.glsl>
#include <mane/veil.glsl>

uniform sampler2D u_texture, u_tip_mask; // the first is the pattern
uniform bool u_has_texture, u_has_tip_mask;
uniform sampler2D u_lock_paint; // the texels of a mane_lock_paint, as an array
uniform vec3 u_lock_paint_size; // its length, width and span; zero if there is none

in vec4 v_spot, v_coat;
flat in int v_strand;
flat in vec2 v_lock;
#define WIDTH v_lock.x
#define IS_FRONT (v_lock.y > 0.0)

out vec4 o_color;

struct Spot {
    float across, along, tip, pixel;
};

// Where a spot lies in a lock's outline.
struct Cutout {
    float aside;        // from -1 at its left edge to 1 at its right
    float cover, inner; // the shares of the pixel inside the outline's outer and inner edges
};

float smoothed(float x) { return smoothstep(0.0, 1.0, x); }

// From 0 to 1, and far apart for neighbouring locks.
float lot(float stride) { return fract(float(v_strand % 1024) * stride); }

// A grey below 1 makes a colour richer as well as darker, so that it does not turn muddy.
vec3 deepened(vec3 color, float grey) {
    vec3 hue = color / max(max(color.r, color.g), max(color.b, 1e-6));
    return color * grey * mix(hue, vec3(1), (1.0 + grey) / 2.0);
}

// The built-in tip, a flame that leans to one side: how far in from its edge a spot is, in half
// widths.
float inside_flame(float across, float tip, out float aside) {
    float rest = 1.0 - clamped(tip), reach = mix(1.0 - rest * rest, smoothed(tip), 0.3);
    float lean = 0.25 + 1.4 * u_lock_look.variation * (lot(0.381966) - 0.5);
    float offset = 2.0 * across - 1.0 - lean * rest * (1.0 - reach);
    aside = offset / max(reach, 1e-6);
    return reach - abs(offset);
}

Cutout flame_at(Spot s) {
    float radius = WIDTH / 2.0, aside;
    float farther = inside_flame(s.across, s.tip + 0.01, aside);
    float inside = inside_flame(s.across, s.tip, aside);
    float slope = (farther - inside) * radius / (0.01 * u_lock_look.tip_length);
    float in_round_root =
        radius - length(vec2((2.0 * s.across - 1.0) * radius, max(radius - s.along, 0.0)));
    float depth = min(inside * radius / sqrt(1.0 + slope * slope), in_round_root);
    return Cutout(clamp(aside, -1.0, 1.0), clamped(depth / s.pixel),
                  clamped((depth - u_lock_look.outline) / s.pixel));
}

// The mask's opacity at eight places round a spot: their mean, and their least.
vec2 mask_around(Spot s, float radius) {
    vec2 margin = 0.5 / vec2(textureSize(u_tip_mask, 0)), found = vec2(0, 1);
    for (float turn = 0.0; turn < 1.0; turn += 0.125) {
        vec2 offset = radius * vec2(cos(2.0 * PI * turn), sin(2.0 * PI * turn));
        vec2 uv = vec2(s.across, s.tip) + offset / vec2(WIDTH, u_lock_look.tip_length);
        float alpha = textureLod(u_tip_mask, clamp(uv, margin, 1.0 - margin), 0.0).a;
        found = vec2(found.x + alpha / 8.0, min(found.y, alpha));
    }
    return found;
}

Cutout mask_at(Spot s) {
    float depth = min(min(s.across, 1.0 - s.across) * WIDTH,
                      min(s.along, s.tip * u_lock_look.tip_length));
    float outline = u_lock_look.outline;
    return Cutout(2.0 * s.across - 1.0, clamped(depth / s.pixel) * mask_around(s, 0.4 * s.pixel).x,
                  clamped((depth - outline) / s.pixel) * mask_around(s, outline).y);
}

// The built-in pattern: shade at the edges and the root, and brush strokes that swell and die away.
float streaks_at(Spot s, float aside) {
    // Each has its place aside, its thickness, its phase and its grey.
    const vec4 strokes[4] = vec4[](vec4(-0.32, 0.17, 0.95, 1.3), vec4(-0.64, 0.035, 0.55, 0.7),
                                   vec4(0.1, 0.04, 0.2, 0.7), vec4(0.48, 0.04, 0.8, 0.66));
    float turns = s.along / u_lock_look.pattern_length + u_lock_look.variation * lot(0.754878);
    float blur = 2.0 * s.pixel / (WIDTH * clamp(1.5 * s.tip, 0.05, 1.0));
    float grey = (1.0 - 0.3 * smoothed(1.5 * abs(aside + 0.15) - 0.6)) *
                 mix(0.72, 1.0, smoothed(s.along / (2.0 * WIDTH)));
    for (int i = 0; i < 4; i++) {
        float way = 2.6 * (fract(turns + strokes[i].z) - 0.5);
        float reach = strokes[i].y * max(1.0 - way * way, 0.0), gap = abs(aside - strokes[i].x);
        float share = clamped((reach - gap) / blur + 0.5) - clamped((-reach - gap) / blur + 0.5);
        grey *= mix(1.0, strokes[i].w, share);
    }
    return grey;
}

vec3 pattern_at(Spot s) {
    return textureGrad(u_texture, vec2(s.across, -s.along / u_lock_look.pattern_length),
                       vec2(s.pixel / WIDTH, 0), vec2(0, s.pixel / u_lock_look.pattern_length)).rgb;
}

vec4 paint_texel(vec2 place) {
    ivec2 size = ivec2(u_lock_paint_size.xy), at = min(ivec2(place), size - 1);
    return premultiplied(item(u_lock_paint, (v_strand * size.y + at.y) * size.x + at.x));
}

// It is filtered here, so that bare texels lend no colour to painted ones.
vec3 under_paint(Spot s, vec3 color) {
    vec2 size = u_lock_paint_size.xy;
    vec2 place = clamp(vec2(s.along / u_lock_paint_size.z, s.across) * size - 0.5, vec2(0), size);
    vec2 at = floor(place), t = place - at;
    vec4 film = mix(mix(paint_texel(at), paint_texel(at + vec2(1, 0)), t.x),
                    mix(paint_texel(at + vec2(0, 1)), paint_texel(at + 1.0), t.x), t.y);
    return film.rgb + color * (1.0 - film.a);
}

void main() {
    Spot s = Spot(v_spot.x, v_spot.y, v_spot.z, 1.0 / (gl_FragCoord.w * u_focal));
    Cutout cut;
    if (u_has_tip_mask)
        cut = mask_at(s);
    else
        cut = flame_at(s);
    if (cut.cover <= 0.0)
        discard;
    vec3 paint = u_lock_paint_size.z > 0.0 ? under_paint(s, v_coat.rgb) : v_coat.rgb;
    float wet = clamped(v_coat.a);
    float grey = (1.0 - 0.45 * wet * (2.0 - wet)) *
                 (1.0 - u_lock_look.variation * (0.3 * lot(0.618034) + (IS_FRONT ? 0.0 : 0.2)));
    paint = u_has_texture ? deepened(paint, grey) * pattern_at(s)
                          : deepened(paint, grey * streaks_at(s, cut.aside));
    float inner = u_lock_look.outline > 0.0 ? clamped(cut.inner / cut.cover) : 1.0;
    vec3 color = veiled(mix(deepened(paint, 0.35), paint, inner));
    o_color = vec4(color, 1) * cut.cover * (IS_FRONT ? smoothed(v_spot.w) : 1.0);
}
