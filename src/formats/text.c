#include "formats/text.h"

#include "base/error.h"
#include "formats/formats.h"

#include <stdarg.h>

// Exact as far as 10²², and close enough for a float beyond.
static double times_ten_to(double value, int exponent) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent > 22; exponent -= 22)
        value *= tens[22];
    for (; exponent < -22; exponent += 22)
        value /= tens[22];
    return exponent < 0 ? value / tens[-exponent] : value * tens[exponent];
}

// ---- Writing ----

// Writes it backward from `end`, and returns where it starts.
static char *spell(uint64_t value, char *end) {
    do
        *--end = (char)('0' + value % 10);
    while (value /= 10);
    return end;
}

static void put_whole(mn_sink *sink, bool negative, uint64_t value) {
    char digits[24], *end = digits + sizeof digits, *start = spell(value, end);
    if (negative)
        *--start = '-';
    memcpy(mn_put_blank(sink, (size_t)(end - start)), start, (size_t)(end - start));
}

// Finds digits × 10^exponent that rounds to `value`, which is above zero.
static uint64_t shortest_digits(float value, int *exponent) {
    int binary;
    (void)frexpf(value, &binary);
    uint64_t digits;
    for (*exponent = (int)floor(binary * 0.30103) - 5;; --*exponent) {
        digits = (uint64_t)(times_ten_to(value, -*exponent) + 0.5);
        if ((float)times_ten_to((double)digits, *exponent) == value)
            break;
    }
    for (; digits % 10 == 0; digits /= 10)
        ++*exponent;
    return digits;
}

static void put_float(mn_sink *sink, float value) {
    if (signbit(value))
        mn_put_u8(sink, '-');
    int exponent = 0;
    uint64_t digits = value != 0 ? shortest_digits(f_min(fabsf(value), FLT_MAX), &exponent) : 0;
    char buffer[32], *end = buffer + sizeof buffer, *start = end;
    bool is_plain = exponent >= -12 && exponent <= 6;
    for (; is_plain && exponent > 0; exponent--)
        *--start = '0';
    for (; is_plain && exponent < 0; digits /= 10) {
        *--start = (char)('0' + digits % 10);
        if (!++exponent)
            *--start = '.';
    }
    start = spell(digits, start);
    memcpy(mn_put_blank(sink, (size_t)(end - start)), start, (size_t)(end - start));
    if (exponent) {
        mn_put_u8(sink, 'e');
        put_whole(sink, exponent < 0, (uint64_t)(exponent < 0 ? -exponent : exponent));
    }
}

void mn_print(mn_sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            mn_put_u8(sink, (uint8_t)*format);
        } else if (*++format == 'g') {
            put_float(sink, (float)va_arg(arguments, double));
        } else if (*format == 'u') {
            put_whole(sink, false, va_arg(arguments, unsigned));
        } else if (*format == 'd') {
            int64_t value = va_arg(arguments, int);
            put_whole(sink, value < 0, (uint64_t)(value < 0 ? -value : value));
        } else if (*format == 'l') {
            format += 2;
            put_whole(sink, false, va_arg(arguments, unsigned long long));
        } else {
            const char *text = va_arg(arguments, const char *);
            mn_put_bytes(sink, text, strlen(text));
        }
    }
    va_end(arguments);
}

// ---- Reading ----

static bool take_minus(const char **at, const char *end) {
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

bool mn_word_number(mn_word word, double *number) {
    enum { FARTHEST = 100000 }; // of an exponent
    const char *at = word.at, *end = at + word.size;
    bool negative = take_minus(&at, end), has_digits = false, has_point = false;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; at < end && (is_digit(*at) || (*at == '.' && !has_point)); at++) {
        if (*at == '.') {
            has_point = true;
            continue;
        }
        bool fits = digits < UINT64_MAX / 100;
        digits = fits ? 10 * digits + (uint64_t)(*at - '0') : digits;
        exponent += !fits - has_point;
        has_digits = true;
    }
    if (at < end && lower(*at) == 'e') {
        at++;
        int64_t sign = take_minus(&at, end) ? -1 : 1, given = 0;
        for (has_digits &= at < end; at < end && is_digit(*at); at++)
            given = given < FARTHEST ? 10 * given + (*at - '0') : given;
        exponent += sign * given;
    }
    int bounded = exponent < -400 ? -400 : exponent > 400 ? 400 : (int)exponent;
    double size = times_ten_to((double)digits, bounded);
    *number = negative ? -size : size;
    return has_digits && at == end;
}

mane_status mn_start_text(mn_text *text, const mane_read_def *def, mane_error *error) {
    const char *at = def->data;
    size_t size = def->data_size;
    *text = (mn_text){def, at, at + size, 1};
    if (size >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0)
        text->at += 3;
    if (size >= 2 && (!memcmp(at, "\xff\xfe", 2) || !memcmp(at, "\xfe\xff", 2) || !at[0] != !at[1]))
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the file is UTF-16 or is not text, and must be saved as UTF-8 or ASCII");
    return MANE_OK;
}

static bool is_break(char c) { return c == '\n' || c == '\r'; }
static bool is_space(char c) { return c == ' ' || c == '\t'; }

static bool at_line_end(const mn_text *text) {
    return text->at == text->end || is_break(*text->at);
}

static bool at_join(const mn_text *text) {
    return *text->at == '\\' && text->at + 1 < text->end && is_break(text->at[1]);
}

static void skip_spaces(mn_text *text) {
    while (text->at < text->end && (is_space(*text->at) || at_join(text)))
        if (*text->at++ == '\\')
            mn_next_line(text);
}

mn_word mn_next_word(mn_text *text) {
    const char *before = text->at;
    skip_spaces(text);
    mn_text ahead = *text; // A copy stays in registers, since no character can be part of it.
    while (!at_line_end(&ahead) && !is_space(*ahead.at) && *ahead.at != '#' && !at_join(&ahead))
        ahead.at++;
    mn_word word = {text->at, (size_t)(ahead.at - text->at)};
    text->at = ahead.at;
    mn_report_progress(text->def, before, text->at);
    return word;
}

mn_word mn_rest_of_line(mn_text *text) {
    skip_spaces(text);
    mn_word rest = {text->at, 0};
    while (!at_line_end(text))
        if (!is_space(*text->at++))
            rest.size = (size_t)(text->at - rest.at);
    return rest;
}

bool mn_next_line(mn_text *text) {
    const char *before = text->at;
    while (!at_line_end(text))
        text->at++;
    if (text->at == text->end)
        return false;
    if (*text->at++ == '\r' && text->at < text->end && *text->at == '\n')
        text->at++;
    text->line++;
    mn_report_progress(text->def, before, text->at);
    return true;
}

mane_status mn_refuse_word(const mn_text *text, mn_word word, const char *wanted,
                           mane_error *error) {
    if (!word.size)
        return MN_FAIL(error, MANE_ERROR_FORMAT, "line %zu ends where it needs %s", text->line,
                       wanted);
    char shown[32] = "";
    for (size_t i = 0; i < word.size && i + 1 < sizeof shown; i++)
        shown[i] = (char)(word.at[i] >= ' ' && word.at[i] <= '~' ? word.at[i] : '?');
    return MN_FAIL(error, MANE_ERROR_FORMAT, "line %zu has \"%s\" where it needs %s%s", text->line,
                   shown, wanted,
                   strchr(shown, ',') ? "; decimals take a point, and spaces part numbers" : "");
}
