// The vertices of curves, ribbons and tubes.
#include "geometry/sweep.h"

#include <string.h>

static inline void put(const mane_stream *stream, size_t vertex, const void *value, size_t size) {
    if (stream->data)
        memcpy((char *)stream->data + vertex * stream->stride, value, size);
}

static inline void put_vertex(const mane_geometry_buffers *buffers, size_t vertex,
                              const mn_station *at, vec3 position, vec3 normal, float u) {
    put(&buffers->positions, vertex, &position, sizeof position);
    put(&buffers->normals, vertex, &normal, sizeof normal);
    put(&buffers->tangents, vertex, &at->tangent, sizeof at->tangent);
    put(&buffers->uvs, vertex, &(mane_vec2){u, at->along}, sizeof(mane_vec2));
    put(&buffers->colors, vertex, at->color, sizeof at->color);
    put(&buffers->widths, vertex, &at->width, sizeof at->width);
}

static vec3 toward_camera(const mane_geometry_def *def, vec3 position) {
    return v3_unit(def->orthographic ? def->camera : v3_sub(def->camera, position));
}

static vec3 facing(vec3 view, vec3 tangent) {
    vec3 normal = v3_across(view, tangent);
    return v3_dot(normal, normal) > 1e-10f ? v3_unit(normal) : v3_perpendicular(tangent);
}

void mn_sweep_curve(mn_tracer *tracer, const mane_geometry_buffers *buffers, size_t vertex) {
    for (uint32_t i = 0; i < tracer->count; i++) {
        mn_station at = mn_next_station(tracer);
        put_vertex(buffers, vertex++, &at, at.position,
                   facing(toward_camera(tracer->def, at.position), at.tangent), 0.5f);
    }
}

// A ribbon's cross-piece, which halves the angle that the camera sees between two pieces.
typedef struct rib {
    mn_station at;
    vec3 view, ahead, side; // at right angles to each other
    float reach[2];         // to the left and to the right
} rib;

static rib rib_at(const mane_geometry_def *def, vec3 before, const mn_station *at, vec3 after) {
    vec3 view = toward_camera(def, at->position), none = v3(0, 0, 0);
    vec3 in = v3_unit_or(v3_across(v3_sub(at->position, before), view), none);
    vec3 out = v3_unit_or(v3_across(v3_sub(after, at->position), view), none);
    vec3 ahead = facing(v3_add(in, out), view);
    return (rib){*at, view, ahead, v3_cross(ahead, view), {at->width / 2, at->width / 2}};
}

// Shortens a rib on the inside of a bend, where it would be seen to cross its neighbour.
static void stop_short(rib *own, const rib *neighbour) {
    float gap = v3_dot(v3_sub(own->at.position, neighbour->at.position), neighbour->ahead);
    float closing = v3_dot(own->side, neighbour->ahead);
    float *inner = &own->reach[gap * closing < 0];
    if (*inner * fabsf(closing) > 0.9f * fabsf(gap))
        *inner = 0.9f * fabsf(gap / closing);
}

void mn_sweep_ribbon(mn_tracer *tracer, const mane_geometry_buffers *buffers, size_t vertex) {
    mn_station root = mn_next_station(tracer), coming = mn_next_station(tracer);
    rib now = rib_at(tracer->def, root.position, &root, coming.position);
    for (uint32_t i = 0; i < tracer->count; i++) {
        mn_station beyond = mn_next_station(tracer);
        rib next = rib_at(tracer->def, now.at.position, &coming, beyond.position);
        if (i + 1 < tracer->count) {
            stop_short(&now, &next);
            stop_short(&next, &now);
        }
        vec3 normal = facing(now.view, now.at.tangent);
        for (int right = 0; right < 2; right++) {
            float reach = right ? now.reach[1] : -now.reach[0];
            put_vertex(buffers, vertex++, &now.at, v3_step(now.at.position, now.side, reach),
                       normal, now.at.width > 0 ? 0.5f + reach / now.at.width : (float)right);
        }
        now = next;
        coming = beyond;
    }
}

// Each ring is the last one turned the shortest way, and so none twists: these are parallel
// transport frames (Hanson and Ma, 1995).
void mn_sweep_tube(mn_tracer *tracer, const mane_geometry_buffers *buffers, size_t vertex) {
    uint32_t sides = tracer->def->sides;
    float cosine = (float)mn_cos(2 * MN_PI / sides), sine = (float)mn_sin(2 * MN_PI / sides);
    // The first ring spins as its strand passes the reverse of this, which is an odd way to point.
    vec3 tangent = v3(0.36f, 0.48f, -0.8f), spoke = v3(0.8f, -0.6f, 0);
    for (uint32_t i = 0; i < tracer->count; i++) {
        mn_station at = mn_next_station(tracer);
        spoke = v3_unit(v3_across(q_rotate(q_between(tangent, at.tangent), spoke), at.tangent));
        tangent = at.tangent;
        vec3 out = spoke;
        for (uint32_t k = 0; k <= sides; k++) {
            out = k < sides ? out : spoke;
            put_vertex(buffers, vertex++, &at, v3_step(at.position, out, at.width / 2), out,
                       (float)k / (float)sides);
            out = v3_step(v3_scale(out, cosine), v3_cross(tangent, out), sine);
        }
    }
}
