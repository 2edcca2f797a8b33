// Lights a curve as a fibre, eight neighbouring vertices at a time.
#include "render/quirks.h"
#include "render/skylight.h"

// Eight probes of the sky do for a stretch of a curve: so many segments of its strand, since a curl
// has many and turns in and out of the light, and at most so many vertices.
enum { STRETCH_SEGMENTS = 20, LONGEST_STRETCH = 128 };

// Probes the sky at eight of the `count` vertices from `start`, evenly spread.
static skylight probe_sky(const mn_frame *frame, const strand *s, uint32_t start, uint32_t count) {
    const mn_curves *curves = s->curves;
    uint32_t first = s->curve->first + start;
    wf places = wf_round(wf_scale(wf_lane_index(), ((float)count - 1) / (LANES - 1)));
    wv point = position_at(curves, first, places);
    wf last = wf_splat((float)(s->curve->count - start) - 1);
    wv after = position_at(curves, first, wf_min(wf_offset(places, 1), last));
    wv before = position_at(curves, first, wf_positive(wf_offset(places, -1)));
    wf joint = wf_pick(curves->joint + first, places);
    medium m = medium_of(absorption_at(s, wf_offset(places, (float)start), joint),
                         wetting_at(s, joint).darkening);
    return skylight_at(frame, s->curve->seed % 2, point, wv_unit(wv_sub(after, before)),
                       toward_camera(&frame->scene.camera, point), &m);
}

// The values at `places`, from 0 to 7, between eight probes.
WIDE wf between_probes(wf probes, wf places) {
    float values[LANES];
    wf_store(values, probes);
    wf lower = wf_min(wf_floor(places), wf_splat(LANES - 2));
    return wf_lerp(wf_pick(values, lower), wf_pick(values + 1, lower), wf_sub(places, lower));
}

static wv lamplight(const mn_frame *frame, const fibre *f, wv point, wf width, wf buried,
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
        a.blur = frame->scene.lamps[i].spread * frame->scene.lamps[i].spread;
        wf fibres = wf_mul(fibres_before(&shadow->hair, on_hair), exposure);
        wv scattered = scattering(f, &m, &a, fibres, buried);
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
                              between_probes(sky.buried, places), exposure);
        store_lights(&frame->lights[vertex], wv_add(ambient, direct), wf_zero(), wf_zero());
    }
}

void MN_WIDE(mn_light_fibre)(const mn_frame *frame, const mn_curve *curve) {
    strand s = strand_of(frame, curve);
    quirks q = quirks_of(curve);
    uint32_t segments = mn_segment_count(&curve->hair->strands, curve->strand);
    uint32_t stretches = (segments + STRETCH_SEGMENTS - 1) / STRETCH_SEGMENTS;
    uint32_t stretch = (curve->count / LANES + stretches - 1) / stretches * LANES;
    stretch = u_min(stretch, LONGEST_STRETCH);
    for (uint32_t start = 0; start < curve->count; start += stretch)
        light_stretch(frame, &s, &q, start, u_min(curve->count - start, stretch));
}
