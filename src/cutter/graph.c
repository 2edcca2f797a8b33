// Ways to walk and cut the graph of regions.
#include "cutter/finder.h"

static float step_cost(const mn_hair_finder *f, const mn_region *from, const mn_border *border,
                       bool is_skin) {
    const mn_region *to = &f->regions->list[border->other];
    float change = is_skin && f->clues[border->other].may_be_skin
                       ? 0.1f
                       : shaded_gap(from->tone, to->tone) / squared(14 + to->tone.x / 12);
    return change + 2 * squared(border->ink) + 0.15f / squared(border->length);
}

void mn_spread(const mn_hair_finder *f, float *nearness, float range) {
    const mn_regions *regions = f->regions;
    uint32_t *queue = f->patch, head = 0, waiting = 0, count = regions->count;
    bool *is_queued = f->taken;
    for (uint32_t i = 0; i < count; i++) {
        is_queued[i] = nearness[i] > 0;
        if (is_queued[i])
            queue[waiting++] = i;
    }
    for (; waiting; waiting--, head = (head + 1) % count) {
        const mn_region *from = &regions->list[queue[head]];
        is_queued[queue[head]] = false;
        for (const mn_border *border = regions->borders + from->first;
             border < regions->borders + from[1].first; border++) {
            uint32_t to = border->other;
            float reached =
                nearness[queue[head]] - step_cost(f, from, border, nearness == f->skin) -
                v2_distance(from->middle, regions->list[to].middle) / (range * f->cutter->unit);
            if (reached <= nearness[to] + 0.01f)
                continue;
            nearness[to] = reached;
            if (!is_queued[to])
                queue[(head + waiting++) % count] = to;
            is_queued[to] = true;
        }
    }
}

// Parting two regions costs little along a line or a change of colour.
void mn_take_likely(const mn_hair_finder *f) {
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
    mn_min_cut(regions, f->leanings, f->ties, f->taken, f->patch);
}

mn_patch mn_gather_patch(const mn_hair_finder *f, uint32_t first, float most_ink) {
    const mn_regions *regions = f->regions;
    mn_patch sum = {.count = 1};
    float rim = 1;
    f->seen[f->patch[0] = first] = true;
    for (const uint32_t *i = f->patch; i < f->patch + sum.count; i++) {
        const mn_region *region = &regions->list[*i];
        sum.area += region->area;
        sum.frame += region->area * f->clues[*i].frame;
        sum.odds += region->area * f->odds[*i];
        sum.is_marked |= f->clues[*i].marked != 0;
        for (const mn_border *border = regions->borders + region->first;
             border < regions->borders + region[1].first; border++) {
            bool crosses = f->taken[border->other] != f->taken[first];
            sum.openness += crosses ? border->length * squared(1 - border->ink) : 0;
            if (crosses || border->ink > most_ink)
                rim += border->length;
            else if (!f->seen[border->other])
                f->seen[f->patch[sum.count++] = border->other] = true;
        }
    }
    return (mn_patch){sum.count,
                      sum.area / squared(f->cutter->unit),
                      sum.frame / sum.area,
                      sum.odds / sum.area,
                      sum.openness / rim,
                      sum.is_marked};
}

// A colour that is in no model at all counts against the cut.
float mn_odds_of_color(const mn_hair_finder *f, uint32_t region, float clothed) {
    uint32_t shade = f->regions->list[region].shade;
    float against = 0.5f * f->densities[1][shade] + clothed * f->densities[2][shade] + 0.004f;
    return f_clamp(rough_log((f->densities[0][shade] + 0.0001f) / against), -4, 3);
}
