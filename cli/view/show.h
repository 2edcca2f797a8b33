// A scene that is loaded, simulated as time passes, and drawn on the GPU.
#ifndef CLI_VIEW_SHOW_H
#define CLI_VIEW_SHOW_H

#include "cli/input/scene_source.h"
#include "controls.h"
#include "gl/gl.h"

struct show {
    mane_scene *scene;
    const char *name;
    gl_hair **hair;
    mane_look *looks; // of the hair that the GPU poses, with widths that grow with the body
    gl_mesh **meshes;
    uint32_t hair_count, mesh_count;
    // Tools change what there is to draw, so all is uploaded in each frame. Their strokes are at
    // fixed places, so the head cannot be moved.
    bool is_drawn_from_points;

    vec3 wind;        // the scene's own
    struct grip grip; // trails the user's
    mane_pose pose;   // the body's own, with the grip on top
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
