// Writing strands, still or animated, for other tools.
#ifndef MANE_EXPORT_H
#define MANE_EXPORT_H

#include "formats.h"
#include "geometry.h"

typedef struct mane_export_def {
    uint32_t size;
    mane_format format;          // has no default
    const mane_strands *strands; // of a still
    const mane_labels *labels;   // or NULL; its times are not used

    // An animation, for Alembic, USD and glTF, in place of `strands`. No frame is kept: each is
    // asked for several times and in any order, and need last only until the next call. Every frame
    // has the same number of strands, and the same arrays, but that a dry one needs no wetness.
    // NULL stops with MANE_ERROR_WRITE.
    const mane_strands *(*frame)(void *context, uint32_t index);
    void *context;        // handed to `frame`
    uint32_t frame_count; // 1 to MANE_MAX_FRAMES; 1
    double start;         // the time of the first, s; 0
    double fps;           // frames a second: 1e-6 to 1e6; 30

    // OBJ, DXF and glTF hold meshes too. Ribbons face away from the middle of the roots.
    mane_geometry_kind kind; // MANE_CURVES
    uint32_t sides;          // of a tube: 3 to MANE_MAX_TUBE_SIDES; 5
    float width;             // for strands that have none, in their units; 1e-4
    mane_vec3 color;         // for strands that have none, linear RGB; brown
    // What an OBJ file names as its materials, or NULL. Write that with MANE_FORMAT_MTL.
    const char *material_file;

    // What the strands are already in, for the formats that can say so.
    float unit; // the metres in one of their units: 1e-9 to 1e9; 1
    bool z_up;  // Z is up, and not Y; false

    mane_allocator allocator; // for working memory, all of which is released by the end

    // For frames that are not evenly spaced: the time of each, rising, in place of `start`; s.
    // `fps` is then only the rate that the file states. It must last for the call; NULL
    const double *times;
} mane_export_def;
MANE_DEFAULT(mane_export_def, mane_default_export_def)

// Whether one file of this format can hold several frames.
MANE_API bool mane_format_animates(mane_format format);

// What strands can have that a format may not hold.
typedef enum mane_loss {
    MANE_LOSS_WIDTHS,
    MANE_LOSS_TAPER, // a strand has one width
    MANE_LOSS_OPACITIES,
    MANE_LOSS_COLORS,
    MANE_LOSS_SHADES, // a strand has one colour
    MANE_LOSS_PAINT,
    MANE_LOSS_ROOT_UVS,
    MANE_LOSS_OBJECTS,
    MANE_LOSS_IDS,
    MANE_LOSS_SPLINES, // their control points are joined by lines
    MANE_LOSS_POINT_COUNTS,
    MANE_LOSS_BARE_ROOTS,
    MANE_LOSS_RECOLORING, // in an animation, the first frame's colours stay
    MANE_LOSS_WETNESS,
    MANE_LOSS_TIES,
    MANE_LOSS_COUNT
} mane_loss;

// A few words for it, such as "root UVs".
MANE_API const char *mane_loss_name(mane_loss loss);

// Writes the file from start to end. `losses`, unless NULL, gets the bit 1 << loss for each thing
// that these strands have and the file does not.
MANE_API mane_status mane_export(const mane_export_def *def, const mane_writer *writer,
                                 uint32_t *losses, mane_error *error);

#endif
