// Matches cards to their strands, as both are seen from all round. A flat card covers less from the
// side than a bundle does, and knows nothing of the light that shines through the edges of hair.
#ifndef MN_MATCH_H
#define MN_MATCH_H

#include "cards/level.h"
#include "cards/views.h"

// The share of the colour that a material gives to its highlight.
float mn_gloss_for(const mn_view *views);

// Changes the alpha and the colour of a level's tiles, and the colour of `cap` unless that is NULL.
// False if memory is out.
bool mn_match_level(const mn_level *level, const mn_deck *deck, const mn_tile *cap,
                    const mn_atlas *atlas, const mn_view *views, mn_workspace *workspace);

#endif
