// Fits a smooth strip through a card's curves. Its spine is their mean with the curls ironed out,
// since those go in the texture. Its frames are carried along the spine with no twist, and turned
// only slowly, to face out of the hair and to lie flat in the bundle.
#include "cards/card.h"

enum { LAST = MN_STATIONS - 1, MOST_SURVEYED = 120 };
#define MOST_TWIST 0.045f // from one station to the next, in radians
#define LEAN 1.4f         // radians
#define NARROW 0.025f     // a standard deviation, in the fibres' size
#define WIDEST 2.4f       // an edge lies within so many standard deviations

// Sums over the curves near a station. They are all floats, so that they can be blurred as such.
typedef struct moments {
    float area, x, z, xx, xz, zz, along; // by area; x is across the card, and z through it
    float seen, seen_x, seen_z, open;    // by area and prominence
    vec3 outward[2];                     // likewise, on the left and on the right
} moments;

typedef struct survey {
    moments sums[MN_STATIONS];
    float least[MN_STATIONS], most[MN_STATIONS]; // x
    float across, along;                         // how far the curves run each way
} survey;

static const mn_curve *member_of(const mn_card *card, const mn_fibres *fibres, uint32_t member) {
    return &fibres->frame.curves.curves[card->members[member]];
}

// A Gaussian of `sigma` stations over `width` floats at each. With `keeps_ends` they go on past
// each end as their mirror image through it, which leaves a straight line as it is.
static void blur(void *values, size_t width, float sigma, bool keeps_ends) {
    enum { MOST_WIDTH = sizeof(moments) / sizeof(float) };
    float from[MN_STATIONS * MOST_WIDTH], to[MN_STATIONS * MOST_WIDTH] = {0}, kernel[MN_STATIONS];
    memcpy(from, values, MN_STATIONS * width * sizeof(float));
    int reach = i_min((int)(2.5f * sigma) + 1, LAST);
    float total = -1;
    for (int k = 0; k <= reach; k++)
        total += 2 * (kernel[k] = expf(-0.5f * (float)(k * k) / (sigma * sigma)));
    for (int i = 0; i < MN_STATIONS; i++)
        for (int j = i - reach; j <= i + reach; j++) {
            int end = i_min(i_max(j, 0), LAST), mirrored = 2 * end - j;
            float weight = kernel[j < i ? i - j : j - i] / total;
            for (size_t k = 0; k < width; k++) {
                float value = from[(size_t)mirrored * width + k];
                to[(size_t)i * width + k] +=
                    weight *
                    (keeps_ends && j != end ? 2 * from[(size_t)end * width + k] - value : value);
            }
        }
    memcpy(values, to, MN_STATIONS * width * sizeof(float));
}

static float length_of(const vec3 *spine) {
    float length = 0;
    for (uint32_t i = 0; i < LAST; i++)
        length += v3_distance(spine[i], spine[i + 1]);
    return length;
}

static float turning_of(const vec3 *spine) {
    float turning = 0;
    for (uint32_t i = 1; i < LAST; i++)
        turning += v3_distance(v3_unit(v3_sub(spine[i], spine[i - 1])),
                               v3_unit(v3_sub(spine[i + 1], spine[i])));
    return turning;
}

// Blurs a spine for as long as that saves it more turning than it costs it in shape, so that
// ringlets go and the coil of a bun stays. Gives the sigma.
static float iron(vec3 *spine, float size) {
    vec3 given[MN_STATIONS], tried[MN_STATIONS];
    memcpy(given, spine, sizeof given);
    float least = INFINITY, best = 1;
    for (int step = 0; step < 7; step++) {
        float sigma = 0.8f * powf(1.45f, (float)step), strayed = 0;
        memcpy(tried, given, sizeof given);
        blur(tried, 3, sigma, true);
        for (uint32_t i = 0; i < MN_STATIONS; i++)
            strayed = f_max(strayed, v3_distance(tried[i], given[i]) / size);
        float cost = turning_of(tried) + 150 * strayed * strayed + 0.1f * (float)step;
        if (cost < least) {
            least = cost, best = sigma;
            memcpy(spine, tried, sizeof tried);
        }
    }
    return best;
}

// Turns each frame by an angle about its tangent, but no faster than a card may twist.
static void turn_frames(mn_card *card, float *angles, uint32_t surest) {
    for (int way = -1; way <= 1; way += 2)
        for (int i = (int)surest + way; i >= 0 && i <= LAST; i += way) {
            float change = remainderf(angles[i] - angles[i - way], 2 * (float)MN_PI);
            angles[i] = angles[i - way] + f_clamp(change, -MOST_TWIST, MOST_TWIST);
        }
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        mn_station *s = &card->stations[i];
        s->normal = v3_step(v3_scale(s->normal, cosf(angles[i])), s->side, sinf(angles[i]));
        s->side = v3_cross(s->normal, s->tangent);
    }
}

// Gives the stations frames that face as near to `facing` as a slow twist can.
static void face(mn_card *card, const vec3 *facing) {
    mane_vec2 wanted[MN_STATIONS];
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        mn_station *s = &card->stations[i], *before = i ? s - 1 : s;
        s->tangent =
            v3_unit_or(v3_sub(s[i < LAST].at, before->at), i ? before->tangent : v3(0, 1, 0));
        vec3 carried = i ? q_rotate(q_between(before->tangent, s->tangent), before->normal)
                         : v3_perpendicular(s->tangent);
        s->normal = v3_unit(v3_across(carried, s->tangent));
        s->side = v3_cross(s->normal, s->tangent);
        wanted[i] = (mane_vec2){v3_dot(facing[i], s->normal), v3_dot(facing[i], s->side)};
    }
    blur(wanted, 2, 4, false);
    float angles[MN_STATIONS];
    uint32_t surest = 0;
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        angles[i] = atan2f(wanted[i].y, wanted[i].x);
        if (hypotf(wanted[i].x, wanted[i].y) > hypotf(wanted[surest].x, wanted[surest].y))
            surest = i;
    }
    turn_frames(card, angles, surest);
}

// Spaces the stations evenly along a spine, from `start` to `end` metres past its two ends.
static void lay(mn_card *card, const vec3 *spine, const vec3 *facing, float start, float end) {
    vec3 laid[MN_STATIONS];
    card->spacing = f_max((length_of(spine) + end - start) / LAST, 1e-7f);
    float passed = 0;
    for (uint32_t i = 0, from = 0; i < MN_STATIONS; i++) {
        float distance = start + card->spacing * (float)i, step;
        for (; (step = v3_distance(spine[from], spine[from + 1])) < distance - passed &&
               from < LAST - 1;
             from++)
            passed += step;
        float t = (distance - passed) / f_max(step, 1e-9f);
        card->stations[i].at = v3_lerp(spine[from], spine[from + 1], t);
        laid[i] = v3_lerp(facing[from], facing[from + 1], f_clamp(t, 0, 1));
    }
    face(card, laid);
}

vec3 mn_on_card(const mn_card *card, vec3 point, uint32_t *station) {
    const mn_station *a = &card->stations[*station];
    while (a > card->stations && v3_dot(v3_sub(point, a->at), a->tangent) < 0)
        a--;
    while (a < card->stations + LAST - 1 && v3_dot(v3_sub(point, a[1].at), a[1].tangent) > 0)
        a++;
    *station = (uint32_t)(a - card->stations);
    vec3 from_a = v3_sub(point, a->at), from_b = v3_sub(point, a[1].at);
    float past = v3_dot(from_a, a->tangent), short_of = -v3_dot(from_b, a[1].tangent);
    float t = past <= 0 ? 0 : short_of <= 0 ? 1 : past / (past + short_of);
    float beyond = past <= 0 ? past : f_max(-short_of, 0);
    return v3(f_lerp(v3_dot(from_a, a->side), v3_dot(from_b, a[1].side), t),
              ((float)*station + t) * card->spacing + beyond,
              f_lerp(v3_dot(from_a, a->normal), v3_dot(from_b, a[1].normal), t));
}

static void add_point(survey *s, uint32_t station, vec3 p, const mn_lit *lit, float area,
                      float along) {
    moments *m = &s->sums[station];
    float seen = area * mn_prominence(lit->open);
    m->area += area, m->along += area * along;
    m->x += area * p.x, m->z += area * p.z;
    m->xx += area * p.x * p.x, m->xz += area * p.x * p.z, m->zz += area * p.z * p.z;
    m->seen += seen, m->open += seen * lit->open;
    m->seen_x += seen * p.x, m->seen_z += seen * p.z;
    m->outward[p.x > 0] = v3_step(m->outward[p.x > 0], lit->outward, seen);
    s->least[station] = f_min(s->least[station], p.x);
    s->most[station] = f_max(s->most[station], p.x);
}

// Looks at every `stride`th curve. A station that none of them passes takes after its neighbours.
static void take_survey(survey *s, const mn_card *card, const mn_fibres *fibres, uint32_t stride,
                        float sigma) {
    *s = (survey){0};
    for (uint32_t i = 0; i < MN_STATIONS; i++)
        s->least[i] = INFINITY, s->most[i] = -INFINITY;
    for (uint32_t member = 0; member < card->member_count; member += stride) {
        const mn_curve *curve = member_of(card, fibres, member);
        uint32_t station = 0;
        vec3 from = mn_on_card(card, mn_fibre_point(fibres, curve->first), &station);
        for (uint32_t i = 1; i < curve->count; i++) {
            uint32_t vertex = curve->first + i;
            vec3 to = mn_on_card(card, mn_fibre_point(fibres, vertex), &station);
            float parts = f_clamp(ceilf(fabsf(to.y - from.y) / card->spacing), 1, MN_STATIONS);
            float area = f_max(mn_fibre_area(fibres, curve, vertex), 1e-16f) / parts;
            for (uint32_t part = 0; part < (uint32_t)parts; part++) {
                float t = ((float)part + 0.5f) / parts;
                vec3 p = v3_lerp(from, to, t);
                add_point(s, (uint32_t)f_clamp(p.y / card->spacing + 0.5f, 0, LAST), p,
                          &fibres->lit[vertex], area,
                          ((float)i - 1 + t) / (float)(curve->count - 1));
            }
            s->across += fabsf(to.x - from.x), s->along += fabsf(to.y - from.y);
            from = to;
        }
    }
    blur(s->sums, sizeof(moments) / sizeof(float), sigma, false);
    for (int i = 1 - LAST; i <= LAST; i++) {
        moments *m = &s->sums[i <= 0 ? -i : i], *beside = i <= 0 ? m + 1 : m - 1;
        if (!(m->area > 1e-24f))
            *m = *beside;
    }
}

// How far past the card's two ends nearly all its roots and its tips lie, m.
static void find_ends(const mn_card *card, const mn_fibres *fibres, float ends[2]) {
    for (uint32_t end = 0; end < 2; end++) {
        float way = end ? 1 : -1, sum = 0, squares = 0, most = -INFINITY,
              count = (float)card->member_count;
        for (uint32_t member = 0; member < card->member_count; member++) {
            const mn_curve *curve = member_of(card, fibres, member);
            uint32_t station = end * (LAST - 1);
            vec3 p = mn_on_card(
                card, mn_fibre_point(fibres, curve->first + end * (curve->count - 1)), &station);
            float past = way * (p.y - (float)(end * LAST) * card->spacing);
            sum += past, squares += past * past, most = f_max(most, past);
        }
        float mean = sum / count, deviation = sqrtf(f_max(squares / count - mean * mean, 0));
        ends[end] = way * f_max(f_min(most, mean + WIDEST * deviation), -card->spacing * LAST / 4);
    }
}

static void reach_ends(mn_card *card, const mn_fibres *fibres, const vec3 *spine,
                       const vec3 *facing) {
    float ends[2];
    lay(card, spine, facing, 0, 0);
    find_ends(card, fibres, ends);
    lay(card, spine, facing, ends[0], ends[1]);
}

static void find_mean(const mn_card *card, const mn_fibres *fibres, uint32_t stride, vec3 *spine,
                      vec3 *facing) {
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        float count = 0;
        spine[i] = facing[i] = v3_splat(0);
        for (uint32_t member = 0; member < card->member_count; member += stride) {
            const mn_curve *curve = member_of(card, fibres, member);
            float place = (float)i / LAST * (float)(curve->count - 1);
            uint32_t before = u_min((uint32_t)place, curve->count - 2),
                     vertex = curve->first + before;
            vec3 p = v3_lerp(mn_fibre_point(fibres, vertex), mn_fibre_point(fibres, vertex + 1),
                             place - (float)before);
            count++;
            spine[i] = v3_lerp(spine[i], p, 1 / count);
            facing[i] = v3_lerp(facing[i], fibres->lit[vertex].outward, 1 / count);
        }
    }
}

// The normal turns up to 45° toward that of the bundle's flattest side, and a flyaway stands on
// edge so as to show in the outline.
static vec3 best_facing(const mn_card *card, const mn_station *station, const moments *m,
                        float size) {
    vec3 out = v3_scale(v3_add(m->outward[0], m->outward[1]), 1 / m->seen);
    float x = m->x / m->area, z = m->z / m->area;
    float xx = m->xx / m->area - x * x, xz = m->xz / m->area - x * z, zz = m->zz / m->area - z * z;
    // Angles are doubled, since a line has no way round.
    float wanted = atan2f(v3_dot(out, station->side), v3_dot(out, station->normal));
    float sure = v3_length(v3_across(out, station->tangent)), spread = f_max(xx + zz, 1e-14f);
    float cosine = 1.2f * sure * cosf(2 * wanted) + (xx - zz) / spread;
    float sine = 1.2f * sure * sinf(2 * wanted) - 2 * xz / spread;
    float angle = wanted + remainderf(atan2f(sine, cosine) / 2 - wanted, (float)MN_PI);
    // A round or narrow bundle has no best side. Such cards lean all ways, so that some of them
    // show from any side.
    float roundness = 1 - hypotf(xx - zz, 2 * xz) / spread;
    float lean = f_max(roundness, f_clamp(NARROW * size / sqrtf(spread), 0.4f, 1));
    // The dense ones that make the hair's surface would open slits in it.
    float cover = m->area / (4 * card->spacing * sqrtf(spread));
    lean *= 1 - 0.8f * f_clamp(cover - 0.7f, 0, 1) * f_clamp(8 * m->open / m->seen - 0.3f, 0, 1);
    angle =
        card->is_flyaway ? wanted + 1 : angle + LEAN * lean * mn_chance(card->members[0], MN_TWIST);
    vec3 facing = v3_step(v3_scale(station->normal, cosf(angle)), station->side, sinf(angle));
    return v3_scale(facing, (0.1f + sure) * (0.1f + m->open / m->seen));
}

static void describe_station(mn_card *card, uint32_t index, const survey *s, float margin) {
    mn_station *station = &card->stations[index];
    const moments *m = &s->sums[index];
    float x = m->x / m->area, deviation = sqrtf(f_max(m->xx / m->area - x * x, 0));
    float z = m->z / m->area, depth = sqrtf(f_max(m->zz / m->area - z * z, 0));
    float least = x, most = x;
    for (uint32_t i = index ? index - 1 : 0; i <= u_min(index + 1, LAST); i++)
        least = f_min(least, s->least[i]), most = f_max(most, s->most[i]);
    station->left = f_max(least, x - WIDEST * deviation) - margin;
    station->right = f_min(most, x + WIDEST * deviation) + margin;
    station->swell = 1 + f_min(1.5f * depth / (station->right - station->left), 0.22f);
    // What shows of a bundle is its front. One that is hidden must not poke through those over it.
    station->height = m->seen_z / m->seen + depth * f_clamp(10 * m->open / m->seen - 1, -1, 0.4f);
    station->along = m->along / m->area;
    station->open = m->open / m->seen;
    station->cover = m->area / (card->spacing * (station->right - station->left));
    vec3 whole = v3_add(m->outward[0], m->outward[1]);
    for (int edge = 0; edge < 2; edge++)
        station->shading[edge] = v3_scale(v3_step(m->outward[edge], whole, 0.1f), 1 / m->seen);
}

static void describe(mn_card *card, const mn_fibres *fibres, float sigma) {
    survey s;
    take_survey(&s, card, fibres, 1, f_max(sigma, 1.5f));
    float margin =
        0.008f * fibres->size + fibres->frame.curves.width[member_of(card, fibres, 0)->first];
    float open = 0, seen = 0;
    vec3 shading[MN_STATIONS][2];
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        describe_station(card, i, &s, margin);
        memcpy(shading[i], card->stations[i].shading, sizeof shading[i]);
        open += s.sums[i].open, seen += s.sums[i].seen;
    }
    blur(shading, 6, 2, false);
    for (uint32_t i = 0; i < MN_STATIONS; i++)
        for (int edge = 0; edge < 2; edge++) {
            // Hair is lit by the normal across its flow, and the card's own keeps that in front.
            mn_station *station = &card->stations[i];
            vec3 out = v3_unit_or(shading[i][edge], station->normal);
            out = v3_step(out, station->tangent, -0.6f * v3_dot(out, station->tangent));
            station->shading[edge] = v3_unit(
                v3_step(out, station->normal, f_max(0.5f - v3_dot(out, station->normal), 0)));
        }
    card->open = open / seen;
    card->slant = s.across / f_max(s.along, 1e-12f);
}

void mn_fit_strip(mn_card *card, const mn_fibres *fibres) {
    uint32_t stride = card->member_count / MOST_SURVEYED + 1;
    vec3 spine[MN_STATIONS], facing[MN_STATIONS];
    find_mean(card, fibres, stride, spine, facing);
    float sigma = iron(spine, fibres->size);
    reach_ends(card, fibres, spine, facing);
    for (int round = 0; round < 2; round++) {
        survey s;
        take_survey(&s, card, fibres, stride, f_max(1.3f * sigma, 2));
        for (uint32_t i = 0; i < MN_STATIONS; i++) {
            const mn_station *station = &card->stations[i];
            const moments *m = &s.sums[i];
            spine[i] = v3_step(v3_step(station->at, station->side, m->x / m->area), station->normal,
                               m->z / m->area);
            facing[i] = best_facing(card, station, m, fibres->size);
        }
        blur(spine, 3, 0.8f, true);
        reach_ends(card, fibres, spine, facing);
    }
    describe(card, fibres, sigma);
}
