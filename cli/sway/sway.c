// mane sway: from a rig, an OpenRaster file or a picture of hair to frames.
#include "effects.h"
#include "ora.h"
#include "recording.h"

#include <stdlib.h>

enum { MOST_ZIPPED_RIG_BYTES = 4 << 20 };

// What is made on the way. All zeros can be freed.
struct production {
    struct arena arena;
    struct album album;
    struct sprite_rig rig;
    struct drawing drawing;
    struct stage stage;
    struct recording recording;
};

// The rig that a picture of hair stands for.
static struct node *document_of_picture(const char *path, struct arena *arena) {
    struct node *root = document_create_beside(arena, path);
    bool ok = check_readable(program_arena(), path) &&
              document_set_text(root, "layers.0.image", path, path) &&
              document_set(root, "layers.0.sway.locks", "{}", path);
    return ok ? root : NULL;
}

// The first rig in the archive, as the file PATH/NAME. Archivers hide copies in names with a dot.
static struct node *zipped_document(zip_t *archive, const char *path, struct arena *arena) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        if (!name || !is_document(name) || *file_name(name) == '.')
            continue;
        struct entry entry = archive_read(archive, name, MOST_ZIPPED_RIG_BYTES);
        if (!entry.bytes) {
            print_error("%s: cannot read %s: %s", path, name, entry.fault);
            return NULL;
        }
        struct node *root = document_parse(arena, arena_print(arena, "%s/%s", path, name),
                                           (const char *)entry.bytes, entry.size);
        free(entry.bytes);
        return root;
    }
    print_error("%s: it holds no rig, such as rig.yaml", path);
    return NULL;
}

static struct node *read_document(struct production *production, const char *path) {
    struct arena *arena = &production->arena;
    if (is_document(path))
        return document_read(arena, path);
    if (has_extension(path, ".png"))
        return document_of_picture(path, arena);
    struct album *album = &production->album;
    if (has_extension(path, ".ora")) {
        *album = (struct album){archive_open(path, "OpenRaster"), .is_openraster = true};
        return album->archive ? ora_document(album->archive, path, arena) : NULL;
    }
    if (has_extension(path, ".zip")) {
        *album =
            (struct album){archive_open(path, "a zip"), .inside = arena_print(arena, "%s/", path)};
        return album->archive ? zipped_document(album->archive, path, arena) : NULL;
    }
    if (check_readable(program_arena(), path))
        print_error(
            "%s: neither a rig (.yaml, .yml, .json, .zip), an OpenRaster file (.ora) nor a .png",
            path);
    return NULL;
}

// Only what the user did not write: an effect that a name picked, or the locks that were found.
static void note_effect(struct production *production, uint32_t index) {
    const struct drawn_layer *layer = &production->drawing.layers[index];
    const mane_layer_def *def = &layer->def;
    struct arena *arena = &production->arena;
    uint32_t locks = 0;
    if (def->locks || def->physics)
        (void)mane_sprite_read_locks(production->stage.sprite, index, NULL, 0, &locks, NULL);
    if (locks || production->album.is_openraster)
        note("\"%s\" (%u by %u at %g, %g) gets %s%s", layer_name(layer->source), def->image.width,
             def->image.height, def->at.x, def->at.y, describe_effect(def, arena),
             locks ? arena_print(arena, ", in %u lock%s", locks, locks > 1 ? "s" : "") : "");
}

static void note_effects(struct production *production) {
    bool moves = production->rig.motion.key_count;
    for (uint32_t i = 0; i < production->drawing.count; i++) {
        const mane_layer_def *def = &production->drawing.layers[i].def;
        moves |= def->effect != MANE_STILL || def->motion.key_count;
        if (def->effect != MANE_STILL)
            note_effect(production, i);
    }
    if (!moves)
        note("no layer moves; %s", production->album.is_openraster
                                       ? "put a word such as hair, skirt or grass in a layer's "
                                         "name, or end it in {sway: true}"
                                       : "give one the key sway, classic or flutter");
}

static bool set_up(struct production *production, const struct options *options) {
    struct sprite_rig *rig = &production->rig;
    struct node *root = read_document(production, options->input);
    return root && apply_settings(root, options) && sprite_rig_read(rig, root) &&
           drawing_load(&production->drawing, rig, &production->album) &&
           stage_create(&production->stage, rig, &production->drawing, options) &&
           recording_open(&production->recording, &production->stage, options);
}

// Frames before the first are posed too, since physics may depend on them.
static bool play(struct production *production, const struct options *options) {
    struct recording *recording = &production->recording;
    struct stage *stage = &production->stage;
    note_effects(production);
    print_notes();
    for (uint32_t frame = 0; frame <= recording->frames.last; frame++) {
        show_progress(frame, recording->frames.last + 1);
        if (!stage_pose(stage, frame) || !recording_add(recording, stage, frame, options))
            return false;
    }
    clear_progress();
    return !options->report || recording_report(recording, stage, options);
}

enum exit_status sway_command(const struct options *options) {
    if (!recording_check_names(options))
        return EXIT_USAGE;
    struct production production = {.arena = new_arena()};
    bool ok = set_up(&production, options) && play(&production, options);
    close_movies(production.recording.movies, options);
    stage_destroy(&production.stage);
    drawing_free(&production.drawing);
    if (production.album.archive)
        zip_discard(production.album.archive);
    arena_free(&production.arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
