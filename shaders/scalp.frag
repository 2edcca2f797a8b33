// Adds a root to those round the surface at a pixel, for past_roots in scalp.glsl.
#include <mane/base.glsl>

uniform sampler2D u_depth;

in vec2 v_place;
flat in vec4 v_root;

out vec4 o_roots;

void main() {
    float depth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).x;
    vec3 offset = vec3(v_place, (depth - v_root.x) * v_root.y);
    float near = depth < 1.0 ? max(1.0 - dot(offset, offset), 0.0) : 0.0;
    o_roots = v_root.z * square(near) * vec4(1, v_root.w, 0, 0);
}
