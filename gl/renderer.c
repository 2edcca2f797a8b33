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

// From shaders/, by embed.cmake.
extern const char gl_screen_vert[], gl_place_frag[], gl_cast_mesh_vert[], gl_depth_frag[],
    gl_cast_hair_vert[], gl_cast_hair_frag[], gl_sky_frag[], gl_mesh_vert[], gl_mesh_frag[],
    gl_lock_vert[], gl_lock_frag[], gl_sample_vert[], gl_sample_frag[], gl_hair_vert[],
    gl_hair_frag[], gl_backdrop_frag[], gl_drop_vert[], gl_drop_frag[], gl_cartoon_vert[],
    gl_cartoon_frag[], gl_resolve_frag[];

#define FAR_SAMPLE 1000.0f // as in sample.frag

// A ribbon's pieces are about this many pixels long, while all together keep to the budget. No
// segment is left out.
#define PIECE_PIXELS 6.0f
#define PIECE_BUDGET 2.5e6f
#define MOST_PIECES 512.0f

struct gl_renderer {
    GLuint place, sky, backdrop, depth, mesh, lock, cartoon, sample, hair, resolve;
    gl_shadows shadows;
    gl_drops drops;
    gl_targets to;
    gl_mesh *floor;
};

static bool blends_half_floats(void) {
    const char *names = (const char *)glGetString(GL_EXTENSIONS);
    return names && (strstr(names, "GL_EXT_color_buffer_half_float") ||
                     strstr(names, "GL_EXT_color_buffer_float"));
}

static bool build_programs(gl_renderer *renderer, mane_error *error) {
    const struct {
        GLuint *program;
        const char *vertex, *fragment;
    } passes[] = {
        {&renderer->place, gl_screen_vert, gl_place_frag},
        {&renderer->shadows.programs[MESH_DEPTHS], gl_cast_mesh_vert, gl_depth_frag},
        {&renderer->shadows.programs[FRONTS], gl_cast_hair_vert, gl_depth_frag},
        {&renderer->shadows.programs[LAYERS], gl_cast_hair_vert, gl_cast_hair_frag},
        {&renderer->sky, gl_screen_vert, gl_sky_frag},
        {&renderer->backdrop, gl_screen_vert, gl_backdrop_frag},
        {&renderer->depth, gl_mesh_vert, gl_depth_frag},
        {&renderer->mesh, gl_mesh_vert, gl_mesh_frag},
        {&renderer->lock, gl_lock_vert, gl_lock_frag},
        {&renderer->cartoon, gl_cartoon_vert, gl_cartoon_frag},
        {&renderer->sample, gl_sample_vert, gl_sample_frag},
        {&renderer->hair, gl_hair_vert, gl_hair_frag},
        {&renderer->drops.program, gl_drop_vert, gl_drop_frag},
        {&renderer->resolve, gl_screen_vert, gl_resolve_frag},
    };
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
        *passes[i].program = gl_program(passes[i].vertex, passes[i].fragment, error);
        if (!*passes[i].program)
            return false;
    }
    return true;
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
    else if (build_programs(renderer, error))
        renderer->floor = make_floor(error);
    if (renderer && renderer->floor)
        return renderer;
    gl_renderer_destroy(renderer);
    return NULL;
}

void gl_renderer_destroy(gl_renderer *renderer) {
    if (!renderer)
        return;
    GLuint programs[] = {renderer->place,   renderer->sky,    renderer->mesh, renderer->depth,
                         renderer->lock,    renderer->sample, renderer->hair, renderer->backdrop,
                         renderer->resolve, renderer->cartoon};
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
        glDeleteProgram(programs[i]);
    for (int i = 0; i < ATLAS_COUNT; i++)
        glDeleteProgram(renderer->shadows.programs[i]);
    gl_free_drops(&renderer->drops);
    gl_free_atlases(&renderer->shadows);
    gl_free_targets(&renderer->to);
    gl_mesh_destroy(renderer->floor);
    free(renderer);
}

// Runs a fragment shader over the probes of every hair, or over the points that are yet to be
// placed.
static void fill_arrays(GLuint program, const gl_stage *stage, bool probes) {
    const gl_scene *scene = stage->scene;
    gl_use(program, stage);
    for (uint32_t i = 0; i < scene->picture->hair_count; i++) {
        const gl_hair *hair = scene->hair[i];
        if (!probes && !hair->source)
            continue;
        uint32_t count = probes ? PROBES * hair->strand_count : hair->point_count;
        gl_use_hair(program, hair, gl_look_of(&scene->picture->hair[i]));
        glBindFramebuffer(GL_FRAMEBUFFER, probes ? hair->probing : hair->placing);
        glViewport(0, 0, ROW, (GLsizei)gl_rows(count));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

static void draw_floor(const gl_renderer *renderer, const gl_stage *stage) {
    const mane_picture_def *picture = stage->scene->picture;
    vec3 middle = v3(picture->target.x, picture->floor_height, picture->target.z);
    renderer->floor->map = affine_from(v3_splat(500 * stage->distance), q_identity(), middle);
    renderer->floor->surface.color = picture->floor_color;
    gl_set_int(renderer->mesh, "u_floor", (GLint)picture->floor);
    gl_draw_mesh(renderer->mesh, renderer->floor);
}

static uint32_t pieces_for(const gl_hair *hair, const gl_stage *stage, uint32_t step) {
    float distance = v3_distance(stage->camera.origin, box_center(hair->bounds));
    float pixels = hair->length * hair->scale * stage->focal / f_max(distance, 1e-6f);
    float wanted = f_min(pixels / PIECE_PIXELS, PIECE_BUDGET * (float)step) /
                   (float)u_max(hair->strand_count, 1);
    // Whole cuts to a segment, so that ribbons do not slide along their curves as the camera moves.
    uint32_t segments = u_max(hair->segments, 1);
    return segments * (uint32_t)f_max(roundf(f_min(wanted, MOST_PIECES) / (float)segments), 1);
}

// Draws those hairs that are toon, or those that are not.
static void draw_hair(GLuint program, const gl_stage *stage, bool toon) {
    gl_use(program, stage);
    for (uint32_t i = 0; i < stage->scene->picture->hair_count; i++) {
        const gl_hair *hair = stage->scene->hair[i];
        mane_look look = gl_look_of(&stage->scene->picture->hair[i]);
        if (look.toon != toon)
            continue;
        uint32_t step = toon ? gl_lock_step(hair) : 1;
        gl_use_hair(program, hair, look);
        for (int ink = 0; ink <= (toon && look.toon_outline > 0); ink++) {
            gl_set_int(program, "u_ink", ink);
            gl_draw_ribbons(program, hair, pieces_for(hair, stage, step), 0, step);
        }
    }
}

// Toon hair and locks are opaque, and so go with the meshes. The stencil marks the head for locks.
static bool draw_solids(const gl_renderer *renderer, const gl_stage *stage, mane_error *error) {
    const mane_picture_def *picture = stage->scene->picture;
    GLint width = (GLint)picture->width, height = (GLint)picture->height;
    gl_clear(renderer->to.for_meshes, 1, 0);
    if (picture->pool_count) {
        gl_use(renderer->backdrop, stage);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    gl_use(renderer->depth, stage);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (uint32_t i = 0; i < picture->mesh_count; i++)
        gl_draw_mesh(renderer->depth, stage->scene->meshes[i]);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_hair(renderer->lock, stage, true);
    gl_use(renderer->mesh, stage);
    gl_set_int(renderer->mesh, "u_floor", MANE_NO_FLOOR);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (uint32_t i = 0; i < picture->mesh_count; i++) {
        glStencilFunc(GL_ALWAYS, stage->scene->meshes[i]->surface.head, 1);
        gl_draw_mesh(renderer->mesh, stage->scene->meshes[i]);
        gl_draw_outline(renderer->mesh, stage->scene->meshes[i]);
    }
    glStencilFunc(GL_ALWAYS, 0, 1);
    if (picture->floor != MANE_NO_FLOOR && picture->camera.y > picture->floor_height)
        draw_floor(renderer, stage);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    bool ok = gl_draw_locks(renderer->cartoon, stage, error);
    glDisable(GL_STENCIL_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->to.for_scene);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    return ok;
}

// Meshes hide hair and drops through the depth buffer, and hair hides both through the samples.
static void blend_hair(gl_renderer *renderer, const gl_stage *stage) {
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    gl_clear(renderer->to.for_samples, SAMPLE_SLICES, FAR_SAMPLE);
    glBlendEquation(GL_MIN);
    draw_hair(renderer->sample, stage, false);
    gl_clear(renderer->to.for_hair, 2, 0);
    gl_bind(UNIT_SAMPLES, renderer->to.samples);
    glBlendEquation(GL_FUNC_ADD);
    draw_hair(renderer->hair, stage, false);
    gl_draw_drops(&renderer->drops, stage);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

static void resolve(const gl_renderer *renderer, const gl_stage *stage, GLuint framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_use(renderer->resolve, stage);
    gl_bind(UNIT_SCENE, renderer->to.scene);
    gl_bind(UNIT_DEPTH, renderer->to.depth);
    gl_bind(UNIT_LIGHT, renderer->to.light);
    gl_bind(UNIT_COVER, renderer->to.cover);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool gl_draw(gl_renderer *renderer, const gl_scene *scene, unsigned framebuffer,
             mane_error *error) {
    const mane_picture_def *picture = scene->picture;
    if (renderer->to.width != picture->width || renderer->to.height != picture->height) {
        gl_free_targets(&renderer->to);
        renderer->to = gl_make_targets(picture->width, picture->height);
    }
    gl_stage stage = gl_set_stage(scene);
    glBlendFunc(GL_ONE, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    fill_arrays(renderer->place, &stage, false);
    gl_cast_shadows(&renderer->shadows, &stage);
    fill_arrays(renderer->sky, &stage, true);
    glViewport(0, 0, (GLsizei)picture->width, (GLsizei)picture->height);
    bool ok = draw_solids(renderer, &stage, error);
    blend_hair(renderer, &stage);
    glDisable(GL_DEPTH_TEST);
    resolve(renderer, &stage, framebuffer);
    return ok && gl_check(error);
}
