#include "outputs.h"

#include "salons.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct kind {
    const char *extension;
    still_writer *still;
    const struct encoder *movie;
    shot_writer *other; // of a kind that is no picture of the scene
} kinds[] = {
    {".webp", .still = write_webp, .movie = &webp_encoder},
    {".gif", .movie = &gif_encoder},
    {".mp4", .movie = &mp4_encoder},
    {".mane", .other = write_salon},
    {".atlas.png", .other = write_atlas},
    {".png", .still = write_png},
    {".hair", .other = write_strands},
};

static bool is_picture(const struct kind *kind) { return kind->still || kind->movie; }

static bool ends_in(const char *name, const char *ending) {
    size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcasecmp(name + length - tail, ending) == 0;
}

static const struct kind *kind_of(const char *name) {
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (ends_in(name, kinds[i].extension))
            return &kinds[i];
    return NULL;
}

// One # alone is part of a name, as in take#2.png.
static const char *find_number(const char *name) { return strstr(name, "##"); }

static bool is_movie(const char *name) { return kind_of(name)->movie && !find_number(name); }

static const char *name_for_frame(const char *pattern, uint32_t frame, struct arena *arena) {
    const char *name = pattern;
    for (const char *marks = find_number(name); marks; marks = find_number(name)) {
        int digits = (int)strspn(marks, "#");
        name = arena_print(arena, "%.*s%0*u%s", (int)(marks - name), name, digits, frame,
                           marks + digits);
    }
    return name;
}

static bool unknown_kind(const char *name) {
    char extensions[256];
    for (size_t i = 0; i < COUNT(kinds); i++)
        list_choice(extensions, sizeof extensions, kinds[i].extension, i, COUNT(kinds));
    return fail("%s: an output's name must end in %s", name, extensions);
}

bool outputs_check_names(const struct options *options) {
    if (!options->outputs.count && !options->report)
        return fail("run needs somewhere to write, such as -o out/####.png");
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        const struct kind *kind = kind_of(name);
        if (!kind)
            return unknown_kind(name);
        if (kind->movie && !kind->still && find_number(name))
            return fail("%s: a %s holds all the frames, so its name takes no ####", name,
                        kind->extension);
        bool repeated = options->report && strcmp(name, options->report) == 0;
        for (uint32_t j = 0; j < i; j++)
            repeated |= strcmp(name, options->outputs.items[j]) == 0;
        if (repeated)
            return fail("%s: two outputs have this name", name);
    }
    return true;
}

bool outputs_need_pictures(const struct options *options) {
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (is_picture(kind_of(options->outputs.items[i])))
            return true;
    return false;
}

bool outputs_ask_of_scene(const struct options *options, struct scene *scene) {
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        if (kind_of(name)->other != write_salon)
            continue;
        if (scene->hair.count > 1)
            return fail("%s: a .mane file holds one hair, and the scene has %u", name,
                        scene->hair.count);
        scene->hair.items->is_salon = scene->hair.items->is_saved = true;
    }
    return true;
}

static bool is_texture(const char *path, const struct paint *paint) {
    for (uint32_t i = 0; i < paint->material_count; i++)
        if (paint->materials[i].source && is_same_file(path, paint->materials[i].source))
            return true;
    return false;
}

static bool prepare_file(const char *path, const struct shot *shot) {
    const struct scene *scene = shot->simulation.scene;
    bool is_input = is_same_file(path, scene->name) || is_texture(path, &shot->assets.paint) ||
                    (scene->body.mesh && is_same_file(path, scene->body.mesh));
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        const char *sources[] = {hair->file, hair->growth.mask, hair->wetness.image,
                                 hair->locks.tip_mask, hair->locks.pattern};
        for (size_t k = 0; k < COUNT(sources); k++)
            is_input |= sources[k] && is_same_file(path, sources[k]);
    }
    for (uint32_t i = 0; i < shot->assets.figure_count; i++)
        is_input |= is_same_file(path, scene_ornament(scene, i)->body.mesh) ||
                    is_texture(path, &shot->assets.figures[i].paint);
    if (is_input)
        return fail("%s: this run reads that file, so it will not write over it", path);
    return prepare_to_write(path);
}

static bool wants_frame(const char *pattern, const struct shot *shot, uint32_t frame) {
    return frame == shot->last_frame || (frame >= shot->first_frame && find_number(pattern));
}

static bool open_movies(const struct options *options, struct shot *shot) {
    const struct scene *scene = shot->simulation.scene;
    shot->film = (struct film){.width = scene->camera.size[0],
                               .height = scene->camera.size[1],
                               .fps = scene->fps,
                               .quality = options->quality ? options->quality : DEFAULT_QUALITY,
                               .frames = shot->last_frame - shot->first_frame + 1,
                               .overlap = options->loop};
    if (options->loop > shot->film.frames / 2)
        return fail("--loop %u needs twice as many frames, and there are %u", options->loop,
                    shot->film.frames);
    shot->movies = allocate(options->outputs.count, sizeof *shot->movies);
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        const struct encoder *encoder = kind_of(name)->movie;
        if ((encoder && !film_fits(&shot->film, encoder, name)) ||
            (is_movie(name) && !movie_open(&shot->movies[i], encoder, &shot->film, name)))
            return false;
    }
    return true;
}

bool outputs_prepare(const struct options *options, struct shot *shot) {
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (kind_of(options->outputs.items[i])->other == write_atlas &&
            !has_locks(&shot->simulation))
            return fail("%s: an atlas needs a hair with the key \"locks\"",
                        options->outputs.items[i]);
    bool ok =
        open_movies(options, shot) && (!options->report || prepare_file(options->report, shot));
    for (uint32_t frame = shot->first_frame; ok && frame <= shot->last_frame; frame++) {
        struct arena arena = {0};
        for (uint32_t i = 0; ok && i < options->outputs.count; i++)
            if (wants_frame(options->outputs.items[i], shot, frame))
                ok = prepare_file(name_for_frame(options->outputs.items[i], frame, &arena), shot);
        arena_free(&arena);
    }
    return ok;
}

void outputs_close(const struct options *options, struct shot *shot) {
    for (uint32_t i = 0; shot->movies && i < options->outputs.count; i++)
        movie_close(&shot->movies[i]);
    free(shot->movies);
}

static bool extend_movie(struct movie *movie, struct shot *shot, uint32_t frame) {
    return frame < shot->first_frame || (studio_draw(&shot->studio, &shot->simulation) &&
                                         movie_add(movie, shot->studio.pixels) &&
                                         (frame < shot->last_frame || movie_save(movie)));
}

static bool write_file(const char *path, struct shot *shot) {
    const struct kind *kind = kind_of(path);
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
        else if (wants_frame(options->outputs.items[i], shot, frame))
            ok = write_file(name_for_frame(options->outputs.items[i], frame, &arena), shot);
    arena_free(&arena);
    return ok;
}
