// Numbers and names as people type them.
#ifndef SCENE_BASE_TEXT_H
#define SCENE_BASE_TEXT_H

#include <mane/base.h>

// Reads `count` finite decimal numbers with `separator` between them, and nothing else.
bool parse_numbers(const char *text, char separator, double *numbers, size_t count);

static inline bool parse_number(const char *text, double *number) {
    return parse_numbers(text, '\0', number, 1);
}

// Reads #rrggbb in sRGB as a linear colour.
bool parse_color(const char *text, mane_vec3 *color);

// The place of `word` in a list that ends with NULL, or -1.
int find_word(const char *const *words, const char *word);

// Whichever of two names is closer to what was `typed`. `best` may be NULL.
const char *nearer_name(const char *typed, const char *best, const char *other);

// Adds item `index` of `count` to a list of the form "a, b or c".
void list_choice(char *list, size_t size, const char *item, size_t index, size_t count);

// That list for the names in a table: one every `stride` bytes from `first`, until one is NULL.
struct choices {
    char text[256];
};
struct choices list_names(const char *const *first, size_t stride);

// What follows the last slash.
const char *file_name(const char *path);

// What follows `prefix`, or NULL if the text does not start with it. An empty or NULL prefix starts
// nothing.
const char *after_prefix(const char *text, const char *prefix);

// These stand for POSIX's strnlen and strncasecmp, which plain C lacks.
size_t length_within(const char *text, size_t most);
bool starts_alike(const char *a, const char *b, size_t length);

#endif
