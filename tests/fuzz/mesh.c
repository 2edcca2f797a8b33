// A glTF file, made into a character and posed by its first clip.
#include "fuzz.h"

#include "cli/system/memory.h"
#include "scene/assets/paint.h"
#include "scene/assets/playback.h"
#include "scene/keys/keys.h"

#include <stdio.h>

static void play(const struct rig *rig, struct body *body, struct model *model) {
    body->animation = rig->file.clip_count ? &(struct node){.text = "0"} : NULL;
    struct playback *playback = playback_create(rig, body);
    if (playback)
        playback_read(playback, 0.3, model->positions, model->normals);

    body->animation = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = fopen("input" EXTENSION, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    struct arena arena = new_arena();
    struct body body = plain_body();
    struct rig *rig = rig_load(&arena, "input" EXTENSION);
    if (rig && rig_interpret(rig, &body, body.placement, NULL, true)) {
        struct model model = rig_model(rig);
        struct paint paint = {0};
        paint_load(&paint, rig, &model);
        play(rig, &body, &model);
    }
    arena_free(&arena);
    return 0;
}
