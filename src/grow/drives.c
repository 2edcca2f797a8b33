#include "grow/drives.h"

#include "character/head.h"
#include "grow/curve.h"

// In the order of mane_trait, from the length on.
static const struct {
    uint16_t offset;
    float low, high;
} traits[] = {
#define TRAIT(name, low, high)                                                                     \
    { offsetof(mane_grow_def, name), low, high }
    TRAIT(length, 1e-6f, 1e4f),
    TRAIT(length_variation, 0, 0.95f),
    TRAIT(lift, 0, 1),
    TRAIT(upright, 0, 1),
    TRAIT(droop, -1e6f, 1e6f),
    TRAIT(volume, 0, 1e4f),
    TRAIT(tuck, 0, 1),
    TRAIT(clump_reach, 0.01f, 1),
    TRAIT(wave_length, 1e-6f, 1e4f),
    TRAIT(curl_pitch, 1e-6f, 1e4f),
    TRAIT(curl_variation, 0, 1),
    TRAIT(flyaways, 0, 1),
    TRAIT(feathering, 0, 1),
    TRAIT(tousle, 0, (float)MN_PI),
    TRAIT(clump, 0, 1),
    TRAIT(inner_clump, 0, 1),
    TRAIT(wave, 0, 1e4f),
    TRAIT(curl_radius, 0, 1e4f),
    TRAIT(frizz, 0, 1e4f),
    TRAIT(dreadlock_radius, 0, 1e4f),
    TRAIT(width, 0, 1e4f),
    TRAIT(taper, 0, 1),
#undef TRAIT
};
_Static_assert(sizeof traits / sizeof *traits == MANE_TRAIT_TAPER - MANE_TRAIT_LENGTH + 1,
               "a row for each trait");

static float factor_at(const mane_drive *drive, float weight) {
    float place = weight * (float)(drive->factor_count - 1);
    uint32_t i = u_min((uint32_t)place, drive->factor_count - 2);
    return f_lerp(drive->factors[i], drive->factors[i + 1], place - (float)i);
}

static float factor_on(const mn_terrain *terrain, const mane_drive *drive, const mn_root *root) {
    return factor_at(drive, mn_zone_weight(terrain, &drive->by, root, false));
}

static void multiply(mane_grow_def *def, mane_trait trait, float factor) {
    size_t row = trait - MANE_TRAIT_LENGTH;
    float *number = (float *)((char *)def + traits[row].offset);
    *number = f_clamp(*number * factor, traits[row].low, traits[row].high);
}

float mn_driven_density(const mn_terrain *terrain, const mane_grow_def *def, const mn_root *root) {
    float density = 1;
    for (uint32_t i = 0; i < def->drive_count; i++) {
        const mane_drive *drive = &def->drives[i];
        if (drive->trait != MANE_TRAIT_DENSITY)
            continue;
        // Roots can only be dropped, so the densest place keeps all of its own.
        float most = 1e-20f;
        for (uint32_t k = 0; k < drive->factor_count; k++)
            most = f_max(most, drive->factors[k]);
        density *= factor_on(terrain, drive, root) / most;
    }
    return density;
}

void mn_drive_numbers(mane_grow_def *def, const mn_terrain *terrain, const mn_root *root) {
    for (uint32_t i = 0; i < def->drive_count; i++)
        if (def->drives[i].trait >= MANE_TRAIT_LENGTH && !def->drives[i].along)
            multiply(def, def->drives[i].trait, factor_on(terrain, &def->drives[i], root));
}

static vec3 aim_of(const mn_terrain *terrain, const mane_drive *drive, const mn_root *root) {
    const mane_zone *by = &drive->by;
    vec3 aim = drive->direction, p = root->position;
    if (by->mirrored && (by->on_head ? head_point(terrain->head, p) : p).x < 0)
        aim.x = -aim.x;
    return v3_unit_or(
        v3_across(by->on_head ? vector_from_head(terrain->head, aim) : aim, root->normal),
        v3_splat(0));
}

vec3 mn_driven_direction(const mn_terrain *terrain, const mane_grow_def *def, const mn_root *root,
                         vec3 direction) {
    for (uint32_t i = 0; i < def->drive_count; i++) {
        const mane_drive *drive = &def->drives[i];
        if (drive->trait == MANE_TRAIT_DIRECTION) {
            float lean = f_min(factor_on(terrain, drive, root), 1);
            direction =
                v3_unit_or(v3_lerp(direction, aim_of(terrain, drive, root), lean), direction);
        } else if (drive->trait == MANE_TRAIT_TURN) {
            direction = q_rotate(q_about(root->normal, factor_on(terrain, drive, root)), direction);
        }
    }
    return direction;
}

const mane_grow_def *mn_drive_along(const mane_grow_def *def, float share, mane_grow_def *room) {
    const mane_grow_def *here = def;
    for (uint32_t i = 0; i < def->drive_count; i++) {
        if (!def->drives[i].along)
            continue;
        if (here == def)
            *room = *def;
        here = room;
        multiply(room, def->drives[i].trait, factor_at(&def->drives[i], share));
    }
    return here;
}
