#include "options.h"

#include "cli/output/movie.h"
#include "scene/base/text.h"
#include "scene/keys/scene.h"

#include "base/scalar.h"

#include <math.h>
#include <string.h>

static bool is_whole(double number, double low, double high) {
    return number >= low && number <= high && number == floor(number);
}

static bool take_output(struct options *options, const char *value) {
    options->outputs.items[options->outputs.count++] = value;
    return true;
}

static bool take_setting(struct options *options, const char *value) {
    options->settings.items[options->settings.count++] = value;
    return strchr(value, '=') && !strchr("=.[]", *value);
}

static bool take_report(struct options *options, const char *value) {
    options->report = value;
    return true;
}

static bool take_head(struct options *options, const char *value) {
    options->head = value;
    return true;
}

static bool take_fit_from(struct options *options, const char *value) {
    options->fit_from = value;
    return true;
}

static bool take_style(struct options *options, const char *value) {
    options->style = value;
    return true;
}

static bool take_animation(struct options *options, const char *value) {
    options->animation = value;
    return true;
}

static bool take_scale(struct options *options, const char *value) {
    double scale;
    options->scale = value;
    return parse_number(value, &scale) && scale > 0;
}

static bool take_up(struct options *options, const char *value) {
    options->up = value;
    return find_word(axis_names, value) >= 0;
}

static bool take_wind(struct options *options, const char *value) {
    options->has_wind = true;
    options->wind[1] = options->wind[2] = 0;
    return parse_number(value, options->wind) || parse_numbers(value, ',', options->wind, 3);
}

static bool take_frames(struct options *options, const char *value) {
    double ends[2];
    if (parse_number(value, ends))
        ends[1] = ends[0];
    else if (!parse_numbers(value, '-', ends, 2))
        return false;
    if (!is_whole(ends[0], 0, ends[1]) || !is_whole(ends[1], 0, UINT32_MAX))
        return false;
    options->has_frames = true;
    options->frames = (struct frames){(uint32_t)ends[0], (uint32_t)ends[1]};
    return true;
}

static bool take_whole(const char *value, uint32_t low, uint32_t high, uint32_t *whole) {
    double number;
    if (!parse_number(value, &number) || !is_whole(number, low, high))
        return false;
    *whole = (uint32_t)number;
    return true;
}

static bool take_threads(struct options *options, const char *value) {
    return take_whole(value, 1, MANE_MAX_THREADS, &options->threads);
}

static bool take_quality(struct options *options, const char *value) {
    return take_whole(value, 1, 100, &options->quality);
}

static bool take_loop(struct options *options, const char *value) {
    bool ok = !value || take_whole(value, 0, 1000, &options->left_out);
    options->loop = !value || options->left_out;
    return ok;
}

static bool take_segments(struct options *options, const char *value) {
    return take_whole(value, 1, MANE_MAX_STRAND_POINTS - 1, &options->segments);
}

static bool take_points(struct options *options, const char *value) {
    return take_whole(value, 1, MANE_MAX_STRAND_POINTS, &options->points);
}

static bool take_triangles(struct options *options, const char *value) {
    return take_whole(value, 100, 1000000, &options->triangles);
}

static bool take_levels(struct options *options, const char *value) {
    return take_whole(value, 1, MANE_MAX_CARD_LEVELS, &options->levels);
}

static bool take_atlas_size(struct options *options, const char *value) {
    return take_whole(value, 128, 8192, &options->atlas_size);
}

static bool take_bones(struct options *options, const char *value) {
    return options->has_bones = take_whole(value, 0, MANE_MAX_CHAIN_BONES, &options->bones);
}

static bool take_shape(struct options *options, mane_geometry_kind shape) {
    options->shape = shape;
    return options->has_shape = true;
}

static bool take_lines(struct options *options, const char *value) {
    return !value && take_shape(options, MANE_CURVES);
}

static bool take_ribbons(struct options *options, const char *value) {
    return !value && take_shape(options, MANE_RIBBONS);
}

static bool take_tubes(struct options *options, const char *value) {
    return take_whole(value, 3, MANE_MAX_TUBE_SIDES, &options->sides) &&
           take_shape(options, MANE_TUBES);
}

static bool take_width(struct options *options, const char *value) {
    double width;
    if (!parse_number(value, &width) || width < 1e-12 || width > 1e6)
        return false;
    options->width = (float)width;
    return true;
}

static bool take_color(struct options *options, const char *value) {
    return options->has_color = parse_color(value, &options->color);
}

static bool take_out_units(struct options *options, const char *value) {
    int index = find_word((const char *const[]){"m", "cm", "mm", NULL}, value);
    options->out_unit = index == 1 ? 0.01f : index == 2 ? 0.001f : 1;
    return index >= 0;
}

static bool take_out_up(struct options *options, const char *value) {
    int axis = find_word(axis_names, value);
    options->out_z_up = axis == AXIS_Z;
    return axis == AXIS_Y || axis == AXIS_Z;
}

static bool take_simd(struct options *options, const char *value) {
    // In the order of mane_simd.
    static const char *const names[] = {"best", "scalar", "sse2",   "avx2",
                                        "wasm", "neon",   "avx512", NULL};
    int index = find_word(names, value);
    options->simd = index < 0 ? MANE_SIMD_BEST : (mane_simd)index;
    return index >= 0 && mane_simd_supported(options->simd);
}

#define FLAG(member) .flag = offsetof(struct options, member)

static const struct option {
    const char *name;
    bool (*take)(struct options *options, const char *value);
    const char *wants; // NULL for a flag
    size_t flag;       // the bool that is set, if there is no `take`
} known[] = {
    {"-o", take_output, .wants = "a file's name"},
    {"--output", take_output, .wants = "a file's name"},
    {"--report", take_report, .wants = "a file's name"},
    {"--head", take_head, .wants = "a mesh file's name"},
    {"--fit", FLAG(fit)},
    {"--fit-from", take_fit_from, .wants = "a mesh file's name"},
    {"--style", take_style, .wants = "a style's name, such as long"},
    {"--animation", take_animation, .wants = "a clip's name or number"},
    {"--set", take_setting, .wants = "KEY=VALUE, such as hair.0.hold=0.5"},
    {"--scale", take_scale, .wants = "the metres in one unit of the file, such as 0.01"},
    {"--up", take_up, .wants = "x, y, z, -x, -y or -z"},
    {"--wind", take_wind, .wants = "a speed in m/s, such as 2.5, or X,Y,Z"},
    {"--frames", take_frames, .wants = "a frame or a range of them, such as 10-20"},
    {"--threads", take_threads, .wants = "a whole number from 1 to 256"},
    {"--quality", take_quality, .wants = "a whole number from 1 to 100"},
    {"--loop", .take = take_loop},
    {"--simd", take_simd,
     .wants = "whichever of scalar, sse2, avx2, avx512 and neon this processor has"},
    {"--segments", take_segments, .wants = "a whole number from 1 to 65535"},
    {"--points", take_points, .wants = "the points in each strand, up to 65536"},
    {"--width", take_width, .wants = "a width in the file's units, such as 0.0001"},
    {"--color", take_color, .wants = "a colour such as '#c04080'"},
    {"--out-units", take_out_units, .wants = "m, cm or mm"},
    {"--out-up", take_out_up, .wants = "y or z"},
    {"--tubes", take_tubes, .wants = "the number of sides, from 3 to 64"},
    {"--triangles", take_triangles, .wants = "a whole number from 100 to 1000000"},
    {"--levels", take_levels, .wants = "a whole number from 1 to 4"},
    {"--atlas-size", take_atlas_size, .wants = "its side in pixels, from 128 to 8192"},
    {"--bones", take_bones, .wants = "a whole number from 0 to 1024"},
    {"--hair-only", FLAG(hair_only)},
    {"--lines", .take = take_lines},
    {"--ribbons", .take = take_ribbons},
    {"--holdout", FLAG(holdout)},
    {"--json", FLAG(json)},
    {"--repair", FLAG(repair)},
    {"--reverse", FLAG(reverse)},
    {"--reverse-all", FLAG(reverse_all)},
    {"--drop-bare", FLAG(drop_bare)},
    {"--snap", FLAG(snap)},
};

static const struct option *find_option(const struct command *command, const char *name) {
    for (size_t i = 0; i < COUNT(known); i++)
        if (strcmp(known[i].name, name) == 0 && find_word(command->options, name) >= 0)
            return &known[i];
    if (command->takes_two_files && (strcmp(name, "-o") == 0 || strcmp(name, "--output") == 0)) {
        print_error("%s has no option %s; it takes its output as a second file", command->name,
                    name);
        return NULL;
    }
    const char *nearest = NULL;
    for (const char *const *other = command->options; *other; other++)
        nearest = nearer_name(name, nearest, *other);
    print_error("%s has no option %s; the nearest is %s, and mane --help lists them all",
                command->name, name, nearest);
    return NULL;
}

static bool is_number(const char *word) { return *word && !word[strspn(word, "0123456789")]; }

// Takes `--name`, `--name=value` or `--name value`, and leaves `*cursor` at the last word used.
static bool take_option(struct options *options, const struct command *command, char ***cursor,
                        struct arena *arena) {
    const char *word = **cursor;
    size_t length = strcspn(word, "=");
    const struct option *option =
        find_option(command, arena_print(arena, "%.*s", (int)length, word));
    if (!option)
        return false;
    const char *value = word[length] ? word + length + 1 : NULL;
    const char *next = (*cursor)[1];
    if (!value && next && (option->wants || (option->take == take_loop && is_number(next))))
        value = *++*cursor;
    if (option->wants && (!value || !*value))
        return fail("%s needs %s", option->name, option->wants);
    if (!option->take)
        *((bool *)options + option->flag) = true;
    return (option->take ? option->take(options, value) : !value) ||
           fail("%s takes %s, not \"%s\"", option->name, option->wants ? option->wants : "no value",
                value);
}

// With --loop, a range of frames is the whole shot, and no longer a part of it to write.
static bool take_looped_frames(struct options *options) {
    struct frames frames = options->frames;
    if (!options->loop || !options->has_frames || frames.first == frames.last)
        return true;
    options->has_frames = false;
    options->looped = (struct frames){frames.first + options->left_out, frames.last};
    return options->left_out < frames.last - frames.first ||
           fail("--loop %u leaves under two of the frames %u-%u", options->left_out, frames.first,
                frames.last);
}

bool options_read(struct options *options, const struct command *command, char **arguments,
                  struct arena *arena) {
    size_t count = 0;
    while (arguments[count])
        count++;
    *options = (struct options){
        .command = command->name,
        .arguments = arguments,
        .outputs.items = arena_allocate(arena, count, sizeof(const char *)),
        .settings.items = arena_allocate(arena, count, sizeof(const char *)),
        .threads = mane_default_world_def().threads,
        .quality = DEFAULT_QUALITY,
        .out_unit = 1,
    };
    bool options_ended = false;
    for (char **word = arguments; *word; word++) {
        if (options_ended || **word != '-') {
            if (options->target)
                return fail("%s takes two files, and got %s as a third", command->name, *word);
            if (options->input && !command->takes_two_files)
                return fail("%s takes one file, and got both %s and %s", command->name,
                            options->input, *word);
            *(options->input ? &options->target : &options->input) = *word;
        } else if (strcmp(*word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            options->help = true;
            return true;
        } else if (!take_option(options, command, &word, arena)) {
            return false;
        }
    }
    if (!take_looped_frames(options))
        return false;
    return options->input || options->style || (command->takes_head_alone && options->head) ||
           fail("%s needs %s; mane --help has examples", command->name, command->input);
}

bool choose_frames(struct frames *frames, uint32_t last, const char *subject,
                   const struct options *options) {
    struct frames asked = options->has_frames ? options->frames : (struct frames){0, last};
    if (asked.first > last)
        return fail("%s: --frames starts at %u, and the last frame is %u", subject, asked.first,
                    last);
    if (asked.last > last)
        note("the last frame is %u, so --frames stops there", last);
    *frames = (struct frames){asked.first, u_min(asked.last, last)};
    return true;
}
