// What a spot on a strand absorbs, per radius, and how wet it is.
const float DYE_SCALE = 4.4, GREY_PIGMENT = 0.01;
const float MEAN_CHORD = 1.85; // of a refracted ray across a fibre, in radii

vec3 dye_absorption(vec3 color) {
    vec3 root = log(clamp(color, 1e-5, 1.0)) / DYE_SCALE;
    return root * root;
}

// Toon hair is painted as natural colours look in the light: paler and warmer than in depth.
vec3 melanin_absorption(float melanin) {
    return mix(vec3(0.506, 0.841, 1.653), vec3(0.343, 0.733, 1.924), u_look.redness) *
           -log(max(1.0 - melanin, 1e-4)) * (u_look.toon ? vec3(0.36, 0.54, 0.44) : vec3(1));
}

// Square roots are mixed, since the eye would see the darker pigment nearly all the way.
vec3 look_absorption(float along) {
    vec3 root = u_look.dyed ? dye_absorption(u_look.color) : melanin_absorption(u_look.melanin);
    vec3 tip =
        u_look.tip_dyed ? dye_absorption(u_look.tip_color) : melanin_absorption(u_look.tip_melanin);
    float share = u_look.tip_length > 0.0 ? 1.0 - (1.0 - along) / u_look.tip_length : 0.0;
    vec3 mixed = mix(sqrt(abs(root)), sqrt(abs(tip)), smoothstep(0.0, 1.0, share));
    return mixed * mixed;
}

// Paint is mixed as a colour and not as a pigment, so that it keeps its hue on the darkest hair.
vec3 under_paint(vec3 absorption, Spot s, float strength) {
    vec4 film = mix(premultiplied(item(u_paint, s.point)),
                    premultiplied(item(u_paint, s.point + int(s.length > 0.0))), s.t);
    if (film.a <= 0.0)
        return absorption;
    film *= film.a; // or a soft edge would look hard against dark hair
    vec3 color = film.rgb + exp(-sqrt(absorption) * DYE_SCALE) * (1.0 - film.a);
    return dye_absorption(color) * mix(1.0, strength, film.a);
}

vec3 absorption_at(Spot s) {
    vec3 own =
        u_has_colors ? dye_absorption(between_points(u_colors, s).rgb) : look_absorption(s.along);
    float pigment = u_look.toon ? 1.0 : 1.0 + 0.9 * stray(s, PIGMENT);
    own *= lot(s, GREY) < u_look.grey ? GREY_PIGMENT : pigment;
    return u_has_paint ? under_paint(own, s, pigment) : own;
}

// Hair is never drier than it is painted, and a thin film does most of what water can.
float wetness_at(Spot s) {
    float painted = u_has_wetness ? between_points(u_wetness, s).x : u_look.wetness;
    return 1.0 - square(1.0 - clamped(max(s.wetness, painted)));
}
