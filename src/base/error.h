// Reporting failures, and checking what callers hand in.
#ifndef MN_ERROR_H
#define MN_ERROR_H

#include <mane/base.h>

// Has the compiler check a function's arguments as printf's. To MinGW's gcc, plain `printf` is
// Microsoft's old one, with no %zu.
#if defined(__clang__)
#define MN_LIKE_PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))
#elif defined(__GNUC__)
#define MN_LIKE_PRINTF(at) __attribute__((format(gnu_printf, (at), (at) + 1)))
#else
#define MN_LIKE_PRINTF(at)
#endif

MN_LIKE_PRINTF(3)
void mn_describe(mane_error *error, mane_status status, const char *format, ...);

// Fills `error` and is worth `status`.
#define MN_FAIL(error, status, ...) (mn_describe(error, status, __VA_ARGS__), (status))
#define MN_OUT_OF_MEMORY(error) MN_FAIL(error, MANE_ERROR_MEMORY, "out of memory")

// Returns from the calling function if `call` failed.
#define MN_TRY(call)                                                                               \
    do {                                                                                           \
        mane_status tried = (call);                                                                \
        if (tried != MANE_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

// Returns from the calling function if a pointer that it needs is NULL.
#define MN_REQUIRE(pointer, error)                                                                 \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%s is NULL", #pointer);                    \
    } while (0)

mane_status mn_check_range(const char *name, double value, double low, double high,
                           mane_error *error);
// Each component must lie within ±limit.
mane_status mn_check_vector(const char *name, mane_vec3 value, double limit, mane_error *error);
// A place in the world, which is kept in doubles.
mane_status mn_check_place(const char *name, mane_dvec3 place, mane_error *error);
// Each channel must lie from 0 to `most`.
mane_status mn_check_color(const char *name, mane_vec3 color, double most, mane_error *error);

// Refuses a caller's buffer that has room for fewer than `count` items, such as "points".
mane_status mn_check_capacity(const char *items, size_t count, size_t capacity, mane_error *error);

// Defines the library's side of MANE_DEFAULT; the arguments after `name` initialise the def.
#define MN_DEFINE_DEFAULT(type, name, ...)                                                         \
    void name##_into(void *def, size_t size) {                                                     \
        mn_give_def(def, size, &(type){.size = sizeof(type), __VA_ARGS__}, sizeof(type));          \
    }
void mn_give_def(void *def, size_t size, const void *defaults, size_t full_size);

// Lays the caller's def, which may be an older and shorter one or NULL, over `full`, which holds
// the defaults.
mane_status mn_take_def(void *full, const void *given, const char *type, mane_error *error);

#endif
