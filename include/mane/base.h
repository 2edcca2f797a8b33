// What every part of Mane shares: vectors, errors, memory and threads.
//
// - Units are SI. Space is right-handed, with Y up.
// - A struct that starts with `size` is a def. Get one from its mane_default_...() function and
//   change the fields that you need. Zero is a real value, never "default".
// - A def may gain fields at its end. Copy one that Mane owns with its ..._copy function, and not
//   with `*`. Any other struct never changes, unless its comment says so.
// - A field's comment reads "meaning, unit: range; default".
// - A call that can fail returns a mane_status, fills `error` unless that is NULL, and leaves its
//   object as it was. NaN, infinity and values out of range are refused.
// - A buffer comes with its `capacity`, in items. One that is too short is refused, unless the call
//   also gives the count, so that you can ask for that first.
// - What you point to stays yours. Mane copies what it keeps, so that you may free it when the call
//   returns. Only the `context` of an allocator or of tasks must last as long as the object does.
// - What a call makes through a pointer to a pointer is yours, to destroy. A pointer that a call
//   returns is the object's: never free it, and see that call for how long it is valid.
// - Mane has no global state. Use a world, with all that is in it, from one thread at a time, and
//   likewise any other object. Calls with `_read_` in their names may overlap each other.
#ifndef MANE_BASE_H
#define MANE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MANE_VERSION "0.1.0"
#define MANE_VERSION_NUMBER 100 // 10,000 × major + 100 × minor + patch

#ifdef __cplusplus
#define MANE_LINKAGE extern "C"
#else
#define MANE_LINKAGE extern
#endif
#ifdef __GNUC__
#define MANE_API MANE_LINKAGE __attribute__((visibility("default")))
#else
#define MANE_API MANE_LINKAGE
#endif

// The MANE_VERSION_NUMBER of the library that is running. A program works with any that is at least
// that of the headers it was built with.
MANE_API uint32_t mane_version(void);

// Declares `type name(void)`, which returns the defaults, and `type type_copy(const type *)`. Both
// give the def the caller's own sizeof, so that it can gain fields without breaking a compiled
// program. Bindings from other languages call name_into.
#define MANE_DEFAULT(type, name)                                                                   \
    MANE_API void name##_into(void *def, size_t size);                                             \
    static inline type name(void) {                                                                \
        type def;                                                                                  \
        name##_into(&def, sizeof def);                                                             \
        return def;                                                                                \
    }                                                                                              \
    static inline type type##_copy(const type *from) {                                             \
        type def = name();                                                                         \
        memcpy(&def, from, from->size < sizeof def ? from->size : sizeof def);                     \
        def.size = sizeof def;                                                                     \
        return def;                                                                                \
    }

typedef struct mane_vec2 {
    float x, y;
} mane_vec2;

// A point, a direction, or a linear RGB colour.
typedef struct mane_vec3 {
    float x, y, z;
} mane_vec3;

// A place in a world too large for floats.
typedef struct mane_dvec3 {
    double x, y, z;
} mane_dvec3;

// A rotation. {0, 0, 0, 1} is none.
typedef struct mane_quat {
    float x, y, z, w;
} mane_quat;

// An affine map, by columns: p goes to p.x * x + p.y * y + p.z * z + origin.
typedef struct mane_affine {
    mane_vec3 x, y, z, origin;
} mane_affine;

// A line of sight.
typedef struct mane_ray {
    mane_dvec3 origin;   // in the world, m
    mane_vec3 direction; // of any length but zero
} mane_ray;

// 8-bit sRGB, with straight alpha.
typedef struct mane_rgba {
    uint8_t r, g, b, a;
} mane_rgba;

typedef enum mane_status {
    MANE_OK = 0,
    MANE_ERROR_ARGUMENT, // a value is missing, not finite or out of range
    MANE_ERROR_MEMORY,   // the allocator returned NULL
    MANE_ERROR_FORMAT,   // the data is damaged, or not what it claims to be
    MANE_ERROR_LIMIT,    // the input is past one of the MANE_MAX_... limits
    MANE_ERROR_BUSY,     // a step has been started and not finished
    MANE_ERROR_WRITE,    // the caller's write function failed
} mane_status;

typedef struct mane_error {
    mane_status status; // what the call returned
    char message[252];  // one sentence that names the cause, with no capital or full stop
} mane_error;

// The host's memory. With both functions NULL, Mane uses the C library's.
typedef struct mane_allocator {
    void *(*allocate)(void *context, size_t size); // aligned as malloc's is; NULL when out
    void (*release)(void *context, void *memory, size_t size); // with the size that was asked for
    void *context;                                             // handed to both
} mane_allocator;

// The host's task system. With both functions NULL, Mane starts a pool of its own.
typedef struct mane_tasks {
    // Arranges for run(job) to be called `count` times, on any threads and in any order, even
    // one after another or before it returns. What it returns is handed to `finish`.
    void *(*start)(void *context, void (*run)(void *job), void *job, uint32_t count);
    // Returns once all of those calls have. While it waits, it must not call into the same world.
    void (*finish)(void *context, void *started);
    void *context; // handed to both
} mane_tasks;

#define MANE_MAX_THREADS 256

// The instructions that kernels run on. Every choice gives the same bits.
typedef enum mane_simd {
    MANE_SIMD_BEST = 0, // the fastest that this processor has
    MANE_SIMD_SCALAR,
    MANE_SIMD_SSE2,
    MANE_SIMD_AVX2,
    MANE_SIMD_WASM,   // WebAssembly's, and the only one in such a build
    MANE_SIMD_NEON,   // 64-bit ARM's
    MANE_SIMD_AVX512, // for the solver, with AVX2 for the rest
} mane_simd;

// Whether this build and this processor can run `simd`.
MANE_API bool mane_simd_supported(mane_simd simd);

#endif
