// Lays the hair over the meshes and the background, and writes sRGB with straight alpha.
#include <mane/base.glsl>
#include <mane/scalp.glsl>

uniform sampler2D u_light, u_cover; // from gather.glsl
uniform sampler2D u_scene, u_depth; // of the meshes; the colours are premultiplied

out vec4 o_color;

// The samples give the hair's colour, and its optical depth gives its alpha with no noise.
vec4 hair_at(ivec2 pixel) {
    vec4 light = texelFetch(u_light, pixel, 0);
    return vec4(light.rgb / max(light.a, 1e-6), 1) * (1.0 - exp(-texelFetch(u_cover, pixel, 0).x));
}

vec4 scene_at(ivec2 pixel) {
    return texelFetch(u_scene, pixel, 0) * vec4(vec3(past_roots(pixel)), 1);
}

vec4 over(vec4 front, vec4 back) { return front + back * (1.0 - front.a); }
float nearness_at(ivec2 pixel) { return 1.0 - texelFetch(u_depth, pixel, 0).x; }

// A pixel on a mesh's outline holds two surfaces, but the hair was tested against only one depth.
// Its neighbours on either side show what hair lies before each, and its colour gives their shares.
vec4 hair_over_meshes(ivec2 pixel) {
    ivec2 near = pixel, far = pixel;
    float own = nearness_at(pixel), nearest = own, farthest = own;
    for (int i = 0; i < 9; i++) {
        ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(u_viewport) - 1);
        float nearness = nearness_at(other) + 1e-6 * (scene_at(other).a - 1.0);
        near = nearness > nearest ? other : near;
        far = nearness < farthest ? other : far;
        nearest = max(nearest, nearness);
        farthest = min(farthest, nearness);
    }
    vec4 scene = scene_at(pixel), front = scene_at(near), back = scene_at(far), gap = front - back;
    if (nearest - farthest < 0.01 * nearest || dot(gap, gap) < 1e-3)
        return over(hair_at(pixel), scene);
    bool is_near = nearest - own < own - farthest;
    vec4 before = hair_at(is_near ? pixel : near), behind = hair_at(is_near ? far : pixel);
    float share = clamped(dot(scene - back, gap) / dot(gap, gap));
    vec4 unexplained = (scene - mix(back, front, share)) * (1.0 - mix(behind.a, before.a, share));
    return mix(over(behind, back), over(before, front), share) + unexplained;
}

vec3 to_srgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

void main() {
    vec4 color = over(hair_over_meshes(ivec2(gl_FragCoord.xy)), u_background);
    o_color = vec4(to_srgb(color.rgb / max(color.a, 1e-6)), color.a);
}
