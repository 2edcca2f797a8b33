// Wavefront OBJ, and the MTL file of its materials. Bare roots are left out: Blender does not know
// the p record, and a vertex that nothing uses puts its colours out of step.
#include "base/error.h"
#include "formats/formats.h"
#include "formats/look.h"
#include "formats/rings.h"
#include "formats/text.h"

static const mn_naming obj_naming = {.also = "-.", .unicode = true};

// The name runs to the end of its line, which nothing in it may bring forward or put off.
static void name_material_file(const char *name, mn_sink *sink) {
    mn_print(sink, "mtllib ");
    for (const uint8_t *c = (const uint8_t *)name; *c; c++)
        mn_put_u8(sink, *c == '\\' ? '/' : *c < ' ' ? '_' : *c);
    mn_put_u8(sink, '\n');
}

// Blender takes these colours for sRGB, though it takes a material's for linear.
static void write_vertices(const mn_walk *walk, mn_sink *sink) {
    const mn_mesher *mesher = walk->mesher;
    bool is_colored = mn_is_colored(mesher->job);
    vec3 color = is_colored ? mn_srgb_of(mn_color_at(mesher->job, walk->point)) : v3_splat(0);
    for (uint32_t k = 0; k < mesher->corners; k++) {
        vec3 at = mn_ring_vertex(mesher, &walk->ring, k);
        mn_print(sink, "v %g %g %g", at.x, at.y, at.z);
        if (is_colored)
            mn_print(sink, " %g %g %g", color.x, color.y, color.z);
        mn_put_u8(sink, '\n');
    }
}

// `ring` counts those before it in the file.
static void write_surface(const mn_walk *walk, unsigned long long ring, mn_sink *sink) {
    const mn_mesher *mesher = walk->mesher;
    for (uint32_t k = 0; k < mesher->corners; k++) {
        vec3 normal = mn_ring_normal(mesher, &walk->ring, k);
        mn_print(sink, "vn %g %g %g\n", normal.x, normal.y, normal.z);
    }
    for (uint32_t k = 0; k < mesher->columns; k++)
        mn_print(sink, "vt %g %g\n", (double)k / (mesher->columns - 1), 1 - mn_along(walk));
    for (uint32_t k = 0; walk->ring.joint && k + 1 < mesher->columns; k++) {
        mn_put_u8(sink, 'f');
        for (uint32_t corner = 0; corner < 4; corner++) {
            uint32_t column = k + (corner == 1 || corner == 2);
            unsigned long long row = ring - (corner < 2);
            unsigned long long vertex = row * mesher->corners + column % mesher->corners + 1;
            mn_print(sink, " %llu/%llu/%llu", vertex, row * mesher->columns + column + 1, vertex);
        }
        mn_put_u8(sink, '\n');
    }
}

mane_status mn_write_obj(mn_export *job, mn_sink *sink) {
    mn_naming naming = obj_naming;
    MN_TRY(mn_plan_names(job, &naming));
    mn_mesher mesher;
    mn_start_mesher(&mesher, job);
    bool as_lines = job->def.kind == MANE_CURVES;
    mn_print(sink, "# Written by Mane\n");
    if (job->def.material_file)
        name_material_file(job->def.material_file, sink);
    unsigned long long rings = 0;
    for (uint32_t i = 0; i < job->labels.object_count; i++) {
        mn_extent points = mn_points_of(job, &job->labels.objects[i]);
        if (points.end - points.first == job->labels.objects[i].count)
            continue; // Blender would give its material to the next.
        mn_name name = mn_name_of(job, &naming, i);
        mn_print(sink, "o %s\n", name.text);
        if (job->def.material_file)
            mn_print(sink, "usemtl %s\n", name.text);
        if (!as_lines)
            mn_print(sink, "s 1\n");
        mn_walk walk = mn_start_walk(&mesher, i);
        for (; !sink->failed && mn_next_ring(&walk); rings++) {
            write_vertices(&walk, sink);
            if (!as_lines)
                write_surface(&walk, rings, sink);
            else if (walk.ring.joint)
                mn_print(sink, "l %llu %llu\n", rings, rings + 1);
        }
    }
    return MANE_OK;
}

mane_status mn_write_mtl(mn_export *job, mn_sink *sink) {
    mn_naming naming = obj_naming;
    MN_TRY(mn_plan_names(job, &naming));
    mn_print(sink, "# Written by Mane\n");
    for (uint32_t i = 0; i < job->labels.object_count && !sink->failed; i++) {
        mn_name name = mn_name_of(job, &naming, i);
        vec3 color = mn_mean_color(job, mn_points_of(job, &job->labels.objects[i]));
        mn_print(sink, "newmtl %s\nKd %g %g %g\nKs 0.2 0.2 0.2\nNs 250\nillum 2\n", name.text,
                 color.x, color.y, color.z);
    }
    return MANE_OK;
}
