// What growing hair needs to know of a character: where it may root, and what it must stay under.
#ifndef MN_SCALP_MAP_H
#define MN_SCALP_MAP_H

#include "character/head.h"
#include "character/survey.h"

enum { RIM_STEPS = 24 };

typedef struct mn_scalp_map {
    mn_target shown;
    mn_facet *facets; // of its triangles
    mane_head head;
    bool has_hat;
    bool is_figure; // it has legs
    // All round the head, from straight ahead: how low the hat comes, as the Y of a direction.
    float rim[RIM_STEPS];
    vec3 levels[RIM_STEPS]; // the level direction of each
    float chin;             // its Y in head space
    float stoutness;        // an adult's back over its own, both in head radii; 1 or more
} mn_scalp_map;

// Fills in the rest from `shown`, `facets` and `head`.
void mn_measure_scalp(mn_scalp_map *scalp, bool is_figure);

// The share of the hair that a point of a triangle keeps: none under another layer, or deep under
// a hat.
float mn_scalp_exposure(const mn_scalp_map *scalp, uint32_t triangle, vec3 point);

// How far from the head's centre toward a point a hat is, or FLT_MAX.
float mn_hat_distance(const mn_scalp_map *scalp, vec3 point);

// A point of a strand, pressed toward `center` until it is `gap` under any hat.
vec3 mn_under_hat(const mn_scalp_map *scalp, vec3 center, vec3 root, vec3 point, float gap);

// Whether a triangle of a hat has no lining, so that to a distance field all under it is solid.
bool mn_is_unlined(const mn_scalp_map *scalp, uint32_t triangle);

// Whether hair is grown as if a triangle were not there. Arms and what they hold are stretched out
// in the bind pose, under the hair of a big head, and would leave it standing out like a shelf.
bool mn_is_passed_by(const mn_scalp_map *scalp, uint32_t triangle);

#endif
