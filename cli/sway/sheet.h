// A sprite sheet: a grid of frames in a PNG, and the JSON hash of TexturePacker that describes it.
#ifndef CLI_SWAY_SHEET_H
#define CLI_SWAY_SHEET_H

#include "cli/output/movie.h"
#include "cli/system/memory.h"

// Its movie is NAME.json, and it writes the picture beside that.
extern const struct encoder sheet_encoder;

const char *sheet_picture_name(const char *json_name, struct arena *arena);

#endif
