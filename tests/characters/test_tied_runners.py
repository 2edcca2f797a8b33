"""Tied styles hold together on characters that run."""

import math
import struct
import unittest
from pathlib import Path

from gltf import Item
from program import ProgramTest, points_of

CHARACTERS = Path(__file__).resolve().parents[3] / "shared/data/characters"
RUNS = [("AnimationLibrary_Godot_Standard.gltf", "Sprint_Loop"), ("mannequiny.glb", "run")]
PINNED = 1
Frame = list[list[Item]]


def less(a: Item, b: Item) -> Item:
    return [p - q for p, q in zip(a, b)]


def dot(a: Item, b: Item) -> float:
    return sum(p * q for p, q in zip(a, b))


def unit(a: Item) -> Item:
    return [p / math.hypot(*a) for p in a]


def cross(a: Item, b: Item) -> Item:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def middle(points: list[Item]) -> Item:
    return [sum(axis) / len(points) for axis in zip(*points)]


def ties_of(path: str) -> list[tuple[int, ...]]:
    """They end the first part of a .mane file, whose strands are all of one length."""
    data = Path(path).read_bytes()
    size, strands, points = struct.unpack_from("<QII", data, 16)
    ties = struct.unpack_from(f"<{points}H", data, 24 + size - 2 * points)
    return [ties[i:i + points // strands] for i in range(0, points, points // strands)]


def on_the_head(frame: Frame, corners: list[int]) -> Frame:
    """In axes that ride on the roots of three strands."""
    a, b, c = (frame[i][0] for i in corners)
    x, z = unit(less(b, a)), unit(cross(less(b, a), less(c, a)))
    axes = (x, cross(z, x), z)
    return [[[dot(less(p, a), axis) for axis in axes] for p in strand] for strand in frame]


def radii(strands: Frame, at: int) -> list[float]:
    """Of a bundle's points from its middle line."""
    center = middle([strand[at] for strand in strands])
    axis = unit(less(center, middle([strand[at - 1] for strand in strands])))
    return [math.hypot(*cross(less(strand[at], center), axis)) for strand in strands]


@unittest.skipUnless(CHARACTERS.is_dir(), "the shared characters are not there")
class TiedRunners(ProgramTest):
    def check(self, style: str, character: str, clip: str) -> None:
        line = (f"run --style {style} --head {CHARACTERS / character} --set hair.0.strands=600"
                " --set hair.0.guides=100 --set body.mesh_detail=0.3")
        self.mane(f"{line} --set duration=0 -o rest.mane -o rest.hair")
        self.mane(f"{line} --animation {clip} --set duration=1.5 --set fps=8 -o ##.hair")
        ties, groomed = ties_of("rest.mane"), points_of("rest.hair")
        crown = sorted(range(len(groomed)), key=lambda i: groomed[i][0][1])[-150:]
        corners = [pick(crown, key=lambda i: groomed[i][0][axis])
                   for pick, axis in ((min, 0), (max, 0), (min, 2))]
        rest = on_the_head(groomed, corners)
        width = escape = pin = swing = 0.0
        for number in range(13):
            now = on_the_head(points_of(f"{number:02}.hair"), corners)
            for at in range(1, len(ties[0])):
                for tie in {each[at] for each in ties}:
                    was, is_ = ([strand for strand, own in zip(frame, ties) if own[at] == tie]
                                for frame in (rest, now))
                    moved = max(math.dist(a[at], b[at]) for a, b in zip(was, is_))
                    swing = max(swing, moved)
                    if tie == PINNED:
                        pin = max(pin, moved)
                    elif tie > PINNED:
                        before, after = radii(was, at), radii(is_, at)
                        width = max(width, abs(math.hypot(*after) / math.hypot(*before) - 1))
                        escape = max(escape, max(after) - max(before))
        print(f"{style} on {character}: width {width:.1%}, escape {1e3 * escape:.1f} mm,"
              f" pins {1e3 * pin:.1f} mm, swing {1e3 * swing:.0f} mm")
        self.assertLess(width, 0.15)
        self.assertLess(pin, 0.01)
        if style == "twin_tails":
            self.assertLess(escape, 0.003)
        if style != "bun":
            self.assertGreater(swing, 0.1)

    def test_braids_buns_and_tails_hold(self) -> None:
        for character, clip in RUNS:
            for style in ("braid", "bun", "twin_tails"):
                with self.subTest(style=style, character=character):
                    self.check(style, character, clip)


if __name__ == "__main__":
    unittest.main()
