"""A damaged mesh file is read, or else refused in one line that names it."""

import copy
import json
import os
import random
import struct
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import fbx
from program import ProgramTest, attempt
from samples import CORNERS, TRIANGLES, cube, write_samples

# Of each kind of damage, to each sample. `make fuzz` does far more.
TRIES = int(os.environ.get("TRIES", 10))
ODD_VALUES: list[object] = [
    None, -1, 0, 1, 2, 3, 0.5, 255, 65536, 2 ** 31, 2 ** 32 - 2, 1e30, 1e300, "", [], {}]


def places_in(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each list or map at any depth, with each of its keys."""
    if isinstance(value, (list, dict)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def damaged(data: bytes, chance: random.Random) -> Iterator[bytes]:
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    whole = json.loads(data[20:end])
    for _ in range(TRIES):
        changed = copy.deepcopy(whole)
        owner, key = chance.choice([*places_in(changed)])
        owner[key] = chance.choice(ODD_VALUES)
        text = json.dumps(changed).encode()
        yield data[:12] + struct.pack("<I4s", len(text), b"JSON") + text + data[end:]
        flipped = bytearray(data)
        flipped[chance.randrange(end, len(data))] = chance.randrange(256)
        yield bytes(flipped)


def cube_ply(form: str) -> bytes:
    header = (f"ply\nformat {form} 1.0\nelement vertex 8\nproperty float x\nproperty float y\n"
              "property float z\nelement face 12\nproperty list ushort int vertex_indices\n"
              "end_header\n")
    rows: list[tuple[str, tuple[float, ...]]] = [("3f", corner) for corner in CORNERS]
    rows += [("H3i", (3, *triangle)) for triangle in TRIANGLES]
    if form == "ascii":
        return (header + "".join(" ".join(map(str, row)) + "\n" for _, row in rows)).encode()
    order = ">" if "big" in form else "<"
    return header.encode() + b"".join(struct.pack(order + code, *row) for code, row in rows)


def collada(library: str, nodes: str) -> str:
    return f"""<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/>
</vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p>
</triangles></mesh></geometry></library_geometries><library_nodes>{library}</library_nodes>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/>{nodes}</node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


def deep_files(depth: int) -> Iterator[tuple[str, bytes]]:
    yield "a.dae", collada("", "<node>" * depth + "</node>" * depth).encode()
    chain = "".join(f'<node id="n{i}"><instance_node url="#n{i + 1}"/></node>'
                    for i in range(depth))
    yield "b.dae", collada(f'{chain}<node id="n{depth}"/>', '<instance_node url="#n0"/>').encode()
    *start, objects, links = fbx.cube_records()
    ids = [fbx.Id(0), *(fbx.Id(100 + i) for i in range(depth))]
    objects.children = [*objects.children, *(
        fbx.Record("Model", [each, fbx.Name("Model", "N"), "Null"], [fbx.Record("Version", [232])])
        for each in ids[1:])]
    links.children = [*links.children, *(fbx.Record("C", ["OO", child, parent])
                                         for parent, child in zip(ids, ids[1:]))]
    for is_binary in (False, True):
        yield "c.fbx", fbx.file_of([*start, objects, links], is_binary)


class Damage(ProgramTest):
    def test_changed_values_and_bytes(self) -> None:
        chance, refusals = random.Random(1), 0
        for sample in write_samples(Path()):
            for index, data in enumerate(damaged(sample.read_bytes(), chance)):
                Path("bad.glb").write_bytes(data)
                done = attempt("info --head bad.glb")
                refusals += done.returncode
                with self.subTest(sample=sample, index=index):
                    self.assertIn(done.returncode, (0, 1), done.stderr)
                    self.assertRegex(done.stderr,
                                     r"\Amane: bad.glb: .*\n\Z" if done.returncode else r"\A\Z")
        self.assertGreater(refusals, TRIES)

    def test_a_file_that_is_cut_short(self) -> None:
        data = write_samples(Path())[0].read_bytes()
        for size in (0, 3, 11, 19, 200, len(data) // 2, len(data) - 300, len(data) - 1):
            Path("cut.vrm").write_bytes(data[:size])
            self.assert_refused("info --head cut.vrm", "cut.vrm")

    def test_a_ply_file_that_is_cut_short(self) -> None:
        for form, face in (("ascii", 8), ("binary_little_endian", 14), ("binary_big_endian", 14)):
            data = cube_ply(form)
            Path("a.ply").write_bytes(data)
            self.assertEqual(self.info("a.ply")["parts"][0]["triangles"], 12)
            for lost, left in ((2, 11), (5 * face, 7)):
                Path("a.ply").write_bytes(data[:-lost])
                self.assert_refused("info --head a.ply", "cut short", f"{left} of the 12")

    def test_nodes_that_are_nested_too_deep(self) -> None:
        for name, data in deep_files(100):
            Path(name).write_bytes(data)
            self.info(name)
        loop = collada('<node id="n"><instance_node url="#n"/></node>', '<instance_node url="#n"/>')
        for name, data in (*deep_files(1100), ("loop.dae", loop.encode())):
            Path(name).write_bytes(data)
            self.assert_refused(f"info --head {name}", name, "limit of 1024 levels")

    def test_each_fault_is_named(self) -> None:
        faults: list[tuple[str, int, dict[str, Any], str]] = [
            ("nodes", 2, {"children": [1]}, "its own ancestor"),
            ("nodes", 0, {"children": [2]}, "two parents"),
            ("nodes", 0, {"skin": 1}, "skins that it does not have"),
            ("skins", 0, {"joints": [2, 1]}, "fewer inverse bind matrices"),
            ("accessors", 2, {"count": 7}, "has vertex 7"),
            ("accessors", 2, {"count": 9}, "cannot hold"),
            ("bufferViews", 2, {"byteOffset": 10 ** 6}, "past the end of buffer 0")]
        for name, index, change, cause in faults:
            file = cube()
            file.json[name][index].update(change)
            file.write(Path("a.gltf"))
            self.assert_refused("info --head a.gltf", "a.gltf", cause)

    def test_a_count_with_no_bytes_behind_it_is_held_to_the_allowance(self) -> None:
        file = cube()
        file.json["accessors"][2] = {"componentType": 5126, "type": "VEC3", "count": 10 ** 9}
        file.write(Path("a.glb"))
        self.assert_refused("info --head a.glb", "a.glb", "MB for a mesh of its size")


if __name__ == "__main__":
    unittest.main()
