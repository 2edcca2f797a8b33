#include "formats/ogawa.h"

#include "base/error.h"

enum { TOP = 2, ABOUT = 3, SAMPLINGS = 4, METADATA = 5 }; // in the root group
enum { PATIENCE = 256 };                                  // times the file's size

static void find_damage(mn_archive *archive, const char *damage) {
    archive->damage = archive->damage ? archive->damage : damage;
}

bool mn_spend(mn_archive *archive, uint64_t bytes) {
    if (bytes > archive->patience)
        find_damage(archive, "its parts refer to each other without end");
    else
        archive->patience -= bytes;
    return !archive->damage;
}

// A count at `offset`, and that many items after it.
static mn_source block_at(mn_archive *archive, uint64_t offset, size_t item_size) {
    mn_source file = {archive->data, archive->size, false};
    mn_take_bytes(&file, offset, 1);
    const uint8_t *count = mn_take_bytes(&file, 1, 8);
    const uint8_t *items = count ? mn_take_bytes(&file, load_u64(count), item_size) : NULL;
    if (offset && !items)
        find_damage(archive, "it is truncated, or a block lies past its end");
    if (!offset || !items)
        return (mn_source){0};
    return (mn_source){items, (size_t)(file.at - items), false};
}

static mn_source data_at(mn_archive *archive, uint64_t reference) {
    if (reference && !(reference & OGAWA_DATA))
        find_damage(archive, "a group stands where data should");
    return block_at(archive, reference & ~OGAWA_DATA, 1);
}

static uint64_t reference_in(mn_archive *archive, uint64_t group, uint64_t index) {
    mn_source references = block_at(archive, group, 8);
    if (index < references.left / 8)
        return load_u64(references.at + 8 * index);
    find_damage(archive, "a group lacks a part");
    return 0;
}

// An object and a compound both end with the headers of what they hold.
static mn_source headers_in(mn_archive *archive, uint64_t group) {
    mn_source references = block_at(archive, group, 8);
    uint64_t last = references.left ? load_u64(references.at + references.left - 8) : 0;
    return data_at(archive, last & OGAWA_DATA ? last : 0);
}

static uint32_t take_sized(mn_source *source, size_t width) {
    const uint8_t *at = mn_take_bytes(source, 1, width);
    return !at ? 0 : width == 1 ? *at : width == 2 ? load_u16(at) : load_u32(at);
}

static mn_word take_word(mn_source *source, size_t width) {
    uint32_t size = take_sized(source, width);
    const uint8_t *at = mn_take_bytes(source, size, 1);
    return at ? (mn_word){(const char *)at, size} : (mn_word){"", 0};
}

static bool is_whole(mn_archive *archive, const mn_source *headers) {
    if (headers->short_of_bytes)
        find_damage(archive, "a header is cut short");
    return !archive->damage;
}

mane_status mn_check_archive(const mn_archive *archive, mane_error *error) {
    if (archive->damage)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the Alembic file is damaged: %s",
                       archive->damage);
    return MANE_OK;
}

mane_status mn_open_archive(mn_archive *archive, const uint8_t *data, size_t size,
                            mane_error *error) {
    if (size >= 4 && memcmp(data, "\x89HDF", 4) == 0)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "this is an old Alembic file with HDF5 inside; export it again as Ogawa, or "
                       "run abcconvert -toOgawa on it");
    if (memcmp(data, "Ogawa", size < 5 ? size : 5) != 0)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the file does not start with Ogawa, the signature of an Alembic file");
    MN_TRY(mn_check_extent("header", OGAWA_HEADER_SIZE, size, error));
    if (data[5] != 0xff)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the program that wrote this Alembic file has not finished it");
    *archive = (mn_archive){data, size, .patience = PATIENCE * (uint64_t)size};
    uint64_t root = load_u64(data + 8);
    archive->top = reference_in(archive, root, TOP);
    archive->samplings = data_at(archive, reference_in(archive, root, SAMPLINGS));
    mn_source about = data_at(archive, reference_in(archive, root, ABOUT));
    archive->about = (mn_word){(const char *)about.at, about.left};
    mn_source table = data_at(archive, reference_in(archive, root, METADATA));
    for (size_t i = 1; table.left && is_whole(archive, &table) && i < OGAWA_INLINE; i++)
        archive->metadata[i] = take_word(&table, 1);
    return mn_check_archive(archive, error);
}

mn_word mn_metadata_value(mn_word metadata, const char *key) {
    size_t length = strlen(key);
    for (size_t start = 0, end = 0; start < metadata.size; start = ++end) {
        while (end < metadata.size && metadata.at[end] != ';')
            end++;
        const char *pair = metadata.at + start;
        if (end - start > length && pair[length] == '=' && memcmp(pair, key, length) == 0)
            return (mn_word){pair + length + 1, end - start - length - 1};
    }
    return (mn_word){"", 0};
}

mn_children mn_children_of(mn_archive *archive, uint64_t object) {
    mn_source headers = headers_in(archive, object);
    headers.left = headers.left > OGAWA_HASHES_SIZE ? headers.left - OGAWA_HASHES_SIZE : 0;
    return (mn_children){object, 1, headers};
}

bool mn_next_child(mn_archive *archive, mn_children *children, mn_node *child) {
    mn_source *headers = &children->headers;
    size_t before = headers->left;
    if (!before)
        return false;
    child->name = take_word(headers, 4);
    uint32_t index = take_sized(headers, 1);
    child->metadata = index == OGAWA_INLINE ? take_word(headers, 4) : archive->metadata[index];
    child->group = reference_in(archive, children->group, children->next++);
    return is_whole(archive, headers) && mn_spend(archive, before - headers->left);
}

mn_property mn_properties_of(mn_archive *archive, uint64_t object) {
    return (mn_property){.group = object ? reference_in(archive, object, 0) : 0};
}

static mn_property take_property(mn_source *headers, mn_word *name) {
    uint32_t bits = mn_take_u32(headers), type = bits >> OGAWA_TYPE_AT & 15;
    size_t width = (size_t)1 << u_min(bits >> OGAWA_WIDTH_AT & 3, 2);
    mn_property found = {.kind = u_min(bits & 3, OGAWA_ARRAY),
                         .type = (mn_type)u_min(type, MN_TEXT),
                         .extent = bits >> OGAWA_EXTENT_AT & 255};
    if (found.kind != OGAWA_COMPOUND) {
        found.sample_count = take_sized(headers, width);
        if (bits & OGAWA_HAS_CHANGES) {
            found.first_change = take_sized(headers, width);
            found.last_change = take_sized(headers, width);
        } else if (!(bits & OGAWA_CONSTANT) && found.sample_count) {
            found.first_change = 1;
            found.last_change = found.sample_count - 1;
        }
        found.sampling = bits & OGAWA_HAS_SAMPLING ? take_sized(headers, width) : 0;
    }
    *name = take_word(headers, width);
    if ((bits >> OGAWA_METADATA_AT & 255) == OGAWA_INLINE)
        take_word(headers, width);
    return found;
}

mn_property mn_member(mn_archive *archive, mn_property compound, const char *name) {
    mn_source headers = headers_in(archive, compound.kind == OGAWA_COMPOUND ? compound.group : 0);
    for (uint64_t index = 0; headers.left; index++) {
        mn_word its_name;
        mn_property member = take_property(&headers, &its_name);
        if (!is_whole(archive, &headers) || !mn_spend(archive, 4))
            break;
        if (its_name.size == strlen(name) && memcmp(its_name.at, name, its_name.size) == 0) {
            member.group = reference_in(archive, compound.group, index);
            return member;
        }
    }
    return (mn_property){0};
}

uint32_t mn_most_samplings(const mn_archive *archive) {
    enum { SMALLEST = 24 }; // bytes
    return (uint32_t)fmin((double)archive->samplings.left / SMALLEST, UINT32_MAX);
}

mn_sampling mn_sampling_of(mn_archive *archive, uint32_t index) {
    mn_source samplings = archive->samplings;
    for (uint32_t i = 0; samplings.left && mn_spend(archive, i > 0); i++) {
        mn_take_u32(&samplings);
        const uint8_t *cycle = mn_take_bytes(&samplings, 1, 8);
        uint32_t count = mn_take_u32(&samplings);
        const uint8_t *times = mn_take_bytes(&samplings, count, 8);
        if (!times || !cycle || !count)
            break;
        if (i == index)
            return (mn_sampling){times, count, load_f64(cycle)};
    }
    return (mn_sampling){0};
}

double mn_time_in(mn_archive *archive, mn_sampling sampling, uint32_t sample) {
    if (sampling.count) {
        bool is_list = sampling.cycle >= OGAWA_LIST_OF_TIMES;
        size_t place = is_list ? u_min(sample, sampling.count - 1) : sample % sampling.count;
        uint32_t cycles = is_list ? 0 : sample / sampling.count;
        double time = load_f64(sampling.times + 8 * place) + sampling.cycle * cycles;
        if (fabs(time) <= 1e9)
            return time;
    }
    find_damage(archive, "a property's times are missing or are not numbers");
    return 0;
}

double mn_sample_time(mn_archive *archive, mn_property property, uint32_t sample) {
    return mn_time_in(archive, mn_sampling_of(archive, property.sampling), sample);
}

uint32_t mn_sample_at(mn_archive *archive, mn_property property, double time, double *share) {
    *share = 0;
    if (!property.last_change || property.sample_count < 2)
        return 0;
    uint32_t low = 0, high = property.sample_count - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(mn_sample_time(archive, property, middle) <= time ? &low : &high) = middle;
    }
    double before = mn_sample_time(archive, property, low);
    double span = mn_sample_time(archive, property, high) - before;
    if (time - before > (1 - OGAWA_SNAP) * span)
        return high;
    *share = time - before > OGAWA_SNAP * span && span > 0 ? (time - before) / span : 0;
    return low;
}

mn_values mn_read_sample(mn_archive *archive, mn_property property, uint32_t sample) {
    if (!property.sample_count)
        return (mn_values){0};
    uint64_t slot = 0;
    if (property.last_change && sample >= property.first_change)
        slot = (uint64_t)u_min(sample, property.last_change) - property.first_change + 1;
    slot *= property.kind == OGAWA_ARRAY ? 2 : 1; // An array's dimensions follow its values.
    mn_source block = data_at(archive, reference_in(archive, property.group, slot));
    if (!mn_take_bytes(&block, 1, OGAWA_DIGEST_SIZE))
        return (mn_values){0};
    return (mn_values){block.at, block.left / mn_size_of(property.type), property.type};
}
