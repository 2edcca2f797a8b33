// Pictures of hair, drawn on the CPU.
#ifndef MANE_RENDER_H
#define MANE_RENDER_H

#include "groom.h"
#include "mesh.h"
#include "water.h"

#define MANE_MAX_PICTURE_SIDE 16384
// Suns and point lights together. Ambient lights are not counted.
#define MANE_MAX_LIGHTS 8
// The most suns that an environment is reduced to. It counts as so many of a picture's lights.
#define MANE_ENVIRONMENT_SUNS 3
// How far from the origin, along each axis, anything in a picture may lie, in metres.
#define MANE_MAX_PICTURE_REACH 1e9

typedef struct mane_renderer mane_renderer;

// What fibres look like.
typedef struct mane_look {
    uint32_t size;
    float melanin;   // as in Blender's Principled Hair: 0 (white) to 1 (black); 0.7
    float redness;   // the share of the melanin that is red: 0 to 1; 0.3
    bool dyed;       // use `color` in place of melanin; false
    mane_vec3 color; // linear RGB, each 0 to 1; (0.5, 0.5, 0.5)
    float roughness; // of its surface: 0 (glossy) to 1; 0.25
    float width;     // of a drawn strand: 0 to MANE_MAX_PICTURE_REACH m; 2e-4
    float opacity;   // of a drawn strand: 0 to 1; 1
    float variation; // between strands, in pigment, shine and width: 0 (none) to 1; 0.5
    float grey;      // the share of the strands that have no pigment: 0 to 1; 0

    // The last `tip_length` of each strand turns smoothly to another pigment.
    float tip_length;    // a share of the strand: 0 to 1; 0
    float tip_melanin;   // the melanin of the tips: 0 to 1; 0.25
    bool tip_dyed;       // use `tip_color` in place of `tip_melanin`; false
    mane_vec3 tip_color; // as `color`; (0.5, 0.5, 0.5)

    float wetness; // how wet it looks: 0 (dry) to 1 (soaked); 0
    // How far each part of the shading follows wetness.
    float wet_highlight;    // R grows stronger and narrower: 0 to 2; 1
    float wet_glint;        // TRT grows narrower and deeper in colour: 0 to 2; 1
    float wet_transmission; // TT grows narrower and deeper in colour: 0 to 2; 1
    float wet_darkening;    // less light comes back out of the hair: 0 to 2; 1

    // Toon hair is drawn as a few hundred locks, each about 70 times `width` across.
    bool toon;           // flat bands of colour, a highlight ring and outlines; false
    uint32_t toon_bands; // from shade to full light: 1 to 8; 3
    float toon_ring;     // the ring's strength: 0 to 1; 0.7
    float toon_outline;  // the width of the lines round locks: 0 to 8 pixels; 1.5

    float scalp_shade; // how much dense, dark roots darken the skin round them: 0 to 1; 0.8
} mane_look;
MANE_DEFAULT(mane_look, mane_default_look)

// Strands to draw, in world space. Their own colours and widths, where they have them, take the
// place of the look's. Their opacities multiply it.
typedef struct mane_drawn_hair {
    const mane_strands *strands; // as posed
    const mane_look *look;       // or NULL, for the default
    // The same strands' points in a pose that never changes, such as the groomed one. A strand's
    // variation is seeded by its root there, so that it survives both motion and a change of
    // order. With NULL it is seeded by the strand's index.
    const mane_vec3 *rest_points;
    const float *wetness; // per point, 0 to 1, in place of the look's; or NULL
} mane_drawn_hair;

// A view of 8-bit sRGB pixels: RGBA, the top row first, with no gaps between rows.
typedef struct mane_texture {
    uint32_t width, height; // 1 to MANE_MAX_PICTURE_SIDE
    const uint8_t *pixels;  // NULL for no texture
} mane_texture;

// What a surface's alpha does, as in glTF.
typedef enum mane_alpha_mode {
    MANE_ALPHA_OPAQUE, // nothing
    MANE_ALPHA_MASK,   // there is a hole where it is under the cutoff
    MANE_ALPHA_BLEND,  // it is the share of what lies behind that the surface hides
} mane_alpha_mode;

// What a mesh's surface looks like.
typedef struct mane_surface {
    uint32_t size;
    mane_vec3 color; // linear RGB, times the mesh's own colours and `texture`; (0.35, 0.3, 0.27)
    // Laid on by the mesh's UVs, and repeated.
    mane_texture texture;
    float sheen;        // a soft highlight: 0 (matt) to 1; 0
    float subsurface;   // a warm glow at the edge of shadows, as in skin: 0 to 1; 0
    bool toon;          // one flat shade and one flat light, and outlines; false
    float toon_outline; // the width of the outlines: 0 to 8 pixels; 1.5
    bool unlit;         // exactly its own colour, in any light; outlines still need `toon`; false
    bool head;          // it hides back locks, and front locks hide it, at any depth; false

    // Laid on as `texture` is, but not sRGB. Red leans to the image's right, and green to its top.
    mane_texture normal_map;
    float normal_scale;         // a factor on how far the map leans the normals: -100 to 100; 1
    mane_alpha_mode alpha_mode; // MANE_ALPHA_OPAQUE
    float alpha;                // a factor on the texture's alpha: 0 to 1; 1
    float cutoff;               // the least alpha that a mask keeps: 0 to 1; 0.5
    bool holdout; // it hides hair and casts shadows, but shows the background in its place; false
} mane_surface;
MANE_DEFAULT(mane_surface, mane_default_surface)

// A mesh to draw, in world space. A body with several surfaces is several of these.
typedef struct mane_drawn_mesh {
    const mane_mesh *mesh;       // as posed
    const mane_surface *surface; // or NULL, for the default
} mane_drawn_mesh;

// What cartoon locks look like: wide, flat ribbons, cut out by a mask and coloured by a pattern
// times their paint. They take no light and cast no shadows.
typedef struct mane_lock_look {
    uint32_t size;
    float width;      // of a lock: 0 to 1e6 m; 0.07
    float tip_length; // of the end that `tip_mask` shapes: 1e-6 to 1e6 m; 0.1
    float root_fade;  // the length over which a front lock fades in: 0 to 1e6 m; 0.03
    mane_vec3 facing; // the way that flat locks face, toward the viewer; zero: the camera
    mane_vec3 color;  // under the paint, linear RGB; (0.8, 0.27, 0.03)
    float variation;  // between locks, in shade and in the built-in shapes: 0 to 1; 0.5
    float outline;    // the width of a darker line round each lock: 0 to 1e6 m; 0.0015
    float wetness;    // how wet it looks: 0 (dry) to 1 (soaked); 0

    // Each is as wide as a lock, and drawn with the tip upward. With no pixels, one is built in.
    mane_texture tip_mask; // its alpha; the bottom row goes on to the root
    mane_texture pattern;  // its colour, repeated from the root
    float pattern_length;  // of one repeat of the pattern: 1e-6 to 1e6 m; 0.2
} mane_lock_look;
MANE_DEFAULT(mane_lock_look, mane_default_lock_look)

// Strands to draw as locks, in world space. Their own colours, and their widths at the roots, take
// the place of the look's. Front locks lie over back ones, then those with nearer roots over
// farther ones, then later ones over earlier. Meshes hide them by depth, unless they are a `head`.
typedef struct mane_drawn_locks {
    const mane_strands *strands;  // as posed
    const mane_lock_look *look;   // or NULL, for the default
    const mane_lock_paint *paint; // or NULL
    const float *wetness;         // per point, 0 to 1, in place of the look's; or NULL
    // Per strand, whether it is a front lock. With NULL, those are whose roots lie farther the way
    // that they face than `middle` does.
    const bool *front;
    mane_vec3 middle; // of the head, m
} mane_drawn_locks;

typedef enum mane_light_kind { MANE_SUN, MANE_AMBIENT, MANE_POINT_LIGHT } mane_light_kind;

typedef struct mane_light {
    mane_light_kind kind;
    mane_vec3 place; // the direction toward a sun, or where a point light is
    mane_vec3 color; // linear RGB
    // A factor on `color`: a sun's irradiance, a point light's irradiance a metre away, or ambient
    // light's radiance.
    float strength;
} mane_light;

// A view of linear RGB floats, the top row first, with no gaps between rows.
typedef struct mane_hdr_image {
    uint32_t width, height; // 1 to MANE_MAX_PICTURE_SIDE
    const mane_vec3 *pixels;
} mane_hdr_image;

// The light from all round, as a panorama by longitude and latitude. Its top row is +Y, and its
// middle is +X with +Z to the right of that, as in Blender and three.js.
typedef struct mane_environment_def {
    uint32_t size;
    mane_hdr_image image; // its radiance, which must be finite; what is negative counts as 0
    float strength;       // a factor on that: 0 to 1e9; 1
    float rotation;       // about Y, anticlockwise from above, in radians; 0
} mane_environment_def;
MANE_DEFAULT(mane_environment_def, mane_default_environment_def)

// A bright part of an environment.
typedef struct mane_soft_sun {
    mane_vec3 toward;     // of length 1
    mane_vec3 irradiance; // linear RGB
    float spread;         // the standard deviation of its light about `toward`: 0 to 1 radians
} mane_soft_sun;

// An environment as renderers take it: a few suns, which give highlights and shadows, and a sky.
typedef struct mane_environment {
    uint32_t sun_count; // up to MANE_ENVIRONMENT_SUNS
    mane_soft_sun suns[MANE_ENVIRONMENT_SUNS];
    mane_vec3 sky[9]; // the rest, as factors on 1, x, y, z, xy, yz, zx, 3y² - 1 and x² - z²
} mane_environment;

// Reads the whole image, so do it once and not for each picture. The image is not kept.
MANE_API mane_status mane_environment_reduce(const mane_environment_def *def,
                                             mane_environment *environment, mane_error *error);
// The radiance of its sky in a direction of length 1. It is black if `environment` is NULL.
MANE_API mane_vec3 mane_environment_sky(const mane_environment *environment, mane_vec3 toward);

// A level floor, seen only from above. It fades into the background in the distance.
typedef enum mane_floor {
    MANE_NO_FLOOR,
    MANE_MATT_FLOOR,
    MANE_SHADOW_FLOOR, // only its shadows show: on the background, or in alpha
} mane_floor;

// Nothing that it points to is kept from one picture to the next.
typedef struct mane_picture_def {
    uint32_t size;
    uint32_t width, height; // pixels: 1 to MANE_MAX_PICTURE_SIDE; 1280 by 720
    mane_vec3 camera;       // where the camera is, m, with Y up in the picture; (0, 0, 1)
    mane_vec3 target;       // what it looks at, m; the origin
    float fov;              // vertical: 1e-4 to 3.14 radians; π / 6
    mane_vec3 background;   // linear RGB; (0.2, 0.2, 0.2)
    bool transparent;       // leave the background out; false
    mane_floor floor;       // MANE_NO_FLOOR
    float floor_height;     // its Y, m; 0
    mane_vec3 floor_color;  // of a matt one, linear RGB; (0.3, 0.3, 0.3)
    uint32_t hair_count, mesh_count, light_count; // of the next three arrays; 0
    const mane_drawn_hair *hair;                  // or NULL, if there is none
    const mane_drawn_mesh *meshes;                // or NULL, if there are none
    const mane_light *lights;                     // NULL for a studio set that follows the camera
    uint32_t drop_count, pool_count;              // up to MANE_MAX_DROPS and MANE_MAX_POOLS
    const mane_drop *drops;                       // in the picture's space
    const mane_pool *pools;                       // in the picture's space
    // A drop is drawn as the streak that it has made in this many seconds: 0 to 1; 1 / 250.
    float shutter;
    mane_vec3 pool_color; // of white through half a metre of a pool, linear RGB; (0.3, 0.68, 0.78)
    const mane_drawn_locks *locks; // each set lies over those before it
    uint32_t lock_set_count;       // of `locks`; 0
    // It adds to `lights`, or takes the place of the studio set, and is not itself seen; or NULL.
    const mane_environment *environment;
} mane_picture_def;
MANE_DEFAULT(mane_picture_def, mane_default_picture_def)

// The camera's ray through a place in the picture, in pixels from its top left corner. Its
// direction has a length of 1.
MANE_API mane_status mane_picture_ray(const mane_picture_def *picture, float x, float y,
                                      mane_ray *ray, mane_error *error);

typedef struct mane_renderer_def {
    uint32_t size;
    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_simd simd;   // MANE_SIMD_BEST
    mane_tasks tasks; // kept until the renderer is destroyed; Mane's own
    mane_allocator allocator; // kept until the renderer is destroyed; the C library's
} mane_renderer_def;
MANE_DEFAULT(mane_renderer_def, mane_default_renderer_def)

// A renderer keeps its threads and working memory from one picture to the next. `def` may be NULL.
MANE_API mane_status mane_renderer_create(const mane_renderer_def *def, mane_renderer **renderer,
                                          mane_error *error);
MANE_API void mane_renderer_destroy(mane_renderer *renderer);

// Draws into `pixels`: 8-bit sRGB with straight alpha, RGBA, the top row first and a row every
// `stride` bytes.
MANE_API mane_status mane_render(mane_renderer *renderer, const mane_picture_def *picture,
                                 uint8_t *pixels, size_t stride, mane_error *error);
// Draws the same picture as four floats a pixel: linear RGB, which may pass 1 and is premultiplied,
// and alpha. `stride` is in bytes here too, and is a multiple of 4.
MANE_API mane_status mane_render_linear(mane_renderer *renderer, const mane_picture_def *picture,
                                        float *pixels, size_t stride, mane_error *error);

#endif
