"""Draws a .glb with Blender, as compare.py asks. The file's materials stay as they are imported.

    blender -b -P draw.py -- SHOTS.json ENGINE
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Vector  # type: ignore[import]

np.__dict__.setdefault("bool", bool)  # Blender 3.4's importer needs it, and NumPy 1.24 lacks it.


def z_up(point: list[float]) -> Any:
    return Vector((point[0], -point[2], point[1]))


def add(data: Any) -> Any:
    item = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def is_body(item: Any) -> bool:
    return item.type == "MESH" and all(
        material is None or material.blend_method == "OPAQUE" for material in item.data.materials)


def main() -> None:
    source, engine = sys.argv[sys.argv.index("--") + 1:]
    shots = json.loads(Path(source).read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=shots["model"])
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("world")
    scene.camera, sun = add(bpy.data.cameras.new("camera")), add(bpy.data.lights.new("sun", "SUN"))
    sun.rotation_euler = z_up(shots["toward"]).to_track_quat("Z", "Y").to_euler()
    scene.camera.data.angle = math.radians(shots["fov"])
    scene.render.engine = engine
    scene.cycles.samples, scene.cycles.use_denoising, scene.eevee.taa_render_samples = 8, False, 4

    scene.render.resolution_x = scene.render.resolution_y = shots["side"]
    scene.render.film_transparent = scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = source + ".exr"
    for shot in shots["shots"]:
        for item in filter(is_body, scene.objects):
            item.is_holdout = shot["shows"] == "hair"
        scene.world.color, sun.data.energy = [shot["sky"]] * 3, shot["sun"]
        scene.camera.location = z_up(shot["position"])
        back = scene.camera.location - z_up(shots["target"])
        scene.camera.rotation_euler = back.to_track_quat("Z", "Y").to_euler()
        bpy.ops.render.render(write_still=True)
        np.array(bpy.data.images.load(scene.render.filepath).pixels[:], "<f4").tofile(shot["file"])


main()
