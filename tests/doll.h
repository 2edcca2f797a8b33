// A rigged figure of ellipsoids, as a host would describe it. Its head is a ball.
#ifndef TESTS_DOLL_H
#define TESTS_DOLL_H

#include "base/vector.h"
#include "support.h"

enum { DOLL_RINGS = 12, DOLL_SIDES = 16, DOLL_VERTICES = (DOLL_RINGS + 1) * DOLL_SIDES };
enum { MOST_DOLL_PARTS = 24, MOST_DOLL_NODES = 40 };
// Each limb is followed by the right one.
enum { ROOT, HIPS, CHEST, NECK, HEAD, THIGH, FOOT = 7, ARM = 9, HAND = 11, BUN = 13, DOLL_BONES };

typedef struct blob {
    mane_mesh mesh;
    vec3 positions[DOLL_VERTICES];
    uint32_t indices[6 * DOLL_RINGS * DOLL_SIDES];
    mane_influence influences[DOLL_VERTICES];
    affine inverse_binds[DOLL_BONES];
} blob;

typedef struct doll {
    mane_character_def def;
    mane_node nodes[MOST_DOLL_NODES];
    mane_part parts[MOST_DOLL_PARTS];
    blob blobs[MOST_DOLL_PARTS];
    uint32_t joints[DOLL_BONES];
    vec3 places[DOLL_BONES]; // of the joints, upright and in metres
    affine stored;           // takes those to the model's units and axes
    mane_head head;
} doll;

// An ellipsoid from the top down to ring `rings`, skinned to one bone.
static inline mane_part *add_blob(doll *d, const char *name, uint32_t bone, vec3 center, vec3 radii,
                                  uint32_t rings) {
    blob *own = &d->blobs[d->def.part_count];
    mane_part *part = &d->parts[d->def.part_count++];
    bool mirrored = affine_determinant(&d->stored) < 0;
    own->mesh = mane_default_mesh();
    for (uint32_t i = 0; i < DOLL_VERTICES; i++) {
        uint32_t ring = i / DOLL_SIDES, next = ring * DOLL_SIDES + (i + 1) % DOLL_SIDES;
        double down = MN_PI * ring / DOLL_RINGS, round = 2 * MN_PI * (i % DOLL_SIDES) / DOLL_SIDES;
        vec3 way =
            v3((float)(sin(down) * sin(round)), (float)cos(down), (float)(sin(down) * cos(round)));
        own->positions[i] = affine_point(&d->stored, v3_add(center, v3_mul(way, radii)));
        own->influences[i] = (mane_influence){{(uint16_t)bone}, {1}};
        const uint32_t corners[] = {i,    i + DOLL_SIDES, next,
                                    next, i + DOLL_SIDES, next + DOLL_SIDES};
        for (uint32_t k = 0; ring < rings && k < 6; k++)
            own->indices[6 * i + k] = corners[mirrored ? 5 - k : k];
    }
    for (uint32_t i = 0; i < DOLL_BONES; i++) {
        own->inverse_binds[i] = affine_identity();
        own->inverse_binds[i].origin = v3_scale(affine_point(&d->stored, d->places[i]), -1);
    }
    own->mesh.vertex_count = DOLL_VERTICES;
    own->mesh.triangle_count = 2 * rings * DOLL_SIDES;
    own->mesh.positions = own->positions;
    own->mesh.indices = own->indices;
    *part = mane_default_part();
    part->name = name;
    part->mesh = &own->mesh;
    part->node = d->def.node_count++;
    d->nodes[part->node] = mane_default_node();
    part->joint_count = DOLL_BONES;
    part->joints = d->joints;
    part->inverse_binds = own->inverse_binds;
    part->influences = own->influences;
    return part;
}

// The same, hung from a bone and not skinned.
static inline mane_part *hang_blob(doll *d, const char *name, uint32_t bone, vec3 center,
                                   vec3 radii, uint32_t rings) {
    mane_part *part = add_blob(d, name, bone, center, radii, rings);
    part->joint_count = 0;
    d->nodes[part->node].parent = bone;
    d->nodes[part->node].transform = part->inverse_binds[bone];
    return part;
}

static inline void add_bone(doll *d, const char *name, uint32_t parent, vec3 place) {
    uint32_t index = d->def.node_count++;
    d->joints[index] = index;
    d->places[index] = place;
    d->nodes[index] = mane_default_node();
    d->nodes[index].name = name;
    d->nodes[index].parent = parent;
    d->nodes[index].transform.origin =
        affine_vector(&d->stored, v3_sub(place, d->places[parent == MANE_NONE ? index : parent]));
}

// Its chin is 1.5 m up, and it faces +Z, before it is stored. Its first part is the head. For
// `free`.
static inline doll *make_doll(float head_radius, affine stored) {
    static const char *const limbs[] = {"LeftUpLeg",  "RightUpLeg", "foot.L",       "foot.R",
                                        "upperarm_l", "upperarm_r", "J_Bip_L_Hand", "J_Bip_R_Hand"};
    static const vec3 joints[] = {
        {0.1f, 0.9f, 0}, {0.1f, 0.08f, 0}, {0.18f, 1.38f, 0}, {0.7f, 1.38f, 0}};
    static const vec3 centers[] = {
        {0.1f, 0.48f, 0}, {0.1f, 0.04f, 0.07f}, {0.44f, 1.38f, 0}, {0.78f, 1.38f, 0}};
    static const vec3 radii[] = {
        {0.07f, 0.45f, 0.07f}, {0.05f, 0.04f, 0.13f}, {0.28f, 0.05f, 0.05f}, {0.09f, 0.02f, 0.05f}};
    doll *d = calloc(1, sizeof *d);
    assert_non_null(d);
    d->def = mane_default_character_def();
    d->def.nodes = d->nodes;
    d->def.parts = d->parts;
    d->stored = stored;
    d->head = (mane_head){{0, 1.5f + head_radius, 0}, head_radius, {0, 0, 1}};
    add_bone(d, "root", MANE_NONE, v3(0, 0, 0));
    add_bone(d, "mixamorig:Hips", ROOT, v3(0, 0.95f, 0));
    add_bone(d, "Spine", HIPS, v3(0, 1.1f, 0));
    add_bone(d, "Neck", CHEST, v3(0, 1.44f, 0));
    add_bone(d, "mixamorig:Head", NECK, v3(0, 1.52f, 0));
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t parent = i & 2 ? THIGH + i - 2 : i < 4 ? HIPS : CHEST;
        add_bone(d, limbs[i], parent, v3_mul(joints[i / 2], v3(i % 2 ? -1 : 1, 1, 1)));
    }
    add_bone(d, "J_Sec_1", HEAD, v3_step(d->head.center, v3(0, 0.7f, -0.7f), head_radius));
    add_blob(d, NULL, HEAD, d->head.center, v3_splat(head_radius), DOLL_RINGS);
    add_blob(d, NULL, NECK, v3(0, 1.48f, 0), v3(0.04f, 0.06f, 0.04f), DOLL_RINGS);
    add_blob(d, NULL, CHEST, v3(0, 1.24f, 0), v3(0.18f, 0.22f, 0.11f), DOLL_RINGS);
    add_blob(d, NULL, HIPS, v3(0, 0.98f, 0), v3(0.17f, 0.13f, 0.1f), DOLL_RINGS);
    for (uint32_t i = 0; i < 8; i++)
        add_blob(d, NULL, THIGH + i, v3_mul(centers[i / 2], v3(i % 2 ? -1 : 1, 1, 1)), radii[i / 2],
                 DOLL_RINGS);
    return d;
}

static inline void forget_names(doll *d) {
    for (uint32_t i = 0; i < d->def.node_count; i++)
        d->nodes[i].name = "qx";
}

static inline mane_character *character_of(const doll *d) {
    mane_character *character = NULL;
    mane_error error;
    if (mane_character_create(&d->def, &character, &error))
        fail_msg("%s", error.message);
    return character;
}

static inline mane_findings findings_of(const doll *d) {
    mane_character *character = character_of(d);
    mane_findings found = mane_default_findings();
    assert_ok(mane_character_findings(character, &found, NULL));
    mane_character_destroy(character);
    return found;
}

static inline mane_part_findings findings_of_part(const doll *d, const mane_part *part) {
    mane_character *character = character_of(d);
    mane_part_findings found = mane_default_part_findings();
    assert_ok(mane_character_part(character, (uint32_t)(part - d->parts), &found, NULL));
    mane_character_destroy(character);
    return found;
}

#endif
