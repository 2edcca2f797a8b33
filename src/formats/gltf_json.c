// The JSON of a glTF file.
#include "base/error.h"
#include "formats/gltf.h"
#include "formats/text.h"

enum { U16 = 5123, U32 = 5125, F32 = 5126, VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };
enum { LINES = 1, TRIANGLES = 4 };

// Node 0 brings the objects, which follow it, to metres with Y up.
static void describe_nodes(const mn_gltf *file, mn_sink *sink) {
    const mn_export *job = file->job;
    mn_print(sink, "\"nodes\":[{\"name\":\"Groom\",\"scale\":[%g,%g,%g],%s\"children\":[1",
             job->def.unit, job->def.unit, job->def.unit,
             job->def.z_up ? "\"rotation\":[-0.70710678,0,0,0.70710678]," : "");
    for (uint32_t i = 1; i < job->labels.object_count; i++)
        mn_print(sink, ",%u", i + 1);
    mn_print(sink, "]}");
    for (uint32_t i = 0, mesh = 0; i < job->labels.object_count; i++) {
        mn_name name = mn_name_of(job, &file->naming, i);
        mn_print(sink, ",\n{\"name\":\"%s\"", name.text);
        if (file->meshes[i].vertices)
            mn_print(sink, ",\"mesh\":%u", mesh++);
        mn_put_u8(sink, '}');
    }
    mn_put_u8(sink, ']');
}

// Numbers the accessors as describe_accessors lists them, and returns how many there are.
static uint32_t describe_meshes(const mn_gltf *file, mn_sink *sink) {
    uint32_t next = 0;
    mn_print(sink, ",\n\"meshes\":[");
    for (uint32_t i = 0; i < file->job->labels.object_count && !sink->failed; i++) {
        if (!file->meshes[i].vertices)
            continue;
        mn_name name = mn_name_of(file->job, &file->naming, i);
        mn_print(sink,
                 "%s{\"name\":\"%s\",\"primitives\":[{\"mode\":%d,\"material\":0,\"indices\":%u,"
                 "\"attributes\":{\"POSITION\":%u,\"COLOR_0\":%u",
                 next ? ",\n" : "", name.text, file->is_surface ? TRIANGLES : LINES, next, next + 1,
                 next + 2);
        next += 3;
        if (file->is_surface) {
            mn_print(sink, ",\"NORMAL\":%u,\"TEXCOORD_0\":%u", next, next + 1);
            next += 2;
        }
        if (file->has_root_uvs)
            mn_print(sink, ",\"TEXCOORD_1\":%u", next++);
        for (uint32_t target = 0; target < file->targets; target++) {
            mn_print(sink, "},%s{\"POSITION\":%u", target ? "" : "\"targets\":[", next++);
            if (file->is_surface)
                mn_print(sink, ",\"NORMAL\":%u", next++);
        }
        mn_print(sink, "}%s}]}", file->targets ? "]" : "");
    }
    mn_put_u8(sink, ']');
    return next;
}

// Ends the accessor before it, unless it is the first.
static void start_accessor(uint32_t view, uint32_t offset, uint32_t count, int component,
                           const char *type, mn_sink *sink) {
    mn_print(sink,
             "%s{\"bufferView\":%u,\"byteOffset\":%u,\"count\":%u,\"componentType\":%d,"
             "\"type\":\"%s\"",
             view || offset ? "},\n" : "", view, offset, count, component, type);
}

// Padded to one length, so that the JSON can be measured before any bounds are known.
static void put_bounds(box b, mn_sink *sink) {
    uint64_t end = mn_sink_size(sink) + 120;
    mn_print(sink, ",\"min\":[%g,%g,%g],\"max\":[%g,%g,%g]", b.low.x, b.low.y, b.low.z, b.high.x,
             b.high.y, b.high.z);
    while (mn_sink_size(sink) < end)
        mn_put_u8(sink, ' ');
}

static mane_status describe_vertices(const mn_gltf *file, uint32_t object, uint32_t at,
                                     mn_sink *sink) {
    uint32_t count = file->meshes[object].vertices;
    box bounds = box_empty();
    if (sink->writer.write) {
        MN_TRY(mn_seek_frame(file->job, 0));
        for (mn_walk walk = mn_start_walk(&file->mesher, object); mn_next_ring(&walk);)
            for (uint32_t k = 0; k < file->mesher.corners; k++)
                bounds = box_with(bounds, mn_ring_vertex(&file->mesher, &walk.ring, k));
    }
    start_accessor(MN_VERTICES, at, count, F32, "VEC3", sink);
    put_bounds(bounds, sink);
    start_accessor(MN_VERTICES, at + MN_AT_COLOR, count, U16, "VEC4", sink);
    mn_print(sink, ",\"normalized\":true");
    if (file->is_surface) {
        start_accessor(MN_VERTICES, at + MN_AT_NORMAL, count, F32, "VEC3", sink);
        start_accessor(MN_VERTICES, at + MN_AT_UV, count, F32, "VEC2", sink);
    }
    if (file->has_root_uvs)
        start_accessor(MN_VERTICES, at + MN_AT_ROOT_UV, count, F32, "VEC2", sink);
    return MANE_OK;
}

// Leaves the last one open.
static mane_status describe_accessors(mn_gltf *file, mn_sink *sink) {
    mn_sink nowhere = {.failed = false};
    uint32_t index_at = 0, vertex_at = 0, morph_at = 0;
    mn_print(sink, ",\n\"accessors\":[");
    for (uint32_t i = 0; i < file->job->labels.object_count && !sink->failed; i++) {
        mn_gltf_mesh mesh = file->meshes[i];
        if (!mesh.vertices)
            continue;
        start_accessor(MN_INDICES, index_at, mesh.indices, U32, "SCALAR", sink);
        MN_TRY(describe_vertices(file, i, vertex_at, sink));
        index_at += 4 * mesh.indices;
        vertex_at += mesh.vertices * file->strides[MN_VERTICES];
        for (uint32_t frame = 1; frame <= file->targets && !sink->failed; frame++) {
            box bounds = box_empty();
            if (sink->writer.write)
                MN_TRY(mn_write_morph(&file->morpher, i, frame, &nowhere, &bounds));
            start_accessor(MN_MORPHS, morph_at, mesh.vertices, F32, "VEC3", sink);
            put_bounds(bounds, sink);
            if (file->is_surface)
                start_accessor(MN_MORPHS, morph_at + 12, mesh.vertices, F32, "VEC3", sink);
            morph_at += mesh.vertices * file->strides[MN_MORPHS];
        }
    }
    return MANE_OK;
}

// Adds its two accessors from `accessor` on. The weights are sparse, or they would grow as frames².
static void describe_animation(const mn_gltf *file, uint32_t accessor, mn_sink *sink) {
    uint32_t targets = file->targets, frames = targets + 1;
    start_accessor(MN_KEYS, 0, frames, F32, "SCALAR", sink);
    mn_print(sink,
             ",\"min\":[0],\"max\":[%g]},\n"
             "{\"count\":%u,\"componentType\":%d,\"type\":\"SCALAR\",\"sparse\":{\"count\":%u,"
             "\"indices\":{\"bufferView\":%d,\"byteOffset\":%u,\"componentType\":%d},"
             "\"values\":{\"bufferView\":%d,\"byteOffset\":%u}}}],\n"
             "\"animations\":[{\"name\":\"Hair\",\"samplers\":[{\"input\":%u,\"output\":%u}],"
             "\"channels\":[",
             mn_key_time(file, targets), frames * targets, F32, targets, MN_KEYS, 4 * frames, U32,
             MN_KEYS, 4 * (frames + targets), accessor, accessor + 1);
    for (uint32_t i = 0, listed = 0; i < file->job->labels.object_count; i++)
        if (file->meshes[i].vertices)
            mn_print(sink, "%s{\"sampler\":0,\"target\":{\"node\":%u,\"path\":\"weights\"}}",
                     listed++ ? "," : "", i + 1);
    mn_put_u8(sink, ']');
}

static void describe_views(const mn_gltf *file, mn_sink *sink) {
    mn_print(sink, ",\n\"bufferViews\":[");
    for (uint32_t view = 0, at = 0; view < MN_VIEW_COUNT && file->sizes[view]; view++) {
        mn_print(sink, "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u", view ? "," : "", at,
                 file->sizes[view]);
        if (file->strides[view])
            mn_print(sink, ",\"byteStride\":%u", file->strides[view]);
        if (view != MN_KEYS)
            mn_print(sink, ",\"target\":%d", view == MN_INDICES ? INDEX_BUFFER : VERTEX_BUFFER);
        mn_put_u8(sink, '}');
        at += file->sizes[view];
    }
    mn_put_u8(sink, ']');
}

mane_status mn_describe_gltf(mn_gltf *file, mn_sink *sink) {
    mn_print(sink, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Mane\"},"
                   "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\n");
    describe_nodes(file, sink);
    if (!file->buffer_size)
        return MANE_OK;
    mn_print(sink,
             ",\n\"materials\":[{\"name\":\"Hair\",\"doubleSided\":true,\"alphaMode\":\"%s\","
             "\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.5}}]",
             file->is_translucent ? "BLEND" : "OPAQUE");
    uint32_t accessors = describe_meshes(file, sink);
    MN_TRY(describe_accessors(file, sink));
    if (file->targets)
        describe_animation(file, accessors, sink);
    mn_print(sink, "}]");
    describe_views(file, sink);
    mn_print(sink, ",\n\"buffers\":[{\"byteLength\":%u", file->buffer_size);
    return MANE_OK;
}
