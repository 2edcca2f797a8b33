// The ordeal, with every frame checked. `test_soak MINUTES SEED` runs it for as long as you like.
#include "salon/salon.h"

#include "ordeal.h"

enum { STRANDS = 600, GUIDES = 120, MOST_POINTS = 64 * STRANDS };
static const double most_stretch = 1e-4, most_imbalance = 1e-5;

static double minutes = 0.5;
static uint32_t seed = 1;

typedef struct soak {
    ordeal o;
    ledger book;
    size_t first_bytes;
    mane_water_balance earlier; // as the minute began
    double stretch, imbalance;  // the worst so far
    uint32_t wet_frames;
} soak;

#define require(s, holds, message, ...)                                                            \
    do {                                                                                           \
        if (!(holds))                                                                              \
            fail_msg("seed %u, frame %u, %.2f s: " message, seed, (s)->o.frames, (s)->o.time,      \
                     __VA_ARGS__);                                                                 \
    } while (0)

static bool is_finite(vec3 v) { return isfinite(v.x + v.y + v.z); }

static void check_strands(soak *s) {
    static vec3 points[MOST_POINTS];
    const mane_strands *rest = mane_hair_strands(s->o.hair);
    const uint32_t *offsets = rest->offsets;
    mane_pose local = mane_default_pose();
    assert_below(offsets[STRANDS], MOST_POINTS);
    assert_ok(mane_hair_read_points(s->o.hair, &local, points, sizeof(vec3), MOST_POINTS, NULL));
    for (uint32_t i = 0; i < offsets[STRANDS]; i++)
        require(s, is_finite(points[i]), "point %u is not finite", i);
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s->o.hair, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = offsets[guides[i]], end = offsets[guides[i] + 1];
        double length = path_length(rest->points, first, end);
        // Stubble is measured against a centimetre, since a float here rounds by 0.0001 mm.
        double stretch = fabs(path_length(points, first, end) - length) / fmax(length, 0.01);
        require(s, stretch <= most_stretch, "strand %u, of %g m, stretches by %g %%", guides[i],
                length, 100 * stretch);
        s->stretch = fmax(s->stretch, stretch);
    }
}

static void check_what_falls(soak *s) {
    static mane_drop drops[ORDEAL_DROPS];
    assert_ok(mane_world_read_drops(s->o.world, s->o.place, drops, ORDEAL_DROPS, NULL));
    for (uint32_t i = 0, count = mane_world_drop_count(s->o.world); i < count; i++)
        require(s, is_finite(drops[i].position) && is_finite(drops[i].velocity),
                "drop %u is not finite", i);
    const mane_strands *pieces = mane_salon_clippings(s->o.salon, s->o.place);
    for (uint32_t i = 0; pieces->count && i < pieces->offsets[pieces->count]; i++)
        require(s, is_finite(pieces->points[i]), "point %u of the clippings is not finite", i);
}

static double unaccounted(mane_water_balance b) {
    return b.emitted - b.airborne - b.held - b.drained - b.evaporated;
}

// Against this minute's water alone, so that an hour's showers cannot hide a leak.
static void check_water(soak *s) {
    mane_water_balance now = mane_world_water_balance(s->o.world), then = s->earlier;
    double handled = now.emitted - then.emitted + then.airborne + then.held;
    double imbalance = fabs(unaccounted(now) - unaccounted(then)) / fmax(handled, 1e-6);
    require(s, imbalance <= most_imbalance, "%g %% of %g kg of water is unaccounted for",
            100 * imbalance, handled);
    s->imbalance = fmax(s->imbalance, imbalance);
    s->wet_frames += mane_hair_is_wet(s->o.hair);
}

static void run_frame(soak *s) {
    double seconds = ordeal_meddle(&s->o);
    size_t allocations = s->book.calls;
    ordeal_step(&s->o, seconds);
    assert_ordeal_ok(&s->o);
    check_strands(s);
    check_what_falls(s);
    check_water(s);
    require(s, s->book.calls == allocations, "a step allocates %zu times",
            s->book.calls - allocations);
    // The undo limit leaves out the headers of its blocks.
    require(s, s->book.bytes <= s->first_bytes + ORDEAL_UNDO_BYTES + ORDEAL_UNDO_BYTES / 16,
            "memory has grown by %zu bytes", s->book.bytes - s->first_bytes);
}

// Only the history may have grown, so without it not one byte may differ.
static void check_memory(soak *s) {
    mane_salon_end_stroke(s->o.salon);
    mn_journal_release(&s->o.salon->journal);
    require(s, s->book.bytes == s->first_bytes, "memory has gone from %zu bytes to %zu",
            s->first_bytes, s->book.bytes);
}

static void print_row(const soak *s, size_t bytes_with_undo) {
    print_message("%7.1f %8u %8u %9u %6.0f %10.5f %9.3f %12.7f %9zu %9zu\n", s->o.time / 60,
                  s->o.frames, s->o.strokes, s->o.teleports, 100.0 * s->wet_frames / s->o.frames,
                  100 * s->stretch, s->earlier.emitted, 100 * s->imbalance, s->book.bytes,
                  bytes_with_undo);
}

TEST(hair_keeps_its_length_its_memory_and_its_water) {
    soak s = {0};
    figure model = figure_create(MANE_STYLE_LONG, STRANDS, GUIDES);
    model.how.world.allocator = ledger_allocator(&s.book);
    s.o = ordeal_create(&model, seed);
    assert_ordeal_ok(&s.o);
    s.first_bytes = s.book.bytes;
    s.earlier = mane_world_water_balance(s.o.world);
    print_message("%7s %8s %8s %9s %6s %10s %9s %12s %9s %9s\n", "minutes", "frames", "strokes",
                  "teleports", "wet %", "stretch %", "water kg", "imbalance %", "bytes",
                  "with undo");
    for (uint32_t minute = 1; s.o.time < 60 * minutes; minute++) {
        while (s.o.time < 60 * fmin(minute, minutes))
            run_frame(&s);
        s.earlier = mane_world_water_balance(s.o.world);
        if (minute % 5 && minute < minutes)
            continue;
        size_t bytes_with_undo = s.book.bytes;
        check_memory(&s);
        print_row(&s, bytes_with_undo);
    }
    if (!s.wet_frames || !s.o.strokes)
        fail_msg("%g minutes of seed %u bring no wet hair or no edit: run for longer", minutes,
                 seed);
    assert_below(fabs(unaccounted(s.earlier)), most_imbalance * s.earlier.emitted);
    mane_world_destroy(s.o.world);
    figure_destroy(&model);
    assert_int_equal(s.book.bytes, 0);
}

int main(int argc, char **argv) {
    minutes = argc > 1 ? strtod(argv[1], NULL) : minutes;
    seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hair_keeps_its_length_its_memory_and_its_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
