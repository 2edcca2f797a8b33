// Adds a fibre to every layer of a deep opacity map that lies behind it.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/in_tile.glsl>
#include <mane/coverage.glsl>

uniform sampler2D u_fronts;

layout(location = 0) out vec4 o_layers[4];

void main() {
    if (!in_tile())
        discard;
    float texels = v_tile.z;
    float behind = (gl_FragCoord.z - texelFetch(u_fronts, ivec2(gl_FragCoord.xy), 0).x) * texels;
    vec4 layer = vec4(floor(min(layer_place(behind, texels), LAYERS - 0.5)) + 0.5);
    float fibres = coverage();
    o_layers[0] = fibres * step(layer, vec4(0, 1, 2, 3));
    o_layers[1] = fibres * step(layer, vec4(3, 4, 5, 6));
    o_layers[2] = fibres * step(layer, vec4(6, 7, 8, 9));
    o_layers[3] = fibres * step(layer, vec4(9, 10, 11, 12));
}
