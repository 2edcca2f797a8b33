#include "base/scalar.h"

double mn_sin(double x) {
    double half_turns = floor(x / MN_PI + 0.5);
    double r = x - half_turns * MN_PI;
    double series = 1;
    for (int n = 19; n > 1; n -= 2)
        series = 1 - series * r * r / (n * (n - 1));
    return fmod(half_turns, 2) == 0 ? r * series : -r * series;
}

double mn_cos(double x) { return mn_sin(x + MN_PI / 2); }

double mn_cube_root(double x) {
    if (x == 0)
        return 0;
    int exponent;
    (void)frexp(x, &exponent);
    double root = ldexp(x < 0 ? -1 : 1, exponent / 3);
    for (int i = 0; i < 8; i++)
        root -= (root - x / (root * root)) / 3;
    return root;
}

double mn_power(double x, double y) {
    const double ln2 = 0.693147180559945309417;
    if (x == 0)
        return 0;
    int exponent;
    double mantissa = frexp(x, &exponent), z = (mantissa - 1) / (mantissa + 1), series = 0;
    for (int n = 19; n > 0; n -= 2)
        series = 1.0 / n + series * z * z; // of ln m = 2 artanh z
    double doublings = fmax(y * (exponent + 2 * z * series / ln2), -2000);
    double whole = floor(doublings + 0.5), r = (doublings - whole) * ln2;
    series = 1;
    for (int n = 9; n > 0; n--)
        series = 1 + series * r * (1.0 / n);
    return ldexp(series, (int)whole);
}
