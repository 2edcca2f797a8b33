// Guides along a hair mesh, and its weights on them. A vertex's weights depend on where it is, and
// not on its triangles, so the two sides of a seam stay together, and so do layers of cards.
#include "modelled/cloud.h"
#include "modelled/modelled.h"

// In head radii: the shortest hair that swings, the length of a segment, and the least gap between
// guides.
static const float shortest = 0.35f, segment_length = 0.5f, least_spacing = 0.45f;

typedef struct tracer {
    mane_modelled *m;
    const mane_modelled_def *def;
    mn_hair_cloud cloud;
    mn_ranked order[MOST_CELLS]; // of the motes, from the farthest along
    bool covered[MOST_CELLS];
    float spacing;
    float *lengths; // per guide: how far along its tip is
} tracer;

// The middle of the hair round a mote that is as far along, which is the axis of a lock or a card.
static vec3 middle_near(const tracer *t, vec3 point, float along) {
    vec3 sum = v3_splat(0);
    float total = 1e-6f;
    for (uint32_t i = 0; i < t->cloud.cells.count; i++) {
        const mn_mote *mote = &t->cloud.motes[i];
        float level = 1 - fabsf(mote->along - along) / (1.5f * t->cloud.cells.size);
        float weight = f_max(level, 0) * f_max(1 - v3_distance(mote->point, point) / t->spacing, 0);
        sum = v3_step(sum, v3_sub(mote->point, point), weight);
        total += weight;
    }
    return v3_step(point, sum, 1 / total);
}

// Where a guide is at a place counted in segments.
static vec3 point_on(const vec3 *points, uint32_t segments, float place) {
    uint32_t i = u_min((uint32_t)place, segments - 1);
    return v3_lerp(points[i], points[i + 1], f_min(place - (float)i, 1));
}

// Follows a mote's way to the scalp, and covers the motes beside it.
static void add_guide(tracer *t, uint32_t tip) {
    mane_modelled *m = t->m;
    const mn_mote *motes = t->cloud.motes, *mote = &motes[tip];
    float length = t->lengths[m->guides.count] = mote->along;
    uint32_t first = m->offsets[m->guides.count];
    uint32_t segments = (uint32_t)f_clamp(length / (segment_length * m->head.radius) + 0.5f, 2,
                                          MANE_MAX_MODELLED_SEGMENTS);
    segments = u_min(segments, t->def->segments);
    vec3 *points = m->points + first;
    for (uint32_t i = segments + 1; i-- > 0;) {
        float along = length * (float)i / (float)segments;
        while (motes[mote->parent].along > along)
            mote = &motes[mote->parent];
        const mn_mote *next = &motes[mote->parent];
        float share = (along - next->along) / f_max(mote->along - next->along, 1e-30f);
        points[i] = v3_lerp(next->point, mote->point, f_min(share, 1));
        vec3 middle = i ? middle_near(t, points[i], along) : points[i];
        if (i == segments || v3_distance(middle, points[i + 1]) > 0.3f * length / (float)segments)
            points[i] = middle;
    }
    m->offsets[++m->guides.count] = first + segments + 1;
    for (uint32_t i = 0; i < t->cloud.cells.count; i++) {
        vec3 beside = point_on(points, segments, motes[i].along / length * (float)segments);
        // The outside of a thick tail needs no stubs of its own, which would crease it.
        float reach = 1 + 0.6f * smooth_step(motes[i].along / length, 0.6f, 0.2f);
        t->covered[i] |= v3_distance(beside, motes[i].point) < reach * t->spacing;
    }
}

// False if it takes too many at this spacing.
static bool add_guides(tracer *t) {
    mane_modelled *m = t->m;
    m->guides.count = 0;
    memset(t->covered, 0, sizeof t->covered);
    for (uint32_t k = 0; k < t->cloud.cells.count; k++) {
        uint32_t i = t->order[k].index;
        if (t->covered[i] || t->cloud.motes[i].along < shortest * m->head.radius)
            continue;
        if (m->guides.count == t->def->guides)
            return false;
        add_guide(t, i);
    }
    return true;
}

static void describe_guides(mane_modelled *m) {
    for (uint32_t g = 0; g < m->guides.count; g++) {
        float length = mn_strand_length(&m->guides, g);
        m->chains[g] = (mn_chain){PLAIN_DAMPING, .mount = MANE_NONE};
        for (uint32_t p = m->offsets[g]; p < m->offsets[g + 1]; p++) {
            m->joints[p].twin = p;
            if (p + 1 < m->offsets[g + 1])
                mn_set_plain_joint(m, p, length);
        }
    }
}

// Across the hair the weights are Shepard's (1968) inverse distances, and along it they run
// straight from the middle of one bone to that of the next.
static mane_influence weigh(const tracer *t, uint32_t vertex) {
    const mane_modelled *m = t->m;
    vec3 point = m->mesh.positions[vertex];
    float along = mn_hair_cloud_along(&t->cloud, vertex), least = shortest * m->head.radius;
    float total = 0, nearest = FLT_MAX;
    mn_heaviest blend = {0};
    for (uint32_t g = 0; g < m->guides.count; g++) {
        uint32_t segments = mn_segment_count(&m->guides, g), first = m->offsets[g] - g;
        float place = along / t->lengths[g] * (float)segments;
        float gap =
            v3_distance(point, point_on(m->points + m->offsets[g], segments, place)) / t->spacing;
        float near = 1 / (gap * gap + 0.1f), weight = near * near;
        float bone = f_clamp(place - 0.5f, 0, (float)segments - 1), share = bone - floorf(bone);
        mn_heaviest_add(&blend, first + (uint32_t)bone, weight * (1 - share));
        mn_heaviest_add(&blend, first + (uint32_t)bone + 1, weight * share);
        total += weight;
        nearest = f_min(nearest, gap);
    }
    // A ridge on the scalp is too short for a guide of its own, and must not swing with a far one.
    float swings = smooth_step(along, 0.15f * least, 1.2f * least) *
                   f_max(smooth_step(nearest, 2, 1), smooth_step(along, least, 2 * least));
    for (int k = 0; k < 5; k++)
        blend.weights[k] *= swings / total;
    mn_heaviest_add(&blend, head_bone_of(m), 1 - swings);
    return mn_heaviest_influence(&blend);
}

static void bind(const tracer *t, const mane_mesh *hair) {
    mane_modelled *m = t->m;
    for (size_t i = 0; i < 3 * (size_t)hair->triangle_count; i++) {
        mane_influence *influence = &m->influences[hair->indices[i]];
        if (influence->weights[0] == 0)
            *influence = weigh(t, hair->indices[i]);
    }
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++)
        if (m->influences[i].weights[0] == 0)
            m->influences[i] = (mane_influence){{(uint16_t)head_bone_of(m)}, {1}};
}

static void trace(tracer *t, const mane_mesh *hair) {
    for (uint32_t i = 0; i < t->cloud.cells.count; i++)
        t->order[i] = (mn_ranked){mn_rank_of(-t->cloud.motes[i].along), i};
    mn_sort_ranked(t->order, t->cloud.cells.count);
    t->spacing = f_max(least_spacing * t->m->head.radius, 3 * t->cloud.cells.size);
    while (!add_guides(t))
        t->spacing *= 1.1f;
    describe_guides(t->m);
    if (t->m->guides.count)
        bind(t, hair);
}

mane_status mn_trace_mesh(mane_modelled *m, const mane_modelled_def *def, const mane_mesh *hair,
                          const mane_mesh *skin, mane_error *error) {
    const mane_allocator *allocator = &m->allocator;
    tracer *t = MN_NEW(allocator, tracer, 1);
    float *lengths = MN_NEW(allocator, float, def->guides);
    mn_wearer wearer = {.head = m->head};
    bool ready = t && lengths && mn_wearer_build(&wearer, skin, allocator) &&
                 mn_hair_cloud_fill(&t->cloud, hair, &wearer, allocator) &&
                 mn_reserve_guides(m, def->guides, def->guides * (def->segments + 1));
    if (ready) {
        t->m = m, t->def = def, t->lengths = lengths;
        trace(t, hair);
    }
    mn_wearer_release(&wearer, allocator);
    mn_release(allocator, lengths);
    mn_release(allocator, t ? t->cloud.in_cap : NULL);
    mn_release(allocator, t);
    if (!ready)
        return MN_OUT_OF_MEMORY(error);
    return m->guides.count ? MANE_OK
                           : MN_FAIL(error, MANE_ERROR_ARGUMENT,
                                     "all of the hair lies on the scalp, so none of it can swing");
}
