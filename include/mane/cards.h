// Hair cards: strands turned into textured strips, which any engine can draw as a plain mesh.
#ifndef MANE_CARDS_H
#define MANE_CARDS_H

#include "character.h"
#include "render.h"

#define MANE_MAX_CARD_LEVELS 4

typedef struct mane_cards mane_cards;

typedef struct mane_cards_def {
    uint32_t size;
    uint32_t hair_count;         // of `hair`, which all go on one atlas: 1 to 1,024; 1
    const mane_drawn_hair *hair; // in the pose that the cards are to have
    // What the hair grows on, in the same space; or NULL, and the roots then stand for the scalp.
    const mane_mesh *head;
    uint32_t triangles; // the most in level 0, with its cap: 100 to 1,000,000; 10,000
    // Of detail, each with two fifths of the triangles of the last: 1 to MANE_MAX_CARD_LEVELS; 3.
    uint32_t levels;
    uint32_t atlas_size; // its width and its height: 128 to 8,192 pixels; 2,048
    uint32_t threads;    // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_tasks tasks;    // Mane's own
    mane_allocator allocator; // kept until the cards are destroyed; the C library's
} mane_cards_def;
MANE_DEFAULT(mane_cards_def, mane_default_cards_def)

MANE_API mane_status mane_cards_create(const mane_cards_def *def, mane_cards **cards,
                                       mane_error *error);
MANE_API void mane_cards_destroy(mane_cards *cards);

// The runs of a level's triangles, in the order in which to draw them. Any may be empty.
typedef enum mane_card_layer {
    MANE_CARDS_INNER, // dense and hidden, and cut out by a mask, so that they write depth
    MANE_CARDS_OUTER, // blended: the cap, then cards from the inside out, and then the flyaways
    MANE_CARD_LAYER_COUNT,
} mane_card_layer;

// The place on a strand that a vertex stands for, and should move with.
typedef struct mane_strand_place {
    uint32_t strand; // counted on through all of the def's hair; MANE_NONE for the cap
    float along;     // 0 at its root and 1 at its tip, by length
} mane_strand_place;

// One level of detail. It may gain fields at its end.
typedef struct mane_card_level {
    const mane_mesh *mesh;           // with normals and UVs; both sides are to be drawn
    const mane_vec3 *tangents;       // per vertex, toward the atlas's right; in glTF their w is 1
    const mane_strand_place *places; // per vertex
    uint32_t layer_ends[MANE_CARD_LAYER_COUNT]; // the triangle after the last of each layer
    uint32_t cap_triangles;                     // the first of the outer layer
    uint32_t card_count;
} mane_card_level;

// A level, from the finest, or NULL past the last. This and what the next two return are valid as
// long as the cards are.
MANE_API const mane_card_level *mane_cards_level(const mane_cards *cards, uint32_t level);

typedef enum mane_card_map {
    MANE_MAP_COLOR,  // sRGB, with the share that strands cover as its alpha
    MANE_MAP_NORMAL, // in tangent space, as in glTF. This and those after it are linear and opaque
    // Red and green are the way to the tips, to the right and up.
    MANE_MAP_FLOW,
    // Red is depth, from 0 at the back of a card to 1 at its front. Green runs from 0 at the roots
    // to 1 at the tips. Blue is a random number for each strand.
    MANE_MAP_STRANDS,
    MANE_CARD_MAP_COUNT,
} mane_card_map;

// One picture of the atlas, which all the levels share; or NULL for what is no map.
MANE_API const mane_texture *mane_cards_map(const mane_cards *cards, mane_card_map map);
// How to draw a layer, with its textures and its alpha mode; or NULL for what is no layer. Its
// `sheen` is the share of its colour to give to a highlight, as a metal does, and it has no other.
MANE_API const mane_surface *mane_cards_surface(const mane_cards *cards, mane_card_layer layer);

#endif
