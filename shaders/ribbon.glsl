// Makes all the strands one triangle strip with no attributes. A strand takes 2 * u_pieces + 4
// vertices: two at each cut, with its first and last repeated to part it from its neighbours.
uniform int u_pieces;
uniform ivec2 u_drawn; // the first strand to draw, and the step to the next

out vec3 v_ribbon; // pixels from the middle line, half the width in pixels, and opacity

// The spot of a vertex of such a strip, and its side: -1 or 1.
Spot strip_spot(int vertex, int pieces, ivec2 drawn, out float side) {
    int each = 2 * pieces + 4, number = vertex / each;
    int corner = clamp(vertex - number * each - 1, 0, each - 3);
    side = float(2 * (corner & 1) - 1);
    return spot_at(drawn.x + number * drawn.y, float(corner >> 1) / float(pieces));
}

Spot ribbon_spot(out float side) { return strip_spot(gl_VertexID, u_pieces, u_drawn, side); }

// `clip` and `ahead` are the spot and its tangent in clip space. The ribbon is wider than the
// strand by `margin` pixels on each side.
void lay_ribbon(Spot s, float side, vec4 clip, vec4 ahead, float focal, vec2 viewport,
                float margin) {
    vec2 heading = unit(vec3((ahead.xy * clip.w - clip.xy * ahead.w) * viewport, 0)).xy;
    float radius = 0.5 * width_at(s) * focal / max(clip.w, 1e-6);
    v_ribbon = vec3(side * (radius + margin), radius, opacity_at(s));
    gl_Position = clip;
    gl_Position.xy += vec2(-heading.y, heading.x) * (2.0 * v_ribbon.x * clip.w) / viewport;
}

// A fibre as the camera sees it. Returns its depth in the hair.
float face_camera(Spot s, float side) {
    vec4 clip = u_view_projection * vec4(s.position, 1);
    lay_ribbon(s, side, clip, u_view_projection * vec4(s.tangent, 0), u_focal, u_viewport,
               FILTER_RADIUS);
    return depth_in_hair(clip.w);
}
