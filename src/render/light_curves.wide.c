// Lights and projects curves, eight neighbouring vertices at a time.
#include "render/fibre.h"
#include "render/frame.h"
#include "render/shadow_lookup.h"

#include "groom/strands.h"

// Ambient light changes slowly, so that eight probes do for a stretch of this many vertices.
enum { STRETCH = 128 };

// What is the same all along a curve.
typedef struct strand {
    const mn_curves *curves;
    const mn_curve *curve;
    wv absorption;  // unless its points have colours
    float exposure; // a factor on the fibres before it: a map knows only their mean
    float pigment, variance, lean, shine, twist_rate, twist_phase;
} strand;

// The light of a uniform sky at some points, as their fibres pass it on to the viewer.
typedef struct skylight {
    wv radiance;
    wf backing; // see scattering()
} skylight;

static strand strand_of(const mn_curves *curves, const mn_curve *curve) {
    const mane_look *look = &curve->hair->look;
    float variation = f_max(look->variation, FLT_MIN);
    return (strand){.curves = curves,
                    .curve = curve,
                    .absorption = look_absorption(look),
                    .pigment = 1 + 0.6f * mn_curve_trait(curve, MN_PIGMENT),
                    .exposure = 1 + mn_curve_trait(curve, MN_SHADE),
                    .variance = roughness_variance(look->roughness),
                    .lean = 0.2f * mn_curve_trait(curve, MN_TILT),
                    .shine = 1 + mn_curve_trait(curve, MN_SHINE),
                    .twist_rate = 30 * (1 + 0.8f * mn_curve_trait(curve, MN_TWIST)),
                    .twist_phase = 1 + mn_curve_trait(curve, MN_PHASE) / variation};
}

WIDE wv absorption_at(const strand *s, wf joint) {
    const mane_strands *strands = &s->curve->hair->strands;
    wv absorption = s->absorption;
    if (strands->colors) {
        const vec3 *colors = &strands->colors[strands->offsets[s->curve->strand]];
        float last_span = (float)mn_segment_count(strands, s->curve->strand) - 1;
        wf point = wf_min(wf_floor(joint), wf_splat(last_span)), t = wf_sub(joint, point);
        wf channels[3];
        for (int k = 0; k < 3; k++) {
            wf place = wf_offset(wf_scale(point, 3), (float)k);
            channels[k] = dye_absorption(
                wf_lerp(wf_pick(&colors->x, place), wf_pick(&colors->x, wf_offset(place, 3)), t));
        }
        absorption = (wv){channels[0], channels[1], channels[2]};
    }
    return wv_scale(absorption, wf_splat(s->pigment));
}

WIDE wv position_from(const mn_curves *curves, ptrdiff_t vertex) {
    return wv_load(curves->x + vertex, curves->y + vertex, curves->z + vertex);
}

// `index` counts from the curve's root.
WIDE fibre fibre_at(const strand *s, uint32_t index) {
    const mn_curve *curve = s->curve;
    ptrdiff_t vertex = curve->first + index;
    float last = (float)curve->count - 1;
    wf indices = wf_offset(wf_lane_index(), (float)index);
    wv here = position_from(s->curves, vertex);
    wv before = wv_select(wf_less(wf_zero(), indices), position_from(s->curves, vertex - 1), here);
    wv after =
        wv_select(wf_less(indices, wf_splat(last)), position_from(s->curves, vertex + 1), here);

    // A wave from -1 to 1, as the fibre's oval section turns.
    wf turns = wf_offset(wf_scale(indices, s->twist_rate * curve->length / last), s->twist_phase);
    wf wave = wf_offset(wf_scale(wf_abs(wf_sub(turns, wf_round(turns))), 4), -1);
    wave = wf_scale(wf_min(wave, wf_one()), curve->hair->look.variation);
    return (fibre){.tangent = wv_unit(wv_sub(after, before)),
                   .absorption = absorption_at(s, wf_load(s->curves->joint + vertex)),
                   .variance = wf_splat(s->variance),
                   .tilt = wf_splat(CUTICLE_TILT),
                   .lean = wf_offset(wf_scale(wave, 0.1f), s->lean),
                   .shine = wf_splat(s->shine),
                   .glint = wf_offset(wave, 1)};
}

WIDE wv toward_camera(const mn_camera *camera, wv point) {
    return wv_unit(wv_sub(wv_splat(camera->position), point));
}

// Probes the sky at eight of the `count` vertices from `first`, evenly spread.
static skylight probe_sky(const mn_frame *frame, const strand *s, uint32_t first, uint32_t count) {
    const mn_curves *curves = s->curves;
    wf places = wf_round(wf_scale(wf_lane_index(), ((float)count - 1) / (LANES - 1)));
    wv point = position_at(curves, first, places);
    wv to_viewer = toward_camera(&frame->scene.camera, point);
    medium m = medium_of(absorption_at(s, wf_pick(curves->joint + first, places)), wf_zero());

    wv front = wv_zero(), behind = wv_zero();
    wf clear = wf_zero(), front_weight = wf_zero(), behind_weight = wf_zero();
    for (int i = 0; i < MN_SKY_DIRECTIONS; i++) {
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
        behind = wv_step(behind, arriving, opposed);
        clear = wf_step(clear, wf_mul(open, wf_decay(fibres)), opposed);
        front_weight = wf_add(front_weight, facing);
        behind_weight = wf_add(behind_weight, opposed);
    }
    front = wv_scale(front, wf_inverse(front_weight));
    behind = wv_scale(behind, wf_inverse(behind_weight));
    wf backing = wf_saturate(wf_rest(wf_div(clear, behind_weight)));
    behind = wv_step(behind, wv_mul(front, m.bulk), backing);
    wv passed_on = wv_add(wv_mul(m.returned, front), wv_mul(m.through, behind));
    return (skylight){wv_mul(passed_on, wv_splat(frame->scene.ambient)), backing};
}

// The values at `places`, from 0 to 7, between eight probes.
WIDE wf between_probes(wf probes, wf places) {
    float values[LANES];
    wf_store(values, probes);
    wf lower = wf_min(wf_floor(places), wf_splat(LANES - 2));
    return wf_lerp(wf_pick(values, lower), wf_pick(values + 1, lower), wf_sub(places, lower));
}

static wv sunlight(const mn_frame *frame, const strand *s, const fibre *f, wv point, wf width,
                   wf backing) {
    wv to_viewer = toward_camera(&frame->scene.camera, point), radiance = wv_zero();
    medium m = medium_of(f->absorption, f->wet.darkening);
    for (uint32_t i = 0; i < frame->scene.sun_count; i++) {
        const mn_shadow *shadow = &frame->shadows.suns[i];
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_meshes.z = wf_offset(on_meshes.z, -1);
        wf open = past_meshes(&shadow->meshes, on_meshes);
        if (!wm_any(wf_less(wf_zero(), open)))
            continue;
        // Looking from a little nearer the light keeps a fibre out of its own shadow.
        wv on_hair = on_grid(&shadow->hair.grid, point);
        on_hair.z =
            wf_sub(on_hair.z, wf_offset(wf_scale(width, 1 / shadow->hair.grid.texel), 0.5f));
        angles a = angles_of(f->tangent, wv_splat(shadow->toward), to_viewer);
        wf fibres = wf_scale(fibres_before(&shadow->hair, on_hair), s->exposure);
        wv scattered = scattering(f, &m, &a, fibres, backing);
        radiance =
            wv_step(radiance, wv_mul(scattered, wv_splat(frame->scene.suns[i].irradiance)), open);
    }
    return radiance;
}

WIDE void project(const mn_frame *frame, uint32_t vertex, wv point, wv radiance) {
    const mn_camera *camera = &frame->scene.camera;
    wv offset = wv_sub(point, wv_splat(camera->position));
    wf depth = wv_dot(offset, wv_splat(camera->forward));
    wf scale = wf_div(wf_splat(camera->focal), wf_max(depth, wf_splat(camera->near)));
    wf x = wf_horner(wv_dot(offset, wv_splat(camera->right)), scale, camera->center.x);
    wf y = wf_horner(wv_dot(offset, wv_splat(camera->down)), scale, camera->center.y);
    float place[3][LANES], color[3][LANES], width[LANES];
    wv_store(place, (wv){x, y, depth});
    wv_store(color, radiance);
    wf_store(width, wf_mul(wf_load(frame->curves.width + vertex), scale));
    for (uint32_t i = 0; i < LANES; i++)
        frame->vertices[vertex + i] =
            (mn_lit_vertex){.x = place[0][i],
                            .y = place[1][i],
                            .width = width[i],
                            .depth = place[2][i],
                            .opacity = frame->curves.opacity[vertex + i],
                            .radiance = {color[0][i], color[1][i], color[2][i]}};
}

static void light_stretch(const mn_frame *frame, const strand *s, uint32_t start, uint32_t count) {
    skylight sky = probe_sky(frame, s, s->curve->first + start, count);
    for (uint32_t i = 0; i < count; i += LANES) {
        uint32_t vertex = s->curve->first + start + i;
        wf places =
            wf_scale(wf_offset(wf_lane_index(), (float)i), (LANES - 1) / ((float)count - 1));
        wv ambient = {between_probes(sky.radiance.x, places),
                      between_probes(sky.radiance.y, places),
                      between_probes(sky.radiance.z, places)};
        wv point = position_from(s->curves, vertex);
        fibre f = fibre_at(s, start + i);
        wv sun = sunlight(frame, s, &f, point, wf_load(s->curves->width + vertex),
                          between_probes(sky.backing, places));
        project(frame, vertex, point, wv_add(ambient, sun));
    }
}

static mn_tile_range tiles_of_piece(const mn_scene *scene, const mn_lit_vertex *a) {
    const mn_lit_vertex *b = a + 1;
    if (f_min(a->depth, b->depth) < scene->camera.near)
        return MN_NO_TILES;
    float reach = mn_piece_reach(a);
    return mn_tiles_under(scene, f_min(a->x, b->x) - reach, f_min(a->y, b->y) - reach,
                          f_max(a->x, b->x) + reach, f_max(a->y, b->y) + reach);
}

void MN_WIDE(mn_light_curves)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_frame *frame = context;
    uint32_t end = u_min((item + 1) * MN_CURVE_BATCH, frame->curves.count);
    for (uint32_t c = item * MN_CURVE_BATCH; c < end; c++) {
        const mn_curve *curve = &frame->curves.curves[c];
        strand s = strand_of(&frame->curves, curve);
        for (uint32_t start = 0; start < curve->count; start += STRETCH)
            light_stretch(frame, &s, start, u_min(curve->count - start, STRETCH));
        uint32_t tip = curve->first + curve->count - 1;
        for (uint32_t i = curve->first; i < tip; i++)
            frame->piece_ranges[i] = tiles_of_piece(&frame->scene, &frame->vertices[i]);
        frame->piece_ranges[tip] = MN_NO_TILES;
    }
}
