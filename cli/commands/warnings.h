// What seems wrong with a groom, in words that name the option that mends it.
#ifndef CLI_COMMANDS_WARNINGS_H
#define CLI_COMMANDS_WARNINGS_H

#include "scene/assets/fit.h"
#include "scene/assets/guess.h"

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
