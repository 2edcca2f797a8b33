#include "report.h"

#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

FILE *report_open(const char *name) {
    char path[sizeof BENCH_REPORTS + 64];
    (void)snprintf(path, sizeof path, "%s/%s", BENCH_REPORTS, name);
    FILE *file = fopen(path, "w");
    if (!file)
        give_up("cannot write in " BENCH_REPORTS);
    printf("Writing %s\n", path);
    return file;
}

void report_close(FILE *file) {
    if (ferror(file) || fclose(file))
        give_up("cannot write in " BENCH_REPORTS);
}

void put(FILE *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vfprintf(file, format, values);
    va_end(values);
}

numeral in_figures(double value, int digits) {
    numeral made = {""};
    double magnitude = isnormal(value) ? floor(log10(value) + 1e-9) : 0;
    char plain[20], *out = made.text;
    (void)snprintf(plain, sizeof plain, "%.*f", (int)fmax(digits - 1 - magnitude, 0), value);
    size_t whole = strcspn(plain, ".");
    for (size_t i = 0; plain[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            *out++ = ',';
        *out++ = plain[i];
    }
    return made;
}
