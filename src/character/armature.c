#include "character/armature.h"

#include "field/limbs.h"

// Both numbers are a bone's plus one, or 0 until there is one.
typedef struct numbering {
    uint32_t *of_rig_bone, *last_of_node;
} numbering;

static bool are_alike(const affine *a, const affine *b) {
    affine gap = affine_less(*a, *b);
    return v3_length(gap.x) + v3_length(gap.y) + v3_length(gap.z) + v3_length(gap.origin) <
           1e-4f * (v3_length(a->x) + v3_length(a->origin));
}

static uint32_t bone_for(mn_armature *armature, const numbering *numbers, const mn_rig *rig,
                         uint32_t index, const affine *to_bind) {
    if (!numbers->of_rig_bone[index]) {
        const mn_rig_bone *own = &rig->bones[index];
        affine from_bind = affine_inverse(to_bind);
        mn_armature_bone bone = {own->node, affine_mul(&own->inverse_bind, &from_bind)};
        if (!affine_is_finite(&bone.unbind)) // the part has no size
            bone.unbind = (affine){0};
        uint32_t *last = &numbers->last_of_node[own->node];
        if (!*last || !are_alike(&armature->bones[*last - 1].unbind, &bone.unbind)) {
            armature->bones[armature->bone_count++] = bone;
            *last = armature->bone_count;
        }
        numbers->of_rig_bone[index] = *last;
    }
    return numbers->of_rig_bone[index] - 1;
}

static void keep_if_heavy(mane_influence *influence, uint32_t bone, float weight) {
    int lightest = 0;
    for (int k = 1; k < 4; k++)
        lightest = influence->weights[k] < influence->weights[lightest] ? k : lightest;
    if (weight > influence->weights[lightest]) {
        influence->bones[lightest] = (uint16_t)bone;
        influence->weights[lightest] = weight;
    }
}

static void note_morphs(const mn_armature *armature, const mn_rig *rig, const mn_survey *s,
                        uint32_t place, const affine *to_bind, uint32_t node, float weight) {
    const mn_rig_vertex *vertex = &rig->vertices[place];
    for (uint32_t i = vertex->first_move; !s->nodes[node].on_head && i < vertex[1].first_move;
         i++) {
        float *reach = &armature->morph_reaches[rig->moves[i].morph];
        *reach = f_max(*reach, weight * v3_length(affine_vector(to_bind, rig->moves[i].position)));
    }
}

static void weigh_part(mn_armature *armature, const numbering *numbers, const mn_rig *rig,
                       const mn_survey *s, uint32_t index, const uint32_t *places) {
    const mane_part *part = &s->model.parts[index];
    for (uint32_t i = 0; i < part->mesh->vertex_count; i++) {
        uint32_t place = places[s->parts[index].first_vertex + i];
        mn_joint_weight links[MOST_LINKS];
        for (uint32_t k = 0, count = place == MANE_NONE ? 0 : mn_links_of(part, i, links);
             k < count; k++) {
            const affine *to_bind = links[k].joint < part->joint_count ? &s->parts[index].to_bind
                                                                       : &s->nodes[part->node].bind;
            armature->drops_bones |= k >= 4;
            note_morphs(armature, rig, s, place, to_bind, node_of(part, links[k].joint),
                        links[k].weight);
            uint32_t own = rig->links[rig->vertices[place].first_link + k].joint;
            keep_if_heavy(&armature->influences[place],
                          bone_for(armature, numbers, rig, own, to_bind), links[k].weight);
        }
    }
}

bool mn_armature_create(mn_armature *armature, const mn_rig *rig, const mn_survey *s,
                        const uint32_t *places) {
    const mane_allocator *allocator = &s->model.def.allocator;
    uint32_t *room = MN_NEW(allocator, uint32_t, (size_t)rig->bone_count + rig->node_count);
    armature->bones = MN_NEW(allocator, mn_armature_bone, rig->bone_count);
    armature->influences = MN_NEW(allocator, mane_influence, rig->vertex_count);
    armature->morph_reaches = MN_NEW(allocator, float, rig->morph_count);
    armature->posed = MN_NEW(allocator, affine, rig->bone_count);
    bool made = room && armature->bones && armature->influences && armature->morph_reaches &&
                armature->posed;
    for (uint32_t i = 0; made && i < s->model.def.part_count; i++)
        weigh_part(armature, &(numbering){room, room + rig->bone_count}, rig, s, i, places);
    mn_release(allocator, room);
    if (made)
        armature->digest =
            mn_influences_digest(armature->influences, rig->vertex_count, armature->bone_count);
    if (armature->bone_count > MANE_MAX_BONES) {
        mn_armature_release(armature, allocator);
        *armature = (mn_armature){0};
    }
    return made;
}

void mn_armature_release(mn_armature *armature, const mane_allocator *allocator) {
    mn_release(allocator, armature->bones);
    mn_release(allocator, armature->influences);
    mn_release(allocator, armature->morph_reaches);
    mn_release(allocator, armature->posed);
}

void mn_armature_read(const mn_armature *armature, const mn_rig *rig, affine *bones) {
    for (const mn_armature_bone *bone = armature->bones;
         bone < armature->bones + armature->bone_count; bone++)
        *bones++ = affine_mul(&rig->nodes[bone->node].place, &bone->unbind);
}

float mn_armature_morphing(const mn_armature *armature, const mn_rig *rig) {
    float farthest = -1;
    for (uint32_t i = 0; i < rig->morph_count; i++)
        if (rig->weights[i] != rig->rest_weights[i])
            farthest = f_max(farthest, 0) +
                       armature->morph_reaches[i] * fabsf(rig->weights[i] - rig->rest_weights[i]);
    return farthest;
}
