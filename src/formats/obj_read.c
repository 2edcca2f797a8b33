// The lines of an OBJ file: one pass counts, and a second reads. Faces are passed over.
#include "base/error.h"
#include "base/memory.h"
#include "formats/chains.h"
#include "formats/formats.h"
#include "formats/look.h"
#include "formats/numbers.h"

typedef struct reader {
    mn_text text;
    uint64_t vertex_count, name_count; // in the file
    bool has_colors, has_lines, has_faces, has_splines;
    mane_groom *vertices; // with no strands
    mn_word *names;
    uint32_t vertex, name, highest; // read so far; the last is of the vertices in lines
    mn_chains chains;
    mane_error *error;
} reader;

static bool starts_object(mn_word key) { return mn_word_is(key, "o") || mn_word_is(key, "g"); }

static void survey(reader *r, mn_text text) {
    bool is_first = true; // of its object, which has colours if that vertex has
    do {
        mn_word key = mn_next_word(&text);
        if (mn_word_is(key, "v")) {
            for (int words = 0; is_first && !r->has_colors && mn_next_word(&text).size;)
                r->has_colors = ++words == 6;
            is_first = false;
            r->vertex_count++;
        }
        is_first |= starts_object(key);
        r->name_count += starts_object(key);
        r->has_lines |= mn_word_is(key, "l") || mn_word_is(key, "p");
        r->has_faces |= mn_word_is(key, "f");
        r->has_splines |= mn_word_is(key, "curv");
    } while (mn_next_line(&text));
}

// x y z, and then perhaps a weight or an sRGB colour.
static mane_status read_vertex(reader *r) {
    double n[6] = {0};
    int count = 0;
    for (mn_word word; count < 6 && ((word = mn_next_word(&r->text)).size || count < 3); count++)
        if (!mn_word_number(word, &n[count]))
            return mn_refuse_word(&r->text, word, "a number", r->error);
    if (r->vertex == r->vertex_count)
        return mn_refuse_word(&r->text, (mn_word){"v", 1}, "the rest of the line before", r->error);
    r->vertices->points[r->vertex] = v3((float)n[0], (float)n[1], (float)n[2]);
    if (r->has_colors)
        r->vertices->colors[r->vertex] =
            count == 6 ? mn_light_of(v3((float)n[3], (float)n[4], (float)n[5])) : MN_BROWN;
    r->vertex++;
    return MANE_OK;
}

// Counted from 1, or back from the last so far. What follows a slash is for textures.
static mane_status read_index(const reader *r, mn_word word, uint32_t *vertex) {
    const char *slash = memchr(word.at, '/', word.size);
    double number;
    if (!mn_word_number((mn_word){word.at, slash ? (size_t)(slash - word.at) : word.size}, &number))
        return mn_refuse_word(&r->text, word, "a vertex's number", r->error);
    double index = number < 0 ? r->vertex + number : number - 1;
    if (!is_count(index, (double)r->vertex_count - 1))
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "line %zu uses vertex %.10g, and the file has vertices 1 to %llu",
                       r->text.line, number, (unsigned long long)r->vertex_count);
    *vertex = (uint32_t)index;
    return MANE_OK;
}

static mane_status read_run(reader *r, bool is_line) {
    uint32_t count = 0, from = 0, to = 0;
    for (mn_word word; (word = mn_next_word(&r->text)).size; count++, from = to) {
        MN_TRY(read_index(r, word, &to));
        r->highest = u_max(r->highest, to);
        if (count || !is_line)
            MN_TRY(mn_link(&r->chains, is_line ? from : to, to, r->name, r->error));
    }
    if (is_line && count == 1)
        return mn_link(&r->chains, to, to, r->name, r->error);
    return count ? MANE_OK : mn_refuse_word(&r->text, (mn_word){0}, "a vertex's number", r->error);
}

// The format has no end mark, and people do leave off the last line's end.
static bool seems_cut(const reader *r) {
    char last = r->text.end[-1];
    return last != '\n' && last != '\r' && !r->has_faces && r->highest + 1 < r->vertex_count;
}

static mane_status read_records(reader *r, mane_groom **groom) {
    const mane_allocator *allocator = &r->text.def->allocator;
    MN_TRY(mn_groom_allocate(0, r->vertex_count, (mn_attributes){.colors = r->has_colors},
                             allocator, &r->vertices, r->error));
    MN_TRY(mn_start_chains(&r->chains, (uint32_t)r->vertex_count, allocator, r->error));
    if (!(r->names = MN_NEW(allocator, mn_word, (size_t)r->name_count + 1)))
        return MN_OUT_OF_MEMORY(r->error);
    do {
        mn_word key = mn_next_word(&r->text);
        if (mn_word_is(key, "v"))
            MN_TRY(read_vertex(r));
        else if (mn_word_is(key, "l") || mn_word_is(key, "p"))
            MN_TRY(read_run(r, mn_word_is(key, "l")));
        else if (starts_object(key) && r->name < r->name_count)
            r->names[++r->name] = mn_rest_of_line(&r->text);
    } while (mn_next_line(&r->text));
    if (seems_cut(r))
        return MN_FAIL(r->error, MANE_ERROR_FORMAT,
                       "the file is truncated: it stops inside line %zu, and no line uses its last "
                       "vertex",
                       r->text.line);
    return mn_chains_groom(&r->chains, &r->vertices->strands, r->names, groom, r->error);
}

mane_status mn_read_obj(const mane_read_def *def, mane_groom **groom, mane_error *error) {
    reader r = {.chains.allocator = &def->allocator, .error = error};
    MN_TRY(mn_start_text(&r.text, def, error));
    survey(&r, r.text);
    if (!r.has_lines)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "the file has no lines (l records)%s",
                       r.has_splines ? ", only NURBS; export them as a mesh's edges, or as Alembic"
                       : r.has_faces ? ", only faces, so it is a mesh and not a groom"
                                     : "");
    if (r.name_count > MANE_MAX_OBJECTS) // A name for each strand is no more than numbering.
        r.name_count = 0;
    mane_status status = read_records(&r, groom);
    mane_groom_destroy(r.vertices);
    mn_release(&def->allocator, r.names);
    mn_release_chains(&r.chains);
    return status;
}
