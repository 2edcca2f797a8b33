// A mesh as one light sees it. It goes with cast_mesh.frag.
#include <mane/base.glsl>
#include <mane/lights.glsl>

uniform int u_view;
uniform mat4 u_map;

layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;

out vec2 v_uv;

void main() {
    v_uv = uv;
    gl_Position = seen_by(view_of(u_view, u_mesh_sphere), (u_map * vec4(position, 1)).xyz, 1.0);
    // What lies between the ball and the light still casts a shadow.
    gl_Position.z = max(gl_Position.z, -gl_Position.w);
}
