// Mesa's llvmpipe as a peer.
#ifndef BENCH_MESA_H
#define BENCH_MESA_H

#include "bench.h"
#include "gl/objects.h"
#include "gl/offscreen.h"

#include <stdio.h>
#include <stdlib.h>

static inline void require_gl(bool ok, const mane_error *error) {
    require_ok(ok ? MANE_OK : error->status, error);
}

// Until gl_offscreen_close.
static inline void open_mesa(uint32_t threads) {
    mane_error error;
    char count[16];
    (void)snprintf(count, sizeof count, "%u", threads);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", count, 1);
    require_gl(gl_offscreen_open(&error), &error);
}

#endif
