// Words and numbers in text files. The C library's own conversions follow the host's locale.
#ifndef MN_TEXT_H
#define MN_TEXT_H

#include "base/error.h"
#include "formats/bytes.h"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

// Like printf, with only %s, %u, %d, %llu and %g. That last rounds to a float, and gives few digits
// that read back as the same one.
MN_LIKE_PRINTF(2)
void mn_print(mn_sink *sink, const char *format, ...);

typedef struct mn_word {
    const char *at;
    size_t size; // 0 at the end of a line
} mn_word;

static inline bool mn_word_is(mn_word word, const char *lower_case) {
    for (size_t i = 0; i < word.size; i++)
        if (!lower_case[i] || lower(word.at[i]) != lower_case[i])
            return false;
    return !lower_case[word.size];
}

// False unless all of it is a decimal number.
bool mn_word_number(mn_word word, double *number);

// Text being read, a line at a time. Lines end as any system ends them, # starts a comment, and a
// backslash joins two lines.
typedef struct mn_text {
    const mane_read_def *def;
    const char *at, *end;
    size_t line; // from 1
} mn_text;

// Starts at the first line, past any byte order mark.
mane_status mn_start_text(mn_text *text, const mane_read_def *def, mane_error *error);
mn_word mn_next_word(mn_text *text);
// What is left of the line, without the spaces round it.
mn_word mn_rest_of_line(mn_text *text);
// False if this one was the last.
bool mn_next_line(mn_text *text);

// Fails with the line, the word, and `wanted`, such as "a number".
mane_status mn_refuse_word(const mn_text *text, mn_word word, const char *wanted,
                           mane_error *error);

#endif
