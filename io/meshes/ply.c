#include "ply.h"

#include "scene/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 16, MOST_COLUMNS = 256, WORD_SIZE = 64 };

struct layout {
    bool is_text, is_big_endian;
    struct element {
        char name[WORD_SIZE];
        uint64_t count;
        struct column {
            uint8_t length_size; // 0 unless it is a list
            uint8_t size;
        } columns[MOST_COLUMNS];
        uint32_t column_count;
    } elements[MOST_ELEMENTS];
    uint32_t element_count;
};

// 0 if it is no type.
static uint8_t size_of_type(const char *name) {
    static const char *const names[] = {"char",  "uchar",   "int8",   "uint8",   "short", "ushort",
                                        "int16", "uint16",  "int",    "uint",    "int32", "uint32",
                                        "float", "float32", "double", "float64", NULL};
    int type = find_word(names, name);
    return type < 0 ? 0 : type < 4 ? 1 : type < 8 ? 2 : type < 14 ? 4 : 8;
}

static bool add_element(struct layout *layout, const char *name, const char *count) {
    if (layout->element_count == MOST_ELEMENTS)
        return false;
    struct element *element = &layout->elements[layout->element_count++];
    (void)snprintf(element->name, sizeof element->name, "%s", name);
    element->count = strtoull(count, NULL, 10);
    return true;
}

static bool add_column(struct layout *layout, struct column column) {
    if (!layout->element_count || !column.size)
        return false;
    struct element *element = &layout->elements[layout->element_count - 1];
    if (element->column_count == MOST_COLUMNS)
        return false;
    element->columns[element->column_count++] = column;
    return true;
}

static bool read_layout(struct layout *layout, FILE *stream) {
    char line[1024], a[WORD_SIZE], b[WORD_SIZE];
    for (bool ok = true; ok && fgets(line, sizeof line, stream);) {
        if (sscanf(line, " format %63s", a) == 1) {
            layout->is_text = strcmp(a, "ascii") == 0;
            layout->is_big_endian = strcmp(a, "binary_big_endian") == 0;
        } else if (sscanf(line, " element %63s %63s", a, b) == 2) {
            ok = add_element(layout, a, b);
        } else if (sscanf(line, " property list %63s %63s", a, b) == 2) {
            ok = add_column(layout, (struct column){size_of_type(a), size_of_type(b)});
        } else if (sscanf(line, " property %63s", a) == 1) {
            ok = add_column(layout, (struct column){0, size_of_type(a)});
        } else if (sscanf(line, " %63s", a) == 1 && strcmp(a, "end_header") == 0) {
            return true;
        }
    }
    return false;
}

// The value means something only if it is a whole number.
static bool read_value(const struct layout *layout, FILE *stream, uint32_t size, uint64_t *value) {
    *value = 0;
    if (layout->is_text) {
        char word[WORD_SIZE];
        if (fscanf(stream, "%63s", word) != 1)
            return false;
        *value = strtoull(word, NULL, 10);
        return true;
    }
    for (uint32_t i = 0; i < size; i++)
        *value |= (uint64_t)(getc(stream) & 0xff) << 8 * (layout->is_big_endian ? size - 1 - i : i);
    return !feof(stream) && !ferror(stream);
}

static bool skip_item(const struct layout *layout, const struct element *element, FILE *stream) {
    for (uint32_t i = 0; i < element->column_count; i++) {
        struct column column = element->columns[i];
        uint64_t length = 1, value;
        if (column.length_size && !read_value(layout, stream, column.length_size, &length))
            return false;
        for (; length; length--)
            if (!read_value(layout, stream, column.size, &value))
                return false;
    }
    return true;
}

bool check_ply_is_whole(const struct mesh_file *file, FILE *stream) {
    struct layout layout = {0};
    if (!read_layout(&layout, stream))
        return true;
    for (const struct element *e = layout.elements; e < layout.elements + layout.element_count; e++)
        for (uint64_t i = 0; e->column_count && i < e->count; i++)
            if (!skip_item(&layout, e, stream))
                return fail_in(
                    file->arena, "%s: it is cut short, with %llu of the %llu items of \"%s\"",
                    file->path, (unsigned long long)i, (unsigned long long)e->count, e->name);
    return true;
}
