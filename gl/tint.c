// The little of pigment.glsl and fibre.glsl that is wanted once a frame, and not for each strand.
#include "gl/hair.h"
#include "gl/stage.h"

static float dye_root(float color) { return -logf(f_clamp(color, 1e-5f, 1)) / 4.4f; }

// The square root of an absorption.
static vec3 pigment_root(bool dyed, vec3 dye, float melanin, float redness) {
    if (dyed)
        return v3(dye_root(dye.x), dye_root(dye.y), dye_root(dye.z));
    vec3 a = v3_lerp(v3(0.506f, 0.841f, 1.653f), v3(0.343f, 0.733f, 1.924f), redness);
    a = v3_scale(a, -logf(f_max(1 - melanin, 1e-4f)));
    return v3(sqrtf(a.x), sqrtf(a.y), sqrtf(a.z));
}

static vec3 mean_absorption(const gl_hair *hair, mane_look look) {
    vec3 root = v3_lerp(pigment_root(look.dyed, look.color, look.melanin, look.redness),
                        pigment_root(look.tip_dyed, look.tip_color, look.tip_melanin, look.redness),
                        look.tip_length / 2);
    if (hair->own.textures[UNIT_COLORS])
        root = pigment_root(true, hair->mean_color, 0, 0);
    return v3_scale(v3_mul(root, root), 1 - look.grey);
}

// Some of the light that strays misses the surface, and so dies away as direct light does.
static float extinction_of(float absorption) {
    float crossing = expf(-1.85f * absorption), through = crossing * 0.925f * 0.925f;
    float returned = 0.075f * (1 + through * crossing);
    float absorbed = f_max(1 - through - returned, 0.01f), turned = through / 7 + 0.75f * returned;
    return f_lerp(1, sqrtf(absorbed * (absorbed + 2 * turned)), 0.7f);
}

vec3 gl_shadow_tint(const gl_scene *scene) {
    vec3 mean = {0, 0, 0};
    float strands = 0;
    for (uint32_t i = 0; i < scene->picture->hair_count; i++) {
        float count = (float)scene->hair[i]->state.strand_count;
        strands += count;
        mean = v3_lerp(mean, mean_absorption(scene->hair[i], gl_look_of(&scene->picture->hair[i])),
                       count / f_max(strands, 1));
    }
    return v3(extinction_of(mean.x), extinction_of(mean.y), extinction_of(mean.z));
}
