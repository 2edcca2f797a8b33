// Writes only depth, so that each texel of a view's map gets that of its first hair.
#include <mane/base.glsl>
#include <mane/in_tile.glsl>

void main() {
    if (!in_tile())
        discard;
}
