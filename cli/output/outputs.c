#include "outputs.h"

#include "cli/system/stopwatch.h"
#include "groom_export.h"
#include "skinned_export.h"

#include <stdlib.h>
#include <string.h>

static const struct output_kind kinds[] = {
    {".webp", .still = write_webp, .movie = &webp_encoder},
    {".gif", .movie = &gif_encoder},
    {".mp4", .movie = &mp4_encoder},
    {".mane", .other = write_salon},
    {".atlas.png", .other = write_atlas},
    {".png", .still = write_png},
    {".exr", .other = write_exr},
    {".hair", .is_groom = true},
    {".abc", .is_groom = true},
    {".usda", .is_groom = true},
    {".usd", .is_groom = true},
    {".gltf", .is_groom = true},
    {".bones.glb", .is_skinned = true},
    {".glb", .is_groom = true},
    {".vrm", .is_skinned = true},
    {".obj", .is_groom = true},
    {".dxf", .is_groom = true},
    {".ply", .is_groom = true},
    {".tfx", .is_groom = true},
    {".data", .is_groom = true},
    {0},
};

static bool is_picture(const struct output_kind *kind) {
    return kind->still || kind->movie || kind->other == write_exr;
}

// Modelled hair is not its guides, so glTF gets the hair itself, unless a shape is asked for.
static bool holds_bones(const char *name, const struct options *options, const mane_scene *scene) {
    bool is_modelled = false;
    for (uint32_t i = 0; i < info_of(scene).hair_count; i++)
        is_modelled |= mane_scene_modelled(scene, i) != NULL;
    return kind_of(kinds, name)->is_skinned || (is_modelled && is_gltf(mane_format_of(name)) &&
                                                !is_numbered(name) && !options->has_shape);
}

// So does OBJ, if there are no strands to go with it.
static bool holds_modelled(const char *name, const struct options *options,
                           const mane_scene *scene) {
    for (uint32_t i = 0; i < info_of(scene).hair_count; i++)
        if (!mane_scene_modelled(scene, i))
            return false;
    return mane_format_of(name) == MANE_FORMAT_OBJ && !options->has_shape;
}

static bool is_bones_alone(const char *name) {
    return strcmp(kind_of(kinds, name)->extension, ".bones.glb") == 0;
}

bool outputs_check_names(const struct options *options) {
    return check_output_names(kinds, options);
}

mane_scene_def outputs_scene_def(const struct options *options) {
    mane_scene_def def = mane_default_scene_def();
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const struct output_kind *kind = kind_of(kinds, options->outputs.items[i]);
        def.pictures |= is_picture(kind);
        def.savable |= kind->other == write_salon;
    }
    return def;
}

bool outputs_check_scene(const struct options *options, const mane_scene *scene) {
    uint32_t count = info_of(scene).hair_count;
    for (uint32_t i = 0; count > 1 && i < options->outputs.count; i++)
        if (kind_of(kinds, options->outputs.items[i])->other == write_salon)
            return fail("%s: a .mane file holds one hair, and the scene has %u",
                        options->outputs.items[i], count);
    return true;
}

static bool open_renderer(const struct options *options, struct run *run) {
    mane_renderer_def def = mane_default_renderer_def();
    def.threads = options->threads;
    def.simd = options->simd;
    mane_error error;
    return !outputs_scene_def(options).pictures ||
           !mane_renderer_create(&def, &run->renderer, &error) ||
           fail_with(info_of(run->scene).name, &error);
}

static bool open_bakes(const struct options *options, struct run *run) {
    run->bakes = allocate(options->outputs.count, sizeof(struct bake *));
    run->worth_telling = 1u << MANE_LOSS_POINT_COUNTS | 1u << MANE_LOSS_RECOLORING;
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        if (!is_animated(name) || is_numbered(name) || holds_bones(name, options, run->scene))
            continue;
        if (frame_count(run->frames) > MANE_MAX_FRAMES)
            return fail("%s: there are %u frames, and the limit is %d", name,
                        frame_count(run->frames), MANE_MAX_FRAMES);
        if (!(run->bakes[i] = bake_create(name)))
            return false;
    }
    return true;
}

static bool open_skin(const struct options *options, struct run *run) {
    bool has_bones = false, has_cards = false;
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        if (!holds_bones(name, options, run->scene))
            continue;
        if (!check_vrm_output(name, run->scene, options))
            return false;
        has_bones = true;
        has_cards |= !is_bones_alone(name);
    }
    mane_skinned_hair_def def = skinned_def_for(options, has_cards);
    return !has_bones || !mane_scene_skin_hair(run->scene, &def, &run->skinned, NULL);
}

void outputs_close(const struct options *options, struct run *run) {
    close_movies(run->movies, options);
    for (uint32_t i = 0; run->bakes && i < options->outputs.count; i++)
        bake_destroy(run->bakes[i]);
    free(run->bakes);
    if (run->renderer)
        mane_renderer_destroy(run->renderer);
    free(run->pixels);
}

bool outputs_prepare(const struct options *options, struct run *run) {
    mane_scene_info info = info_of(run->scene);
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (kind_of(kinds, options->outputs.items[i])->other == write_atlas && !info.has_locks)
            return fail("%s: an atlas needs a hair with the key \"locks\"",
                        options->outputs.items[i]);

    // A player shows a movie's first frame after its last.
    bool ends_as_it_starts = info.loop && frame_count(run->frames) > info.last_frame;
    run->format = (struct frame_format){.width = info.width,
                                        .height = info.height,
                                        .fps = info.fps,
                                        .quality = options->quality,
                                        .frames = frame_count(run->frames) - ends_as_it_starts};
    return open_renderer(options, run) && open_movies(&run->movies, kinds, options, &run->format) &&
           prepare_files(options, run->frames) && open_bakes(options, run) &&
           open_skin(options, run);
}

// Fills the pixels with the present frame, unless they hold it already.
static bool draw(struct run *run, uint32_t frame) {
    if (run->pixels && run->drawn_frame == frame)
        return true;
    mane_picture_def picture = mane_default_picture_def();
    if (mane_scene_picture(run->scene, NULL, true, &picture, NULL))
        return false;
    if (!run->pixels)
        run->pixels = allocate(frame_bytes(&run->format), 1);
    run->drawn_frame = frame;
    double start = seconds_now();
    mane_error error;
    if (mane_render(run->renderer, &picture, run->pixels, 4 * (size_t)picture.width, &error))
        return fail_with(info_of(run->scene).name, &error);
    run->render_seconds += seconds_now() - start;
    return true;
}

// Writes the present frame to `path`, or adds it to `bake` unless that is NULL.
static bool write_strands(struct run *run, const char *path, struct bake *bake, uint32_t frame,
                          const struct options *options) {
    mane_export_def def = export_def_for(path, options);
    if (mane_scene_export(run->scene, &def, NULL))
        return false;
    def.start = (bake ? run->frames.first : frame) / def.fps;
    if (!bake)
        return export_groom(path, def, &run->worth_telling);
    return bake_add(bake, def.strands) &&
           (frame < run->frames.last || bake_save(bake, def, &run->worth_telling));
}

static bool extend_movie(struct movie *movie, struct run *run, uint32_t frame) {
    uint32_t length = movie->format.frames;
    return frame < run->frames.first || movie->given == length ||
           (draw(run, frame) && movie_add(movie, run->pixels) &&
            (movie->given < length || movie_save(movie)));
}

static bool write_file(const char *pattern, const char *path, struct run *run, uint32_t frame,
                       const struct options *options) {
    const struct output_kind *kind = kind_of(kinds, path);
    if (holds_bones(pattern, options, run->scene))
        return export_skinned(path, run->skinned,
                              is_bones_alone(path) ? bones_alone() : mane_default_gltf_def());
    if (holds_modelled(path, options, run->scene))
        return write_meshes(path, run, options);
    if (kind->is_groom)
        return write_strands(run, path, NULL, frame, options);
    if (kind->still && !draw(run, frame))
        return false;
    struct draft draft;
    return draft_open(&draft, path) &&
           draft_close(&draft, kind->still ? kind->still(&run->format, run->pixels, &draft)
                                           : kind->other(run, &draft));
}

bool outputs_write(const struct options *options, struct run *run, uint32_t frame) {
    struct arena arena = new_arena();
    bool ok = !run->skinned || frame < run->frames.first || !mane_scene_bake_key(run->scene, NULL);
    for (uint32_t i = 0; ok && i < options->outputs.count; i++)
        if (run->movies[i].work)
            ok = extend_movie(&run->movies[i], run, frame);
        else if (run->bakes[i])
            ok = frame < run->frames.first ||
                 write_strands(run, options->outputs.items[i], run->bakes[i], frame, options);
        else if (wants_frame(options->outputs.items[i], run->frames, frame))
            ok = write_file(options->outputs.items[i],
                            name_for_frame(options->outputs.items[i], frame, &arena), run, frame,
                            options);
    arena_free(&arena);
    return ok;
}
