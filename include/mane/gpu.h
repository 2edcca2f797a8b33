// A hair as the GPU wants it: its groomed shape is uploaded once, and again after an edit, and each
// frame only the guides. The shaders in shaders/ build the rest. Point i of a strand is
//
//     map(root + turn(groomed[i] − groomed[0]) + Σ weights[k] × sway of guides[k] at `along`)
//     along = min(i, reach) / segments
//
// where a guide's sway is linear between its own points. Unlike mane_hair_read_points, this leaves
// followers where they fall: it does not push them out of obstacles, hold their length, or keep
// them with one guide where a limb parts their guides.
//
// A mane_upload packs all this for those shaders. The calls before it are for shaders of your own.
#ifndef MANE_GPU_H
#define MANE_GPU_H

#include "detail.h"

// Changes whenever mane_hair_strands or the spans do, by an edit, an undo or a rollback. It is
// always 0 for a hair that has no salon.
MANE_API uint32_t mane_hair_revision(const mane_hair *hair);

// How much of a strand there is. A hair with a salon is made with every segment that it could grow,
// and a follower may reach farther than its guide. In any other, `reach` is `segments`, and all
// three are as in mane_hair_strands.
typedef struct mane_span {
    float reach;       // how many segments it now has, the last perhaps in part
    uint32_t segments; // of the whole strand
    float length;      // of the whole strand, in the body's units
} mane_span;

// Writes a span for each strand.
MANE_API mane_status mane_hair_read_spans(mane_hair *hair, mane_span *spans, size_t capacity,
                                          mane_error *error);

// The guides that a strand follows, as places in mane_hair_guides. A guide follows itself.
typedef struct mane_lead {
    uint32_t guides[3]; // each below the count that mane_hair_guides gives
    float weights[3];   // zero for those that it does not need
} mane_lead;

// Writes a lead for each strand. They never change.
MANE_API mane_status mane_hair_read_leads(mane_hair *hair, mane_lead *leads, size_t capacity,
                                          mane_error *error);

// Writes how far each point of each guide is from its groomed place, roots included, in the order
// of mane_hair_guides. A guide has its span's `segments` + 1 points here, however it is cut. `pose`
// is as for mane_hair_read_points.
MANE_API mane_status mane_hair_read_sway(mane_hair *hair, const mane_pose *pose, mane_affine *map,
                                         mane_vec3 *sway, size_t capacity, mane_error *error);

// A point of a guide of wet hair.
typedef struct mane_wet_point {
    mane_vec3 position; // before the map, m
    float closing;      // how far its followers have closed in on it there: 0 to 1
    float wetness;      // 0 is dry, 1 is soaked
} mane_wet_point;

// Writes one for each point that mane_hair_read_sway does, all zeros unless mane_hair_is_wet. A
// strand's wetness is the weighted mean of its guides', at `along`. Before the map, each of its
// points then goes toward the point of its weightiest guide that lies as far from the root, by that
// point's `closing`. Past its tip a guide goes on along the chord of its last four segments.
MANE_API mane_status mane_hair_read_wet_guides(mane_hair *hair, mane_wet_point *points,
                                               size_t capacity, mane_error *error);

typedef struct mane_root {
    mane_quat turn;     // from the way that the strand was groomed
    mane_vec3 position; // before the map, m
} mane_root;

// Writes each strand's root. Unless the body's mesh deforms, they are the groomed roots with no
// turn, and need not be read.
MANE_API mane_status mane_hair_read_roots(mane_hair *hair, mane_root *roots, size_t capacity,
                                          mane_error *error);

// ---- Uploads ----

// Packs strands into the arrays that shaders/ read, for any graphics API.
typedef struct mane_upload mane_upload;

// Each is the sampler of its name, whose format is in shaders/passes.h.
typedef enum mane_upload_array {
    MANE_UPLOAD_STRANDS,
    MANE_UPLOAD_POINTS, // only of strands that come placed
    MANE_UPLOAD_WIDTHS,
    MANE_UPLOAD_OPACITIES,
    MANE_UPLOAD_COLORS,
    MANE_UPLOAD_PAINT,
    MANE_UPLOAD_GROOMED, // this and the rest are only of a hair, for place.frag
    MANE_UPLOAD_SPANS,
    MANE_UPLOAD_LEADS,
    MANE_UPLOAD_ROOTS,
    MANE_UPLOAD_SWAY,
    MANE_UPLOAD_WET,
    MANE_UPLOAD_COUNT,
} mane_upload_array;

#define MANE_MAX_UPLOAD_ARRAYS 16
#define MANE_MAX_UPLOAD_POINTS 16777216 // since the arrays hold indices as floats

typedef struct mane_upload_def {
    uint32_t size;
    float share; // of the strands, that is drawn: 0 to 1; 1
    // The first strands are spread evenly, as grown ones are, and so make a better share than
    // chance would; false
    bool even;
    bool shuffled; // so that every nth strand is a fair sample, whatever the groom's order; false
    float width;   // of a strand, m: those within twelve widths vary together: 0 to 1e9; 2e-4
    // For placed strands, points whose roots seed their variation. They last as the strands must.
    // With NULL, a strand's index is its seed.
    const mane_vec3 *rest_points;
    mane_allocator allocator; // kept until the upload is destroyed; the C library's
    // Draw fewer of a hair's strands as its detail allows. The arrays then hold them in the order
    // of mane_hair_read_order, and the state's counts change from frame to frame. Only those
    // strands' roots are written, and you widen them by mane_upload_widening; false
    bool thinned;
} mane_upload_def;
MANE_DEFAULT(mane_upload_def, mane_default_upload_def)

// With no `hair`, `strands` come placed in the world, as clippings do. With one, they may be NULL,
// or give widths, opacities, colours and paint in place of its own until it is edited. The hair, or
// the placed strands, must last through the last update and read. Arrays that stand in for a hair's
// own must last until they are read.
MANE_API mane_status mane_upload_create(mane_hair *hair, const mane_strands *strands,
                                        const mane_upload_def *def, mane_upload **upload,
                                        mane_error *error);
MANE_API void mane_upload_destroy(mane_upload *upload);

typedef struct mane_upload_state {
    uint32_t strand_count, point_count;     // of the share that is drawn
    uint32_t lock_step;                     // toon hair makes a lock of one strand in so many
    mane_affine map;                        // u_map
    float scale;                            // of that map: u_width_scale
    mane_vec3 crown;                        // the middle of the roots: u_crown
    mane_vec3 low, high;                    // a box round the strands, found from a hair's guides
    uint32_t bytes[MANE_MAX_UPLOAD_ARRAYS]; // of each array, or 0 if there is none
    bool changed[MANE_MAX_UPLOAD_ARRAYS];   // since the last update; all have if the strands have
} mane_upload_state;

// Takes the hair as it now is, and allocates nothing. Call it before each frame, and then read the
// arrays that have changed. `pose` is as for mane_hair_read_points.
MANE_API mane_status mane_upload_update(mane_upload *upload, const mane_pose *pose,
                                        mane_upload_state *state, mane_error *error);

// The factor on every width, a look's too, with which the strands of the last update cover as much
// as they would if none were thinned out.
MANE_API float mane_upload_widening(const mane_upload *upload);

// Writes an array's texels, which must be aligned as floats are. `capacity` is in bytes. It fails
// if the hair has been edited since the last update.
MANE_API mane_status mane_upload_read(const mane_upload *upload, mane_upload_array array,
                                      void *texels, size_t capacity, mane_error *error);

// u_pieces for a camera in which a metre spans so many `pixels`, with about `budget` pieces in all
// the ribbons together. It is a whole number for each segment.
MANE_API uint32_t mane_upload_pieces(const mane_upload *upload, float pixels, float budget);

// Where there are many strands, some cast the shadow of all.
typedef struct mane_casters {
    uint32_t step;   // from one of them to the next
    uint32_t pieces; // u_pieces
} mane_casters;

// For a shadow map in which a metre spans so many `texels`, and `budget` texels of hair are enough.
MANE_API mane_casters mane_upload_casters(const mane_upload *upload, float texels, float budget);

#endif
