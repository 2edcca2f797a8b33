"""Writes small Photoshop files. Given a folder, it writes the fuzzer's first inputs there."""

import struct
import sys
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Box = tuple[int, int, int, int]  # left, top, right, bottom
Color = tuple[int, int, int, int]
Painter = Callable[[int, int], Color]
RAW, RUN_LENGTHS, ZIP, ZIP_OF_DIFFERENCES = range(4)
GREY, RGB, CMYK = 1, 3, 4
SIDE = 64


def key(name: str) -> bytes:
    return struct.pack(">I", 0 if len(name) == 4 else len(name)) + name.encode()


def item(value: object) -> bytes:
    """A descriptor's value. Text is a choice."""
    if isinstance(value, bool):
        return b"bool" + bytes([value])
    if isinstance(value, (int, float)):
        return b"UntF#Pxl" + struct.pack(">d", value)
    if isinstance(value, str):
        return b"enum" + key("kind") + key(value)
    if isinstance(value, list):
        return b"VlLs" + struct.pack(">I", len(value)) + b"".join(map(item, value))
    assert isinstance(value, dict)
    return (b"Objc\0\0\0\0" + key("null") + struct.pack(">I", len(value))
            + b"".join(key(name) + item(each) for name, each in value.items()))


def paint(color: Color) -> dict[str, object]:
    return {"Clr ": {"Rd  ": color[0], "Grn ": color[1], "Bl  ": color[2]}}


def ramp(first: Color, last: Color) -> dict[str, object]:
    return {"Grad": {"Intr": 0, "Clrs": [paint(first), paint(last) | {"Lctn": 4096}]}}


def fill(settings: dict[str, object]) -> dict[str, bytes]:
    return {"GdFl" if "Grad" in settings else "SoCo": b"\0\0\0\x10" + item(settings)[4:]}


def effects(**kinds: dict[str, object]) -> dict[str, bytes]:
    body = {kind: {"enab": True} | settings for kind, settings in kinds.items()}
    return {"lfx2": struct.pack(">II", 0, 16) + item(body)[4:]}


def vector_mask(*boxes: tuple[int, Box], flags: int = 0) -> dict[str, bytes]:
    """Each box comes with its operation: 1 adds, and 2 subtracts."""
    body = struct.pack(">II", 3, flags)
    for operation, (left, top, right, bottom) in boxes:
        body += struct.pack(">HHH20x", 0, 4, operation)
        for x, y in (left, top), (right, top), (right, bottom), (left, bottom):
            body += b"\0\2" + struct.pack(">ii", (y << 24) // SIDE, (x << 24) // SIDE) * 3
    return {"vmsk": body}


@dataclass
class Layer:
    name: str
    box: Box = (0, 0, 0, 0)
    color: Color | Painter = (0, 0, 0, 0)
    blend: str = "norm"
    opacity: int = 255
    hidden: bool = False
    clipped: bool = False
    mask: tuple[Box, int] | None = None  # its value in a box, and white beyond
    blocks: dict[str, bytes] = field(default_factory=dict)
    layers: Sequence["Layer"] | None = None

    def rows(self, channel: int) -> list[list[int]]:
        left, top, right, bottom = self.box
        return [[(self.color(x, y) if callable(self.color) else self.color)[channel]
                 for x in range(left, right)] for y in range(top, bottom)]


@dataclass
class Psd:
    layers: Sequence[Layer]
    compression: int = RUN_LENGTHS
    depth: int = 8
    mode: int = RGB
    large: bool = False
    size: tuple[int, int] = (SIDE, SIDE)

    def length(self, body: bytes) -> bytes:
        return len(body).to_bytes(8 if self.large else 4, "big")

    def channel(self, rows: list[list[int]]) -> bytes:
        width, top = self.depth // 8, 1 << self.depth
        rows = [[value * (top - 1) // 255 for value in row] for row in rows]
        if self.compression == ZIP_OF_DIFFERENCES:
            rows = [[(b - a) % top for a, b in zip([0, *row], row)] for row in rows]
        lines = [b"".join(value.to_bytes(width, "big") for value in row) for row in rows]
        if self.compression == RUN_LENGTHS:
            lines = [b"".join(pack(line[i:i + 100]) for i in range(0, len(line), 100))
                     for line in lines]
            lines[:0] = [len(line).to_bytes(4 if self.large else 2, "big") for line in lines]
        data = b"".join(lines)
        data = zlib.compress(data) if self.compression >= ZIP else data
        return bytes([0, self.compression]) + data

    def record(self, layer: Layer) -> tuple[bytes, bytes]:
        ids = [-1, 0] if self.mode == GREY else [-1, 0, 1, 2]
        channels = {number: self.channel(layer.rows(number)) for number in ids}
        mask = b""
        if layer.mask:
            box, value = layer.mask
            channels[-2] = self.channel(Layer("", box, (value, 0, 0, 0)).rows(0))
            mask = edges(box) + b"\xff\0\0\0"
        name = layer.name.encode("utf-16-be")
        blocks = {"luni": struct.pack(">I", len(name) // 2) + name} | layer.blocks
        if layer.layers is not None:
            blocks["lsct"] = b"\0\0\0\1" + b"8BIM" + layer.blend.encode()
        rest = sized(mask) + bytes(8) + b"".join(
            b"8BIM" + tag.encode() + sized(body) for tag, body in blocks.items())
        return (edges(layer.box) + struct.pack(">H", len(channels))
                + b"".join(struct.pack(">h", i) + self.length(data) for i, data in channels.items())
                + b"8BIM" + layer.blend.encode()
                + bytes([layer.opacity, layer.clipped, 2 * layer.hidden, 0]) + sized(rest),
                b"".join(channels.values()))

    def data(self) -> bytes:
        records = [self.record(layer) for layer in in_file_order(self.layers)]
        info = (struct.pack(">H", len(records)) + b"".join(head for head, _ in records)
                + b"".join(pixels for _, pixels in records))
        section = self.length(info) + info + bytes(4)
        if self.depth == 16:
            section = self.length(b"") + bytes(4) + b"8BIMLr16" + self.length(info) + info
        merged = b"" if self.layers else self.channel([[90] * self.size[0]] * 3 * self.size[1])
        return (struct.pack(">4sH6xHIIHH8x", b"8BPS", 1 + self.large, 3, *self.size[::-1],
                            self.depth, self.mode) + self.length(section) + section + merged)


def pack(run: bytes) -> bytes:
    is_even = len(run) > 1 and len(set(run)) == 1
    return bytes([257 - len(run), run[0]]) if is_even else bytes([len(run) - 1]) + run


def sized(body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + body


def edges(box: Box) -> bytes:
    return struct.pack(">4i", box[1], box[0], box[3], box[2])


def in_file_order(layers: Sequence[Layer]) -> list[Layer]:
    start = Layer("</Layer group>", blocks={"lsct": b"\0\0\0\3"})
    return [each for layer in layers for each in (
        [layer] if layer.layers is None else [start, *in_file_order(layer.layers), layer])]


def write_seeds(folder: Path) -> None:
    red, box = (200, 40, 0, 255), (2, 2, 9, 7)
    soft = paint(red) | {"blur": 3, "Dstn": 2, "Ckmt": 30, "Md  ": "Mltp"}
    styled = effects(DrSh=soft, IrGl=soft, OrGl=ramp(red, red) | {"blur": 2}, GrFl=ramp(red, red),
                     FrFX=paint(red) | {"Sz  ": 2, "Styl": "CtrF"})
    layers = [Layer("髪 {sway: true}", blend="pass", mask=(box, 9), blocks=styled, layers=[
                  Layer("a", box, red, blocks=styled), Layer("b", box, red, "mul ", clipped=True)]),
              Layer("c", box, red, clipped=True), Layer("d", box, red, clipped=True, hidden=True),
              Layer("e", blocks=fill(ramp(red, red)) | vector_mask((1, box), (2, (3, 3, 5, 5))))]
    for i, psd in enumerate([Psd(layers), Psd(layers, RAW, mode=CMYK, large=True),
                             Psd(layers, ZIP_OF_DIFFERENCES, 16, GREY), Psd([], size=(4, 4))]):
        (folder / f"{i}.psd").write_bytes(psd.data())


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
