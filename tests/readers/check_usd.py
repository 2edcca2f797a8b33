"""Opens the USD samples in OpenUSD, and runs its validators on them."""
from pxr import Usd, UsdGeom, UsdValidation

from samples import FRAMES, OBJECTS, near, path, points_of, same

NAMES = ["Fringe_u00E9u9AEA", "bald", "_9_______v_9_9_9_0_EOF___",
         "a_name_that_is_too_long_for_a_layer_of_a_drawing"]
FIRST_FRAME = 12


def open_stage(name, unit, up):
    stage = Usd.Stage.Open(path(name))
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    faults = UsdValidation.ValidationContext(validators).Validate(stage)
    same([fault.GetMessage() for fault in faults], [])
    same((UsdGeom.GetStageMetersPerUnit(stage), UsdGeom.GetStageUpAxis(stage)), (unit, up))
    return stage


def check_shape(curves, strands, time):
    """Returns the points that the curves should have: a bare root's is there twice."""
    strands = [strand * 2 if len(strand) == 1 else strand for strand in strands]
    points = points_of(strands)
    same(curves.GetTypeAttr().Get(), "linear")
    same(list(curves.GetCurveVertexCountsAttr().Get(time)), [len(strand) for strand in strands])
    same(curves.ComputeVertexDataSize(time), len(points))
    for found, point in zip(curves.GetPointsAttr().Get(time), points, strict=True):
        near(found, point.at, 1e-6)
    extent = UsdGeom.Boundable.ComputeExtentFromPlugins(curves, time)
    for found, corner in zip(curves.GetExtentAttr().Get(time), extent, strict=True):
        near(found, corner)
    return points


def check_look(curves, points, time):
    color, opacity = curves.GetDisplayColorPrimvar(), curves.GetDisplayOpacityPrimvar()
    same({curves.GetWidthsInterpolation(), color.GetInterpolation(), opacity.GetInterpolation()},
         {"vertex"})
    for point, width, rgb, alpha in zip(points, curves.GetWidthsAttr().Get(time), color.Get(time),
                                        opacity.Get(time), strict=True):
        near([width, *rgb, alpha], [point.width, *point.color, point.opacity])


stage = open_stage("moving.usda", 0.01, "Y")
same((stage.GetStartTimeCode(), stage.GetEndTimeCode(), stage.GetTimeCodesPerSecond()),
     (FIRST_FRAME, FIRST_FRAME + len(FRAMES) - 1, 24))
prims = stage.GetDefaultPrim().GetChildren()
same([prim.GetName() for prim in prims], NAMES)
same(prims[0].GetMetadata("displayName"), "Fringe é髪")
for prim, run in zip(prims, OBJECTS):
    curves, primvars = UsdGeom.BasisCurves(prim), UsdGeom.PrimvarsAPI(prim)
    for time, strands in enumerate(FRAMES, FIRST_FRAME):
        check_look(curves, check_shape(curves, strands[run], time), time)
    numbers = range(run.start, run.stop)
    ids, uvs = primvars.GetPrimvar("groom_id"), primvars.GetPrimvar("groom_root_uv")
    same(list(ids.Get()), [number - 3 for number in numbers])
    same([tuple(uv) for uv in uvs.Get()], [(number / 16, 0.25) for number in numbers])
    same({ids.GetInterpolation(), uvs.GetInterpolation()}, {"uniform"})

stage = open_stage("uneven.usda", 0.01, "Y")
curves = UsdGeom.BasisCurves(stage.GetDefaultPrim().GetChildren()[0])
same(curves.GetPointsAttr().GetTimeSamples(), [12, 15, 24, 48])
check_shape(curves, FRAMES[2][OBJECTS[0]], 24)

stage = open_stage("plain.usda", 1, "Z")
curves = UsdGeom.BasisCurves(stage.GetPrimAtPath("/Groom/hair"))
check_shape(curves, FRAMES[0], Usd.TimeCode.Default())
same((curves.GetWidthsInterpolation(), list(curves.GetWidthsAttr().Get())), ("constant", [0.25]))
same([tuple(color) for color in curves.GetDisplayColorAttr().Get()], [(0.25, 0.5, 0.75)])
print("OpenUSD {1}.{2} read 3 files".format(*Usd.GetVersion()))
