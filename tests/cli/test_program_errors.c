#include "program.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#define HAIR "hair: [{file: lock.hair}]\n"

TEST(a_bad_scene_gets_its_line_key_and_cause) {
    static const char *const cases[][3] = {
        {HAIR "durration: 1", "s.yaml:2: durration", "\"duration\""},
        {"hair:\n- file: lock.hair\n  material:\n    young: 1", ":4: hair.0.material.young",
         "\"youngs_modulus\""},
        {HAIR "fps: 1\nfps: 2", ":3: fps", "twice, here and on line 2"},
        {HAIR "fps: .nan", ":2: fps", "finite"},
        {HAIR "fps: NaN", ":2: fps", "finite"},
        {HAIR "gravity: [0, -.inf, 0]", ":2: gravity.1", "finite"},
        {HAIR "duration: -1", ":2: duration", "from 0 to"},
        {HAIR "duration: 1,5", "\"1,5\"", "point"},
        {HAIR "air: {gust: 0,5}", ":2: air.5", "point"},
        {HAIR "duration:", ":2: duration", "no value"},
        {HAIR "gravity: [0, 1]", ":2: gravity", "three numbers"},
        {HAIR "air: 3", ":2: air", "map"},
        {HAIR "camera: {size: [10.5, 4]}", "camera.size.0", "whole"},
        {HAIR "background: #102030", ":2: background", "quotes"},
        {HAIR "body: {up: w}", "body.up", "x, y, z, -x, -y or -z"},
        {HAIR "colliders: [{}]", "colliders.0", "sphere, capsule or plane"},
        {HAIR "colliders: [sphere: {radius: 1}]", "colliders.0.sphere", "\"center\""},
        {HAIR "lights: [sun: {toward: [0, 0, 0]}]", "toward", "zeros"},
        {HAIR "body:\n motion:\n - time: 2\n - time: 1", ":5: body.motion.1.time", "later"},
        {HAIR "air: {wind: [1, 2", "s.yaml:", "not valid YAML"},
        {HAIR "---\nfps: 1", "s.yaml:3", "second"},
        {HAIR "air: &a [*a]", "s.yaml:2", "alias"},
        {HAIR "air: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "s.yaml:2", "nested"},
        {HAIR "body: {motion: [{time: 0}, {time: 1, scale: [-1, 1, 1]}]}",
         ":2: body.motion.1.scale", "through zero"},
        {HAIR "body: {motion: [{time: 0, scale: [1, 0, 1]}]}", "motion.0.scale", "zero"},
        {HAIR "body: {mesh: mannequin, animation: Walk}", ":2: body.animation", "mesh file"},
        {HAIR "air: {blowers: [point: {position: [0, 0, 0], speed: 1, start: 2, stop: 1}]}",
         ":2: air.blowers.0.point.stop", "later"},
        {HAIR "body: {mesh: manequin}", ":2: body.mesh", "\"mannequin\""},
        {"hair: [{style: bob, length: 0.3}]", ":1: hair.0.length", "inside \"grow\""},
        {"hair: [{grow: {parting: true}}]", ":1: hair.0.grow.parting", "a number or false"},
        {"hair: [{guides: 5}]", ":1: hair.0", "\"style\""},
        {"hair: [{style: mullet}]", ":1: hair.0.style", "long, bob, wavy"},
        {"hair: [{file: lock.hair, style: bob}]", ":1: hair.0.style", "\"file\""},
        {"hair: [{style: bob, scale: 2}]", ":1: hair.0.scale", "for a file"},
        {"hair: [{style: bob, segments: 300}]", ":1: hair.0.segments", "256"},
        {"hair: [{grow: {lenght: 1}}]", ":1: hair.0.grow.lenght", "\"length\""},
        {"hair: [{grow: {region: mask}}]", ":1: hair.0.grow.region", "scalp"},
        {"hair: [{grow: {tie: {radius: 0.01}}}]", ":1: hair.0.grow.tie", "\"point\""},
        {"hair: [{grow: {region: {mask: lock.hair}}}]", "lock.hair", "PNG"},
        {"hair: [{grow: {region: colors}}]", ":1: hair.0 cannot be grown", "col"},
        {"", "s.yaml:1", "\"hair\""},
        {"hair: []", "s.yaml:1: hair", "at least one"},
        {"hair: [{file: gone.hair}]", "gone.hair", "No such file"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text("s.yaml", cases[i][0]);
        run_fails("run s.yaml -o out/a.hair", 1, cases[i][1], cases[i][2]);
        assert_false(exists("out"));
    }
}

TEST(aliases_cannot_multiply_without_bound) {
    char text[2048] = "a: &a [1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int c = 'a'; c < 'z'; c++)
        (void)snprintf(text + strlen(text), 64, "%c: &%c [*%c, *%c, *%c, *%c]\n", c + 1, c + 1, c,
                       c, c, c);
    write_text("s.yaml", text);
    run_fails("run s.yaml -o a.hair", 1, "s.yaml:", "million");
}

TEST(a_bad_setting_names_the_option) {
    run_fails("run lock.hair -o a.hair --set air.gusts=1", 1, "--set air.gusts=1", "\"gust\"");
    run_fails("run lock.hair -o a.hair --set hair.hold=1", 1, "--set hair.hold=1", "index");
    run_fails("run lock.hair -o a.hair --set hair.0.hold=2", 1, "hair.0.hold", "0 to 1");
    run_fails("run lock.hair -o a.hair --frames 500-600", 1, "--frames", "last frame is 90");
}

TEST(a_damaged_file_is_named_and_spoils_no_output) {
    write_text("old.hair", "precious");
    write_text("copy", "precious");
    write_hair("nan.hair", (vec3[]){{0, 0, 0}, {0, NAN, 0}}, 1, 2, NULL);
    run_fails("run nan.hair -o old.hair", 1, "nan.hair", "finite");
    write_lock("cut.hair", affine_identity());
    assert_int_equal(truncate("cut.hair", 1000), 0);
    run_fails("run cut.hair -o old.hair", 1, "cut.hair", "");
    run_fails("info cut.hair", 1, "cut.hair", "");
    write_text("nan.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n");
    run_fails("run lock.hair --head nan.obj -o old.hair", 1, "nan.obj", "NaN");
    write_text("cut.glb", "glTF");
    run_fails("run lock.hair --head cut.glb -o old.hair", 1, "cut.glb", "mesh");
    assert_true(same_bytes("old.hair", "copy"));
}

TEST(wrong_usage_gets_status_2) {
    run_fails("rnu", 2, "rnu", "run");
    run_fails("run", 2, "run", "scene");
    run_fails("run lock.hair --style bob -o a.hair", 2, "--style", "lock.hair");
    run_fails("run lock.hair", 2, "-o", "write");
    run_fails("run lock.hair -o", 2, "-o", "needs");
    run_fails("run lock.hair -o a.hair -o a.jpg", 2, "a.jpg", ".atlas.png, .png, .exr, .hair");
    run_fails("run lock.hair -o a.hair -o a.hair", 2, "a.hair", "two outputs");
    run_fails("run lock.hair -o a.hair --wnd 3", 2, "--wnd", "--wind");
    run_fails("run lock.hair -o a.hair --wind 1,5", 2, "--wind", "1,5");
    run_fails("run lock.hair -o a.hair --threads 0", 2, "--threads", "1 to 256");
    run_fails("run lock.hair -o a.hair --frames 5-2", 2, "--frames", "5-2");
    run_fails("run s.yaml -o a.hair --scale 2", 2, "--scale", "hair.0.scale");
    assert_false(exists("a.hair"));
}

TEST(outputs_are_checked_before_any_is_written) {
    write_lock("0002.hair", affine_identity());
    run_fails("run 0002.hair -o ./####.hair", 1, "0002.hair", "will not write over");
    assert_false(exists("0000.hair"));
    assert_true(same_bytes("0002.hair", "lock.hair"));
    run_fails("run lock.hair -o ####.hair -o lock.hair/a.png", 1, "lock.hair/a.png", "folder");
    assert_false(exists("0000.hair"));
}

TEST(a_full_disk_leaves_the_old_file) {
    static const char *const names[] = {"out/a.hair", "out/a.png"};
    for (size_t i = 0; i < COUNT(names); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "run s.yaml -o %s", names[i]);
        write_text("s.yaml", HAIR "duration: 0\ncamera: {size: [200, 200]}");
        run_ok(line);
        write_text(names[i], "precious");
        write_text("copy", "precious");
        assert_int_equal(finish_mane(start_mane(line, 1000)), 1);
        assert_contains(complained, "cannot write it: File too large\n");
        assert_true(same_bytes(names[i], "copy"));
        assert_int_equal(files_in("out"), i + 1);
    }
}

TEST(an_interrupt_leaves_only_whole_frames) {
    write_text("s.yaml", HAIR "duration: 2\nfps: 10000");
    for (int attempt = 0; attempt < 5; attempt++) {
        char line[64], path[64];
        (void)snprintf(line, sizeof line, "run s.yaml -o %d/####.hair", attempt);
        (void)snprintf(path, sizeof path, "%d/0003.hair", attempt);
        pid_t run = start_mane(line, 0);
        for (int waited = 0; waited < 20000 && !exists(path); waited++)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        kill(run, SIGTERM);
        assert_int_equal(finish_mane(run), -SIGTERM);
        path[1] = '\0';
        // A temporary file would be counted, and send this to a frame that is not there.
        (void)snprintf(line, sizeof line, "%d/%04d.hair", attempt, files_in(path) - 1);
        mane_groom_destroy(read_hair(line));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_bad_scene_gets_its_line_key_and_cause),
        IN_SCRATCH(aliases_cannot_multiply_without_bound),
        IN_SCRATCH(a_bad_setting_names_the_option),
        IN_SCRATCH(a_damaged_file_is_named_and_spoils_no_output),
        IN_SCRATCH(wrong_usage_gets_status_2),
        IN_SCRATCH(outputs_are_checked_before_any_is_written),
        IN_SCRATCH(a_full_disk_leaves_the_old_file),
        IN_SCRATCH(an_interrupt_leaves_only_whole_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
