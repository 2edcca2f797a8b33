// A small stage for pictures. The camera looks down -Z at the origin from a metre away, and a
// pixel there is a millimetre wide.
#ifndef TESTS_RENDER_STAGE_H
#define TESTS_RENDER_STAGE_H

#include "support.h"

enum { WIDTH = 96, HEIGHT = 72, MOST_STRANDS = 200, POINTS = 4 };
enum { RED, GREEN, BLUE, ALPHA };
#define MM 1e-3f

typedef struct stage {
    mane_vec3 points[MOST_STRANDS][POINTS], corners[4];
    uint32_t offsets[MOST_STRANDS + 1];
    mane_strands strands;
    mane_look look;
    mane_drawn_hair hair;
    mane_mesh mesh;
    mane_drawn_mesh drawn_mesh;
    mane_light light;
    mane_picture_def picture;
    mane_renderer_def renderer;
    uint8_t pixels[HEIGHT][WIDTH][4];
} stage;

// An empty, transparent picture with a sun behind the camera.
static inline void set_up(stage *s) {
    *s = (stage){.strands = mane_default_strands(),
                 .look = mane_default_look(),
                 .light = {MANE_SUN, {0, 0, 1}, {1, 1, 1}, 3},
                 .picture = mane_default_picture_def(),
                 .renderer = mane_default_renderer_def()};
    s->strands.offsets = s->offsets;
    s->strands.points = s->points[0];
    s->look.variation = 0;
    s->hair = (mane_drawn_hair){.strands = &s->strands, .look = &s->look};
    s->picture.width = WIDTH;
    s->picture.height = HEIGHT;
    s->picture.fov = 2 * atanf(HEIGHT * MM / 2);
    s->picture.transparent = true;
    s->picture.hair = &s->hair;
    s->picture.meshes = &s->drawn_mesh;
    s->picture.lights = &s->light;
    s->picture.light_count = 1;
    s->renderer.threads = 1;
}

// All lengths given to these are in millimetres.
static inline void add_strand(stage *s, mane_vec3 root, mane_vec3 tip) {
    for (int i = 0; i < POINTS; i++) {
        float t = (float)i / (POINTS - 1);
        s->points[s->strands.count][i] =
            (mane_vec3){(root.x + (tip.x - root.x) * t) * MM, (root.y + (tip.y - root.y) * t) * MM,
                        (root.z + (tip.z - root.z) * t) * MM};
    }
    s->strands.count++;
    s->offsets[s->strands.count] = s->strands.count * POINTS;
    s->picture.hair_count = 1;
}

static inline void add_upright(stage *s, float x, float z) {
    add_strand(s, (mane_vec3){x, 50, z}, (mane_vec3){x, -80, z});
}

static inline void add_wall(stage *s, float left, float right, float z) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 4; i++)
        s->corners[i] = (mane_vec3){(i % 2 ? right : left) * MM, i < 2 ? -0.1f : 0.1f, z * MM};
    s->mesh = mane_default_mesh();
    s->mesh.vertex_count = 4;
    s->mesh.triangle_count = 2;
    s->mesh.positions = s->corners;
    s->mesh.indices = indices;
    s->drawn_mesh.mesh = &s->mesh;
    s->picture.mesh_count = 1;
}

// Crossing strands, a third of them in one plane, before half a wall, in the studio's lights.
static inline void set_up_tangle(stage *s) {
    set_up(s);
    for (int i = 0; i < 60; i++) {
        float a = (float)i, z = i % 3 ? 15 * sinf(3 * a) : 0;
        add_strand(s, (mane_vec3){30 * sinf(a), 30, z}, (mane_vec3){40 * cosf(7 * a), -30, -z});
    }
    add_wall(s, -60, 10, -10);
    s->look.variation = 1;
    s->look.melanin = 0.3f;
    s->look.width = 0.8f * MM;
    s->hair.rest_points = s->strands.points;
    s->picture.lights = NULL;
}

static inline mane_status try_to_draw(stage *s, mane_error *error) {
    mane_renderer *renderer = NULL;
    mane_status status = mane_renderer_create(&s->renderer, &renderer, error);
    if (status == MANE_OK)
        status = mane_render(renderer, &s->picture, s->pixels[0][0], sizeof s->pixels[0], error);
    mane_renderer_destroy(renderer);
    return status;
}

static inline void draw(stage *s) { assert_ok(try_to_draw(s, NULL)); }

static inline void assert_refused(stage *s, const char *cause) {
    mane_error error;
    assert_int_equal(try_to_draw(s, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    set_up_tangle(s);
}

// Linear light, or alpha, from 0 to 1.
static inline double value_at(const stage *s, int x, int y, int channel) {
    uint8_t byte = s->pixels[y][x][channel];
    return channel == ALPHA ? byte / 255.0 : linear_of(byte);
}

static inline double middle(const stage *s, int x_mm, int channel) {
    return value_at(s, WIDTH / 2 + x_mm, HEIGHT / 2, channel);
}

static inline double covered_in_row(const stage *s, int y) {
    double sum = 0;
    for (int x = 0; x < WIDTH; x++)
        sum += value_at(s, x, y, ALPHA);
    return sum;
}

static inline int largest_difference(const stage *a, const stage *b) {
    const uint8_t *first = (const uint8_t *)a->pixels, *second = (const uint8_t *)b->pixels;
    int most = 0;
    for (size_t i = 0; i < sizeof a->pixels; i++)
        if (abs(first[i] - second[i]) > most)
            most = abs(first[i] - second[i]);
    return most;
}

#endif
