// The fields of mane_surface, and how much of what lies behind it a surface hides.
struct Surface {
    vec3 color;
    float sheen, subsurface;
    bool toon, unlit, holdout;
    float normal_scale, alpha_mode, alpha, cutoff;
};
uniform Surface u_surface;
uniform sampler2D u_texture;
uniform bool u_has_texture;

in vec2 v_uv;

const float ALPHA_OPAQUE = 0.0, ALPHA_BLEND = 2.0;

vec4 texture_here() { return u_has_texture ? texture(u_texture, v_uv) : vec4(1); }

// A mask's edge is smoothed over a pixel.
float cover_of(float texture_alpha) {
    float alpha = u_surface.alpha * texture_alpha;
    float masked = clamped((alpha - u_surface.cutoff + 1e-4) / max(fwidth(alpha), 1e-4) + 0.5);
    return u_surface.alpha_mode == ALPHA_OPAQUE ? 1.0
           : u_surface.alpha_mode == ALPHA_BLEND ? alpha : masked;
}
