// A mesh that deforms. Its hair is simulated in a frame that rides on the skin under the roots, the
// root frame. A nod or a stride is then a move of that frame, as for a rigid body, and only what is
// left over counts as deformation.
//
// Hair meets a field that is filled for each step, wherever there is hair. While bones move the
// mesh, that is composed from its limbs, and only the vertices that roots stick to are skinned.
// While it is given vertices, the field is worked out from all of them.
#ifndef MN_SKIN_H
#define MN_SKIN_H

#include "field/limbs.h"
#include "sim/path.h"
#include "solver/anchor.h"

typedef struct mn_skin_state {
    mn_path path;     // of the root frame
    quat turn;        // from the root frame to the body's: first this,
    vec3 shift;       // and then this
    bool given;       // the host has set a shape
    bool by_bones;    // and the last was one of bones, or it has them and none has been set
    box bounds;       // of the newest shape
    box window;       // that the field is laid over, which is empty if no hair is near
    float coarseness; // of a composed field, for the finest of that hair
    bool framed;      // the window suits the hair as it is
    bool changed;     // `goal` differs from `start`
    float stride;     // by at most this much
    uint32_t missed;  // inner steps that it has changed in, since it was last moved
    bool displaced;   // roots have been given that are not where their bones alone would put them
} mn_skin_state;

// Some of a hair's roots, that a root frame can be fitted to.
typedef struct mn_probe {
    mn_anchor roots;
    vec3 center;
} mn_probe;

// In the root frame: the bones at the start and end of the frame, and at the last inner step.
typedef struct mn_skin_bones {
    affine *start, *goal, *now;
} mn_skin_bones;

// The vertices that roots stick to: first those of guides, and then those only of followers.
typedef struct mn_rooted {
    uint32_t *vertices;
    uint32_t guide_count, count;
    uint8_t *kinds; // per vertex of the mesh
} mn_rooted;

typedef struct mn_skin {
    mn_probe probe;
    mn_skin_state state;
    bool has_probe;
    bool stale;   // the field's samples, or the limbs, are not those of `now`
    bool filled;  // the field is that of `goal`
    bool partial; // and has fine nodes only around its own hair's guides, and other bodies' hair
    bool skinned; // `spare` has the rooted vertices of the newest bones
    _Atomic bool skinning; // some thread that reads is seeing to that
    mane_mesh rest;
    // In the root frame: the shapes at the start and end of the frame, and at the last inner step.
    // With bones, the first two are what is added to the skinned vertices, and `now` has only those
    // that guides are rooted in.
    vec3 *start, *goal, *now;
    vec3 *spare;
    mn_field *field; // for when it is given vertices; NULL until it is
    // If it has influences.
    mn_skin_bones bones;
    mn_posed_limb *limbs;
    mn_field *composed;
    mn_rooted rooted;
} mn_skin;

mane_status mn_check_influences(const mane_body_def *def, uint32_t vertex_count, mane_error *error);

// Copies a mesh's positions and indices. False if memory is out; release the two either way.
bool mn_copy_surface(mane_mesh *copy, const mane_mesh *mesh, const mane_allocator *allocator);

// Gives a body that has its field a skin. False if memory is out; destroy the skin either way.
bool mn_skin_create(mane_body *body, const mane_mesh *mesh);
void mn_skin_destroy(mn_skin *skin, const mane_allocator *allocator);
// Gives a skin the field that it needs to be given vertices. False if memory is out.
bool mn_skin_reserve_field(const mane_body *body);

// It takes roots from the upper half of them, or from all if `up` is zero.
void mn_bind_probe(mn_probe *probe, const mn_binder *binder, const mane_strands *strands, vec3 up);
// Fits the root frame to the roots of its first hair.
void mn_skin_fit_root_frame(mane_body *body, const mn_probe *probe);
mn_space mn_root_frame_space(const mn_skin *skin, const mane_pose *pose, vec3 pivot);

// mane_body_set_bones, once its checks are passed. Unless `exact` is NULL, it has where the rooted
// vertices are, which the bones alone do not say.
mane_status mn_skin_give_bones(mane_body *body, const affine *bones, const vec3 *exact,
                               mane_error *error);
// Whether the newest shape is farther than this from the mesh at rest.
bool mn_skin_has_moved(const mane_body *body, float least);

// Takes the body's mesh and hair to the newest shape, or to the one at rest, with no move felt.
void mn_skin_jump(mane_body *body, bool to_rest);
// Jumps to the newest shape, from which the frame then starts.
void mn_skin_cut(mane_body *body);
// Takes the mesh to `share` of the way through the frame, or through its easing from rest.
void mn_skin_advance(const mane_body *body, float share);
void mn_skin_end_frame(const mane_body *body);

// ---- skin_roots.c ----

// Has the skin keep up the vertices that a new hair is rooted in.
void mn_skin_add_roots(const mane_hair *hair);
// A vertex at rest, moved by those bones.
vec3 mn_skinned(const mane_body *body, const affine *bones, uint32_t vertex);
// The newest shape, with at least its rooted vertices; NULL for a body with no skin. Several
// threads may ask at once.
const vec3 *mn_newest_vertices(const mane_body *body);

// ---- skin_field.c ----

// The one that hair meets.
static inline mn_field *skin_field(const mn_skin *skin) {
    return skin->state.by_bones ? skin->composed : skin->field;
}

static inline bool skin_is_covered(const mn_skin *skin) {
    return skin->state.framed && !box_is_empty(skin->state.window);
}

// Gives a skin with bones room for a field around hair that lies in this box. False if memory is
// out.
bool mn_skin_reserve_composed(const mane_body *body, box hair);

// For an inner step in which nothing meets it.
void mn_skin_pass_over(mn_skin *skin);
// Advances the mesh, and takes its limbs or its field's samples along.
void mn_skin_step(mane_body *body, float share);
// Puts its field's window around the hair nearby, and lays the field there, ready to be filled.
void mn_skin_cover(const mane_body *body);
uint32_t mn_skin_fill_items(const mn_skin *skin);
void mn_skin_fill(const mane_body *body, uint32_t item, void *scratch);

// Fills the field for the newest shape, with no motion, wherever another body's hair can reach.
void mn_skin_fill_still(mane_body *body, const mane_body *haired);
// Between steps, brings the skins that a body's hair may meet to the shapes that the host has set.
void mn_refresh_skins(const mane_body *body);
// For a job to do that itself: returns one of them, ready to be filled, or NULL if none is left.
// With `only_guides`, nothing will look far from those.
const mane_body *mn_lay_stale_skin(const mane_body *body, bool only_guides);

#endif
