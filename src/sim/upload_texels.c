// The texels of an upload's arrays, as place.frag and curve.glsl read them.
#include "sim/upload.h"

#include <string.h>

enum { WISP_WIDTHS = 12 }; // strands whose roots are this near vary together

static char *put(char *to, const void *from, size_t size) {
    memcpy(to, from, size);
    return to + size;
}

static char *put_texel(char *to, vec3 xyz, float w) {
    return put(to, (float[]){xyz.x, xyz.y, xyz.z, w}, 4 * sizeof(float));
}

static uint32_t twelve_bits_of(vec3 place) {
    uint32_t words[3], seed = 0;
    memcpy(words, &place, sizeof words);
    for (int i = 0; i < 3; i++)
        seed = (seed ^ seed >> 15 ^ words[i] ^ words[i] >> 16) * 0x9e3779b1u;
    return seed >> 20;
}

// By the root, so that a strand keeps its variation whatever its place in the order. The top half
// is shared by a wisp of neighbours.
static float seed_of(const mane_upload *upload, uint32_t strand) {
    const vec3 *rest = upload->hair ? upload->strands.points : upload->def.rest_points;
    vec3 root = rest ? rest[upload->strands.offsets[strand]] : v3((float)strand, 0, 0);
    float wisp = f_max(WISP_WIDTHS * upload->def.width, 1e-9f);
    vec3 cell = v3(floorf(root.x / wisp), floorf(root.y / wisp), floorf(root.z / wisp));
    return (float)(twelve_bits_of(cell) << 12 | twelve_bits_of(root));
}

static char *put_leads(char *to, const mane_upload *upload, const mane_lead *lead) {
    for (int k = 0; k < 3; k++) {
        uint32_t guide = lead->guides[k];
        const mane_span *span = &upload->spans[upload->hair->guides.strands[guide]];
        vec3 xyz = v3((float)upload->firsts[guide], (float)span->segments, lead->weights[k]);
        to = put_texel(to, xyz, span->length);
    }
    return to;
}

// Writes the texels of the strand that is drawn at `place`, whose points there start at `first`.
static char *put_strand(char *to, const mane_upload *upload, mane_upload_array array,
                        uint32_t place, uint32_t first) {
    const mane_strands *strands = &upload->strands;
    uint32_t strand = upload->chosen[place].index, root = strands->offsets[strand];
    size_t count = mn_segment_count(strands, strand) + 1;
    const vec3 *points = strands->points + root;
    switch (array) {
    case MANE_UPLOAD_STRANDS: {
        vec3 xyz = v3((float)first, (float)(count - 1), mn_strand_length(strands, strand));
        return put_texel(to, xyz, seed_of(upload, strand));
    }
    case MANE_UPLOAD_POINTS:
        for (size_t k = 0; k < count; k++)
            to = put_texel(to, points[k], 0);
        return to;
    case MANE_UPLOAD_WIDTHS:
        return put(to, strands->widths + root, count * sizeof(float));
    case MANE_UPLOAD_OPACITIES:
        return put(to, strands->opacities + root, count * sizeof(float));
    case MANE_UPLOAD_COLORS:
        return put(to, strands->colors + root, count * sizeof(vec3));
    case MANE_UPLOAD_PAINT:
        return put(to, strands->paint + root, count * sizeof(mane_rgba));
    case MANE_UPLOAD_GROOMED:
        for (size_t k = 0; k < count; k++)
            to = put_texel(to, v3_sub(points[k], *points), (float)place);
        return to;
    case MANE_UPLOAD_SPANS: {
        const mane_span *span = &upload->spans[strand];
        return put_texel(to, v3(span->reach, (float)span->segments, span->length), 0);
    }
    default:
        return put_leads(to, upload, &upload->leads[strand]);
    }
}

// These change in every frame, and so have a loop of their own.
static void put_roots(float *to, const mane_upload *upload) {
    for (uint32_t i = 0; i < upload->state.strand_count; i++, to += 8) {
        memcpy(to, &upload->roots[upload->chosen[i].index], sizeof(mane_root));
        to[7] = 0;
    }
}

mane_status mane_upload_read(const mane_upload *upload, mane_upload_array array, void *texels,
                             size_t capacity, mane_error *error) {
    MN_REQUIRE(upload, error);
    MN_REQUIRE(texels, error);
    MN_TRY(mn_check_range("array", array, 0, MANE_UPLOAD_COUNT - 1, error));
    if (!upload->measured || upload->revision != mane_hair_revision(upload->hair))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the upload needs an update");
    uint32_t bytes = upload->state.bytes[array];
    MN_TRY(mn_check_capacity("bytes", bytes, capacity, error));
    if (!bytes)
        return MANE_OK;
    if (array == MANE_UPLOAD_WET)
        return mane_hair_read_wet_guides(upload->hair, texels, upload->sway_count, error);
    if (array == MANE_UPLOAD_ROOTS) {
        put_roots(texels, upload);
        return MANE_OK;
    }
    if (array == MANE_UPLOAD_SWAY) {
        put(texels, upload->sway, bytes);
        return MANE_OK;
    }
    bool moving = array == MANE_UPLOAD_ROOTS && upload->hair->body->skin;
    uint32_t count = moving ? upload->state.strand_count : upload->count;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        texels = put_strand(texels, upload, array, i, first);
        first += mn_segment_count(&upload->strands, upload->chosen[i].index) + 1;
    }
    return MANE_OK;
}
