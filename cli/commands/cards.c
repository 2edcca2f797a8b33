// mane cards: from a scene, a bare groom or a style to textured cards on bones.
#include "cli/output/output_kinds.h"
#include "cli/output/skinned_export.h"

#include "base/scalar.h"

// The maps are in the order of mane_card_map, and then come the levels after the first.
enum { FIRST_LEVEL = MANE_CARD_MAP_COUNT, BONES = FIRST_LEVEL + MANE_MAX_CARD_LEVELS - 1 };
static const struct output_kind kinds[] = {
    {.extension = ".color.png"},   {.extension = ".normal.png"}, {.extension = ".flow.png"},
    {.extension = ".strands.png"}, {.extension = ".lod1.glb"},   {.extension = ".lod2.glb"},
    {.extension = ".lod3.glb"},    {.extension = ".bones.glb"},  {.extension = ".glb"},
    {.extension = ".gltf"},        {.extension = ".vrm"},        {0},
};

static ptrdiff_t kind_index(const char *name) { return kind_of(kinds, name) - kinds; }

static mane_gltf_def gltf_def_for(const char *name, const struct options *options) {
    ptrdiff_t kind = kind_index(name);
    if (kind == BONES)
        return bones_alone();
    mane_gltf_def def = mane_default_gltf_def();
    def.has_body = !options->hair_only;
    if (kind >= FIRST_LEVEL && kind < BONES)
        def.first_level = (uint32_t)(kind - FIRST_LEVEL + 1);
    else if (options->levels)
        def.level_count = options->levels;
    return def;
}

static bool check_names(const struct options *options) {
    if (!options->outputs.count)
        return fail("cards needs somewhere to write, such as -o hair.glb");
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (is_numbered(options->outputs.items[i]))
            return fail("%s: cards writes no frames, so a name takes no ####",
                        options->outputs.items[i]);
    return check_output_names(kinds, options);
}

// The levels that are made never depend on the outputs, unless those need more, so that files from
// separate runs share an atlas.
static mane_skinned_hair_def def_for_outputs(const struct options *options, bool *has_bones) {
    mane_skinned_hair_def def = skinned_def_for(options, false);
    for (uint32_t i = 0; i < options->outputs.count; i++) {
        const char *name = options->outputs.items[i];
        mane_gltf_def file = gltf_def_for(name, options);
        def.has_cards |= file.level_count > 0;
        def.levels = u_max(def.levels, file.first_level + file.level_count);
        *has_bones |= kind_index(name) >= FIRST_LEVEL;
    }
    return def;
}

static bool has_only_models(const struct options *options) {
    bool has_only = options->levels <= 1;
    for (uint32_t i = 0; i < options->outputs.count; i++)
        has_only &= kind_index(options->outputs.items[i]) >= BONES;
    return has_only;
}

static bool bake(mane_scene *scene, struct frames frames) {
    double fps = info_of(scene).fps;
    for (uint32_t frame = frames.first; frame <= frames.last; frame++) {
        show_progress(frame, frames.last + 1);
        if (mane_scene_advance(scene, frame / fps, NULL) || mane_scene_bake_key(scene, NULL))
            return false;
    }
    clear_progress();
    return true;
}

static bool write_output(const char *name, const mane_skinned_hair *skinned,
                         const struct options *options) {
    if (kind_index(name) >= FIRST_LEVEL)
        return export_skinned(name, skinned, gltf_def_for(name, options));
    const mane_texture *map = mane_cards_map(skinned->cards, (mane_card_map)kind_index(name));
    struct draft draft;
    return draft_open(&draft, name) &&
           draft_close(&draft,
                       write_png(&(struct frame_format){.width = map->width, .height = map->height},
                                 map->pixels, &draft));
}

static void note_springs(mane_fitted_springs springs) {
    double residual = 0, swing = 0;
    for (uint32_t i = 0; i < springs.count; i++) {
        residual += (double)springs.springs[i].residual * springs.springs[i].residual;
        swing += (double)springs.springs[i].swing * springs.springs[i].swing;
    }
    if (springs.count)
        note(
            "fitted %u springs, with %u colliders; in a trial they were %.1f mm from the simulated "
            "hair, which swung %.1f mm",
            springs.count, springs.collider_count, 1000 * sqrt(residual / springs.count),
            1000 * sqrt(swing / springs.count));
}

static bool make_cards(mane_scene *scene, const struct options *options) {
    struct frames frames;
    if (mane_scene_load(scene, NULL) || !choose_scene_frames(&frames, scene, options))
        return false;
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (!check_vrm_output(options->outputs.items[i], scene, options))
            return false;
    bool has_bones = false;
    mane_skinned_hair_def def = def_for_outputs(options, &has_bones);
    const mane_skinned_hair *skinned;
    if (!prepare_files(options, (struct frames){0}) ||
        mane_scene_skin_hair(scene, &def, &skinned, NULL))
        return false;
    if (def.has_cards && !skinned->cards && !has_only_models(options))
        return fail("%s: all its hair is modelled, and maps and levels are made from strands",
                    info_of(scene).name);
    note_springs(skinned->springs);
    print_notes();
    if (has_bones && mane_scene_has_motion(scene) && !bake(scene, frames))
        return false;
    for (uint32_t i = 0; i < options->outputs.count; i++)
        if (!write_output(options->outputs.items[i], skinned, options))
            return false;
    print_notes();
    return true;
}

enum exit_status cards_command(const struct options *options) {
    if (!check_scene_options(options) || !check_names(options))
        return EXIT_USAGE;
    mane_scene *scene = open_scene(options, mane_default_scene_def());
    bool ok = scene && make_cards(scene, options);
    mane_scene_destroy(scene);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
