// What levels of detail save: one runner at each level, and a crowd with a camera in it.
#include "dolly.h"
#include "runner.h"

#include "sim/hair.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { GUIDES = 500, STRANDS = 20000, FEW = 10, CROWD = 100, LAPS = 3 };
enum { AUTOMATIC = MANE_MAX_DETAIL_LEVELS, UNCULLED };
typedef enum timed_part { STEP, UPLOAD, POINTS } timed_part;

typedef struct crowd_def {
    uint32_t count;
    uint32_t level; // that all are set to, or AUTOMATIC, or UNCULLED
    timed_part part;
    uint32_t threads; // or 0 for one
} crowd_def;

typedef struct crowd_row {
    entrant row;
    crowd_def def;
    runners scene;
    mane_upload **uploads;
} crowd_row;

// The camera stands between the four in the middle. Two endlessly wide ones miss nothing.
static void look(const crowd_row *own) {
    mane_error error;
    double middle = floor(ceil(sqrt(own->def.count)) / 2) - 0.5;
    mane_view ahead = {
        {middle, 1.6, middle}, {0, 0, 1}, 0.96f, .aspect = 16 / 9.0f, .pixels = 1080};
    mane_view views[] = {ahead, ahead};
    mane_detail_def def = mane_default_detail_def();
    def.views = views;
    def.view_count = 1;
    if (own->def.level == UNCULLED) {
        views[1].direction.z = -1;
        views[0].aspect = views[1].aspect = 1000;
        def.view_count = 2;
    }
    require_ok(mane_world_set_detail(own->scene.world, &def, &error), &error);
}

static void draw(const crowd_row *own, uint32_t i) {
    mane_error error;
    const runners *scene = &own->scene;
    if (own->def.part == POINTS) {
        mane_detail detail;
        require_ok(mane_hair_read_detail(scene->hair[i], &detail, &error), &error);
        require_ok(mane_hair_read_drawn_points(scene->hair[i], NULL, detail.strand_count,
                                               scene->points, sizeof(vec3), scene->point_count,
                                               &error),
                   &error);
        return;
    }
    mane_upload_state state;
    require_ok(mane_upload_update(own->uploads[i], NULL, &state, &error), &error);
    for (mane_upload_array array = MANE_UPLOAD_ROOTS; array < MANE_UPLOAD_COUNT; array++)
        if (state.changed[array])
            require_ok(mane_upload_read(own->uploads[i], array, scene->points,
                                        scene->point_count * sizeof(vec3), &error),
                       &error);
}

static double seconds_for(const crowd_row *own) {
    return own->def.threads ? now() : (double)clock() / CLOCKS_PER_SEC;
}

static double run_frame(crowd_row *own, uint32_t frame) {
    double start = seconds_for(own);
    if (own->def.level >= AUTOMATIC)
        look(own);
    runners_step(&own->scene, frame);
    start = own->def.part == STEP ? start : seconds_for(own);
    for (uint32_t i = 0; own->def.part != STEP && i < own->def.count; i++)
        draw(own, i);
    return seconds_for(own) - start;
}

// Hair is not stepped in the same frames of each run, so a frame at its best would leave steps out.
// A whole run is timed instead, by the processor's clock on one thread.
static double run_lap(entrant *self, uint32_t lap) {
    crowd_row *own = (crowd_row *)self;
    double seconds = 0;
    uint32_t frames = own->scene.frame_count;
    for (uint32_t frame = 1; frame <= frames; frame++)
        seconds += run_frame(own, lap * frames + frame);
    return seconds / frames;
}

static crowd_row *enter(crowd_def def) {
    mane_error error;
    crowd_row *made = require_memory(malloc(sizeof *made));
    *made = (crowd_row){
        {"", 1, .run_frame = run_lap},
        def,
        runners_create((runners_def){def.count, STRANDS, GUIDES, .threads = u_max(def.threads, 1)}),
        require_memory(calloc(def.count, sizeof(void *)))};
    mane_upload_def upload = mane_default_upload_def();
    upload.thinned = true;
    for (uint32_t i = 0; i < def.count; i++) {
        mane_hair *hair = made->scene.hair[i];
        if (def.level < AUTOMATIC)
            require_ok(mane_hair_set_detail(hair, def.level, &error), &error);
        if (def.part == UPLOAD)
            require_ok(mane_upload_create(hair, NULL, &upload, &made->uploads[i], &error), &error);
    }
    // With the lap that warms up, every change of level is then over.
    if (def.level)
        run_lap(&made->row, 0);
    return made;
}

static void print_levels(const runners *scene) {
    uint32_t counts[MANE_MAX_DETAIL_LEVELS] = {0};
    double used = 0, lanes = 0;
    for (uint32_t i = 0; i < scene->def.count; i++) {
        const mane_hair *hair = scene->hair[i];
        counts[hair->state.detail.level]++;
        uint32_t batches = mn_active_batches(hair);
        for (uint32_t b = 0; b < batches; b++)
            used += hair->guides.batches[b].lane_count;
        lanes += (batches + batches % 2) * LANES;
    }
    printf("  at each level:");
    for (uint32_t level = 0; level < MANE_MAX_DETAIL_LEVELS; level++)
        printf(" %u", counts[level]);
    printf("; sixteen lanes are %.1f %% full\n", 100 * used / lanes);
}

// Writes their milliseconds a frame.
static void race_crowds(const crowd_def *defs, size_t count, double *milliseconds) {
    entrant *rows[8];
    for (size_t i = 0; i < count; i++)
        rows[i] = &enter(defs[i])->row;
    race_for(rows, count, 1, LAPS);
    for (size_t i = 0; i < count; i++) {
        crowd_row *own = (crowd_row *)rows[i];
        milliseconds[i] = 1e-6 * own->row.nanoseconds;
        if (own->def.level >= AUTOMATIC && own->def.part == STEP && !own->def.threads)
            print_levels(&own->scene);
        for (uint32_t k = 0; k < own->def.count; k++)
            mane_upload_destroy(own->uploads[k]);
        runners_destroy(&own->scene);
        free((void *)own->uploads);
        free(own);
    }
}

static void compare_levels(void) {
    double ms[3][MANE_MAX_DETAIL_LEVELS];
    for (timed_part part = STEP; part <= POINTS; part++) {
        crowd_def defs[MANE_MAX_DETAIL_LEVELS];
        for (uint32_t level = 0; level < MANE_MAX_DETAIL_LEVELS; level++)
            defs[level] = (crowd_def){part == STEP ? FEW : 1, level, .part = part};
        race_crowds(defs, MANE_MAX_DETAIL_LEVELS, ms[part]);
    }
    printf("\n%-10s %9s %9s %12s\n", "Each, ms", "step", "upload", "read points");
    for (uint32_t level = 0; level < MANE_MAX_DETAIL_LEVELS; level++)
        printf("Level %-4u %9.4f %9.4f %12.4f\n", level, ms[STEP][level] / FEW, ms[UPLOAD][level],
               ms[POINTS][level]);
    print_goal("Cost frozen, % of full detail", 100 * ms[STEP][MANE_DETAIL_FROZEN] / ms[STEP][0],
               AT_MOST, 1);
}

static void compare_crowds(void) {
    enum { FULL, SEEN, ALL, THREADS, FULL_UPLOAD, SEEN_UPLOAD, ROW_COUNT };
    const crowd_def defs[] = {{FEW, .level = 0},          {CROWD, .level = AUTOMATIC},
                              {CROWD, .level = UNCULLED}, {CROWD, AUTOMATIC, .threads = 2},
                              {FEW, 0, .part = UPLOAD},   {CROWD, AUTOMATIC, .part = UPLOAD}};
    const char *names[] = {"Step, 10 at full detail",   "Step, 100 with a camera among them",
                           "  with nothing culled",     "  on two threads",
                           "Upload, 10 at full detail", "Upload, all 100 with the camera"};
    double ms[ROW_COUNT];
    printf("\nThe crowd, and then with nothing culled:\n");
    race_crowds(defs, ROW_COUNT, ms);
    for (size_t i = 0; i < ROW_COUNT; i++)
        printf("%-40s %9.3f ms\n", names[i], ms[i]);
    print_goal("Cost of the crowd, in runners at full detail", FEW * ms[SEEN] / ms[FULL], AT_MOST,
               10);
    printf("%-48s %9.3g\n", "  with nothing culled", FEW * ms[ALL] / ms[FULL]);
    print_goal("Times the speed on two threads", ms[SEEN] / ms[THREADS], AT_LEAST, 1.7);
}

// With a camera most of a larger crowd is far away, so it is also tried with all at one level.
static void compare_sizes(void) {
    const crowd_def defs[] = {{CROWD, .level = AUTOMATIC},
                              {FEW * CROWD, .level = AUTOMATIC},
                              {FEW, .level = 1},
                              {CROWD, .level = 1}};
    double ms[4];
    printf("\nCrowds of 100 and of 1,000:\n");
    race_crowds(defs, 4, ms);
    print_goal("Cost of 1,000 with the camera, to 100", ms[1] / ms[0], AT_MOST, 11);
    print_goal("Cost of 100 at level 1, to 10", ms[3] / ms[2], AT_MOST, 11);
}

static void back_away(void) {
    dolly_changes changes = dolly((dolly_def){MANE_STYLE_LONG, STRANDS, GUIDES, 600, .every = 7});
    printf("The most that detail changes the area of hair in a frame of a dolly from 0.7 m to 50 "
           "m:\n");
    print_goal("As strands, %", 100 * changes.strands, AT_MOST, 3);
    print_goal("Into cards and beyond, %", 100 * changes.cards, AT_MOST, 3);
    printf("\n");
}

void bench_crowd(void) {
    back_away();
    if (!runners_exist())
        return;
    printf(
        "Real characters with 20,000 long strands on 500 guides, who run on the spot 1 m apart.\n"
        "The camera is 1,080 pixels and 55 degrees high, at eye level. Time is per frame of\n"
        "1/60 s, and a step includes setting the bones.\n");
    compare_levels();
    compare_crowds();
    compare_sizes();
}
