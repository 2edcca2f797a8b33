// Where the camera is: where the scene puts it, or else where it shows the hair well.
#ifndef SCENE_PLAY_FRAMING_H
#define SCENE_PLAY_FRAMING_H

#include "scene/assets/assets.h"

struct framing {
    mane_scene_view view; // at time 0
    bool follows;         // the body goes too far for a fixed camera
    mane_vec3 anchor;     // the point of the body that is followed
    // In a mesh that deforms, the anchor moves as the vertices in this sphere do on the whole.
    mane_vec3 center;
    float radius;
    bool stays_level; // it follows only across the ground
};

// The result depends on the scene alone, not on the frames.
struct framing frame_scene(const struct scene *scene, const struct assets *assets);

mane_scene_view view_at(const struct framing *framing, const struct scene *scene,
                        const struct assets *assets, double time);

// A picture that has only its camera, measured from the view's target.
mane_picture_def picture_from(const struct camera *camera, mane_scene_view view);

#endif
