#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void mn_describe(mane_error *error, mane_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

mane_status mn_check_range(const char *name, double value, double low, double high,
                           mane_error *error) {
    // A bound such as 0.1 must let in the float nearest to it.
    if ((value >= low || value == (float)low) && (value <= high || value == (float)high))
        return MANE_OK;
    return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g", name, value,
                   low, high);
}

mane_status mn_check_vector(const char *name, mane_vec3 value, double limit, mane_error *error) {
    const float parts[] = {value.x, value.y, value.z};
    for (int i = 0; i < 3; i++)
        if (!(parts[i] >= -limit && parts[i] <= limit))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "%s is (%g, %g, %g), and each part must be from %g to %g", name, value.x,
                           value.y, value.z, -limit, limit);
    return MANE_OK;
}

mane_status mn_check_color(const char *name, mane_vec3 color, double most, mane_error *error) {
    MN_TRY(mn_check_range(name, color.x, 0, most, error));
    MN_TRY(mn_check_range(name, color.y, 0, most, error));
    return mn_check_range(name, color.z, 0, most, error);
}

mane_status mn_check_place(const char *name, mane_dvec3 place, mane_error *error) {
    MN_TRY(mn_check_range(name, place.x, -1e12, 1e12, error));
    MN_TRY(mn_check_range(name, place.y, -1e12, 1e12, error));
    return mn_check_range(name, place.z, -1e12, 1e12, error);
}

mane_status mn_check_capacity(const char *items, size_t count, size_t capacity, mane_error *error) {
    if (capacity >= count)
        return MANE_OK;
    return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %zu %s, and room for %zu", count, items,
                   capacity);
}

void mn_give_def(void *def, size_t size, const void *defaults, size_t full_size) {
    uint32_t stored_size = (uint32_t)size;
    memset(def, 0, size);
    memcpy(def, defaults, size < full_size ? size : full_size);
    memcpy(def, &stored_size, sizeof stored_size);
}

mane_status mn_take_def(void *full, const void *given, const char *type, mane_error *error) {
    if (!given)
        return MANE_OK;
    uint32_t full_size, size;
    memcpy(&full_size, full, sizeof full_size);
    memcpy(&size, given, sizeof size);
    if (size <= sizeof size || size > full_size)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the mane_%s did not come from mane_default_%s() of this or an earlier "
                       "version of Mane",
                       type, type);
    memcpy((char *)full + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return MANE_OK;
}
