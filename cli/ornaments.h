// The accessories and props in a picture.
#ifndef CLI_ORNAMENTS_H
#define CLI_ORNAMENTS_H

#include "prop.h"
#include "simulation.h"

// All zeros is none.
struct ornaments {
    struct prop *props; // one for each that is now to be seen
    uint32_t count;
    struct model *wearers; // one for each of the scene's props: with UVs if it wears the atlas
    uint32_t wearer_count;
    struct image atlas;
};

bool ornaments_create(struct ornaments *ornaments, const struct simulation *simulation);
void ornaments_destroy(struct ornaments *ornaments);

// Makes `props` again from the simulation as it was last read, measured from the same `origin`.
void ornaments_stage(struct ornaments *ornaments, const struct simulation *simulation,
                     mane_dvec3 origin);

#endif
