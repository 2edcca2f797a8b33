// A mesh file as a character, which one of its clips can move.
#ifndef SCENE_ASSETS_RIG_H
#define SCENE_ASSETS_RIG_H

#include "model.h"
#include "scene/keys/scene.h"

struct rig {
    struct arena *arena;
    const char *path;
    mane_mesh_file file;
    mane_request *request;     // that holds the file's arrays
    mane_character *character; // NULL until rig_interpret
    mane_findings findings;
};

// NULL after failing. It lasts as long as the arena, unless it is freed first.
struct rig *rig_load(struct arena *arena, const char *path);
void rig_free(struct rig *rig);

// Makes the character anew, as the body's keys say. What `placement` does not have is found, and so
// is `head` if it is NULL.
bool rig_interpret(struct rig *rig, const struct body *body, struct placement placement,
                   const mane_head *head, bool hide_hair);

static inline bool is_rigged_character(const struct rig *rig) {
    return rig->findings.has_head && rig->findings.is_rigged;
}

static inline struct placement placement_found(const mane_findings *findings) {
    return (struct placement){.scale = findings->scale, .up = nearest_axis(findings->up)};
}

bool is_vrm(const struct rig *rig);

mane_part_findings rig_part(const struct rig *rig, uint32_t part);

// All that is shown, in the bind pose, with a patch for each part.
struct model rig_model(const struct rig *rig);

#endif
