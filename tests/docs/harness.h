// What the manual's C snippets take for granted. Each is the body of `snippet`, in a program of its
// own, and any of Mane's calls that fails in it ends that program.
#ifndef TESTS_DOCS_HARNESS_H
#define TESTS_DOCS_HARNESS_H

#include "gl/gl.h"

#include <mane/scene_io.h>

#include <stdio.h>
#include <stdlib.h>

static mane_status checked(mane_status status, const char *call) {
    if (status == MANE_OK)
        return status;
    fprintf(stderr, "%s failed with status %d\n", call, status);
    exit(1);
}

// A macro for each function that returns a status, which sends that through `checked`.
#include "checked_calls.h"

enum { ROOM = 1 << 16, BOW = 1 };

mane_error error;
mane_world *world;
mane_body *body;
mane_hair *hair;
mane_salon *salon;
mane_renderer *renderer;
mane_sprite *sprite;

mane_hair_def hair_def;
mane_salon_def salon_def;
mane_picture_def picture;
mane_canvas canvas;
mane_pose pose;
mane_strands posed;
mane_mesh head_mesh, model;
mane_drawn_hair drawn_hair;
mane_drawn_mesh drawn_mesh;
mane_affine body_to_world;
bool skinned;

double seconds = 1.0 / 60, frame_seconds = 1.0 / 60;
mane_dvec3 origin, camera, last_touch = {0, 1.6, 0}, touch = {0.01, 1.6, 0};
mane_vec3 camera_position = {0, 1.5f, 1}, head, head_centre, head_of_model;
mane_brush brush = {.center = {0, 1.6, 0}, .radius = 0.2f};
mane_brush finger = {.center = {0, 1.6, 0}, .radius = 0.2f};

size_t point_count, count, capacity = ROOM, drop_capacity = ROOM;
mane_vec3 points[ROOM];
mane_vec2 uvs[ROOM];
uint32_t indices[ROOM];
float wetness[ROOM];
mane_drop drops[ROOM];
mane_lock_vertex lock_vertices[ROOM];
struct {
    mane_vec3 position;
    mane_vec2 uv;
} vertices[ROOM];
uint32_t width = 16, height = 16;
uint8_t rgba[ROOM];
void *pixels;

const char *name = "groom.obj";
const char bytes[] = "v 0 1.7 0\nv 0 1.8 0\nl 1 2\n";
size_t size = sizeof bytes - 1;

void draw(uint32_t kind, mane_vec3 position, mane_quat rotation) {
    printf("%u at %g, turned by %g\n", kind, position.y, rotation.w);
}

static void make_hair(void) {
    mane_mannequin *mannequin;
    mane_mannequin_create(NULL, &mannequin, NULL);
    head_mesh = model = *mane_mannequin_mesh(mannequin);
    model.triangle_count = 100;
    mane_grow_def grow = mane_default_grow_def();
    grow.count = 8;
    mane_groom *groom;
    mane_groom_grow(&model, &grow, &groom, NULL);

    mane_world_create(NULL, &world, NULL);
    mane_body_create(world, NULL, &body, NULL);
    hair_def = mane_default_hair_def();
    hair_def.strands = mane_groom_strands(groom);
    mane_hair_create(body, &hair_def, &hair, NULL);
    salon_def = mane_default_salon_def();
    salon_def.lock_width = 0.07f;
    mane_salon_create(body, &hair_def, &salon_def, &salon, NULL);

    posed = *mane_hair_strands(hair);
    point_count = posed.offsets[posed.count];
    mane_hair_read_points(hair, NULL, points, sizeof *points, ROOM, NULL);
}

static void snippet(void);

int main(void) {
    make_hair();
    mane_renderer_create(NULL, &renderer, NULL);
    pose = mane_default_pose();
    picture = mane_default_picture_def();
    canvas = mane_default_canvas();
    pixels = calloc((size_t)picture.width * picture.height, 4);
    for (size_t i = 0; i < sizeof rgba; i++)
        rgba[i] = 200;
    snippet();
    return 0;
}

#endif
