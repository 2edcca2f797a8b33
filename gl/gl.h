// Draws Mane's hair with OpenGL ES 3.0 and the shaders of shaders/. It is small enough to read and
// copy into an engine: docs/gpu.md walks through it. Every call needs the context to be current.
//
//     gl_hair_update(hair, NULL, &error);
//     gl_draw(renderer, &(gl_scene){&picture, &hair, &body}, 0, &error);
#ifndef GL_GL_H
#define GL_GL_H

#include <mane/gpu.h>
#include <mane/mane.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gl_renderer gl_renderer;
typedef struct gl_hair gl_hair;
typedef struct gl_mesh gl_mesh;

// Those that create return NULL after filling `error`, which must not be NULL itself.
gl_renderer *gl_renderer_create(mane_error *error);
void gl_renderer_destroy(gl_renderer *renderer);

// Uploads the groomed shape. `drawn` gives any widths, opacities, colours, paint and wetness per
// point, and its points are not read. `skinned` is not read either, since the hair knows
// whether its body's mesh deforms.
gl_hair *gl_hair_create(mane_hair *source, const mane_drawn_hair *drawn, bool skinned,
                        mane_error *error);
// Uploads strands as they now lie in the world, such as clippings. It takes
// no updates: make another when the strands change.
gl_hair *gl_hair_from_points(const mane_drawn_hair *drawn, mane_error *error);
void gl_hair_destroy(gl_hair *hair);

// Uploads the guides as they now are, with any water in them, and the roots if skinned. `pose` is
// as for mane_hair_read_points. If the hair has been edited, its strands are uploaded again with
// their own widths, opacities, colours and paint, and with no painted wetness.
bool gl_hair_update(gl_hair *hair, const mane_pose *pose, mane_error *error);
// Replaces the painted wetness of every point. Simulated water shows where it is wetter.
void gl_hair_set_wetness(gl_hair *hair, const float *wetness);

// Uploads a mesh and its maps. It starts where it is given.
gl_mesh *gl_mesh_create(const mane_drawn_mesh *drawn, mane_error *error);
void gl_mesh_destroy(gl_mesh *mesh);
void gl_mesh_place(gl_mesh *mesh, const mane_affine *map);
// Replaces the positions and normals, with as many as before.
void gl_mesh_reshape(gl_mesh *mesh, const mane_mesh *shape);

// A picture as for mane_render, whose values are not checked. Of its hair only the looks are read.
// The strands and meshes are the uploaded ones, hair_count and mesh_count of them. Its locks are
// uploaded as they are drawn.
typedef struct gl_scene {
    const mane_picture_def *picture;
    gl_hair *const *hair;
    gl_mesh *const *meshes;
} gl_scene;

// Draws 8-bit sRGB with straight alpha into a framebuffer: 0 is the window's.
bool gl_draw(gl_renderer *renderer, const gl_scene *scene, unsigned framebuffer, mane_error *error);

// ---- Sprites ----

typedef struct gl_sprite gl_sprite;

// Uploads a sprite's pictures. Make another after adding a layer or setting the clouds.
gl_sprite *gl_sprite_create(const mane_sprite *source, mane_error *error);
void gl_sprite_destroy(gl_sprite *sprite);

// Draws it as it is now posed, with premultiplied alpha. `show_locks` is the CPU's alone.
bool gl_sprite_draw(gl_sprite *sprite, const mane_canvas *canvas, unsigned framebuffer,
                    mane_error *error);

#ifdef __cplusplus
}
#endif

#endif
