"""Photoshop files are drawn as Photoshop draws them, or say what is not."""

import struct
import unittest
from pathlib import Path

from program import ProgramTest, attempt, pixels_of
from psd_writer import (CMYK, GREY, RAW, RGB, SIDE, ZIP, Color, Layer, Psd, effects, fill, paint,
                        ramp, vector_mask)

RED, BLUE, WHITE, CLEAR = (200, 40, 0, 255), (0, 100, 240, 255), (255, 255, 255, 255), (0, 0, 0, 0)
GRAY = (128, 128, 128, 255)
ALL, SQUARE = (0, 0, SIDE, SIDE), (20, 20, 40, 40)
STILL = '--set duration=0 --set motion=[{"time":0}] -o a.png'  # With motion, no hair is sought.


class Photoshop(ProgramTest):
    def draw(self, *layers: Layer, options: str = "") -> str:
        return self.draw_file(Psd(layers), options)

    def draw_file(self, psd: Psd, options: str = "") -> str:
        Path("a.psd").write_bytes(psd.data())
        said = self.mane(f"sway a.psd {STILL} {options}")
        self.pixels = pixels_of("a.png")
        return said

    def assert_pixels(self, *spots: tuple[int, int, Color]) -> None:
        for x, y, color in spots:
            found = tuple(self.pixels[y * SIDE + x])
            self.assertLessEqual(max(abs(a - b) for a, b in zip(found, color)), 1, (x, y, found))

    def test_every_way_of_storing_pixels_gives_the_same(self) -> None:
        layer = Layer("a", (-3, 5, 60, 30), lambda x, y: (4 * (x + 3), 8 * y, 7, 255 - y))
        for compression in range(4):
            for depth, mode, large in (8, RGB, False), (16, RGB, True), (16, GREY, False):
                self.draw_file(Psd([layer], compression, depth, mode, large))
                self.assert_pixels((9, 4, CLEAR), (60, 9, CLEAR),
                                   (9, 20, (48, 160, 7, 235) if mode == RGB else (48, 48, 48, 235)))
            self.draw_file(Psd([], compression))
            self.assert_pixels((63, 63, (90, 90, 90, 255)))

    def test_groups_fade_as_one_and_pass_blends_through_if_asked(self) -> None:
        def shade(name: str, top: int, blend: str, opacity: int = 255) -> Layer:
            return Layer(name, blend=blend, opacity=opacity,
                         layers=[Layer("a", (0, top, 9, top + 9), GRAY, "mul ")])

        self.draw(Layer("paper", (0, 0, 30, 64), RED), shade("a", 0, "pass"),
                  shade("b", 10, "norm"), shade("c", 20, "pass", 128),
                  Layer("d", opacity=128, blocks={"iOpa": b"\x80"},
                        layers=[Layer("a", (40, 0, 50, 9), RED), Layer("b", (40, 0, 50, 9), BLUE)]))
        self.assert_pixels((4, 4, (100, 20, 0, 255)), (4, 14, GRAY), (4, 24, (150, 30, 0, 255)),
                           (44, 4, (0, 100, 240, 64)))

    def test_the_linear_blends(self) -> None:
        for blend, color in (("lbrn", (100, 20, 0, 255)), ("lLit", (100, 20, 112, 255)),
                             ("lddg", (200, 90, 120, 255))):
            self.draw(Layer("a", ALL, RED), Layer("b", ALL, BLUE, blend, opacity=128))
            self.assert_pixels((9, 9, color))

    def test_masks_of_layers_and_groups(self) -> None:
        ring = vector_mask((1, (8, 8, 56, 56)), (2, SQUARE))
        self.draw(Layer("g", mask=((0, 0, 64, 12), 0), layers=[
            Layer("a", ALL, RED, mask=((0, 0, 14, 64), 102), blocks=ring)]))
        self.assert_pixels((30, 10, CLEAR), (30, 15, RED), (10, 30, (200, 40, 0, 102)),
                           (30, 30, CLEAR), (55, 55, RED), (56, 55, CLEAR))
        self.draw(Layer("a", ALL, RED, blocks=vector_mask((1, SQUARE), flags=1)))
        self.assert_pixels((19, 30, RED), (20, 30, CLEAR))

    def test_fills_need_no_pixels(self) -> None:
        self.draw(Layer("a", blocks=fill(ramp((0, 0, 0, 255), WHITE))),
                  Layer("b", blocks=fill(paint(BLUE)) | vector_mask((1, SQUARE))))
        self.assert_pixels((16, 5, (64, 64, 64, 255)), (32, 5, GRAY), (20, 20, BLUE))

    def test_clipped_layers_keep_to_their_base_and_its_alpha(self) -> None:
        base = Layer("a", SQUARE, (200, 40, 0, 128))
        for under in base, Layer("group", layers=[base]):
            self.draw(under, Layer("b", (0, 0, 25, 64), BLUE, clipped=True),
                      Layer("c", (35, 0, 64, 64), GRAY, "mul ", clipped=True))
            self.assert_pixels((10, 30, CLEAR), (22, 30, (0, 100, 240, 128)),
                               (30, 30, (200, 40, 0, 128)), (37, 30, (100, 20, 0, 128)))

    def test_hidden_layers_can_be_shown(self) -> None:
        layers = (Layer("a", (0, 0, 9, 9), RED, hidden=True), Layer("b", SQUARE, RED),
                  Layer("c", ALL, BLUE, hidden=True, clipped=True))
        self.draw(*layers)
        self.assert_pixels((4, 4, CLEAR), (30, 30, RED))
        self.draw(*layers,
                  options="--set layers.0.hidden=false --set layers.1.layers.1.hidden=false")
        self.assert_pixels((4, 4, RED), (30, 30, BLUE), (50, 50, CLEAR))

    def test_strokes_lie_on_their_side_of_the_edge(self) -> None:
        for side, first, last in ("OutF", 16, 19), ("CtrF", 18, 21), ("InsF", 20, 23):
            stroke = effects(FrFX=paint(BLUE) | {"Sz  ": 4, "Styl": side})
            for layer in (Layer("a", SQUARE, RED, blocks=stroke),
                          Layer("g", blocks=stroke, layers=[Layer("a", SQUARE, RED)])):
                self.draw(layer)
                self.assert_pixels((first - 1, 30, CLEAR), (first, 30, BLUE), (last, 30, BLUE),
                                   (last + 1, 30, RED), (16, 16, CLEAR))

    def test_a_shadow_blends_with_what_is_behind_and_outlasts_the_fill(self) -> None:
        shadow = paint(GRAY) | {"Md  ": "Mltp", "uglg": False, "lagl": 90, "Dstn": 10}
        self.draw(Layer("paper", ALL, RED),
                  Layer("a", SQUARE, BLUE, blocks=effects(DrSh=shadow) | {"iOpa": b"\0"}))
        self.assert_pixels((30, 35, RED), (30, 49, (100, 20, 0, 255)), (30, 50, RED))

    def test_glows_fade_and_an_overlay_tints(self) -> None:
        glow = paint(WHITE) | {"blur": 6}
        self.draw(Layer("a", SQUARE, RED, blocks=effects(
            OrGl=glow, IrGl=glow, SoFi=paint(BLUE) | {"Opct": 50})))
        row = self.pixels[30 * SIDE:]
        self.assert_pixels((30, 30, (100, 70, 120, 255)), (12, 30, CLEAR))
        self.assertTrue(0 < row[16][3] < row[19][3] < 128 and row[20][0] > row[23][0] > 100)

    def test_what_is_not_drawn_is_named_and_the_rest_is_drawn(self) -> None:
        said = self.draw(Layer("a", SQUARE, RED, blocks=effects(ebbl={}, ChFX={})),
                         Layer("曲線 \x1b😀", blocks={"curv": bytes(4)}),
                         Layer("c", (0, 0, 9, 9), BLUE, "diss"),
                         Layer("d", blocks={"PtFl": fill({})["SoCo"]}))
        self.assert_pixels((30, 30, RED), (4, 4, BLUE))
        for words in ('"a": its bevel is not', '"a": its satin is not', '"曲線  😀": an adjustment',
                      '"c": its blend mode, dissolve, is drawn as normal', '"d": its fill'):
            self.assertIn(f"a.psd, layer {words}", said)
        self.assertIn("CMYK", self.draw_file(Psd([Layer("a", SQUARE, RED)], mode=CMYK)))
        self.assert_pixels((30, 30, RED))

    def refuse(self, data: bytes, *parts: str) -> None:
        Path("a.psd").write_bytes(data)
        self.assert_refused("sway a.psd -o a.png", "a.psd", *parts)

    def test_damaged_files_are_refused(self) -> None:
        whole = Psd([Layer("Hair", SQUARE, RED)], ZIP).data()
        self.refuse(b"words", "not a Photoshop file")
        self.refuse(whole[:-9], "cut short")
        self.refuse(whole[:-12] + bytes(12), 'layer "Hair"', "its pixels are damaged")
        self.refuse(whole.replace(b"8BIMnorm", b"????norm"), "its list of layers")
        for size in range(26, len(whole), 7):
            Path("a.psd").write_bytes(whole[:size])
            self.assertEqual(attempt("sway a.psd -o a.png").returncode, 1)

    def test_limits_hold(self) -> None:
        def nested(depth: int) -> Layer:
            stroke = effects(FrFX=paint(BLUE) | {"Sz  ": 1, "Md  ": "Mltp"})
            return (Layer("g", layers=[nested(depth - 1)]) if depth
                    else Layer("a", SQUARE, RED, blocks=stroke))

        self.draw(nested(16))
        self.refuse(Psd([nested(17)]).data(), "more than 16 deep")
        self.refuse(Psd([Layer("a")] * 1025).data(), "over 1024 layers")
        self.refuse(Psd([Layer("a")], size=(30000, 9)).data(), "the limit is 16384 a side")
        sheet = Layer("a", blocks=fill(paint(RED)))
        self.refuse(Psd([sheet], size=(16384, 16384)).data(), "limit of 67108864 pixels")
        self.refuse(Psd([sheet] * 99, size=(4096, 4096)).data(), "untrimmed layers over the limit")
        tall = Psd([Layer("a", SQUARE, RED)], RAW).data().replace(
            struct.pack(">4i", *SQUARE), struct.pack(">4i", -2**31, -2**31, 2**31 - 1, 2**31 - 1))
        self.refuse(tall, "its pixels are damaged")


if __name__ == "__main__":
    unittest.main()
