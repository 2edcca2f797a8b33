// A picture on a sprite's mesh.
precision highp float;

uniform sampler2D u_texture; // premultiplied, and not decoded from sRGB
uniform float u_opacity;

in vec2 v_uv;
out vec4 o_color;

void main() { o_color = u_opacity * texture(u_texture, v_uv); }
