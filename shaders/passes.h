// The passes of a frame, for every host: their shaders, their state, their targets and the textures
// that they read. C includes this file, and the npm package reads its rows as text, so keep a row
// to a line. Both also take the whole-number constants of base.glsl and lights.glsl.
#ifndef MANE_PASSES_H
#define MANE_PASSES_H

// The most hair that is drawn into a shadow map, in texels for each of the map's own.
enum { SKY_CAST_LENGTH = 4, LIGHT_CAST_LENGTH = 7 };

// Name, sampler, format, slices if it is an array texture, and filter. COMPARED is linear, and
// compares depths. The first twelve are the arrays of mane_upload_array, in its order.
#define MANE_TEXTURES(X)                                                                           \
    X(STRANDS, u_strands, RGBA32F, 0, NEAREST)                                                     \
    X(POINTS, u_points, RGBA32UI, 0, NEAREST)                                                      \
    X(WIDTHS, u_widths, R32F, 0, NEAREST)                                                          \
    X(OPACITIES, u_opacities, R32F, 0, NEAREST)                                                    \
    X(COLORS, u_colors, RGB32F, 0, NEAREST)                                                        \
    X(PAINT, u_paint, SRGB8_ALPHA8, 0, NEAREST)                                                    \
    X(GROOMED, u_groomed, RGBA32F, 0, NEAREST)                                                     \
    X(SPANS, u_spans, RGBA32F, 0, NEAREST)                                                         \
    X(LEADS, u_leads, RGBA32F, 0, NEAREST)                                                         \
    X(ROOTS, u_roots, RGBA32F, 0, NEAREST)                                                         \
    X(SWAY, u_sway, RGB32F, 0, NEAREST)                                                            \
    X(WET, u_wet, R32F, 0, NEAREST)                                                                \
    X(WETNESS, u_wetness, R32F, 0, NEAREST)                                                        \
    X(SKY, u_sky, RGBA16F, 0, LINEAR)                                                              \
    X(MESH_DEPTHS, u_mesh_depths, DEPTH_COMPONENT16, 0, COMPARED)                                  \
    X(FRONTS, u_fronts, DEPTH_COMPONENT16, 0, NEAREST)                                             \
    X(LAYERS, u_layers, RGBA16F, 4, NEAREST)                                                       \
    X(SAMPLES, u_samples, RGBA16F, 2, NEAREST)                                                     \
    X(LIGHT, u_light, RGBA16F, 0, LINEAR)                                                          \
    X(COVER, u_cover, RGBA16F, 0, LINEAR)                                                          \
    X(SCALP, u_scalp, RGBA16F, 0, NEAREST)                                                         \
    X(SCENE, u_scene, SRGB8_ALPHA8, 0, NEAREST)                                                    \
    X(DEPTH, u_depth, DEPTH24_STENCIL8, 0, NEAREST)                                                \
    X(TEXTURE, u_texture, SRGB8_ALPHA8, 0, LINEAR)                                                 \
    X(NORMAL_MAP, u_normal_map, RGBA8, 0, LINEAR)                                                  \
    X(TIP_MASK, u_tip_mask, SRGB8_ALPHA8, 0, LINEAR)                                               \
    X(LOCK_PAINT, u_lock_paint, SRGB8_ALPHA8, 0, NEAREST)                                          \
    X(DROPS, u_drops, RGBA32F, 0, NEAREST)

// A sprite's passes have textures of their own, under some of the same samplers' names.
#define MANE_SPRITE_TEXTURES(X)                                                                    \
    X(PICTURE, u_texture, RGBA8, 0, LINEAR)                                                        \
    X(CANVAS, u_scene, RGBA8, 0, LINEAR)                                                           \
    X(BODIES, u_bodies, RGB16F, 0, LINEAR)                                                         \
    X(BILLOWS, u_billows, RGB16F, 0, LINEAR)

// Name, two colour textures, the depth texture, and what the colours are cleared to. A pass draws
// to all the slices of an array texture at once. FRAME is the host's own framebuffer.
#define MANE_TARGETS(X)                                                                            \
    X(POINTS, POINTS, NONE, NONE, 0)                                                               \
    X(SKY, SKY, NONE, NONE, 0)                                                                     \
    X(MESH_DEPTHS, NONE, NONE, MESH_DEPTHS, 0)                                                     \
    X(FRONTS, NONE, NONE, FRONTS, 0)                                                               \
    X(LAYERS, LAYERS, NONE, NONE, 0)                                                               \
    X(SCENE, SCENE, NONE, DEPTH, 0)                                                                \
    X(SCALP, SCALP, NONE, NONE, 0)                                                                 \
    X(SAMPLES, SAMPLES, NONE, DEPTH, FAR_SAMPLE)                                                   \
    X(HAIR, LIGHT, COVER, DEPTH, 0)                                                                \
    X(CANVAS, CANVAS, NONE, NONE, 0)                                                               \
    X(FRAME, NONE, NONE, NONE, 0)

// Name, vertex shader, fragment shader, target, colour and depth, in the order of a frame.
// Colour is NONE, REPLACE, ADD, MIN, or OVER, which blends premultiplied alpha.
// Depth is NONE, TEST, which lets through what is no farther, or WRITE, which tests too.
#define MANE_PASSES(X)                                                                             \
    X(PLACE, screen, place, POINTS, REPLACE, NONE)                                                 \
    X(MESH_SHADOWS, cast_mesh, cast_mesh, MESH_DEPTHS, NONE, WRITE)                                \
    X(FRONTS, cast_hair, cast_fronts, FRONTS, NONE, WRITE)                                         \
    X(LAYERS, cast_hair, cast_hair, LAYERS, ADD, NONE)                                             \
    X(SKY, screen, sky, SKY, REPLACE, NONE)                                                        \
    X(POOLS, screen, backdrop, SCENE, REPLACE, NONE)                                               \
    X(DEPTH, mesh, depth, SCENE, NONE, WRITE)                                                      \
    X(TOON, lock, lock, SCENE, REPLACE, WRITE)                                                     \
    X(MESH, mesh, mesh, SCENE, REPLACE, WRITE)                                                     \
    X(SHEER, mesh, mesh, SCENE, OVER, TEST)                                                        \
    X(CARTOON, cartoon, cartoon, SCENE, OVER, TEST)                                                \
    X(SCALP, scalp, scalp, SCALP, ADD, NONE)                                                       \
    X(SAMPLE, sample, sample, SAMPLES, MIN, TEST)                                                  \
    X(HAIR, hair, hair, HAIR, ADD, TEST)                                                           \
    X(DROPS, drop, drop, HAIR, ADD, TEST)                                                          \
    X(RESOLVE, screen, resolve, FRAME, REPLACE, NONE)

#define MANE_SPRITE_PASSES(X)                                                                      \
    X(CLOUDS, screen, clouds, CANVAS, REPLACE, NONE)                                               \
    X(SPRITE, sprite, sprite, CANVAS, OVER, NONE)                                                  \
    X(BLEND, screen, blend, CANVAS, REPLACE, NONE)

#endif
