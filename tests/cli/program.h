// Runs the real program in a scratch folder, and reads what it writes.
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "base/vector.h"
#include "support.h"

#include <sys/types.h>

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN 1
#elif defined(__has_feature)
#define HAS_ASAN __has_feature(address_sanitizer)
#else
#define HAS_ASAN 0
#endif

// Each test starts in a new folder that holds lock.hair: LOCK_STRANDS strands in metres, which
// leave a scalp of radius 0.1 at the origin and hang.
enum { LOCK_STRANDS = 24, LOCK_POINTS = 9 };
int enter_scratch(void **state);
int leave_scratch(void **state);
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

// What the last run printed.
extern char printed[8192], complained[8192];

// `line` is split at spaces. No file of the run may pass `size_limit` bytes, unless that is 0.
pid_t start_mane(const char *line, size_t size_limit);
// The same for a line that starts with another program.
pid_t start_tool(const char *line);
// The exit status, or minus the signal that ended the run.
int finish_mane(pid_t run);
void run_ok(const char *line);
// The run must end with `status` and one line that holds both `place` and `cause`.
void run_fails(const char *line, int status, const char *place, const char *cause);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void write_hair(const char *path, const vec3 *points, uint32_t strands, uint32_t points_each,
                const vec3 *colors);
// The lock, moved through `transform`.
void write_lock(const char *path, affine transform);

bool exists(const char *path);
int files_in(const char *folder);
bool same_bytes(const char *a, const char *b);
mane_groom *read_hair(const char *path);
// A top-level number of a JSON file.
double number_of(const char *path, const char *key);
// The box round the roots of a .hair file, and the mean length of its strands.
box roots_of(const char *path);
double mean_length_of(const char *path);
double length_of(const mane_strands *strands, uint32_t strand);
vec3 point_of(const char *path, uint32_t index);
// The furthest that a point of `b` is from that of `a` moved by `shift`.
float largest_gap(const char *a, const char *b, vec3 shift);

#endif
