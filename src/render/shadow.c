#include "render/shadow.h"

#include "base/error.h"

typedef struct detail {
    float mesh_texels, hair_texels; // at most, along a side
    float cast_length;              // the most hair that is drawn into a map, in texels
} detail;

static const detail SUN_DETAIL = {768, 512, 1.8e6f}, SKY_DETAIL = {128, 64, 1.6e4f};

// Empty texels around each map, which a look-up from outside it lands on.
enum { MARGIN = 3 };
enum { FEWEST_CASTERS = 200, MOST_BANDS = 8 };

static float half_extent(box bounds, vec3 axis) {
    return v3_dot(box_size(bounds), v3(fabsf(axis.x), fabsf(axis.y), fabsf(axis.z))) / 2;
}

static bool is_empty(box bounds) { return v3_largest(v3_sub(bounds.low, bounds.high)) > 0; }

// The texels keep their size and place in the world while the bounds move, or shadows would crawl.
static mn_light_grid lay_grid(box bounds, vec3 toward, float texels) {
    if (is_empty(bounds))
        return (mn_light_grid){.texel = 1, .width = 2, .height = 2};
    vec3 u = v3_perpendicular(toward), v = v3_cross(toward, u), center = box_center(bounds);
    vec3 half = v3(half_extent(bounds, u), half_extent(bounds, v), half_extent(bounds, toward));
    float rounding = 1e-6f * (1 + v3_length(center));
    float texel = mn_steady_size(f_max(2 * v3_largest(half) / texels, rounding));

    affine map = {v3_scale(v3(u.x, v.x, -toward.x), 1 / texel),
                  v3_scale(v3(u.y, v.y, -toward.y), 1 / texel),
                  v3_scale(v3(u.z, v.z, -toward.z), 1 / texel),
                  {0, 0, 0}};
    vec3 low = v3_step(affine_vector(&map, center), half, -1 / texel);
    map.origin = v3(MARGIN - floorf(low.x), MARGIN - floorf(low.y), -floorf(low.z));
    return (mn_light_grid){map, texel, (uint32_t)(2 * half.x / texel) + 2 * MARGIN + 2,
                           (uint32_t)(2 * half.y / texel) + 2 * MARGIN + 2};
}

// A large mesh, such as a floor, must not take the texels from what is being looked at.
static box shadowed_region(const mn_scene *scene) {
    box wanted = box_union(scene->camera.focus, scene->hair_bounds);
    return (box){v3_max(wanted.low, scene->mesh_bounds.low),
                 v3_min(wanted.high, scene->mesh_bounds.high)};
}

static mn_shadow plan_shadow(const mn_scene *scene, const mn_curves *curves, vec3 toward,
                             detail level) {
    mn_shadow shadow = {.toward = toward};
    shadow.meshes.grid = lay_grid(shadowed_region(scene), toward, level.mesh_texels);
    shadow.hair.grid = lay_grid(scene->hair_bounds, toward, level.hair_texels);
    shadow.hair.layer_rate = (MN_LAYERS - 2) * (MN_LAYERS - 2) / level.hair_texels;
    float excess = curves->length / shadow.hair.grid.texel / level.cast_length;
    float stands_for =
        f_min(mn_steady_size(f_max(excess, 1)), f_max((float)curves->count / FEWEST_CASTERS, 1));
    shadow.hair.caster_range = (uint32_t)(UINT32_MAX / (double)stands_for);
    return shadow;
}

// A Fibonacci spiral over the sphere.
static vec3 sky_direction(uint32_t i) {
    double y = 1 - (2.0 * i + 1) / MN_SKY_DIRECTIONS, turn = MN_PI * (3 - sqrt(5)) * i;
    double radius = sqrt(1 - y * y);
    return v3((float)(radius * mn_cos(turn)), (float)y, (float)(radius * mn_sin(turn)));
}

static size_t area(const mn_light_grid *grid) { return (size_t)grid->width * grid->height; }

typedef struct casting {
    mn_shadow *shadows;
    uint32_t count, bands;
    const mn_curves *curves;
    const mn_triangles *triangles;
    mane_simd simd;
} casting;

static void fill_band(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const casting *job = context;
    const mn_shadow *shadow = &job->shadows[item / job->bands];
    mn_fill_depth_map(&shadow->meshes, job->triangles, item % job->bands, job->bands);
    MN_WIDE_PICK(mn_fill_opacity_map, job->simd)
    (&shadow->hair, job->curves, item % job->bands, job->bands);
}

static mane_status cast(casting job, mn_workspace *workspace, mane_error *error) {
    size_t mesh_texels = 0, hair_texels = 0;
    for (uint32_t i = 0; i < job.count; i++) {
        mesh_texels += area(&job.shadows[i].meshes.grid);
        hair_texels += area(&job.shadows[i].hair.grid);
    }
    float *depths = MN_BORROW(workspace, float, mesh_texels + hair_texels);
    int16_t *layers = MN_BORROW(workspace, int16_t, hair_texels * MN_LAYERS);
    if (!depths || !layers)
        return MN_OUT_OF_MEMORY(error);
    for (mn_shadow *shadow = job.shadows; shadow < job.shadows + job.count; shadow++) {
        shadow->meshes.depths = depths;
        shadow->hair.fronts = depths + area(&shadow->meshes.grid);
        shadow->hair.layers = layers;
        depths = shadow->hair.fronts + area(&shadow->hair.grid);
        layers += area(&shadow->hair.grid) * MN_LAYERS;
    }
    mn_crew_for(&workspace->crew, fill_band, &job, job.count * job.bands);
    return MANE_OK;
}

mane_status mn_cast_shadows(mn_shadows *shadows, const mn_scene *scene, const mn_curves *curves,
                            const mn_triangles *triangles, mn_workspace *workspace,
                            mane_error *error) {
    for (uint32_t i = 0; i < MN_SKY_DIRECTIONS; i++) {
        shadows->sky[i] = plan_shadow(scene, curves, sky_direction(i), SKY_DETAIL);
        // Other casters for each direction, so that their noise averages out.
        shadows->sky[i].hair.first_caster = i * (UINT32_MAX / MN_SKY_DIRECTIONS);
    }
    for (uint32_t i = 0; i < scene->sun_count; i++)
        shadows->suns[i] = plan_shadow(scene, curves, scene->suns[i].toward, SUN_DETAIL);
    uint32_t suns = u_max(scene->sun_count, 1);
    uint32_t bands = u_min((workspace->crew.size + suns - 1) / suns, MOST_BANDS);
    MN_TRY(cast((casting){shadows->sky, MN_SKY_DIRECTIONS, 1, curves, triangles, workspace->simd},
                workspace, error));
    return cast(
        (casting){shadows->suns, scene->sun_count, bands, curves, triangles, workspace->simd},
        workspace, error);
}
