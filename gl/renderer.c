// The passes of a frame, in order.
#include "gl/hair.h"
#include "gl/locks.h"
#include "gl/mesh.h"
#include "gl/shadows.h"
#include "gl/targets.h"
#include "gl/uniforms.h"
#include "gl/water.h"

#include <stdlib.h>
#include <string.h>

enum { MESH_SAMPLES = 4 };
#define PIECE_BUDGET 2.5e6f // for all of a hair's ribbons

struct gl_renderer {
    GLuint programs[PASS_COUNT];
    gl_shadows shadows;
    gl_drops drops;
    gl_mesh *floor;
    uint32_t width, height; // of the targets
    gl_targets to;
    gl_targets multisampled; // the meshes' target before it is resolved, with no textures
    GLuint renderbuffers[2];
};

static bool blends_half_floats(void) {
    const char *names = (const char *)glGetString(GL_EXTENSIONS);
    return names && (strstr(names, "GL_EXT_color_buffer_half_float") ||
                     strstr(names, "GL_EXT_color_buffer_float"));
}

static gl_mesh *make_floor(mane_error *error) {
    static const vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    static const vec3 normals[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    mane_mesh fan = {sizeof fan, 5, 4, corners, indices, .normals = normals};
    return gl_mesh_create(&(mane_drawn_mesh){.mesh = &fan}, error);
}

gl_renderer *gl_renderer_create(mane_error *error) {
    gl_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    else if (!blends_half_floats())
        gl_fail(error, MANE_ERROR_LIMIT, "this GPU lacks ", "EXT_color_buffer_half_float");
    else if (gl_make_programs(renderer->programs, PASS_PLACE, PASS_RESOLVE, error))
        renderer->floor = make_floor(error);
    if (renderer && renderer->floor)
        return renderer;
    gl_renderer_destroy(renderer);
    return NULL;
}

static void free_targets(gl_renderer *renderer) {
    gl_free_targets(&renderer->to);
    gl_free_targets(&renderer->multisampled);
    glDeleteRenderbuffers(2, renderer->renderbuffers);
}

void gl_renderer_destroy(gl_renderer *renderer) {
    if (!renderer)
        return;
    gl_free_programs(renderer->programs);
    gl_free_drops(&renderer->drops);
    gl_free_targets(&renderer->shadows.atlases);
    free_targets(renderer);
    gl_mesh_destroy(renderer->floor);
    free(renderer);
}

static void make_targets(gl_renderer *renderer, uint32_t width, uint32_t height) {
    free_targets(renderer);
    renderer->width = width;
    renderer->height = height;
    gl_add_target(&renderer->to, PASS_MESH, width, height);
    gl_add_target(&renderer->to, PASS_SCALP, width, height);
    gl_add_target(&renderer->to, PASS_SAMPLE, width, height);
    gl_add_target(&renderer->to, PASS_HAIR, width, height);
    renderer->multisampled.framebuffers[TARGET_SCENE] = gl_framebuffer(1);
    glGenRenderbuffers(2, renderer->renderbuffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderer->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, MESH_SAMPLES,
                                         gl_textures[i ? UNIT_DEPTH : UNIT_SCENE].format,
                                         (GLsizei)width, (GLsizei)height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, renderer->renderbuffers[i]);
    }
}

// Runs a pass over the points of every hair that are yet to be placed, or over its probes.
static void fill_arrays(gl_pass pass, const gl_stage *stage) {
    const gl_scene *scene = stage->scene;
    GLuint program = gl_use(pass, stage);
    for (uint32_t i = 0; i < scene->picture->hair_count; i++) {
        const gl_hair *hair = scene->hair[i];
        if (pass == PASS_PLACE && hair->placed)
            continue;
        uint32_t count =
            pass == PASS_PLACE ? hair->state.point_count : PROBES * hair->state.strand_count;
        gl_use_hair(program, hair, gl_look_of(&scene->picture->hair[i]));
        gl_enter(&hair->own, pass);
        glViewport(0, 0, ROW, (GLsizei)gl_rows(count));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

static void draw_floor(GLuint program, gl_mesh *floor, const gl_stage *stage) {
    const mane_picture_def *picture = stage->scene->picture;
    vec3 middle = v3(picture->target.x, picture->floor_height, picture->target.z);
    floor->map = affine_from(v3_splat(500 * stage->distance), q_identity(), middle);
    floor->surface.color = picture->floor_color;
    gl_set_int(program, "u_floor", (GLint)picture->floor);
    gl_draw_mesh(program, floor);
}

// The toon pass draws the hairs that are toon, and other passes the rest.
static void draw_hair(gl_pass pass, const gl_stage *stage) {
    GLuint program = gl_use(pass, stage);
    for (uint32_t i = 0; i < stage->scene->picture->hair_count; i++) {
        const gl_hair *hair = stage->scene->hair[i];
        mane_look look = gl_look_of(&stage->scene->picture->hair[i]);
        if (look.toon != (pass == PASS_TOON))
            continue;
        uint32_t step = look.toon ? hair->state.lock_step : 1;
        float distance = v3_distance(stage->camera.origin, box_center(gl_bounds_of(hair)));
        uint32_t pieces =
            pass == PASS_SCALP
                ? 1
                : mane_upload_pieces(hair->upload, stage->focal / f_max(distance, 1e-6f),
                                     PIECE_BUDGET * (float)step);
        gl_use_hair(program, hair, look);
        for (int ink = 0; ink <= (look.toon && look.toon_outline > 0); ink++) {
            gl_set_int(program, "u_ink", ink);
            gl_draw_ribbons(program, hair, pieces, step);
        }
    }
}

static void draw_sheers(const gl_stage *stage) {
    GLuint program = gl_use(PASS_SHEER, stage);
    gl_set_int(program, "u_sheer", true);
    for (uint32_t i = 0; i < stage->scene->picture->mesh_count; i++)
        if (stage->scene->meshes[i]->surface.alpha_mode != MANE_ALPHA_OPAQUE)
            gl_draw_mesh(program, stage->scene->meshes[i]);
}

// Toon hair and locks are opaque, and so go with the meshes. The stencil marks the head for locks.
static bool draw_solids(const gl_renderer *renderer, const gl_stage *stage, mane_error *error) {
    const mane_picture_def *picture = stage->scene->picture;
    GLint width = (GLint)picture->width, height = (GLint)picture->height;
    gl_clear(&renderer->multisampled, PASS_MESH);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (picture->pool_count) {
        gl_use(PASS_POOLS, stage);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    GLuint program = gl_use(PASS_DEPTH, stage);
    for (uint32_t i = 0; i < picture->mesh_count; i++)
        if (stage->scene->meshes[i]->surface.alpha_mode == MANE_ALPHA_OPAQUE)
            gl_draw_mesh(program, stage->scene->meshes[i]);
    draw_hair(PASS_TOON, stage);
    program = gl_use(PASS_MESH, stage);
    gl_set_int(program, "u_floor", MANE_NO_FLOOR);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        glStencilFunc(GL_ALWAYS, stage->scene->meshes[i]->surface.head, 1);
        gl_draw_mesh(program, stage->scene->meshes[i]);
        gl_draw_outline(program, stage->scene->meshes[i]);
    }
    glStencilFunc(GL_ALWAYS, 0, 1);
    if (picture->floor != MANE_NO_FLOOR && picture->camera.y > picture->floor_height)
        draw_floor(program, renderer->floor, stage);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    draw_sheers(stage);
    bool ok = gl_draw_locks(stage, error);
    glDisable(GL_STENCIL_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->to.framebuffers[TARGET_SCENE]);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return ok;
}

bool gl_draw(gl_renderer *renderer, const gl_scene *scene, unsigned framebuffer,
             mane_error *error) {
    const mane_picture_def *picture = scene->picture;
    if (renderer->width != picture->width || renderer->height != picture->height)
        make_targets(renderer, picture->width, picture->height);
    gl_stage stage = gl_set_stage(scene, renderer->programs);
    gl_bind_targets(&renderer->to);
    fill_arrays(PASS_PLACE, &stage);
    gl_cast_shadows(&renderer->shadows, &stage);
    fill_arrays(PASS_SKY, &stage);
    glViewport(0, 0, (GLsizei)picture->width, (GLsizei)picture->height);
    bool ok = draw_solids(renderer, &stage, error);

    // Meshes hide hair and drops through the depth buffer, and hair hides both through the samples.
    for (gl_pass pass = PASS_SCALP; pass <= PASS_HAIR; pass++) {
        gl_clear(&renderer->to, pass);
        draw_hair(pass, &stage);
    }
    gl_draw_drops(&renderer->drops, &stage);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_use(PASS_RESOLVE, &stage);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gl_end();
    return ok && gl_check(error);
}
