// A children's game: fingers comb, cut, grow, paint and decorate a lion's mane. Writes lion.pam.
#include <mane/mane.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BACK_LOCKS = 27, LOCKS = 30, KNOTS = 7, SIDE = 480, FRAMES = 30, OVALS = 64, RIM = 48 };
static const float turn = 6.2831853f;

static mane_error error;

static void check(mane_status status) {
    if (status != MANE_OK) {
        printf("Mane failed: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Back locks stand round the head, which is at the origin. The last few hang over its forehead.
static mane_salon *add_mane(mane_body *body) {
    uint32_t offsets[LOCKS + 1] = {0};
    mane_vec3 knots[LOCKS][KNOTS];
    for (int s = 0; s < LOCKS; s++) {
        offsets[s + 1] = offsets[s] + KNOTS;
        float angle = turn * (float)s / BACK_LOCKS, depth = s % 2 ? -0.02f : -0.03f;
        for (int k = 0; k < KNOTS; k++) {
            float along = (float)k / (KNOTS - 1), out = 0.08f + (s % 2 ? 0.11f : 0.14f) * along;
            knots[s][k] = s < BACK_LOCKS ? (mane_vec3){out * sinf(angle), out * cosf(angle), depth}
                                         : (mane_vec3){0.04f * (float)(s - BACK_LOCKS - 1) * along,
                                                       0.125f - 0.07f * along, 0.02f};
        }
    }
    mane_strands strands = mane_default_strands();
    strands.count = LOCKS;
    strands.offsets = offsets;
    strands.points = knots[0];
    mane_hair_def hair = mane_default_hair_def();
    hair.strands = &strands;
    mane_salon_def def = mane_default_salon_def();
    def.gel = 1;
    def.plane = (mane_vec3){0, 0, 1};
    def.lock_width = mane_default_lock_look().width;
    def.max_length = 0.2f;
    def.floor = -1;
    mane_salon *salon;
    check(mane_salon_create(body, &hair, &def, &salon, &error));
    return salon;
}

typedef enum tool { COMB, SCISSORS, TONIC, SPRAY, BEAD } tool;

// A finger's way over the screen, in pixels.
typedef struct stroke {
    tool tool;
    mane_vec2 from, to;
    mane_vec3 color;
} stroke;

static mane_ray finger(const mane_picture_def *screen, const stroke *way, int frame) {
    float t = (float)frame / FRAMES;
    mane_ray ray;
    check(mane_picture_ray(screen, way->from.x + (way->to.x - way->from.x) * t,
                           way->from.y + (way->to.y - way->from.y) * t, &ray, &error));
    return ray;
}

// Where a ray meets the lion's plane.
static mane_dvec3 touch(mane_ray ray) {
    double t = -ray.origin.z / ray.direction.z;
    return (mane_dvec3){ray.origin.x + t * ray.direction.x, ray.origin.y + t * ray.direction.y, 0};
}

static void play(mane_world *world, mane_salon *salon, const mane_picture_def *screen,
                 const stroke *way) {
    mane_spray spray = mane_default_spray();
    spray.colors[0] = way->color;
    spray.opacity = 0.4f;
    for (int frame = 0; frame < FRAMES; frame++) {
        mane_ray from = finger(screen, way, frame), to = finger(screen, way, frame + 1);
        mane_brush brush = {touch(from), 0.06f, from.direction};
        if (way->tool == COMB)
            check(mane_salon_comb(salon, &brush, touch(to), &error));
        else if (way->tool == SCISSORS)
            check(mane_salon_snip(salon, &from, &to, &error));
        else if (way->tool == TONIC)
            check(mane_salon_grow(salon, &brush, 0.004f, &error));
        else if (way->tool == SPRAY)
            check(mane_salon_spray(salon, &brush, &spray, &error));
        else if (frame % 10 == 5)
            check(mane_salon_tap(salon, &brush, 0, NULL, &error));
        check(mane_world_step(world, 1.0 / 60, &error));
    }
    mane_salon_end_stroke(salon);
}

// ---- The picture. A game has its own art; here it is all ovals, each over the one before. ----

static mane_vec3 corners[OVALS * RIM], colors[OVALS * RIM];
static uint32_t indices[OVALS * RIM * 3], corner_count;

static void add_oval(mane_vec3 at, float width, float height, mane_vec3 color) {
    uint32_t first = corner_count, *index = indices + 3 * (size_t)first;
    for (uint32_t i = 0; i < RIM && first < OVALS * RIM; i++) {
        float angle = turn * (float)i / RIM;
        colors[corner_count] = color;
        corners[corner_count++] = (mane_vec3){
            at.x + width * cosf(angle), at.y + height * sinf(angle), at.z + 2e-6f * (float)first};
        *index++ = first;
        *index++ = first + i;
        *index++ = first + (i + 1) % RIM;
    }
}

static void add_face(void) {
    const mane_vec3 gold = {1, 0.58f, 0.08f}, pink = {1, 0.3f, 0.22f}, cream = {1, 0.91f, 0.72f},
                    brown = {0.05f, 0.015f, 0.005f}, white = {1, 1, 1};
    // Centimetres, and each is mirrored: ear, head, cheek, eye, chin, mouth, tongue, lip, nose.
    const struct {
        float x, y, width, height;
        mane_vec3 color;
    } parts[] = {{8.7f, 7.9f, 3.3f, 3.3f, gold}, {8.7f, 7.9f, 2, 2, pink},
                 {0, 0, 11.2f, 9.8f, gold},      {7.6f, -3, 1.8f, 1.2f, pink},
                 {4.5f, 1, 1.9f, 2.3f, brown},   {4.1f, 1.9f, 0.7f, 0.7f, white},
                 {0, -6, 3.3f, 2.8f, cream},     {0, -5.5f, 2.3f, 2.3f, brown},
                 {0, -6.9f, 1.3f, 0.8f, pink},   {2.2f, -3.7f, 2.7f, 2, cream},
                 {0, -2.1f, 1.7f, 1.2f, brown}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        for (int side = -1; side <= 1; side += 2)
            add_oval((mane_vec3){(float)side * parts[i].x / 100, parts[i].y / 100, 0},
                     parts[i].width / 100, parts[i].height / 100, parts[i].color);
}

static void draw(mane_salon *salon, mane_picture_def screen, uint8_t *pixels) {
    mane_accessory beads[8];
    uint32_t count;
    check(mane_salon_read_accessories(salon, NULL, beads, 8, &count, &error));
    add_face();
    for (uint32_t i = 0; i < count && i < 8; i++)
        add_oval((mane_vec3){beads[i].position.x, beads[i].position.y, 0.03f}, 0.012f, 0.012f,
                 (mane_vec3){1, 1, 1});
    mane_mesh mesh = mane_default_mesh();
    mesh.vertex_count = mesh.triangle_count = corner_count;
    mesh.positions = corners;
    mesh.colors = colors;
    mesh.indices = indices;
    mane_surface surface = mane_default_surface();
    surface.color = (mane_vec3){1, 1, 1};
    surface.unlit = true;

    mane_hair *hair = mane_salon_hair(salon);
    mane_strands posed = mane_strands_copy(mane_hair_strands(hair));
    static mane_vec3 points[LOCKS * 32];
    check(mane_hair_read_points(hair, NULL, points, sizeof *points, sizeof points / sizeof *points,
                                &error));
    posed.points = points;

    screen.meshes = &(mane_drawn_mesh){&mesh, &surface};
    screen.locks = &(mane_drawn_locks){.strands = &posed, .paint = mane_salon_lock_paint(salon)};
    screen.mesh_count = screen.lock_set_count = 1;
    mane_renderer *renderer;
    check(mane_renderer_create(NULL, &renderer, &error));
    check(mane_render(renderer, &screen, pixels, (size_t)4 * SIDE, &error));
    mane_renderer_destroy(renderer);
    printf("The lion wears %u beads\n", count);
}

int main(void) {
    mane_world *world;
    mane_body *body;
    check(mane_world_create(NULL, &world, &error));
    check(mane_body_create(world, NULL, &body, &error));
    mane_salon *salon = add_mane(body);
    mane_picture_def screen = mane_default_picture_def();
    screen.width = screen.height = SIDE;
    screen.camera = (mane_vec3){0, 0, 4};
    screen.target = (mane_vec3){0, 0, 0};
    screen.fov = 0.15f;
    screen.background = (mane_vec3){0.55f, 0.82f, 0.87f};

    const stroke strokes[] = {
        {COMB, {70, 230}, {70, 180}, {0, 0, 0}},
        {COMB, {410, 230}, {410, 180}, {0, 0, 0}},
        {SCISSORS, {60, 370}, {420, 370}, {0, 0, 0}},
        {TONIC, {150, 70}, {330, 70}, {0, 0, 0}},
        {SPRAY, {130, 85}, {350, 85}, {1, 0.15f, 0.4f}},
        {SPRAY, {95, 150}, {115, 340}, {0.05f, 0.55f, 0.9f}},
        {SPRAY, {385, 150}, {365, 340}, {0.4f, 0.15f, 0.9f}},
        {BEAD, {140, 110}, {340, 110}, {0, 0, 0}},
    };
    for (size_t i = 0; i < sizeof strokes / sizeof *strokes; i++)
        play(world, salon, &screen, &strokes[i]);

    static uint8_t pixels[SIDE * SIDE * 4];
    draw(salon, screen, pixels);
    mane_world_destroy(world);
    FILE *file = fopen("lion.pam", "wb");
    if (!file)
        return EXIT_FAILURE;
    bool written =
        fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                SIDE, SIDE) > 0 &&
        fwrite(pixels, sizeof pixels, 1, file) == 1;
    return fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
