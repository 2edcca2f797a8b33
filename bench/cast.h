// Mannequins with long hair, who turn their heads in a gusty wind: the scene of a whole step.
#ifndef BENCH_CAST_H
#define BENCH_CAST_H

#include "bench.h"

#include "base/vector.h"

enum { CAST_FRAMES = 60 }; // in a second, which is one turn there and back

typedef struct cast_def {
    uint32_t characters, strands, guides, threads;
    bool skinned;     // the neck bends, in place of the whole bust turning
    bool still;       // no motion and no wind
    bool salon;       // the hair is one's
    bool halves;      // points are read in half floats
    mane_style style; // long, unless it is given
} cast_def;

// The defs of one of them, and the groom that they point into.
typedef struct cast_character {
    mane_body_def body;
    mane_hair_def hair;
    mane_groom *groom;
} cast_character;

cast_character cast_character_create(const mane_mesh *mesh, cast_def def);
void cast_character_destroy(cast_character *who);

typedef struct cast {
    cast_def def;
    mane_world *world;
    mane_body **bodies;
    mane_hair *hair; // the first character's
    mane_salon *salon;
    mane_mannequin *mannequin;
    vec3 *points;
    uint32_t point_count;
} cast;

cast cast_create(cast_def def);
void cast_destroy(cast *scene);

// Each returns the seconds that it took.
double cast_step(cast *scene, uint32_t frame);
double cast_read(cast *scene);

#endif
