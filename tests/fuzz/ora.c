// The stack.xml of an OpenRaster file.
#include "fuzz.h"

#include "cli/system/memory.h"
#include "io/ora.h"
#include "scene/rig/sprite_rig.h"

static const char *fault_of(void *context, const char *entry) {
    (void)context;
    return *entry == '?' ? "it is missing" : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = new_arena();
    struct sprite_rig rig;
    struct node *root = ora_parse(&arena, "fuzz.ora", data, size, fault_of, NULL);
    if (root)
        sprite_rig_read(&rig, root);
    arena_free(&arena);
    return 0;
}
