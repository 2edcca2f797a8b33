// Undo, as the bytes that each stroke wrote over. Nothing in a salon moves in memory, so that
// swapping those bytes back and forth is all that undo and redo are.
#ifndef MN_JOURNAL_H
#define MN_JOURNAL_H

#include <mane/base.h>

// Something that is written over as a whole.
typedef struct mn_mark {
    uint32_t stroke; // the last that remembered it
    bool changed;    // since what is derived from it was last worked out
} mn_mark;

typedef struct mn_journal {
    const mane_allocator *allocator;
    size_t limit, size;                // bytes
    struct mn_stroke *oldest, *newest; // of all
    struct mn_stroke *done;            // the last that is not undone, or NULL
    uint32_t stroke;                   // counts up from 1
    bool open;                         // `done` is still being made
    bool lost;                         // the stroke in hand could not be kept
} mn_journal;

void mn_journal_release(mn_journal *journal);

// Call before writing. If memory is out, the edit goes on and the history is lost.
void mn_remember(mn_journal *journal, mn_mark *mark, void *bytes, size_t size);
// A further piece of what `mark` stands for. Call it just before mn_remember.
void mn_remember_also(mn_journal *journal, mn_mark *mark, void *bytes, size_t size);

void mn_journal_end_stroke(mn_journal *journal);
bool mn_journal_undo(mn_journal *journal);
bool mn_journal_redo(mn_journal *journal);

#endif
