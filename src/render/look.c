// Looks and surfaces: their defaults and their limits.
#include "render/scene.h"

#include "base/error.h"

enum { MOST_BANDS = 8, WIDEST_OUTLINE = 8 };

MN_DEFINE_DEFAULT(mane_look, mane_default_look, .melanin = 0.7f, .redness = 0.3f,
                  .color = {0.5f, 0.5f, 0.5f}, .roughness = 0.25f, .width = 2e-4f, .opacity = 1,
                  .variation = 0.5f, .tip_melanin = 0.25f, .tip_color = {0.5f, 0.5f, 0.5f},
                  .wet_highlight = 1, .wet_glint = 1, .wet_transmission = 1, .wet_darkening = 1,
                  .toon_bands = 3, .toon_ring = 0.7f, .toon_outline = 1.5f)
MN_DEFINE_DEFAULT(mane_surface, mane_default_surface, .color = {0.35f, 0.3f, 0.27f},
                  .toon_outline = 1.5f)
MN_DEFINE_DEFAULT(mane_lock_look, mane_default_lock_look, .width = 0.07f, .tip_length = 0.1f,
                  .root_fade = 0.03f, .color = {0.8f, 0.27f, 0.03f}, .variation = 0.5f,
                  .outline = 0.0015f, .pattern_length = 0.2f)

mane_status mn_take_look(mane_look *look, const mane_look *given, mane_error *error) {
    *look = mane_default_look();
    MN_TRY(mn_take_def(look, given, "look", error));
    const struct {
        const char *name;
        double value, most;
    } numbers[] = {
        {"melanin", look->melanin, 1},
        {"redness", look->redness, 1},
        {"roughness", look->roughness, 1},
        {"opacity", look->opacity, 1},
        {"variation", look->variation, 1},
        {"grey", look->grey, 1},
        {"tip_length", look->tip_length, 1},
        {"tip_melanin", look->tip_melanin, 1},
        {"wetness", look->wetness, 1},
        {"wet_highlight", look->wet_highlight, 2},
        {"wet_glint", look->wet_glint, 2},
        {"wet_transmission", look->wet_transmission, 2},
        {"wet_darkening", look->wet_darkening, 2},
        {"toon_ring", look->toon_ring, 1},
        {"toon_outline", look->toon_outline, WIDEST_OUTLINE},
        {"the hair's width", look->width, MANE_MAX_PICTURE_REACH},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        MN_TRY(mn_check_range(numbers[i].name, numbers[i].value, 0, numbers[i].most, error));
    MN_TRY(mn_check_range("toon_bands", look->toon_bands, 1, MOST_BANDS, error));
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
    MN_TRY(mn_check_range("sheen", surface->sheen, 0, 1, error));
    MN_TRY(mn_check_range("subsurface", surface->subsurface, 0, 1, error));
    MN_TRY(mn_check_range("toon_outline", surface->toon_outline, 0, WIDEST_OUTLINE, error));
    return mn_check_color("the surface's color", surface->color, 1, error);
}

// The lengths that shape a ribbon are left to mane_lock_ribbons.
mane_status mn_take_lock_look(mane_lock_look *look, const mane_lock_look *given,
                              mane_error *error) {
    *look = mane_default_lock_look();
    MN_TRY(mn_take_def(look, given, "lock_look", error));
    MN_TRY(check_texture(&look->tip_mask, error));
    MN_TRY(check_texture(&look->pattern, error));
    MN_TRY(mn_check_vector("facing", look->facing, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_range("variation", look->variation, 0, 1, error));
    MN_TRY(mn_check_range("outline", look->outline, 0, 1e6, error));
    MN_TRY(mn_check_range("wetness", look->wetness, 0, 1, error));
    MN_TRY(mn_check_range("pattern_length", look->pattern_length, 1e-6, 1e6, error));
    return mn_check_color("the locks' color", look->color, 1, error);
}
