// USD, as text: a linear BasisCurves prim for each object.
#include "base/error.h"
#include "formats/formats.h"
#include "formats/look.h"
#include "formats/text.h"

// In order of what they have a value for: the object, each strand, then each point.
typedef enum field {
    EXTENT,
    ONE_WIDTH,
    ONE_COLOR,
    COUNTS,
    ROOT_UVS,
    IDS,
    GROUP_IDS,
    GUIDES,
    POINTS,
    WIDTHS,
    COLORS,
    OPACITIES,
    WETNESS,
    FIELD_COUNT
} field;

typedef struct attribute {
    const char *declaration, *interpolation;
    bool is_present, changes;
} attribute;

// To a thousandth of a frame, which a float could not keep to.
static void put_time_code(const mn_export *job, uint32_t frame, mn_sink *sink) {
    double code = (job->def.start + mn_time_since_start(job, frame)) * job->def.fps;
    unsigned long long thousandths = (unsigned long long)(fabs(code) * 1000 + 0.5);
    mn_print(sink, "%s%llu", code < 0 && thousandths ? "-" : "", thousandths / 1000);
    unsigned part = thousandths % 1000;
    if (part)
        mn_print(sink, ".%u%u%u", part / 100, part / 10 % 10, part % 10);
}

static void put_tuple(vec3 value, mn_sink *sink) {
    mn_print(sink, "(%g, %g, %g)", value.x, value.y, value.z);
}

static void put_extent(const mn_export *job, mn_extent points, mn_sink *sink) {
    float widest = 0;
    for (uint32_t i = points.first; i < points.end; i++)
        widest = f_max(widest, mn_width_at(job, i));
    box bounds = box_of(job->strands.points + points.first, points.end - points.first);
    bounds = box_padded(bounds, widest / 2);
    put_tuple(bounds.low, sink);
    mn_print(sink, ", ");
    put_tuple(bounds.high, sink);
}

// A curve needs two points, so a bare root has its one twice.
static uint32_t curve_points(const mn_export *job, uint32_t strand) {
    return u_max(mn_segment_count(&job->strands, strand) + 1, 2);
}

static void put_value(const mn_export *job, field which, uint32_t strand, uint32_t point,
                      mn_sink *sink) {
    const mane_strands *strands = &job->strands;
    const int32_t *const numbers[] = {job->labels.ids, job->labels.group_ids, job->labels.guides};
    switch (which) {
    case COUNTS:
        mn_print(sink, "%u", curve_points(job, strand));
        break;
    case ROOT_UVS:
        mn_print(sink, "(%g, %g)", strands->root_uvs[strand].x, strands->root_uvs[strand].y);
        break;
    case POINTS:
        put_tuple(strands->points[point], sink);
        break;
    case ONE_WIDTH:
    case WIDTHS:
        mn_print(sink, "%g", mn_width_at(job, point));
        break;
    case ONE_COLOR:
    case COLORS:
        put_tuple(mn_color_at(job, point), sink);
        break;
    case OPACITIES:
        mn_print(sink, "%g", strands->opacities[point]);
        break;
    case WETNESS:
        mn_print(sink, "%g", strands->wetness ? strands->wetness[point] : 0);
        break;
    default:
        mn_print(sink, "%d", numbers[which - IDS][strand]);
    }
}

static void put_array(const mn_export *job, const mane_object *object, field which, mn_sink *sink) {
    uint32_t strand_count = which == EXTENT ? 0 : which < COUNTS ? 1 : object->count;
    mn_put_u8(sink, '[');
    if (which == EXTENT)
        put_extent(job, mn_points_of(job, object), sink);
    for (uint32_t s = 0; s < strand_count && !sink->failed; s++) {
        uint32_t strand = object->first + s, count = which < POINTS ? 1 : curve_points(job, strand);
        const uint32_t *offsets = job->strands.offsets + strand;
        for (uint32_t i = 0; i < count; i++) {
            if (s || i)
                mn_print(sink, ", ");
            put_value(job, which, strand, u_min(offsets[0] + i, offsets[1] - 1), sink);
        }
    }
    mn_put_u8(sink, ']');
}

static mane_status write_attribute(mn_export *job, const mane_object *object, field which,
                                   const attribute *about, mn_sink *sink) {
    mn_print(sink, "        %s", about->declaration);
    if (!about->changes) {
        mn_print(sink, " = ");
        put_array(job, object, which, sink);
    }
    if (about->interpolation)
        mn_print(sink, " (interpolation = \"%s\")", about->interpolation);
    mn_put_u8(sink, '\n');
    if (!about->changes)
        return MANE_OK;
    mn_print(sink, "        %s.timeSamples = {\n", about->declaration);
    for (uint32_t frame = 0; frame < job->def.frame_count && !sink->failed; frame++) {
        MN_TRY(mn_seek_frame(job, frame));
        mn_print(sink, "            ");
        put_time_code(job, frame, sink);
        mn_print(sink, ": ");
        put_array(job, object, which, sink);
        mn_print(sink, ",\n");
    }
    mn_print(sink, "        }\n");
    return mn_seek_frame(job, 0);
}

static void write_header(const mn_export *job, mn_sink *sink) {
    mn_print(sink,
             "#usda 1.0\n(\n    doc = \"Written by Mane\"\n    defaultPrim = \"Groom\"\n"
             "    metersPerUnit = %g\n    upAxis = \"%s\"\n",
             job->def.unit, job->def.z_up ? "Z" : "Y");
    if (job->def.frame_count > 1) {
        mn_print(sink,
                 "    timeCodesPerSecond = %g\n    framesPerSecond = %g\n    startTimeCode = ",
                 job->def.fps, job->def.fps);
        put_time_code(job, 0, sink);
        mn_print(sink, "\n    endTimeCode = ");
        put_time_code(job, job->def.frame_count - 1, sink);
        mn_put_u8(sink, '\n');
    }
    mn_print(sink, ")\n\ndef Xform \"Groom\"\n{\n");
}

// A prim's name must be ASCII before USD 24.03, so one that was not is also given as it is shown.
static void start_prim(const mn_export *job, const mn_naming *naming, uint32_t object,
                       mn_sink *sink) {
    static const mn_naming as_shown = {" !#$%&'()*+,-./:;<=>?@[]^`{|}~", .unicode = true};
    mn_name name = mn_name_of(job, naming, object), shown = mn_name_of(job, &as_shown, object);
    bool is_ascii = true;
    for (const char *c = shown.text; *c; c++)
        is_ascii &= (uint8_t)*c < 0x80;
    mn_print(sink, "    def BasisCurves \"%s\"", name.text);
    if (!is_ascii)
        mn_print(sink, " (displayName = \"%s\")", shown.text);
    mn_print(sink, "\n    {\n        uniform token type = \"linear\"\n");
}

mane_status mn_write_usd(mn_export *job, mn_sink *sink) {
    mn_naming naming = {.also = "", .letter_first = true};
    MN_TRY(mn_plan_names(job, &naming));
    const mane_strands *has = &job->strands;
    const mane_labels *labels = &job->labels;
    mn_changes changes = job->changes;
    bool moves = job->def.frame_count > 1, is_cut = changes.offsets;
    const char *widths = "float[] widths", *colors = "color3f[] primvars:displayColor";
    const attribute attributes[FIELD_COUNT] = {
        [EXTENT] = {"float3[] extent", NULL, true, moves},
        [ONE_WIDTH] = {widths, "constant", !has->widths, false},
        [ONE_COLOR] = {colors, "constant", !mn_is_colored(job), false},
        [COUNTS] = {"int[] curveVertexCounts", NULL, true, is_cut},
        [ROOT_UVS] = {"float2[] primvars:groom_root_uv", "uniform", has->root_uvs, false},
        [IDS] = {"int[] primvars:groom_id", "uniform", labels->ids, false},
        [GROUP_IDS] = {"int[] primvars:groom_group_id", "uniform", labels->group_ids, false},
        [GUIDES] = {"int[] primvars:groom_guide", "uniform", labels->guides, false},
        [POINTS] = {"point3f[] points", NULL, true, moves},
        [WIDTHS] = {widths, "vertex", has->widths, is_cut || changes.widths},
        [COLORS] = {colors, "vertex", mn_is_colored(job), is_cut || changes.colors},
        [OPACITIES] = {"float[] primvars:displayOpacity", "vertex", has->opacities,
                       is_cut || changes.opacities},
        [WETNESS] = {"float[] primvars:wetness", "vertex", job->is_wet, changes.wetness}};
    write_header(job, sink);
    for (uint32_t i = 0; i < labels->object_count && !sink->failed; i++) {
        start_prim(job, &naming, i, sink);
        for (field which = EXTENT; which < FIELD_COUNT; which++)
            if (attributes[which].is_present)
                MN_TRY(write_attribute(job, &labels->objects[i], which, &attributes[which], sink));
        mn_print(sink, "    }\n");
    }
    mn_print(sink, "}\n");
    return MANE_OK;
}
