#include "path.h"

#include "base/scalar.h"

enum { IS_INVERTED = 1, IS_OFF = 4 };
enum { RECORD_SIZE = 26, CLOSED_PATH = 0, OPEN_PATH = 3, FIRST_FILL = 8 };
enum operation { EXCLUDE, COMBINE, SUBTRACT, INTERSECT, SAME_SHAPE = 0xffff };
enum { LINES_A_ROW = 16, MOST_STEPS = 64, WINDS = 2 };

struct knot {
    mane_vec2 before, at, after;
};

struct subpath {
    uint32_t operation;
    bool is_open;
    bool winds; // it is filled where it winds at all, and not only an odd number of times
    struct bytes knots;
};

static uint32_t take_flags(struct bytes *block) { return (uint32_t)take_number(block, 8); }

bool path_is_on(struct bytes block) { return block.size >= 8 && !(take_flags(&block) & IS_OFF); }

// Returns false at the end. Notes whether the mask starts out full.
static bool take_subpath(struct bytes *from, struct subpath *subpath, bool *starts_full) {
    while (from->size >= RECORD_SIZE) {
        struct bytes record = take(from, RECORD_SIZE);
        uint32_t kind = take_u16(&record), count = take_u16(&record);
        if (kind == FIRST_FILL)
            *starts_full = count;
        if (kind == CLOSED_PATH || kind == OPEN_PATH) {
            subpath->is_open = kind == OPEN_PATH;
            subpath->operation = take_u16(&record);
            subpath->winds = take_u16(&record) == WINDS;
            subpath->knots = take(from, (uint64_t)count * RECORD_SIZE);
            return true;
        }
    }
    return false;
}

// Its numbers are shares of the canvas, with 24 bits after the point.
static mane_vec2 take_point(struct bytes *from, struct rect canvas) {
    double y = take_i32(from) / 16777216.0, x = take_i32(from) / 16777216.0;
    return (mane_vec2){(float)(x * canvas.right), (float)(y * canvas.bottom)};
}

static struct knot take_knot(struct bytes *from, struct rect canvas) {
    struct knot knot;
    take(from, 2);
    knot.before = take_point(from, canvas);
    knot.at = take_point(from, canvas);
    knot.after = take_point(from, canvas);
    return knot;
}

static struct rect with_point(struct rect rect, mane_vec2 point) {
    int32_t x = (int32_t)floorf(point.x), y = (int32_t)floorf(point.y);
    return rect_around(rect, (struct rect){x, y, x + 1, y + 1});
}

struct rect path_bounds(struct bytes block, struct rect canvas) {
    struct rect rect = {0};
    struct subpath subpath;
    bool is_inverted = take_flags(&block) & IS_INVERTED, starts_full = false;
    while (take_subpath(&block, &subpath, &starts_full)) {
        is_inverted |= rect_is_empty(rect) && subpath.operation == SUBTRACT;
        while (subpath.knots.size) {
            struct knot knot = take_knot(&subpath.knots, canvas);
            rect = with_point(with_point(with_point(rect, knot.before), knot.at), knot.after);
        }
    }
    return is_inverted || rect_is_empty(rect) ? canvas : rect;
}

// ---- Filling. Each edge notes how it changes the winding, and a sum along the row gives that.
// ----

static void add_edge(struct easel *easel, struct plane changes, mane_vec2 from, mane_vec2 to) {
    struct rect rect = changes.rect;
    float top = f_max(f_min(from.y, to.y), (float)rect.top) - (float)rect.top;
    float bottom = f_min(f_max(from.y, to.y), (float)rect.bottom) - (float)rect.top;
    int32_t first = (int32_t)ceilf(top * LINES_A_ROW - 0.5f);
    int32_t end = (int32_t)ceilf(bottom * LINES_A_ROW - 0.5f);
    easel_spend(easel, 1 + (uint64_t)i_max(end - first, 0));
    float change = (to.y > from.y ? 1.0f : -1.0f) / LINES_A_ROW;
    size_t width = rect_width(rect);
    for (int32_t line = first; line < end; line++) {
        float y = (float)rect.top + ((float)line + 0.5f) / LINES_A_ROW;
        float x = f_max(f_lerp(from.x, to.x, (y - from.y) / (to.y - from.y)) - (float)rect.left, 0);
        size_t whole = (size_t)f_min(x, (float)width);
        float *row = changes.values + (size_t)(line / LINES_A_ROW) * width, part = x - (float)whole;
        if (whole < width)
            row[whole] += change * (1 - part);
        if (whole + 1 < width)
            row[whole + 1] += change * part;
    }
}

static float bezier(float a, float b, float c, float d, float t) {
    float middle = f_lerp(b, c, t);
    return f_lerp(f_lerp(f_lerp(a, b, t), middle, t), f_lerp(middle, f_lerp(c, d, t), t), t);
}

static void add_curve(struct easel *easel, struct plane changes, struct knot a, struct knot b) {
    float pull = fabsf(a.after.x - a.at.x) + fabsf(a.after.y - a.at.y) +
                 fabsf(b.before.x - b.at.x) + fabsf(b.before.y - b.at.y);
    int steps = (int)f_min(1 + 3 * sqrtf(pull), MOST_STEPS);
    mane_vec2 from = a.at;
    for (int i = 1; i < steps; i++) {
        float t = (float)i / (float)steps;
        mane_vec2 to = {bezier(a.at.x, a.after.x, b.before.x, b.at.x, t),
                        bezier(a.at.y, a.after.y, b.before.y, b.at.y, t)};
        add_edge(easel, changes, from, to);
        from = to;
    }
    add_edge(easel, changes, from, b.at);
}

static void add_subpath(struct easel *easel, struct plane changes, struct subpath subpath) {
    struct bytes knots = subpath.knots;
    struct knot first = take_knot(&knots, easel->psd->canvas), last = first;
    while (knots.size) {
        struct knot knot = take_knot(&knots, easel->psd->canvas);
        add_curve(easel, changes, last, knot);
        last = knot;
    }
    if (subpath.is_open)
        add_edge(easel, changes, last.at, first.at);
    else
        add_curve(easel, changes, last, first);
}

static float operate(uint32_t operation, float old, float shape) {
    switch (operation) {
    case EXCLUDE:
        return old + shape - 2 * old * shape;
    case SUBTRACT:
        return old * (1 - shape);
    case INTERSECT:
        return old * shape;
    default:
        return f_min(old + shape, 1);
    }
}

// Leaves `changes` empty for the next shape.
static void apply_shape(struct easel *easel, struct plane mask, struct plane changes,
                        struct subpath shape, bool is_first) {
    easel_spend(easel, rect_area(mask.rect));
    bool takes_from_all = is_first && (shape.operation == SUBTRACT || shape.operation == INTERSECT);
    float winding = 0;
    for (size_t i = 0, width = rect_width(mask.rect); i < rect_area(mask.rect); i++) {
        winding = (i % width ? winding : 0) + changes.values[i];
        changes.values[i] = 0;
        float cover = shape.winds ? f_min(fabsf(winding), 1)
                                  : fabsf(winding - 2 * floorf(winding / 2 + 0.5f));
        mask.values[i] = operate(shape.operation, takes_from_all ? 1 : mask.values[i], cover);
    }
}

struct plane path_fill(struct easel *easel, struct bytes block, struct rect window) {
    struct plane mask = plane_create(easel, window), changes = plane_create(easel, window);
    bool is_inverted = take_flags(&block) & IS_INVERTED, starts_full = false;
    struct subpath shape = {0}, next;
    uint32_t shapes = 0;
    while (take_subpath(&block, &next, &starts_full)) {
        if (!shapes || next.operation != SAME_SHAPE) {
            if (shapes)
                apply_shape(easel, mask, changes, shape, shapes == 1);
            shape = next;
            shapes++;
        }
        add_subpath(easel, changes, next);
    }
    if (shapes)
        apply_shape(easel, mask, changes, shape, shapes == 1);
    if (is_inverted != (starts_full && !shapes))
        plane_invert(mask);
    arena_release(changes.values);
    return mask;
}
