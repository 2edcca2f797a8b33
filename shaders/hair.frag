// Adds a fibre to those at a pixel.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/veil.glsl>
#include <mane/gather.glsl>
#include <mane/coverage.glsl>

in vec4 v_light; // radiance, and depth

void main() { gather(v_light.rgb, v_light.w, coverage(), 1.0); }
