#include "salon/accessories.h"
#include "base/ranges.h"

#include "salon/clippings.h"
#include "sim/water.h"

MN_DEFINE_DEFAULT(mane_band_def, mane_default_band_def, .direction = {0, -1, 0},
                  MN_DEFAULTS(MN_BAND_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_band_def, MN_BAND_DEF_FIELDS, "the band's ")

enum { MOST_BUCKETS = 1 << 15 };

bool mn_accessories_create(mane_salon *salon) {
    mn_accessories *all = salon->accessories = MN_NEW(salon->allocator, mn_accessories, 1);
    if (!all)
        return false;
    uint32_t joints = 1;
    for (uint32_t g = 0; g < salon->hair->guides.count; g++)
        joints += mn_segment_count(&salon->whole->strands, salon->hair->guides.strands[g]);
    all->bucket_count = u_min(joints, MOST_BUCKETS);
    all->slots = MN_NEW(salon->allocator, mn_free_slot, joints);
    all->buckets = MN_NEW(salon->allocator, uint32_t, all->bucket_count);
    return all->slots && all->buckets;
}

void mn_accessories_release(mane_salon *salon) {
    if (!salon->accessories)
        return;
    mn_release(salon->allocator, salon->accessories->slots);
    mn_release(salon->allocator, salon->accessories->buckets);
    mn_release(salon->allocator, salon->accessories);
}

static const mn_accessory *worn(const mane_salon *salon, uint32_t id) {
    return &salon->accessories->worn[id - 1];
}

static void wear(mane_salon *salon, uint32_t id, mn_accessory accessory) {
    mn_accessories *all = salon->accessories;
    mn_remember(&salon->journal, &all->marks[id - 1], &all->worn[id - 1], sizeof accessory);
    all->worn[id - 1] = accessory;
}

// The id of the first accessory in a slot, or 0.
static uint32_t holder(const mane_salon *salon, uint32_t mount, uint32_t index, uint32_t joint) {
    for (uint32_t id = 1; id <= MANE_MAX_ACCESSORIES; id++) {
        const mn_accessory *each = worn(salon, id);
        if (each->mount == mount && each->index == index && each->joint == joint)
            return id;
    }
    return 0;
}

// ---- Where they are ----

// Poses only the batches of guides that are asked for, each once, and flags them in `work_items`.
// Below full detail some guides follow others, so then all are posed at once.
static void begin_posing(mane_salon *salon) {
    mane_hair *hair = salon->hair;
    bool following = mn_guides_follow(hair);
    if (following)
        mn_salon_pose(salon, NULL);
    mn_refresh_skins(hair->body);
    mn_world_brief_workers(hair->body->world);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        salon->work_items[b] = following;
}

static void pose_guide(mane_salon *salon, uint32_t strand) {
    uint32_t b = salon->strand_lanes[strand] / LANES;
    if (salon->work_items[b])
        return;
    salon->work_items[b] = true;
    const mane_body *body = salon->hair->body;
    mn_worker *worker = &body->world->workers[0];
    mn_placing placing = mn_placing_in_frame(salon->hair, salon->posed);
    mn_surround(worker, body);
    mn_place_batch_fn *place = MN_WIDE_PICK(mn_place_batch, body->world->def.simd);
    place(&placing, b, true, &worker->solids, worker->scratch);
}

// Its guide, if it has one, must be posed. Out of a plane, it faces away from the head.
static mn_accessory_frame frame_of(const mane_salon *salon, const mn_accessory *accessory) {
    vec3 head = salon->hair->body->root_frame->goal.pivot, plane = salon->def.plane;
    if (accessory->mount == MANE_MOUNT_BODY)
        return (mn_accessory_frame){salon->def.fixed_slots[accessory->index], {0, 1, 0}, {0, 0, 1}};
    if (accessory->mount == MANE_MOUNT_BAND)
        return (mn_accessory_frame){accessory->place, accessory->direction,
                                    v3_unit_or(plane, v3_sub(accessory->place, head))};
    uint32_t point = salon->shown->offsets[accessory->index] + accessory->joint;
    const vec3 *posed = salon->posed + point, *groomed = salon->shown->points + point;
    vec3 y = v3_unit(v3_sub(*posed, posed[-1])), was = v3_unit(v3_sub(*groomed, groomed[-1]));
    // Leaning to the front settles it for hair that points straight out.
    vec3 out = v3_add(v3_unit(v3_sub(*groomed, head)), v3(0, 0, 0.1f));
    return (mn_accessory_frame){
        *posed, y, v3_unit_or(plane, q_rotate(q_between(was, y), v3_across(out, was)))};
}

static quat rotation_of(mn_accessory_frame frame) {
    vec3 y = v3_unit(frame.y), z = v3_unit_or(v3_across(frame.z, y), v3_perpendicular(y));
    quat tilt = q_between(v3(0, 1, 0), y);
    vec3 tilted = q_rotate(tilt, v3(0, 0, 1));
    float cosine = v3_dot(tilted, z), sine = v3_dot(v3_cross(tilted, z), y);
    quat roll =
        cosine > 0 ? q_from(v3_scale(y, sine), 1 + cosine) : q_from(v3_scale(y, 1 - cosine), sine);
    return q_unit(q_mul(roll, tilt));
}

// Returns how many slots there are, for slot_at.
static uint32_t list_slots(mane_salon *salon) {
    begin_posing(salon);
    return salon->def.fixed_slot_count + mn_find_slots(salon);
}

// In the hair's frame.
static mane_slot slot_at(mane_salon *salon, uint32_t i) {
    if (i < salon->def.fixed_slot_count)
        return (mane_slot){MANE_MOUNT_BODY, i, 0, holder(salon, MANE_MOUNT_BODY, i, 0),
                           salon->def.fixed_slots[i]};
    const mn_free_slot *slot = &salon->accessories->slots[i - salon->def.fixed_slot_count];
    pose_guide(salon, slot->strand);
    return (mane_slot){MANE_MOUNT_JOINT, slot->strand, slot->joint, slot->accessory,
                       salon->posed[salon->shown->offsets[slot->strand] + slot->joint]};
}

static vec3 placed(const mn_placing *placing, vec3 point) {
    return v3_add(affine_point(&placing->map, point), placing->shift);
}

mane_status mane_salon_read_slots(mane_salon *salon, const mane_pose *pose, mane_slot *slots,
                                  size_t capacity, uint32_t *count, mane_error *error) {
    mn_placing placing;
    MN_REQUIRE(salon, error);
    MN_TRY(mn_begin_reading(salon->hair, pose, &placing, error));
    MN_REQUIRE(count, error);
    if (capacity)
        MN_REQUIRE(slots, error);
    mn_take_turn(salon->hair->body->world);
    *count = list_slots(salon);
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        slots[i] = slot_at(salon, i);
        slots[i].position = placed(&placing, slots[i].position);
    }
    mn_end_turn(salon->hair->body->world);
    return MANE_OK;
}

static mane_accessory described(const mn_placing *placing, uint32_t id, uint32_t kind,
                                uint32_t mount, float radius, mn_accessory_frame frame) {
    return (mane_accessory){id,
                            kind,
                            (mane_mount)mount,
                            placed(placing, frame.position),
                            rotation_of(frame_mapped(frame, &placing->map)),
                            radius * v3_length(placing->map.x)};
}

mane_status mane_salon_read_accessories(mane_salon *salon, const mane_pose *pose,
                                        mane_accessory *accessories, size_t capacity,
                                        uint32_t *count, mane_error *error) {
    mn_placing placing;
    MN_REQUIRE(salon, error);
    MN_TRY(mn_begin_reading(salon->hair, pose, &placing, error));
    MN_REQUIRE(count, error);
    if (capacity)
        MN_REQUIRE(accessories, error);
    mn_take_turn(salon->hair->body->world);
    begin_posing(salon);
    uint32_t n = 0;
    for (uint32_t id = 1; id <= MANE_MAX_ACCESSORIES; id++) {
        const mn_accessory *each = worn(salon, id);
        if (!each->mount || n++ >= capacity)
            continue;
        if (each->mount == MANE_MOUNT_JOINT)
            pose_guide(salon, each->index);
        accessories[n - 1] =
            described(&placing, id, each->kind, each->mount, each->radius, frame_of(salon, each));
    }
    const mn_clippings *fallen = salon->clippings;
    for (uint32_t i = 0; i < fallen->fallen_count; i++, n++)
        if (n < capacity)
            accessories[n] = described(&placing, 0, fallen->fallen[i].kind, MANE_MOUNT_FALLEN,
                                       fallen->fallen[i].radius, mn_fallen_frame(salon, i));
    mn_end_turn(salon->hair->body->world);
    *count = n;
    return MANE_OK;
}

// ---- Putting them on and taking them off ----

// Passes over full slots, unless they hold `own` or that is ANY. With none, it has no mount.
enum { ANY = MANE_MAX_ACCESSORIES + 1 };
static mane_slot nearest_slot(mane_salon *salon, mn_brush *brush, uint32_t own) {
    mane_slot nearest = {0};
    for (uint32_t i = 0, count = list_slots(salon); i < count; i++) {
        mane_slot slot = slot_at(salon, i);
        float distance = sqrtf(brush_distance_squared(brush, slot.position));
        if (distance < brush->radius && (!slot.accessory || slot.accessory == own || own == ANY)) {
            brush->radius = distance;
            nearest = slot;
        }
    }
    return nearest;
}

static mane_status take_brush(mn_brush *taken, const mane_salon *salon, const mane_brush *brush,
                              mane_error *error) {
    MN_REQUIRE(brush, error);
    return mn_take_brush(taken, salon, brush, error);
}

static mane_status check_id(const mane_salon *salon, uint32_t id, mane_error *error) {
    if (id < 1 || id > MANE_MAX_ACCESSORIES || !worn(salon, id)->mount)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "no accessory has the id %u", id);
    return MANE_OK;
}

static mane_status find_id(const mane_salon *salon, uint32_t *id, mane_error *error) {
    *id = holder(salon, 0, 0, 0);
    if (!*id)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the hair wears %d accessories, which is the most",
                       MANE_MAX_ACCESSORIES);
    return MANE_OK;
}

static mn_accessory in_slot(const mane_slot *slot, uint32_t kind) {
    return (mn_accessory){slot->mount, kind, slot->index, .joint = slot->joint};
}

// Does nothing if the slot has no mount.
static mane_status fill(mane_salon *salon, mane_slot slot, uint32_t kind, uint32_t *id,
                        mane_error *error) {
    uint32_t made = 0;
    if (slot.mount) {
        MN_TRY(find_id(salon, &made, error));
        wear(salon, made, in_slot(&slot, kind));
    }
    if (id)
        *id = made;
    return MANE_OK;
}

mane_status mane_salon_attach(mane_salon *salon, const mane_brush *given, uint32_t kind,
                              uint32_t *id, mane_error *error) {
    mn_brush brush;
    MN_TRY(take_brush(&brush, salon, given, error));
    return fill(salon, nearest_slot(salon, &brush, 0), kind, id, error);
}

mane_status mane_salon_drag(mane_salon *salon, const mane_brush *given, uint32_t id,
                            mane_error *error) {
    mn_brush brush;
    MN_TRY(take_brush(&brush, salon, given, error));
    MN_TRY(check_id(salon, id, error));
    if (worn(salon, id)->mount == MANE_MOUNT_BAND)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "accessory %u is a band, which has no slot", id);
    mane_slot slot = nearest_slot(salon, &brush, id);
    if (slot.mount && !slot.accessory)
        wear(salon, id, in_slot(&slot, worn(salon, id)->kind));
    return MANE_OK;
}

mane_status mane_salon_detach(mane_salon *salon, uint32_t id, mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_TRY(check_id(salon, id, error));
    if (worn(salon, id)->mount == MANE_MOUNT_BAND) {
        mn_untie(salon, id);
        mn_salon_refresh(salon);
    }
    wear(salon, id, (mn_accessory){0});
    return MANE_OK;
}

mane_status mane_salon_tap(mane_salon *salon, const mane_brush *given, uint32_t kind, uint32_t *id,
                           mane_error *error) {
    mn_brush brush;
    MN_TRY(take_brush(&brush, salon, given, error));
    mane_slot slot = nearest_slot(salon, &brush, ANY);
    uint32_t touched = slot.accessory;
    for (uint32_t band = 1; band <= MANE_MAX_ACCESSORIES; band++) {
        const mn_accessory *each = worn(salon, band);
        float distance = sqrtf(brush_distance_squared(&brush, each->place)) - each->radius;
        if (each->mount == MANE_MOUNT_BAND && distance < brush.radius) {
            brush.radius = distance;
            touched = band;
        }
    }
    if (!touched)
        return fill(salon, slot, kind, id, error);
    if (id)
        *id = 0;
    return mane_salon_detach(salon, touched, error);
}

// Whether a band holds any guide that is simulated as far as `rods` says.
static bool holds_hair(const mane_salon *salon, uint32_t id, const wf *rods) {
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++) {
        const mn_styled_batch *style = &salon->styled_batches[b];
        for (uint32_t lane = 0; lane < salon->hair->guides.batches[b].lane_count; lane++)
            if (style->band.lane[lane] == (float)id &&
                style->tied.lane[lane] - 1 < rods[b].lane[lane])
                return true;
    }
    return false;
}

mane_status mane_salon_tie(mane_salon *salon, const mane_band_def *given, uint32_t *id,
                           mane_error *error) {
    mane_band_def def = mane_default_band_def();
    MN_TRY(mn_salon_check(salon, error));
    if (!given)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "def is NULL");
    MN_TRY(mn_take_def(&def, given, "band_def", error));
    MN_TRY(mn_check_place("the band's center", def.center, error));
    MN_TRY(mn_check_range("the length of the band's direction", v3_length(def.direction), 1e-9, 1e9,
                          error));
    MN_TRY(check_numbers(&def, error));
    uint32_t made;
    MN_TRY(find_id(salon, &made, error));
    affine out = mn_salon_map(salon, def.center), into = affine_inverse(&out);
    float metre = 1 / salon->hair->body->root_frame->goal.scale;
    vec3 plane = salon->def.plane;
    mn_accessory band = {.mount = MANE_MOUNT_BAND,
                         .kind = def.kind,
                         .place = into.origin,
                         .direction =
                             v3_unit_or(v3_across(affine_vector(&into, def.direction), plane),
                                        v3_perpendicular(v3_unit(plane))),
                         .radius = def.radius * metre};
    mn_tie(salon, band.place, band.direction, band.radius, def.gather * metre, made);
    mn_salon_refresh(salon);
    bool held = holds_hair(salon, made, salon->rods);
    if (held)
        wear(salon, made, band);
    if (id)
        *id = held ? made : 0;
    return MANE_OK;
}

void mn_drop_accessories(mane_salon *salon) {
    bool measured = false;
    for (uint32_t id = 1; id <= MANE_MAX_ACCESSORIES; id++) {
        const mn_accessory *each = worn(salon, id);
        bool band = each->mount == MANE_MOUNT_BAND;
        if (band && !measured)
            mn_measure_needs(salon);
        measured |= band;
        if (band ? !holds_hair(salon, id, salon->needs)
                 : each->mount == MANE_MOUNT_JOINT &&
                       (float)each->joint > salon->reaches[each->index]) {
            mn_add_fallen(salon, each->kind, each->radius, frame_of(salon, each));
            wear(salon, id, (mn_accessory){0});
        }
    }
}

// ---- Files ----

static bool is_sound(const mane_salon *salon, uint32_t id) {
    const mn_accessory *each = worn(salon, id);
    bool slotless = !each->index && !each->joint;
    bool bandless =
        v3_length(each->place) == 0 && v3_length(each->direction) == 0 && each->radius == 0;
    bool alone = holder(salon, each->mount, each->index, each->joint) == id;
    switch (each->mount) {
    case 0:
        return slotless && bandless && !each->kind;
    case MANE_MOUNT_JOINT:
        return bandless && alone && each->index < salon->whole->strands.count &&
               is_guide(salon, each->index) && each->joint >= 1 &&
               (float)each->joint <= salon->reaches[each->index];
    case MANE_MOUNT_BODY:
        return bandless && alone && each->index < salon->def.fixed_slot_count && !each->joint;
    case MANE_MOUNT_BAND:
        return slotless && v3_length(each->place) < 1e15f &&
               fabsf(v3_length(each->direction) - 1) < 1e-3f && each->radius >= 0 &&
               each->radius < 1e15f;
    default:
        return false;
    }
}

mane_status mn_check_accessories(const mane_salon *salon, mane_error *error) {
    for (uint32_t id = 1; id <= MANE_MAX_ACCESSORIES; id++)
        if (!is_sound(salon, id))
            return MN_FAIL(error, MANE_ERROR_FORMAT, "accessory %u has no place on the hair", id);
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++)
        for (uint32_t lane = 0; lane < salon->hair->guides.batches[b].lane_count; lane++) {
            float band = salon->styled_batches[b].band.lane[lane];
            if (band != 0 && !(band >= 1 && band <= MANE_MAX_ACCESSORIES && band == floorf(band) &&
                               worn(salon, (uint32_t)band)->mount == MANE_MOUNT_BAND))
                return MN_FAIL(error, MANE_ERROR_FORMAT,
                               "a guide is tied in a band that is not there");
        }
    return MANE_OK;
}
