// Lights a curve as a fibre, eight neighbouring vertices at a time.
#include "render/strand.h"

// Ambient light changes slowly, so that eight probes do for a stretch of this many vertices.
enum { STRETCH = 128 };

// The light of a uniform sky at some points, as their fibres pass it on to the viewer.
typedef struct skylight {
    wv radiance;
    wf backing; // see scattering()
} skylight;

// How a fibre differs from its neighbours.
typedef struct quirks {
    float exposure; // a factor on the fibres before it: a map knows only their mean
    float variance, lean, shine, twist_rate, twist_phase;
} quirks;

static quirks quirks_of(const mn_curve *curve) {
    return (quirks){.exposure = f_max(1.15f + 2 * mn_curve_trait(curve, MN_SHADE), 0),
                    .variance = roughness_variance(curve->hair->look.roughness),
                    .lean = 0.3f * mn_curve_trait(curve, MN_TILT),
                    .shine = f_max(1 + 2 * mn_curve_trait(curve, MN_SHINE), 0),
                    .twist_rate = 30 * (1 + 0.8f * mn_curve_trait(curve, MN_TWIST)),
                    .twist_phase = 1 + mn_chance(curve->seed, MN_PHASE)};
}

// A wave along a curve, within ± the look's variation, with `rate` crests to a turn of the fibre.
WIDE wf wave_at(const mn_curve *curve, const quirks *q, uint32_t index, float rate) {
    float step = q->twist_rate * curve->length / ((float)curve->count - 1);
    wf turns = wf_scale(
        wf_offset(wf_scale(wf_offset(wf_lane_index(), (float)index), step), q->twist_phase), rate);
    wf wave = wf_offset(wf_scale(wf_abs(wf_sub(turns, wf_round(turns))), 4), -1);
    return wf_scale(wf_min(wave, wf_one()), curve->hair->look.variation);
}

// `index` counts from the curve's root.
WIDE fibre fibre_at(const strand *s, const quirks *q, uint32_t index) {
    const mn_curve *curve = s->curve;
    ptrdiff_t vertex = curve->first + index;
    float last = (float)curve->count - 1;
    wf indices = wf_offset(wf_lane_index(), (float)index);
    wv here = position_from(s->curves, vertex);
    wv before = wv_select(wf_less(wf_zero(), indices), position_from(s->curves, vertex - 1), here);
    wv after =
        wv_select(wf_less(indices, wf_splat(last)), position_from(s->curves, vertex + 1), here);

    // The fibre's oval section turns slowly, and its scales catch the light here and there.
    wf wave = wave_at(curve, q, index, 1);
    wf sparkle = wf_scale(wave_at(curve, q, index, 1.7f), 0.6f);
    wf joint = wf_load(s->curves->joint + vertex);
    return (fibre){.tangent = wv_unit(wv_sub(after, before)),
                   .absorption = absorption_at(s, indices, joint),
                   .variance = wf_splat(q->variance),
                   .tilt = wf_splat(CUTICLE_TILT),
                   .lean = wf_offset(wf_scale(wave, 0.1f), q->lean),
                   .shine = wf_scale(wf_offset(sparkle, 1), q->shine),
                   .glint = wf_offset(wave, 1),
                   .wet = wetting_at(s, joint)};
}

// Probes the sky at eight of the `count` vertices from `start`, evenly spread.
static skylight probe_sky(const mn_frame *frame, const strand *s, uint32_t start, uint32_t count) {
    const mn_curves *curves = s->curves;
    uint32_t first = s->curve->first + start;
    wf places = wf_round(wf_scale(wf_lane_index(), ((float)count - 1) / (LANES - 1)));
    wv point = position_at(curves, first, places);
    wv to_viewer = toward_camera(&frame->scene.camera, point);
    wf joint = wf_pick(curves->joint + first, places);
    medium m = medium_of(absorption_at(s, wf_offset(places, (float)start), joint),
                         wetting_at(s, joint).darkening);

    wv front = wv_zero(), behind = wv_zero();
    wf clear = wf_zero(), outside = wf_zero(), front_weight = wf_zero(), behind_weight = wf_zero();
    // Each strand looks in half of the directions, and its neighbours make up the rest.
    for (uint32_t i = s->curve->seed % 2; i < MN_SKY_DIRECTIONS; i += 2) {
        const mn_shadow *shadow = &frame->shadows.sky[i];
        wv on_hair = on_grid(&shadow->hair.grid, point);
        on_hair.z = wf_offset(on_hair.z, -0.25f);
        // These texels are coarse: centre the fade on the mesh, or light would leak inside it.
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_meshes.z = wf_offset(on_meshes.z, 0.5f);
        wf open = past_meshes(&shadow->meshes, on_meshes);
        wf fibres =
            wm_any(wf_less(wf_zero(), open)) ? fibres_before(&shadow->hair, on_hair) : wf_zero();
        wv arriving = wv_scale(wv_decay(m.extinction, fibres), open);
        // R and TRT gather light widely from the viewer's side, TT narrowly from the other.
        wf cosine = wv_dot(wv_splat(shadow->toward), to_viewer);
        wf facing = wf_offset(cosine, 1.25f), opposed = wf_square(wf_square(wf_rest(cosine)));
        front = wv_step(front, arriving, facing);
        outside = wf_add(outside, open);
        behind = wv_step(behind, arriving, opposed);
        clear = wf_step(clear, wf_mul(open, wf_decay(fibres)), opposed);
        front_weight = wf_add(front_weight, facing);
        behind_weight = wf_add(behind_weight, opposed);
    }
    front = wv_scale(front, wf_inverse(front_weight));
    behind = wv_scale(behind, wf_inverse(behind_weight));
    wf backing = wf_saturate(wf_rest(wf_div(clear, behind_weight)));
    // What stops the sky behind sends back some of the light from in front.
    behind = wv_add(behind, wv_mul(wv_mul(front, m.bulk), wv_sub(wv_grey(wf_one()), behind)));
    wv passed_on = wv_add(wv_mul(m.returned, front), wv_mul(m.through, behind));
    // Part of R glances off the fibre's sides, and so comes from behind as well.
    passed_on = wv_step(passed_on, wv_sub(behind, front),
                        wf_splat((MEAN_REFLECTANCE - HEAD_ON_REFLECTANCE) / 2));
    // What little reaches a point inside a mesh has leaked through the maps.
    passed_on = wv_scale(passed_on, wf_smooth(wf_scale(outside, 6.0f / MN_SKY_DIRECTIONS)));
    return (skylight){wv_mul(passed_on, wv_splat(frame->scene.ambient)), backing};
}

// The values at `places`, from 0 to 7, between eight probes.
WIDE wf between_probes(wf probes, wf places) {
    float values[LANES];
    wf_store(values, probes);
    wf lower = wf_min(wf_floor(places), wf_splat(LANES - 2));
    return wf_lerp(wf_pick(values, lower), wf_pick(values + 1, lower), wf_sub(places, lower));
}

static wv lamplight(const mn_frame *frame, const fibre *f, wv point, wf width, wf backing,
                    wf exposure) {
    wv to_viewer = toward_camera(&frame->scene.camera, point), radiance = wv_zero();
    medium m = medium_of(f->absorption, f->wet.darkening);
    for (uint32_t i = 0; i < frame->scene.lamp_count; i++) {
        const mn_shadow *shadow = &frame->shadows.lamps[i];
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_meshes.z = wf_offset(on_meshes.z, -1);
        wf open = past_meshes(&shadow->meshes, on_meshes);
        if (!wm_any(wf_less(wf_zero(), open)))
            continue;
        // Looking from a little nearer the light keeps a fibre out of its own shadow.
        wv on_hair = on_grid(&shadow->hair.grid, point);
        on_hair.z =
            wf_sub(on_hair.z, wf_offset(wf_scale(width, 1 / shadow->hair.grid.texel), 0.5f));
        beam light = beam_at(&frame->scene, &frame->scene.lamps[i], point);
        angles a = angles_of(f->tangent, light.toward, to_viewer);
        wf fibres = wf_mul(fibres_before(&shadow->hair, on_hair), exposure);
        wv scattered = scattering(f, &m, &a, fibres, backing);
        radiance = wv_step(radiance, wv_mul(scattered, light.irradiance), open);
    }
    return radiance;
}

static void light_stretch(const mn_frame *frame, const strand *s, const quirks *q, uint32_t start,
                          uint32_t count) {
    skylight sky = probe_sky(frame, s, start, count);
    for (uint32_t i = 0; i < count; i += LANES) {
        uint32_t vertex = s->curve->first + start + i;
        wf places =
            wf_scale(wf_offset(wf_lane_index(), (float)i), (LANES - 1) / ((float)count - 1));
        wv ambient = {between_probes(sky.radiance.x, places),
                      between_probes(sky.radiance.y, places),
                      between_probes(sky.radiance.z, places)};
        wv point = position_from(s->curves, vertex);
        fibre f = fibre_at(s, q, start + i);
        wf exposure = wf_scale(wf_offset(wave_at(s->curve, q, start + i, 2.7f), 1), q->exposure);
        wv direct = lamplight(frame, &f, point, wf_load(s->curves->width + vertex),
                              between_probes(sky.backing, places), exposure);
        store_lights(&frame->lights[vertex], wv_add(ambient, direct), wf_zero(), wf_zero());
    }
}

void MN_WIDE(mn_light_fibre)(const mn_frame *frame, const mn_curve *curve) {
    strand s = strand_of(frame, curve);
    quirks q = quirks_of(curve);
    for (uint32_t start = 0; start < curve->count; start += STRETCH)
        light_stretch(frame, &s, &q, start, u_min(curve->count - start, STRETCH));
}
