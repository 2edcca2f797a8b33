#include "sim/body.h"

#include "base/morton.h"

// The room that a body's box has to spare, as a share of its size.
static const float spare = 0.05f;

// Shell's sort, since the C library's may allocate.
void mn_sort_seats(mn_seat *seats, uint32_t count) {
    for (uint32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < count; i++) {
            mn_seat own = seats[i];
            uint32_t at = i;
            for (; at >= gap && seats[at - gap].key > own.key; at -= gap)
                seats[at] = seats[at - gap];
            seats[at] = own;
        }
    }
}

static void refit(const mn_roster *roster, uint32_t seat) {
    box *boxes = roster->boxes;
    size_t i = roster->capacity + seat;
    boxes[i] = seat < roster->count ? roster->seats[seat].body->bounds : box_empty();
    if (seat < roster->count)
        roster->seats[seat].body->seat = seat;
    for (i /= 2; i > 0; i /= 2)
        boxes[i] = box_union(boxes[2 * i], boxes[2 * i + 1]);
}

static vec3 place_of(const mane_body *body) {
    return mn_box_around(body->state.path.now.position, 0).low;
}

static void sort(mn_roster *roster) {
    box places = box_empty();
    for (uint32_t i = 0; i < roster->count; i++)
        places = box_with(places, place_of(roster->seats[i].body));
    for (uint32_t i = 0; i < roster->count; i++)
        roster->seats[i].key = mn_morton(place_of(roster->seats[i].body), places);
    mn_sort_seats(roster->seats, roster->count);
    for (uint32_t i = 0; i < roster->capacity; i++)
        refit(roster, i);
    roster->strays = 0;
}

bool mn_roster_reserve(mn_roster *roster, const mane_allocator *allocator) {
    if (roster->count < roster->capacity)
        return true;
    uint32_t capacity = u_max(2 * roster->capacity, 1);
    mn_seat *seats = mn_allocate(allocator, capacity, sizeof(mn_seat) + 2 * sizeof(box));
    if (!seats)
        return false;
    for (uint32_t i = 0; i < roster->count; i++)
        seats[i] = roster->seats[i];
    mn_roster_release(roster, allocator);
    *roster = (mn_roster){seats, (box *)(void *)(seats + capacity), roster->count, capacity, 0};
    sort(roster);
    return true;
}

void mn_roster_release(mn_roster *roster, const mane_allocator *allocator) {
    mn_release(allocator, roster->seats);
}

void mn_roster_add(mn_roster *roster, mane_body *body) {
    body->bounds = box_empty();
    body->seat = roster->count;
    roster->seats[roster->count++].body = body;
}

void mn_roster_remove(mn_roster *roster, const mane_body *body) {
    roster->seats[body->seat] = roster->seats[--roster->count];
    refit(roster, body->seat);
    refit(roster, roster->count);
    roster->strays++;
}

void mn_roster_move(mn_roster *roster, const mane_body *body, box bounds) {
    box *own = &roster->seats[body->seat].body->bounds;
    if (v3_largest(v3_max(v3_sub(own->low, bounds.low), v3_sub(bounds.high, own->high))) <= 0)
        return;
    *own = box_padded(bounds, spare * v3_largest(box_size(bounds)));
    refit(roster, body->seat);
    if (++roster->strays > roster->count / 2)
        sort(roster);
}

box mn_box_around(mane_dvec3 place, float radius) {
    vec3 p = v3((float)place.x, (float)place.y, (float)place.z);
    return box_padded((box){p, p}, 1.001f * radius + 1e-6f * v3_largest(v3_abs(p)));
}

mane_body *mn_search_next(mn_search *search) {
    const mn_roster *roster = search->roster;
    while (search->next && roster->count) {
        uint32_t at = search->next;
        bool meets = !box_is_empty(box_overlap(roster->boxes[at], search->bounds));
        if (meets && at < roster->capacity) {
            search->next = 2 * at;
            continue;
        }
        // On to the second half of the nearest box whose first half this is in.
        while (search->next % 2)
            search->next /= 2;
        search->next += search->next > 0;
        if (meets)
            return roster->seats[at - roster->capacity].body;
    }
    return NULL;
}
