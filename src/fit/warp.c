// A point keeps its place in head space, and its level on the body. What is left between the two
// skins is known at some anchors, and spread from them by Shepard's (1968) inverse distances.
#include "fit/warp.h"

#include "grow/head.h"

// In head radii. Nothing finer than this, such as an ear, is passed on to the hair.
static const float blur = 0.3f;

static vec3 in_new_head(const mn_warp *warp, vec3 point) {
    vec3 place = head_point(&warp->from->head, point);
    place.y = mn_level_on(warp->to->character, mn_adult_level(warp->from->character, place.y));
    return place;
}

static vec3 point_from_head(const mane_head *head, vec3 place) {
    return v3_step(head->center, vector_from_head(head, place), head->radius);
}

// `point` is on the old skin.
static void add_anchor(mn_warp *warp, vec3 point) {
    const mane_head *head = &warp->to->head;
    vec3 place = in_new_head(warp, point), landing;
    if (!mn_skull_toward(warp->to, point_from_head(head, place), &landing))
        return;
    warp->anchors[warp->count].place = place;
    warp->anchors[warp->count++].shift = v3_sub(head_point(head, landing), place);
}

void mn_warp_build(mn_warp *warp, const mn_wearer *from, const mn_wearer *to,
                   const mane_strands *strands) {
    *warp = (mn_warp){.from = from, .to = to};
    for (uint32_t i = 0; i < sample_size(strands); i++) {
        vec3 root = strands->points[strands->offsets[sampled_strand(strands, i)]];
        // Where the old skin is known, a root that is far from its skull is on the body.
        if (!from->skin.mesh.triangle_count ||
            v3_length(head_point(&from->head, root)) < FARTHEST_CHIN)
            add_anchor(warp, root);
    }
    // These keep a fringe off a new brow, and a bob round a new jaw.
    for (uint32_t i = 0; i < SKIN_ANCHORS; i++) {
        float turns = 0.618034f * (float)i, y = 1 - (2 * (float)i + 1) / SKIN_ANCHORS;
        vec3 level = v3((float)mn_sin(2 * MN_PI * turns), 0, (float)mn_cos(2 * MN_PI * turns));
        vec3 way = v3_step(v3(0, y, 0), level, sqrtf(1 - y * y)), point;
        if (mn_skull_toward(from, point_from_head(&from->head, way), &point))
            add_anchor(warp, point);
    }
}

vec3 mn_warp_point(const mn_warp *warp, vec3 point) {
    vec3 place = in_new_head(warp, point), shift = v3_splat(0);
    float total = 1e-30f;
    for (uint32_t i = 0; i < warp->count; i++) {
        vec3 away = v3_sub(place, warp->anchors[i].place);
        float near = 1 / (v3_dot(away, away) + blur * blur), weight = near * near * near * near;
        shift = v3_step(shift, warp->anchors[i].shift, weight);
        total += weight;
    }
    return point_from_head(&warp->to->head, v3_step(place, shift, 1 / total));
}
