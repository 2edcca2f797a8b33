#include "base/heaviest.h"

void mn_heaviest_add(mn_heaviest *blend, uint32_t bone, float weight) {
    int at = 0;
    while (at < 4 && blend->bones[at] != bone)
        at++;
    weight += blend->bones[at] == bone ? blend->weights[at] : 0;
    if (!(weight > blend->weights[at]))
        return;
    for (; at && blend->weights[at - 1] < weight; at--) {
        blend->bones[at] = blend->bones[at - 1];
        blend->weights[at] = blend->weights[at - 1];
    }
    blend->bones[at] = bone;
    blend->weights[at] = weight;
}

mane_influence mn_heaviest_influence(const mn_heaviest *blend) {
    float dropped = 0.999f * blend->weights[4], total = 0;
    for (int k = 0; k < 4; k++)
        total += blend->weights[k] - dropped;
    mane_influence influence = {0};
    for (int k = 0; k < 4 && blend->weights[k] > 0; k++) {
        influence.bones[k] = (uint16_t)blend->bones[k];
        influence.weights[k] = (blend->weights[k] - dropped) / total;
    }
    return influence;
}
