// Adds up the fibres at a pixel, in any order, each by how much of it the samples say is in view.
#include <mane/base.glsl>
#include <mane/coverage.glsl>

uniform sampler2DArray u_samples; // from sample.frag

in vec4 v_light; // radiance, and depth

layout(location = 0) out vec4 o_light; // weighted radiance, and the weight
layout(location = 1) out vec4 o_cover; // optical depth

void main() {
    // The allowance is for half floats: a fibre must not hide behind its own sample.
    vec4 depth = vec4(v_light.w - 1e-3 * abs(v_light.w) - 1e-4);
    vec4 clear = step(depth, texelFetch(u_samples, ivec3(gl_FragCoord.xy, 0), 0)) +
                 step(depth, texelFetch(u_samples, ivec3(gl_FragCoord.xy, 1), 0));
    float covered = coverage(), weight = covered * dot(clear, vec4(0.125));
    o_light = vec4(min(v_light.rgb, 1000.0), 1) * weight;
    o_cover = vec4(-log(1.0 - min(covered, 0.999)));
}
