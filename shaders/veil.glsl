// What pools do to the view of a point: they tint it, and add light of their own. This mirrors
// src/render/veil.wide.c.
const int MOST_POOLS = 4;
const float MURK = 1.2, MENISCUS = 1e-3, COLOR_DEPTH = 0.5;

uniform vec3 u_from_pools[MOST_POOLS]; // the camera, from the centre of each one's surface
uniform vec2 u_pool_sizes[MOST_POOLS]; // radius and depth
uniform int u_pool_count;
uniform vec3 u_pool_color;

struct Pool {
    vec3 from;
    vec2 size;
};

struct Veil {
    vec3 tint, light;
};

// How far outside the pool's wall a line of sight is, at a distance `t`.
float beyond_wall(Pool p, vec3 way, float t) { return length(p.from.xz + way.xz * t) - p.size.x; }

// The bright line where the surface ends, as seen at a distance `t` that is `aside` from it.
float water_line(Pool p, vec3 way, float reach, float t, float aside) {
    float off = length(vec2(p.from.y + way.y * t, aside));
    return t > 0.0 && t <= reach ? max(1.0 - off / (1.3 * t / u_focal + MENISCUS), 0.0) : 0.0;
}

// The light on a pool, and what its surface mirrors along a line of sight.
vec3 light_on_pool(vec3 way, out vec3 mirrored) {
    vec3 light = u_ambient, highlights = vec3(0), irradiance;
    for (int i = 0; i < u_light_count; i++) {
        float cosine = dot(vec3(way.x, abs(way.y), way.z), light_at(i, u_target, irradiance));
        light += irradiance / (2.0 * PI);
        highlights += irradiance * exp(12.0 * (cosine - 1.0));
    }
    mirrored = highlights + 0.6 * light;
    return light;
}

// Lays a film before what is veiled already.
Veil with_film(Veil v, float opacity, vec3 radiance) {
    return Veil(v.tint * (1.0 - opacity), mix(v.light, radiance, opacity));
}

Veil with_pool(Veil v, Pool p, vec3 way, float reach) {
    float level = max(dot(way.xz, way.xz), 1e-12), middle = -dot(way.xz, p.from.xz) / level;
    float inside = max(-beyond_wall(p, way, middle), 0.0);
    float across = sqrt(inside * (2.0 * p.size.x - inside) / level);
    float near = middle - across, far = middle + across;
    float run = 1.0 / (abs(way.y) < 1e-6 ? 1e-6 : way.y);
    float top = -p.from.y * run, bottom = top - p.size.y * run;
    float enter = max(max(near, min(top, bottom)), 0.0);
    float path = max(min(min(far, reach), max(top, bottom)) - enter, 0.0);

    // The surface ends at the wall, and wherever something stands in it.
    float outside = beyond_wall(p, way, top);
    float line = max(max(water_line(p, way, reach, near, beyond_wall(p, way, near)),
                         water_line(p, way, reach, far, beyond_wall(p, way, far))),
                     max(water_line(p, way, reach, top, outside),
                         water_line(p, way, reach, reach, max(beyond_wall(p, way, reach), 0.0))));
    if (path + line <= 0.0)
        return v;

    vec3 mirrored, light = light_on_pool(way, mirrored), color = max(u_pool_color, 1e-6);
    vec3 tint = pow(color, vec3(path / COLOR_DEPTH));
    v = with_film(Veil(v.tint * tint, v.light * tint), 1.0 - exp(-MURK * path),
                  0.3 * color * color * light);
    float crossed = top > 0.0 ? clamped(min(-outside, reach - top) * u_focal / top) : 0.0;
    v = with_film(v, crossed * (0.05 + 0.45 * square(square(1.0 - abs(way.y)))), mirrored);
    return with_film(v, 0.35 * line, 0.7 * light);
}

// The veil before this fragment, were it at some depth. Its own is 1 / gl_FragCoord.w.
Veil veil_at(float depth) {
    Veil v = Veil(vec3(1), vec3(0));
    if (u_pool_count == 0)
        return v;
    mat4 rows = transpose(u_view_projection);
    vec2 aside = (gl_FragCoord.xy - 0.5 * u_viewport) / u_focal;
    vec3 ray = rows[3].xyz + unit(rows[0].xyz) * aside.x + unit(rows[1].xyz) * aside.y;
    for (int i = 0; i < u_pool_count; i++)
        v = with_pool(v, Pool(u_from_pools[i], u_pool_sizes[i]), unit(ray), length(ray) * depth);
    return v;
}

vec3 veiled(vec3 radiance) {
    Veil v = veil_at(1.0 / gl_FragCoord.w);
    return radiance * v.tint + v.light;
}

// Lays the pools' water over a premultiplied colour, and the background that shows through it.
vec4 veiled_over_background(vec4 color, float depth) {
    if (u_pool_count == 0)
        return color;
    Veil v = veil_at(depth);
    color += u_background * (1.0 - color.a);
    return vec4(color.rgb * v.tint + v.light, 1.0 - (1.0 - color.a) * v.tint.g);
}
