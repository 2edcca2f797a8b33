#include "plot.h"

#include "report.h"

#include <math.h>

enum { WIDTH = 900, HEIGHT = 360, LEFT = 68, RIGHT = 88, TOP = 44, BOTTOM = 52 };

#define INK "#7d8590"

// From one power of ten to another, and from one pixel to another.
typedef struct axis {
    double low, high, start, end;
} axis;

void add_mark(series *line, const char *color, mark made) {
    line->color = color;
    line->marks[line->count++] = made;
}

static void take_in(axis *a, double value) {
    a->low = fmin(a->low, floor(log10(value)));
    a->high = fmax(fmax(a->high, ceil(log10(value))), a->low + 1);
}

static double pixel_of(const axis *a, double value) {
    return a->start + (a->end - a->start) * (log10(value) - a->low) / (a->high - a->low);
}

static void put_text(FILE *file, double x, double y, const char *anchor, const char *color,
                     const char *text) {
    put(file, "<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>\n", x, y, anchor, color,
        text);
}

static void put_rule(FILE *file, double x, double y, char direction, double to) {
    put(file, "<path d='M%.0f %.0f%c%.0f' stroke='" INK "' opacity='0.3'/>\n", x, y, direction, to);
}

static void put_grid(FILE *file, const axis *x, const axis *y) {
    for (int power = (int)x->low; power <= x->high; power++) {
        double value = pow(10, power), at = pixel_of(x, value);
        put_rule(file, at, y->start, 'V', y->end);
        put_text(file, at, y->start + 20, "middle", INK, in_figures(value, 1).text);
    }
    for (int power = (int)y->low; power <= y->high; power++) {
        double value = pow(10, power), at = pixel_of(y, value);
        put_rule(file, x->start, at, 'H', x->end);
        put_text(file, x->start - 8, at + 4, "end", INK, in_figures(value, 1).text);
    }
}

static void put_series(FILE *file, const series *line, const axis *x, const axis *y) {
    put(file, "<polyline fill='none' stroke='%s' stroke-width='1.5' points='", line->color);
    for (const mark *m = line->marks; m < line->marks + line->count; m++)
        put(file, " %.1f,%.1f", pixel_of(x, m->x), pixel_of(y, m->y));
    put(file, "'/>\n");
    for (const mark *m = line->marks; m < line->marks + line->count; m++) {
        double across = pixel_of(x, m->x), down = pixel_of(y, m->y);
        put(file, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n", across, down, line->color);
        if (m->label && m->side == BESIDE)
            put_text(file, across + 8, down + 4, "start", line->color, m->label);
        else if (m->label)
            put_text(file, across, down + (m->side == BELOW ? 19 : -10), "middle", line->color,
                     m->label);
    }
}

static void put_panel(FILE *file, const panel *p, double left, double right) {
    axis x = {INFINITY, -INFINITY, left + LEFT, right - RIGHT};
    axis y = {INFINITY, -INFINITY, HEIGHT - BOTTOM, TOP};
    for (const series *line = p->series; line < p->series + MOST_SERIES; line++)
        for (size_t i = 0; i < line->count; i++) {
            take_in(&x, line->marks[i].x);
            take_in(&y, line->marks[i].y);
        }
    put_grid(file, &x, &y);
    put_text(file, left + 8, 18, "start", INK, p->y_title);
    put_text(file, (x.start + x.end) / 2, HEIGHT - 10, "middle", INK, p->x_title);
    for (const series *line = p->series; line < p->series + MOST_SERIES; line++)
        if (line->count)
            put_series(file, line, &x, &y);
}

void write_plot(const char *name, const panel *panels, size_t count) {
    FILE *file = report_open(name);
    put(file,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13'>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT);
    double width = WIDTH / (double)count;
    for (size_t i = 0; i < count; i++)
        put_panel(file, panels + i, width * (double)i, width * (double)(i + 1));
    put(file, "</svg>\n");
    report_close(file);
}
