// What the library needs of JavaScript, which has no C function pointers to give.
#include <mane/formats.h>

__attribute__((import_module("mane"), import_name("write"))) void
write_to_host(const void *bytes, size_t size);

static bool write_bytes(void *context, const void *bytes, size_t size) {
    (void)context;
    write_to_host(bytes, size);
    return true;
}

MANE_API const mane_writer *mane_host_writer(void);

const mane_writer *mane_host_writer(void) {
    static const mane_writer writer = {write_bytes, NULL};
    return &writer;
}
