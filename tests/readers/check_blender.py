"""Imports the OBJ and glTF samples into Blender, which runs this."""
import os
import sys

import bpy
import numpy
from mathutils import Vector

sys.path.append(os.path.dirname(__file__))
from samples import (CORNERS, FRAMES, OBJECTS, QUADS, check_ring, drawn, near, path,  # noqa: E402
                     points_of, same)

# Blender 3.4's glTF importer uses a name that NumPy 1.24 dropped.
numpy.bool = bool

OBJ_NAMES = ["Fringe_é髪", "bald", "9_______v_9_9_9_0_EOF___",
             "a_name_that_is_too_long_for_a_layer_of_a_drawing"]
GLTF_NAMES = ["Fringe é髪", "bald", "9_}],___v 9 9 9_0_EOF_#_",
              "a name that is too long for a layer of a drawing"]
MIDDLE = Vector((0, 4, 0))


def load(name):
    """Returns the objects by name."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials])
    if name.endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=path(name))
    else:
        bpy.ops.import_scene.gltf(filepath=path(name))
    return bpy.data.objects


def posed(thing):
    return thing.evaluated_get(bpy.context.evaluated_depsgraph_get())


def y_up(at, unit):
    return Vector((at.x, at.z, -at.y)) / unit


def check_rings(vertices, points, kind, columns):
    same(len(vertices), len(points) * columns)
    for i, point in enumerate(points):
        check_ring(vertices[i * columns:][:CORNERS[kind]], point)


def check_faces(thing, strands, kind, columns, unit):
    """Faces, and their corners' normals, look out of a tube, or away from the roots' middle."""
    mesh, points = thing.data, points_of(strands)
    segments = len(points) - len(strands)
    same(sum(len(face.vertices) - 2 for face in mesh.polygons), 2 * QUADS[kind] * segments)
    if kind == "lines":
        same(len(mesh.edges), segments)
        return
    same(len(mesh.uv_layers) > 0, True)
    mesh.calc_normals_split()
    turn = thing.matrix_world.to_quaternion()
    for face in mesh.polygons:
        for loop in (mesh.loops[i] for i in face.loop_indices):
            at = y_up(thing.matrix_world @ mesh.vertices[loop.vertex_index].co, unit)
            inside = Vector(points[loop.vertex_index // columns].at) if kind == "tubes" else MIDDLE
            assert y_up(turn @ face.normal, 1).dot(at - inside) > 0, (kind, at)
            assert loop.normal.dot(face.normal) > 0.3, (kind, at)


def check_colors(mesh, points, columns):
    colors = mesh.color_attributes[0]
    owners = ([loop.vertex_index for loop in mesh.loops] if colors.domain == "CORNER"
              else range(len(mesh.vertices)))
    for vertex, entry in zip(owners, colors.data, strict=True):
        near(entry.color[:3], points[vertex // columns].color, 0.01)


def vertices_of(thing, unit):
    return [y_up(thing.matrix_world @ vertex.co, unit) for vertex in posed(thing).data.vertices]


def check_still(thing, strands, kind, columns, unit):
    check_rings(vertices_of(thing, unit), points_of(strands), kind, columns)
    check_faces(thing, strands, kind, columns, unit)
    check_colors(thing.data, points_of(strands), columns)


def check_obj(kind):
    things = load(kind + ".obj")
    same(set(things.keys()) - set(OBJ_NAMES), set())
    for name, run in zip(OBJ_NAMES, OBJECTS):
        strands = drawn(FRAMES[0][run])
        if strands:
            check_still(things[name], strands, kind, CORNERS[kind], 1)
        if strands and kind != "lines":
            shader = things[name].data.materials[0].node_tree.nodes["Principled BSDF"]
            mean = numpy.mean([point.color for point in points_of(FRAMES[0][run])], axis=0)
            near(shader.inputs["Base Color"].default_value[:3], mean)


def after_cut(rest, strand):
    """Spare rings gather at the tip, and have no width if that is the root."""
    tip = strand[-1] if len(strand) > 1 else strand[0]._replace(width=0)
    return strand[:-1] + [tip] * (len(rest) - len(strand) + 1)


def check_gltf(kind, extension, frames):
    things, columns = load(kind + extension), CORNERS[kind] + (kind == "tubes")
    same(set(things.keys()), {"Groom", *GLTF_NAMES})
    same(things["bald"].type, "EMPTY")
    for name, run in zip(GLTF_NAMES, OBJECTS):
        if name == "bald":
            continue
        bpy.context.scene.frame_set(0)
        check_still(things[name], drawn(FRAMES[0][run]), kind, columns, 0.01)
        for frame in range(1, frames):
            bpy.context.scene.frame_set(frame)
            strands = [after_cut(rest, now)
                       for rest, now in zip(FRAMES[0][run], FRAMES[frame][run]) if len(rest) > 1]
            check_rings(vertices_of(things[name], 0.01), points_of(strands), kind, columns)


def check_plain():
    """It is in metres with Z up, as Blender is."""
    thing = load("plain.glb")["hair"]
    points = [point._replace(width=0.25, color=(0.25, 0.5, 0.75))
              for point in points_of(drawn(FRAMES[0]))]
    check_rings([thing.matrix_world @ v.co for v in thing.data.vertices], points, "tubes", 6)
    check_colors(thing.data, points, 6)


for kind in CORNERS:
    check_obj(kind)
    check_gltf(kind, ".gltf", 1)
    check_gltf(kind, ".glb", len(FRAMES))
check_plain()
print(f"Blender {bpy.app.version_string} read {3 * len(CORNERS) + 1} files")
