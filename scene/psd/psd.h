// A Photoshop file's layers, by Adobe's "Photoshop File Formats Specification". Reading them
// unpacks no pixels.
#ifndef SCENE_PSD_PSD_H
#define SCENE_PSD_PSD_H

#include "base/rect.h"
#include "descriptor.h"
#include "scene/layered/layered.h"

enum psd_mode { PSD_BITMAP, PSD_GREY, PSD_INDEXED, PSD_RGB, PSD_CMYK, PSD_DUOTONE = 8 };

struct psd_channel {
    struct bytes data; // starting with its kind of compression; or none
    struct rect rect;
    uint32_t index, count; // the merged picture keeps all its channels in one piece of data
};

struct psd_mask {
    bool is_on;
    float density, feather;
};

// From back to front.
enum psd_effect_kind {
    DROP_SHADOW,
    OUTER_GLOW,
    OUTER_STROKE,
    OVERLAY,
    INNER_GLOW,
    INNER_SHADOW,
    INNER_STROKE,
};

struct psd_effect {
    enum psd_effect_kind kind;
    const char *name;
    mane_blend blend;
    float opacity;
    float size, spread; // how far it reaches in pixels, and the share of that which is solid
    float gain;         // on a glow's strength
    int32_t right, down;
    bool is_from_center; // an inner glow
    bool is_concealed;   // it does not show through its layer
    struct item paint;   // a map with a colour or a gradient
};

struct psd_layer {
    const char *title;
    // `first` is the hindmost layer of a group, and `clips` the hindmost that is clipped to this.
    // `next` leads on through either list.
    struct psd_layer *parent, *first, *clips, *next;
    bool is_group, is_hidden, is_clipped, passes_through;
    bool is_undrawn; // such as an adjustment
    mane_blend blend;
    float opacity, fill; // the fill's opacity leaves the effects as they are
    struct rect rect;    // of what it draws, without its own effects

    struct psd_channel colors[4], alpha;
    struct item paint; // of a fill that has no pixels

    struct psd_mask raster, vector;
    struct psd_channel mask;
    uint8_t beyond_mask; // the raster mask's value outside its box
    struct bytes path;   // the vector mask's block

    struct psd_effect *effects;
    uint32_t effect_count;
    int32_t reach; // of its effects, in pixels
};

// Unpacks a zlib stream, and returns whether that gave exactly `size` bytes.
typedef bool psd_inflater(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t size);

struct psd {
    struct layered_file file;
    psd_inflater *inflate;
    bool is_large; // PSB, whose lengths are wider
    enum psd_mode mode;
    uint32_t depth; // bits in a sample
    struct bytes palette;
    float light_angle; // degrees, for the effects that share it
    struct rect canvas;
    struct rect bounds; // nothing is drawn beyond these, which leave room round the canvas
    struct psd_layer root;
    uint32_t nesting; // of its deepest layer
};

// `psd` must have its file and its inflater. It points into `bytes`, and must not move.
bool psd_read(struct psd *psd, const uint8_t *bytes, size_t size);

#endif
