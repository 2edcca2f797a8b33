// YAML, read as a scene and as a sprite's rig. No file that it names is opened.
#include "fuzz.h"

#include "cli/system/memory.h"
#include "io/yaml_reader.h"
#include "scene/keys/scene.h"
#include "scene/rig/sprite_rig.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = new_arena();
    struct scene scene;
    struct sprite_rig rig;
    struct node *root = document_parse(&arena, "fuzz.yaml", (const char *)data, size);
    if (root && !scene_read(&scene, root))
        sprite_rig_read(&rig, root);
    arena_free(&arena);
    return 0;
}
