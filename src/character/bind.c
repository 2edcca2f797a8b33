// The bind pose, which inverse binds give however the nodes are posed.
#include "character/survey.h"

static bool is_near(const affine *a, const affine *b) {
    float off = v3_distance(a->x, b->x) + v3_distance(a->y, b->y) + v3_distance(a->z, b->z);
    return off < 1e-3f * affine_size(a);
}

// The size and handedness of `m`, along the model's axes that are nearest to those of `lean`.
static affine squared_up(const affine *m, const affine *lean) {
    vec3 y = nearest_axis(lean->y),
         x = nearest_axis(v3_step(v3_across(lean->x, y), v3_perpendicular(y), 1e-20f));
    float size = affine_size(m), depth = affine_determinant(m) < 0 ? -size : size;
    return (affine){v3_scale(x, size), v3_scale(y, size), v3_scale(v3_cross(x, y), depth),
                    v3_splat(0)};
}

static uint32_t root_joint(const mane_part *part) {
    uint32_t root = 0;
    for (uint32_t i = 1; i < part->joint_count; i++)
        root = part->joints[i] < part->joints[root] ? i : root;
    return root;
}

static affine skinning(const mn_survey *s, const mane_part *part, uint32_t joint) {
    affine inverse_bind = inverse_bind_of(part, joint);
    return affine_mul(&s->nodes[node_of(part, joint)].place, &inverse_bind);
}

// Where a skinned part stands in the model. In a pose, that is how most of its joints have it.
static affine place_of_skin(const mn_survey *s, const mane_part *part) {
    uint32_t root = root_joint(part);
    affine by_root = skinning(s, part, root), sum = {0};
    bool posed = false;
    for (uint32_t i = 0; i < part->joint_count; i++) {
        affine by_joint = skinning(s, part, i);
        posed |= !is_near(&by_root, &by_joint);
        sum.x = v3_add(sum.x, by_joint.x);
        sum.y = v3_add(sum.y, by_joint.y);
    }
    if (!posed)
        return by_root;
    // Most exporters leave a skin where its node is, or in the model's own space.
    affine square = squared_up(&by_root, &sum),
           usual[] = {s->nodes[part->node].place, affine_identity()};
    for (const affine *m = usual; m < usual + 2; m++)
        if (fabsf(affine_determinant(m) / affine_determinant(&by_root) - 1) < 0.01f &&
            v3_dot(v3_unit(m->x), v3_unit(sum.x)) > 0.4f &&
            v3_dot(v3_unit(m->y), v3_unit(sum.y)) > 0.4f)
            return *m;
    affine inverse_bind = inverse_bind_of(part, root);
    vec3 joint = affine_inverse(&inverse_bind).origin;
    square.origin = v3_sub(affine_point(&by_root, joint), affine_vector(&square, joint));
    return square;
}

// A node that no skin binds keeps its place on its parent.
static void carry_unbound(mn_survey *s, const affine *from_model) {
    for (uint32_t i = 0; i < s->model.def.node_count; i++) {
        const mane_node *node = &s->model.nodes[i];
        const affine *above = node->parent == MANE_NONE ? from_model : &s->nodes[node->parent].bind;
        if (!s->nodes[i].is_bound)
            s->nodes[i].bind = affine_mul(above, &node->transform);
    }
}

static void bind_joints(mn_survey *s, uint32_t index, affine to_bind) {
    const mane_part *part = &s->model.parts[index];
    s->parts[index].to_bind = to_bind;
    for (uint32_t i = 0; i < part->joint_count; i++) {
        mn_surveyed_node *node = &s->nodes[part->joints[i]];
        node->is_joint = true;
        if (node->is_bound)
            continue;
        affine inverse_bind = inverse_bind_of(part, i), own = affine_inverse(&inverse_bind);
        affine bind = affine_mul(&to_bind, &own);
        node->is_bound = affine_is_finite(&bind);
        node->bind = node->is_bound ? bind : node->bind;
    }
}

// Skins may each have a space of their own, as quantised ones do. A joint that they share joins
// them.
static void bind_other_skin(mn_survey *s, uint32_t index) {
    const mane_part *part = &s->model.parts[index];
    uint32_t joint = root_joint(part);
    for (uint32_t i = 0; i < part->joint_count && !s->nodes[part->joints[joint]].is_bound; i++)
        joint = s->nodes[part->joints[i]].is_bound ? i : joint;
    affine inverse_bind = inverse_bind_of(part, joint);
    bind_joints(s, index, affine_mul(&s->nodes[part->joints[joint]].bind, &inverse_bind));
}

// The origin part if that is skinned, or else the largest that is, or MANE_NONE.
static uint32_t main_skin(const mn_model *model) {
    uint32_t best = MANE_NONE, most = 0;
    for (uint32_t i = 0; i < model->def.part_count; i++) {
        uint32_t size = i == model->def.origin_part ? UINT32_MAX : model->meshes[i].triangle_count;
        if (model->parts[i].joint_count && size > most) {
            most = size;
            best = i;
        }
    }
    return best;
}

static void bind_nodes(mn_survey *s) {
    const mn_model *model = &s->model;
    uint32_t skin = main_skin(model), origin = model->def.origin_part;
    s->found.is_rigged = skin != MANE_NONE;
    s->bind_to_model = affine_identity();
    if (s->found.is_rigged) {
        s->bind_to_model = place_of_skin(s, &model->parts[skin]);
        bind_joints(s, skin, affine_identity());
    } else if (origin != MANE_NONE) {
        mn_surveyed_node *node = &s->nodes[model->parts[origin].node];
        s->bind_to_model = node->place;
        node->bind = affine_identity();
        node->is_bound = true;
    }
    affine from_model = affine_inverse(&s->bind_to_model);
    carry_unbound(s, &from_model);
    for (uint32_t i = 0; i < model->def.part_count; i++)
        if (model->parts[i].joint_count && i != skin)
            bind_other_skin(s, i);
    carry_unbound(s, &from_model);
    for (uint32_t i = 0; i < model->def.part_count; i++)
        if (!model->parts[i].joint_count)
            s->parts[i].to_bind = s->nodes[model->parts[i].node].bind;
}

static void bind_part(mn_survey *s, uint32_t index) {
    const mane_part *part = &s->model.parts[index];
    const mn_surveyed_part *own = &s->parts[index];
    for (uint32_t i = 0; i < part->mesh->vertex_count; i++) {
        mn_joint_weight links[MOST_LINKS];
        mn_links_of(part, i, links);
        s->bound[own->first_vertex + i] = affine_point(
            links->joint < part->joint_count ? &own->to_bind : &s->nodes[part->node].bind,
            mn_morphed(part, part->mesh->positions[i], part->morphs, i));
    }
    bool mirrored = affine_determinant(&own->to_bind) < 0;
    for (size_t i = 0; i < part->mesh->triangle_count; i++) {
        s->facets[own->first_triangle + i].part = index;
        for (size_t k = 0; k < 3; k++)
            s->indices[3 * (own->first_triangle + i) + (mirrored && k ? 3 - k : k)] =
                own->first_vertex + part->mesh->indices[3 * i + k];
    }
}

mane_status mn_find_bind_pose(mn_survey *s, mane_error *error) {
    const mn_model *model = &s->model;
    for (uint32_t i = 0; i < model->def.node_count; i++) {
        const mane_node *node = &model->nodes[i];
        s->nodes[i].place = node->parent == MANE_NONE
                                ? node->transform
                                : affine_mul(&s->nodes[node->parent].place, &node->transform);
    }
    bind_nodes(s);
    if (!(affine_size(&s->bind_to_model) > 1e-12f))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the model has a scale of 0");
    for (uint32_t i = 0, vertices = 0, triangles = 0; i < model->def.part_count; i++) {
        s->parts[i].first_vertex = vertices;
        s->parts[i].first_triangle = triangles;
        bind_part(s, i);
        vertices += model->meshes[i].vertex_count;
        triangles += model->meshes[i].triangle_count;
    }
    for (uint32_t i = 0; i < model->vertex_count; i++)
        MN_TRY(mn_check_vector("a vertex, where its node puts it,", s->bound[i], 1e9, error));
    return MANE_OK;
}

vec3 mn_bind_direction(const mn_survey *s, vec3 direction) {
    uint32_t origin = s->model.def.origin_part;
    affine map = origin == MANE_NONE ? affine_inverse(&s->bind_to_model) : s->parts[origin].to_bind;
    return v3_unit_or(affine_vector(&map, direction), v3_splat(0));
}

bool mn_survey_through(mn_survey *s, const affine *map) {
    for (uint32_t i = 0; i < s->model.vertex_count; i++)
        s->points[i] = affine_point(map, s->bound[i]);
    bool flips = (affine_determinant(map) < 0) != s->mirrored;
    s->mirrored ^= flips;
    box body = box_empty(), all = body;
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        uint32_t *corners = s->indices + 3 * (size_t)i, second = corners[1];
        if (flips) {
            corners[1] = corners[2];
            corners[2] = second;
        }
        box around = mn_triangle_bounds(&s->whole.mesh, i);
        all = box_union(all, around);
        if (s->facets[i].role <= MANE_ROLE_CLOTHES && !s->facets[i].hidden)
            body = box_union(body, around);
    }
    s->bounds = box_is_empty(body) ? all : body;
    return mn_target_index(&s->whole, &s->model.def.allocator);
}
