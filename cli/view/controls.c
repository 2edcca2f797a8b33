#include "controls.h"

#include "scene/base/places.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define STEEPEST 1.5     // radians above or below the level
#define DRAG_ANGLE MN_PI // for a drag of the window's height
#define ZOOM_STEP 0.1
#define MOST_ZOOM 4.0
#define WIND_STEP 1.0f // m/s

static bool is_down(GLFWwindow *window, int key) { return glfwGetKey(window, key) == GLFW_PRESS; }

static void on_cursor(GLFWwindow *window, double x, double y) {
    struct controls *controls = glfwGetWindowUserPointer(window);
    int height;
    glfwGetWindowSize(window, NULL, &height);
    double across = (x - controls->cursor[0]) / fmax(height, 1);
    double down = (y - controls->cursor[1]) / fmax(height, 1);
    controls->cursor[0] = x;
    controls->cursor[1] = y;
    bool left = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) {
        controls->grip.shift =
            v3_step(v3_step(controls->grip.shift, controls->right, (float)across), controls->up,
                    (float)-down);
    } else if (left &&
               (is_down(window, GLFW_KEY_LEFT_SHIFT) || is_down(window, GLFW_KEY_RIGHT_SHIFT))) {
        controls->grip.twist += (float)(DRAG_ANGLE * across);
    } else if (left) {
        controls->yaw -= DRAG_ANGLE * across;
        controls->pitch += DRAG_ANGLE * down;
        controls->redraw = true;
    }
}

static void on_wheel(GLFWwindow *window, double sideways, double forward) {
    (void)sideways;
    struct controls *controls = glfwGetWindowUserPointer(window);
    controls->zoom = fmin(fmax(controls->zoom - ZOOM_STEP * forward, -MOST_ZOOM), MOST_ZOOM);
    controls->redraw = true;
}

static void on_key(GLFWwindow *window, int key, int code, int action, int modifiers) {
    (void)code, (void)modifiers;
    struct controls *controls = glfwGetWindowUserPointer(window);
    if (action == GLFW_RELEASE)
        return;
    if (key == GLFW_KEY_UP || key == GLFW_KEY_DOWN)
        controls->wind += key == GLFW_KEY_UP ? WIND_STEP : -WIND_STEP;
    else if (key == GLFW_KEY_SPACE && action == GLFW_PRESS)
        controls->paused = !controls->paused;
    else if (key == GLFW_KEY_R)
        controls->restart = true;
    else if (key == GLFW_KEY_Q || key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    controls->redraw = true;
}

static void on_refresh(GLFWwindow *window) {
    ((struct controls *)glfwGetWindowUserPointer(window))->redraw = true;
}

void controls_attach(struct controls *controls, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, controls);
    glfwGetCursorPos(window, &controls->cursor[0], &controls->cursor[1]);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetKeyCallback(window, on_key);
    glfwSetWindowRefreshCallback(window, on_refresh);
}

mane_scene_view controls_view(struct controls *controls, mane_scene_view view, float fov) {
    vec3 from = seen_from(view.target, view.position);
    double own_pitch = atan2f(from.y, hypotf(from.x, from.z));
    double pitch = fmin(fmax(own_pitch + controls->pitch, -STEEPEST), STEEPEST);
    double yaw = atan2f(from.x, from.z) + controls->yaw;
    controls->pitch = pitch - own_pitch;
    quat turn = q_mul(q_about(v3(0, 1, 0), yaw), q_about(v3(1, 0, 0), -pitch));
    float distance = v3_length(from) * (float)exp(controls->zoom);
    float span = 2 * distance * tanf(fov * (float)(MN_PI / 360));
    controls->right = q_rotate(turn, v3(span, 0, 0));
    controls->up = q_rotate(turn, v3(0, span, 0));
    view.position = offset_by(view.target, q_rotate(turn, v3(0, 0, distance)));
    return view;
}
