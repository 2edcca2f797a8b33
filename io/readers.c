// The file adapters' public side: each reader does its work in an arena that the scene releases.
#include "grooms.h"
#include "hdr_image.h"
#include "image.h"
#include "meshes/mesh_file.h"
#include "yaml_reader.h"

#include <mane/scene_io.h>

#include <stdlib.h>

struct reading {
    struct caller caller;
    struct arena arena;
    struct mapping salon;
};

static void end_reading(void *memory) {
    struct reading *reading = memory;
    unmap(&reading->salon);
    arena_free(&reading->arena);
    free(reading);
}

static struct reading *start_reading(mane_request *request) {
    struct reading *reading = malloc(sizeof *reading);
    if (!reading)
        return NULL;
    *reading =
        (struct reading){.caller.reporter = request->reporter, .arena.caller = &reading->caller};
    request->release = end_reading;
    request->memory = reading;
    return reading;
}

static bool read_groom(mane_request *request, double time, mane_groom **groom, const void **salon,
                       size_t *salon_size) {
    struct reading *reading = start_reading(request);
    if (!reading)
        return false;
    *groom = groom_load(&reading->arena, request->path, time, 0, salon ? &reading->salon : NULL);
    if (salon) {
        *salon = reading->salon.data;
        *salon_size = reading->salon.size;
    }
    return *groom;
}

static bool read_mesh(mane_request *request, mane_mesh_file *mesh) {
    struct reading *reading = start_reading(request);
    if (!reading)
        return false;
    if (setjmp(reading->caller.unwind))
        return false;
    struct mesh_file file;
    if (!mesh_file_read(&reading->arena, &file, request->path))
        return false;
    *mesh = (mane_mesh_file){sizeof *mesh,        file.nodes,
                             file.stances,        file.parts,
                             file.part_materials, file.materials,
                             file.clips,          file.node_count,
                             file.part_count,     file.material_count,
                             file.clip_count,     file.has_linear_colors,
                             file.scale,          file.up,
                             file.facing,         file.finishes,
                             file.springs,        file.spring_count};
    return true;
}

static bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *texture, mane_error *fault) {
    struct image image = bytes ? (only_size ? image_measure : image_decode)(bytes, size)
                               : (only_size ? image_measure_file : image_read)(request->path);
    *texture = (mane_texture){image.width, image.height, image.pixels};
    memcpy(fault->message, image.fault, sizeof fault->message - 1);
    request->release = free;
    request->memory = image.pixels;
    return image.width;
}

static bool read_mask(mane_request *request, mane_mask *mask) {
    struct caller caller = {.reporter = request->reporter};
    request->release = free;
    request->memory = image_read_mask(&(struct arena){.caller = &caller}, request->path, mask);
    return request->memory;
}

static bool read_hdr_image(mane_request *request, mane_hdr_image *image) {
    struct reading *reading = start_reading(request);
    if (!reading)
        return false;
    if (setjmp(reading->caller.unwind))
        return false;
    return hdr_image_read(&reading->arena, request->path, image);
}

static bool read_description(mane_request *request, const char *yaml, const mane_value **values) {
    struct reading *reading = start_reading(request);
    if (!reading)
        return false;
    if (setjmp(reading->caller.unwind))
        return false;
    struct node *root = document_create(&reading->arena, request->path);
    if (!document_set(root, "bake", yaml, request->path))
        return false;
    *values = node_values(root->first);
    return true;
}

const mane_scene_files *mane_io_files(void) {
    static const mane_scene_files files = {sizeof files,     NULL,          read_groom,
                                           read_mesh,        read_image,    read_mask,
                                           read_description, read_hdr_image};
    return &files;
}

static const mane_value *read_values(struct arena *arena, const char *path) {
    if (setjmp(arena->caller->unwind))
        return NULL;
    if (!path) {
        report_error(arena, MANE_ERROR_ARGUMENT, "the path is NULL");
        return NULL;
    }
    const struct node *root = document_read(arena, path);
    return root ? node_values(root) : NULL;
}

mane_status mane_io_open_scene(const char *path, const mane_scene_def *def, mane_scene **scene,
                               mane_error *error) {
    mane_scene_def own = def ? mane_scene_def_copy(def) : mane_default_scene_def();
    struct caller caller = {.reporter = own.reporter};
    struct arena arena = {.caller = &caller};
    own.files = own.files ? own.files : mane_io_files();
    own.values = read_values(&arena, path);
    mane_status status =
        own.values ? mane_scene_create(&own, scene, &caller.error) : caller.error.status;
    arena_free(&arena);
    return status ? caller_status(&caller, error) : MANE_OK;
}
