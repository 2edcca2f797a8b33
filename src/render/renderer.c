// The renderer object, and the order of a picture's stages.
#include "base/error.h"
#include "base/memory.h"
#include "render/edges.h"
#include "render/texture.h"
#include "render/tile.h"

struct mane_renderer {
    mn_workspace workspace;
    mn_frame frame;
};

MN_DEFINE_DEFAULT(mane_renderer_def, mane_default_renderer_def, .threads = mn_processor_count())

mane_status mane_renderer_create(const mane_renderer_def *def, mane_renderer **renderer,
                                 mane_error *error) {
    MN_REQUIRE(renderer, error);
    mane_renderer_def full = mane_default_renderer_def();
    MN_TRY(mn_take_def(&full, def, "renderer_def", error));
    mane_allocator allocator;
    mane_simd simd;
    MN_TRY(mn_take_allocator(&allocator, &full.allocator, error));
    MN_TRY(mn_take_simd(&simd, full.simd, error));
    mane_renderer *made = MN_NEW(&allocator, mane_renderer, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->workspace.allocator = allocator;
    made->workspace.simd = simd;
    mn_fill_linear_table(made->frame.from_srgb);
    for (int i = 0; i <= UINT8_MAX; i++)
        made->frame.from_normal_map[i] = 2 * (float)i / UINT8_MAX - 1;
    mane_status status =
        mn_crew_init(&made->workspace.crew, full.threads, &full.tasks, &allocator, error);
    if (status == MANE_OK)
        *renderer = made;
    else
        mn_release(&allocator, made);
    return status;
}

void mane_renderer_destroy(mane_renderer *renderer) {
    if (!renderer)
        return;
    mn_workspace_release(&renderer->workspace);
    mn_release(&renderer->workspace.allocator, renderer);
}

// Drops are binned with the pieces of hair, so that each hides the other.
static mane_status bin_pieces(mn_frame *frame, mn_workspace *workspace, mane_error *error) {
    uint32_t count = frame->curves.vertex_count, drops = frame->scene.water.drop_count;
    frame->vertices = MN_BORROW(workspace, mn_vertex, count);
    frame->lights = MN_BORROW(workspace, mn_vertex_light, count);
    frame->streaks = MN_BORROW(workspace, mn_streak, drops);
    frame->patches = MN_BORROW(workspace, mn_patch, count + drops);
    frame->progress = MN_BORROW(workspace, _Atomic uint8_t, frame->curves.count);
    if (!frame->vertices || !frame->lights || !frame->progress || !frame->streaks ||
        !frame->patches)
        return MN_OUT_OF_MEMORY(error);
    mn_crew_for(&workspace->crew, MN_WIDE_PICK(mn_place_curves, workspace->simd), frame,
                mn_curve_batches(&frame->curves));
    if (drops)
        mn_crew_for(&workspace->crew, MN_WIDE_PICK(mn_place_drops, workspace->simd), frame,
                    (drops + MN_DROP_BATCH - 1) / MN_DROP_BATCH);
    return mn_fill_bins(&frame->piece_bins, &frame->scene, frame->patches, count + drops, workspace,
                        error);
}

static mane_status bin_roots(mn_frame *frame, mn_workspace *workspace, mane_error *error) {
    uint32_t count = frame->curves.count;
    frame->roots = MN_BORROW(workspace, mn_root, count);
    frame->root_patches = MN_BORROW(workspace, mn_patch, count);
    if (!frame->roots || !frame->root_patches)
        return MN_OUT_OF_MEMORY(error);
    mn_crew_for(&workspace->crew, MN_WIDE_PICK(mn_place_roots, workspace->simd), frame,
                mn_curve_batches(&frame->curves));
    return mn_fill_bins(&frame->root_bins, &frame->scene, frame->root_patches, count, workspace,
                        error);
}

static mane_status bin_triangles(mn_frame *frame, mn_workspace *workspace, mane_error *error) {
    uint32_t count = frame->triangles.count;
    mn_patch *patches = MN_BORROW(workspace, mn_patch, count);
    if (!patches)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        vec3 corners[3];
        mn_corners_in_view(frame, i, corners);
        box b = mn_pixel_bounds(&frame->scene.camera, corners);
        patches[i] = mn_patch_under(&frame->scene, b.low.x, b.low.y, b.high.x, b.high.y, 0);
    }
    return mn_fill_bins(&frame->triangle_bins, &frame->scene, patches, count, workspace, error);
}

static mane_status render(mane_renderer *renderer, const mane_picture_def *picture,
                          mn_output output, mane_error *error) {
    MN_REQUIRE(renderer, error);
    MN_REQUIRE(picture, error);
    mn_workspace *workspace = &renderer->workspace;
    mn_frame *frame = &renderer->frame;
    const mn_scene *scene = &frame->scene;
    workspace->lent = 0;
    MN_TRY(mn_take_scene(&frame->scene, picture, workspace, error));
    if (output.stride / (output.is_linear ? sizeof(float[4]) : 4) < scene->width)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "a stride of %zu bytes is too short for %u pixels", output.stride,
                       scene->width);
    frame->mean_absorption = mn_mean_absorption(scene);
    MN_TRY(mn_trace_curves(&frame->curves, scene, workspace, error));
    MN_TRY(mn_gather_triangles(&frame->triangles, scene, workspace, error));
    MN_TRY(mn_gather_locks(&frame->locks, scene, workspace, error));
    MN_TRY(mn_cast_shadows(&frame->shadows, scene, &frame->curves, &frame->triangles, workspace,
                           error));
    MN_TRY(bin_pieces(frame, workspace, error));
    MN_TRY(bin_roots(frame, workspace, error));
    MN_TRY(bin_triangles(frame, workspace, error));
    return mn_draw_tiles(frame, output, workspace, error);
}

mane_status mane_render(mane_renderer *renderer, const mane_picture_def *picture, uint8_t *pixels,
                        size_t stride, mane_error *error) {
    MN_REQUIRE(pixels, error);
    return render(renderer, picture, (mn_output){pixels, stride, false}, error);
}

mane_status mane_render_linear(mane_renderer *renderer, const mane_picture_def *picture,
                               float *pixels, size_t stride, mane_error *error) {
    MN_REQUIRE(pixels, error);
    if (stride % sizeof *pixels)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a stride of %zu bytes is no multiple of 4",
                       stride);
    return render(renderer, picture, (mn_output){pixels, stride, true}, error);
}
