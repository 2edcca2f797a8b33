// Chooses the stations at which cards have vertices. Each card is refined as Douglas and Peucker
// refine a line, and the rows that mend the worst errors in the whole deck are kept.
#include "cards/card.h"

enum { LAST = MN_STATIONS - 1 };
// A straight stretch needs rows too, to bend at: so much error for the square of its length in
// metres, over that of the card.
#define FOR_BENDING 0.06f

static float error_at(const mn_card *card, uint32_t from, uint32_t to, uint32_t between) {
    const mn_station *s = card->stations;
    float t = (float)(between - from) / (float)(to - from), error = 0;
    for (int edge = 0; edge < 2; edge++) {
        vec3 chord = v3_lerp(mn_card_corner(&s[from], edge), mn_card_corner(&s[to], edge), t);
        vec3 off = v3_sub(mn_card_corner(&s[between], edge), chord);
        // An edge that lies too far out is only transparent.
        error += fabsf(v3_dot(off, s[between].normal)) + 0.4f * fabsf(v3_dot(off, s[between].side));
    }
    float span = (float)(to - from) * card->spacing;
    error += FOR_BENDING * 4 * t * (1 - t) * span * (float)(to - from) / LAST;
    return error * sqrtf(mn_prominence(s[between].open)) * (card->is_flyaway ? 0.5f : 1);
}

// Ranks the rows between two. None ranks before the one that it depends on.
static mn_ranked *rank_rows(const mn_card *card, uint32_t first, uint32_t from, uint32_t to,
                            float ceiling, mn_ranked *ranks) {
    if (to - from < 2)
        return ranks;
    uint32_t worst = from + 1;
    float most = 0;
    for (uint32_t i = from + 1; i < to; i++) {
        float error = error_at(card, from, to, i);
        if (error > most)
            most = error, worst = i;
    }
    most = f_min(most, ceiling);
    *ranks++ = (mn_ranked){mn_rank_of(-most), first + worst};
    ranks = rank_rows(card, first, from, worst, 0.999f * most, ranks);
    return rank_rows(card, first, worst, to, 0.999f * most, ranks);
}

// Widens and raises the rows, so that the chords between them neither cut off strands nor sink into
// the hair below.
static void enclose(mn_card *card) {
    vec3 needs[MN_STATIONS] = {0}; // to the left, to the right and up
    for (uint32_t from = 0, to; from < LAST; from = to) {
        to = mn_next_row(card, from);
        const mn_station *a = &card->stations[from], *b = &card->stations[to];
        vec3 need = v3_splat(0);
        for (const mn_station *s = a + 1; s < b; s++) {
            float t = (float)(s - a) / (float)(to - from);
            vec3 chord = v3_lerp(v3_step(a->at, a->normal, a->height),
                                 v3_step(b->at, b->normal, b->height), t);
            need = v3_max(need, v3(f_lerp(a->left, b->left, t) - s->left,
                                   s->right - f_lerp(a->right, b->right, t),
                                   s->height + v3_dot(v3_sub(s->at, chord), s->normal)));
        }
        needs[from] = v3_max(needs[from], need);
        needs[to] = need;
    }
    for (uint32_t i = 0; i < MN_STATIONS; i++) {
        card->stations[i].left -= 0.7f * needs[i].x;
        card->stations[i].right += 0.7f * needs[i].y;
        card->stations[i].height += f_min(7 * card->stations[i].open, 0.7f) * needs[i].z;
    }
}

bool mn_choose_rows(const mn_deck *deck, uint32_t triangles, mn_workspace *workspace) {
    mn_ranked *ranks = MN_BORROW(workspace, mn_ranked, (size_t)deck->count * MN_STATIONS),
              *end = ranks;
    if (!ranks)
        return false;
    for (uint32_t i = 0; i < deck->count; i++) {
        deck->cards[i].rows = 1 | (uint64_t)1 << LAST;
        end = rank_rows(&deck->cards[i], i * MN_STATIONS, 0, LAST, INFINITY, end);
    }
    mn_sort_ranked(ranks, (size_t)(end - ranks));
    for (uint32_t i = 0; i < u_min(triangles / 2 - deck->count, (uint32_t)(end - ranks)); i++)
        deck->cards[ranks[i].index / MN_STATIONS].rows |= (uint64_t)1
                                                          << ranks[i].index % MN_STATIONS;
    for (uint32_t i = 0; i < deck->count; i++)
        enclose(&deck->cards[i]);
    return true;
}
