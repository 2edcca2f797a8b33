// A stand-in for the head of a groom that comes without one.
#ifndef CLI_SKULL_H
#define CLI_SKULL_H

#include <mane/mane.h>

// A sphere just under the roots. Its radius is 0 unless they lie round one, as on a scalp.
mane_collider skull_under(const mane_strands *strands);

#endif
