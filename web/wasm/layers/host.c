// The host of layered files in WebAssembly, for web/studio/sprite/files/layer-reader.ts. An
// instance reads one file and is then dropped. An error is thrown from `report`, so no call returns
// one.
#include "scene/layered/motion.h"
#include "scene/layered/openraster.h"
#include "scene/psd/psd_rig.h"

#define IMPORT(name) __attribute__((import_module("mane"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(report) void report(void *context, mane_message_kind kind, const char *text);
IMPORT(inflate) psd_inflater inflate;
IMPORT(parseYaml) const mane_value *parse_yaml(const char *yaml, const char *origin);
IMPORT(faultOf) const char *fault_of(void *context, const char *entry);
IMPORT(lendPicture)
const uint8_t *lend_picture(const char *name, uint32_t *width, uint32_t *height);
IMPORT(takePicture) void take_picture(uint32_t width, uint32_t height, const uint8_t *pixels);
// Each value comes before the `count` that it holds.
IMPORT(takeValue)
void take_value(mane_value_kind kind, const char *key, const char *text, uint32_t count);

EXPORT(addElement)
struct element *add_element(struct element *parent, const char *tag, const char **attributes);
EXPORT(readOpenRaster) void read_openraster(const char *path, const struct element *image);
EXPORT(readPhotoshop) void read_photoshop(const char *path, const uint8_t *bytes, size_t size);
EXPORT(drawPicture) void draw_picture(const char *name);
EXPORT(chooseMotion) void choose_motion(const mane_value *values);

static struct caller caller = {.reporter.report = report};
static struct arena arena = {.caller = &caller};
static struct psd_rig psd;

static bool set_yaml(struct node *root, const char *path, const char *yaml, const char *origin) {
    node_fill(document_clear(root, path, origin, ""), parse_yaml(yaml, origin));
    return true;
}

static bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *image, mane_error *fault) {
    (void)bytes, (void)size, (void)only_size, (void)fault;
    image->pixels = lend_picture(request->path, &image->width, &image->height);
    return true;
}

static mane_sprite_rig *create_rig(const struct node *root) {
    mane_sprite_rig_def def = mane_default_sprite_rig_def();
    def.values = node_values(root);
    def.files = &(mane_scene_files){sizeof(mane_scene_files), .read_image = read_image};
    def.reporter = caller.reporter;
    def.reads_names = true;
    mane_sprite_rig *rig = NULL;
    (void)mane_sprite_rig_create(&def, &rig, NULL);
    return rig;
}

static void hand_over(const struct node *node) {
    take_value(node->kind, node->key, node->text, node->count);
    for (const struct node *child = node->first; child; child = child->next)
        hand_over(child);
}

// Here a wrong key is still known by its layer's name.
static void check_and_hand_over(const struct node *root) {
    mane_sprite_rig_destroy(create_rig(root));
    hand_over(root);
}

struct element *add_element(struct element *parent, const char *tag, const char **attributes) {
    struct element *element = arena_allocate(&arena, 1, sizeof *element);
    *element = (struct element){tag, attributes, parent, .previous = parent ? parent->last : NULL};
    return parent ? parent->last = element : element;
}

void read_openraster(const char *path, const struct element *image) {
    struct openraster ora = {{&arena, path, set_yaml}, .fault_of = fault_of};
    check_and_hand_over(openraster_rig(&ora, image));
}

void read_photoshop(const char *path, const uint8_t *bytes, size_t size) {
    struct layered_file file = {&arena, path, set_yaml};
    check_and_hand_over(psd_rig_open(&psd, file, inflate, bytes, size));
}

void draw_picture(const char *name) {
    mane_request request = {sizeof request, .reporter = caller.reporter};
    mane_texture image;
    mane_error fault;
    if (psd_rig_draw(&psd, name, &request, &image, &fault))
        take_picture(image.width, image.height, image.pixels);
    else
        report_error(&arena, fault.status, "%s", fault.message);
    request.release(request.memory);
}

void choose_motion(const mane_value *values) {
    struct node *root = document_create(&arena, "the drawing");
    node_fill(root, values);
    mane_sprite_rig *rig = create_rig(root);
    mane_texture merged = {0};
    (void)mane_sprite_rig_load(rig, NULL);
    (void)layered_choose_motion(root, rig, &merged);
    if (merged.pixels)
        take_picture(merged.width, merged.height, merged.pixels);
    hand_over(root);
}
