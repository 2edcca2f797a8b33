// The inside of a groom, for code that makes one and fills it in place.
#ifndef MN_GROOM_H
#define MN_GROOM_H

#include "base/vector.h"
#include "groom/strands.h"

enum { MN_NAME_SIZE = 240 }; // bytes of an object's name that are kept

#define MN_BROWN ((vec3){0.1f, 0.05f, 0.025f}) // for strands that need a colour and have none

struct mane_groom {
    mane_allocator allocator;
    mane_strands strands; // a view of the arrays below
    uint32_t *offsets;
    vec3 *points;
    float *widths;
    float *opacities;
    vec3 *colors;
    mane_vec2 *root_uvs;
    mane_rgba *paint;
    uint16_t *ties;
    float *wetness;
    mane_labels labels; // a view of these, which lie in `kept`
    mane_object *objects;
    int32_t *ids, *group_ids, *guides;
    struct mn_kept *kept;
};

// Which of the optional arrays a groom has.
typedef struct mn_attributes {
    bool widths, opacities, colors, root_uvs, paint, ties, wetness;
} mn_attributes;

mn_attributes mn_attributes_of(const mane_strands *strands);

// Makes a groom of zeroed arrays, once the counts are within the limits. The caller fills them,
// offsets included, and may use fewer points than it asked for. `allocator` may be NULL.
mane_status mn_groom_allocate(uint32_t strand_count, uint64_t point_count, mn_attributes attributes,
                              const mane_allocator *allocator, mane_groom **groom,
                              mane_error *error);

// Zeroed memory for labels, which is released with the groom; or NULL.
void *mn_groom_keep(mane_groom *groom, size_t count, size_t size);

// Points `kept` at a copy of the text, unless that is empty.
mane_status mn_groom_keep_text(mane_groom *groom, const void *text, size_t size, const char **kept,
                               mane_error *error);

// These give the groom zeroed labels.
mane_status mn_groom_add_ids(mane_groom *groom, bool ids, bool group_ids, bool guides,
                             mane_error *error);
mane_status mn_groom_add_objects(mane_groom *groom, uint32_t count, mane_error *error);
mane_status mn_groom_name_object(mane_groom *groom, uint32_t object, const void *name, size_t size,
                                 mane_error *error);

// Gives `groom` the arrays of `fresh`, and destroys that. The labels stay, without their splines.
void mn_groom_replace(mane_groom *groom, mane_groom *fresh);

// Writes strand `strand` of `old` into `fresh` from point `first` on, and returns how many points
// that took.
typedef uint32_t mn_rewrite_fn(const mane_strands *old, uint32_t strand, mane_groom *fresh,
                               uint32_t first, void *context);

// Its context is the number of segments, as a uint32_t.
mn_rewrite_fn mn_resample_strand;

// Whether mane_groom_repair would change it.
bool mn_has_repeats(const mane_strands *strands, uint32_t strand);

// Replaces each strand with what `rewrite` makes of it, in at most `point_count` points in all.
mane_status mn_groom_rewrite(mane_groom *groom, uint64_t point_count, mn_rewrite_fn *rewrite,
                             void *context, mane_error *error);

// Copies points, with their attributes. `old` may be the groom's own strands.
void mn_groom_copy_points(mane_groom *groom, uint32_t to, const mane_strands *old, uint32_t from,
                          uint32_t count);

// Sets a point, with its attributes, to `share` of the way from point a of `old` to point b.
void mn_groom_blend_point(mane_groom *groom, uint32_t point, const mane_strands *old, uint32_t a,
                          uint32_t b, double share);

#endif
