// mane sway: from a rig, an OpenRaster file or a picture of hair to frames.
#include "recording.h"

#include <mane/scene_io.h>

// The rig prints its own errors.
static bool start_rig(mane_sprite_rig **rig, const struct options *options) {
    mane_sprite_rig_def def = mane_default_sprite_rig_def();
    def.reporter.report = take_message;
    def.threads = options->threads;
    def.simd = options->simd;
    return !mane_io_open_sprite_rig(options->input, options->settings.items,
                                    options->settings.count, &def, rig, NULL) &&
           !mane_sprite_rig_start(*rig, NULL);
}

// Frames before the first are posed too, since physics may depend on them.
static bool play(struct recording *recording, struct stage *stage, const struct options *options) {
    print_notes();
    for (uint32_t frame = 0; frame <= recording->frames.last; frame++) {
        show_progress(frame, recording->frames.last + 1);
        if (!stage_pose(stage, frame) || !recording_add(recording, stage, frame, options))
            return false;
    }
    clear_progress();
    return !options->report || recording_report(recording, stage, options);
}

enum exit_status sway_command(const struct options *options) {
    if (!recording_check_names(options))
        return EXIT_USAGE;
    struct stage stage = {0};
    struct recording recording = {0};
    bool ok = start_rig(&stage.rig, options) && recording_open(&recording, &stage, options) &&
              play(&recording, &stage, options);
    close_movies(recording.movies, options);
    stage_destroy(&stage);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
