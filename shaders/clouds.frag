// The sky of mane_sprite_sky, premultiplied, as in src/sprite/draw_sky.wide.c.
precision highp float;

// A field's three planes are its red, green and blue. It repeats in u, and is clamped in v.
uniform highp sampler2D u_bodies, u_billows;
uniform vec2 u_shifts;  // of those two
uniform float u_height; // of the canvas
uniform float u_level;
uniform vec4 u_zenith, u_horizon, u_lit, u_shade; // premultiplied

out vec4 o_color;

vec3 field(highp sampler2D planes, float shift, vec2 at) {
    vec2 size = vec2(textureSize(planes, 0));
    return texture(planes, vec2(at.x * size.y / size.x - shift, at.y)).rgb;
}

float edge(float depth, float sharpness) { return clamp(0.5 + depth * sharpness, 0.0, 1.0); }

void main() {
    vec2 at = vec2(gl_FragCoord.x, u_height - gl_FragCoord.y) / u_height;
    vec3 body = field(u_bodies, u_shifts.x, at), billow = body.z * field(u_billows, u_shifts.y, at);
    float low = min(at.y / u_level, 1.0);
    float cover = edge(body.x + billow.x, 400.0) * (1.0 - 0.6 * low * low * low * low);
    float light = 0.4 * edge(body.y + billow.y, 220.0) + 0.2 * edge(body.y + 0.05 + billow.z, 90.0) +
                  0.4 * edge(body.y + 0.04, 5.0);
    o_color = mix(mix(u_zenith, u_horizon, low * (0.4 + 0.6 * low)), mix(u_shade, u_lit, light), cover);
}
