#include "render/workspace.h"

#include "base/memory.h"

void *mn_borrow(mn_workspace *workspace, size_t count, size_t size) {
    if (workspace->lent == MN_WORKSPACE_BLOCKS || count > SIZE_MAX / 2 / size)
        return NULL;
    struct mn_block *block = &workspace->blocks[workspace->lent++];
    size_t needed = count * size;
    if (!block->memory || block->size < needed) {
        mn_release(&workspace->allocator, block->memory);
        block->size = needed + needed / 16; // room for the next frame to differ
        block->memory = mn_allocate(&workspace->allocator, block->size, 1);
    }
    return block->memory;
}

void mn_workspace_release(mn_workspace *workspace) {
    mn_crew_release(&workspace->crew);
    for (uint32_t i = 0; i < MN_WORKSPACE_BLOCKS; i++)
        mn_release(&workspace->allocator, workspace->blocks[i].memory);
}
