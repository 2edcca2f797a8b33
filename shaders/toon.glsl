// The colours of toon shading, which hair and meshes share. This mirrors src/render/toon.h.
uniform int u_key; // the brightest light

// A colour in the key light, which never shows brighter than it is painted.
vec3 toon_lit(vec3 color, vec3 point, out vec3 to_key) {
    vec3 irradiance = vec3(0);
    to_key = u_light_count > 0 ? light_at(u_key, point, irradiance) : vec3(0, 1, 0);
    vec3 light = u_ambient + irradiance / PI;
    return color * light / max(max(light.r, light.g), max(light.b, 1.0));
}

// Shade, from 0 to 1, deepens a colour and turns it toward violet, as a painter would.
vec3 toon_shaded(vec3 color, float shade) { return color * exp(-vec3(1.15, 1.45, 1.05) * shade); }

vec3 toon_ink(vec3 color) { return color * vec3(0.09, 0.055, 0.08); }
