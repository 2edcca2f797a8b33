// Snapshots, which a step's job goes on to take once its inner steps are done.
#include "sim/read.h"

#include "base/digest.h"

#include <mane/snapshot.h>

// The host holds one take and the one before it while a third is filled.
enum { TAKES = 3 };

typedef struct take {
    mane_snapshot shown;
    uint64_t layout; // a digest of the strands' offsets
    uint32_t placed; // how many strands
    bool asleep;
} take;

struct mn_snapshots {
    mn_reading job; // first, so that each is the other
    take last, next;
    box bounds;
    vec3 *buffers[TAKES];
};

// For points that are measured from one origin, the same map from another.
static affine map_about(affine map, mane_dvec3 from, mane_dvec3 to) {
    map.origin = v3_add(map.origin,
                        v3((float)(from.x - to.x), (float)(from.y - to.y), (float)(from.z - to.z)));
    return map;
}

static uint64_t layout_of(const mane_hair *hair, const take *last) {
    const mane_strands *strands = mane_hair_strands(hair);
    if (last->placed && last->shown.revision == hair->revision)
        return last->layout;
    return digest_bytes(DIGEST_START, strands->offsets,
                        ((size_t)strands->count + 1) * sizeof *strands->offsets);
}

static vec3 *free_buffer(const struct mn_snapshots *own) {
    vec3 *const *buffer = own->buffers;
    while (*buffer == own->last.shown.points || *buffer == own->last.shown.previous)
        buffer++;
    return *buffer;
}

// Fills in all of the next take but its points, and opens the job that places those. False if the
// last take's will do.
static bool open_take(mane_hair *hair) {
    struct mn_snapshots *own = hair->snapshots;
    const take *last = &own->last;
    const mane_strands *strands = mane_hair_strands(hair);
    mane_snapshot *shown = &own->next.shown;
    own->next =
        (take){last->shown, layout_of(hair, last), last->placed, mane_body_asleep(hair->body)};
    shown->point_count = strands->offsets[strands->count];
    shown->revision = hair->revision;
    shown->detail = mn_hair_detail_now(hair);
    shown->origin = hair->body->state.pose.position;
    shown->map = mn_placing_about(hair, shown->origin).map;
    shown->previous_map = last->placed && !hair->body->jumped
                              ? map_about(last->shown.map, last->shown.origin, shown->origin)
                              : shown->map;
    uint32_t drawn = shown->detail.strand_count;
    bool continues = own->next.layout == last->layout && drawn <= last->placed;
    shown->previous = last->shown.points;
    if (continues && own->next.asleep && last->asleep && shown->revision == last->shown.revision)
        return false;

    mn_placing placing = mn_placing_in_frame(hair, free_buffer(own));
    // A few more than are drawn, so that those which come into view have a past.
    own->next.placed = (uint32_t)fmin(1.125 * drawn + 2 * LANES, strands->count);
    placing.drawn = own->next.placed < strands->count ? own->next.placed : 0;
    own->bounds = mn_hair_bounds(hair, &placing);
    placing.fence = &own->bounds;
    box bounds = mn_mapped_bounds(own->bounds, &placing);
    shown->low = bounds.low;
    shown->high = bounds.high;
    shown->points = (const vec3 *)(void *)placing.points;
    shown->previous = continues ? shown->previous : shown->points;
    mn_open_reading(&own->job, hair, &placing);
    return true;
}

static mane_hair *hair_after(const mane_hair *hair) {
    mane_hair *next = hair->next;
    for (const mane_body *body = hair->body->next; body && !next; body = body->next)
        next = body->hair;
    return next;
}

static mn_stage take_from(mane_hair *hair);

static mn_stage plan(void *context) {
    mn_reading *job = context;
    mn_stage stage = mn_plan_reading(job);
    return stage.run ? stage : take_from(hair_after(job->hair));
}

static mn_stage take_from(mane_hair *hair) {
    while (hair && !(hair->snapshots && open_take(hair)))
        hair = hair_after(hair);
    if (!hair)
        return (mn_stage){NULL, 0};
    mn_crew_hand_over(&hair->body->world->crew, plan, &hair->snapshots->job);
    return mn_plan_reading(&hair->snapshots->job);
}

static mn_stage take_all(mane_world *world) {
    const mane_body *body = world->bodies;
    while (body && !body->hair)
        body = body->next;
    return take_from(body ? body->hair : NULL);
}

static void show(mane_hair *hair) { hair->snapshots->last = hair->snapshots->next; }

mane_status mane_hair_keep_snapshots(mane_hair *hair, bool keep, mane_error *error) {
    static const mn_photographer photographer = {take_all, show};
    MN_TRY(mn_hair_check(hair, error));
    mane_world *world = hair->body->world;
    if (!keep) {
        mn_release(&world->def.allocator, hair->snapshots);
        hair->snapshots = NULL;
    }
    if (!keep || hair->snapshots)
        return MANE_OK;
    const mane_strands *whole = mane_groom_strands(hair->groom);
    size_t points = whole->offsets[whole->count];
    size_t head = (sizeof *hair->snapshots + sizeof(vec3) - 1) / sizeof(vec3);
    vec3 *block = MN_NEW(&world->def.allocator, vec3, head + TAKES * points);
    if (!block)
        return MN_OUT_OF_MEMORY(error);
    struct mn_snapshots *own = hair->snapshots = (void *)block;
    for (size_t i = 0; i < TAKES; i++)
        own->buffers[i] = block + head + i * points;
    world->photographer = &photographer;
    open_take(hair);
    mn_crew_start(&world->crew, mn_plan_reading, &own->job);
    mn_crew_finish(&world->crew);
    show(hair);
    return MANE_OK;
}

const mane_snapshot *mane_hair_snapshot(const mane_hair *hair) {
    return hair && hair->snapshots ? &hair->snapshots->last.shown : NULL;
}
