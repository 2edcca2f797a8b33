// Has Alembic's own library write the files that test_alembic_files.c reads, into a folder.
#include <Alembic/AbcCoreOgawa/All.h>
#include <Alembic/AbcGeom/All.h>

using namespace Alembic::AbcGeom;
using Counts = std::vector<int32_t>;

static std::string folder;

static OArchive create(const std::string &name) {
    return OArchive(Alembic::AbcCoreOgawa::WriteArchive(), folder + "/" + name + ".abc");
}

static TimeSamplingPtr every(double step, double start) {
    return std::make_shared<TimeSampling>(step, start);
}

// Point i of curve c is at (x, -i, c), and is (i + 1) / 64 wide.
static void add_sample(OCurves &curves, const Counts &counts, float x, CurveType type = kLinear,
                       BasisType basis = kNoBasis, const std::vector<float> &knots = {}) {
    std::vector<V3f> points;
    std::vector<float> widths;
    for (size_t c = 0; c < counts.size(); c++)
        for (int32_t i = 0; i < counts[c]; i++) {
            points.emplace_back(x, -i, c);
            widths.push_back((i + 1) / 64.0f);
        }
    // Alembic takes a null array for "as before", so an empty one needs an address.
    Counts kept = counts;
    kept.reserve(1);
    points.reserve(1);
    widths.reserve(1);
    OCurvesSchema::Sample sample(P3fArraySample(points.data(), points.size()),
                                 Int32ArraySample(kept.data(), kept.size()), type, kNonPeriodic,
                                 {FloatArraySample(widths.data(), widths.size()), kVertexScope});
    sample.setBasis(basis);
    if (!knots.empty())
        sample.setKnots(knots);
    curves.getSchema().set(sample);
}

// Sample i has its curves at x = i.
static void animate(OObject parent, const char *name, TimeSamplingPtr times,
                    const std::vector<Counts> &samples) {
    OCurves curves(parent, name, times);
    for (size_t i = 0; i < samples.size(); i++)
        add_sample(curves, samples[i], i);
}

static void write_animation(const char *name, TimeSamplingPtr times,
                            const std::vector<Counts> &samples) {
    animate(create(name).getTop(), "hair", times, samples);
}

static void write_kinds() {
    OArchive archive = create("kinds");
    auto add = [&](const char *name, CurveType type, BasisType basis, std::vector<float> knots) {
        OCurves curves(archive.getTop(), name);
        add_sample(curves, {4}, 0, type, basis, knots);
    };
    add("any_order", kVariableOrder, kNoBasis, {});
    add("any_order_catmull_rom", kVariableOrder, kCatmullromBasis, {});
    add("bezier", kCubic, kBezierBasis, {});
    add("catmull_rom", kCubic, kCatmullromBasis, {});
    add("b_spline", kCubic, kBsplineBasis, {0, 0, 0, 0, 1, 1, 1, 1});
}

static void write_transforms() {
    OArchive archive = create("transforms");
    OXform outer(archive.getTop(), "outer", every(1, 0)), inner(outer, "inner");
    for (double x : {10, 20}) {
        XformSample move;
        move.setTranslation({x, 0, 0});
        outer.getSchema().set(move);
    }
    XformSample turn, alone;
    turn.addOp(XformOp(kRotateOperation), {0, 0, 1}, 90);
    turn.addOp(XformOp(kScaleOperation), {2, 2, 2});
    inner.getSchema().set(turn);
    OCurves curves(inner, "shape");
    add_sample(curves, {2}, 1);

    OXform loose(outer, "loose");
    alone.setInheritsXforms(false);
    alone.addOp(XformOp(kRotateXOperation), 90.0);
    loose.getSchema().set(alone);
    loose.addChildInstance(curves, "copy");
}

static void write_two_clocks() {
    OArchive archive = create("two_clocks");
    animate(archive.getTop(), "early", every(1, 0), {{2}, {2}, {2}});
    animate(archive.getTop(), "late", every(1, 2), {{2}, {}, {2}});
}

static void write_empty_spline() {
    OArchive archive = create("empty_spline");
    OCurves curves(archive.getTop(), "hair", every(1, 0));
    add_sample(curves, {4}, 0, kCubic, kBsplineBasis, {0, 0, 0, 0, 1, 1, 1, 1});
    add_sample(curves, {}, 1, kCubic, kBsplineBasis);
}

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    folder = arguments[1];
    const Counts two = {3, 2};
    const TimeSamplingType acyclic(TimeSamplingType::kAcyclic), cyclic(2, 1);
    write_kinds();
    write_transforms();
    write_two_clocks();
    write_empty_spline();
    write_animation("frame_1001", every(1 / 24.0, 1001 / 24.0), {two, two, two});
    write_animation("acyclic",
                    std::make_shared<TimeSampling>(acyclic, std::vector{1., 1.25, 3., 4.}),
                    {two, two, two, two});
    write_animation("cyclic", std::make_shared<TimeSampling>(cyclic, std::vector{1., 1.25}),
                    {two, two, two, two});
    write_animation("empty", every(1, 0), {{}, {}, two, {}, two, {}});
    write_animation("topology", every(1, 0), {two, {2, 3}, {2, 2, 4}});
}
