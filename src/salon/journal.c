#include "salon/journal.h"

#include "base/memory.h"

#include <string.h>

enum { LEAST_BLOCK = 4096, MOST_BLOCK = 1 << 20 };

// The old bytes follow it.
typedef struct entry {
    struct entry *before, *after;
    mn_mark *mark;
    char *place;
    size_t size;
} entry;

// Entries follow it.
typedef struct block {
    struct block *before;
    size_t used, size;
} block;

typedef struct mn_stroke {
    struct mn_stroke *before, *after;
    block *blocks;
    entry *first, *last;
    size_t size;
} mn_stroke;

static void drop(mn_journal *journal, mn_stroke *stroke) {
    *(stroke->before ? &stroke->before->after : &journal->oldest) = stroke->after;
    *(stroke->after ? &stroke->after->before : &journal->newest) = stroke->before;
    if (journal->done == stroke)
        journal->done = stroke->before;
    journal->size -= stroke->size;
    for (block *each = stroke->blocks, *before; each; each = before) {
        before = each->before;
        mn_release(journal->allocator, each);
    }
    mn_release(journal->allocator, stroke);
}

void mn_journal_release(mn_journal *journal) {
    while (journal->newest)
        drop(journal, journal->newest);
}

static bool open_stroke(mn_journal *journal) {
    while (journal->newest != journal->done)
        drop(journal, journal->newest);
    mn_stroke *stroke = MN_NEW(journal->allocator, mn_stroke, 1);
    if (!stroke)
        return false;
    stroke->before = journal->newest;
    *(stroke->before ? &stroke->before->after : &journal->oldest) = stroke;
    journal->newest = journal->done = stroke;
    return journal->open = true;
}

static entry *reserve_entry(mn_journal *journal, size_t bytes) {
    mn_stroke *stroke = journal->done;
    size_t needed = (sizeof(entry) + bytes + sizeof(size_t) - 1) / sizeof(size_t) * sizeof(size_t);
    if (!stroke->blocks || stroke->blocks->size - stroke->blocks->used < needed) {
        size_t size = stroke->size < LEAST_BLOCK ? LEAST_BLOCK : stroke->size;
        size = size > MOST_BLOCK ? MOST_BLOCK : size;
        size = size < needed ? needed : size;
        while (journal->size + size > journal->limit && journal->oldest != stroke)
            drop(journal, journal->oldest);
        block *more = journal->size + size > journal->limit
                          ? NULL
                          : mn_allocate(journal->allocator, 1, sizeof(block) + size);
        if (!more)
            return NULL;
        *more = (block){stroke->blocks, 0, size};
        stroke->blocks = more;
        stroke->size += size;
        journal->size += size;
    }
    entry *made = (entry *)(void *)((char *)(stroke->blocks + 1) + stroke->blocks->used);
    stroke->blocks->used += needed;
    return made;
}

void mn_remember_also(mn_journal *journal, mn_mark *mark, void *bytes, size_t size) {
    if (mark->stroke == journal->stroke || journal->lost)
        return;
    entry *made = journal->open || open_stroke(journal) ? reserve_entry(journal, size) : NULL;
    if (!made) {
        mn_journal_release(journal);
        journal->lost = true;
        return;
    }
    mn_stroke *stroke = journal->done;
    *made = (entry){stroke->last, NULL, mark, bytes, size};
    memcpy(made + 1, bytes, size);
    *(stroke->last ? &stroke->last->after : &stroke->first) = made;
    stroke->last = made;
}

void mn_remember(mn_journal *journal, mn_mark *mark, void *bytes, size_t size) {
    mn_remember_also(journal, mark, bytes, size);
    *mark = (mn_mark){journal->stroke, true};
}

void mn_journal_end_stroke(mn_journal *journal) {
    journal->stroke++;
    journal->open = journal->lost = false;
}

static void exchange(entry *old) {
    char *kept = (char *)(old + 1), spare[512];
    for (size_t at = 0; at < old->size; at += sizeof spare) {
        size_t size = old->size - at < sizeof spare ? old->size - at : sizeof spare;
        memcpy(spare, kept + at, size);
        memcpy(kept + at, old->place + at, size);
        memcpy(old->place + at, spare, size);
    }
    old->mark->changed = true;
}

bool mn_journal_undo(mn_journal *journal) {
    mn_journal_end_stroke(journal);
    if (!journal->done)
        return false;
    for (entry *each = journal->done->last; each; each = each->before)
        exchange(each);
    journal->done = journal->done->before;
    return true;
}

bool mn_journal_redo(mn_journal *journal) {
    mn_journal_end_stroke(journal);
    mn_stroke *next = journal->done ? journal->done->after : journal->oldest;
    if (!next)
        return false;
    for (entry *each = next->first; each; each = each->after)
        exchange(each);
    journal->done = next;
    return true;
}
