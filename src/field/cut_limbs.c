// Cutting a mesh's samples into limbs by their bones' weights, and fitting each limb's map.
//
// The limb whose weights differ most over the widest area is split in two by k-means (Lloyd, 1982),
// until all are nearly of one weight, or small. Skinning is linear in the bones, and so is a fit by
// least squares: all of the fit but a sum over the limb's bones is done here, once.
#include "field/limbs.h"

#include "base/digest.h"
#include "base/heaviest.h"
#include "base/memory.h"

// A limb is left whole if the sum of its samples' squared differences in weight, times its mean
// squared radius as a share of the mesh's area, is less than this much for each of the mesh's.
static const float tolerance = 2.4e-6f;
// Across a flat limb the fit has nothing to go by. It is held to the mean of the bones, as if each
// sample had this much squared thickness, in cells.
static const float thickness = 0.3f;

typedef struct cutting {
    mn_limbs *limbs;
    const mn_grid *grid;
    const mane_mesh *mesh;
    mane_influence *weights; // per sample
    float *means[2];         // per bone
    double (*sums)[4][4];    // per bone
} cutting;

uint64_t mn_influences_digest(const mane_influence *influences, uint32_t vertex_count,
                              uint32_t bone_count) {
    return digest_bytes(DIGEST_START + bone_count, influences, vertex_count * sizeof *influences);
}

static void take_influences(mn_limbs *limbs, const mane_mesh *mesh) {
    for (uint32_t i = 0; i < limbs->bone_count; i++)
        limbs->spheres[i].radius = -1;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float *weights = limbs->influences[i].weights;
        float total = weights[0] + weights[1] + weights[2] + weights[3];
        for (int k = 0; k < 4; k++) {
            weights[k] /= total;
            if (!(weights[k] > 0)) {
                limbs->influences[i].bones[k] = 0;
                continue;
            }
            // Ritter's (1990) sphere, which grows just enough to take in each point.
            mn_bone_sphere *own = &limbs->spheres[limbs->influences[i].bones[k]];
            vec3 p = mesh->positions[i];
            float distance = v3_distance(p, own->center), growth = (distance - own->radius) / 2;
            if (own->radius < 0)
                *own = (mn_bone_sphere){p, 0, i};
            else if (growth > 0)
                *own = (mn_bone_sphere){v3_lerp(own->center, p, growth / distance),
                                        own->radius + growth, own->vertex};
        }
    }
}

// One of the twelve pulls on a sample: a bone's on a corner of its triangle.
typedef struct pull {
    uint32_t bone;
    float weight;
    vec3 corner;
} pull;

static pull pull_on(const cutting *c, uint32_t sample, uint32_t index) {
    mn_site site = c->grid->sites[sample];
    uint32_t vertex = c->mesh->indices[3 * (size_t)site.triangle + index / 4];
    const mane_influence *influence = &c->limbs->influences[vertex];
    const float shares[] = {1 - site.u - site.v, site.u, site.v};
    return (pull){influence->bones[index % 4], shares[index / 4] * influence->weights[index % 4],
                  c->mesh->positions[vertex]};
}

// Averages the weights of some samples, and returns the squared length of that mean.
static float mean_of(const cutting *c, uint32_t first, uint32_t end, float *mean) {
    memset(mean, 0, c->limbs->bone_count * sizeof *mean);
    for (uint32_t i = first; i < end; i++)
        for (int k = 0; k < 4; k++) {
            const mane_influence *own = &c->weights[c->limbs->order[i]];
            mean[own->bones[k]] += own->weights[k];
        }
    float squared = 0;
    for (uint32_t i = 0; i < c->limbs->bone_count; i++) {
        mean[i] /= (float)(end - first);
        squared += mean[i] * mean[i];
    }
    return squared;
}

// Returns how much a limb needs splitting, and sets the bone whose weight varies most over it.
static float unevenness(const cutting *c, const mn_limb *limb, uint32_t *bone) {
    float *mean = c->means[0], *spread = c->means[1], total = 0, squared = 0;
    float count = (float)(limb->end_sample - limb->first_sample);
    mean_of(c, limb->first_sample, limb->end_sample, mean);
    memset(spread, 0, c->limbs->bone_count * sizeof *spread);
    vec3 first = c->grid->samples[c->limbs->order[limb->first_sample]].position, sum = {0};
    for (uint32_t i = limb->first_sample; i < limb->end_sample; i++) {
        const mane_influence *own = &c->weights[c->limbs->order[i]];
        for (int k = 0; k < 4; k++)
            spread[own->bones[k]] += own->weights[k] * (own->weights[k] - mean[own->bones[k]]);
        vec3 away = v3_sub(c->grid->samples[c->limbs->order[i]].position, first);
        sum = v3_step(sum, away, 1 / count);
        squared += v3_dot(away, away) / count;
    }
    *bone = 0;
    for (uint32_t i = 0; i < c->limbs->bone_count; i++) {
        total += spread[i];
        *bone = spread[i] > spread[*bone] ? i : *bone;
    }
    return total * (squared - v3_dot(sum, sum));
}

// Puts first the samples whose weights have more than `least` along `way`, and returns their end.
static uint32_t part(const cutting *c, const mn_limb *limb, const float *way, float least) {
    uint32_t *order = c->limbs->order, end = limb->first_sample;
    for (uint32_t i = end; i < limb->end_sample; i++) {
        uint32_t sample = order[i];
        float along = 0;
        for (int k = 0; k < 4; k++)
            along += c->weights[sample].weights[k] * way[c->weights[sample].bones[k]];
        if (along > least) {
            order[i] = order[end];
            order[end++] = sample;
        }
    }
    return end;
}

// Returns where the second half starts, or 0 if there is none.
static uint32_t split(const cutting *c, const mn_limb *limb, uint32_t bone) {
    float *way = c->means[0], *other = c->means[1];
    mean_of(c, limb->first_sample, limb->end_sample, other);
    memset(way, 0, c->limbs->bone_count * sizeof *way);
    way[bone] = 1;
    float least = other[bone];
    for (int round = 0;; round++) {
        uint32_t middle = part(c, limb, way, least);
        if (middle == limb->first_sample || middle == limb->end_sample)
            return 0;
        if (round == 3)
            return middle;
        least = (mean_of(c, limb->first_sample, middle, way) -
                 mean_of(c, middle, limb->end_sample, other)) /
                2;
        for (uint32_t i = 0; i < c->limbs->bone_count; i++)
            way[i] -= other[i];
    }
}

static void cut(const cutting *c) {
    mn_limbs *limbs = c->limbs;
    float needs[MOST_LIMBS], samples = (float)c->grid->sample_count;
    float least = tolerance * samples * samples * c->grid->spacing * c->grid->spacing;
    uint32_t bones[MOST_LIMBS];
    limbs->all[0].end_sample = c->grid->sample_count;
    limbs->count = c->grid->sample_count > 0;
    for (uint32_t worst = 0; limbs->count && limbs->count < MOST_LIMBS;) {
        uint32_t newest = limbs->count - 1;
        needs[worst] = unevenness(c, &limbs->all[worst], &bones[worst]);
        needs[newest] = unevenness(c, &limbs->all[newest], &bones[newest]);
        for (uint32_t i = 0; i < limbs->count; i++)
            worst = needs[i] > needs[worst] ? i : worst;
        mn_limb *limb = &limbs->all[worst];
        uint32_t middle = needs[worst] > least ? split(c, limb, bones[worst]) : 0;
        if (!middle)
            return;
        limbs->all[limbs->count++] = (mn_limb){.first_sample = middle, limb->end_sample};
        limb->end_sample = middle;
    }
}

static bool lay_limb(const cutting *c, mn_limb *limb, const mane_allocator *allocator) {
    float cell = c->grid->lattice.cell;
    box bounds = box_empty();
    for (uint32_t i = limb->first_sample; i < limb->end_sample; i++) {
        const mn_sample *sample = &c->grid->samples[c->limbs->order[i]];
        bounds = box_with(box_with(bounds, sample->position),
                          v3_step(sample->position, sample->normal, -LIMB_DEPTH * cell));
    }
    mn_lattice *lattice = &limb->lattice;
    *lattice = lattice_over(bounds, cell, LIMB_MARGIN);
    lattice->nx |= 1, lattice->ny |= 1, lattice->nz |= 1;
    vec3 middle = v3_scale(lattice_last(lattice), 0.5f);
    limb->solid = (box){v3_sub(lattice_place(lattice, bounds.low), middle),
                        v3_sub(lattice_place(lattice, bounds.high), middle)};
    mn_lattice rough = halved(lattice);
    limb->planes = MN_NEW(allocator, int32_t, lattice_nodes(lattice) + lattice_nodes(&rough));
    for (uint32_t i = 0; i < WITNESSES; i++) {
        uint32_t count = limb->end_sample - limb->first_sample;
        uint32_t own = c->limbs->order[limb->first_sample + (2 * i + 1) * count / (2 * WITNESSES)];
        const mn_sample *sample = &c->grid->samples[own];
        limb->witnesses[i] = (mn_witness){sample->position, sample->normal, c->weights[own]};
    }
    return limb->planes;
}

// Adds up, for each bone, what it pulls times where the sample lies from the limb's mean. Returns
// the inverse of the places' own spread, and in its origin how far the grid's middle is from that
// mean.
static affine sum_pulls(const cutting *c, const mn_limb *limb) {
    const mn_lattice *lattice = &limb->lattice;
    float count = (float)(limb->end_sample - limb->first_sample), ridge = thickness * count;
    affine spread = affine_from(v3_splat(ridge), q_identity(), v3_splat(0));
    double mean[3] = {0};
    memset(c->sums, 0, c->limbs->bone_count * sizeof *c->sums);
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = limb->first_sample; i < limb->end_sample; i++) {
            vec3 p = lattice_place(lattice, c->grid->samples[c->limbs->order[i]].position);
            if (!pass) {
                mean[0] += p.x / (double)count, mean[1] += p.y / (double)count;
                mean[2] += p.z / (double)count;
                continue;
            }
            const double place[] = {p.x - mean[0], p.y - mean[1], p.z - mean[2], 1};
            p = v3((float)place[0], (float)place[1], (float)place[2]);
            spread = (affine){v3_step(spread.x, p, p.x), v3_step(spread.y, p, p.y),
                              v3_step(spread.z, p, p.z), spread.origin};
            for (uint32_t k = 0; k < 12; k++) {
                pull own = pull_on(c, c->limbs->order[i], k);
                const double pulled[] = {own.corner.x, own.corner.y, own.corner.z, 1};
                for (int n = 0; own.weight != 0 && n < 16; n++)
                    c->sums[own.bone][n / 4][n % 4] += own.weight * pulled[n / 4] * place[n % 4];
            }
        }
    affine inverse = affine_inverse(&spread);
    inverse.origin = v3_sub(v3_scale(lattice_last(lattice), 0.5f),
                            v3((float)mean[0], (float)mean[1], (float)mean[2]));
    return inverse;
}

static bool fit_limb(const cutting *c, mn_limb *limb, const mane_allocator *allocator) {
    affine spread = sum_pulls(c, limb);
    for (uint32_t i = 0; i < c->limbs->bone_count; i++)
        limb->term_count += c->sums[i][3][3] != 0;
    mn_limb_term *term = limb->terms = MN_NEW(allocator, mn_limb_term, limb->term_count);
    for (uint32_t i = 0; term && i < c->limbs->bone_count; i++) {
        double(*sums)[4] = c->sums[i];
        if (sums[3][3] == 0)
            continue;
        float rows[4][4];
        for (int k = 0; k < 4; k++) {
            if (k < 3)
                sums[k][k] += thickness * sums[3][3] * limb->lattice.cell;
            vec3 slope =
                affine_vector(&spread, v3((float)sums[k][0], (float)sums[k][1], (float)sums[k][2]));
            rows[0][k] = slope.x, rows[1][k] = slope.y, rows[2][k] = slope.z;
            rows[3][k] = (float)(sums[k][3] / (limb->end_sample - limb->first_sample)) +
                         v3_dot(slope, spread.origin);
        }
        term->bone = i;
        for (int k = 0; k < 4; k++) {
            memcpy((char *)&term->point + k * sizeof(vec3), rows[k], sizeof(vec3));
            term->weight[k] = rows[k][3];
        }
        term++;
    }
    return limb->terms;
}

static bool cut_and_fit(const cutting *c, const mane_allocator *allocator) {
    take_influences(c->limbs, c->mesh);
    for (uint32_t i = 0; i < c->grid->sample_count; i++) {
        mn_heaviest blend = {0};
        for (uint32_t k = 0; k < 12; k++) {
            pull own = pull_on(c, i, k);
            mn_heaviest_add(&blend, own.bone, own.weight);
        }
        c->weights[i] = mn_heaviest_influence(&blend);
        c->limbs->order[i] = i;
    }
    cut(c);
    for (mn_limb *limb = c->limbs->all; limb < c->limbs->all + c->limbs->count; limb++)
        if (!lay_limb(c, limb, allocator) || !fit_limb(c, limb, allocator))
            return false;
    return true;
}

bool mn_cut_limbs(mn_field *field, const mane_body_def *def, const mane_allocator *allocator) {
    mn_limbs *limbs = field->limbs = MN_NEW(allocator, mn_limbs, 1);
    if (!limbs)
        return false;
    const mn_grid *grid = &field->grids[FINE];
    uint32_t bones = limbs->bone_count = def->bone_count, vertices = def->mesh->vertex_count;
    limbs->digest = mn_influences_digest(def->influences, vertices, bones);
    limbs->influences = mn_duplicate(allocator, def->influences, vertices, sizeof(mane_influence));
    limbs->spheres = MN_NEW(allocator, mn_bone_sphere, bones);
    limbs->order = MN_NEW(allocator, uint32_t, grid->sample_count);
    cutting c = {limbs,
                 grid,
                 def->mesh,
                 MN_NEW(allocator, mane_influence, grid->sample_count),
                 {MN_NEW(allocator, float, bones), MN_NEW(allocator, float, bones)},
                 mn_allocate(allocator, bones, sizeof *c.sums)};
    bool made = limbs->influences && limbs->spheres && limbs->order && c.weights && c.means[0] &&
                c.means[1] && c.sums && cut_and_fit(&c, allocator);
    const void *arrays[] = {c.weights, c.means[0], c.means[1], c.sums};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
    return made;
}

void mn_limbs_release(mn_limbs *limbs, const mane_allocator *allocator) {
    if (!limbs)
        return;
    for (uint32_t i = 0; i < limbs->count; i++) {
        mn_release(allocator, limbs->all[i].planes);
        mn_release(allocator, limbs->all[i].terms);
    }
    const void *arrays[] = {limbs->influences, limbs->spheres, limbs->order, limbs};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}
