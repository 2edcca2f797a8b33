// What falling things touch.
#include "salon/fall.h"
#include "solver/obstacle_wide.h"

void MN_WIDE(mn_find_touch)(const mn_solids *solids, const wv *x, mn_touch *touch) {
    *touch = (mn_touch){wf_splat(FLT_MAX), wv_zero(), wf_zero()};
    for (uint32_t i = 0; i < solids->count; i++) {
        const mn_obstacle *solid = &solids->all[i];
        surface found = nearest_surface(solid, *x);
        wm nearer = wf_less(found.distance, touch->distance);
        wf bears = wf_splat(solid->kind == MN_HALF_SPACE || !solid->own ? 1 : 0);
        touch->distance = wf_select(nearer, found.distance, touch->distance);
        touch->normal = wv_select(nearer, found.normal, touch->normal);
        touch->bears = wf_select(nearer, bears, touch->bears);
    }
}
