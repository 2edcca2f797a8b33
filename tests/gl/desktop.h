// A private X server to run the viewer on, with a mouse, keys and screenshots.
#ifndef TESTS_DESKTOP_H
#define TESTS_DESKTOP_H

#include "cli/program.h"

enum { SCREEN = 96 }; // pixels a side

typedef struct screenshot {
    uint8_t pixels[SCREEN * SCREEN][4]; // blue, green, red and padding
} screenshot;

// Starts Xvfb in the present folder, and points DISPLAY at it.
void desktop_open(void);
void desktop_close(void);

// Runs xdotool, whose words are split at spaces. Returns what it printed.
const char *xdotool(const char *line);

screenshot take_screenshot(void);

// Naps, and returns false once a wait has gone on for far longer than a loaded machine needs.
bool keep_waiting(int *naps);

#define wait_until(condition)                                                                      \
    for (int naps = 0; !(condition);)                                                              \
        if (!keep_waiting(&naps))                                                                  \
    fail_msg("waited in vain for %s", #condition)

#endif
