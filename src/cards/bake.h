// Paints curves into the tiles of the atlas.
#ifndef MN_BAKE_H
#define MN_BAKE_H

#include "cards/cap.h"
#include "cards/card.h"

// Whether a curve is so short and so near the scalp that the cap alone shows it.
bool mn_lies_on_cap(const mn_cap *cap, const mn_fibres *fibres, const mn_curve *curve);

// Fills the atlas with clear texels of the hair's mean colour, for mipmaps to blend with.
void mn_clear_atlas(const mn_atlas *atlas, vec3 color);

// Each is false if memory is out.
bool mn_bake_cap(const mn_atlas *atlas, const mn_cap *cap, const mn_fibres *fibres,
                 const bool *is_on_cap, mn_workspace *workspace);
bool mn_bake_deck(const mn_atlas *atlas, const mn_deck *deck, const mn_fibres *fibres,
                  mn_workspace *workspace);

#endif
