// A layer that has a leader is cut into the same pieces, and its vertices go where the leader's do.
#include "base/memory.h"
#include "sprite/sprite.h"

#include <string.h>

// What the pieces in front have made of a pixel.
enum { UNCLAIMED, LIKE_LEADER, UNLIKE_LEADER };

// A soft pixel goes whole to the foremost piece that has it. A solid one also goes to the pieces
// that lie under that, with the colour that the leader has painted there if the two are alike.
static mane_rgba share_of(mane_rgba own, mane_rgba led, uint8_t *claim) {
    uint8_t before = *claim;
    if (before == UNCLAIMED)
        *claim = memcmp(&own, &led, 3) == 0 ? LIKE_LEADER : UNLIKE_LEADER;
    // One that is nearly solid is shared out as the leader's is, or a seam would show as they move.
    if (own.a >= 224 && *claim == LIKE_LEADER && own.a < 255)
        return led;
    if (own.a < 255)
        return before == UNCLAIMED ? own : (mane_rgba){0};
    own.a = led.a;
    return before == LIKE_LEADER ? led : own;
}

// Returns whether anything is left of it.
static bool repaint(mn_piece *piece, const mn_layer *layer, const mane_layer_def *def,
                    uint8_t *claims) {
    bool shows = false;
    mane_rgba *pixel = piece->image.pixels;
    for (uint32_t y = 0; y < piece->image.height; y++)
        for (uint32_t x = 0; x < piece->image.width; x++, pixel++) {
            if (!pixel->a)
                continue;
            vec2 upright = v2_add(piece->corner, v2((float)x + 0.5f, (float)y + 0.5f));
            vec2 at = v2_sub(map2_point(layer->frame, upright), def->at);
            mane_rgba led = *pixel, own;
            *pixel = (mane_rgba){0};
            if (f_min(at.x, at.y) < 0 || at.x >= (float)def->image.width ||
                at.y >= (float)def->image.height)
                continue;
            size_t index = (size_t)at.y * def->image.width + (size_t)at.x;
            memcpy(&own, def->image.pixels + 4 * index, sizeof own);
            *pixel = share_of(own, led, &claims[index]);
            shows |= pixel->a;
        }
    return shows;
}

bool mn_follow_leader(mn_layer *layer, const mane_layer_def *def, const mane_allocator *allocator) {
    const mn_layer *leader = layer->leader;
    uint8_t *claims = MN_NEW(allocator, uint8_t, (size_t)def->image.width * def->image.height);
    layer->frame = leader->frame;
    layer->pieces = MN_NEW(allocator, mn_piece, leader->piece_count);
    bool ok = claims && layer->pieces;
    layer->piece_count = ok ? leader->piece_count : 0;
    for (uint32_t i = layer->piece_count; ok && i--;) {
        ok = mn_piece_copy(&layer->pieces[i], &leader->pieces[i], allocator);
        if (ok && !repaint(&layer->pieces[i], layer, def, claims))
            layer->pieces[i].index_count = 0;
    }
    mn_release(allocator, claims);
    return ok;
}

void mn_pose_follower(mn_layer *layer) {
    for (uint32_t i = 0; i < layer->piece_count; i++)
        memcpy(layer->pieces[i].positions, layer->leader->pieces[i].positions,
               layer->pieces[i].vertex_count * sizeof(vec2));
}
