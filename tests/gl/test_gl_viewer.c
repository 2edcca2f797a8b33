// mane view, driven through a real X server.
#include "desktop.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLUE, GREEN, RED };

// Red hair on a green ball, which is off to the left of what the camera looks at.
#define SCENE(background)                                                                          \
    "body: {colliders: [{sphere: {center: [0, 0, 0], radius: 0.09}}], color: [0, 0.8, 0]}\n"       \
    "hair: [{file: lock.hair, hold: 0, look: {color: [0.9, 0.02, 0.02], width: 0.01}}]\n"          \
    "camera: {position: [0.1, 0, 2], target: [0.1, 0, 0], size: [96, 96]}\n"                       \
    "lights: [{ambient: {color: [1, 1, 1]}}]\n"                                                    \
    "background: " background "\n"

static pid_t viewer;

typedef struct blot {
    double area, x, y;
} blot;

// The pixels of the screen in which one channel stands out.
static blot blot_of(int channel) {
    screenshot shot = take_screenshot();
    blot sum = {0};
    for (int y = 0; y < SCREEN; y++)
        for (int x = 0; x < SCREEN; x++) {
            const uint8_t *p = shot.pixels[y * SCREEN + x];
            if (p[channel] > 40 + p[(channel + 1) % 3] && p[channel] > 40 + p[(channel + 2) % 3])
                sum = (blot){sum.area + 1, sum.x + x, sum.y + y};
        }
    return (blot){sum.area, sum.x / sum.area, sum.y / sum.area};
}

static bool is_lit(int x, int y) { return take_screenshot().pixels[y * SCREEN + x][BLUE] > 40; }

static const char *title(void) { return xdotool("search --name ^mane.view getwindowname"); }

static bool has_said(const char *words) {
    size_t size;
    char *text = read_or_skip("stderr.txt", &size);
    bool found = strstr(text, words);
    free(text);
    return found;
}

// Returns once the first frame is up, with the pointer over the window so that it gets the keys.
static void open_viewer(const char *line) {
    write_text("scene.yaml", SCENE("[0, 0, 0]"));
    desktop_open();
    viewer = start_mane(line, 0);
    wait_until(strstr(title(), "wind") || waitpid(viewer, NULL, WNOHANG));
    if (!strstr(title(), "wind")) {
        size_t size;
        viewer = 0;
        fail_msg("the viewer ended: %s", read_or_skip("stderr.txt", &size));
    }
    xdotool("mousemove 48 48");
}

static void quit(void) {
    xdotool("key q");
    pid_t run = viewer;
    viewer = 0;
    assert_int_equal(finish_mane(run), 0);
}

static int clean_up(void **state) {
    if (viewer > 0 && kill(viewer, SIGKILL) == 0)
        waitpid(viewer, NULL, 0);
    viewer = 0;
    desktop_close();
    return leave_scratch(state);
}

static void check_orbit_and_zoom(blot ball) {
    // Half a turn takes the ball to the other side of the target.
    xdotool("mousemove 90 48 mousedown 1 mousemove 42 48 mouseup 1 mousemove 90 48 mousedown 1 "
            "mousemove 42 48 mouseup 1");
    wait_until(fabs(blot_of(GREEN).x - (SCREEN - 1 - ball.x)) < 2);
    xdotool("click --repeat 6 --delay 1 4");
    wait_until(blot_of(GREEN).area > 2 * ball.area);
}

TEST(the_mouse_drags_the_head_orbits_and_zooms) {
    open_viewer("view scene.yaml");
    wait_until(blot_of(GREEN).area > 50 && blot_of(RED).area > 50);
    blot ball = blot_of(GREEN), hair = blot_of(RED);
    assert_below(ball.x, SCREEN / 2.0 - 5);

    xdotool("mousedown 3 mousemove 73 48 mouseup 3");
    wait_until(fabs(blot_of(GREEN).x - ball.x - 25) < 2 && fabs(blot_of(RED).x - hair.x - 25) < 5);
    xdotool("key r");
    wait_until(fabs(blot_of(GREEN).x - ball.x) < 2);

    check_orbit_and_zoom(ball);
    quit();
    assert_contains(printed, "orbit and zoom");
    assert_string_equal(complained, "");
}

static double clock_shown(void) {
    const char *time = strstr(title(), ": ");
    return time ? strtod(time + 2, NULL) : NAN;
}

TEST(wind_blows_and_a_pause_holds_everything) {
    open_viewer("view scene.yaml");
    wait_until(blot_of(RED).area > 50);
    blot hair = blot_of(RED);
    xdotool("key --delay 1 Up Up Up Up Up Up Up Up Up Down");
    wait_until(strstr(title(), "wind 8.0 m/s"));
    wait_until(blot_of(RED).x > hair.x + 5);

    xdotool("key space");
    wait_until(strstr(title(), "paused"));
    screenshot held = take_screenshot();
    double time = clock_shown();
    // Each of these is drawn, and so would show any step that was taken.
    for (int wind = 7; wind > 3; wind--) {
        char words[32];
        (void)snprintf(words, sizeof words, "wind %d.0 m/s", wind);
        xdotool("key Down");
        wait_until(strstr(title(), words));
    }
    screenshot later = take_screenshot();
    assert_memory_equal(&held, &later, sizeof held);
    assert_near(clock_shown(), time, 0);

    xdotool("key space");
    wait_until(clock_shown() > time + 0.15);
    quit();
}

TEST(a_saved_scene_is_read_again_and_a_bad_one_leaves_the_old) {
    open_viewer("view scene.yaml");
    assert_near(blot_of(BLUE).area, 0, 0);
    write_text("scene.yaml", SCENE("[0, 0, 1]"));
    wait_until(blot_of(BLUE).area > SCREEN * SCREEN / 2.0);

    write_text("scene.yaml", SCENE("[0, 0, 0]") "grvity: 1\n");
    wait_until(has_said("grvity"));
    write_text("scene.yaml",
               "hair: [{file: lock.hair}]\ncamera: {position: [0, 0, 0], target: [0, 0, 0]}\n");
    wait_until(has_said("target"));
    double time = clock_shown();
    wait_until(clock_shown() > time + 0.15);
    assert_above(blot_of(BLUE).area, SCREEN * SCREEN / 2.0);

    // As an editor does that writes a new file and renames it.
    write_text("next.yaml", SCENE("[0, 0, 0]"));
    assert_int_equal(rename("next.yaml", "scene.yaml"), 0);
    wait_until(blot_of(BLUE).area == 0 && blot_of(RED).area > 50);
    quit();
}

TEST(drops_and_pools_show) {
    open_viewer("view scene.yaml");
    write_text("scene.yaml",
               SCENE("[0, 0, 0]") "pools: [{center: [0, -0.3, 0], radius: 1, depth: 1}]\n");
    wait_until(is_lit(SCREEN / 2, SCREEN - 5));
    assert_false(is_lit(SCREEN - 20, 20));
    write_text("scene.yaml", SCENE("[0, 0, 0]") "water: [{position: [0.41, 0.5, 0], radius: 0.1, "
                                                "rate: 20, drop_radius: 0.005}]\n");
    wait_until(is_lit(SCREEN - 20, 20) && !is_lit(5, SCREEN - 5));
    quit();
}

TEST(a_bare_groom_needs_no_scene) {
    open_viewer("view lock.hair --wind 2 --set camera.size=[96,96] --set background=[0,0,1]");
    assert_contains(title(), "wind 2.0 m/s");
    wait_until(blot_of(BLUE).area > SCREEN * SCREEN / 2.0);
    quit();
}

TEST(a_bake_plays_from_its_first_frame_and_starts_again_there) {
    open_viewer("view " SOURCE_DIR "/tests/files/alembic/frame_1001.abc --set camera.size=[96,96]");
    assert_above(clock_shown(), 41.6);
    wait_until(clock_shown() > 42);
    xdotool("key space key r");
    wait_until(strstr(title(), "paused") && clock_shown() < 42);
    assert_near(clock_shown(), 1001 / 24.0, 0.05);
    quit();
}

TEST(with_no_display_view_says_so_and_run_works) {
    assert_int_equal(unsetenv("DISPLAY"), 0);
    assert_int_equal(unsetenv("WAYLAND_DISPLAY"), 0);
    write_text("scene.yaml", SCENE("[0, 0, 0]") "duration: 0\n");
    run_fails("view scene.yaml", 1, "view", "cannot open a display");
    run_fails("view scene.yaml -o out.png", 2, "view", "no option -o");
    run_ok("run scene.yaml -o out.png");
}

// An empty file in a library's place stops the loader just as its absence would.
TEST(with_no_gl_library_view_says_so_and_run_works) {
    write_text("scene.yaml", SCENE("[0, 0, 0]") "duration: 0\n");
    write_text("libglfw.so.3", "");
    write_text("libGLESv2.so.2", "");
    assert_int_equal(setenv("LD_LIBRARY_PATH", ".", 1), 0);
    run_fails("view scene.yaml", 1, "view", "needs libglfw.so.3");
    run_ok("run scene.yaml -o out.png");
    run_ok("info lock.hair");
    assert_int_equal(unsetenv("LD_LIBRARY_PATH"), 0);
}

TEST(a_salons_edits_play_and_start_again) {
    write_text("salon.yaml", SCENE("[0, 0, 0]") "edits: [{time: 0.5, spray: {center: [0, 0, 0], "
                                                "radius: 9, color: [0, 0, 1]}}]\n");
    open_viewer("view salon.yaml");
    wait_until(blot_of(BLUE).area > 50 && blot_of(RED).area == 0);
    xdotool("key space key r");
    wait_until(blot_of(RED).area > 50 && blot_of(BLUE).area == 0);
    quit();
}

#define ON_DESKTOP(test) cmocka_unit_test_setup_teardown(test, enter_scratch, clean_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DESKTOP(the_mouse_drags_the_head_orbits_and_zooms),
        ON_DESKTOP(wind_blows_and_a_pause_holds_everything),
        ON_DESKTOP(a_saved_scene_is_read_again_and_a_bad_one_leaves_the_old),
        ON_DESKTOP(drops_and_pools_show),
        ON_DESKTOP(a_salons_edits_play_and_start_again),
        ON_DESKTOP(a_bare_groom_needs_no_scene),
        ON_DESKTOP(a_bake_plays_from_its_first_frame_and_starts_again_there),
        IN_SCRATCH(with_no_display_view_says_so_and_run_works),
        IN_SCRATCH(with_no_gl_library_view_says_so_and_run_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
