// The one colour that stands for all of a picture's hair.
#include "render/fibre.h"
#include "render/frame.h"

#include "groom/strands.h"

static vec3 mean_color(const mane_strands *strands) {
    double sum[3] = {0, 0, 0};
    uint32_t count = mn_point_count(strands);
    for (uint32_t i = 0; i < count; i++) {
        sum[0] += strands->colors[i].x;
        sum[1] += strands->colors[i].y;
        sum[2] += strands->colors[i].z;
    }
    return v3((float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count));
}

vec3 mn_mean_absorption(const mn_scene *scene) {
    vec3 sum = {0, 0, 0};
    float strands = 0;
    for (const mn_scene_hair *hair = scene->hair; hair < scene->hair + scene->hair_count; hair++) {
        mane_look look = hair->look;
        if (hair->strands.colors) {
            look.dyed = true;
            look.color = mean_color(&hair->strands);
        }
        wv absorption = mix_pigments(look_absorption(&look), tip_absorption(&look),
                                     wf_splat(hair->strands.colors ? 0 : look.tip_length / 2));
        sum = v3_step(sum, wv_lane(&absorption, 0),
                      (1 - look.grey) * (1 + look.wetness * look.wet_darkening) *
                          (float)hair->strands.count);
        strands += (float)hair->strands.count;
    }
    return v3_scale(sum, 1 / f_max(strands, 1));
}
