#include "outputs.h"

#include "groom_export.h"
#include "salons.h"

#include <stdlib.h>

static const struct output_kind kinds[] = {
    {".webp", .still = write_webp, .movie = &webp_encoder},
    {".gif", .movie = &gif_encoder},
    {".mp4", .movie = &mp4_encoder},
    {".mane", .other = write_salon},
    {".atlas.png", .other = write_atlas},
    {".png", .still = write_png},
    {".hair", .is_groom = true},
    {".abc", .is_groom = true},
    {".usda", .is_groom = true},
    {".usd", .is_groom = true},
    {".gltf", .is_groom = true},
    {".glb", .is_groom = true},
    {".obj", .is_groom = true},
    {".dxf", .is_groom = true},
    {".ply", .is_groom = true},
    {".tfx", .is_groom = true},
    {".data", .is_groom = true},
    {0},
};

static bool is_picture(const struct output_kind *kind) { return kind->still || kind->movie; }

bool outputs_check_names(const struct options *options) {
    return check_output_names(kinds, options);
}

bool outputs_need_pictures(const struct options *options) {
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (is_picture(kind_of(kinds, options->outputs.items[i])))
            return true;
    return false;
}

bool outputs_ask_of_scene(const struct options *options, struct scene *scene) {
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        if (kind_of(kinds, name)->other != write_salon)
            continue;
        if (scene->hair.count > 1)
            return fail("%s: a .mane file holds one hair, and the scene has %u", name,
                        scene->hair.count);
        scene->hair.items->is_salon = scene->hair.items->is_saved = true;
    }
    return true;
}

static bool open_bakes(const struct options *options, struct shot *shot) {
    shot->bakes = allocate(options->outputs.count, sizeof(struct bake *));
    shot->worth_telling = 1u << MANE_LOSS_POINT_COUNTS | 1u << MANE_LOSS_RECOLORING;
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        if (!is_animated(name) || is_numbered(name))
            continue;
        if (frame_count(shot->frames) > MANE_MAX_FRAMES)
            return fail("%s: there are %u frames, and the limit is %d", name,
                        frame_count(shot->frames), MANE_MAX_FRAMES);
        if (!(shot->bakes[i] = bake_create(name)))
            return false;
    }
    return true;
}

void outputs_close(const struct options *options, struct shot *shot) {
    close_movies(shot->movies, options);
    for (uint32_t i = 0; shot->bakes && i < options->outputs.count; i++)
        bake_destroy(shot->bakes[i]);
    free(shot->bakes);
}

bool outputs_prepare(const struct options *options, struct shot *shot) {
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (kind_of(kinds, options->outputs.items[i])->other == write_atlas &&
            !has_locks(&shot->simulation))
            return fail("%s: an atlas needs a hair with the key \"locks\"",
                        options->outputs.items[i]);
    const struct scene *scene = shot->simulation.scene;
    shot->film = (struct film){.width = scene->camera.size[0],
                               .height = scene->camera.size[1],
                               .fps = scene->fps,
                               .quality = options->quality,
                               .frames = frame_count(shot->frames),
                               .overlap = options->loop};
    if (options->loop > shot->film.frames / 2)
        return fail("--loop %u needs twice as many frames, and there are %u", options->loop,
                    shot->film.frames);
    return open_movies(&shot->movies, kinds, options, &shot->film) &&
           prepare_files(options, shot->frames) && open_bakes(options, shot);
}

static bool extend_movie(struct movie *movie, struct shot *shot, uint32_t frame) {
    return frame < shot->frames.first || (studio_draw(&shot->studio, &shot->simulation) &&
                                          movie_add(movie, shot->studio.pixels) &&
                                          (frame < shot->frames.last || movie_save(movie)));
}

static bool write_file(const char *path, struct shot *shot, uint32_t frame,
                       const struct options *options) {
    const struct output_kind *kind = kind_of(kinds, path);
    if (kind->is_groom)
        return write_strands(shot, path, NULL, frame, options);
    if (kind->still && !studio_draw(&shot->studio, &shot->simulation))
        return false;
    struct draft draft;
    return draft_open(&draft, path) &&
           draft_close(&draft, kind->still ? kind->still(&shot->film, shot->studio.pixels, &draft)
                                           : kind->other(shot, &draft));
}

bool outputs_write(const struct options *options, struct shot *shot, uint32_t frame) {
    struct arena arena = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < options->outputs.count; i++)
        if (shot->movies[i].work)
            ok = extend_movie(&shot->movies[i], shot, frame);
        else if (shot->bakes[i])
            ok = frame < shot->frames.first ||
                 write_strands(shot, options->outputs.items[i], shot->bakes[i], frame, options);
        else if (wants_frame(options->outputs.items[i], shot->frames, frame))
            ok = write_file(name_for_frame(options->outputs.items[i], frame, &arena), shot, frame,
                            options);
    arena_free(&arena);
    return ok;
}
