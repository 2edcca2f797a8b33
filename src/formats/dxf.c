// AutoCAD's DXF, release 12: the last that needs no handles, blocks or dictionaries. A line with a
// group code comes before each value.
#include "base/error.h"
#include "formats/formats.h"
#include "formats/look.h"
#include "formats/rings.h"
#include "formats/text.h"

#include <stdio.h>

enum { LONGEST_NAME = 31, MOST_ROWS = 256 };
enum { POLYLINE_3D = 8, POLYGON_MESH = 16, CLOSED_ROWS = 32, LINE_VERTEX = 32, MESH_VERTEX = 64 };

// In capitals. A long one is cut, and kept apart by a $, which no other has, and its number.
static mn_name layer_of(const mn_export *job, const mn_naming *naming, uint32_t object) {
    enum { KEPT = LONGEST_NAME - sizeof "$99999" + 1 };
    mn_name name = mn_name_of(job, naming, object);
    if (strlen(name.text) > LONGEST_NAME)
        (void)snprintf(name.text + KEPT, sizeof name.text - KEPT, "$%u", object);
    for (char *c = name.text; *c; c++)
        *c = (char)(*c >= 'a' ? *c - 'a' + 'A' : *c);
    return name;
}

// AutoCAD's palette has, from 10 on, 24 hues in five shades, each full and pale; then six greys.
static uint32_t palette_color(const mn_export *job, mn_extent points) {
    vec3 c = v3_min(mn_srgb_of(mn_mean_color(job, points)), v3_splat(1));
    float high = v3_largest(c), range = high - f_min(c.x, f_min(c.y, c.z));
    if (range <= high / 4)
        return 250 + (uint32_t)f_max(6.25f * high - 0.75f, 0);
    float sixths = high == c.x   ? 6 + (c.y - c.z) / range
                   : high == c.y ? 2 + (c.z - c.x) / range
                                 : 4 + (c.x - c.y) / range;
    uint32_t shade = (high < 0.82f) + (high < 0.57f) + (high < 0.4f) + (high < 0.22f);
    return 10 + (uint32_t)(4 * sixths + 0.5f) % 24 * 10 + 2 * shade + (range < 0.75f * high);
}

static void write_tables(const mn_export *job, const mn_naming *naming, mn_sink *sink) {
    mn_print(sink,
             "999\nWritten by Mane, in units of %g m with %s up\n"
             "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n0\nENDSEC\n"
             "0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n"
             "0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n"
             "0\nTABLE\n2\nLAYER\n70\n%u\n",
             job->def.unit, job->def.z_up ? "Z" : "Y", u_min(job->labels.object_count, INT16_MAX));
    for (uint32_t i = 0; i < job->labels.object_count && !sink->failed; i++) {
        mn_name layer = layer_of(job, naming, i);
        mn_print(sink, "0\nLAYER\n2\n%s\n70\n0\n62\n%u\n6\nCONTINUOUS\n", layer.text,
                 palette_color(job, mn_points_of(job, &job->labels.objects[i])));
    }
    mn_print(sink, "0\nENDTAB\n0\nENDSEC\n");
}

static void start_entity(const char *type, const char *layer, vec3 at, mn_sink *sink) {
    mn_print(sink, "0\n%s\n8\n%s\n10\n%g\n20\n%g\n30\n%g\n", type, layer, at.x, at.y, at.z);
}

static void color_entity(const mn_walk *walk, mn_sink *sink) {
    const mn_export *job = walk->mesher->job;
    const uint32_t *offsets = job->strands.offsets + walk->ring.strand;
    if (mn_is_colored(job))
        mn_print(sink, "62\n%u\n", palette_color(job, (mn_extent){offsets[0], offsets[1]}));
}

// From the present ring to the tip, or as far as one mesh may go. It stops on its last ring.
static void write_polyline(mn_walk *walk, const char *layer, mn_sink *sink) {
    uint32_t corners = walk->mesher->corners, rows = walk->ring.joint_count - walk->ring.joint;
    start_entity("POLYLINE", layer, v3_splat(0), sink);
    color_entity(walk, sink);
    if (corners == 1) {
        mn_print(sink, "66\n1\n70\n%d\n", POLYLINE_3D);
    } else {
        rows = u_min(rows, MOST_ROWS);
        mn_print(sink, "66\n1\n70\n%d\n71\n%u\n72\n%u\n",
                 POLYGON_MESH | (corners > 2 ? CLOSED_ROWS : 0), rows, corners);
    }
    do {
        for (uint32_t k = 0; k < corners; k++) {
            start_entity("VERTEX", layer, mn_ring_vertex(walk->mesher, &walk->ring, k), sink);
            mn_print(sink, "70\n%d\n", corners == 1 ? LINE_VERTEX : MESH_VERTEX);
        }
    } while (--rows && mn_next_ring(walk));
    mn_print(sink, "0\nSEQEND\n8\n%s\n", layer);
}

mane_status mn_write_dxf(mn_export *job, mn_sink *sink) {
    mn_naming naming = {.also = "-"};
    MN_TRY(mn_plan_names(job, &naming));
    mn_mesher mesher;
    mn_start_mesher(&mesher, job);
    bool as_lines = job->def.kind == MANE_CURVES;
    job->losses &= as_lines ? ~LOSS(BARE_ROOTS) : ~0u;
    write_tables(job, &naming, sink);
    mn_print(sink, "0\nSECTION\n2\nENTITIES\n");
    for (uint32_t i = 0; i < job->labels.object_count; i++) {
        mn_name layer = layer_of(job, &naming, i);
        mn_walk walk = mn_start_walk(&mesher, i);
        walk.visits_bare_roots = as_lines;
        while (!sink->failed && mn_next_ring(&walk)) {
            if (walk.ring.joint_count == 1) {
                start_entity("POINT", layer.text, walk.ring.center, sink);
                color_entity(&walk, sink);
            }
            while (walk.ring.joint + 1 < walk.ring.joint_count)
                write_polyline(&walk, layer.text, sink);
        }
    }
    mn_print(sink, "0\nENDSEC\n0\nEOF\n");
    return MANE_OK;
}
