// Lights drops, eight at a time, and projects each as a streak.
#include "render/frame.h"
#include "render/shadow_lookup.h"

#define WATER_DENSITY 1000.0f
// A drop that stands for more than this many grows wider, and no denser.
#define DENSEST 2.0f
// If they are finer than this radius, they also spread into a puff: up to PUFF times as wide.
#define MIST 4e-4f
#define PUFF 16.0f
// The radiance of a drop's disc, on average, for a unit of irradiance: off its skin, and through it
// from any side. Both are more than in nature, where a drop lit from the front can hardly be seen.
#define REFLECTED 0.06f
#define REFRACTED 0.025f

// A bright spot on a drop. All the lamps share it, each pulling it its own way by its brightness.
typedef struct gleam {
    wv radiance, place; // the place is in radii from the centre, times `weight`
    wf weight;
} gleam;

WIDE void add_to_gleam(gleam *g, wv radiance, wv place) {
    wf weight = wf_add(radiance.x, wf_add(radiance.y, radiance.z));
    *g = (gleam){wv_add(g->radiance, radiance), wv_step(g->place, place, weight),
                 wf_add(g->weight, weight)};
}

// A lamp glints off the side that faces it. It also shines through, mostly straight on, and the
// lens brings that out on the other side.
WIDE void light_drops(const mn_frame *frame, wv point, gleam gleams[2]) {
    wv to_viewer = toward_camera(&frame->scene.camera, point);
    gleams[0] = gleams[1] = (gleam){wv_zero(), wv_zero(), wf_splat(1e-20f)};
    for (uint32_t i = 0; i < frame->scene.lamp_count; i++) {
        const mn_shadow *shadow = &frame->shadows.lamps[i];
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_meshes.z = wf_offset(on_meshes.z, -2);
        wv on_hair = on_grid(&shadow->hair.grid, point);
        on_hair.z = wf_offset(on_hair.z, -2);
        wf open = wf_mul(past_meshes(&shadow->meshes, on_meshes),
                         wf_decay(fibres_before(&shadow->hair, on_hair)));
        beam light = beam_at(&frame->scene, &frame->scene.lamps[i], point);
        wv arriving = wv_scale(light.irradiance, open);
        wf behind = wf_square(wf_scale(wf_rest(wv_dot(light.toward, to_viewer)), 0.5f));
        wf through = wf_offset(wf_scale(wf_mul(behind, wf_square(behind)), 0.6f), REFRACTED);
        add_to_gleam(&gleams[0], wv_scale(arriving, wf_splat(REFLECTED)),
                     wv_unit(wv_add(light.toward, to_viewer)));
        add_to_gleam(&gleams[1], wv_scale(arriving, through),
                     wv_scale(light.toward, wf_splat(-0.6f)));
    }
}

// In pixels, but for the depth.
static vec3 project(const mn_camera *camera, vec3 point) {
    vec3 view = mn_to_view(camera, point);
    float scale = camera->focal / f_max(view.z, camera->near);
    return v3(view.x * scale + camera->center.x, view.y * scale + camera->center.y, view.z);
}

static mn_patch shape_streak(mn_streak *s, const mn_scene *scene, const mane_drop *drop) {
    const mn_camera *camera = &scene->camera;
    vec3 head = project(camera, drop->position);
    vec3 tail = project(camera, v3_step(drop->position, drop->velocity, -scene->water.shutter));
    vec3 middle = v3_lerp(tail, head, 0.5f), run = v3_sub(head, tail);
    // By its front, so that a drop shows on the skin that it runs down.
    float nearest = f_min(head.z, tail.z) - drop->radius;
    float own_mass = WATER_DENSITY * 4 / 3 * PI_F * drop->radius * drop->radius * drop->radius;
    if (nearest <= camera->near || own_mass < 1e-24f)
        return MN_NO_PATCH;
    float several = f_max(drop->mass / own_mass, 1), length = sqrtf(run.x * run.x + run.y * run.y);
    vec3 heading = v3_unit(v3(run.x, run.y, 0));
    *s = (mn_streak){.x = middle.x,
                     .y = middle.y,
                     .depth = middle.z - drop->radius,
                     .deepening = run.z,
                     .cosine = heading.x,
                     .sine = heading.y,
                     .length = length,
                     .density = f_min(several, DENSEST)};
    s->radius = drop->radius * sqrtf(several / s->density) * camera->focal / middle.z;
    float mist = f_clamp(2 - 2 * drop->radius / MIST, 0, 1) * (1 - s->density / several);
    s->blur = 1 + PUFF * s->radius * mist * mist;
    float reach = mn_streak_reach(s), x = fabsf(run.x) / 2 + reach, y = fabsf(run.y) / 2 + reach;
    return mn_patch_under(scene, s->x - x, s->y - y, s->x + x, s->y + y, nearest);
}

static mn_gleam gleam_on(const mn_streak *s, const mn_camera *camera, vec3 radiance, vec3 place) {
    float x = v3_dot(place, camera->right) * s->radius, y = v3_dot(place, camera->down) * s->radius;
    // A slow drop keeps its light in one place, and would be a white dot.
    float gain = f_lerp(0.12f, 1, s->length / (s->length + 16 * s->radius + 1e-9f));
    return (mn_gleam){v3_scale(radiance, gain * s->density * PI_F * s->radius * s->radius),
                      x * s->cosine + y * s->sine, y * s->cosine - x * s->sine};
}

static vec3 lane_of(float lanes[3][LANES], uint32_t i) {
    return v3(lanes[0][i], lanes[1][i], lanes[2][i]);
}

WIDE void place_eight(const mn_frame *frame, uint32_t first, uint32_t count) {
    const mn_scene *scene = &frame->scene;
    const mane_drop *drops = scene->water.drops + first;
    wf lanes = wf_min(wf_lane_index(), wf_splat((float)count - 1));
    gleam gleams[2];
    light_drops(frame, wv_gather(&drops->position, wi_truncate(wf_scale(lanes, sizeof *drops))),
                gleams);
    float radiances[2][3][LANES], places[2][3][LANES];
    for (int k = 0; k < 2; k++) {
        wv_store(radiances[k], gleams[k].radiance);
        wv_store(places[k], wv_scale(gleams[k].place, wf_inverse(gleams[k].weight)));
    }
    for (uint32_t i = 0; i < count; i++) {
        mn_streak *s = &frame->streaks[first + i];
        frame->patches[frame->curves.vertex_count + first + i] = shape_streak(s, scene, &drops[i]);
        for (int k = 0; k < 2; k++)
            s->gleams[k] =
                gleam_on(s, &scene->camera, lane_of(radiances[k], i), lane_of(places[k], i));
    }
}

void MN_WIDE(mn_place_drops)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_frame *frame = context;
    uint32_t end = u_min((item + 1) * MN_DROP_BATCH, frame->scene.water.drop_count);
    for (uint32_t first = item * MN_DROP_BATCH; first < end; first += LANES)
        place_eight(frame, first, u_min(end - first, LANES));
}
