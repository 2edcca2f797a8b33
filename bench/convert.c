// The program, converting grooms of a quarter of a million and of a million strands.
#define _DEFAULT_SOURCE // NOLINT: for wait4, which gives one child's own memory
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef BENCH_PROGRAM

enum { POINTS = 16, FEW = 250000, MANY = 1000000 };

// A strand at a time, so that a child does not start with all of them in its memory.
static void write_groom(uint32_t strands) {
    FILE *file = require_memory(fopen("in.data", "wb"));
    (void)fwrite(&strands, sizeof strands, 1, file);
    for (uint32_t strand = 0; strand < strands; strand++) {
        float turn = 2.3999632f * (float)strand, out = 0.1f * sqrtf((float)strand / (float)strands);
        mane_vec3 points[POINTS];
        for (int i = 0; i < POINTS; i++) {
            float reach = out + 0.01f * sqrtf((float)i);
            points[i] =
                (mane_vec3){reach * cosf(turn), 1.7f - out - 0.02f * (float)i, reach * sinf(turn)};
        }
        (void)fwrite(&(uint32_t){POINTS}, sizeof(uint32_t), 1, file);
        (void)fwrite(points, sizeof points, 1, file);
    }
    (void)fclose(file);
}

typedef struct cost {
    double seconds, bytes; // of the processor in the program itself, and at the peak
} cost;

static cost run(char *const *words) {
    pid_t child = fork();
    if (!child && freopen("/dev/null", "w", stderr))
        execv(BENCH_PROGRAM, words);
    int status = 1;
    struct rusage usage = {0};
    if (child <= 0 || wait4(child, &status, 0, &usage) < 0 || status) {
        printf("mane %s %s failed\n", words[1], words[2]);
        _exit(EXIT_FAILURE);
    }
    return (cost){(double)usage.ru_utime.tv_sec + 1e-6 * (double)usage.ru_utime.tv_usec,
                  1024.0 * (double)usage.ru_maxrss};
}

static char *const files[] = {"a.hair", "a.tfx", "a.ply", "a.obj", "a.abc", "a.usda"};
enum { KINDS = sizeof files / sizeof *files, ROWS = 2 * KINDS - 1 }; // the last is not read

static void convert_all(uint32_t strands, cost costs[ROWS]) {
    write_groom(strands);
    for (size_t row = 0; row < ROWS; row++) {
        char *file = files[row / 2];
        costs[row] = run((char *[]){"mane", "convert", row % 2 ? file : "in.data",
                                    row % 2 ? "out.data" : file, NULL});
        if (row % 2 || row + 1 == ROWS)
            (void)remove(file);
    }
}

static double baking_memory(char *duration) {
    return run((char *[]){"mane", "run", "--style", "long", "--wind", "3", "--set", duration, "-o",
                          "a.abc", NULL})
        .bytes;
}

void bench_convert(void) {
    char folder[] = "mane-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return;
    cost few[ROWS], many[ROWS];
    convert_all(FEW, few);
    convert_all(MANY, many);
    double data = (double)MANY * POINTS * sizeof(mane_vec3), most = 0, sums[2] = {0};
    printf("A million strands of %d points, which are %.0f MB, to and from .data\n", POINTS,
           data / 1e6);
    printf("%-14s %8s %22s %14s\n", "", "seconds", "a strand, to a quarter", "memory to data");
    for (size_t row = 0; row < ROWS; row++) {
        printf("%-5s%-9s %8.2f %22.2f %14.2f\n", row % 2 ? "from" : "to", files[row / 2] + 1,
               many[row].seconds, many[row].seconds / MANY * FEW / few[row].seconds,
               many[row].bytes / data);
        most = fmax(most, many[row].bytes / data);
        sums[0] += few[row].seconds / FEW, sums[1] += many[row].seconds / MANY;
    }
    print_goal("Time a strand, to that at a quarter", sums[1] / sums[0], AT_MOST, 1.2);
    print_goal("Peak memory, to the data", most, AT_MOST, 3);
    print_goal("Memory of a bake of 8 s, to one of 1 s",
               baking_memory("duration=8") / baking_memory("duration=1"), AT_MOST, 1.05);
    const char *const left[] = {"in.data", "out.data", "a.mtl", "a.abc"};
    for (size_t i = 0; i < sizeof left / sizeof *left; i++)
        (void)remove(left[i]);
    if (chdir("..") == 0)
        (void)remove(folder);
}

#else

void bench_convert(void) { puts("This needs the program."); }

#endif
