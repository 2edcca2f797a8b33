// mane info: what a groom file holds, as stored, and what seems wrong with it.
#include "cli/input/options.h"
#include "cli/output/json.h"
#include "io/grooms.h"
#include "scene/assets/measures.h"
#include "scene/assets/placing.h"
#include "warnings.h"

enum { MOST_OBJECTS_SHOWN = 20 };

static const char *const basis_names[] = {"linear", "bezier", "bspline", "catmull_rom"};

struct summary {
    const mane_strands *strands;
    const mane_labels *labels;
    uint32_t fewest_points, most_points;
    double length, shortest, longest;
    box bounds;
    const char *attributes[9];
    size_t attribute_count;
    const struct unit *unit; // or NULL
    int up;                  // or NO_AXIS
    struct warnings warnings;
};

static void summarize(struct summary *summary, const mane_groom *groom) {
    const mane_strands *strands = summary->strands = mane_groom_strands(groom);
    const mane_labels *labels = summary->labels = mane_groom_labels(groom);
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t points = strands->offsets[i + 1] - strands->offsets[i];
        double length = strand_length(strands, i);
        summary->length += length;
        summary->shortest = i ? fmin(summary->shortest, length) : length;
        summary->longest = fmax(summary->longest, length);
        summary->fewest_points = i ? u_min(summary->fewest_points, points) : points;
        summary->most_points = u_max(summary->most_points, points);
    }
    summary->bounds = box_of(strands->points, point_count(strands));
    summary->unit = likely_unit(strands);
    summary->up = likely_up(strands);
    const void *arrays[] = {strands->widths,   strands->opacities, strands->colors,
                            strands->root_uvs, strands->paint,     labels->ids,
                            labels->group_ids, labels->guides,     strands->wetness};
    static const char *const names[] = {"width",          "opacity",     "color",
                                        "root_uv",        "paint",       "groom_id",
                                        "groom_group_id", "groom_guide", "wetness"};
    for (size_t i = 0; i < COUNT(arrays); i++)
        if (arrays[i])
            summary->attributes[summary->attribute_count++] = names[i];
}

static json_t *as_json(const struct summary *summary) {
    const mane_labels *labels = summary->labels;
    json_t *attributes = json_array(), *objects = json_array(), *warnings = json_array();
    for (size_t i = 0; i < summary->attribute_count; i++)
        json_array_append_new(attributes, json_string(summary->attributes[i]));
    for (uint32_t i = 0; i < labels->object_count; i++) {
        const mane_object *o = &labels->objects[i];
        json_array_append_new(objects,
                              json_pack("{so si ss}", "name", plain_text(o->name), "strands",
                                        (int)o->count, "basis", basis_names[o->basis]));
    }
    for (uint32_t i = 0; i < summary->warnings.count; i++) {
        const struct warning *w = &summary->warnings.items[i];
        json_array_append_new(warnings, json_pack("{ss si so ss}", "kind", w->kind, "strands",
                                                  (int)w->strands, "message",
                                                  plain_text(w->message), "option", w->option));
    }
    vec3 low = summary->bounds.low, high = summary->bounds.high;
    return json_pack("{si si sf s{sisi} s{sfsf} s{s[fff]s[fff]} so so si sf sf ss? ss? so}", //
                     "strands", (int)summary->strands->count,                                //
                     "points", (int)point_count(summary->strands),                           //
                     "length", summary->length,                                              //
                     "strand_points", "min", (int)summary->fewest_points,                    //
                     "max", (int)summary->most_points,                                       //
                     "strand_length", "min", summary->shortest, "max", summary->longest,     //
                     "bounds", "min", low.x, low.y, low.z, "max", high.x, high.y, high.z,    //
                     "attributes", attributes, "objects", objects,                           //
                     "frames", (int)labels->frame_count, "start", labels->start,             //
                     "end", labels->end,                                                     //
                     "likely_units", summary->unit ? summary->unit->symbol : NULL,           //
                     "likely_up", summary->up == NO_AXIS ? NULL : axis_names[summary->up],   //
                     "warnings", warnings);
}

static void print_labels(const mane_labels *labels) {
    for (uint32_t i = 0; i < u_min(labels->object_count, MOST_OBJECTS_SHOWN); i++) {
        const mane_object *object = &labels->objects[i];
        json_t *name = plain_text(object->name ? object->name : "(no name)");
        printf("%-12s%s (%u, %s)\n", i ? "" : "objects", json_string_value(name), object->count,
               basis_names[object->basis]);
        json_decref(name);
    }
    if (labels->object_count > MOST_OBJECTS_SHOWN)
        printf("            and %u more\n", labels->object_count - MOST_OBJECTS_SHOWN);
    if (labels->frame_count > 1)
        printf("frames      %u, from %g to %g s; the figures are of the first\n",
               labels->frame_count, labels->start, labels->end);
}

static void print_guesses(const struct summary *summary) {
    if (!summary->unit)
        puts("units       unclear: no usual unit makes it the size of a head; --scale gives one");
    else if (summary->unit->scale == 1)
        puts("units       likely metres");
    else
        printf("units       likely %s; --scale %g makes metres\n", summary->unit->name,
               summary->unit->scale);
    if (summary->up == NO_AXIS)
        puts("up          unclear: the hair hangs in no one direction; --up gives one");
    else if (summary->up == AXIS_Y)
        puts("up          likely y");
    else
        printf("up          likely %s; --up %s makes it y\n", axis_names[summary->up],
               axis_names[summary->up]);
}

static void print_summary(const struct summary *summary) {
    vec3 low = summary->bounds.low, high = summary->bounds.high;
    printf("strands     %u\n", summary->strands->count);
    printf("points      %u (%u to %u a strand)\n", point_count(summary->strands),
           summary->fewest_points, summary->most_points);
    printf("length      %g (%g to %g a strand), in the file's units\n", summary->length,
           summary->shortest, summary->longest);
    printf("bounds      [%g, %g, %g] to [%g, %g, %g]\n", low.x, low.y, low.z, high.x, high.y,
           high.z);
    printf("attributes ");
    for (size_t i = 0; i < summary->attribute_count; i++)
        printf(" %s", summary->attributes[i]);
    puts(summary->attribute_count ? "" : " none");
    print_labels(summary->labels);
    print_guesses(summary);
    for (uint32_t i = 0; i < summary->warnings.count; i++) {
        const struct warning *w = &summary->warnings.items[i];
        printf("warning     %u of the strands %s; mane convert %s mends that\n", w->strands,
               w->message, w->option);
    }
}

enum exit_status info_command(const struct options *options) {
    if (options->style)
        return info_style_command(options);
    if (!options->input)
        return info_head_command(options);
    if (options->settings.count || options->scale || options->up) {
        print_error("--set, --scale and --up are for info --head CHARACTER, with no groom");
        return EXIT_USAGE;
    }
    mane_groom *groom =
        groom_load(program_arena(), options->input, FIRST_FRAME, options->points, NULL);
    struct arena arena = new_arena();
    struct fitted_head head = {0};
    struct summary summary = {0};
    bool ok = groom && place_head_under(&arena, &head, options->head, groom) &&
              find_warnings(&summary.warnings, options->input, groom, &head, &arena);
    if (ok) {
        summarize(&summary, groom);
        if (options->json)
            ok = write_json(as_json(&summary), stdout);
        else
            print_summary(&summary);
    }

    arena_free(&arena);
    mane_groom_destroy(groom);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
