// A mesh that deforms. Its hair is simulated in a frame that rides on the skin under the roots, the
// root frame. A nod or a stride is then a move of that frame, as for a rigid body, and only what is
// left over counts as deformation.
#ifndef MN_SKIN_H
#define MN_SKIN_H

#include "sim/path.h"
#include "solver/anchor.h"

typedef struct mn_skin_state {
    mn_path path; // of the root frame
    quat turn;    // from the root frame to the body's: first this,
    vec3 shift;   // and then this
    bool given;   // the host has set a shape
    box window;   // that the field is laid over, which is empty if no hair is near
    bool framed;  // the window suits the hair as it is
    bool changed; // `goal` differs from `start`
    float stride; // by at most this much
} mn_skin_state;

// Some of a hair's roots, that a root frame can be fitted to.
typedef struct mn_probe {
    mn_anchor roots;
    vec3 center;
} mn_probe;

typedef struct mn_skin {
    mn_probe probe;
    mane_mesh rest;
    uint32_t bone_count;
    mane_influence *influences;
    // In the root frame: the shapes at the start and end of the frame, and at the last inner
    // step.
    vec3 *start, *goal, *now;
    vec3 *spare;
    bool has_probe;
    mn_skin_state state;
    bool stale;  // the field's samples are not those of `now`
    bool filled; // the field is that of `goal`
} mn_skin;

static inline bool skin_is_covered(const mn_skin *skin) {
    return skin->state.framed && !box_is_empty(skin->state.window);
}

mane_status mn_check_influences(const mane_body_def *def, uint32_t vertex_count, mane_error *error);

// Copies a mesh's positions and indices. False if memory is out; release the two either way.
bool mn_copy_surface(mane_mesh *copy, const mane_mesh *mesh, const mane_allocator *allocator);

// NULL if memory is out.
mn_skin *mn_skin_create(const mane_body_def *def, const mane_allocator *allocator);
void mn_skin_destroy(mn_skin *skin, const mane_allocator *allocator);

// It takes roots from the upper half of them, or from all if `up` is zero.
void mn_bind_probe(mn_probe *probe, const mn_binder *binder, const mane_strands *strands, vec3 up);
// Fits the root frame to the roots of its first hair.
void mn_skin_fit_root_frame(mane_body *body, const mn_probe *probe);
mn_space mn_root_frame_space(const mn_skin *skin, const mane_pose *pose, vec3 pivot);

// Takes the body's mesh and hair to a shape at once, with no move felt.
void mn_skin_jump(mane_body *body, const vec3 *shape);
// Jumps to the newest shape, from which the frame then starts.
void mn_skin_cut(mane_body *body);

// Takes the mesh to `share` of the way through the frame, or through its easing from rest.
void mn_skin_step(mane_body *body, float share);
// Puts its window around the hair nearby, and lays its field there, ready to be filled.
void mn_skin_cover(const mane_body *body);
void mn_skin_end_frame(mn_skin *skin);

// Between steps, fills the field for all of the mesh at rest, until the next refresh.
void mn_skin_fill_at_rest(mane_body *body);
// Fills the field for all of the newest shape, with no motion, until the next step.
void mn_skin_fill_still(mane_body *body);
// Readies any body's field for hair with these roots, and leaves a skin's at rest. False if memory
// is out.
bool mn_spare_roots(mane_body *body, const mane_strands *strands);
// Between steps, brings the fields to the shapes that the host has set.
void mn_refresh_skins(mane_world *world);

#endif
