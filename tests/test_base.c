// The base layer: its own maths, memory, defs and the crew.
#include "support.h"

#include "base/crew.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

TEST(sine_and_cosine_agree_with_libm) {
    for (int i = -100000; i <= 100000; i++) {
        double x = i * 1e-3;
        assert_near(mn_sin(x), sin(x), 1e-13);
        assert_near(mn_cos(x), cos(x), 1e-13);
    }
    assert_near(mn_sin(1e6), sin(1e6), 1e-9);
    assert_near(mn_sin(1e-20), 1e-20, 1e-35);
}

TEST(cube_root_agrees_with_libm) {
    rng random = rng_stream(1, 0);
    for (int exponent = -900; exponent <= 900; exponent++) {
        double x = ldexp(rng_between(&random, 1, 2), exponent);
        assert_near(mn_cube_root(x) / cbrt(x), 1, 1e-14);
        assert_true(mn_cube_root(-x) == -mn_cube_root(x));
    }
    assert_true(mn_cube_root(0) == 0);
}

TEST(memory_is_zeroed_aligned_and_given_back) {
    ledger book = {0};
    mane_allocator allocator = ledger_allocator(&book);
    for (size_t size = 0; size < 200; size++) {
        uint8_t *memory = MN_NEW(&allocator, uint8_t, size);
        assert_non_null(memory);
        assert_int_equal((uintptr_t)memory % 64, 0);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(memory[i]++, 0);
        mn_release(&allocator, memory);
    }
    assert_null(mn_allocate(&allocator, SIZE_MAX / 2, 2));
    assert_int_equal(book.bytes, 0);
}

typedef struct gadget {
    uint32_t size;
    float first, added_later;
} gadget;
void default_gadget_into(void *def, size_t size);
MN_DEFINE_DEFAULT(gadget, default_gadget, .first = 1, .added_later = 2)

TEST(an_older_def_gets_the_defaults_of_later_fields) {
    gadget older = {.added_later = -1}, full; // the last field lies outside the caller's struct
    default_gadget_into(&older, offsetof(gadget, added_later));
    assert_true(older.first == 1 && older.added_later == -1);
    older.first = 5;
    default_gadget_into(&full, sizeof full);
    assert_ok(mn_take_def(&full, &older, "gadget", NULL));
    assert_true(full.size == sizeof full && full.first == 5 && full.added_later == 2);
}

TEST(a_copy_of_a_later_librarys_def_has_the_callers_size) {
    struct {
        mane_strands known;
        double added_later;
    } later = {{.size = sizeof later, .count = 7}, 1};
    mane_strands copy = mane_strands_copy(&later.known);
    assert_true(copy.size == sizeof copy && copy.count == 7);
}

TEST(a_profile_is_filled_only_as_far_as_its_size) {
    mane_world *world;
    assert_ok(mane_world_create(NULL, &world, NULL));
    mane_profile older = {.size = offsetof(mane_profile, cohesion), .flow = 1, .cohesion = 1};
    mane_world_profile_into(world, &older);
    assert_true(older.flow == 0 && older.cohesion == 1);
    mane_world_destroy(world);
}

TEST(the_version_is_that_of_the_headers) {
    char text[32];
    uint32_t number = mane_version();
    (void)snprintf(text, sizeof text, "%u.%u.%u", number / 10000, number / 100 % 100, number % 100);
    assert_string_equal(text, MANE_VERSION);
}

TEST(a_zeroed_or_newer_def_is_refused) {
    gadget full, zeroed = {0}, newer[2];
    default_gadget_into(&full, sizeof full);
    default_gadget_into(newer, sizeof newer);
    mane_error error;
    assert_int_equal(mn_take_def(&full, &zeroed, "gadget", &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "mane_default_gadget()");
    assert_int_equal(mn_take_def(&full, newer, "gadget", NULL), MANE_ERROR_ARGUMENT);
}

TEST(a_range_takes_its_bounds_and_refuses_nan) {
    assert_ok(mn_check_range("share", 0.1f, 0, 0.1, NULL));
    assert_int_equal(mn_check_range("share", 0.11, 0, 0.1, NULL), MANE_ERROR_ARGUMENT);
    mane_error error;
    assert_int_equal(mn_check_range("share", NAN, 0, 1, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "share");
}

enum { MOST_ITEMS = 1000 };
static const uint32_t stage_sizes[] = {7, MOST_ITEMS, 0, 1, 64, 0, 3};

// Workers only count what goes wrong: cmocka's assertions belong to the main thread.
typedef struct job {
    uint32_t threads, stages_planned, stage_size;
    _Atomic uint32_t visits[MOST_ITEMS], total, faults;
    _Atomic bool busy[MANE_MAX_THREADS];
} job;

static void visit(void *context, uint32_t item, uint32_t worker) {
    job *work = context;
    if (item >= work->stage_size || worker >= work->threads ||
        atomic_exchange(&work->busy[worker], true)) {
        work->faults++;
        return;
    }
    if (item % 100 == 0)
        mn_yield(); // lets the others in, even on one core
    work->visits[item]++;
    work->total++;
    work->busy[worker] = false;
}

static void close_stage(job *work) {
    for (uint32_t i = 0; i < MOST_ITEMS; i++)
        if (atomic_exchange(&work->visits[i], 0) != (i < work->stage_size))
            work->faults++;
}

static mn_stage plan(void *context) {
    job *work = context;
    close_stage(work);
    if (work->stages_planned == COUNT(stage_sizes))
        return (mn_stage){NULL, 0};
    work->stage_size = stage_sizes[work->stages_planned++];
    return (mn_stage){visit, work->stage_size};
}

static void exercise_crew(uint32_t threads, mane_tasks tasks) {
    ledger book = {0};
    mane_allocator allocator = ledger_allocator(&book);
    mn_crew crew;
    assert_ok(mn_crew_init(&crew, threads, &tasks, &allocator, NULL));
    for (uint32_t round = 0; round < 20; round++) {
        job staged = {.threads = threads};
        mn_crew_start(&crew, plan, &staged);
        mn_crew_finish(&crew);
        assert_int_equal(staged.total, 7 + MOST_ITEMS + 1 + 64 + 3);
        assert_int_equal(staged.faults, 0);

        job single = {.threads = threads, .stage_size = round * round};
        mn_crew_for(&crew, visit, &single, single.stage_size);
        close_stage(&single);
        assert_int_equal(single.faults, 0);
    }
    mn_crew_release(&crew);
    assert_int_equal(book.bytes, 0);
}

TEST(the_pool_does_each_item_once_and_stages_in_order) {
    exercise_crew(1, (mane_tasks){0});
    exercise_crew(2, (mane_tasks){0});
    exercise_crew(5, (mane_tasks){0});
}

// A task system with no threads, which makes its calls at the start or, if late, at the finish.
typedef struct serial_host {
    bool late;
    void (*run)(void *job);
    void *job;
    uint32_t waiting, starts, finishes;
} serial_host;

static void run_waiting(serial_host *host) {
    for (; host->waiting; host->waiting--)
        host->run(host->job);
}

static void *host_start(void *context, void (*run)(void *job), void *argument, uint32_t count) {
    serial_host *host = context;
    host->run = run;
    host->job = argument;
    host->waiting = count;
    host->starts++;
    if (!host->late)
        run_waiting(host);
    return &host->starts;
}

static void host_finish(void *context, void *started) {
    serial_host *host = context;
    assert_ptr_equal(started, &host->starts);
    run_waiting(host);
    host->finishes++;
}

TEST(a_host_may_run_its_tasks_serially_or_late) {
    for (int late = 0; late < 2; late++) {
        serial_host host = {.late = late};
        exercise_crew(5, (mane_tasks){host_start, host_finish, &host});
        assert_above(host.starts, 20);
        assert_int_equal(host.finishes, host.starts);
    }
}

TEST(a_crew_refuses_what_it_cannot_use) {
    ledger book = {.fail_at = 1};
    mane_allocator allocator = ledger_allocator(&book);
    mane_tasks none = {0}, half = {.start = host_start};
    mn_crew crew;
    assert_int_equal(mn_crew_init(&crew, 0, &none, &allocator, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mn_crew_init(&crew, MANE_MAX_THREADS + 1, &none, &allocator, NULL),
                     MANE_ERROR_ARGUMENT);
    assert_int_equal(mn_crew_init(&crew, 2, &half, &allocator, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mn_crew_init(&crew, 2, &none, &allocator, NULL), MANE_ERROR_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(cube_root_agrees_with_libm),
        cmocka_unit_test(memory_is_zeroed_aligned_and_given_back),
        cmocka_unit_test(an_older_def_gets_the_defaults_of_later_fields),
        cmocka_unit_test(a_copy_of_a_later_librarys_def_has_the_callers_size),
        cmocka_unit_test(a_profile_is_filled_only_as_far_as_its_size),
        cmocka_unit_test(the_version_is_that_of_the_headers),
        cmocka_unit_test(a_zeroed_or_newer_def_is_refused),
        cmocka_unit_test(a_range_takes_its_bounds_and_refuses_nan),
        cmocka_unit_test(the_pool_does_each_item_once_and_stages_in_order),
        cmocka_unit_test(a_host_may_run_its_tasks_serially_or_late),
        cmocka_unit_test(a_crew_refuses_what_it_cannot_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
