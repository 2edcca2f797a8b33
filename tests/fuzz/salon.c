// A .mane file, as strands, as a salon and as an asset. Its checksum is put right, or nothing would
// get past it.
#include "fuzz.h"

#include <string.h>

static void put_checksum(uint8_t *data, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size - 4; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    for (size_t i = 0; i < 4; i++)
        data[size - 4 + i] = (uint8_t)(~crc >> 8 * i);
}

static void load_salon(const uint8_t *data, size_t size) {
    mane_world_def def = mane_default_world_def();
    def.threads = 1;
    mane_world *world;
    mane_body *body;
    mane_salon *salon;
    require(!mane_world_create(&def, &world, NULL));
    require(!mane_body_create(world, NULL, &body, NULL));
    if (!mane_salon_load(body, data, size, &salon, NULL))
        require(!mane_world_step(world, 0.01, NULL) &&
                !mane_salon_save(salon, &(mane_writer){discard, NULL}, NULL));
    mane_world_destroy(world);
}

static void load_asset(const uint8_t *data, size_t size) {
    mane_world_def def = mane_default_world_def();
    def.threads = 1;
    mane_asset *asset = NULL;
    if (!mane_asset_load(&def, data, size, &asset, NULL))
        require(!mane_asset_save(asset, &(mane_writer){discard, NULL}, NULL));
    mane_asset_destroy(asset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *copy = size > 4 ? malloc(size) : NULL;
    if (!copy)
        return 0;
    put_checksum(memcpy(copy, data, size), size);
    mane_groom *groom = NULL;
    mane_groom_read(MANE_FORMAT_MANE, copy, size, NULL, &groom, NULL);
    mane_groom_destroy(groom);
    load_salon(copy, size);
    load_asset(copy, size);
    free(copy);
    return 0;
}
