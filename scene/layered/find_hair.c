#include "find_hair.h"

#include "flat.h"
#include "layered.h"
#include "motion.h"

enum { SHOWS = 128 }; // the least alpha that counts

// The whole drawing, and what the cutter makes of it.
struct look {
    struct rect rect;
    mane_texture picture;
    const mane_cut *cut; // NULL if it could not be looked at
};

static void destroy_cutter(void *piece) { mane_cutter_destroy(*(mane_cutter **)piece); }

static const mane_cut *look_at(mane_texture picture, struct arena *arena, mane_error *error) {
    mane_cutter **cutter = arena_hold(arena, sizeof(mane_cutter *), destroy_cutter);
    mane_cutter_def def = mane_default_cutter_def();
    def.image = picture;
    def.allocator = arena->caller->allocator;
    return mane_cutter_create(&def, cutter, error) || mane_cutter_find(*cutter, NULL, 0, error)
               ? NULL
               : mane_cutter_result(*cutter);
}

static struct look look_at_all(const struct survey *survey, mane_error *error) {
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(survey->rig);
    struct rect canvas = {0, 0, (int32_t)info->given_size[0], (int32_t)info->given_size[1]};
    struct look look = {.rect = rect_is_empty(canvas) ? survey->rect : canvas};
    *error = (mane_error){MANE_ERROR_LIMIT, "it is too large"};
    if (rect_area(look.rect) > MANE_MAX_CUT_PIXELS)
        return look;
    uint8_t *pixels = arena_allocate(survey->arena, (size_t)rect_area(look.rect), 4);
    look.picture = (mane_texture){rect_width(look.rect), rect_height(look.rect), pixels};
    struct flat *flat = flat_create(survey->arena);
    bool ok = true;
    for (uint32_t i = 0; ok && i < info->layer_count; i++)
        ok = flat_add(flat, &mane_sprite_rig_layer_at(survey->rig, i)->def);
    ok = ok && flat_draw(flat, look.rect, pixels);
    *error = flat->error;
    arena_release(flat);
    look.cut = ok ? look_at(look.picture, survey->arena, error) : NULL;
    return look;
}

// Of the pixels at which a layer shows.
struct tally {
    double all, hair;
    bool has_face;
};

static bool is_hair(const struct look *look, size_t pixel) {
    return look->cut->parts[pixel] == MANE_CUT_BACK_HAIR ||
           look->cut->parts[pixel] == MANE_CUT_FRONT_HAIR;
}

// Layers are counted from the front, and `covered` has what those before hide.
static struct tally tally_of(const struct sheet *sheet, const struct look *look, bool *covered) {
    const mane_vec2 *eyes = look->cut->eyes;
    int32_t nose_x = look->rect.left + (int32_t)((eyes[0].x + eyes[1].x) / 2);
    int32_t nose_y =
        look->rect.top + (int32_t)((eyes[0].y + eyes[1].y + eyes[1].x - eyes[0].x) / 2);
    struct tally tally = {0};
    struct rect rect = rect_within(sheet->rect, look->rect);
    for (int32_t y = rect.top; y < rect.bottom; y++)
        for (int32_t x = rect.left; x < rect.right; x++) {
            size_t pixel = rect_index(look->rect, x, y);
            if (covered[pixel] || alpha_at(sheet, x, y) < (sheet->is_detail ? SHOWS / 4 : SHOWS))
                continue;
            covered[pixel] = !sheet->is_detail;
            tally.all++;
            tally.hair += is_hair(look, pixel);
            tally.has_face |= look->cut->has_face && x == nose_x && y == nose_y;
        }
    return tally;
}

static void take_for_hair(struct sheet *sheet) {
    sheet->is_found_hair = sheet->motion.locks = true;
    sheet->motion.effect = MANE_SWAY;
}

// Marks the layers of hair. Returns how many hold both hair and other things, and gives the last.
static uint32_t sort_layers(struct survey *survey, const struct look *look, struct sheet **mixed) {
    bool *covered = arena_allocate(survey->arena, (size_t)rect_area(look->rect), sizeof *covered);
    double hair = 0;
    for (size_t i = 0; i < rect_area(look->rect); i++)
        hair += is_hair(look, i);
    uint32_t mixed_count = 0;
    for (struct sheet *sheet = survey->sheets + survey->count; sheet-- > survey->sheets;) {
        struct tally tally = tally_of(sheet, look, covered);
        if (sheet->role == ROLE_APART || tally.hair <= (sheet->is_detail ? 0.02 : 0.04) * hair)
            continue;
        if (tally.hair > (sheet->is_detail ? 0.8 : 0.6) * tally.all && !tally.has_face)
            take_for_hair(sheet);
        else if (tally.hair > (sheet->is_detail ? 0.15 * tally.all : 0.3 * hair))
            *mixed = sheet, mixed_count++;
    }
    arena_release(covered);
    return mixed_count;
}

// Alone, a layer may lack the face by which the cutter finds hair, or the details drawn on its
// hair.
static bool can_be_cut_alone(const struct survey *survey, const struct sheet *mixed) {
    for (const struct sheet *sheet = survey->sheets; sheet < survey->sheets + survey->count;
         sheet++)
        if (sheet->is_detail && (sheet->is_found_hair || sheet == mixed))
            return false;
    const mane_cut *cut = look_at(mixed->def->image, survey->arena, NULL);
    return cut && cut->finding != MANE_FOUND_NO_HAIR;
}

static bool cut_merged(const struct survey *survey, const struct look *look, mane_texture *merged) {
    struct node *list = node_child(survey->root, "layers");
    for (struct node *layer = list->first; layer; layer = layer->next)
        (void)document_set_text(layer, "hidden", "true", layer->source->name);
    struct node *layer = node_add(list, NULL);
    layered_offer(layer, "name", "Merged");
    layered_offer(layer, "image", MERGED_IMAGE);
    layered_offer_pair(layer, "at", arena_print(survey->arena, "%d", look->rect.left),
                       arena_print(survey->arena, "%d", look->rect.top));
    layered_offer_switch(layer, "cut", true);
    *merged = look->picture;
    report_warning(survey->arena, "the hair shares its layers with the figure, so they are merged "
                                  "and cut as one picture");
    return true;
}

static bool has_found_hair(const struct survey *survey) {
    for (uint32_t i = 0; i < survey->count; i++)
        if (survey->sheets[i].is_found_hair && !survey->sheets[i].is_detail)
            return true;
    return false;
}

// In a drawing of hair alone, a name such as "Logo" still says that its layer is something else.
static bool take_nameless_for_hair(struct survey *survey) {
    struct sheet *end = survey->sheets + survey->count, *first = NULL;
    for (struct sheet *sheet = end; sheet-- > survey->sheets;)
        if (sheet->role != ROLE_UNKNOWN && sheet->role != ROLE_APART)
            take_for_hair(first = sheet);
    if (first && !has_found_hair(survey))
        first->is_detail = false; // Thin strands with nothing under them are the hair itself.
    return first;
}

bool find_hair(struct survey *survey, mane_texture *merged) {
    if (!survey->count)
        return false;
    mane_error error;
    struct look look = look_at_all(survey, &error);
    if (!look.cut) {
        report_warning(survey->arena, "the picture was not searched for hair: %s", error.message);
        return false;
    }
    if (look.cut->finding == MANE_FOUND_HAIR_ALONE && take_nameless_for_hair(survey))
        return true;
    if (look.cut->finding != MANE_FOUND_HAIR) {
        report_warning(survey->arena,
                       "no hair was found, so the picture stays still; to mark some, name its "
                       "layer \"hair\", or paint over it in the Studio's Sprite room");
        return false;
    }
    struct sheet *mixed = NULL;
    uint32_t mixed_count = sort_layers(survey, &look, &mixed);
    if (mixed_count == 1 && can_be_cut_alone(survey, mixed)) {
        layered_offer_switch(mixed->node, "cut", true);
        mixed->is_fixed = true;
        return true;
    }
    return (!mixed_count && has_found_hair(survey)) || cut_merged(survey, &look, merged);
}
