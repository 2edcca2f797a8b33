// Checking and counting the ribbons of locks.
#include "geometry/lock_ribbons.h"

#include "base/error.h"

MN_DEFINE_DEFAULT(mane_lock_ribbons_def, mane_default_lock_ribbons_def, .subdivisions = 2,
                  .width = 0.07f, .tip_length = 0.1f, .root_fade = 0.03f, .facing = {0, 0, 1})

static mane_status check_def(const mane_lock_ribbons_def *def, mane_error *error) {
    MN_REQUIRE(def->strands, error);
    MN_TRY(mn_check_range("subdivisions", def->subdivisions, 1, MANE_MAX_SUBDIVISIONS, error));
    MN_TRY(mn_check_range("the locks' width", def->width, 0, 1e6, error));
    MN_TRY(mn_check_range("the locks' tip_length", def->tip_length, 1e-6, 1e6, error));
    MN_TRY(mn_check_range("root_fade", def->root_fade, 0, 1e6, error));
    return mn_check_range("the length of facing", v3_length(def->facing), 1e-9, 1e12, error);
}

mane_status mane_lock_ribbons(const mane_lock_ribbons_def *def, mane_lock_vertex *vertices,
                              size_t capacity, size_t *count, mane_error *error) {
    mane_lock_ribbons_def full = mane_default_lock_ribbons_def();
    mane_strands strands;
    MN_TRY(mn_take_def(&full, def, "lock_ribbons_def", error));
    MN_TRY(check_def(&full, error));
    MN_TRY(mn_take_simd(&full.simd, full.simd, error));
    MN_TRY(mn_take_strands(&strands, full.strands, error));
    full.strands = &strands;
    full.facing = v3_unit(full.facing);

    uint64_t needed = 0;
    for (uint32_t i = 0; i < strands.count; i++)
        needed += mn_lock_vertex_count(&full, i);
    if (needed > UINT32_MAX)
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "the locks have %llu vertices, which is more than can be indexed",
                       (unsigned long long)needed);
    if (vertices && capacity < needed)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the locks have %zu vertices, and there is room for %zu", (size_t)needed,
                       capacity);
    if (vertices)
        MN_WIDE_PICK(mn_sweep_locks, full.simd)(&full, vertices);
    if (count)
        *count = (size_t)needed;
    return MANE_OK;
}
