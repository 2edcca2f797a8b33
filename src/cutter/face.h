// Finding the face in a drawing.
#ifndef MN_FACE_H
#define MN_FACE_H

#include "cutter/picture.h"

// Places on a face are measured from between its eyes, in units of the distance between them, with
// Y toward the chin.
typedef struct mn_face {
    vec2 origin, across; // `across` goes from the eye on the left to the other, in pixels
    vec3 skin;           // its tone
    float score;         // above 0 it is taken for a face
} mn_face;

static inline vec2 face_pixel(const mn_face *face, vec2 place) {
    return v2_add(face->origin, v2_turn(place, face->across));
}

static inline vec2 face_place(const mn_face *face, vec2 pixel) {
    vec2 back = v2(face->across.x, -face->across.y);
    return v2_scale(v2_turn(v2_sub(pixel, face->origin), back), 1 / v2_dot(back, back));
}

// From 1 for the face's own skin, lit or shaded, to 0 for other colours.
static inline float skin_likeness(const mn_face *face, vec3 tone) {
    return 1 / (1 + squared(shaded_gap(tone, face->skin) / (2.6f * face->skin.x)));
}

// Skin in shadow is darker and redder, where fair hair is yellower.
static inline bool is_shaded_skin(const mn_face *face, vec3 tone) {
    vec3 gap = v3_sub(tone, face->skin);
    float depth = -gap.x;
    return depth > -12 && depth < 0.36f * face->skin.x &&
           gap.y > (face->skin.x > 190 ? 0.15f : -0.4f) * depth - 4 && gap.y < 1.3f * depth + 18 &&
           gap.z > -0.4f * depth - 6 && gap.z < 0.6f * f_max(gap.y, 0) + 8;
}

// Finds the likeliest face, however unlikely. False if memory ran out.
bool mn_find_face(mn_face *face, const mn_picture *picture);

#endif
