// Mane, a hair engine. This header includes all the others of libmane, but for cutter.h.
#ifndef MANE_H
#define MANE_H

#include "accessories.h"
#include "asset.h"
#include "base.h"
#include "body.h"
#include "cards.h"
#include "chains.h"
#include "character.h"
#include "debug.h"
#include "detail.h"
#include "export.h"
#include "fit.h"
#include "formats.h"
#include "geometry.h"
#include "gpu.h"
#include "groom.h"
#include "grow.h"
#include "hair.h"
#include "mend.h"
#include "mesh.h"
#include "modelled.h"
#include "paint.h"
#include "render.h"
#include "salon.h"
#include "snapshot.h"
#include "sprite.h"
#include "water.h"
#include "world.h"

#endif
