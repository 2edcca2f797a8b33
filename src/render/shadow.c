#include "render/shadow.h"

#include "base/error.h"

typedef struct detail {
    float mesh_texels, hair_texels; // at most, along a side
    float cast_length;              // the most hair that is drawn into a map, in texels
} detail;

static const detail LAMP_DETAIL = {768, 512, 1.8e6f}, SKY_DETAIL = {128, 64, 1.6e4f};
// A lamp that is spread by more than this, in radians, casts no fine shadows.
#define SOFT_SPREAD 0.03f
static const detail SOFT_DETAIL = {384, 256, 3e5f};

// Empty texels around each map, which a look-up from outside it lands on.
enum { MARGIN = 3 };
enum { FEWEST_CASTERS = 200, MOST_BANDS = 8 };

// The bounds of a box, seen in perspective along Z about a pivot.
static box in_perspective(box bounds, vec3 pivot, float nearness) {
    vec3 low = v3_sub(bounds.low, pivot), high = v3_sub(bounds.high, pivot);
    float near = 1 / mn_remoteness(low.z, nearness), far = 1 / mn_remoteness(high.z, nearness);
    return (box){v3_add(pivot, v3_min(v3_scale(low, near), v3_scale(low, far))),
                 v3_add(pivot, v3_max(v3_scale(high, near), v3_scale(high, far)))};
}

// The texels keep their size and place in the world while the bounds move, or shadows would crawl.
static mn_light_grid lay_grid(box bounds, const mn_lamp *lamp, vec3 target, float texels) {
    if (v3_largest(v3_sub(bounds.low, bounds.high)) > 0)
        return (mn_light_grid){.texel = 1, .width = 2, .height = 2};
    vec3 w = lamp->toward, u = v3_perpendicular(w), v = v3_cross(w, u);
    affine map = {v3(u.x, v.x, -w.x), v3(u.y, v.y, -w.y), v3(u.z, v.z, -w.z), {0, 0, 0}};
    box seen = box_mapped(bounds, &map);
    if (lamp->nearness > 0)
        seen = in_perspective(seen, affine_point(&map, target), lamp->nearness);
    float rounding = 1e-6f * (1 + v3_length(box_center(seen)));
    float texel = mn_steady_size(f_max(v3_largest(box_size(seen)) / texels, rounding));

    vec3 low = v3_scale(seen.low, 1 / texel), size = v3_scale(box_size(seen), 1 / texel);
    map =
        (affine){v3_scale(map.x, 1 / texel), v3_scale(map.y, 1 / texel), v3_scale(map.z, 1 / texel),
                 v3(MARGIN - floorf(low.x), MARGIN - floorf(low.y), -floorf(low.z))};
    return (mn_light_grid){.from_world = map,
                           .texel = texel,
                           .width = (uint32_t)size.x + 2 * MARGIN + 2,
                           .height = (uint32_t)size.y + 2 * MARGIN + 2,
                           .pivot = affine_point(&map, target),
                           .nearness = lamp->nearness * texel};
}

// A large mesh, such as a floor, must not take the texels from what is being looked at.
static box shadowed_region(const mn_scene *scene) {
    box wanted = box_union(scene->camera.focus, scene->hair_bounds);
    return (box){v3_max(wanted.low, scene->mesh_bounds.low),
                 v3_min(wanted.high, scene->mesh_bounds.high)};
}

static mn_shadow plan_shadow(const mn_scene *scene, const mn_curves *curves, const mn_lamp *lamp,
                             detail level) {
    mn_shadow shadow = {.toward = lamp->toward};
    shadow.meshes.grid =
        lay_grid(shadowed_region(scene), lamp, scene->camera.target, level.mesh_texels);
    // A strand is dabbed on only so many texels wide.
    box hair = box_padded(scene->hair_bounds, curves->widest);
    float texels = f_clamp(10 * v3_largest(box_size(hair)) / f_max(curves->widest, FLT_MIN), 8,
                           level.hair_texels);
    shadow.hair.grid = lay_grid(hair, lamp, scene->camera.target, texels);
    shadow.hair.layer_rate = (MN_LAYERS - 2) * (MN_LAYERS - 2) / level.hair_texels;
    float excess = curves->length / shadow.hair.grid.texel / level.cast_length;
    float stands_for =
        f_min(mn_steady_size(f_max(excess, 1)), f_max((float)curves->count / FEWEST_CASTERS, 1));
    shadow.hair.caster_range = (uint32_t)(UINT32_MAX / (double)stands_for);
    if (level.hair_texels == LAMP_DETAIL.hair_texels)
        shadow.hair.shortest_sampled = curves->length / f_max((float)curves->count, 1) / 8;
    return shadow;
}

static size_t area(const mn_light_grid *grid) { return (size_t)grid->width * grid->height; }

typedef struct casting {
    mn_shadows *shadows;
    uint32_t lamp_items, bands; // a lamp's maps are filled in bands, and the sky's whole
    const mn_curves *curves;
    const mn_triangles *triangles;
    mane_simd simd;
} casting;

static void fill_band(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const casting *job = context;
    bool of_lamp = item < job->lamp_items;
    uint32_t bands = of_lamp ? job->bands : 1;
    const mn_shadow *shadow =
        of_lamp ? &job->shadows->lamps[item / bands] : &job->shadows->sky[item - job->lamp_items];
    mn_fill_depth_map(&shadow->meshes, job->triangles, item % bands, bands);
    MN_WIDE_PICK(mn_fill_opacity_map, job->simd)(&shadow->hair, job->curves, item % bands, bands);
}

static mane_status reserve_maps(mn_shadow *shadows, uint32_t count, mn_workspace *workspace,
                                mane_error *error) {
    size_t mesh_texels = 0, hair_texels = 0;
    for (uint32_t i = 0; i < count; i++) {
        mesh_texels += area(&shadows[i].meshes.grid);
        hair_texels += area(&shadows[i].hair.grid);
    }
    float *depths = MN_BORROW(workspace, float, mesh_texels + hair_texels);
    int16_t *layers = MN_BORROW(workspace, int16_t, hair_texels * MN_LAYERS);
    if (!depths || !layers)
        return MN_OUT_OF_MEMORY(error);
    for (mn_shadow *shadow = shadows; shadow < shadows + count; shadow++) {
        shadow->meshes.depths = depths;
        shadow->hair.fronts = depths + area(&shadow->meshes.grid);
        shadow->hair.layers = layers;
        depths = shadow->hair.fronts + area(&shadow->hair.grid);
        layers += area(&shadow->hair.grid) * MN_LAYERS;
    }
    return MANE_OK;
}

mane_status mn_cast_shadows(mn_shadows *shadows, const mn_scene *scene, const mn_curves *curves,
                            const mn_triangles *triangles, mn_workspace *workspace,
                            mane_error *error) {
    for (uint32_t i = 0; i < MN_SKY_DIRECTIONS; i++) {
        shadows->sky[i] =
            plan_shadow(scene, curves, &(mn_lamp){.toward = scene->sky[i].toward}, SKY_DETAIL);
        // Other casters for each direction, so that their noise averages out.
        shadows->sky[i].hair.first_caster = i * (UINT32_MAX / MN_SKY_DIRECTIONS);
    }
    for (uint32_t i = 0; i < scene->lamp_count; i++)
        shadows->lamps[i] =
            plan_shadow(scene, curves, &scene->lamps[i],
                        scene->lamps[i].spread > SOFT_SPREAD ? SOFT_DETAIL : LAMP_DETAIL);
    MN_TRY(reserve_maps(shadows->sky, MN_SKY_DIRECTIONS, workspace, error));
    MN_TRY(reserve_maps(shadows->lamps, scene->lamp_count, workspace, error));
    // Each band walks all the curves, so there are only enough to keep the threads busy.
    uint32_t bands = u_min(workspace->crew.size / (scene->lamp_count + 2) + 1, MOST_BANDS);
    casting job = {shadows, scene->lamp_count * bands, bands, curves, triangles, workspace->simd};
    mn_crew_for(&workspace->crew, fill_band, &job, job.lamp_items + MN_SKY_DIRECTIONS);
    return MANE_OK;
}
