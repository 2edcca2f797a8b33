"""Path-traces a simple Mane scene with Blender's Cycles, and prints the seconds that it took.

    blender -b -P trace.py -- SCENE.json OUT.exr SAMPLES

The scene has one .hair file and one OBJ, in metres. It gives every key that is read here.
"""

import json
import math
import struct
import sys
import time
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Vector  # type: ignore[import]


def z_up(point: list[float]) -> Any:
    return Vector((point[0], -point[2], point[1]))


def add(data: Any, looking: Any = None) -> Any:
    item = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(item)
    if looking:
        item.rotation_euler = looking.to_track_quat("-Z", "Y").to_euler()
    return item


def add_body(path: str) -> None:
    bpy.ops.wm.obj_import(filepath=path)
    clay = bpy.data.materials.new("clay")
    clay.diffuse_color = (0.35, 0.3, 0.27, 1)
    for item in bpy.context.selected_objects:
        item.data.materials.clear()
        item.data.materials.append(clay)
        item.select_set(False)


def add_hair(path: str, look: dict[str, float]) -> None:
    data = Path(path).read_bytes()
    strands, count, arrays, segments = struct.unpack_from("<4I", data, 4)
    spans = np.frombuffer(data, "<u2", strands, 128) if arrays & 1 else np.full(strands, segments)
    x, y, z = np.frombuffer(data, "<f4", 3 * count, 128 + 2 * strands * (arrays & 1)).reshape(
        -1, 3).T
    curves = bpy.data.curves.new("hair", "CURVE")
    curves.dimensions = "3D"
    for points in np.split(np.c_[x, -z, y, np.ones(count)], np.cumsum(spans + 1)[:-1]):
        spline = curves.splines.new("POLY")
        spline.points.add(len(points) - 1)
        spline.points.foreach_set("co", points.ravel())
        spline.points.foreach_set("radius", [look["width"] / 2] * len(points))
    bpy.context.view_layer.objects.active = add(curves)
    bpy.context.object.select_set(True)
    bpy.ops.object.convert(target="CURVES")

    material = bpy.data.materials.new("hair")
    material.use_nodes = True
    tree = material.node_tree
    fibre = tree.nodes.new("ShaderNodeBsdfHairPrincipled")
    fibre.parametrization = "MELANIN"
    for name, value in [("Melanin", look["melanin"]), ("Melanin Redness", look["redness"]),
                        ("Roughness", 0.25), ("Random Color", 0.15)]:
        fibre.inputs[name].default_value = value
    tree.links.new(fibre.outputs[0], tree.nodes["Material Output"].inputs[0])
    bpy.context.object.data.materials.append(material)


def add_lights(lights: list[dict[str, Any]]) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    world.use_nodes = True
    sky = world.node_tree.nodes["Background"].inputs[0]
    for light in lights:
        if "sun" in light:
            sun = add(bpy.data.lights.new("sun", "SUN"), -z_up(light["sun"]["toward"])).data
            sun.energy, sun.angle = light["sun"]["strength"], 0.15
        elif "ambient" in light:
            sky.default_value = (*light["ambient"]["color"], 1)
        else:
            panorama = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
            path = Path(light["environment"]["image"]).resolve()
            panorama.image = bpy.data.images.load(str(path))
            world.node_tree.links.new(panorama.outputs[0], sky)


def main() -> None:
    source, picture, samples = sys.argv[sys.argv.index("--") + 1:]
    keys = json.loads(Path(source).read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_body(keys["body"]["mesh"])
    add_hair(keys["hair"][0]["file"], keys["hair"][0]["look"])
    add_lights(keys["lights"])
    scene, view = bpy.context.scene, keys["camera"]
    looking = z_up(view["target"]) - z_up(view["position"])
    scene.camera = add(bpy.data.cameras.new("camera"), looking)
    scene.camera.location = z_up(view["position"])
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(view["fov"])
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
    scene.cycles.max_bounces = scene.cycles.glossy_bounces = scene.cycles.transmission_bounces = 24
    scene.render.resolution_x, scene.render.resolution_y = view["size"]
    scene.render.film_transparent = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = picture
    start, processor_start = time.monotonic(), time.process_time()
    bpy.ops.render.render(write_still=True)
    print(f"rendered in {time.monotonic() - start:.2f} {time.process_time() - processor_start:.2f}")


main()
