// Binary PLY, with a `strand` element for hair tools and edges for the rest.
#include "formats/formats.h"
#include "formats/text.h"

static uint32_t byte_of(float share) { return (uint32_t)(f_clamp(share, 0, 1) * 255 + 0.5f); }

// Most readers want bytes, so floats are for colours that bytes would change.
static bool are_bytes(const void *shares, size_t count) {
    for (const float *at = shares; at && count--; at++)
        if ((float)(byte_of(*at) / 255.0) != *at)
            return false;
    return true;
}

static void put_shares(mn_sink *sink, const void *shares, size_t count, bool as_bytes) {
    for (const float *at = shares; count--; at++)
        if (as_bytes)
            mn_put_u8(sink, byte_of(*at));
        else
            mn_put_f32(sink, *at);
}

static void put_header(const mane_strands *strands, const char *type, mn_sink *sink) {
    uint32_t points = mn_point_count(strands);
    mn_print(sink,
             "ply\nformat binary_little_endian 1.0\ncomment Written by Mane\nelement vertex %u\n"
             "property float x\nproperty float y\nproperty float z\n",
             points);
    if (strands->colors)
        mn_print(sink, "property %s red\nproperty %s green\nproperty %s blue\n", type, type, type);
    if (strands->opacities)
        mn_print(sink, "property %s alpha\n", type);
    if (strands->widths)
        mn_print(sink, "property float thickness\n");
    mn_print(sink, "element strand %u\nproperty ushort nsegs\n%s", strands->count,
             strands->root_uvs ? "property float u\nproperty float v\n" : "");
    mn_print(sink, "element edge %u\nproperty int vertex1\nproperty int vertex2\nend_header\n",
             points - strands->count);
}

mane_status mn_write_ply(mn_export *job, mn_sink *sink) {
    const mane_strands *strands = &job->strands;
    size_t points = mn_point_count(strands);
    bool as_bytes = are_bytes(strands->colors, 3 * points) && are_bytes(strands->opacities, points);
    put_header(strands, as_bytes ? "uchar" : "float", sink);
    for (size_t i = 0; i < points; i++) {
        mn_put_vec3(sink, strands->points[i]);
        if (strands->colors)
            put_shares(sink, &strands->colors[i], 3, as_bytes);
        if (strands->opacities)
            put_shares(sink, &strands->opacities[i], 1, as_bytes);
        if (strands->widths)
            mn_put_f32(sink, strands->widths[i]);
    }
    for (uint32_t i = 0; i < strands->count; i++) {
        mn_put_u16(sink, mn_segment_count(strands, i));
        if (strands->root_uvs)
            put_shares(sink, &strands->root_uvs[i], 2, false);
    }
    for (uint32_t strand = 0; strand < strands->count; strand++)
        for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++) {
            mn_put_u32(sink, i - 1);
            mn_put_u32(sink, i);
        }
    return MANE_OK;
}
