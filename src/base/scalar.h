// Scalar maths that gives the same bits on every platform, which libm's sin and exp do not.
#ifndef MN_SCALAR_H
#define MN_SCALAR_H

#include <math.h>
#include <stdint.h>

#define MN_PI 3.14159265358979323846

double mn_sin(double x);
double mn_cos(double x);
double mn_cube_root(double x);
// For x of 0 or more, and y above 0.
double mn_power(double x, double y);

static inline float f_min(float a, float b) { return a < b ? a : b; }
static inline float f_max(float a, float b) { return a > b ? a : b; }
static inline float f_clamp(float x, float low, float high) { return f_min(f_max(x, low), high); }
static inline float f_lerp(float a, float b, float t) { return a + (b - a) * t; }

// Eases from 0 to 1 as t does.
static inline float f_smooth(float t) {
    t = f_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static inline int32_t i_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t i_max(int32_t a, int32_t b) { return a > b ? a : b; }
static inline uint32_t u_min(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t u_max(uint32_t a, uint32_t b) { return a > b ? a : b; }

#endif
