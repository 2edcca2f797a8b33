#include "assets.h"

#include "grooms.h"
#include "guess.h"

#include <stdlib.h>

static affine to_metres(struct placement placement) {
    float s = placement.scale;
    switch (placement.up) {
    case AXIS_X:
        return (affine){{0, s, 0}, {-s, 0, 0}, {0, 0, s}, {0, 0, 0}};
    case AXIS_Z:
        return (affine){{s, 0, 0}, {0, 0, -s}, {0, s, 0}, {0, 0, 0}};
    default:
        return (affine){{s, 0, 0}, {0, s, 0}, {0, 0, s}, {0, 0, 0}};
    }
}

static bool prepare_groom(mane_groom *groom, const struct hair *hair) {
    affine transform = to_metres(hair->placement);
    uint32_t repaired = 0;
    mane_error error;
    if (mane_groom_transform(groom, &transform, &error) ||
        (hair->segments && mane_groom_resample(groom, hair->segments, &error)) ||
        mane_groom_repair(groom, &repaired, &error))
        return fail_with(hair->file, &error);
    if (repaired)
        note("%s: repaired %u of %u strands, which had repeated points", hair->file, repaired,
             mane_groom_strands(groom)->count);
    return true;
}

bool assets_load(struct assets *assets, struct scene *scene, bool guess) {
    *assets = (struct assets){.grooms = allocate(scene->hair.count, sizeof(mane_groom *))};
    if (scene->body.mesh && !model_import(&assets->body, scene->body.mesh))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        mane_groom *groom = groom_load(hair->file);
        if (!groom)
            return false;
        assets->grooms[assets->groom_count++] = groom;
        if (!mane_groom_strands(groom)->count)
            return fail("%s: the file has no strands", hair->file);
        if (guess && i == 0)
            guess_placement(scene, mane_groom_strands(groom), &assets->body);
        if (!prepare_groom(groom, hair))
            return false;
    }
    affine transform = to_metres(scene->body.placement);
    model_transform(&assets->body, &assets->body, &transform);
    return true;
}

void assets_free(struct assets *assets) {
    for (uint32_t i = 0; i < assets->groom_count; i++)
        mane_groom_destroy(assets->grooms[i]);
    free(assets->grooms);
    model_free(&assets->body);
}
