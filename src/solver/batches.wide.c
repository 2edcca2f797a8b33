// What comes before and after the solver's sweeps, which is done a batch at a time.
#include "solver/contact_wide.h"

static wv move_roots(const mn_sweep *sweep) {
    if (!sweep->anchor)
        return sweep->batch->root;
    footing skin = footing_on(sweep->anchor, sweep->vertices);
    sweep->batch->root_turn = wq_of(skin.turn);
    return skin.root;
}

static void open_batch(mn_sweep *sweep, mn_stems *stems, const wv *root) {
    mn_batch *batch = sweep->batch;
    stems->root = batch->root;
    stems->root_move = wv_sub(*root, batch->root);
    stems->root_turn = batch->root_turn;
    stems->length = batch->length;
    stems->behind = sweep->behind ? *sweep->behind : wf_zero();
    stems->root_depth = batch->root_depth;
    stems->emergence = batch->emergence;
    sweep->stems = stems;
    sweep->count = batch->segment_count;
    if (sweep->volume)
        MN_WIDE(mn_feel_crowd)(sweep);
    if (sweep->direction->stiffness || sweep->direction->shape)
        MN_WIDE(mn_direct)(sweep);
    batch->root = *root;
}

WIDE wf reach_of(const mn_sweep *sweep) {
    return wf_add(wf_offset(sweep->stems->length, resting_height * sweep->conditions->metre),
                  wv_length(sweep->stems->root_move));
}

static void find_near(mn_sweep *sweep) {
    sweep->near_count = select_near(&sweep->solids, sweep->stems->root, reach_of(sweep));
}

static void close_batch(mn_sweep *sweep) {
    const mn_stems *stems = sweep->stems;
    sweep->stems = NULL;
    sweep->batch->root_depth = stems->root_depth;
    sweep->batch->emergence = stems->emergence;
    *sweep->activity =
        (mn_activity){wv_bounds(stems->low, stems->high), sqrtf(wf_largest(stems->motion))};
}

void MN_WIDE(mn_solve_loose)(mn_sweep *sweep, const wv *root) {
    mn_stems stems;
    open_batch(sweep, &stems, root);
    find_near(sweep);
    MN_WIDE(mn_sweep)(sweep);
    close_batch(sweep);
}

void MN_WIDE(mn_solve)(mn_sweep *sweep) {
    wv root = move_roots(sweep);
    if (sweep->batch->tied_count)
        MN_WIDE(mn_solve_tied)(sweep, &root);
    else
        MN_WIDE(mn_solve_loose)(sweep, &root);
}

#if defined(MN_WIDE_AVX2) && defined(MN_X64)

static bool is_plain(const mn_sweep *sweep) {
    return !sweep->batch->tied_count && !sweep->added_loads && !sweep->conditions->sticks;
}

static bool are_alike(const mn_sweep *a, const mn_sweep *b) {
    return is_plain(a) && is_plain(b) && a->batch->segment_count == b->batch->segment_count &&
           !a->water_loads == !b->water_loads;
}

// The list of near obstacles is the worker's, and is that of the last batch to look.
static bool have_same_near(mn_sweep *a, mn_sweep *b) {
    find_near(b);
    find_near(a);
    bool same = a->near_count == b->near_count;
    for (uint32_t k = 0; same && a->near_count < a->solids.count && k < a->near_count; k++)
        same = is_within(a->solids.near[k], b->stems->root, reach_of(b));
    return same;
}

void mn_solve_two(mn_sweep *a, mn_sweep *b) {
    if (!are_alike(a, b)) {
        mn_solve_avx2(a);
        mn_solve_avx2(b);
        return;
    }
    mn_stems stems[2];
    wv roots[2] = {move_roots(a), move_roots(b)};
    open_batch(a, &stems[0], &roots[0]);
    open_batch(b, &stems[1], &roots[1]);
    if (have_same_near(a, b)) {
        mn_sweep_pair(a, b);
    } else {
        mn_sweep_avx2(a);
        find_near(b);
        mn_sweep_avx2(b);
    }
    close_batch(a);
    close_batch(b);
}

#endif
