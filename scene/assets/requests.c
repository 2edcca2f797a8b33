#include "requests.h"

#include "scene/base/salon_file.h"

// A request, and whether its reader has said why it fails.
struct pending {
    mane_request request;
    struct arena *arena;
    bool has_error;
};

static void relay(void *context, mane_message_kind kind, const char *text) {
    struct pending *pending = context;
    pending->has_error |= kind == MANE_MESSAGE_ERROR;
    if (kind == MANE_MESSAGE_ERROR)
        report_error(pending->arena, MANE_ERROR_FORMAT, "%s", text);
    else if (kind == MANE_MESSAGE_WARNING)
        report_warning(pending->arena, "%s", text);
    else
        report_input(pending->arena, text);
}

static void release(void *piece) {
    const mane_request *request = piece;
    if (request->release)
        request->release(request->memory);
}

static mane_request *begin(struct arena *arena, const char *path) {
    struct pending *pending = arena_hold(arena, sizeof *pending, release);
    pending->arena = arena;
    pending->request = (mane_request){sizeof pending->request, arena->caller->files.context, path,
                                      .reporter = {relay, pending}};
    return &pending->request;
}

// Returns the request, or NULL once its failure has been reported.
static mane_request *end(mane_request *request, bool ok) {
    const struct pending *pending = (struct pending *)request;
    if (ok)
        return request;
    if (!pending->has_error)
        report_error(pending->arena, MANE_ERROR_FORMAT, "%s: the host cannot read it",
                     request->path);
    arena_release(request);
    return NULL;
}

mane_groom *request_groom(struct arena *arena, const char *path, double time,
                          struct saved_salon *salon) {
    const mane_scene_files *files = &arena->caller->files;
    mane_request *request = begin(arena, path);
    mane_groom *groom = NULL;
    struct saved_salon saved = {.request = request};
    if (!end(request, files->read_groom &&
                          files->read_groom(request, time, &groom, salon ? &saved.bytes : NULL,
                                            &saved.size) &&
                          groom))
        return NULL;
    if (salon && saved.bytes && holds_salon(saved.bytes, saved.size))
        *salon = saved;
    else
        arena_release(request);
    return groom;
}

mane_request *request_mesh(struct arena *arena, const char *path, mane_mesh_file *file) {
    const mane_scene_files *files = &arena->caller->files;
    mane_request *request = begin(arena, path);
    *file = (mane_mesh_file){sizeof *file, .up = {0, 1, 0}, .facing = {0, 0, 1}};
    return end(request, files->read_mesh && files->read_mesh(request, file));
}

mane_request *request_mask(struct arena *arena, const char *path, mane_mask *mask) {
    const mane_scene_files *files = &arena->caller->files;
    mane_request *request = begin(arena, path);
    return end(request, files->read_mask && files->read_mask(request, mask));
}

mane_request *request_hdr_image(struct arena *arena, const char *path, mane_hdr_image *image) {
    const mane_scene_files *files = &arena->caller->files;
    mane_request *request = begin(arena, path);
    return end(request, files->read_hdr_image && files->read_hdr_image(request, image));
}

bool request_image(struct arena *arena, const char *path, const uint8_t *bytes, size_t size,
                   bool only_size, mane_texture *image, mane_error *fault) {
    const mane_scene_files *files = &arena->caller->files;
    *fault = (mane_error){MANE_ERROR_FORMAT, "the host cannot read it"};
    if (files->read_image &&
        files->read_image(begin(arena, path), bytes, size, only_size, image, fault))
        return true;
    *image = (mane_texture){0};
    return false;
}

const mane_value *request_description(struct arena *arena, const char *path, const char *yaml) {
    const mane_scene_files *files = &arena->caller->files;
    mane_request *request = begin(arena, path);
    const mane_value *values = NULL;
    return end(request,
               files->read_description && files->read_description(request, yaml, &values) && values)
               ? values
               : NULL;
}
