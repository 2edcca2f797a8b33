#include "render/tile.h"

#include "base/error.h"
#include "render/texture.h"

// Entries in the sRGB table, which goes by the square root of radiance to be fine in the dark.
enum { SRGB_STEPS = 2048 };

typedef struct drawing {
    const mn_frame *frame;
    mane_simd simd;
    mn_tile *tiles; // per worker
    mn_output output;
    uint8_t srgb[SRGB_STEPS + 1];
} drawing;

static void fill_srgb_table(uint8_t *table) {
    for (int i = 0; i <= SRGB_STEPS; i++) {
        float root = (float)i / SRGB_STEPS;
        table[i] = (uint8_t)lroundf(255 * mn_srgb_of(root * root));
    }
}

static uint8_t to_srgb(const drawing *job, float linear) {
    return job->srgb[(uint32_t)(sqrtf(f_clamp(linear, 0, 1)) * SRGB_STEPS + 0.5f)];
}

// Writes a pixel to its place in a row.
static void write_pixel(const drawing *job, const mn_tile *tile, uint32_t i, void *row, size_t x) {
    const mn_scene *scene = &job->frame->scene;
    vec3 color = v3(tile->radiance[0][i], tile->radiance[1][i], tile->radiance[2][i]);
    float uncovered = 0;
    for (uint32_t k = 0; k < tile->layer_count; k++)
        if (tile->layers[k].triangle[i] == MN_NO_TRIANGLE)
            uncovered += tile->layers[k].share[i];
    float alpha = scene->transparent ? f_clamp(1 - uncovered, 0, 1) : 1;
    if (!scene->transparent)
        color = v3_step(color, scene->background, uncovered);
    if (job->output.is_linear) {
        memcpy((float *)row + 4 * x, (float[]){color.x, color.y, color.z, alpha}, sizeof(float[4]));
        return;
    }
    uint8_t *rgba = (uint8_t *)row + 4 * x;
    rgba[3] = (uint8_t)(255 * alpha + 0.5f);
    color = v3_scale(color, rgba[3] ? 1 / alpha : 0);
    rgba[0] = to_srgb(job, color.x);
    rgba[1] = to_srgb(job, color.y);
    rgba[2] = to_srgb(job, color.z);
}

static void draw_tile(void *context, uint32_t index, uint32_t worker) {
    const drawing *job = context;
    const mn_scene *scene = &job->frame->scene;
    mn_tile *tile = &job->tiles[worker];
    tile->scene = scene;
    tile->index = index;
    tile->left = index % mn_tiles_along(scene->width) * MN_TILE;
    tile->top = index / mn_tiles_along(scene->width) * MN_TILE;
    memset(tile->radiance, 0, sizeof tile->radiance);
    MN_WIDE_PICK(mn_find_surfaces, job->simd)(tile, job->frame);
    MN_WIDE_PICK(mn_draw_pieces, job->simd)(tile, job->frame);
    mn_draw_locks(tile, job->frame, job->simd);
    MN_WIDE_PICK(mn_gather_roots, job->simd)(tile, job->frame);
    MN_WIDE_PICK(mn_light_surfaces, job->simd)(tile, job->frame);
    if (scene->water.pool_count)
        MN_WIDE_PICK(mn_veil_background, job->simd)(tile, job->frame);

    uint32_t width = u_min(MN_TILE, scene->width - tile->left);
    uint32_t height = u_min(MN_TILE, scene->height - tile->top);
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *row = (uint8_t *)job->output.pixels + (tile->top + y) * job->output.stride;
        for (uint32_t x = 0; x < width; x++)
            write_pixel(job, tile, mn_pixel_index(x, y), row, tile->left + x);
    }
}

mane_status mn_draw_tiles(const mn_frame *frame, mn_output output, mn_workspace *workspace,
                          mane_error *error) {
    uint32_t workers = workspace->crew.size;
    size_t capacity = frame->piece_bins.fullest;
    drawing job = {.frame = frame, .simd = workspace->simd, .output = output};
    job.tiles = MN_BORROW(workspace, mn_tile, workers);
    mn_binned *sorted = mn_borrow(workspace, capacity, workers * sizeof *sorted);
    mn_part *parts = mn_borrow(workspace, capacity, workers * sizeof *parts);
    if (!job.tiles || !sorted || !parts)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < workers; i++) {
        job.tiles[i].sorted = sorted + i * capacity;
        job.tiles[i].parts = parts + i * capacity;
    }
    fill_srgb_table(job.srgb);
    mn_crew_for(&workspace->crew, draw_tile, &job,
                mn_tiles_along(frame->scene.width) * mn_tiles_along(frame->scene.height));
    return MANE_OK;
}
