#include "solver/rods.h"

#include "base/memory.h"
#include "groom/groom.h"

enum { MOST_APPROACH = 16, MOST_BEYOND = 32, MOST_POINTS = MOST_APPROACH + MOST_BEYOND + 1 };

// ---- Which strands go together ----

// A forest of the bundles' numbers, in which each tree has a rod (Galler and Fisher, 1964).
typedef struct family {
    uint16_t parent;
    uint32_t rod, size, seen; // the first counts from 1, and the others count strands
} family;

static family *head_of(family *families, uint16_t tie) {
    while (families[tie].parent)
        tie = families[tie].parent;
    return &families[tie];
}

// Joins the bundles on a strand, and gives their family, or NULL if it has none.
static family *join_bundles(family *families, const mane_strands *strands, uint32_t strand) {
    family *own = NULL;
    for (uint32_t p = strands->offsets[strand] + 1; p < strands->offsets[strand + 1]; p++) {
        if (strands->ties[p] < MANE_FIRST_BUNDLE)
            continue;
        family *head = head_of(families, strands->ties[p]);
        if (own && head != own) {
            // By size, which keeps the trees shallow.
            family *small = head->size > own->size ? own : head;
            own = head->size > own->size ? head : own;
            small->parent = (uint16_t)(own - families);
            own->size += small->size;
        } else {
            own = head;
        }
    }
    return own;
}

// Gives each rod an even sample of its strands, and each guide its rod. Returns how many rods there
// are, or 0 if memory is out.
static uint32_t gather(mn_rods *rods, const mn_guides *guides, const mane_strands *strands,
                       const mane_allocator *allocator) {
    family *families = MN_NEW(allocator, family, UINT16_MAX + 1), *own;
    if (!families)
        return 0;
    for (uint32_t i = 0; i < strands->count; i++)
        if ((own = join_bundles(families, strands, i)))
            own->size++;
    uint32_t count = 0;
    rods->of_guides = MN_NEW(allocator, uint32_t, guides->count);
    for (uint32_t g = 0; rods->of_guides && g < guides->count; g++)
        if ((own = join_bundles(families, strands, guides->strands[g])))
            rods->of_guides[g] = own->rod = own->rod ? own->rod : ++count;
    rods->all = MN_NEW(allocator, mn_rod, count);
    for (uint32_t i = 0; rods->all && i < strands->count; i++)
        if ((own = join_bundles(families, strands, i)) && own->rod) {
            mn_rod *rod = &rods->all[own->rod - 1];
            if ((uint64_t)own->seen++ * MN_ROD_SAMPLES >= (uint64_t)rod->sample_count * own->size)
                rod->samples[rod->sample_count++] = i;
        }
    mn_release(allocator, families);
    return rods->all ? count : 0;
}

// ---- Their mean ----

// A strand as its rod sees it. The indices count from its root, and the distances are from there.
typedef struct member {
    const vec3 *points;
    const uint16_t *ties;
    uint32_t first, last, tip; // `first` and `last` of its points in any bundle
    uint32_t pin;              // its last pinned point before those
    float to_pin, to_first, to_tip;
} member;

static member member_of(const mane_strands *strands, uint32_t strand) {
    uint32_t root = strands->offsets[strand];
    member m = {strands->points + root, strands->ties + root,
                .tip = mn_segment_count(strands, strand)};
    for (uint32_t i = 1; i <= m.tip; i++) {
        m.to_tip += v3_distance(m.points[i - 1], m.points[i]);
        m.last = m.ties[i] >= MANE_FIRST_BUNDLE ? i : m.last;
        if (m.ties[m.first] >= MANE_FIRST_BUNDLE)
            continue;
        m.first = i, m.to_first = m.to_tip;
        if (m.ties[i] == MANE_PINNED)
            m.pin = i, m.to_pin = m.to_tip;
    }
    return m;
}

// Past its tip, that is its tip.
static vec3 point_at(const member *m, float distance) {
    for (uint32_t i = 0; i < m->tip; i++) {
        float span = v3_distance(m->points[i], m->points[i + 1]);
        if (distance < span)
            return v3_lerp(m->points[i], m->points[i + 1], distance / span);
        distance -= span;
    }
    return m->points[m->tip];
}

// A rod has about as many segments as its strands have there.
static uint32_t count_segments(mn_rod *rod, const mane_strands *strands) {
    uint32_t before = 0, beyond = 0, count = u_max(rod->sample_count, 1);
    for (uint32_t k = 0; k < rod->sample_count; k++) {
        member m = member_of(strands, rod->samples[k]);
        before += m.first - m.pin;
        beyond += m.tip - m.first;
    }
    rod->approach = u_min((before + count - 1) / count, MOST_APPROACH);
    return rod->approach + u_min((beyond + count - 1) / count, MOST_BEYOND);
}

// The strands are lined up where they enter their first bundle. Their edges are averaged, and not
// their points, so that the rod does not jump aside where one of them ends.
static void lay_path(mn_rod *rod, const mane_strands *strands, vec3 *points, uint32_t segments) {
    member members[MN_ROD_SAMPLES];
    vec3 last[MN_ROD_SAMPLES], root = v3_splat(0);
    float share = 1 / (float)rod->sample_count, beyond = 0, whole = 0;
    rod->behind = 0;
    for (uint32_t k = 0; k < rod->sample_count; k++) {
        const member *m = &members[k];
        members[k] = member_of(strands, rod->samples[k]);
        last[k] = m->points[m->pin];
        root = v3_step(root, v3_sub(last[k], last[0]), share);
        rod->behind += share * m->to_pin;
        beyond += share * (m->to_tip - m->to_first);
        whole += share * m->to_tip;
    }
    points[0] = v3_add(last[0], root);
    // Strands that are cut short, or that go opposite ways, must still leave it a length.
    float least = f_max(1e-3f * whole, 1e-5f * v3_length(points[0]) + 1e-9f);
    vec3 way = v3(0, -1, 0);
    for (uint32_t i = 1; i <= segments; i++) {
        vec3 sum = v3_splat(0);
        float count = 0;
        for (uint32_t k = 0; k < rod->sample_count; k++) {
            const member *m = &members[k];
            float distance = i <= rod->approach
                                 ? f_lerp(m->to_pin, m->to_first, (float)i / (float)rod->approach)
                                 : m->to_first + beyond * (float)(i - rod->approach) /
                                                     (float)(segments - rod->approach);
            vec3 edge = v3_sub(point_at(m, distance), last[k]);
            last[k] = v3_add(last[k], edge);
            sum = v3_add(sum, edge);
            count += v3_length(edge) > 1e-3f * least;
        }
        vec3 edge = v3_scale(sum, 1 / f_max(count, 1));
        way = v3_unit_or(edge, way);
        points[i] = v3_step(points[i - 1], way, f_max(v3_length(edge), least));
    }
}

// The segment of a rod that is nearest to p, from segment `from` on. Going no farther than the
// first that is nearer than the next keeps a coiled strand in step with its rod.
static uint32_t segment_near(const vec3 *points, uint32_t segments, uint32_t from, vec3 p) {
    while (from + 1 < segments &&
           v3_distance(v3_lerp(points[from + 1], points[from + 2], 0.5f), p) <
               v3_distance(v3_lerp(points[from], points[from + 1], 0.5f), p))
        from++;
    return from;
}

static uint32_t first_bound(const mn_rod *rod) { return u_max(rod->approach, 1) - 1; }

// A rod is as wide as its strands lie about it in and between their bundles, and pinned where most
// of them are.
static void measure(const mn_rod *rod, const mane_strands *strands, mane_groom *groom,
                    uint32_t index) {
    uint32_t root = groom->offsets[index], segments = mn_segment_count(&groom->strands, index);
    const vec3 *points = groom->points + root;
    float squares[MOST_POINTS] = {0};
    uint32_t bound[MOST_POINTS] = {0}, pinned[MOST_POINTS] = {0};
    for (uint32_t k = 0; k < rod->sample_count; k++) {
        member m = member_of(strands, rod->samples[k]);
        for (uint32_t i = m.first, at = first_bound(rod); i <= m.tip; i++) {
            at = segment_near(points, segments, at, m.points[i]);
            vec3 off = v3_across(v3_sub(m.points[i], points[at]),
                                 v3_unit(v3_sub(points[at + 1], points[at])));
            pinned[at + 1] += m.ties[i] == MANE_PINNED;
            bound[at + 1] += i <= m.last;
            squares[at + 1] += i <= m.last ? v3_dot(off, off) : 0;
        }
    }
    for (uint32_t i = 0; i <= segments; i++) {
        // The points of a disc are its radius over √2 from its middle, by their squares.
        groom->widths[root + i] = sqrtf(8 * squares[i] / (float)u_max(bound[i], 1));
        groom->ties[root + i] = 3 * pinned[i] > rod->sample_count ? MANE_PINNED : MANE_LOOSE;
    }
}

static void lay_rods(const mn_rods *rods, const mane_strands *strands) {
    mane_groom *groom = rods->groom;
    for (uint32_t r = 0; r < groom->strands.count; r++) {
        lay_path(&rods->all[r], strands, groom->points + groom->offsets[r],
                 mn_segment_count(&groom->strands, r));
        measure(&rods->all[r], strands, groom, r);
    }
}

// ---- Packing ----

static mn_guides_def def_of(const mn_rods *rods, const mn_guides_def *def) {
    return (mn_guides_def){&rods->groom->strands, NULL,
                           def->held_gravity,     def->grip,
                           .metre = def->metre,   .are_rods = true};
}

static void note_radii(const mn_rods *rods) {
    const mane_strands *strands = &rods->groom->strands;
    for (uint32_t slot = 0; slot < rods->guides.batch_count * LANES; slot++) {
        const mn_batch *batch = &rods->guides.batches[slot / LANES];
        uint32_t lane = slot % LANES, r = batch->strand[lane];
        rods->all[r].slot = lane < batch->lane_count ? slot : rods->all[r].slot;
        for (uint32_t i = 0; i < mn_segment_count(strands, r); i++)
            rods->girths[batch->first_segment + i].radius.lane[lane] =
                strands->widths[strands->offsets[r] + i + 1] / 2;
    }
}

static void fasten(const mn_rods *rods, const mn_guides *guides, const mane_strands *strands) {
    for (uint32_t slot = 0; slot < guides->batch_count * LANES; slot++) {
        const mn_batch *batch = &guides->batches[slot / LANES];
        uint32_t lane = slot % LANES, r = rods->of_guides[batch->guide[lane]];
        if (!r--)
            continue;
        const mn_rod *rod = &rods->all[r];
        member m = member_of(strands, batch->strand[lane]);
        uint32_t first = rods->guides.batches[rod->slot / LANES].first_segment;
        for (uint32_t i = u_max(m.first, 1), at = first_bound(rod); i <= m.tip; i++) {
            at = segment_near(rods->groom->points + rods->groom->offsets[r],
                              mn_segment_count(&rods->groom->strands, r), at, m.points[i]);
            guides->fastenings[batch->first_segment + i - 1].carriers[lane] =
                (first + at) * LANES + rod->slot % LANES;
        }
    }
}

// On a skin, a rod goes with the root of whichever of its guides is nearest to its own.
static void anchor(const mn_rods *rods, const mn_guides *guides, float metre) {
    for (uint32_t slot = 0; slot < rods->guides.batch_count * LANES; slot++) {
        const mn_batch *own = &rods->guides.batches[slot / LANES];
        uint32_t lane = slot % LANES, nearest = 0;
        vec3 offset = v3_splat(1e18f);
        for (uint32_t other = 0; other < guides->batch_count * LANES; other++) {
            const mn_batch *batch = &guides->batches[other / LANES];
            if (rods->of_guides[batch->guide[other % LANES]] != own->strand[lane] + 1)
                continue;
            vec3 away = v3_sub(wv_lane(&own->groomed_root, lane),
                               wv_lane(&batch->groomed_root, other % LANES));
            if (v3_dot(away, away) < v3_dot(offset, offset))
                offset = away, nearest = other;
        }
        mn_bind_beside(&rods->guides.anchors[slot / LANES], lane, &guides->anchors[nearest / LANES],
                       nearest % LANES, offset);
        rods->guides.anchors[slot / LANES].give.lane[lane] = MN_MOST_GIVE * metre;
    }
}

static void attach(const mn_rods *rods, const mn_guides *guides, const mn_guides_def *def) {
    note_radii(rods);
    fasten(rods, guides, def->strands);
    if (guides->anchors)
        anchor(rods, guides, def->metre);
}

static bool has_bundles(const mn_guides *guides, const mane_strands *strands) {
    for (uint32_t g = 0; strands->ties && g < guides->count; g++) {
        const uint32_t *range = strands->offsets + guides->strands[g];
        for (uint32_t p = range[0] + 1; p < range[1]; p++)
            if (strands->ties[p] >= MANE_FIRST_BUNDLE)
                return true;
    }
    return false;
}

bool mn_rods_create(mn_rods *rods, const mn_guides *guides, const mn_guides_def *def,
                    const mane_allocator *allocator) {
    *rods = (mn_rods){0};
    if (!has_bundles(guides, def->strands))
        return true;
    uint32_t count = gather(rods, guides, def->strands, allocator);
    if (!count || mn_groom_allocate(count, (uint64_t)count * MOST_POINTS,
                                    (mn_attributes){.widths = true, .ties = true}, allocator,
                                    &rods->groom, NULL))
        return false;
    uint32_t *offsets = rods->groom->offsets;
    for (uint32_t r = 0; r < count; r++)
        offsets[r + 1] = offsets[r] + 1 + count_segments(&rods->all[r], def->strands);
    lay_rods(rods, def->strands);

    mn_guides_def own = def_of(rods, def);
    own.tiers = MN_NEW(allocator, uint8_t, count);
    bool packed = own.tiers && mn_guides_create(&rods->guides, &own, allocator);
    mn_release(allocator, own.tiers);
    if (!packed)
        return false;
    rods->girths = MN_NEW(allocator, mn_girth, rods->guides.segment_count);
    rods->carriers = MN_NEW(allocator, mn_carrier, (size_t)rods->guides.segment_count * LANES);
    if (guides->anchors)
        rods->guides.anchors = MN_NEW(allocator, mn_anchor, rods->guides.batch_count);
    if (!rods->girths || !rods->carriers || !rods->guides.anchors != !guides->anchors)
        return false;
    attach(rods, guides, def);
    return true;
}

void mn_rods_relink(mn_rods *rods, const mn_guides_def *def) {
    if (!rods->groom)
        return;
    mn_guides_def own = def_of(rods, def);
    mn_guides_relink(&rods->guides, &own);
}

// Multiplies each segment's orientations by its groomed one, or with a `sign` of -1 by the inverse.
static void compose_with_groom(const mn_guides *guides, float sign) {
    for (uint32_t i = 0; i < guides->segment_count; i++) {
        mn_segment *segment = &guides->segments[i];
        wq by = guides->fastenings[i].orientation;
        by.v = wv_scale(by.v, wf_splat(sign));
        segment->orientation = wq_unit(wq_mul(segment->orientation, by));
        segment->previous = wq_unit(wq_mul(segment->previous, by));
    }
}

void mn_rods_reshape(mn_rods *rods, const mn_guides *guides, const mn_guides_def *def,
                     const mane_strands *shown) {
    compose_with_groom(&rods->guides, -1);
    lay_rods(rods, shown);
    mn_rods_relink(rods, def);
    compose_with_groom(&rods->guides, 1);
    attach(rods, guides, def);
}
