"""Reads, changes and writes glTF files that are not compressed."""

import base64
import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Json = dict[str, Any]
Item = Sequence[float]

CODES = {5120: "b", 5121: "B", 5122: "h", 5123: "H", 5125: "I", 5126: "f"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
LARGEST = {"b": 127, "B": 255, "h": 32767, "H": 65535}


def key_of(table: dict[Any, Any], value: object) -> Any:
    return next(key for key, each in table.items() if each == value)


def fetch(uri: str, folder: Path) -> bytes:
    if uri.startswith("data:"):
        return base64.b64decode(uri.partition(",")[2])
    return (folder / unquote(uri)).read_bytes()


class Gltf:
    """A file's JSON, with all its buffers and images in one run of bytes."""

    def __init__(self, path: Path | None = None) -> None:
        self.json: Json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.data = bytearray()
        if path:
            self.load(path)

    def load(self, path: Path) -> None:
        text, binary = path.read_bytes(), b""
        if text.startswith(b"glTF"):
            end = 20 + struct.unpack_from("<I", text, 12)[0]
            text, binary = text[20:end], text[end + 8:]
        self.json = json.loads(text)
        if any("_compression" in name for name in self.json.get("extensionsUsed", [])):
            raise SystemExit(f"{path} is compressed, which these scripts cannot read")
        starts = [self.append(fetch(buffer["uri"], path.parent) if "uri" in buffer else binary)
                  for buffer in self.json["buffers"]]
        for view in self.json["bufferViews"]:
            view.update(byteOffset=view.get("byteOffset", 0) + starts[view["buffer"]], buffer=0)
        for image in self.json.get("images", []):
            if "uri" in image:
                data = fetch(image.pop("uri"), path.parent)
                kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
                image.update(bufferView=self.add_view(data), mimeType=f"image/{kind}")

    def append(self, data: bytes) -> int:
        start = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return start

    def add_view(self, data: bytes, **more: object) -> int:
        view: Json = {"buffer": 0, "byteOffset": self.append(data), "byteLength": len(data)}
        self.json["bufferViews"].append(view | more)
        return len(self.json["bufferViews"]) - 1

    def add(self, items: Sequence[Item], code: str = "f", **more: object) -> int:
        """A new accessor, whose components are as the struct module's `code` says."""
        width = len(items[0])
        layout = struct.Struct(f"<{width}{code}")
        padding = bytes(-layout.size % 4 if width > 1 else 0)
        stride = {"byteStride": layout.size + len(padding)} if padding else {}
        packed = [layout.pack(*item) for item in items]
        columns = list(zip(*map(layout.unpack, packed)))
        self.json["accessors"].append({
            "bufferView": self.add_view(padding.join(packed) + padding, **stride),
            "componentType": key_of(CODES, code), "type": key_of(WIDTHS, width),
            "count": len(items), "min": [*map(min, columns)], "max": [*map(max, columns)], **more})
        return len(self.json["accessors"]) - 1

    def unpack(self, source: Json, layout: str, count: int) -> list[Item]:
        view = self.json["bufferViews"][source["bufferView"]]
        start = view["byteOffset"] + source.get("byteOffset", 0)
        stride = view.get("byteStride", struct.calcsize(layout))
        return [struct.unpack_from(layout, self.data, start + i * stride) for i in range(count)]

    def read(self, index: int) -> list[Item]:
        accessor = self.json["accessors"][index]
        code, width = CODES[accessor["componentType"]], WIDTHS[accessor["type"]]
        items: list[Item] = [(0,) * width] * accessor["count"]
        if "bufferView" in accessor:
            items = self.unpack(accessor, f"<{width}{code}", accessor["count"])
        if sparse := accessor.get("sparse"):
            places = self.unpack(sparse["indices"], "<" + CODES[sparse["indices"]["componentType"]],
                                 sparse["count"])
            values = self.unpack(sparse["values"], f"<{width}{code}", sparse["count"])
            for (place,), value in zip(places, values):
                items[int(place)] = value
        if accessor.get("normalized"):
            return [[max(number / LARGEST[code], -1) for number in item] for item in items]
        return items

    def write(self, path: Path) -> None:
        """As binary glTF, unless the name ends in .gltf."""
        buffer: Json = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            buffer["uri"] = "data:application/gltf-buffer;base64," + base64.b64encode(
                self.data).decode()
        text = json.dumps({**self.json, "buffers": [buffer]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        binary = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
        path.write_bytes(text if path.suffix == ".gltf" else binary)
