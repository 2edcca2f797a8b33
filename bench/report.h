// The files that a section leaves beside the benchmark, for docs/performance.md.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <stdint.h>
#include <stdio.h>

// These end the program if the file cannot be written.
FILE *report_open(const char *name);
void report_close(FILE *file);

void put(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct numeral {
    char text[32];
} numeral;

// To so many significant digits, or to a whole number; with commas, and no exponent.
numeral in_figures(double value, int digits);

#endif
