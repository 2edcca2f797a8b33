#include "measures.h"

#include <mane/export.h>

double fps_of(const mane_labels *labels) {
    if (!(labels->end > labels->start))
        return mane_default_export_def().fps;
    double fps = fmin((labels->frame_count - 1) / (labels->end - labels->start), 1e6);
    return fabs(fps - round(fps)) < 1e-6 * fps ? round(fps) : fps;
}

bool has_real_colors(const mane_strands *strands) {
    for (uint32_t i = 0; strands->colors && i < point_count(strands); i++)
        if (v3_distance(strands->colors[i], v3_splat(strands->colors->x == 0 ? 0 : 1)) > 0)
            return true;
    return false;
}

bool has_real_widths(const mane_strands *strands) {
    double widths = 0, lengths = 0;
    for (uint32_t i = 0; strands->widths && i < strands->count; i++) {
        widths += strands->widths[(strands->offsets[i] + strands->offsets[i + 1]) / 2];
        lengths += strand_length(strands, i);
    }
    return widths > lengths / 1e5 && widths < lengths / 8;
}

bool has_real_opacities(const mane_strands *strands) {
    double sum = 0;
    for (uint32_t i = 0; strands->opacities && i < point_count(strands); i++)
        sum += strands->opacities[i];
    return sum > point_count(strands) / 100.0;
}

double strand_length(const mane_strands *strands, uint32_t strand) {
    double length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++) {
        vec3 a = strands->points[i - 1], b = strands->points[i];
        double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
        length += sqrt(x * x + y * y + z * z);
    }
    return length;
}

// Files keep bare roots as placeholders, wherever they like.
box box_of_roots(const mane_strands *strands) {
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        if (!is_bare(strands, i))
            roots = box_with(roots, strand_root(strands, i));
    return box_is_empty(roots) ? box_of(strands->points, point_count(strands)) : roots;
}
