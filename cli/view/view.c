// mane view: the window and its loop.
#include "cli/system/stopwatch.h"
#include "keys.h"
#include "show.h"
#include "watch.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>

#define PAUSED_WAIT 0.05 // seconds between looks at the scene's file
#define PLAYING_WAIT 0.002

struct viewer {
    const struct options *options;
    GLFWwindow *window;
    gl_renderer *renderer;
    struct show *show;
    struct controls controls;
    struct watch watch;
};

static bool fail_in_glfw(const char *what) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return fail("view cannot open %s (%s); mane run needs none", what,
                cause ? cause : "no cause is given");
}

static bool open_window(struct viewer *viewer) {
    mane_scene_info info = info_of(viewer->show->scene);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    viewer->window = glfwCreateWindow((int)info.width, (int)info.height, "mane view", NULL, NULL);
    if (!viewer->window)
        return fail_in_glfw("a window with OpenGL ES 3.0");
    glfwMakeContextCurrent(viewer->window);
    glfwSwapInterval(1);
    controls_attach(&viewer->controls, viewer->window);
    mane_error error;
    viewer->renderer = gl_renderer_create(&error);
    return viewer->renderer || fail_with("view", &error);
}

// A bad scene has said what is wrong with it, and the old one plays on.
static void reload(struct viewer *viewer) {
    struct show *show = show_load(viewer->options);
    if (!show || !show_upload(show)) {
        show_destroy(show);
        return;
    }
    show_destroy(viewer->show);
    viewer->show = show;
    viewer->controls.restart = viewer->controls.redraw = true;
    note("read %s again", show->name);
    print_notes();
}

static bool draw(struct viewer *viewer) {
    int width, height;
    glfwGetFramebufferSize(viewer->window, &width, &height);
    viewer->controls.redraw = false;
    if (width < 1 || height < 1)
        return true;
    if (!show_draw(viewer->show, viewer->renderer, &viewer->controls, (uint32_t)width,
                   (uint32_t)height))
        return false;
    glfwSwapBuffers(viewer->window);
    char title[512];
    mane_scene_info info = info_of(viewer->show->scene);
    (void)snprintf(title, sizeof title, "mane view %.400s: %.1f s, wind %.1f m/s%s", info.name,
                   info.time, v3_length(info.wind), viewer->controls.paused ? ", paused" : "");
    glfwSetWindowTitle(viewer->window, title);
    return true;
}

static bool play_frame(struct viewer *viewer, double seconds) {
    struct controls *controls = &viewer->controls;
    // A state does not hold what tools have done.
    bool styled = viewer->show->is_drawn_from_points && info_of(viewer->show->scene).time > 0;
    if (was_saved(&viewer->watch) || (controls->restart && styled))
        reload(viewer);
    if (controls->restart) {
        controls->restart = false;
        controls->grip = (struct grip){0};
        controls->wind = 0;
        if (!show_restart(viewer->show))
            return false;
    }
    return show_advance(viewer->show, controls, controls->paused ? 0 : seconds) &&
           (!controls->redraw || draw(viewer));
}

static bool play(struct viewer *viewer) {
    print_notes();
    (void)fputs(VIEW_KEYS, stdout);
    (void)fflush(stdout);
    double last = seconds_now();
    while (!glfwWindowShouldClose(viewer->window)) {
        double now = seconds_now();
        if (!play_frame(viewer, now - last))
            return false;
        last = now;
        glfwWaitEventsTimeout(viewer->controls.paused ? PAUSED_WAIT : PLAYING_WAIT);
    }
    return true;
}

enum exit_status view_command(const struct options *options) {
    if (!check_scene_options(options))
        return EXIT_USAGE;
    struct viewer viewer = {.options = options,
                            .controls.redraw = true,
                            .watch = watch_file(has_scene(options) ? options->input : NULL)};
    bool has_display = glfwInit() || fail_in_glfw("a display");
    if (has_display)
        viewer.show = show_load(options);
    bool ok = viewer.show && open_window(&viewer) && show_upload(viewer.show) && play(&viewer);
    show_destroy(viewer.show);
    gl_renderer_destroy(viewer.renderer);
    glfwTerminate();
    return ok ? EXIT_DONE : EXIT_FAILED;
}
