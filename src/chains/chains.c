// Making a skeleton of chains, and posing it.
#include "chains/chains.h"

#define ADULT_RADIUS 0.09f
#define LEAST_WEIGHT 0.02f // on a root, for a node to be one of the skin's joints
enum { MOST_HAIR = 65536, MOST_ANCHORS = MANE_MAX_BONES - MANE_MAX_CHAIN_BONES };

MN_DEFINE_DEFAULT(mane_chains_def, mane_default_chains_def, .bones = 64)

static mane_status take_hair(mane_chains *c, uint32_t index, mane_error *error) {
    const mane_chained_hair *given = &c->def.hair[index];
    mn_chained_hair *hair = &c->hair[index];
    MN_REQUIRE(given->def, error);
    hair->def = mane_default_hair_def();
    MN_TRY(mn_take_def(&hair->def, given->def, "hair_def", error));
    MN_TRY(mn_take_strands(&hair->strands, hair->def.strands, error));
    for (uint32_t i = 0; given->guides && i < given->guide_count; i++)
        MN_TRY(mn_check_range("a guide", given->guides[i], 0, hair->strands.count - 1.0, error));
    hair->first_strand = c->strand_count;
    c->strand_count += hair->strands.count;
    return mn_check_counts(c->strand_count, 0, error);
}

static mane_status take_body(mane_chains *c, mane_error *error) {
    const mane_character *character = c->def.character;
    c->body = (mn_target){.mesh = mane_default_mesh(), .outward = 1};
    c->radius = ADULT_RADIUS;
    if (character) {
        c->body.mesh = character->solid;
        c->node_count = character->rig.node_count;
        c->radius = character->found.has_head ? character->found.head.radius : ADULT_RADIUS;
    } else if (c->def.mesh) {
        MN_TRY(mn_take_mesh(&c->body.mesh, c->def.mesh, error));
    }
    return mn_target_index(&c->body, &c->def.allocator) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

// ---- Posing ----

// Gives a chain's joints the poses that put them on `points`, which are in their anchor's space.
// The turn of each bone is carried on to the next, which adds only the least that aims it.
static void aim_bones(const mane_chains *c, const mn_bone_chain *chain, const vec3 *points,
                      mane_joint_pose *poses) {
    affine to_anchor = affine_inverse(&c->joints[chain->anchor].bind);
    quat at_rest = q_identity(), turn = q_identity(), parent = q_identity();
    for (uint32_t i = 0; i < chain->count; i++) {
        if (i + 1 < chain->count) {
            vec3 was =
                v3_unit(affine_vector(&to_anchor, v3_sub(chain->points[i + 1], chain->points[i])));
            vec3 carried = q_rotate(turn, was);
            vec3 is = v3_unit_or(v3_sub(points[i + 1], points[i]), carried);
            turn = q_unit(q_mul(q_between(carried, is), turn));
            if (!c->def.unturned)
                at_rest = q_unit(q_mul(q_between(q_rotate(at_rest, v3(0, 1, 0)), was), at_rest));
        }
        quat own = q_mul(turn, at_rest), back = q_inverse(parent);
        poses[i] = (mane_joint_pose){q_rotate(back, i ? v3_sub(points[i], points[i - 1]) : *points),
                                     q_unit(q_mul(back, own))};
        parent = own;
    }
}

static mane_status pose_chain(const mane_chains *c, const mn_bone_chain *chain,
                              const mane_strands *const *hair, mane_joint_pose *poses,
                              mane_error *error) {
    uint32_t index = mn_hair_of_strand(c, chain->strand);
    uint32_t strand = chain->strand - c->hair[index].first_strand;
    const mane_strands *posed = hair[index];
    if (!posed || !posed->offsets || !posed->points || strand >= posed->count ||
        posed->offsets[strand + 1] <= posed->offsets[strand])
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "hair %u lacks its strand %u", index, strand);
    const mane_character *character = c->def.character;
    affine to_anchor =
        character ? affine_inverse(&character->rig.nodes[chain->node].place) : affine_identity();
    vec3 points[MOST_CHAIN_JOINTS];
    for (uint32_t i = 0; i < chain->count; i++) {
        // A strand that has been cut ends early.
        vec3 point = posed->points[posed->offsets[strand] +
                                   u_min(chain->indices[i], mn_segment_count(posed, strand))];
        MN_TRY(mn_check_vector("a point", point, 1e9, error));
        points[i] = affine_point(&to_anchor, point);
    }
    if (affine_is_finite(&to_anchor)) // A clip may shrink a bone to nothing.
        aim_bones(c, chain, points, poses + chain->first_joint);
    return MANE_OK;
}

mane_status mane_chains_pose(const mane_chains *chains, const mane_strands *const *hair,
                             mane_joint_pose *poses, size_t capacity, mane_error *error) {
    MN_REQUIRE(chains, error);
    MN_REQUIRE(hair, error);
    MN_REQUIRE(poses, error);
    MN_TRY(mn_check_capacity("joints", chains->joint_count, capacity, error));
    for (uint32_t i = 0; i < chains->joint_count; i++)
        poses[i] = chains->joints[i].rest;
    for (uint32_t i = 0; i < chains->skeleton.count; i++)
        MN_TRY(pose_chain(chains, &chains->chains[i], hair, poses, error));
    return MANE_OK;
}

// ---- Making ----

static bool is_own_joint(const mane_chains *c, uint32_t node) {
    return c->def.character && c->def.character->rig.nodes[node].is_joint;
}

// Numbers the nodes that move some root, and counts them and those of them that need a new joint.
static uint32_t find_anchors(mane_chains *c, uint32_t *added) {
    for (uint32_t strand = 0; c->def.character && strand < c->strand_count; strand++) {
        const mn_chained_hair *hair = &c->hair[mn_hair_of_strand(c, strand)];
        mn_weights skin = mn_skin_under(
            c, hair->strands.points[hair->strands.offsets[strand - hair->first_strand]]);
        for (uint32_t k = 0; k < skin.count; k++)
            c->anchors[skin.links[k].joint] += skin.links[k].weight > LEAST_WEIGHT;
    }
    c->anchors[0] += !c->def.character || !c->strand_count;
    uint32_t count = 0, most = 0;
    for (uint32_t node = 0; node <= c->node_count; node++)
        if (c->anchors[node]) {
            c->main_anchor = c->anchors[node] > most ? count : c->main_anchor;
            most = u_max(most, c->anchors[node]);
            c->anchors[node] = ++count;
            *added += !is_own_joint(c, node);
        }
    return count;
}

// A node that is not yet a joint gets one under it, since engines keep their bones apart.
static mane_status add_anchor(mane_chains *c, uint32_t node, uint32_t *next_node,
                              mane_error *error) {
    const mane_character *character = c->def.character;
    affine bind = character ? character->rig.nodes[node].bind : affine_identity();
    affine inverse = affine_inverse(&bind);
    if (!affine_is_finite(&inverse))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "node %u has hair on it, and a scale of 0",
                       node);
    c->joints[c->joint_count++] =
        (mane_joint){is_own_joint(c, node) ? node : (*next_node)++,
                     character && !is_own_joint(c, node) ? node : MANE_NONE,
                     {v3_splat(0), q_identity()},
                     bind,
                     .strand = MANE_NONE};
    return MANE_OK;
}

static void add_chain(mane_chains *c, mn_bone_chain *chain, uint32_t *next_node) {
    chain->first_joint = c->joint_count;
    chain->anchor = c->anchors[chain->node] - 1;
    const mane_joint *parent = &c->joints[chain->anchor];
    affine to_anchor = affine_inverse(&parent->bind);
    vec3 points[MOST_CHAIN_JOINTS];
    mane_joint_pose poses[MOST_CHAIN_JOINTS];
    for (uint32_t i = 0; i < chain->count; i++)
        points[i] = affine_point(&to_anchor, chain->points[i]);
    aim_bones(c, chain, points, poses);
    for (uint32_t i = 0; i < chain->count; i++) {
        if (c->def.unturned) // and not only to within rounding
            poses[i].rotation = q_identity();
        affine own = affine_from(v3_splat(1), poses[i].rotation, poses[i].translation);
        c->joints[c->joint_count] = (mane_joint){(*next_node)++, parent->node,
                                                 poses[i],       affine_mul(&parent->bind, &own),
                                                 chain->strand,  chain->indices[i]};
        parent = &c->joints[c->joint_count++];
    }
}

static bool outline_skeleton(mane_chains *c) {
    uint32_t *offsets = MN_NEW(&c->def.allocator, uint32_t, c->skeleton.count + 1);
    vec3 *points = MN_NEW(&c->def.allocator, vec3, c->def.bones);
    c->skeleton.offsets = offsets;
    c->skeleton.points = points;
    for (uint32_t i = 0; offsets && points && i < c->skeleton.count; i++) {
        memcpy(points + offsets[i], c->chains[i].points, c->chains[i].count * sizeof *points);
        offsets[i + 1] = offsets[i] + c->chains[i].count;
    }
    return offsets && points;
}

static mane_status make(mane_chains *c, mane_error *error) {
    const mane_allocator *allocator = &c->def.allocator;
    if (!(c->hair = MN_NEW(allocator, mn_chained_hair, c->def.hair_count)))
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < c->def.hair_count; i++)
        MN_TRY(take_hair(c, i, error));
    MN_TRY(take_body(c, error));
    if (!(c->anchors = MN_NEW(allocator, uint32_t, c->node_count + 1)))
        return MN_OUT_OF_MEMORY(error);
    uint32_t added = 0, anchors = find_anchors(c, &added), next_node = c->node_count;
    if (anchors > MOST_ANCHORS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the hair is on %u bones, and the limit is %d",
                       anchors, MOST_ANCHORS);
    c->joints = MN_NEW(allocator, mane_joint, anchors + c->def.bones);
    if (!c->joints || !mn_choose_chains(c, c->def.bones - u_min(added, c->def.bones)) ||
        !outline_skeleton(c))
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t node = 0; node <= c->node_count; node++)
        if (c->anchors[node])
            MN_TRY(add_anchor(c, node, &next_node, error));
    for (uint32_t i = 0; i < c->skeleton.count; i++)
        add_chain(c, &c->chains[i], &next_node);
    return MANE_OK;
}

mane_status mane_chains_create(const mane_chains_def *def, mane_chains **chains,
                               mane_error *error) {
    MN_REQUIRE(def, error);
    MN_REQUIRE(chains, error);
    mane_chains_def own = mane_default_chains_def();
    MN_TRY(mn_take_def(&own, def, "chains_def", error));
    MN_TRY(mn_check_range("hair_count", own.hair_count, 1, MOST_HAIR, error));
    MN_REQUIRE(own.hair, error);
    MN_TRY(mn_check_range("bones", own.bones, 0, MANE_MAX_CHAIN_BONES, error));
    mane_allocator given = own.allocator;
    MN_TRY(mn_take_allocator(&own.allocator, &given, error));
    mane_chains *made = MN_NEW(&own.allocator, mane_chains, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->def = own;
    made->skeleton = mane_default_strands();
    mane_status status = make(made, error);
    if (status == MANE_OK)
        *chains = made;
    else
        mane_chains_destroy(made);
    return status;
}

void mane_chains_destroy(mane_chains *c) {
    if (!c)
        return;
    mn_tree_release(&c->body.tree, &c->def.allocator);
    const void *arrays[] = {c->hair,    c->anchors,         c->chains,           c->joints,
                            c->springs, c->skeleton.points, c->skeleton.offsets, c};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(&c->def.allocator, arrays[i]);
}

mane_skeleton mane_chains_skeleton(const mane_chains *chains) {
    return chains ? (mane_skeleton){chains->joint_count, chains->joints, &chains->skeleton}
                  : (mane_skeleton){0};
}
