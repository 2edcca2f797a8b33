// Numbers of whatever type a file says that they have.
#ifndef MN_NUMBERS_H
#define MN_NUMBERS_H

#include "formats/bytes.h"

// In Alembic's order.
typedef enum mn_type {
    MN_BOOL,
    MN_U8,
    MN_I8,
    MN_U16,
    MN_I16,
    MN_U32,
    MN_I32,
    MN_U64,
    MN_I64,
    MN_F16,
    MN_F32,
    MN_F64,
    MN_TEXT,
    MN_TYPE_COUNT
} mn_type;

static inline size_t mn_size_of(mn_type type) {
    static const uint8_t sizes[MN_TYPE_COUNT] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 1};
    return sizes[type];
}

static inline double load_f16(const uint8_t *at) {
    uint32_t bits = load_u16(at), fraction = bits & 1023;
    int exponent = (int)(bits >> 10 & 31);
    double size = exponent == 31 ? INFINITY
                  : exponent     ? ldexp(fraction + 1024, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static inline double load_number(const uint8_t *at, mn_type type) {
    switch (type) {
    case MN_F32:
        return load_f32(at);
    case MN_F64:
        return load_f64(at);
    case MN_F16:
        return load_f16(at);
    case MN_I8:
        return (int8_t)*at;
    case MN_U16:
        return load_u16(at);
    case MN_I16:
        return (int16_t)load_u16(at);
    case MN_U32:
        return load_u32(at);
    case MN_I32:
        return (int32_t)load_u32(at);
    case MN_U64:
        return (double)load_u64(at);
    case MN_I64:
        return (double)(int64_t)load_u64(at);
    default:
        return *at;
    }
}

// Whether it is a whole number from 0 to `most`.
static inline bool is_count(double number, double most) {
    return number >= 0 && number <= most && number == floor(number);
}

#endif
