#include "gl/hair.h"

#include "gl/uniforms.h"

#include <stdlib.h>

_Static_assert((int)UNIT_WETNESS == (int)MANE_UPLOAD_COUNT,
               "an upload's arrays are the first units");

// An edit may change the size of every array, so all are made again.
static bool start_afresh(gl_hair *hair, const mane_upload_state *state, mane_error *error) {
    GLint side;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    uint32_t points = gl_rows(state->point_count), probes = gl_rows(PROBES * state->strand_count);
    if (u_max(points, probes) > (uint32_t)side)
        return gl_fail(error, MANE_ERROR_LIMIT, "the hair is too large for this GPU's textures",
                       "");
    gl_free_targets(&hair->own);
    gl_add_target(&hair->own, PASS_PLACE, ROW, points);
    gl_add_target(&hair->own, PASS_SKY, ROW, probes);
    return true;
}

static void find_mean_color(gl_hair *hair, const vec3 *colors) {
    for (uint32_t i = 0; i < hair->state.point_count; i++)
        hair->mean_color = v3_lerp(hair->mean_color, colors[i], 1 / (float)(i + 1));
}

static bool upload_array(gl_hair *hair, mane_upload_array array, mane_error *error) {
    size_t bytes = hair->state.bytes[array];
    if (bytes > hair->room) {
        free(hair->texels);
        hair->texels = malloc(bytes);
        hair->room = hair->texels ? bytes : 0;
    }
    if (!hair->texels)
        return gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    if (mane_upload_read(hair->upload, array, hair->texels, hair->room, error))
        return false;
    gl_fill(&hair->own.textures[array], (gl_unit)array, hair->texels, bytes);
    if (array == MANE_UPLOAD_COLORS)
        find_mean_color(hair, hair->texels);
    return true;
}

static bool upload_changes(gl_hair *hair, const mane_pose *pose, mane_error *error) {
    mane_upload_state state;
    if (mane_upload_update(hair->upload, pose, &state, error))
        return false;
    bool reshaped = state.changed[MANE_UPLOAD_STRANDS];
    if (reshaped && !start_afresh(hair, &state, error))
        return false;
    hair->state = state;
    for (mane_upload_array array = 0; array < MANE_UPLOAD_COUNT; array++)
        if (state.changed[array] && state.bytes[array] && !upload_array(hair, array, error))
            return false;
    if (!reshaped)
        return true;
    // The frames to come need far less room than the groom did.
    free(hair->texels);
    hair->texels = NULL;
    hair->room = 0;
    return gl_check(error);
}

static gl_hair *new_hair(mane_hair *source, const mane_drawn_hair *drawn, mane_error *error) {
    gl_hair *hair = calloc(1, sizeof *hair);
    if (!hair) {
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
        return NULL;
    }
    mane_upload_def def = mane_default_upload_def();
    def.width = gl_look_of(drawn).width;
    def.rest_points = drawn->rest_points;
    hair->placed = !source;
    if (mane_upload_create(source, drawn->strands, &def, &hair->upload, error) ||
        !upload_changes(hair, NULL, error)) {
        gl_hair_destroy(hair);
        return NULL;
    }
    gl_hair_set_wetness(hair, drawn->wetness);
    return hair;
}

gl_hair *gl_hair_create(mane_hair *source, const mane_drawn_hair *drawn, bool skinned,
                        mane_error *error) {
    (void)skinned;
    return new_hair(source, drawn, error);
}

gl_hair *gl_hair_from_points(const mane_drawn_hair *drawn, mane_error *error) {
    return new_hair(NULL, drawn, error);
}

void gl_hair_destroy(gl_hair *hair) {
    if (!hair)
        return;
    gl_free_targets(&hair->own);
    mane_upload_destroy(hair->upload);
    free(hair->texels);
    free(hair);
}

bool gl_hair_update(gl_hair *hair, const mane_pose *pose, mane_error *error) {
    if (hair->placed)
        return gl_fail(error, MANE_ERROR_ARGUMENT, "strands that came placed take no updates", "");
    return upload_changes(hair, pose, error);
}

void gl_hair_set_wetness(gl_hair *hair, const float *wetness) {
    gl_fill(&hair->own.textures[UNIT_WETNESS], UNIT_WETNESS, wetness,
            hair->state.point_count * sizeof *wetness);
}

void gl_use_hair(GLuint program, const gl_hair *hair, mane_look look) {
    const GLuint *textures = hair->own.textures;
    for (gl_unit unit = 0; unit <= UNIT_SKY; unit++)
        gl_bind(unit, textures[unit]);
    gl_set_int(program, "u_has_widths", textures[UNIT_WIDTHS] != 0);
    gl_set_int(program, "u_has_opacities", textures[UNIT_OPACITIES] != 0);
    gl_set_int(program, "u_has_colors", textures[UNIT_COLORS] != 0);
    gl_set_int(program, "u_has_wetness", textures[UNIT_WETNESS] != 0);
    gl_set_int(program, "u_has_paint", textures[UNIT_PAINT] != 0);
    gl_set_int(program, "u_has_spans", textures[UNIT_SPANS] != 0);
    gl_set_int(program, "u_is_wet", hair->state.bytes[MANE_UPLOAD_WET] != 0);
    gl_set_int(program, "u_strand_count", (GLint)hair->state.strand_count);
    gl_set_float(program, "u_width_scale", hair->state.scale);
    gl_set_affine(program, "u_map", &hair->state.map);
    gl_set_vec3(program, "u_crown", hair->state.crown);
    gl_set_look(program, look);
}

void gl_draw_ribbons(GLuint program, const gl_hair *hair, uint32_t pieces, uint32_t step) {
    uint32_t strands = (hair->state.strand_count + step - 1) / step;
    gl_set_int(program, "u_pieces", (GLint)pieces);
    glUniform2i(glGetUniformLocation(program, "u_drawn"), 0, (GLint)step);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)(strands * (2 * pieces + 4)));
}
