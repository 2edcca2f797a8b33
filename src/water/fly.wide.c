// Drops through the air, up to the first solid in their way.
#include "solver/air_wide.h"
#include "solver/obstacle_wide.h"
#include "water/drops.h"

enum { MOST_STRIDES = 24 };

// A drop strides this much farther than is surely clear, in metres, so as to slide along a surface.
static const float least_stride = 0.003f;

// Stokes' drag and Newton's, per mass and speed: a drop of 1 mm radius falls at 6.4 m/s.
WIDE wf drag_rate(wf radius, wf speed) {
    wf per_radius = wf_inverse(radius);
    return wf_mul(wf_step(wf_scale(speed, 2.25e-4f), per_radius, wf_splat(8.1e-8f)), per_radius);
}

typedef struct landing {
    wv x, motion;
    wf share; // of the way
    surface found;
} landing;

// Marches along the way as the obstacle sees it, which is already where the step ends.
WIDE landing trace(const mn_obstacle *obstacle, wv from, wv move, wf radius) {
    landing end = {.motion = obstacle_motion(obstacle, from)};
    wv start = wv_add(from, end.motion), way = wv_sub(move, end.motion);
    wf per_length = wf_inverse(wf_max(wv_length(way), wf_splat(1e-9f)));
    for (int i = 0; i < MOST_STRIDES; i++) {
        end.x = wv_step(start, way, end.share);
        end.found = nearest_surface(obstacle, end.x);
        wf gap = end.found.distance = wf_sub(end.found.distance, radius);
        wm struck = wm_and(wf_less(gap, wf_splat(-least_stride / 4)),
                           wf_less(wv_dot(end.found.normal, way), wf_zero()));
        wm goes_on = wm_and(wm_not(struck), wf_less(end.share, wf_one()));
        if (!wm_any(goes_on))
            break;
        wf stride = wf_mul(wf_offset(wf_positive(gap), least_stride), per_length);
        end.share = wf_min(wf_add(end.share, wf_where(goes_on, stride)), wf_one());
    }
    return end;
}

void MN_WIDE(mn_fly)(mn_flight *flight, const mn_drop_conditions *now, const mn_solids *solids) {
    wv from = flight->x, wind = wv_scale(wind_at(&now->air, from), wf_splat(1 / now->seconds));
    wf seconds = wf_scale(flight->share, now->seconds);
    wf braking = wf_mul(drag_rate(flight->radius, wv_length(wv_sub(wind, flight->velocity))),
                        wf_scale(seconds, now->drag));
    wv pushed = wv_step(wv_step(flight->velocity, wv_splat(now->gravity), seconds), wind, braking);
    wv velocity = wv_scale(pushed, wf_inverse(wf_offset(braking, 1)));
    wv move = wv_scale(wv_add(flight->velocity, velocity), wf_scale(seconds, 0.5f));
    flight->velocity = velocity;
    flight->x = wv_add(from, move);
    flight->normal = flight->motion = wv_zero();
    flight->gap = wf_splat(FLT_MAX);
    flight->plane = wf_zero();

    // One that strikes something goes no farther, whatever else it would have passed close to.
    wf soonest = wf_splat(FLT_MAX);
    for (uint32_t i = 0; i < solids->count; i++) {
        const mn_obstacle *obstacle = &solids->all[i];
        landing end = trace(obstacle, from, move, flight->radius);
        wf order = wf_add(end.share, wf_positive(end.found.distance));
        wm first = wf_less(order, soonest);
        soonest = wf_min(order, soonest);
        flight->x = wv_select(first, end.x, flight->x);
        flight->normal = wv_select(first, end.found.normal, flight->normal);
        flight->motion = wv_select(first, end.motion, flight->motion);
        flight->gap = wf_select(first, end.found.distance, flight->gap);
        flight->plane =
            wf_select(first, wf_splat(obstacle->kind == MN_HALF_SPACE ? 1 : 0), flight->plane);
    }
}
