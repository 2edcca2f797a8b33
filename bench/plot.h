// SVG plots with logarithmic axes, in colours that read on a light page and on a dark one.
#ifndef BENCH_PLOT_H
#define BENCH_PLOT_H

#include <stddef.h>

#define MANE_COLOR "#e0661a"
#define JOLT_COLOR "#2f86e0"
#define BULLET_COLOR "#2a9d5c"

enum { MOST_MARKS = 8, MOST_SERIES = 3 };

typedef enum side { ABOVE, BELOW, BESIDE } side;

typedef struct mark {
    double x, y;       // above zero
    const char *label; // or NULL
    side side;
} mark;

// Marks with a line through them.
typedef struct series {
    const char *color;
    size_t count;
    mark marks[MOST_MARKS];
} series;

typedef struct panel {
    const char *x_title, *y_title;
    series series[MOST_SERIES];
} panel;

void add_mark(series *line, const char *color, mark made);

// Writes a report with the panels side by side.
void write_plot(const char *name, const panel *panels, size_t count);

#endif
