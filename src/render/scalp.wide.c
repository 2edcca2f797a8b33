// Darkens the skin round each root. That stands for the follicles under it, and for the many
// strands of a real head that a groom leaves out. shaders/scalp.vert mirrors it.
#include "render/strand.h"
#include "render/tile.h"

// How far a root's shade reaches: a few gaps between the roots, were they spread over a scalp.
#define SCALP_REACH 0.55f   // m, over the square root of their count
#define LEAST_REACH 25.0f   // widths of a strand
#define WIDEST_REACH 0.006f // m
#define FOLLICLE 0.003f     // the length of a strand under the skin, m
// The most depth that one root adds, so that none shows as a spot.
#define HIGHEST_PEAK 0.2f

// It has no radius if it darkens nothing.
static mn_root root_of(const mn_frame *frame, const mn_curve *curve) {
    const mn_camera *camera = &frame->scene.camera;
    const mn_vertex *vertex = &frame->vertices[curve->first];
    uint32_t middle = curve->first + curve->count / 2;
    float width = frame->curves.width[middle], shade = curve->hair->look.scalp_shade;
    if (curve->kind != MN_FIBRE || shade <= 0 || width <= 0 || vertex->depth <= camera->near)
        return (mn_root){0};
    strand s = strand_of(frame, curve);
    // Red is the light that comes back from under skin, and fair hair hardly shows in it.
    wf passed = wf_decay(wf_scale(absorption_at(&s, wf_zero(), wf_zero()).x, 1.5f * MEAN_CHORD));
    float length = FOLLICLE + curve->length;
    float reach =
        f_max(LEAST_REACH * width, SCALP_REACH / sqrtf((float)curve->hair->strands.count));
    reach = f_min(reach, f_min(length / 2, WIDEST_REACH));
    float peak = f_min(width * length * 3 / (PI_F * reach * reach), HIGHEST_PEAK);
    return (mn_root){vertex->x,
                     vertex->y,
                     reach * camera->focal / vertex->depth,
                     vertex->depth,
                     peak * frame->curves.opacity[middle],
                     shade * wf_largest(wf_square(wf_rest(passed)))};
}

void MN_WIDE(mn_place_roots)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_frame *frame = context;
    uint32_t end = u_min((item + 1) * MN_CURVE_BATCH, frame->curves.count);
    for (uint32_t i = item * MN_CURVE_BATCH; i < end; i++) {
        mn_root root = frame->roots[i] = root_of(frame, &frame->curves.curves[i]);
        frame->root_patches[i] =
            root.radius > 0
                ? mn_patch_under(&frame->scene, root.x - root.radius, root.y - root.radius,
                                 root.x + root.radius, root.y + root.radius, root.depth)
                : MN_NO_PATCH;
    }
}

// Sums of whole 4096ths are exact, so that the order of the strands cannot show.
WIDE void add_exactly(float *sums, wf values) {
    wf_store(sums, wf_add(wf_load(sums), wf_scale(wf_round(wf_scale(values, 4096)), 1.0f / 4096)));
}

WIDE uint32_t within_tile(float place) { return (uint32_t)f_clamp(place, 0, MN_TILE - 1); }

static void add_root(mn_tile *tile, uint32_t k, const mn_root *root) {
    float x = root->x - (float)tile->left - 0.5f, y = root->y - (float)tile->top - 0.5f;
    uint32_t left = within_tile(x - root->radius + 1), right = within_tile(x + root->radius);
    uint32_t top = within_tile(y - root->radius + 1), bottom = within_tile(y + root->radius);
    float pixels = tile->scene->camera.focal / root->depth;
    for (uint32_t j = top - top % MN_BLOCK_HEIGHT; j <= bottom; j += MN_BLOCK_HEIGHT)
        for (uint32_t i = left - left % MN_BLOCK_WIDTH; i <= right; i += MN_BLOCK_WIDTH) {
            uint32_t block = mn_pixel_index(i, j);
            if (!wm_any(wf_less(wf_zero(), wf_load(&tile->layers[k].share[block]))))
                continue;
            wf behind = wf_offset(wf_load(&tile->layers[k].depth[block]), -root->depth);
            wv offset = {wf_offset(block_columns(), (float)i - x),
                         wf_offset(block_rows(), (float)j - y),
                         wf_scale(wf_min(behind, wf_one()), pixels)};
            wf away = wf_scale(wv_dot(offset, offset), 1 / (root->radius * root->radius));
            wf depth = wf_scale(wf_square(wf_positive(wf_rest(away))), root->peak);
            add_exactly(&tile->roots[k][0][block], depth);
            add_exactly(&tile->roots[k][1][block], wf_scale(depth, root->dark));
        }
}

// The depths of the skin that still shows in a layer, as the X of a box.
static box depths_shown(const mn_layer *layer) {
    box depths = box_empty();
    for (uint32_t i = 0; i < MN_TILE_PIXELS; i++)
        if (layer->share[i] > 0 && layer->triangle[i] != MN_NO_TRIANGLE)
            depths = box_with(depths, v3(layer->depth[i], 0, 0));
    return box_padded(depths, WIDEST_REACH);
}

void MN_WIDE(mn_gather_roots)(mn_tile *tile, const mn_frame *frame) {
    const mn_bins *bins = &frame->root_bins;
    size_t first = bins->starts[tile->index], end = bins->starts[tile->index + 1];
    memset(tile->roots, 0, sizeof tile->roots);
    for (uint32_t k = 0; first < end && k < MN_SOLID_LAYERS; k++) {
        box shown = depths_shown(&tile->layers[k]);
        for (const mn_binned *item = bins->items + first; item < bins->items + end; item++)
            if (item->depth > shown.low.x && item->depth < shown.high.x)
                add_root(tile, k, &frame->roots[item->index]);
    }
}
