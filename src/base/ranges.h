// The library's side of the table of fields: defaults, and checks of ranges.
#ifndef MN_RANGES_H
#define MN_RANGES_H

#include "base/error.h"
#include "base/field_table.h"
#include "base/scalar.h"

typedef struct mn_range {
    const char *name; // NULL ends a list
    uint16_t offset;
    bool is_float; // or else a uint32_t
    double low, high;
} mn_range;

mane_status mn_check_ranges(const char *owner, const void *def, const mn_range *ranges,
                            mane_error *error);

// Initialisers for the fields that a table, such as MN_LOOK_FIELDS, has.
#define MN_DEFAULTS(table) table(MN_DEFAULT_OF, MN_DEFAULT_OF)
#define MN_DEFAULT_OF(name, low, high, value, meaning) .name = (value),

// Defines a function that checks those fields of a struct. Messages put `owner` before a name.
#define MN_DEFINE_CHECK(function, type, table, owner)                                              \
    static mane_status function(const type *def, mane_error *error) {                              \
        typedef type checked;                                                                      \
        static const mn_range ranges[] = {table(MN_RANGE_OF, MN_RANGE_OF){0}};                     \
        return mn_check_ranges(owner, def, ranges, error);                                         \
    }
#define MN_RANGE_OF(name, low, high, value, meaning)                                               \
    {#name, offsetof(checked, name),                                                               \
     _Generic(((checked *)0)->name, float                                                          \
              : true, uint32_t                                                                     \
              : false),                                                                            \
     low, high},

#endif
