// Telling a picture of hair by itself from a picture of something else.
#include "cutter/cutter.h"

#include "cutter/palette.h"

static int32_t height_of(mane_rgba pixel) { return luma_of(pixel) * pixel.a / 255; }

static bool is_vivid(vec3 tone) { return fabsf(tone.y) + fabsf(tone.z) > 0.25f * tone.x + 10; }

// How nearly the edges in each part of the picture run one way, from 0 to 1, by structure tensors.
static float coherence(const mn_picture *picture) {
    int32_t side = 8 + (int32_t)sqrt((double)picture_area(picture)) / 8;
    struct rect all = picture_rect(picture);
    double aligned = 0, total = 1;
    for (int32_t top = all.top; top < all.bottom; top += side)
        for (int32_t left = all.left; left < all.right; left += side) {
            double xx = 0, xy = 0, yy = 0;
            struct rect block =
                rect_padded((struct rect){left, top, left + side, top + side}, 0, all);
            FOR_PIXELS (picture, block) {
                const mane_rgba *pixel = picture->pixels + at;
                double across = height_of(pixel[1]) - height_of(pixel[-1]),
                       down = height_of(pixel[picture->width]) - height_of(pixel[-picture->width]);
                xx += across * across, xy += across * down, yy += down * down;
            }
            aligned += sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
            total += xx + yy;
        }
    return (float)(aligned / total);
}

// A badge or an icon ends bluntly. Hair parts into tips, or is one lock that narrows to its own.
static bool has_tips(const mn_picture *picture) {
    struct rect drawn = {0};
    FOR_PIXELS (picture, picture_rect(picture))
        if (!is_clear(picture->pixels[at]))
            drawn = rect_with(drawn, x, y);
    int32_t height = drawn.bottom - drawn.top, parted_rows = 0, widest = 0, low = 0, width = 0;
    for (int32_t y = drawn.top; y < drawn.bottom; y++) {
        const mane_rgba *row = picture->pixels + (ptrdiff_t)y * picture->width;
        int32_t runs = width = 0;
        for (int32_t x = drawn.left; x < drawn.right; x++) {
            width += !is_clear(row[x]);
            runs += !is_clear(row[x]) && is_clear(row[x - 1]);
        }
        parted_rows += runs > 1;
        widest = i_max(widest, width);
        low = y <= drawn.bottom - height / 10 ? width : low;
    }
    return 2 * (parted_rows > height / 64 ? width : low) < widest;
}

// Hair is cut out, has tips, has nothing like a face in it, and is nearly all of one family of
// colours: its commonest, in light and shade, and any dyes that this fades into. It may have a
// ribbon too, if its lines all flow.
bool mn_is_hair_alone(const mane_cutter *cutter) {
    if (!cutter->is_cut_out || cutter->face.score > -2)
        return false;
    const mn_regions *regions = &cutter->regions;
    const vec3 *shades = regions->shades;
    mn_palette all = {0};
    for (uint32_t i = 1; i < regions->count; i++)
        palette_add(&all, &regions->list[i], 1);
    float density[MOST_SHADES], area = 0;
    palette_density(&all, regions, density);
    uint32_t family[MOST_SHADES] = {0}, count = 1;
    bool is_kin[MOST_SHADES] = {0};
    for (uint32_t k = 0; k < regions->shade_count; k++)
        family[0] = density[k] > density[family[0]] ? k : family[0];
    is_kin[family[0]] = true;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t own = family[done];
        area += all.shares[own];
        if (done && (all.shares[own] < all.total / 500 || !is_vivid(shades[own])))
            continue;
        for (uint32_t k = 0; k < regions->shade_count; k++)
            if (!is_kin[k] && shade_likeness(shades[k], shades[own]) > (done ? 0.04f : 0.002f))
                is_kin[family[count++] = k] = true;
    }
    if (area < 0.7f * all.total || !has_tips(&cutter->picture))
        return false;
    return (area >= 0.97f * all.total && cutter->face.score < -5) ||
           coherence(&cutter->picture) > 0.55f;
}
