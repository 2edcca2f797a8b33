#include "modelled/cladding.h"
#include "solver/obstacle_wide.h"

// The obstacle is where the step ends, so the points are carried there to see how they began.
void MN_WIDE(mn_feel_obstacle)(const mn_obstacle *obstacle, const wv *points, mn_feeling *feeling) {
    feeling->motion = obstacle_motion(obstacle, *points);
    surface found = nearest_surface(obstacle, wv_add(*points, feeling->motion));
    feeling->distance = found.distance;
    feeling->normal = found.normal;
}
