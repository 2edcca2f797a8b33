// What each of the salon's edits asks of the library.
#ifndef SCENE_PLAY_TOOLS_H
#define SCENE_PLAY_TOOLS_H

#include "simulation.h"

// A short, straight piece of an edit, at the simulation's time.
struct dab {
    const struct simulation *simulation;
    const struct edit *edit;
    mane_salon *salon;
    mane_dvec3 from, to;
    float weight; // the share of the edit's amount that it brings
};

mane_status use_tool(const struct dab *dab, mane_error *error);

#endif
