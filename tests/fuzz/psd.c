// A Photoshop file, and each picture that is drawn from it.
#include "fuzz.h"

#include "cli/system/memory.h"
#include "io/photoshop.h"
#include "scene/rig/sprite_rig.h"

enum { MOST_WORK = 1 << 22 }; // so that each run is short

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = new_arena();
    struct psd_rig psd;
    struct sprite_rig rig;
    struct node *root = photoshop_parse(&arena, "fuzz.psd", data, size, &psd);
    psd.work_left = MOST_WORK;
    for (uint32_t i = 0; root && i < psd.part_count; i++) {
        const char *name = arena_print(&arena, "%u", i);
        mane_request request = {.size = sizeof request};
        mane_texture image;
        if (psd_rig_draw(&psd, name, &request, &image, &(mane_error){0}))
            require((uint64_t)image.width * image.height == psd_rig_area(&psd, name));
        request.release(request.memory);
    }
    if (root)
        sprite_rig_read(&rig, root);
    arena_free(&arena);
    return 0;
}
