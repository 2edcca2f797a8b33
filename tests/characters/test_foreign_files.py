"""Grooms and heads as other tools save them."""

import struct
import unittest
from collections.abc import Sequence
from pathlib import Path

from gltf import Item
from program import ProgramTest, pixels_of, roots_of
from samples import CUBE_OBJ

STILL = ("--scale 1 --up y --set duration=0 --set hair.0.drape=false --set camera.size=[64,64]"
         " --set background=transparent")
# Strands of 0.1 m on the top of the cube.
SPIKES = [[(x * (1 + k / 4), 0.1 + 0.025 * k, z * (1 + k / 4)) for k in range(5)]
          for x in (-0.06, -0.03, 0, 0.03, 0.06) for z in (-0.06, -0.02, 0.02, 0.06)]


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


class ForeignFiles(ProgramTest):
    def test_an_obj_head_with_a_byte_order_mark_or_indented_lines(self) -> None:
        def seen(start: str, indent: str, end: str) -> bytes:
            obj = "mtllib a.mtl\nusemtl red\n" + CUBE_OBJ.replace("f 1 2 ", "f 1 2\\\n ")
            for name, text in (("a.obj", obj), ("a.mtl", "newmtl red\nKd 1 0 0\n")):
                Path(name).write_bytes(
                    (start + "".join(indent + line + end for line in text.splitlines())).encode())
            self.mane(f"run a.hair --head a.obj {STILL} -o a.png")
            return Path("a.png").read_bytes()

        write_hair("a.hair", SPIKES)
        plain = seen("", "", "\n")
        for form in (("\ufeff", "", "\n"), ("", "  ", "\n"), ("\ufeff", "\t", "\r\n")):
            self.assertEqual(seen(*form), plain, form)

    def test_a_run_turns_backward_strands_round_unless_it_is_told_not_to(self) -> None:
        def heights(line: str) -> list[float]:
            self.assertEqual("turned round 10 of 20" in self.mane(line), line == run)
            return [round(root[1], 4) for root in roots_of("b.hair")]

        write_hair("a.hair", [strand[::-1 if i % 2 else 1] for i, strand in enumerate(SPIKES)])
        Path("a.obj").write_text(CUBE_OBJ)
        run = f"run a.hair --head a.obj {STILL} -o b.hair"
        self.assertEqual(heights(run), [0.1] * 20)
        self.assertEqual(heights(f"{run} --set hair.0.reverse=false"), [0.1, 0.2] * 10)
        self.assertEqual(heights("convert a.hair b.hair --head a.obj"), [0.1, 0.2] * 10)

    def test_widths_and_opacities_are_drawn_unless_they_are_junk_or_overridden(self) -> None:
        def cover(width: float | None, transparency: float | None, more: str = "") -> int:
            write_hair("a.hair", SPIKES, width, transparency)
            self.mane(f"run a.hair {STILL} {more} -o a.png")
            return sum(pixel[3] for pixel in pixels_of("a.png"))

        wide = cover(2e-3, None)
        self.assertAlmostEqual(wide / cover(5e-4, None), 4, delta=0.8)
        self.assertAlmostEqual(wide / cover(2e-3, 0.75), 4, delta=0.8)
        self.assertEqual(cover(2e-3, 0.75, "--set hair.0.look.opacity=1"), wide)
        plain = cover(None, None)
        self.assertEqual(cover(2e-3, None, "--set hair.0.look.width=2e-4"), plain)
        self.assertEqual([cover(1, 1), cover(1e-8, None)], [plain] * 2)


if __name__ == "__main__":
    unittest.main()
