// Reads what stands between a point and a light: meshes in a depth map, and hair in a deep opacity
// map (Yuksel and Keyser, 2008). A point named `at` is on its view's grid.
uniform sampler2DShadow u_mesh_depths;
uniform sampler2D u_fronts;      // the depth of each texel's first hair
uniform sampler2DArray u_layers; // slice s holds the fibres before layers 3 s to 3 s + 3

// The share of the light that no mesh stops. A view's outermost texels are empty.
float past_meshes(View v, vec3 at) {
    vec2 uv = (v.corner + clamp(at.xy, 0.5, v.texels - 0.5)) / vec2(textureSize(u_fronts, 0));
    return textureLod(u_mesh_depths, vec3(uv, min(at.z / v.texels, 0.9999)), 0.0);
}

float fibres_in(View v, ivec2 texel, float depth) {
    float front = texelFetch(u_fronts, texel, 0).x * v.texels;
    float place = min(layer_place(depth - front, v.texels), LAYERS - 0.001);
    float slice = floor(place / 3.0);
    vec4 shares = max(1.0 - abs(place - 3.0 * slice - vec4(0, 1, 2, 3)), 0.0);
    return dot(texelFetch(u_layers, ivec3(texel, slice), 0), shares);
}

// How many fibres the light crosses, on average, on its way to a point.
float fibres_before(View v, vec3 at) {
    vec2 place = v.corner + clamp(at.xy - 0.5, 0.0, v.texels - 1.001), t = fract(place);
    ivec2 texel = ivec2(place);
    return mix(mix(fibres_in(v, texel, at.z), fibres_in(v, texel + ivec2(1, 0), at.z), t.x),
               mix(fibres_in(v, texel + ivec2(0, 1), at.z), fibres_in(v, texel + 1, at.z), t.x),
               t.y);
}

// The fibres between a point and the light, from one texel, for callers that average many.
float fibres_near(View v, vec3 at) {
    return fibres_in(v, ivec2(v.corner + clamp(at.xy, 0.5, v.texels - 0.5)), at.z);
}
