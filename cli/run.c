// mane run: from a scene or a bare groom to frames.
#include "outputs.h"

#include "base/scalar.h"

#include <string.h>

static bool names_groom(const char *path) { return mane_format_of(path) != MANE_FORMAT_UNKNOWN; }

static bool check_usage(const struct options *options) {
    if (!names_groom(options->input) && (options->scale || options->up))
        return fail("--scale and --up are for a groom; a scene has keys for them, as in "
                    "--set hair.0.scale=0.01");
    return outputs_check_names(options);
}

// The scene that a bare groom stands for.
static struct node *document_of_groom(const struct options *options, struct arena *arena) {
    struct node *root = document_create(arena, options->input);
    bool ok =
        document_set_text(root, "hair.0.file", options->input, options->input) &&
        (!options->scale || document_set_text(root, "hair.0.scale", options->scale, "--scale")) &&
        (!options->up || document_set_text(root, "hair.0.up", options->up, "--up")) &&
        (!options->has_wind || document_set(root, "air.gust", "0.5", "--wind"));
    return ok ? root : NULL;
}

static struct node *read_document(const struct options *options, struct arena *arena) {
    const char *path = options->input;
    if (names_groom(path))
        return document_of_groom(options, arena);
    if (has_extension(path, ".yaml") || has_extension(path, ".yml") || has_extension(path, ".json"))
        return document_read(arena, path);
    if (check_readable(path))
        print_error("%s: neither a scene (.yaml, .yml, .json) nor a groom (.hair, .tfx)", path);
    return NULL;
}

static bool apply_options(struct node *root, const struct options *options, struct arena *arena) {
    const char *wind = arena_print(arena, "[%.9g, %.9g, %.9g]", options->wind[0], options->wind[1],
                                   options->wind[2]);
    bool ok = (!options->head || document_set_text(root, "body.mesh", options->head, "--head")) &&
              (!options->has_wind || document_set(root, "air.wind", wind, "--wind"));
    for (uint32_t i = 0; ok && i < options->settings.count; i++) {
        const char *setting = options->settings.items[i];
        int length = (int)strcspn(setting, "=");
        ok = document_set(root, arena_print(arena, "%.*s", length, setting), setting + length + 1,
                          arena_print(arena, "--set %.200s", setting));
    }
    return ok;
}

static bool choose_frames(struct shot *shot, const struct scene *scene,
                          const struct options *options) {
    uint32_t last = scene_last_frame(scene);
    if (options->first_frame > last)
        return fail("%s: --frames starts at %u, and the last frame is %u", scene->name,
                    options->first_frame, last);
    if (options->last_frame > last)
        note("the last frame is %u, so --frames stops there", last);
    shot->first_frame = options->first_frame;
    shot->last_frame = options->has_frames ? u_min(options->last_frame, last) : last;
    return true;
}

static bool set_up(struct shot *shot, struct scene *scene, const struct options *options) {
    struct assets assets = {0};
    bool ok = choose_frames(shot, scene, options) &&
              assets_load(&assets, scene, names_groom(options->input)) &&
              simulation_create(&shot->simulation, scene, &assets, options) &&
              (!outputs_need_pictures(options) ||
               studio_create(&shot->studio, &shot->simulation, &assets, options)) &&
              outputs_prepare(options, shot);
    assets_free(&assets);
    return ok;
}

// Frames before the first are simulated too, since the later ones depend on them.
static bool play(struct shot *shot, const struct options *options) {
    print_notes();
    for (uint32_t frame = 0; frame <= shot->last_frame; frame++) {
        show_progress(frame, shot->last_frame + 1);
        if (!simulation_advance(&shot->simulation, frame / shot->simulation.scene->fps) ||
            !outputs_write(options, shot, frame))
            return false;
    }
    clear_progress();
    return !options->report || write_report(options->report, shot, options);
}

enum exit_status run_command(const struct options *options) {
    if (!check_usage(options))
        return EXIT_USAGE;
    struct arena arena = {0};
    struct scene scene;
    struct shot shot = {0};
    struct node *root = read_document(options, &arena);
    bool ok = root && apply_options(root, options, &arena) && scene_read(&scene, root) &&
              set_up(&shot, &scene, options) && play(&shot, options);
    studio_destroy(&shot.studio);
    simulation_destroy(&shot.simulation);
    arena_free(&arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
