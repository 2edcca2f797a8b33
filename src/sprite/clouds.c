// The fields that clouds are drawn from. Bodies are where the clouds are, and billows roll through
// them and give them their outlines. So in a short loop, in which no body can come round again,
// the sky still drifts. Values are distances, in heights of the canvas.
#include "base/memory.h"
#include "base/random.h"
#include "base/ranges.h"
#include "sprite/sprite.h"

MN_DEFINE_DEFAULT(mane_clouds, mane_default_clouds, .zenith = {44, 122, 222, 255},
                  .horizon = {196, 232, 250, 255}, .light = {255, 254, 250, 255},
                  .shade = {150, 180, 230, 255}, MN_DEFAULTS(MN_CLOUDS_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_clouds, MN_CLOUDS_FIELDS, "the clouds' ")

enum { ROWS = 256, COLUMNS = 640, PUFFS = 13, MOST_HEAPS = 96 };
static const float sky_width = (float)COLUMNS / ROWS;

// A cumulus: round puffs on a dome with a flat base.
typedef struct heap {
    float x, base, size;
    vec2 centers[PUFFS]; // from the middle of the base
    float radii[PUFFS];
} heap;

// Every other one stands on the horizon. The rest float, and are smaller the lower they are.
static heap make_heap(const mane_clouds *clouds, uint32_t index) {
    rng random = rng_stream(clouds->seed, index);
    bool stands = index % 2 == 0;
    float across = (stands ? 0.11f : 0.6f) + 0.382f * (float)(index >> 1);
    heap made = {.x = sky_width * (across + rng_between(&random, -0.03f, 0.03f))};
    float low = stands ? 1.02f : rng_between(&random, 0.25f, 0.6f);
    made.base = low * clouds->level;
    made.size =
        stands ? rng_between(&random, 0.12f, 0.2f) + (index ? 0 : 0.14f) : 0.15f - 0.15f * low;
    made.size *= clouds->scale;
    vec2 dome = v2_scale(stands ? v2(1.25f, 0.9f) : v2(1.9f, 0.6f), made.size);
    float lean = rng_between(&random, -0.3f, 0.3f);
    for (int i = 0; i < PUFFS; i++) {
        float side = 2 * ((float)i + rng_unit(&random)) / PUFFS - 1;
        float rise = eased(1 - fabsf(side - lean) / (side < lean ? 1 + lean : 1 - lean));
        made.radii[i] = made.size * (0.2f + 0.2f * rise) * rng_between(&random, 0.8f, 1.25f);
        made.centers[i] = v2(side * dome.x, -dome.y * rise * rng_between(&random, 0.7f, 1.1f));
    }
    return made;
}

static float depth_in(const heap *cloud, vec2 at) {
    float depth = -1;
    for (int i = 0; i < PUFFS; i++) {
        vec2 off = v2_sub(at, cloud->centers[i]);
        depth = f_max(depth, cloud->radii[i] - v2_length(off));
        if (i) { // A neck joins it to the one before.
            vec2 a = cloud->centers[i - 1], b = cloud->centers[i];
            depth = f_max(depth, 0.7f * f_min(cloud->radii[i - 1], cloud->radii[i]) -
                                     v2_distance(at, v2_lerp(a, b, v2_nearest_share(at, a, b))));
        }
        if (off.y > 0 && i > 1 && i < PUFFS - 2) // What lies under the inner ones is filled.
            depth = f_max(depth, 0.8f * cloud->radii[i] + 0.3f * off.y - fabsf(off.x));
    }
    return f_min(depth, 0.1f * cloud->size - at.y);
}

// The planes: depth in a cloud; distance from its shade; and how much it billows.
static void fill_bodies(float *planes, const mane_clouds *clouds) {
    heap heaps[MOST_HEAPS];
    uint32_t count = (uint32_t)(clouds->cover * (1 + clouds->cover) * 11 / clouds->scale + 0.5f);
    for (uint32_t i = 0; i < count; i++)
        heaps[i] = make_heap(clouds, i);
    for (int32_t texel = 0; texel < ROWS * COLUMNS; texel++) {
        int32_t row = texel / COLUMNS;
        vec2 at = v2_scale(v2((float)(texel % COLUMNS) + 0.5f, (float)row + 0.5f), 1.0f / ROWS);
        float depth = -1, shade = -1, billowing = 1;
        for (const heap *cloud = heaps; cloud < heaps + count; cloud++) {
            vec2 from = v2(at.x - cloud->x, at.y - cloud->base);
            from.x -= sky_width * roundf(from.x / sky_width);
            if (fabsf(from.x) > 2.5f * cloud->size + 0.2f * clouds->scale)
                continue;
            float own = depth_in(cloud, from);
            float rough = f_min(cloud->size / (0.17f * clouds->scale), 1) *
                          (0.3f + 0.7f * eased(-from.y / (0.5f * cloud->size)));
            billowing = f_lerp(billowing, rough, eased(0.5f + 20 * (own - depth)));
            depth = f_max(depth, own);
            shade = f_max(shade, depth_in(cloud, v2_step(from, v2(-0.25f, -0.38f), cloud->size)));
        }
        planes[texel] = depth;
        planes[texel + ROWS * COLUMNS] = -shade;
        planes[texel + 2 * ROWS * COLUMNS] = billowing;
    }
}

// Adds domes that meet in creases, one to each cell of a lattice that repeats with the field.
static void add_domes(float *plane, uint32_t width, float size, float height, uint32_t seed) {
    int32_t across = (int32_t)f_max(roundf((float)width / ROWS / size), 1);
    vec2 cell = v2((float)width / ROWS / (float)across, size);
    for (uint32_t texel = 0; texel < width * ROWS; texel++) {
        uint32_t row = texel / width;
        vec2 at = v2(((float)(texel % width) + 0.5f) / ROWS / cell.x,
                     ((float)row + 0.5f) / ROWS / cell.y);
        float least = INFINITY;
        for (int32_t k = 0; k < 9; k++) {
            int32_t x = (int32_t)at.x + k % 3 - 1, y = (int32_t)at.y + k / 3 - 1;
            rng random = rng_stream(seed, (uint32_t)((y + 1) * across + (x + across) % across));
            vec2 off = v2(at.x - (float)x - rng_between(&random, 0.15f, 0.85f), at.y - (float)y);
            off.y -= rng_between(&random, 0.15f, 0.85f);
            least = f_min(least, v2_dot(off, off));
        }
        plane[texel] += height * (0.2f - least);
    }
}

// The planes roughen the outline, the edge of the shade, and that of the deep shade.
static void fill_billows(float *planes, uint32_t width, const mane_clouds *clouds) {
    static const float sizes[] = {0.1f, 0.042f, 0.021f}, heights[] = {0.05f, 0.024f, 0.008f};
    for (uint32_t plane = 0; plane < 3; plane++)
        for (uint32_t k = 0; k < 3; k++)
            add_domes(planes + (size_t)plane * width * ROWS, width, sizes[k] * clouds->scale,
                      heights[k] * clouds->scale * (plane ? -1.4f : 1),
                      clouds->seed * 16 + plane * 3 + k);
}

// In a loop the billows repeat within the way that they go, a whole number of times.
static uint32_t billow_width(const mane_clouds *clouds, double loop) {
    double way = fabsf(clouds->speed) * loop * ROWS;
    if (way == 0)
        return COLUMNS;
    return (uint32_t)fmax(way / ceil(way / COLUMNS), 0.2 * ROWS * clouds->scale);
}

mane_status mane_sprite_set_clouds(mane_sprite *sprite, const mane_clouds *given,
                                   mane_error *error) {
    MN_REQUIRE(sprite, error);
    const mane_allocator *allocator = &sprite->def.allocator;
    mane_sky sky = {.clouds = mane_default_clouds()};
    MN_TRY(mn_take_def(&sky.clouds, given, "clouds", error));
    MN_TRY(check_numbers(&sky.clouds, error));
    if (given) {
        uint32_t width = billow_width(&sky.clouds, sprite->def.loop);
        float *bodies = MN_NEW(allocator, float, 3 * ROWS * COLUMNS);
        float *billows = bodies ? MN_NEW(allocator, float, 3 * ROWS * width) : NULL;
        if (!billows) {
            mn_release(allocator, bodies);
            return MN_OUT_OF_MEMORY(error);
        }
        fill_bodies(bodies, &sky.clouds);
        fill_billows(billows, width, &sky.clouds);
        sky.bodies = (mane_cloud_field){COLUMNS, ROWS, bodies, 0};
        sky.billows = (mane_cloud_field){width, ROWS, billows, 0};
    }
    mn_release(allocator, sprite->sky.bodies.planes);
    mn_release(allocator, sprite->sky.billows.planes);
    sprite->sky = sky;
    mn_drift_clouds(sprite);
    return MANE_OK;
}

static float shift_at(double turns, float speed) {
    turns = copysign(1, speed) * turns;
    return (float)(turns - floor(turns));
}

void mn_drift_clouds(mane_sprite *sprite) {
    mane_sky *sky = &sprite->sky;
    if (!sky->bodies.planes)
        return;
    double loop = sprite->def.loop, speed = fabsf(sky->clouds.speed);
    double bodies = loop > 0 ? floor(speed * loop / sky_width) / loop : 0.8 * speed / sky_width;
    double billows = fitted(speed * ROWS / sky->billows.width, loop);
    sky->bodies.shift = shift_at(bodies * sprite->time, sky->clouds.speed);
    sky->billows.shift = shift_at(billows * sprite->time, sky->clouds.speed);
}

const mane_sky *mane_sprite_sky(const mane_sprite *sprite) {
    return sprite && sprite->sky.bodies.planes ? &sprite->sky : NULL;
}
