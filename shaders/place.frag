// Places each point of each strand from its guides' sway, by the formula of mane/gpu.h. It is done
// once a frame, for all the passes to read. A point and its wetness go out as their bits, which
// every GPU can store.
#include <mane/base.glsl>

uniform sampler2D u_groomed; // per point: where it is from its root, and its strand
uniform sampler2D u_strands; // per strand: its first point, segments, length and seed
uniform sampler2D u_leads;   // three per strand: a guide's first point, segments, weight and length
uniform sampler2D u_roots;   // two per strand: its turn, and its position
uniform sampler2D u_sway;    // per point of each guide
uniform sampler2D u_wet;     // five floats per point of each guide, a mane_wet_point, if u_is_wet
uniform sampler2D u_spans;   // per strand: a mane_span, if u_has_spans
uniform bool u_is_wet, u_has_spans;
uniform mat4 u_map;

const int CLOSING = 3, WETNESS = 4;
const float CHORD_SEGMENTS = 4.0; // past its tip a guide goes on along its chord over so many

out uvec4 o_point;

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec3 sway_from(vec3 lead, float along) {
    float place = along * lead.y, before = floor(place);
    return lead.z * mix(item(u_sway, int(lead.x + before)).xyz,
                        item(u_sway, int(lead.x + min(before + 1.0, lead.y))).xyz, place - before);
}

// One float of a guide's wet points, `along` it from 0 to 1.
float wet_from(vec4 lead, float along, int field) {
    float place = along * lead.y, before = max(min(floor(place), lead.y - 1.0), 0.0);
    return mix(item(u_wet, 5 * int(lead.x + before) + field).x,
               item(u_wet, 5 * int(lead.x + min(before + 1.0, lead.y)) + field).x, place - before);
}

vec3 wet_place(vec4 lead, float along) {
    return vec3(wet_from(lead, along, 0), wet_from(lead, along, 1), wet_from(lead, along, 2));
}

// A point of a strand of some length as it closes in on its weightiest guide, and its wetness.
vec4 wetted(vec3 point, int strand, float along, float strand_length) {
    vec4 leader = vec4(0);
    float wetness = 0.0;
    for (int k = 0; k < 3; k++) {
        vec4 lead = item(u_leads, 3 * strand + k);
        wetness += lead.z * wet_from(lead, along, WETNESS);
        leader = lead.z > leader.z ? lead : leader;
    }
    float abreast = along * strand_length / max(leader.w, 1e-18);
    float within = min(abreast, 1.0), chord = min(CHORD_SEGMENTS / max(leader.y, 1.0), 1.0);
    vec3 onward = (wet_place(leader, 1.0) - wet_place(leader, 1.0 - chord)) / chord;
    vec3 goal = wet_place(leader, within) + (abreast - within) * onward;
    return vec4(mix(point, goal, wet_from(leader, within, CLOSING)), wetness);
}

void main() {
    int index = int(gl_FragCoord.y) * ROW + int(gl_FragCoord.x);
    vec4 groomed = item(u_groomed, index);
    int strand = int(groomed.w);
    vec3 record = item(u_strands, strand).xyz;
    vec3 span = u_has_spans ? item(u_spans, strand).xyz : record.yyz;
    float along = clamped(min(float(index) - record.x, span.x) / max(span.y, 1.0));
    vec3 point = item(u_roots, 2 * strand + 1).xyz + turned(item(u_roots, 2 * strand), groomed.xyz);
    for (int k = 0; k < 3; k++)
        point += sway_from(item(u_leads, 3 * strand + k).xyz, along);
    vec4 wet = u_is_wet ? wetted(point, strand, along, span.z) : vec4(point, 0);
    o_point = floatBitsToUint(vec4((u_map * vec4(wet.xyz, 1)).xyz, wet.w));
}
