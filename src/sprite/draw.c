// The CPU's compositor.
#include "base/error.h"
#include "base/memory.h"
#include "sprite/band.h"

MN_DEFINE_DEFAULT(mane_canvas, mane_default_canvas, .width = 512, .height = 512, .scale = 1)

typedef struct job {
    const mane_sprite *sprite;
    mane_canvas canvas;
    uint8_t *pixels;
    size_t stride, band_stride;
    mn_run *runs; // of each pass in turn
} job;

static size_t runs_in(const mane_sprite_pass *pass) {
    return (pass->index_count + RUN_INDICES - 1) / RUN_INDICES;
}

static void measure_runs(const job *work) {
    mn_run *run = work->runs;
    for (uint32_t k = 0; k < work->sprite->pass_count; k++) {
        const mane_sprite_pass *pass = &work->sprite->passes[k];
        for (uint32_t first = 0; first < pass->index_count; first += RUN_INDICES, run++) {
            *run = (mn_run){INFINITY, -INFINITY};
            for (uint32_t i = first; i < u_min(first + RUN_INDICES, pass->index_count); i++) {
                float y = (pass->positions[pass->indices[i]].y - work->canvas.origin.y) *
                          work->canvas.scale;
                *run = (mn_run){f_min(run->top, y), f_max(run->bottom, y)};
            }
        }
    }
}

// Hues a golden angle apart.
static const float *tint_of(uint32_t lock, float tint[3]) {
    for (int k = 0; k < 3; k++)
        tint[k] = 150 + 105 * (float)mn_cos(2.4 * lock + k * 2 * MN_PI / 3);
    return tint;
}

static void draw_band(void *context, uint32_t item, uint32_t worker) {
    const job *work = context;
    const mane_sprite *sprite = work->sprite;
    const mane_canvas *canvas = &work->canvas;
    mane_simd simd = sprite->def.simd;
    size_t floats = 4 * BAND_ROWS * work->band_stride;
    mn_band band = {sprite->bands + (size_t)worker * sprite->target_count * floats,
                    work->band_stride, (int32_t)canvas->width, (int32_t)item * BAND_ROWS,
                    (int32_t)u_min(BAND_ROWS, canvas->height - item * BAND_ROWS)};
    if (sprite->sky.bodies.planes)
        MN_WIDE_PICK(mn_draw_sky, simd)(&band, &sprite->sky, canvas->height);
    else
        MN_WIDE_PICK(mn_fill_band, simd)(&band, canvas->background);
    mn_placed_mesh mesh = {sprite->passes, work->runs, canvas->origin, canvas->scale, NULL};
    for (uint32_t i = 0; i < sprite->pass_count; i++, mesh.runs += runs_in(mesh.pass++)) {
        float tint[3];
        mn_band source = band;
        if (mesh.pass->kind == MANE_PASS_MESH) {
            mesh.tint = canvas->show_locks && sprite->pass_locks[i]
                            ? tint_of(sprite->pass_locks[i], tint)
                            : NULL;
            MN_WIDE_PICK(mn_draw_mesh, simd)(&band, &mesh);
        } else if (mesh.pass->kind == MANE_PASS_BEGIN) {
            band.values += floats;
            MN_WIDE_PICK(mn_fill_band, simd)(&band, (mane_rgba){0});
        } else {
            band.values -= floats;
            MN_WIDE_PICK(mn_blend_band, simd)(&band, &source, mesh.pass->blend, mesh.pass->opacity);
        }
    }
    MN_WIDE_PICK(mn_write_band, simd)(&band, work->pixels, work->stride);
}

static mane_status make_room(mane_sprite *sprite, job *work, mane_error *error) {
    // An odd number of cache lines, so that the rows do not all fall in one set.
    work->band_stride = 16 * ((work->canvas.width / 16 + 2) | 1);
    size_t bands =
        (size_t)sprite->crew.size * sprite->target_count * 4 * BAND_ROWS * work->band_stride;
    size_t floats = bands;
    for (uint32_t i = 0; i < sprite->pass_count; i++)
        floats += 2 * runs_in(&sprite->passes[i]);
    if (floats > sprite->band_floats) {
        float *larger = MN_NEW(&sprite->def.allocator, float, floats);
        if (!larger)
            return MN_OUT_OF_MEMORY(error);
        mn_release(&sprite->def.allocator, sprite->bands);
        sprite->bands = larger;
        sprite->band_floats = floats;
    }
    work->runs = (mn_run *)(sprite->bands + bands);
    return MANE_OK;
}

mane_status mane_sprite_draw(mane_sprite *sprite, const mane_canvas *given, uint8_t *pixels,
                             size_t stride, mane_error *error) {
    MN_REQUIRE(sprite, error);
    MN_REQUIRE(pixels, error);
    job work = {sprite, mane_default_canvas(), pixels, .stride = stride};
    const mane_canvas *canvas = &work.canvas;
    MN_TRY(mn_take_def(&work.canvas, given, "canvas", error));
    MN_TRY(mn_check_range("width", canvas->width, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(mn_check_range("height", canvas->height, 1, MANE_MAX_PICTURE_SIDE, error));
    MN_TRY(mn_check_range("scale", canvas->scale, 0.01f, 100, error));
    MN_TRY(
        mn_check_vector("origin", (mane_vec3){canvas->origin.x, canvas->origin.y, 0}, 1e7, error));
    MN_TRY(mn_check_range("stride", (double)stride, 4.0 * canvas->width, 1e9, error));
    MN_TRY(make_room(sprite, &work, error));
    measure_runs(&work);
    mn_crew_for(&sprite->crew, draw_band, &work, (canvas->height + BAND_ROWS - 1) / BAND_ROWS);
    if (canvas->show_locks)
        mn_mark_locks(sprite, canvas, pixels, stride);
    return MANE_OK;
}
