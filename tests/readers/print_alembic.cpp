// Prints as JSON what Alembic's own library finds in a file: for each curves object, its samples.
#include <Alembic/AbcCoreOgawa/All.h>
#include <Alembic/AbcGeom/All.h>
#include <iomanip>
#include <iostream>

using namespace Alembic::AbcGeom;

template <class Number> static void print(const char *key, const Number *numbers, size_t count) {
    std::cout << ", \"" << key << "\": [";
    for (size_t i = 0; i < count; i++)
        std::cout << (i ? ", " : "") << numbers[i];
    std::cout << "]";
}

template <class Number, class Array> static void print_array(const char *key, const Array &array) {
    print(key, static_cast<const Number *>(array->getData()),
          array->size() * array->getDataType().getExtent());
}

template <class Number, class Parameter>
static void print_parameter(ICompoundProperty parent, const char *name, index_t sample) {
    if (parent && parent.getPropertyHeader(name))
        print_array<Number>(name, Parameter(parent, name).getExpandedValue(sample).getVals());
}

static void print_sample(const ICurvesSchema &curves, index_t index) {
    ICurvesSchema::Sample sample = curves.getValue(index);
    Box3d bounds = sample.getSelfBounds();
    std::cout << "{\"time\": " << curves.getTimeSampling()->getSampleTime(index)
              << ", \"is_linear\": " << (sample.getType() == kLinear)
              << ", \"widths_are_per_point\": "
              << (curves.getWidthsParam().getScope() == kVertexScope);
    print("low", bounds.min.getValue(), 3);
    print("high", bounds.max.getValue(), 3);
    print_array<int32_t>("counts", sample.getCurvesNumVertices());
    print_array<float>("points", sample.getPositions());
    print_parameter<float, IFloatGeomParam>(curves, "width", index);
    ICompoundProperty others = curves.getArbGeomParams();
    print_parameter<float, IFloatGeomParam>(others, "opacity", index);
    print_parameter<float, IC3fGeomParam>(others, "groom_color", index);
    print_parameter<float, IV2fGeomParam>(others, "groom_root_uv", index);
    print_parameter<int32_t, IInt32GeomParam>(others, "groom_id", index);
    std::cout << "}";
}

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    IObject top = IArchive(Alembic::AbcCoreOgawa::ReadArchive(), arguments[1]).getTop();
    std::cout << std::setprecision(17) << "{";
    for (size_t i = 0; i < top.getNumChildren(); i++) {
        IXform transform(top.getChild(i), kWrapExisting);
        if (transform.getSchema().getValue().getMatrix() != M44d())
            return 1;
        ICurves curves(transform.getChild(0), kWrapExisting);
        std::cout << (i ? ", " : "") << std::quoted(transform.getName()) << ": [";
        for (size_t sample = 0; sample < curves.getSchema().getNumSamples(); sample++) {
            std::cout << (sample ? ", " : "");
            print_sample(curves.getSchema(), sample);
        }
        std::cout << "]";
    }
    std::cout << "}\n";
}
