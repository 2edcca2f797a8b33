// The effect that a layer's name asks for.
#include <mane/sprite.h>

#include <string.h>

// The later kinds win, as in "hair ribbon".
typedef enum kind { NO_KIND, HAIR, CLOTH, RIBBON, PLANT, HELD, KIND_COUNT } kind;

// The longest entry that fits is taken, so those of no kind keep their parts from counting. An
// entry that ends in a stop must end a run of Chinese characters, where the noun stands that the
// others describe: 金发 is hair, and 发光 is a glow.
static const char *const vocabulary[KIND_COUNT] = {
    [NO_KIND] =
        "base-coat top-coat under-coat clear-coat first-coat second-coat coat-of-arm "
        "alpha-lock lock-icon no-hair without-hair 沙发 出发 爆发 煙草 烟草 仕草 撮影 摄影 ",
    [HAIR] = "hair fringe bang lock sidelock ponytail pigtail twintail braid ahoge mane beard tail "
             "backhair fronthair sidehair 髪 髮 发. 头发 前发 后发 侧发 长发 发丝 发梢 发尾 发色 "
             "刘海 马尾 辫 "
             "呆毛 アホ毛 ヘア テール もみあげ 三つ編 ",
    [CLOTH] = "skirt dress cape cloak coat robe apron flutter スカート マント 裙 ",
    [RIBBON] = "ribbon scarf tassel sash veil sway リボン ",
    [PLANT] = "grass reed wheat weed 草. 草地 草原 草丛 ",
    [HELD] = "still static clip pin band tie shadow ornament accessory accessories decoration "
             "hairpin hairclip hairband headband hair-brush hair-dryer 影 飾 饰 髪留 发夹 发卡 "
             "发箍 髮夾 "
             "ヘアピン ヘアゴム ヘアバンド アクセ ",
};

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_letter(char c) { return is_lower(c) || is_upper(c); }

// Words are parted by anything but letters, and as in "BackHair".
static bool starts_word(const char *at) {
    return !is_letter(at[0]) || !is_letter(at[-1]) || (is_upper(at[0]) && is_lower(at[-1]));
}

// By the first byte of its UTF-8.
static bool is_chinese(char c) { return (uint8_t)c >= 0xe4 && (uint8_t)c <= 0xe9; }

// How much of `name` the entry fits, or 0.
static size_t fit(const char *name, const char *entry) {
    const char *at = name;
    bool is_latin = is_lower(*entry);
    for (; *entry != ' '; entry++)
        if (*entry == '-')
            at += strspn(at, " _-");
        else if (*entry == '.' ? is_chinese(*at) : (is_upper(*at) ? *at | 0x20 : *at) != *entry)
            return 0;
        else
            at += *entry != '.';
    if (is_latin && !starts_word(at)) { // A plural, whose "es" follows only a hiss.
        at +=
            (*at | 0x20) == 'e' && (at[1] | 0x20) == 's' && (entry[-1] == 's' || entry[-1] == 'h');
        if ((*at++ | 0x20) != 's' || !starts_word(at))
            return 0;
    }
    return (size_t)(at - name);
}

static kind kind_of(const char *name) {
    kind found = NO_KIND;
    while (*name) {
        kind best = NO_KIND;
        size_t longest = 0;
        for (kind each = NO_KIND; each < KIND_COUNT; each++)
            for (const char *entry = vocabulary[each]; *entry; entry = strchr(entry, ' ') + 1) {
                size_t length = fit(name, entry);
                if (length > longest)
                    best = each, longest = length;
            }
        found = best > found ? best : found;
        for (name += longest ? longest : 1; !starts_word(name);)
            name++;
    }
    return found;
}

bool mane_layer_use_name(mane_layer_def *layer, const char *name) {
    kind found = layer && name ? kind_of(name) : NO_KIND;
    if (found == NO_KIND)
        return false;
    mane_effect effect = found == CLOTH ? MANE_FLUTTER : MANE_SWAY;
    mane_layer_use_effect(layer, found == HELD ? MANE_STILL : effect,
                          found == PLANT ? MANE_ANCHOR_BOTTOM : MANE_ANCHOR_TOP);
    layer->locks = found == HAIR;
    return true;
}
