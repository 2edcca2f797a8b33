// Places each point of each strand from its guides' sway, by the formula of mane/gpu.h. It is done
// once a frame, for all the passes to read. Floats go out as their bits, which every GPU can store.
#include <mane/base.glsl>

uniform sampler2D u_groomed; // per point: where it is from its root, and its strand
uniform sampler2D u_strands; // per strand: its first point, segments, length and seed
uniform sampler2D u_leads;   // three per strand: a guide's first point and segments, and its weight
uniform sampler2D u_roots;   // two per strand: its turn, and its position
uniform sampler2D u_sway;    // per point of each guide
uniform mat4 u_map;

out uvec4 o_point;

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec3 sway_from(vec3 lead, float along) {
    float place = along * lead.y, before = floor(place);
    return lead.z * mix(item(u_sway, int(lead.x + before)).xyz,
                        item(u_sway, int(lead.x + min(before + 1.0, lead.y))).xyz, place - before);
}

void main() {
    int index = int(gl_FragCoord.y) * ROW + int(gl_FragCoord.x);
    vec4 groomed = item(u_groomed, index);
    int strand = int(groomed.w);
    vec2 span = item(u_strands, strand).xy;
    float along = clamped((float(index) - span.x) / max(span.y, 1.0));
    vec3 point = item(u_roots, 2 * strand + 1).xyz + turned(item(u_roots, 2 * strand), groomed.xyz);
    for (int k = 0; k < 3; k++)
        point += sway_from(item(u_leads, 3 * strand + k).xyz, along);
    o_point = floatBitsToUint(u_map * vec4(point, 1));
}
