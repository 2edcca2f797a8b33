// How the sweeps reach a field of an element of `links`, `segments`, `water_loads` or `airings`.
// Under AVX-512 they step a pair of batches, each of which has half of every wide float.
#ifndef MN_PAIR_WIDE_H
#define MN_PAIR_WIDE_H

#include "solver/solver.h"

#if defined(MN_WIDE_AVX512) && defined(MN_X64)

WIDE wv wv_join(const float *a, const float *b) {
    return (wv){wf_join(a, b), wf_join(a + 8, b + 8), wf_join(a + 16, b + 16)};
}

WIDE wq wq_join(const float *a, const float *b) {
    return (wq){wv_join(a, b), wf_join(a + 24, b + 24)};
}

WIDE void wv_split(float *a, float *b, wv v) {
    wf_split(a, b, v.x);
    wf_split(a + 8, b + 8, v.y);
    wf_split(a + 16, b + 16, v.z);
}

WIDE void wq_split(float *a, float *b, wq q) {
    wv_split(a, b, q.v);
    wf_split(a + 24, b + 24, q.w);
}

// `a`, or zero in a batch whose lanes all have `skips`. It stands for a branch that only such a
// batch would take if it were alone.
WIDE wf unless_whole_batch(wm skips, wf a) {
    uint32_t first = (skips & 0xff) == 0xff ? 0 : 0xff, second = skips >> 8 == 0xff ? 0 : 0xff00;
    return wf_where((wm)(first | second), a);
}

// In a batch, each offset is half of what the sixteen-lane types make it.
#define IN_BATCH(array, i, field)                                                                  \
    ((float *)(array) + (size_t)(i) * (sizeof *(array) / 8) +                                      \
     ((const char *)&(array)->field - (const char *)(array)) / 8)

#define READ(sweep, array, i, field)                                                               \
    _Generic((sweep)->array->field, wf                                                             \
             : wf_join, wv                                                                         \
             : wv_join, wq                                                                         \
             : wq_join)(IN_BATCH((sweep)->array, i, field),                                        \
                        IN_BATCH((sweep)->second.array, i, field))

#define WRITE(sweep, array, i, field, value)                                                       \
    _Generic((sweep)->array->field, wf                                                             \
             : wf_split, wv                                                                        \
             : wv_split, wq                                                                        \
             : wq_split)(IN_BATCH((sweep)->array, i, field),                                       \
                         IN_BATCH((sweep)->second.array, i, field), value)

#else

WIDE wf unless_whole_batch(wm skips, wf a) { return (void)skips, a; }

#define READ(sweep, array, i, field) ((sweep)->array[i].field)
#define WRITE(sweep, array, i, field, value) ((sweep)->array[i].field = (value))

#endif
#endif
