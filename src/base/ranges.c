#include "base/ranges.h"

mane_status mn_check_ranges(const char *owner, const void *def, const mn_range *ranges,
                            mane_error *error) {
    for (const mn_range *range = ranges; range->name; range++) {
        const void *field = (const char *)def + range->offset;
        double value = range->is_float ? (double)*(const float *)field : *(const uint32_t *)field;
        mane_error fault;
        if (mn_check_range(range->name, value, range->low, range->high, &fault))
            return MN_FAIL(error, fault.status, "%s%s", owner, fault.message);
    }
    return MANE_OK;
}
