// Unlit ribbons that face the camera, for sample.frag.
#include <mane/base.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>

out vec2 v_sample; // depth, and the strand's lot

void main() {
    float side;
    Spot s = ribbon_spot(side);
    v_sample = vec2(face_camera(s, side), lot(s, SAMPLE));
}
