// The files that mane sway writes.
#ifndef CLI_SWAY_RECORDING_H
#define CLI_SWAY_RECORDING_H

#include "cli/output/output_kinds.h"
#include "stage.h"

struct recording {
    struct frames frames;
    struct frame_format format;
    struct movie *movies; // one for each output; open if that output is a movie or a sheet
};

// Fails unless every output is of a known kind, and is asked for once.
bool recording_check_names(const struct options *options);

// Makes the folders and opens the movies. Fails if a file could not be written or would replace an
// input.
bool recording_open(struct recording *recording, const struct stage *stage,
                    const struct options *options);

// Writes the outputs that want this frame, which the stage is posed at.
bool recording_add(struct recording *recording, struct stage *stage, uint32_t frame,
                   const struct options *options);

bool recording_report(const struct recording *recording, const struct stage *stage,
                      const struct options *options);

#endif
