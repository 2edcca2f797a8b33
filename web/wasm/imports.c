// What the library needs of JavaScript, which has no C function pointers to give, and small
// stand-ins for large parts of the C library.
#include <mane/formats.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wasm_simd128.h>

// In place of the C library's two, which with their long doubles are a fortieth of the module.
__attribute__((import_module("mane"), import_name("print"))) int
print_on_host(char *text, size_t size, const char *format, va_list arguments);

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    return print_on_host(text, size, format, arguments);
}

int snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = print_on_host(text, size, format, arguments);
    va_end(arguments);
    return length;
}

// The compiler makes this one instruction.
void *memcpy(void *to, const void *from, size_t size) { return __builtin_memmove(to, from, size); }

// The C library's goes byte by byte, and saved states are long.
int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *a = first, *b = second, *end = a + size;
    while (end - a >= 16 && !wasm_v128_any_true(wasm_v128_load(a) ^ wasm_v128_load(b)))
        a += 16, b += 16;
    while (a < end && *a == *b)
        a++, b++;
    return a < end ? *a - *b : 0;
}

// Only names are searched, so the plain way is quick enough.
char *strstr(const char *text, const char *part) {
    for (;; text++) {
        size_t i = 0;
        while (part[i] && text[i] == part[i])
            i++;
        if (!part[i])
            return (char *)text;
        if (!*text)
            return NULL;
    }
}

__attribute__((import_module("mane"), import_name("write"))) void write_to_host(const void *bytes,
                                                                                size_t size);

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
