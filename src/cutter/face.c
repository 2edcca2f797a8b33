// A face is two busy, dark spots over a smooth patch of skin, with something else all round. Every
// place, size and tilt is tried with a few sums over boxes, as Viola and Jones (2001) do, and the
// best are then looked at closely.
#include "cutter/face.h"

#include "base/memory.h"

enum {
    MOST_CELLS = 1200000,
    CANDIDATES = 384,
    STEPS = 12,
    REACH = 2 * STEPS,
    SIDE = 2 * REACH + 1
};
static const float least_eye_distance = 9; // cells

// Sums of the tone, of its squared length, and of how much is clear or plain background.
typedef struct sums {
    double tone[3], squares, clear;
} sums;

// A summed-area table (Crow, 1984) of a smaller copy of the picture.
typedef struct table {
    int32_t width, height, scale;
    sums *corners;
    struct rect drawn; // outside which the background is clear or plain
} table;

typedef struct patch {
    vec3 tone;
    float variance, clear;
} patch;

static void add_sums(sums *to, const sums *from, double factor) {
    for (int k = 0; k < 3; k++)
        to->tone[k] += factor * from->tone[k];
    to->squares += factor * from->squares;
    to->clear += factor * from->clear;
}

// How far into a row the background goes from one end, if it is clear or as plain as the corner is.
static int32_t plain_run(const mn_picture *picture, const mane_rgba *end, int32_t way) {
    vec3 corner = tone_of(picture->pixels[MARGIN * picture->width + MARGIN]);
    bool is_opaque = !is_clear(picture->pixels[MARGIN * picture->width + MARGIN]);
    int32_t run = 0;
    while (run < picture->width &&
           (is_clear(*end) || (is_opaque && v3_distance(tone_of(*end), corner) < 8)))
        run++, end += way;
    return run;
}

static bool make_table(table *made, const mn_picture *picture) {
    int32_t scale = (int32_t)ceil(sqrt((double)picture_area(picture) / MOST_CELLS));
    int32_t width = picture->width / scale, height = picture->height / scale;
    *made = (table){
        width, height, scale,
        .corners = MN_NEW(picture->allocator, sums, (size_t)(width + 1) * (size_t)(height + 1))};
    for (int32_t y = 0; made->corners && y < height; y++) {
        sums row = {0}, *corner = made->corners + (y + 1) * (width + 1) + 1;
        const mane_rgba *first = picture->pixels + y * scale * picture->width;
        int32_t left = plain_run(picture, first, 1),
                right = picture->width - plain_run(picture, first + picture->width - 1, -1);
        for (int32_t x = 0; x < width; x++, corner++) {
            for (int32_t k = 0; k < scale * scale; k++) {
                mane_rgba pixel =
                    picture
                        ->pixels[(y * scale + k / scale) * picture->width + x * scale + k % scale];
                vec3 tone = is_clear(pixel) ? v3(128, -60, -60) : tone_of(pixel);
                bool is_outside = is_clear(pixel) || x * scale < left || x * scale >= right;
                add_sums(&row, &(sums){{tone.x, tone.y, tone.z}, v3_dot(tone, tone), is_outside},
                         1.0 / (scale * scale));
            }
            *corner = corner[-width - 1];
            add_sums(corner, &row, 1);
        }
    }
    return made->corners;
}

static inline patch patch_of(const table *cells, struct rect rect) {
    const sums *above = cells->corners + rect.top * (cells->width + 1);
    const sums *below = cells->corners + rect.bottom * (cells->width + 1);
    sums sum = below[rect.right];
    add_sums(&sum, &below[rect.left], -1);
    add_sums(&sum, &above[rect.right], -1);
    add_sums(&sum, &above[rect.left], 1);
    double share = 1.0 / ((rect.right - rect.left) * (rect.bottom - rect.top));
    vec3 tone = v3((float)(sum.tone[0] * share), (float)(sum.tone[1] * share),
                   (float)(sum.tone[2] * share));
    return (patch){tone, f_max((float)(sum.squares * share) - v3_dot(tone, tone), 0),
                   (float)(sum.clear * share)};
}

// What lies in a box round a place on a face whose pixels are the table's cells. Whatever is
// outside the picture is clear.
static patch patch_at(const table *cells, const mn_face *face, vec2 place, vec2 size) {
    vec2 middle = face_pixel(face, place), half = v2_scale(size, v2_length(face->across) / 2);
    if (middle.x < 0 || middle.y < 0 || middle.x >= (float)cells->width ||
        middle.y >= (float)cells->height)
        return (patch){v3(128, -60, -60), 0, 1};
    int32_t left = i_max(i_min((int32_t)(middle.x - half.x + 0.5f), (int32_t)middle.x), 0);
    int32_t top = i_max(i_min((int32_t)(middle.y - half.y + 0.5f), (int32_t)middle.y), 0);
    int32_t right = i_min(i_max((int32_t)(middle.x + half.x + 0.5f), left + 1), cells->width);
    int32_t bottom = i_min(i_max((int32_t)(middle.y + half.y + 0.5f), top + 1), cells->height);
    return patch_of(cells, (struct rect){left, top, right, bottom});
}

static bool is_plain(const table *cells, int32_t left, int32_t top, int32_t right, int32_t bottom) {
    return patch_of(cells, (struct rect){left, top, right, bottom}).variance < 12;
}

// The picture's margin is left out, since it is clear whatever the background is.
static void find_drawn(table *cells) {
    int32_t margin = MARGIN / cells->scale + 1;
    struct rect *r = &cells->drawn;
    *r = (struct rect){margin, margin, i_max(cells->width - margin, margin + 1),
                       i_max(cells->height - margin, margin + 1)};
    while (r->top < r->bottom - 1 && is_plain(cells, r->left, r->top, r->right, r->top + 1))
        r->top++;
    while (r->left < r->right - 1 && is_plain(cells, r->left, r->top, r->left + 1, r->bottom))
        r->left++;
    while (r->left < r->right - 1 && is_plain(cells, r->right - 1, r->top, r->right, r->bottom))
        r->right--;
}

// How far a tone is from those that skin is drawn in, which are any lightness of a dull orange.
static float unlike_skin(vec3 tone) {
    float red = tone.y, yellow = tone.z;
    float fault = f_max(4 - red, 0) + f_max(-yellow, 0) + f_max(red - 0.5f * tone.x - 15, 0) +
                  f_max(red - 75, 0) + f_max(yellow - 1.3f * red - 8, 0) + f_max(yellow - 60, 0) +
                  f_max(red - 3 * yellow - 20, 0) + f_max(65 - tone.x, 0) / 2;
    return f_min(fault / 6, 4);
}

// ---- The quick look ----

static void glance(const table *cells, mn_face *face) {
    face->score = -FLT_MAX;
    patch nose = patch_at(cells, face, v2(0, 0.3f), v2(0.3f, 0.2f));
    if (nose.clear > 0.05f || nose.variance > 2500 || unlike_skin(nose.tone) >= 4)
        return;
    float busy = FLT_MAX, rough = nose.variance, level = squared(f_max(nose.tone.x, 80) / 230);
    patch eyes[2];
    for (int k = 0; k < 2; k++) {
        eyes[k] = patch_at(cells, face, v2((float)k - 0.5f, 0), v2(0.4f, 0.3f));
        busy = f_min(busy, eyes[k].variance);
        if (busy < 300 * level || eyes[k].clear > 0.05f || eyes[k].tone.x > f_max(nose.tone.x, 160))
            return;
    }
    face->skin = v3_scale(nose.tone, 1.0f / 3);
    for (int k = 0; k < 2; k++) {
        patch cheek = patch_at(cells, face, v2(0.66f * (float)k - 0.33f, 0.45f), v2(0.3f, 0.16f));
        rough += cheek.variance + shaded_gap(cheek.tone, nose.tone);
        face->skin = v3_step(face->skin, cheek.tone, 1.0f / 3);
    }
    patch bridge = patch_at(cells, face, v2(0, 0.05f), v2(0.2f, 0.2f));
    rough += 0.2f * (bridge.variance + shaded_gap(bridge.tone, nose.tone));
    rough += 0.5f * shaded_gap(eyes[0].tone, eyes[1].tone);
    face->score = rough_log(f_min(busy, 5000 * level) / (rough + 800 * level)) -
                  unlike_skin(face->skin) / 2 + 0.3f * rough_log(v2_length(face->across)) -
                  face->origin.y / (float)cells->height - fabsf(face->across.y / face->across.x);
}

static bool is_same_place(const mn_face *a, const mn_face *b) {
    float size = v2_length(a->across);
    return v2_distance(a->origin, b->origin) < 0.25f * size &&
           v2_distance(a->across, b->across) < 0.3f * size;
}

// The list is sorted, with the best first.
static void shortlist(mn_face *list, const mn_face *face) {
    int place = CANDIDATES - 1;
    if (face->score <= list[place].score)
        return;
    for (int i = 0; i < CANDIDATES - 1 && place == CANDIDATES - 1; i++)
        if (is_same_place(face, &list[i]))
            place = i;
    if (face->score <= list[place].score)
        return;
    for (; place && list[place - 1].score < face->score; place--)
        list[place] = list[place - 1];
    list[place] = *face;
}

static void scan(const table *cells, mn_face *list) {
    static const vec2 tilts[] = {
        {1, 0}, {0.98f, 0.2f}, {0.98f, -0.2f}, {0.92f, 0.39f}, {0.92f, -0.39f}};
    struct rect drawn = cells->drawn;
    float side = (float)i_min(drawn.right - drawn.left, drawn.bottom - drawn.top),
          size = f_max(least_eye_distance, side / 40);
    while (size < 0.6f * side) {
        int32_t step = (int32_t)(size / 10) + 1, half = (int32_t)size / 2;
        for (int32_t y = drawn.top + half; y < drawn.bottom - half; y += step)
            for (int32_t x = drawn.left + half; x < drawn.right - half; x += step)
                for (int k = 0; k < 5; k++) {
                    mn_face face = {.origin = v2((float)x, (float)y),
                                    .across = v2_scale(tilts[k], size)};
                    glance(cells, &face);
                    shortlist(list, &face);
                }
        size *= 1.13f;
    }
}

// ---- The close look ----

typedef struct portrait {
    patch samples[SIDE][SIDE];
    float skin[SIDE][SIDE];
} portrait;

typedef struct survey {
    float skin, clear, darkest;
    vec3 tone;
    vec2 edges; // the root mean square of the change in tone along X, and along Y
} survey;

// The means over an ellipse on the face.
static survey survey_of(const portrait *seen, vec2 middle, vec2 radii) {
    survey sum = {.darkest = 255};
    float count = 0;
    vec2 low = v2_step(v2(REACH, REACH), v2_sub(middle, radii), STEPS);
    vec2 high = v2_step(v2(REACH, REACH), v2_add(middle, radii), STEPS);
    for (int y = (int)low.y; y <= (int)high.y; y++)
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            if (squared(((float)(x - REACH) / STEPS - middle.x) / radii.x) +
                    squared(((float)(y - REACH) / STEPS - middle.y) / radii.y) >
                1)
                continue;
            const patch *sample = &seen->samples[y][x];
            count++;
            sum.skin += seen->skin[y][x];
            sum.clear += sample->clear;
            sum.darkest = f_min(sum.darkest, sample->tone.x - sqrtf(sample->variance) / 2);
            sum.tone = v3_add(sum.tone, sample->tone);
            sum.edges.x += squared(v3_distance(sample[1].tone, sample[-1].tone));
            sum.edges.y +=
                squared(v3_distance(seen->samples[y + 1][x].tone, seen->samples[y - 1][x].tone));
        }
    return (survey){sum.skin / count,
                    sum.clear / count,
                    sum.darkest,
                    v3_scale(sum.tone, 1 / count),
                    {sqrtf(sum.edges.x / count), sqrtf(sum.edges.y / count)}};
}

// How far the skin goes from a place in one direction, before another colour or a line.
static float skin_reach(const portrait *seen, const mn_face *face, vec2 from, vec2 way) {
    int steps = 0;
    for (;; steps++) {
        vec2 at = v2_step(v2_step(v2(REACH + 0.5f, REACH + 0.5f), from, STEPS), way, (float)steps);
        if (f_min(at.x, at.y) < 0 || f_max(at.x, at.y) >= SIDE)
            break;
        const patch *sample = &seen->samples[(int)at.y][(int)at.x];
        if (seen->skin[(int)at.y][(int)at.x] < 0.3f ||
            sample->variance > squared(0.13f * face->skin.x))
            break;
    }
    return (float)steps / STEPS;
}

// Each of these doubts is 0 until a measure passes its usual value, and then grows by 1 a `unit`.
// The numbers are log-odds, fitted to drawn faces and to what is most like them in scenery.
static float over(float measure, float usual, float unit) {
    return f_max((measure - usual) / unit, 0);
}
static float under(float measure, float usual, float unit) { return over(usual, measure, unit); }

// `side` is -1 for the left half of the face and 1 for the right.
static float doubt_of_side(const portrait *seen, const mn_face *face, float side) {
    float light = face->skin.x;
    survey eye = survey_of(seen, v2(0.5f * side, 0), v2(0.26f, 0.22f));
    survey pupil = survey_of(seen, v2(0.5f * side, 0), v2(0.1f, 0.1f));
    survey lid = survey_of(seen, v2(0.4f * side, -0.33f), v2(0.25f, 0.1f));
    survey cheek = survey_of(seen, v2(0.45f * side, 0.42f), v2(0.2f, 0.1f));
    float to_ear = skin_reach(seen, face, v2(0.2f * side, 0.45f), v2(side, 0));
    float to_jaw = skin_reach(seen, face, v2(0.35f * side, 0.45f), v2(0.6f * side, 0.8f));
    return over(eye.darkest / light, 0.26f, 0.26f) + over(pupil.skin, 0.19f, 0.28f) +
           10 * eye.clear + 3 * survey_of(seen, v2(0.7f * side, -0.75f), v2(0.15f, 0.25f)).clear +
           under(eye.edges.y / light, 0.33f, 0.15f) +
           under((lid.tone.x - eye.darkest) / light, 0.62f, 0.31f) + under(cheek.skin, 1, 0.37f) +
           over(v2_length(cheek.edges) / light, 0.11f, 0.28f) + over(to_ear, 0.85f, 0.9f) +
           over(to_jaw, 0.5f, 1.5f) + under(to_jaw, 0.5f, 0.9f) +
           over(survey_of(seen, v2(1.25f * side, 1.15f), v2(0.2f, 0.25f)).skin, 0, 0.25f) +
           over(survey_of(seen, v2(1.55f * side, -0.4f), v2(0.15f, 0.6f)).skin, 0.1f, 0.34f);
}

static float doubt_of_middle(const portrait *seen, const mn_face *face) {
    float light = face->skin.x;
    survey bridge = survey_of(seen, v2(0, 0.08f), v2(0.1f, 0.15f));
    survey mouth = survey_of(seen, v2(0, 0.8f), v2(0.3f, 0.4f));
    survey crown = survey_of(seen, v2(0, -1.3f), v2(0.7f, 0.25f));
    vec3 left = survey_of(seen, v2(-0.95f, -0.85f), v2(0.2f, 0.3f)).tone;
    vec3 right = survey_of(seen, v2(0.95f, -0.85f), v2(0.2f, 0.3f)).tone;
    return unlike_skin(face->skin) / 2 + under(bridge.skin, 1, 0.39f) +
           over(v2_length(bridge.edges) / light, 0.06f, 0.35f) + over(mouth.skin, 0.83f, 0.35f) +
           under(mouth.skin, 0.63f, 0.5f) + over(mouth.darkest / light, 0.66f, 0.2f) +
           6 * mouth.clear + over(crown.skin, 0.08f, 0.56f) + 3 * crown.clear +
           over(sqrtf(shaded_gap(left, right)), 13, 60);
}

// Heads are mostly upright, near the top of what is drawn, and not tiny.
static float doubt_of_place(const table *cells, const mn_face *face) {
    struct rect drawn = cells->drawn;
    float share =
        v2_length(face->across) / (float)i_min(drawn.right - drawn.left, drawn.bottom - drawn.top);
    float down = (face->origin.y - (float)drawn.top) / (float)(drawn.bottom - drawn.top);
    // With no scenery, all that is over a face is its hair or its hat.
    bool has_scenery =
        10 * (drawn.right - drawn.left) > 9 * cells->width && drawn.top < cells->height / 30;
    float height = has_scenery ? 0 : (face->origin.y - (float)drawn.top) / v2_length(face->across);
    return over(height, 3.6f, 1) + over(fabsf(face->across.y / face->across.x), 0.2f, 0.12f) +
           under(rough_log(share), -2.35f, 0.35f) + over(down, 0.33f, 0.15f);
}

static void look_closely(const table *cells, mn_face *face, portrait *seen) {
    glance(cells, face);
    if (face->score == -FLT_MAX)
        return;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            vec2 place = v2((float)(x - REACH) / STEPS, (float)(y - REACH) / STEPS);
            patch sample = patch_at(cells, face, place, v2(1.0f / STEPS, 1.0f / STEPS));
            seen->samples[y][x] = sample;
            seen->skin[y][x] = skin_likeness(face, sample.tone);
        }
    face->score = 6.5f - under(face->score, 2.4f, 3) - doubt_of_side(seen, face, -1) -
                  doubt_of_side(seen, face, 1) - doubt_of_middle(seen, face) -
                  doubt_of_place(cells, face);
}

// How well a face lies on the eyes, which its score alone says only roughly. They fill their
// places, and mirror each other. A face that is too small finds clear skin more easily, so size
// counts too.
static float fit_of(const portrait *seen, const mn_face *face) {
    float mismatch = 0, contrast = 1, skin = 0;
    for (int y = REACH - 4; y <= REACH + 4; y++)
        for (int x = 2; x <= 10; x++) {
            vec3 left = seen->samples[y][REACH - x].tone, right = seen->samples[y][REACH + x].tone;
            mismatch += squared(v3_distance(left, right));
            contrast +=
                squared(v3_distance(left, face->skin)) + squared(v3_distance(right, face->skin));
        }
    for (int k = 0; k < 2; k++)
        skin += survey_of(seen, v2((float)k - 0.5f, 0), v2(0.22f, 0.15f)).skin;
    return 0.6f * face->score - 5 * mismatch / contrast - 3 * skin +
           1.5f * rough_log(v2_length(face->across));
}

// Nudges the eyes, one or both at a time, for as long as that helps.
static void refine(const table *cells, mn_face *face, portrait *seen) {
    // How far the middle moves, and how the line between the eyes changes.
    static const vec2 nudges[][2] = {{{0.025f, 0}, {0.05f, 0}}, {{0.025f, 0}, {-0.05f, 0}},
                                     {{0, 0.025f}, {0, 0.05f}}, {{0, 0.025f}, {0, -0.05f}},
                                     {{0, 0.08f}, {0, 0}},      {{0, 0}, {0.14f, 0}},
                                     {{0, -0.1f}, {0.25f, 0}}};
    enum { KINDS = 2 * sizeof nudges / sizeof *nudges };
    float best = fit_of(seen, face);
    for (int tries = 0, failures = 0; tries < 6 * KINDS && failures < KINDS; tries++) {
        const vec2 *nudge = nudges[tries % KINDS / 2];
        vec2 way = v2_scale(face->across, tries % 2 ? -1 : 1);
        mn_face other = {.origin = v2_add(face->origin, v2_turn(nudge[0], way)),
                         .across = v2_add(face->across, v2_turn(nudge[1], way))};
        look_closely(cells, &other, seen);
        float fit = other.score > -FLT_MAX ? fit_of(seen, &other) : -FLT_MAX;
        failures = fit > best ? 0 : failures + 1;
        best = f_max(best, fit);
        *face = failures ? *face : other;
    }
}

// The best score says where the face is, and the best fit near that says just how it lies.
static void choose(const table *cells, mn_face *list, portrait *seen, mn_face *face) {
    mn_face *end = list, best = *face;
    for (; end < list + CANDIDATES && end->score > -FLT_MAX; end++) {
        look_closely(cells, end, seen);
        best = end->score > best.score ? *end : best;
        if (end->score > f_max(best.score, 0) - 4)
            refine(cells, end, seen);
        best = end->score > best.score ? *end : best;
    }
    float best_fit = -FLT_MAX;
    for (mn_face *each = list; each < end; each++) {
        if (each->score < best.score - 4 ||
            v2_distance(each->origin, best.origin) > 0.6f * v2_length(best.across))
            continue;
        look_closely(cells, each, seen);
        if (fit_of(seen, each) > best_fit)
            best_fit = fit_of(seen, each), *face = *each;
    }
    *face = best_fit > -FLT_MAX ? *face : best;
    face->score = best.score;
}

bool mn_find_face(mn_face *face, const mn_picture *picture) {
    table cells;
    portrait *seen = MN_NEW(picture->allocator, portrait, 1);
    bool ok = make_table(&cells, picture) && seen;
    mn_face list[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++)
        list[i] = *face = (mn_face){.across = {1, 0}, .score = -FLT_MAX};
    if (ok) {
        find_drawn(&cells);
        scan(&cells, list);
    }
    if (ok)
        choose(&cells, list, seen, face);
    face->origin = v2_scale(face->origin, (float)cells.scale);
    face->across = v2_scale(face->across, (float)cells.scale);
    mn_release(picture->allocator, cells.corners);
    mn_release(picture->allocator, seen);
    return ok;
}
