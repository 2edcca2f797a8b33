// A mesh file as a character, which one of its clips can move.
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "meshes/mesh_file.h"
#include "model.h"
#include "scene.h"

struct rig {
    struct mesh_file file;
    mane_character *character; // NULL until rig_interpret
    mane_findings findings;
};

// NULL after failing.
struct rig *rig_load(const char *path);
void rig_free(struct rig *rig);

// Makes the character anew, as the body's keys say. What `placement` does not have is found, and so
// is `head` if it is NULL.
bool rig_interpret(struct rig *rig, const struct body *body, struct placement placement,
                   const mane_head *head, bool hide_hair);

// A figure is a rigged character.
static inline bool is_figure(const struct rig *rig) {
    return rig->findings.has_head && rig->findings.is_rigged;
}

mane_part_findings rig_part(const struct rig *rig, uint32_t part);

// All that is shown, in the bind pose, with a patch for each part.
struct model rig_model(const struct rig *rig);

#endif
