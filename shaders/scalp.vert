// A square round each root, for scalp.frag: the ribbons of ribbon.glsl, with one piece each. This
// mirrors src/render/scalp.wide.c.
#include <mane/base.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/ribbon.glsl>
#include <mane/pigment.glsl>

uniform int u_strand_count;

const float SCALP_REACH = 0.55, LEAST_REACH = 25.0, WIDEST_REACH = 0.006, FOLLICLE = 0.003;
const float HIGHEST_PEAK = 0.2;

out vec2 v_place;     // from the root, in radii
flat out vec4 v_root; // its depth in the buffer, the radii in a unit of that, its peak and its dark

void main() {
    float side;
    Spot corner = ribbon_spot(side);
    Spot root = spot_at(corner.strand, 0.0), middle = spot_at(corner.strand, 0.5);
    float width = root.length > 0.0 ? width_at(middle) : 0.0;
    float whole = FOLLICLE + root.length, count = float(u_strand_count) / float(u_drawn.y);
    float radius = max(LEAST_REACH * width, SCALP_REACH * inversesqrt(count));
    radius = min(radius, min(whole / 2.0, WIDEST_REACH));
    vec4 clip = u_view_projection * vec4(root.position, 1);
    vec4 farther = u_view_projection * vec4(root.position - u_camera, 0);
    float rate = (farther.z / farther.w - clip.z / clip.w) / (2.0 * clip.w);
    float peak = min(width * whole * 3.0 / (PI * radius * radius), HIGHEST_PEAK);
    v_place = vec2(side, 2.0 * corner.along - 1.0);
    v_root = vec4(0.5 * clip.z / clip.w + 0.5, 1.0 / max(rate * radius, 1e-20),
                  peak * opacity_at(middle),
                  u_look.scalp_shade * square(1.0 - exp(-absorption_at(root).r * 1.5 * MEAN_CHORD)));
    gl_Position = clip + vec4(v_place * 2.0 * radius * u_focal / u_viewport, 0, 0);
}
