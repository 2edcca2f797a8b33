// One draw fills the maps of many views, which lie side by side in an atlas. This moves a vertex
// from its view's clip space to the atlas's, and in_tile.glsl cuts off what spills over.
uniform vec2 u_atlas_size;

flat out vec3 v_tile; // its corner and its side, in texels

vec4 into_tile(View v, vec4 clip) {
    v_tile = vec3(v.corner, v.texels);
    vec2 middle = 2.0 * v.corner + v.texels - u_atlas_size;
    return vec4((clip.xy * v.texels + middle * clip.w) / u_atlas_size, clip.zw);
}
