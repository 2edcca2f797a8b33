"""Usage: wearers.py FOLDER

Characters to put cards on. As a program, it writes one of each kind.
"""

import math
import sys
from pathlib import Path

import fbx
from copies import BACKWARD, store_anew
from gltf import Gltf, Item
from samples import BONES, HEAD_CENTER, add_texture, figure, first_primitive, png, write_samples

HUMANOID = {"Hips": "hips", "Spine": "spine", "Neck": "neck", "Head": "head",
            **{side + name: side.lower() + humanoid for side in ("Left", "Right") for name, humanoid
               in [("Arm", "UpperArm"), ("Hand", "Hand"), ("UpLeg", "UpperLeg"), ("Foot", "Foot")]}}


def add_joint_before(file: Gltf, name: str) -> int:
    """An elbow or a knee, which moves no skin."""
    nodes, child = file.json["nodes"], [*BONES].index(name)
    half = nodes[child]["translation"] = [each / 2 for each in nodes[child]["translation"]]
    nodes[[*BONES].index(BONES[name][0])]["children"] = [len(nodes)]
    nodes.append({"name": f"Before{name}", "translation": half, "children": [child]})
    return len(nodes) - 1


def vrm(version: int) -> Gltf:
    """The figure as VRM 0.x or 1.0, with all the bones that those require."""
    file = figure()
    bones = {humanoid: [*BONES].index(name) for name, humanoid in HUMANOID.items()}
    for side in ("Left", "Right"):
        bones[f"{side.lower()}LowerArm"] = add_joint_before(file, f"{side}Hand")
        bones[f"{side.lower()}LowerLeg"] = add_joint_before(file, f"{side}Foot")
    del file.json["animations"]
    if version:
        file.json["extensions"] = {"VRMC_vrm": {
            "specVersion": "1.0", "meta": {"name": "Figure", "authors": ["Mane"],
                                           "licenseUrl": "https://vrm.dev/licenses/1.0/"},
            "humanoid": {"humanBones": {name: {"node": node} for name, node in bones.items()}}}}
    else:
        file.json["animations"] = []
        store_anew(file, BACKWARD)
        del file.json["animations"]
        file.json["extensions"] = {"VRM": {
            "specVersion": "0.0", "meta": {"title": "Figure"},
            "humanoid": {"humanBones": [{"bone": name, "node": node}
                                        for name, node in bones.items()]},
            "materialProperties": [{"name": each["name"], "shader": "VRM_USE_GLTFSHADER"}
                                   for each in file.json["materials"]]}}
    file.json["extensionsUsed"] = [*file.json["extensions"]]
    return file


def curtain() -> tuple[list[Item], list[int]]:
    """A sheet of hair over the figure's skull, which hangs down behind it."""
    rows, columns = 12, 11
    points: list[Item] = [
        [HEAD_CENTER[0] + 0.1 * math.sin(tilt) * math.sin(turn),
         HEAD_CENTER[1] + 0.1 * math.cos(tilt) - 0.025 * max(row - 5, 0),
         -0.1 * math.sin(tilt) * math.cos(turn)]
        for row in range(rows) for tilt in [math.pi / 2 * min(row + 0.3, 5) / 5]
        for turn in (3.6 * (k / (columns - 1) - 0.5) for k in range(columns))]
    return points, [(row + down) * columns + k + on for row in range(rows - 1)
                    for k in range(columns - 1)
                    for down, on in [(0, 0), (1, 1), (1, 0), (0, 0), (0, 1), (1, 1)]]


def long_haired(is_skinned: bool) -> Gltf:
    """The figure, whose hair is the curtain: skinned to its head, or on a node under that."""
    file, (points, corners) = figure(), curtain()
    head, hair = [*BONES].index("Head"), len(file.json["nodes"]) - 1
    primitive = file.json["meshes"][-1]["primitives"][0]
    primitive.update(indices=file.add([[corner] for corner in corners], "H"),
                     attributes={"POSITION": file.add(points)})
    if is_skinned:
        primitive["attributes"].update(JOINTS_0=file.add([[head, 0, 0, 0]] * len(points), "B"),
                                       WEIGHTS_0=file.add([[1, 0, 0, 0]] * len(points)))
        return file
    file.json["scenes"][0]["nodes"].remove(hair)
    file.json["nodes"][head]["children"] = [hair]
    file.json["nodes"][hair] = {"name": "Hair", "mesh": 2, "translation": [0, -1.52, 0]}
    return file


def curtain_obj() -> str:
    points, corners = curtain()
    return ("".join(f"v {x} {y} {z}\n" for x, y, z in points)
            + "".join(f"f {corners[i] + 1} {corners[i + 1] + 1} {corners[i + 2] + 1}\n"
                      for i in range(0, len(corners), 3)))


def textured() -> Gltf:
    file = figure()
    attributes = first_primitive(file)["attributes"]
    attributes["TEXCOORD_0"] = file.add([point[:2] for point in file.read(attributes["POSITION"])])
    others = file.json["materials"][1:]
    add_texture(file, png([[b"\xff\x80\x40\xff"]]), name="Face")
    file.json["materials"] += others
    return file


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_samples(folder)
    for name, made in [("old.vrm", vrm(0)), ("new.vrm", vrm(1)), ("figure.gltf", textured()),
                       ("skinned.glb", long_haired(True)), ("hung.glb", long_haired(False))]:
        made.write(folder / name)
    (folder / "cube.fbx").write_bytes(fbx.cube(True))
    (folder / "curtain.obj").write_text(curtain_obj())
