// The parts of the hair that are too thin to have been judged as regions.
#include "cutter/cutter.h"

#include <string.h>

// Lists in the queue the pixels that are joined to one and have its part and no steps, and gives
// them one.
static int32_t gather(mane_cutter *cutter, int32_t first) {
    int32_t count = 1;
    cutter->steps[cutter->queue[0] = first] = 1;
    for (int32_t done = 0; done < count; done++)
        for (int k = 0; k < 9; k++) {
            int32_t at = neighbour(cutter, cutter->queue[done], k);
            if (!cutter->steps[at] && cutter->parts[at] == cutter->parts[first])
                cutter->steps[cutter->queue[count++] = at] = 1;
        }
    return count;
}

// A sliver of the body is what a morphological opening wipes away. One that leaves the hair is a
// strand, a highlight or an outline of that, unless it is on the face or is a finger.
void mn_take_slivers(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    struct rect rect = rect_padded(cutter->hair, (int32_t)cutter->unit, picture_rect(picture));
    int32_t radius = (int32_t)(STEP * (0.045f * cutter->unit + 1));
    memset(cutter->steps, 0xff, picture_area(picture) * sizeof *cutter->steps);
    FOR_PIXELS (picture, rect)
        cutter->steps[at] =
            cutter->parts[at] == MANE_CUT_BODY && !is_clear(picture->pixels[at]) ? FAR_STEPS : 0;
    mn_measure_steps(cutter->steps, picture, rect);
    FOR_PIXELS (picture, rect)
        cutter->steps[at] = cutter->steps[at] > radius ? 0 : FAR_STEPS;
    mn_measure_steps(cutter->steps, picture, rect);
    // Resizing leaves a faint ring a few pixels outside the body, which is no strand.
    FOR_PIXELS (picture, rect)
        cutter->steps[at] =
            cutter->steps[at] <= radius + (is_clear(picture->pixels[at]) ? 4 * STEP : STEP) ||
            cutter->marks[at] & MARKED_NOT_HAIR;
    FOR_PIXELS (picture, rect) {
        if (cutter->steps[at] || cutter->parts[at] != MANE_CUT_BODY)
            continue;
        int32_t count = gather(cutter, at), by_hair = 0, skin = 0;
        for (int32_t i = 0; i < count; i++) {
            skin += cutter->verdicts[cutter->regions.owners[cutter->queue[i]]].is_limb;
            for (int k = 1; k < 9; k += 2) {
                int32_t other = neighbour(cutter, cutter->queue[i], k);
                by_hair += is_hair(cutter->parts[other]);
            }
        }
        bool is_strand = by_hair && 2 * skin < count;
        for (int32_t i = 0; is_strand && i < count; i++) {
            vec2 pixel = pixel_place(cutter, cutter->queue[i]);
            if (v2_length(v2_sub(face_place(&cutter->face, pixel), v2(0, 0.45f))) < 0.9f)
                continue;
            add_to_hair(cutter, cutter->queue[i], MANE_CUT_BACK_HAIR);
        }
    }
}

void mn_hold_crumbs(mane_cutter *cutter) {
    memset(cutter->steps, 0, picture_area(&cutter->picture) * sizeof *cutter->steps);
    FOR_PIXELS (&cutter->picture, cutter->hair) {
        if (cutter->steps[at] || cutter->parts[at] != MANE_CUT_BACK_HAIR)
            continue;
        int32_t count = gather(cutter, at);
        bool is_crumb = (float)count < squared(0.2f * cutter->unit);
        for (int32_t i = 0; is_crumb && i < count; i++) {
            is_crumb = !(cutter->marks[cutter->queue[i]] & MARKED_HAIR);
            for (int k = 0; k < 9; k++)
                is_crumb &=
                    cutter->parts[neighbour(cutter, cutter->queue[i], k)] != MANE_CUT_FRONT_HAIR;
        }
        for (int32_t i = 0; is_crumb && i < count; i++)
            cutter->parts[cutter->queue[i]] = MANE_CUT_BODY;
    }
}

// Scraps of hair that were taken for the background would hang in the air. They are what is joined
// to the hair and is unlike any scenery.
void mn_clear_background(mane_cutter *cutter) {
    int32_t count = 0, done = 0, width = cutter->picture.width;
    uint8_t *parts = cutter->parts;
    FOR_PIXELS (&cutter->picture, cutter->hair)
        if (is_hair(parts[at]) &&
            !(parts[at - 1] && parts[at + 1] && parts[at - width] && parts[at + width]))
            cutter->queue[count++] = at;
    for (int32_t step = 0; step < (int32_t)(0.4f * cutter->unit); step++)
        for (int32_t end = count; done < end; done++)
            for (int k = 1; k < 9; k += 2) {
                int32_t at = neighbour(cutter, cutter->queue[done], k);
                mane_rgba pixel = cutter->picture.pixels[at];
                if (parts[at] != MANE_CUT_BACKGROUND || !pixel.a ||
                    cutter->marks[at] & MARKED_NOT_HAIR ||
                    cutter->is_scenery_shade[mn_nearest_shade(&cutter->regions, pixel)])
                    continue;
                add_to_hair(cutter, cutter->queue[count++] = at, MANE_CUT_BACK_HAIR);
            }
}
