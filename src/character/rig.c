#include "character/rig.h"

#include <string.h>

// The parts are gone over twice: first only to count, with no arrays to fill.
typedef struct filling {
    mn_rig *rig;
    uint32_t bones, morphs;
    size_t links, moves;
    uint32_t *bone_of; // per joint of the part in hand: its bone plus one, if it is this part's
} filling;

static void add_links(filling *f, const mane_part *part, uint32_t vertex, uint32_t first_bone) {
    mn_joint_weight links[MOST_LINKS];
    for (uint32_t k = 0, count = mn_links_of(part, vertex, links); k < count; k++, f->links++) {
        uint32_t joint = links[k].joint;
        if (f->bone_of[joint] <= first_bone)
            f->bone_of[joint] = ++f->bones;
        if (!f->rig->links)
            continue;
        uint32_t bone = f->bone_of[joint] - 1;
        f->rig->bones[bone] = (mn_rig_bone){.node = node_of(part, joint),
                                            .inverse_bind = inverse_bind_of(part, joint)};
        f->rig->links[f->links] = (mn_joint_weight){bone, links[k].weight};
    }
}

static void add_moves(filling *f, const mane_part *part, uint32_t vertex) {
    for (uint32_t i = 0; i < part->morph_count; i++) {
        size_t at = (size_t)i * part->mesh->vertex_count + vertex;
        mn_rig_move move = {f->morphs + i, part->morphs[at],
                            part->morph_normals ? part->morph_normals[at] : v3_splat(0)};
        if (is_zero(move.position) && is_zero(move.normal))
            continue;
        if (f->rig->moves)
            f->rig->moves[f->moves] = move;
        f->moves++;
    }
}

static void fill(filling *f, const mn_survey *s, const uint32_t *places) {
    mn_rig *rig = f->rig;
    memset(f->bone_of, 0, (MANE_MAX_BONES + 1) * sizeof *f->bone_of);
    for (uint32_t index = 0; index < s->model.def.part_count; index++) {
        const mane_part *part = &s->model.parts[index];
        const mane_mesh *mesh = part->mesh;
        for (uint32_t i = 0, first_bone = f->bones; i < mesh->vertex_count; i++, places++) {
            if (*places == MANE_NONE)
                continue;
            rig->vertices[*places] =
                (mn_rig_vertex){mesh->positions[i], mesh->normals ? mesh->normals[i] : v3_splat(0),
                                (uint32_t)f->links, (uint32_t)f->moves, i};
            add_links(f, part, i, first_bone);
            add_moves(f, part, i);
        }
        if (rig->rest_weights && part->morph_weights)
            memcpy(rig->rest_weights + f->morphs, part->morph_weights,
                   part->morph_count * sizeof(float));
        f->morphs += part->morph_count;
    }
    rig->vertices[rig->vertex_count] =
        (mn_rig_vertex){.first_link = (uint32_t)f->links, .first_move = (uint32_t)f->moves};
}

// For the parts that came with none.
static void make_normals(mn_rig *rig, const mn_survey *s, const uint32_t *places) {
    for (uint32_t index = 0; index < s->model.def.part_count; index++) {
        const mane_mesh *mesh = &s->model.meshes[index];
        for (uint32_t i = 0; !mesh->normals && i < 3 * mesh->triangle_count; i++) {
            uint32_t place = places[s->parts[index].first_vertex + mesh->indices[i]];
            if (place != MANE_NONE)
                rig->vertices[place].normal =
                    v3_add(rig->vertices[place].normal, area_vector(mesh, i / 3));
        }
    }
    for (uint32_t i = 0; i < rig->vertex_count; i++)
        rig->vertices[i].normal = v3_unit(rig->vertices[i].normal);
}

static bool copy_nodes(mn_rig *rig, const mn_survey *s) {
    const mane_node *nodes = s->model.nodes;
    size_t size = 0;
    for (uint32_t i = 0; i < rig->node_count; i++)
        size += nodes[i].name ? strlen(nodes[i].name) + 1 : 1;
    rig->nodes = MN_NEW(&s->model.def.allocator, mn_rig_node, rig->node_count);
    char *name = rig->names = MN_NEW(&s->model.def.allocator, char, size);
    for (uint32_t i = 0; rig->nodes && name && i < rig->node_count; i++, name += strlen(name) + 1) {
        if (nodes[i].name)
            memcpy(name, nodes[i].name, strlen(nodes[i].name) + 1);
        const mn_surveyed_node *node = &s->nodes[i];
        mn_rig_node above =
            nodes[i].parent == MANE_NONE ? (mn_rig_node){0} : rig->nodes[nodes[i].parent];
        // Hair may hang in tails, and Blender calls the far end of any bone its tail.
        bool is_tail = node->said & NAMES_TAIL && !node->on_head && !(node->said & NAMES_HAIR);
        rig->nodes[i] =
            (mn_rig_node){name,
                          nodes[i].parent,
                          node->is_joint,
                          .in_paw = above.in_paw || node->in_hand || node->said & NAMES_PAW,
                          .in_tail = above.in_tail || is_tail,
                          .rest = nodes[i].transform,
                          .bind = node->bind};
    }
    return rig->nodes && rig->names;
}

bool mn_rig_create(mn_rig *rig, const mn_survey *s, const uint32_t *places, uint32_t count) {
    const mane_allocator *allocator = &s->model.def.allocator;
    *rig = (mn_rig){.node_count = s->model.def.node_count,
                    .vertex_count = count,
                    .from_model = s->found.from_model,
                    .vertices = MN_NEW(allocator, mn_rig_vertex, count + 1)};
    filling counted = {rig, .bone_of = MN_NEW(allocator, uint32_t, MANE_MAX_BONES + 1)};
    bool made = rig->vertices && counted.bone_of && copy_nodes(rig, s);
    if (made) {
        fill(&counted, s, places);
        rig->bone_count = counted.bones;
        rig->morph_count = counted.morphs;
        rig->bones = MN_NEW(allocator, mn_rig_bone, counted.bones);
        rig->links = MN_NEW(allocator, mn_joint_weight, counted.links);
        rig->moves =
            counted.moves < UINT32_MAX ? MN_NEW(allocator, mn_rig_move, counted.moves) : NULL;
        rig->rest_weights = MN_NEW(allocator, float, 2 * (size_t)counted.morphs);
        made = rig->bones && rig->links && rig->moves && rig->rest_weights;
    }
    if (made) {
        rig->weights = rig->rest_weights + rig->morph_count;
        fill(&(filling){rig, .bone_of = counted.bone_of}, s, places);
        make_normals(rig, s, places);
        mn_rig_pose(rig, NULL, NULL);
    }
    mn_release(allocator, counted.bone_of);
    return made;
}

void mn_rig_release(mn_rig *rig, const mane_allocator *allocator) {
    const void *arrays[] = {rig->nodes, rig->names, rig->bones,       rig->vertices,
                            rig->links, rig->moves, rig->rest_weights};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}

void mn_rig_place_bones(mn_rig *rig) {
    for (mn_rig_bone *bone = rig->bones; bone < rig->bones + rig->bone_count; bone++)
        bone->skinning = affine_mul(&rig->nodes[bone->node].place, &bone->inverse_bind);
}

void mn_rig_pose(mn_rig *rig, const affine *transforms, const float *weights) {
    for (uint32_t i = 0; i < rig->node_count; i++) {
        mn_rig_node *node = &rig->nodes[i];
        node->local = transforms ? transforms[i] : node->rest;
        node->place = affine_mul(node->parent == MANE_NONE ? &rig->from_model
                                                           : &rig->nodes[node->parent].place,
                                 &node->local);
    }
    mn_rig_place_bones(rig);
    memcpy(rig->weights, weights ? weights : rig->rest_weights, rig->morph_count * sizeof(float));
}

vec3 mn_rig_skin_vertex(const mn_rig *rig, uint32_t index, vec3 *turned_normal) {
    const mn_rig_vertex *own = &rig->vertices[index];
    vec3 position = own->position, normal = own->normal, moved = v3_splat(0), turned = moved;
    for (uint32_t k = own->first_move; k < own[1].first_move; k++) {
        float weight = rig->weights[rig->moves[k].morph];
        if (weight == 0)
            continue;
        position = v3_step(position, rig->moves[k].position, weight);
        normal = v3_step(normal, rig->moves[k].normal, weight);
    }
    for (uint32_t k = own->first_link; k < own[1].first_link; k++) {
        const affine *map = &rig->bones[rig->links[k].joint].skinning;
        moved = v3_step(moved, affine_point(map, position), rig->links[k].weight);
        if (turned_normal)
            turned = v3_step(turned, v3_unit(affine_normal(map, normal)), rig->links[k].weight);
    }
    if (turned_normal)
        *turned_normal = v3_unit(turned);
    return moved;
}

void mn_rig_skin(const mn_rig *rig, vec3 *positions, vec3 *normals) {
    for (uint32_t i = 0; i < rig->vertex_count; i++)
        positions[i] = mn_rig_skin_vertex(rig, i, normals ? &normals[i] : NULL);
}
