// The inside of a hair.
#ifndef MN_HAIR_H
#define MN_HAIR_H

#include "follow/place.h"
#include "sim/body.h"
#include "solver/coarse.h"
#include "solver/rods.h"

// Drag per second: about what stops long hair soonest.
#define THICK_AIR 9.0f

typedef struct mn_hair_state {
    mn_conditions conditions;
    mn_activity activity;
    mn_hair_detail detail;
    float presence[MN_TIERS]; // how much each tier's own simulation counts, from 0 to 1
    mane_wetting wetting;
    bool wet;
} mn_hair_state;

// Where a hair's points lie as they are groomed.
typedef struct mn_groomed_extent {
    box all;
    box slices[MN_SLICES]; // of those in each share of their strands, from the roots to the tips
    float longest, longest_whole; // of the strands as they are, and uncut
    uint32_t revision;            // of the hair, plus one
} mn_groomed_extent;

struct mane_salon;
struct visit;

// What the world asks of a hair's salon, whose code lies in a folder above this one.
typedef struct mn_editor {
    void (*release)(struct mane_salon *salon);
    void (*step)(struct mane_salon *salon, double seconds);   // moves what has fallen
    void (*relink)(struct mane_salon *salon);                 // the hold has changed
    void (*visit)(struct mane_salon *salon, struct visit *v); // its part of a saved state
} mn_editor;

struct mn_load;

// The mesh on the guides of modelled hair, whose code lies in a folder above this one. It meets
// the obstacles in their place.
typedef struct mn_cladding {
    void (*load)(const mane_hair *hair, mn_worker *worker); // fills `loads` for the step in hand
    void (*release)(struct mn_cladding *cladding, const mane_allocator *allocator);
    struct mn_load *loads; // per segment of the guides
    float *stiffening;     // per point: a factor on the material's, for the joint there
    float reach;           // how far it lies from the guides
} mn_cladding;

struct mane_hair {
    mane_body *body;
    mane_hair *next;   // on the body
    mane_asset *asset; // that it borrows arrays from, or NULL: see mn_hair_unshare
    mane_groom *groom;
    mane_hair_def def; // without its strands
    vec3 gravity;      // that the style stands up to: see mn_held_gravity
    mn_guides guides;
    mn_rods rods;
    mn_followers followers;
    mn_probe probe; // if the body deforms
    mn_hair_state state;
    mn_groomed_extent extent;       // see mn_hair_extent
    bool fenced;                    // its bounds have been read, and so its points keep to them
    float size;                     // on the screen, while levels are chosen
    mn_cladding *cladding;          // or NULL
    struct mn_snapshots *snapshots; // one block, or NULL

    // If it can be edited. Then `groom` has every segment that it could grow.
    struct mane_salon *salon;
    const mn_editor *editor;
    const mane_strands *shown; // as much of the groom as there now is
    uint32_t revision;         // counts the changes to that

    // Once the world has room for water.
    mn_wet *wet;
    mn_clumps clumps;
    // For the inner step in hand.
    mn_direction direction;
    bool watered; // it is wet, or may become so
    mn_catcher catcher;
};

// The two halves of mane_hair_create.
mane_status mn_take_hair_def(mane_hair_def *def, const mane_body *body, const mane_hair_def *given,
                             mane_error *error);
// `kinship` may be NULL. If it has a likeness, the rest of it is filled in.
mane_status mn_hair_create(mane_body *body, const mane_hair_def *def, const mn_kinship *kinship,
                           mane_hair **hair, mane_error *error);
mane_status mn_check_segments(const mane_strands *strands, mane_error *error);
mane_status mn_check_hair_def(const mane_hair_def *def, mane_error *error);

// The steps of mn_hair_create. An asset takes the first two once, and each instance the last.
// Gives a zeroed hair its def and its groom, draped over the body.
mane_status mn_hair_shape(mane_hair *hair, mane_body *body, const mane_hair_def *def,
                          mane_error *error);
// Works out its guides, its followers and their bindings to the body. `nearest` is as in mn_binder,
// and is known if the kinship is. False if memory is out.
bool mn_hair_prepare(mane_hair *hair, const mn_kinship *kinship, uint32_t *nearest);
// Puts it on its body and in `hair`, or destroys it if that fails or `status` is a failure.
mane_status mn_hair_finish(mane_hair *made, mane_status status, mane_hair **hair,
                           mane_error *error);

// What its guides are packed from, but for their bindings.
mn_guides_def mn_hair_guides_def(const mane_hair *hair, const uint8_t *tiers);
box mn_groomed_bounds(const mane_hair *hair);

// The parts of an instance that can be rewritten. A hair that can be edited owns all of its own.
enum { MN_MOTION = 1, MN_LINKS = 2, MN_CLEARANCES = 4, MN_ANCHORS = 8 };
// Gives a hair its own copy of those `parts` that it still borrows from an asset. Call it before
// rewriting any. It moves the arrays, and changes nothing in them.
mane_status mn_hair_unshare(mane_hair *hair, uint32_t parts, mane_error *error);
// Releases the groom, the guides and the followers, but for what is borrowed.
void mn_hair_release_arrays(mane_hair *hair, const mane_allocator *allocator);

// The gravity that a hair made now would stand up to, in the body's units a second squared.
vec3 mn_held_gravity(const mane_body *body);

// Refuses a hair that is NULL or in the middle of a step.
mane_status mn_hair_check(const mane_hair *hair, mane_error *error);

// How many real fibres its strands stand for, and the kg of water that a unit of a guide holds.
float mn_hair_fibres(const mane_hair *hair);
float mn_hair_capacity(const mane_hair *hair);

// These do for its guides and its rods what mn_guides_reset, _reseat and _relink do.
void mn_hair_reset(mane_hair *hair);
void mn_hair_reseat(mane_hair *hair, const vec3 *vertices);
void mn_hair_relink(mane_hair *hair);
// The most segments that any of its guides, followers or rods has.
uint32_t mn_hair_most_segments(const mane_hair *hair);

// Has the hair's next step be like its first, from the shape that it has now.
void mn_hair_start(mane_hair *hair);

// Sets the conditions that follow from the def's `hold`.
void mn_apply_hold(mane_hair *hair);
// The part of a saved state that setters and tools change. Restoring it may disturb the body's and
// the hair's motion, so it must come before those.
void mn_visit_settings(struct visit *v, mane_hair *hair);

// Moves a groom's points to where they come to rest on a body, whose field must be that at rest.
mane_status mn_drape(mane_groom *groom, const mane_body *body, const mane_hair_def *def,
                     mane_error *error);

// Worked out again after an edit. While threads may read, it needs the turn.
const mn_groomed_extent *mn_hair_extent(mane_hair *hair);

uint32_t mn_tier_count(const mane_hair *hair);
// What a level of detail comes to: lanes of guides, work, and the least share of strands that is
// drawn.
uint32_t mn_guides_at(const mane_hair *hair, uint32_t level);
float mn_work_at(const mane_hair *hair, uint32_t level);
float mn_share_at(const mane_hair *hair, uint32_t level);

// Sets every hair's `chosen` level, by the world's views and budget.
void mn_choose_levels(mane_world *world);
// Starts the way to the level that a hair's `set` and `chosen` come to.
void mn_change_level(mane_hair *hair);
// Has a body that is frozen be stepped again, if only for long enough to come to rest.
void mn_thaw(mane_body *body);
// Moves a body's changes of level on by an inner step. True while any is on its way.
bool mn_fade_detail(mane_body *body);
// Sets when a body that is due now is due next. Its `place` in the world spreads a crowd out.
void mn_plan_next_step(mane_body *body, uint32_t place);
// The share of the world's forces that its hair feels, which is less on the way to being frozen.
float mn_felt_share(const mane_body *body);
// How many segments are solved as one in the step in hand.
uint32_t mn_merged_segments(const mane_hair *hair);
// How far a reading is through the last step of a body's hair.
float mn_step_share(const mane_body *body);

// What mane_hair_read_detail gives. It needs the turn to read.
mane_detail mn_hair_detail_now(mane_hair *hair);

// The batches that are simulated, which are the first so many.
uint32_t mn_active_batches(const mane_hair *hair);
// How many times longer than in full detail its hair keeps what it felt of the volume. It differs a
// little from body to body, so that they do not all fill theirs at once.
float mn_sparseness(const mane_body *body);
// How many times their usual size the cells of a skin's field may be, for a body's hair.
float mn_skin_coarseness(const mane_body *body);
// Distant hair meets no other character, and its guides are read with no last look at their own.
bool mn_is_distant(const mane_body *body);
// Whether any guide's sway is in part that of others.
bool mn_guides_follow(const mane_hair *hair);
// Gives the batches that are not simulated the pose that they are seen in.
void mn_pose_idle_guides(mane_hair *hair);

// Runs a job whose items look at the obstacles around the hair.
void mn_hair_for(mane_hair *hair, mn_item_fn *run, void *context, uint32_t count);
// Runs a job whose items look only at the hair's own body, at rest.
void mn_hair_for_rest(mane_hair *hair, mn_item_fn *run, void *context, uint32_t count);
// Finds how far a packet's followers lie from their body, as an item of that kind of job.
void mn_measure_packet(const mane_hair *hair, uint32_t packet, uint32_t first, uint32_t worker);
// Fits its rods' girths to its body at rest.
void mn_measure_rods(mane_hair *hair);
// Measures those, and every packet.
void mn_hair_measure(mane_hair *hair);
// Brings the sway table up to the last inner step.
void mn_update_sway(mane_hair *hair);

// Works out a body's and its hair's conditions for the inner step that the paths have just taken.
void mn_prepare_step(mane_body *body);
// After a step, for how many more the body's hair may keep what it felt of the volume.
uint32_t mn_crowd_steps(const mane_body *body);
// Works out those conditions for the next step of the body's settling.
void mn_prepare_settling(mane_body *body);
// Runs so many of those, while the rest of the world waits.
void mn_run_settling(mane_body *body, uint32_t steps);

#endif
