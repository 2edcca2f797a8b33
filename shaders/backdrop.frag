// The pools before the background, for the meshes to be drawn over.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/veil.glsl>

out vec4 o_color;

void main() { o_color = veiled_over_background(vec4(0), 1e12); }
