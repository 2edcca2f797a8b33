#include <mane/base.h>

uint32_t mane_version(void) { return MANE_VERSION_NUMBER; }
