// The styles are only data. `mane info --style` writes each out as the keys of a scene.
#include "grow/styles.h"

#include "base/vector.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FACTORS(...) .factors = {__VA_ARGS__}, .factor_count = COUNT(((float[]){__VA_ARGS__}))
#define USE(def, kind, array) ((def)->kind##s = (array), (def)->kind##_count = COUNT(array))
// From one point of head space to another, on both sides of the head.
#define RAMP(x, y, z, to_x, to_y, to_z)                                                            \
    {                                                                                              \
        MANE_REGION_RAMP, .on_head = true, .mirrored = true, .center = {x, y, z}, .normal = {      \
            (to_x) - (x),                                                                          \
            (to_y) - (y),                                                                          \
            (to_z) - (z)                                                                           \
        }                                                                                          \
    }

static void scalp_hair(mane_grow_def *def) {
    def->region = MANE_REGION_SCALP;
    def->count = 100000;
    def->feathering = 1;
}

static void loose_hair(mane_grow_def *def) {
    scalp_hair(def);
    def->clump_levels = 2;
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
    def->tousle = 0.16f;
    def->clump = 0.92f;
    def->clump_size = 0.021f;
    def->clump_reach = 0.3f;
    def->curl_radius = 0.009f;
    def->curl_pitch = 0.032f;
    def->curl_variation = 1;
    def->frizz = 0.0012f;
    def->flyaways = 0.015f;
    look->melanin = 0.52f;
    look->redness = 1;
}

static void afro(mane_grow_def *def, mane_look *look) {
    scalp_hair(def);
    def->count = 50000;
    def->curl_variation = 0.6f;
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
    scalp_hair(def);
    def->clump_levels = 2;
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
    static const mane_drive drives[] = {
        {MANE_TRAIT_LENGTH, FACTORS(1, 2.2f), .by.region = MANE_REGION_CHEST},
        {MANE_TRAIT_LENGTH, FACTORS(1, 2.6f), .by.region = MANE_REGION_TAIL},
        {MANE_TRAIT_LENGTH, FACTORS(1, 0.3f), .by.region = MANE_REGION_FACE},
        {MANE_TRAIT_DENSITY, FACTORS(1, 2.2f), .by.region = MANE_REGION_FACE},
        {MANE_TRAIT_CLUMP, FACTORS(1, 0.1f), .by.region = MANE_REGION_FACE},
        {MANE_TRAIT_LIFT, FACTORS(1, 0.6f), .by.region = MANE_REGION_FACE},
        {MANE_TRAIT_LENGTH, FACTORS(1, 0.3f), .by.region = MANE_REGION_PAWS},
        {MANE_TRAIT_CLUMP, FACTORS(1, 0.1f), .by.region = MANE_REGION_PAWS},
    };
    USE(def, drive, drives);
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

// Hair that is drawn back over the scalp to a tie.
static void drawn_back(mane_grow_def *def) {
    scalp_hair(def);
    def->clump_levels = 2;
    def->volume = 0.02f;
    def->tousle = 0.28f;
    def->frizz = 0.0008f;
    def->flyaways = 0.006f;
}

static void braid(mane_grow_def *def, mane_look *look) {
    static const mane_tie ties[] = {
        {MANE_TIE_BRAID, true, .point = {0, -0.55f, -1}, .radius = 0.21f, .width = 0.72f}};
    drawn_back(def);
    USE(def, tie, ties);
    def->count = 50000;
    def->segments = 56;
    def->length = 0.42f;
    def->droop = 40;
    def->clump_size = 0.011f;
    look->melanin = 0.5f;
    look->redness = 0.75f;
}

static void bun(mane_grow_def *def, mane_look *look) {
    static const mane_tie ties[] = {
        {MANE_TIE_BUN, true, .point = {0, 0.85f, -0.85f}, .radius = 0.15f, .width = 1.1f}};
    drawn_back(def);
    USE(def, tie, ties);
    def->count = 60000;
    def->segments = 40;
    def->length = 0.3f;
    def->droop = 40;
    def->clump_size = 0.012f;
    look->melanin = 0.72f;
    look->redness = 0.45f;
}

static void twin_tails(mane_grow_def *def, mane_look *look) {
    static const mane_tie ties[] = {
        {MANE_TIE_TAIL, true, true, .point = {0.85f, 0.6f, -0.5f}, .radius = 0.125f}};
    drawn_back(def);
    USE(def, tie, ties);
    def->segments = 24;
    def->parted = true;
    def->length = 0.33f;
    def->length_variation = 0.5f;
    def->droop = 34;
    def->tousle = 0.22f;
    def->clump = 0.6f;
    def->wave = 0.004f;
    def->wave_length = 0.18f;
    look->melanin = 0.28f;
    look->redness = 0.45f;
}

static void dreadlocks(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->count = 40000;
    def->segments = 48;
    def->length = 0.4f;
    def->length_variation = 0.3f;
    def->hem_height = -3;
    def->lift = 0.62f;
    def->droop = 40;
    def->volume = 0.022f;
    def->tousle = 0.3f;
    def->clump_size = 0.024f;
    def->clump_levels = 1;
    def->dreadlock_radius = 0.0055f;
    def->frizz = 0.0007f;
    def->flyaways = 0.06f;
    look->variation = 0.9f;
    look->melanin = 0.78f;
    look->redness = 0.4f;
    look->roughness = 0.55f;
}

static void fade(mane_grow_def *def, mane_look *look) {
    // The line that the clippers follow drops toward the back.
#define UPWARD RAMP(0, -0.35f, 0, 0, 0.75f, -0.14f)
    static const mane_drive drives[] = {
        {MANE_TRAIT_LENGTH, FACTORS(0.02f, 0.025f, 0.04f, 0.07f, 0.13f, 0.26f, 0.55f, 1),
         .by = UPWARD},

        {MANE_TRAIT_DENSITY, FACTORS(0.3f, 0.75f, 1, 1), .by = UPWARD},
        {MANE_TRAIT_VOLUME, FACTORS(0, 0, 0.1f, 1), .by = UPWARD},
        {MANE_TRAIT_FRIZZ, FACTORS(0, 0.1f, 0.3f, 1), .by = UPWARD},
        {MANE_TRAIT_CLUMP, FACTORS(0, 0, 0, 1), .by = UPWARD},
        {MANE_TRAIT_INNER_CLUMP, FACTORS(0, 0, 0.1f, 1), .by = UPWARD},
        {MANE_TRAIT_TOUSLE, FACTORS(0.4f, 0.4f, 0.5f, 1), .by = UPWARD},
        {MANE_TRAIT_LIFT, FACTORS(1, 0.9f, 0.8f, 1), .by = UPWARD},
        {MANE_TRAIT_LENGTH, FACTORS(0.6f, 1), .by = RAMP(0, 0, -0.8f, 0, 0, 0.5f)},
        {MANE_TRAIT_DIRECTION, FACTORS(0, 1), .direction = {0.15f, 0, 1},
         .by = {MANE_REGION_RAMP, .on_head = true, .center = {0, 0.55f, -0.3f},
                .normal = {0, 0.36f, 0.16f}}},
    };
#undef UPWARD
    scalp_hair(def);
    USE(def, drive, drives);
    def->count = 120000;
    def->segments = 6;
    def->length = 0.045f;
    def->length_variation = 0.55f;
    def->comb = v3(0, -1, 0.15f);
    def->lift = 0.42f;
    def->droop = 14;
    def->volume = 0.008f;
    def->clearance = 0.0002f;
    def->tousle = 0.26f;
    def->clump = 0.3f;
    def->inner_clump = 0.75f;
    def->flyaways = 0.02f;
    def->clump_size = 0.012f;
    def->clump_levels = 2;
    def->frizz = 0.001f;
    def->feathering = 0.5f;
    look->melanin = 0.78f;
    look->redness = 0.25f;
    look->roughness = 0.38f;
    look->width = 1.4e-4f;
}

static void bangs(mane_grow_def *def, mane_look *look) {
    loose_hair(def);
    def->length = 0.48f;
    def->length_variation = 0.1f;
    def->hem_height = -3.5f;
    def->fringe = 1;
    def->tuck = 0.1f;
    def->volume = 0.02f;
    def->tousle = 0.09f;
    def->clump = 0.5f;
    def->clump_size = 0.012f;
    def->frizz = 0.0007f;
    look->melanin = 0.7f;
    look->redness = 0.8f;
}

static void beard(mane_grow_def *def, mane_look *look) {
    static const mane_zone parts[] = {{.region = MANE_REGION_BEARD},
                                      {.region = MANE_REGION_MOUSTACHE}};
    static const mane_drive drives[] = {
        {MANE_TRAIT_LENGTH, FACTORS(0.3f, 0.6f, 1), .by = RAMP(0, -0.3f, 0.1f, 0, -1.4f, 0.6f)},
        {MANE_TRAIT_LENGTH, FACTORS(1, 0.55f, 0.27f),
         .by = {MANE_REGION_LIPS, .on_head = true, .softness = 0.3f, .margin = 0.15f}},
        {MANE_TRAIT_DIRECTION, FACTORS(0, 0.4f, 0.6f), .direction = {1, -0.3f, 0},
         .by = {MANE_REGION_MOUSTACHE, .on_head = true, .mirrored = true, .margin = 0.02f}},
        {MANE_TRAIT_DENSITY, FACTORS(1, 2), .by.region = MANE_REGION_MOUSTACHE},
        {MANE_TRAIT_FRIZZ, FACTORS(1, 0.3f),
         .by = {MANE_REGION_LIPS, .on_head = true, .margin = 0.25f}},
        {MANE_TRAIT_FLYAWAYS, FACTORS(1, 0),
         .by = {MANE_REGION_LIPS, .on_head = true, .margin = 0.25f}},
    };
    def->zone = (mane_zone){MANE_REGION_GROUP, .zones = parts, .zone_count = COUNT(parts)};
    USE(def, drive, drives);
    def->count = 20000;
    def->segments = 8;
    def->length = 0.028f;
    def->length_variation = 0.45f;
    def->comb = v3(0, -1, 0.35f);
    def->lift = 0.42f;
    def->droop = 30;
    def->clearance = 0.0004f;
    def->tousle = 0.45f;
    def->clump = 0.35f;
    def->clump_size = 0.006f;
    def->curl_radius = 0.0008f;
    def->curl_pitch = 0.014f;
    def->curl_variation = 1;
    def->frizz = 0.0016f;
    def->flyaways = 0.02f;
    def->feathering = 1;
    look->melanin = 0.8f;
    look->redness = 0.25f;
    look->roughness = 0.45f;
    look->width = 1.5e-4f;
    look->variation = 0.8f;
}

static void brows(mane_grow_def *def, mane_look *look) {
    static const mane_drive drives[] = {
        {MANE_TRAIT_DIRECTION, FACTORS(1, 1), .direction = {0.3f, 1, 0},
         .by = {.on_head = true, .mirrored = true}},
        {MANE_TRAIT_DIRECTION, FACTORS(0, 0.85f), .direction = {1, 0.15f, -0.3f},
         .by = RAMP(0.13f, 0, 0, 0.32f, 0, 0)},
        {MANE_TRAIT_DIRECTION, FACTORS(0, 1), .direction = {1, -0.5f, -0.8f},
         .by = RAMP(0.38f, 0, 0, 0.65f, 0, 0)},
        {MANE_TRAIT_LENGTH, FACTORS(0.7f, 1, 0.75f), .by = RAMP(0.13f, 0, 0, 0.65f, 0, 0)},
    };
    def->zone.region = MANE_REGION_BROWS;
    USE(def, drive, drives);
    def->count = 1100;
    def->segments = 4;
    def->length = 0.008f;
    def->length_variation = 0.4f;
    def->lift = 0.14f;
    def->droop = 40;
    def->clearance = 0.0002f;
    def->tousle = 0.3f;
    def->clump = 0.2f;
    def->clump_size = 0.002f;
    def->frizz = 0.0004f;
    def->feathering = 0.7f;
    look->melanin = 0.85f;
    look->roughness = 0.5f;
    look->width = 1.1e-4f;
    look->scalp_shade = 0.5f;
}

static void lashes(mane_grow_def *def, mane_look *look) {
    static const mane_drive drives[] = {
        {MANE_TRAIT_DIRECTION, FACTORS(0, 0.5f), .direction = {1, -0.2f, 0},
         .by = RAMP(0.33f, 0, 0, 0.58f, 0, 0)},
        {MANE_TRAIT_LENGTH, FACTORS(0.45f, 0.85f, 1, 0.9f), .by = RAMP(0.22f, 0, 0, 0.58f, 0, 0)},
    };
    def->zone.region = MANE_REGION_LASHES;
    USE(def, drive, drives);
    def->count = 300;
    def->segments = 6;
    def->length = 0.01f;
    def->length_variation = 0.35f;
    def->lift = 0.55f;
    def->droop = -130;
    def->clearance = 0.0001f;
    def->tousle = 0.14f;
    def->clump = 0.5f;
    def->clump_size = 0.001f;
    look->melanin = 0.98f;
    look->roughness = 0.5f;
    look->width = 1.2e-4f;
    look->scalp_shade = 0.3f;
}

const mn_style mn_styles[MANE_STYLE_COUNT] = {
    {"long", long_hair, 7e-5f, false},
    {"bob", bob, 8e-5f, false},
    {"wavy", wavy, 8e-5f, false},
    {"curly", curly, 1.1e-4f, false},
    {"afro", afro, 1.2e-4f, false},
    {"ponytail", ponytail, 8e-5f, false},
    {"fur", fur, 5e-5f, false},
    {"mane", mane, 1.4e-4f, false},
    {"grass", grass, 2e-4f, false},
    {"braid", braid, 8e-5f, true},
    {"bun", bun, 8e-5f, true},
    {"twin_tails", twin_tails, 8e-5f, false},
    {"dreadlocks", dreadlocks, 1.2e-4f, true},
    {"fade", fade, 9e-5f, true},
    {"bangs", bangs, 8e-5f, false},
    {"beard", beard, 1.3e-4f, true},
    {"brows", brows, 8e-5f, true},
    {"lashes", lashes, 1e-4f, true},
};
