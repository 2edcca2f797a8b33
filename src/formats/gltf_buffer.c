// The numbers in a glTF file.
#include "base/error.h"
#include "formats/gltf.h"
#include "formats/look.h"

static void write_indices(const mn_gltf *file, const mane_object *object, mn_sink *sink) {
    uint32_t columns = file->mesher.columns, a = 0;
    for (uint32_t s = 0; s < object->count && !sink->failed; s++) {
        uint32_t segments = mn_segment_count(&file->job->strands, object->first + s);
        for (uint32_t end = a + segments * columns; a < end; a++) {
            uint32_t b = a + columns;
            const uint32_t corners[] = {a, a + 1, b, b, a + 1, b + 1};
            uint32_t count = columns == 1 ? 2 : b % columns + 1 < columns ? 6 : 0;
            for (uint32_t i = 0; i < count; i++)
                mn_put_u32(sink, corners[i]);
        }
        a += segments ? columns : 0;
    }
}

static void put_share(float share, mn_sink *sink) {
    mn_put_u16(sink, (uint32_t)(f_clamp(share, 0, 1) * UINT16_MAX + 0.5f));
}

static void write_ring(const mn_gltf *file, const mn_walk *walk, mn_sink *sink) {
    const mane_strands *strands = &file->job->strands;
    vec3 color = mn_color_at(file->job, walk->point);
    for (uint32_t k = 0; k < file->mesher.columns; k++) {
        mn_put_vec3(sink, mn_ring_vertex(&file->mesher, &walk->ring, k));
        put_share(color.x, sink);
        put_share(color.y, sink);
        put_share(color.z, sink);
        put_share(strands->opacities ? strands->opacities[walk->point] : 1, sink);
        if (file->is_surface) {
            mn_put_vec3(sink, mn_ring_normal(&file->mesher, &walk->ring, k));
            mn_put_f32(sink, (float)k / (float)(file->mesher.columns - 1));
            mn_put_f32(sink, mn_along(walk));
        }
        if (file->has_root_uvs) { // In glTF, V runs down a picture.
            mn_put_f32(sink, strands->root_uvs[walk->ring.strand].x);
            mn_put_f32(sink, 1 - strands->root_uvs[walk->ring.strand].y);
        }
    }
}

// The times; then, of the table of each target's weight at each time, where the ones are; and they.
static void write_keys(const mn_gltf *file, mn_sink *sink) {
    for (uint32_t frame = 0; frame <= file->targets; frame++)
        mn_put_f32(sink, mn_key_time(file, frame));
    for (uint32_t target = 0; target < file->targets; target++)
        mn_put_u32(sink, (target + 1) * file->targets + target);
    for (uint32_t target = 0; target < file->targets; target++)
        mn_put_f32(sink, 1);
}

mane_status mn_write_gltf_buffer(mn_gltf *file, mn_sink *sink) {
    const mane_labels *labels = &file->job->labels;
    MN_TRY(mn_seek_frame(file->job, 0));
    for (uint32_t i = 0; i < labels->object_count; i++)
        write_indices(file, &labels->objects[i], sink);
    for (uint32_t i = 0; i < labels->object_count; i++)
        for (mn_walk walk = mn_start_walk(&file->mesher, i); !sink->failed && mn_next_ring(&walk);)
            write_ring(file, &walk, sink);
    box bounds;
    for (uint32_t i = 0; i < labels->object_count; i++)
        for (uint32_t frame = 1; file->meshes[i].vertices && frame <= file->targets; frame++)
            MN_TRY(mn_write_morph(&file->morpher, i, frame, sink, &bounds));
    if (file->targets)
        write_keys(file, sink);
    return MANE_OK;
}
