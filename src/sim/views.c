// Choosing each hair's level of detail, and how much of it to draw, from the cameras and the
// budget.
#include "sim/hair.h"

// Hair is at a level once it is fewer than so many pixels across.
static const float level_pixels[MANE_MAX_DETAIL_LEVELS] = {FLT_MAX, 600, 300, 150, 64, 16};
// It must grow by this factor more to leave that level again.
static const float hysteresis = 1.2f;
// Hair with few guides keeps one for so many square pixels.
static const float guide_area = 3000;
// Hair that is out of view moves well enough to be turned to, while its detail fades in.
enum { UNSEEN_LEVEL = 3 };
// It counts as this share of its size, though that alone never freezes it.
static const float unseen_share = 0.25f;
// Cards take over from strands between these shares of their level's size.
static const float cards_begin = 1, cards_end = 0.7f;
// The fewest strands that are drawn for each pixel across the hair, and at any size.
static const float strands_per_pixel = 16, fewest_strands = 256;

MN_DEFINE_DEFAULT(mane_detail_def, mane_default_detail_def, .quality = 1, .budget = FLT_MAX)

static mane_status take_view(mn_view *view, const mane_view *given, float quality,
                             mane_error *error) {
    MN_TRY(mn_check_place("a view's position", given->position, error));
    MN_TRY(mn_check_range("the length of a view's direction", v3_length(given->direction), 1e-9,
                          1e9, error));
    MN_TRY(mn_check_range("a view's fov", given->fov, given->height > 0 ? 0 : 1e-6, 3.14f, error));
    MN_TRY(mn_check_range("a view's height", given->height, 0, given->fov > 0 ? 0 : 1e9, error));
    MN_TRY(mn_check_range("a view's aspect", given->aspect, 1e-3, 1e3, error));
    MN_TRY(mn_check_range("a view's pixels", given->pixels, 1, 1e6, error));
    *view = (mn_view){given->position,
                      v3_unit(given->direction),
                      given->height,
                      (float)(2 * mn_sin(given->fov / 2) / mn_cos(given->fov / 2)),
                      sqrtf(1 + given->aspect * given->aspect) / 2,
                      quality * given->pixels};
    return MANE_OK;
}

mane_status mane_world_set_detail(mane_world *world, const mane_detail_def *given,
                                  mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    mane_detail_def def = mane_default_detail_def();
    MN_TRY(mn_take_def(&def, given, "detail_def", error));
    MN_TRY(mn_check_range("view_count", def.view_count, 0, MANE_MAX_VIEWS, error));
    MN_TRY(mn_check_range("quality", def.quality, 1e-3, 1e3, error));
    MN_TRY(mn_check_range("budget", def.budget, 0, FLT_MAX, error));
    if (def.view_count)
        MN_REQUIRE(def.views, error);
    mn_detail_settings settings = {.view_count = def.view_count, .budget = def.budget};
    for (uint32_t i = 0; i < def.view_count; i++)
        MN_TRY(take_view(&settings.views[i], &def.views[i], def.quality, error));
    world->detail = settings;
    return MANE_OK;
}

// A hair's size on the screen, in pixels: in any view, and in one that shows it or nearly does.
typedef struct sight {
    float pixels, seen;
} sight;

// It goes by the groomed shape, so that a swing changes nothing.
static sight sight_of(mane_hair *hair) {
    const mn_detail_settings *settings = &hair->body->world->detail;
    if (!settings->view_count)
        return (sight){FLT_MAX, FLT_MAX};
    const mn_space *space = &hair->body->root_frame->goal;
    box groomed = mn_hair_extent(hair)->all;
    float across = v3_largest(box_size(groomed)) * space->scale;
    float radius = v3_length(box_size(groomed)) * space->scale / 2;
    vec3 middle = v3_mul(v3_sub(box_center(groomed), space->pivot), space->mirror);
    middle = q_rotate(space->frame.rotation, v3_scale(middle, space->scale));
    float margin = hair->state.detail.chosen < UNSEEN_LEVEL ? hysteresis : 1;
    sight most = {0, 0};
    for (const mn_view *view = settings->views; view < settings->views + settings->view_count;
         view++) {
        vec3 away =
            v3_add(mn_frame_travel(&(mn_frame){.position = view->position}, &space->frame), middle);
        float pixels =
            across * view->pixels / f_max(view->height + view->slope * v3_length(away), 1e-9f);
        // A ball round the hair, against a cone round the picture.
        float depth = v3_dot(away, view->direction);
        float spread = margin * view->diagonal, slope = spread * view->slope;
        float reach = spread * view->height + slope * depth + radius * sqrtf(1 + slope * slope);
        most.pixels = f_max(most.pixels, pixels);
        if (depth > -radius && v3_length(v3_across(away, view->direction)) < reach)
            most.seen = f_max(most.seen, pixels);
    }
    return most;
}

// The size that a hair's level goes by.
static float size_of(mane_hair *hair) {
    sight own = sight_of(hair);
    float moving = f_min(own.pixels, hysteresis * level_pixels[MANE_DETAIL_FROZEN]);
    return f_max(own.seen, f_clamp(unseen_share * own.pixels, moving,
                                   level_pixels[UNSEEN_LEVEL] / hysteresis));
}

static uint32_t level_for(const mane_hair *hair, float pixels) {
    uint32_t level = hair->def.detail_levels - 1;
    for (; level; level--) {
        float most =
            f_min(level_pixels[level], sqrtf(guide_area * (float)mn_guides_at(hair, level)));
        if (pixels < most * (level <= hair->state.detail.chosen ? hysteresis : 1))
            break;
    }
    return level;
}

// Chooses levels as if all hair were smaller by a factor, and returns their work.
static float choose(mane_world *world, float factor, bool in_earnest) {
    float work = 0;
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next) {
            uint32_t level = level_for(hair, factor * hair->size);
            if (in_earnest) {
                hair->state.detail.chosen = level;
                mn_change_level(hair);
            } else {
                work += mn_work_at(hair, u_max(level, hair->state.detail.set));
            }
        }
    return work;
}

void mn_choose_levels(mane_world *world) {
    // Of hair that is equally large, the later gives way first.
    float rank = 1;
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next)
            hair->size = f_min(size_of(hair), 1e5f) * (rank *= 1 - 0x1p-16f);
    float fits = 1, budget = world->detail.budget;
    if (budget < FLT_MAX && choose(world, 1, false) > budget) {
        // Bisection of the factor's logarithm, from 2⁻¹⁶ up.
        float rise = 0x1p16f;
        fits = 1 / rise;
        for (int i = 0; i < 20; i++) {
            rise = sqrtf(rise);
            fits *= choose(world, fits * rise, false) <= budget ? rise : 1;
        }
    }
    choose(world, fits, true);
}

// Strands that are widened by its inverse stay as wide on the screen, and as dense.
static float share_for(const mane_hair *hair, float pixels) {
    float count = (float)mane_hair_strands(hair)->count;
    pixels = f_min(pixels, level_pixels[1]);
    float fewest = f_max(strands_per_pixel * pixels, fewest_strands);
    return f_min(f_max(pixels / level_pixels[1], fewest / count), 1);
}

float mn_share_at(const mane_hair *hair, uint32_t level) {
    return share_for(hair, level + 1 < MANE_MAX_DETAIL_LEVELS ? level_pixels[level + 1] : 0);
}

mane_detail mn_hair_detail_now(mane_hair *hair) {
    const mn_hair_detail *own = &hair->state.detail;
    float pixels = sight_of(hair).pixels;
    // Hair that lacks the coarser levels is drawn as at the last that it has.
    uint32_t levels = hair->def.detail_levels, count = mane_hair_strands(hair)->count;
    float drawn = levels < MANE_MAX_DETAIL_LEVELS ? f_max(pixels, level_pixels[levels]) : pixels;
    float share = f_min(share_for(hair, drawn), 1 - own->thinning);
    uint32_t strands = u_max(count - (uint32_t)((1 - share) * (float)count), 1);
    float cards =
        (cards_begin - drawn / level_pixels[MANE_DETAIL_CARDS]) / (cards_begin - cards_end);
    return (mane_detail){
        own->level, is_frozen(&hair->body->state.pace), mn_work_at(hair, own->level),        pixels,
        strands,    (float)count / (float)strands,      f_smooth(f_max(cards, own->carding))};
}

mane_status mane_hair_read_detail(mane_hair *hair, mane_detail *detail, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(detail, error);
    mn_take_turn(hair->body->world);
    *detail = mn_hair_detail_now(hair);
    mn_end_turn(hair->body->world);
    return MANE_OK;
}
