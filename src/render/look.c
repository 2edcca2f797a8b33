// Looks and surfaces: their defaults and their limits.
#include "render/scene.h"

#include "base/ranges.h"

MN_DEFINE_DEFAULT(mane_look, mane_default_look, .color = {0.5f, 0.5f, 0.5f},
                  .tip_color = {0.5f, 0.5f, 0.5f}, MN_DEFAULTS(MN_LOOK_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_look, MN_LOOK_FIELDS, "")
MN_DEFINE_DEFAULT(mane_surface, mane_default_surface, .color = {0.35f, 0.3f, 0.27f},
                  MN_DEFAULTS(MN_SURFACE_FIELDS))
MN_DEFINE_CHECK(check_surface_numbers, mane_surface, MN_SURFACE_FIELDS, "")
MN_DEFINE_DEFAULT(mane_lock_look, mane_default_lock_look, .color = {0.8f, 0.27f, 0.03f},
                  MN_DEFAULTS(MN_LOCK_LOOK_FIELDS))
MN_DEFINE_CHECK(check_lock_numbers, mane_lock_look, MN_LOCK_LOOK_FIELDS, "")

mane_status mn_take_look(mane_look *look, const mane_look *given, mane_error *error) {
    *look = mane_default_look();
    MN_TRY(mn_take_def(look, given, "look", error));
    MN_TRY(check_numbers(look, error));
    MN_TRY(mn_check_color("tip_color", look->tip_color, 1, error));
    return mn_check_color("the hair's color", look->color, 1, error);
}

static mane_status check_texture(const mane_texture *texture, mane_error *error) {
    if (!texture->pixels)
        return MANE_OK;
    MN_TRY(mn_check_range("a texture's width", texture->width, 1, MANE_MAX_PICTURE_SIDE, error));
    return mn_check_range("a texture's height", texture->height, 1, MANE_MAX_PICTURE_SIDE, error);
}

mane_status mn_take_surface(mane_surface *surface, const mane_surface *given, mane_error *error) {
    *surface = mane_default_surface();
    MN_TRY(mn_take_def(surface, given, "surface", error));
    MN_TRY(check_texture(&surface->texture, error));
    MN_TRY(check_texture(&surface->normal_map, error));
    if ((uint32_t)surface->alpha_mode > MANE_ALPHA_BLEND)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%d is no alpha mode", (int)surface->alpha_mode);
    MN_TRY(check_surface_numbers(surface, error));
    return mn_check_color("the surface's color", surface->color, 1, error);
}

mane_status mn_take_lock_look(mane_lock_look *look, const mane_lock_look *given,
                              mane_error *error) {
    *look = mane_default_lock_look();
    MN_TRY(mn_take_def(look, given, "lock_look", error));
    MN_TRY(check_texture(&look->tip_mask, error));
    MN_TRY(check_texture(&look->pattern, error));
    MN_TRY(mn_check_vector("facing", look->facing, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(check_lock_numbers(look, error));
    return mn_check_color("the locks' color", look->color, 1, error);
}
