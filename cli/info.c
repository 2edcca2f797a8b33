// mane info: what a groom file holds, as stored.
#include "grooms.h"
#include "json.h"
#include "options.h"

struct summary {
    uint32_t fewest_points, most_points;
    double length, shortest, longest;
    box bounds;
    const char *attributes[4];
    size_t attribute_count;
};

static struct summary summarize(const mane_strands *strands) {
    struct summary summary = {0};
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t points = strands->offsets[i + 1] - strands->offsets[i];
        double length = strand_length(strands, i);
        summary.length += length;
        summary.shortest = i ? fmin(summary.shortest, length) : length;
        summary.longest = fmax(summary.longest, length);
        summary.fewest_points = i ? u_min(summary.fewest_points, points) : points;
        summary.most_points = u_max(summary.most_points, points);
    }
    if (strands->count)
        summary.bounds = box_of(strands->points, point_count(strands));
    const void *arrays[] = {strands->widths, strands->opacities, strands->colors,
                            strands->root_uvs};
    static const char *const names[] = {"width", "opacity", "color", "root_uv"};
    for (size_t i = 0; i < COUNT(arrays); i++)
        if (arrays[i])
            summary.attributes[summary.attribute_count++] = names[i];
    return summary;
}

static json_t *as_json(const mane_strands *strands, const struct summary *summary) {
    json_t *attributes = json_array();
    for (size_t i = 0; i < summary->attribute_count; i++)
        json_array_append_new(attributes, json_string(summary->attributes[i]));
    vec3 low = summary->bounds.low, high = summary->bounds.high;
    return json_pack("{si si sf s{sisi} s{sfsf} s{s[fff]s[fff]} so}",                     //
                     "strands", (int)strands->count, "points", (int)point_count(strands), //
                     "length", summary->length,                                           //
                     "strand_points", "min", (int)summary->fewest_points,                 //
                     "max", (int)summary->most_points,                                    //
                     "strand_length", "min", summary->shortest, "max", summary->longest,  //
                     "bounds", "min", low.x, low.y, low.z, "max", high.x, high.y, high.z, //
                     "attributes", attributes);
}

static void print_summary(const mane_strands *strands, const struct summary *summary) {
    vec3 low = summary->bounds.low, high = summary->bounds.high;
    printf("strands     %u\n", strands->count);
    printf("points      %u (%u to %u a strand)\n", point_count(strands), summary->fewest_points,
           summary->most_points);
    printf("length      %g (%g to %g a strand), in the file's units\n", summary->length,
           summary->shortest, summary->longest);
    printf("bounds      [%g, %g, %g] to [%g, %g, %g]\n", low.x, low.y, low.z, high.x, high.y,
           high.z);
    printf("attributes ");
    for (size_t i = 0; i < summary->attribute_count; i++)
        printf(" %s", summary->attributes[i]);
    puts(summary->attribute_count ? "" : " none");
}

enum exit_status info_command(const struct options *options) {
    mane_groom *groom = groom_load(options->input, NULL);
    if (!groom)
        return EXIT_FAILED;
    const mane_strands *strands = mane_groom_strands(groom);
    struct summary summary = summarize(strands);
    bool ok = true;
    if (options->json)
        ok = write_json(as_json(strands, &summary), stdout);
    else
        print_summary(strands, &summary);
    mane_groom_destroy(groom);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
