#include "report.h"

#include <stdlib.h>

static void *refuse(struct caller *caller, mane_status status, const char *cause) {
    report_error(&(struct arena){.caller = caller}, status, "%s", cause);
    return NULL;
}

void *caller_create(struct caller *model, const mane_scene_files *files, size_t size) {
    const mane_allocator *allocator = &model->allocator;
    if (!allocator->allocate != !allocator->release)
        return refuse(model, MANE_ERROR_ARGUMENT,
                      "the allocator needs both of its functions, or neither");
    struct caller *caller =
        allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    if (!caller)
        return refuse(model, MANE_ERROR_MEMORY, "there is not enough memory");
    *(struct caller *)memset(caller, 0, size) = *model;
    if (files)
        memcpy(&caller->files, files, files->size < sizeof *files ? files->size : sizeof *files);
    return caller;
}

void caller_destroy(struct caller *caller, size_t size) {
    mane_allocator allocator = caller->allocator;
    if (allocator.release)
        allocator.release(allocator.context, caller, size);
    else
        free(caller);
}
