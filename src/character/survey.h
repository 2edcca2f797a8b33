// A model while it is being understood. Each stage fills in more of it: the bind pose, the
// skeleton's clues, the stance and the skull, and then the roles.
#ifndef MN_SURVEY_H
#define MN_SURVEY_H

#include "character/model.h"
#include "character/names.h"
#include "character/rays.h"

typedef struct mn_surveyed_node {
    affine place; // in the pose that was given, in the model's space
    affine bind;  // in the bind space
    bool is_joint, is_bound;
    uint32_t said;     // by its name: NAMES_...
    float area, below; // of the skin that it moves, and that it and its descendants do
    vec3 middle;       // of the first, in the bind space
    bool on_head, in_hand;
} mn_surveyed_node;

typedef struct mn_surveyed_part {
    affine to_bind;
    uint32_t first_vertex, first_triangle;
    mane_role named; // by its names or by a rule, or NO_ROLE
    bool role_given, hidden, shown;
} mn_surveyed_part;

// What is known of a triangle.
typedef struct mn_facet {
    uint32_t part;
    uint8_t role, clue;
    bool on_head; // the head's bones move it, or there are none
    bool hidden;
    bool is_scalp;     // hair may root in it, where it is inside the hairline
    bool closes_skull; // it is of modelled hair that has no skull under it
} mn_facet;

typedef struct mn_survey {
    mn_model model;
    mn_surveyed_node *nodes;
    mn_surveyed_part *parts;
    mn_facet *facets;
    // The bind space is that of one part's own vertices, which are square to its axes in any pose.
    affine bind_to_model;
    vec3 *bound;  // all vertices there
    vec3 *points; // and in the space of the stage in hand
    uint32_t *indices;
    mn_target whole; // of those two
    box bounds;      // of what is neither worn on the head nor held
    bool mirrored;   // that space is, from the bind space
    vec3 up, facing; // in the bind space, or zero until they are known
    vec3 sideways;   // the axis that the limbs are paired along, or zero
    bool has_legs;   // it is a whole figure, and not a bust
    mane_findings found;
} mn_survey;

// The nearest of the six directions along the axes.
static inline vec3 nearest_axis(vec3 v) {
    float most = f_max(fabsf(v.x), f_max(fabsf(v.y), fabsf(v.z)));
    if (fabsf(v.y) == most)
        return v3(0, v.y < 0 ? -1 : 1, 0);
    return fabsf(v.z) == most ? v3(0, 0, v.z < 0 ? -1 : 1) : v3(v.x < 0 ? -1 : 1, 0, 0);
}

static inline bool is_zero(vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

// Fills in the bind space, and each node's and vertex's place in it.
mane_status mn_find_bind_pose(mn_survey *survey, mane_error *error);
// A direction that the def gives, in the bind space.
vec3 mn_bind_direction(const mn_survey *survey, vec3 direction);
// Takes the points from the bind space through a map. False if memory is out.
bool mn_survey_through(mn_survey *survey, const affine *map);

// Gives each part the role that its names and the rules say.
mane_status mn_read_part_names(mn_survey *survey, mane_error *error);

// Finds what the bones can tell of the way up, the facing and the head.
mane_status mn_read_skeleton(mn_survey *survey, mane_error *error);

// Finds the rest of those, and the units. It leaves the points in the character's space.
mane_status mn_find_stance(mn_survey *survey, mane_error *error);

// Either of the last two is taken for a head. The last is round and has a neck, or has a bone.
typedef enum mn_likeness { NO_HEAD, LIKE_A_BALL, LIKE_A_HEAD } mn_likeness;

// Looks for the skull among upright points. `joint` is the head bone's place there, or NULL.
mn_likeness mn_find_skull(mn_survey *survey, const vec3 *joint, mane_head *head);

// Gives each triangle its role, and hides those that are to be hidden. False if memory is out.
bool mn_find_roles(mn_survey *survey);

#endif
