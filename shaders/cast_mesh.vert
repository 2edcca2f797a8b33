// A mesh as the sky and the lights see it, with an instance for each view, for cast_mesh.frag.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/tile.glsl>

uniform mat4 u_map;

layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;

out vec2 v_uv;

void main() {
    v_uv = uv;
    View v = view_of(gl_InstanceID, u_mesh_sphere);
    gl_Position = into_tile(v, seen_by(v, (u_map * vec4(position, 1)).xyz, 1.0));
    // What lies between the ball and the light still casts a shadow.
    gl_Position.z = max(gl_Position.z, -gl_Position.w);
}
