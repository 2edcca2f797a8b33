"""Usage: samples.py FOLDER

Small characters whose answers are known. As a program, it writes some that use all that is read.
"""

import math
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from gltf import Gltf, Item, Json

# What Debian has no encoder for: `cube()` through Draco by glTF Transform, and `painted_figure()`
# through `gltfpack -cz` of release 1.3, which writes KHR_meshopt_compression.
DRACO_CUBE = Path(__file__).resolve().parent.parent / "files/draco_cube.glb"
MESHOPT_FIGURE = DRACO_CUBE.with_name("meshopt_figure.glb")

CORNERS = [(x, y, z) for x in (-0.1, 0.1) for y in (-0.1, 0.1) for z in (-0.1, 0.1)]
FACES = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3]
TRIANGLES = [FACES[i:i + 3] for i in range(0, len(FACES), 3)]
CUBE_OBJ = ("".join(f"v {x} {y} {z}\n" for x, y, z in CORNERS)
            + "".join(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in TRIANGLES))


def matrix(scale: float = 1, shift: Item = (0, 0, 0)) -> Item:
    return [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, *shift, 1]


def first_primitive(file: Gltf) -> Json:
    primitive: Json = file.json["meshes"][0]["primitives"][0]
    return primitive


def animate(file: Gltf, node: int, path: str, output: int, interpolation: str = "LINEAR") -> None:
    """Gives it one clip, Move, with keys at 0 and 1 s."""
    sampler = {"input": file.add([[0], [1]]), "output": output, "interpolation": interpolation}
    file.json["animations"] = [{"name": "Move", "samplers": [sampler], "channels": [
        {"sampler": 0, "target": {"node": node, "path": path}}]}]


def cube() -> Gltf:
    """A 0.2 m cube on the bone Head, node 2, which Move slides 1 m along X."""
    file = Gltf()
    file.json.update(
        scenes=[{"nodes": [0, 1]}],
        nodes=[{"name": "Skin", "mesh": 0, "skin": 0}, {"name": "Root", "children": [2]},
               {"name": "Head"}],
        skins=[{"joints": [2], "inverseBindMatrices": file.add([matrix()])}],
        meshes=[{"primitives": [{
            "indices": file.add([[corner] for corner in FACES], "H"),
            "attributes": {"POSITION": file.add(CORNERS), "JOINTS_0": file.add([[0] * 4] * 8, "B"),
                           "WEIGHTS_0": file.add([[1, 0, 0, 0]] * 8)}}]}])
    animate(file, 2, "translation", file.add([[0, 0, 0], [1, 0, 0]]))
    return file


def add_sparse(file: Gltf, count: int, values: dict[int, Item]) -> int:
    """An accessor of vectors that are zero, but for these."""
    places, items = file.add([[i] for i in values], "B"), file.add([*values.values()])
    accessors = file.json["accessors"]
    accessors.append({"componentType": 5126, "type": "VEC3", "count": count, "sparse": {
        "count": len(values), "values": {"bufferView": accessors[items]["bufferView"]},
        "indices": {"bufferView": accessors[places]["bufferView"], "componentType": 5121}}})
    return len(accessors) - 1


def png(rows: list[list[bytes]]) -> bytes:
    """Of RGBA pixels."""
    chunks = [b"IHDR" + struct.pack(">IIBBxxx", len(rows[0]), len(rows), 8, 6),
              b"IDAT" + zlib.compress(b"".join(b"\0" + b"".join(row) for row in rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def add_texture(file: Gltf, image: bytes, **material: object) -> None:
    """To its first primitive, as its only material."""
    first_primitive(file)["material"] = 0
    plain: Json = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    file.json.update(
        images=[{"bufferView": file.add_view(image), "mimeType": "image/png"}],
        textures=[{"source": 0}],
        materials=[plain | material])


HEAD_CENTER, HEAD_RADIUS = (0, 1.6, 0), 0.09
# Each bone's parent and place. It faces +Z.
BONES: dict[str, tuple[str, Item]] = {
    "Hips": ("", (0, 0.9, 0)), "Spine": ("Hips", (0, 1.1, 0)), "Neck": ("Spine", (0, 1.42, 0)),
    "Head": ("Neck", (0, 1.52, 0)),
    **{side + name: (parent if parent in ("Hips", "Spine") else side + parent, (sign * x, y, z))
       for side, sign in [("Left", 1), ("Right", -1)]
       for name, parent, x, y, z in [
           ("Arm", "Spine", 0.18, 1.36, 0), ("Hand", "Arm", 0.7, 1.36, 0),
           ("UpLeg", "Hips", 0.1, 0.9, 0), ("Foot", "UpLeg", 0.1, 0.08, 0),
           ("Toes", "Foot", 0.1, 0.02, 0.14)]}}
Ball = tuple[str, Item, Item]  # its bone, its centre and its three radii
PARTS: dict[str, list[Ball]] = {
    "Face": [("Head", HEAD_CENTER, [HEAD_RADIUS] * 3)],
    "Body": [("Neck", (0, 1.47, 0), (0.04, 0.08, 0.04)), ("Spine", (0, 1.15, 0), (0.19, 0.3, 0.11)),
             *[(side + bone, (sign * x, y, z), radii) for side, sign in [("Left", 1), ("Right", -1)]
               for bone, x, y, z, radii in [("Arm", 0.42, 1.36, 0, (0.3, 0.04, 0.04)),
                                            ("UpLeg", 0.1, 0.48, 0, (0.07, 0.45, 0.07)),
                                            ("Foot", 0.1, 0.04, 0.05, (0.04, 0.04, 0.12))]]],
    "Hair": [("Head", (0, 1.63, -0.03), (0.11, 0.1, 0.1))],
}


def ball(center: Item, radii: Item) -> tuple[list[Item], list[int]]:
    rings, sides = 8, 12
    directions = [(math.sin(tilt) * math.sin(turn), math.cos(tilt), math.sin(tilt) * math.cos(turn))
                  for tilt in (math.pi * i / rings for i in range(rings + 1))
                  for turn in (math.tau * k / sides for k in range(sides))]
    return ([[c + r * d for c, r, d in zip(center, radii, each)] for each in directions],
            [(i + down) * sides + (k + on) % sides for i in range(rings) for k in range(sides)
             for down, on in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]])


def add_part(file: Gltf, name: str, balls: list[Ball]) -> None:
    positions: list[Item] = []
    corners, joints = [], []
    for bone, center, radii in balls:
        points, triangles = ball(center, radii)
        corners += [[len(positions) + corner] for corner in triangles]
        joints += [[[*BONES].index(bone), 0, 0, 0]] * len(points)
        positions += points
    file.json["scenes"][0]["nodes"].append(len(file.json["nodes"]))
    file.json["nodes"].append({"name": name, "mesh": len(file.json["meshes"]), "skin": 0})
    file.json["meshes"].append({"primitives": [{
        "material": len(file.json["materials"]), "indices": file.add(corners, "H"),
        "attributes": {"POSITION": file.add(positions), "JOINTS_0": file.add(joints, "B"),
                       "WEIGHTS_0": file.add([[1, 0, 0, 0]] * len(joints))}}]})
    color = [float(i == len(file.json["materials"])) for i in range(3)]
    file.json["materials"].append(
        {"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}})


def figure() -> Gltf:
    """A person of balls: a red face, a green body and blue hair. Move takes it 1 m along Z."""
    file = Gltf()
    file.json.update(scenes=[{"nodes": [0]}], meshes=[], materials=[], nodes=[], skins=[{
        "joints": [*range(len(BONES))], "inverseBindMatrices": file.add(
            [matrix(shift=[-each for each in place]) for _, place in BONES.values()])}])
    for name, (parent, place) in BONES.items():
        origin = BONES[parent][1] if parent else (0, 0, 0)
        file.json["nodes"].append(
            {"name": name, "translation": [a - b for a, b in zip(place, origin)]})
        if parent:
            children = file.json["nodes"][[*BONES].index(parent)].setdefault("children", [])
            children.append([*BONES].index(name))
    for name, balls in PARTS.items():
        add_part(file, name, balls)
    animate(file, 0, "translation", file.add([[0, 0.9, 0], [0, 0.9, 1]]))
    return file


def painted_figure() -> Gltf:
    """White, with colours at its vertices."""
    file = figure()
    for mesh, material in zip(file.json["meshes"], file.json["materials"]):
        del material["pbrMetallicRoughness"]
        attributes = mesh["primitives"][0]["attributes"]
        attributes["COLOR_0"] = file.add([[0.5 + 0.5 * math.sin(20 * each) for each in point]
                                          for point in file.read(attributes["POSITION"])])
    return file


def write_samples(folder: Path) -> list[Path]:
    file = cube()
    first_primitive(file)["targets"] = [{"POSITION": add_sparse(file, 8, {2: (0, 0.05, 0)})}]
    first_primitive(file)["attributes"].update(
        NORMAL=file.add([[each / math.sqrt(0.03) for each in corner] for corner in CORNERS]),
        TEXCOORD_0=file.add([corner[:2] for corner in CORNERS]))
    file.json["meshes"][0]["weights"] = [0.5]
    file.json["extensions"] = {"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 2}}}}}
    add_texture(file, png([[b"\xff\0\0\xff", b"\0\0\0\0"]]), alphaMode="MASK")
    animate(file, 2, "rotation", file.add([[0, 0, 0, 1], [0, 1, 0, 0], [1, 0, 0, 0]] * 2),
            "CUBICSPLINE")
    paths = [folder / f"{name}.glb" for name in ("plain", "packed", "draco", "khr")]
    file.write(paths[0])
    subprocess.run(["gltfpack", "-cc", "-i", paths[0], "-o", paths[1]], check=True)
    shutil.copyfile(DRACO_CUBE, paths[2])
    shutil.copyfile(MESHOPT_FIGURE, paths[3])
    return paths


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
