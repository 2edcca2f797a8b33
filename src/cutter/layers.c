// The cut picture as the layers of a sprite.
#include "cutter/cutter.h"

#include "base/memory.h"
#include "base/rgba.h"

#include <string.h>

// The tips swing by this share of the hair's length.
static const float swing = 0.14f;

// Each part, as large as the picture. The background is what is left of the picture.
typedef struct stack {
    mane_rgba *parts[MANE_CUT_FRONT_HAIR + 1];
    struct rect rect; // outside which nothing has been painted
    float reach, depth;
} stack;

void mn_release_layers(mane_cutter *cutter) {
    for (uint32_t i = 0; i < cutter->result.layer_count; i++) {
        mn_release(&cutter->allocator, cutter->layers[i].image.pixels);
        mn_release(&cutter->allocator, cutter->layers[i].swing_limits.pixels);
    }
    cutter->result.layer_count = 0;
}

static struct rect drawn_rect(const mn_picture *picture, const mane_rgba *pixels,
                              struct rect within) {
    struct rect drawn = {0};
    FOR_PIXELS (picture, within)
        if (pixels[at].a)
            drawn = rect_with(drawn, x, y);
    return drawn;
}

// Adds a layer with a copy of a rectangle, unless that is empty. False if memory ran out.
static bool add_layer(mane_cutter *cutter, const char *name, const mane_rgba *pixels,
                      struct rect rect) {
    size_t width = (size_t)(rect.right - rect.left), height = (size_t)(rect.bottom - rect.top);
    if (!width)
        return true;
    mane_rgba *copy = MN_NEW(&cutter->allocator, mane_rgba, width * height);
    if (!copy)
        return false;
    for (size_t y = 0; y < height; y++)
        memcpy(copy + y * width,
               pixels + ((size_t)rect.top + y) * (size_t)cutter->picture.width + rect.left,
               width * sizeof *copy);
    cutter->names[cutter->result.layer_count] = name;
    mane_layer_def *layer = &cutter->layers[cutter->result.layer_count++];
    *layer = mane_default_layer_def();
    layer->image = (mane_texture){(uint32_t)width, (uint32_t)height, &copy->r};
    layer->at = v2((float)(rect.left - MARGIN), (float)(rect.top - MARGIN));
    return true;
}

// Many pictures fall short of opaque where two of the artist's layers met, or all over. Such a
// pixel is cut as if it were opaque, lest it leave a hole, and a still layer on top thins it again.
static bool is_seam(const mane_cutter *cutter, int32_t at) {
    const mn_picture *picture = &cutter->picture;
    const int32_t ways[] = {0, -1, 1, -picture->width, picture->width};
    int32_t least = 255, most = 0;
    bool is_by_body = false;
    for (int k = 0; k < 5; k++) {
        least = i_min(least, picture->pixels[at + ways[k]].a);
        most = i_max(most, picture->pixels[at + ways[k]].a);
        is_by_body |= cutter->parts[at + ways[k]] == MANE_CUT_BODY;
    }
    return least >= 128 && (is_by_body ? most : picture->pixels[at].a) >= 224;
}

// `spare` is as large as the picture.
static bool add_seams(mane_cutter *cutter, struct rect rect, mane_rgba *spare) {
    const mn_picture *picture = &cutter->picture;
    FOR_PIXELS (picture, rect)
        spare[at] = (mane_rgba){.a = is_seam(cutter, at) ? 255 - picture->pixels[at].a : 0};
    mane_layer_def *seams = &cutter->layers[cutter->result.layer_count];
    bool ok = add_layer(cutter, "Seams", spare, drawn_rect(picture, spare, rect));
    seams->blend = MANE_BLEND_DST_OUT;
    return ok;
}

static bool peel_parts(const mane_cutter *cutter, const stack *layers) {
    const mane_allocator *allocator = &cutter->allocator;
    size_t area = picture_area(&cutter->picture);
    mn_peeling peeling = {cutter->picture,
                          mn_clone(allocator, cutter->parts),
                          mn_clone(allocator, cutter->regions.ink),
                          layers->rect,
                          (int32_t)layers->depth,
                          cutter->queue,
                          .steps = cutter->steps};
    mn_lifted before = {MN_NEW(allocator, mane_rgba, area), MN_NEW(allocator, uint8_t, area),
                        MN_NEW(allocator, bool, area)};
    peeling.picture.pixels = layers->parts[MANE_CUT_BACKGROUND];
    bool ok = peeling.parts && peeling.ink && before.pixels && before.parts && before.is_lifted;
    if (ok)
        memset(before.parts, OUTSIDE, area);
    FOR_PIXELS (&cutter->picture, layers->rect)
        if (is_seam(cutter, at))
            peeling.picture.pixels[at].a = 255;
    for (size_t at = 0; at < area; at++)
        if (cutter->parts[at] == MANE_CUT_BODY)
            layers->parts[MANE_CUT_BODY][at] = peeling.picture.pixels[at];
    for (peeling.top = MANE_CUT_FRONT_HAIR; ok && peeling.top > MANE_CUT_BACKGROUND; peeling.top--)
        mn_peel(&peeling, &before, layers->parts[peeling.top]);
    mn_release(allocator, peeling.parts);
    mn_release(allocator, peeling.ink);
    mn_release(allocator, before.pixels);
    mn_release(allocator, before.parts);
    mn_release(allocator, before.is_lifted);
    return ok;
}

static void move_strokes(mane_cutter *cutter, mane_layer_def *hair) {
    for (uint32_t k = 0; k < cutter->lock_count; k++) {
        mane_guide_stroke drawn = cutter->locks[k];
        vec2 *points =
            cutter->lock_points + (drawn.points - cutter->lock_points) + drawn.point_count;
        vec2 size = v2((float)hair->image.width, (float)hair->image.height);
        for (uint32_t i = 0; i < drawn.point_count; i++)
            points[i] = v2_min(v2_max(v2_sub(drawn.points[i], hair->at), v2(0, 0)), size);
        if (v2_distance(points[0], points[drawn.point_count - 1]) >= 2)
            cutter->strokes[hair->stroke_count++] = (mane_guide_stroke){drawn.point_count, points};
    }
    hair->strokes = cutter->strokes;
}

// All the hair, which leads its two parts. `whole` is as large as the picture.
static bool add_leader(mane_cutter *cutter, const stack *layers, mane_rgba *whole) {
    FOR_PIXELS (&cutter->picture, layers->rect)
        whole[at] = laid_over(layers->parts[MANE_CUT_FRONT_HAIR][at],
                              layers->parts[MANE_CUT_BACK_HAIR][at]);
    struct rect rect = drawn_rect(&cutter->picture, whole, layers->rect);
    mane_layer_def *hair = &cutter->layers[cutter->result.layer_count];
    if (!add_layer(cutter, "Hair", whole, rect))
        return false;
    mane_rgba *limits =
        MN_NEW(&cutter->allocator, mane_rgba, (size_t)hair->image.width * hair->image.height);
    if (!limits)
        return false;
    mn_limit_swing(cutter, rect, layers->parts[MANE_CUT_BODY], limits);
    mane_layer_use_effect(hair, MANE_SWAY, MANE_ANCHOR_TOP);
    hair->swing_limits = (mane_texture){hair->image.width, hair->image.height, &limits->r};
    hair->locks = true;
    hair->opacity = hair->cutoff = 0;
    hair->strength = f_min(layers->reach / (float)hair->image.width, 4);
    hair->power = 1.7f;
    hair->direction = 0.3f;
    hair->spread = 0.6f;
    move_strokes(cutter, hair);
    return true;
}

static bool add_parts(mane_cutter *cutter, const stack *layers) {
    static const char *const names[] = {"Background", "Back hair", "Body", "Front hair"};
    const mn_picture *picture = &cutter->picture;
    struct rect all = picture_rect(picture);
    if (!cutter->is_cut_out && !add_layer(cutter, names[0], layers->parts[0], all))
        return false;
    uint32_t leader = cutter->result.layer_count;
    if (!add_leader(cutter, layers, layers->parts[MANE_CUT_BACKGROUND]))
        return false;
    for (uint32_t part = MANE_CUT_BACK_HAIR; part <= MANE_CUT_FRONT_HAIR; part++) {
        uint32_t index = cutter->result.layer_count;
        struct rect rect =
            drawn_rect(picture, layers->parts[part], part == MANE_CUT_BODY ? all : layers->rect);
        if (!add_layer(cutter, names[part], layers->parts[part], rect))
            return false;
        cutter->layers[index].leader = part == MANE_CUT_BODY ? 0 : index - leader;
    }
    return add_seams(cutter, layers->rect, layers->parts[MANE_CUT_BACKGROUND]);
}

bool mn_make_layers(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    if (cutter->result.finding != MANE_FOUND_HAIR) {
        bool ok = add_layer(cutter, "Picture", picture->pixels, picture_rect(picture));
        if (ok && cutter->result.finding == MANE_FOUND_HAIR_ALONE)
            mane_layer_use_name(cutter->layers, cutter->names[0] = "Hair");
        return ok;
    }
    struct rect hair = cutter->hair;
    float length =
        (float)i_max(hair.bottom - hair.top, cutter->result.has_face ? hair.right - hair.left : 0);
    stack layers = {.reach = swing * f_clamp(length - 0.7f * cutter->unit, length / 2,
                                             f_max(5.5f * cutter->unit, length / 2))};
    layers.depth = 1.5f * most_slide * cutter->unit + 4;
    layers.rect = rect_padded(hair, (int32_t)layers.depth + 4, picture_rect(picture));
    bool ok = true;
    for (int part = 0; part <= MANE_CUT_FRONT_HAIR; part++) {
        layers.parts[part] = part ? MN_NEW(&cutter->allocator, mane_rgba, picture_area(picture))
                                  : mn_clone(&cutter->allocator, picture->pixels);
        ok = ok && layers.parts[part];
    }
    ok = ok && peel_parts(cutter, &layers) && add_parts(cutter, &layers);
    for (int part = 0; part <= MANE_CUT_FRONT_HAIR; part++)
        mn_release(&cutter->allocator, layers.parts[part]);
    return ok;
}
