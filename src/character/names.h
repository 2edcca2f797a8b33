// What the names of bones, meshes and materials say, in the habits of Mixamo, Rigify, Unreal, VRoid
// and MMD.
#ifndef MN_NAMES_H
#define MN_NAMES_H

#include <mane/character.h>

#define NO_ROLE MANE_ROLE_COUNT

// What a bone's name says, as bits.
enum {
    NAMES_HEAD = 1 << 0,
    NAMES_HIPS = 1 << 1,
    NAMES_FOOT = 1 << 2,
    NAMES_HAND = 1 << 3,
    NAMES_LEFT = 1 << 4,
    NAMES_RIGHT = 1 << 5,
    NAMES_HAIR = 1 << 6,
    NAMES_FEATURE = 1 << 7, // of a face, such as an ear or the jaw
    NAMES_TAIL = 1 << 8,
    NAMES_PAW = 1 << 9,   // a hand or a foot, or a part of one
    NAMES_BUST = 1 << 10, // or other flesh that is sprung
};

// Each takes NULL too.
uint32_t mn_read_bone_name(const char *name);
mane_role mn_read_part_name(const char *name);
bool mn_name_matches(const char *pattern, const char *name);

// How many letters the two share at their ends, whatever their case.
size_t mn_name_likeness(const char *a, const char *b);

#endif
