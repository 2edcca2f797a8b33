// A card in the making: some curves, the strip that is fitted through them, and its tile.
#ifndef MN_CARD_H
#define MN_CARD_H

#include "base/morton.h"
#include "cards/atlas.h"
#include "cards/fibres.h"

enum { MN_STATIONS = 48 };

// A cross-section of a card. They are evenly spaced from the roots to the tips.
typedef struct mn_station {
    vec3 at, tangent, side,
        normal;        // `side` is to the right, seen from the front with the tips down
    float left, right; // the card's edges along `side`, m
    float swell;       // how much wider than those it is made, since it has no depth
    float height;      // of the card along `normal`, m
    vec3 shading[2];   // the normals of the hair as a whole, at those two edges
    float along;       // the mean share of their lengths that the curves have run
    float open;        // as in mn_lit, of what shows here
    float cover;       // how many fibres deep the card is
} mn_station;

typedef struct mn_card {
    const uint32_t *members; // curves; the first is the most typical
    uint32_t member_count;
    bool is_flyaway;
    float spacing; // of the stations, m
    mn_station stations[MN_STATIONS];
    uint64_t rows; // a bit for each station that has a pair of vertices
    float open;    // over its whole length
    float slant;   // how far its curves run across it for each metre along it
    mn_tile tile;
} mn_card;

typedef struct mn_deck {
    mn_card *cards;
    uint32_t count;
} mn_deck;

static inline bool mn_has_row(const mn_card *card, uint32_t station) {
    return card->rows >> station & 1;
}

static inline uint32_t mn_next_row(const mn_card *card, uint32_t station) {
    do
        station++;
    while (station < MN_STATIONS - 1 && !mn_has_row(card, station));
    return station;
}

// The corner of a card at a station: 0 is the left one, and 1 the right.
static inline vec3 mn_card_corner(const mn_station *station, int edge) {
    return v3_step(v3_step(station->at, station->normal, station->height), station->side,
                   station->swell * (edge ? station->right : station->left));
}

// A point as metres to the right of a card's spine, along it, and in front of it. The search starts
// at `station`, and leaves that at the one before the point, so that a curve can be walked along.
vec3 mn_on_card(const mn_card *card, vec3 point, uint32_t *station);

// cluster.c: shares the curves that `is_taken` does not have among at most `most` cards. The deck
// has room for that many, and `members` for every curve. False if memory is out.
bool mn_cluster(mn_deck *deck, uint32_t most, uint32_t *members, const mn_fibres *fibres,
                const bool *is_taken, mn_workspace *workspace);

// strip.c: fills the stations of a card that has its members.
void mn_fit_strip(mn_card *card, const mn_fibres *fibres);

// rows.c: spends triangles on the rows that matter most. Each card takes two at the least. False if
// memory is out.
bool mn_choose_rows(const mn_deck *deck, uint32_t triangles, mn_workspace *workspace);

#endif
