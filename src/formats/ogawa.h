// Alembic's container: a tree of objects, each with a tree of properties that are sampled in time.
// Damage is remembered in the archive, and whatever lies behind it reads as empty.
#ifndef MN_OGAWA_H
#define MN_OGAWA_H

#include "formats/numbers.h"
#include "formats/text.h"

#define OGAWA_DATA (UINT64_C(1) << 63) // set in a reference to a data block, and clear for a group
#define OGAWA_LIST_OF_TIMES (DBL_MAX / 32) // in place of a cycle's length
#define OGAWA_SNAP 1e-4                    // of a frame: times are often rounded to floats
enum { OGAWA_HEADER_SIZE = 16, OGAWA_DIGEST_SIZE = 16, OGAWA_HASHES_SIZE = 32 };
enum { OGAWA_INLINE = 255 }; // in place of an index into the table of metadata

// The fields of the word that starts a property's header.
enum { OGAWA_COMPOUND, OGAWA_SCALAR, OGAWA_ARRAY };
enum { OGAWA_WIDTH_AT = 2, OGAWA_TYPE_AT = 4, OGAWA_EXTENT_AT = 12, OGAWA_METADATA_AT = 20 };
enum { OGAWA_HAS_SAMPLING = 256, OGAWA_HAS_CHANGES = 512, OGAWA_CONSTANT = 2048 };

typedef struct mn_archive {
    const uint8_t *data;
    size_t size;
    const char *damage; // the first that was found, or NULL
    uint64_t patience;  // bytes of headers that may still be read: shared blocks could loop
    uint64_t top;       // the object
    mn_source samplings;
    mn_word about; // the metadata of the whole
    mn_word metadata[OGAWA_INLINE];
} mn_archive;

mane_status mn_open_archive(mn_archive *archive, const uint8_t *data, size_t size,
                            mane_error *error);
mane_status mn_check_archive(const mn_archive *archive, mane_error *error);
// Uses up patience. False once the archive is damaged.
bool mn_spend(mn_archive *archive, uint64_t bytes);

// The value of a key in metadata, or an empty word.
mn_word mn_metadata_value(mn_word metadata, const char *key);

typedef struct mn_node {
    mn_word name, metadata;
    uint64_t group;
} mn_node;

// Goes through an object's children.
typedef struct mn_children {
    uint64_t group, next;
    mn_source headers;
} mn_children;

mn_children mn_children_of(mn_archive *archive, uint64_t object);
bool mn_next_child(mn_archive *archive, mn_children *children, mn_node *child);

// All zeros is one that is not there.
typedef struct mn_property {
    uint64_t group;
    uint32_t kind;
    mn_type type;
    uint32_t extent;
    uint32_t sample_count, first_change, last_change, sampling;
} mn_property;

// The compound that holds an object's properties.
mn_property mn_properties_of(mn_archive *archive, uint64_t object);
mn_property mn_member(mn_archive *archive, mn_property compound, const char *name);

// Times that repeat after a cycle, or a plain list of them.
typedef struct mn_sampling {
    const uint8_t *times;
    uint32_t count; // 0 if it is missing
    double cycle;
} mn_sampling;

// No sampling that can be read has this index or a higher one.
uint32_t mn_most_samplings(const mn_archive *archive);
mn_sampling mn_sampling_of(mn_archive *archive, uint32_t index);
double mn_time_in(mn_archive *archive, mn_sampling sampling, uint32_t sample);

// Of a property that has samples.
double mn_sample_time(mn_archive *archive, mn_property property, uint32_t sample);
// The last sample that is not after `time`, or the first; and how far it is from there to the next.
uint32_t mn_sample_at(mn_archive *archive, mn_property property, double time, double *share);

typedef struct mn_values {
    const uint8_t *at;
    size_t count; // of numbers, not of elements
    mn_type type;
} mn_values;

mn_values mn_read_sample(mn_archive *archive, mn_property property, uint32_t sample);

static inline double mn_value(mn_values values, size_t index) {
    return load_number(values.at + index * mn_size_of(values.type), values.type);
}

#endif
