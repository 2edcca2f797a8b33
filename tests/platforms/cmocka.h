// As much of cmocka as the library's tests use, for platforms that Debian has no build of it for.
#ifndef TESTS_PLATFORMS_CMOCKA_H
#define TESTS_PLATFORMS_CMOCKA_H

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(run)                                                                      \
    { #run, run }
#define print_message(...) ((void)printf(__VA_ARGS__))

// The first failure ends the program.
#define fail_msg(...)                                                                              \
    (print_message("%s:%d: ", __FILE__, __LINE__), print_message(__VA_ARGS__), exit(EXIT_FAILURE))

#define assert_true(claim) ((claim) ? (void)0 : fail_msg("not so: %s\n", #claim))
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uint64_t)(a) == (uint64_t)(b))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

static jmp_buf end_of_test;

static inline void skip(void) { longjmp(end_of_test, 1); }

static void run_test(const struct CMUnitTest *test, void **state) {
    print_message("%s\n", test->name);
    if (setjmp(end_of_test))
        print_message("  skipped\n");
    else
        test->run(state);
}

static inline int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **),
                            int (*tear_down)(void **)) {
    void *state = NULL;
    if (set_up && set_up(&state))
        return EXIT_FAILURE;
    for (size_t i = 0; i < count; i++)
        run_test(&tests[i], &state);
    return tear_down ? tear_down(&state) : EXIT_SUCCESS;
}

#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_tests(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

#endif
