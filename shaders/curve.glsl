// A place on the smooth curve through a strand's points: Catmull-Rom, with knots spaced by chord.
uniform usampler2D u_points; // from place.frag
uniform sampler2D u_strands;
// Per point, where the strands have their own.
uniform sampler2D u_widths, u_opacities, u_colors, u_wetness, u_paint;
uniform bool u_has_widths, u_has_opacities, u_has_colors, u_has_wetness, u_has_paint;
uniform float u_width_scale; // a factor on u_widths

struct Spot {
    int strand;
    uint seed;
    float along, length; // a share of the strand from its root, and the whole strand's, m
    int point;           // it lies `t` of the way from this point to the next
    float t;
    vec3 position, tangent;
    float wetness; // as simulated
};

const uint WIDTH = 1u, PIGMENT = 2u, TILT = 3u, SHINE = 4u, SHADE = 5u, TWIST = 6u, PHASE = 7u,
           GREY = 8u, SAMPLE = 9u;

float random_of(uint seed, uint trait) {
    uint bits = (seed + trait * 0x9e3779b9u) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return float((bits ^ bits >> 16) >> 8) / 16777216.0;
}

// One of a strand's own random numbers, from 0 to 1.
float lot(Spot s, uint trait) { return random_of(s.seed, trait); }

// How far a strand strays from its look in one trait: within plus or minus the look's variation.
// Neighbours share the top half of their seeds, or a pixel would average their differences away.
float stray(Spot s, uint trait) {
    return u_look.variation * (lot(s, trait) + random_of(s.seed >> 12, trait) - 1.0);
}

vec4 placed(int point) { return uintBitsToFloat(texelFetch(u_points, texel_of(point), 0)); }

Spot spot_at(int strand, float along) {
    vec4 record = item(u_strands, strand);
    int first = int(record.x), last = first + int(record.y);
    float place = along * record.y, joint = max(min(floor(place), record.y - 1.0), 0.0);
    int point = first + int(joint);
    vec4 a = placed(point), b = placed(min(point + 1, last));
    vec3 before = (a - placed(max(point - 1, first))).xyz, step = (b - a).xyz;
    vec3 after = (placed(min(point + 2, last)) - b).xyz;
    float chord = length(step), t = place - joint;
    vec3 leaving = (before + step) * (chord / max(length(before) + chord, 1e-18));
    vec3 arriving = (step + after) * (chord / max(chord + length(after), 1e-18));
    vec3 cubic = leaving + arriving - 2.0 * step, bend = step - leaving - cubic;
    return Spot(strand, uint(record.w), along, record.z, point, t,
                a.xyz + t * (leaving + t * (bend + t * cubic)),
                unit(leaving + t * (2.0 * bend + 3.0 * t * cubic)), mix(a.w, b.w, t));
}

vec4 between_points(sampler2D values, Spot s) {
    return mix(item(values, s.point), item(values, s.point + int(s.length > 0.0)), s.t);
}

// A lock of toon hair is shaped like a leaf, and a short one is narrow.
float lock_width(Spot s) {
    float full = min(70.0 * u_look.width, s.length / 5.0) * (0.7 + 0.6 * lot(s, WIDTH));
    float widths_long = s.length / max(full, 1e-18);
    float opening = max(1.0 - s.along * widths_long, 0.0);
    float closing = max(1.0 - (1.0 - s.along) * widths_long / 4.0, 0.0);
    return full * (1.0 - 0.6 * square(opening)) * (1.0 - square(closing));
}

// A fibre narrows over the last eighth of its length.
float width_at(Spot s) {
    if (u_look.toon)
        return lock_width(s);
    if (u_has_widths)
        return max(between_points(u_widths, s).x * u_width_scale, 0.0);
    float taper = 1.0 - 0.75 * square(max(8.0 * s.along - 7.0, 0.0));
    return u_look.width * (1.0 + 0.5 * stray(s, WIDTH)) * taper;
}

float opacity_at(Spot s) {
    return u_look.opacity * (u_has_opacities ? clamped(between_points(u_opacities, s).x) : 1.0);
}
