// A mesh of mane_sprite_passes.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_uv;

uniform vec4 u_canvas; // the origin, then twice the scale over the size, with Y negative

out vec2 v_uv;

void main() {
    v_uv = a_uv;
    gl_Position = vec4((a_position - u_canvas.xy) * u_canvas.zw + vec2(-1, 1), 0, 1);
}
