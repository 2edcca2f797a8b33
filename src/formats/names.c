// Users' names, made fit for a format, so that none can be taken for the file's own syntax.
#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/export.h"
#include "formats/text.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_plain(char c) { return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z'); }

// The length of the UTF-8 character at `at`, if it is one past ASCII and the controls; else 0.
static size_t read_unicode(const uint8_t *at, uint32_t *found) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : at[0] >= 0xc0 ? 2 : 0;
    uint32_t code = at[0] & 0xffu >> length;
    for (size_t i = 1; i < length; i++) {
        if (at[i] >> 6 != 2)
            return 0;
        code = code << 6 | (at[i] & 63);
    }
    *found = code;
    bool is_surrogate = code >> 11 == 0x1b;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

// Writes a character as "u" and four to six hex digits, which WebAssembly's snprintf cannot do.
static size_t spell_code(uint32_t code, char *text) {
    size_t digits = 4 + (code > 0xffff) + (code > 0xfffff);
    text[0] = 'u';
    for (size_t i = digits; i > 0; i--, code >>= 4)
        text[i] = "0123456789ABCDEF"[code & 15];
    return digits + 1;
}

mn_name mn_name_of(const mn_export *job, const mn_naming *naming, uint32_t object) {
    const char *given = job->labels.objects[object].name;
    given = given && *given ? given : "hair";
    mn_name name = {{0}};
    size_t used = 0;
    if (naming->letter_first && is_digit(*given))
        name.text[used++] = '_';
    while (*given && used < MN_NAME_SIZE) {
        uint32_t code = 0;
        size_t wide = read_unicode((const uint8_t *)given, &code), length = wide ? wide : 1;
        if (wide ? naming->unicode : is_plain(*given) || strchr(naming->also, *given)) {
            memcpy(name.text + used, given, length);
            used += length;
        } else if (wide) {
            used += spell_code(code, name.text + used);
        } else {
            name.text[used++] = '_';
        }
        given += length;
    }
    if (naming->numbered)
        (void)snprintf(name.text + used, sizeof name.text - used, "_%u", object);
    return name;
}

static int compare_digests(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

mane_status mn_plan_names(const mn_export *job, mn_naming *naming) {
    uint32_t count = job->labels.object_count;
    uint64_t *digests = MN_NEW(&job->def.allocator, uint64_t, count);
    if (!digests)
        return MN_OUT_OF_MEMORY(job->error);
    for (uint32_t i = 0; i < count; i++) {
        mn_name name = mn_name_of(job, naming, i);
        for (char *c = name.text; *c; c++)
            *c = lower(*c);
        digests[i] = digest_bytes(DIGEST_START, &name, sizeof name);
    }
    qsort(digests, count, sizeof *digests, compare_digests);
    for (uint32_t i = 1; i < count; i++)
        naming->numbered |= digests[i] == digests[i - 1];
    mn_release(&job->def.allocator, digests);
    return MANE_OK;
}
