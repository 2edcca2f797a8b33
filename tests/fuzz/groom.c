// Whatever a reader accepts must be fit to inspect, mend, resample and write again.
#include "fuzz.h"

static void use(mane_groom *groom, mane_format format) {
    mane_export_def def = mane_default_export_def();
    def.format = format;
    def.strands = mane_groom_strands(groom);
    def.labels = mane_groom_labels(groom);
    require(!mane_export(&def, &(mane_writer){discard, NULL}, NULL, NULL));
    mane_faults faults = mane_default_faults();
    mane_mend_def mend = mane_default_mend_def();
    mend.reverse_all = true;
    require(def.strands->count > 20 || !mane_groom_inspect(groom, NULL, &faults, NULL));
    require(!mane_groom_mend(groom, &mend, NULL) && !mane_groom_resample(groom, 3, NULL) &&
            !mane_groom_repair(groom, NULL, NULL));
    require(!mane_export(&def, &(mane_writer){discard, NULL}, NULL, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mane_read_def def = mane_default_read_def();
    def.format = mane_format_of(EXTENSION);
    def.data = data;
    def.data_size = size;
    def.time = 0.05;
    def.strand_points = 2;
    mane_groom *groom = NULL;
    mane_status status = mane_groom_import(&def, &groom, NULL);
    require(status == MANE_OK || status == MANE_ERROR_FORMAT || status == MANE_ERROR_LIMIT);
    if (groom)
        use(groom, def.format);
    mane_groom_destroy(groom);
    return 0;
}
