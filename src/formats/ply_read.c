// PLY, as text or in either byte order: vertices, with a `strand` element that counts each one's
// segments, or else with edges.
#include "base/error.h"
#include "formats/chains.h"
#include "formats/formats.h"
#include "formats/numbers.h"

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 256 };
#define NOT_A_LIST MN_TYPE_COUNT

typedef enum role {
    UNUSED,
    X,
    Y,
    Z,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    WIDTH,
    RADIUS,
    SEGMENTS,
    U,
    V,
    FROM,
    TO,
    ROLE_COUNT
} role;
typedef enum kind { OTHER, VERTEX, STRAND, EDGE, KIND_COUNT } kind;

static const struct {
    kind kind;
    const char *name;
    role role;
} roles[] = {
    {VERTEX, "x", X},
    {VERTEX, "y", Y},
    {VERTEX, "z", Z},
    {VERTEX, "red", RED},
    {VERTEX, "green", GREEN},
    {VERTEX, "blue", BLUE},
    {VERTEX, "alpha", ALPHA},
    {VERTEX, "thickness", WIDTH},
    {VERTEX, "width", WIDTH},
    {VERTEX, "radius", RADIUS},
    {STRAND, "nsegs", SEGMENTS},
    {STRAND, "u", U},
    {STRAND, "v", V},
    {EDGE, "vertex1", FROM},
    {EDGE, "vertex2", TO},
};

typedef struct property {
    mn_type type, count_type;
    role role;
} property;

typedef struct element {
    kind kind;
    uint64_t count;
    uint32_t first, end; // of its properties
} element;

typedef struct reader {
    mn_text text;
    mn_source bytes;
    bool is_text, is_big_endian;
    element elements[MOST_ELEMENTS];
    property properties[MOST_PROPERTIES];
    uint32_t element_count, property_count;
    uint64_t counts[KIND_COUNT];
    bool has[ROLE_COUNT], is_chained;
    mane_groom *groom; // or only its vertices, if they are to be chained
    mn_chains chains;
    mane_error *error;
} reader;

static mane_status read_type(reader *r, mn_word word, mn_type *type) {
    static const char *const names[][2] = {
        [MN_U8] = {"uchar", "uint8"},    [MN_I8] = {"char", "int8"},
        [MN_U16] = {"ushort", "uint16"}, [MN_I16] = {"short", "int16"},
        [MN_U32] = {"uint", "uint32"},   [MN_I32] = {"int", "int32"},
        [MN_U64] = {"ulong", "uint64"},  [MN_I64] = {"long", "int64"},
        [MN_F16] = {"half", "float16"},  [MN_F32] = {"float", "float32"},
        [MN_F64] = {"double", "float64"}};
    for (*type = MN_U8; *type <= MN_F64; ++*type)
        if (mn_word_is(word, names[*type][0]) || mn_word_is(word, names[*type][1]))
            return MANE_OK;
    return mn_refuse_word(&r->text, word, "a type, such as float", r->error);
}

static mane_status refuse_header(const reader *r, const char *things, int limit) {
    return MN_FAIL(r->error, MANE_ERROR_LIMIT, "the header has more %s than the limit of %d",
                   things, limit);
}

static mane_status read_element(reader *r) {
    mn_word name = mn_next_word(&r->text), word = mn_next_word(&r->text);
    double count;
    if (!mn_word_number(word, &count) || !is_count(count, 1e15))
        return mn_refuse_word(&r->text, word, "a count", r->error);
    if (r->element_count == MOST_ELEMENTS)
        return refuse_header(r, "elements", MOST_ELEMENTS);
    kind its = mn_word_is(name, "vertex")   ? VERTEX
               : mn_word_is(name, "strand") ? STRAND
               : mn_word_is(name, "edge")   ? EDGE
                                            : OTHER;
    its = r->counts[its] || count == 0 ? OTHER : its;
    r->counts[its] = (uint64_t)count;
    r->elements[r->element_count++] =
        (element){its, (uint64_t)count, r->property_count, r->property_count};
    return MANE_OK;
}

static mane_status read_property(reader *r, element *owner) {
    if (r->property_count == MOST_PROPERTIES)
        return refuse_header(r, "properties", MOST_PROPERTIES);
    property *p = &r->properties[r->property_count];
    owner->end = ++r->property_count;
    p->count_type = NOT_A_LIST;
    mn_word word = mn_next_word(&r->text);
    if (mn_word_is(word, "list")) {
        MN_TRY(read_type(r, mn_next_word(&r->text), &p->count_type));
        return read_type(r, mn_next_word(&r->text), &p->type);
    }
    MN_TRY(read_type(r, word, &p->type));
    word = mn_next_word(&r->text);
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (roles[i].kind == owner->kind && mn_word_is(word, roles[i].name))
            p->role = roles[i].role;
    r->has[p->role] = true;
    return MANE_OK;
}

static mane_status read_format(reader *r) {
    mn_word word = mn_next_word(&r->text);
    r->is_text = mn_word_is(word, "ascii");
    r->is_big_endian = mn_word_is(word, "binary_big_endian");
    if (r->is_text || r->is_big_endian || mn_word_is(word, "binary_little_endian"))
        return MANE_OK;
    return mn_refuse_word(&r->text, word, "ascii or binary_little_endian", r->error);
}

static mn_word next_word_of_any_line(mn_text *text) {
    mn_word word = mn_next_word(text);
    while (!word.size && mn_next_line(text))
        word = mn_next_word(text);
    return word;
}

static mane_status read_header(reader *r) {
    mn_text *text = &r->text;
    if (!mn_word_is(next_word_of_any_line(text), "ply"))
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "the file does not start with ply, the signature of a PLY file");
    bool ends_with_return = text->at < text->end && *text->at == '\r';
    while (mn_next_line(text)) {
        mn_word key = mn_next_word(text);
        if (mn_word_is(key, "format"))
            MN_TRY(read_format(r));
        else if (mn_word_is(key, "element"))
            MN_TRY(read_element(r));
        else if (mn_word_is(key, "property") && r->element_count)
            MN_TRY(read_property(r, &r->elements[r->element_count - 1]));
        else if (mn_word_is(key, "end_header")) {
            ends_with_return &= text->at[-(ptrdiff_t)key.size - 1] == '\r';
            mn_next_line(text);
            // There, a first byte of data may look like the rest of the line's end.
            const char *body = text->at - (ends_with_return && text->at[-1] == '\n');
            r->bytes = (mn_source){(const uint8_t *)body, (size_t)(text->end - body), false};
            return MANE_OK;
        } else if (key.size && !mn_word_is(key, "comment") && !mn_word_is(key, "obj_info"))
            return mn_refuse_word(text, key, "element, property or end_header", r->error);
    }
    return MN_FAIL(r->error, MANE_ERROR_FORMAT, "the file is truncated: it has no end_header");
}

static mane_status check_header(const reader *r) {
    if (!r->has[X] || !r->has[Y] || !r->has[Z])
        return MN_FAIL(r->error, MANE_ERROR_FORMAT, "the file has no vertices with x, y and z");
    MN_TRY(mn_check_counts((uint32_t)fmin((double)r->counts[STRAND], UINT32_MAX), r->counts[VERTEX],
                           r->error));
    double least = r->is_text ? -1 : 0; // A number in text takes a digit and a space.
    for (const element *e = r->elements; e < r->elements + r->element_count; e++)
        for (const property *p = r->properties + e->first; p < r->properties + e->end; p++) {
            mn_type first = p->count_type == NOT_A_LIST ? p->type : p->count_type;
            least += (double)e->count * (double)(r->is_text ? 2 : mn_size_of(first));
        }
    return mn_check_extent("elements", (uint64_t)fmin(least, 1e18), r->bytes.left, r->error);
}

static mane_status read_number(reader *r, mn_type type, double *number) {
    if (r->is_text) {
        mn_word word = next_word_of_any_line(&r->text);
        if (word.size)
            return mn_word_number(word, number)
                       ? MANE_OK
                       : mn_refuse_word(&r->text, word, "a number", r->error);
    }
    size_t size = mn_size_of(type);
    const uint8_t *at = r->is_text ? NULL : mn_take_bytes(&r->bytes, 1, size);
    if (!at)
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "the file is truncated: it has fewer elements than its header counts");
    uint8_t turned[8] = {0};
    for (size_t i = 0; r->is_big_endian && i < size; i++)
        turned[i] = at[size - 1 - i];
    *number = load_number(r->is_big_endian ? turned : at, type);
    mn_report_progress(r->text.def, at, at + size);
    return MANE_OK;
}

// Whole numbers for a colour go up to all that their type holds.
static mane_status read_row(reader *r, const element *e, double row[ROLE_COUNT]) {
    for (const property *p = r->properties + e->first; p < r->properties + e->end; p++) {
        double count = 1;
        if (p->count_type != NOT_A_LIST)
            MN_TRY(read_number(r, p->count_type, &count));
        for (uint64_t i = 0; (double)i < count; i++)
            MN_TRY(read_number(r, p->type, &row[p->role]));
        if (p->role >= RED && p->role <= ALPHA && p->type < MN_F16)
            row[p->role] /= p->type == MN_U16 ? UINT16_MAX : UINT8_MAX;
    }
    return MANE_OK;
}

static void take_vertex(const reader *r, size_t i, const double *row) {
    mane_groom *groom = r->groom;
    groom->points[i] = v3((float)row[X], (float)row[Y], (float)row[Z]);
    if (groom->colors)
        groom->colors[i] = v3((float)row[RED], (float)row[GREEN], (float)row[BLUE]);
    if (groom->opacities)
        groom->opacities[i] = (float)row[ALPHA];
    if (groom->widths)
        groom->widths[i] = (float)(r->has[WIDTH] ? row[WIDTH] : 2 * row[RADIUS]);
}

static mane_status take_strand(const reader *r, size_t i, const double *row) {
    mane_groom *groom = r->groom;
    double left = (double)r->counts[VERTEX] - groom->offsets[i];
    if (!is_count(row[SEGMENTS], left - 1) ||
        (i + 1 == r->counts[STRAND] && row[SEGMENTS] + 1 != left))
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "strand %zu has %g segments, and %.0f vertices are left for it", i,
                       row[SEGMENTS], left);
    groom->offsets[i + 1] = groom->offsets[i] + (uint32_t)row[SEGMENTS] + 1;
    if (groom->root_uvs)
        groom->root_uvs[i] = (mane_vec2){(float)row[U], (float)row[V]};
    return MANE_OK;
}

static mane_status take_edge(reader *r, size_t i, const double *row) {
    double last = (double)r->counts[VERTEX] - 1;
    if (!is_count(row[FROM], last) || !is_count(row[TO], last))
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "edge %zu joins vertices %.10g and %.10g, and the file has 0 to %.0f", i,
                       row[FROM], row[TO], last);
    return mn_link(&r->chains, (uint32_t)row[FROM], (uint32_t)row[TO], 0, r->error);
}

static mane_status read_body(reader *r) {
    double row[ROLE_COUNT] = {0};
    for (const element *e = r->elements; e < r->elements + r->element_count; e++)
        for (size_t i = 0; e->end > e->first && i < e->count; i++) {
            MN_TRY(read_row(r, e, row));
            if (e->kind == VERTEX)
                take_vertex(r, i, row);
            else if (e->kind == STRAND && r->has[SEGMENTS])
                MN_TRY(take_strand(r, i, row));
            else if (e->kind == EDGE && r->is_chained)
                MN_TRY(take_edge(r, i, row));
        }
    return MANE_OK;
}

static mane_status count_strands(const reader *r, uint32_t *strands) {
    uint32_t each = r->text.def->strand_points, vertices = (uint32_t)r->counts[VERTEX];
    *strands = r->has[SEGMENTS] ? (uint32_t)r->counts[STRAND] : 0;
    if (r->has[SEGMENTS] || r->is_chained)
        return MANE_OK;
    if (!each)
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "the file has no strand or edge element, so it is a mesh, or a cloud that "
                       "needs its number of points a strand");
    if (vertices % each)
        return MN_FAIL(r->error, MANE_ERROR_FORMAT, "%u points make no whole strands of %u",
                       vertices, each);
    *strands = vertices / each;
    return MANE_OK;
}

static mane_status read_chained(reader *r, mane_groom **groom) {
    MN_TRY(mn_start_chains(&r->chains, (uint32_t)r->counts[VERTEX], &r->text.def->allocator,
                           r->error));
    MN_TRY(read_body(r));
    return mn_chains_groom(&r->chains, &r->groom->strands, &(mn_word){0}, groom, r->error);
}

mane_status mn_read_ply(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    reader r = {.is_text = true, .error = error};
    uint32_t strands;
    MN_TRY(mn_start_text(&r.text, def, error));
    MN_TRY(read_header(&r));
    MN_TRY(check_header(&r));
    r.is_chained = !r.has[SEGMENTS] && r.has[FROM] && r.has[TO];
    MN_TRY(count_strands(&r, &strands));
    mn_attributes has = {r.has[WIDTH] || r.has[RADIUS], r.has[ALPHA], r.has[RED],
                         r.has[SEGMENTS] && r.has[U], .paint = false};
    MN_TRY(mn_groom_allocate(strands, r.counts[VERTEX], has, &def->allocator, &r.groom, error));
    if (r.is_chained) {
        mane_status status = read_chained(&r, groom);
        mn_release_chains(&r.chains);
        mane_groom_destroy(r.groom);
        return status;
    }
    *groom = r.groom;
    for (uint32_t i = 1; !r.has[SEGMENTS] && i <= strands; i++)
        r.groom->offsets[i] = i * def->strand_points;
    return read_body(&r);
}
