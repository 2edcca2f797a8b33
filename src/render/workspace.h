// The threads and working memory that a renderer keeps from one picture to the next.
#ifndef MN_WORKSPACE_H
#define MN_WORKSPACE_H

#include "base/crew.h"

enum { MN_WORKSPACE_BLOCKS = 48 };

typedef struct mn_workspace {
    mane_allocator allocator;
    mn_crew crew;
    mane_simd simd;
    uint32_t lent; // blocks; a picture starts by setting this to zero
    struct mn_block {
        void *memory;
        size_t size;
    } blocks[MN_WORKSPACE_BLOCKS];
} mn_workspace;

// Uncleared memory that lasts until the next picture, or NULL. Every picture borrows in the same
// order, so that one like the last allocates nothing.
void *mn_borrow(mn_workspace *workspace, size_t count, size_t size);
#define MN_BORROW(workspace, type, count) ((type *)mn_borrow(workspace, count, sizeof(type)))

void mn_workspace_release(mn_workspace *workspace);

#endif
