// mane run: from a scene, a bare groom or a style to frames.
#include "outputs.h"

bool check_scene_options(const struct options *options) {
    if (options->input && options->style)
        return fail("--style takes the place of a scene or a groom, so %s cannot go with it",
                    options->input);
    if (has_scene(options) && (options->scale || options->up))
        return fail("--scale and --up are not for a scene, which has keys for them, as in "
                    "--set hair.0.scale=0.01");
    return true;
}

static bool set_if_given(struct node *root, const char *path, const char *text,
                         const char *option) {
    return !text || document_set_text(root, path, text, option);
}

// The scene that a bare groom or style stands for.
static struct node *document_of_options(const struct options *options, struct arena *arena) {
    const char *groom = options->input;
    struct node *root = document_create(arena, groom ? groom : "--style");
    bool ok =
        set_if_given(root, "hair.0.file", groom, groom) &&
        set_if_given(root, "hair.0.style", options->style, "--style") &&
        set_if_given(root, groom ? "hair.0.scale" : "body.scale", options->scale, "--scale") &&
        set_if_given(root, groom ? "hair.0.up" : "body.up", options->up, "--up") &&
        (!options->has_wind || (document_set(root, "air.gust", "0.5", "--wind") &&
                                document_set(root, "hair.0.replay", "false", "--wind")));
    return ok ? root : NULL;
}

static struct node *read_document(const struct options *options, struct arena *arena) {
    const char *path = options->input;
    if (!has_scene(options))
        return document_of_options(options, arena);
    if (is_document(path))
        return document_read(arena, path);
    if (check_readable(path))
        print_error("%s: neither a scene (.yaml, .yml, .json) nor a groom (" GROOMS_READ ")", path);
    return NULL;
}

static bool apply_options(struct node *root, const struct options *options, struct arena *arena) {
    const char *wind = arena_print(arena, "[%.9g, %.9g, %.9g]", options->wind[0], options->wind[1],
                                   options->wind[2]);
    return set_if_given(root, "body.mesh", options->head, "--head") &&
           (!options->reverse || document_set(root, "hair.0.reverse", "true", "--reverse")) &&
           (!options->reverse_all ||
            document_set(root, "hair.0.reverse", "all", "--reverse-all")) &&
           set_if_given(root, "body.animation", options->animation, "--animation") &&
           (!options->has_wind || document_set(root, "air.wind", wind, "--wind")) &&
           apply_settings(root, options);
}

bool scene_of_options(struct scene *scene, const struct options *options, struct arena *arena) {
    struct node *root = read_document(options, arena);
    return root && apply_options(root, options, arena) && scene_read(scene, root);
}

static bool choose_shot_frames(struct shot *shot, const struct scene *scene,
                               const struct options *options) {
    if (!choose_frames(&shot->frames, scene_last_frame(scene), scene->name, options))
        return false;
    if (!options->has_frames)
        shot->frames.first = first_replayed_frame(scene);
    return true;
}

static bool set_up(struct shot *shot, struct scene *scene, const struct options *options) {
    struct assets *assets = &shot->assets;
    bool ok = outputs_ask_of_scene(options, scene) && assets_load(assets, scene, options) &&
              choose_shot_frames(shot, scene, options) &&
              simulation_create(&shot->simulation, scene, assets, options) &&
              (!outputs_need_pictures(options) ||
               studio_create(&shot->studio, &shot->simulation, assets, options)) &&
              outputs_prepare(options, shot);
    assets_free_grooms(assets);
    return ok;
}

// Frames before the first are simulated too, since the later ones depend on them.
static bool play(struct shot *shot, const struct options *options) {
    print_notes();
    for (uint32_t frame = 0; frame <= shot->frames.last; frame++) {
        show_progress(frame, shot->frames.last + 1);
        if (!simulation_advance(&shot->simulation, frame / shot->simulation.scene->fps) ||
            !outputs_write(options, shot, frame))
            return false;
    }
    clear_progress();
    print_notes();
    return !options->report || write_report(options->report, shot, options);
}

enum exit_status run_command(const struct options *options) {
    if (!check_scene_options(options) || !outputs_check_names(options))
        return EXIT_USAGE;
    struct arena arena = {0};
    struct scene scene;
    struct shot shot = {0};
    bool ok = scene_of_options(&scene, options, &arena) && set_up(&shot, &scene, options) &&
              play(&shot, options);
    outputs_close(options, &shot);
    studio_destroy(&shot.studio);
    simulation_destroy(&shot.simulation);
    assets_free(&shot.assets);
    arena_free(&arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
