// The names of the blend modes, which a rig shares with OpenRaster.
#ifndef SCENE_RIG_BLENDS_H
#define SCENE_RIG_BLENDS_H

#include <stddef.h>

// As mane_blend, and then NULL.
static const char *const blend_names[] = {
    "normal",      "multiply",   "screen",      "overlay",      "darken",       "lighten",
    "color-dodge", "color-burn", "hard-light",  "soft-light",   "difference",   "hue",
    "saturation",  "color",      "luminosity",  "plus",         "dst-in",       "dst-out",
    "src-atop",    "dst-atop",   "linear-burn", "linear-light", "linear-dodge", NULL};

#endif
