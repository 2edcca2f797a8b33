// The nine styles, as they suit the mannequin. Applying one scales it to the mesh at hand.
#include <mane/grow.h>

#include "base/error.h"
#include "grow/def.h"
#include "grow/head.h"
#include "grow/roots.h"

// The size of body that fur and grass are written for, m².
static const float body_area = 0.5f;

// While a style is written, comb, hem_height and tie_point are in head space.
static void loose_hair(mane_grow_def *def) {
    def->region = MANE_REGION_SCALP;
    def->count = 100000;
    def->segments = 16;
    def->parted = def->hem = true;
    def->lift = 0.28f;
    def->droop = 40;
    def->volume = 0.024f;
    def->flyaways = 0.005f;
}

static void long_hair(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->length = 0.54f;
    def->length_variation = 0.25f;
    def->hem_height = -4.2f;
    def->parting = 0.12f;
    def->tuck = 0.06f;
    def->tousle = 0.16f;
    def->clump = 0.8f;
    def->frizz = 0.001f;
    look->melanin = 0.62f;
    look->redness = 0.55f;
}

static void bob(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->length = 0.3f;
    def->length_variation = 0.05f;
    def->hem_height = -1.35f;
    def->fringe = 0.9f;
    def->tuck = 0.6f;
    def->tousle = 0.05f;
    def->clump = 0.35f;
    def->clump_size = 0.01f;
    def->frizz = 0.0006f;
    def->flyaways = 0.002f;
    look->melanin = 0.88f;
}

static void wavy(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->segments = 28;
    def->length = 0.46f;
    def->length_variation = 0.25f;
    def->hem_height = -3.4f;
    def->parting = 0.3f;
    def->volume = 0.03f;
    def->tousle = 0.16f;
    def->clump = 0.85f;
    def->clump_size = 0.02f;
    def->clump_reach = 0.7f;
    def->wave = 0.014f;
    def->wave_length = 0.11f;
    def->frizz = 0.0012f;
    look->melanin = 0.3f;
    look->redness = 0.4f;
}

static void curly(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->count = 40000;
    def->segments = 56;
    def->length = 0.28f;
    def->length_variation = 0.3f;
    def->hem_height = -2.1f;
    def->parting = -0.2f;
    def->lift = 0.45f;
    def->droop = 28;
    def->volume = 0.04f;
    def->tousle = 0.25f;
    def->clump = 0.85f;
    def->clump_size = 0.018f;
    def->clump_reach = 0.3f;
    def->curl_radius = 0.009f;
    def->curl_pitch = 0.031f;
    def->frizz = 0.0012f;
    def->flyaways = 0.015f;
    look->melanin = 0.52f;
    look->redness = 1;
}

static void afro(mane_grow_def *def, mane_look *look) {
    def->region = MANE_REGION_SCALP;
    def->count = 50000;
    def->segments = 36;
    def->length = 0.075f;
    def->length_variation = 0.12f;
    def->comb = v3(0, -0.6f, -1);
    def->lift = 0.88f;
    def->droop = 3;
    def->tousle = 0.24f;
    def->clump = 0.4f;
    def->clump_size = 0.005f;
    def->curl_radius = 0.003f;
    def->curl_pitch = 0.012f;
    def->frizz = 0.003f;
    def->flyaways = 0.03f;
    look->melanin = 0.88f;
    look->roughness = 0.45f;
}

static void ponytail(mane_grow_def *def, mane_look *look) {
    def->region = MANE_REGION_SCALP;
    def->count = 100000;
    def->segments = 24;
    def->tied = true;
    def->tie_point = v3(0, 0.62f, -1.1f);
    def->length = 0.38f;
    def->length_variation = 0.55f;
    def->droop = 28;
    def->volume = 0.024f;
    def->tousle = 0.28f;
    def->clump = 0.6f;
    def->wave = 0.004f;
    def->wave_length = 0.2f;
    def->frizz = 0.001f;
    def->flyaways = 0.004f;
    look->melanin = 0.45f;
    look->redness = 0.4f;
    look->roughness = 0.32f;
}

static void fur(mane_grow_def *def, mane_look *look) {
    def->count = 150000;

    def->segments = 4;
    def->length = 0.018f;
    def->length_variation = 0.4f;
    def->comb = v3(0, -1, -1);
    def->lift = 0.48f;
    def->droop = 30;
    def->clearance = 0.0005f;
    def->tousle = 0.5f;
    def->clump = 0.45f;
    def->clump_size = 0.006f;
    def->frizz = 0.001f;
    def->flyaways = 0.04f;
    look->melanin = 0.45f;
    look->redness = 0.9f;
    look->width = 5e-4f;
    look->roughness = 0.4f;
}

static void mane(mane_grow_def *def, mane_look *look) {
    def->region = MANE_REGION_RUFF;
    def->count = 100000;
    def->segments = 12;
    def->length = 0.135f;
    def->length_variation = 0.4f;
    def->comb = v3(0, -0.2f, -1);
    def->lift = 0.68f;
    def->droop = 12;
    def->volume = 0.03f;
    def->tousle = 0.24f;
    def->clump = 0.85f;
    def->clump_size = 0.016f;
    def->wave = 0.005f;
    def->frizz = 0.003f;
    def->flyaways = 0.03f;
    look->melanin = 0.42f;
    look->redness = 0.7f;
    look->roughness = 0.4f;
}

static void grass(mane_grow_def *def, mane_look *look) {
    def->count = 20000;
    def->segments = 6;
    def->max_slope = 0.95f;
    def->length = 0.09f;
    def->length_variation = 0.7f;
    def->upright = 0.6f;
    def->droop = 14;
    def->tousle = 0.5f;
    def->clump_size = 0.002f;
    def->width = 0.0018f;
    def->taper = 0.95f;
    look->dyed = true;
    look->color = v3(0.09f, 0.2f, 0.02f);
    look->roughness = 0.5f;
    look->variation = 0.9f;
}

static const struct {
    const char *name;
    void (*write)(mane_grow_def *def, mane_look *look);
    float diameter; // of a fibre, m: the thicker, the stiffer
} styles[MANE_STYLE_COUNT] = {
    {"long", long_hair, 7e-5f}, {"bob", bob, 8e-5f},     {"wavy", wavy, 8e-5f},
    {"curly", curly, 1.1e-4f},  {"afro", afro, 1.2e-4f}, {"ponytail", ponytail, 8e-5f},
    {"fur", fur, 5e-5f},        {"mane", mane, 1.4e-4f}, {"grass", grass, 2e-4f},
};

static void scale_style(mane_grow_def *def, mane_look *look, float scale) {
    float *lengths[] = {&def->length,     &def->volume, &def->clearance,   &def->tie_radius,
                        &def->clump_size, &def->wave,   &def->wave_length, &def->curl_radius,
                        &def->curl_pitch, &def->frizz,  &def->width,       &look->width};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        *lengths[i] *= scale;
    def->droop /= scale;
}

// On a big-headed character, hair that hangs ends at the same place on the body as on an adult.
static void fit_to_body(mane_grow_def *def, float radius) {
    float start = def->tied ? def->tie_point.y : (float)MN_PI / 2; // over the top, and then down
    float end = def->hem ? def->hem_height : start - def->length / radius;
    float kept = (start - mn_level_on(def->character, end)) / (start - end);
    if (def->hem || def->tied) {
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
    if (def->tied) {
        // Heads differ too much in depth for the tie to go by the radius.
        vec3 way = v3_unit(vector_from_head(head, def->tie_point));
        float skull = mn_head_reach(head, mesh, way);
        def->tie_point = v3_step(head->center, way, skull + 1.3f * def->tie_radius);
    }
}

const char *mane_style_name(mane_style style) {
    return (unsigned)style < MANE_STYLE_COUNT ? styles[style].name : NULL;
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
    styles[style].write(&styled, &suited);
    styled.character = old.character;

    float scale;
    if (styled.region == MANE_REGION_ALL) {
        scale = (float)sqrt(mn_mesh_area(&checked) / body_area);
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
    styled.threads = old.threads;
    styled.tasks = old.tasks;
    styled.allocator = old.allocator;
    mn_give_def(def, def->size, &styled, sizeof styled);
    if (look)
        mn_give_def(look, look->size, &suited, sizeof suited);
    // A fibre droops by the same share of its length if its diameter goes as length^(3/2).
    hair_def.material = mane_default_hair_def().material;
    hair_def.material.diameter =
        f_clamp(styles[style].diameter * scale * sqrtf(scale), 1e-5f, 0.1f);
    hair_def.pinned = styled.tied ? MANE_TIE_POINT(styled.segments) : 0;
    hair_def.drape = true;
    bool on_scalp = styled.region == MANE_REGION_SCALP;
    hair_def.grip = on_scalp ? 6 : 0;
    hair_def.toss = on_scalp ? 1 : mane_default_hair_def().toss;
    if (hair)
        mn_give_def(hair, hair->size, &hair_def, sizeof hair_def);
    return MANE_OK;
}
