// A surface casts a shadow where it hides at least half of what lies behind it.
#include <mane/base.glsl>
#include <mane/in_tile.glsl>
#include <mane/surface.glsl>

void main() {
    bool sheer = u_surface.alpha_mode != ALPHA_OPAQUE && cover_of(texture_here().a) < 0.5;
    if (sheer || !in_tile())
        discard;
}
