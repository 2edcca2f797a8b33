// A character's bones as a body takes them. Each takes the bind pose to the present one, so that
// parts which share a joint share its bone.
#ifndef MN_ARMATURE_H
#define MN_ARMATURE_H

#include "character/rig.h"

typedef struct mn_armature_bone {
    uint32_t node;
    affine unbind; // from the character's space, in the bind pose, to the node's
} mn_armature_bone;

typedef struct mn_armature {
    uint32_t bone_count;
    mn_armature_bone *bones;
    mane_influence *influences; // per vertex, or NULL if there are too many bones
    uint64_t digest;            // of those
    bool drops_bones;           // some vertex has more than four
    // Per morph target: the farthest that it moves any vertex that is not the head's, m.
    float *morph_reaches;
    affine *posed; // room for the bones
} mn_armature;

// `places` is as for mn_rig_create. Release the armature even if memory is out.
bool mn_armature_create(mn_armature *armature, const mn_rig *rig, const mn_survey *survey,
                        const uint32_t *places);
void mn_armature_release(mn_armature *armature, const mane_allocator *allocator);

void mn_armature_read(const mn_armature *armature, const mn_rig *rig, affine *bones);

// How far the morph targets have moved anything but the head from its rest, at most; or −1 if they
// are all at rest.
float mn_armature_morphing(const mn_armature *armature, const mn_rig *rig);

#endif
