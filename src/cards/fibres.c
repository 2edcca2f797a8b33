#include "cards/fibres.h"

#include "base/error.h"
#include "groom/strands.h"
#include "render/texture.h"

// Curves are traced as finely as a picture of this many pixels a side would have them.
enum { TRACED_PIXELS = 1024 };

static void measure(mn_fibres *fibres) {
    const mn_curves *curves = &fibres->frame.curves;
    box roots = box_empty();
    for (uint32_t i = 0; i < curves->count; i++)
        roots = box_with(roots, mn_fibre_point(fibres, curves->curves[i].first));
    fibres->center = box_center(roots);
    fibres->size =
        f_max(v3_largest(box_size(roots)) / 2, curves->length / (float)curves->count / 8);
}

mane_status mn_light_fibres(mn_fibres *fibres, const mane_drawn_hair *hair, uint32_t hair_count,
                            const mane_mesh *head, mn_workspace *workspace, mane_error *error) {
    box bounds = box_empty();
    for (uint32_t i = 0; i < hair_count; i++)
        bounds =
            box_union(bounds, box_of(hair[i].strands->points, mn_point_count(hair[i].strands)));
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = TRACED_PIXELS;
    picture.target = box_center(bounds);
    picture.camera =
        v3_step(picture.target, v3(0, 0, 2), f_max(v3_largest(box_size(bounds)), 1e-3f));
    picture.hair = hair;
    picture.hair_count = hair_count;
    picture.meshes = &(mane_drawn_mesh){.mesh = head};
    picture.mesh_count = head != NULL;
    picture.lights = &(mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
    picture.light_count = 1;

    mn_frame *frame = &fibres->frame;
    MN_TRY(mn_take_scene(&frame->scene, &picture, workspace, error));
    MN_TRY(mn_trace_curves(&frame->curves, &frame->scene, workspace, error));
    if (!frame->curves.count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "no strand has a length, to make cards from");
    MN_TRY(mn_gather_triangles(&frame->triangles, &frame->scene, workspace, error));
    MN_TRY(mn_cast_shadows(&frame->shadows, &frame->scene, &frame->curves, &frame->triangles,
                           workspace, error));
    fibres->lit = MN_BORROW(workspace, mn_lit, frame->curves.vertex_count);
    if (!fibres->lit)
        return MN_OUT_OF_MEMORY(error);
    mn_fill_linear_table(frame->from_srgb);
    measure(fibres);
    mn_crew_for(&workspace->crew, MN_WIDE_PICK(mn_light_for_cards, workspace->simd), fibres,
                mn_curve_batches(&frame->curves));

    return MANE_OK;
}
