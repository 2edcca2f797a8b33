#include "gl/hair.h"

#include "gl/uniforms.h"

#include <stdlib.h>
#include <string.h>

enum { WISP_WIDTHS = 12, LOCKS = 700 };
enum { EXACT_FLOATS = 1 << 24 }; // the textures hold indices as floats

typedef struct texel {
    float x, y, z, w;
} texel;

static void upload(gl_hair *hair, gl_unit unit, const void *items, size_t count, size_t floats) {
    static const GLenum formats[] = {[1] = GL_R32F, [3] = GL_RGB32F, [4] = GL_RGBA32F};
    if (!items)
        return;
    if (!hair->textures[unit])
        hair->textures[unit] = gl_array(unit, formats[floats], count);
    gl_fill(unit, hair->textures[unit], items, count, floats);
}

static uint32_t segments_of(const mane_strands *strands, uint32_t strand) {
    return strands->offsets[strand + 1] - strands->offsets[strand] - 1;
}

static float length_of(const mane_strands *strands, uint32_t strand) {
    float length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++)
        length += v3_distance(strands->points[i], strands->points[i - 1]);
    return length;
}

static uint32_t twelve_bits_of(vec3 place) {
    uint32_t words[3], seed = 0;
    memcpy(words, &place, sizeof words);
    for (int i = 0; i < 3; i++)
        seed = (seed ^ seed >> 15 ^ words[i] ^ words[i] >> 16) * 0x9e3779b1u;
    return seed >> 20;
}

// By the root, so that a strand keeps its variation whatever its place in the order. The top half
// is shared by a wisp of neighbours.
static float seed_of(vec3 root, float wisp) {
    vec3 cell = v3(floorf(root.x / wisp), floorf(root.y / wisp), floorf(root.z / wisp));
    return (float)(twelve_bits_of(cell) << 12 | twelve_bits_of(root));
}

// `rest` has the points that seed the strands.
static void upload_strands(gl_hair *hair, const mane_strands *all, const vec3 *rest,
                           texel *strands) {
    uint32_t most = 1;
    for (uint32_t i = 0; i < all->count; i++) {
        uint32_t segments = segments_of(all, i);
        float length = length_of(all, i);
        vec3 root = rest ? rest[all->offsets[i]] : v3((float)i, 0, 0);
        strands[i] =
            (texel){(float)all->offsets[i], (float)segments, length, seed_of(root, hair->wisp)};
        most = u_max(most, segments);
        hair->length += length;
    }
    // All ribbons have as many pieces, which one odd strand must not multiply.
    hair->segments = u_min(most, 2 * hair->point_count / u_max(all->count, 1));
    upload(hair, UNIT_STRANDS, strands, all->count, 4);
}

static void upload_groomed(gl_hair *hair, const mane_strands *groomed, texel *points) {
    for (uint32_t i = 0; i < groomed->count; i++)
        for (uint32_t k = groomed->offsets[i]; k < groomed->offsets[i + 1]; k++) {
            vec3 offset = v3_sub(groomed->points[k], groomed->points[groomed->offsets[i]]);
            points[k] = (texel){offset.x, offset.y, offset.z, (float)i};
        }
    upload(hair, UNIT_GROOMED, points, hair->point_count, 4);
}

// `firsts` has room for where each guide starts in the sway.
static void upload_leads(gl_hair *hair, const mane_strands *groomed, const mane_lead *leads,
                         uint32_t *firsts, texel *texels) {
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(hair->source, &count);
    box guided = box_empty(), all = box_of(groomed->points, hair->point_count);
    for (uint32_t g = 0; g < count; g++) {
        uint32_t points = segments_of(groomed, guides[g]) + 1;
        firsts[g] = hair->sway_count;
        hair->sway_count += hair->spans[guides[g]].segments + 1;
        guided = box_union(guided, box_of(groomed->points + groomed->offsets[guides[g]], points));
    }
    hair->overhang = v3_largest(v3_max(v3_sub(guided.low, all.low), v3_sub(all.high, guided.high)));
    for (uint32_t i = 0; count && i < 3 * groomed->count; i++) {
        uint32_t guide = leads[i / 3].guides[i % 3];
        mane_span span = hair->spans[guides[guide]];
        texels[i] = (texel){(float)firsts[guide], (float)span.segments, leads[i / 3].weights[i % 3],
                            span.length};
    }
    upload(hair, UNIT_LEADS, texels, 3 * groomed->count, 4);
}

static void upload_spans(gl_hair *hair, texel *texels) {
    for (uint32_t i = 0; i < hair->strand_count; i++) {
        mane_span span = hair->spans[i];
        texels[i] = (texel){span.reach, (float)span.segments, span.length, 0};
    }
    upload(hair, UNIT_SPANS, texels, hair->strand_count, 4);
}

static bool upload_shape(gl_hair *hair, mane_error *error) {
    const mane_strands *groomed = mane_hair_strands(hair->source);
    size_t count = groomed->count + 1;
    texel *points = calloc(hair->point_count + 1, sizeof *points);
    texel *strands = calloc(3 * count, sizeof *strands);
    mane_lead *leads = calloc(count, sizeof *leads);
    uint32_t *firsts = calloc(count, sizeof *firsts);
    hair->spans = calloc(count, sizeof *hair->spans);
    bool ok = points && strands && leads && firsts && hair->spans;
    if (!ok)
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    ok = ok && !mane_hair_read_leads(hair->source, leads, count, error) &&
         !mane_hair_read_spans(hair->source, hair->spans, count, error);
    if (ok) {
        upload_groomed(hair, groomed, points);
        upload_strands(hair, groomed, groomed->points, strands);
        if (mane_hair_salon(hair->source))
            upload_spans(hair, strands);
        upload_leads(hair, groomed, leads, firsts, strands);
    }
    free(points);
    free(strands);
    free(leads);
    free(firsts);
    return ok;
}

static void upload_paint(gl_hair *hair, const mane_drawn_hair *drawn) {
    const mane_strands *strands = drawn->strands;
    upload(hair, UNIT_WIDTHS, strands->widths, hair->point_count, 1);
    upload(hair, UNIT_OPACITIES, strands->opacities, hair->point_count, 1);
    upload(hair, UNIT_COLORS, strands->colors, hair->point_count, 3);
    hair->textures[UNIT_PAINT] = gl_paint(UNIT_PAINT, strands->paint, hair->point_count);
    gl_hair_set_wetness(hair, drawn->wetness);
    for (uint32_t i = 0; strands->colors && i < hair->point_count; i++)
        hair->mean_color = v3_lerp(hair->mean_color, strands->colors[i], 1 / (float)(i + 1));
}

static void make_targets(gl_hair *hair) {
    hair->textures[UNIT_POINTS] = gl_array(UNIT_POINTS, GL_RGBA32UI, hair->point_count);
    hair->placing = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, hair->textures[UNIT_POINTS]);
    hair->textures[UNIT_SKY] = gl_array(UNIT_SKY, GL_RGBA16F, PROBES * hair->strand_count);
    gl_smooth();
    hair->probing = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, hair->textures[UNIT_SKY]);
}

static bool upload_roots(gl_hair *hair, mane_error *error) {
    if (mane_hair_read_roots(hair->source, hair->roots, hair->strand_count, error))
        return false;
    for (uint32_t i = 0; i < hair->strand_count; i++)
        memcpy(hair->root_texels[i], &hair->roots[i], sizeof(mane_root));
    upload(hair, UNIT_ROOTS, hair->root_texels, 2 * hair->strand_count, 4);
    return true;
}

static void free_roots(gl_hair *hair) {
    free(hair->roots);
    free(hair->root_texels);
    hair->roots = NULL;
    hair->root_texels = NULL;
}

static float wisp_of(const mane_drawn_hair *drawn) {
    return f_max(WISP_WIDTHS * gl_look_of(drawn).width, 1e-9f);
}

// All that does not depend on where the points come from.
static gl_hair *new_hair(const mane_strands *strands, const mane_drawn_hair *drawn, float wisp,
                         mane_error *error) {
    GLint side;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    uint32_t points = strands->offsets[strands->count];
    if (points > EXACT_FLOATS || gl_rows(u_max(points, PROBES * strands->count)) > (uint32_t)side) {
        gl_fail(error, MANE_ERROR_LIMIT, "the hair is too large for this GPU's textures", "");
        return NULL;
    }
    gl_hair *hair = calloc(1, sizeof *hair);
    if (!hair) {
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
        return NULL;
    }
    hair->wisp = wisp;
    hair->strand_count = strands->count;
    hair->point_count = points;
    upload_paint(hair, drawn);
    make_targets(hair);
    return hair;
}

// From the guides alone, so that it costs nothing per follower.
static void find_bounds(gl_hair *hair) {
    const mane_strands *groomed = mane_hair_strands(hair->source);
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(hair->source, &count);
    uint32_t at = 0;
    box bounds = box_empty(), roots = box_empty();
    for (uint32_t g = 0; g < count; g++) {
        const vec3 *points = groomed->points + groomed->offsets[guides[g]];
        mane_root root = hair->roots ? hair->roots[guides[g]] : (mane_root){q_identity(), *points};
        roots = box_with(roots, affine_point(&hair->map, root.position));
        // A cut guide still sways for the followers that reach past its tip.
        for (uint32_t k = 0; k <= hair->spans[guides[g]].segments; k++) {
            vec3 point = points[u_min(k, segments_of(groomed, guides[g]))];
            vec3 at_rest = v3_add(root.position, q_rotate(root.turn, v3_sub(point, *points)));
            bounds = box_with(bounds, affine_point(&hair->map, v3_add(at_rest, hair->sway[at++])));
        }
    }
    hair->crown = box_center(roots);
    hair->bounds = count ? box_padded(bounds, hair->overhang * hair->scale) : bounds;
}

static bool upload_wet_guides(gl_hair *hair, mane_error *error) {
    if (mane_hair_read_wet_guides(hair->source, hair->wet, hair->sway_count, error))
        return false;
    upload(hair, UNIT_WET, hair->wet, hair->sway_count * (sizeof *hair->wet / sizeof(float)), 1);
    return true;
}

static bool upload_motion(gl_hair *hair, const mane_pose *pose, mane_error *error) {
    hair->is_wet = mane_hair_is_wet(hair->source);
    if (mane_hair_read_sway(hair->source, pose, &hair->map, hair->sway, hair->sway_count, error) ||
        (hair->roots && !upload_roots(hair, error)) ||
        (hair->is_wet && !upload_wet_guides(hair, error)))
        return false;
    upload(hair, UNIT_SWAY, hair->sway, hair->sway_count, 3);
    hair->scale = cbrtf(fabsf(affine_determinant(&hair->map)));
    find_bounds(hair);
    return true;
}

static bool follow(gl_hair *hair, mane_hair *source, bool skinned, mane_error *error) {
    hair->source = source;
    hair->revision = mane_hair_revision(source);
    if (!upload_shape(hair, error))
        return false;
    hair->sway = calloc(hair->sway_count + 1, sizeof *hair->sway);
    hair->wet = calloc(hair->sway_count + 1, sizeof *hair->wet);
    hair->roots = calloc(hair->strand_count + 1, sizeof *hair->roots);
    hair->root_texels = calloc(hair->strand_count + 1, sizeof *hair->root_texels);
    if (!hair->sway || !hair->wet || !hair->roots || !hair->root_texels)
        return gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    bool ok = upload_motion(hair, NULL, error) && gl_check(error);
    if (!skinned)
        free_roots(hair);
    return ok;
}

gl_hair *gl_hair_create(mane_hair *source, const mane_drawn_hair *drawn, bool skinned,
                        mane_error *error) {
    gl_hair *hair = new_hair(mane_hair_strands(source), drawn, wisp_of(drawn), error);
    if (hair && follow(hair, source, skinned, error))
        return hair;
    gl_hair_destroy(hair);
    return NULL;
}

static bool upload_placed(gl_hair *hair, const mane_drawn_hair *drawn, mane_error *error) {
    const mane_strands *strands = drawn->strands;
    texel *texels = calloc(hair->point_count + 1, sizeof *texels);
    if (!texels)
        return gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    for (uint32_t i = 0; i < hair->point_count; i++)
        memcpy(&texels[i], &strands->points[i], sizeof(vec3));
    upload(hair, UNIT_POINTS, texels, hair->point_count, 4);
    upload_strands(hair, strands, drawn->rest_points, texels);
    free(texels);
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strands->points[strands->offsets[i]]);
    hair->crown = box_center(roots);
    hair->bounds = box_of(strands->points, hair->point_count);
    hair->scale = 1;
    return gl_check(error);
}

gl_hair *gl_hair_from_points(const mane_drawn_hair *drawn, mane_error *error) {
    gl_hair *hair = new_hair(drawn->strands, drawn, wisp_of(drawn), error);
    if (hair && upload_placed(hair, drawn, error))
        return hair;
    gl_hair_destroy(hair);
    return NULL;
}

void gl_hair_destroy(gl_hair *hair) {
    if (!hair)
        return;
    glDeleteTextures(UNIT_SKY + 1, hair->textures);
    glDeleteFramebuffers(2, (GLuint[]){hair->placing, hair->probing});
    free_roots(hair);
    free(hair->spans);
    free(hair->sway);
    free(hair->wet);
    free(hair);
}

// An edit may change the size of every array, so a new hair takes the old one's place.
static bool upload_edits(gl_hair *hair, mane_error *error) {
    const mane_strands *strands = mane_hair_strands(hair->source);
    gl_hair *made = new_hair(strands, &(mane_drawn_hair){.strands = strands}, hair->wisp, error);
    bool ok = made && follow(made, hair->source, hair->roots, error);
    if (ok) {
        gl_hair old = *hair;
        *hair = *made;
        *made = old;
    }
    gl_hair_destroy(made);
    return ok;
}

bool gl_hair_update(gl_hair *hair, const mane_pose *pose, mane_error *error) {
    return (hair->revision == mane_hair_revision(hair->source) || upload_edits(hair, error)) &&
           upload_motion(hair, pose, error);
}

void gl_hair_set_wetness(gl_hair *hair, const float *wetness) {
    upload(hair, UNIT_WETNESS, wetness, hair->point_count, 1);
}

void gl_use_hair(GLuint program, const gl_hair *hair, mane_look look) {
    for (gl_unit unit = 0; unit <= UNIT_SKY; unit++)
        gl_bind(unit, hair->textures[unit]);
    gl_set_int(program, "u_has_widths", hair->textures[UNIT_WIDTHS] != 0);
    gl_set_int(program, "u_has_opacities", hair->textures[UNIT_OPACITIES] != 0);
    gl_set_int(program, "u_has_colors", hair->textures[UNIT_COLORS] != 0);
    gl_set_int(program, "u_has_wetness", hair->textures[UNIT_WETNESS] != 0);
    gl_set_int(program, "u_has_paint", hair->textures[UNIT_PAINT] != 0);
    gl_set_int(program, "u_has_spans", hair->textures[UNIT_SPANS] != 0);
    gl_set_int(program, "u_is_wet", hair->is_wet);
    gl_set_int(program, "u_strand_count", (GLint)hair->strand_count);
    gl_set_float(program, "u_width_scale", hair->scale);
    gl_set_affine(program, "u_map", &hair->map);
    gl_set_vec3(program, "u_crown", hair->crown);
    gl_set_look(program, look);
}

uint32_t gl_lock_step(const gl_hair *hair) {
    return u_max((hair->strand_count + LOCKS / 2) / LOCKS, 1);
}

void gl_draw_ribbons(GLuint program, const gl_hair *hair, uint32_t pieces, uint32_t first,
                     uint32_t step) {
    uint32_t strands = (hair->strand_count + step - 1 - first) / step;
    gl_set_int(program, "u_pieces", (GLint)pieces);
    glUniform2i(glGetUniformLocation(program, "u_drawn"), (GLint)first, (GLint)step);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)(strands * (2 * pieces + 4)));
}
