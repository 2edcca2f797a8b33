// Eight 3×3 matrices at once: general (`wmat`), symmetric (`wsym`) and factored (`wldl`).
#ifndef MN_WIDE_MATRIX_H
#define MN_WIDE_MATRIX_H

#include "base/wide_vector.h"

// By columns.
typedef struct wmat {
    wv x, y, z;
} wmat;

typedef struct wsym {
    wf xx, yy, zz, xy, xz, yz;
} wsym;

// The entries below the diagonal of a lower triangle, which has ones on it.
typedef struct wlower {
    wf yx, zx, zy;
} wlower;

// L d Lᵀ, with the inverse of the diagonal d.
typedef struct wldl {
    wlower L;
    wv inverse;
} wldl;

WIDE wmat wmat_identity(void) {
    return (wmat){wv_splat(v3(1, 0, 0)), wv_splat(v3(0, 1, 0)), wv_splat(v3(0, 0, 1))};
}

WIDE wmat wmat_add(wmat a, wmat b) {
    return (wmat){wv_add(a.x, b.x), wv_add(a.y, b.y), wv_add(a.z, b.z)};
}

WIDE wmat wmat_transpose(wmat m) {
    return (wmat){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

WIDE wv wmat_apply(wmat m, wv a) {
    return wv_step(wv_step(wv_scale(m.x, a.x), m.y, a.y), m.z, a.z);
}

WIDE wmat wmat_mul(wmat a, wmat b) {
    return (wmat){wmat_apply(a, b.x), wmat_apply(a, b.y), wmat_apply(a, b.z)};
}

// aᵀ b
WIDE wmat wmat_inner(wmat a, wmat b) { return wmat_mul(wmat_transpose(a), b); }

WIDE wmat wmat_scale_rows(wmat m, wv by) {
    return (wmat){wv_mul(m.x, by), wv_mul(m.y, by), wv_mul(m.z, by)};
}

// [e]× m
WIDE wmat wmat_cross(wv e, wmat m) {
    return (wmat){wv_cross(e, m.x), wv_cross(e, m.y), wv_cross(e, m.z)};
}

// The rotation that a matrix stands for. Each candidate is the answer times one of its own parts,
// and the largest is the best.
WIDE_SHARED wq wq_of(wmat m) {
    wf xy = wf_add(m.x.y, m.y.x), xz = wf_add(m.x.z, m.z.x), yz = wf_add(m.y.z, m.z.y);
    wv skew = {wf_sub(m.y.z, m.z.y), wf_sub(m.z.x, m.x.z), wf_sub(m.x.y, m.y.x)};
    wf trace = wf_add(wf_add(m.x.x, m.y.y), m.z.z), rest = wf_sub(wf_one(), trace);
    wq by_w = {skew, wf_offset(trace, 1)};
    wq by_x = {{wf_step(rest, m.x.x, wf_splat(2)), xy, xz}, skew.x};
    wq by_y = {{xy, wf_step(rest, m.y.y, wf_splat(2)), yz}, skew.y};
    wq by_z = {{xz, yz, wf_step(rest, m.z.z, wf_splat(2))}, skew.z};
    wm wx_wins = wf_less(wf_max(by_y.v.y, by_z.v.z), wf_max(by_w.w, by_x.v.x));
    return wq_unit(wq_select(wx_wins, wq_select(wf_less(by_w.w, by_x.v.x), by_x, by_w),
                             wq_select(wf_less(by_y.v.y, by_z.v.z), by_z, by_y)));
}

WIDE wmat wsym_full(wsym s) {
    return (wmat){{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}

// For a matrix known to be symmetric: the compiler then drops the work on its other half.
WIDE wsym wsym_of(wmat m) { return (wsym){m.x.x, m.y.y, m.z.z, m.y.x, m.z.x, m.z.y}; }

WIDE wf wsym_trace(wsym s) { return wf_add(wf_add(s.xx, s.yy), s.zz); }
WIDE wv wsym_apply(wsym s, wv a) { return wmat_apply(wsym_full(s), a); }
WIDE wsym wsym_add(wsym a, wsym b) { return wsym_of(wmat_add(wsym_full(a), wsym_full(b))); }

WIDE wsym wsym_sub(wsym a, wsym b) {
    return (wsym){wf_sub(a.xx, b.xx), wf_sub(a.yy, b.yy), wf_sub(a.zz, b.zz),
                  wf_sub(a.xy, b.xy), wf_sub(a.xz, b.xz), wf_sub(a.yz, b.yz)};
}

// The matrix that is worth `along` in the direction t, and `across` at right angles to it.
WIDE wsym wsym_axial(wv t, wf along, wf across) {
    wv u = wv_scale(t, wf_sub(along, across));
    return (wsym){wf_step(across, u.x, t.x), wf_step(across, u.y, t.y), wf_step(across, u.z, t.z),
                  wf_mul(u.x, t.y),          wf_mul(u.x, t.z),          wf_mul(u.y, t.z)};
}

// Factors a positive definite matrix. Unlike cofactors, this survives stiffnesses a million apart;
// a pivot that rounding has all but cancelled is held at the size of that rounding.
WIDE wldl wsym_factor(wsym s) {
    wldl f;
    f.inverse.x = wf_inverse(wf_max(s.xx, wf_splat(1e-30f)));
    f.L.yx = wf_mul(s.xy, f.inverse.x);
    f.L.zx = wf_mul(s.xz, f.inverse.x);
    wf noise = wf_scale(wsym_trace(s), 1e-6f);
    wf yz = wf_back(s.yz, f.L.yx, s.xz);
    f.inverse.y = wf_inverse(wf_max(wf_back(s.yy, f.L.yx, s.xy), noise));
    f.L.zy = wf_mul(yz, f.inverse.y);
    f.inverse.z = wf_inverse(wf_max(wf_back(wf_back(s.zz, f.L.zx, s.xz), f.L.zy, yz), noise));
    return f;
}

// L⁻¹ b
WIDE wv wlower_forward(wlower L, wv b) {
    wf y = wf_back(b.y, L.yx, b.x);
    return (wv){b.x, y, wf_back(wf_back(b.z, L.zx, b.x), L.zy, y)};
}

// L⁻ᵀ b
WIDE wv wlower_backward(wlower L, wv b) {
    wf y = wf_back(b.y, L.zy, b.z);
    return (wv){wf_back(wf_back(b.x, L.zx, b.z), L.yx, y), y, b.z};
}

WIDE wmat wlower_forward_all(wlower L, wmat b) {
    return (wmat){wlower_forward(L, b.x), wlower_forward(L, b.y), wlower_forward(L, b.z)};
}

WIDE wv wldl_solve(wldl f, wv b) {
    return wlower_backward(f.L, wv_mul(wlower_forward(f.L, b), f.inverse));
}

#endif
