"""Writes the cube of samples.py as FBX, in centimetres with Z up, as text or as binary."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from samples import CORNERS, FACES, matrix

SECOND = 46186158000


@dataclass
class Array:
    code: str  # as the struct module has it
    items: Sequence[float]


@dataclass
class Name:
    kind: str
    text: str


class Id(int):
    """A number of 64 bits."""


Value = int | float | str | Name | Array


@dataclass
class Record:
    key: str
    values: Sequence[Value] = ()
    children: Sequence["Record"] = ()


def text_of(value: Value) -> str:
    if isinstance(value, Array):
        return f"*{len(value.items)} {{\na: {','.join(map(str, value.items))}\n}}"
    if isinstance(value, Name):
        return f'"{value.kind}::{value.text}"'
    return f'"{value}"' if isinstance(value, str) else str(value)


def as_text(records: Sequence[Record]) -> str:
    return "".join(f"{each.key}: {', '.join(map(text_of, each.values))}"
                   + (f" {{\n{as_text(each.children)}}}\n" if each.children else "\n")
                   for each in records)


def bytes_of(value: Value) -> bytes:
    if isinstance(value, Array):
        data = struct.pack(f"<{len(value.items)}{value.code}", *value.items)
        letter = value.code.replace("q", "l").encode()
        return letter + struct.pack("<3I", len(value.items), 0, len(data)) + data
    if isinstance(value, Name):
        return bytes_of(f"{value.text}\0\1{value.kind}")
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value)) + value.encode()
    if isinstance(value, Id):
        return b"L" + struct.pack("<q", value)
    return b"I" + struct.pack("<i", value) if isinstance(value, int) else struct.pack(
        "<cd", b"D", value)


def as_binary(records: Sequence[Record], offset: int) -> bytes:
    data = b""
    for each in records:
        values = b"".join(map(bytes_of, each.values))
        start = offset + len(data) + 13 + len(each.key) + len(values)
        inside = as_binary(each.children, start) if each.children else b""
        data += struct.pack("<3IB", start + len(inside), len(each.values), len(values),
                            len(each.key)) + each.key.encode() + values + inside
    return data + bytes(13)


def settings(**values: float) -> Record:
    return Record("Properties70", [], [
        Record("P", [key.replace("_", "|"), "int" if isinstance(value, int) else "double", "", "",
                     value]) for key, value in values.items()])


def cube_records() -> list[Record]:
    """The mesh and the bone are both named Head. The mesh has keys too, which hold it still."""
    objects: list[Record] = []
    links: list[Record] = []

    def add(key: str, name: str, kind: str, parent: list[Value], *children: Record) -> Id:
        number = Id(len(objects) + 1)
        objects.append(Record(key, [number, Name(key, name), kind], [*children, settings()]))
        if parent:
            links.append(Record("C", ["OP" if parent[1:] else "OO", number, *parent]))
        return number

    mesh = add("Model", "Head", "Mesh", [Id(0)])
    bone = add("Model", "Head", "LimbNode", [add("Model", "Root", "Null", [Id(0)])])
    geometry = add(
        "Geometry", "Cube", "Mesh", [mesh],
        Record("Vertices", [Array("d", [100 * each for corner in CORNERS for each in corner])]),
        Record("PolygonVertexIndex",
               [Array("i", [~each if i % 3 == 2 else each for i, each in enumerate(FACES)])]))
    cluster = add("Deformer", "", "Cluster", [add("Deformer", "", "Skin", [geometry])],
                  Record("Indexes", [Array("i", range(8))]),
                  Record("Weights", [Array("d", [1] * 8)]),
                  *(Record(key, [Array("d", matrix())]) for key in ("Transform", "TransformLink")))
    links.append(Record("C", ["OO", bone, cluster]))
    layer = add("AnimationLayer", "", "", [add("AnimationStack", "Move", "", [])])
    for node, distance in [(bone, 100), (mesh, 0)]:
        curves = add("AnimationCurveNode", "T", "", [node, "Lcl Translation"])
        links.append(Record("C", ["OO", curves, layer]))
        add("AnimationCurve", "", "", [curves, "d|X"], Record("KeyTime", [Array("q", [0, SECOND])]),
            Record("KeyValueFloat", [Array("f", [0, distance])]))
    return [Record("FBXHeaderExtension", [], [Record("FBXVersion", [7400])]),
            Record("GlobalSettings", [], [settings(
                UpAxis=2, UpAxisSign=1, FrontAxis=1, FrontAxisSign=-1, UnitScaleFactor=1.0,
                TimeMode=6)]),
            Record("Objects", [], objects), Record("Connections", [], links)]


def file_of(records: Sequence[Record], is_binary: bool) -> bytes:
    start = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    if is_binary:
        return start + as_binary(records, len(start))
    return f"; FBX 7.4.0 project file\n{as_text(records)}".encode()


def cube(is_binary: bool) -> bytes:
    return file_of(cube_records(), is_binary)
