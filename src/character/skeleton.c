// What bones tell: by the humanoid map, by their names, or by where the skin that each moves lies.
#include "character/survey.h"

#include <string.h>

// Those that move a five-hundredth of the skin or more.
enum { MOST_MAIN_BONES = 500 };

typedef struct skeleton {
    mn_survey *survey;
    mn_surveyed_node *nodes;
    uint32_t count;
    box bounds; // of the skin
    uint32_t main[MOST_MAIN_BONES], main_count;
    bool is_skinned;
} skeleton;

// What hangs from a bone of a skinned figure may be anything, such as a sword. Only a figure that
// is mostly made that way, as a robot is, is weighed with it.
static bool is_mostly_skinned(const mn_model *model) {
    uint32_t skinned = 0;
    for (uint32_t i = 0; i < model->def.part_count; i++)
        skinned += model->parts[i].joint_count ? model->meshes[i].triangle_count : 0;
    return skinned > model->triangle_count / 3;
}
// The joint that a node hangs straight from, or else the node itself.
static uint32_t bone_of(const mn_survey *s, uint32_t node) {
    uint32_t parent = s->model.nodes[node].parent;
    return !s->nodes[node].is_joint && parent != MANE_NONE && s->nodes[parent].is_joint ? parent
                                                                                        : node;
}

static void weigh_part(skeleton *bones, uint32_t index) {
    const mn_survey *s = bones->survey;
    const mane_part *part = &s->model.parts[index];
    mane_mesh mesh = s->whole.mesh;
    mesh.positions = s->bound;
    mesh.indices += 3 * (size_t)s->parts[index].first_triangle;
    bool counts = (part->joint_count || !bones->is_skinned) && !s->parts[index].hidden &&
                  s->parts[index].named != MANE_ROLE_HAIR &&
                  s->parts[index].named != MANE_ROLE_HELD;
    for (uint32_t i = 0; i < 3 * part->mesh->triangle_count; i++) {
        float area = v3_length(area_vector(&mesh, i / 3)) / 3;
        vec3 point = s->bound[mesh.indices[i]];
        mn_joint_weight links[MOST_LINKS];
        uint32_t count = mn_links_of(part, mesh.indices[i] - s->parts[index].first_vertex, links);
        for (uint32_t k = 0; k < count; k++) {
            mn_surveyed_node *node = &bones->nodes[bone_of(s, node_of(part, links[k].joint))];
            float share = area * links[k].weight;
            node->below += share;
            node->area += counts ? share : 0;
            if (counts && node->area > 0)
                node->middle = v3_lerp(node->middle, point, share / node->area);
        }
        bones->bounds = counts ? box_with(bones->bounds, point) : bones->bounds;
    }
}

static void weigh(skeleton *bones) {
    const mn_model *model = &bones->survey->model;
    for (uint32_t i = 0; i < model->def.part_count; i++)
        weigh_part(bones, i);
    float whole = 0;
    for (uint32_t i = bones->count; i-- > 0;) {
        whole += bones->nodes[i].area;
        if (model->nodes[i].parent != MANE_NONE)
            bones->nodes[model->nodes[i].parent].below += bones->nodes[i].below;
    }
    for (uint32_t i = 0; i < bones->count && bones->main_count < MOST_MAIN_BONES; i++)
        if (bones->survey->found.is_rigged && bones->nodes[i].area > whole / MOST_MAIN_BONES)
            bones->main[bones->main_count++] = i;
}

// ---- Names ----

// True if the names are those of the humanoid map, which then are the only ones to tell the stance.
static bool read_names(skeleton *bones) {
    const mn_survey *s = bones->survey;
    bool mapped = false;
    for (uint32_t i = 0; i < bones->count; i++)
        mapped |= s->model.nodes[i].humanoid && strcmp(s->model.nodes[i].humanoid, "head") == 0;
    for (uint32_t i = 0; i < bones->count; i++) {
        const mane_node *node = &s->model.nodes[i];
        uint32_t said = mn_read_bone_name(node->name);
        if (mapped)
            said = (said & (NAMES_HAIR | NAMES_FEATURE)) | mn_read_bone_name(node->humanoid);
        bones->nodes[i].said = bones->nodes[i].is_joint || !bones->is_skinned ? said : 0;
    }
    return mapped;
}

// Of the skin that the bones with such a name move. False if there is none.
static bool middle_named(const skeleton *bones, uint32_t word, vec3 *middle) {
    float area = 0;
    *middle = v3_splat(0);
    for (const mn_surveyed_node *node = bones->nodes; node < bones->nodes + bones->count; node++)
        if (node->said & word && node->is_joint && node->area > 0) {
            area += node->area;
            *middle = v3_lerp(*middle, node->middle, node->area / area);
        }
    return area > 0;
}

// The axis from the bones of one name to those of another, or zero.
static vec3 axis_between(const skeleton *bones, uint32_t from, uint32_t to) {
    vec3 start, end;
    if (!middle_named(bones, from, &start) || !middle_named(bones, to, &end))
        return v3_splat(0);
    vec3 way = v3_unit_or(v3_sub(end, start), v3_splat(0)), axis = nearest_axis(way);
    return v3_dot(way, axis) > 0.8f ? axis : v3_splat(0);
}

// HeadTop_End is called a head too, and has less below it. So is a tiny mesh that marks a joint.
static uint32_t head_by_name(const skeleton *bones) {
    uint32_t best = MANE_NONE;
    float most = 0;
    for (uint32_t i = 0; !bones->is_skinned && i < bones->count; i++)
        most = f_max(most, bones->nodes[i].below / MOST_MAIN_BONES);
    for (uint32_t i = 0; i < bones->count; i++)
        if ((bones->nodes[i].said & (NAMES_HEAD | NAMES_HAIR | NAMES_FEATURE)) == NAMES_HEAD &&
            bones->nodes[i].below > 0 && bones->nodes[i].below >= 0.999f * most) {
            most = bones->nodes[i].below;
            best = i;
        }
    return best;
}

// ---- Weights ----

static vec3 middle_of_main(const skeleton *bones, uint32_t i) {
    return v3_sub(bones->nodes[bones->main[i]].middle, box_center(bones->bounds));
}

static bool is_central(const skeleton *bones, uint32_t i, vec3 sideways) {
    vec3 size = box_size(bones->bounds);
    return fabsf(v3_dot(middle_of_main(bones, i), sideways)) <
           f_min(0.02f * v3_largest(size), 0.08f * fabsf(v3_dot(size, sideways)));
}

static bool is_paired(const skeleton *bones, uint32_t i, vec3 sideways) {
    vec3 own = middle_of_main(bones, i),
         mirrored = v3_step(own, sideways, -2 * v3_dot(own, sideways));
    for (uint32_t k = 0; k < bones->main_count && !is_central(bones, i, sideways); k++)
        if (v3_distance(middle_of_main(bones, k), mirrored) < 0.4f * fabsf(v3_dot(own, sideways)))
            return true;
    return false;
}

static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

// Across the plane that the bones mirror in best, or zero.
static vec3 find_sideways(const skeleton *bones) {
    vec3 best = v3_splat(0);
    float most = 0.7f;
    for (int axis = 0; axis < 3; axis++) {
        float paired = 0, central = 0, whole = 0;
        for (uint32_t i = 0; i < bones->main_count; i++) {
            float area = bones->nodes[bones->main[i]].area;
            paired += is_paired(bones, i, axes[axis]) ? area : 0;
            central += is_central(bones, i, axes[axis]) ? area : 0;
            whole += area;
        }
        if (paired > 0.1f * whole && central > 0 && paired + central > most * whole) {
            most = (paired + central) / whole;
            best = axes[axis];
        }
    }
    return best;
}

// Legs come in pairs, and reach lower than any bone in the middle.
static float leg_length(const skeleton *bones, vec3 sideways, vec3 up) {
    float paired = FLT_MAX, central = FLT_MAX;
    for (uint32_t i = 0; i < bones->main_count; i++) {
        float height = v3_dot(middle_of_main(bones, i), up);
        paired = is_paired(bones, i, sideways) ? f_min(paired, height) : paired;
        central = is_central(bones, i, sideways) ? f_min(central, height) : central;
    }
    return v3_dot(up, sideways) == 0 && paired < FLT_MAX && central < FLT_MAX ? central - paired
                                                                              : 0;
}

static vec3 up_by_legs(const skeleton *bones, vec3 sideways, vec3 stated) {
    vec3 best = v3_splat(0);
    float longest = 0.08f * v3_largest(box_size(bones->bounds));
    for (int axis = 0; axis < 6; axis++) {
        float length = leg_length(bones, sideways, axes[axis]);
        length *= v3_dot(axes[axis], stated) > 0.5f ? 2 : 1;
        if (length > longest) {
            longest = length;
            best = axes[axis];
        }
    }
    return best;
}

// The main bone that reaches farthest to one side.
static uint32_t find_hand(const skeleton *bones, vec3 side) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < bones->main_count; i++)
        if (v3_dot(middle_of_main(bones, i), side) > v3_dot(middle_of_main(bones, best), side))
            best = i;
    return bones->main[best];
}

static bool carries(const mn_survey *s, uint32_t node, uint32_t other) {
    while (other != MANE_NONE && other > node)
        other = s->model.nodes[other].parent;
    return other == node;
}

// The head is large, high and in the middle, and the arms do not hang from it.
static uint32_t head_by_weights(const skeleton *bones, vec3 sideways, vec3 up) {
    uint32_t best = MANE_NONE, hand = find_hand(bones, sideways);
    float most = 0, tall = fabsf(v3_dot(box_size(bones->bounds), up));
    for (uint32_t i = 0; i < bones->main_count; i++) {
        float height = 0.5f + v3_dot(middle_of_main(bones, i), up) / tall;
        float cube = height * height * height,
              score = bones->nodes[bones->main[i]].area * cube * cube;
        if (score > most && is_central(bones, i, sideways) &&
            !carries(bones->survey, bones->main[i], hand)) {
            most = score;
            best = bones->main[i];
        }
    }
    return best;
}

// ---- Putting them together ----

static void settle(vec3 *direction, mane_clue *clue, vec3 found, mane_clue by) {
    if (is_zero(*direction) && !is_zero(found)) {
        *direction = found;
        *clue = by;
    }
}

static mane_status choose_head(const skeleton *bones, vec3 up, mane_clue by_name,
                               mane_error *error) {
    mn_survey *s = bones->survey;
    mane_findings *found = &s->found;
    const char *given = s->model.def.head_bone;
    found->head_clue = given ? MANE_CLUE_GIVEN : by_name;
    found->head_node = given ? MANE_NONE : head_by_name(bones);
    for (uint32_t i = 0; given && i < bones->count && found->head_node == MANE_NONE; i++)
        if (mn_name_matches(given, s->model.nodes[i].name) && bones->nodes[i].below > 0)
            found->head_node = i;
    if (given && found->head_node == MANE_NONE)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "head_bone is \"%.80s\", and no bone of that name moves any of the model",
                       given);
    if (found->head_node == MANE_NONE && !is_zero(s->sideways)) {
        found->head_node = head_by_weights(bones, s->sideways, up);
        found->head_clue = MANE_CLUE_WEIGHTS;
    }
    return MANE_OK;
}

static void mark_nodes(const skeleton *bones) {
    const mn_survey *s = bones->survey;
    for (int side = -1; side <= 1 && !is_zero(s->sideways); side += 2)
        bones->nodes[find_hand(bones, v3_scale(s->sideways, (float)side))].in_hand = true;
    for (uint32_t i = 0; i < bones->count; i++) {
        uint32_t parent = s->model.nodes[i].parent;
        mn_surveyed_node *node = &bones->nodes[i];
        node->on_head =
            i == s->found.head_node || (parent != MANE_NONE && bones->nodes[parent].on_head);
        node->in_hand |=
            node->said & NAMES_HAND || (parent != MANE_NONE && bones->nodes[parent].in_hand);
    }
}

// What merely hangs from a bone is held or worn.
static void mark_facet(const skeleton *bones, uint32_t triangle) {
    const mn_survey *s = bones->survey;
    mn_facet *facet = &s->facets[triangle];
    const mane_part *part = &s->model.parts[facet->part];
    const mn_surveyed_part *own = &s->parts[facet->part];
    float on_head = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        mn_joint_weight links[MOST_LINKS];
        uint32_t vertex = s->indices[3 * (size_t)triangle + corner] - own->first_vertex;
        for (uint32_t k = 0, count = mn_links_of(part, vertex, links); k < count; k++)
            on_head += s->nodes[node_of(part, links[k].joint)].on_head ? links[k].weight : 0;
    }
    facet->on_head = on_head > 0.9f || s->found.head_node == MANE_NONE;
    if (bones->is_skinned && !part->joint_count && own->named == NO_ROLE && !facet->on_head) {
        facet->role = s->nodes[part->node].in_hand ? MANE_ROLE_HELD : MANE_ROLE_CLOTHES;
        facet->clue = MANE_CLUE_WEIGHTS;
    }
}

mane_status mn_read_skeleton(mn_survey *s, mane_error *error) {
    const mane_character_def *def = &s->model.def;
    mane_findings *found = &s->found;
    skeleton bones = {s, s->nodes, def->node_count, .bounds = box_empty(),
                      .is_skinned = is_mostly_skinned(&s->model)};
    weigh(&bones);
    mane_clue by_name = read_names(&bones) ? MANE_CLUE_HUMANOID : MANE_CLUE_NAMES;
    vec3 left = axis_between(&bones, NAMES_RIGHT, NAMES_LEFT);
    vec3 stated_up = nearest_axis(mn_bind_direction(s, def->stated_up));
    s->sideways = bones.main_count && !is_zero(left) ? left : find_sideways(&bones);

    settle(&s->up, &found->up_clue, mn_bind_direction(s, def->up), MANE_CLUE_GIVEN);
    settle(&s->up, &found->up_clue, axis_between(&bones, NAMES_FOOT, NAMES_HIPS), by_name);
    vec3 by_legs = is_zero(s->sideways) ? s->sideways : up_by_legs(&bones, s->sideways, stated_up);
    settle(&s->up, &found->up_clue, by_legs, MANE_CLUE_WEIGHTS);
    s->has_legs = !is_zero(by_legs) || middle_named(&bones, NAMES_FOOT, &by_legs);
    settle(&s->facing, &found->facing_clue, mn_bind_direction(s, def->facing), MANE_CLUE_GIVEN);
    settle(&s->facing, &found->facing_clue, v3_cross(left, s->up), by_name);

    MN_TRY(choose_head(&bones, is_zero(s->up) ? stated_up : s->up, by_name, error));
    mark_nodes(&bones);
    for (uint32_t i = 0; i < s->model.triangle_count; i++)
        mark_facet(&bones, i);
    return MANE_OK;
}
