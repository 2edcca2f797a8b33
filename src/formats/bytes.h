// Little-endian numbers in and out of files, at any alignment and on any processor.
#ifndef MN_BYTES_H
#define MN_BYTES_H

#include "base/vector.h"

#include <mane/formats.h>
#include <string.h>

static inline uint32_t load_u16(const uint8_t *at) { return at[0] | (uint32_t)at[1] << 8; }
static inline uint32_t load_u32(const uint8_t *at) { return load_u16(at) | load_u16(at + 2) << 16; }

static inline uint64_t load_u64(const uint8_t *at) {
    return load_u32(at) | (uint64_t)load_u32(at + 4) << 32;
}

static inline double load_f64(const uint8_t *at) {
    uint64_t bits = load_u64(at);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float load_f32(const uint8_t *at) {
    uint32_t bits = load_u32(at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline vec3 load_vec3(const uint8_t *at) {
    return v3(load_f32(at), load_f32(at + 4), load_f32(at + 8));
}

// Refuses a file of `size` bytes whose `part`, such as "header", would end at byte `end`.
mane_status mn_check_extent(const char *part, uint64_t end, size_t size, mane_error *error);

// Bytes being read. Past their end it gives zeros, and remembers that it has.
typedef struct mn_source {
    const uint8_t *at;
    size_t left;
    bool short_of_bytes;
} mn_source;

// The next `count` items of `size` bytes, or NULL.
const uint8_t *mn_take_bytes(mn_source *source, uint64_t count, size_t size);
uint32_t mn_take_u32(mn_source *source);
float mn_take_f32(mn_source *source);
vec3 mn_take_vec3(mn_source *source);
// Floats or integers of four bytes each. With NULL, nothing is taken.
void mn_take_words(mn_source *source, void *words, size_t count);

// Gathers small writes into large ones. After a failure it drops the rest, so that a format need
// not check each write. With no function to write with, it only counts.
typedef struct mn_sink {
    mane_writer writer;
    bool failed;
    uint64_t flushed;
    size_t used;
    uint8_t buffer[8192];
} mn_sink;

static inline uint64_t mn_sink_size(const mn_sink *sink) { return sink->flushed + sink->used; }
void mn_sink_flush(mn_sink *sink);
// Flushes it, and fails if any write did.
mane_status mn_sink_close(mn_sink *sink, mane_error *error);
void mn_put_bytes(mn_sink *sink, const void *bytes, size_t size);
// Room for a few bytes, which the caller fills.
uint8_t *mn_put_blank(mn_sink *sink, size_t size);
void mn_put_u8(mn_sink *sink, uint32_t value);
void mn_put_u16(mn_sink *sink, uint32_t value);
void mn_put_u32(mn_sink *sink, uint32_t value);
void mn_put_u64(mn_sink *sink, uint64_t value);
void mn_put_f64(mn_sink *sink, double value);
void mn_put_f32(mn_sink *sink, float value);
void mn_put_vec3(mn_sink *sink, vec3 value);
// Floats or integers of four bytes each. With NULL, nothing is put.
void mn_put_words(mn_sink *sink, const void *words, size_t count);

#endif
