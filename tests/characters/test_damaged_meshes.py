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

from program import ProgramTest, attempt
from samples import cube, write_samples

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
