// The inside of a hair.
#ifndef MN_HAIR_H
#define MN_HAIR_H

#include "follow/followers.h"
#include "sim/body.h"

typedef struct mn_hair_state {
    mn_conditions conditions;
    mn_activity activity;
    uint32_t wanted_tiers;
    float presence[MN_TIERS]; // how much each tier's own simulation counts, from 0 to 1
} mn_hair_state;

struct mane_hair {
    mane_body *body;
    mane_hair *next; // on the body
    mane_groom *groom;
    mane_hair_def def; // without its strands
    mn_guides guides;
    mn_followers followers;
    mn_hair_state state;
};

// Has the hair's next step be like its first, from the shape that it has now.
void mn_hair_start(mane_hair *hair);

// Moves a groom's points to where they come to rest on a body.
mane_status mn_drape(mane_groom *groom, const mane_body *body, const mane_hair_def *def,
                     mane_error *error);

// The batches that are simulated, which are the first so many.
uint32_t mn_active_batches(const mane_hair *hair);
// Moves each tier's presence on by an inner step. True while any is on its way.
bool mn_fade_tiers(mane_hair *hair);

// Finds how far the followers of a new hair lie from their body.
void mn_measure_followers(mane_hair *hair);
// Brings the sway table up to the last inner step.
void mn_update_sway(mane_hair *hair);

// Works out a body's and its hair's conditions for the inner step that the paths have just taken.
void mn_prepare_step(mane_body *body);

#endif
