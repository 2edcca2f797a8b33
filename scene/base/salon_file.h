// Tells a saved salon from a .mane file that holds only strands.
#ifndef SCENE_BASE_SALON_FILE_H
#define SCENE_BASE_SALON_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Of a .mane file that has been checked. docs/formats.md gives its parts.
static inline bool holds_salon(const char *data, size_t size) {
    enum { HEADER = 12, TAG = 4, PART_HEADER = 12 };
    for (size_t at = HEADER, length; at + PART_HEADER <= size; at += PART_HEADER + length) {
        if (memcmp(data + at, "SETS", TAG) == 0)
            return true;
        length = 0;
        for (size_t i = PART_HEADER; i-- > TAG;)
            length = length << 8 | (uint8_t)data[at + i];
    }
    return false;
}

#endif
