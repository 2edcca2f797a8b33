// The host of sprite rigs in WebAssembly, for web/src/player/reader.ts. One call reads a rig, hands
// its defs to JavaScript and frees it. Most pixels stay in JavaScript, since only their sizes
// matter.
#include <mane/scene_rig.h>

#define IMPORT(name) __attribute__((import_module("mane"), import_name(#name)))

IMPORT(report) void report(void *context, mane_message_kind kind, const char *text);
IMPORT(lendImage) bool lend_image(const char *path, mane_texture *image);
IMPORT(takeLayer)
void take_layer(const char *name, const char *place, const char *image, const char *mask,
                const mane_layer_def *def, const mane_cut *cut);
IMPORT(takeRig)
void take_rig(const mane_sprite_def *def, const mane_clouds *clouds, const mane_canvas *canvas,
              const mane_vec2 *wind, float gust, const uint32_t *size, bool keeps_canvas,
              double fps, uint32_t last_frame);

static bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *image, mane_error *fault) {
    (void)bytes, (void)size, (void)only_size, (void)fault;
    return lend_image(request->path, image);
}

__attribute__((export_name("readRig"))) void read_rig(const mane_value *values, bool loads,
                                                      bool reads_names);

void read_rig(const mane_value *values, bool loads, bool reads_names) {
    mane_sprite_rig_def def = mane_default_sprite_rig_def();
    def.values = values;
    def.files = &(mane_scene_files){sizeof(mane_scene_files), .read_image = read_image};
    def.reporter.report = report;
    def.reads_names = reads_names;
    mane_sprite_rig *rig = NULL;
    if (!mane_sprite_rig_create(&def, &rig, NULL) && !(loads && mane_sprite_rig_load(rig, NULL))) {
        const mane_sprite_rig_info *info = mane_sprite_rig_describe(rig);
        take_rig(info->sprite_def, info->clouds, info->canvas, &info->wind, info->gust,
                 info->given_size, info->keeps_canvas, info->fps, info->last_frame);
        for (uint32_t i = 0; i < info->layer_count; i++) {
            const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(rig, i);
            take_layer(layer->name, layer->place, layer->image, layer->mask, &layer->def,
                       layer->cut);
        }
    }
    mane_sprite_rig_destroy(rig);
}
