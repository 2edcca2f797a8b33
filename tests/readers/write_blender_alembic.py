"""Has Blender 4.2 export polylines and Catmull-Rom curves to the Alembic file that is named.

In Mane's axes, point i of each curve is at (i * i, -i, 0), and is (i + 1) / 64 wide.
"""
import sys
from typing import Any

import bpy

POINTS = 4


def link(name: str, data: Any) -> Any:
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def shape(curves: Any) -> None:
    radii = curves.attributes.get("radius") or curves.attributes.new("radius", "FLOAT", "POINT")
    for i in range(POINTS):
        curves.points[i].position = (i * i, 0, -i)
        radii.data[i].value = (i + 1) / 128


bpy.ops.wm.read_factory_settings(use_empty=True)
smooth = bpy.data.hair_curves.new("catmull_rom")
smooth.add_curves([POINTS])
shape(link("catmull_rom", smooth).data)

# Hair curves are Catmull-Rom unless they are converted from another kind.
old_style = bpy.data.curves.new("polyline", "CURVE")
old_style.dimensions = "3D"
old_style.splines.new("POLY").points.add(POINTS - 1)
straight = bpy.context.view_layer.objects.active = link("polyline", old_style)
straight.select_set(True)
bpy.ops.object.convert(target="CURVES")
shape(straight.data)

bpy.ops.wm.alembic_export(filepath=sys.argv[1], start=1, end=1)
