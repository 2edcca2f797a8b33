// The lights, and where each one's shadow maps lie in the atlases. The first SKY_VIEWS views are
// directions spread over the sky, for ambient light, and view SKY_VIEWS + i is light i's.
const int MOST_LIGHTS = 8;
const int SKY_VIEWS = 16;
const int LIGHTS_ACROSS = 4; // in a row of an atlas, above the row of the sky's maps
const int MOST_LIGHT_TEXELS = 512;
const float SKY_TEXELS = 64.0;
uniform int u_light_halvings; // of the side of a light's map, for a slow GPU
#define LIGHT_TEXELS float(MOST_LIGHT_TEXELS >> u_light_halvings)
const float LAYERS = 12.0; // of a deep opacity map, behind its front

// A direction toward the light with w = 0, or its place with w = 1.
uniform vec4 u_views[SKY_VIEWS + MOST_LIGHTS];
uniform vec3 u_light_colors[MOST_LIGHTS]; // irradiance, a metre away for a point light
// A spotlight fades from 0 to 1 of this plane's value at the direction toward it. Zero for others.
uniform vec4 u_light_cones[MOST_LIGHTS];
uniform float u_light_spreads[MOST_LIGHTS]; // as in mane_soft_sun
uniform int u_light_count;
uniform vec3 u_ambient; // mean radiance
uniform vec3 u_sky_excess[SKY_VIEWS]; // the share by which each direction outshines that
uniform vec4 u_mesh_sphere; // round the part of the meshes that casts shadows

vec3 sky_radiance(int view) { return u_ambient * (1.0 + u_sky_excess[view]); }

// Returns the direction toward a light.
vec3 light_at(int light, vec3 point, out vec3 irradiance) {
    vec4 place = u_views[SKY_VIEWS + light];
    vec3 toward = place.xyz - place.w * point;
    irradiance = u_light_colors[light] / max(dot(toward, toward), 1e-8);
    irradiance *= 1.0 - smoothstep(0.0, 1.0, dot(u_light_cones[light], vec4(unit(toward), 1)));
    return unit(toward);
}

// A ball as one light sees it.
struct View {
    vec3 center;
    mat3 axes;      // right, up and away, in radii
    vec2 snap;      // keeps the texels still in the world while the ball moves
    float nearness; // of a point light: the radius over its distance
    vec2 corner;    // in the atlas
    float texels;
};

View view_of(int index, vec4 sphere) {
    View v;
    vec4 place = u_views[index];
    vec3 toward = place.xyz - place.w * sphere.xyz, away = -unit(toward);
    vec3 right = unit(cross(away, abs(away.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    int light = index - SKY_VIEWS;
    v.center = sphere.xyz;
    v.axes = mat3(right, cross(right, away), away) / sphere.w;
    v.nearness = min(place.w * sphere.w / max(length(toward), 1e-9), 0.9);
    v.texels = light < 0 ? SKY_TEXELS : LIGHT_TEXELS;
    uvec2 tile = uvec2(uint(light) % uint(LIGHTS_ACROSS), uint(light) / uint(LIGHTS_ACROSS));
    v.corner = light < 0 ? vec2(index, 0) * SKY_TEXELS
                         : vec2(tile) * LIGHT_TEXELS + vec2(0, SKY_TEXELS);
    v.snap = (1.0 - place.w) * fract((sphere.xyz * v.axes).xy * v.texels / 2.0) * 2.0 / v.texels;
    return v;
}

// To clip space, which the ball just fills. `w` is 1 for a point and 0 for a direction.
vec4 seen_by(View v, vec3 p, float w) {
    vec3 q = (p - w * v.center) * v.axes;
    return vec4(q.xy * sqrt(1.0 - square(v.nearness)) + w * v.snap, q.z + w * v.nearness,
                w + q.z * v.nearness);
}

// To column, row and depth, all in texels.
vec3 on_grid(View v, vec3 point) {
    vec4 clip = seen_by(v, point, 1.0);
    return (clip.xyz / max(clip.w, 1e-4) * 0.5 + 0.5) * v.texels;
}

// Where a depth `behind` the front lies among the layers, which thicken so that 12 span the map.
float layer_place(float behind, float texels) {
    return LAYERS * log2(1.0 + max(behind, 0.0)) / log2(texels);
}
