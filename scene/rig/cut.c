#include "cut.h"

#include "effects.h"

// In this wind, in m/s, the hair swings as far as the cutter says.
static const float usual_wind = 2;

// ---- Keys ----

static const char *const brush_names[] = {"hair",   "not_hair", "pin", "front",
                                          "behind", "lock",     NULL};

static bool read_points(const struct field *field, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_LIST || !node->count)
        return fail_at(node, "must be a list of points, such as [[90, 40], [95, 120]]");
    mane_mark *mark = value;
    mark->points = read_point_list(field, node);
    mark->point_count = node->count;
    return mark->points;
}

static const struct field mark_keys[] = {
    {KEY("brush", mane_mark, kind, read_choice), .words = brush_names, .required = true},
    {NUMBER("radius", mane_mark, radius, 0.5, 1e4)},
    {.key = "points",
     .read = read_points,
     .low = -FARTHEST_PIXEL,
     .high = FARTHEST_PIXEL,
     .takes = MANY(A_PAIR),
     .required = true},
    {0},
};

static void start_mark(void *value) { *(mane_mark *)value = (mane_mark){.radius = 6}; }

static const struct record mark_record = {mark_keys, sizeof(mane_mark), .start = start_mark};

static bool read_marks(const struct field *field, const struct node *node, void *value) {
    return (node->kind == MANE_VALUE_LIST && !node->count) || read_list(field, node, value);
}

static const struct field cut_keys[] = {
    {KEY("marks", struct rig_layer, marks, read_marks), .record = &mark_record,
     .high = MANE_MAX_MARKS, .takes = MANY(A_MAP)},
    {0},
};
const struct record cut_record = {.fields = cut_keys};

// ---- Layers ----

static void destroy_cutter(void *piece) { mane_cutter_destroy(*(mane_cutter **)piece); }

static const mane_cut *cut_picture(const struct drawing *drawing,
                                   const struct drawn_layer *picture) {

    const struct rig_layer *source = picture->source;
    mane_cutter **cutter = arena_hold(drawing->arena, sizeof(mane_cutter *), destroy_cutter);

    mane_cutter_def def = mane_default_cutter_def();
    def.image = picture->shown.def.image;
    def.allocator = drawing->options->allocator;
    mane_error error;
    if (mane_cutter_create(&def, cutter, &error) ||
        mane_cutter_find(*cutter, source->marks.items, source->marks.count, &error) ||
        mane_cutter_cut(*cutter, &error)) {
        report_at(source->node, "(%.100s) cannot be cut: %s", picture->shown.name, error.message);
        drawing->arena->caller->error.status = error.status;
        return NULL;
    }
    return mane_cutter_result(*cutter);
}

// The wave stands for the wind, and the layer's own keys go over it.
static void blow_on(mane_layer_def *hair, const struct drawn_layer *picture, mane_vec2 wind) {
    hair->strength =
        fminf(hair->strength * sqrtf(sqrtf(wind.x * wind.x + wind.y * wind.y) / usual_wind), 4);
    hair->direction = copysignf(hair->direction, wind.x);
    const char *mask = NULL;
    if (picture->source->effect)
        use_effect(hair, &mask, picture->source->effect);
    hair->lock_mask = picture->shown.def.lock_mask;
}

bool add_cut_layers(struct drawing *drawing, const struct drawn_layer *picture) {
    const mane_cut *cut = cut_picture(drawing, picture);
    if (!cut)
        return false;
    struct drawn_layer *whole = drawing_add(drawing, picture);
    mane_layer_def *def = &whole->shown.def;
    whole->shown.cut = cut;
    // One who counts, draws or masks a picture's locks has said that it is hair.
    bool has_locks = (def->lock_count || def->stroke_count || def->lock_mask.pixels) &&
                     !picture->source->marks.count;
    if (cut->finding == MANE_FOUND_HAIR_ALONE ||
        (cut->finding == MANE_FOUND_NO_HAIR && has_locks)) {
        if (!picture->source->effect)
            mane_layer_use_name(def, "hair");
        return true;
    }
    drawing->has_flat_picture = true;
    def->effect = MANE_STILL;
    def->locks = def->physics = false;
    if (cut->finding == MANE_FOUND_NO_HAIR) {
        report_warning(drawing->arena,
                       "no hair was found in \"%s\", so it stays still; to mark some, paint over "
                       "it in the Studio's Sprite room, or give %s.cut.marks a stroke such as "
                       "[{brush: hair, points: [[90, 40], [95, 120]]}]",
                       whole->shown.name, whole->shown.place);
        return true;
    }
    def->image = (mane_texture){0};
    whole->shown.image = whole->shown.mask = NULL;
    for (uint32_t i = 0; i < cut->layer_count; i++) {
        mane_sprite_rig_layer *part = &drawing_add(drawing, whole)->shown;
        *part = (mane_sprite_rig_layer){sizeof *part, cut->names[i], part->place,
                                        .def = cut->layers[i]};
        part->def.depth = def->depth + 1;
        part->def.at = (mane_vec2){part->def.at.x + def->at.x, part->def.at.y + def->at.y};
        if (part->def.locks)
            blow_on(&part->def, picture, drawing->wind);
    }
    return true;
}
