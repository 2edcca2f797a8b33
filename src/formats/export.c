// Checking what is to be written, and finding what it has.
#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/formats.h"

MN_DEFINE_DEFAULT(mane_export_def, mane_default_export_def, .frame_count = 1, .fps = 30, .sides = 5,
                  .width = 1e-4f, .color = MN_BROWN, .unit = 1)

const char *mane_loss_name(mane_loss loss) {
    static const char *const names[MANE_LOSS_COUNT] = {
        [MANE_LOSS_WIDTHS] = "widths",
        [MANE_LOSS_TAPER] = "widths that vary along a strand",
        [MANE_LOSS_OPACITIES] = "opacities",
        [MANE_LOSS_COLORS] = "colours",
        [MANE_LOSS_SHADES] = "colours that vary along a strand",
        [MANE_LOSS_PAINT] = "paint",
        [MANE_LOSS_ROOT_UVS] = "root UVs",
        [MANE_LOSS_OBJECTS] = "separate objects",
        [MANE_LOSS_IDS] = "ids, groups and guides",
        [MANE_LOSS_SPLINES] = "splines",
        [MANE_LOSS_POINT_COUNTS] = "these numbers of points",
        [MANE_LOSS_BARE_ROOTS] = "strands of one point",
        [MANE_LOSS_RECOLORING] = "colours that change in time",
        [MANE_LOSS_WETNESS] = "wetness",
        [MANE_LOSS_TIES] = "ties",
    };
    return (unsigned)loss < MANE_LOSS_COUNT ? names[loss] : NULL;
}

static mane_status check_times(const mane_export_def *def, mane_error *error) {
    for (uint32_t i = 0; def->times && i < def->frame_count; i++) {
        MN_TRY(mn_check_range("times", def->times[i], -1e9, 1e9, error));
        if (i && def->times[i] <= def->times[i - 1])
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "times must rise, and frame %u's does not",
                           i);
    }
    return MANE_OK;
}

static mane_status check_def(const mane_export_def *def, const mn_codec *codec, mane_error *error) {
    if (def->frame && !codec->animates)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a %s file holds no animation",
                       codec->extension);
    if (def->frame_count > MANE_MAX_FRAMES)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "there are %u frames, and the limit is %d",
                       def->frame_count, MANE_MAX_FRAMES);
    MN_TRY(mn_check_range("frame_count", def->frame_count, 1, def->frame ? MANE_MAX_FRAMES : 1,
                          error));
    MN_TRY(mn_check_range("start", def->start, -1e9, 1e9, error));
    MN_TRY(check_times(def, error));
    MN_TRY(mn_check_range("fps", def->fps, 1e-6, 1e6, error));
    MN_TRY(mn_check_range("the geometry's kind", def->kind, MANE_CURVES, MANE_TUBES, error));
    MN_TRY(mn_check_range("sides", def->sides, 3, MANE_MAX_TUBE_SIDES, error));
    MN_TRY(mn_check_range("width", def->width, 0, 1e6, error));
    MN_TRY(mn_check_range("unit", def->unit, 1e-9, 1e9, error));
    return mn_check_vector("color", def->color, 1e6, error);
}

static mane_status ask_for_frame(mn_export *job, uint32_t frame, const mane_strands **strands) {
    *strands = job->def.frame ? job->def.frame(job->def.context, frame) : job->def.strands;
    if (!*strands && job->def.frame)
        return MN_FAIL(job->error, MANE_ERROR_WRITE, "frame %u was not given", frame);
    MN_REQUIRE(*strands, job->error);
    return MANE_OK;
}

mane_status mn_seek_frame(mn_export *job, uint32_t frame) {
    const mane_strands *given;
    MN_TRY(ask_for_frame(job, frame, &given));
    return mn_take_def(&job->strands, given, "strands", job->error);
}

static mane_status take_labels(mn_export *job) {
    mane_labels *labels = &job->labels;
    *labels = mane_default_labels();
    MN_TRY(mn_take_def(labels, job->def.labels, "labels", job->error));
    if (!labels->object_count) {
        job->whole = (mane_object){.count = job->strands.count};
        labels->objects = &job->whole;
        labels->object_count = 1;
    }
    MN_REQUIRE(labels->objects, job->error);
    MN_TRY(mn_check_range("object_count", labels->object_count, 1, MANE_MAX_OBJECTS, job->error));
    uint64_t next = 0;
    for (const mane_object *o = labels->objects; o < labels->objects + labels->object_count; o++) {
        MN_TRY(mn_check_range("basis", o->basis, 0, MANE_BASIS_CATMULL_ROM, job->error));
        next = o->first == next && o->count ? next + o->count : UINT64_MAX / 2;
    }
    if (next != job->strands.count)
        return MN_FAIL(job->error, MANE_ERROR_ARGUMENT,
                       "the objects must hold all %u strands in order, and none may be empty",
                       job->strands.count);
    return MANE_OK;
}

// The losses that a format which held nothing would have.
static uint32_t all_that_is_in(const mane_strands *strands, const mane_labels *labels) {
    uint32_t has = (strands->widths ? LOSS(WIDTHS) : 0) | (strands->colors ? LOSS(COLORS) : 0) |
                   (strands->opacities ? LOSS(OPACITIES) : 0) |
                   (strands->wetness ? LOSS(WETNESS) : 0) | (strands->ties ? LOSS(TIES) : 0) |
                   (strands->root_uvs ? LOSS(ROOT_UVS) : 0) |
                   (labels->ids || labels->group_ids || labels->guides ? LOSS(IDS) : 0) |
                   (labels->object_count > 1 ? LOSS(OBJECTS) : 0);
    for (uint32_t i = 0; i < labels->object_count; i++)
        has |= labels->objects[i].basis != MANE_BASIS_LINEAR ? LOSS(SPLINES) : 0;
    for (uint32_t i = 0; i < strands->count; i++)
        has |= mn_segment_count(strands, i) ? 0 : LOSS(BARE_ROOTS);
    for (uint32_t i = 0; strands->paint && i < mn_point_count(strands); i++)
        has |= strands->paint[i].a ? LOSS(PAINT) : 0;
    return has;
}

typedef struct fingerprint {
    uint32_t count;
    mn_attributes has;
    uint64_t offsets, widths, opacities, colors, wetness;
} fingerprint;

static uint64_t digest_of(const void *array, size_t size) {
    return array ? digest_bytes(DIGEST_START, array, size) : 0;
}

static fingerprint fingerprint_of(const mane_strands *s) {
    size_t points = mn_point_count(s);
    mn_attributes has = mn_attributes_of(s);
    has.wetness = false; // It may come and go.
    return (fingerprint){s->count,
                         has,
                         digest_of(s->offsets, ((size_t)s->count + 1) * sizeof *s->offsets),
                         digest_of(s->widths, points * sizeof *s->widths),
                         digest_of(s->opacities, points * sizeof *s->opacities),
                         digest_of(s->colors, points * sizeof *s->colors) ^
                             digest_of(s->paint, points * sizeof *s->paint),
                         digest_of(s->wetness, points * sizeof *s->wetness)};
}

static mane_status check_frame(mn_export *job, uint32_t frame) {
    const mane_strands *given;
    MN_TRY(ask_for_frame(job, frame, &given));
    return mn_take_strands(&job->strands, given, job->error);
}

static mane_status survey_animation(mn_export *job) {
    fingerprint first = fingerprint_of(&job->strands);
    for (uint32_t frame = 1; frame < job->def.frame_count; frame++) {
        MN_TRY(check_frame(job, frame));
        fingerprint now = fingerprint_of(&job->strands);
        if (now.count != first.count || memcmp(&now.has, &first.has, sizeof now.has) != 0)
            return MN_FAIL(job->error, MANE_ERROR_ARGUMENT,
                           "frame %u has %u strands and the first has %u, or they have different "
                           "attributes, so each frame needs a file of its own",
                           frame, now.count, first.count);
        job->changes.offsets |= now.offsets != first.offsets;
        job->changes.widths |= now.widths != first.widths;
        job->changes.opacities |= now.opacities != first.opacities;
        job->changes.colors |= now.colors != first.colors;
        job->changes.wetness |= now.wetness != first.wetness;
        job->losses |= all_that_is_in(&job->strands, &job->labels);
    }
    job->losses |= job->changes.colors ? LOSS(RECOLORING) : 0;
    return mn_seek_frame(job, 0);
}

mane_status mane_export(const mane_export_def *def, const mane_writer *writer, uint32_t *losses,
                        mane_error *error) {
    mn_export job = {.def = mane_default_export_def(), .error = error};
    const mn_codec *codec;
    MN_TRY(mn_take_def(&job.def, def, "export_def", error));
    MN_TRY(mn_find_codec(job.def.format, &codec, error));
    MN_TRY(check_def(&job.def, codec, error));
    job.def.start = job.def.times ? job.def.times[0] : job.def.start;
    MN_TRY(mn_take_allocator(&job.def.allocator, &job.def.allocator, error));
    MN_REQUIRE(writer, error);
    MN_REQUIRE(writer->write, error);
    MN_TRY(check_frame(&job, 0));
    MN_TRY(take_labels(&job));
    job.losses = all_that_is_in(&job.strands, &job.labels);
    if (job.def.frame_count > 1)
        MN_TRY(survey_animation(&job));
    job.is_wet = job.losses & LOSS(WETNESS);
    job.losses &= ~codec->holds;

    mn_sink sink = {.writer = *writer};
    MN_TRY(codec->write(&job, &sink));
    MN_TRY(mn_sink_close(&sink, error));
    if (losses)
        *losses = job.losses;
    return MANE_OK;
}

mane_status mane_strands_write(const mane_strands *strands, mane_format format,
                               const mane_writer *writer, mane_error *error) {
    mane_export_def def = mane_default_export_def();
    def.format = format;
    def.strands = strands;
    return mane_export(&def, writer, NULL, error);
}
