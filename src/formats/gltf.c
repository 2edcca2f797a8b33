// glTF 2.0: planning the file, and wrapping it as text or as binary.
#include "formats/gltf.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/formats.h"
#include "formats/text.h"

// The place of a weight, in the table of frames by targets, has 32 bits.
enum { MOST_FRAMES = 65536 };

static mane_status check_size(const mn_export *job, uint64_t size) {
    if (size <= UINT32_MAX)
        return MANE_OK;
    return MN_FAIL(job->error, MANE_ERROR_LIMIT,
                   "the file would have %llu MB of data, and glTF holds 4 GB; write fewer strands, "
                   "sides or frames, or use Alembic",
                   (unsigned long long)size >> 20);
}

static mane_status plan_buffer(mn_gltf *file) {
    const mn_export *job = file->job;
    uint32_t columns = file->mesher.columns;
    uint64_t all_vertices = 0, all_indices = 0;
    for (uint32_t i = 0; i < job->labels.object_count; i++) {
        const mane_object *object = &job->labels.objects[i];
        uint64_t vertices = 0, indices = 0;
        for (uint32_t s = object->first; s < object->first + object->count; s++) {
            uint32_t segments = mn_segment_count(&job->strands, s);
            vertices += segments ? (segments + 1) * columns : 0;
            indices += segments * (file->is_surface ? 6 * (columns - 1) : 2);
        }
        file->meshes[i] = (mn_gltf_mesh){(uint32_t)vertices, (uint32_t)indices};
        all_vertices += vertices;
        all_indices += indices;
    }
    file->strides[MN_VERTICES] =
        file->is_surface ? MN_AT_ROOT_UV + 8 * file->has_root_uvs : MN_AT_NORMAL;
    file->strides[MN_MORPHS] = file->is_surface ? 24 : 12;
    const uint64_t sizes[] = {4 * all_indices, all_vertices * file->strides[MN_VERTICES],
                              all_vertices * file->strides[MN_MORPHS] * file->targets,
                              all_vertices && file->targets ? 4 + 12 * file->targets : 0};
    uint64_t total = 0;
    for (int view = 0; view < MN_VIEW_COUNT; view++) {
        file->sizes[view] = (uint32_t)sizes[view];
        total += sizes[view];
    }
    file->buffer_size = (uint32_t)total;
    return check_size(job, total);
}

static mane_status plan(mn_gltf *file) {
    mn_export *job = file->job;
    if (job->def.frame_count > MOST_FRAMES)
        return MN_FAIL(job->error, MANE_ERROR_LIMIT, "there are %u frames, and glTF holds %d",
                       job->def.frame_count, MOST_FRAMES);
    file->naming = (mn_naming){.also = " !#$%&'()*+,-./:;=?@[]^{|}~", .unicode = true};
    MN_TRY(mn_plan_names(job, &file->naming));
    mn_start_mesher(&file->mesher, job);
    file->targets = job->def.frame_count - 1;
    file->is_surface = job->def.kind != MANE_CURVES;
    file->has_root_uvs = file->is_surface && job->strands.root_uvs;
    for (uint32_t i = 0; job->strands.opacities && i < mn_point_count(&job->strands); i++)
        file->is_translucent |= job->strands.opacities[i] < 1;
    job->losses &= file->has_root_uvs ? ~LOSS(ROOT_UVS) : ~0u;
    job->losses |= (job->changes.offsets ? LOSS(POINT_COUNTS) : 0) |
                   (job->changes.opacities ? LOSS(RECOLORING) : 0);
    file->meshes = MN_NEW(&job->def.allocator, mn_gltf_mesh, job->labels.object_count);
    if (!file->meshes)
        return MN_OUT_OF_MEMORY(job->error);
    MN_TRY(plan_buffer(file));
    return file->targets ? mn_start_morpher(&file->morpher, &file->mesher) : MANE_OK;
}

typedef struct base64 {
    mn_sink *sink;
    uint32_t bits, count; // of the bytes that wait for a third
} base64;

static void put_digits(base64 *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *blank = mn_put_blank(text->sink, 4);
    for (uint32_t i = 0; i < 4; i++)
        blank[i] = (uint8_t)(i > text->count ? '=' : digits[text->bits >> (18 - 6 * i) & 63]);
    text->bits = text->count = 0;
}

static bool encode(void *context, const void *bytes, size_t size) {
    base64 *text = context;
    for (size_t i = 0; i < size; i++) {
        text->bits |= (uint32_t)((const uint8_t *)bytes)[i] << (16 - 8 * text->count);
        if (++text->count == 3)
            put_digits(text);
    }
    return !text->sink->failed;
}

static mane_status write_text(mn_gltf *file, mn_sink *sink) {
    MN_TRY(mn_describe_gltf(file, sink));
    if (file->buffer_size) {
        mn_print(sink, ",\"uri\":\"data:application/octet-stream;base64,");
        base64 text = {.sink = sink};
        mn_sink buffer = {.writer = {encode, &text}};
        MN_TRY(mn_write_gltf_buffer(file, &buffer));
        mn_sink_flush(&buffer);
        if (text.count)
            put_digits(&text);
        mn_print(sink, "\"}]");
    }
    mn_print(sink, "}\n");
    return MANE_OK;
}

static mane_status write_json_chunk(mn_gltf *file, mn_sink *sink) {
    MN_TRY(mn_describe_gltf(file, sink));
    mn_print(sink, "%s}", file->buffer_size ? "}]" : "");
    while (mn_sink_size(sink) % 4)
        mn_put_u8(sink, ' ');
    return MANE_OK;
}

static mane_status write_binary(mn_gltf *file, mn_sink *sink) {
    mn_sink json = {.failed = false};
    MN_TRY(write_json_chunk(file, &json));
    uint64_t size = 20 + mn_sink_size(&json) + (file->buffer_size ? 8ull + file->buffer_size : 0);
    MN_TRY(check_size(file->job, size));
    mn_put_bytes(sink, "glTF\2\0\0", 8);
    mn_put_u32(sink, (uint32_t)size);
    mn_put_u32(sink, (uint32_t)mn_sink_size(&json));
    mn_put_bytes(sink, "JSON", 4);
    MN_TRY(write_json_chunk(file, sink));
    if (!file->buffer_size)
        return MANE_OK;
    mn_put_u32(sink, file->buffer_size);
    mn_put_bytes(sink, "BIN", 4);
    return mn_write_gltf_buffer(file, sink);
}

static mane_status write_file(mn_export *job, mn_sink *sink, bool as_binary) {
    mn_gltf file = {.job = job};
    mane_status status = plan(&file);
    if (status == MANE_OK)
        status = as_binary ? write_binary(&file, sink) : write_text(&file, sink);
    mn_end_morpher(&file.morpher);
    mn_release(&job->def.allocator, file.meshes);
    return status;
}

mane_status mn_write_gltf(mn_export *job, mn_sink *sink) { return write_file(job, sink, false); }
mane_status mn_write_glb(mn_export *job, mn_sink *sink) { return write_file(job, sink, true); }
