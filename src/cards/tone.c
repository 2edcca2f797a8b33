#include "cards/tone.h"

#include "base/error.h"

enum { VIEWS = 6, SIDE = 128 };
#define FOCAL (1.87f * SIDE) // pixels, for a picture's usual field of view

typedef struct pixel {
    vec3 color; // premultiplied
    float alpha;
} pixel;

static mane_picture_def picture_for(const mn_fibres *fibres, int view) {
    box bounds = fibres->frame.scene.hair_bounds;
    float turn = 2 * (float)MN_PI * ((float)view + 0.25f) / VIEWS;
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = SIDE;
    picture.transparent = true;
    picture.target = box_center(bounds);
    picture.camera = v3_step(picture.target, v3(sinf(turn), view % 2 ? 0.35f : 0.05f, cosf(turn)),
                             2.3f * f_max(v3_largest(box_size(bounds)), 1e-3f));
    return picture;
}

static void add_pixels(pixel *sum, const pixel *pixels) {
    for (const pixel *p = pixels; p < pixels + SIDE * SIDE; p++)
        *sum = (pixel){v3_add(sum->color, p->color), sum->alpha + p->alpha};
}

static vec3 mean_of(pixel sum) { return v3_scale(sum.color, 1 / f_max(sum.alpha, 1e-6f)); }

mane_status mn_tone_of_strands(const mane_cards_def *def, const mn_fibres *fibres,
                               mn_workspace *workspace, vec3 *tone, mane_error *error) {
    pixel *pixels = MN_BORROW(workspace, pixel, SIDE * SIDE), sum = {0};
    if (!pixels)
        return MN_OUT_OF_MEMORY(error);
    mane_renderer *renderer;
    mane_renderer_def made = {sizeof made, def->threads, .tasks = def->tasks,
                              .allocator = def->allocator};
    MN_TRY(mane_renderer_create(&made, &renderer, error));
    mane_surface holdout = mane_default_surface();
    holdout.holdout = true;
    mane_status status = MANE_OK;
    for (int view = 0; status == MANE_OK && view < VIEWS; view++) {
        mane_picture_def picture = picture_for(fibres, view);
        picture.hair = def->hair;
        picture.hair_count = def->hair_count;
        picture.meshes = &(mane_drawn_mesh){def->head, &holdout};
        picture.mesh_count = def->head != NULL;
        picture.lights = &(mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
        picture.light_count = 1;
        status =
            mane_render_linear(renderer, &picture, &pixels->color.x, SIDE * sizeof *pixels, error);
        add_pixels(&sum, pixels);
    }
    mane_renderer_destroy(renderer);
    *tone = mean_of(sum);
    return status;
}

// ---- Cards are drawn as engines draw them: in their order, and blended ones with no depth ----

typedef struct screen {
    affine from_world; // to metres right of, below and ahead of the camera
    pixel *pixels;
    float *depths;
    const mn_atlas *atlas;
    const float *from_srgb;
} screen;

static void shade(const screen *s, size_t at, vec3 uv, mane_alpha_mode mode) {
    float size = (float)s->atlas->size;
    mane_rgba texel =
        s->atlas->maps[MANE_MAP_COLOR][(size_t)f_clamp(uv.y * size, 0, size - 1) * s->atlas->size +
                                       (size_t)f_clamp(uv.x * size, 0, size - 1)];
    float alpha = (float)texel.a / UINT8_MAX;
    if (mode == MANE_ALPHA_MASK && alpha < MN_CUTOFF)
        return;
    if (mode == MANE_ALPHA_MASK)
        alpha = 1, s->depths[at] = uv.z;
    vec3 color = v3(s->from_srgb[texel.r], s->from_srgb[texel.g], s->from_srgb[texel.b]);
    s->pixels[at] =
        (pixel){v3_lerp(s->pixels[at].color, color, alpha), f_lerp(s->pixels[at].alpha, 1, alpha)};
}

// An opaque one only hides what is behind it.
static void draw_triangle(const screen *s, const mane_mesh *mesh, uint32_t triangle,
                          mane_alpha_mode mode) {
    vec3 places[3], values[3]; // in pixels; and the UVs, with the depth
    for (int k = 0; k < 3; k++) {
        uint32_t vertex = mesh->indices[3 * (size_t)triangle + k];
        vec3 p = affine_point(&s->from_world, mesh->positions[vertex]);
        mane_vec2 uv = mode == MANE_ALPHA_OPAQUE ? (mane_vec2){0, 0} : mesh->uvs[vertex];
        if (!(p.z > 0))
            return;
        places[k] = v3(SIDE / 2.0f + FOCAL * p.x / p.z, SIDE / 2.0f + FOCAL * p.y / p.z, 1);
        values[k] = v3(uv.x, uv.y, p.z);
    }
    affine to_weights = affine_inverse(&(affine){places[0], places[1], places[2], {0, 0, 0}});
    box b = box_of(places, 3);
    for (int y = (int)ceilf(f_clamp(b.low.y, 0, SIDE)); y < SIDE && (float)y <= b.high.y; y++)
        for (int x = (int)ceilf(f_clamp(b.low.x, 0, SIDE)); x < SIDE && (float)x <= b.high.x; x++) {
            size_t at = (size_t)y * SIDE + (size_t)x;
            vec3 w = affine_vector(&to_weights, v3((float)x, (float)y, 1));
            vec3 value = affine_vector(&(affine){values[0], values[1], values[2], {0, 0, 0}}, w);
            if (!(w.x >= 0 && w.y >= 0 && w.z >= 0 && value.z < s->depths[at]))
                continue;
            if (mode == MANE_ALPHA_OPAQUE)
                s->depths[at] = value.z;
            else
                shade(s, at, value, mode);
        }
}

bool mn_tone_of_cards(const mane_card_level *level, const mn_atlas *atlas, const mane_mesh *head,
                      const mn_fibres *fibres, mn_workspace *workspace, vec3 *tone) {
    screen s = {.atlas = atlas, .from_srgb = fibres->frame.from_srgb};
    s.pixels = MN_BORROW(workspace, pixel, SIDE * SIDE);
    s.depths = MN_BORROW(workspace, float, SIDE *SIDE);
    pixel sum = {0};
    for (int view = 0; s.pixels && s.depths && view < VIEWS; view++) {
        mane_picture_def picture = picture_for(fibres, view);
        vec3 ahead = v3_unit(v3_sub(picture.target, picture.camera)),
             right = v3_unit(v3_cross(ahead, v3(0, 1, 0)));
        s.from_world =
            affine_inverse(&(affine){right, v3_cross(ahead, right), ahead, picture.camera});
        for (size_t i = 0; i < SIDE * SIDE; i++)
            s.pixels[i] = (pixel){0}, s.depths[i] = INFINITY;
        for (uint32_t i = 0; head && i < head->triangle_count; i++)
            draw_triangle(&s, head, i, MANE_ALPHA_OPAQUE);
        for (uint32_t i = 0; i < level->mesh->triangle_count; i++)
            draw_triangle(&s, level->mesh, i,
                          i < level->layer_ends[MANE_CARDS_INNER] ? MANE_ALPHA_MASK
                                                                  : MANE_ALPHA_BLEND);
        add_pixels(&sum, s.pixels);
    }
    *tone = mean_of(sum);
    return s.pixels && s.depths;
}
