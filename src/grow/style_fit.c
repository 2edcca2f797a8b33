// Scaling a style to the mesh at hand.
#include "grow/styles.h"

#include "base/error.h"
#include "field/sites.h"
#include "grow/def.h"
#include "grow/head.h"

// The size of body that fur and grass are written for, m².
static const float body_area = 0.5f;

static void scale_style(mane_grow_def *def, mane_look *look, float scale) {
    float *lengths[] = {&def->length,          &def->volume, &def->clearance,   &def->tie_radius,
                        &def->clump_size,      &def->wave,   &def->wave_length, &def->curl_radius,
                        &def->curl_pitch,      &def->frizz,  &def->width,       &look->width,
                        &def->dreadlock_radius};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        *lengths[i] *= scale;
    def->droop /= scale;
}

// On a big-headed character, hair that hangs ends at the same place on the body as on an adult.
static void fit_to_body(mane_grow_def *def, float radius) {
    bool is_tied = def->tied || def->tie_count;
    // Loose hair goes over the top, and then down.
    float start = def->tie_count ? def->ties->point.y
                  : def->tied    ? def->tie_point.y
                                 : (float)MN_PI / 2;
    float end = def->hem ? def->hem_height : start - def->length / radius;
    float kept = (start - mn_level_on(def->character, end)) / (start - end);
    if (def->hem || is_tied) {
        def->length *= kept;
        def->length_variation *= kept * kept; // less of it hangs, and only that may be ragged
    }
    def->hem_height = mn_level_on(def->character, def->hem_height);
}

static void place_on_head(mane_grow_def *def, const mane_head *head, const mane_mesh *mesh) {
    fit_to_body(def, head->radius);
    def->comb = vector_from_head(head, def->comb);
    if (def->hem)
        def->hem_height = head->center.y + def->hem_height * head->radius;
    if (def->tied)
        def->tie_point = mn_seat_on_skull(head, mesh, def->tie_point, def->tie_radius);
}

const char *mane_style_name(mane_style style) {
    return (unsigned)style < MANE_STYLE_COUNT ? mn_styles[style].name : NULL;
}

mane_status mane_style_apply(mane_style style, const mane_mesh *mesh, mane_grow_def *def,
                             mane_hair_def *hair, mane_look *look, mane_error *error) {
    MN_REQUIRE(def, error);
    MN_TRY(mn_check_range("style", (int)style, 0, MANE_STYLE_COUNT - 1, error));
    mane_mesh checked;
    MN_TRY(mn_take_growing_mesh(&checked, mesh, error));
    mane_grow_def old = mane_default_grow_def(), styled = old;
    MN_TRY(mn_take_def(&old, def, "grow_def", error));
    mane_look suited = mane_default_look();
    MN_TRY(mn_take_def(&(mane_look){.size = sizeof suited}, look, "look", error));
    mane_hair_def hair_def = mane_default_hair_def();
    MN_TRY(mn_take_def(&hair_def, hair, "hair_def", error));
    mn_styles[style].write(&styled, &suited);
    styled.character = old.character;

    float scale;
    if (styled.region == MANE_REGION_ALL && styled.zone.region == MANE_REGION_ALL) {
        scale = (float)sqrt(mn_surface_area(&checked) / body_area);
        if (!(scale > 1e-3f))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the mesh has next to no area");
        scale_style(&styled, &suited, scale);
        if (old.character)
            styled.comb = vector_from_head(&old.character->found.head, styled.comb);
    } else {
        mane_head head;
        MN_TRY(mn_choose_head(&head, &old, &checked, error));
        scale = head.radius / LIFE_SIZE;
        scale_style(&styled, &suited, scale);
        place_on_head(&styled, &head, &checked);
    }
    styled.seed = old.seed;
    styled.head = old.head;
    styled.over = old.over;
    styled.eye = old.eye;
    styled.mouth = old.mouth;
    styled.threads = old.threads;
    styled.tasks = old.tasks;
    styled.allocator = old.allocator;
    mn_give_def(def, def->size, &styled, sizeof styled);
    if (look)
        mn_give_def(look, look->size, &suited, sizeof suited);
    // A fibre droops by the same share of its length if its diameter goes as length^(3/2).
    hair_def.material = mane_default_hair_def().material;
    hair_def.material.diameter =
        f_clamp(mn_styles[style].diameter * scale * sqrtf(scale), 1e-5f, 0.1f);
    hair_def.pinned = styled.tied ? MANE_TIE_POINT(styled.segments) : 0;
    hair_def.drape = !mn_styles[style].lies_as_grown;
    bool on_scalp = styled.region == MANE_REGION_SCALP;
    hair_def.grip = on_scalp ? 6 : 0;
    hair_def.toss = on_scalp ? 1 : mane_default_hair_def().toss;
    if (hair)
        mn_give_def(hair, hair->size, &hair_def, sizeof hair_def);
    return MANE_OK;
}
