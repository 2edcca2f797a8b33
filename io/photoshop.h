// Opens Photoshop files.
#ifndef IO_PHOTOSHOP_H
#define IO_PHOTOSHOP_H

#include "scene/psd/psd_rig.h"

// As psd_rig_open, with libyaml and zlib.
struct node *photoshop_parse(struct arena *arena, const char *path, const uint8_t *bytes,
                             size_t size, struct psd_rig *rig);
struct node *photoshop_read(struct arena *arena, const char *path, struct psd_rig *rig);

#endif
