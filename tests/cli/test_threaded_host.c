// The file adapters inside a host that has other threads, as Blender and game editors do.
#include "program.h"

#include <mane/scene_io.h>

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

static atomic_bool is_reading, was_limited;

static rlim_t memory_limit(void) {
    struct rlimit limit = {0};
    (void)getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur;
}

static void *watch_limit(void *usual) {
    while (is_reading)
        was_limited = was_limited || memory_limit() != *(rlim_t *)usual;
    return NULL;
}

static mane_status load_beside_a_thread(const char *mesh, mane_error *error) {
    write_text("a.off", mesh);
    write_text("s.yaml", "body: {mesh: a.off, scale: 1}\nhair: [{style: grass, strands: 10}]\n");
    rlim_t usual = memory_limit();
    pthread_t watcher;
    is_reading = true;
    assert_int_equal(pthread_create(&watcher, NULL, watch_limit, &usual), 0);
    mane_scene *scene = NULL;
    mane_status status = mane_io_open_scene("s.yaml", NULL, &scene, error);
    status = status ? status : mane_scene_load(scene, error);
    mane_scene_destroy(scene);
    is_reading = false;
    assert_int_equal(pthread_join(watcher, NULL), 0);
    assert_false(was_limited);
    return status;
}

TEST(a_mesh_is_read_with_no_limit_on_the_hosts_memory) {
    mane_error error;
    if (load_beside_a_thread("OFF\n3 1 0\n0 0 0\n0 0 1\n1 0 0\n3 0 1 2\n", &error))
        fail_msg("%s", error.message);
}

TEST(a_count_that_the_file_cannot_hold_is_still_refused) {
    if (HAS_ASAN) // ASan ends a program whose `new` fails.
        skip();
    mane_error error;
    assert_true(load_beside_a_thread("OFF\n30000000 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", &error));
    assert_non_null(strstr(error.message, "the limit of 256 MB for a mesh of its size"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_mesh_is_read_with_no_limit_on_the_hosts_memory),
        IN_SCRATCH(a_count_that_the_file_cannot_hold_is_still_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
