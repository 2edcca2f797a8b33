// mane run: from a scene, a bare groom or a style to frames.
#include "cli/output/outputs.h"

static bool set_up(struct run *run, const struct options *options) {
    run->scene = open_scene(options, outputs_scene_def(options));
    return run->scene && outputs_check_scene(options, run->scene) &&
           !mane_scene_load(run->scene, NULL) &&
           choose_scene_frames(&run->frames, run->scene, options) &&
           !mane_scene_start(run->scene, NULL) && outputs_prepare(options, run);
}

// Frames before the first are simulated too, since the later ones depend on them.
static bool play(struct run *run, const struct options *options) {
    print_notes();
    for (uint32_t frame = 0; frame <= run->frames.last; frame++) {
        show_progress(frame, run->frames.last + 1);
        if (mane_scene_advance(run->scene, frame / run->format.fps, NULL) ||
            !outputs_write(options, run, frame))
            return false;
    }
    clear_progress();
    print_notes();
    return !options->report || write_report(options->report, run, options);
}

enum exit_status run_command(const struct options *options) {
    if (!check_scene_options(options) || !outputs_check_names(options))
        return EXIT_USAGE;
    struct run run = {0};
    bool ok = set_up(&run, options) && play(&run, options);
    outputs_close(options, &run);
    mane_scene_destroy(run.scene);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
