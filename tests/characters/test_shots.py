"""Environments, EXR pictures and holdouts, through the program."""

import struct
import subprocess
import unittest
from pathlib import Path

from program import QUICK, SIDE, ProgramTest, pixels_of

SCENE = "{body: {mesh: mannequin}, hair: [{style: bob, look: {width: 0.004}}]}"
CHEST = SIDE * (SIDE - 2) + SIDE // 2


def floats_of(path: str) -> list[tuple[float, ...]]:
    """The RGBA of an EXR, as ffmpeg decodes it."""
    data = subprocess.run(f"ffmpeg -v error -i {path} -f rawvideo -pix_fmt gbrapf32le -".split(),
                          check=True, capture_output=True).stdout
    green, blue, red, alpha = struct.iter_unpack(f"<{SIDE * SIDE}f", data)
    return [*zip(red, green, blue, alpha)]


def radiance(pixels: list[bytes], width: int) -> bytes:
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {len(pixels) // width} +X {width}\n"
    return header.encode() + b"".join(pixels)


def lit_by(image: str, more: str = "") -> str:
    return f"run s.yaml {QUICK} --set lights.0.environment.image={image} {more}"


class Shots(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        Path("s.yaml").write_text(SCENE)

    def test_each_exr_is_its_png_in_linear_light(self) -> None:
        self.mane(f"run s.yaml {QUICK} --set duration=0.04 --set background=transparent"
                  " -o ##.exr -o ##.png")
        self.assertTrue(Path("00.exr").exists())
        pairs = [*zip(floats_of("01.exr"), pixels_of("01.png"))]
        self.assertGreater(sum(0 < pixel[3] < 1 for pixel, _ in pairs), 50)
        for linear, pixel in pairs:
            alpha = pixel[3] / 255
            colors = [((byte / 255 + 0.055) / 1.055) ** 2.4 * alpha for byte in pixel[:3]]
            self.assert_near([min(value, alpha) for value in linear], [*colors, alpha], 0.02)

    def test_a_holdout_leaves_the_hair_alone(self) -> None:
        self.mane(f"run s.yaml {QUICK} -o whole.exr")
        self.mane(f"run s.yaml {QUICK} --holdout -o hair.exr")
        self.mane(f"run s.yaml {QUICK} --set body.holdout=true -o keyed.exr")
        whole, hair = floats_of("whole.exr"), floats_of("hair.exr")
        self.assertEqual(hair, floats_of("keyed.exr"))
        self.assertEqual({pixel[3] for pixel in whole}, {1})
        self.assertEqual([hair[0], hair[CHEST]], [(0, 0, 0, 0)] * 2)
        covered = [i for i, pixel in enumerate(hair) if pixel[3] == 1]
        self.assertGreater(len(covered), 5)
        self.assertEqual([hair[i] for i in covered], [whole[i] for i in covered])

    def test_an_environment_lights_and_turns(self) -> None:
        red, blue = b"\x80\0\0\x81", b"\0\0\x80\x81"
        Path("a.hdr").write_bytes(radiance([blue, red] * 2, 2))
        self.mane(lit_by("a.hdr", "-o a.exr"))
        self.mane(lit_by("a.hdr", "-o b.exr --set lights.0.environment.rotation=180"
                         " --set lights.0.environment.strength=8"))
        front, turned = floats_of("a.exr")[CHEST], floats_of("b.exr")[CHEST]
        self.assertGreater(front[0], 2 * front[2])
        self.assertAlmostEqual(turned[2] / front[0], 8 * 0.27 / 0.35, delta=0.5)

    def test_an_exr_is_an_environment_too(self) -> None:
        self.mane(f"run s.yaml {QUICK} --holdout --set hair.0.look.opacity=0"
                  " --set background=[0.25,0.5,1] -o sky.exr")
        self.mane(lit_by("sky.exr", "-o a.exr"))
        self.mane(f"run s.yaml {QUICK} --set lights.0.ambient.color=[0.25,0.5,1] -o b.exr")
        self.assert_near(floats_of("a.exr")[CHEST], floats_of("b.exr")[CHEST], 0.005)

    def test_bad_environments_are_refused(self) -> None:
        self.mane(f"run s.yaml {QUICK} -o whole.exr -o a.png")
        run_of_rows = radiance([b"\2\2\0\x10\x90\1"] * 16 * 9, 16)
        for name, data, cause in [
                ("a.png", Path("a.png").read_bytes(), "neither Radiance HDR nor OpenEXR"),
                ("short.hdr", radiance([b"\x80\0\0\x81"] * 8, 4)[:-5], "cut short"),
                ("runs.hdr", run_of_rows[:run_of_rows.index(b"\2\2") + 6], "cut short"),
                ("wide.hdr", radiance([b"\x80\0\0\x81"] * 20000, 20000), "16384"),
                ("short.exr", Path("whole.exr").read_bytes()[:900], "cannot read it")]:
            Path(name).write_bytes(data)
            self.assert_refused(lit_by(name, "-o out.png"), name, cause)
        self.assert_refused(lit_by("none.hdr", "-o out.png"), "none.hdr", "No such file")
        self.assert_refused(lit_by("a.hdr", "--set lights.1.environment.image=a.hdr -o out.png"),
                            "at most one environment")


if __name__ == "__main__":
    unittest.main()
