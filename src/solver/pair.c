// One step of two batches in the sixteen lanes of AVX-512. Neither's result depends on the other's,
// so the bits are those of a step of each alone. Only this back end builds this file.
#include "solver/pair_wide.h"

#ifdef MN_X64

void mn_sweep_pair(mn_sweep *a, const mn_sweep *b) {
    enum { FIRST_CHANGED = offsetof(mn_stems, root_depth) / sizeof(wf) };
    enum { GIVEN = offsetof(mn_stems, low) / sizeof(wf), ALL = sizeof(mn_stems) / sizeof(wf) };
    mn_stems stems;
    wf *fields = (wf *)&stems;
    float *first = (float *)a->stems, *second = (float *)b->stems;
    for (size_t k = 0; k < GIVEN; k++)
        fields[k] = wf_join(first + 8 * k, second + 8 * k);
    a->stems = &stems;
    a->second = (mn_second){b->links, b->segments, b->water_loads, b->airings};
    a->next_links = b->next_links;
    a->next_segments = b->next_segments;
    a->segments_ahead = b->segments_ahead;
    mn_sweep_avx512(a);
    a->stems = (mn_stems *)first;
    for (size_t k = FIRST_CHANGED; k < ALL; k++)
        wf_split(first + 8 * k, second + 8 * k, fields[k]);
}

#endif
