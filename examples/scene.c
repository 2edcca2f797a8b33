// Plays a scene file, and says how the tip of its first strand moves: scene scenes/demo.yaml
#include <mane/scene_io.h>

#include <stdio.h>

int main(int count, char **words) {
    mane_scene *scene = NULL;
    mane_scene_info info = mane_default_scene_info();
    mane_error error;
    bool failed = mane_io_open_scene(count > 1 ? words[1] : "scene.yaml", NULL, &scene, &error) ||
                  mane_scene_start(scene, &error);
    mane_scene_describe(scene, &info);
    for (uint32_t frame = 0; !failed && frame <= info.last_frame; frame++) {
        failed = mane_scene_advance(scene, frame / info.fps, &error) ||
                 mane_scene_pose(scene, (mane_dvec3){0}, &error);
        const mane_strands *hair = mane_scene_strands(scene, 0);
        if (!failed)
            printf("frame %u: the tip is at y = %.3f m\n", frame,
                   hair->points[hair->offsets[1] - 1].y);
    }
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    mane_scene_destroy(scene);
    return failed;
}
