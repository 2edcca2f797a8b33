// Lays the hair over the meshes and the background, and writes sRGB with straight alpha.
#include <mane/base.glsl>

uniform sampler2D u_light, u_cover; // from hair.frag
uniform sampler2D u_scene;          // the meshes, premultiplied
uniform vec4 u_background;          // premultiplied

out vec4 o_color;

// The samples give the hair's colour, and its optical depth gives its alpha with no noise.
vec4 hair_at(ivec2 pixel) {
    vec4 light = texelFetch(u_light, pixel, 0);
    return vec4(light.rgb / max(light.a, 1e-6), 1) * (1.0 - exp(-texelFetch(u_cover, pixel, 0).x));
}

vec4 over(vec4 front, vec4 back) { return front + back * (1.0 - front.a); }

vec3 to_srgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = over(hair_at(pixel), over(texelFetch(u_scene, pixel, 0), u_background));
    o_color = vec4(to_srgb(color.rgb / max(color.a, 1e-6)), color.a);
}
