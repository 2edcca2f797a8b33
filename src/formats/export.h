// A file being written: the checked def, and one frame of it at a time.
#ifndef MN_EXPORT_H
#define MN_EXPORT_H

#include "formats/bytes.h"
#include "groom/groom.h"

#include <mane/export.h>

#define LOSS(name) (1u << MANE_LOSS_##name)

// Which arrays differ between frames.
typedef struct mn_changes {
    bool offsets, widths, opacities, colors, wetness;
} mn_changes;

typedef struct mn_export {
    mane_export_def def;  // with an allocator, a true start, and a frame_count of 1 for a still
    mane_labels labels;   // with at least one object, and none of them empty
    mane_object whole;    // that one, if the caller gave none
    mane_strands strands; // of the present frame
    mn_changes changes;
    bool is_wet;     // in some frame
    uint32_t losses; // at first, all that the strands have and the codec may not hold
    mane_error *error;
} mn_export;

// Makes another frame the present one. The old one's arrays may then be gone.
mane_status mn_seek_frame(mn_export *job, uint32_t frame);

// Seconds from the first frame.
static inline double mn_time_since_start(const mn_export *job, uint32_t frame) {
    return job->def.times ? job->def.times[frame] - job->def.start : frame / job->def.fps;
}

// The points of an object in the present frame, from `first` to before `end`.
typedef struct mn_extent {
    uint32_t first, end;
} mn_extent;

static inline mn_extent mn_points_of(const mn_export *job, const mane_object *object) {
    const uint32_t *offsets = job->strands.offsets + object->first;
    return (mn_extent){offsets[0], offsets[object->count]};
}

// Which characters a format's names may have, besides ASCII letters, digits and _.
typedef struct mn_naming {
    const char *also;
    bool unicode;      // valid UTF-8 past ASCII, which is otherwise spelt as u00E9 is
    bool letter_first; // a digit may not start it
    bool numbered;     // set by mn_plan_names
} mn_naming;

typedef struct mn_name {
    char text[MN_NAME_SIZE + 16];
} mn_name;

// If two objects would get one name, in any case, all are numbered.
mane_status mn_plan_names(const mn_export *job, mn_naming *naming);
// The object's name, or "hair", with _ for each character that is not allowed.
mn_name mn_name_of(const mn_export *job, const mn_naming *naming, uint32_t object);

#endif
