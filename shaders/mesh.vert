// A mesh as the camera sees it: with depth.frag first, so that mesh.frag lights only what shows.
#include <mane/base.glsl>

uniform mat4 u_map;
// A toon outline is the far side of the mesh, drawn again and swollen by so many pixels.
uniform float u_swell;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal; // zero for flat faces
layout(location = 2) in vec3 color;
layout(location = 3) in vec2 uv;

out vec3 v_position, v_normal, v_color;
out vec2 v_uv;
invariant gl_Position;

void main() {
    v_position = (u_map * vec4(position, 1)).xyz;
    v_normal = unit(transpose(inverse(mat3(u_map))) * normal);
    v_color = color;
    v_uv = uv;
    float pixel = (u_view_projection * vec4(v_position, 1)).w / u_focal;
    gl_Position = u_view_projection * vec4(v_position + v_normal * u_swell * pixel, 1);
}
