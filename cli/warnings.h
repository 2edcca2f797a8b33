// What seems wrong with a groom, in words that name the option that mends it.
#ifndef CLI_WARNINGS_H
#define CLI_WARNINGS_H

#include "guess.h"

// A head, brought into a groom's own units and axes.
struct fitted_head {
    const char *path; // NULL if there is none
    struct model model;
    mane_mesh mesh;
    struct placement placement; // that would take the groom to the head as it is stored
};

// `path` may be NULL. Free the model even if this fails.
bool fit_head(struct fitted_head *head, const char *path, const mane_groom *groom);

static inline const mane_mesh *mesh_of(const struct fitted_head *head) {
    return head->path ? &head->mesh : NULL;
}

enum { MOST_WARNINGS = 8 };

struct warnings {
    struct warning {
        const char *kind;
        uint32_t strands;
        const char *message, *option;
    } items[MOST_WARNINGS];
    uint32_t count;
};

bool find_warnings(struct warnings *warnings, const char *path, const mane_groom *groom,
                   const struct fitted_head *head, struct arena *arena);

#endif
