"""Imports the Alembic samples into Blender 4.2, as a Python module."""
from typing import Any

import bpy

from samples import FRAMES, OBJECTS, near, path, points_of, same


def load(name: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 24
    bpy.ops.wm.alembic_import(filepath=path(name))


def check_curves(name: str, strands: list[Any], widths: list[float]) -> None:
    curves = bpy.data.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    same([curve.points_length for curve in curves.curves], [len(strand) for strand in strands])
    for found, point in zip(curves.points, points_of(strands), strict=True):
        x, y, z = found.position
        near((x, z, -y), point.at)
    near([2 * radius.value for radius in curves.attributes["radius"].data], widths)


def check_animation(name: str, frames: list[int]) -> None:
    load(name)
    same(len(bpy.data.objects), len(OBJECTS))
    for frame, strands in zip(frames, FRAMES, strict=True):
        bpy.context.scene.frame_set(frame)
        fringe = strands[OBJECTS[0]]
        check_curves("Fringe é髪", fringe, [point.width for point in points_of(fringe)])


check_animation("moving.abc", [12, 13, 14, 15])
check_animation("uneven.abc", [12, 15, 24, 48])
load("plain.abc")
check_curves("hair", FRAMES[0], [0.25] * len(points_of(FRAMES[0])))
print(f"Blender {bpy.app.version_string} read 3 Alembic files")
