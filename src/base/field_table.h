// Written by scripts/write_fields.py from the public headers. `make fields` renews it.
#ifndef MN_FIELD_TABLE_H
#define MN_FIELD_TABLE_H

// clang-format off
#define MN_HAIR_DEF_FIELDS(KEY, OTHER) \
    OTHER(guides, 1, MANE_ALL_GUIDES, 1000, "The most strands to simulate") \
    OTHER(detail_levels, 1, MANE_MAX_DETAIL_LEVELS, 6, "How many levels of detail it has. With 1 it is always in full detail") \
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
    OTHER(toon_outline, 0, 8, 1.5, "The width of the lines round locks") \
    KEY(scalp_shade, 0, 1, 0.8, "How much dense, dark roots darken the skin round them")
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
    OTHER(tousle, 0, MN_PI, 0, "Tilts each clump at random, by up to about this") \
    KEY(volume, 0, 1e4, 0, "How far the outer layer lies off the body") \
    KEY(clearance, 1e-6, 1e4, 0.0015, "The least gap between the mesh and any point but a root") \
    OTHER(parting, -0.6, 0.6, 0, "Its place, in head radii toward the head's own left") \
    KEY(fringe, 0, 1.5, 0, "The share of the forehead that a fringe covers, from the top") \
    KEY(tuck, 0, 1, 0, "How far hanging hair turns in toward the neck") \
    OTHER(tie_radius, 1e-6, 1e4, 0.012, "Of the tie") \
    KEY(clump, 0, 1, 0, "How far a clump's strands close in toward the tip") \
    KEY(clump_size, 1e-6, 1e4, 0.015, "A clump's width at the roots") \
    KEY(clump_reach, 0.01, 1, 1, "The share of their length that closing in takes") \
    KEY(wave, 0, 1e4, 0, "How far a clump swings to each side") \
    KEY(wave_length, 1e-6, 1e4, 0.1, "Of one wave") \
    KEY(curl_radius, 0, 1e4, 0, "Of a curl") \
    KEY(curl_pitch, 1e-6, 1e4, 0.03, "How far one turn advances") \
    KEY(frizz, 0, 1e4, 0, "How far each strand wanders by itself") \
    KEY(flyaways, 0, 1, 0, "The share of strands that stray from the rest") \
    OTHER(width, 0, 1e4, 0, "At the root") \
    KEY(taper, 0, 1, 0, "The share of its width that is lost by the tip") \
    OTHER(drive_count, 0, MANE_MAX_DRIVES, 0, "Of drives") \
    OTHER(tie_count, 0, MANE_MAX_TIES, 0, "Of ties") \
    OTHER(parting_point_count, 0, MANE_MAX_PARTING_POINTS, 0, "Of those, where there are two or more") \
    KEY(clump_levels, 1, 3, 1, "How deep clumps nest, each a third as wide as the last") \
    KEY(inner_clump, 0, 1, 0.6, "As `clump`, for the clumps within clumps") \
    KEY(curl_variation, 0, 1, 0, "How far curls differ, and change along their length") \
    KEY(feathering, 0, 1, 0, "How far hair is shorter and finer where its region thins") \
    KEY(dreadlock_radius, 0, 1e4, 0, "Mats each clump into a rope of this radius")
#define MN_GROW_DEF_COUNT 1, MANE_MAX_STRANDS
#define MN_GROW_DEF_SEGMENTS 1, MANE_MAX_GROWN_SEGMENTS
#define MN_GROW_DEF_SEED 0, UINT32_MAX
#define MN_GROW_DEF_REGION_RADIUS 0, MANE_MAX_GROWN_REACH
#define MN_GROW_DEF_MAX_SLOPE 0, MN_PI
#define MN_GROW_DEF_HEM_HEIGHT -MANE_MAX_GROWN_REACH, MANE_MAX_GROWN_REACH
#define MN_GROW_DEF_TOUSLE 0, MN_PI
#define MN_GROW_DEF_PARTING -0.6, 0.6
#define MN_GROW_DEF_TIE_RADIUS 1e-6, 1e4
#define MN_GROW_DEF_WIDTH 0, 1e4
#define MN_GROW_DEF_DRIVE_COUNT 0, MANE_MAX_DRIVES
#define MN_GROW_DEF_TIE_COUNT 0, MANE_MAX_TIES
#define MN_GROW_DEF_PARTING_POINT_COUNT 0, MANE_MAX_PARTING_POINTS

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
    OTHER(blower_count, 0, MANE_MAX_BLOWERS, 0, "Of `blowers`") \
    OTHER(period, 0, 1e6, 0, "The gusts repeat after this long, unless it is 0. Each passes at the nearest rate that fits")
#define MN_AIR_BLOWER_COUNT 0, MANE_MAX_BLOWERS
#define MN_AIR_PERIOD 0, 1e6

#define MN_WATER_FIELDS(KEY, OTHER) \
    OTHER(max_drops, 1, MANE_MAX_DROPS, 100000, "Where the emitters would pass this, each of their drops carries the water of several. Any other drop that finds no room is drained") \
    OTHER(drop_life, 0.01, 1000, 2, "Seconds of free fall before a drop is drained") \
    KEY(splash, 0, 1, 0.3, "The share of a fast drop that flies off what it hits") \
    KEY(seed, 0, UINT32_MAX, 0, "Of the drops")
#define MN_WATER_MAX_DROPS 1, MANE_MAX_DROPS
#define MN_WATER_DROP_LIFE 0.01, 1000

#define MN_EMITTER_FIELDS(KEY, OTHER) \
    KEY(radius, 0, 1e4, 0, "Of the disc") \
    OTHER(angle, 0, MN_PI/2, 0, "From the axis to the edge of the spray") \
    KEY(speed, 0, 1000, 0, "Of the drops as they leave") \
    KEY(rate, 0, 10000, 0, "Of the flow") \
    KEY(drop_radius, 1e-5, 0.05, 0, "The drops' mean radius")
#define MN_EMITTER_ANGLE 0, MN_PI/2

#define MN_POOL_FIELDS(KEY, OTHER) \
    KEY(radius, 0, 1e6, 0, "Of its surface") \
    KEY(depth, 0, 1e6, 0, "From its surface to its bottom")

#define MN_BLOWER_FIELDS(KEY, OTHER) \
    OTHER(angle, 0.01, MN_PI, 0, "From that axis to its edge") \
    OTHER(speed, 0, 1000, 0, "At the source") \
    OTHER(range, 0.001, 1e6, 0, "Where the speed has fallen to half")
#define MN_BLOWER_ANGLE 0.01, MN_PI
#define MN_BLOWER_SPEED 0, 1000
#define MN_BLOWER_RANGE 0.001, 1e6

#define MN_SOAK_FIELDS(KEY, OTHER) \
    KEY(wetness, 0, 1, 1, "How wet the hair is left, so that 0 is a towel") \
    KEY(radius, 0, 1e12, 1e12, "Of the ball") \
    KEY(feather, 0, 1e6, 0.01, "The width of the soft edge, inside the region")

#define MN_SALON_DEF_FIELDS(KEY, OTHER) \
    KEY(max_length, 0, 1e4, 0.6, "Strands grow no longer than this, in the body's units, as are the other lengths here. Memory for all of it is taken at the start, so give 0 if the hair will not grow") \
    KEY(spacing, 1e-5, 1e4, 0.03, "A growing strand gains a joint at each such length") \
    OTHER(gel, 0, 1, 0, "That all strands start with") \
    OTHER(least_angle, 0, MN_PI, 5*MN_PI/6, "The least angle between neighbouring segments in gel, unless they were groomed with less") \
    OTHER(lock_width, 0, 1e4, 0, "Above zero, the strands are locks this wide, and each has a texture for its paint. Otherwise each point has a colour") \
    OTHER(paint_length, 1, MANE_MAX_PAINT_SIDE, 64, "The texels along a lock") \
    OTHER(paint_width, 1, MANE_MAX_PAINT_SIDE, 16, "The texels across a lock") \
    KEY(slot_spacing, 1e-5, 1e6, 0.05, "The least distance between accessories' free slots") \
    OTHER(fixed_slot_count, 0, 65536, 0, "Of `fixed_slots`") \
    KEY(clipping_points, 0, MANE_MAX_POINTS, 200000, "Cut pieces are kept until newer ones take them past this many points")
#define MN_SALON_DEF_GEL 0, 1
#define MN_SALON_DEF_LEAST_ANGLE 0, MN_PI
#define MN_SALON_DEF_LOCK_WIDTH 0, 1e4
#define MN_SALON_DEF_PAINT_LENGTH 1, MANE_MAX_PAINT_SIDE
#define MN_SALON_DEF_PAINT_WIDTH 1, MANE_MAX_PAINT_SIDE
#define MN_SALON_DEF_FIXED_SLOT_COUNT 0, 65536

#define MN_SPRAY_FIELDS(KEY, OTHER) \
    OTHER(color_count, 1, MANE_MAX_SPRAY_COLORS, 1, "Several colours are a gradient, spread evenly from each strand's root to its tip") \
    KEY(opacity, 0, 1, 1, "In the middle of the brush") \
    KEY(softness, 0, 1, 0.5, "The share of the radius over which it fades out")
#define MN_SPRAY_COLOR_COUNT 1, MANE_MAX_SPRAY_COLORS

#define MN_BAND_DEF_FIELDS(KEY, OTHER) \
    OTHER(kind, 0, UINT32_MAX, 0, "The host's own number") \
    KEY(radius, 0, 1e6, 0.012, "Of the band") \
    KEY(gather, 0, 1e6, 1, "It takes the guides that pass within this distance, are long enough to reach it, and are in no other band")
#define MN_BAND_DEF_KIND 0, UINT32_MAX

#define MN_ATLAS_DEF_FIELDS(KEY, OTHER) \
    OTHER(width, 1, MANE_MAX_ATLAS_SIDE, 512, "Once round the head") \
    OTHER(height, 1, MANE_MAX_ATLAS_SIDE, 64, "From root to tip") \
    KEY(root_distance, 0, 1e9, 0, "How far from `center` a mesh wears the roots") \
    KEY(tip_distance, 0, 1e9, 0, "How far from `center` a mesh wears the tips. With both distances 0, they are those of its nearest and farthest vertices")
#define MN_ATLAS_DEF_WIDTH 1, MANE_MAX_ATLAS_SIDE
#define MN_ATLAS_DEF_HEIGHT 1, MANE_MAX_ATLAS_SIDE

#define MN_SURFACE_FIELDS(KEY, OTHER) \
    OTHER(sheen, 0, 1, 0, "A soft highlight") \
    OTHER(subsurface, 0, 1, 0, "A warm glow at the edge of shadows, as in skin") \
    OTHER(toon_outline, 0, 8, 1.5, "The width of the outlines") \
    OTHER(normal_scale, -100, 100, 1, "A factor on how far the map leans the normals") \
    OTHER(alpha, 0, 1, 1, "A factor on the texture's alpha") \
    OTHER(cutoff, 0, 1, 0.5, "The least alpha that a mask keeps")
#define MN_SURFACE_SHEEN 0, 1
#define MN_SURFACE_SUBSURFACE 0, 1
#define MN_SURFACE_TOON_OUTLINE 0, 8
#define MN_SURFACE_NORMAL_SCALE -100, 100
#define MN_SURFACE_ALPHA 0, 1
#define MN_SURFACE_CUTOFF 0, 1

#define MN_BODY_DEF_FIELDS(KEY, OTHER) \
    OTHER(collider_count, 0, 100000, 0, "Of `colliders`") \
    KEY(mesh_detail, 0.05, 16, 1, "A factor on the samples that collision takes of it") \
    OTHER(teleport_distance, 0, FLT_MAX, 0.5, "A move in one frame that nothing led up to, as when a looping clip snaps back, is taken for a teleport if it is longer than this. On a body with hair, so is a break in smooth motion of over 6 % of it") \
    OTHER(teleport_angle, 0, MN_PI, MN_PI/2, "The turn that is taken for a teleport. A break in smooth motion needs an eighth of it")
#define MN_BODY_DEF_COLLIDER_COUNT 0, 100000
#define MN_BODY_DEF_TELEPORT_DISTANCE 0, FLT_MAX
#define MN_BODY_DEF_TELEPORT_ANGLE 0, MN_PI

#define MN_WORLD_DEF_FIELDS(KEY, OTHER) \
    OTHER(step_rate, 10, 100000, 60, "Inner steps a second, whatever the frame time") \
    OTHER(max_frame_time, 1e-4, 3600, 0.25, "The most time that one call simulates. After a longer stall the rest is skipped, and the hair is carried to where its body now is")
#define MN_WORLD_DEF_STEP_RATE 10, 100000
#define MN_WORLD_DEF_MAX_FRAME_TIME 1e-4, 3600

#define MN_LAYER_DEF_FIELDS(KEY, OTHER) \
    OTHER(depth, 0, MANE_MAX_LAYER_DEPTH, 0, "How many groups it is in") \
    OTHER(opacity, 0, 1, 1, "How much it hides what is behind it") \
    OTHER(cutoff, 0, 1, 0.25, "The share of the height, from the anchor, that does not move") \
    OTHER(strength, 0, 4, 0.1, "The farthest that the tips go, as a share of the width") \
    OTHER(frequency, 0, 1000, 0.5, "Swings a second") \
    OTHER(phase, -1e6, 1e6, 0, "Where in its swing it starts") \
    OTHER(power, 1, 8, 3, "Of the distance past the cutoff, with which the motion grows") \
    OTHER(variance, 0.01, 100, 2, "Above 2 it lingers at full swing, and below, at rest") \
    OTHER(direction, -1, 1, 1, "1 swings to the right and back, -1 to the left, 0 to both") \
    OTHER(travel, 0, 8, 0.35, "How many waves lie between the cutoff and the tip") \
    OTHER(spread, 0, 2, 1, "How far locks differ in phase and swing") \
    OTHER(left, 0, 1, 0.35, "Flutter moves what lies left of this share of the width") \
    OTHER(right, 0, 1, 0.65, "Flutter moves what lies right of this share of the width") \
    OTHER(left_strength, 0, 10, 0.3, "The left's share of the strength") \
    OTHER(left_rate, 0, 10, 0.7, "The left's share of the frequency") \
    OTHER(lock_count, 0, MANE_MAX_LAYER_LOCKS, 0, "About how many to find") \
    OTHER(stroke_count, 0, MANE_MAX_LAYER_LOCKS, 0, "Of `strokes`") \
    OTHER(length, 0.01, 10, 0.35, "Of the longest lock in the real world") \
    OTHER(stiffness, 0.01, 100, 1, "A factor on the locks' stiffness") \
    OTHER(leader, 0, MANE_MAX_LAYERS, 0, "How many layers back the one is whose motion this takes exactly, and whose locks cut it up. That one's picture should cover this one's, and may have an opacity of 0. This one then has no effect or motion of its own") \
    OTHER(collider_count, 0, MANE_MAX_LAYER_COLLIDERS, 0, "Of `colliders`")
#define MN_LAYER_DEF_DEPTH 0, MANE_MAX_LAYER_DEPTH
#define MN_LAYER_DEF_OPACITY 0, 1
#define MN_LAYER_DEF_CUTOFF 0, 1
#define MN_LAYER_DEF_STRENGTH 0, 4
#define MN_LAYER_DEF_FREQUENCY 0, 1000
#define MN_LAYER_DEF_PHASE -1e6, 1e6
#define MN_LAYER_DEF_POWER 1, 8
#define MN_LAYER_DEF_VARIANCE 0.01, 100
#define MN_LAYER_DEF_DIRECTION -1, 1
#define MN_LAYER_DEF_TRAVEL 0, 8
#define MN_LAYER_DEF_SPREAD 0, 2
#define MN_LAYER_DEF_LEFT 0, 1
#define MN_LAYER_DEF_RIGHT 0, 1
#define MN_LAYER_DEF_LEFT_STRENGTH 0, 10
#define MN_LAYER_DEF_LEFT_RATE 0, 10
#define MN_LAYER_DEF_LOCK_COUNT 0, MANE_MAX_LAYER_LOCKS
#define MN_LAYER_DEF_STROKE_COUNT 0, MANE_MAX_LAYER_LOCKS
#define MN_LAYER_DEF_LENGTH 0.01, 10
#define MN_LAYER_DEF_STIFFNESS 0.01, 100
#define MN_LAYER_DEF_LEADER 0, MANE_MAX_LAYERS
#define MN_LAYER_DEF_COLLIDER_COUNT 0, MANE_MAX_LAYER_COLLIDERS

#define MN_CIRCLE_FIELDS(KEY, OTHER) \
    OTHER(radius, 1, 1e6, 0, "How far from its centre locks stay") \
    OTHER(depth, 0, MANE_MAX_LAYER_DEPTH, 0, "It moves with the layer's group of this depth, or with the layer itself if no group is so deep")
#define MN_CIRCLE_RADIUS 1, 1e6
#define MN_CIRCLE_DEPTH 0, MANE_MAX_LAYER_DEPTH

#define MN_CLOUDS_FIELDS(KEY, OTHER) \
    OTHER(cover, 0, 1, 0.5, "The share of the sky that they cover") \
    OTHER(scale, 0.25, 4, 1, "Of the clouds") \
    OTHER(speed, -10, 10, 0.05, "To the right, a second") \
    OTHER(seed, 0, UINT32_MAX, 0, "Of their shapes") \
    OTHER(level, 0.1, 2, 0.9, "Of the horizon, from the top")
#define MN_CLOUDS_COVER 0, 1
#define MN_CLOUDS_SCALE 0.25, 4
#define MN_CLOUDS_SPEED -10, 10
#define MN_CLOUDS_SEED 0, UINT32_MAX
#define MN_CLOUDS_LEVEL 0.1, 2

#define MN_CARDS_DEF_FIELDS(KEY, OTHER) \
    OTHER(hair_count, 1, 1024, 1, "Of `hair`, which all go on one atlas") \
    OTHER(triangles, 100, 1000000, 10000, "The most in level 0, with its cap") \
    OTHER(levels, 1, MANE_MAX_CARD_LEVELS, 3, "Of detail, each with two fifths of the triangles of the last") \
    OTHER(atlas_size, 128, 8192, 2048, "Its width and its height")
#define MN_CARDS_DEF_HAIR_COUNT 1, 1024
#define MN_CARDS_DEF_TRIANGLES 100, 1000000
#define MN_CARDS_DEF_LEVELS 1, MANE_MAX_CARD_LEVELS
#define MN_CARDS_DEF_ATLAS_SIZE 128, 8192

// clang-format on

#endif
