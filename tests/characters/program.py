"""Runs $MANE in a scratch folder, and reads what it writes."""

import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

from gltf import Item, Json

# Few strands, one small frame, and a coarse body.
QUICK = ("--set hair.0.strands=40 --set hair.0.guides=8 --set duration=0 --set body.mesh_detail=0.1"
         " --set hair.0.drape=false --set camera.size=[64,64] --threads 1")
SIDE = 64


def attempt(line: str) -> subprocess.CompletedProcess[str]:
    """`line` is split at spaces."""
    return subprocess.run([os.environ["MANE"], *line.split()], capture_output=True, text=True,
                          errors="replace", timeout=300)


def write_hair(path: str, strands: Sequence[Sequence[Item]], width: float | None = None,
               transparency: float | None = None) -> None:
    numbers = [number for strand in strands for point in strand for number in point]
    count, arrays = len(numbers) // 3, 2
    for flag, value in ((4, width), (8, transparency)):
        if value is not None:
            arrays |= flag
            numbers += [value] * count
    Path(path).write_bytes(struct.pack(f"<4s4I5f88s{len(numbers)}f", b"HAIR", len(strands), count,
                                       arrays, len(strands[0]) - 1, 1e-4, 0, 1, 1, 1, b"",
                                       *numbers))


def points_of(path: str) -> list[list[Item]]:
    """Of each strand in a .hair file whose strands are all of one length."""
    data = Path(path).read_bytes()
    strands, count, arrays = struct.unpack_from("<3I", data, 4)
    start = 128 + 2 * strands * (arrays & 1)
    points: list[Item] = [*struct.iter_unpack("<3f", data[start:start + 12 * count])]
    return [points[i:i + count // strands] for i in range(0, count, count // strands)]


def roots_of(path: str) -> list[Item]:
    return [strand[0] for strand in points_of(path)]


def pixels_of(path: str) -> list[bytes]:
    """RGBA, a row after another."""
    data = subprocess.run(f"ffmpeg -v error -i {path} -f rawvideo -pix_fmt rgba -".split(),
                          check=True, capture_output=True).stdout
    return [data[i:i + 4] for i in range(0, len(data), 4)]


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="mane-")
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, "/")
        os.chdir(scratch.name)

    def mane(self, line: str) -> str:
        """All that it prints, on either stream."""
        done = attempt(line)
        self.assertEqual(done.returncode, 0, f"mane {line}: {done.stderr}")
        return done.stdout + done.stderr

    def info(self, line: str) -> Json:
        found: Json = json.loads(self.mane(f"info --json --head {line}"))
        return found

    def assert_refused(self, line: str, *parts: str) -> None:
        done = attempt(line)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1), done.stderr)
        for part in parts:
            self.assertIn(part, done.stderr)

    def assert_near(self, point: Item, exact: Item, tolerance: float = 1e-4) -> None:
        self.assertLess(math.dist(point, exact), tolerance, f"{point} is not {exact}")
