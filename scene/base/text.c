#include "text.h"

#include "srgb.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 64, LONGEST_NUMBER = 1024 };

// strtod takes its decimal point from the host's locale, so it is given the digits with none, and
// an exponent that makes up for that.
static bool parse_decimal(const char *text, size_t size, double *number) {
    char plain[LONGEST_NUMBER + 16], *end;
    size_t length = 0, i = 0;
    long exponent = 0, places = -1;
    if (size > LONGEST_NUMBER)
        return false;
    for (; i < size && text[i] != 'e' && text[i] != 'E'; i++) {
        if (text[i] == '.' && places < 0) {
            places = 0;
            continue;
        }
        if (places >= 0 && !isdigit((unsigned char)text[i]))
            return false;
        plain[length++] = text[i];
        places += places >= 0;
    }
    if (i < size) {
        exponent = strtol(text + i + 1, &end, 10);
        if (end == text + i + 1 || end != text + size)
            return false;
    }
    exponent = exponent < -9999 ? -9999 : exponent > 9999 ? 9999 : exponent;
    (void)snprintf(plain + length, 16, "e%d", (int)(exponent - (places > 0 ? places : 0)));
    *number = strtod(plain, &end);
    return !*end && isfinite(*number);
}

bool parse_numbers(const char *text, char separator, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // From the second character, since a minus may be the separator.
        const char *end = *text ? strchr(text + 1, i + 1 < count ? separator : '\0') : NULL;
        if (!end || text + strspn(text, " +-.0123456789eE") < end ||
            !parse_decimal(text, (size_t)(end - text), &numbers[i]))
            return false;
        text = end + 1;
    }
    return true;
}

bool parse_color(const char *text, mane_vec3 *color) {
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return false;
    unsigned long rgb = strtoul(text + 1, NULL, 16);
    *color = linear_from_bytes((uint8_t[]){rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255});
    return true;
}

int find_word(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

// The share of two names' letters that are in their longest common subsequence. Unlike an edit
// distance, this takes "young" to "youngs_modulus" and not to the shortest name there is.
static double likeness(const char *a, const char *b) {
    size_t rows = length_within(a, LONGEST_NAME), columns = length_within(b, LONGEST_NAME);
    int common[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++) {
            int above = common[i][j + 1], left = common[i + 1][j];
            if (tolower((unsigned char)a[i]) == b[j])
                common[i + 1][j + 1] = common[i][j] + 1;
            else
                common[i + 1][j + 1] = above > left ? above : left;
        }
    return 2.0 * common[rows][columns] / (double)(rows + columns);
}

const char *nearer_name(const char *typed, const char *best, const char *other) {
    return best && likeness(typed, best) >= likeness(typed, other) ? best : other;
}

void list_choice(char *list, size_t size, const char *item, size_t index, size_t count) {
    const char *joint = index + 1 < count ? ", " : " or ";
    size_t used = index ? strlen(list) : 0;
    (void)snprintf(list + used, size - used, "%s%s", index ? joint : "", item);
}

static const char *name_at(const char *const *first, size_t stride, size_t index) {
    return *(const char *const *)((const char *)first + index * stride);
}

struct choices list_names(const char *const *first, size_t stride) {
    size_t count = 0;
    while (name_at(first, stride, count))
        count++;
    struct choices choices = {""};
    for (size_t i = 0; i < count; i++)
        list_choice(choices.text, sizeof choices.text, name_at(first, stride, i), i, count);
    return choices;
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *after_prefix(const char *text, const char *prefix) {
    size_t length = prefix ? strlen(prefix) : 0;
    return length && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

size_t length_within(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length])
        length++;
    return length;
}

bool starts_alike(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] || b[i]); i++)
        if (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i]))
            return false;
    return true;
}
