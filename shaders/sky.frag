// Ambient light changes slowly, so that it is found at a few probes on each strand, side by side in
// the target. Each gets the radiance toward the camera, and the `buried` of fibre.glsl.
// This mirrors src/render/skylight.h.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>
#include <mane/look.glsl>
#include <mane/curve.glsl>
#include <mane/pigment.glsl>
#include <mane/fibre.glsl>

uniform int u_strand_count;

const float SKY_LIFT = 0.45, SKY_FADE = 0.15;
const float SKY_REFLECTED = 0.81, SKY_THROUGH = 0.86, SKY_OFF_SKIN = 2.2, SKY_GLANCING = 4.9;
const float SKY_SHALLOW = 0.39, SKY_DEEP = 0.39, LAMP_OFF_SKIN = 0.13, MOST_BULK = 0.3;
const vec3 SKIN_HUE = vec3(1.06, 0.98, 0.93);
const float SKY_BOUNCED = 0.9;

out vec4 o_sky;

void main() {
    int probe = int(gl_FragCoord.y) * ROW + int(gl_FragCoord.x), strand = probe / PROBES;
    if (strand >= u_strand_count)
        discard;
    Spot s = spot_at(strand, float(probe % PROBES) / float(PROBES - 1));
    Medium m = medium_of(absorption_at(s), wetness_at(s));
    vec3 to_viewer = unit(u_camera - s.position);

    float clears[SKY_VIEWS], cones = 0.0, faced = 0.0;
    vec3 clear_on_cone = vec3(0), soft_on_cone = vec3(0);
    vec3 clear_behind = vec3(0), deep_behind = vec3(0), deep_around = vec3(0);
    vec3 around = vec3(0);      // the shares of the sky that are open, soft and clear
    vec3 from_behind = vec3(0); // what is open and soft there, and all of it
    for (int i = 0; i < SKY_VIEWS; i++) {
        View meshes = view_of(i, u_mesh_sphere), hair = view_of(i, u_hair_sphere);
        float open = past_meshes(meshes, on_grid(meshes, s.position) - vec3(0, 0, 0.1));
        float fibres = fibres_before(hair, on_grid(hair, s.position) - vec3(0, 0, SKY_LIFT));
        float faded = exp(-SKY_FADE * fibres), fourfold = square(square(faded));
        float deep = open * faded, soft = open * fourfold, clear = soft * square(fourfold);
        // Every lobe keeps to the fibre's cone, and TT to the far side of that.
        float cone = 1.0 / (1.0 + 7.0 * square(dot(u_views[i].xyz + to_viewer, s.tangent)));
        float behind = square(cone * square(1.0 - dot(u_views[i].xyz, to_viewer)));
        vec3 sky = sky_radiance(i);
        clears[i] = clear;
        clear_on_cone += sky * clear * cone;
        soft_on_cone += sky * soft * cone;
        clear_behind += sky * clear * behind;
        deep_behind += sky * deep * behind;
        deep_around += sky * deep / float(SKY_VIEWS);
        around += vec3(open, soft, clear) / float(SKY_VIEWS);
        from_behind += vec3(open, soft, 1) * behind;
        faced += (1.0 - open) * max(dot(u_views[i].xyz, to_viewer), 0.0) / float(SKY_VIEWS);
        cones += cone;
    }
    clear_on_cone /= cones, soft_on_cone /= cones;
    clear_behind /= from_behind.z, deep_behind /= from_behind.z, from_behind /= from_behind.z;
    // Where meshes hide nearly all of the sky, a fibre counts as bare.
    vec2 bare = (around.yz + 1.0 / 24.0) / (around.x + 1.0 / 24.0);
    float buried = 1.0 - bare.y, skin = (1.0 - from_behind.x) * bare.x * square(bare.x);

    // A lamp lights the skin behind a point as far as the sky near the lamp is clear.
    vec3 twice = m.through * m.through, on_skin = SKY_OFF_SKIN * soft_on_cone, irradiance;
    vec3 on_hair = SKY_DEEP * (1.0 - from_behind.y) * twice * deep_around;
    for (int light = 0; light < u_light_count; light++) {
        vec3 toward = light_at(light, s.position, irradiance);
        vec2 near = vec2(0);
        for (int i = 0; i < SKY_VIEWS; i++)
            near += vec2(clears[i], 1) * exp(6.0 * dot(toward, u_views[i].xyz));
        irradiance *= near.x / near.y;
        on_skin += LAMP_OFF_SKIN * (1.0 + dot(toward, to_viewer)) * irradiance;
    }
    vec3 bulk = min(m.bulk, MOST_BULK);
    vec3 radiance =
        m.returned * (SKY_REFLECTED * clear_on_cone + SKY_GLANCING * bulk * deep_behind) +
        m.through * (SKY_THROUGH * clear_behind + SKY_SHALLOW * buried * twice * soft_on_cone) +
        twice * SKIN_HUE * (skin * on_skin + SKY_BOUNCED * faced * u_ambient) + m.chains * on_hair;
    // What little reaches a point inside a mesh has leaked through the maps.
    o_sky = vec4(radiance * smoothstep(0.0, 1.0 / 3.0, around.x), buried);
}
