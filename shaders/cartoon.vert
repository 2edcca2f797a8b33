// A cartoon lock's ribbon, from mane_lock_ribbons, for cartoon.frag.
#include <mane/base.glsl>
#include <mane/lock_look.glsl>

// Per point, where the strands have their own.
uniform sampler2D u_colors, u_paint, u_wetness;
uniform bool u_has_colors, u_has_paint, u_has_wetness;
// Per lock: its first vertex, its first point, its width, and 1 if it is a front lock.
uniform sampler2D u_strands;
uniform int u_pieces; // to a segment

// The two halves of a mane_lock_vertex.
layout(location = 0) in vec4 position_across;
layout(location = 1) in vec4 along_tip_fade_strand;

out vec4 v_spot; // across, along, tip and fade
out vec4 v_coat; // colour and wetness
flat out int v_strand;
flat out vec2 v_lock; // its width, and whether it is in front

vec4 coat_of(int point) {
    vec3 color = u_has_colors ? max(item(u_colors, point).rgb, 0.0) : u_lock_look.color;
    vec4 paint = u_has_paint ? item(u_paint, point) : vec4(0);
    return vec4(mix(color, paint.rgb, paint.a),
                u_has_wetness ? item(u_wetness, point).x : u_lock_look.wetness);
}

void main() {
    v_strand = int(along_tip_fade_strand.w);
    vec4 lock = item(u_strands, v_strand);
    int rib = (gl_VertexID - int(lock.x)) / 2, piece = rib % u_pieces;
    int point = int(lock.y) + rib / u_pieces;
    v_lock = lock.zw;
    v_coat = mix(coat_of(point), coat_of(point + min(piece, 1)), float(piece) / float(u_pieces));
    v_spot = vec4(position_across.w, along_tip_fade_strand.xyz);
    gl_Position = u_view_projection * vec4(position_across.xyz, 1);
}
