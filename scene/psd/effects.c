#include "effects.h"

#include "base/scalar.h"
#include "paint.h"

enum { MOST_OF_A_KIND = 10, MOST_SIZE = 250, MOST_DISTANCE = 2000 };

mane_blend psd_blend(const struct psd *psd, const struct psd_layer *layer, struct bytes code) {
    // The layer's code, the effect's old and new codes, and the name that a rig would have.
    static const char *const modes[][4] = {
        {"norm", "Nrml", "normal", "normal"},
        {"pass", "", "passThrough", "normal"},
        {"diss", "Dslv", "dissolve", "dissolve"},
        {"dark", "Drkn", "darken", "darken"},
        {"mul ", "Mltp", "multiply", "multiply"},
        {"idiv", "CBrn", "colorBurn", "color-burn"},
        {"lbrn", "", "linearBurn", "linear-burn"},
        {"dkCl", "", "darkerColor", "darker-color"},
        {"lite", "Lghn", "lighten", "lighten"},
        {"scrn", "Scrn", "screen", "screen"},
        {"div ", "CDdg", "colorDodge", "color-dodge"},
        {"lddg", "", "linearDodge", "linear-dodge"},
        {"lgCl", "", "lighterColor", "lighter-color"},
        {"over", "Ovrl", "overlay", "overlay"},
        {"sLit", "SftL", "softLight", "soft-light"},
        {"hLit", "HrdL", "hardLight", "hard-light"},
        {"vLit", "", "vividLight", "vivid-light"},
        {"lLit", "", "linearLight", "linear-light"},
        {"pLit", "", "pinLight", "pin-light"},
        {"hMix", "", "hardMix", "hard-mix"},
        {"diff", "Dfrn", "difference", "difference"},
        {"smud", "Xclu", "exclusion", "exclusion"},
        {"fsub", "Sbtr", "blendSubtraction", "subtract"},
        {"fdiv", "", "blendDivide", "divide"},
        {"hue ", "H   ", "hue", "hue"},
        {"sat ", "Strt", "saturation", "saturation"},
        {"colr", "Clr ", "color", "color"},
        {"lum ", "Lmns", "luminosity", "luminosity"},
    };
    const char *name = code.size ? "of an unknown kind" : "normal";
    for (size_t i = 0; i < COUNT(modes); i++)
        if (spells(code, modes[i][0]) || spells(code, modes[i][1]) || spells(code, modes[i][2]))
            name = modes[i][3];
    return layered_blend(&psd->file, layer->title, name);
}

// Keeps them in order from back to front.
static void add(const struct psd *psd, struct psd_layer *layer, struct psd_effect effect) {
    layer->effects =
        arena_resize(psd->file.arena, layer->effects, layer->effect_count + 1, sizeof effect);
    uint32_t place = layer->effect_count++;
    for (; place && layer->effects[place - 1].kind > effect.kind; place--)
        layer->effects[place] = layer->effects[place - 1];
    layer->effects[place] = effect;
    int32_t offset = i_max(i_max(effect.right, -effect.right), i_max(effect.down, -effect.down));
    if (effect.kind != OVERLAY)
        layer->reach = i_max(layer->reach, (int32_t)effect.size + 3 + offset);
}

// `outside` is the share of its width that lies outside the layer.
static void add_stroke(const struct psd *psd, struct psd_layer *layer, struct psd_effect stroke,
                       float outside) {
    struct psd_effect outer = stroke, inner = stroke;
    outer.kind = OUTER_STROKE, outer.size *= outside;
    inner.kind = INNER_STROKE, inner.size *= 1 - outside;
    if (outside > 0)
        add(psd, layer, outer);
    if (outside < 1)
        add(psd, layer, inner);
}

static float share(struct item map, const char *key, float otherwise) {
    return f_clamp(item_number(map, key, 100 * otherwise) / 100, 0, 1);
}

static float size_in(struct item map, const char *key) {
    return f_clamp(item_number(map, key, 0), 0, MOST_SIZE);
}

static void cast_by_light(const struct psd *psd, struct psd_effect *effect, struct item map) {
    float degrees = item_number(map, "uglg", 1) ? psd->light_angle : item_number(map, "lagl", 120);
    double distance = f_clamp(item_number(map, "Dstn", 0), 0, MOST_DISTANCE);
    effect->right = (int32_t)round(-distance * mn_cos(degrees * RADIANS_A_DEGREE));
    effect->down = (int32_t)round(distance * mn_sin(degrees * RADIANS_A_DEGREE));
}

static bool has_contour(struct item map) {
    struct item points[3];
    uint32_t count = item_list(item_child(item_child(map, "TrnS"), "Crv "), points, 3);
    return count > 2 || (count && item_number(points[0], "Vrtc", 0) > 0);
}

static void read_effect(const struct psd *psd, struct psd_layer *layer, struct psd_effect effect,
                        struct item map) {
    const struct layered_file *file = &psd->file;
    if (!paint_is_known(map) || spells(item_choice(map, "PntT"), "Ptrn")) {
        layered_warn(file, layer->title,
                     arena_print(file->arena, "its %s is not drawn", effect.name));
        return;
    }
    if (item_number(map, "Nose", 0) > 0 || has_contour(map))
        layered_warn(
            file, layer->title,
            arena_print(file->arena, "its %s is drawn without noise or contour", effect.name));
    effect.blend = psd_blend(psd, layer, item_choice(map, "Md  "));
    effect.opacity = share(map, "Opct", 1);
    effect.size = size_in(map, effect.kind == OUTER_STROKE ? "Sz  " : "blur");
    effect.spread = share(map, "Ckmt", 0);
    effect.gain = 1 / f_max(share(map, "Inpr", 1), 0.01f);
    effect.is_from_center = spells(item_choice(map, "glwS"), "SrcC");
    effect.is_concealed = item_number(map, "layerConceals", 1);
    effect.paint = map;
    if (effect.kind == DROP_SHADOW || effect.kind == INNER_SHADOW)
        cast_by_light(psd, &effect, map);
    struct bytes side = item_choice(map, "Styl");
    if (effect.kind == OUTER_STROKE)
        add_stroke(psd, layer, effect, spells(side, "CtrF") ? 0.5f : (float)!spells(side, "InsF"));
    else
        add(psd, layer, effect);
}

void psd_read_effects(const struct psd *psd, struct psd_layer *layer, struct item effects) {
    // The first two have neither a colour nor a gradient, and so are only named.
    static const struct {
        const char *key, *list_key, *name;
        enum psd_effect_kind kind;
    } kinds[] = {
        {"ebbl", "", "bevel", OVERLAY},
        {"patternFill", "", "pattern overlay", OVERLAY},
        {"DrSh", "dropShadowMulti", "drop shadow", DROP_SHADOW},
        {"OrGl", "", "outer glow", OUTER_GLOW},
        {"GrFl", "gradientFillMulti", "gradient overlay", OVERLAY},
        {"SoFi", "solidFillMulti", "colour overlay", OVERLAY},
        {"IrGl", "", "inner glow", INNER_GLOW},
        {"IrSh", "innerShadowMulti", "inner shadow", INNER_SHADOW},
        {"FrFX", "frameFXMulti", "stroke", OUTER_STROKE},
    };
    if (!item_number(effects, "masterFXSwitch", 1))
        return;
    if (item_number(item_child(effects, "ChFX"), "enab", 0))
        layered_warn(&psd->file, layer->title, "its satin is not drawn");
    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct item maps[MOST_OF_A_KIND] = {item_child(effects, kinds[i].key)};
        uint32_t count = item_list(item_child(effects, kinds[i].list_key), maps, MOST_OF_A_KIND);
        for (count = u_max(count, 1); count--;) // The list has the foremost first.
            if (item_number(maps[count], "enab", 0))
                read_effect(psd, layer, (struct psd_effect){kinds[i].kind, .name = kinds[i].name},
                            maps[count]);
    }
}

void psd_read_outline(const struct psd *psd, struct psd_layer *layer, struct item outline) {
    if (!item_number(outline, "fillEnabled", 1))
        layer->fill = 0;
    if (!item_number(outline, "strokeEnabled", 0))
        return;
    struct item dash, paint = item_child(outline, "strokeStyleContent");
    if (!paint_is_known(paint)) {
        layered_warn(&psd->file, layer->title, "its outline is not drawn");
        return;
    }
    if (item_list(item_child(outline, "strokeStyleLineDashSet"), &dash, 1))
        layered_warn(&psd->file, layer->title, "its outline is drawn without its dashes");
    struct bytes side = item_choice(outline, "strokeStyleLineAlignment");
    struct psd_effect stroke = {.name = "outline",
                                .opacity = share(outline, "strokeStyleOpacity", 1),
                                .size = size_in(outline, "strokeStyleLineWidth"),
                                .is_concealed = true,
                                .paint = paint};
    add_stroke(psd, layer, stroke,
               spells(side, "strokeStyleAlignCenter")
                   ? 0.5f
                   : (float)spells(side, "strokeStyleAlignOutside"));
}
