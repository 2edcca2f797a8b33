// Carrying a hair mesh onto another head. It is warped as a groom is, and what then lies in the
// body is eased out, with all the layers round it.
#include "base/pool.h"
#include "fit/implied_head.h"
#include "fit/warp.h"
#include "grow/def.h"
#include "grow/ground.h"
#include "modelled/cells.h"
#include "modelled/modelled.h"

enum { SCALP_STEP = 4, ROUNDS = 12, MOST_PUSHES = 1000 };

// In head radii: the gap that hair keeps from the body, and how far a push is felt.
static const float clearance = 0.04f, spread = 1.2f;

typedef struct fitter {
    mn_wearer from, to;
    mn_warp warp;
    mn_ground ground;
    mn_cells cells;
    struct push {
        vec3 place, way;
        float depth;
    } pushes[MOST_CELLS]; // the deepest in each cell
} fitter;

// With no old skin to go by, the usual skull's scalp is laid on the new one.
static void build_warp(fitter *f) {
    const mane_head *head = &f->from.head;
    vec3 points[RAY_COUNT / SCALP_STEP];
    uint32_t offsets[RAY_COUNT / SCALP_STEP + 1] = {0}, count = 0;
    for (uint32_t i = 0; !f->from.skin.mesh.triangle_count && i < RAY_COUNT; i += SCALP_STEP) {
        vec3 way = mn_ray_direction(i);
        points[count] =
            v3_step(head->center, vector_from_head(head, way), head->radius * mn_skull_reach(way));
        offsets[count + 1] = count + 1;
        count += mn_above_hairline(way) > 0;
    }
    mn_warp_build(&f->warp, &f->from, &f->to,
                  &(mane_strands){sizeof(mane_strands), count, offsets, .points = points});
}

// Roots that were modelled inside the skull stay there.
static void find_pushes(fitter *f, const mane_mesh *hair, const vec3 *points) {
    float radius = f->to.head.radius;
    mn_clear_cells(&f->cells, box_of(points, hair->vertex_count), spread * radius / 4);
    for (uint32_t i = 0; i < hair->vertex_count && f->cells.count < MOST_PUSHES; i++) {
        vec3 was = head_point(&f->from.head, hair->positions[i]);
        mn_touch touch = ground_touch(&f->ground, points[i]);
        float depth = clearance * radius - touch.distance;
        if (depth < 0.2f * clearance * radius || is_zero(touch.normal) ||
            v3_length(was) < 0.95f * mn_skull_reach(v3_unit(was)))
            continue;
        uint32_t known = f->cells.count, at = mn_cell_add(&f->cells, points[i], 0);
        if (at == known || depth > f->pushes[at].depth)
            f->pushes[at] = (struct push){points[i], touch.normal, depth};
    }
}

static vec3 pushed(const fitter *f, vec3 point) {
    float reach = spread * f->to.head.radius, total = 1e-30f, most = 0;
    vec3 way = v3_splat(0);
    for (const struct push *push = f->pushes; push < f->pushes + f->cells.count; push++) {
        float near =
            smooth_step(v3_distance(point, push->place), f_min(reach, 12 * push->depth), 0);
        way = v3_step(way, push->way, near * push->depth);
        total += near * push->depth;
        most = f_max(most, near * push->depth);
    }
    return v3_step(point, way, 0.7f * most / total);
}

static void carry(fitter *f, const mane_mesh *hair, vec3 *positions, vec3 *normals) {
    build_warp(f);
    for (uint32_t i = 0; i < hair->vertex_count; i++) {
        positions[i] = mn_warp_point(&f->warp, hair->positions[i]);
        if (normals && hair->normals)
            normals[i] =
                vector_from_head(&f->to.head, head_vector(&f->from.head, hair->normals[i]));
    }
    for (int round = 0; round < ROUNDS; round++) {
        find_pushes(f, hair, positions);
        for (uint32_t i = 0; i < hair->vertex_count; i++)
            positions[i] = pushed(f, positions[i]);
    }
}

static mane_status take_heads(fitter *f, const mane_mesh *hair, const mane_mesh *body,
                              const mane_fit_def *def, mane_mesh *old_body, mane_error *error) {
    mane_fit_def known = *def;
    mane_head under;
    if (!def->from_mesh && !def->from_character && !def->from_head) {
        MN_TRY(mane_find_head_under(hair, &under, error));
        known.from_head = &under;
    }
    MN_TRY(mn_take_wearers(&f->from, &f->to, &known, body, NULL, old_body, error));
    for (uint32_t i = 0; i < hair->vertex_count; i++)
        if (!(v3_length(head_point(&f->from.head, hair->positions[i])) < 1000))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the hair reaches over 1,000 radii from the head that it was made for");
    return MANE_OK;
}

mane_status mane_modelled_fit(const mane_mesh *given, const mane_mesh *mesh,
                              const mane_fit_def *def, vec3 *positions, vec3 *normals,
                              mane_error *error) {
    MN_REQUIRE(positions, error);
    mane_fit_def wanted = mane_default_fit_def();
    mane_mesh hair, body, old_body = mane_default_mesh();
    mane_allocator allocator;
    mn_crew crew;
    MN_TRY(mn_take_def(&wanted, def, "fit_def", error));
    MN_TRY(mn_take_mesh(&hair, given, error));
    MN_TRY(mn_take_growing_mesh(&body, mesh, error));
    MN_TRY(mn_take_allocator(&allocator, NULL, error));
    MN_TRY(mn_crew_init(&crew, wanted.threads, &wanted.tasks, &allocator, error));
    fitter *f = MN_NEW(&allocator, fitter, 1);
    mane_status status =
        f ? take_heads(f, &hair, &body, &wanted, &old_body, error) : MN_OUT_OF_MEMORY(error);
    if (status == MANE_OK &&
        !(mn_wearer_build(&f->from, &old_body, &allocator) &&
          mn_wearer_build(&f->to, &body, &allocator) &&
          mn_ground_build(&f->ground, wanted.character ? &wanted.character->ground : &body, &crew,
                          &allocator)))
        status = MN_OUT_OF_MEMORY(error);
    if (status == MANE_OK)
        carry(f, &hair, positions, normals);
    mn_crew_release(&crew);
    if (f) {
        mn_ground_release(&f->ground, &allocator);
        mn_wearer_release(&f->from, &allocator);
        mn_wearer_release(&f->to, &allocator);
    }
    mn_release(&allocator, f);
    return status;
}
