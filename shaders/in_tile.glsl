flat in vec3 v_tile; // from tile.glsl

// A view's outermost texels stay empty, for look-ups from outside.
bool in_tile() {
    vec2 from_middle = abs(gl_FragCoord.xy - v_tile.xy - 0.5 * v_tile.z);
    return max(from_middle.x, from_middle.y) < 0.5 * v_tile.z - 1.0;
}
