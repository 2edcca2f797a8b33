// The cutter's calls, answered with cuts that mane-cutter.wasm has made already. So a rig is read
// at once while its pictures are cut in a worker, and only a page that cuts loads the cutter.
#include <mane/cutter.h>

#include <stdlib.h>
#include <string.h>

__attribute__((import_module("mane"), import_name("findCut"))) const mane_cut *
find_cut(const uint8_t *picture, const mane_mark *marks, uint32_t count);

struct mane_cutter {
    const uint8_t *picture;
    const mane_cut *cut;
};

void mane_default_cutter_def_into(void *def, size_t size) { memset(def, 0, size); }

mane_status mane_cutter_create(const mane_cutter_def *def, mane_cutter **cutter,
                               mane_error *error) {
    *cutter = malloc(sizeof **cutter);
    if (!*cutter) {
        *error = (mane_error){MANE_ERROR_MEMORY, "there is not enough memory"};
        return error->status;
    }
    (*cutter)->picture = def->image.pixels;
    return MANE_OK;
}

void mane_cutter_destroy(mane_cutter *cutter) { free(cutter); }

mane_status mane_cutter_find(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                             mane_error *error) {
    (void)error;
    cutter->cut = find_cut(cutter->picture, marks, count);
    return MANE_OK;
}

mane_status mane_cutter_cut(mane_cutter *cutter, mane_error *error) {
    (void)cutter, (void)error;
    return MANE_OK;
}

const mane_cut *mane_cutter_result(const mane_cutter *cutter) { return cutter->cut; }
