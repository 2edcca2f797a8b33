#include "formats/bytes.h"

#include "base/error.h"

mane_status mn_check_extent(const char *part, uint64_t end, size_t size, mane_error *error) {
    if (end <= size)
        return MANE_OK;
    unsigned long long missing = end - size;
    return MN_FAIL(error, MANE_ERROR_FORMAT,
                   "the file is truncated: it ends %llu byte%s before the end of its %s", missing,
                   missing == 1 ? "" : "s", part);
}

const uint8_t *mn_take_bytes(mn_source *source, uint64_t count, size_t size) {
    source->short_of_bytes |= !source->at || count > source->left / size;
    if (source->short_of_bytes)
        return NULL;
    const uint8_t *bytes = source->at;
    source->at += count * size;
    source->left -= (size_t)count * size;
    return bytes;
}

uint32_t mn_take_u32(mn_source *source) {
    const uint8_t *bytes = mn_take_bytes(source, 1, 4);
    return bytes ? load_u32(bytes) : 0;
}

float mn_take_f32(mn_source *source) {
    const uint8_t *bytes = mn_take_bytes(source, 1, 4);
    return bytes ? load_f32(bytes) : 0;
}

vec3 mn_take_vec3(mn_source *source) {
    const uint8_t *bytes = mn_take_bytes(source, 3, 4);
    return bytes ? load_vec3(bytes) : v3(0, 0, 0);
}

void mn_take_words(mn_source *source, void *words, size_t count) {
    for (size_t i = 0; words && i < count; i++)
        memcpy((char *)words + 4 * i, &(uint32_t){mn_take_u32(source)}, 4);
}

static void pass_on(mn_sink *sink, const void *bytes, size_t size) {
    if (size && !sink->failed && sink->writer.write)
        sink->failed = !sink->writer.write(sink->writer.context, bytes, size);
    sink->flushed += size;
}

void mn_sink_flush(mn_sink *sink) {
    pass_on(sink, sink->buffer, sink->used);
    sink->used = 0;
}

mane_status mn_sink_close(mn_sink *sink, mane_error *error) {
    mn_sink_flush(sink);
    return sink->failed ? MN_FAIL(error, MANE_ERROR_WRITE, "the file could not be written")
                        : MANE_OK;
}

uint8_t *mn_put_blank(mn_sink *sink, size_t size) {
    if (sink->used + size > sizeof sink->buffer)
        mn_sink_flush(sink);
    sink->used += size;
    return sink->buffer + sink->used - size;
}

void mn_put_bytes(mn_sink *sink, const void *bytes, size_t size) {
    if (size > sizeof sink->buffer) {
        mn_sink_flush(sink);
        pass_on(sink, bytes, size);
        return;
    }
    if (size)
        memcpy(mn_put_blank(sink, size), bytes, size);
}

static void put_integer(mn_sink *sink, uint32_t value, size_t size) {
    uint8_t *at = mn_put_blank(sink, size);
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

void mn_put_u8(mn_sink *sink, uint32_t value) { put_integer(sink, value, 1); }
void mn_put_u16(mn_sink *sink, uint32_t value) { put_integer(sink, value, 2); }
void mn_put_u32(mn_sink *sink, uint32_t value) { put_integer(sink, value, 4); }

void mn_put_u64(mn_sink *sink, uint64_t value) {
    mn_put_u32(sink, (uint32_t)value);
    mn_put_u32(sink, (uint32_t)(value >> 32));
}

void mn_put_f64(mn_sink *sink, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mn_put_u64(sink, bits);
}

void mn_put_words(mn_sink *sink, const void *words, size_t count) {
    for (size_t i = 0; words && i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)words + 4 * i, sizeof bits);
        put_integer(sink, bits, 4);
    }
}

void mn_put_f32(mn_sink *sink, float value) { mn_put_words(sink, &value, 1); }
void mn_put_vec3(mn_sink *sink, vec3 value) { mn_put_words(sink, &value, 3); }
