// What the user has asked for, with the mouse and the keys.
#ifndef CLI_VIEW_CONTROLS_H
#define CLI_VIEW_CONTROLS_H

#include "base/vector.h"

#include <mane/scene.h>

// How the body is held, on top of its own motion.
struct grip {
    vec3 shift;  // m
    float twist; // about the upright through its pivot, radians
};

// All zeros leaves the scene as it is.
struct controls {
    double yaw, pitch; // of the camera about its target, radians
    double zoom;       // the logarithm of a factor on its distance
    struct grip grip;
    float wind; // m/s on top of the scene's
    bool paused, restart;
    bool redraw;
    double cursor[2];
    vec3 right, up; // what the window's height spans at the target, as last drawn
};

struct GLFWwindow;
void controls_attach(struct controls *controls, struct GLFWwindow *window);

// The scene's own view, orbited and zoomed. `fov` is in degrees.
mane_scene_view controls_view(struct controls *controls, mane_scene_view view, float fov);

#endif
