// A Photoshop file, as the rig that it stands for. Its pictures are drawn when they are asked for.
#ifndef SCENE_PSD_PSD_RIG_H
#define SCENE_PSD_PSD_RIG_H

#include "parts.h"

struct psd_rig {
    struct psd psd;
    struct psd_part *parts; // the rig's images are their numbers
    uint32_t part_count;
    uint64_t work_left;
};

// The root of the rig's document, or NULL after failing. `rig` must not move, and `bytes` must
// outlast it.
struct node *psd_rig_open(struct psd_rig *rig, struct layered_file file, psd_inflater *inflate,
                          const uint8_t *bytes, size_t size);

// The pixels in one of the rig's images, before it is trimmed. 0 if there is no such image.
uint64_t psd_rig_area(const struct psd_rig *rig, const char *image);

// Draws one of them, for a reader of images. The request gets what frees it.
bool psd_rig_draw(struct psd_rig *rig, const char *image, mane_request *request,
                  mane_texture *texture, mane_error *fault);

#endif
