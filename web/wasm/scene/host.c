// The scene library's host in WebAssembly, for web/src/scene.ts. Each call takes and gives only
// numbers, so that JavaScript need know no struct's layout.
#include <mane/scene.h>

#include <stdlib.h>

#define EXPORT(type, name, ...)                                                                    \
    __attribute__((export_name(#name))) type host_##name(__VA_ARGS__);                             \
    type host_##name(__VA_ARGS__)

__attribute__((import_module("mane"), import_name("report"))) void
report(void *context, mane_message_kind kind, const char *text);

// The one scene of this instance.
static mane_scene *scene;
static mane_scene_info info;

EXPORT(char *, makeText, size_t size) { return calloc(size + 1, 1); }
EXPORT(mane_value *, makeValues, uint32_t count) { return calloc(count + 1, sizeof(mane_value)); }

EXPORT(void, setValue, mane_value *values, uint32_t index, mane_value_kind kind, const char *key,
       const char *text, const mane_value *items, uint32_t count) {
    values[index] = (mane_value){kind, key, text, items, .count = count};
}

EXPORT(mane_status, start, const mane_value *values) {
    mane_scene_def def = mane_default_scene_def();
    def.values = values;
    def.reporter.report = report;
    mane_status status = mane_scene_create(&def, &scene, NULL);
    status = status ? status : mane_scene_start(scene, NULL);
    info = mane_default_scene_info();
    mane_scene_describe(scene, &info);
    return status;
}

EXPORT(mane_status, advance, double time) {
    mane_status status = mane_scene_advance(scene, time, NULL);
    return status ? status : mane_scene_pose(scene, (mane_dvec3){0}, NULL);
}

EXPORT(double, fps, void) { return info.fps; }
EXPORT(uint32_t, lastFrame, void) { return info.last_frame; }
EXPORT(uint32_t, hairCount, void) { return info.hair_count; }
EXPORT(uint32_t, strandCount, uint32_t hair) { return mane_scene_strands(scene, hair)->count; }
EXPORT(const void *, offsets, uint32_t hair) { return mane_scene_strands(scene, hair)->offsets; }
EXPORT(const void *, points, uint32_t hair) { return mane_scene_strands(scene, hair)->points; }
