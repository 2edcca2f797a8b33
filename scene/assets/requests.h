// Files, through the host's readers. What they give lasts as long as the arena.
#ifndef SCENE_ASSETS_REQUESTS_H
#define SCENE_ASSETS_REQUESTS_H

#include "scene/base/tree.h"

#include <mane/mane.h>

struct saved_salon {
    const void *bytes; // or NULL
    size_t size;
    mane_request *request; // for arena_release
};

// The strands as stored at a time, or NULL after failing. If the file holds a salon, `salon` gets
// all of it, unless that is NULL.
mane_groom *request_groom(struct arena *arena, const char *path, double time,
                          struct saved_salon *salon);
// These three return NULL after failing, or else what arena_release frees the result by.
mane_request *request_mesh(struct arena *arena, const char *path, mane_mesh_file *file);
mane_request *request_mask(struct arena *arena, const char *path, mane_mask *mask);
mane_request *request_hdr_image(struct arena *arena, const char *path, mane_hdr_image *image);
// `bytes` are the file's, or NULL. A texture may be done without, so the caller words the fault.
bool request_image(struct arena *arena, const char *path, const uint8_t *bytes, size_t size,
                   bool only_size, mane_texture *image, mane_error *fault);
// The values in the description of the bake at `path`, or NULL after failing.
const mane_value *request_description(struct arena *arena, const char *path, const char *yaml);

#endif
