// Ambient light changes slowly, so that it is found at a few probes on each strand, side by side in
// the target. Each gets the radiance toward the camera, and the `backing` of fibre.glsl.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/pigment.glsl>
#include <mane/fibre.glsl>

uniform int u_strand_count;

out vec4 o_sky;

void main() {
    int probe = int(gl_FragCoord.y) * ROW + int(gl_FragCoord.x), strand = probe / PROBES;
    if (strand >= u_strand_count)
        discard;
    Spot s = spot_at(strand, float(probe % PROBES) / float(PROBES - 1));
    Medium m = medium_of(absorption_at(s), wetness_at(s));
    vec3 to_viewer = unit(u_camera - s.position);

    vec4 front = vec4(0), behind = vec4(0); // light, and its weight
    float clear = 0.0, outside = 0.0;
    for (int i = 0; i < SKY_VIEWS; i++) {
        View meshes = view_of(i, u_mesh_sphere), hair = view_of(i, u_hair_sphere);
        float open = past_meshes(meshes, on_grid(meshes, s.position) - vec3(0, 0, 0.1));
        float fibres = fibres_before(hair, on_grid(hair, s.position) - vec3(0, 0, 0.15));
        vec4 arriving = vec4(exp(-m.extinction * fibres) * open * (1.0 + u_sky_excess[i]), 1);
        // R and TRT gather light widely from the viewer's side, TT narrowly from the other.
        float cosine = dot(u_views[i].xyz, to_viewer), opposed = square(square(1.0 - cosine));
        front += arriving * (cosine + 1.25);
        behind += arriving * opposed;
        outside += open;
        clear += open * exp(-fibres) * opposed;
    }
    float backing = clamped(1.0 - clear / behind.w);
    vec3 before = front.rgb / front.w, beyond = behind.rgb / behind.w;
    // What stops the sky behind sends back some of the light from in front.
    beyond += before * m.bulk * max(1.0 - beyond, 0.0);
    // What little reaches a point inside a mesh has leaked through the maps.
    vec3 ambient = u_ambient * smoothstep(0.0, float(SKY_VIEWS) / 3.0, outside);
    o_sky = vec4((m.returned * before + m.through * beyond) * ambient, backing);
}
