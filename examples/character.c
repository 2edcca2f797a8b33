// Grows a bob on the mannequin, nods its head with a bone, and reads the hair back.
#include <mane/mane.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static mane_error error;

static void check(mane_status status) {
    if (status != MANE_OK) {
        printf("Mane failed: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Bone 0 is the shoulders and bone 1 the head. A game has these weights from its own model.
static mane_body *add_body(mane_world *world, const mane_mesh *mesh) {
    mane_influence *influences = calloc(mesh->vertex_count, sizeof *influences);
    for (uint32_t i = 0; influences && i < mesh->vertex_count; i++) {
        float head = fminf(fmaxf((mesh->positions[i].y - 1.36f) / 0.06f, 0), 1);
        influences[i] = (mane_influence){{0, 1}, {1 - head, head}};
    }
    mane_body_def def = mane_default_body_def();
    def.mesh = mesh;
    def.influences = influences;
    def.bone_count = 2;
    mane_body *body;
    check(mane_body_create(world, &def, &body, &error));
    free(influences);
    return body;
}

static mane_hair *add_hair(mane_body *body, const mane_mesh *mesh) {
    mane_grow_def grow = mane_default_grow_def();
    mane_hair_def def = mane_default_hair_def();
    check(mane_style_apply(MANE_STYLE_BOB, mesh, &grow, &def, NULL, &error));
    grow.count = 1000;
    mane_groom *groom;
    check(mane_groom_grow(mesh, &grow, &groom, &error));
    def.strands = mane_groom_strands(groom);
    def.guides = 200;
    mane_hair *hair;
    check(mane_hair_create(body, &def, &hair, &error));
    mane_groom_destroy(groom);
    return hair;
}

// A turn about X through the neck.
static mane_affine nod(float angle) {
    float c = cosf(angle), s = sinf(angle), neck = 1.42f;
    return (mane_affine){{1, 0, 0}, {0, c, s}, {0, -s, c}, {0, neck - c * neck, -s * neck}};
}

int main(void) {
    mane_mannequin *mannequin;
    mane_world *world;
    check(mane_mannequin_create(NULL, &mannequin, &error));
    check(mane_world_create(NULL, &world, &error));
    mane_body *body = add_body(world, mane_mannequin_mesh(mannequin));
    mane_hair *hair = add_hair(body, mane_mannequin_mesh(mannequin));

    for (int frame = 0; frame <= 20; frame++) {
        mane_affine bones[] = {nod(0), nod(0.02f * (float)frame)};
        check(mane_body_set_bones(body, bones, 2, &error));
        check(mane_world_step(world, 1.0 / 60, &error));
    }
    const mane_strands *groomed = mane_hair_strands(hair);
    size_t count = groomed->offsets[groomed->count];
    mane_vec3 *points = malloc(count * sizeof *points);
    if (!points)
        return 1;
    check(mane_hair_read_points(hair, NULL, points, sizeof *points, count, &error));
    printf("The first root came forward %.0f cm\n", 100 * (points[0].z - groomed->points[0].z));
    free(points);
    mane_world_destroy(world);
    mane_mannequin_destroy(mannequin);
}
