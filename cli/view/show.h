// A scene that is loaded, simulated as time passes, and drawn on the GPU.
#ifndef CLI_VIEW_SHOW_H
#define CLI_VIEW_SHOW_H

#include "../studio.h"
#include "controls.h"
#include "gl/gl.h"

struct show {
    struct arena arena;
    struct scene scene;
    struct assets assets;
    struct simulation simulation;
    struct studio studio;
    gl_hair **hair;
    gl_mesh **meshes;
    uint32_t hair_count, mesh_count;
    // Tools change what there is to draw, so all is uploaded in each frame. Their strokes are at
    // fixed places, so the head cannot be moved.
    bool is_drawn_from_points;
    void *start; // the world's first state
    size_t start_size;
    vec3 wind;        // the scene's own
    struct grip grip; // trails the user's
    double owed;      // seconds that no step has taken yet
};

// NULL after failing. It needs no GL until show_upload.
struct show *show_load(const struct options *options);
bool show_upload(struct show *show);
void show_destroy(struct show *show);

bool show_restart(struct show *show);
// Takes up the controls' wind, which is held within its limits, and the steps that fall due.
bool show_advance(struct show *show, struct controls *controls, double seconds);
bool show_draw(struct show *show, gl_renderer *renderer, struct controls *controls, uint32_t width,
               uint32_t height);

#endif
