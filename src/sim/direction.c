// A hair's stiffness, damping and shape: their checks, presets and setters, and their part of a
// file.
#include "sim/direction.h"

#include "formats/mane.h"

static const struct {
    const char *name;
    uint32_t count;
    float stiffness[3], damping[3], shape[3];
} presets[MANE_PRESET_COUNT] = {
    [MANE_PRESET_NATURAL] = {"natural", 1, {1}, {0}, {0}},
    [MANE_PRESET_SILKY] = {"silky", 3, {1, 0.5f, 0.3f}, {0.1f, 0.05f, 0}, {0.3f, 0.1f, 0}},
    [MANE_PRESET_THICK] = {"thick", 3, {8, 4, 2}, {0.3f, 0.25f, 0.2f}, {0.4f, 0.25f, 0.1f}},
    [MANE_PRESET_BOUNCY] = {"bouncy", 3, {12, 8, 4}, {0, 0, 0}, {0.6f, 0.55f, 0.5f}},
    [MANE_PRESET_CALM] = {"calm", 1, {1}, {1}, {0.4f}},
    [MANE_PRESET_LACQUERED] = {"lacquered", 3, {100, 50, 20}, {1, 1, 1}, {1, 0.9f, 0.8f}},
    [MANE_PRESET_ANIME] = {"anime", 3, {30, 10, 3}, {0.5f, 0.3f, 0.2f}, {0.9f, 0.6f, 0.4f}},
};

const char *mane_preset_name(mane_preset preset) {
    return (unsigned)preset < MANE_PRESET_COUNT ? presets[preset].name : NULL;
}

static mane_ramp ramp_of(const float *values, uint32_t count) {
    mane_ramp ramp = {.value_count = count};
    memcpy(ramp.values, values, count * sizeof *values);
    return ramp;
}

mane_status mane_preset_apply(mane_preset preset, mane_hair_def *def, mane_error *error) {
    MN_REQUIRE(def, error);
    MN_TRY(mn_check_range("the preset", preset, 0, MANE_PRESET_COUNT - 1, error));
    mane_hair_def whole = mane_default_hair_def();
    MN_TRY(mn_take_def(&whole, def, "hair_def", error));
    whole.stiffness = ramp_of(presets[preset].stiffness, presets[preset].count);
    whole.damping = ramp_of(presets[preset].damping, presets[preset].count);
    whole.shape = ramp_of(presets[preset].shape, presets[preset].count);
    mn_give_def(def, def->size, &whole, sizeof whole);
    return MANE_OK;
}

static mane_status check_ramp(const char *name, const mane_ramp *ramp, double low, double high,
                              mane_error *error) {
    if (ramp->value_count > MANE_MAX_RAMP_VALUES)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%s has %u values, and the most is %d", name,
                       ramp->value_count, MANE_MAX_RAMP_VALUES);
    for (uint32_t i = 0; i < ramp->value_count; i++)
        MN_TRY(mn_check_range(name, ramp->values[i], low, high, error));
    return MANE_OK;
}

mane_status mn_check_direction(const mane_hair_def *def, mane_error *error) {
    MN_TRY(check_ramp("stiffness", &def->stiffness, MANE_MIN_STIFFNESS, MANE_MAX_STIFFNESS, error));
    MN_TRY(check_ramp("damping", &def->damping, 0, 1, error));
    return check_ramp("shape", &def->shape, 0, 1, error);
}

static bool is_other_than(const mane_ramp *ramp, float value) {
    for (uint32_t i = 0; i < ramp->value_count; i++)
        if (ramp->values[i] != value)
            return true;
    return false;
}

mn_direction mn_direction_of(const mane_hair_def *def) {
    return (mn_direction){is_other_than(&def->stiffness, 1) ? &def->stiffness : NULL,
                          is_other_than(&def->damping, 0) ? &def->damping : NULL,
                          is_other_than(&def->shape, 0) ? &def->shape : NULL};
}

float mn_friction_kept(const mane_hair_def *def) {
    const mane_ramp *shape = &def->shape;
    if (!shape->value_count)
        return 1;
    uint32_t last = shape->value_count - 1;
    float twice = 0; // its mean
    for (uint32_t i = 0; i < last; i++)
        twice += (shape->values[i] + shape->values[i + 1]) / (float)last;
    return f_max(1 - (last ? twice : 2 * shape->values[0]), 0);
}

// `field` is the ramp's place in the def.
static mane_status set_ramp(mane_hair *hair, size_t field, const mane_ramp *ramp,
                            mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(ramp, error);
    mane_hair_def def = hair->def;
    memcpy((char *)&def + field, ramp, sizeof *ramp);
    MN_TRY(mn_check_direction(&def, error));
    if (memcmp((char *)&hair->def + field, (const char *)ramp,
               offsetof(mane_ramp, values) + ramp->value_count * sizeof(float)) != 0)
        wake_body(hair->body);
    hair->def = def;
    return MANE_OK;
}

mane_status mane_hair_set_stiffness(mane_hair *hair, const mane_ramp *stiffness,
                                    mane_error *error) {
    return set_ramp(hair, offsetof(mane_hair_def, stiffness), stiffness, error);
}

mane_status mane_hair_set_damping(mane_hair *hair, const mane_ramp *damping, mane_error *error) {
    return set_ramp(hair, offsetof(mane_hair_def, damping), damping, error);
}

mane_status mane_hair_set_shape(mane_hair *hair, const mane_ramp *shape, mane_error *error) {
    return set_ramp(hair, offsetof(mane_hair_def, shape), shape, error);
}

mane_status mane_hair_set_preset(mane_hair *hair, mane_preset preset, mane_error *error) {
    mane_hair_def def = mane_default_hair_def();
    MN_TRY(mane_preset_apply(preset, &def, error));
    MN_TRY(mane_hair_set_stiffness(hair, &def.stiffness, error));
    MN_TRY(mane_hair_set_damping(hair, &def.damping, error));
    return mane_hair_set_shape(hair, &def.shape, error);
}

void mn_put_direction(const mane_hair_def *def, mn_sink *sink) {
    const mane_ramp *ramps[] = {&def->stiffness, &def->damping, &def->shape};
    for (size_t i = 0; i < 3; i++) {
        mn_put_u32(sink, ramps[i]->value_count);
        mn_put_words(sink, ramps[i]->values, ramps[i]->value_count);
    }
}

mane_status mn_take_direction(mane_hair_def *def, const uint8_t *data, size_t size,
                              mane_error *error) {
    mn_source part = mn_find_part(data, size, "DRCT");
    mane_ramp *ramps[] = {&def->stiffness, &def->damping, &def->shape};
    for (size_t i = 0; part.at && i < 3; i++) {
        ramps[i]->value_count = mn_take_u32(&part);
        mn_take_words(&part, ramps[i]->values, u_min(ramps[i]->value_count, MANE_MAX_RAMP_VALUES));
    }
    return mn_check_part_end(&part, "DRCT", error);
}
