// What every shader starts with. The host puts `#version 300 es` before it.
// The hosts read its whole-number constants and those of lights.glsl, so keep one to a line.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;

const float PI = 3.14159265;
const float FILTER_RADIUS = 0.85; // of the tent that spreads a fibre over pixels

// Arrays are kept in textures of this width, row after row.
const int ROW = 2048;
ivec2 texel_of(int index) { return ivec2(index & (ROW - 1), index >> 11); }
vec4 item(sampler2D array, int index) { return texelFetch(array, texel_of(index), 0); }

const int PROBES = 8;            // of the sky, on each strand
const float FAR_SAMPLE = 1000.0; // the depth of a sample that no fibre has taken

uniform mat4 u_view_projection;
uniform vec3 u_camera, u_target;
uniform vec4 u_background;  // premultiplied
uniform vec2 u_viewport;    // pixels
uniform float u_focal;      // the pixels that a metre spans, a metre away
uniform vec4 u_hair_sphere; // the centre and radius of a ball round all the hair

float square(float x) { return x * x; }
float clamped(float x) { return clamp(x, 0.0, 1.0); }
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }

float filter_up_to(float x) {
    float u = clamp(x / FILTER_RADIUS, -1.0, 1.0);
    return u * (1.0 - 0.5 * abs(u));
}

// The share of a pixel that a band hides, whose middle is `across` pixels away.
float filtered_width(float across, float radius) {
    return filter_up_to(across + radius) - filter_up_to(across - radius);
}

// A depth from the camera as one behind the middle of the hair, in its radii, which half floats
// hold finely.
float depth_in_hair(float depth) {
    return (depth - (u_view_projection * vec4(u_hair_sphere.xyz, 1)).w) / u_hair_sphere.w;
}

// Schlick's form, for keratin.
const float HEAD_ON_REFLECTANCE = 0.0465;
float fresnel(float cosine) {
    float x = 1.0 - cosine;
    return mix(HEAD_ON_REFLECTANCE, 1.0, x * square(x * x));
}
