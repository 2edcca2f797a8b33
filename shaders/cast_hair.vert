// Hair as the sky and the lights see it: with cast_fronts.frag, then with cast_hair.frag. One strip
// holds the ribbons of each view in turn.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/tile.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>

uniform int u_strand_count;
// For each of the sky's views, and for each light's: how many strands cast, which is 0 to leave the
// sky out, the step from one of them to the next, and their pieces.
uniform ivec3 u_sky_casters, u_light_casters;

int vertices_of(ivec3 casters) { return casters.x * (2 * casters.z + 4); }

void main() {
    int past_sky = gl_VertexID - SKY_VIEWS * vertices_of(u_sky_casters);
    ivec3 casters = past_sky < 0 ? u_sky_casters : u_light_casters;
    int vertex = past_sky < 0 ? gl_VertexID : past_sky, passed = vertex / vertices_of(casters);
    int view = passed + (past_sky < 0 ? 0 : SKY_VIEWS);
    // Other strands cast in each view, so that the sky's noise averages out.
    ivec2 drawn = ivec2(u_look.toon ? 0 : view % casters.y, casters.y);
    float side;
    Spot s = strip_spot(vertex - passed * vertices_of(casters), casters.z, drawn, side);
    View v = view_of(view, u_hair_sphere);
    float focal = 0.5 * v.texels * sqrt(1.0 - square(v.nearness)) / u_hair_sphere.w;
    lay_ribbon(s, side, seen_by(v, s.position, 1.0), seen_by(v, s.tangent, 0.0), focal,
               vec2(v.texels), FILTER_RADIUS);
    gl_Position = into_tile(v, gl_Position);
    // A view that starts at a later strand may have one fewer.
    if (s.strand >= u_strand_count)
        gl_Position = vec4(0, 0, 0, 1);
    // A fibre stands in for the strands that are passed over. A lock is wide enough already.
    v_ribbon.z *= u_look.toon ? 1.0 : float(casters.y);
}
