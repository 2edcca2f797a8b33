// Mane beside Jolt's rods and Bullet's ropes: cost, stretch and accuracy together.
#include "cantilever.h"
#include "peer_sway.h"
#include "plot.h"
#include "report.h"
#include "sway.h"
#include "sway_scene.h"

enum { MANE, JOLT, FINE_JOLT, BULLET, FINE_BULLET, ROW_COUNT };

static const struct {
    const char *name;
    const peer *(*engine)(void);
    uint32_t strands, passes;
} solvers[ROW_COUNT] = {
    [MANE] = {"Mane", NULL, 10000, 1},
    [JOLT] = {"Jolt", jolt_peer, 10000, JOLT_DEFAULT_SUBSTEPS},
    [FINE_JOLT] = {"Jolt, 20 substeps", jolt_peer, 10000, 20},
    [BULLET] = {"Bullet", bullet_peer, 1000, BULLET_DEFAULT_ITERATIONS},
    [FINE_BULLET] = {"Bullet, 50 iterations", bullet_peer, 1000, 50},
};

// How each is plotted.
static const struct {
    uint32_t series;
    const char *color, *label;
    side side;
} looks[ROW_COUNT] = {
    [MANE] = {0, MANE_COLOR, "Mane", BESIDE},
    [JOLT] = {1, JOLT_COLOR, "Jolt", ABOVE},
    [FINE_JOLT] = {1, JOLT_COLOR, "20 substeps", BELOW},
    [BULLET] = {2, BULLET_COLOR, "Bullet", ABOVE},
    [FINE_BULLET] = {2, BULLET_COLOR, "50 iterations", BESIDE},
};

typedef struct results {
    entrant *rows[ROW_COUNT]; // NULL for an engine that is absent
    double errors[ROW_COUNT][CANTILEVER_COUNT];
} results;

static void measure(results *found) {
    for (uint32_t i = 0; i < ROW_COUNT; i++) {
        const peer *engine = i == MANE ? NULL : solvers[i].engine();
        found->rows[i] = i == MANE ? enter_mane_sway(solvers[i].name, solvers[i].strands, 1)
                                   : enter_peer_sway(engine, solvers[i].name, solvers[i].strands,
                                                     solvers[i].passes);
        for (uint32_t k = 0; found->rows[i] && k < CANTILEVER_COUNT; k++)
            found->errors[i][k] = engine ? peer_cantilever_error(engine, solvers[i].passes, k)
                                         : mane_cantilever_error(k);
    }
    race(found->rows, ROW_COUNT, SWAY_FRAMES);
}

static void put_table(FILE *file, const results *found) {
    double own_cost = found->rows[MANE]->nanoseconds;
    put(file, "| Solver | Strands | ns per segment and frame | Times Mane's | Worst stretch "
              "| Tip error at Γ = 1 | 10 | 100 |\n|---|---|---|---|---|---|---|---|\n");
    for (uint32_t i = 0; i < ROW_COUNT; i++) {
        const entrant *row = found->rows[i];
        if (!row)
            continue;
        put(file, "| %s | %s | %s | %s | %s %% |", row->name,
            in_figures(solvers[i].strands, 1).text, in_figures(row->nanoseconds, 3).text,
            in_figures(row->nanoseconds / own_cost, 2).text,
            in_figures(100 * row->stretch, 2).text);
        for (uint32_t k = 0; k < CANTILEVER_COUNT; k++)
            put(file, " %s %% |", in_figures(100 * found->errors[i][k], 2).text);
        put(file, "\n");
    }
}

static void plot(const results *found) {
    const char *cost = "ns per segment and frame";
    panel panels[] = {{.x_title = cost, .y_title = "Worst stretch, %"},
                      {.x_title = cost, .y_title = "Worst error of a cantilever's tip, %"}};
    for (uint32_t i = 0; i < ROW_COUNT; i++) {
        const entrant *row = found->rows[i];
        if (!row)
            continue;
        double error = 0;
        for (uint32_t k = 0; k < CANTILEVER_COUNT; k++)
            error = fmax(error, found->errors[i][k]);
        add_mark(&panels[0].series[looks[i].series], looks[i].color,
                 (mark){row->nanoseconds, 100 * row->stretch, looks[i].label, looks[i].side});
        add_mark(&panels[1].series[looks[i].series], looks[i].color,
                 (mark){row->nanoseconds, 100 * error, looks[i].label, looks[i].side});
    }
    write_plot("peers.svg", panels, sizeof panels / sizeof *panels);
}

static void print_goals(entrant *const *rows) {
    if (rows[JOLT]) {
        print_goal("Times Jolt's speed", rows[JOLT]->nanoseconds / rows[MANE]->nanoseconds,
                   AT_LEAST, 10);
        print_goal("Times Jolt's speed at 20 substeps",
                   rows[FINE_JOLT]->nanoseconds / rows[MANE]->nanoseconds, AT_LEAST, 35);
    } else {
        printf("Jolt was not found: `make jolt` installs it.\n");
    }
    if (!rows[BULLET])
        printf("Bullet was not found: it is Debian's libbullet-dev.\n");
}

void bench_peers(void) {
    printf("The scene of `sway` on one thread, and a cantilever against the exact elastica.\n\n");
    results found = {0};
    measure(&found);
    put_table(stdout, &found);
    printf("\n");
    print_goals(found.rows);
    FILE *file = report_open("peers.md");
    put_table(file, &found);
    report_close(file);
    plot(&found);
    for (uint32_t i = 0; i < ROW_COUNT; i++)
        if (found.rows[i])
            found.rows[i]->destroy(found.rows[i]);
}
