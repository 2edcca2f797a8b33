// Doing to one salon's hair what has been done to another's, which may be on another head.
#include "salon/lock_paint.h"

#include "sim/water.h"

// A salon's strands, and where their roots lie once they are turned.
typedef struct scalp {
    const mane_strands *strands;
    quat turn;
    box bounds;
    float length; // the mean of all that its strands could grow
} scalp;

typedef struct imitation {
    mane_salon *salon;
    const mane_salon *model;
    scalp own, other;
    mn_shape *tree; // of some of the model's roots
    uint32_t count;
} imitation;

static vec3 root_on(const scalp *on, uint32_t strand) {
    return q_rotate(on->turn, on->strands->points[on->strands->offsets[strand]]);
}

static scalp scalp_of(const mane_salon *salon, quat turn) {
    scalp made = {&salon->whole->strands, turn, box_empty(), 0};
    for (uint32_t i = 0; i < made.strands->count; i++) {
        made.bounds = box_with(made.bounds, root_on(&made, i));
        made.length += mn_strand_length(made.strands, i) / (float)made.strands->count;
    }
    made.bounds = box_padded(made.bounds, 1e-3f * v3_length(box_size(made.bounds)) + 1e-6f);
    return made;
}

// The root within the unit cube, so that heads of any size and build can be compared.
static mn_shape place_on(const scalp *on, uint32_t strand) {
    vec3 off = v3_sub(root_on(on, strand), on->bounds.low), size = box_size(on->bounds);
    return (mn_shape){{off.x / size.x, off.y / size.y, off.z / size.z}, .length = 1, .id = strand};
}

// `strands` is NULL for the first `count`.
static void choose_among(imitation *job, const uint32_t *strands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        job->tree[i] = place_on(&job->other, strands ? strands[i] : i);
    mn_arrange_tree(job->tree, job->count = count);
}

static uint32_t nearest_to(const imitation *job, uint32_t strand) {
    mn_shape place = place_on(&job->own, strand);
    return mn_find_lead(job->tree, job->count, &place).ids[0];
}

static float reach_at(const mane_strands *strands, uint32_t strand, float length) {
    const vec3 *points = strands->points + strands->offsets[strand];
    uint32_t count = mn_segment_count(strands, strand);
    for (uint32_t i = 0; i < count; i++) {
        float segment = v3_distance(points[i], points[i + 1]);
        if (length < segment)
            return (float)i + length / segment;
        length -= segment;
    }
    return (float)count;
}

// A cut goes by length and not by share, or the layers of a style would make its edge ragged.
static void take_length_and_paint(const imitation *job, uint32_t strand) {
    uint32_t like = nearest_to(job, strand), count = mn_segment_count(job->own.strands, strand);
    float theirs = (float)mn_segment_count(job->other.strands, like);
    float reach = job->model->reaches[like];
    float length = mn_length_at(job->model, like, reach) / f_max(job->other.length, FLT_MIN);
    mn_set_reach(job->salon, strand,
                 reach < theirs ? reach_at(job->own.strands, strand, length * job->own.length)
                                : (float)count);
    const mane_rgba *from = job->other.strands->paint + job->other.strands->offsets[like];
    mane_rgba *paint = mn_paint_to_change(job->salon, strand);
    for (uint32_t i = 0; i <= count; i++)
        paint[i] = from[lroundf((float)i / f_max((float)count, 1) * theirs)];
}

// A guide, and the model's that is nearest to it.
typedef struct pair {
    mn_styling own, other;
    uint32_t lane, other_lane, count, other_count;
    float other_rod;
} pair;

static pair pair_of(const imitation *job, uint32_t batch, uint32_t lane) {
    mn_styling own = mn_styling_of(job->salon, batch);
    uint32_t strand = own.batch->strand[lane], like = nearest_to(job, strand);
    uint32_t slot = job->model->strand_lanes[like];
    return (pair){own,
                  mn_styling_of(job->model, slot / LANES),
                  lane,
                  slot % LANES,
                  mn_segment_count(job->own.strands, strand),
                  mn_segment_count(job->other.strands, like),
                  job->model->rods[slot / LANES].lane[slot % LANES]};
}

// How many of the model's segments start before the middle of segment i.
static uint32_t segments_up_to(const pair *two, uint32_t i) {
    return (uint32_t)ceilf(((float)i + 0.5f) / (float)two->count * (float)two->other_count);
}

// Each segment is set to point as the model's does, with no more twist than it was groomed with.
static void take_set(const pair *two, quat turn) {
    const vec3 along = {0, 0, 1};
    quat theirs = turn, parent = q_identity();
    for (uint32_t i = 0, k = 0; i < two->count; i++) {
        for (; k < segments_up_to(two, i); k++)
            theirs = q_unit(q_mul(theirs, wq_lane(&two->other.styled[k].set, two->other_lane)));
        quat rest = wq_lane(&two->own.styled[i].rest, two->lane);
        vec3 way = q_rotate(q_mul(q_inverse(parent), theirs), along);
        quat set = q_unit(q_mul(q_between(q_rotate(rest, along), way), rest));
        wq_set_lane(&two->own.styled[i].set, two->lane, set);
        parent = q_unit(q_mul(parent, set));
    }
}

static void take_gel(const imitation *job, uint32_t batch) {
    mn_styling own = mn_begin_moving(job->salon, batch);
    // The spare lanes too, which repeat a guide.
    for (uint32_t lane = 0; lane < LANES; lane++) {
        pair two = pair_of(job, batch, lane);
        float gel = two.other.style->gel.lane[two.other_lane];
        job->salon->styled_batches[batch].gel.lane[lane] = gel;
        if (gel > 0 && own.style->tied.lane[lane] == 0)
            take_set(&two, job->other.turn);
    }
}

static float wetness_at(const pair *two, const mane_hair *model, uint32_t i) {
    uint32_t end = u_min(segments_up_to(two, i), segments_within(two->other_rod));
    if (!model->state.wet || !end)
        return 0;
    const wf *water = &model->wet->segments[two->other.batch->first_segment + end - 1].water;
    float full = mn_hair_capacity(model) * two->other.links[end - 1].length.lane[two->other_lane];
    return full > 0 ? f_min(water->lane[two->other_lane] / full, 1) : 0;
}

static void take_water(const imitation *job, uint32_t batch) {
    for (uint32_t lane = 0; lane < job->salon->hair->guides.batches[batch].lane_count; lane++) {
        pair two = pair_of(job, batch, lane);
        for (uint32_t i = 0; i < two.count; i++)
            mn_pour(job->salon->hair, two.own.batch->first_segment + i, lane,
                    wetness_at(&two, job->model->hair, i), 1);
    }
}

static void imitate(imitation *job) {
    mane_salon *salon = job->salon;
    const mn_guides *guides = &salon->hair->guides, *theirs = &job->model->hair->guides;
    mn_salon_pose(salon, NULL);
    choose_among(job, NULL, job->other.strands->count);
    for (uint32_t i = 0; i < job->own.strands->count; i++)
        take_length_and_paint(job, i);
    mn_drop_accessories(salon);
    mn_release_guides(salon);
    mn_salon_refresh(salon);

    choose_among(job, theirs->strands, theirs->count);
    for (uint32_t b = 0; b < guides->batch_count && theirs->count; b++) {
        take_gel(job, b);
        if (salon->hair->wet)
            take_water(job, b);
    }
    mn_salon_refresh(salon);
}

mane_status mane_salon_imitate(mane_salon *salon, const mane_salon *model, mane_quat turn,
                               mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_REQUIRE(model, error);
    MN_TRY(mn_salon_check(model, error));
    MN_TRY(mn_check_range("the length of the turn", sqrtf(q_dot(turn, turn)), 1e-3, 1e3, error));
    if (salon == model)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a salon cannot be its own model");
    if (salon->lock_paint || model->lock_paint)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "only fine hair is imitated, and not that of a salon with a lock_width");
    if (!model->whole->strands.count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the model has no strands");
    if (model->hair->state.wet)
        MN_TRY(mn_admit_water(salon->hair->body->world, 0, error));
    imitation job = {salon, model, scalp_of(salon, q_identity()), scalp_of(model, q_unit(turn)),
                     .tree = MN_NEW(salon->allocator, mn_shape, model->whole->strands.count)};
    if (!job.tree)
        return MN_OUT_OF_MEMORY(error);
    imitate(&job);
    mn_release(salon->allocator, job.tree);
    return MANE_OK;
}
