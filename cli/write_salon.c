// A salon as a .mane file, and its colour atlas as a PNG.
#include "outputs.h"

#include "salons.h"

#include <stdlib.h>

bool write_salon(struct shot *shot, const struct draft *draft) {
    mane_writer writer = {write_to_file, draft->file};
    mane_error error;
    if (mane_salon_save(shot->simulation.hair->salon, &writer, &error))
        return !ferror(draft->file) && fail_with(draft->name, &error);
    return draft_sync(draft);
}

bool write_atlas(struct shot *shot, const struct draft *draft) {
    struct image atlas = draw_atlas(&shot->simulation);
    bool ok = write_png(&(struct film){.width = atlas.width, .height = atlas.height}, atlas.pixels,
                        draft);
    free(atlas.pixels);
    return ok;
}
