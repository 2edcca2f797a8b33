#include "strokes.h"

#include "scene/keys/motion.h"
#include "tools.h"

#define NEARLY_A_STEP 1e-7 // seconds: the library's clock could not stop between such a time and it
enum { DABS_IN_A_RADIUS = 4, MOST_DABS_IN_A_LEG = 1024 };

bool has_snips(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->edits.count; i++)
        if (scene->edits.items[i].kind == EDIT_SNIP)
            return true;
    return false;
}

static struct span span_of(const struct edit *edit, double rate) {
    double ends[] = {edit->time, edit->time + edit->stroke.duration};
    for (size_t i = 0; i < COUNT(ends); i++)
        if (fabs(round(ends[i] * rate) / rate - ends[i]) < NEARLY_A_STEP)
            ends[i] = round(ends[i] * rate) / rate;
    return (struct span){ends[0], ends[1]};
}

struct task_queue plan_strokes(const struct scene *scene) {
    struct task_queue queue = {
        .items = arena_allocate(scene->arena, scene->edits.count, sizeof *queue.items)};
    for (uint32_t i = 0; i < scene->edits.count; i++) {
        const struct edit *edit = &scene->edits.items[i];
        if (edit->kind >= EDIT_CUT)
            task_queue_add(&queue,
                           (struct task){span_of(edit, scene->step_rate).start, .index = i});
    }
    return queue;
}

double next_stroke_time(const struct simulation *simulation) {
    return simulation->strokes.count ? simulation->strokes.items->time : INFINITY;
}

static double distance(mane_dvec3 a, mane_dvec3 b) { return v3_length(seen_from(a, b)); }

static double length_of(const struct stroke *stroke) {
    double length = 0;
    for (uint32_t i = 0; i < stroke->path.count; i++)
        length +=
            distance(i ? stroke->path.items[i - 1] : stroke->brush.center, stroke->path.items[i]);
    return length;
}

// Takes the tool over part of a straight leg, in dabs that are close enough to leave no gaps.
static mane_status sweep_leg(struct dab *dab, mane_dvec3 from, mane_dvec3 to, double weight,
                             mane_error *error) {
    double radius = dab->edit->stroke.brush.radius;
    double needed = radius > 0 ? ceil(DABS_IN_A_RADIUS * distance(from, to) / radius) : 1;
    int count = (int)fmin(fmax(needed, 1), MOST_DABS_IN_A_LEG);
    dab->weight = (float)(weight / count);
    for (int i = 0; i < count; i++) {
        dab->from = blend_places(from, to, (double)i / count);
        dab->to = blend_places(from, to, (double)(i + 1) / count);
        if (use_tool(dab, error))
            return error->status;
    }
    return MANE_OK;
}

// From one share of the stroke to another. What the middle of the brush passes over is in it for
// two radii, and so gets a weight of 1.
static mane_status sweep(struct dab *dab, double first, double last, mane_error *error) {
    const struct stroke *stroke = &dab->edit->stroke;
    double length = length_of(stroke), reached = 0;
    mane_dvec3 corner = stroke->brush.center;
    if (length == 0)
        return sweep_leg(dab, corner, corner, last - first, error);
    double weight = stroke->brush.radius > 0 ? fmax(length / (2.0 * stroke->brush.radius), 1) : 1;
    for (uint32_t i = 0; i < stroke->path.count; corner = stroke->path.items[i++]) {
        mane_dvec3 next = stroke->path.items[i];
        double share = distance(corner, next) / length;
        double from = fmax(first - reached, 0), to = fmin(last - reached, share);
        if (to > from &&
            sweep_leg(dab, blend_places(corner, next, from / share),
                      blend_places(corner, next, to / share), weight * (to - from), error))
            return error->status;
        reached += share;
    }
    return MANE_OK;
}

static double share_done(struct span span, double time) {
    if (time + CLOCK_SNAP >= span.stop)
        return 1;
    return time > span.start ? (time - span.start) / (span.stop - span.start) : 0;
}

static mane_status do_stroke(struct simulation *simulation, const struct edit *edit,
                             struct simulated_hair *hair, double first, double last,
                             mane_error *error) {
    if (last == first)
        return MANE_OK;
    hair->open_edits += first == 0;
    struct dab dab = {.simulation = simulation, .edit = edit, .salon = hair->salon};
    if (sweep(&dab, first, last, error))
        return error->status;
    if (last == 1 && !--hair->open_edits)
        mane_salon_end_stroke(hair->salon);
    return MANE_OK;
}

mane_status do_strokes(struct simulation *simulation, double time, mane_error *error) {
    const struct scene *scene = simulation->scene;
    double rate = scene->step_rate, next_step = (floor((time + CLOCK_SNAP) * rate) + 1) / rate;
    uint32_t count;
    const struct task *due = task_queue_take(&simulation->strokes, time + CLOCK_SNAP, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct task task = due[i];
        const struct edit *edit = &scene->edits.items[task.index];
        struct span span = span_of(edit, rate);
        double done = share_done(span, time);
        for (uint32_t hair = 0; hair < scene->hair.count; hair++)
            if (reaches(scene, edit, hair) &&
                do_stroke(simulation, edit, &simulation->hair[hair], task.done, done, error))
                return error->status;
        if (done < 1)
            task_queue_add(&simulation->strokes,
                           (struct task){fmin(next_step, span.stop), done, task.index});
    }
    return MANE_OK;
}
