#include "salon/clippings.h"

#include "salon/lock_paint.h"
#include "sim/visit.h"
#include "sim/water.h"

#include <string.h>

enum { PIECES_PER_ITEM = 32 * LANES, MOST_STEPS = 20 * MN_FALL_RATE };
// More pieces than this from one cut would take too long to make, and look no different.
enum { MOST_AT_ONCE = 20000 };

// Per second. Hair falls at about 1.2 m/s, and accessories at twice that.
static const float piece_drag = 8, accessory_drag = 4;
// Pieces lie at heights up to this, in metres, as in a heap.
static const float heap = 0.001f;
// The origin moves to the head once that is this many metres from it.
static const float farthest_origin = 16;
// Less time than this, in seconds, is only the rounding of the world's clock.
static const double clock_rounding = 1e-9;

static uint32_t most_pieces(const mane_salon *salon) {
    return u_min(salon->def.clipping_points / 2, MANE_MAX_STRANDS);
}

bool mn_clippings_create(mane_salon *salon) {
    mn_clippings *all = salon->clippings = MN_NEW(salon->allocator, mn_clippings, 1);
    uint32_t points = salon->def.clipping_points, pieces = most_pieces(salon);
    mn_attributes attributes = mn_attributes_of(&salon->whole->strands);
    attributes.paint = true;
    attributes.ties = false;
    if (!all || mn_groom_allocate(pieces, points, attributes, salon->allocator, &all->pieces, NULL))
        return false;
    all->pieces->strands.count = 0;
    all->particles = MN_NEW(salon->allocator, mn_particle, pieces);
    all->edges = MN_NEW(salon->allocator, vec3, points);
    all->view_points = MN_NEW(salon->allocator, vec3, points);
    return all->particles && all->edges && all->view_points;
}

void mn_clippings_release(mane_salon *salon) {
    mn_clippings *all = salon->clippings;
    if (!all)
        return;
    mane_groom_destroy(all->pieces);
    mn_release(salon->allocator, all->particles);
    mn_release(salon->allocator, all->edges);
    mn_release(salon->allocator, all->view_points);
    mn_release(salon->allocator, all);
}

// b − a
static vec3 between(mane_dvec3 a, mane_dvec3 b) {
    return v3((float)(b.x - a.x), (float)(b.y - a.y), (float)(b.z - a.z));
}

static void shift_particles(mn_particle *particles, uint32_t count, vec3 by) {
    for (mn_particle *particle = particles; particle < particles + count; particle++) {
        particle->before.x = v3_add(particle->before.x, by);
        particle->now.x = v3_add(particle->now.x, by);
        particle->floor += by.y;
    }
}

// How things leave the hair just now.
typedef struct release_frame {
    affine map; // from the hair's frame
    vec3 head;
    float floor;
} release_frame;

static release_frame begin_release(mane_salon *salon) {
    mn_clippings *all = salon->clippings;
    mane_groom *pieces = all->pieces;
    mane_dvec3 head = salon->hair->body->root_frame->goal.frame.position;
    vec3 shift = between(head, all->origin);
    if (v3_length(shift) > farthest_origin) {
        shift_particles(all->particles, pieces->strands.count, shift);
        shift_particles(all->fallen_particles, all->fallen_count, shift);
        for (uint32_t p = 0; p < mn_point_count(&pieces->strands); p++)
            pieces->points[p] = v3_add(pieces->points[p], shift);
        all->origin = head;
        all->seen = 0;
    }
    affine map = mn_salon_map(salon, all->origin);
    all->air.plane = v3_unit_or(affine_vector(&map, salon->def.plane), v3(0, 0, 0));
    return (release_frame){map, between(all->origin, head),
                           (float)(salon->def.floor - all->origin.y)};
}

// Takes the first `gone` items off an array of `count`, if there is one.
static void shorten(void *array, size_t size, uint32_t gone, uint32_t count) {
    if (array)
        memmove(array, (char *)array + gone * size, (count - gone) * size);
}
#define SHORTEN(array, gone, count) shorten(array, sizeof *(array), gone, count)

// Lets the oldest pieces go, until they have no more than `room` points.
static void drop_oldest(mn_clippings *all, uint32_t capacity) {
    mane_groom *pieces = all->pieces;
    uint32_t count = pieces->strands.count, points = pieces->offsets[count], gone = 0;
    while (points - pieces->offsets[gone] > capacity)
        gone++;
    if (!gone)
        return;
    uint32_t lost = pieces->offsets[gone];
    SHORTEN(pieces->points, lost, points);
    SHORTEN(pieces->widths, lost, points);
    SHORTEN(pieces->opacities, lost, points);
    SHORTEN(pieces->colors, lost, points);
    SHORTEN(pieces->paint, lost, points);
    SHORTEN(all->edges, lost, points);
    SHORTEN(pieces->root_uvs, gone, count);
    SHORTEN(all->particles, gone, count);
    for (uint32_t i = gone; i <= count; i++)
        pieces->offsets[i - gone] = pieces->offsets[i] - lost;
    pieces->strands.count -= gone;
    all->settled -= u_min(all->settled, gone);
    all->seen = 0;
}

// How many points the piece has that a strand is losing.
static uint32_t piece_size(const mane_salon *salon, uint32_t strand) {
    float reach = salon->reaches[strand], old = salon->shown_reaches[strand];
    return reach < old ? segments_within(old) - (uint32_t)reach + 1 : 0;
}

static void add_piece(mane_salon *salon, const release_frame *from, uint32_t strand,
                      uint32_t size) {
    mn_clippings *all = salon->clippings;
    mane_groom *pieces = all->pieces;
    const mane_strands *shown = &salon->shown->strands;
    float reach = salon->reaches[strand], old = salon->shown_reaches[strand];
    uint32_t piece = pieces->strands.count++, to = pieces->offsets[piece], joint = (uint32_t)reach;
    uint32_t first = shown->offsets[strand] + joint;
    float share = (reach - (float)joint) / f_min(old - (float)joint, 1);
    pieces->offsets[piece + 1] = to + size;
    mn_groom_blend_point(pieces, to, shown, first, first + 1, share);
    mn_groom_copy_points(pieces, to + 1, shown, first + 1, size - 1);
    if (shown->root_uvs)
        pieces->root_uvs[piece] = shown->root_uvs[strand];
    for (uint32_t i = 0; salon->lock_paint && i < size; i++) {
        float place = f_clamp((float)(joint + i), reach, old);
        pieces->paint[to + i] = mn_lock_color(salon, strand, mn_length_at(salon, strand, place));
    }

    const vec3 *posed = salon->posed + first;
    vec3 *points = pieces->points + to;
    points[0] = affine_point(&from->map, v3_lerp(posed[0], posed[1], share));
    float lowest = points[0].y;
    for (uint32_t i = 1; i < size; i++) {
        points[i] = affine_point(&from->map, posed[i]);
        all->edges[to + i] = v3_sub(points[i], points[i - 1]);
        lowest = f_min(lowest, points[i].y);
    }
    // One that is under the floor already does not jump up to it.
    float floor = f_min(from->floor + heap * rng_unit(&all->random), lowest);
    all->particles[piece] = mn_particle_at(points[0], v3_sub(points[0], from->head), all->air.plane,
                                           piece_drag, floor, &all->random);
}

void mn_drop_clippings(mane_salon *salon) {
    mn_clippings *all = salon->clippings;
    const mane_strands *pieces = &all->pieces->strands;
    uint32_t strands = salon->whole->strands.count, capacity = salon->def.clipping_points,
             total = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < strands; i++) {
        uint32_t size = piece_size(salon, i);
        total += size;
        count += size > 0;
    }
    uint32_t taken =
        u_min((uint32_t)((uint64_t)total * MOST_AT_ONCE / u_max(count, MOST_AT_ONCE)), capacity);
    drop_oldest(all, capacity - taken);
    release_frame from = begin_release(salon);
    // Each piece earns `taken`, and one is kept for each `total`.
    uint32_t credit = total / 2;
    for (uint32_t i = 0; i < strands; i++) {
        uint32_t size = piece_size(salon, i);
        credit += size ? taken : 0;
        if (!size || credit < total)
            continue;
        credit -= total;
        if (mn_point_count(pieces) + size <= capacity && pieces->count < MANE_MAX_STRANDS)
            add_piece(salon, &from, i, size);
    }
}

void mn_add_fallen(mane_salon *salon, uint32_t kind, float radius, mn_accessory_frame frame) {
    mn_clippings *all = salon->clippings;
    if (all->fallen_count == MANE_MAX_ACCESSORIES) {
        SHORTEN(all->fallen, 1, all->fallen_count);
        SHORTEN(all->fallen_particles, 1, all->fallen_count);
        all->fallen_count--;
        all->fallen_settled -= all->fallen_settled > 0;
    }
    release_frame from = begin_release(salon);
    frame = frame_mapped(frame, &from.map);
    all->fallen[all->fallen_count] = (mn_fallen){kind, radius, frame.y, frame.z};
    all->fallen_particles[all->fallen_count++] =
        mn_particle_at(frame.position, v3_sub(frame.position, from.head), all->air.plane,
                       accessory_drag, f_min(from.floor, frame.position.y), &all->random);
}

mn_accessory_frame mn_fallen_frame(const mane_salon *salon, uint32_t index) {
    const mn_clippings *all = salon->clippings;
    const mn_particle *particle = &all->fallen_particles[index];
    mn_fall_pose pose = mn_particle_pose(particle, all->air.share);
    quat turn = mn_particle_turn(particle, pose.rock);
    vec3 y = q_rotate(turn, all->fallen[index].y), z = q_rotate(turn, all->fallen[index].z);
    // It ends face up, unless it keeps to a plane.
    if (v3_length(all->air.plane) == 0) {
        quat over = q_between(v3_unit(z), v3(0, 1, 0));
        turn = q_unit(q_from(v3_scale(q_vector(over), pose.slump), f_lerp(1, over.w, pose.slump)));
        y = q_rotate(turn, y);
        z = q_rotate(turn, z);
    }
    affine out = mn_salon_map(salon, all->origin), into = affine_inverse(&out);
    return frame_mapped((mn_accessory_frame){pose.x, y, z}, &into);
}

// Lists the solids that these particles could come to, with anything up to `size` long on them.
static const mn_solids *surround(const mane_salon *salon, uint32_t index,
                                 const mn_particle *particles, uint32_t count, float size) {
    const mn_clippings *all = salon->clippings;
    float farthest = 0, seconds = (float)all->air.steps / MN_FALL_RATE;
    for (uint32_t i = 0; i < count; i++)
        farthest = f_max(farthest, v3_length(particles[i].now.x) +
                                       seconds * v3_length(particles[i].velocity));
    farthest += seconds * (v3_length(all->air.wind) + seconds * v3_length(all->air.gravity));
    mn_worker *worker = &salon->hair->body->world->workers[index];
    mn_surround_place(worker, salon->hair->body, all->origin, farthest + size);
    return &worker->solids;
}

// The first item is the accessories.
static void move(void *context, uint32_t item, uint32_t worker) {
    const mane_salon *salon = context;
    mn_clippings *all = salon->clippings;
    mn_particle *particles = item ? all->particles : all->fallen_particles;
    uint32_t first = item ? all->settled + (item - 1) * PIECES_PER_ITEM : all->fallen_settled;
    uint32_t end =
        item ? u_min(first + PIECES_PER_ITEM, all->pieces->strands.count) : all->fallen_count;
    const mn_solids *solids =
        surround(salon, worker, particles + first, end - first, mn_hair_range(salon->hair->body));
    for (uint32_t i = first; i < end; i += LANES) {
        uint32_t count = u_min(end - i, LANES);
        bool moving[LANES], any = false;
        for (uint32_t lane = 0; lane < count; lane++)
            any |= moving[lane] = !particle_rests(&particles[i + lane]);
        if (!any)
            continue;
        mn_move_particles(particles + i, count, &all->air, solids);
        if (item)
            mn_lay_pieces(particles + i, moving, count, &all->air, solids, all->pieces->offsets + i,
                          all->edges, all->pieces->points);
    }
}

static void fall_for(mane_salon *salon, double seconds) {
    mn_clippings *all = salon->clippings;
    const mane_world *world = salon->hair->body->world;
    uint32_t count = all->pieces->strands.count;
    if (all->settled == count && all->fallen_settled == all->fallen_count) {
        all->pending = 0;
        return;
    }
    double due = all->pending + seconds * MN_FALL_RATE, steps = floor(due + 1e-6);
    all->pending = due - steps;
    all->air = (mn_fall_air){world->def.gravity,
                             world->weather.wind,
                             world->weather.drag,
                             all->air.plane,
                             (uint32_t)fmin(steps, MOST_STEPS),
                             all->pending < 1e-6 ? 0 : (float)all->pending,
                             world->def.simd};
    mn_hair_for(salon->hair, move, salon,
                1 + (count - all->settled + PIECES_PER_ITEM - 1) / PIECES_PER_ITEM);
    all->seen = u_min(all->seen, all->pieces->offsets[all->settled]);
    while (all->settled < count && particle_rests(&all->particles[all->settled]))
        all->settled++;
    while (all->fallen_settled < all->fallen_count &&
           particle_rests(&all->fallen_particles[all->fallen_settled]))
        all->fallen_settled++;
}

void mn_step_clippings(mane_salon *salon, double seconds) {
    salon->clippings->moved += seconds;
    if (seconds > 0)
        fall_for(salon, seconds);
}

mane_status mane_salon_step(mane_salon *salon, double seconds, mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_TRY(mn_check_range("seconds", seconds, 0, 1e9, error));
    double left = seconds - salon->clippings->moved;
    salon->clippings->moved = 0;
    if (left > clock_rounding)
        fall_for(salon, left);
    return MANE_OK;
}

// Each count comes before the arrays that it measures, so that a restore has it in time.
void mn_visit_clippings(mane_salon *salon, visit *v) {
    mn_clippings *all = salon->clippings;
    mane_groom *pieces = all->pieces;
    visit_bytes(v, all, offsetof(mn_clippings, pieces));
    VISIT(v, pieces->strands.count);
    size_t count = pieces->strands.count, most = most_pieces(salon);
#define VISIT_USED(array, used, capacity)                                                          \
    if (array)                                                                                     \
    visit_used(v, array, (used) * sizeof *(array), (capacity) * sizeof *(array))
    VISIT_USED(pieces->offsets, count + 1, most + 1);
    VISIT_USED(pieces->root_uvs, count, most);
    VISIT_USED(all->particles, count, most);
    size_t points = mn_point_count(&pieces->strands), capacity = salon->def.clipping_points;
    VISIT_USED(pieces->points, points, capacity);
    VISIT_USED(pieces->widths, points, capacity);
    VISIT_USED(pieces->opacities, points, capacity);
    VISIT_USED(pieces->colors, points, capacity);
    VISIT_USED(pieces->paint, points, capacity);
    VISIT_USED(all->edges, points, capacity);
#undef VISIT_USED
    if (v->from)
        all->seen = 0;
}

const mane_strands *mane_salon_clippings(mane_salon *salon, mane_dvec3 origin) {
    if (!salon || mn_check_place("origin", origin, NULL) != MANE_OK)
        return NULL;
    mn_clippings *all = salon->clippings;
    if (v3_length(between(all->view_origin, origin)) > 0)
        all->seen = 0;
    all->view_origin = origin;
    all->view = all->pieces->strands;
    all->view.points = all->view_points;
    vec3 shift = between(origin, all->origin);
    uint32_t count = mn_point_count(&all->view);
    for (uint32_t p = all->seen; p < count; p++)
        all->view_points[p] = v3_add(all->pieces->points[p], shift);
    all->seen = count;
    return &all->view;
}

void mane_salon_sweep_floor(mane_salon *salon) {
    if (!salon)
        return;
    drop_oldest(salon->clippings, 0);
    salon->clippings->fallen_count = salon->clippings->fallen_settled = 0;
}
