#include "sheet.h"

#include "cli/output/json.h"

#include "base/scalar.h"

#include <mane/render.h>
#include <stdlib.h>
#include <string.h>

// Each frame has a rim that repeats its edge, so that filtering never reads a neighbour.
enum { RIM = 1, SAFE_SIDE = 4096 };

struct sheet {
    struct frame_format frame, whole;
    uint32_t columns, count;
    const char *picture_name;
    uint8_t *pixels;
    json_t *json;
    struct arena arena;
};

static const char *without_extension(const char *name, struct arena *arena) {
    return arena_print(arena, "%.*s", (int)(strrchr(name, '.') - name), name);
}

const char *sheet_picture_name(const char *json_name, struct arena *arena) {
    return arena_print(arena, "%s.sheet.png", without_extension(json_name, arena));
}

// Picks the grid whose longer side is shortest, since that is what a GPU limits.
static bool lay_out(struct sheet *sheet, const char *name) {
    const struct frame_format *frame = &sheet->frame;
    uint64_t width = frame->width + 2 * RIM, height = frame->height + 2 * RIM, best = UINT64_MAX;
    for (uint32_t columns = 1; columns <= frame->frames; columns++) {
        uint64_t across = columns * width, down = (frame->frames + columns - 1) / columns * height;
        uint64_t side = across > down ? across : down;
        if (side < best) {
            best = side;
            sheet->columns = columns;
            sheet->whole =
                (struct frame_format){.width = (uint32_t)across, .height = (uint32_t)down};
        }
    }
    if (best > MANE_MAX_PICTURE_SIDE)
        return fail("%s: %u frames of %u by %u pixels do not fit a sheet of %d a side; lower the "
                    "scale, fps or duration",
                    name, frame->frames, frame->width, frame->height, MANE_MAX_PICTURE_SIDE);
    if (best > SAFE_SIDE)
        note("%s: the sheet is %u by %u pixels, and some phones load no more than %d a side", name,
             sheet->whole.width, sheet->whole.height, SAFE_SIDE);
    return true;
}

struct corner {
    uint32_t x, y;
};

static struct corner corner_of(const struct sheet *sheet, uint32_t index) {
    return (struct corner){index % sheet->columns * (sheet->frame.width + 2 * RIM) + RIM,
                           index / sheet->columns * (sheet->frame.height + 2 * RIM) + RIM};
}

static json_t *describe_frame(const struct sheet *sheet, uint32_t index) {
    struct corner at = corner_of(sheet, index);
    int width = (int)sheet->frame.width, height = (int)sheet->frame.height;
    return json_pack("{s{si si si si} sb sb s{si si si si} s{si si}}",                 //
                     "frame", "x", (int)at.x, "y", (int)at.y, "w", width, "h", height, //
                     "rotated", false, "trimmed", false,                               //
                     "spriteSourceSize", "x", 0, "y", 0, "w", width, "h", height,      //
                     "sourceSize", "w", width, "h", height);
}

// Frames are named after the file, because PixiJS keeps those of all sheets in one cache.
static bool describe(struct sheet *sheet, const char *name) {
    const char *title = without_extension(file_name(name), &sheet->arena);
    json_t *frames = json_object(), *order = json_array();
    for (uint32_t i = 0; i < sheet->frame.frames; i++) {
        const char *key = arena_print(&sheet->arena, "%s_%04u", title, i);
        (void)json_object_set_new(frames, key, describe_frame(sheet, i));
        (void)json_array_append_new(order, json_string(key));
    }
    json_error_t error;
    sheet->json =
        json_pack_ex(&error, 0, "{so s{so} s{ss ss ss s{si si} ss sf}}",                  //
                     "frames", frames, "animations", title, order,                        //
                     "meta", "app", "Mane", "image", file_name(sheet->picture_name),      //
                     "format", "RGBA8888",                                                //
                     "size", "w", (int)sheet->whole.width, "h", (int)sheet->whole.height, //
                     "scale", "1", "fps", sheet->frame.fps);
    return sheet->json || fail("%s: cannot put its name in JSON: %s", name, error.text);
}

static void destroy(void *work) {
    struct sheet *sheet = work;
    json_decref(sheet->json);
    arena_free(&sheet->arena);
    free(sheet->pixels);
    free(sheet);
}

static void *start(const struct frame_format *format, const char *name) {
    struct sheet *sheet = allocate(1, sizeof *sheet);
    sheet->arena = new_arena();
    sheet->frame = *format;
    sheet->picture_name = sheet_picture_name(name, &sheet->arena);
    if (!lay_out(sheet, name) || !describe(sheet, name)) {
        destroy(sheet);
        return NULL;
    }
    sheet->pixels = allocate(frame_bytes(&sheet->whole), 1);
    return sheet;
}

static bool add(void *work, const uint8_t *pixels) {
    struct sheet *sheet = work;
    struct corner at = corner_of(sheet, sheet->count++);
    size_t row_bytes = (size_t)4 * sheet->frame.width;
    for (uint32_t y = 0; y < sheet->frame.height + 2 * RIM; y++) {
        const uint8_t *from =
            pixels + u_min(u_max(y, RIM) - RIM, sheet->frame.height - 1) * row_bytes;
        uint8_t *to = sheet->pixels + 4 * ((size_t)(at.y - RIM + y) * sheet->whole.width + at.x);
        memcpy(to - 4, from, 4);
        memcpy(to, from, row_bytes);
        memcpy(to + row_bytes, from + row_bytes - 4, 4);
    }
    return true;
}

static bool finish(void *work) {
    const struct sheet *sheet = work;
    struct draft draft;
    return draft_open(&draft, sheet->picture_name) &&
           draft_close(&draft, write_png(&sheet->whole, sheet->pixels, &draft));
}

static void write_out(void *work, FILE *file) {
    (void)write_json(json_incref(((struct sheet *)work)->json), file);
}

const struct encoder sheet_encoder = {1e9,    MANE_MAX_PICTURE_SIDE, start, add, finish, write_out,
                                      destroy};
