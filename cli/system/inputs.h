// The files that a run reads, or that those name. No output may replace one.
#ifndef CLI_SYSTEM_INPUTS_H
#define CLI_SYSTEM_INPUTS_H

#include <stdbool.h>

// Does nothing unless it is a plain file.
void add_input(const char *path);

// By whatever path or link.
bool is_input(const char *path);

#endif
