#!/usr/bin/env python3
"""Models, rigs and animates the gallery's puppy. Run it from the project's root.

The puppy stands on Y = 0, faces +Z and is in metres. Its first UV coordinate says which coat grows
at each place, and a mask for each coat picks that out.
"""

import itertools
import json
import math
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]
Cell = tuple[int, int, int]
Weights = dict[str, float]

FOLDER = Path("scenes/gallery/puppy")
SIDES = (-1, 1)
BARE, SHORT, LONG = 0.05, 0.5, 0.95
GOLD, CREAM, RUSSET = (0.62, 0.33, 0.11), (0.86, 0.72, 0.52), (0.36, 0.15, 0.045)
BLACK, WHITE, PINK = (0.008, 0.006, 0.006), (1.0, 1.0, 1.0), (0.75, 0.16, 0.2)


def mix(a: Vec, b: Vec, t: float) -> Vec:
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t)


def step(a: Vec, b: Vec, t: float = 1) -> Vec:
    return (a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t)


def ramp(x: float, start: float, end: float) -> float:
    t = min(max((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


# ---- The shape, as a signed distance ----


def egg(p: Vec, center: Vec, radii: Vec) -> float:
    return (math.hypot(*((p[i] - center[i]) / radii[i] for i in range(3))) - 1) * min(radii)


def limb(p: Vec, a: Vec, b: Vec, radius_a: float, radius_b: float) -> float:
    along = sum((p[i] - a[i]) * (b[i] - a[i]) for i in range(3)) / math.dist(a, b) ** 2
    t = min(max(along, 0), 1)
    return math.dist(p, mix(a, b, t)) - (radius_a + (radius_b - radius_a) * t)


def blend(softness: float, *distances: float) -> float:
    return -softness * math.log(sum(math.exp(-d / softness) for d in distances))


def muzzle(p: Vec) -> float:
    return egg((abs(p[0]), p[1], p[2]), (0.011, 0.256, 0.197), (0.027, 0.022, 0.036))


def skin(point: Vec) -> float:
    p = (abs(point[0]), point[1], point[2])
    head = blend(
        0.005,
        egg(p, (0, 0.285, 0.125), (0.075, 0.068, 0.07)),
        muzzle(p),
        egg(p, (0, 0.228, 0.18), (0.024, 0.012, 0.032)),
    )
    trunk = blend(
        0.008,
        limb(p, (0, 0.155, -0.1), (0, 0.155, 0.04), 0.058, 0.066),
        limb(p, (0, 0.17, 0.055), (0, 0.25, 0.1), 0.05, 0.044),
        limb(p, (0.043, 0.14, 0.06), (0.046, 0.025, 0.07), 0.026, 0.02),
        egg(p, (0.047, 0.016, 0.081), (0.025, 0.016, 0.032)),
        limb(p, (0.042, 0.135, -0.1), (0.053, 0.065, -0.125), 0.036, 0.02),
        limb(p, (0.053, 0.06, -0.127), (0.054, 0.025, -0.125), 0.016, 0.018),
        egg(p, (0.055, 0.016, -0.113), (0.024, 0.016, 0.031)),
        limb(p, (0, 0.19, -0.14), (0, 0.235, -0.185), 0.016, 0.012),
        limb(p, (0, 0.24, -0.187), (0, 0.29, -0.19), 0.011, 0.008),
    )
    return blend(0.005, head, trunk)


def onto_skin(p: Vec) -> Vec:
    here, h = skin(p), 1e-4
    x, y, z = ((skin(step(p, axis, h)) - here) / h for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    return step(p, (x, y, z), -here / (x * x + y * y + z * z))


def eye(side: int) -> Vec:
    return (side * 0.032, 0.296, 0.181)


# ---- The mesh ----


@dataclass
class Vertex:
    position: Vec
    color: Vec
    coat: float
    weights: Weights


@dataclass
class Mesh:
    vertices: list[Vertex] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add_quad(self, corners: Sequence[int]) -> None:
        self.indices += [corners[i] for i in (0, 1, 2, 0, 2, 3)]


def skin_vertex(p: Vec) -> Vertex:
    _, y, z = p
    bib = ramp(math.dist(p, (0, 0.16, 0.125)), 0.075, 0.04)
    pale = max(ramp(muzzle(p), 0.016, 0.002), bib, ramp(y, 0.06, 0.03))
    color = mix(GOLD, CREAM, pale)
    face = ramp(math.dist(p, (0, 0.272, 0.2)), 0.095, 0.06)
    coat = LONG + (SHORT - LONG) * max(face, ramp(y, 0.085, 0.045))
    socket = ramp(min(math.dist(p, eye(side)) for side in SIDES), 0.021, 0.014)
    coat += (BARE - coat) * max(socket, ramp(y, 0.008, 0.002))

    # The paws stay planted, and the twist grows from the hips to the head.
    head = ramp(0.8 * y + 0.6 * z, 0.205, 0.265)
    tail = ramp(y, 0.2, 0.24) * ramp(z, -0.13, -0.16)
    trunk = (1 - head - tail) * ramp(y, 0.03, 0.16)
    chest = trunk * ramp(z, -0.1, 0.05)
    weights = {"head": head, "tail": tail, "chest": chest, "hips": trunk - chest}
    weights["ground"] = 1 - sum(weights.values())
    return Vertex(p, mix(color, RUSSET, socket), coat, weights)


def add_skin(mesh: Mesh, size: float = 0.009) -> None:
    """Surface nets: a vertex in each cell that the skin crosses, and a quad round each edge."""
    grid = itertools.product(range(-12, 13), range(-3, 43), range(-25, 30))
    inside = {(i, j, k): skin((i * size, j * size, k * size)) < 0 for i, j, k in grid}
    made: dict[Cell, int] = {}

    def moved(cell: Cell, offsets: dict[int, int]) -> Cell:
        i, j, k = (cell[axis] + offsets.get(axis, 0) for axis in range(3))
        return (i, j, k)

    def vertex_in(cell: Cell) -> int:
        if cell not in made:
            made[cell] = len(mesh.vertices)
            middle = step((size / 2, size / 2, size / 2), cell, size)
            mesh.vertices.append(skin_vertex(onto_skin(onto_skin(middle))))
        return made[cell]

    for (corner, is_inside), axis in itertools.product(inside.items(), range(3)):
        if inside.get(moved(corner, {axis: 1}), False) != is_inside:
            u, v = (axis + 1) % 3, (axis + 2) % 3
            ring = ((-1, -1), (0, -1), (0, 0), (-1, 0))
            quad = [vertex_in(moved(corner, {u: a, v: b})) for a, b in ring]
            mesh.add_quad(quad if is_inside else quad[::-1])


def add_ball(mesh: Mesh, vertex_at: Callable[[Vec], Vertex], rings: int) -> None:
    """A unit sphere, each of whose points `vertex_at` takes to its place."""
    first, around = len(mesh.vertices), rings + 4
    for ring, turn in itertools.product(range(rings + 1), range(around)):
        down, angle = math.pi * ring / rings, math.tau * turn / around
        radius = math.sin(down) if ring < rings else 0
        unit = (radius * math.sin(angle), math.cos(down), radius * math.cos(angle))
        mesh.vertices.append(vertex_at(unit))
        if ring < rings:
            quad = ((0, 0), (1, 0), (1, 1), (0, 1))
            mesh.add_quad([first + (ring + a) * around + (turn + b) % around for a, b in quad])


def add_feature(mesh: Mesh, center: Vec, radii: Vec, color: Vec, rings: int = 8) -> None:
    def vertex_at(p: Vec) -> Vertex:
        offset = (p[0] * radii[0], p[1] * radii[1], p[2] * radii[2])
        return Vertex(step(center, offset), color, BARE, {"head": 1})

    add_ball(mesh, vertex_at, rings)


def add_ear(mesh: Mesh, side: int) -> None:
    def vertex_at(p: Vec) -> Vertex:
        down = (1 - p[1]) / 2
        out = 0.05 + 0.047 * math.sin(1.75 * down) - 0.008 * p[2] ** 2
        place = (side * out + 0.01 * p[0], 0.335 - 0.098 * down**1.3, 0.124 + 0.034 * p[2])
        flap = ramp(down, 0.1, 0.5)
        coat = LONG if skin(place) > 0.002 else BARE
        return Vertex(place, mix(GOLD, RUSSET, flap), coat, {"head": 1 - flap, f"ear{side}": flap})

    add_ball(mesh, vertex_at, 12)


def model() -> Mesh:
    mesh = Mesh()
    add_skin(mesh)
    add_feature(mesh, (0, 0.269, 0.231), (0.016, 0.011, 0.011), BLACK)
    add_feature(mesh, (0, 0.231, 0.211), (0.012, 0.005, 0.017), PINK)
    for side in SIDES:
        add_ear(mesh, side)
        add_feature(mesh, eye(side), (0.0135, 0.0145, 0.0135), BLACK)
        add_feature(mesh, step(eye(side), (0.004, 0.006, 0.0105)), (0.003, 0.003, 0.003), WHITE, 4)
    return mesh


# ---- The shake ----

DURATION, KEYS_A_SECOND, SHAKES_A_SECOND = 4, 75, 4.5


def vigour(time: float) -> float:
    return ramp(time, 1.6, 1.95) * ramp(time, 3, 2.6)


def shake(time: float, lag: float) -> float:
    return vigour(time - lag) * math.sin(math.tau * SHAKES_A_SECOND * (time - lag))


@dataclass
class Bone:
    pivot: Vec
    roll: Callable[[float], float]  # degrees about Z, at a time
    parent: str = "ground"


def ear(side: int) -> Bone:
    pivot = (side * 0.066, 0.325, 0.124)
    return Bone(pivot, lambda t: side * 55 * vigour(t) + 30 * shake(t, 0.05), "head")


def head_roll(time: float) -> float:
    return 50 * shake(time, 0) - 14 * ramp(time, 3.05, 3.35) * ramp(time, DURATION, 3.7)


BONES = {
    "ground": Bone((0, 0, 0), lambda _: 0, ""),
    "hips": Bone((0, 0.155, -0.1), lambda t: 24 * shake(t, 0.07)),
    "chest": Bone((0, 0.16, 0.04), lambda t: 34 * shake(t, 0.03)),
    "head": Bone((0, 0.265, 0.12), head_roll),
    "tail": Bone((0, 0.19, -0.15), lambda t: 20 * math.sin(math.tau * 3 * t), "hips"),
    **{f"ear{side}": ear(side) for side in SIDES},
}


def about_z(degrees: float) -> Quat:
    return (0, 0, math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2))


# ---- The files ----


@dataclass
class Arrays:
    data: bytes = b""
    views: list[object] = field(default_factory=list)
    accessors: list[object] = field(default_factory=list)

    def add(self, code: str, rows: Iterable[Sequence[float]], **more: object) -> int:
        """Stores rows of one of struct's types, and returns their accessor."""
        table = list(rows)
        width = len(table[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in table)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        if code == "f":
            columns = list(zip(*struct.iter_unpack(f"<{width}f", packed), strict=True))
            more |= {"min": [min(c) for c in columns], "max": [max(c) for c in columns]}
        accessor = {
            "bufferView": len(self.accessors),
            "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
            "count": len(table),
            "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
        }
        self.accessors.append(accessor | more)
        return len(self.accessors) - 1


def strongest(weights: Weights) -> tuple[list[int], list[int]]:
    """Four joints, and their weights as bytes that add up to 255."""
    ranked = sorted(enumerate(weights.get(name, 0) for name in BONES), key=lambda pair: -pair[1])
    rest = [round(255 * weight) for _, weight in ranked[1:4]]
    return [joint for joint, _ in ranked[:4]], [255 - sum(rest), *rest]


def store_mesh(arrays: Arrays, mesh: Mesh) -> object:
    joints, weights = zip(*(strongest(v.weights) for v in mesh.vertices), strict=True)
    colors = ([round(255 * c) for c in (*v.color, 1)] for v in mesh.vertices)
    attributes = {
        "POSITION": arrays.add("f", (v.position for v in mesh.vertices)),
        "TEXCOORD_0": arrays.add("f", ((v.coat, 0.5) for v in mesh.vertices)),
        "COLOR_0": arrays.add("B", colors, normalized=True),
        "JOINTS_0": arrays.add("B", joints),
        "WEIGHTS_0": arrays.add("B", weights, normalized=True),
    }
    indices = arrays.add("H", ([i] for i in mesh.indices))
    return {"primitives": [{"attributes": attributes, "indices": indices}]}


def store_clip(arrays: Arrays) -> object:
    times = [key / KEYS_A_SECOND for key in range(DURATION * KEYS_A_SECOND + 1)]
    clock = arrays.add("f", ([t] for t in times))
    turns = [arrays.add("f", (about_z(bone.roll(t)) for t in times)) for bone in BONES.values()]
    return {
        "name": "Shake",
        "samplers": [{"input": clock, "output": output} for output in turns],
        "channels": [
            {"sampler": i, "target": {"node": i, "path": "rotation"}} for i in range(len(BONES))
        ],
    }


def node(name: str) -> object:
    bone = BONES[name]
    origin = BONES[bone.parent].pivot if bone.parent else (0, 0, 0)
    children = [i for i, other in enumerate(BONES.values()) if other.parent == name]
    place = {"name": name, "translation": step(bone.pivot, origin, -1)}
    return place | {"children": children} if children else place


def glb(mesh: Mesh) -> bytes:
    arrays = Arrays()
    axes = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
    unbind = arrays.add("f", ((*axes, *(-x for x in bone.pivot), 1) for bone in BONES.values()))
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(BONES)]}],
        "nodes": [*map(node, BONES), {"name": "puppy", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": unbind}],
        "meshes": [store_mesh(arrays, mesh)],
        "animations": [store_clip(arrays)],
        "accessors": arrays.accessors,
        "bufferViews": arrays.views,
        "buffers": [{"byteLength": len(arrays.data)}],
    }
    text = json.dumps(document).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", arrays.data))
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def mask(density: Callable[[float], float], width: int = 64) -> bytes:
    """A grey PNG of one row."""
    row = bytes(round(255 * density((x + 0.5) / width)) for x in range(width))
    header = struct.pack(">IIBBBBB", width, 1, 8, 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"\0" + row), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def main() -> None:
    (FOLDER / "puppy.glb").write_bytes(glb(model()))
    (FOLDER / "short.png").write_bytes(mask(lambda u: ramp(u, 0.2, SHORT) * ramp(u, LONG, 0.8)))
    (FOLDER / "long.png").write_bytes(mask(lambda u: ramp(u, 0.75, LONG)))


if __name__ == "__main__":
    main()
