// One record of a Photoshop file's list of layers.
#ifndef SCENE_PSD_RECORD_H
#define SCENE_PSD_RECORD_H

#include "psd.h"

enum { MOST_CHANNELS = 56 };

struct psd_record {
    struct psd_layer layer;
    bool starts_group; // it is no layer, and the group's own record follows what that holds
    uint32_t channel_count;
    struct {
        struct psd_channel *place; // or NULL, for one that is not used
        uint64_t size;
    } channels[MOST_CHANNELS];
};

// Warns of what the layer has that is not drawn. False if the record is damaged.
bool psd_read_record(const struct psd *psd, struct bytes *from, struct psd_record *record);

// The body of the tagged block that has one of these keys of four letters. Each is padded to a
// multiple of `padding`.
struct bytes psd_find_block(const struct psd *psd, struct bytes blocks, const char *keys,
                            uint32_t padding);

#endif
