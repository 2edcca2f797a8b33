"""Usage: copies.py CHARACTER FOLDER [KIND ...]

Writes copies of an uncompressed glTF or VRM character as FOLDER/KIND.glb. Each is the same
character, stored in another way. In metres with Y up it stands where the first does, but for
`backward`, which is turned half round Y.
The kinds are those of KINDS below, and all are written if none is named.
"""

import hashlib
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gltf import Gltf, Item, Json


@dataclass(frozen=True)
class Change:
    """Of units and axes. A new coordinate is the old one of `axes`, times its sign and `scale`."""

    axes: tuple[int, int, int] = (0, 1, 2)
    signs: tuple[int, int, int] = (1, 1, 1)
    scale: float = 1

    def direction(self, old: Item) -> Item:
        """Also of a tangent or a quaternion, whose fourth number stays."""
        return [sign * old[axis] for axis, sign in zip(self.axes, self.signs)] + list(old[3:])

    def point(self, old: Item) -> Item:
        return [self.scale * number for number in self.direction(old)]

    def sizes(self, old: Item) -> Item:
        return [old[axis] for axis in self.axes]

    def matrix(self, old: Item) -> Item:
        columns = [sign * number for axis, sign in zip(self.axes, self.signs)
                   for number in self.direction(old[4 * axis:4 * axis + 4])]
        return [*columns, *self.point(old[12:15]), 1]


CENTIMETRES = Change(scale=100)
Z_UP = Change((0, 2, 1), (1, -1, 1))
BACKWARD = Change(signs=(-1, 1, -1))


def primitives_of(file: Gltf) -> list[Json]:
    return [each for mesh in file.json["meshes"] for each in mesh["primitives"]]


def store_anew(file: Gltf, change: Change) -> None:
    """Changes every number that has units or axes, as if the character had been made that way."""
    maps: dict[str, Callable[[Item], Item]] = {
        "POSITION": change.point, "NORMAL": change.direction, "TANGENT": change.direction,
        "translation": change.point, "rotation": change.direction, "scale": change.sizes,
        "matrix": change.matrix, "inverseBindMatrices": change.matrix}
    done: dict[tuple[int, str], int] = {}

    def changed(accessor: int, use: str) -> int:
        if use in maps and (accessor, use) not in done:
            done[accessor, use] = file.add([maps[use](item) for item in file.read(accessor)])
        return done.get((accessor, use), accessor)

    for node in file.json["nodes"]:
        node.update({key: maps[key](value) for key, value in node.items() if key in maps})
    for owner in file.json.get("skins", []) + [
            each for primitive in primitives_of(file)
            for each in [primitive["attributes"], *primitive.get("targets", [])]]:
        owner.update({key: changed(value, key) for key, value in owner.items() if key in maps})
    for clip in file.json.get("animations", []):
        uses = {channel["sampler"]: channel["target"]["path"] for channel in clip["channels"]}
        for index, use in uses.items():
            clip["samplers"][index]["output"] = changed(clip["samplers"][index]["output"], use)


def wrap(file: Gltf) -> None:
    """In centimetres with Z up, under a node that undoes both, as exports from FBX are."""
    store_anew(file, Change(Z_UP.axes, Z_UP.signs, CENTIMETRES.scale))
    scene = file.json["scenes"][file.json.get("scene", 0)]
    file.json["nodes"].append({"children": scene["nodes"], "scale": [0.01] * 3,
                               "rotation": [-0.5 ** 0.5, 0, 0, 0.5 ** 0.5]})
    scene["nodes"] = [len(file.json["nodes"]) - 1]


def rename_bones(file: Gltf) -> None:
    for joint in {joint for skin in file.json.get("skins", []) for joint in skin["joints"]}:
        file.json["nodes"][joint]["name"] = "n" + hashlib.sha256(b"%d" % joint).hexdigest()[:6]


def halves_of(file: Gltf, primitive: Json) -> list[Json]:
    """Its triangles to each side of the middle of its width."""
    positions = file.read(primitive["attributes"]["POSITION"])
    corners = ([int(index) for index, in file.read(primitive["indices"])]
               if "indices" in primitive else list(range(len(positions))))
    triangles = [corners[i:i + 3] for i in range(0, len(corners), 3)]
    triangles.sort(key=lambda triangle: sum(positions[i][0] for i in triangle))
    halves = triangles[:len(triangles) // 2], triangles[len(triangles) // 2:]
    return [{**primitive, "indices": file.add([[i] for each in half for i in each], "I")}
            for half in halves if half]


def split(file: Gltf) -> None:
    """Each half of each primitive becomes a mesh of its own, on a node under its old one."""
    nodes, meshes = file.json["nodes"], file.json["meshes"]
    heirs: dict[int, list[int]] = {}
    for index, node in [*enumerate(nodes)]:
        if "mesh" not in node:
            continue
        mesh = meshes[node.pop("mesh")]
        kept = {key: node.pop(key) for key in ("skin", "weights") if key in node}
        name = node.get("name", mesh.get("name", ""))
        halves = [half for each in mesh["primitives"] for half in halves_of(file, each)]
        heirs[index] = [*range(len(nodes), len(nodes) + len(halves))]
        node["children"] = node.get("children", []) + heirs[index]
        for number, half in enumerate(halves):
            nodes.append({**kept, "name": f"{name}.{number:03}", "mesh": len(meshes)})
            meshes.append({**mesh, "primitives": [half]})
    for clip in file.json.get("animations", []):
        clip["channels"] = [
            {**channel, "target": {**target, "node": node}}
            for channel in clip["channels"] for target in [channel["target"]]
            for old in [target["node"]]
            for node in (heirs[old] if target["path"] == "weights" else [old])]


KINDS: dict[str, Callable[[Gltf], None]] = {
    "centimetres": lambda file: store_anew(file, CENTIMETRES),
    "z_up": lambda file: store_anew(file, Z_UP),
    "backward": lambda file: store_anew(file, BACKWARD),
    "wrapped": wrap,
    "renamed": rename_bones,
    "split": split,
    "packed": lambda file: None,  # by gltfpack, which quantises it and compresses it with meshopt
}


def write_copy(character: Path, folder: Path, kind: str) -> None:
    file, path = Gltf(character), folder / f"{kind}.glb"
    KINDS[kind](file)
    file.write(path)
    if kind == "packed":
        subprocess.run(["gltfpack", "-cc", "-i", path, "-o", path], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(KINDS):
        sys.exit(__doc__)
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    for each in sys.argv[3:] or KINDS:
        write_copy(Path(sys.argv[1]), Path(sys.argv[2]), each)
