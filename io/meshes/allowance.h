// A ceiling on the whole program's memory, for as long as code runs that cannot be given one.
#ifndef IO_MESHES_ALLOWANCE_H
#define IO_MESHES_ALLOWANCE_H

#include <stdint.h>
#include <sys/resource.h>

// Lets the program grow by `bytes` at most. It does nothing where there is no /proc to say how
// large the program is.
struct rlimit allowance_begin(uint64_t bytes);
void allowance_end(struct rlimit before);

#endif
