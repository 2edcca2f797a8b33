// A piece of a picture, and the mesh that carries it.
#include "base/memory.h"
#include "sprite/sprite.h"

bool mn_piece_open(mn_piece *piece, int32_t left, int32_t top, uint32_t width, uint32_t height,
                   const mane_allocator *allocator) {
    piece->corner = v2((float)left - 1, (float)top - 1);
    piece->image = (mn_image){width + 2, height + 2,
                              MN_NEW(allocator, mane_rgba, (size_t)(width + 2) * (height + 2))};
    return piece->image.pixels;
}

typedef struct axis {
    uint32_t count;
    float *lines;
} axis;

// The first and last lines are the middle of the image's rim, past which nothing shows.
static axis lay_lines(mn_lines wanted, float corner, uint32_t size,
                      const mane_allocator *allocator) {
    float low = corner + 0.5f, high = low + (float)size - 1;
    axis made = {0, MN_NEW(allocator, float, (size_t)((high - low) / wanted.step) + 6)};
    if (!made.lines)
        return made;
    made.lines[made.count++] = low;
    for (int32_t i = (int32_t)floorf((low - wanted.through) / wanted.step);; i++) {
        float line = f_min(wanted.through + (float)i * wanted.step, high);
        if (wanted.through_too > f_max(wanted.through, made.lines[made.count - 1]) &&
            wanted.through_too < line)
            made.lines[made.count++] = wanted.through_too;
        if (line > made.lines[made.count - 1])
            made.lines[made.count++] = line;
        if (line == high)
            return made;
    }
}

// Whether filtering can reach a pixel that is not transparent from within a box.
static bool shows(const mn_piece *piece, vec2 low, vec2 high) {
    const mn_image *image = &piece->image;
    low = v2_sub(low, v2_add(piece->corner, v2(0.5f, 0.5f)));
    high = v2_sub(high, v2_add(piece->corner, v2(0.5f, 0.5f)));
    uint32_t right = (uint32_t)ceilf(high.x), bottom = (uint32_t)ceilf(high.y);
    for (uint32_t y = (uint32_t)low.y; y <= bottom; y++)
        for (uint32_t x = (uint32_t)low.x; x <= right; x++)
            if (image->pixels[(size_t)y * image->width + x].a)
                return true;
    return false;
}

// `numbers` has each crossing's vertex, from 1.
static void add_cell(mn_piece *piece, axis across, axis down, uint32_t x, uint32_t y,
                     uint32_t *numbers) {
    static const uint8_t corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    for (int k = 0; k < 6; k++) {
        uint32_t column = x + corners[k][0], row = y + corners[k][1];
        uint32_t *number = &numbers[(size_t)row * across.count + column];
        if (!*number) {
            vec2 at = v2(across.lines[column], down.lines[row]), in = v2_sub(at, piece->corner);
            piece->rest[piece->vertex_count] = at;
            piece->uvs[piece->vertex_count] =
                v2(in.x / (float)piece->image.width, in.y / (float)piece->image.height);
            *number = ++piece->vertex_count;
        }
        piece->indices[piece->index_count++] = *number - 1;
    }
}

bool mn_piece_mesh(mn_piece *piece, mn_lines columns, mn_lines rows,
                   const mane_allocator *allocator) {
    axis across = lay_lines(columns, piece->corner.x, piece->image.width, allocator);
    axis down = lay_lines(rows, piece->corner.y, piece->image.height, allocator);
    size_t most = (size_t)across.count * down.count;
    uint32_t *numbers = MN_NEW(allocator, uint32_t, most);
    piece->rest = MN_NEW(allocator, vec2, most);
    piece->uvs = MN_NEW(allocator, vec2, most);
    piece->positions = MN_NEW(allocator, vec2, most);
    piece->indices = MN_NEW(allocator, uint32_t, 6 * most);
    bool ok = most && numbers && piece->rest && piece->uvs && piece->positions && piece->indices;
    for (uint32_t y = 0; ok && y + 1 < down.count; y++)
        for (uint32_t x = 0; x + 1 < across.count; x++)
            if (shows(piece, v2(across.lines[x], down.lines[y]),
                      v2(across.lines[x + 1], down.lines[y + 1])))
                add_cell(piece, across, down, x, y, numbers);
    mn_release(allocator, across.lines);
    mn_release(allocator, down.lines);
    mn_release(allocator, numbers);
    return ok;
}

bool mn_piece_copy(mn_piece *copy, const mn_piece *piece, const mane_allocator *allocator) {
    size_t pixels = (size_t)piece->image.width * piece->image.height, count = piece->vertex_count;
    *copy = *piece;
    copy->image.pixels = mn_duplicate(allocator, piece->image.pixels, pixels, sizeof(mane_rgba));
    copy->rest = mn_duplicate(allocator, piece->rest, count, sizeof(vec2));
    copy->uvs = mn_duplicate(allocator, piece->uvs, count, sizeof(vec2));
    copy->positions = MN_NEW(allocator, vec2, count);
    copy->indices = mn_duplicate(allocator, piece->indices, piece->index_count, sizeof(uint32_t));
    copy->tethers = mn_duplicate(allocator, piece->tethers, count, sizeof(mn_tether));
    return copy->image.pixels && copy->rest && copy->uvs && copy->positions && copy->indices &&
           (copy->tethers || !piece->tethers);
}

void mn_piece_release(mn_piece *piece, const mane_allocator *allocator) {
    mn_release(allocator, piece->image.pixels);
    mn_release(allocator, piece->rest);
    mn_release(allocator, piece->uvs);
    mn_release(allocator, piece->positions);
    mn_release(allocator, piece->indices);
    mn_release(allocator, piece->tethers);
}
