// Growing hair on a mesh, from a style or from your own numbers:
//
//     mane_grow_def def = mane_default_grow_def();
//     mane_style_apply(MANE_STYLE_BOB, &mesh, &def, &hair_def, &look, NULL);
//     def.length = 0.2f;
//     mane_groom_grow(&mesh, &def, &groom, NULL);
//
// Every length in a def is in metres, as the mesh is. A style fits its lengths to the mesh when it
// fills the def, and what you set afterwards is taken as it stands.
#ifndef MANE_GROW_H
#define MANE_GROW_H

#include "character.h"
#include "groom.h"
#include "hair.h"
#include "mesh.h"
#include "render.h"
#include "zones.h"

#define MANE_MAX_GROWN_SEGMENTS 256
// How far from the origin, along each axis, a mesh to grow on may reach, in metres.
#define MANE_MAX_GROWN_REACH 1e6
#define MANE_MAX_TIES 1000
#define MANE_MAX_TIE_BANDS 16
#define MANE_MAX_PARTING_POINTS 256
// The point, counted from the root's 0, at which the strands of a tail pass through its tie.
#define MANE_TIE_POINT(segments) (((segments) + 2) / 3)

// ---- The mannequin ----

// A life-size head, neck and shoulders. It faces +Z, with its head near (0, 1.55, 0).
typedef struct mane_mannequin mane_mannequin;

// `allocator` may be NULL.
MANE_API mane_status mane_mannequin_create(const mane_allocator *allocator,
                                           mane_mannequin **mannequin, mane_error *error);
MANE_API void mane_mannequin_destroy(mane_mannequin *mannequin);

// A closed mesh with normals and UVs, valid until the mannequin is destroyed.
MANE_API const mane_mesh *mane_mannequin_mesh(const mane_mannequin *mannequin);

// ---- Ties ----

typedef enum mane_tie_kind {
    MANE_TIE_TAIL,  // the hair stands away from the body, and falls
    MANE_TIE_BRAID, // it is plaited in three, and ends in a band and a tuft
    MANE_TIE_BUN,   // it is coiled round the tie, and pinned
    MANE_TIE_CLIP,  // it is held flat, and goes on the way that it came
} mane_tie_kind;

// A tie gathers hair, and binds it in the simulation. This struct never grows.
typedef struct mane_tie {
    mane_tie_kind kind;
    // Its sizes are in head radii, and it sits on the skull where `point` points from the centre.
    bool on_head;
    bool mirrored;     // it has a twin on the other side of X = 0
    mane_vec3 point;   // off the mesh
    float radius;      // of the hair that passes through it
    float width;       // of a braid or a bun; or 0, for what suits the radius
    uint32_t bands;    // more bands, evenly spaced down a tail: up to MANE_MAX_TIE_BANDS
    mane_zone gathers; // the roots whose hair it may take; each goes to the nearest such tie
} mane_tie;

// ---- Growing ----

// The defaults are 10,000 straight bristles, 5 cm long, all over the mesh.
typedef struct mane_grow_def {
    uint32_t size;
    uint32_t count;    // of strands: 1 to MANE_MAX_STRANDS; 10,000
    uint32_t segments; // of each strand: 1 to MANE_MAX_GROWN_SEGMENTS; 8
    uint32_t seed;     // of all that is random: 0 to UINT32_MAX; 0

    // Where it grows: in `region`, and within that in `zone`.
    const mane_head *head;   // or NULL, to find it if the region, parting, fringe or tuck needs it
    mane_region region;      // MANE_REGION_ALL; its shape is given here as a zone's is
    mane_mask mask;          // for MANE_REGION_MASK
    mane_vec3 region_center; // m; the origin
    float region_radius;     // of a round region: 0 to MANE_MAX_GROWN_REACH m; 0.1
    mane_vec3 region_extent; // half the box's sides, m; 0.1 each
    mane_vec3 region_normal; // (0, 1, 0)
    // It is bare where the surface faces farther from up than this: 0 to π radians; π.
    float max_slope;

    // How long it is, along the course that waves and curls wind about.
    float length;           // of a strand: 1e-6 to 1e4 m; 0.05
    float length_variation; // strands are shorter by up to this share: 0 to 0.95; 0
    bool hem;               // cut all hair level, where it falls to `hem_height`; false
    // A Y in the mesh's space: -MANE_MAX_GROWN_REACH to MANE_MAX_GROWN_REACH m; 0.
    float hem_height;

    // How it lies.
    mane_vec3 comb; // the way that it leans, along the surface; (0, -1, 0)
    float lift;     // how it leaves the root: 0 (along the surface) to 1 (square to it); 1
    float upright;  // turns it toward straight up: 0 to 1; 0
    float tousle;   // tilts each clump at random, by up to about this: 0 to π radians; 0
    float
        droop; // how fast it turns to hang, or to rise if negative: -1e6 to 1e6 radians a metre; 0
    float volume; // how far the outer layer lies off the body: 0 to 1e4 m; 0
    // The least gap between the mesh and any point but a root: 1e-6 to 1e4 m; 0.0015.
    float clearance;

    // On a head.
    bool parted;   // comb away from a parting and the crown, in place of along `comb`; false
    float parting; // its place, in head radii toward the head's own left: -0.6 to 0.6; 0
    float fringe;  // the share of the forehead that a fringe covers, from the top: 0 to 1.5; 0
    float tuck;    // how far hanging hair turns in toward the neck: 0 to 1; 0

    // One tail, as the first of `ties`. With any tie, `length` is that of the hair beyond it.
    bool tied;           // false
    mane_vec3 tie_point; // off the mesh, in its space, m
    float tie_radius;    // of the tie: 1e-6 to 1e4 m; 0.012

    // Clumps, and their texture. A clump's strands gather, wave and curl together.
    float clump;       // how far a clump's strands close in toward the tip: 0 to 1; 0
    float clump_size;  // a clump's width at the roots: 1e-6 to 1e4 m; 0.015
    float clump_reach; // the share of their length that closing in takes: 0.01 to 1; 1
    float wave;        // how far a clump swings to each side: 0 to 1e4 m; 0
    float wave_length; // of one wave: 1e-6 to 1e4 m; 0.1
    float curl_radius; // of a curl: 0 to 1e4 m; 0
    float curl_pitch;  // how far one turn advances: 1e-6 to 1e4 m; 0.03
    float frizz;       // how far each strand wanders by itself: 0 to 1e4 m; 0
    float flyaways;    // the share of strands that stray from the rest: 0 to 1; 0

    // With a width, the groom has widths of its own, which take the place of a look's.
    float width; // at the root: 0 to 1e4 m; 0
    float taper; // the share of its width that is lost by the tip: 0 to 1; 0

    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_tasks tasks; // used only during the call
    mane_allocator allocator; // kept until the groom is destroyed

    // The character whose mane_character_mesh this is, or NULL. It gives the head, unless `head`
    // does, and the body's proportions. Hair on its scalp then keeps off its clothes, and under its
    // hat.
    const mane_character *character;

    // The arrays are used only during the call.
    mane_zone zone;           // everywhere
    const mane_drive *drives; // applied in their order
    uint32_t drive_count;     // of drives: 0 to MANE_MAX_DRIVES; 0
    const mane_tie *ties;
    uint32_t tie_count; // of ties: 0 to MANE_MAX_TIES; 0
    // A line to part the hair along, in place of `parting`. Its points are in head space, and only
    // their directions from the centre count.
    const mane_vec3 *parting_points;
    // Of those, where there are two or more: 0 to MANE_MAX_PARTING_POINTS; 0.
    uint32_t parting_point_count;
    // Hair that is there already, or NULL. Strands go round it, unless they are rooted in it.
    const mane_strands *over;
    // In head space, seen from the front: the middle of the left eye's lashes, and the left corner
    // of the mouth. Each is found on the mesh if it is zero, the default.
    mane_vec2 eye, mouth;

    uint32_t clump_levels;  // how deep clumps nest, each a third as wide as the last: 1 to 3; 1
    float inner_clump;      // as `clump`, for the clumps within clumps: 0 to 1; 0.6
    float curl_variation;   // how far curls differ, and change along their length: 0 to 1; 0
    float feathering;       // how far hair is shorter and finer where its region thins: 0 to 1; 0
    float dreadlock_radius; // mats each clump into a rope of this radius: 0 to 1e4 m; 0
} mane_grow_def;
MANE_DEFAULT(mane_grow_def, mane_default_grow_def)

// Grows a groom in the mesh's space. Its roots lie on triangles, with UVs if the mesh has them, and
// its first strands, however many, are an even sample of all. Ties and dreadlocks fill in its
// `ties`. Feathered hair is finer by its widths if it has them, or else by its opacities. `def` may
// be NULL.
MANE_API mane_status mane_groom_grow(const mane_mesh *mesh, const mane_grow_def *def,
                                     mane_groom **groom, mane_error *error);

// ---- Styles ----

typedef enum mane_style {
    MANE_STYLE_LONG,
    MANE_STYLE_BOB,
    MANE_STYLE_WAVY,
    MANE_STYLE_CURLY,
    MANE_STYLE_AFRO,
    MANE_STYLE_PONYTAIL,
    MANE_STYLE_FUR,
    MANE_STYLE_MANE,
    MANE_STYLE_GRASS,
    MANE_STYLE_BRAID,
    MANE_STYLE_BUN,
    MANE_STYLE_TWIN_TAILS,
    MANE_STYLE_DREADLOCKS,
    MANE_STYLE_FADE,
    MANE_STYLE_BANGS,
    MANE_STYLE_BEARD,
    MANE_STYLE_BROWS,
    MANE_STYLE_LASHES,
    MANE_STYLE_COUNT,
} mane_style;

// "long", "bob" and so on, or NULL for what is no style.
MANE_API const char *mane_style_name(mane_style style);

// Fills `def` for a style on a mesh, and keeps only its seed, head, character, over, eye, mouth,
// threads, tasks and allocator. Its arrays are the library's own, to read or to copy.
// Fur and grass are sized to the mesh, and the others to the head: lengths that suit a
// radius of 0.08 m grow with it. Unless they are NULL, `look` is set to suit the style, and so are
// the material, `pinned` and `drape` of `hair`.
MANE_API mane_status mane_style_apply(mane_style style, const mane_mesh *mesh, mane_grow_def *def,
                                      mane_hair_def *hair, mane_look *look, mane_error *error);

// ---- Thinning and densifying ----

// Gives any groom `count` strands. Fewer are an even subset, in their old order. More are added
// after the old ones, each between neighbours of a similar shape, so that none bridges a parting.
MANE_API mane_status mane_groom_set_count(mane_groom *groom, uint32_t count, uint32_t seed,
                                          mane_error *error);

#endif
