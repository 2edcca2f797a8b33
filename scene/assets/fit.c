#include "fit.h"

#include "measures.h"

#define TALLEST_BODY 3.0f // metres: on a giant, any groom is near the skin

static const float scales[] = {1, 0.01f, 100, 0.001f, 1000, 0.1f, 10, 0.0254f};

// Some strands' two ends, from all over the groom. NULL after failing.
static mane_groom *sample_ends(struct arena *arena, const mane_strands *all) {
    enum { MOST = 200 };
    vec3 ends[2 * MOST];
    uint32_t offsets[MOST + 1] = {0};
    mane_strands some = mane_default_strands();
    some.offsets = offsets;
    some.points = ends;
    for (uint32_t i = 0; i < all->count; i += all->count / MOST + 1) {
        uint32_t next = offsets[some.count];
        ends[next++] = strand_root(all, i);
        if (!is_bare(all, i))
            ends[next++] = strand_tip(all, i);
        offsets[++some.count] = next;
    }
    mane_groom *groom = NULL;
    mane_error error;
    if (mane_groom_create(&some, NULL, &groom, &error))
        report_error(arena, error.status, "%s", error.message);
    return groom;
}

static void place_head(struct fitted_head *head, const struct model *stored,
                       struct placement placement) {
    affine to_head = to_metres(placement), to_groom = affine_inverse(&to_head);
    model_transform(&head->model, stored, &to_groom);
    head->mesh = model_view(&head->model);
    head->placement = placement;
}

static float size_of(const mane_mesh *mesh) {
    return v3_largest(box_size(box_of(mesh->positions, mesh->vertex_count)));
}

// The mean gap from the roots to the head, or infinity if they are not on it. A groom that is far
// too small may lie wholly near the skin by chance.
static float gap_from(const mane_mesh *head, const mane_groom *ends) {
    const mane_strands *strands = mane_groom_strands(ends);
    mane_faults faults = mane_default_faults();
    bool are_on =
        v3_largest(box_size(box_of(strands->points, point_count(strands)))) > size_of(head) / 50 &&
        !mane_groom_inspect(ends, head, &faults, NULL) &&
        faults.adrift <= (strands->count - faults.bare) / 4;
    return are_on ? faults.root_gap : INFINITY;
}

static bool has_roots_on(const mane_mesh *head, const mane_groom *ends) {
    return isfinite(gap_from(head, ends));
}

float root_gap(const struct model *head, struct placement of_head, const mane_strands *strands,
               struct placement of_hair) {
    affine to_world = to_metres(of_hair), from_head = to_metres(of_head);
    affine to_head = affine_inverse(&from_head), both = affine_mul(&to_head, &to_world);
    mane_groom *ends = sample_ends(head->arena, strands);
    mane_mesh mesh = model_view(head);
    float gap = ends && !mane_groom_transform(ends, &both, NULL) ? gap_from(&mesh, ends) : INFINITY;
    mane_groom_destroy(ends);
    return gap;
}

bool is_far_from(const struct model *head, const mane_strands *strands) {
    mane_groom *ends = sample_ends(head->arena, strands);
    mane_mesh mesh = model_view(head);
    mane_faults faults = mane_default_faults();
    bool is_far = ends && !mane_groom_inspect(ends, &mesh, &faults, NULL) && faults.adrift &&
                  faults.root_gap > v3_largest(box_size(box_of_roots(strands))) / 5;
    mane_groom_destroy(ends);
    return is_far;
}

static bool ray_hits(const struct model *model, vec3 from, vec3 direction) {
    for (size_t i = 0; i < (size_t)3 * model->triangle_count; i += 3) {
        vec3 a = v3_sub(model->positions[model->indices[i]], from);
        vec3 b = v3_sub(model->positions[model->indices[i + 1]], from);
        vec3 c = v3_sub(model->positions[model->indices[i + 2]], from);
        vec3 ab = v3_cross(a, b);
        float turn = v3_dot(ab, c);
        if (turn * v3_dot(ab, direction) >= 0 && turn * v3_dot(v3_cross(b, c), direction) >= 0 &&
            turn * v3_dot(v3_cross(c, a), direction) >= 0 && turn != 0)
            return true;
    }
    return false;
}

// A head may be open at the neck, so nothing need be below.
static bool is_enclosed(const struct model *head, vec3 point) {
    static const vec3 ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT(ways); i++)
        if (!ray_hits(head, point, ways[i]))
            return false;
    return true;
}

bool is_buried(const struct model *head, const mane_strands *strands) {
    enum { MOST = 16 };
    int votes = 0;
    for (uint32_t i = 0; i < strands->count; i += strands->count / MOST + 1)
        if (!is_bare(strands, i))
            votes += is_enclosed(head, strand_tip(strands, i)) ? 1 : -1;
    return votes > 0;
}

bool fit_head(struct fitted_head *head, const struct model *loaded, const mane_strands *strands) {
    static const int axes[] = {AXIS_Y, AXIS_Z, AXIS_X};
    place_head(head, loaded, AS_STORED); // This allocates before there is a groom to lose.
    mane_groom *ends = sample_ends(loaded->arena, strands);
    if (!ends)
        return false;
    bool fits = false;
    for (size_t i = 0; !fits && i < COUNT(scales) * COUNT(axes); i++) {
        place_head(
            head, loaded,
            (struct placement){.scale = scales[i / COUNT(axes)], .up = axes[i % COUNT(axes)]});
        fits = has_roots_on(&head->mesh, ends);
    }
    if (!fits)
        place_head(head, loaded, AS_STORED);
    mane_groom_destroy(ends);
    return true;
}

// A groom may share the units of its head's file, however odd they are.
static float place_nearest(struct placement *hair, const mane_strands *strands,
                           const struct model *head, struct placement own) {
    const int axes[] = {own.up, AXIS_Y, AXIS_Z, AXIS_X};
    const struct placement given = *hair;
    mane_mesh mesh = model_view(head);
    float least = INFINITY, touching = size_of(&mesh) / 1000;
    for (size_t i = 0; least > touching && i < 2 * COUNT(scales) * COUNT(axes); i++) {
        size_t scale = i / COUNT(axes), axis = i % COUNT(axes);
        bool is_repeat = (axis && axes[axis] == own.up) || (scale % 2 && own.scale == 1);
        if (is_repeat || (given.has_scale && scale) || (given.has_up && axis))
            continue;
        struct placement usual = {scales[scale / 2] * (scale % 2 ? 1 : own.scale),
                                  .up = axes[axis]};
        float gap = root_gap(head, AS_STORED, strands, filled_in(given, usual));
        *hair = gap < least ? filled_in(given, usual) : *hair;
        least = f_min(least, gap);
    }
    return least;
}

bool place_on_head(struct placement *hair, const mane_strands *strands, const struct model *head,
                   struct placement own) {
    struct placement unmoved = {hair->scale, hair->up, hair->has_scale, .has_up = hair->has_up};
    if (!isfinite(place_nearest(&unmoved, strands, head, own)))
        return isfinite(place_nearest(hair, strands, head, own));
    *hair = unmoved;
    return true;
}

bool fit_body(struct placement *body, const struct model *head, const mane_strands *strands,
              struct placement hair) {
    const int axes[] = {hair.up, (hair.up + 1) % 3, (hair.up + 2) % 3};
    affine to_world = to_metres(hair);
    struct model moved = {0};
    model_transform(&moved, head, &to_world); // This allocates before there is a groom to lose.
    mane_groom *ends = sample_ends(head->arena, strands);
    bool placed = ends && !mane_groom_transform(ends, &to_world, NULL), fits = false;

    for (size_t i = 0; placed && !fits && i < COUNT(scales) * COUNT(axes); i++) {
        size_t scale = i / COUNT(axes), axis = i % COUNT(axes);
        if ((body->has_scale && scale) || (body->has_up && axis))
            continue;
        struct placement tried = *body;
        tried.scale = body->has_scale ? body->scale : hair.scale * scales[scale];
        tried.up = body->has_up ? body->up : axes[axis];
        to_world = to_metres(tried);
        model_transform(&moved, head, &to_world);
        mane_mesh mesh = model_view(&moved);
        fits = (i == 0 || size_of(&mesh) < TALLEST_BODY) && has_roots_on(&mesh, ends);
        if (fits)
            *body = tried;
    }
    model_free(&moved);
    mane_groom_destroy(ends);
    return fits;
}
