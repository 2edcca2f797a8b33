// mane convert: from any groom file to any other, mended on the way if that is asked for.
#include "cli/output/bake.h"
#include "cli/output/groom_export.h"
#include "cli/output/output_kinds.h"
#include "io/grooms.h"
#include "scene/assets/measures.h"
#include "scene/assets/placing.h"
#include "scene/assets/provenance.h"
#include "scene/base/text.h"
#include "warnings.h"

#include <stdlib.h>
#include <string.h>

struct conversion {
    const struct options *options;
    const char *in, *out;
    mane_groom *groom; // the frame in hand
    mane_groom *first; // the first that is converted, whose labels an animated file gets
    struct fitted_head head;
    struct frames frames;
    double start, fps;     // of the input
    const double *times;   // of its frames, if they are uneven
    uint32_t first_number; // that its first frame goes by
    mane_export_def def;
    uint32_t worth_telling;
    struct arena arena;
};

static bool check_usage(const struct options *options) {
    if (!options->target)
        return fail("convert needs a file to read and one to write, such as a.tfx b.abc");
    mane_format format = mane_format_of(options->target);
    if (format == MANE_FORMAT_UNKNOWN || format == MANE_FORMAT_MTL)
        return fail("%s: an output's name must end in " GROOMS_WRITTEN, options->target);
    return !options->snap || options->head || fail("--snap needs the --head to put the roots on");
}

static double time_of(const struct conversion *c, uint32_t frame) {
    uint32_t index = frame - c->first_number;
    return c->times ? c->times[index] : c->start + index / c->fps;
}

static bool load_frame(struct conversion *c, uint32_t frame) {
    if (c->groom != c->first)
        mane_groom_destroy(c->groom);
    c->groom = groom_load(program_arena(), c->in, time_of(c, frame), c->options->points, NULL);
    return c->groom;
}

static bool is_bald(const mane_groom *groom) {
    return point_count(mane_groom_strands(groom)) == mane_groom_strands(groom)->count;
}

// Other tools take their meshes and counts from the first frame, so that should have hair.
static bool load_first_frame(struct conversion *c) {
    uint32_t first = c->frames.first;
    bool may_skip = !c->options->has_frames && !is_bald(c->groom);
    while (load_frame(c, c->frames.first) && may_skip && is_bald(c->groom) &&
           c->frames.first < c->frames.last)
        c->frames.first++;
    if (c->frames.first > first)
        note("%s has no hair before frame %u, so %s starts there; --frames %u-%u keeps them all",
             c->in, c->frames.first, c->out, first, c->frames.last);
    return c->groom;
}

// Frames go by the numbers that they had in the tool that made them.
static bool choose_among_frames(struct conversion *c) {
    const struct options *options = c->options;
    const mane_labels *labels = mane_groom_labels(c->groom);
    bool is_still = labels->frame_count == 1;
    c->start = labels->start;
    c->fps = fps_of(labels);
    if (labels->times)
        c->times = memcpy(arena_allocate(&c->arena, labels->frame_count, sizeof *c->times),
                          labels->times, labels->frame_count * sizeof *c->times);
    c->first_number = (uint32_t)fmin(fmax(round(c->start * c->fps), 0), INT32_MAX);
    if (!choose_frames(&c->frames, c->first_number + labels->frame_count - 1, c->in, options))
        return false;
    if (c->frames.last < c->first_number)
        return fail("%s: --frames ends at %u, and the first frame is %u", c->in, c->frames.last,
                    c->first_number);
    c->frames.first = u_max(c->frames.first, c->first_number);
    if (frame_count(c->frames) > 1 && !is_numbered(c->out) && !is_animated(c->out)) {
        note("%s cannot hold animation, so it gets the last frame, %u; --frames N chooses another, "
             "and #### in its name gives them all",
             c->out, c->frames.last);
        c->frames.first = c->frames.last;
    }
    if (c->times && is_numbered(c->out))
        note("the frames of %s are unevenly spaced, so their numbers give only their order", c->in);
    if (!is_still && !load_first_frame(c))
        return false;
    c->first = c->groom;
    return frame_count(c->frames) == 1 || !(options->reverse || options->snap) ||
           fail("%s: --reverse and --snap judge one frame, and this has %u; choose one with "
                "--frames, or use --reverse-all",
                c->in, frame_count(c->frames));
}

static bool mend(struct conversion *c) {
    const struct options *options = c->options;
    mane_mend_def def = mane_default_mend_def();
    def.head = mesh_of(&c->head);
    def.reverse = options->reverse;
    def.reverse_all = options->reverse_all;
    def.snap = options->snap;
    def.drop_bare = options->drop_bare;
    mane_error error;
    return !((options->segments && mane_groom_resample(c->groom, options->segments, &error)) ||
             (options->repair && mane_groom_repair(c->groom, NULL, &error)) ||
             mane_groom_mend(c->groom, &def, &error)) ||
           fail_with(c->in, &error);
}

static bool is_answered(const struct warning *warning, const struct options *options) {
    return strcmp(warning->kind, "splines") == 0 || // The file says so, if it cannot hold them.
           (strcmp(warning->kind, "widths") == 0 && options->width > 0) ||
           (strcmp(warning->kind, "other_space") == 0 && (options->scale || options->up));
}

static bool note_what_is_left(struct conversion *c) {
    const struct options *options = c->options;
    const mane_strands *strands = mane_groom_strands(c->groom);
    const struct unit *unit = likely_unit(strands);
    int up = likely_up(strands);
    if (!options->scale && unit && unit->scale != 1)
        note("%s seems to be in %s, and keeps its size; --scale %g makes metres", c->in, unit->name,
             unit->scale);
    if (!options->up && up != NO_AXIS && up != AXIS_Y)
        note("%s seems to have %s up, and keeps its axes; --up %s makes that y", c->in,
             axis_names[up], axis_names[up]);
    struct warnings warnings;
    if (!find_warnings(&warnings, c->in, c->groom, &c->head, &c->arena))
        return false;
    for (const struct warning *w = warnings.items; w < warnings.items + warnings.count; w++)
        if (!is_answered(w, options))
            note("%u of the strands %s; %s mends that", w->strands, w->message, w->option);
    return true;
}

static bool place(struct conversion *c) {
    const struct options *options = c->options;
    double scale = 1;
    if (options->scale)
        parse_number(options->scale, &scale);
    int up = options->up ? find_word(axis_names, options->up) : AXIS_Y;
    affine first = to_metres((struct placement){.scale = (float)scale, .up = up});
    affine second = to_output_space(options->out_unit, options->out_z_up),
           both = affine_mul(&second, &first);
    float width =
        options->width > 0 ? options->width : hair_width_for(mane_groom_strands(c->groom));
    if (c->groom == c->first)
        c->def.width = width * (float)scale / options->out_unit;
    mane_error error;
    return !mane_groom_transform(c->groom, &both, &error) || fail_with(c->in, &error);
}

static bool prepare_frame(struct conversion *c, uint32_t frame) {
    bool is_first = frame == c->frames.first;
    return (is_first ? place_head_under(&c->arena, &c->head, c->options->head, c->groom)
                     : load_frame(c, frame)) &&
           mend(c) && (!is_first || note_what_is_left(c)) && place(c);
}

// --width and --color hold for every point, so that formats with no default of their own get them.
static mane_strands dress(const struct conversion *c, struct arena *arena) {
    mane_strands strands = *mane_groom_strands(c->groom);
    uint32_t count = point_count(&strands);
    float *widths = c->options->width > 0 ? arena_allocate(arena, count, sizeof *widths) : NULL;
    vec3 *colors = c->options->has_color && !strands.colors
                       ? arena_allocate(arena, count, sizeof *colors)
                       : NULL;
    for (uint32_t i = 0; widths && i < count; i++)
        widths[i] = c->def.width;
    for (uint32_t i = 0; colors && i < count; i++)
        colors[i] = c->options->color;
    strands.widths = widths ? widths : strands.widths;
    strands.colors = colors ? colors : strands.colors;
    return strands;
}

static bool write_frame(struct conversion *c, uint32_t frame, struct bake *bake) {
    struct arena arena = new_arena();
    mane_strands strands = dress(c, &arena);
    mane_export_def def = c->def;
    mane_labels labels = *mane_groom_labels(bake ? c->first : c->groom);
    const struct options *options = c->options;
    float unit = options->scale || options->out_unit != 1 ? options->out_unit : 0;
    int up = options->out_z_up ? AXIS_Z : options->up ? AXIS_Y : NO_AXIS;
    labels.description = describe_converted(labels.description, c->in, unit, up, &arena);
    def.labels = &labels;
    def.strands = &strands;
    def.fps = c->fps;
    def.start = time_of(c, bake ? c->frames.first : frame);
    def.times = bake && c->times ? c->times + (c->frames.first - c->first_number) : NULL;
    bool ok = bake ? bake_add(bake, &strands) &&
                         (frame < c->frames.last || bake_save(bake, def, &c->worth_telling))
                   : export_groom(name_for_frame(c->out, frame, &arena), def, &c->worth_telling);
    arena_free(&arena);
    return ok;
}

static bool convert_frames(struct conversion *c) {
    struct options to_check = *c->options;
    to_check.outputs.items = &c->out;
    to_check.outputs.count = 1;
    // The first frame loads the head, and so finds the last of the inputs.
    if (!prepare_frame(c, c->frames.first) || !prepare_files(&to_check, c->frames))
        return false;
    bool bakes = frame_count(c->frames) > 1 && !is_numbered(c->out);
    struct bake *bake = bakes ? bake_create(c->out) : NULL;
    bool ok = !bakes || bake;
    for (uint32_t frame = c->frames.first; ok && frame <= c->frames.last; frame++) {
        if (frame_count(c->frames) > 1)
            show_progress(frame - c->frames.first, frame_count(c->frames));
        ok = (frame == c->frames.first || prepare_frame(c, frame)) && write_frame(c, frame, bake);
    }
    clear_progress();
    bake_destroy(bake);
    return ok;
}

enum exit_status convert_command(const struct options *options) {
    if (!check_usage(options))
        return EXIT_USAGE;
    struct mapping salon = {0};
    struct conversion c = {
        .options = options,
        .in = options->input,
        .out = options->target,
        .groom = groom_load(program_arena(), options->input, FIRST_FRAME, options->points, &salon),
        .def = export_def_for(options->target, options),
        .worth_telling = UINT32_MAX,
        .arena = new_arena()};
    if (salon.data)
        note("%s holds a salon, of which only the strands are converted", c.in);
    unmap(&salon);
    if (options->has_shape && options->shape != MANE_CURVES && !holds_meshes(c.def.format))
        note("%s holds curves, and no ribbons or tubes", c.out);
    bool ok = c.groom && choose_among_frames(&c) && convert_frames(&c);
    if (ok)
        print_notes();
    if (c.groom != c.first)
        mane_groom_destroy(c.groom);
    mane_groom_destroy(c.first);

    arena_free(&c.arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
