#include "photoshop.h"

#include "files.h"
#include "yaml_reader.h"

#include <zlib.h>

enum { MOST_FILE_BYTES = 1 << 30 };

static bool unzip(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t size) {
    uLongf unpacked = size;
    return uncompress(bytes, &unpacked, packed, packed_size) == Z_OK && unpacked == size;
}

struct node *photoshop_parse(struct arena *arena, const char *path, const uint8_t *bytes,
                             size_t size, struct psd_rig *rig) {
    return psd_rig_open(rig, (struct layered_file){arena, path, document_set}, unzip, bytes, size);
}

struct node *photoshop_read(struct arena *arena, const char *path, struct psd_rig *rig) {
    size_t size;
    const char *bytes = read_file(arena, path, MOST_FILE_BYTES, &size);
    return bytes ? photoshop_parse(arena, path, (const uint8_t *)bytes, size, rig) : NULL;
}
