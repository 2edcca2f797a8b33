// Gathers curves into the flat, narrow bundles that cards can stand for. The worst cluster is split
// until there are enough, and then Lloyd's method evens them out. Distance counts for most through
// the depth of the hair, and for little along its flow, where a card has room for any offset.
#include "cards/card.h"

enum { SAMPLES = 10, NEIGHBOURS = 10, ROUNDS = 4, MOST_FOR_AN_AXIS = 200, FLYAWAY_SHARE = 16 };
#define ALONG_WEIGHT 0.45f
#define DEPTH_WEIGHT 1.3f

// A curve in brief. Each sample is a mean over a stretch, which irons out small curls.
typedef struct outline {
    vec3 at[SAMPLES], outward[SAMPLES];
    float open[SAMPLES];
    float weight;
    uint32_t cluster;
} outline;

typedef struct cluster {
    uint32_t first, count;  // of the members
    affine metric[SAMPLES]; // takes a sample to its weighted offset from the mean
    vec3 at[SAMPLES];
    float error;
    uint32_t neighbours[NEIGHBOURS];
} cluster;

typedef struct clustering {
    const mn_fibres *fibres;
    outline *outlines; // per curve
    uint32_t *members, *spare, member_count;
    cluster *clusters;
    uint32_t count;
} clustering;

static outline outline_of(const mn_fibres *fibres, const mn_curve *curve) {
    outline o = {0};
    for (uint32_t k = 0; k < SAMPLES; k++) {
        uint32_t first = k * curve->count / SAMPLES;
        uint32_t end = u_max((k + 1) * curve->count / SAMPLES, first + 1);
        float share = 1 / (float)(end - first);
        for (uint32_t i = curve->first + first; i < curve->first + end; i++) {
            const mn_lit *lit = &fibres->lit[i];
            o.at[k] = v3_step(o.at[k], mn_fibre_point(fibres, i), share);
            o.outward[k] = v3_step(o.outward[k], lit->outward, share);
            o.open[k] += lit->open * share;
            o.weight += mn_fibre_area(fibres, curve, i) * mn_prominence(lit->open);
        }
    }
    o.weight = f_max(o.weight / (fibres->size * fibres->size), 1e-12f);
    return o;
}

static vec3 offset_from(const cluster *c, const outline *o, uint32_t sample) {
    return affine_vector(&c->metric[sample], v3_sub(o->at[sample], c->at[sample]));
}

// It may stop at any sum over `enough`.
static float distance_squared(const cluster *c, const outline *o, float enough) {
    float sum = 0;
    for (uint32_t k = SAMPLES; k-- && sum < enough;) {
        vec3 offset = offset_from(c, o, k);
        sum += v3_dot(offset, offset);
    }
    return sum;
}

static void describe(const clustering *job, cluster *c) {
    outline mean = {0};
    c->error = 0;
    for (uint32_t m = c->first; m < c->first + c->count; m++) {
        const outline *o = &job->outlines[job->members[m]];
        mean.weight += o->weight;
        float share = o->weight / mean.weight;
        for (uint32_t k = 0; k < SAMPLES; k++) {
            mean.at[k] = v3_lerp(mean.at[k], o->at[k], share);
            mean.outward[k] = v3_lerp(mean.outward[k], o->outward[k], share);
            mean.open[k] = f_lerp(mean.open[k], o->open[k], share);
        }
    }
    float open = 0;
    for (uint32_t k = 0; k < SAMPLES; k++)
        open += (0.1f + mean.open[k]) / SAMPLES;
    for (uint32_t k = 0; c->count && k < SAMPLES; k++) {
        vec3 t = v3_unit(v3_sub(mean.at[u_min(k + 1, SAMPLES - 1)], mean.at[k ? k - 1 : 0]));
        vec3 n = v3_unit_or(v3_across(mean.outward[k], t), v3_perpendicular(t)), s = v3_cross(n, t);
        float scale = sqrtf((0.1f + mean.open[k]) / open) / job->fibres->size;
        s = v3_scale(s, scale), t = v3_scale(t, scale * ALONG_WEIGHT),
        n = v3_scale(n, scale * DEPTH_WEIGHT);
        c->metric[k] = (affine){v3(s.x, t.x, n.x), v3(s.y, t.y, n.y), v3(s.z, t.z, n.z), {0, 0, 0}};
        c->at[k] = mean.at[k];
    }
    for (uint32_t m = c->first; c->count > 1 && m < c->first + c->count; m++) {
        const outline *o = &job->outlines[job->members[m]];
        c->error += o->weight * distance_squared(c, o, INFINITY);
    }
    // A card hides only so much of itself, so the error grows more slowly than its strands do.
    c->error /= sqrtf(f_max(mean.weight, 1e-12f));
}

static float reach_along(const cluster *c, const outline *o, const vec3 *axis) {
    float sum = 0;
    for (uint32_t k = 0; k < SAMPLES; k++)
        sum += v3_dot(offset_from(c, o, k), axis[k]);
    return sum;
}

// The principal axis, by power iteration.
static void find_axis(const clustering *job, const cluster *c, vec3 axis[SAMPLES]) {
    for (uint32_t k = 0; k < SAMPLES; k++)
        axis[k] = offset_from(c, &job->outlines[job->members[c->first]], k);
    for (int round = 0; round < 5; round++) {
        vec3 next[SAMPLES] = {0};
        float squared = 0;
        for (uint32_t m = 0; m < c->count; m += c->count / MOST_FOR_AN_AXIS + 1) {
            const outline *o = &job->outlines[job->members[c->first + m]];
            float reach = o->weight * reach_along(c, o, axis);
            for (uint32_t k = 0; k < SAMPLES; k++)
                next[k] = v3_step(next[k], offset_from(c, o, k), reach);
        }
        for (uint32_t k = 0; k < SAMPLES; k++)
            squared += v3_dot(next[k], next[k]);
        for (uint32_t k = 0; squared > 1e-36f && k < SAMPLES; k++)
            axis[k] = v3_scale(next[k], 1 / sqrtf(squared));
    }
}

static void split(clustering *job, cluster *c) {
    vec3 axis[SAMPLES];
    find_axis(job, c, axis);
    uint32_t *members = job->members + c->first, kept = 0, moved = 0;
    for (uint32_t m = 0; m < c->count; m++)
        if (reach_along(c, &job->outlines[members[m]], axis) < 0)
            members[kept++] = members[m];
        else
            job->spare[moved++] = members[m];
    memcpy(members + kept, job->spare, moved * sizeof *members);
    if (!kept || !moved) { // They all lie on one another.
        c->error = 0;
        return;
    }
    cluster *other = &job->clusters[job->count++];
    *other = (cluster){.first = c->first + kept, .count = moved};
    c->count = kept;
    describe(job, c);
    describe(job, other);
}

static void split_until(clustering *job, uint32_t count) {
    while (job->count < count) {
        cluster *worst = job->clusters;
        for (cluster *c = job->clusters; c < job->clusters + job->count; c++)
            worst = c->error > worst->error ? c : worst;
        if (!(worst->error > 0))
            return;
        split(job, worst);
    }
}

static void find_neighbours(const clustering *job, cluster *c) {
    float nearest[NEIGHBOURS];
    for (uint32_t n = 0; n < NEIGHBOURS; n++)
        nearest[n] = INFINITY, c->neighbours[n] = (uint32_t)(c - job->clusters);
    outline mean;
    for (uint32_t i = 0; i < job->count; i++) {
        memcpy(mean.at, job->clusters[i].at, sizeof mean.at);
        float distance = distance_squared(c, &mean, nearest[NEIGHBOURS - 1]);
        uint32_t n = NEIGHBOURS;
        for (; n && distance < nearest[n - 1]; n--)
            if (n < NEIGHBOURS)
                nearest[n] = nearest[n - 1], c->neighbours[n] = c->neighbours[n - 1];
        if (n < NEIGHBOURS)
            nearest[n] = distance, c->neighbours[n] = i;
    }
}

static void move_members(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const clustering *job = context;
    cluster *c = &job->clusters[item];
    find_neighbours(job, c);
    for (uint32_t m = c->first; m < c->first + c->count; m++) {
        outline *o = &job->outlines[job->members[m]];
        float least = INFINITY;
        o->cluster = item;
        for (uint32_t n = 0; n < NEIGHBOURS; n++) {
            float distance = distance_squared(&job->clusters[c->neighbours[n]], o, least);
            if (distance < least)
                least = distance, o->cluster = c->neighbours[n];
        }
    }
}

// Sorts the members by the clusters that their outlines name, and drops the clusters left empty.
static void regroup(clustering *job) {
    for (uint32_t i = 0; i < job->count; i++)
        job->clusters[i].count = 0;
    for (uint32_t m = 0; m < job->member_count; m++)
        job->clusters[job->outlines[job->members[m]].cluster].count++;
    for (uint32_t i = 0, end = 0; i < job->count; i++)
        job->clusters[i].first = end += job->clusters[i].count;
    memcpy(job->spare, job->members, job->member_count * sizeof *job->spare);
    for (uint32_t m = job->member_count; m--;)
        job->members[--job->clusters[job->outlines[job->spare[m]].cluster].first] = job->spare[m];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->count; i++)
        if (job->clusters[i].count) {
            job->clusters[kept] = job->clusters[i];
            describe(job, &job->clusters[kept++]);
        }
    job->count = kept;
}

// The member that stands out most from the front of its cluster, and by how much.
static float find_stray(const clustering *job, const cluster *c, uint32_t *stray) {
    float most = 0;
    for (uint32_t m = c->first; m < c->first + c->count; m++) {
        const outline *o = &job->outlines[job->members[m]];
        float out = 0;
        for (uint32_t k = 0; k < SAMPLES; k++)
            out += o->open[k] * o->open[k] * offset_from(c, o, k).z;
        if (out > most)
            most = out, *stray = m;
    }
    return most;
}

// Gives the strays that stand out most a cluster each. `ranks` has room for one a cluster.
static void free_strays(clustering *job, uint32_t count, mn_ranked *ranks) {
    uint32_t found = 0, stray = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        float out = job->clusters[i].count > 1 ? find_stray(job, &job->clusters[i], &stray) : 0;
        if (out > 0)
            ranks[found++] = (mn_ranked){mn_rank_of(-out), i};
    }
    mn_sort_ranked(ranks, found);
    for (uint32_t i = 0; i < u_min(count, found); i++) {
        cluster *c = &job->clusters[ranks[i].index];
        find_stray(job, c, &stray);
        uint32_t last = c->first + --c->count, curve = job->members[stray];
        job->members[stray] = job->members[last];
        job->members[last] = curve;
        job->clusters[job->count] = (cluster){.first = last, .count = 1};
        describe(job, &job->clusters[job->count++]);
    }
}

static void put_typical_first(const clustering *job, const cluster *c) {
    uint32_t *members = job->members + c->first, best = 0;
    float least = INFINITY;
    for (uint32_t m = 0; m < c->count; m++) {
        float distance = distance_squared(c, &job->outlines[members[m]], least);
        if (distance < least)
            least = distance, best = m;
    }
    uint32_t typical = members[best];
    members[best] = members[0];
    members[0] = typical;
}

bool mn_cluster(mn_deck *deck, uint32_t most, uint32_t *members, const mn_fibres *fibres,
                const bool *is_taken, mn_workspace *workspace) {
    const mn_curves *curves = &fibres->frame.curves;
    clustering job = {.fibres = fibres, .members = members};
    job.outlines = MN_BORROW(workspace, outline, curves->count);
    job.spare = MN_BORROW(workspace, uint32_t, curves->count);
    job.clusters = MN_BORROW(workspace, cluster, most);
    mn_ranked *ranks = MN_BORROW(workspace, mn_ranked, most);
    if (!job.outlines || !job.spare || !job.clusters || !ranks)
        return false;
    for (uint32_t i = 0; i < curves->count; i++)
        if (!is_taken[i]) {
            job.outlines[i] = outline_of(fibres, &curves->curves[i]);
            members[job.member_count++] = i;
        }
    deck->count = 0;
    if (!job.member_count)
        return true;
    job.clusters[job.count++] = (cluster){.count = job.member_count};
    describe(&job, job.clusters);
    uint32_t strays = most / FLYAWAY_SHARE;
    for (int round = 0; round < ROUNDS; round++) {
        split_until(&job, most - strays);
        mn_crew_for(&workspace->crew, move_members, &job, job.count);
        regroup(&job);
    }
    uint32_t bundles = job.count;
    free_strays(&job, strays, ranks);
    for (; deck->count < job.count; deck->count++) {
        const cluster *c = &job.clusters[deck->count];
        put_typical_first(&job, c);
        deck->cards[deck->count] = (mn_card){.members = members + c->first,
                                             .member_count = c->count,
                                             .is_flyaway = deck->count >= bundles};
    }
    return true;
}
