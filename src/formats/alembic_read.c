// Alembic curves as a groom: one tour counts them, and a second copies them.
#include "base/error.h"
#include "base/memory.h"
#include "formats/alembic_frames.h"
#include "formats/alembic_tour.h"
#include "formats/formats.h"

enum { WIDTH, OPACITY, COLOR, ROOT_UV, ID, GROUP_ID, GUIDE, WETNESS, PARAMETER_COUNT };
enum {
    MOST_SHARING = 100
}; // objects may share their points, up to this many times the file's size

// By the names that Alembic, Unreal, Houdini, Maya and USD give them.
static const struct {
    const char *names[5];
    uint32_t parts;
} parameters[PARAMETER_COUNT] = {
    [WIDTH] = {{"width", "groom_width"}, 1},
    [OPACITY] = {{"opacity", "Alpha", "displayOpacity"}, 1},
    [COLOR] = {{"groom_color", "Cd", "Cs", "displayColor", "color"}, 3},
    [ROOT_UV] = {{"groom_root_uv", "uv"}, 2},
    [ID] = {{"groom_id"}, 1},
    [GROUP_ID] = {{"groom_group_id"}, 1},
    [GUIDE] = {{"groom_guide"}, 1},
    [WETNESS] = {{"wetness"}, 1},
};

// What a parameter has a value for. Its own word on that is too often missing or wrong.
typedef enum scope { NOTHING, OBJECT, CURVE, POINT, SPAN_END } scope;

typedef struct parameter {
    mn_values values, indices;
    uint32_t stride; // numbers to a value
    scope scope;
} parameter;

// One curves object, at the tour's time.
typedef struct shape {
    mn_values counts;
    mn_blend points;
    mane_basis basis;
    bool closed;
    uint64_t strand_count, point_count, span_ends; // the first leaves out curves with no points
    parameter parameters[PARAMETER_COUNT];
    // It has no curves now, so this is its first sample with some, of which the roots are kept.
    bool is_absent;
    double time; // of the sample
} shape;

typedef struct reader {
    uint64_t strands, points;
    uint32_t objects;
    bool has[PARAMETER_COUNT];
    float width;       // for objects that have none, when others do
    double first_time; // at which any object has curves, as far as the tour's time shows
    mane_groom *groom;
} reader;

static mn_values sample_of(mn_tour *tour, mn_property compound, const char *name) {
    return mn_sample_now(tour, mn_member(&tour->archive, compound, name)).before;
}

static uint32_t span_ends_of(const shape *s, uint32_t points) {
    if (s->basis == MANE_BASIS_BEZIER)
        return points ? u_max(points / 3 + !s->closed, 1) : 0;
    return s->basis == MANE_BASIS_LINEAR || s->closed || points < 3 ? points : points - 2;
}

static parameter find_parameter(mn_tour *tour, const mn_property places[3], const shape *s,
                                int which) {
    for (size_t i = 0; i < (size_t)5 * 3 && parameters[which].names[i / 3]; i++) {
        mn_property own = mn_member(&tour->archive, places[i % 3], parameters[which].names[i / 3]);
        mn_property stored = own.sample_count ? own : mn_member(&tour->archive, own, ".vals");
        parameter found = {mn_sample_now(tour, stored).before, sample_of(tour, own, ".indices"),
                           u_max(stored.extent, parameters[which].parts), NOTHING};
        if (found.values.count < found.stride || stored.type == MN_TEXT)
            continue;
        size_t count =
            found.indices.count ? found.indices.count : found.values.count / found.stride;
        found.scope = count == s->point_count    ? POINT
                      : count == s->counts.count ? CURVE
                      : count == s->span_ends    ? SPAN_END
                      : count == 1               ? OBJECT
                                                 : NOTHING;
        if (found.scope != NOTHING)
            return found;
    }
    return (parameter){0};
}

// Type and basis may disagree. Only where both say so are the points control points. Blender 4.2
// calls polylines and Catmull-Rom curves of any order, and both run through all their points.
static void read_basis(shape *s, mn_values kind, bool is_nurbs) {
    enum { CUBIC, LINEAR, OF_ANY_ORDER };
    if (kind.count < 3)
        return;
    s->closed = kind.at[1];
    if (kind.at[0] == OF_ANY_ORDER && (is_nurbs || kind.at[2] == MANE_BASIS_BSPLINE))
        s->basis = MANE_BASIS_BSPLINE;
    else if (kind.at[0] == CUBIC && kind.at[2] <= MANE_BASIS_CATMULL_ROM)
        s->basis = (mane_basis)kind.at[2];
}

static mane_status read_sample(mn_tour *tour, mn_property geometry, shape *s) {
    mn_archive *archive = &tour->archive;
    mn_blend counts = mn_sample_now(tour, mn_member(archive, geometry, "nVertices"));
    *s = (shape){counts.before, mn_sample_now(tour, mn_member(archive, geometry, "P")),
                 .time = tour->time};
    mn_values orders = sample_of(tour, geometry, ".orders");
    bool is_nurbs = sample_of(tour, geometry, ".knots").count > 0;
    for (size_t i = 0; !is_nurbs && i < orders.count && i < s->counts.count; i++)
        is_nurbs = mn_value(orders, i) > 0;
    read_basis(s, sample_of(tour, geometry, "curveBasisAndType"), is_nurbs);
    mn_spend(archive, s->counts.count);
    MN_TRY(mn_check_archive(archive, tour->error));
    if (s->counts.count > MANE_MAX_STRANDS)
        return mn_check_counts((uint32_t)fmin((double)s->counts.count, UINT32_MAX), 0, tour->error);
    if (counts.after.count != counts.before.count)
        s->points.share = 0;
    for (size_t i = 0; i < s->counts.count; i++) {
        double count = mn_value(s->counts, i);
        if (!is_count(count, INT32_MAX))
            return MN_FAIL(tour->error, MANE_ERROR_FORMAT, "curve %zu has %g points", i, count);
        if (s->points.share > 0 && mn_value(counts.after, i) != count)
            s->points.share = 0;
        s->strand_count += count > 0;
        s->point_count += (uint32_t)count;
        s->span_ends += span_ends_of(s, (uint32_t)count);
    }
    if (s->point_count != s->points.before.count / 3)
        return MN_FAIL(tour->error, MANE_ERROR_FORMAT,
                       "an object's curves need %llu points, and it has %zu",
                       (unsigned long long)s->point_count, s->points.before.count / 3);
    const mn_property places[] = {geometry, mn_member(archive, geometry, ".arbGeomParams"),
                                  mn_member(archive, geometry, ".userProperties")};
    for (int i = 0; s->strand_count && i < PARAMETER_COUNT; i++)
        s->parameters[i] = find_parameter(tour, places, s, i);
    return mn_check_archive(archive, tour->error);
}

// The first sample that is not empty, or the count of samples. Only changes are stored.
static uint32_t first_full_sample(mn_archive *archive, mn_property points) {
    for (uint32_t i = 0; i <= points.last_change && mn_spend(archive, 1);
         i = u_max(i + 1, points.first_change))
        if (mn_read_sample(archive, points, i).count)
            return i;
    return points.sample_count;
}

// Bare roots stand for an empty sample, so that every frame has the same objects and strands.
static mane_status read_shape(mn_tour *tour, mn_property geometry, shape *s) {
    MN_TRY(read_sample(tour, geometry, s));
    if (s->strand_count)
        return MANE_OK;
    mn_property points = mn_member(&tour->archive, geometry, "P");
    uint32_t full = first_full_sample(&tour->archive, points);
    if (full >= points.sample_count)
        return MANE_OK;
    double now = tour->time;
    tour->time = mn_sample_time(&tour->archive, points, full);
    mane_status status = read_sample(tour, geometry, s);
    tour->time = now;
    s->is_absent = true;
    return status;
}

// An index past the values gives NaN, which is refused by name.
static double part_of(const parameter *p, size_t element, uint32_t part) {
    size_t count = p->values.count / p->stride;
    double index = p->indices.count ? mn_value(p->indices, element) : (double)element;
    return is_count(index, (double)count - 1)
               ? mn_value(p->values, (size_t)index * p->stride + part)
               : NAN;
}

// A point's place in its object, by each way of counting.
typedef struct place {
    size_t curve, point, first_span_end;
    double span_end; // within its curve
} place;

static double value_at(const parameter *p, const place *at, uint32_t part, double otherwise) {
    if (p->scope == NOTHING)
        return otherwise;
    if (p->scope != SPAN_END)
        return part_of(p, p->scope == POINT ? at->point : p->scope == CURVE ? at->curve : 0, part);
    double share = at->span_end - floor(at->span_end);
    size_t before = at->first_span_end + (size_t)at->span_end;
    return part_of(p, before, part) * (1 - share) + part_of(p, before + (share > 0), part) * share;
}

static int32_t whole_at(const parameter *p, const place *at, double otherwise) {
    double value = value_at(p, at, 0, otherwise);
    return value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : 0;
}

static mane_status count_curves(mn_tour *tour, const mn_curves *curves) {
    reader *r = tour->context;
    shape s;
    MN_TRY(read_shape(tour, curves->geometry, &s));
    if (!r->has[WIDTH] && s.parameters[WIDTH].scope != NOTHING)
        r->width = (float)part_of(&s.parameters[WIDTH], 0, 0);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        r->has[i] |= s.parameters[i].scope != NOTHING;
    r->strands += s.strand_count;
    r->points += s.is_absent ? s.strand_count : s.point_count;
    r->first_time = s.strand_count ? fmin(r->first_time, s.time) : r->first_time;
    r->objects += s.strand_count > 0;
    if (r->objects > MANE_MAX_OBJECTS)
        return MN_FAIL(tour->error, MANE_ERROR_LIMIT,
                       "the curves are in over %d objects, the limit", MANE_MAX_OBJECTS);
    MN_TRY(mn_check_counts((uint32_t)r->strands, r->points, tour->error));
    if (r->points * sizeof(vec3) > MOST_SHARING * (uint64_t)tour->archive.size)
        return MN_FAIL(tour->error, MANE_ERROR_LIMIT,
                       "the objects repeat their points past the limit of %d times the file's size",
                       MOST_SHARING);
    return MANE_OK;
}

static void copy_strand_labels(const reader *r, const parameter *p, const place *root) {
    mane_groom *groom = r->groom;
    size_t i = (size_t)r->strands;
    if (groom->root_uvs)
        groom->root_uvs[i] = (mane_vec2){(float)value_at(&p[ROOT_UV], root, 0, 0),
                                         (float)value_at(&p[ROOT_UV], root, 1, 0)};
    if (groom->ids)
        groom->ids[i] = whole_at(&p[ID], root, (double)i);
    if (groom->group_ids)
        groom->group_ids[i] = whole_at(&p[GROUP_ID], root, 0);
    if (groom->guides)
        groom->guides[i] = whole_at(&p[GUIDE], root, 0);
}

static void copy_point(reader *r, const shape *s, const place *at) {
    const parameter *p = s->parameters;
    mane_groom *groom = r->groom;
    size_t i = (size_t)r->points++;
    groom->points[i] = v3((float)mn_blended(&s->points, 3 * at->point),
                          (float)mn_blended(&s->points, 3 * at->point + 1),
                          (float)mn_blended(&s->points, 3 * at->point + 2));
    if (groom->widths)
        groom->widths[i] = (float)value_at(&p[WIDTH], at, 0, r->width);
    if (groom->opacities)
        groom->opacities[i] = (float)value_at(&p[OPACITY], at, 0, 1);
    if (groom->wetness)
        groom->wetness[i] = (float)value_at(&p[WETNESS], at, 0, 0);
    if (groom->colors)
        groom->colors[i] = v3((float)value_at(&p[COLOR], at, 0, MN_BROWN.x),
                              (float)value_at(&p[COLOR], at, 1, MN_BROWN.y),
                              (float)value_at(&p[COLOR], at, 2, MN_BROWN.z));
}

static void copy_strands(reader *r, const shape *s) {
    for (place at = {0}; at.curve < s->counts.count; at.curve++) {
        uint32_t count = (uint32_t)mn_value(s->counts, at.curve), ends = span_ends_of(s, count);
        for (uint32_t i = 0; i < count; i++, at.point++) {
            at.span_end = i ? (double)i * (ends - 1) / (count - 1) : 0;
            if (!i)
                copy_strand_labels(r, s->parameters, &at);
            if (!i || !s->is_absent)
                copy_point(r, s, &at);
        }
        at.first_span_end += ends;
        if (count)
            r->groom->offsets[++r->strands] = (uint32_t)r->points;
    }
}

static void move_to_world(mane_groom *groom, size_t first, size_t end, const affine *to_world) {
    float volume = fabsf(affine_determinant(to_world));
    float scale = isfinite(volume) && volume > 0 ? (float)mn_cube_root(volume) : 1;
    for (size_t i = first; i < end; i++) {
        groom->points[i] = affine_point(to_world, groom->points[i]);
        if (groom->widths)
            groom->widths[i] *= scale;
    }
}

// Leaves `kept` NULL unless there are `count` of them, and all are finite.
static bool keep_floats(mane_groom *groom, mn_values values, uint64_t count, const float **kept) {
    for (size_t i = 0; values.count == count && i < count; i++)
        if (!(fabs(mn_value(values, i)) <= FLT_MAX))
            return true;
    float *floats =
        values.count == count ? mn_groom_keep(groom, values.count, sizeof(float)) : NULL;
    for (size_t i = 0; floats && i < count; i++)
        floats[i] = (float)mn_value(values, i);
    *kept = floats;
    return floats || values.count != count;
}

static bool keep_spline(mn_tour *tour, mn_property geometry, const shape *s, mane_object *object) {
    mane_groom *groom = ((reader *)tour->context)->groom;
    mn_values orders = sample_of(tour, geometry, ".orders");
    uint64_t knots = s->point_count + 4 * s->strand_count;
    if (orders.count == s->strand_count && orders.type == MN_U8) {
        uint8_t *kept = mn_groom_keep(groom, orders.count, 1);
        if (!kept)
            return false;
        object->orders = memcpy(kept, orders.at, orders.count);
        for (size_t i = 0; i < orders.count; i++)
            knots = knots + kept[i] - 4;
    }
    if (s->is_absent)
        return true;
    bool ok =
        keep_floats(groom, sample_of(tour, geometry, "w"), s->point_count, &object->weights) &&
        keep_floats(groom, sample_of(tour, geometry, ".knots"), knots, &object->knots);
    object->knot_count = object->knots ? (uint32_t)knots : 0;
    return ok;
}

static mane_status copy_curves(mn_tour *tour, const mn_curves *curves) {
    reader *r = tour->context;
    shape s;
    MN_TRY(read_shape(tour, curves->geometry, &s));
    if (!s.strand_count)
        return MANE_OK;
    mane_object *object = &r->groom->objects[r->objects];
    *object = (mane_object){.first = (uint32_t)r->strands,
                            .count = (uint32_t)s.strand_count,
                            .basis = s.basis,
                            .closed = s.closed};
    MN_TRY(mn_groom_name_object(r->groom, r->objects++, curves->name.at, curves->name.size,
                                tour->error));
    if (s.basis == MANE_BASIS_BSPLINE && !keep_spline(tour, curves->geometry, &s, object))
        return MN_OUT_OF_MEMORY(tour->error);
    size_t first = (size_t)r->points;
    copy_strands(r, &s);
    move_to_world(r->groom, first, (size_t)r->points, &curves->to_world);
    return MANE_OK;
}

static mane_status make_groom(reader *r, const mane_read_def *def, mane_groom **groom,
                              mane_error *error) {
    mn_attributes has = {r->has[WIDTH], r->has[OPACITY], r->has[COLOR], r->has[ROOT_UV],
                         .wetness = r->has[WETNESS]};
    MN_TRY(mn_groom_allocate((uint32_t)r->strands, r->points, has, &def->allocator, groom, error));
    r->groom = *groom;
    MN_TRY(mn_groom_add_ids(r->groom, r->has[ID], r->has[GROUP_ID], r->has[GUIDE], error));
    return mn_groom_add_objects(r->groom, r->objects, error);
}

static mane_status count_all(mn_tour *tour, reader *r) {
    *r = (reader){.first_time = INFINITY};
    mn_tour counting = *tour; // Each tour has the archive's whole patience.
    counting.visit = count_curves;
    MN_TRY(mn_tour_curves(&counting));
    if (!r->strands)
        return MN_FAIL(tour->error, MANE_ERROR_FORMAT, "the file has no curves%s",
                       counting.meshes ? ", only meshes; export the hair as curves" : "");
    return MANE_OK;
}

static mane_status read_all(mn_tour *tour, const mane_read_def *def, mane_groom **groom) {
    reader *r = tour->context;
    MN_TRY(count_all(tour, r));
    if (def->time == -DBL_MAX && r->first_time > def->time) {
        tour->time = r->first_time;
        MN_TRY(count_all(tour, r));
    }
    MN_TRY(make_groom(r, def, groom, tour->error));
    mn_word description = mn_metadata_value(tour->archive.about, "_ai_Description");
    MN_TRY(mn_groom_keep_text(r->groom, description.at, description.size,
                              &r->groom->labels.description, tour->error));
    mn_archive archive = tour->archive;
    MN_TRY(mn_label_frames(*groom, &archive, tour->lengths, tour->error));
    r->strands = r->points = r->objects = 0;
    tour->visit = copy_curves;
    return mn_tour_curves(tour);
}

mane_status mn_read_alembic(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    reader r;
    mn_tour tour = {.time = def->time, .context = &r, .error = error};
    MN_TRY(mn_open_archive(&tour.archive, def->data, def->data_size, error));
    tour.lengths = MN_NEW(&def->allocator, uint32_t, mn_most_samplings(&tour.archive));
    mane_status status = tour.lengths ? read_all(&tour, def, groom) : MN_OUT_OF_MEMORY(error);
    mn_release(&def->allocator, tour.lengths);
    return status;
}
