// The cutter from start to end.
#include "cutter/cutter.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

MN_DEFINE_DEFAULT(mane_cutter_def, mane_default_cutter_def, .image = {0})

// More is clear than rounded corners or a soft edge would leave.
static bool is_cut_out(const mn_picture *picture) {
    struct rect all = picture_rect(picture);
    size_t clear = 0;
    FOR_PIXELS (picture, all)
        clear += is_clear(picture->pixels[at]);
    return 25 * clear > (size_t)(all.right - all.left) * (size_t)(all.bottom - all.top);
}

static bool study(mane_cutter *cutter, mane_texture image) {
    const mane_allocator *allocator = &cutter->allocator;
    mn_picture *picture = &cutter->picture;
    *picture = (mn_picture){(int32_t)image.width + 2 * MARGIN, (int32_t)image.height + 2 * MARGIN,
                            .allocator = allocator};
    size_t area = picture_area(picture);
    picture->pixels = MN_NEW(allocator, mane_rgba, area);
    cutter->marks = MN_NEW(allocator, uint8_t, area);
    cutter->parts = MN_NEW(allocator, uint8_t, area);
    cutter->plain_parts = MN_NEW(allocator, uint8_t, area);
    cutter->queue = MN_NEW(allocator, int32_t, area);
    cutter->steps = MN_NEW(allocator, uint16_t, area);
    if (!picture->pixels || !cutter->marks || !cutter->parts || !cutter->plain_parts ||
        !cutter->queue || !cutter->steps)
        return false;
    for (size_t y = 0; y < image.height; y++)
        memcpy(picture->pixels + (y + MARGIN) * (size_t)picture->width + MARGIN,
               image.pixels + 4 * y * image.width, (size_t)4 * image.width);
    cutter->is_cut_out = is_cut_out(picture);
    if (!mn_find_face(&cutter->face, picture))
        return false;
    // What is cut out is seldom scenery, so a less likely face will do.
    bool has_face = cutter->face.score > (cutter->is_cut_out ? -1.5f : 0);
    mane_cut *result = &cutter->result;
    *result =
        (mane_cut){sizeof *result,         .has_face = has_face,         .width = image.width,
                   .height = image.height, .parts = cutter->plain_parts, .layers = cutter->layers,
                   .names = cutter->names};
    for (int k = 0; k < 2 && result->has_face; k++)
        result->eyes[k] =
            v2_sub(face_pixel(&cutter->face, v2((float)k - 0.5f, 0)), v2(MARGIN, MARGIN));
    cutter->unit = result->has_face ? v2_length(cutter->face.across) : sqrtf((float)area) / 10;
    if (!result->has_face) {
        cutter->face.origin = v2(0, (float)picture->height + 100 * cutter->unit);
        cutter->face.across = v2(cutter->unit, 0);
        cutter->face.skin = v3(255, 0, 0);
    }
    if (!mn_make_regions(&cutter->regions, picture, cutter->unit, cutter->queue))
        return false;
    cutter->is_hair_alone = mn_is_hair_alone(cutter);
    cutter->verdicts = MN_NEW(allocator, mn_verdict, cutter->regions.count);
    return cutter->verdicts;
}

mane_status mane_cutter_create(const mane_cutter_def *given, mane_cutter **cutter,
                               mane_error *error) {
    MN_REQUIRE(cutter, error);
    mane_cutter_def def = mane_default_cutter_def();
    MN_TRY(mn_take_def(&def, given, "cutter_def", error));
    MN_TRY(mn_take_allocator(&def.allocator, &def.allocator, error));
    MN_REQUIRE(def.image.pixels, error);
    MN_TRY(mn_check_range("the image's width", def.image.width, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(mn_check_range("the image's height", def.image.height, 1, MANE_MAX_PICTURE_SIDE, error));
    if ((uint64_t)def.image.width * def.image.height > MANE_MAX_CUT_PIXELS)
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "the picture is %u by %u, and hair is found in at most %d million pixels",
                       def.image.width, def.image.height, MANE_MAX_CUT_PIXELS / 1000000);
    mane_cutter *made = MN_NEW(&def.allocator, mane_cutter, 1);
    if (made)
        made->allocator = def.allocator;
    if (!made || !study(made, def.image)) {
        mane_cutter_destroy(made);
        return MN_OUT_OF_MEMORY(error);
    }
    *cutter = made;
    return MANE_OK;
}

void mane_cutter_destroy(mane_cutter *cutter) {
    if (!cutter)
        return;
    mn_release_layers(cutter);
    mn_release_regions(&cutter->regions, &cutter->allocator);
    const void *all[] = {cutter->picture.pixels, cutter->marks,       cutter->parts,
                         cutter->plain_parts,    cutter->queue,       cutter->steps,
                         cutter->verdicts,       cutter->lock_points, cutter};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        mn_release(&cutter->allocator, all[i]);
}

// From the verdicts on regions. What no region reaches is a speck or a faint glow.
static void label_pixels(mane_cutter *cutter, bool is_alone) {
    const mn_picture *picture = &cutter->picture;
    struct rect all = picture_rect(picture);
    memset(cutter->parts, OUTSIDE, picture_area(picture));
    cutter->hair = (struct rect){0};
    FOR_PIXELS (picture, all) {
        uint32_t owner = cutter->regions.owners[at];
        uint8_t part = owner ? cutter->verdicts[owner].part : MANE_CUT_BODY;
        cutter->parts[at] = !picture->pixels[at].a ? MANE_CUT_BACKGROUND
                            : is_alone             ? MANE_CUT_BACK_HAIR
                                                   : part;
        if (is_hair(cutter->parts[at]))
            cutter->hair = rect_with(cutter->hair, x, y);
    }
}

mane_status mane_cutter_find(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                             mane_error *error) {
    MN_REQUIRE(cutter, error);
    MN_TRY(mn_paint_marks(cutter, marks, count, error));
    mn_release_layers(cutter);
    cutter->is_found = mn_give_verdicts(cutter);
    if (!cutter->is_found)
        return MN_OUT_OF_MEMORY(error);
    bool is_alone = cutter->is_hair_alone && !count;
    label_pixels(cutter, is_alone);
    cutter->result.finding = is_alone             ? MANE_FOUND_HAIR_ALONE
                             : cutter->hair.right ? MANE_FOUND_HAIR
                                                  : MANE_FOUND_NO_HAIR;
    if (cutter->result.finding == MANE_FOUND_HAIR) {
        if (!cutter->has_busy_scenery) {
            mn_clear_background(cutter);
            mn_take_slivers(cutter);
        }
        mn_find_depth(cutter);
        mn_give_outlines(cutter);
        mn_hold_crumbs(cutter);
        mn_raise_front(cutter);
    }
    struct rect all = picture_rect(&cutter->picture);
    uint8_t *plain = cutter->plain_parts;
    FOR_PIXELS (&cutter->picture, all)
        *plain++ = cutter->parts[at];
    return MANE_OK;
}

mane_status mane_cutter_cut(mane_cutter *cutter, mane_error *error) {
    MN_REQUIRE(cutter, error);
    if (!cutter->is_found)
        MN_TRY(mane_cutter_find(cutter, NULL, 0, error));
    if (cutter->result.layer_count || mn_make_layers(cutter))
        return MANE_OK;
    mn_release_layers(cutter);
    return MN_OUT_OF_MEMORY(error);
}

const mane_cut *mane_cutter_result(const mane_cutter *cutter) {
    return cutter ? &cutter->result : NULL;
}
