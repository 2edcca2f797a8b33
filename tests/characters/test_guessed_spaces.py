"""The units and axes that a groom with no scene is given."""

import math
import unittest
from collections.abc import Sequence
from pathlib import Path

from gltf import Item
from program import QUICK, ProgramTest, points_of, roots_of, write_hair
from samples import figure

STILL = "--set duration=0 --set body.mesh_detail=0.05 -o b.hair"
Strands = Sequence[Sequence[Item]]


def crop(height: float) -> Strands:
    """Bristles on the upper half of a ball."""
    ways = [(math.sqrt(1 - y * y) * math.cos(240 * y), y, math.sqrt(1 - y * y) * math.sin(240 * y))
            for y in (i / 100 for i in range(100))]
    return [[(r * x, r * y + height, r * z) for r in (0.09, 0.1)] for x, y, z in ways]


def stored(strands: Strands, factor: float, z_up: bool = False) -> Strands:
    return [[(x * factor, -z * factor, y * factor) if z_up else (x * factor, y * factor, z * factor)
             for x, y, z in strand] for strand in strands]


def curtain(left: float, right: float) -> Strands:
    """It has Z up."""
    return [[(x, 0, 0), (x, 0, -60)] for x in (left, right)]


class GuessedSpaces(ProgramTest):
    def assert_placed(self, strands: Strands, factor: float, z_up: bool, more: str = "") -> None:
        write_hair("a.hair", stored(strands, factor, z_up))
        self.mane(f"run a.hair {more} {STILL}")
        for root, strand in zip(roots_of("b.hair"), strands):
            self.assert_near(root, strand[0])

    def test_short_hair_shows_which_way_is_up_by_its_scalp(self) -> None:
        for z_up in (False, True):
            self.assert_placed(crop(0), 100, z_up)

    def test_a_small_part_takes_its_unit_and_axes_from_where_it_stands(self) -> None:
        for spread in (0.02, 0.06, 0.12):
            ridge = [[(0, 1.6 + y, -0.1), (0, 1.6 + y, -0.2)] for y in (0, spread)]
            for factor in (1, 100, 1000):
                for z_up in (False, True):
                    self.assert_placed(ridge, factor, z_up)

    def test_a_ridge_that_is_low_on_a_back_keeps_y_up(self) -> None:
        self.assert_placed([[(0, y, -0.1), (0, y, -0.2)] for y in (0.25, 0.35)], 1, False)

    def test_a_head_gives_the_unit_and_axes_that_put_the_roots_on_it(self) -> None:
        figure().write(Path("a.glb"))
        self.mane(f"run --style bob --head a.glb {QUICK} -o bob.hair")
        bob = [strand[:2] for strand in points_of("bob.hair")]
        self.assert_placed(bob, 1 / 0.0254, True, "--head a.glb")

    def test_the_parts_of_one_run_share_a_space(self) -> None:
        write_hair("a.hair", curtain(0, 12))
        write_hair("c.hair", curtain(20, 50))
        write_hair("metres.hair", [[(x, 0, 0), (x, -0.3, 0)] for x in (0, 0.2)])
        self.mane(f"run a.hair --set hair.1.file=c.hair --set hair.2.file=metres.hair {STILL}")
        tips = [strand[-1] for strand in points_of("b.hair")]
        wanted = [(x / 250, -0.24, 0) for x in (0, 12, 20, 50)] + [(0, -0.3, 0), (0.2, -0.3, 0)]
        for tip, exact in zip(tips, wanted, strict=True):
            self.assert_near(tip, exact)

    def test_parts_of_no_usual_size_take_their_scale_from_a_mesh_with_no_head(self) -> None:
        Path("a.obj").write_text("v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n")
        for spread in (0.4, 0.8):
            self.assert_placed([[(x, 0, 0), (x, 0.1, 0)] for x in (-spread / 2, spread / 2)],
                               100, False, "--head a.obj")


if __name__ == "__main__":
    unittest.main()
