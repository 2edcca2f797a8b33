"""Plays a glTF file's clips and skins as the specification says, with no help from Mane."""

import bisect
import math
from pathlib import Path

from gltf import Gltf, Item, Json

IDENTITY = [1.0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def product(a: Item, b: Item) -> Item:
    """Of matrices that are stored by columns."""
    return [sum(a[4 * k + row] * b[4 * column + k] for k in range(4))
            for column in range(4) for row in range(4)]


def moved(m: Item, p: Item) -> Item:
    return [m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i] for i in range(3)]


def matrix_of(node: Json) -> Item:
    if "matrix" in node:
        return [*node["matrix"]]
    x, y, z, w = node.get("rotation", [0, 0, 0, 1])
    axes = [[1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
            [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
            [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)]]
    sizes = node.get("scale", [1, 1, 1])
    return [*(each for axis, size in zip(axes, sizes) for each in [*(size * a for a in axis), 0]),
            *node.get("translation", [0, 0, 0]), 1]


def between(a: Item, b: Item, share: float, is_rotation: bool) -> Item:
    first, second = 1 - share, share
    cosine = sum(p * q for p, q in zip(a, b))
    if is_rotation and abs(cosine) < 0.99999:
        angle = math.acos(abs(cosine))
        first, second = (math.sin(angle * each) / math.sin(angle) for each in (first, second))
    second = math.copysign(second, cosine) if is_rotation else second
    return [first * p + second * q for p, q in zip(a, b)]


class Player(Gltf):
    """Only linear keys are played."""

    def __init__(self, path: str) -> None:
        super().__init__(Path(path))
        self.nodes: list[Json] = self.json["nodes"]
        self.places: dict[int, Item] = {}
        self.pose()

    def named(self, name: str) -> int:
        return [node.get("name") for node in self.nodes].index(name)

    def channels(self, clip: int = -1) -> list[tuple[Json, list[float], list[Item]]]:
        """The target, the times and the values of each."""
        animation = self.json["animations"][clip]
        return [(channel["target"], [time for time, in self.read(sampler["input"])],
                 self.read(sampler["output"])) for channel in animation["channels"]
                for sampler in [animation["samplers"][channel["sampler"]]]]

    def pose(self, time: float | None = None, clip: int = -1) -> None:
        """Places the nodes of the scene, at rest if there is no time."""
        nodes = [{**node} for node in self.nodes]
        for target, times, values in self.channels(clip) if time is not None else []:
            assert time is not None
            after = min(bisect.bisect(times, time), len(times) - 1)
            before = max(after - 1, 0)
            share = (time - times[before]) / (times[after] - times[before]) if after else 0
            nodes[target["node"]][target["path"]] = between(
                values[before], values[after], min(share, 1), target["path"] == "rotation")
        waiting: list[tuple[int, Item]] = [
            (root, IDENTITY) for root in self.json["scenes"][self.json.get("scene", 0)]["nodes"]]
        while waiting:
            index, above = waiting.pop()
            self.places[index] = product(above, matrix_of(nodes[index]))
            waiting += [(child, self.places[index]) for child in nodes[index].get("children", [])]

    def primitives(self, name: str) -> list[Json]:
        node = next(each for each in self.nodes if each.get("name") == name and "mesh" in each)
        return [*self.json["meshes"][node["mesh"]]["primitives"]]

    def vertices(self, name: str) -> list[Item]:
        """Where the vertices of the mesh on the node with that name are."""
        index = next(i for i, node in enumerate(self.nodes)
                     if node.get("name") == name and "mesh" in node)
        attributes = [primitive["attributes"] for primitive in self.primitives(name)]
        if "skin" not in self.nodes[index]:
            return [moved(self.places[index], point)
                    for each in attributes for point in self.read(each["POSITION"])]
        skin = self.json["skins"][self.nodes[index]["skin"]]
        maps = [product(self.places[joint], inverse) for joint, inverse
                in zip(skin["joints"], self.read(skin["inverseBindMatrices"]))]
        return [[*map(sum, zip(*([weight * each for each in moved(maps[int(joint)], point)]
                                 for joint, weight in zip(joints, weights) if weight)))]
                for each in attributes for point, joints, weights
                in zip(*(self.read(each[key]) for key in ("POSITION", "JOINTS_0", "WEIGHTS_0")))]

    def hair_joints(self) -> list[int]:
        """The nodes of the chains that Mane added."""
        return [i for i, node in enumerate(self.nodes)
                if node.get("name", "").startswith("hair_") and node["name"][5].isdigit()]

    def shown_triangles(self, name: str) -> int:
        corners = [[corner for corner, in self.read(primitive["indices"])]
                   for primitive in self.primitives(name)]
        return sum(len({*each[i:i + 3]}) == 3 for each in corners for i in range(0, len(each), 3))
