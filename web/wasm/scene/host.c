// The callbacks of web/src/scene-host.ts as C function pointers, which JavaScript cannot make.
#include <mane/scene.h>

#define IMPORT(name) __attribute__((import_module("mane"), import_name(#name)))

IMPORT(report) void report(void *context, mane_message_kind kind, const char *text);
IMPORT(readGroom)
bool read_groom(mane_request *request, double time, mane_groom **groom, const void **salon,
                size_t *salon_size);
IMPORT(readMesh) bool read_mesh(mane_request *request, mane_mesh_file *file);
IMPORT(readImage)
bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                mane_texture *image, mane_error *fault);
IMPORT(readMask) bool read_mask(mane_request *request, mane_mask *mask);
IMPORT(readDescription)
bool read_description(mane_request *request, const char *yaml, const mane_value **values);

__attribute__((export_name("mane_host_connect"))) void connect_host(mane_scene_def *def);

void connect_host(mane_scene_def *def) {
    static const mane_scene_files files = {sizeof files, NULL,      read_groom,      read_mesh,
                                           read_image,   read_mask, read_description};
    def->files = &files;
    def->reporter.report = report;
}
