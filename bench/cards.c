// Making cards of 100,000 strands with every default, on two threads.
#include "bench.h"

#include <stdio.h>

static double time_cards(const mane_mesh *bust, mane_style style) {
    mane_grow_def grow = mane_default_grow_def();
    mane_look look = mane_default_look();
    mane_groom *groom;
    mane_error error;
    require_ok(mane_style_apply(style, bust, &grow, NULL, &look, &error), &error);
    grow.count = 100000;
    require_ok(mane_groom_grow(bust, &grow, &groom, &error), &error);

    mane_cards_def def = mane_default_cards_def();
    def.hair = &(mane_drawn_hair){.strands = mane_groom_strands(groom), .look = &look};
    def.head = bust;
    def.threads = 2;
    mane_cards *cards;
    double start = now();
    require_ok(mane_cards_create(&def, &cards, &error), &error);
    double seconds = now() - start;
    printf("%-10s %5.1f s for", mane_style_name(style), seconds);
    for (uint32_t i = 0; i < def.levels; i++)
        printf("  %u cards of %u triangles", mane_cards_level(cards, i)->card_count,
               mane_cards_level(cards, i)->mesh->triangle_count);
    putchar('\n');
    mane_cards_destroy(cards);
    mane_groom_destroy(groom);
    return seconds;
}

void bench_cards(void) {
    const mane_style styles[] = {MANE_STYLE_LONG, MANE_STYLE_BOB, MANE_STYLE_CURLY,
                                 MANE_STYLE_PONYTAIL};
    mane_mannequin *mannequin;
    mane_error error;
    require_ok(mane_mannequin_create(NULL, &mannequin, &error), &error);
    double slowest = 0;
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        double seconds = time_cards(mane_mannequin_mesh(mannequin), styles[i]);
        slowest = seconds > slowest ? seconds : slowest;
    }
    print_goal("seconds for the slowest", slowest, AT_MOST, 30);
    mane_mannequin_destroy(mannequin);
}
