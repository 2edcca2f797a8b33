// What the names of a command's outputs stand for: a kind of file, and which frames go in it.
#ifndef CLI_OUTPUT_OUTPUT_KINDS_H
#define CLI_OUTPUT_OUTPUT_KINDS_H

#include "cli/input/options.h"
#include "movie.h"

struct run;

// Writes the present frame. A fault of the stream is left for draft_close to report.
typedef bool frame_writer(struct run *run, const struct draft *draft);

// A command has a table of these, which ends with a NULL extension.
struct output_kind {
    const char *extension;
    still_writer *still;
    const struct encoder *movie;
    frame_writer *other; // of a kind that is no 8-bit picture
    bool is_groom;
    bool is_skinned; // it holds a clip of bones
};

// The first that the name ends in, or NULL.
const struct output_kind *kind_of(const struct output_kind *kinds, const char *name);

// Fails unless every output is of a known kind, and is asked for once.
bool check_output_names(const struct output_kind *kinds, const struct options *options);

bool is_numbered(const char *pattern);
bool wants_frame(const char *pattern, struct frames frames, uint32_t frame);
const char *name_for_frame(const char *pattern, uint32_t frame, struct arena *arena);

// Makes the folders. Fails if a file could not be written, or would replace an input, another
// output or someone else's materials. Call it once all the inputs are loaded.
bool prepare_files(const struct options *options, struct frames frames);

// Makes one for each output, which is open if that output is a movie. Close them even on failure.
bool open_movies(struct movie **movies, const struct output_kind *kinds,
                 const struct options *options, const struct frame_format *format);
void close_movies(struct movie *movies, const struct options *options);

#endif
