// The light that reaches a surface past meshes and hair. An engine's own materials can use it.
uniform vec3 u_extinction; // of all the hair together: see Medium in fibre.glsl

// A sunflower pattern on the unit disc.
const int TAPS = 8;
const vec2 DISC[TAPS] =
    vec2[](vec2(0.25, 0), vec2(-0.319, 0.292), vec2(0.049, -0.557), vec2(0.402, 0.525),
           vec2(-0.739, -0.131), vec2(0.7, -0.445), vec2(-0.234, 0.87), vec2(-0.446, -0.859));

// Turns the pattern another way in each of a few neighbouring pixels.
mat2 pixel_turn() {
    float angle =
        2.0 * PI * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// Lifting a point off its surface keeps it out of its own texel's shadow.
vec3 lifted_onto(View v, float radius, vec3 point, vec3 normal) {
    return on_grid(v, point + normal * (2.5 * radius / v.texels));
}

// The colour that hair lets by of a light, and in alpha the share that meshes do. The taps, which
// soften the edge, lie in the surface's plane.
vec4 shadow_of(int light, vec3 point, vec3 normal) {
    View meshes = view_of(SKY_VIEWS + light, u_mesh_sphere);
    View hair = view_of(SKY_VIEWS + light, u_hair_sphere);
    vec3 on_meshes = lifted_onto(meshes, u_mesh_sphere.w, point, normal);
    vec3 on_hair = on_grid(hair, point), n = unit(normal * meshes.axes), tint = vec3(0);
    float run = 1.0 / max(-n.z, 0.2), open = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec3 tap = (2.5 + 40.0 * u_light_spreads[light]) * vec3(DISC[i], dot(DISC[i], n.xy) * run);
        open += past_meshes(meshes, on_meshes + tap - vec3(0, 0, run));
        tint += exp(-u_extinction * fibres_before(hair, on_hair + tap));
    }
    return vec4(tint, open) / float(TAPS);
}

// A guess at the light on the meshes that block the view `toward` the sky: that they face the
// viewer, and that half of them is in shadow.
vec3 light_on_blocker(vec3 point, vec3 toward) {
    vec3 light = u_ambient, irradiance;
    for (int i = 0; i < u_light_count; i++) {
        float cosine = -dot(toward, light_at(i, point, irradiance));
        light += irradiance * max(cosine, 0.0) / PI;
    }
    return 0.5 * light;
}

// The mean radiance that a surface sees: the sky's, and what meshes of this colour bounce.
// `bumped` is the normal that light meets.
vec3 surroundings(vec3 point, vec3 normal, vec3 bumped, vec3 color) {
    vec3 sky = vec3(0), bounced = vec3(0), blocked = vec3(0), glow = vec3(0);
    vec4 glowing = vec4(0, 0, 0, 1e-9);
    float total = 1e-9, total_open = 0.0;
    vec3 across = unit(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat2x3 plane = mat2x3(across, cross(normal, across)) * pixel_turn();
    for (int i = 0; i < SKY_VIEWS; i++) {
        float cosine = dot(bumped, u_views[i].xyz);
        if (cosine <= 0.0)
            continue;
        View meshes = view_of(i, u_mesh_sphere), hair = view_of(i, u_hair_sphere);
        // A direction stands for a wide cone, and its sharp shadow would show as a band. So each
        // pixel looks from another place nearby: farther off, the farther behind the casters it is.
        float radius = 0.2 * max(dot(u_hair_sphere.xyz - point, u_views[i].xyz), 0.0);
        vec3 from = point + plane * DISC[i * 5 % TAPS] * radius;
        vec3 at = lifted_onto(meshes, u_mesh_sphere.w, from, normal) - vec3(0, 0, 0.5);
        float open = cosine * past_meshes(meshes, at);
        float fibres = fibres_near(hair, on_grid(hair, from));
        vec3 tint = exp(-u_extinction * fibres), strayed = max(tint - exp(-fibres), 0.0) * open;
        glow += strayed;
        glowing += vec4(u_views[i].xyz, 1) * strayed.r;
        sky += tint * open * sky_radiance(i);
        bounced += tint * (cosine - open);
        blocked += u_views[i].xyz * (cosine - open);
        total += cosine;
        total_open += open;
    }
    // Hair that lies toward a lamp glows with what it passes on.
    sky += glow * (light_on_blocker(point, -glowing.xyz / glowing.w) - 0.5 * u_ambient);
    bounced *= light_on_blocker(point, blocked / max(total - total_open, 1e-6));
    // Where no sky is seen, as inside a mesh, there is no light to bounce.
    return (sky + bounced * color * clamped(4.0 * total_open / total)) / total;
}

vec3 surroundings(vec3 point, vec3 normal, vec3 color) {
    return surroundings(point, normal, normal, color);
}

// The mean radiance of the sky that a level floor sees.
vec3 light_from_above() {
    vec4 sum = vec4(0);
    for (int i = 0; i < SKY_VIEWS; i++)
        sum += vec4(sky_radiance(i), 1) * max(u_views[i].y, 0.0);
    return sum.rgb / sum.a;
}
