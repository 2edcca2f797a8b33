#include "outputs.h"

#include "text.h"

#include <string.h>

static const struct kind {
    const char *extension;
    frame_writer *write;
    bool is_picture;
} kinds[] = {
    {".png", write_png, true},
    {".hair", write_strands, false},
};

static const struct kind *kind_of(const char *name) {
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (has_extension(name, kinds[i].extension))
            return &kinds[i];
    return NULL;
}

// One # alone is part of a name, as in take#2.png.
static const char *find_number(const char *name) { return strstr(name, "##"); }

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
        if (!kind_of(name))
            return unknown_kind(name);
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
        if (kind_of(options->outputs.items[i])->is_picture)
            return true;
    return false;
}

static bool prepare_file(const char *path, const struct scene *scene) {
    bool is_input = is_same_file(path, scene->name) ||
                    (scene->body.mesh && is_same_file(path, scene->body.mesh));
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        const char *source = hair->file ? hair->file : hair->growth.mask;
        is_input |= source && is_same_file(path, source);
    }
    if (is_input)
        return fail("%s: this run reads that file, so it will not write over it", path);
    return prepare_to_write(path);
}

static bool wants_frame(const char *pattern, const struct shot *shot, uint32_t frame) {
    return frame == shot->last_frame || (frame >= shot->first_frame && find_number(pattern));
}

bool outputs_prepare(const struct options *options, const struct shot *shot) {
    const struct scene *scene = shot->simulation.scene;
    bool ok = !options->report || prepare_file(options->report, scene);
    for (uint32_t frame = shot->first_frame; ok && frame <= shot->last_frame; frame++) {
        struct arena arena = {0};
        for (uint32_t i = 0; ok && i < options->outputs.count; i++)
            if (wants_frame(options->outputs.items[i], shot, frame))
                ok = prepare_file(name_for_frame(options->outputs.items[i], frame, &arena), scene);
        arena_free(&arena);
    }
    return ok;
}

static bool write_file(const char *path, struct shot *shot) {
    const struct kind *kind = kind_of(path);
    if (kind->is_picture && !studio_draw(&shot->studio, &shot->simulation))
        return false;
    struct draft draft;
    return draft_open(&draft, path) && draft_close(&draft, kind->write(shot, &draft));
}

bool outputs_write(const struct options *options, struct shot *shot, uint32_t frame) {
    struct arena arena = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < options->outputs.count; i++)
        if (wants_frame(options->outputs.items[i], shot, frame))
            ok = write_file(name_for_frame(options->outputs.items[i], frame, &arena), shot);
    arena_free(&arena);
    return ok;
}
