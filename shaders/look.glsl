// The fields of mane_look, under their own names.
struct Look {
    float melanin, redness;
    bool dyed;
    vec3 color;
    float roughness, width, opacity, variation, grey;
    float tip_length, tip_melanin;
    bool tip_dyed;
    vec3 tip_color;
    float wetness, wet_highlight, wet_glint, wet_transmission, wet_darkening;
    bool toon;
    float toon_bands, toon_ring, toon_outline;
    float scalp_shade;
};
uniform Look u_look;
