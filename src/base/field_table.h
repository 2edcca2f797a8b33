// Written by scripts/write_fields.py from the public headers. `make fields` renews it.
#ifndef MN_FIELD_TABLE_H
#define MN_FIELD_TABLE_H

// clang-format off
#define MN_HAIR_DEF_FIELDS(KEY, OTHER) \
    OTHER(guides, 1, MANE_ALL_GUIDES, 1000, "The most strands to simulate") \
    OTHER(detail_levels, 1, MANE_MAX_DETAIL_LEVELS, 1, "See mane_hair_set_detail") \
    KEY(hold, 0, 1, 1, "How far the groomed shape is kept under the gravity and pose of the moment that the hair is made. With 0, which is bare physics, the groomed shape is how it would lie with no weight") \
    KEY(volume, 0, 4, 1, "How much the body's hair pushes and rubs on this hair") \
    KEY(travel, 0, 1, 1, "The share of the body's travel that it feels, turning aside") \
    KEY(pinned, 0, UINT32_MAX, 0, "How many segments at each root keep their shape, as under a tie") \
    KEY(scatter, 0, 1000, 0, "Starts each joint up to this far off the groomed shape") \
    KEY(seed, 0, UINT32_MAX, 0, "Of the scatter") \
    KEY(grip, 0, 100, 0, "How many times more firmly `hold` keeps the hair that lies on the head") \
    KEY(toss, 0, 1e6, 1e6, "The most of the body's downward acceleration that it feels, as a share of gravity. With 1, a bouncing run can leave it weightless, but cannot throw it up")
#define MN_HAIR_DEF_GUIDES 1, MANE_ALL_GUIDES
#define MN_HAIR_DEF_DETAIL_LEVELS 1, MANE_MAX_DETAIL_LEVELS

#define MN_MATERIAL_FIELDS(KEY, OTHER) \
    KEY(diameter, 1e-7, 1, 7e-5, "Of one fibre") \
    KEY(density, 0.01, 1e6, 1300, "Of a fibre") \
    KEY(youngs_modulus, 1, 1e16, 3.9e9, "Resists bending") \
    KEY(shear_modulus, 1, 1e16, 0.9e9, "Resists twist") \
    KEY(friction, 0, 100, 0.2, "Coulomb's coefficient against colliders")

#define MN_WETTING_FIELDS(KEY, OTHER) \
    KEY(capacity, 0.01, 100, 1, "The water that soaked hair holds, over its own mass") \
    KEY(cohesion, 0, 10, 1, "A factor on the force between wet joints") \
    KEY(cohesion_radius, 0, 0.5, 0.005, "Of a soaked joint's sphere") \
    KEY(diffusion, 0, 10, 0.06, "How far along a strand that force spreads") \
    KEY(closing, 0, 1, 1, "How far followers close in on a soaked guide") \
    KEY(cling, 0, 10, 1, "A factor on the pull of skin and other solids") \
    KEY(softening, 0, 0.99, 0.6, "The share of its stiffness that soaked hair loses") \
    KEY(loosening, 0, 1, 0.5, "The share of its curl that soaked hair loses") \
    KEY(drying_time, 0.01, 1e9, 120, "How long soaked hair takes to dry where it lies open to still air")

#define MN_LOOK_FIELDS(KEY, OTHER) \
    KEY(melanin, 0, 1, 0.7, "As in Blender's Principled Hair") \
    KEY(redness, 0, 1, 0.3, "The share of the melanin that is red") \
    KEY(roughness, 0, 1, 0.25, "Of its surface") \
    KEY(width, 0, MANE_MAX_PICTURE_REACH, 2e-4, "Of a drawn strand") \
    KEY(opacity, 0, 1, 1, "Of a drawn strand") \
    KEY(variation, 0, 1, 0.5, "Between strands, in pigment, shine and width") \
    KEY(grey, 0, 1, 0, "The share of the strands that have no pigment") \
    OTHER(tip_length, 0, 1, 0, "A share of the strand") \
    OTHER(tip_melanin, 0, 1, 0.25, "The melanin of the tips") \
    KEY(wetness, 0, 1, 0, "How wet it looks") \
    OTHER(wet_highlight, 0, 2, 1, "R grows stronger and narrower") \
    OTHER(wet_glint, 0, 2, 1, "TRT grows narrower and deeper in colour") \
    OTHER(wet_transmission, 0, 2, 1, "TT grows narrower and deeper in colour") \
    OTHER(wet_darkening, 0, 2, 1, "Less light comes back out of the hair") \
    OTHER(toon_bands, 1, 8, 3, "From shade to full light") \
    OTHER(toon_ring, 0, 1, 0.7, "The ring's strength") \
    OTHER(toon_outline, 0, 8, 1.5, "The width of the lines round locks")
#define MN_LOOK_TIP_LENGTH 0, 1
#define MN_LOOK_TIP_MELANIN 0, 1
#define MN_LOOK_WET_HIGHLIGHT 0, 2
#define MN_LOOK_WET_GLINT 0, 2
#define MN_LOOK_WET_TRANSMISSION 0, 2
#define MN_LOOK_WET_DARKENING 0, 2
#define MN_LOOK_TOON_BANDS 1, 8
#define MN_LOOK_TOON_RING 0, 1
#define MN_LOOK_TOON_OUTLINE 0, 8

#define MN_GROW_DEF_FIELDS(KEY, OTHER) \
    OTHER(count, 1, MANE_MAX_STRANDS, 10000, "Of strands") \
    OTHER(segments, 1, MANE_MAX_GROWN_SEGMENTS, 8, "Of each strand") \
    OTHER(seed, 0, UINT32_MAX, 0, "Of all that is random") \
    OTHER(region_radius, 0, MANE_MAX_GROWN_REACH, 0.1, "Of a round region") \
    OTHER(max_slope, 0, MN_PI, MN_PI, "It is bare where the surface faces farther from up than this") \
    KEY(length, 1e-6, 1e4, 0.05, "Of a strand") \
    KEY(length_variation, 0, 0.95, 0, "Strands are shorter by up to this share") \
    OTHER(hem_height, -MANE_MAX_GROWN_REACH, MANE_MAX_GROWN_REACH, 0, "A Y in the mesh's space") \
    KEY(lift, 0, 1, 1, "How it leaves the root") \
    KEY(upright, 0, 1, 0, "Turns it toward straight up") \
    OTHER(tousle, 0, MN_PI, 0, "Tilts each lock at random, by up to about this") \
    OTHER(droop, 0, 1e6, 0, "How fast it turns to hang") \
    KEY(volume, 0, 1e4, 0, "How far the outer layer lies off the body") \
    KEY(clearance, 1e-6, 1e4, 0.0015, "The least gap between the mesh and any point but a root") \
    OTHER(parting, -0.6, 0.6, 0, "Its place, in head radii toward the head's own left") \
    KEY(fringe, 0, 1.5, 0, "The share of the forehead that a fringe covers, from the top") \
    KEY(tuck, 0, 1, 0, "How far hanging hair turns in toward the neck") \
    OTHER(tie_radius, 1e-6, 1e4, 0.012, "Of the tie") \
    KEY(clump, 0, 1, 0, "How far a lock's strands close in toward the tip") \
    KEY(clump_size, 1e-6, 1e4, 0.015, "A lock's width at the roots") \
    KEY(clump_reach, 0.01, 1, 1, "The share of their length that closing in takes") \
    KEY(wave, 0, 1e4, 0, "How far a lock swings to each side") \
    KEY(wave_length, 1e-6, 1e4, 0.1, "Of one wave") \
    KEY(curl_radius, 0, 1e4, 0, "Of a curl") \
    KEY(curl_pitch, 1e-6, 1e4, 0.03, "How far one turn advances") \
    KEY(frizz, 0, 1e4, 0, "How far each strand wanders by itself") \
    KEY(flyaways, 0, 1, 0, "The share of strands that stray from the rest") \
    OTHER(width, 0, 1e4, 0, "At the root") \
    KEY(taper, 0, 1, 0, "The share of its width that is lost by the tip")
#define MN_GROW_DEF_COUNT 1, MANE_MAX_STRANDS
#define MN_GROW_DEF_SEGMENTS 1, MANE_MAX_GROWN_SEGMENTS
#define MN_GROW_DEF_SEED 0, UINT32_MAX
#define MN_GROW_DEF_REGION_RADIUS 0, MANE_MAX_GROWN_REACH
#define MN_GROW_DEF_MAX_SLOPE 0, MN_PI
#define MN_GROW_DEF_HEM_HEIGHT -MANE_MAX_GROWN_REACH, MANE_MAX_GROWN_REACH
#define MN_GROW_DEF_TOUSLE 0, MN_PI
#define MN_GROW_DEF_DROOP 0, 1e6
#define MN_GROW_DEF_PARTING -0.6, 0.6
#define MN_GROW_DEF_TIE_RADIUS 1e-6, 1e4
#define MN_GROW_DEF_WIDTH 0, 1e4

#define MN_LOCK_LOOK_FIELDS(KEY, OTHER) \
    OTHER(width, 0, 1e6, 0.07, "Of a lock") \
    KEY(tip_length, 1e-6, 1e6, 0.1, "Of the end that `tip_mask` shapes") \
    KEY(root_fade, 0, 1e6, 0.03, "The length over which a front lock fades in") \
    KEY(variation, 0, 1, 0.5, "Between locks, in shade and in the built-in shapes") \
    KEY(outline, 0, 1e6, 0.0015, "The width of a darker line round each lock") \
    OTHER(wetness, 0, 1, 0, "How wet it looks") \
    KEY(pattern_length, 1e-6, 1e6, 0.2, "Of one repeat of the pattern")
#define MN_LOCK_LOOK_WIDTH 0, 1e6
#define MN_LOCK_LOOK_WETNESS 0, 1

#define MN_AIR_FIELDS(KEY, OTHER) \
    KEY(gust, 0, 10, 0, "The size of the gusts, as a share of the air's speed") \
    KEY(seed, 0, UINT32_MAX, 0, "Of the gusts") \
    KEY(drag, 0, 1000, 1, "A factor on the air's force") \
    KEY(shielding, 0, 1, 1, "How much hair and bodies shelter the hair behind them") \
    OTHER(blower_count, 0, MANE_MAX_BLOWERS, 0, "Of `blowers`")
#define MN_AIR_BLOWER_COUNT 0, MANE_MAX_BLOWERS

#define MN_WATER_FIELDS(KEY, OTHER) \
    OTHER(max_drops, 1, MANE_MAX_DROPS, 100000, "Where the emitters would pass this, each of their drops carries the water of several. Any other drop that finds no room is drained") \
    OTHER(drop_life, 0.01, 1000, 2, "Seconds of free fall before a drop is drained") \
    KEY(splash, 0, 1, 0.3, "The share of a fast drop that flies off what it hits") \
    KEY(seed, 0, UINT32_MAX, 0, "Of the drops")
#define MN_WATER_MAX_DROPS 1, MANE_MAX_DROPS
#define MN_WATER_DROP_LIFE 0.01, 1000

// clang-format on

#endif
