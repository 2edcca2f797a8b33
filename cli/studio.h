// Takes pictures of a simulation.
#ifndef CLI_STUDIO_H
#define CLI_STUDIO_H

#include "framing.h"
#include "simulation.h"

struct studio {
    mane_renderer *renderer;
    struct framing framing;
    struct prop {
        const struct body *body;
        struct model shape, posed;
    } props[2];            // the body and its surroundings
    mane_strands *strands; // these two have one for each of the scene's hair
    mane_drawn_hair *hair;
    uint8_t *pixels; // RGBA, of the size that the scene's camera has
    double time;     // of the picture in `pixels`
    double seconds;  // of wall time spent
};

bool studio_create(struct studio *studio, const struct simulation *simulation,
                   const struct assets *assets, const struct options *options);
void studio_destroy(struct studio *studio);

// Fills `pixels` with the simulation's present frame, unless they hold it already.
bool studio_draw(struct studio *studio, struct simulation *simulation);

#endif
