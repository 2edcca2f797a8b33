// Stochastic transparency (Enderton et al., 2010), with channels for samples. A fibre takes as many
// of a pixel's eight as it covers, and blending by MIN keeps the nearest depth in each. The choice
// goes by the strand and not by the pixel, so that it does not sparkle as the view moves.
#include <mane/base.glsl>
#include <mane/coverage.glsl>

in vec2 v_sample;

layout(location = 0) out vec4 o_depths[2];

void main() {
    vec4 lots = v_sample.y + vec4(0, 1, 2, 3) / 8.0, covered = vec4(coverage());
    o_depths[0] = mix(vec4(FAR_SAMPLE), v_sample.xxxx, lessThan(fract(lots), covered));
    o_depths[1] = mix(vec4(FAR_SAMPLE), v_sample.xxxx, lessThan(fract(lots + 0.5), covered));
}
