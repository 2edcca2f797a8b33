#include "scene_source.h"

#include "cli/system/stopwatch.h"
#include "io/files.h"
#include "io/grooms.h"
#include "io/yaml_reader.h"

#include <strings.h>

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

// The scene that a bare groom, hair mesh, character or style stands for. A mesh that comes with a
// head is its hair.
static struct node *document_of_options(const struct options *options, struct arena *arena) {
    const char *input = options->input;
    bool is_character =
        input && is_mesh_name(input) && !options->head && !options->fit && !options->fit_from;
    const char *groom = is_character ? NULL : input;
    const char *name = input ? input : options->style ? "--style" : options->head;
    bool is_mesh = groom && (is_mesh_name(groom) || holds_only_faces(groom));
    struct node *root = document_create(arena, name);
    bool ok =
        set_if_given(root,
                     is_character ? "body.mesh"
                     : is_mesh    ? "hair.0.mesh"
                                  : "hair.0.file",
                     input, name) &&
        (groom || options->style || document_set(root, "hair.0.own", "{}", name)) &&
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
    if (check_readable(program_arena(), path))
        print_error("%s: neither a scene (.yaml, .yml, .json) nor a groom (" GROOMS_READ ")", path);
    return NULL;
}

// A scene that loops already has all its keys in its first lap, so it takes only the period.
static bool set_loop(struct node *root, struct frames frames, struct arena *arena) {
    const struct node *own = node_child(root, "loop");
    uint32_t skipped = own && strcasecmp(own->text, "true") == 0 ? frames.first : 0;
    const char *range =
        arena_print(arena, "[%u, %u]", frames.first - skipped, frames.last - skipped);
    return document_set(root, "loop", frames.last ? range : "true", "--loop");
}

static bool apply_options(struct node *root, const struct options *options, struct arena *arena) {
    const char *wind = arena_print(arena, "[%.9g, %.9g, %.9g]", options->wind[0], options->wind[1],
                                   options->wind[2]);
    return set_if_given(root, "body.mesh", options->head, "--head") &&
           (!options->fit || options->fit_from ||
            document_set(root, "hair.0.fit", "true", "--fit")) &&
           set_if_given(root, "hair.0.fit.from", options->fit_from, "--fit-from") &&
           (!options->reverse || document_set(root, "hair.0.reverse", "true", "--reverse")) &&
           (!options->reverse_all ||
            document_set(root, "hair.0.reverse", "all", "--reverse-all")) &&
           set_if_given(root, "body.animation", options->animation, "--animation") &&
           (!options->holdout || document_set(root, "body.holdout", "true", "--holdout")) &&
           (!options->loop || set_loop(root, options->looped, arena)) &&
           (!options->has_wind || document_set(root, "air.wind", wind, "--wind")) &&
           document_apply(root, options->settings.items, options->settings.count);
}

struct node *scene_document(const struct options *options, struct arena *arena) {
    struct node *root = read_document(options, arena);
    return root && apply_options(root, options, arena) ? root : NULL;
}

mane_scene *open_scene(const struct options *options, mane_scene_def def) {
    struct arena arena = new_arena();
    const struct node *root = scene_document(options, &arena);
    mane_scene *scene = NULL;
    if (root) {
        def.values = node_values(root);
        def.files = mane_io_files();
        def.reporter.report = take_message;
        def.threads = options->threads;
        def.simd = options->simd;
        def.now = seconds_now;
        def.guess = !has_scene(options);
        (void)mane_scene_create(&def, &scene, NULL);
    }
    arena_free(&arena);
    return scene;
}

bool choose_scene_frames(struct frames *frames, const mane_scene *scene,
                         const struct options *options) {
    mane_scene_info info = info_of(scene);
    if (!choose_frames(frames, info.last_frame, info.name, options))
        return false;
    if (!options->has_frames)
        frames->first = info.first_frame;
    return true;
}
