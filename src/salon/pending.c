#include "salon/salon.h"
bool mn_lock_paint_create(mane_salon *s) { return s; }
void mn_lock_paint_release(mane_salon *s) { (void)s; }
bool mn_accessories_create(mane_salon *s) { return s; }
void mn_accessories_release(mane_salon *s) { (void)s; }
bool mn_clippings_create(mane_salon *s) { return s; }
void mn_clippings_release(mane_salon *s) { (void)s; }
void mn_bare_growth(mane_salon *s, uint32_t i, float r) { (void)s, (void)i, (void)r; }
void mn_drop_clippings(mane_salon *s) { (void)s; }
void mn_drop_accessories(mane_salon *s) { (void)s; }
