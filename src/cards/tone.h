// The mean colours of strands and of cards, as they are seen from all round under an even white
// sky. Light that shines through the edges of hair counts for much, and no one card can know of it.
#ifndef MN_TONE_H
#define MN_TONE_H

#include "cards/atlas.h"
#include "cards/fibres.h"

// The def's hair and head must have been checked. Each tone is black if nothing is seen.
mane_status mn_tone_of_strands(const mane_cards_def *def, const mn_fibres *fibres,
                               mn_workspace *workspace, vec3 *tone, mane_error *error);
// False if memory is out.
bool mn_tone_of_cards(const mane_card_level *level, const mn_atlas *atlas, const mane_mesh *head,
                      const mn_fibres *fibres, mn_workspace *workspace, vec3 *tone);

#endif
