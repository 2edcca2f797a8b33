#include "character/names.h"

#include <string.h>

// Not the C library's, which go by the locale.
static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_small(char c) { return c >= 'a' && c <= 'z'; }
static int small(char c) { return is_capital(c) ? c - 'A' + 'a' : c; }

// Where in a name the last of some words is, counted from 1, or 0 if none is there. Words of ASCII
// are found whole, or with an S added, and others anywhere. `words` has a space after each.
static size_t find_words(const char *name, const char *words) {
    size_t found = 0;
    for (size_t at = 0; name && name[at]; at++) {
        const char *c = name + at;
        bool starts = !at || !(is_small(c[-1]) || is_capital(c[-1])) ||
                      (is_capital(*c) && (is_small(c[-1]) || is_small(c[1])));
        for (const char *word = words; *word; word = strchr(word, ' ') + 1) {
            size_t n = 0;
            while (word[n] != ' ' && small(c[n]) == word[n])
                n++;
            if (word[n] != ' ')
                continue;
            n += n > 1 && small(c[n]) == 's';
            bool ends =
                !is_small(c[n]) && (!is_capital(c[n]) || is_small(c[n - 1]) || is_small(c[n + 1]));
            if (!is_small(*word) || (starts && ends))
                found = at + 1;
        }
    }
    return found;
}

#define HAIR_WORDS                                                                                 \
    "hair haircut hairstyle hairdo haircap wig bang fringe ponytail pigtail twintail braid ahoge " \
    "kami haar cheveux cabello 髪 头发 "
#define FEATURE_WORDS                                                                              \
    "eye eyeball ear jaw teeth tooth tongue mouth lip nose brow eyebrow lash eyelash eyelid "      \
    "beard moustache mustache facial horn 目 耳 眉 "

uint32_t mn_read_bone_name(const char *name) {
    static const char *const words[] = {
        "head kopf tete cabeza atama 頭 ",
        "hip pelvis 腰 下半身 ",
        "foot feet ankle toe 足首 ",
        "hand wrist palm handslot weapon 手首 ",
        "left l 左 ",
        "right r 右 ",
        (HAIR_WORDS),
        (FEATURE_WORDS),
        "tail schwanz queue cola shippo 尾 しっぽ ",
        "paw hoof claw foot feet toe hand palm finger thumb 足首 手首 指 ",
        "bust breast boob oppai mune butt belly 胸 乳 尻 ",
    };
    uint32_t said = 0;
    for (uint32_t bit = 0; bit < sizeof words / sizeof *words; bit++)
        said |= (uint32_t)(find_words(name, words[bit]) > 0) << bit;
    return said;
}

// The last word counts, since a character's own name comes first, as in RedHood_Body.
mane_role mn_read_part_name(const char *name) {
    static const char *const words[MANE_ROLE_COUNT] = {
        ("skin body head face scalp arm leg hand torso 顔 肌 " FEATURE_WORDS),
        ("cloth clothe clothing outfit shirt tshirt jacket coat dress skirt robe pant trouser "
         "short shoe boot footwear sock glove belt cape cloak scarf armor armour backpack glasse "
         "eyewear goggle mask earring necklace 服 靴 "),
        "hat helmet helm hood cap beanie beret headwear headgear crown tiara turban 帽 ",
        (HAIR_WORDS),
        "weapon sword knife dagger axe bow crossbow staff wand shield gun pistol rifle spear ",
    };
    mane_role role = NO_ROLE;
    size_t last = 0;
    for (int each = 0; each < MANE_ROLE_COUNT; each++) {
        size_t at = find_words(name, words[each]);
        if (at > last) {
            last = at;
            role = (mane_role)each;
        }
    }
    // A hair cap or a hair bow goes with the hair, and facial hair does not.
    if (role == MANE_ROLE_HAIR && find_words(name, FEATURE_WORDS))
        return MANE_ROLE_SKIN;
    return find_words(name, "cap bow scalp ") && find_words(name, HAIR_WORDS) ? MANE_ROLE_HAIR
                                                                              : role;
}

// Only the last star need be tried again, so that no pattern takes long.
bool mn_name_matches(const char *pattern, const char *name) {
    const char *star = NULL, *retry = name;
    while (name && *name) {
        if (*pattern == '*') {
            star = ++pattern;
            retry = name;
        } else if (small(*pattern) == small(*name)) {
            pattern++, name++;
        } else if (star) {
            pattern = star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return name && !pattern[strspn(pattern, "*")];
}

size_t mn_name_likeness(const char *a, const char *b) {
    size_t m = strlen(a), n = strlen(b), front = 0, back = 0;
    while (front < m && front < n && small(a[front]) == small(b[front]))
        front++;
    while (front + back < m && front + back < n && small(a[m - back - 1]) == small(b[n - back - 1]))
        back++;
    return front + back;
}
