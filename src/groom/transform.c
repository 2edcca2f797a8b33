// Moving, turning and scaling a groom.
#include "base/error.h"
#include "groom/groom.h"

mane_status mane_groom_transform(mane_groom *groom, const mane_affine *transform,
                                 mane_error *error) {
    MN_REQUIRE(groom, error);
    MN_REQUIRE(transform, error);
    float volume = fabsf(affine_determinant(transform));
    if (!isfinite(volume) || !v3_finite(transform->origin))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the transform is NaN, infinite or too large");
    if (volume == 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the transform scales the strands flat");

    float scale = (float)mn_cube_root(volume);
    uint32_t count = mn_point_count(&groom->strands);
    for (uint32_t i = 0; i < count; i++)
        if (!v3_finite(affine_point(transform, groom->points[i])) ||
            (groom->widths && !isfinite(groom->widths[i] * scale)))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the transform makes the strands too large for floats");
    for (uint32_t i = 0; i < count; i++) {
        groom->points[i] = affine_point(transform, groom->points[i]);
        if (groom->widths)
            groom->widths[i] *= scale;
    }
    return MANE_OK;
}
