// Builds Alembic files as other writers lay them out, which is unlike Mane's own: with one-byte
// counts, a table of metadata, and samples that are left out while nothing changes.
#ifndef TESTS_OGAWA_BUILDER_H
#define TESTS_OGAWA_BUILDER_H

#include "files.h"

enum { U8 = 1, I16 = 4, U32 = 5, I32 = 6, F32 = 10, F64 = 11, TEXT = 12 };
enum { PLAIN, XFORM, CURVES, INSTANCE }; // in the table of metadata
enum { MOST_PARTS = 16 };

static blob built;

// A compound's members, or an object's properties and children.
typedef struct parts {
    uint64_t references[MOST_PARTS];
    uint8_t headers[512];
    size_t count, size;
} parts;

static inline void start_archive(void) {
    built = (blob){.format = MANE_FORMAT_ALEMBIC};
    add_to_blob(&built, "Ogawa\xff\0\1\0\0\0\0\0\0\0\0", 16);
}

static inline uint64_t put_block(uint64_t count, size_t digest, const void *bytes, size_t size) {
    uint64_t at = built.size;
    add_to_blob(&built, &count, 8);
    add_to_blob(&built, (char[16]){0}, digest);
    add_to_blob(&built, bytes, size);
    return at;
}

static inline uint64_t put_data(size_t digest, const void *bytes, size_t size) {
    return put_block(digest + size, digest, bytes, size) | UINT64_C(1) << 63;
}

static inline void note(parts *to, const void *bytes, size_t size) {
    memcpy(to->headers + to->size, bytes, size);
    to->size += size;
}

static inline uint64_t put_parts(parts all, size_t hashes) {
    all.references[all.count++] = put_data(0, all.headers, all.size + hashes);
    return put_block(all.count, 0, all.references, 8 * all.count);
}

static inline void name_member(parts *to, const char *name, uint64_t group) {
    note(to, &(uint8_t){(uint8_t)strlen(name)}, 1);
    note(to, name, strlen(name));
    to->references[to->count++] = group;
}

// `values` holds `slots` samples. With more than one, they stand for samples 0 to 1, 2, 3 and so
// on, of the second time sampling, and the last for one more.
static inline void add_samples(parts *to, const char *name, bool is_array, uint32_t type,
                               uint32_t extent, const void *values, size_t size, uint8_t slots) {
    uint64_t blocks[MOST_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < slots; i++) {
        blocks[count++] = put_data(16, (const char *)values + i * size / slots, size / slots);
        if (is_array)
            blocks[count++] = UINT64_C(1) << 63;
    }
    note(to, &(uint32_t){(1u + is_array) | type << 4 | extent << 12 | (slots > 1 ? 768 : 2048)}, 4);
    note(to, slots > 1 ? (uint8_t[]){slots + 2, 2, slots, 1} : (uint8_t[]){1}, slots > 1 ? 4 : 1);
    name_member(to, name, put_block(count, 0, blocks, 8 * count));
}

#define VALUES(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define ADD_SCALAR(to, name, type, extent, ...)                                                    \
    add_samples(to, name, false, type, extent, __VA_ARGS__, 1)
#define ADD_ARRAY(to, name, type, extent, ...)                                                     \
    add_samples(to, name, true, type, extent, __VA_ARGS__, 1)

static inline void add_compound(parts *to, const char *name, parts members) {
    note(to, &(uint32_t){0}, 4);
    name_member(to, name, put_parts(members, 0));
}

// With no children yet. Its one property is the compound `name`, unless that is NULL.
static inline parts object_with(const char *name, parts members) {
    parts own = name ? (parts){0} : members;
    if (name)
        add_compound(&own, name, members);
    return (parts){{own.count ? put_parts(own, 0) : 0}, .count = 1};
}

static inline void adopt(parts *parent, const char *name, uint8_t kind, uint64_t child) {
    note(parent, &(uint32_t){(uint32_t)strlen(name)}, 4);
    note(parent, name, strlen(name));
    note(parent, &kind, 1);
    parent->references[parent->count++] = child;
}

static inline void add_child(parts *parent, const char *name, uint8_t kind, parts child) {
    adopt(parent, name, kind, put_parts(child, 32));
}

// Samples are at 1, 2, 3 and so on seconds.
static inline blob finish_archive(parts top) {
    static const char table[] =
        "\x17schema=AbcGeom_Xform_v3\x17schema=AbcGeom_Curve_v2\x0cisInstance=1";
    parts times = {0};
    for (int i = 0; i < 2; i++) {
        note(&times, &(uint32_t){1}, 4);
        note(&times, &(double){1}, 8);
        note(&times, &(uint32_t){1}, 4);
        note(&times, &(double){i}, 8);
    }
    uint64_t root[6] = {[2] = put_parts(top, 32)};
    root[4] = put_data(0, times.headers, times.size);
    root[5] = put_data(0, table, sizeof table - 1);
    uint64_t at = put_block(6, 0, root, sizeof root);
    memcpy(built.bytes + 8, &at, 8);
    return built;
}

#endif
