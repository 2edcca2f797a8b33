// Hair as one light sees it: with depth.frag for the fronts, then with cast_hair.frag.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>

uniform int u_view;

void main() {
    float side;
    Spot s = ribbon_spot(side);
    View v = view_of(u_view, u_hair_sphere);
    float focal = 0.5 * v.texels * sqrt(1.0 - square(v.nearness)) / u_hair_sphere.w;
    lay_ribbon(s, side, seen_by(v, s.position, 1.0), seen_by(v, s.tangent, 0.0), focal,
               vec2(v.texels), FILTER_RADIUS);
    // A fibre stands in for the strands that are passed over. A lock is wide enough already.
    v_ribbon.z *= u_look.toon ? 1.0 : float(u_drawn.y);
}
