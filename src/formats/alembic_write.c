// Each object becomes a transform with curves under it. A block is written before the group that
// refers to it, so the header's reference to the root takes a first pass that only counts.
#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/formats.h"
#include "formats/murmur.h"
#include "formats/ogawa.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Arrays are written as they lie in memory."
#endif

#define XFORM "schema=AbcGeom_Xform_v3"
#define CURVES "schema=AbcGeom_Curve_v2;schemaBaseType=AbcGeom_GeomBase_v1"
#define PARAMETER(scope, meaning, extent, type)                                                    \
    "arrayExtent=1;geoScope=" scope meaning ";isGeomParam=true;podExtent=" extent ";podName=" type
#define FLOATS(scope) PARAMETER(scope, "", "1", "float32_t")
#define WHOLES PARAMETER("uni", "", "1", "int32_t")

enum { MOST_MEMBERS = 12, WIDTH_OF_FOUR = 2 };

typedef struct writer {
    mn_export *job;
    mn_sink *sink;
    mn_naming naming;
    const mane_object *object;
    uint64_t *references; // room for those of a property's samples, or of the top's children
    uint64_t *children;
    uint32_t *counts;   // room for one for each strand
    float *even_widths; // for strands that have none, one for each point of the largest frame
    float *dryness;     // as many zeros, for the dry frames of hair that gets wet
    double bounds[6];
    uint64_t digest; // of all the samples, names and times so far
} writer;

typedef struct sample {
    const void *at;
    size_t count; // of elements
} sample;

typedef struct property {
    const char *name, *metadata;
    uint32_t kind;
    mn_type type;
    uint32_t extent;
    sample still;             // unless there is
    sample (*now)(writer *w); // this, for the present frame
    bool changes;
    uint64_t group;
} property;

typedef struct compound {
    property members[MOST_MEMBERS];
    uint32_t count;
} compound;

static uint64_t put_group(mn_sink *sink, const uint64_t *references, size_t count) {
    uint64_t at = mn_sink_size(sink);
    mn_put_u64(sink, count);
    for (size_t i = 0; i < count; i++)
        mn_put_u64(sink, references[i]);
    return at;
}

static uint64_t start_data(mn_sink *sink, uint64_t size) {
    uint64_t at = mn_sink_size(sink);
    mn_put_u64(sink, size);
    return at | OGAWA_DATA;
}

// `small` has gathered less than its buffer holds.
static uint64_t put_gathered(mn_sink *sink, const mn_sink *small) {
    uint64_t at = start_data(sink, small->used);
    mn_put_bytes(sink, small->buffer, small->used);
    return at;
}

static void put_string(mn_sink *sink, const char *text) {
    mn_put_u32(sink, (uint32_t)strlen(text));
    mn_put_bytes(sink, text, strlen(text));
}

static void digest_text(writer *w, const char *text) {
    for (; *text; text++)
        w->digest = digest_bytes(w->digest, &(uint32_t){(uint8_t)*text}, sizeof(uint32_t));
}

static uint64_t put_sample(writer *w, const void *bytes, size_t size) {
    mn_sink *sink = w->sink;
    uint64_t at = start_data(sink, OGAWA_DIGEST_SIZE + (uint64_t)size), digest[2] = {0};
    if (sink->writer.write)
        murmur(bytes, size, digest);
    w->digest = digest_bytes(w->digest, digest, sizeof digest);
    mn_put_bytes(sink, digest, sizeof digest);
    mn_put_bytes(sink, bytes, size);
    return at;
}

static mane_status add(writer *w, compound *to, property p) {
    uint32_t frames = p.changes ? w->job->def.frame_count : 1;
    size_t used = 0;
    digest_text(w, p.name);
    for (uint32_t frame = 0; frame < frames && !w->sink->failed; frame++) {
        if (p.now)
            MN_TRY(mn_seek_frame(w->job, frame));
        sample s = p.now ? p.now(w) : p.still;
        w->references[used++] = put_sample(w, s.at, s.count * p.extent * mn_size_of(p.type));
        if (p.kind == OGAWA_ARRAY)
            w->references[used++] = OGAWA_DATA; // It has one dimension.
    }
    p.group = put_group(w->sink, w->references, used);
    to->members[to->count++] = p;
    return MANE_OK;
}

static property scalar(const char *name, mn_type type, uint32_t extent, const void *at) {
    return (property){name, "", OGAWA_SCALAR, type, extent, .still = {at, 1}};
}

static property array(const char *name, const char *metadata, mn_type type, uint32_t extent,
                      const void *at, size_t count) {
    return (property){name, metadata, OGAWA_ARRAY, type, extent, .still = {at, count}};
}

static property moving(property p, sample (*now)(writer *w), bool changes) {
    p.now = now;
    p.changes = changes;
    return p;
}

static void put_header(mn_sink *sink, const property *p, uint32_t frames) {
    uint32_t bits = p->kind | WIDTH_OF_FOUR << OGAWA_WIDTH_AT |
                    (*p->metadata ? (uint32_t)OGAWA_INLINE << OGAWA_METADATA_AT : 0);
    if (p->kind == OGAWA_COMPOUND) {
        mn_put_u32(sink, bits);
    } else {
        bits |= (uint32_t)p->type << OGAWA_TYPE_AT | p->extent << OGAWA_EXTENT_AT;
        mn_put_u32(sink,
                   bits | OGAWA_HAS_SAMPLING | (p->changes && frames > 1 ? 0 : OGAWA_CONSTANT));
        mn_put_u32(sink, frames);
        mn_put_u32(sink, 1);
    }
    put_string(sink, p->name);
    if (*p->metadata)
        put_string(sink, p->metadata);
}

static uint64_t put_compound(writer *w, const compound *c) {
    uint64_t references[MOST_MEMBERS + 1];
    mn_sink headers = {0};
    for (uint32_t i = 0; i < c->count; i++) {
        references[i] = c->members[i].group;
        put_header(&headers, &c->members[i], w->job->def.frame_count);
    }
    references[c->count] = put_gathered(w->sink, &headers);
    return put_group(w->sink, references, c->count + 1);
}

static void nest(writer *w, compound *to, const char *name, const char *metadata,
                 const compound *inner) {
    if (inner->count)
        to->members[to->count++] = (property){name, metadata, .group = put_compound(w, inner)};
}

static sample part_of(const writer *w, const void *array, size_t size) {
    mn_extent points = mn_points_of(w->job, w->object);
    return (sample){(const char *)array + points.first * size, points.end - points.first};
}

static sample points_now(writer *w) { return part_of(w, w->job->strands.points, sizeof(vec3)); }
static sample colors_now(writer *w) { return part_of(w, w->job->strands.colors, sizeof(vec3)); }

static sample widths_now(writer *w) {
    if (w->job->strands.widths)
        return part_of(w, w->job->strands.widths, sizeof(float));
    return (sample){w->even_widths, points_now(w).count};
}

static sample opacities_now(writer *w) {
    return part_of(w, w->job->strands.opacities, sizeof(float));
}

static sample wetness_now(writer *w) {
    const float *wetness = w->job->strands.wetness;
    return part_of(w, wetness ? wetness : w->dryness, sizeof(float));
}

static sample root_uvs_now(writer *w) {
    return (sample){w->job->strands.root_uvs + w->object->first, w->object->count};
}

static sample counts_now(writer *w) {
    for (uint32_t i = 0; i < w->object->count; i++)
        w->counts[i] = mn_segment_count(&w->job->strands, w->object->first + i) + 1;
    return (sample){w->counts, w->object->count};
}

static sample bounds_now(writer *w) {
    sample points = points_now(w);
    box b = box_of(points.at, w->sink->writer.write ? points.count : 0);
    memcpy(w->bounds, (double[]){b.low.x, b.low.y, b.low.z, b.high.x, b.high.y, b.high.z},
           sizeof w->bounds);
    return (sample){w->bounds, 1};
}

static sample weights_now(writer *w) { return (sample){w->object->weights, points_now(w).count}; }

static mane_status add_spline(writer *w, compound *geometry) {
    const mane_object *o = w->object;
    if ((o->knots || o->weights) && w->job->changes.offsets)
        return MN_FAIL(w->job->error, MANE_ERROR_ARGUMENT,
                       "the splines' numbers of points change, and their knots and weights cannot; "
                       "resample them, or give each frame a file of its own");
    uint8_t basis = (uint8_t)o->basis;
    const uint8_t kind[] = {o->orders ? 2 : o->basis == MANE_BASIS_LINEAR, o->closed, basis, basis};
    MN_TRY(add(w, geometry, scalar("curveBasisAndType", MN_U8, 4, kind)));
    if (o->orders)
        MN_TRY(add(w, geometry, array(".orders", "", MN_U8, 1, o->orders, o->count)));
    if (o->knots)
        MN_TRY(add(w, geometry, array(".knots", "", MN_F32, 1, o->knots, o->knot_count)));
    if (o->weights)
        MN_TRY(add(w, geometry, moving(array("w", "", MN_F32, 1, NULL, 0), weights_now, false)));
    return MANE_OK;
}

// By the names that Unreal looks for.
static mane_status add_attributes(writer *w, compound *to) {
    const mn_export *job = w->job;
    const char *const names[] = {"groom_id", "groom_group_id", "groom_guide"};
    const int32_t *const labels[] = {job->labels.ids, job->labels.group_ids, job->labels.guides};
    for (size_t i = 0; i < 3; i++)
        if (labels[i])
            MN_TRY(add(w, to,
                       array(names[i], WHOLES, MN_I32, 1, labels[i] + w->object->first,
                             w->object->count)));
    property uvs =
        array("groom_root_uv", PARAMETER("uni", ";interpretation=vector", "2", "float32_t"), MN_F32,
              2, NULL, 0);
    property colors =
        array("groom_color", PARAMETER("vtx", ";interpretation=rgb", "3", "float32_t"), MN_F32, 3,
              NULL, 0);
    property opacities = array("opacity", FLOATS("vtx"), MN_F32, 1, NULL, 0);
    if (job->strands.root_uvs)
        MN_TRY(add(w, to, moving(uvs, root_uvs_now, false)));
    if (job->strands.colors)
        MN_TRY(add(w, to, moving(colors, colors_now, job->changes.colors)));
    if (job->strands.opacities)
        MN_TRY(add(w, to, moving(opacities, opacities_now, job->changes.opacities)));
    property wetness = array("wetness", FLOATS("vtx"), MN_F32, 1, NULL, 0);
    if (job->is_wet)
        MN_TRY(add(w, to, moving(wetness, wetness_now, job->changes.wetness)));
    return MANE_OK;
}

static mane_status put_geometry(writer *w, compound *own) {
    const mn_export *job = w->job;
    compound geometry = {0}, attributes = {0};
    property bounds = scalar(".selfBnds", MN_F64, 6, NULL);
    bounds.metadata = "interpretation=box";
    property points = array("P", "geoScope=vtx;interpretation=point", MN_F32, 3, NULL, 0);
    property counts = array("nVertices", "", MN_I32, 1, NULL, 0);
    // Blender drops a width that is stored once for all the points.
    property widths = array("width", FLOATS("vtx"), MN_F32, 1, NULL, 0);
    bool widths_change = job->changes.widths || job->changes.offsets;
    MN_TRY(add(w, &geometry, moving(bounds, bounds_now, true)));
    MN_TRY(add(w, &geometry, moving(points, points_now, true)));
    MN_TRY(add(w, &geometry, moving(counts, counts_now, job->changes.offsets)));
    MN_TRY(add(w, &geometry, moving(widths, widths_now, widths_change)));
    MN_TRY(add_spline(w, &geometry));
    MN_TRY(add_attributes(w, &attributes));
    nest(w, &geometry, ".arbGeomParams", "", &attributes);
    nest(w, own, ".geom", CURVES, &geometry);
    return MANE_OK;
}

static mane_status put_transform(writer *w, compound *own) {
    static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    static const uint8_t inherits = 1, matrix = 0x30;
    static const int16_t major = 1, minor = 5;
    compound xform = {0}, version = {0};
    MN_TRY(add(w, &xform, scalar(".inherits", MN_BOOL, 1, &inherits)));
    MN_TRY(add(w, &xform, scalar(".ops", MN_U8, 1, &matrix)));
    MN_TRY(add(w, &xform, scalar(".vals", MN_F64, 16, identity)));
    MN_TRY(add(w, &version, scalar("groom_version_major", MN_I16, 1, &major)));
    MN_TRY(add(w, &version, scalar("groom_version_minor", MN_I16, 1, &minor)));
    nest(w, &xform, ".userProperties", "", &version);
    nest(w, own, ".xform", XFORM, &xform);
    return MANE_OK;
}

static void put_child(mn_sink *sink, mn_name name, const char *suffix, const char *metadata) {
    mn_put_u32(sink, (uint32_t)(strlen(name.text) + strlen(suffix)));
    mn_print(sink, "%s%s", name.text, suffix);
    mn_put_u8(sink, OGAWA_INLINE);
    put_string(sink, metadata);
}

// Readers take objects with equal hashes to be copies, within a file and between files.
static void put_hashes(const writer *w, mn_sink *sink) {
    for (uint64_t i = 0; i < OGAWA_HASHES_SIZE / 8; i++)
        mn_put_u64(sink, murmur_finish(w->digest + i));
}

// With its one child, or with none if `child` is 0.
static uint64_t put_object(writer *w, const compound *own, uint64_t child, mn_name name) {
    uint64_t references[3] = {put_compound(w, own), child};
    mn_sink headers = {0};
    if (child)
        put_child(&headers, name, "Shape", CURVES ";schemaObjTitle=AbcGeom_Curve_v2:.geom");
    digest_text(w, name.text);
    put_hashes(w, &headers);
    references[child ? 2 : 1] = put_gathered(w->sink, &headers);
    return put_group(w->sink, references, child ? 3 : 2);
}

static void put_top_headers(const writer *w, mn_sink *sink) {
    for (uint32_t i = 0; i < w->job->labels.object_count; i++)
        put_child(sink, mn_name_of(w->job, &w->naming, i), "",
                  XFORM ";schemaObjTitle=AbcGeom_Xform_v3:.xform");
    put_hashes(w, sink);
}

static mane_status put_top(writer *w, uint64_t *top) {
    uint32_t count = w->job->labels.object_count;
    for (uint32_t i = 0; i < count; i++) {
        w->object = &w->job->labels.objects[i];
        mn_name name = mn_name_of(w->job, &w->naming, i);
        compound curves = {0}, transform = {0};
        MN_TRY(put_geometry(w, &curves));
        MN_TRY(put_transform(w, &transform));
        w->children[i + 1] = put_object(w, &transform, put_object(w, &curves, 0, name), name);
    }
    mn_sink counted = {0};
    put_top_headers(w, &counted);
    w->children[count + 1] = start_data(w->sink, mn_sink_size(&counted));
    put_top_headers(w, w->sink);
    *top = put_group(w->sink, w->children, (size_t)count + 2);
    return MANE_OK;
}

static void put_sampling(mn_sink *sink, uint32_t samples, double cycle, const double *times,
                         uint32_t count) {
    mn_put_u32(sink, samples);
    mn_put_f64(sink, cycle);
    mn_put_u32(sink, count);
    mn_put_bytes(sink, times, count * sizeof *times);
}

// The first is the same in every archive.
static void put_samplings(mn_sink *sink, const mane_export_def *def) {
    put_sampling(sink, 1, 1, &(double){0}, 1);
    if (def->times)
        put_sampling(sink, def->frame_count, OGAWA_LIST_OF_TIMES, def->times, def->frame_count);
    else
        put_sampling(sink, def->frame_count, 1 / def->fps, &def->start, 1);
}

static void put_about(const writer *w, mn_sink *sink) {
    const char *text = w->job->labels.description;
    mn_print(sink, "FramesPerTimeUnit=%g;_ai_Application=Mane " MANE_VERSION "%s", w->job->def.fps,
             text ? ";_ai_Description=" : "");
    for (; text && *text; text++)
        mn_put_u8(sink, *text == ';' || *text == '=' ? '_' : (uint8_t)*text);
}

static mane_status put_archive(writer *w, uint64_t *root) {
    enum { LIBRARY_VERSION = 10803 }; // whose layout this is
    const mane_export_def *def = &w->job->def;
    mn_sink *sink = w->sink, about = {0}, counted = {0};
    mn_put_bytes(sink, "Ogawa\xff\x00\x01", 8);
    mn_put_u64(sink, *root);
    uint64_t parts[6] = {[5] = OGAWA_DATA};
    parts[0] = start_data(sink, 4);
    mn_put_u32(sink, 0);
    parts[1] = start_data(sink, 4);
    mn_put_u32(sink, LIBRARY_VERSION);
    w->digest = digest_bytes(DIGEST_START, (double[]){def->fps, def->start}, 2 * sizeof(double));
    if (def->times)
        w->digest = digest_bytes(w->digest, def->times, def->frame_count * sizeof *def->times);
    MN_TRY(put_top(w, &parts[2]));
    put_about(w, &about);
    parts[3] = start_data(sink, mn_sink_size(&about));
    put_about(w, sink);
    put_samplings(&counted, def);
    parts[4] = start_data(sink, mn_sink_size(&counted));
    put_samplings(sink, def);
    *root = put_group(sink, parts, 6);
    return MANE_OK;
}

static mane_status make_stand_ins(writer *w) {
    mn_export *job = w->job;
    uint32_t most = 0;
    for (uint32_t frame = 0; frame < (job->changes.offsets ? job->def.frame_count : 1); frame++) {
        MN_TRY(mn_seek_frame(job, frame));
        most = u_max(most, job->strands.offsets[job->strands.count]);
    }
    uint32_t width_count = job->strands.widths ? 0 : most;
    w->even_widths = MN_NEW(&job->def.allocator, float, width_count);
    w->dryness = MN_NEW(&job->def.allocator, float, job->changes.wetness ? most : 0);
    if (!w->even_widths || !w->dryness)
        return MN_OUT_OF_MEMORY(job->error);
    for (uint32_t i = 0; i < width_count; i++)
        w->even_widths[i] = job->def.width;
    return MANE_OK;
}

static mane_status put_twice(writer *w, mn_sink *sink) {
    uint64_t root = 0;
    MN_TRY(make_stand_ins(w));
    MN_TRY(mn_plan_names(w->job, &w->naming));
    MN_TRY(put_archive(w, &root));
    w->sink = sink;
    return put_archive(w, &root);
}

mane_status mn_write_alembic(mn_export *job, mn_sink *sink) {
    const mane_allocator *allocator = &job->def.allocator;
    mn_sink counted = {0};
    writer w = {job,
                &counted,
                {" !\"#$%&'()*+,-.:;<=>?@[\\]^`{|}~", .unicode = true},
                .references = MN_NEW(allocator, uint64_t, 2 * (size_t)job->def.frame_count),
                .children = MN_NEW(allocator, uint64_t, (size_t)job->labels.object_count + 2),
                .counts = MN_NEW(allocator, uint32_t, job->strands.count)};
    mane_status status =
        w.references && w.children && w.counts ? put_twice(&w, sink) : MN_OUT_OF_MEMORY(job->error);
    mn_release(allocator, w.references);
    mn_release(allocator, w.children);
    mn_release(allocator, w.counts);
    mn_release(allocator, w.even_widths);
    mn_release(allocator, w.dryness);
    return status;
}
