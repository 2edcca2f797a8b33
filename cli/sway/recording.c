#include "recording.h"

#include "cli/output/json.h"
#include "parts.h"
#include "sheet.h"

#include <stdlib.h>

enum { LOCKS_PICTURE, HAIR_MASK, PARTS };

static const struct output_kind kinds[] = {
    [LOCKS_PICTURE] = {".locks.png", .still = write_png},
    [HAIR_MASK] = {".mask.png", .still = write_png},
    [PARTS] = {".ora", .still = write_png},
    {".png", .still = write_png},
    {".webp", .still = write_webp, .movie = &webp_encoder},
    {".gif", .movie = &gif_encoder},
    {".mp4", .movie = &mp4_encoder},
    {".json", .movie = &sheet_encoder},
    {0},
};

// The outputs, and after them the pictures of those that are sheets.
static struct options with_sheet_pictures(const struct options *options, struct arena *arena) {
    struct options all = *options;
    const char **names = options->outputs.items;
    all.outputs.items = arena_allocate(arena, (size_t)2 * options->outputs.count, sizeof *names);
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const struct output_kind *kind = kind_of(kinds, names[i]);
        all.outputs.items[i] = names[i];
        if (kind && kind->movie == &sheet_encoder)
            all.outputs.items[all.outputs.count++] = sheet_picture_name(names[i], arena);
    }
    return all;
}

bool recording_check_names(const struct options *options) {
    struct arena arena = new_arena();
    struct options all = with_sheet_pictures(options, &arena);
    bool ok = check_output_names(kinds, &all);
    arena_free(&arena);
    return ok;
}

bool recording_open(struct recording *recording, const struct stage *stage,
                    const struct options *options) {
    const mane_sprite_rig_info *rig = mane_sprite_rig_describe(stage->rig);
    if (!choose_frames(&recording->frames, rig->last_frame, rig->name, options))
        return false;
    uint32_t count = frame_count(recording->frames);
    bool ends_as_it_starts = rig->sprite_def->loop > 0 && count > rig->last_frame;
    recording->format = (struct frame_format){.width = rig->canvas->width,
                                              .height = rig->canvas->height,
                                              .fps = rig->fps,
                                              .quality = options->quality,
                                              .frames = count - ends_as_it_starts,
                                              .is_drawing = true};
    struct arena arena = new_arena();
    struct options all = with_sheet_pictures(options, &arena);
    bool ok = open_movies(&recording->movies, kinds, options, &recording->format) &&
              prepare_files(&all, recording->frames);
    arena_free(&arena);
    return ok;
}

static bool extend_movie(struct movie *movie, struct stage *stage) {
    uint32_t length = movie->format.frames;
    if (movie->given == length)
        return true;
    const uint8_t *pixels = stage_draw(stage, false);
    return pixels && movie_add(movie, pixels) && (movie->given < length || movie_save(movie));
}

static bool write_still(const struct recording *recording, const char *path, struct stage *stage) {
    const struct output_kind *kind = kind_of(kinds, path);
    uint8_t *mask = kind == &kinds[HAIR_MASK] ? draw_hair_mask(stage->rig) : NULL;
    const uint8_t *pixels = mask ? mask : stage_draw(stage, kind == &kinds[LOCKS_PICTURE]);
    struct draft draft;
    bool ok = pixels && draft_open(&draft, path) &&
              draft_close(&draft, kind == &kinds[PARTS]
                                      ? write_parts(stage->rig, pixels, &draft)
                                      : kind->still(&recording->format, pixels, &draft));
    free(mask);
    return ok;
}

bool recording_add(struct recording *recording, struct stage *stage, uint32_t frame,
                   const struct options *options) {
    struct arena arena = new_arena();
    bool ok = true;
    for (uint32_t i = 0; ok && frame >= recording->frames.first && i < options->outputs.count;
         i++) {
        const char *name = options->outputs.items[i];
        if (recording->movies[i].work)
            ok = extend_movie(&recording->movies[i], stage);
        else if (wants_frame(name, recording->frames, frame))
            ok = write_still(recording, name_for_frame(name, frame, &arena), stage);
    }
    arena_free(&arena);
    return ok;
}

bool recording_report(const struct recording *recording, const struct stage *stage,
                      const struct options *options) {
    struct draft draft;
    if (!draft_open(&draft, options->report))
        return false;
    const mane_canvas *canvas = mane_sprite_rig_describe(stage->rig)->canvas;
    json_t *report =
        json_pack("{si si s[ii] s[ff] s{sf sf}}",                  //
                  "frames", (int)frame_count(recording->frames),   //
                  "threads", (int)options->threads,                //
                  "size", (int)canvas->width, (int)canvas->height, //
                  "origin", canvas->origin.x, canvas->origin.y,    //
                  "seconds", "simulate", stage->posing_seconds, "render", stage->drawing_seconds);
    return draft_close(&draft, write_json(report, draft.file));
}
