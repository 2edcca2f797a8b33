"""Which layers of a layered file move, and which move as one."""

import re
import unittest
from collections.abc import Callable
from pathlib import Path

from program import ProgramTest, pixels_of
from psd_writer import SIDE, Color, Layer, Psd

GOLD, INK, SHADE, CLEAR = (240, 190, 60, 255), (40, 20, 10, 255), (150, 150, 200, 255), (0, 0, 0, 0)
DRAWINGS = Path(__file__).resolve().parents[3] / "shared/data/drawings"


def lock(name: str, left: int, part: str = "colour", blend: str = "norm", width: int = 20) -> Layer:
    """One of the layers of a pointed lock: its colour, its lines or its shade."""
    def painter(x: int, y: int) -> Color:
        inside = min(width / 2, (60 - y) / 2) - abs(x + 0.5 - left - width / 2)
        if part == "lines":
            return INK if 0 < inside < 1.6 else CLEAR
        if part == "shade":
            return SHADE if inside > 0 and x < left + width / 2 + 2 and y > 20 else CLEAR
        return GOLD if inside > 0 else CLEAR

    return Layer(name, (left, 2, left + width, 60), painter, blend)


def group(name: str, *layers: Layer) -> Layer:
    return Layer(name, blend="pass", layers=layers)


class Motion(ProgramTest):
    def play(self, *layers: Layer, options: str = "") -> list[str]:
        """The names of what moves."""
        return self.play_file(Psd(layers), options)

    def play_file(self, psd: Psd, options: str = "") -> list[str]:
        Path("a.psd").write_bytes(psd.data())
        self.said = self.mane(f"sway a.psd --frames 14 -o a.png {options}")
        return re.findall(r'"(.*)" \(.*\) gets', self.said)

    def test_a_groups_lines_colour_and_shadow_move_as_one_picture(self) -> None:
        colour, shade = lock("Colour", 20), lock("Shadow", 20, "shade")
        lines = lock("Line art", 20, "lines")
        self.assertEqual(self.play(group("Hair", colour, shade, lines)), ["Hair"])
        layered = pixels_of("a.png")
        shade.clipped = lines.clipped = True
        self.assertEqual(self.play(group("Hair", colour, shade, lines)), ["Colour"])
        gaps = [abs(a[0] * a[3] - b[0] * b[3]) / 255 for a, b in zip(layered, pixels_of("a.png"))]
        self.assertLess(sum(gaps) / len(gaps), 4)

    def test_their_pixels_tell_when_their_names_do_not(self) -> None:
        for shade in lock("Layer 2", 20, "shade"), lock("two", 20, "shade", "mul "):
            hair = group("Hair", lock("one", 20), shade, lock("three", 20, "lines"))
            self.assertEqual(self.play(hair), ["Hair"])
        self.assertEqual(self.play(group("Hair", lock("a", 20, "lines"), lock("b", 20))), ["Hair"])

    def test_separate_locks_stay_separate(self) -> None:
        self.assertEqual(self.play(group("Hair", lock("Layer 1", 4), lock("Layer 2", 16))),
                         ["Layer 1", "Layer 2"])
        self.assertEqual(self.play(group("Hair", lock("Back", 4, width=50), lock("Front", 20))),
                         ["Back", "Front"])
        self.assertEqual(self.play(group("Hair", lock("Left", 4), lock("Left line", 4, "lines"),
                                         lock("Right", 34), lock("Right shadow", 34, "shade"))),
                         ["Left", "Right"])

    def test_a_team_reaches_past_still_layers_and_takes_its_bases_keys(self) -> None:
        badge = Layer("Badge", (22, 36, 30, 42), (255, 0, 0, 255))
        layers = (group("Colours", lock("Hair", 20), badge),
                  group("Lines", lock("Layer 5", 20, "lines")))
        self.assertEqual(self.play(*layers), ["Hair"])
        self.assertEqual(pixels_of("a.png")[39 * SIDE + 24], bytes([255, 0, 0, 255]))
        flutter = "--set layers.0.layers.0.flutter=true"
        self.assertEqual(self.play(*layers, options=flutter), ["Hair"])
        self.assertIn("gets flutter", self.said)

    def test_what_only_lies_on_hair_stays_still(self) -> None:
        for name in "hair ornament", "Eyebrow line", "Shadow {sway: false}":
            self.play(lock("Hair", 20), Layer(name, (26, 40, 34, 44), (255, 0, 0, 255)))
            row = pixels_of("a.png")[42 * SIDE:]
            self.assertEqual({row[26], row[33]}, {bytes([255, 0, 0, 255])})

    def test_lines_that_cannot_follow_are_named(self) -> None:
        def painter(x: int, y: int) -> Color:
            one = lock("", 4 if x < 30 else 34, "lines").color
            assert callable(one)
            return one(x, y)

        lines = Layer("Line art", (0, 0, SIDE, SIDE), painter)
        self.assertEqual(self.play(lock("Hair", 4), lock("Face", 34), lines), ["Hair"])
        self.assertIn('"Line art" lies on both moving and still layers', self.said)

    def test_nameless_hair_by_itself_moves_and_a_square_does_not(self) -> None:
        self.assertEqual(self.play(lock("Layer 1", 4), lock("Layer 2", 20)), ["Layer 1", "Layer 2"])
        self.assertEqual(self.play(Layer("Layer 1", (9, 9, 50, 50), GOLD)), [])
        self.assertIn("no hair was found", self.said)


@unittest.skipUnless(DRAWINGS.exists(), "it needs the shared drawings")
class Drawings(ProgramTest):
    def test_nameless_layers_of_hair_are_found(self) -> None:
        data = (DRAWINGS / "doodle.psd").read_bytes()
        for encoding in "ascii", "utf-16-be":
            data = data.replace("hair".encode(encoding), "1234".encode(encoding))
        Path("a.psd").write_bytes(data)
        said = self.mane("sway a.psd --frames 0 -o a.png")
        self.assertEqual(re.findall(r'"(.*)" \(.*\) gets sway', said), ["back 1234", "front 1234"])

    def test_a_figure_is_cut_whether_it_is_on_one_layer_or_several(self) -> None:
        width, height = size_of(DRAWINGS / "eileen.png")
        pixels = pixels_of(str(DRAWINGS / "eileen.png"))

        def layer(name: str, shows: Callable[[int], bool]) -> Layer:
            def painter(x: int, y: int) -> Color:
                r, g, b, a = pixels[y * width + x]
                return (r, g, b, a * shows(y))
            return Layer(name, (0, 0, width, height), painter)

        whole, lines = layer("Layer 1", lambda _: True), layer("Layer 2", lambda y: y % 9 == 0)
        for layers in [whole], [whole, lines]:
            Path("a.psd").write_bytes(Psd(layers, size=(width, height)).data())
            said = self.mane("sway a.psd --frames 0 -o a.png")
            self.assertRegex(said, '"Hair" .* gets sway')
            self.assertEqual("merged" in said, len(layers) > 1)

    def test_a_bear_has_no_hair_and_is_never_bent(self) -> None:
        said = self.mane(f"sway {DRAWINGS}/kumasan.psd --set fps=1 --set duration=1.0 "
                         "--set loop=false -o ####.png")
        self.assertRegex(said, "no hair was found.*to mark some")
        self.assertEqual(Path("0000.png").read_bytes(), Path("0001.png").read_bytes())


def size_of(png: Path) -> tuple[int, int]:
    header = png.read_bytes()
    return int.from_bytes(header[16:20], "big"), int.from_bytes(header[20:24], "big")


if __name__ == "__main__":
    unittest.main()
