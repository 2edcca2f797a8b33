// mane view hands over to mane-view, the program beside this one that is linked with GL.
#include "cli/input/options.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Asking first gives one plain sentence in place of the loader's.
static bool has_library(const char *name) {
    return dlopen(name, RTLD_LAZY) || fail("view needs %s, which cannot be loaded here", name);
}

enum exit_status view_command(const struct options *options) {
    char self[PATH_MAX] = "", viewer[PATH_MAX + 16];
    const char *slash =
        readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    (void)snprintf(viewer, sizeof viewer, "%.*smane-view", slash ? (int)(slash + 1 - self) : 0,
                   self);
    if (slash && access(viewer, F_OK) != 0) {
        print_error("view needs %s, which is built only where GLFW and OpenGL ES are installed",
                    viewer);
    } else if (!slash || (has_library("libglfw.so.3") && has_library("libGLESv2.so.2"))) {
        // Before the arguments come the program's name and the command's.
        execvp(viewer, options->arguments - 2);
        print_error("cannot start %s: %s", viewer, strerror(errno));
    }
    return EXIT_FAILED;
}
