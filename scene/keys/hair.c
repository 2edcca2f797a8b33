// The keys of an item of `hair`.
#include "keys.h"

#include <string.h>

#define MATERIAL_KEY(name, low, high, value, text)                                                 \
    PLAIN_KEY(mane_material, name, name, low, high, text)
#define LOOK_KEY(name, low, high, value, text) PLAIN_KEY(mane_look, name, name, low, high, text)
#define DEF_KEY(name, low, high, value, text)                                                      \
    PLAIN_KEY(struct hair, def.name, name, low, high, text)

static const struct field material_keys[] = {MN_MATERIAL_FIELDS(MATERIAL_KEY, NO_KEY){0}};
static const struct record material_record = {.fields = material_keys};

static bool finish_tip(const struct node *node, void *value) {
    mane_look *look = value;
    look->tip_dyed = node_child(node, "color");
    if (!node_child(node, "length"))
        look->tip_length = 0.5f;
    return true;
}

static const struct field tip_keys[] = {
    {RANGED("length", mane_look, tip_length, MN_LOOK_TIP_LENGTH)},
    {RANGED("melanin", mane_look, tip_melanin, MN_LOOK_TIP_MELANIN)},
    {KEY("color", mane_look, tip_color, read_color)},
    {0},
};
static const struct record tip_record = {tip_keys, .finish = finish_tip};

static const struct field wet_keys[] = {
    {RANGED("highlight", mane_look, wet_highlight, MN_LOOK_WET_HIGHLIGHT)},
    {RANGED("glint", mane_look, wet_glint, MN_LOOK_WET_GLINT)},
    {RANGED("transmission", mane_look, wet_transmission, MN_LOOK_WET_TRANSMISSION)},
    {RANGED("darkening", mane_look, wet_darkening, MN_LOOK_WET_DARKENING)},
    {0},
};
static const struct record wet_record = {.fields = wet_keys};

static const struct field toon_keys[] = {
    {RANGED("bands", mane_look, toon_bands, MN_LOOK_TOON_BANDS)},
    {RANGED("ring", mane_look, toon_ring, MN_LOOK_TOON_RING)},
    {RANGED("outline", mane_look, toon_outline, MN_LOOK_TOON_OUTLINE)},
    {0},
};
static const struct record toon_record = {.fields = toon_keys};

static bool is_body_color(const struct node *color) {
    return color && strcmp(color->text, "body") == 0;
}

static bool read_dye(const struct field *field, const struct node *node, void *value) {
    return is_body_color(node) || read_color(field, node, value);
}

static const struct field look_keys[] = {
    {KEY("color", mane_look, color, read_dye), .takes = A_COLOR | A_WORD, WORDS("body")},
    {VARIANT("tip", tip_record)},
    {VARIANT("wet", wet_record)},
    {SWITCH("toon", mane_look, toon, toon_record)},
    MN_LOOK_FIELDS(LOOK_KEY, NO_KEY){0},
};
static const struct record look_record = {.fields = look_keys};

static bool read_count_or_all(const struct field *field, const struct node *node, void *value) {
    *(uint32_t *)value = ALL_STRANDS;
    if (strcmp(node->text, "all") == 0)
        return true;
    if (!strpbrk(node->text, "0123456789"))
        return fail_at(node, "must be a number or \"all\"");
    return read_count(field, node, value);
}

static bool read_style(const struct field *field, const struct node *node, void *value) {
    (void)field;
    const char *names[MANE_STYLE_COUNT + 1] = {0};
    for (int style = 0; style < MANE_STYLE_COUNT; style++)
        names[style] = mane_style_name((mane_style)style);
    return read_choice(&(struct field){.words = names}, node, value);
}

static const struct field fit_keys[] = {
    {KEY("from", struct hair, fit.from, read_mesh_name), .takes = A_WORD | A_NAME,
     WORDS(MANNEQUIN)},
    {KEY("facing", struct hair, fit.facing, read_facing), .words = axis_names,
     .takes = A_WORD | A_DIRECTION},
    {0},
};
static const struct record fit_record = {.fields = fit_keys};

static const struct field own_keys[] = {
    {KEY("bones", struct hair, own.bones, read_names), .takes = A_NAME | MANY(A_NAME)},
    {KEY("cloth", struct hair, own.cloth, read_bool)},
    {KEY("ignore_bones", struct hair, own.ignore_bones, read_bool)},
    {0},
};
static const struct record own_record = {.fields = own_keys};

static void start_hair(void *value) {
    *(struct hair *)value = (struct hair){.placement = AS_STORED,
                                          .style = NO_STYLE,
                                          .growth = {mane_default_grow_def(), .goes_over = true},
                                          .strands = ALL_STRANDS,
                                          .def = mane_default_hair_def(),
                                          .wetting = mane_default_wetting(),
                                          .look = mane_default_look()};
    start_salon(value);
}

static bool check_modelled(const struct node *node, const struct hair *hair) {
    static const char *const of_strands[] = {"file",    "points", "style",  "grow",
                                             "strands", "drape",  "pinned", "scatter",
                                             "gel",     "salon",  "locks"};
    static const char *const of_files[] = {"mesh", "scale", "up", "position", "rotation", "fit"};
    for (size_t i = 0; i < COUNT(of_strands); i++)
        if (node_child(node, of_strands[i]))
            return fail_at(node_child(node, of_strands[i]),
                           "is for strands, and cannot go with \"%s\"",
                           hair->mesh ? "mesh" : "own");
    for (size_t i = 0; hair->own.present && i < COUNT(of_files); i++)
        if (node_child(node, of_files[i]))
            return fail_at(node_child(node, of_files[i]),
                           "cannot go with \"own\", which is on the body already");
    return hair->segments <= MANE_MAX_MODELLED_SEGMENTS ||
           fail_at(node_child(node, "segments"), "must be at most %d for modelled hair",
                   MANE_MAX_MODELLED_SEGMENTS);
}

static bool check_source(const struct node *node, const struct hair *hair) {
    const struct node *grow = node_child(node, hair->style == NO_STYLE ? "grow" : "style");
    if (hair->file && hair->listed.count)
        return fail_at(node_child(node, "points"), "cannot go with \"file\"");
    if (!hair->file && (hair->replay || hair->reverse))
        return fail_at(node_child(node, hair->replay ? "replay" : "reverse"), "is for a file");
    if (!is_grown(hair) && hair->has_body_color)
        return fail_at(node_child(node_child(node, "look"), "color"),
                       "can be \"body\" only for grown hair");
    if (is_modelled(hair))
        return check_modelled(node, hair);
    if (!is_grown(hair))
        return !grow || fail_at(grow, "is for grown hair, and cannot go with \"%s\"",
                                hair->file ? "file" : "points");
    if (!grow)
        return fail_at(
            node, "needs the key \"file\", \"points\", \"style\", \"grow\", \"mesh\" or \"own\"");
    if (hair->placement.has_scale || hair->placement.has_up)
        return fail_at(node_child(node, hair->placement.has_up ? "up" : "scale"),
                       "is for a file; grown hair takes the body's");
    static const char *const placing[] = {"position", "rotation", "fit"};
    for (size_t i = 0; i < COUNT(placing); i++)
        if (node_child(node, placing[i]))
            return fail_at(node_child(node, placing[i]),
                           "is for a file; grown hair is on the body already");
    return hair->segments <= MANE_MAX_GROWN_SEGMENTS ||
           fail_at(node_child(node, "segments"), "must be at most %d for grown hair",
                   MANE_MAX_GROWN_SEGMENTS);
}

static void take_direction(const struct node *node, struct hair *hair) {
    struct direction *given = &hair->direction;
    finish_direction(node, given);
    hair->def.stiffness = given->stiffness.value_count ? given->stiffness : hair->def.stiffness;
    hair->def.damping = given->damping.value_count ? given->damping : hair->def.damping;
    hair->def.shape = given->shape.value_count ? given->shape : hair->def.shape;
}

static bool finish_hair(const struct node *node, void *value) {
    struct hair *hair = value;
    const struct node *look = node_child(node, "look");
    hair->node = node;
    hair->arena = node->source->arena;
    note_placement(node, &hair->placement);
    take_direction(node, hair);
    hair->has_color =
        node_child(look, "color") || node_child(look, "melanin") || node_child(look, "redness");
    if (hair->has_color)
        hair->look.dyed = node_child(look, "color");
    hair->has_body_color = is_body_color(node_child(look, "color"));
    if (!node_child(node, "drape") && hair->style == NO_STYLE)
        hair->def.drape = is_grown(hair);
    hair->is_salon |= hair->salon.def.gel > 0 || hair->locks.present || node_child(node, "salon");
    return check_source(node, hair);
}

static bool read_reverse(const struct field *field, const struct node *node, void *value) {
    bool is_all = strcmp(node->text, "all") == 0, is_on = false;
    bool ok = is_all || read_bool(field, node, &is_on);
    *(int *)value = is_all ? REVERSE_ALL : is_on ? REVERSE_BACKWARD : REVERSE_NONE;
    return ok;
}

static const struct field hair_keys[] = {
    {KEY("file", struct hair, file, read_path)},
    {KEY("mesh", struct hair, mesh, read_path)},
    {SWITCH("own", struct hair, own.present, own_record)},
    {KEY("points", struct hair, listed, read_listed_strands), .low = -NEAR, .high = NEAR,
     .takes = MANY(MANY(A_TRIPLE))},
    {NUMBER("scale", struct hair, placement.scale, 1e-9, 1e6)},
    {KEY("up", struct hair, placement.up, read_choice), .words = axis_names},
    {NUMBER("position", struct hair, placement.position, -NEAR, NEAR)},
    {NUMBER("rotation", struct hair, placement.rotation, -NEAR, NEAR)},
    {SWITCH("fit", struct hair, fit.present, fit_record)},
    {KEY("reverse", struct hair, reverse, read_reverse), .takes = A_BOOL | A_WORD, WORDS("all")},
    {KEY("replay", struct hair, replay, read_bool)},
    {KEY("style", struct hair, style, read_style), .takes = A_STYLE},
    {RECORD("grow", struct hair, growth, growth_record)},
    {KEY("guides", struct hair, guides, read_count_or_all), .low = 1, .high = MANE_MAX_STRANDS,
     .takes = A_COUNT | A_WORD, WORDS("all")},
    {KEY("strands", struct hair, strands, read_count_or_all), .low = 1, .high = MANE_MAX_STRANDS,
     .takes = A_COUNT | A_WORD, WORDS("all")},
    {NUMBER("segments", struct hair, segments, 1, MANE_MAX_STRAND_POINTS - 1)},
    {KEY("drape", struct hair, def.drape, read_bool)},
    {RECORD("material", struct hair, def.material, material_record)},
    DIRECTION_KEYS(struct hair),
    {RECORD("wetting", struct hair, wetting, wetting_record)},
    {KEY("wetness", struct hair, wetness, read_painted_wetness), .high = 1,
     .record = &painted_wetness_record, .takes = A_NUMBER | MANY(A_NUMBER) | A_MAP},
    {RECORD("look", struct hair, look, look_record)},
    {KEY("gel", struct hair, salon.def.gel, read_gel), .high = 1, .takes = A_BOOL | A_NUMBER},
    {RECORD("salon", struct hair, salon, salon_record)},
    {SWITCH("locks", struct hair, locks.present, locks_record)},
    MN_HAIR_DEF_FIELDS(DEF_KEY, NO_KEY){0},
};
const struct record hair_record = {hair_keys, sizeof(struct hair), .start = start_hair,
                                   .finish = finish_hair};

bool hair_read_again(struct hair *hair) { return read_map(&hair_record, hair->node, hair); }
