#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void run_lap(entrant *runner, uint32_t lap, uint32_t lap_frames, double *best) {
    for (uint32_t i = 0; i < lap_frames; i++) {
        double seconds = runner->run_frame(runner, lap * lap_frames + i + 1);
        best[i] = lap <= 1 ? seconds : fmin(best[i], seconds);
    }
    double total = 0;
    for (uint32_t i = 0; i < lap_frames; i++)
        total += best[i];
    runner->nanoseconds = 1e9 * total / lap_frames / runner->items;
}

void race_for(entrant *const *entrants, size_t count, uint32_t lap_frames, uint32_t timed_laps) {
    double *best = require_memory(calloc(count * lap_frames, sizeof *best));
    for (uint32_t lap = 0; lap <= timed_laps; lap++)
        for (size_t i = 0; i < count; i++)
            if (entrants[i])
                run_lap(entrants[i], lap, lap_frames, best + i * lap_frames);
    free(best);
}

void race(entrant *const *entrants, size_t count, uint32_t lap_frames) {
    race_for(entrants, count, lap_frames, USUAL_LAPS);
}

void note_stretch(entrant *row, double stretch) {
    if (stretch > row->stretch || isnan(stretch))
        row->stretch = stretch;
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void *tally_allocate(void *context, size_t size) {
    tally *counts = context;
    counts->allocations++;
    counts->bytes += size;
    return require_memory(malloc(size));
}

static void tally_release(void *context, void *memory, size_t size) {
    ((tally *)context)->bytes -= size;
    free(memory);
}

mane_allocator tally_allocator(tally *counts) {
    return (mane_allocator){tally_allocate, tally_release, counts};
}

void print_goal(const char *name, double figure, bound kind, double goal) {
    bool met = kind == AT_LEAST ? figure >= goal : figure <= goal;
    printf("%-48s %9.3g   %-8s %-5g %s\n", name, figure, kind == AT_LEAST ? "at least" : "at most",
           goal, met ? "met" : "MISSED");
}

_Noreturn void give_up(const char *cause) {
    (void)fprintf(stderr, "bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

void require_ok(mane_status status, const mane_error *error) {
    if (status != MANE_OK)
        give_up(error->message);
}

void *require_memory(void *memory) {
    if (!memory)
        give_up("out of memory");
    return memory;
}
