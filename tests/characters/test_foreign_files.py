"""Grooms, heads and pictures as other tools save them."""

import math
import struct
import subprocess
import unittest
import zipfile
from pathlib import Path

from gltf import Item
from program import ProgramTest, pixels_of, points_of, roots_of, write_hair
from samples import CUBE_OBJ, png

STILL = ("--scale 1 --up y --set duration=0 --set hair.0.drape=false --set camera.size=[64,64]"
         " --set background=transparent")
# Strands of 0.1 m on the top of the cube.
SPIKES = [[(x * (1 + k / 4), 0.1 + 0.025 * k, z * (1 + k / 4)) for k in range(5)]
          for x in (-0.06, -0.03, 0, 0.03, 0.06) for z in (-0.06, -0.02, 0.02, 0.06)]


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

    def test_with_no_head_the_scalp_shows_which_strands_are_backward(self) -> None:
        ways = [(math.sin(i / 40) * math.cos(2.4 * i), math.cos(i / 40),
                 math.sin(i / 40) * math.sin(2.4 * i)) for i in range(60)]
        write_hair("a.hair", [[(r * x, r * y, r * z) for r in (0.15 + i % 7 / 100, 0.1)]
                              for i, (x, y, z) in enumerate(ways)])
        self.assertIn("turned round 60 of 60", self.mane(f"run a.hair {STILL} -o b.hair"))
        for root in roots_of("b.hair"):
            self.assertAlmostEqual(math.hypot(*root), 0.1, 4)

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

    def test_short_hair_that_is_swept_back_keeps_y_up(self) -> None:
        write_hair("a.hair", [[(0, y / 50, 0), (0, y / 50 + 0.01, -0.06)] for y in range(30)])
        self.assertIn("up is taken as y", self.mane("run a.hair --set duration=0 -o b.hair"))

    def test_a_part_of_a_groom_keeps_the_unit_of_the_whole(self) -> None:
        for spread, length, unit in ((0.7, 0.1, 1), (1.4, 0.1, 1), (20, 9, 0.01), (6, 9, 0.01)):
            write_hair("a.hair", [[(x, 0, 0), (x, -length, 0)] for x in (0, spread)])
            self.mane("run a.hair --set duration=0 -o b.hair")
            self.assert_near(roots_of("b.hair")[1], (spread * unit, 0, 0))

    def test_a_groom_inside_its_head_or_far_from_it_is_told_of(self) -> None:
        def said(size: float, rise: float) -> str:
            write_hair("a.hair", [[(x * size, y * size + rise, z * size) for x, y, z in strand]
                                  for strand in SPIKES])
            return self.mane("run s.yaml -o b.hair")

        Path("a.obj").write_text(CUBE_OBJ)
        Path("s.yaml").write_text("{duration: 0, body: {mesh: a.obj, mesh_detail: 0.05},"
                                  " hair: [{file: a.hair, reverse: false}]}")
        self.assertEqual(said(1, 0) + said(1, 0.01), "")
        self.assertIn("a.hair lies inside a.obj", said(0.4, 0))
        self.assertIn("a.hair lies inside a.obj", said(-0.5, 0.15))
        self.assertIn("roots of a.hair are far from a.obj", said(1, 0.5))

    def test_wind_does_not_blow_through_the_skull_of_a_groom_with_no_head(self) -> None:
        def point(turn: float, slope: float, radius: float) -> Item:
            out = radius * math.sin(slope)
            return out * math.cos(turn), radius * math.cos(slope), out * math.sin(turn)

        write_hair("a.hair", [[point(2.4 * i, 0.2 + i / 30 + k / 8, 0.1 + k / 1000)
                               for k in range(12)] for i in range(40)])
        self.assertIn("unseen ball", self.mane("run a.hair --wind 9 --set duration=0.5 -o b.hair"))
        self.assertGreater(min(math.hypot(*p) for s in points_of("b.hair") for p in s), 0.09)

    def test_as_many_edits_as_the_limit_allows_are_done_to_the_last(self) -> None:
        Path("s.yaml").write_text(
            "duration: 1\nhair: [{points: [[[0, 0, 0], [0, -0.5, 0], [0, -1, 0]]]}]\nedits:\n"
            + "".join(f"- {{time: {i / 1e5:.5f}, gel: {{}}}}\n" for i in range(99999))
            + "- {time: 1, cut: {point: [0, -0.7, 0], normal: [0, -1, 0]}}")
        self.mane("run s.yaml --threads 1 -o b.hair")
        self.assert_near(points_of("b.hair")[0][-1], (0, -0.7, 0), 1e-3)

    def test_a_jpeg_is_turned_as_its_exif_data_says(self) -> None:
        # Three grey blocks by two, which are numbered from the darkest.
        Path("a.png").write_bytes(png([[bytes([50 * (y // 8 * 3 + x // 8)] * 3 + [255])
                                        for x in range(24)] for y in range(16)]))
        subprocess.run("ffmpeg -v error -i a.png -q:v 1 a.jpg".split(), check=True)
        jpeg = Path("a.jpg").read_bytes()
        upright = ["012 345", "210 543", "543 210", "345 012",
                   "03 14 25", "30 41 52", "52 41 30", "25 14 03"]
        layers = ""
        for i in range(8):
            exif = b"Exif\0\0MM" + struct.pack(">HIHHHIHxxI", 42, 8, 1, 0x112, 3, 1, i + 1, 0)
            Path(f"{i}.jpg").write_bytes(
                jpeg[:2] + struct.pack(">HH", 0xffe1, len(exif) + 2) + exif + jpeg[2:])
            layers += f"{{image: {i}.jpg, at: [0, {24 * i}]}}, "
        Path("r.yaml").write_text(f"{{size: [24, 192], layers: [{layers}]}}")
        self.mane("sway r.yaml --frames 0 -o b.png")
        pixels = pixels_of("b.png")
        for i, wanted in enumerate(upright):
            rows = [[pixels[24 * (24 * i + y) + x] for x in (4, 12, 20)] for y in (4, 12, 20)]
            seen = " ".join("".join(str(round(p[0] / 50)) for p in row if p[3]) for row in rows)
            self.assertEqual(seen.strip(), wanted)

    def test_a_zipped_rig_plays_as_it_does_unpacked(self) -> None:
        white, clear = b"\xff" * 4, bytes(4)
        files = {"rig.yaml": b"layers: [{image: hair.png, sway: {locks: {mask: mask.png}}}]",
                 "hair.png": png([[clear] * 4 + [white] * 12] * 32),
                 "mask.png": png([[clear] * 4 + [white] * 6 + [b"\xff\0\0\xff"] * 6] * 32)}
        for name, data in files.items():
            Path(name).write_bytes(data)
        self.mane("sway rig.yaml --frames 5 -o unpacked.png")
        for name in files:
            Path(name).unlink()
        for folder in ("", "été/"):
            with zipfile.ZipFile("a.zip", "w") as archive:
                for name, data in {"._rig.yaml": b"\0", **files}.items():
                    archive.writestr(folder + name, data)
            self.mane("sway a.zip --frames 5 -o zipped.png")
            self.assertEqual(Path("zipped.png").read_bytes(), Path("unpacked.png").read_bytes())
        with zipfile.ZipFile("a.zip", "w") as archive:
            archive.writestr("hair.png", files["hair.png"])
        self.assert_refused("sway a.zip -o zipped.png", "a.zip", "no rig")


if __name__ == "__main__":
    unittest.main()
