#include "formats/alembic_tour.h"

#include "base/error.h"

enum { SCALE, TRANSLATE, ROTATE, MATRIX, ROTATE_X, ROTATE_Y, ROTATE_Z, OPERATION_COUNT };
enum { MOST_VISITED = 10 * MANE_MAX_OBJECTS }; // transforms and meshes too

mn_blend mn_sample_now(mn_tour *tour, mn_property property) {
    mn_archive *archive = &tour->archive;
    if (property.last_change && property.sample_count > 1 &&
        property.sampling < mn_most_samplings(archive))
        tour->lengths[property.sampling] =
            u_max(tour->lengths[property.sampling], property.sample_count);
    mn_blend blend;
    uint32_t sample = mn_sample_at(archive, property, tour->time, &blend.share);
    blend.before = mn_read_sample(archive, property, sample);
    blend.after = mn_read_sample(archive, property, sample + (blend.share > 0));
    if (blend.after.count != blend.before.count)
        blend.share = 0;
    return blend;
}

static affine turn(vec3 axis, double degrees) {
    double angle = fabs(degrees) < 1e9 ? degrees * (MN_PI / 180) : 0;
    return affine_from(v3_splat(1), q_about(v3_unit(axis), angle), v3_splat(0));
}

static affine operation(uint32_t kind, const float *n) {
    vec3 first = v3(n[0], n[1], n[2]);
    switch (kind) {
    case SCALE:
        return affine_from(first, q_identity(), v3_splat(0));
    case TRANSLATE:
        return affine_from(v3_splat(1), q_identity(), first);
    case ROTATE:
        return turn(first, n[3]);
    case MATRIX: // Its rows are our columns.
        return (affine){first, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}, {n[12], n[13], n[14]}};
    default:
        return turn(v3(kind == ROTATE_X, kind == ROTATE_Y, kind == ROTATE_Z), n[0]);
    }
}

// The last operation is the first to act on a point.
static mane_status apply_transform(mn_tour *tour, mn_property xform, affine *to_world) {
    static const uint8_t sizes[OPERATION_COUNT] = {3, 3, 4, 16, 1, 1, 1};
    mn_archive *archive = &tour->archive;
    mn_values inherits = mn_sample_now(tour, mn_member(archive, xform, ".inherits")).before;
    mn_values kinds = mn_read_sample(archive, mn_member(archive, xform, ".ops"), 0);
    mn_blend values = mn_sample_now(tour, mn_member(archive, xform, ".vals"));
    if (inherits.count && mn_value(inherits, 0) == 0)
        *to_world = affine_identity();
    for (size_t i = 0, used = 0; i < kinds.count; i++) {
        uint32_t kind = kinds.at[i] >> 4;
        if (kind >= OPERATION_COUNT || used + sizes[kind] > values.before.count || i > UINT8_MAX) {
            MN_TRY(mn_check_archive(archive, tour->error));
            return MN_FAIL(tour->error, MANE_ERROR_FORMAT,
                           "the Alembic file is damaged: a transform does not fit its numbers");
        }
        float numbers[16] = {0};
        for (size_t k = 0; k < sizes[kind]; k++)
            numbers[k] = (float)mn_blended(&values, used++);
        affine step = operation(kind, numbers);
        *to_world = affine_mul(to_world, &step);
    }
    return MANE_OK;
}

// An instance stands for the object at a path, such as /hair/hairShape.
static mane_status follow_instance(mn_tour *tour, mn_node *node) {
    mn_archive *archive = &tour->archive;
    mn_property own = mn_properties_of(archive, node->group);
    mn_values path = mn_read_sample(archive, mn_member(archive, own, ".instanceSource"), 0);
    mn_node found = {.group = archive->top};
    for (size_t start = 1, end = 1; start < path.count; start = ++end) {
        while (end < path.count && path.at[end] && path.at[end] != '/')
            end++;
        mn_children children = mn_children_of(archive, found.group);
        do
            if (!mn_next_child(archive, &children, &found))
                return MN_FAIL(tour->error, MANE_ERROR_FORMAT,
                               "the Alembic file is damaged: an instance's source is missing");
        while (found.name.size != end - start ||
               memcmp(found.name.at, path.at + start, end - start) != 0);
    }
    node->group = found.group;
    node->metadata = found.metadata;
    return MANE_OK;
}

static bool has_schema(const mn_node *node, const char *lower_case_start) {
    mn_word schema = mn_metadata_value(node->metadata, "schema");
    size_t size = strlen(lower_case_start);
    return schema.size >= size && mn_word_is((mn_word){schema.at, size}, lower_case_start);
}

static mane_status visit(mn_tour *tour, mn_node node, affine to_world, uint32_t depth) {
    mn_archive *archive = &tour->archive;
    if (depth > MANE_MAX_NESTING)
        return MN_FAIL(tour->error, MANE_ERROR_LIMIT, "objects are nested past the limit of %d",
                       MANE_MAX_NESTING);
    if (++tour->visited > MOST_VISITED)
        return MN_FAIL(tour->error, MANE_ERROR_LIMIT,
                       "the file's objects of all kinds are past the limit of %d", MOST_VISITED);
    if (mn_word_is(mn_metadata_value(node.metadata, "isInstance"), "1"))
        MN_TRY(follow_instance(tour, &node));
    mn_property own = mn_properties_of(archive, node.group);
    bool is_transform = has_schema(&node, "abcgeom_xform");
    tour->meshes += has_schema(&node, "abcgeom_polymesh");
    if (is_transform)
        MN_TRY(apply_transform(tour, mn_member(archive, own, ".xform"), &to_world));
    if (has_schema(&node, "abcgeom_curve"))
        MN_TRY(
            tour->visit(tour, &(mn_curves){node.name, mn_member(archive, own, ".geom"), to_world}));

    mn_children children = mn_children_of(archive, node.group);
    for (mn_node child; mn_next_child(archive, &children, &child);) {
        // Tools show a transform and its one shape as one object, by the transform's name.
        if (is_transform && children.next == 2 && !children.headers.left &&
            has_schema(&child, "abcgeom_curve"))
            child.name = node.name;
        MN_TRY(visit(tour, child, to_world, depth + 1));
    }
    return mn_check_archive(archive, tour->error);
}

mane_status mn_tour_curves(mn_tour *tour) {
    tour->visited = tour->meshes = 0;
    return visit(tour, (mn_node){.group = tour->archive.top}, affine_identity(), 0);
}
