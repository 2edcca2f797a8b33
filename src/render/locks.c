#include "render/locks.h"

#include "base/error.h"
#include "geometry/lock_ribbons.h"
#include "render/edges.h"

#include <stdlib.h>

static mane_status check_paint(const mane_lock_paint *paint, mane_error *error) {
    MN_REQUIRE(paint->texels, error);
    MN_TRY(mn_check_range("the paint's length", paint->length, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(mn_check_range("the paint's width", paint->width, 1, MANE_MAX_PICTURE_SIDE, error));
    return mn_check_range("the paint's span", paint->span, 1e-9, MANE_MAX_PICTURE_REACH, error);
}

static mane_status take_set(mn_lock_set *set, const mane_drawn_locks *locks,
                            const mn_camera *camera, mane_simd simd, mane_error *error) {
    MN_REQUIRE(locks->strands, error);
    MN_TRY(mn_take_strands(&set->strands, locks->strands, error));
    MN_TRY(mn_take_lock_look(&set->look, locks->look, error));
    MN_TRY(mn_check_vector("the locks' middle", locks->middle, MANE_MAX_PICTURE_REACH, error));
    box bounds = box_of(set->strands.points, mn_point_count(&set->strands));
    MN_TRY(mn_check_vector("a corner of the locks' bounds",
                           v3_max(bounds.high, v3_scale(bounds.low, -1)), MANE_MAX_PICTURE_REACH,
                           error));
    set->drawn = *locks;
    set->ribbons = (mane_lock_ribbons_def){
        .size = sizeof set->ribbons,
        .subdivisions = MN_LOCK_PIECES,
        .strands = &set->strands,
        .width = set->look.width,
        .tip_length = set->look.tip_length,
        .root_fade = set->look.root_fade,
        .facing = v3_unit_or(set->look.facing, v3_scale(camera->forward, -1)),
        .simd = simd};
    return locks->paint ? check_paint(locks->paint, error) : MANE_OK;
}

// Takes a lock's vertices into view.
static mn_lock lock_of(const mn_lock_set *set, uint32_t strand, mane_lock_vertex *vertices,
                       const mn_camera *camera) {
    vec3 facing = set->ribbons.facing;
    float height = v3_dot(set->strands.points[set->strands.offsets[strand]], facing);
    mn_lock lock = {.set = set,
                    .strand = strand,
                    .front = set->drawn.front ? set->drawn.front[strand]
                                              : height > v3_dot(set->drawn.middle, facing),
                    .height = height,
                    .width = mn_lock_width(&set->ribbons, strand),
                    .vertices = vertices,
                    .vertex_count = mn_lock_vertex_count(&set->ribbons, strand),
                    .pixels = box_empty()};
    vec3 corners[3];
    for (uint32_t i = 0; i < lock.vertex_count; i++) {
        corners[i % 3] = vertices[i].position = mn_to_view(camera, vertices[i].position);
        if (i >= 2)
            lock.pixels = box_union(lock.pixels, mn_pixel_bounds(camera, corners));
    }
    return lock;
}

static int topmost_first(const void *first, const void *second) {
    const mn_lock *a = first, *b = second;
    if (a->set != b->set)
        return a->set > b->set ? -1 : 1;
    if (a->front != b->front)
        return a->front ? -1 : 1;
    if (a->height != b->height)
        return a->height > b->height ? -1 : 1;
    return (a->strand < b->strand) - (a->strand > b->strand);
}

mane_status mn_gather_locks(mn_locks *all, const mn_scene *scene, mn_workspace *workspace,
                            mane_error *error) {
    mn_lock_set *sets = MN_BORROW(workspace, mn_lock_set, scene->lock_set_count);
    if (!sets)
        return MN_OUT_OF_MEMORY(error);
    size_t lock_count = 0, vertex_count = 0;
    for (uint32_t i = 0; i < scene->lock_set_count; i++) {
        size_t count;
        MN_REQUIRE(scene->locks, error);
        MN_TRY(take_set(&sets[i], &scene->locks[i], &scene->camera, workspace->simd, error));
        MN_TRY(mane_lock_ribbons(&sets[i].ribbons, NULL, 0, &count, error));
        lock_count += sets[i].strands.count;
        vertex_count += count;
    }
    *all = (mn_locks){0, MN_BORROW(workspace, mn_lock, lock_count)};
    mane_lock_vertex *vertices = MN_BORROW(workspace, mane_lock_vertex, vertex_count);
    if (!all->locks || !vertices)
        return MN_OUT_OF_MEMORY(error);
    for (const mn_lock_set *set = sets; set < sets + scene->lock_set_count; set++) {
        MN_WIDE_PICK(mn_sweep_locks, workspace->simd)(&set->ribbons, vertices);
        for (uint32_t strand = 0; strand < set->strands.count; strand++) {
            all->locks[all->count] = lock_of(set, strand, vertices, &scene->camera);
            vertices += all->locks[all->count++].vertex_count;
        }
    }
    qsort(all->locks, all->count, sizeof *all->locks, topmost_first);
    return MANE_OK;
}
