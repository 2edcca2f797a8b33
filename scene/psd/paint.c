#include "paint.h"

#include "base/scalar.h"

enum { MOST_STOPS = 64, RAMP_SIZE = 1024, STOP_UNITS = 4096 };

static float hue_share(float hue, float channel) {
    float turn = channel + hue / 60;
    turn -= 6 * floorf(turn / 6);
    return f_clamp(f_min(turn, 4 - turn), 0, 1);
}

// Red, green and blue from 0 to 1. False for a kind of colour that is not known.
static bool read_rgb(struct item map, float *rgb) {
    static const char *const bytes[] = {"Rd  ", "Grn ", "Bl  "}, *const inks[] = {"Cyn ", "Mgnt",
                                                                                  "Ylw "};
    static const char *const floats[] = {"redFloat", "greenFloat", "blueFloat"};
    struct item color = item_child(map, "Clr ");
    for (int i = 0; i < 3; i++) {
        float grey = 1 - item_number(color, "Gry ", NAN) / 100;
        float printed = (1 - item_number(color, inks[i], NAN) / 100) *
                        (1 - item_number(color, "Blck", 0) / 100);
        float tint = item_number(color, "Brgh", NAN) / 100 *
                     (1 - item_number(color, "Strt", 0) / 100 *
                              hue_share(item_number(color, "H   ", 0), (float)(5 - 2 * i)));
        // Only one kind is there, and fmaxf passes over the others.
        rgb[i] = fmaxf(
            fmaxf(item_number(color, bytes[i], NAN) / 255, item_number(color, floats[i], NAN)),
            fmaxf(grey, fmaxf(printed, tint)));
    }
    return !isnan(rgb[0] + rgb[1] + rgb[2]);
}

static bool is_gradient(struct item paint) {
    return item_child(paint, "Grad").type.size && !spells(item_choice(paint, "PntT"), "SClr");
}

bool paint_is_plain(struct item paint, mane_rgba *color) {
    float rgb[3];
    if (is_gradient(paint) || !read_rgb(paint, rgb))
        return false;
    *color = (mane_rgba){byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]), 255};
    return true;
}

bool paint_is_known(struct item paint) {
    struct item first = is_gradient(paint) ? (struct item){0} : paint;
    if (is_gradient(paint))
        item_list(item_child(item_child(paint, "Grad"), "Clrs"), &first, 1);
    return read_rgb(first, (float[3]){0});
}

// ---- Gradients ----

struct stop {
    float place, middle; // the second is where the way from the stop before is half made
    float values[3];
};

// Returns how many there are, which is at least one.
static uint32_t read_stops(struct item list, struct stop *stops) {
    struct item items[MOST_STOPS] = {0};
    uint32_t count = u_max(item_list(list, items, MOST_STOPS), 1);
    for (uint32_t i = 0; i < count; i++) {
        stops[i].place = item_number(items[i], "Lctn", 0) / STOP_UNITS;
        stops[i].middle = f_clamp(item_number(items[i], "Mdpn", 50) / 100, 0.01f, 0.99f);
        if (!read_rgb(items[i], stops[i].values))
            for (int k = 0; k < 3; k++)
                stops[i].values[k] = item_number(items[i], "Opct", 100) / 100;
    }
    return count;
}

// `smoothness` leads from straight lines between the stops to a Catmull-Rom spline.
static uint8_t value_at(const struct stop *stops, uint32_t count, int channel, float place,
                        float smoothness) {
    uint32_t next = 0;
    while (next < count && stops[next].place <= place)
        next++;
    if (!next || next == count)
        return byte_of(stops[next ? count - 1 : 0].values[channel]);
    const struct stop *a = &stops[next - 1], *b = &stops[next];
    float t = (place - a->place) / (b->place - a->place);
    t = t < b->middle ? t / b->middle / 2 : 1 - (1 - t) / (1 - b->middle) / 2;
    float from = a->values[channel], to = b->values[channel], rise = to - from;
    float leaving = (to - stops[next > 1 ? next - 2 : 0].values[channel]) / 2;
    float arriving = (stops[u_min(next + 1, count - 1)].values[channel] - from) / 2;
    float bend = t * (1 - t) * ((1 - t) * (leaving - rise) - t * (arriving - rise));
    return byte_of(from + rise * t + smoothness * bend);
}

static void fill_ramp(struct easel *easel, struct item paint, mane_rgba *ramp) {
    easel_spend(easel, paint.body.size + 16 * (uint64_t)RAMP_SIZE);
    struct item gradient = item_child(paint, "Grad");
    struct stop colors[MOST_STOPS] = {0}, alphas[MOST_STOPS] = {0};
    uint32_t count = read_stops(item_child(gradient, "Clrs"), colors);
    uint32_t alpha_count = read_stops(item_child(gradient, "Trns"), alphas);
    float smoothness = f_clamp(item_number(gradient, "Intr", STOP_UNITS) / STOP_UNITS, 0, 1);
    bool is_reversed = item_number(paint, "Rvrs", 0);
    for (int i = 0; i < RAMP_SIZE; i++) {
        float place = (float)i / (RAMP_SIZE - 1);
        ramp[is_reversed ? RAMP_SIZE - 1 - i : i] =
            (mane_rgba){value_at(colors, count, 0, place, smoothness),
                        value_at(colors, count, 1, place, smoothness),
                        value_at(colors, count, 2, place, smoothness),
                        value_at(alphas, alpha_count, 0, place, smoothness)};
    }
}

static mane_rgba color_at(const mane_rgba *ramp, float place) {
    return ramp[(int)(f_clamp(place, 0, 1) * (RAMP_SIZE - 1) + 0.5f)];
}

enum form { LINEAR, RADIAL, ANGLE, REFLECTED, DIAMOND };

static enum form form_of(struct item paint) {
    static const char *const codes[] = {"Lnr ", "Rdl ", "Angl", "Rflc", "Dmnd"};
    enum form form = DIAMOND;
    while (form != LINEAR && !spells(item_choice(paint, "Type"), codes[form]))
        form--;
    return form;
}

// `along` and `across` are 1 at half the gradient's length from its middle.
static float place_in(enum form form, float along, float across) {
    switch (form) {
    case RADIAL:
        return sqrtf(along * along + across * across);
    case ANGLE:
        return 0.5f + atan2f(-across, -along) / (float)(360 * RADIANS_A_DEGREE);
    case REFLECTED:
        return fabsf(along);
    case DIAMOND:
        return fabsf(along) + fabsf(across);
    default:
        return (along + 1) / 2;
    }
}

static void draw_gradient(struct easel *easel, struct item paint, struct rect box,
                          struct patch patch) {
    mane_rgba ramp[RAMP_SIZE], *pixel = patch.pixels;
    fill_ramp(easel, paint, ramp);
    box = item_number(paint, "Algn", 1) ? box : easel->psd->canvas;
    float width = (float)rect_width(box), height = (float)rect_height(box);
    struct item offset = item_child(paint, "Ofst");
    float middle_x = (float)box.left + width * (0.5f + item_number(offset, "Hrzn", 0) / 100);
    float middle_y = (float)box.top + height * (0.5f + item_number(offset, "Vrtc", 0) / 100);
    double angle = item_number(paint, "Angl", 0) * RADIANS_A_DEGREE;
    float right = (float)mn_cos(angle), down = (float)-mn_sin(angle);
    float length = f_min(width / f_max(fabsf(right), 1e-6f), height / f_max(fabsf(down), 1e-6f));
    float half = f_max(length * item_number(paint, "Scl ", 100) / 200, 1e-3f);
    enum form form = form_of(paint);
    for (int32_t y = patch.rect.top; y < patch.rect.bottom; y++)
        for (int32_t x = patch.rect.left; x < patch.rect.right; x++) {
            float u = ((float)x - middle_x) / half, v = ((float)y - middle_y) / half;
            *pixel++ = color_at(ramp, place_in(form, u * right + v * down, v * right - u * down));
        }
}

struct patch paint_over(struct easel *easel, struct item paint, struct rect box,
                        struct rect window) {
    struct patch patch = patch_create(easel, window);
    mane_rgba color;
    easel_spend(easel, paint.body.size);
    if (!paint_is_plain(paint, &color))
        draw_gradient(easel, paint, box, patch);
    else
        for (size_t i = 0; i < rect_area(window); i++)
            patch.pixels[i] = color;
    return patch;
}

struct patch paint_along(struct easel *easel, struct item paint, struct plane cover) {
    if (!is_gradient(paint))
        return paint_over(easel, paint, cover.rect, cover.rect);
    struct patch patch = patch_create(easel, cover.rect);
    mane_rgba ramp[RAMP_SIZE];
    fill_ramp(easel, paint, ramp);
    for (size_t i = 0; i < rect_area(cover.rect); i++)
        patch.pixels[i] = color_at(ramp, 1 - cover.values[i]);
    return patch;
}
