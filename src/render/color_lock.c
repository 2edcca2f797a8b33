// The colour and outline of a cartoon lock. shaders/cartoon.frag mirrors this.
#include "render/locks.h"

#include "geometry/paint.h"
#include "groom/strands.h"
#include "render/texture.h"

static float clamped(float x) { return f_clamp(x, 0, 1); }

static float smooth(float x) {
    x = clamped(x);
    return x * x * (3 - 2 * x);
}

// From 0 to 1, and far apart for neighbouring locks.
static float lot(const mn_lock *lock, float step) {
    float turns = (float)(lock->strand % 1024) * step;
    return turns - floorf(turns);
}

// A grey below 1 makes a colour richer as well as darker, so that it does not turn muddy.
static vec3 deepened(vec3 color, float grey) {
    vec3 hue = v3_scale(color, 1 / f_max(v3_largest(color), 1e-6f));
    return v3_mul(v3_scale(color, grey), v3_lerp(hue, v3_splat(1), (1 + grey) / 2));
}

// Where a spot lies in a lock's outline.
typedef struct cutout {
    float aside;        // from -1 at its left edge to 1 at its right
    float cover, inner; // the shares of the pixel inside the outline's outer and inner edges
} cutout;

// The built-in tip, a flame that leans to one side: how far in from its edge a spot is, in half
// widths, at some `tip`.
static float inside_flame(const mn_lock *lock, float across, float tip, float *aside) {
    float rest = 1 - clamped(tip), half = f_lerp(1 - rest * rest, smooth(tip), 0.3f);
    float lean = 0.25f + 1.4f * lock->set->look.variation * (lot(lock, 0.381966f) - 0.5f);
    float offset = 2 * across - 1 - lean * rest * (1 - half);
    *aside = offset / f_max(half, 1e-6f);
    return half - fabsf(offset);
}

static cutout flame_at(const mn_lock *lock, const mn_lock_spot *s) {
    const mane_lock_look *look = &lock->set->look;
    float radius = lock->width / 2, aside;
    float farther = inside_flame(lock, s->across, s->tip + 0.01f, &aside);
    float inside = inside_flame(lock, s->across, s->tip, &aside);
    float slope = (farther - inside) * radius / (0.01f * look->tip_length);
    float in_round_root =
        radius - v3_length(v3((2 * s->across - 1) * radius, f_max(radius - s->along, 0), 0));
    float depth = f_min(inside * radius / sqrtf(1 + slope * slope), in_round_root);
    return (cutout){f_clamp(aside, -1, 1), clamped(depth / s->pixel),
                    clamped((depth - look->outline) / s->pixel)};
}

// The mask's opacity at eight places round a spot: their mean, or their least.
static float mask_around(const mn_lock *lock, const mn_lock_spot *s, const float *from_srgb,
                         float radius, bool least) {
    static const mane_vec2 ring[] = {{1, 0},  {0.7f, 0.7f},   {0, 1},  {-0.7f, 0.7f},
                                     {-1, 0}, {-0.7f, -0.7f}, {0, -1}, {0.7f, -0.7f}};
    const mane_lock_look *look = &lock->set->look;
    float sum = 0, lowest = 1;
    for (int i = 0; i < 8; i++) {
        float alpha =
            mn_film_at(&look->tip_mask, from_srgb, s->across + ring[i].x * radius / lock->width,
                       s->tip + ring[i].y * radius / look->tip_length)
                .alpha;
        sum += alpha;
        lowest = f_min(lowest, alpha);
    }
    return least ? lowest : sum / 8;
}

static cutout mask_at(const mn_lock *lock, const mn_lock_spot *s, const float *from_srgb) {
    const mane_lock_look *look = &lock->set->look;
    float depth = f_min(f_min(s->across, 1 - s->across) * lock->width,
                        f_min(s->along, s->tip * look->tip_length));
    return (cutout){2 * s->across - 1,
                    clamped(depth / s->pixel) *
                        mask_around(lock, s, from_srgb, 0.4f * s->pixel, false),
                    clamped((depth - look->outline) / s->pixel) *
                        mask_around(lock, s, from_srgb, look->outline, true)};
}

// The built-in pattern: shade at the edges and the root, and brush strokes that swell and die away.
static float streaks_at(const mn_lock *lock, const mn_lock_spot *s, float aside) {
    static const struct {
        float aside, thickness, phase, grey;
    } strokes[] = {{-0.32f, 0.17f, 0.95f, 1.3f},
                   {-0.64f, 0.035f, 0.55f, 0.7f},
                   {0.1f, 0.04f, 0.2f, 0.7f},
                   {0.48f, 0.04f, 0.8f, 0.66f}};
    const mane_lock_look *look = &lock->set->look;
    float turns = s->along / look->pattern_length + look->variation * lot(lock, 0.754878f);
    float blur = 2 * s->pixel / (lock->width * f_clamp(1.5f * s->tip, 0.05f, 1));
    float grey = (1 - 0.3f * smooth(1.5f * fabsf(aside + 0.15f) - 0.6f)) *
                 f_lerp(0.72f, 1, smooth(s->along / (2 * lock->width)));
    for (size_t i = 0; i < sizeof strokes / sizeof *strokes; i++) {
        float phase = turns + strokes[i].phase, way = 2.6f * (phase - floorf(phase) - 0.5f);
        float half = strokes[i].thickness * f_max(1 - way * way, 0);
        float gap = fabsf(aside - strokes[i].aside);
        float share = clamped((half - gap) / blur + 0.5f) - clamped((-half - gap) / blur + 0.5f);
        grey *= f_lerp(1, strokes[i].grey, share);
    }
    return grey;
}

static vec3 pattern_at(const mn_lock *lock, const mn_lock_spot *s, const float *from_srgb) {
    const mane_lock_look *look = &lock->set->look;
    mn_footprint pixel = {v3(s->across, -s->along / look->pattern_length, 0),
                          v3(s->pixel / lock->width, 0, 0),
                          v3(0, s->pixel / look->pattern_length, 0)};
    return mn_texture_color(&look->pattern, from_srgb, &pixel);
}

static vec3 color_of_point(const mn_lock_set *set, uint32_t point) {
    const mane_strands *strands = &set->strands;
    vec3 color = strands->colors ? v3_max(strands->colors[point], v3_splat(0)) : set->look.color;
    return strands->paint ? mn_painted(color, strands->paint[point]) : color;
}

static vec3 under_paint(const mn_lock *lock, const mn_lock_spot *s, const float *from_srgb,
                        vec3 color) {
    const mane_lock_paint *paint = lock->set->drawn.paint;
    const mane_rgba *texels = paint->texels + (size_t)lock->strand * paint->width * paint->length;
    mn_film film = mn_film_at(&(mane_texture){paint->length, paint->width, (const uint8_t *)texels},
                              from_srgb, s->along / paint->span, s->across);
    return v3_step(film.color, color, 1 - film.alpha);
}

float mn_color_lock(const mn_lock *lock, const mn_lock_spot *spot, const float *from_srgb,
                    vec3 *color) {
    const mn_lock_set *set = lock->set;
    const mane_lock_look *look = &set->look;
    cutout cut = look->tip_mask.pixels ? mask_at(lock, spot, from_srgb) : flame_at(lock, spot);
    if (cut.cover <= 0)
        return 0;
    uint32_t joint =
        u_min((uint32_t)spot->joint, mn_segment_count(&set->strands, lock->strand) - 1);
    uint32_t point = set->strands.offsets[lock->strand] + joint;
    float t = spot->joint - (float)joint;
    const float *wetness = set->drawn.wetness;
    float wet = wetness ? clamped(f_lerp(wetness[point], wetness[point + 1], t)) : look->wetness;

    vec3 paint = v3_lerp(color_of_point(set, point), color_of_point(set, point + 1), t);
    if (set->drawn.paint)
        paint = under_paint(lock, spot, from_srgb, paint);
    float grey = (1 - 0.45f * wet * (2 - wet)) *
                 (1 - look->variation * (0.3f * lot(lock, 0.618034f) + (lock->front ? 0 : 0.2f)));
    paint = look->pattern.pixels ? v3_mul(deepened(paint, grey), pattern_at(lock, spot, from_srgb))
                                 : deepened(paint, grey * streaks_at(lock, spot, cut.aside));
    float inner = look->outline > 0 ? clamped(cut.inner / cut.cover) : 1;
    *color = v3_lerp(deepened(paint, 0.35f), paint, inner);
    return lock->front ? cut.cover * smooth(spot->fade) : cut.cover;
}
