// The cost of the sway scene from 30 strands to a million, with each peer as far as is bearable.
#include "peer_sway.h"
#include "plot.h"
#include "report.h"
#include "sway.h"
#include "sway_scene.h"

enum { MANE, JOLT, BULLET, ENGINE_COUNT };
enum { SIZE_COUNT = 6, MOST_FOR_JOLT = 10000, MOST_FOR_BULLET = 1000, MOST_FOR_ALL_LAPS = 10000 };

static const uint32_t sizes[SIZE_COUNT] = {30, 100, 1000, 10000, 100000, 1000000};
static const char *const names[ENGINE_COUNT] = {"Mane", "Jolt", "Bullet"};
static const char *const colors[ENGINE_COUNT] = {MANE_COLOR, JOLT_COLOR, BULLET_COLOR};

typedef struct results {
    double nanoseconds[SIZE_COUNT][ENGINE_COUNT]; // 0 where it was not run
} results;

static void measure(uint32_t strands, double nanoseconds[ENGINE_COUNT]) {
    entrant *rows[ENGINE_COUNT] = {[MANE] = enter_mane_sway(names[MANE], strands, 1)};
    rows[MANE]->only_timed = true;
    if (strands <= MOST_FOR_JOLT)
        rows[JOLT] = enter_jolt_sway(names[JOLT], strands, JOLT_DEFAULT_SUBSTEPS);
    if (strands <= MOST_FOR_BULLET)
        rows[BULLET] =
            enter_peer_sway(bullet_peer(), names[BULLET], strands, BULLET_DEFAULT_ITERATIONS);
    race_for(rows, ENGINE_COUNT, SWAY_FRAMES, strands <= MOST_FOR_ALL_LAPS ? USUAL_LAPS : 1);
    for (uint32_t i = 0; i < ENGINE_COUNT; i++)
        if (rows[i]) {
            nanoseconds[i] = rows[i]->nanoseconds;
            rows[i]->destroy(rows[i]);
        }
}

static double milliseconds(const results *found, uint32_t size, uint32_t engine) {
    return 1e-6 * found->nanoseconds[size][engine] * sizes[size] * SWAY_SEGMENTS;
}

static void put_table(FILE *file, const results *found) {
    put(file, "| Strands | Mane, ms a frame | ns a segment | Jolt, ms | ns | Bullet, ms | ns |\n"
              "|---|---|---|---|---|---|---|\n");
    for (uint32_t size = 0; size < SIZE_COUNT; size++) {
        put(file, "| %s |", in_figures(sizes[size], 1).text);
        for (uint32_t i = 0; i < ENGINE_COUNT; i++)
            if (found->nanoseconds[size][i] > 0)
                put(file, " %s | %s |", in_figures(milliseconds(found, size, i), 3).text,
                    in_figures(found->nanoseconds[size][i], 3).text);
            else
                put(file, " | |");
        put(file, "\n");
    }
}

static void plot(const results *found) {
    panel cost = {.x_title = "Strands of 16 segments", .y_title = "ms a frame, on one thread"};
    for (uint32_t i = 0; i < ENGINE_COUNT; i++) {
        series *line = &cost.series[i];
        for (uint32_t size = 0; size < SIZE_COUNT && found->nanoseconds[size][i] > 0; size++)
            add_mark(line, colors[i],
                     (mark){sizes[size], milliseconds(found, size, i), NULL, ABOVE});
        if (line->count)
            line->marks[line->count - 1].label = names[i];
    }
    write_plot("scale.svg", &cost, 1);
}

void bench_scale(void) {
    printf("The scene of `sway` on one thread, with every strand simulated.\n\n");
    results found = {0};
    for (uint32_t size = 0; size < SIZE_COUNT; size++)
        measure(sizes[size], found.nanoseconds[size]);
    put_table(stdout, &found);
    printf("\n");
    FILE *file = report_open("scale.md");
    put_table(file, &found);
    report_close(file);
    plot(&found);
}
