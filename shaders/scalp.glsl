// The share of its colour that the roots round a pixel's surface leave it.
uniform sampler2D u_scalp; // from scalp.frag

float past_roots(ivec2 pixel) {
    vec2 roots = texelFetch(u_scalp, pixel, 0).xy;
    return 1.0 - roots.y / max(roots.x, 1e-6) * (1.0 - exp(-roots.x));
}
