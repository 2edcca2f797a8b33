// Adds up the fibres and drops at a pixel, in any order, each by how much of it the samples say is
// in view.
uniform sampler2DArray u_samples; // from sample.frag

layout(location = 0) out vec4 o_light; // weighted radiance, and the weight
layout(location = 1) out vec4 o_cover; // optical depth

void gather(vec3 radiance, float depth, float covered, float emphasis) {
    // The allowance is for half floats: a fibre must not hide behind its own sample.
    vec4 nearer = vec4(depth - 1e-3 * abs(depth) - 1e-4);
    vec4 clear = step(nearer, texelFetch(u_samples, ivec3(gl_FragCoord.xy, 0), 0)) +
                 step(nearer, texelFetch(u_samples, ivec3(gl_FragCoord.xy, 1), 0));
    float weight = emphasis * covered * dot(clear, vec4(0.125));
    o_light = vec4(min(veiled(radiance), 1000.0), 1) * weight;
    o_cover = vec4(-log(1.0 - min(covered, 0.999)));
}
