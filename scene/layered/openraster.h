// An OpenRaster file's stack, as the rig that it stands for. The host parses the XML.
#ifndef SCENE_LAYERED_OPENRASTER_H
#define SCENE_LAYERED_OPENRASTER_H

#include "layered.h"

// The image, its root stack, or a stack, layer, text or filter in that.
struct element {
    const char *tag;
    const char **attributes; // names and values in turn, and then NULL
    // The children are kept last first, which is back to front.
    struct element *parent, *last, *previous;
};

struct openraster {
    struct layered_file file;
    // Why an entry of the archive is no picture, or NULL if it is one.
    const char *(*fault_of)(void *context, const char *entry);
    void *context;
};

// The root of a document whose images are entries of the archive. NULL after failing. `image` may
// be NULL.
struct node *openraster_rig(const struct openraster *ora, const struct element *image);

#endif
