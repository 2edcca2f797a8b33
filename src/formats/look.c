#include "formats/look.h"

#include "geometry/paint.h"

vec3 mn_color_at(const mn_export *job, uint32_t point) {
    vec3 color = job->strands.colors ? job->strands.colors[point] : job->def.color;
    return job->strands.paint ? mn_painted(color, job->strands.paint[point]) : color;
}

vec3 mn_mean_color(const mn_export *job, mn_extent points) {
    double red = 0, green = 0, blue = 0, count = points.end - points.first;
    for (uint32_t i = points.first; i < points.end; i++) {
        vec3 color = mn_color_at(job, i);
        red += color.x;
        green += color.y;
        blue += color.z;
    }
    return v3((float)(red / count), (float)(green / count), (float)(blue / count));
}

static float encode(float light) {
    return light > 0.0031308f ? (float)(1.055 * mn_power(f_min(light, FLT_MAX), 1 / 2.4) - 0.055)
                              : 12.92f * f_max(light, 0);
}

static float decode(float value) {
    return value > 0.04045f ? (float)mn_power((f_min(value, 1e15f) + 0.055) / 1.055, 2.4)
                            : value / 12.92f;
}

vec3 mn_light_of(vec3 srgb) { return v3(decode(srgb.x), decode(srgb.y), decode(srgb.z)); }
vec3 mn_srgb_of(vec3 linear) { return v3(encode(linear.x), encode(linear.y), encode(linear.z)); }
