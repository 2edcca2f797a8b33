// The built-in styles, as they suit the mannequin.
#ifndef MN_STYLES_H
#define MN_STYLES_H

#include <mane/grow.h>

typedef struct mn_style {
    const char *name;
    // Changes the defaults. It leaves comb, hem_height and tie_point in head space.
    void (*write)(mane_grow_def *def, mane_look *look);
    float diameter;     // of a fibre, m: the thicker, the stiffer
    bool lies_as_grown; // it is bound or short, and is not draped
} mn_style;

extern const mn_style mn_styles[MANE_STYLE_COUNT];

#endif
