// A layer that has a leader is cut into the same pieces, and its vertices go where the leader's do.
#include "base/memory.h"
#include "base/rgba.h"
#include "sprite/sprite.h"

#include <stdlib.h>
#include <string.h>

typedef struct follower {
    const mane_layer_def *def;
    mane_rgba *whole; // the leader's pieces at rest, in the follower's pixels
    bool *is_claimed; // by a piece in front
} follower;

typedef void pixel_visitor(const follower *f, mane_rgba *led, size_t index);

static void add_up(const follower *f, mane_rgba *led, size_t index) {
    f->whole[index] = laid_over(*led, f->whole[index]);
}

// Where the two pictures are alike, the pieces are the leader's. Elsewhere a solid pixel is shared
// out as the leader's is, and a soft one goes whole to the foremost piece that has it.
static void share_out(const follower *f, mane_rgba *led, size_t index) {
    mane_rgba own, whole = f->whole[index];
    memcpy(&own, f->def->image.pixels + 4 * index, sizeof own);
    if (memcmp(&own, &whole, 3) == 0 && abs(own.a - whole.a) <= (own.a < 255))
        return;
    own.a = own.a == 255 ? led->a : f->is_claimed[index] ? 0 : own.a;
    f->is_claimed[index] = true;
    *led = own.a ? own : (mane_rgba){0};
}

// Clears what lies outside the follower's picture, and returns whether anything is left.
static bool visit_piece(const follower *f, mn_piece *piece, map2 frame, pixel_visitor *visit) {
    mane_texture image = f->def->image;
    mane_rgba *pixel = piece->image.pixels;
    bool shows = false;
    for (uint32_t y = 0; y < piece->image.height; y++)
        for (uint32_t x = 0; x < piece->image.width; x++, pixel++) {
            if (!pixel->a)
                continue;
            vec2 upright = v2_add(piece->corner, v2((float)x + 0.5f, (float)y + 0.5f));
            vec2 at = v2_sub(map2_point(frame, upright), f->def->at);
            if (f_min(at.x, at.y) >= 0 && at.x < (float)image.width && at.y < (float)image.height)
                visit(f, pixel, (size_t)at.y * image.width + (size_t)at.x);
            else
                *pixel = (mane_rgba){0};
            shows |= pixel->a;
        }
    return shows;
}

bool mn_follow_leader(mn_layer *layer, const mane_layer_def *def, const mane_allocator *allocator) {
    const mn_layer *leader = layer->leader;
    size_t area = (size_t)def->image.width * def->image.height;
    follower f = {def, MN_NEW(allocator, mane_rgba, area), MN_NEW(allocator, bool, area)};
    layer->frame = leader->frame;
    layer->pieces = MN_NEW(allocator, mn_piece, leader->piece_count);
    bool ok = f.whole && f.is_claimed && layer->pieces;
    layer->piece_count = ok ? leader->piece_count : 0;
    for (uint32_t i = 0; ok && i < layer->piece_count; i++) {
        ok = mn_piece_copy(&layer->pieces[i], &leader->pieces[i], allocator);
        if (ok)
            visit_piece(&f, &layer->pieces[i], layer->frame, add_up);
    }
    for (uint32_t i = layer->piece_count; ok && i--;)
        if (!visit_piece(&f, &layer->pieces[i], layer->frame, share_out))
            layer->pieces[i].index_count = 0;
    mn_release(allocator, f.whole);
    mn_release(allocator, f.is_claimed);
    return ok;
}

void mn_pose_follower(mn_layer *layer) {
    for (uint32_t i = 0; i < layer->piece_count; i++)
        memcpy(layer->pieces[i].positions, layer->leader->pieces[i].positions,
               layer->pieces[i].vertex_count * sizeof(vec2));
}
