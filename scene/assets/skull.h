// What the roots of a groom tell of a head that did not come with it.
#ifndef SCENE_ASSETS_SKULL_H
#define SCENE_ASSETS_SKULL_H

#include <mane/mane.h>

// A sphere just under the roots. Its radius is 0 unless they lie round one, as on a scalp.
mane_collider skull_under(const mane_strands *strands);

// The way from the middle of the skull to that of the scalp, which is up and a little back. Zero
// unless the roots cover about half of a ball.
mane_vec3 crown_of(const mane_strands *strands);

// Whether the strands run from a scalp to a place outside it. The ends of a bun lie round a ball
// too, and may be taken for the roots.
bool is_put_up(const mane_strands *strands);

#endif
