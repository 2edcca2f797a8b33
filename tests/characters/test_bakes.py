"""What a run or a conversion writes comes back as it was."""

import json
import struct
import unittest
from pathlib import Path

from program import QUICK, ProgramTest, pixels_of, points_of
from samples import figure

SHORT = "--set duration=0.2 --set fps=5"


class Bakes(ProgramTest):
    def test_a_replay_gives_the_body_what_it_was_baked_with(self) -> None:
        def body(line: str) -> list[bytes]:
            self.mane(f"run {line} --head {name} {SHORT} --set hair.0.look.opacity=0 -o a.png"
                      " --set camera.size=[64,64] --set camera.position=[3,3,9]"
                      " --set camera.target=[0,1,0] --set body.mesh_detail=0.1")
            return pixels_of("a.png")

        name = "a;=é\udce9.glb"  # not all UTF-8
        figure().write(Path(name))
        baked = body(f"--style bob {QUICK} --scale 1.5 --animation Move --set body.show=[Hair]"
                     " -o b.abc")
        self.assertTrue(body("b.abc") == baked)
        self.assertFalse(body("b.abc --set body.scale=1") == baked)
        self.mane("convert b.abc c.abc --out-units cm")
        self.assertTrue(body("c.abc") == baked)

    def test_a_bake_in_other_units_and_axes_replays_in_metres(self) -> None:
        self.mane(f"run --style bob {QUICK} {SHORT} -o a.hair")
        self.mane(f"run --style bob {QUICK} {SHORT} --out-units mm --out-up z -o a.abc")
        self.mane("convert a.abc b.abc")
        self.mane("convert a.abc c.abc --scale 0.001 --up z")
        for name in "abc":
            Path("s.yaml").write_text(f"hair: [{{file: {name}.abc}}]")
            self.mane("run s.yaml -o b.hair")
            self.assert_near(points_of("b.hair")[7][-1], points_of("a.hair")[7][-1])

    def test_a_look_is_written_where_a_file_has_none_for_the_whole(self) -> None:
        look = "--set hair.0.look.color=[0,1,0] --set hair.0.look.opacity=0.5"
        self.mane(f"run --style bob {QUICK} {look} --set hair.0.look.width=0.001 -o a.abc -o a.ply")
        for name in ("a.abc", "a.ply"):
            self.mane(f"convert {name} b.usda")
            text = Path("b.usda").read_text()
            for values in ("widths = [0.001", "displayColor = [(0, 1, 0)", "displayOpacity = [0.5"):
                self.assertIn(values, text, name)

    def test_a_run_keeps_the_objects_of_its_file(self) -> None:
        Path("a.obj").write_text("v 0 0 0\nv 0 -1 0\nv 1 0 0\nv 1 -1 0\n"
                                 "o fringe\nl 1 2\no tail\nl 3 4\n")
        Path("s.yaml").write_text("{duration: 0, hair: [{file: a.obj}, {file: a.obj}]}")
        self.mane("run s.yaml -o a.abc")
        self.mane("run a.abc --set duration=0 -o b.usda")
        self.assertEqual(len(json.loads(self.mane("info a.abc --json"))["objects"]), 4)
        lines = Path("b.usda").read_text().splitlines()
        self.assertEqual(sum("BasisCurves" in line and "tail" in line for line in lines), 2)
        self.assertEqual([line.split("= [")[1][0] for line in lines if "groom_group_id" in line],
                         [*"0011"])

    def test_convert_mixes_paint_into_the_colours(self) -> None:
        Path("s.yaml").write_text(
            "{duration: 0, hair: [{points: [[[0, 0, 0], [0, -0.1, 0]]]}],"
            " edits: [{spray: {center: [0, 0, 0], radius: 1, color: [0, 1, 0]}}]}")
        self.mane("run s.yaml -o a.mane")
        self.mane("convert a.mane a.hair")
        red, green, _ = struct.unpack("<3f", Path("a.hair").read_bytes()[-12:])
        self.assertGreater(green, 0.5 + abs(red))


if __name__ == "__main__":
    unittest.main()
