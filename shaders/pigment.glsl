// What a spot on a strand absorbs, per radius, and how wet it is.
vec3 melanin_absorption(float melanin) {
    return mix(vec3(0.506, 0.841, 1.653), vec3(0.343, 0.733, 1.924), u_look.redness) *
           -log(max(1.0 - melanin, 1e-4));
}

vec3 dye_absorption(vec3 color) {
    vec3 root = log(clamp(color, 1e-5, 1.0)) / 5.89;
    return root * root;
}

vec3 absorption_at(Spot s) {
    vec3 absorption = u_look.dyed ? dye_absorption(u_look.color) : melanin_absorption(u_look.melanin);
    if (u_has_colors)
        absorption = dye_absorption(between_points(u_colors, s).rgb);
    return absorption * (1.0 + 0.6 * stray(s, PIGMENT));
}
