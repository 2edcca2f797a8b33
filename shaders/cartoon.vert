// A cartoon lock's ribbon, from mane_lock_ribbons, for cartoon.frag.
#include <mane/base.glsl>
#include <mane/lock_look.glsl>

// Per point, where the strands have their own.
uniform sampler2D u_colors, u_paint, u_wetness;
uniform bool u_has_colors, u_has_paint, u_has_wetness;
uniform ivec3 u_strip; // the lock's first vertex, the subdivisions, and its first point

// The two halves of a mane_lock_vertex.
layout(location = 0) in vec4 position_across;
layout(location = 1) in vec4 along_tip_fade_strand;

out vec4 v_spot; // across, along, tip and fade
out vec4 v_coat; // colour and wetness
flat out int v_strand;

vec4 coat_of(int point) {
    vec3 color = u_has_colors ? max(item(u_colors, point).rgb, 0.0) : u_lock_look.color;
    vec4 paint = u_has_paint ? item(u_paint, point) : vec4(0);
    return vec4(mix(color, paint.rgb, paint.a),
                u_has_wetness ? item(u_wetness, point).x : u_lock_look.wetness);
}

void main() {
    int rib = (gl_VertexID - u_strip.x) / 2, piece = rib % u_strip.y;
    int point = u_strip.z + rib / u_strip.y;
    v_coat = mix(coat_of(point), coat_of(point + min(piece, 1)), float(piece) / float(u_strip.y));
    v_spot = vec4(position_across.w, along_tip_fade_strand.xyz);
    v_strand = int(along_tip_fade_strand.w);
    gl_Position = u_view_projection * vec4(position_across.xyz, 1);
}
