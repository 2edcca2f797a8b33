"""Small files for the names that the manual's snippets use."""

import json
import math
import struct
import subprocess
import zipfile
from pathlib import Path

from pages import ROOT
from samples import BONES, png
from wearers import curtain_obj, long_haired

RADIUS = 0.09
CORNERS: list[tuple[float, float, float]] = [
    (RADIUS, 0, 0), (0, RADIUS, 0), (0, 0, RADIUS),
    (-RADIUS, 0, 0), (0, -RADIUS, 0), (0, 0, -RADIUS)]
TRIANGLES = [(0, 1, 2), (2, 1, 3), (3, 1, 5), (5, 1, 0), (2, 4, 0), (3, 4, 2), (5, 4, 3), (0, 4, 5)]

PICTURES = ["hair", "back_hair", "body", "fringe", "grass", "wet"]
MODELS = ["fox", "bow", "toy", "toy-mane"]
TEXTS = {
    "cards.obj": curtain_obj(),
    "shot.yaml": "hair: [{file: groom.hair}]\nair: {wind: [2, 0, 0]}\n",
    "replay.yaml": "hair: [{file: baked.abc}]\n",
    "rig.yaml": "layers: [{image: hair.png, sway: true}]\n",
}


def head() -> str:
    return "".join([*(f"v {x} {y} {z}\n" for x, y, z in CORNERS),
                    *(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in TRIANGLES)])


def groom() -> str:
    """A strand that hangs from each of the head's four sides, as OBJ lines."""
    sides = [(x, z) for x, y, z in CORNERS if y == 0]
    return "".join(f"v {x} 0 {z}\nv {1.2 * x} -0.05 {1.2 * z}\nv {1.2 * x} -0.1 {1.2 * z}\n"
                   "l -3 -2 -1\n" for x, z in sides)


def model() -> bytes:
    """The head as binary glTF, with a clip named Run that lifts it."""
    positions = [float(x) for triangle in TRIANGLES for i in triangle for x in CORNERS[i]]
    arrays = [("VEC3", positions), ("SCALAR", [0.0, 1.0]), ("VEC3", [0, 0, 0, 0, 0.1, 0])]
    data, accessors = b"", []
    for kind, floats in arrays:
        accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126,
                          "type": kind, "count": len(floats) // (3 if kind == "VEC3" else 1)})
        data += struct.pack(f"<{len(floats)}f", *floats)
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "head", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{
            "name": "Run", "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "accessors": accessors, "buffers": [{"byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}]}).encode()
    text = text.ljust(4 * math.ceil(len(text) / 4))
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def picture(side: int = 32) -> bytes:
    """A brown square, as PNG."""
    return png([[b"\x80\x40\x20\xff"] * side] * side)


def write_avatar(path: Path) -> None:
    avatar = long_haired(True)
    avatar.json["animations"][0]["name"] = "Run"
    avatar.json["extensions"] = {"VRMC_vrm": {"humanoid": {"humanBones": {
        "head": {"node": [*BONES].index("Head")}}}}}
    avatar.write(path)


def write_drawing(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "image/openraster")
        archive.writestr("stack.xml", '<image w="32" h="32"><stack>'
                                      '<layer name="Hair" src="hair.png"/></stack></image>')
        archive.writestr("hair.png", picture())


def write_stand_ins(folder: Path, mane: Path) -> None:
    for name, text in {**TEXTS, "head.obj": head(), "hair.obj": groom()}.items():
        (folder / name).write_text(text)
    for name in PICTURES:
        (folder / f"{name}.png").write_bytes(picture())
    for name in MODELS:
        (folder / f"{name}.glb").write_bytes(model())
    (folder / "sunset.hdr").write_bytes(
        b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + b"\x80\x40\x20\x81" * 2)
    write_avatar(folder / "avatar.vrm")
    write_drawing(folder / "girl.ora")
    (folder / "scenes").symlink_to(ROOT / "scenes")
    for words in ["run hair.obj --frames 0 -o groom.hair -o groom.tfx -o groom.abc",
                  "run shot.yaml --set duration=0.7 -o baked.abc",
                  "sway scenes/anime/meadow.yaml --set scale=0.4 --set duration=0 -o girl.png"]:
        subprocess.run([mane, *words.split()], cwd=folder, check=True, capture_output=True)
