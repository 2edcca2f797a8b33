// A lit drop as a streak: an instance of a strip of four vertices. This mirrors
// src/render/place_drops.wide.c.
#include <mane/base.glsl>
#include <mane/lights.glsl>
#include <mane/shadow.glsl>

const float WATER_DENSITY = 1000.0, DENSEST = 2.0, MIST = 4e-4, PUFF = 16.0;
const float REFLECTED = 0.06, REFRACTED = 0.025;

uniform float u_shutter;

// Each form of fetch_drop returns the corner of the streak that this vertex is.
#ifdef DROP_ARRAY
// Instances are slow without a GPU. Here all the drops are one strip, of six vertices each.
uniform sampler2D u_drops; // two texels a drop: its position and radius, its velocity and mass
vec3 a_position, a_velocity;
vec2 a_size;

int fetch_drop() {
    int drop = gl_VertexID / 6;
    vec4 first = item(u_drops, 2 * drop), second = item(u_drops, 2 * drop + 1);
    a_position = first.xyz;
    a_velocity = second.xyz;
    a_size = vec2(first.w, second.w);
    return clamp(gl_VertexID - 6 * drop - 1, 0, 3);
}
#else
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_velocity;
layout(location = 2) in vec2 a_size; // radius and mass

int fetch_drop() { return gl_VertexID; }
#endif

out vec3 v_place;              // along and across from the middle, in pixels, and depth as for hair
flat out vec4 v_shape;         // length, radius and blur in pixels, and density
flat out vec3 v_glint, v_glow; // off the drop's skin and through it: the mean radiance of its disc
flat out vec4 v_gleams;        // where those two lie, along and across

// A lamp glints off the side that faces it. It also shines through, mostly straight on, and the
// lens brings that out on the other side. `axes` are the streak's, in the world.
void light_drop(mat2x3 axes) {
    vec3 to_viewer = unit(u_camera - a_position), irradiance;
    v_glint = v_glow = vec3(0);
    v_gleams = vec4(0);
    for (int i = 0; i < u_light_count; i++) {
        View meshes = view_of(SKY_VIEWS + i, u_mesh_sphere);
        View hair = view_of(SKY_VIEWS + i, u_hair_sphere);
        vec3 toward = light_at(i, a_position, irradiance), lift = vec3(0, 0, 2);
        irradiance *= past_meshes(meshes, on_grid(meshes, a_position) - lift) *
                      exp(-fibres_before(hair, on_grid(hair, a_position) - lift));
        float behind = square(0.5 - 0.5 * dot(toward, to_viewer));
        vec3 glint = irradiance * REFLECTED;
        vec3 glow = irradiance * (0.6 * behind * square(behind) + REFRACTED);
        v_glint += glint;
        v_glow += glow;
        v_gleams += vec4(unit(toward + to_viewer) * axes * dot(glint, vec3(1)),
                         -0.6 * toward * axes * dot(glow, vec3(1)));
    }
    v_gleams /= (vec2(dot(v_glint, vec3(1)), dot(v_glow, vec3(1))) + 1e-20).xxyy;
}

void main() {
    int vertex = fetch_drop();
    // By its front, so that a drop shows on the skin that it runs down.
    vec3 front = a_position + unit(u_camera - a_position) * a_size.x;
    vec4 head = u_view_projection * vec4(front, 1);
    vec4 tail = u_view_projection * vec4(front - a_velocity * u_shutter, 1);
    float own_mass = WATER_DENSITY * 4.0 / 3.0 * PI * a_size.x * square(a_size.x);
    if (min(head.z + head.w, tail.z + tail.w) <= 0.0 || own_mass < 1e-24) {
        gl_Position = vec4(2, 2, 2, 1);
        return;
    }
    vec2 run = 0.5 * (head.xy / head.w - tail.xy / tail.w) * u_viewport;
    vec2 heading = length(run) > 1e-6 ? normalize(run) : vec2(0, 1);
    mat2 turn = mat2(heading, -heading.y, heading.x);
    float several = max(a_size.y / own_mass, 1.0), density = min(several, DENSEST);
    float radius = a_size.x * sqrt(several / density) * 2.0 * u_focal / (head.w + tail.w);
    float mist = clamped(2.0 - 2.0 * a_size.x / MIST) * (1.0 - density / several);
    float blur = 1.0 + PUFF * radius * square(mist);
    v_shape = vec4(length(run), radius, blur, density);
    mat4 rows = transpose(u_view_projection);
    light_drop(mat2x3(unit(rows[0].xyz), unit(rows[1].xyz)) * turn);

    vec2 corner = vec2(vertex >> 1, vertex & 1) * 2.0 - 1.0;
    vec2 margin = corner * (1.5 * radius + blur + 0.5);
    gl_Position = corner.x > 0.0 ? head : tail;
    gl_Position.xy += turn * margin * 2.0 * gl_Position.w / u_viewport;
    // Times w, which the fragments divide out again, so that pixels are interpolated evenly.
    v_place = vec3((margin + vec2(0.5 * corner.x * v_shape.x, 0)) * gl_Position.w,
                   min(depth_in_hair(gl_Position.w), 500.0));
}
