// Photoshop's descriptors: typed maps that hold the settings of fills and effects. They are read in
// place. What is missing or damaged reads as an item of no type.
#ifndef SCENE_PSD_DESCRIPTOR_H
#define SCENE_PSD_DESCRIPTOR_H

#include "bytes.h"

struct item {
    struct bytes type, body;
};

// The map that `block` holds after so many bytes of versions.
struct item item_in_block(struct bytes block, size_t versions);
struct item item_child(struct item map, const char *key);

// Fills `items` with those of a list, and returns how many.
uint32_t item_list(struct item list, struct item *items, uint32_t most);

// A switch is 0 or 1. The number is kept within a million of 0.
float item_number(struct item map, const char *key, float otherwise);
// The value of a choice, such as "OutF".
struct bytes item_choice(struct item map, const char *key);

#endif
