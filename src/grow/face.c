// Finding a face's features in its relief: the nose stands out, and the mouth and lids are creases.
#include "grow/face.h"

#include "character/head.h"

enum { ROWS = 200, EYE_COLUMNS = 9 };

static const float top = 0.5f, row_height = 0.0125f, behind = -2;

float mn_skin_distance(const mn_bare_skin *skin, vec3 origin, vec3 direction, float reach) {
    mn_hit hits[MOST_HITS];
    for (uint32_t i = 0, count = mn_cast(&skin->target, origin, direction, reach, hits); i < count;
         i++)
        if (!skin->facets || skin->facets[hits[i].triangle].role == MANE_ROLE_SKIN)
            return hits[i].distance;
    return reach;
}

// The Z of the outermost skin, or far behind the head if there is none.
static float face_depth(const mn_bare_skin *skin, const mane_head *head, float x, float y) {
    vec3 from = v3_step(head->center, vector_from_head(head, v3(x, y, -behind)), head->radius);
    return -behind -
           mn_skin_distance(skin, from, v3_scale(head->facing, -1), -2 * behind * head->radius) /
               head->radius;
}

// The depths down one upright line.
typedef struct profile {
    float z[ROWS];
} profile;

static profile profile_at(const mn_bare_skin *skin, const mane_head *head, float x) {
    profile p;
    for (int row = 0; row < ROWS; row++)
        p.z[row] = face_depth(skin, head, x, top - (float)row * row_height);
    return p;
}

static float depth_at(const profile *p, float y) {
    float place = f_clamp((top - y) / row_height, 0, ROWS - 1.001f);
    int row = (int)place;
    return f_lerp(p->z[row], p->z[row + 1], place - (float)row);
}

// Positive in a hollow, and negative on a bump, that is about twice `reach` high.
static float hollow_at(const profile *p, float y, float reach) {
    return (depth_at(p, y + reach) + depth_at(p, y - reach)) / 2 - depth_at(p, y);
}

// The Y in a span at which the relief is most hollow, or least so if `sign` is negative. It is the
// middle of the span unless that is by more than `least`.
static float find_hollow(const profile *p, float low, float high, float reach, float sign,
                         float least) {
    float best = (low + high) / 2;
    for (int i = 0; i <= 64; i++) {
        float y = f_lerp(low, high, (float)i / 64), hollow = sign * hollow_at(p, y, reach);
        if (hollow > least) {
            least = hollow;
            best = y;
        }
    }
    return best;
}

// The tip of the nose, as X and Y.
static mane_vec2 find_nose(const mn_bare_skin *skin, const mane_head *head) {
    mane_vec2 tip = {0, -0.55f};
    float most = behind;
    for (int column = -6; column <= 6; column++) {
        float x = 0.02f * (float)column;
        profile p = profile_at(skin, head, x);
        for (int row = 0; row < 72; row++) {
            float y = -0.1f - (float)row * row_height, z = depth_at(&p, y);
            float beside =
                f_max(face_depth(skin, head, x - 0.25f, y), face_depth(skin, head, x + 0.25f, y));
            bool stands_out = z > beside + 0.06f && hollow_at(&p, y, 0.15f) < -0.03f &&
                              depth_at(&p, y - 0.15f) > z - 0.5f;
            if (stands_out && z - 0.3f * fabsf(x) > most) {
                most = z - 0.3f * fabsf(x);
                tip = (mane_vec2){x, y};
            }
        }
    }
    return tip;
}

// Where the face falls away to the neck.
static float find_chin(const profile *p, float nose) {
    float cheek = depth_at(p, nose - 0.25f);
    for (int row = 0; row < 80; row++) {
        float y = nose - 0.35f - (float)row * row_height;
        if (depth_at(p, y) < cheek - 0.38f)
            return y;
    }
    return nose - 0.85f;
}

// An upper lid overhangs a crease, whether the eye is open or shut. Each column counts for only so
// much, so that the best line is one that runs along the whole lid.
static float lid_score(const profile columns[EYE_COLUMNS], mn_lid eye, float spacing) {
    float score = 0;
    for (int i = 0; i < EYE_COLUMNS; i++) {
        float across = (float)(2 * i + 1 - EYE_COLUMNS) / 2 * spacing;
        float y = lid_height(eye, across);
        float overhang = depth_at(&columns[i], y + 0.015f) - depth_at(&columns[i], y - 0.015f);
        float crease = hollow_at(&columns[i], y - 0.015f, 0.025f);
        score += f_clamp(overhang, -0.03f, 0.03f) / 2 + f_clamp(crease, -0.012f, 0.012f);
    }
    return score / EYE_COLUMNS;
}

// How far from its middle a lid goes on overhanging, inward or outward as `way` is -1 or 1.
static float follow_lid(const mn_bare_skin *skin, const mane_head *head, float middle, float side,
                        mn_lid lid, float way) {
    float across = 0.25f * lid.x;
    for (int i = 0; i < 15; i++) {
        float x = middle + side * (lid.x + way * across), y = lid_height(lid, way * across);
        if (face_depth(skin, head, x, y + 0.02f) - face_depth(skin, head, x, y - 0.02f) < 0.012f)
            break;
        across += 0.02f * lid.x;
    }
    return across;
}

// `expected` is the lid of an open eye. That of a shut one sags, and lies lower.
static mn_lid find_lid(const mn_bare_skin *skin, const mane_head *head, float middle, float side,
                       mn_lid expected, float leeway) {
    const float spacing = 0.065f * expected.x;
    profile columns[EYE_COLUMNS];
    for (int i = 0; i < EYE_COLUMNS; i++) {
        float across = (float)(2 * i + 1 - EYE_COLUMNS) / 2 * spacing;
        columns[i] = profile_at(skin, head, middle + side * (expected.x + across));
    }
    mn_lid best = expected;
    float most = 0.004f;
    for (int height = -40; height <= 40; height++)
        for (int tilt = -3; tilt <= 6; tilt++)
            for (int arch = -8; arch <= 7; arch++) {
                bool is_shut = arch > 1;
                float off = (float)height / 40;
                mn_lid lid = {expected.x, expected.y + (off - (is_shut ? 0.8f : 0)) * leeway,
                              0.05f * (float)tilt, 0.5f * (float)arch, .inner = 0};
                // The fold over a shut eye is like the lid of an open one, and must not win.
                float score = lid_score(columns, lid, spacing) * (1 - 0.6f * off * off) *
                              (is_shut ? 1.4f : 1);
                if (score > most) {
                    most = score;
                    best = lid;
                }
            }
    best.inner = best.x - follow_lid(skin, head, middle, side, best, -1);
    best.outer = best.x + f_min(follow_lid(skin, head, middle, side, best, 1), 0.45f * best.x);
    best.brow = best.y + (best.arch > 0 ? 0.28f : 0.16f);
    return best;
}

mn_features mn_read_face(const mn_bare_skin *skin, const mane_head *head,
                         const mane_grow_def *def) {
    mane_vec2 tip = find_nose(skin, head);
    profile p = profile_at(skin, head, tip.x);
    mn_features face = {.middle = tip.x, .chin = find_chin(&p, tip.y), .mouth = def->mouth};
    float span = tip.y - face.chin;
    face.nose = find_hollow(&p, tip.y - 0.24f * span, tip.y - 0.04f * span, 0.06f, 1, 0.01f);
    if (face.mouth.x == 0 && face.mouth.y == 0)
        face.mouth = (mane_vec2){0.32f * span, find_hollow(&p, tip.y - 0.52f * span,
                                                           tip.y - 0.3f * span, 0.04f, 1, 0.002f)};
    face.nose = f_max(face.nose, face.mouth.y + 0.1f);

    bool is_given = def->eye.x != 0 || def->eye.y != 0;
    mn_lid expected = {is_given ? def->eye.x : 0.38f, is_given ? def->eye.y : tip.y + 0.46f,
                       .arch = -1.5f};
    for (int side = 0; side < 2; side++)
        face.eyes[side] =
            find_lid(skin, head, face.middle, side ? 1 : -1, expected, is_given ? 0 : 0.2f);
    return face;
}
