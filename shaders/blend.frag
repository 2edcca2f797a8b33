// MANE_PASS_END: a source over a backdrop, both premultiplied, by the formulas of W3C's Compositing
// and Blending, as in src/sprite/blend.wide.c. It replaces its target, so turn GL's blending off.
precision highp float;

uniform sampler2D u_texture, u_scene; // the source and the backdrop
uniform int u_blend;                  // a mane_blend
uniform float u_opacity;

out vec4 o_color;

const int NORMAL = 0, MULTIPLY = 1, SCREEN = 2, OVERLAY = 3, DARKEN = 4, LIGHTEN = 5, DODGE = 6,
          BURN = 7, HARD_LIGHT = 8, SOFT_LIGHT = 9, DIFFERENCE = 10, HUE = 11, SATURATION = 12,
          COLOR = 13, LUMINOSITY = 14, PLUS = 15, DST_IN = 16, DST_OUT = 17, SRC_ATOP = 18,
          DST_ATOP = 19, LINEAR_BURN = 20, LINEAR_LIGHT = 21, LINEAR_DODGE = 22;
const float TINY = 1e-6;

vec3 screen(vec3 b, vec3 s) { return b + s - b * s; }

vec3 hard_light(vec3 b, vec3 s) {
    return mix(2.0 * b * s, screen(b, 2.0 * s - 1.0), greaterThan(s, vec3(0.5)));
}

vec3 soft_light(vec3 b, vec3 s) {
    vec3 d = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), greaterThan(b, vec3(0.25)));
    return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), d - b, greaterThan(s, vec3(0.5)));
}

float lowest(vec3 c) { return min(c.r, min(c.g, c.b)); }
float highest(vec3 c) { return max(c.r, max(c.g, c.b)); }
float saturation(vec3 c) { return highest(c) - lowest(c); }
float luminosity(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }

vec3 with_saturation(vec3 c, vec3 like) {
    return (c - lowest(c)) * saturation(like) / max(saturation(c), TINY);
}

vec3 with_luminosity(vec3 c, vec3 like) {
    vec3 hue = c - luminosity(c);
    float wanted = luminosity(like);
    float room = min(wanted / max(-lowest(hue), TINY), (1.0 - wanted) / max(highest(hue), TINY));
    return wanted + hue * min(room, 1.0);
}

vec3 mixed(vec3 b, vec3 s) {
    switch (u_blend) {
    case MULTIPLY: return b * s;
    case SCREEN: return screen(b, s);
    case OVERLAY: return hard_light(s, b);
    case DARKEN: return min(b, s);
    case LIGHTEN: return max(b, s);
    case DODGE: return min(b / max(1.0 - s, TINY), 1.0);
    case BURN: return 1.0 - min(max(1.0 - b - 1e-4, 0.0) / max(s, TINY), 1.0);
    case HARD_LIGHT: return hard_light(b, s);
    case SOFT_LIGHT: return soft_light(b, s);
    case DIFFERENCE: return abs(b - s);
    case HUE: return with_luminosity(with_saturation(s, b), b);
    case SATURATION: return with_luminosity(with_saturation(b, s), b);
    case COLOR: return with_luminosity(s, b);
    case LUMINOSITY: return with_luminosity(b, s);
    case LINEAR_BURN: return max(b + s - 1.0, 0.0);
    case LINEAR_LIGHT: return clamp(b + 2.0 * s - 1.0, 0.0, 1.0);
    case LINEAR_DODGE: return min(b + s, 1.0);
    }
    return s;
}

vec3 straight(vec4 c) { return min(c.rgb / max(c.a, TINY), 1.0); }

void main() {
    vec4 s = u_opacity * texelFetch(u_texture, ivec2(gl_FragCoord.xy), 0);
    vec4 b = texelFetch(u_scene, ivec2(gl_FragCoord.xy), 0);
    switch (u_blend) {
    case PLUS: o_color = min(s + b, 1.0); break;
    case DST_IN: o_color = b * s.a; break;
    case DST_OUT: o_color = b * (1.0 - s.a); break;
    case SRC_ATOP: o_color = s * b.a + b * (1.0 - s.a); break;
    case DST_ATOP: o_color = s * (1.0 - b.a) + b * s.a; break;
    default:
        o_color = s * (1.0 - b.a) + b * (1.0 - s.a) + s.a * b.a * vec4(mixed(straight(b), straight(s)), 1);
    }
}
