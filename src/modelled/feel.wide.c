#include "modelled/cladding.h"
#include "solver/obstacle_wide.h"

// The obstacle is where the step ends, so the points are carried there to see how they began.
void MN_WIDE(mn_feel_obstacle)(const mn_obstacle *obstacle, mn_feeling *feelings, uint32_t count) {
    for (mn_feeling *own = feelings; own < feelings + count; own++) {
        own->motion = obstacle_motion(obstacle, own->point);
        surface found = nearest_surface(obstacle, wv_add(own->point, own->motion));
        own->distance = found.distance;
        own->normal = found.normal;
    }
}
