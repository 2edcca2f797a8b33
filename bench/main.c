// `bench` runs every section, and `bench NAME` one.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {
    {"peers", bench_peers},   {"scale", bench_scale},         {"sway", bench_sway},
    {"solver", bench_solver}, {"character", bench_character}, {"assets", bench_assets},
    {"water", bench_water},   {"tools", bench_tools},         {"lion", bench_lion},
    {"render", bench_render}, {"mesa", bench_mesa},           {"sprite", bench_sprite},
    {"cutter", bench_cutter}, {"convert", bench_convert},     {"cards", bench_cards},
    {"skin", bench_skin},     {"crowd", bench_crowd},
};
enum { SECTION_COUNT = sizeof sections / sizeof *sections };

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    bool ran = false;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (argc == 1 || (argc == 2 && strcmp(argv[1], sections[i].name) == 0)) {
            printf("%s== %s\n", ran ? "\n" : "", sections[i].name);
            sections[i].run();
            ran = true;
        }
    }
    if (ran)
        return EXIT_SUCCESS;
    (void)fputs("usage: bench [SECTION]\nThe sections are:\n", stderr);
    for (size_t i = 0; i < SECTION_COUNT; i++)
        (void)fprintf(stderr, "  %s\n", sections[i].name);
    return EXIT_FAILURE;
}
