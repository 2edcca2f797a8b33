// Checking, counting and indexing geometry.
#include "base/error.h"
#include "geometry/sweep.h"
#include "groom/strands.h"

MN_DEFINE_DEFAULT(mane_geometry_def, mane_default_geometry_def, .kind = MANE_RIBBONS,
                  .subdivisions = 3, .sides = 5, .width = 2e-4f, .taper = 0.75f,
                  .taper_start = 0.875f, .camera = {0, 0, 1})
MN_DEFINE_DEFAULT(mane_geometry_buffers, mane_default_geometry_buffers, .indices = NULL)

typedef struct plan {
    mane_geometry_def def;
    mane_strands strands;
    uint32_t ring; // vertices for each point of a curve
    uint64_t vertices, indices;
} plan;

static mane_status check_def(const mane_geometry_def *def, mane_error *error) {
    MN_REQUIRE(def->strands, error);
    MN_TRY(mn_check_range("the geometry's kind", def->kind, MANE_CURVES, MANE_TUBES, error));
    MN_TRY(mn_check_range("subdivisions", def->subdivisions, 1, MANE_MAX_SUBDIVISIONS, error));
    MN_TRY(mn_check_range("sides", def->sides, 3, MANE_MAX_TUBE_SIDES, error));
    MN_TRY(mn_check_range("width", def->width, 0, 1e6, error));
    MN_TRY(mn_check_range("taper", def->taper, 0, 1, error));
    MN_TRY(mn_check_range("taper_start", def->taper_start, 0, 1, error));
    MN_TRY(mn_check_vector("camera", def->camera, 1e12, error));
    return def->orthographic ? mn_check_range("the length of the direction to the camera",
                                              v3_length(def->camera), 1e-9, 1e13, error)
                             : MANE_OK;
}

static mane_status make_plan(plan *made, const mane_geometry_def *def, mane_error *error) {
    *made = (plan){.def = mane_default_geometry_def()};
    MN_TRY(mn_take_def(&made->def, def, "geometry_def", error));
    def = &made->def;
    MN_TRY(check_def(def, error));
    MN_TRY(mn_take_strands(&made->strands, def->strands, error));
    made->def.strands = &made->strands;
    made->ring = def->kind == MANE_CURVES ? 1 : def->kind == MANE_RIBBONS ? 2 : def->sides + 1;
    for (uint32_t i = 0; i < made->strands.count; i++) {
        uint64_t pieces = (uint64_t)mn_segment_count(&made->strands, i) * def->subdivisions;
        made->vertices += pieces ? (pieces + 1) * made->ring : 0;
        made->indices += pieces * (made->ring == 1 ? 2 : 6 * (made->ring - 1));
    }
    if (made->vertices > UINT32_MAX || made->indices > SIZE_MAX / sizeof(uint32_t))
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "the geometry has %llu vertices, which is more than can be indexed",
                       (unsigned long long)made->vertices);
    return MANE_OK;
}

mane_status mane_geometry_count(const mane_geometry_def *def, size_t *vertices, size_t *indices,
                                mane_error *error) {
    plan counted;
    MN_TRY(make_plan(&counted, def, error));
    if (vertices)
        *vertices = (size_t)counted.vertices;
    if (indices)
        *indices = (size_t)counted.indices;
    return MANE_OK;
}

static mane_status check_capacity(const mane_geometry_buffers *buffers, const plan *wanted,
                                  mane_error *error) {
    const struct {
        const char *name;
        const mane_stream *stream;
        size_t floats;
    } streams[] = {{"the positions' stride", &buffers->positions, 3},
                   {"the normals' stride", &buffers->normals, 3},
                   {"the tangents' stride", &buffers->tangents, 3},
                   {"the UVs' stride", &buffers->uvs, 2},
                   {"the colours' stride", &buffers->colors, 4},
                   {"the widths' stride", &buffers->widths, 1}};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        if (!streams[i].stream->data)
            continue;
        MN_TRY(mn_check_range(streams[i].name, (double)streams[i].stream->stride,
                              (double)(streams[i].floats * sizeof(float)), 1e6, error));
        if (buffers->vertex_capacity < wanted->vertices)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the geometry has %zu vertices, and there is room for %zu",
                           (size_t)wanted->vertices, buffers->vertex_capacity);
    }
    if (buffers->indices && buffers->index_capacity < wanted->indices)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the geometry has %zu indices, and there is room for %zu",
                       (size_t)wanted->indices, buffers->index_capacity);
    return MANE_OK;
}

// Joins the ring that starts at vertex `a` to the next, and returns where the indices go on.
static uint32_t *join_rings(uint32_t *index, uint32_t a, uint32_t ring) {
    if (ring == 1) {
        *index++ = a;
        *index++ = a + 1;
    }
    for (uint32_t b = a + ring, end = b - 1; a < end; a++, b++) {
        const uint32_t corners[] = {a, a + 1, b + 1, a, b + 1, b};
        for (int i = 0; i < 6; i++)
            *index++ = corners[i];
    }
    return index;
}

mane_status mane_geometry_build(const mane_geometry_def *def, const mane_geometry_buffers *buffers,
                                mane_error *error) {
    plan wanted;
    MN_TRY(make_plan(&wanted, def, error));
    MN_REQUIRE(buffers, error);
    mane_geometry_buffers into = mane_default_geometry_buffers();
    MN_TRY(mn_take_def(&into, buffers, "geometry_buffers", error));
    MN_TRY(check_capacity(&into, &wanted, error));

    mn_section_fn *const sweeps[] = {[MANE_CURVES] = mn_sweep_curve,
                                     [MANE_RIBBONS] = mn_sweep_ribbon,
                                     [MANE_TUBES] = mn_sweep_tube};
    uint32_t vertex = 0, *index = into.indices;
    for (uint32_t strand = 0; strand < wanted.strands.count; strand++) {
        mn_tracer tracer = mn_trace(&wanted.def, strand);
        if (tracer.point_count == 1)
            continue;
        sweeps[wanted.def.kind](&tracer, &into, vertex);
        for (uint32_t i = 0; index && i + 1 < tracer.count; i++)
            index = join_rings(index, vertex + i * wanted.ring, wanted.ring);
        vertex += tracer.count * wanted.ring;
    }
    return MANE_OK;
}
