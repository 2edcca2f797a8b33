#include "solver/coarse.h"

#include "solver/link_wide.h"

// How soon the joints inside a piece go back to their rest, 1/s.
static const float straightening = 5;

// The orientation of a run's chord, with the twist of its first segment.
static wq along_chord(const wq *first, const wv *chord) {
    wv t = wq_z_axis(*first);
    wv to = wv_select(wf_less(wf_zero(), wv_dot(*chord, *chord)), wv_unit(*chord), t);
    return wq_unit(wq_mul(wq_swing(t, to), *first));
}

static wq joined(const wq *parent, const wq *rest) { return wq_unit(wq_mul(*parent, *rest)); }

// Where the pieces so far have left off.
typedef struct merging {
    wq groomed, piece; // the orientations at rest of the last segment and of its piece
    wf give;           // of the joints inside that piece
} merging;

// A piece takes the mean of its segments' hold. Its joint gives as much as those that it stands
// for, and each segment's mass goes to its two ends.
static void merge(merging *way, const mn_link *links, const mn_segment *segments, uint32_t count,
                  mn_link *link, mn_segment *segment, wf *near_mass) {
    wv chord = wv_zero(), groomed_chord = chord, hold = chord;
    wf arc = wf_zero(), mass = arc, moment = arc, give = arc;
    wq first = way->groomed;
    for (uint32_t i = 0; i < count; i++) {
        wf length = links[i].length;
        way->groomed = joined(&way->groomed, &links[i].rest);
        if (i)
            give =
                wf_add(give, wf_where(wf_less(wf_zero(), length), wf_inverse(links[i].stiffness)));
        else
            first = way->groomed;
        groomed_chord = wv_step(groomed_chord, wq_z_axis(way->groomed), length);
        chord = wv_step(chord, wq_z_axis(segments[i].orientation), length);
        hold = wv_step(hold, links[i].hold, length);
        arc = wf_add(arc, length);
        mass = wf_add(mass, links[i].mass);
        moment = wf_step(moment, links[i].mass, arc);
    }
    wf per_arc = wf_inverse(wf_max(arc, wf_splat(1e-30f)));
    wq groomed = along_chord(&first, &groomed_chord);
    *link = (mn_link){
        .rest = joint_from(way->piece, groomed),
        .hold = wv_scale(hold, per_arc),
        .length = wv_length(chord),
        .mass = wf_mul(moment, per_arc),
        .stiffness = wf_inverse(
            wf_step(wf_inverse(links->stiffness), wf_add(way->give, give), wf_splat(0.5f))),
        .chase = wf_mul(links->chase, wf_mul(links->length, per_arc)),
    };
    *near_mass = wf_add(*near_mass, wf_sub(mass, link->mass));
    *segment = segments[count - 1];
    segment->orientation = along_chord(&segments->orientation, &chord);
    way->piece = groomed;
    way->give = give;
}

void MN_WIDE(mn_coarsen)(mn_sweep *sweep, uint32_t merged, uint32_t span, mn_coarse *coarse,
                         void *scratch) {
    mn_batch *batch = sweep->batch;
    uint32_t count = batch->segment_count, tied = u_min(batch->tied_count, count),
             loose = count - tied;
    uint32_t pieces = u_max((loose + merged - 1) / merged, u_min(loose, FEWEST_MERGED));
    mn_link *links = scratch;
    mn_segment *segments = (mn_segment *)(links + count);
    mn_water_load *water_loads = (mn_water_load *)(segments + count);
    *coarse = (mn_coarse){
        batch, sweep->links, sweep->segments, count, (mn_piece *)(water_loads + count), 0};
    merging way = {{wv_zero(), wf_one()}, {wv_zero(), wf_one()}, wf_zero()};
    wf root_mass = wf_zero();
    for (uint32_t p = 0, start = 0; p < tied + pieces; p++) {
        uint32_t end =
            p < tied ? p + 1 : tied + (uint32_t)((uint64_t)(p + 1 - tied) * loose / pieces);
        merge(&way, coarse->links + start, coarse->segments + start, end - start, &links[p],
              &segments[p], p ? &links[p - 1].mass : &root_mass);
        links[p].hold = wv_scale(links[p].hold, wf_splat((float)(span * span)));
        if (sweep->water_loads)
            water_loads[p] = sweep->water_loads[end - 1];
        coarse->pieces[p] = (mn_piece){way.piece, end};
        start = end;
    }
    batch->segment_count = tied + pieces;
    sweep->links = sweep->groomed_links = links;
    sweep->segments = segments;
    sweep->water_loads = sweep->water_loads ? water_loads : NULL;
    sweep->segments_ahead = 0;
}

void MN_WIDE(mn_refine)(const mn_sweep *sweep, const mn_coarse *coarse) {
    mn_batch *batch = coarse->batch;
    uint32_t pieces = batch->segment_count;
    batch->segment_count = coarse->count;
    wf eased = wf_splat(f_min(straightening * sweep->conditions->seconds, 1));
    wq groomed = {wv_zero(), wf_one()};
    wv near = wv_affine_point(&sweep->conditions->carry, batch->root);
    for (uint32_t p = 0, i = 0; p < pieces; p++) {
        const mn_segment *piece = &sweep->segments[p];
        wq turn = wq_over(piece->orientation, piece->previous);
        wq from_rest = wq_over(piece->orientation, coarse->pieces[p].groomed);
        for (uint32_t end = coarse->pieces[p].end; i < end; i++) {
            mn_segment *segment = &coarse->segments[i];
            groomed = joined(&groomed, &coarse->links[i].rest);
            wq previous = segment->orientation, q = joined(&turn, &previous),
               rest = joined(&from_rest, &groomed);
            wf toward = wf_select(wf_less(wq_dot(q, rest), wf_zero()), wf_neg(eased), eased);
            q = wq_scale(q, wf_sub(wf_one(), eased));
            wf density = segment->density;
            previous = coarse->unshown > 0 ? wq_unit(orientation_at(segment, 1 - coarse->unshown))
                                           : previous;
            *segment = *piece;
            segment->density = density;
            segment->previous = previous;
            segment->orientation =
                wq_unit((wq){wv_step(q.v, rest.v, toward), wf_step(q.w, rest.w, toward)});
            segment->velocity = near =
                wv_lerp(near, piece->velocity, wf_splat(1 / (float)(end - i)));
        }
    }
    for (uint32_t p = pieces, i = coarse->count; sweep->water_loads && i-- > 0;) {
        p -= p > 1 && i < coarse->pieces[p - 2].end;
        sweep->airings[i] = sweep->airings[p - 1];
    }
}
