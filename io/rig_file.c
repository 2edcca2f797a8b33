// Opens a sprite rig: its own file, a zip of it, a layered file or a flat picture.
#include "album.h"
#include "files.h"
#include "ora.h"
#include "photoshop.h"
#include "scene/layered/motion.h"
#include "yaml_reader.h"

#include <mane/scene_io.h>

#include <stdlib.h>

enum { MOST_ZIPPED_TEXT_BYTES = 4 << 20 };

// The rig that a flat picture stands for.
static struct node *document_of_picture(struct arena *arena, const char *path) {
    struct node *root = document_create_beside(arena, path);
    bool ok = check_readable(arena, path) &&
              document_set_text(root, "layers.0.image", path, path) &&
              document_set(root, "layers.0.cut", "{}", path) &&
              document_set(root, "layers.0.sway.locks", "{}", path);
    return ok ? root : NULL;
}

// Archivers hide copies in names that start with a dot.
static const char *first_document_in(zip_t *archive) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        if (name && is_document(name) && *file_name(name) != '.')
            return name;
    }
    return NULL;
}

static void free_entry(void *piece) { free(((struct entry *)piece)->bytes); }

// A zipped rig is read as the file PATH/NAME.
static struct node *zipped_document(struct arena *arena, const char *path, struct album *album) {
    album->is_layered = has_extension(path, ".ora");
    album->inside = arena_print(arena, "%s/", path);
    album->archive = archive_open(arena, path, album->is_layered ? "OpenRaster" : "a zip");
    if (!album->archive)
        return NULL;
    const char *name = album->is_layered ? "stack.xml" : first_document_in(album->archive);
    if (!name) {
        report_error(arena, MANE_ERROR_FORMAT, "%s: it holds no rig, such as rig.yaml", path);
        return NULL;
    }
    struct entry *text = arena_hold(arena, sizeof *text, free_entry);
    *text = archive_read(album->archive, name, MOST_ZIPPED_TEXT_BYTES);
    if (!text->bytes) {
        report_error(arena, MANE_ERROR_FORMAT, "%s: cannot read %s: %s", path, name, text->fault);
        return NULL;
    }
    return album->is_layered
               ? ora_parse(arena, path, text->bytes, text->size, album_fault_of, album)
               : document_parse(arena, arena_print(arena, "%s/%s", path, name),
                                (const char *)text->bytes, text->size);
}

static struct node *photoshop_document(struct arena *arena, const char *path, struct album *album) {
    album->is_layered = true;
    album->inside = arena_print(arena, "%s/", path);
    album->psd = arena_allocate(arena, 1, sizeof *album->psd);
    return photoshop_read(arena, path, album->psd);
}

static struct node *read_document(struct arena *arena, const char *path, struct album *album) {
    if (is_document(path))
        return document_read(arena, path);
    if (has_extension(path, ".png") || has_extension(path, ".jpg") ||
        has_extension(path, ".jpeg") || has_extension(path, ".webp"))
        return document_of_picture(arena, path);
    if (has_extension(path, ".ora") || has_extension(path, ".zip"))
        return zipped_document(arena, path, album);
    if (has_extension(path, ".psd") || has_extension(path, ".psb"))
        return photoshop_document(arena, path, album);
    if (check_readable(arena, path))
        report_error(
            arena, MANE_ERROR_FORMAT,
            "%s: neither a rig (.yaml, .yml, .json, .zip), a layered file (.ora, .psd, .psb) nor "
            "a picture (.png, .jpg, .webp)",
            path);
    return NULL;
}

static bool open_rig(struct arena *arena, const char *path, const char *const *settings,
                     uint32_t setting_count, mane_sprite_rig_def def, mane_sprite_rig **rig) {
    if (setjmp(arena->caller->unwind))
        return false;
    struct album album = {0};
    struct node *root = read_document(arena, path, &album);
    if (!root || !document_apply(root, settings, setting_count))
        return false;
    mane_scene_files files = album_files(&album);
    def.values = node_values(root);
    def.files = &files;
    def.archive = album.inside;
    def.reads_names |= album.is_layered;
    def.is_openraster = album.is_layered;
    mane_error *error = &arena->caller->error;
    if (mane_sprite_rig_create(&def, rig, error) || !album_check_limits(&album, *rig, root) ||
        mane_sprite_rig_load(*rig, error))
        return false;
    if (!album.is_layered || !layered_choose_motion(root, *rig, &album.merged))
        return true;
    mane_sprite_rig_destroy(*rig);
    *rig = NULL;
    def.values = node_values(root);
    return !mane_sprite_rig_create(&def, rig, error) && !mane_sprite_rig_load(*rig, error);
}

mane_status mane_io_open_sprite_rig(const char *path, const char *const *settings,
                                    uint32_t setting_count, const mane_sprite_rig_def *def,
                                    mane_sprite_rig **rig, mane_error *error) {
    mane_sprite_rig_def own = def ? mane_sprite_rig_def_copy(def) : mane_default_sprite_rig_def();
    struct caller caller = {.reporter = own.reporter};
    struct arena arena = {.caller = &caller};
    mane_sprite_rig *made = NULL;
    bool ok = path && rig && (settings || !setting_count)
                  ? open_rig(&arena, path, settings, setting_count, own, &made)
                  : fail_in(&arena, "the path, the settings or the place for the rig is NULL");
    arena_free(&arena);
    if (ok) {
        *rig = made;
        return MANE_OK;
    }
    mane_sprite_rig_destroy(made);
    return caller_status(&caller, error);
}
