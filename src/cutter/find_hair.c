// Which regions are hair. As in GrabCut (Rother, Kolmogorov and Blake, 2004), a cut of the graph
// and a model of each side's colours improve each other in turn. The face says where to start: hair
// is what frames it, and clothes are what lie under the chin.
#include "cutter/cutter.h"

#include "base/memory.h"
#include "cutter/palette.h"

#include <string.h>

enum { ROUNDS = 4 };
static const float certain = 1e4f;

// What is worked out for a region before any cut.
typedef struct clue {
    vec2 place;   // on the face
    float marked; // the share of it that is painted as hair, less that painted as not
    float frame;  // how surely it is of the hair that frames the face
    float bias;   // toward hair, apart from its colour, as log-odds
} clue;

typedef struct finder {
    mane_cutter *cutter;
    const mn_regions *regions;
    clue *clues;
    float *skin, *cloth, *scenery, *wanted, *unwanted; // nearness to each of these, from 0 to 1
    float *leanings, *ties, *odds;
    uint32_t *spare;
    bool *taken, *hair;
    mn_palette palettes[4];
    float densities[2][MOST_SHADES];
} finder;

// Carries nearness from the regions that have some to those that are like them, with no line
// between. It falls by 1 over `range` pixels of flat colour.
static void spread(const finder *f, float *nearness, float range) {
    const mn_regions *regions = f->regions;
    uint32_t *queue = f->spare, head = 0, waiting = 0, count = regions->count;
    for (uint32_t i = 0; i < count; i++)
        if ((f->taken[i] = nearness[i] > 0))
            queue[waiting++] = i;
    for (; waiting; waiting--, head = (head + 1) % count) {
        const mn_region *from = &regions->list[queue[head]];
        f->taken[queue[head]] = false;
        for (uint32_t k = from->first; k < from[1].first; k++) {
            const mn_border *border = &regions->borders[k];
            const mn_region *to = &regions->list[border->other];
            float reached = nearness[queue[head]] - v2_distance(from->middle, to->middle) / range -
                            shaded_gap(from->tone, to->tone) / squared(14 + to->tone.x / 12) -
                            2 * squared(border->ink) - 0.15f / squared(border->length);
            if (reached <= nearness[border->other] + 0.01f)
                continue;
            nearness[border->other] = reached;
            if (!f->taken[border->other])
                queue[(head + waiting++) % count] = border->other;
            f->taken[border->other] = true;
        }
    }
}

// Takes the regions whose odds outweigh what it costs to part them from their neighbours. That is
// little along a line or a change of colour.
static void cut(const finder *f) {
    const mn_regions *regions = f->regions;
    for (uint32_t i = 0; i < regions->count; i++) {
        const mn_region *region = &regions->list[i];
        f->leanings[i] = f->odds[i] * region->area;
        for (uint32_t k = region->first; k < region[1].first; k++) {
            const mn_border *border = &regions->borders[k];
            vec3 gap = v3_sub(region->tone, regions->list[border->other].tone);
            float flat = 0.12f + 0.88f / (1 + v3_dot(gap, gap) / 300);
            f->ties[k] =
                0.6f * f->cutter->unit * border->length * flat * (squared(1 - border->ink) + 0.05f);
        }
    }
    mn_min_cut(regions, f->leanings, f->ties, f->taken, f->spare);
}

// ---- Clues ----

static void read_marks(const finder *f) {
    const mane_cutter *cutter = f->cutter;
    for (size_t at = 0; cutter->is_marked && at < picture_area(&cutter->picture); at++)
        if (cutter->marks[at] & (MARKED_HAIR | MARKED_NOT_HAIR) && f->regions->ink[at] < INKED)
            f->clues[f->regions->owners[at]].marked += cutter->marks[at] & MARKED_HAIR ? 1 : -1;
    for (uint32_t i = 1; i < f->regions->count; i++) {
        float *marked = &f->clues[i].marked;
        // A brush that only grazes a region says nothing of it.
        *marked = fabsf(*marked) > f_min(0.15f * f->regions->list[i].area, 0.4f * f->cutter->unit)
                      ? *marked
                      : 0;
        f->wanted[i] = *marked > 0;
        f->unwanted[i] = *marked < 0;
    }
    spread(f, f->wanted, 8 * cutter->unit);
    spread(f, f->unwanted, 8 * cutter->unit);
}

static bool is_on_chest(vec2 place) {
    return fabsf(place.x) < 0.55f && place.y > 2.2f && place.y < 5;
}

static void find_sure_parts(const finder *f) {
    const mane_cutter *cutter = f->cutter;
    for (uint32_t i = 1; i < f->regions->count; i++) {
        const mn_region *region = &f->regions->list[i];
        vec2 place = f->clues[i].place = face_place(&cutter->face, region->middle);
        if (cutter->result.has_face) {
            f->skin[i] = fabsf(place.x) < 0.6f && fabsf(place.y - 0.5f) < 0.3f &&
                         skin_likeness(&cutter->face, region->tone) > 0.7f;
            f->cloth[i] = is_on_chest(place);
        }
        f->scenery[i] = !cutter->is_cut_out && region->rim > 0 &&
                        (!cutter->result.has_face || skull_distance(place) > 1.5f);
    }
    spread(f, f->skin, 4 * cutter->unit);
    spread(f, f->cloth, 8 * cutter->unit);
    spread(f, f->scenery, 40 * cutter->unit);
}

// A hat may cover the crown, so the hair is sampled there only if the brow is bare.
static void find_frame(const finder *f) {
    float brow = 1, bare = 0;
    for (uint32_t i = 1; i < f->regions->count; i++)
        if (fabsf(f->clues[i].place.x) < 0.7f && fabsf(f->clues[i].place.y + 0.7f) < 0.25f) {
            brow += f->regions->list[i].area;
            bare += f->regions->list[i].area * (f->skin[i] > 0.1f);
        }
    for (uint32_t i = 1; i < f->regions->count; i++) {
        clue *own = &f->clues[i];
        vec2 place = own->place;
        float out = skull_distance(place),
              skin = skin_likeness(&f->cutter->face, f->regions->list[i].tone);
        bool is_inside = fabsf(place.x) < 0.92f && place.y > -0.4f;
        if (out < 1 && !is_inside && place.y < 0.4f && f->skin[i] < 0.1f && f->scenery[i] < 0.5f)
            own->frame = (1 - 0.7f * skin) * (place.y > -0.95f ? 1 : squared(bare / brow));
        own->bias = out < 1 ? 0.5f : f_max(-0.4f - 0.25f * out, -2.2f);
        own->bias -= 5 * f->skin[i] + 3 * f->cloth[i] + 4 * f->scenery[i];
        if (fabsf(place.x) < 0.85f && fabsf(place.y - 0.2f) < 0.5f)
            own->bias -= is_on_features(place) ? 12 : 1.5f;
    }
}

// ---- The hair ----

// Skin under a fringe is in shadow, of which the cheeks may show none.
static void add_shaded_skin(const finder *f, mn_palette *palette) {
    vec3 skin = f->cutter->face.skin;
    for (uint32_t k = 0; k < f->regions->shade_count; k++)
        for (int depth = 1; depth <= 2; depth++) {
            vec3 shaded = v3_step(skin, v3(-0.11f, 0.05f, 0.025f), skin.x * (float)depth);
            float share = 0.02f * palette->total * shade_likeness(shaded, f->regions->shades[k]);
            palette->shares[k] += share;
        }
}

static void weigh_colors(finder *f, bool has_cut) {
    enum { HAIR, MARKED_HAIRS, SKIN = 1, CLOTH, REST };
    mn_palette *parts = f->palettes, all = {0};
    memset(parts, 0, sizeof f->palettes);
    for (uint32_t i = 1; i < f->regions->count; i++) {
        palette_add(&parts[HAIR], &f->regions->list[i],
                    has_cut ? (float)f->hair[i] : f->clues[i].frame);
        palette_add(&parts[MARKED_HAIRS], &f->regions->list[i], f->wanted[i] > 0.7f);
    }
    palette_mix(&all, &parts[HAIR], 1);
    palette_mix(&all, &parts[MARKED_HAIRS], 0.3f);
    palette_density(&all, f->regions, f->densities[0]);

    memset(parts, 0, sizeof f->palettes);
    for (uint32_t i = 1; i < f->regions->count; i++) {
        const mn_region *region = &f->regions->list[i];
        const clue *own = &f->clues[i];
        if (f->hair[i] || own->frame > 0 || f->wanted[i] > 0.3f)
            continue;
        float out = f->cutter->result.has_face ? skull_distance(own->place) : 3;
        palette_add(&parts[0], region, f->unwanted[i] > 0.7f);
        palette_add(&parts[SKIN], region, f->skin[i]);
        palette_add(&parts[CLOTH], region, f->cloth[i]);
        // What is near the head counts for most, though at first it may well be hair.
        palette_add(&parts[REST], region, (out < 1.6f ? 0.2f : 1) / (4 + out * out));
    }
    add_shaded_skin(f, &parts[SKIN]);
    all = (mn_palette){0};
    for (int k = 0; k < 4; k++)
        palette_mix(&all, &parts[k], k == REST ? 0.4f : 0.2f);
    palette_density(&all, f->regions, f->densities[1]);
}

static float odds_of_color(const finder *f, uint32_t region) {
    uint32_t shade = f->regions->list[region].shade;
    return f_clamp(rough_log((f->densities[0][shade] + 0.001f) / (f->densities[1][shade] + 0.002f)),
                   -4, 4);
}

// Lists in `spare` the regions that are joined to one, and on the same side of the cut. It marks
// them in `seen`, and returns how many there are.
static uint32_t gather(const finder *f, uint32_t first, uint32_t *seen) {
    uint32_t count = 1;
    seen[f->spare[0] = first] = true;
    for (uint32_t done = 0; done < count; done++) {
        const mn_region *region = &f->regions->list[f->spare[done]];
        for (uint32_t k = region->first; k < region[1].first; k++) {
            uint32_t other = f->regions->borders[k].other;
            if (!seen[other] && f->taken[other] == f->taken[first])
                seen[f->spare[count++] = other] = true;
        }
    }
    return count;
}

typedef struct patch {
    float area, frame, odds, gap; // `gap` is to the hair that is joined to the crown
    bool is_marked, is_barred;
} patch;

static patch measure_patch(const finder *f, uint32_t count) {
    patch sum = {.gap = FLT_MAX};
    for (const uint32_t *i = f->spare; i < f->spare + count; i++) {
        float area = f->regions->list[*i].area;
        sum.area += area;
        sum.frame += area * f->clues[*i].frame;
        sum.odds += area * f->odds[*i];
        sum.is_marked |= f->clues[*i].marked != 0;
        sum.is_barred |=
            f->taken[*i] ? f->cloth[*i] > 0.9f : f->skin[*i] > 0.1f || f->clues[*i].place.y > -0.6f;
    }
    return sum;
}

static bool is_near_hair(const finder *f, uint32_t count) {
    for (uint32_t k = 0; k < count; k += 1 + count / 16)
        for (uint32_t i = 1; i < f->regions->count; i++)
            if (f->hair[i] && !f->cutter->verdicts[i].is_loose &&
                v2_distance(f->regions->list[f->spare[k]].middle, f->regions->list[i].middle) <
                    1.6f * f->cutter->unit)
                return true;
    return false;
}

// Hair is joined to the crown or to a mark. A loose patch counts too if it is near that and plainly
// of its colour, since an arm or a shoulder may hide the join.
static void keep_joined(const finder *f, bool with_loose) {
    uint32_t *seen = f->spare + f->regions->count;
    memset(f->hair, 0, f->regions->count * sizeof *f->hair);
    for (int loose = 0; loose <= with_loose; loose++) {
        memset(seen, 0, f->regions->count * sizeof *seen);
        for (uint32_t first = 1; first < f->regions->count; first++) {
            if (seen[first] || !f->taken[first] || f->hair[first])
                continue;
            uint32_t count = gather(f, first, seen);
            patch found = measure_patch(f, count);
            bool is_kept =
                loose ? !found.is_barred && found.odds > 0.4f * found.area && is_near_hair(f, count)
                      : found.is_marked || found.frame > 0.03f * squared(f->cutter->unit);
            for (uint32_t k = 0; k < count; k++) {
                f->hair[f->spare[k]] = is_kept;
                f->cutter->verdicts[f->spare[k]].is_loose = loose;
            }
        }
    }
}

// A small patch within the crown is a highlight.
static void fill_highlights(const finder *f) {
    uint32_t *seen = f->spare + f->regions->count;
    memset(seen, 0, f->regions->count * sizeof *seen);
    memcpy(f->taken, f->hair, f->regions->count * sizeof *f->hair);
    for (uint32_t first = 1; first < f->regions->count; first++) {
        uint32_t count = seen[first] || f->taken[first] ? 0 : gather(f, first, seen);
        patch found = measure_patch(f, count);
        for (uint32_t k = 0; k < count; k++)
            f->hair[f->spare[k]] = !found.is_marked && !found.is_barred &&
                                   found.area < 0.06f * squared(f->cutter->unit) &&
                                   skull_distance(f->clues[first].place) < 1.1f;
    }
}

// Hair comes down to a temple, as a patch on a toy's brow does not.
static bool frames_the_face(const finder *f) {
    float area = 0;
    for (uint32_t i = 1; i < f->regions->count; i++) {
        vec2 place = f->clues[i].place;
        if (f->hair[i] && fabsf(fabsf(place.x) - 1.1f) < 0.45f && fabsf(place.y + 0.1f) < 0.45f)
            area += f->regions->list[i].area;
    }
    return area > 0.04f * squared(f->cutter->unit);
}

static void find_hair(finder *f) {
    for (int round = 0; round < ROUNDS; round++) {
        weigh_colors(f, round);
        for (uint32_t i = 1; i < f->regions->count; i++) {
            const clue *own = &f->clues[i];
            f->odds[i] = odds_of_color(f, i) + own->bias + 7 * (f->wanted[i] - f->unwanted[i]);
            f->odds[i] = own->marked != 0 ? copysignf(certain, own->marked) : f->odds[i];
        }
        cut(f);
        keep_joined(f, round > 0);
    }
    fill_highlights(f);
}

// ---- The body ----

static float body_bias(const finder *f, uint32_t i) {
    vec2 place = f->clues[i].place;
    float half_width = place.y < 1.3f ? 1 : f_min(place.y, 2);
    float outside = place.y < -0.5f ? 2 * (skull_distance(place) - 1) : fabsf(place.x) - half_width;
    return f_clamp(-1.5f * outside, -2, 2) + 5 * f->skin[i] + 3 * f->cloth[i] - 4 * f->scenery[i];
}

// Leaves the body's regions as those that are taken.
static void find_body(finder *f) {
    for (uint32_t i = 0; i < f->regions->count; i++)
        f->taken[i] = f->cutter->is_cut_out;
    for (int round = 0; round < 2 && !f->cutter->is_cut_out && f->cutter->result.has_face;
         round++) {
        memset(f->palettes, 0, sizeof f->palettes);
        for (uint32_t i = 1; i < f->regions->count; i++) {
            float bias = body_bias(f, i),
                  nearness = 1 / (4 + squared(skull_distance(f->clues[i].place)));
            if (!f->hair[i] && (round || fabsf(bias) > 1.4f))
                palette_add(&f->palettes[round ? !f->taken[i] : bias < 0], &f->regions->list[i],
                            nearness);
        }
        for (int k = 0; k < 2; k++)
            palette_density(&f->palettes[k], f->regions, f->densities[k]);
        for (uint32_t i = 1; i < f->regions->count; i++)
            f->odds[i] = f->hair[i] ? 0 : odds_of_color(f, i) + 0.7f * body_bias(f, i);
        cut(f);
    }
}

static void give_verdicts(const finder *f) {
    for (uint32_t i = 1; i < f->regions->count; i++) {
        mn_verdict *verdict = &f->cutter->verdicts[i];
        vec2 place = f->clues[i].place;
        bool is_skin = f->cutter->result.has_face && !f->hair[i] &&
                       skin_likeness(&f->cutter->face, f->regions->list[i].tone) > 0.4f;
        verdict->part = f->hair[i]    ? MANE_CUT_BACK_HAIR
                        : f->taken[i] ? MANE_CUT_BODY
                                      : MANE_CUT_BACKGROUND;
        verdict->is_ornament = !is_skin && f->skin[i] == 0 && place.y < -0.55f &&
                               f->regions->list[i].area > squared(f->cutter->unit / 8);
        verdict->is_limb = is_skin && fabsf(place.x) > 1.35f && f->skin[i] == 0;
    }
}

bool mn_find_hair(mane_cutter *cutter) {
    const mane_allocator *allocator = &cutter->allocator;
    size_t count = cutter->regions.count;
    finder *f = MN_NEW(allocator, finder, 1);
    float *floats = MN_NEW(allocator, float, 13 * count);
    clue *clues = MN_NEW(allocator, clue, count);
    uint32_t *spare = MN_NEW(allocator, uint32_t, 3 * count);
    bool *flags = MN_NEW(allocator, bool, 2 * count), ok = f && floats && clues && spare && flags;
    if (ok) {
        *f = (finder){cutter,         &cutter->regions, clues,
                      .spare = spare, .taken = flags,   .hair = flags + count};
        float **arrays[] = {&f->skin,     &f->cloth,    &f->scenery, &f->wanted,
                            &f->unwanted, &f->leanings, &f->odds,    &f->ties};
        for (size_t k = 0; k < 8; k++)
            *arrays[k] = floats + k * count;
        read_marks(f);
        find_sure_parts(f);
        if (cutter->result.has_face)
            find_frame(f);
        find_hair(f);
        if (!cutter->is_marked && !frames_the_face(f))
            memset(f->hair, 0, count * sizeof *f->hair);
        find_body(f);
        give_verdicts(f);
    }
    const void *all[] = {f, floats, clues, spare, flags};
    for (int k = 0; k < 5; k++)
        mn_release(allocator, all[k]);
    return ok;
}
