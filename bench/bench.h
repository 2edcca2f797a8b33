// What the sections of the benchmark share. To add one, write a file with a function like
// bench_sway, declare it here and list it in main.c.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <mane/mane.h>

void bench_peers(void);
void bench_scale(void);
void bench_sway(void);
void bench_solver(void);
void bench_character(void);
void bench_skin(void);
void bench_crowd(void);
void bench_assets(void);
void bench_water(void);
void bench_tools(void);
void bench_lion(void);
void bench_render(void);
void bench_mesa(void);
void bench_sprite(void);
void bench_cutter(void);
void bench_convert(void);
void bench_cards(void);

// One row of a table. Make it the first member of a struct that holds the scene.
typedef struct entrant {
    const char *name;
    double items; // what the time is divided by: segments, say, or pixels
    // Runs a frame, the first being 1, and returns the seconds that its timed part took.
    double (*run_frame)(struct entrant *self, uint32_t frame);
    void (*destroy)(struct entrant *self);
    double nanoseconds; // per item and frame, once raced
    double stretch;     // the worst of any frame, as a share of a strand's length
    bool only_timed;    // the stretch is not wanted
} entrant;

// Runs the entrants in turn, a lap at a time, through a motion that repeats every `lap_frames`. The
// first lap warms up. Each frame of the motion then counts at its best time of any lap, which
// leaves out what other programs took. A NULL entrant is passed over.
void race(entrant *const *entrants, size_t count, uint32_t lap_frames);
// The same with other than the usual number of laps after the first.
enum { USUAL_LAPS = 5 };
void race_for(entrant *const *entrants, size_t count, uint32_t lap_frames, uint32_t timed_laps);

void note_stretch(entrant *row, double stretch);

// Seconds on a steady clock.
double now(void);

// Counts what goes through an allocator.
typedef struct tally {
    size_t bytes, allocations;
} tally;
mane_allocator tally_allocator(tally *counts);

typedef enum bound { AT_LEAST, AT_MOST } bound;

// Prints a figure beside its goal, and whether it meets it.
void print_goal(const char *name, double figure, bound kind, double goal);

// These end the program where a call has failed.
_Noreturn void give_up(const char *cause);
void require_ok(mane_status status, const mane_error *error);
void *require_memory(void *memory);

#endif
