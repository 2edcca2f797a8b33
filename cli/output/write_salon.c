// A salon as a .mane file, and its colour atlas as a PNG.
#include "outputs.h"

bool write_salon(struct run *run, const struct draft *draft) {
    mane_writer writer = {write_to_file, draft->file};
    mane_error error;
    if (mane_salon_save(mane_scene_salon(run->scene, 0), &writer, &error))
        return !ferror(draft->file) && fail_with(draft->name, &error);
    return draft_sync(draft);
}

bool write_atlas(struct run *run, const struct draft *draft) {
    mane_texture atlas;
    return !mane_scene_atlas(run->scene, &atlas, NULL) &&
           write_png(&(struct frame_format){.width = atlas.width, .height = atlas.height},
                     atlas.pixels, draft);
}
