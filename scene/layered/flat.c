#include "flat.h"

static void destroy(void *piece) { mane_sprite_destroy(((struct flat *)piece)->sprite); }

struct flat *flat_create(struct arena *arena) {
    struct flat *flat = arena_hold(arena, sizeof *flat, destroy);
    mane_sprite_def def = mane_default_sprite_def();
    def.threads = 1;
    def.allocator = arena->caller->allocator;
    (void)mane_sprite_create(&def, &flat->sprite, &flat->error);
    return flat;
}

bool flat_add(struct flat *flat, const mane_layer_def *layer) {
    return flat->sprite && !mane_sprite_add_layer(flat->sprite, layer, &flat->error);
}

bool flat_draw(struct flat *flat, struct rect window, uint8_t *pixels) {
    if (!flat->sprite || rect_is_empty(window))
        return flat->sprite;
    mane_canvas canvas = mane_default_canvas();
    canvas.width = rect_width(window);
    canvas.height = rect_height(window);
    canvas.origin = (mane_vec2){(float)window.left, (float)window.top};
    return !mane_sprite_set_time(flat->sprite, 0, &flat->error) &&
           !mane_sprite_draw(flat->sprite, &canvas, pixels, (size_t)4 * canvas.width, &flat->error);
}
