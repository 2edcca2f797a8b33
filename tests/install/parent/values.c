// A host with no files, which links the scene library alone.
#include <mane/scene.h>

int main(void) {
    const mane_value style = {.kind = MANE_VALUE_TEXT, .key = "style", .text = "bald"};
    const mane_value hair = {.kind = MANE_VALUE_MAP, .items = &style, .count = 1};
    const mane_value list = {.kind = MANE_VALUE_LIST, .key = "hair", .items = &hair, .count = 1};
    const mane_value root = {.kind = MANE_VALUE_MAP, .items = &list, .count = 1};
    mane_scene_def def = mane_default_scene_def();
    def.values = &root;
    mane_scene *scene;
    mane_error error;
    return !mane_scene_create(&def, &scene, &error) || !strstr(error.message, "hair.0.style");
}
