#include "output_kinds.h"

#include "cli/system/inputs.h"
#include "cli/system/memory.h"
#include "groom_export.h"
#include "scene/base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool ends_in(const char *name, const char *ending) {
    size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcasecmp(name + length - tail, ending) == 0;
}

const struct output_kind *kind_of(const struct output_kind *kinds, const char *name) {
    for (const struct output_kind *kind = kinds; kind->extension; kind++)
        if (ends_in(name, kind->extension))
            return kind;
    return NULL;
}

// One # alone is part of a name, as in take#2.png.
static const char *find_number(const char *name) { return strstr(name, "##"); }

bool is_numbered(const char *pattern) { return find_number(pattern); }

bool wants_frame(const char *pattern, struct frames frames, uint32_t frame) {
    return frame == frames.last || (frame >= frames.first && find_number(pattern));
}

const char *name_for_frame(const char *pattern, uint32_t frame, struct arena *arena) {
    const char *name = pattern;
    for (const char *marks = find_number(name); marks; marks = find_number(name)) {
        int digits = (int)strspn(marks, "#");
        name = arena_print(arena, "%.*s%0*u%s", (int)(marks - name), name, digits, frame,
                           marks + digits);
    }
    return name;
}

bool check_output_names(const struct output_kind *kinds, const struct options *options) {
    if (!options->outputs.count && !options->report)
        return fail("%s needs somewhere to write, such as -o out/####.png", options->command);
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        const struct output_kind *kind = kind_of(kinds, name);
        if (!kind)
            return fail("%s: an output's name must end in %s", name,
                        list_names(&kinds->extension, sizeof *kinds).text);
        if (((kind->movie && !kind->still) || kind->is_skinned) && find_number(name))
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

// The folders come first, since new/../a.obj is no file's name until they are there. `taken` has
// the real names of the outputs so far.
static bool prepare_file(const char *path, json_t *taken) {
    if (!is_input(path) && !prepare_to_write(path))
        return false;
    if (is_input(path))
        return fail(
            "%s: this run reads that file, or an input names it, so it will not write over it",
            path);
    char *name = real_name(path);
    bool is_new = !json_object_get(taken, name);
    (void)json_object_set_new_nocheck(taken, name, json_true());
    free(name);
    return is_new || fail("%s: two outputs would be this one file", path);
}

bool prepare_files(const struct options *options, struct frames frames) {
    json_t *taken = json_object();
    bool ok = !options->report || prepare_file(options->report, taken);
    for (uint32_t frame = frames.first; ok && frame <= frames.last; frame++) {
        struct arena arena = new_arena();
        for (uint32_t i = 0; ok && i < options->outputs.count; i++) {
            if (!wants_frame(options->outputs.items[i], frames, frame))
                continue;
            const char *name = name_for_frame(options->outputs.items[i], frame, &arena);
            const char *materials = material_file_of(name, &arena);
            ok = prepare_file(name, taken) &&
                 (!materials ||
                  (prepare_file(materials, taken) && check_material_file(materials, name)));
        }
        arena_free(&arena);
    }
    json_decref(taken);
    return ok;
}

bool open_movies(struct movie **movies, const struct output_kind *kinds,
                 const struct options *options, const struct frame_format *format) {
    *movies = allocate(options->outputs.count, sizeof **movies);
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        const struct encoder *encoder = kind_of(kinds, name)->movie;
        if (encoder && (!format_fits(format, encoder, name) ||
                        (!find_number(name) && !movie_open(&(*movies)[i], encoder, format, name))))
            return false;
    }
    return true;
}

void close_movies(struct movie *movies, const struct options *options) {
    for (uint32_t i = 0; movies && i < options->outputs.count; i++)
        movie_close(&movies[i]);
    free(movies);
}
