// Where a beard, brows and lashes grow, from the features of a face.
#include "grow/face.h"

#include "grow/curve.h"

// A line through points of rising X, which is level beyond its ends.
static float line_at(const mane_vec2 *line, int count, float x) {
    int i = 1;
    while (i < count - 1 && line[i].x < x)
        i++;
    return f_lerp(line[i - 1].y, line[i].y,
                  f_clamp((x - line[i - 1].x) / (line[i].x - line[i - 1].x), 0, 1));
}

static float in_lips(const mn_features *face, vec3 p) {
    float half_width = face->mouth.x, above = p.y - face->mouth.y;
    float half_height = above > 0 ? 0.06f + 0.07f * half_width : 0.06f + 0.18f * half_width;
    float level = v3_length(v3(p.x / half_width, above / half_height, 0));
    float steepness =
        v3_length(v3(p.x / (half_width * half_width), above / (half_height * half_height), 0));
    return f_min(level * (1 - level) / f_max(steepness, 1e-6f), p.z - 0.3f);
}

static float in_moustache(const mn_features *face, vec3 p) {
    float across = p.x / face->mouth.x;
    float top = f_lerp(face->nose - 0.01f, face->mouth.y - 0.05f, ease(across, 0.55f, 2));
    float outline = f_min(top - p.y, p.y - face->mouth.y + 0.12f * ease(across, 0.9f, 1.1f));
    return f_min(f_min(outline, -in_lips(face, p) - 0.015f), p.z - 0.3f);
}

static float in_beard(const mn_features *face, vec3 p) {
    float mouth = face->mouth.y, chin = face->chin;
    float ahead = v3_unit_or(v3(p.x, 0, p.z), v3(0, 0, 1)).z;
    // Each goes by the cosine of the angle from straight ahead.
    const mane_vec2 cheek[] = {{0.1f, -0.12f},
                               {0.38f, -0.12f},
                               {0.52f, face->nose + 0.16f},
                               {0.72f, face->nose - 0.02f},
                               {0.88f, mouth + 0.1f},
                               {0.96f, mouth + 0.02f}};
    const mane_vec2 neck[] = {{-0.2f, mouth - 0.15f}, {0.25f, chin + 0.02f}, {0.7f, chin - 0.2f}};
    float within = f_min(line_at(cheek, 6, ahead) - p.y, p.y - line_at(neck, 3, ahead));
    float before_ear = p.z - f_lerp(-0.05f, 0.19f, ease(p.y, mouth - 0.1f, face->nose + 0.1f));
    // The skin under each end of the lower lip is bare.
    float patch = v3_length(v3(0.7f * (p.x - 0.6f * face->mouth.x), p.y - mouth + 0.15f, 0));
    float off_lips = f_min(-in_lips(face, p) - 0.03f, p.z > 0.3f ? patch - 0.04f : 1);
    return f_min(f_min(within, before_ear), f_min(off_lips, 1.15f - p.x));
}

// A brow starts blunt beside the nose, peaks two thirds along, and runs out to a point.
static float in_brow(const mn_lid *eye, vec3 p) {
    static const mane_vec2 middle[] = {
        {0, -0.035f}, {0.3f, 0}, {0.62f, 0.018f}, {0.8f, 0}, {1, -0.06f}};
    static const mane_vec2 half_height[] = {
        {0, 0.05f}, {0.15f, 0.058f}, {0.6f, 0.044f}, {1, 0.004f}};
    float start = 0.34f * eye->x, end = 1.66f * eye->x, along = (p.x - start) / (end - start);
    float within =
        line_at(half_height, 4, along) - fabsf(p.y - eye->brow - line_at(middle, 5, along));
    return f_min(f_min(within, p.z - 0.2f), f_min(0.5f * (p.x - start), end - p.x));
}

static float in_lashes(const mn_lid *eye, vec3 p) {
    float line = lid_height(*eye, p.x - eye->x),
          ends = f_min(p.x - eye->inner - 0.02f, eye->outer - p.x);
    return f_min(f_min(0.006f - fabsf(p.y - line - 0.004f), 0.3f * ends), p.z - 0.2f);
}

mn_inset mn_face_inset(const mn_features *face, mane_region region, vec3 point) {
    vec3 p = v3(fabsf(point.x - face->middle), point.y, point.z);
    const mn_lid *eye = &face->eyes[point.x > face->middle];
    switch (region) {
    case MANE_REGION_BEARD:
        return (mn_inset){in_beard(face, p),
                          f_lerp(0.05f, 0.22f, ease(-in_lips(face, p), 0.08f, 0.3f))};
    case MANE_REGION_MOUSTACHE:
        return (mn_inset){in_moustache(face, p), 0.04f};
    case MANE_REGION_LIPS:
        return (mn_inset){in_lips(face, p), 0.02f};
    case MANE_REGION_BROWS:
        return (mn_inset){in_brow(eye, p), 0.06f};
    default:
        return (mn_inset){in_lashes(eye, p), 0.012f};
    }
}
