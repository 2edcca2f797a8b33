// The inside of a body.
#ifndef MN_BODY_H
#define MN_BODY_H

#include "sim/colliders.h"
#include "sim/path.h"
#include "sim/skin.h"
#include "sim/world.h"
#include "solver/volume.h"

#include <mane/asset.h>

typedef struct mn_body_state {
    mane_pose pose;
    mn_path path;
    mn_gust_clock gusts;
    mn_pace pace;
    float calm;           // for how many seconds its hair has been still
    float lull;           // and for how many nothing has disturbed it, in still air
    float stride;         // the farthest that a vertex or collider moved in the last frame, m
    bool stirred;         // it has been moved since the last frame that had an inner step
    bool stepped;         // ever
    uint32_t water_lag;   // by how many steps rolling it back has left it behind the world's water
    uint32_t crowd_steps; // for how many more steps its hair keeps what it last felt of the volume
    uint32_t settling;    // how many steps of mane_body_settle are left
} mn_body_state;

struct mane_body {
    mane_world *world;
    mane_body *next, **link; // in the order of their making; and what points to this one
    uint64_t serial;         // which counts up in that order
    uint32_t seat;           // in the world's roster,
    box bounds;              // which has it within these
    mane_asset *asset;       // that it was made from, or NULL
    mn_body_state state;
    mn_colliders colliders;
    mn_field *field; // of its mesh at rest, or NULL
    mn_skin *skin;   // NULL unless the mesh deforms
    mn_path
        *root_frame; // the frame of its mesh and hair: the skin's if it has one, and else its own
    bool has_pivot;
    mane_hair *hair;
    mn_volume volume;
    uint32_t epoch; // counts the times that its hair may have moved against it

    bool jumped; // in this frame

    // For the inner step in hand.
    mn_breeze air;
    vec3 shelter_wind; // that the hair is shielded from, or zero
    bool due;          // its pace has a step of its hair here
    bool awake;        // its skin is moved
    bool stepping;     // its hair is stepped
    bool uses_volume;
    float unshown; // of its last step, as in mn_pace
    uint32_t first_item, item_count;
};

// Whether the step in hand fills the volume, and has the hair feel it.
static inline bool feels_afresh(const mane_body *body) {
    return body->uses_volume && !body->state.crowd_steps;
}

static inline void wake_body(mane_body *body) { body->state.calm = body->state.lull = 0; }

// The two halves of mane_body_create. The def's mesh is then `mesh`. Unless `field` is NULL it is
// that of the mesh, ready made, and the body becomes one of its users.
mane_status mn_take_body_def(mane_body_def *def, mane_mesh *mesh, const mane_body_def *given,
                             mane_error *error);
mane_status mn_body_create(mane_world *world, const mane_body_def *def, mn_field *field,
                           mane_body **body, mane_error *error);

// Has the body's field keep the surfaces in a box around buried roots. False if memory is out.
bool mn_body_spare(mane_body *body, box roots);

// Does that for the roots of some strands.
bool mn_spare_roots(mane_body *body, const mane_strands *strands);

// Refuses a body that is NULL or in the middle of a step.
mane_status mn_body_check(const mane_body *body, mane_error *error);

// From the root frame to the body's space.
affine mn_root_frame_map(const mane_body *body);

// Begins a frame of `seconds`, of which `share` is simulated. True if anything of it has jumped.
bool mn_body_begin_frame(mane_body *body, double seconds, double share);

// Has the paths be at rest where the host has put the body.
void mn_body_hold_still(mane_body *body);
// Has the paths, the mesh and the colliders all be at rest where the host has put them.
void mn_body_stand(mane_body *body);

// Tells the paths where the pose and the skin have put the body.
void mn_body_aim(mane_body *body);

// All of the body's hair, as the last step left it.
mn_activity mn_body_activity(const mane_body *body);

// How far its hair may reach in this step, in metres from the pivot.
float mn_hair_range(const mane_body *body);

// The box in its root frame that its guides and followers keep within, in this step.
box mn_hair_window(const mane_body *body);

// Keeps the world's roster up with a body whose place, solids or hair have changed.
void mn_body_moved(const mane_body *body);
// For the bodies that its hair may meet, or whose hair may meet it. It is one of them.
mn_search mn_search_around(const mane_body *body);
// Has hair look again at what it lies inside, since the body has appeared from nowhere.
void mn_survey_around(const mane_body *body);
// Wakes the hair that may meet the body.
void mn_wake_around(const mane_body *body);
// Whether any body that its hair may meet has been stirred.
bool mn_is_disturbed(const mane_body *body);
// Has the skins that its hair may meet moved in this step.
void mn_feel_around(const mane_body *body);

// Whether a body's hair could touch another body in this step.
bool mn_may_meet(const mane_body *body, const mane_body *other);

// Whether it could touch another's mesh, however it swung.
bool mn_may_reach(const mane_body *body, const mane_body *other);

// Has a worker list the obstacles near a body's hair, in its root frame.
void mn_surround(mn_worker *worker, const mane_body *body);
// Lists a body's own obstacles, as they were at rest.
void mn_surround_at_rest(mn_worker *worker, const mane_body *body);
// Lists the obstacles within `range` of a place, in the world's axes and measured from there.
void mn_surround_place(mn_worker *worker, const mane_body *body, mane_dvec3 place, float range);

#endif
