"""Styles and their parts, as scenes give them, and on heads that we did not make."""

import math
import statistics
import unittest
from pathlib import Path

from gltf import Item
from program import ProgramTest, points_of, roots_of

DATA = Path(__file__).resolve().parents[3] / "shared/data"
STYLES = ("long bob wavy curly afro ponytail fur mane grass braid bun twin_tails dreadlocks fade"
          " bangs beard brows lashes").split()
AS_GROWN = ("--set duration=0 --set preroll=0 --set hair.0.drape=false --set hair.0.guides=4"
            " --set body.mesh_detail=0.1 --threads 1")
FLOOR = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n"


def length_of(strand: list[Item]) -> float:
    return sum(map(math.dist, strand, strand[1:]))


class Keys(ProgramTest):
    def write(self, keys: str) -> None:
        Path("floor.obj").write_text(FLOOR)
        Path("s.yaml").write_text(
            f"body: {{mesh: floor.obj}}\nhair:\n- {{strands: 300, grow: {{{keys}}}}}")

    def grow(self, keys: str) -> list[list[Item]]:
        self.write(keys)
        self.said = self.mane(f"run s.yaml {AS_GROWN} -o a.hair")
        return points_of("a.hair")

    def test_each_style_is_grown_again_from_what_info_prints(self) -> None:
        for style in STYLES:
            with self.subTest(style):
                Path("s.yaml").write_text(self.mane(f"info --style {style}"))
                rest = f"--head mannequin {AS_GROWN} --set hair.0.strands=60"
                self.mane(f"run s.yaml {rest} -o a.hair")
                self.mane(f"run --style {style} {rest} -o b.hair")
                gaps = [max(map(math.dist, a, b))
                        for a, b in zip(points_of("a.hair"), points_of("b.hair"), strict=True)]
                # The numbers are printed to four figures.
                self.assertLess(statistics.quantiles(gaps, n=10)[-1], 1e-3)

    def test_regions_combine_and_nest(self) -> None:
        strands = self.grow("""region: [{box: {center: [0.5, 0, 0.5], size: [0.6, 1, 0.6]}},
            {subtract: [{sphere: {center: [0.5, 0, 0.5], radius: 0.2}},
                        {intersect: {half_space: {point: [0.5, 0, 0], normal: [1, 0, 0]}}}],
             margin: 0.05}]""")
        near = [s[0] for s in strands if math.dist(s[0], (0.5, 0, 0.5)) < 0.25]
        self.assertAlmostEqual(max(x for x, _, _ in near), 0.44, delta=0.01)
        self.assertAlmostEqual(max(s[0][0] for s in strands), 0.79, delta=0.01)

    def test_one_item_drives_several_numbers(self) -> None:
        for strand in self.grow("""lift: 0.5, drives: [{length: [1, 3], direction: [0, 0, 1],
                lean: [1, 1], turn: [0, 90], by: {ramp: {from: [0, 0, 0], to: [1, 0, 0]}}}]"""):
            (x, _, z), tip = strand[0], strand[-1]
            self.assertAlmostEqual(length_of(strand), 0.05 * (1 + 2 * x), delta=1e-4)
            self.assertAlmostEqual(math.atan2(tip[0] - x, tip[2] - z), x * math.pi / 2, delta=0.01)

    def test_a_drive_that_can_do_nothing_is_pointed_out(self) -> None:
        self.grow("drives: [{curl_radius: [0, 1], by: root_to_tip}]")
        self.assertIn("give grow.curl_radius too", self.said)

    def test_faults_are_named(self) -> None:
        for keys, *words in (
                ("region: scalps", "region", "must be all, scalp"),
                ("region: {softness: 1}", "exactly one"),
                ("region: []", "at least one"),
                ("region: {ramp: {from: [0, 0, 0], to: [0, 0, 0]}}", "same point"),
                ("drives: [{length: 2}]", '"by"'),
                ("drives: [{by: all}]", "something to change"),
                ("drives: [{by: root_to_tip, length: 2}]", "length", "root to tip"),
                ("drives: [{by: all, lean: 1}]", '"direction"'),
                ("drives: [{by: {mask: none.png}, length: 2}]", "none.png"),
                ("ties: [{kind: plait, point: [0, 1, 0]}]", "tail, braid, bun or clip"),
                ("parting: [[0, 1, 1]]", "2 to 256 points")):
            with self.subTest(keys):
                self.write(keys)
                self.assert_refused(f"run s.yaml {AS_GROWN} -o a.hair", *words)

    def test_ties_take_the_place_of_a_styles_own(self) -> None:
        Path("s.yaml").write_text("""hair: [{style: ponytail, strands: 100, grow: {feathering: 0,
            ties: [{kind: bun, on_head: true, point: [0, 1, 0]}]}}]""")
        self.mane(f"run s.yaml {AS_GROWN} -o a.hair")
        for strand in points_of("a.hair"):
            self.assertGreater(strand[-1][1], 1.62)

    def test_later_hair_goes_round_earlier_hair(self) -> None:
        Path("floor.obj").write_text(FLOOR)
        for over in ("true", "false"):
            Path("s.yaml").write_text(f"""body: {{mesh: floor.obj}}
hair:
- {{strands: 1000, grow: {{region: {{box: {{center: [0.5, 0, 0.5], size: [0.04, 1, 0.2]}}}}}}}}
- strands: 1000
  drape: false
  grow: {{region: {{sphere: {{center: [0.4, 0, 0.5], radius: 0.01}}}}, length: 0.2, lift: 0.05,
          direction: [1, 0, 0], over: {over}}}""")
            self.mane(f"run s.yaml {AS_GROWN} -o a.hair")
            within = sum(abs(x - 0.5) < 0.018 and y < 0.047 and abs(z - 0.5) < 0.097
                         for strand in points_of("a.hair")[1000:] for x, y, z in strand)
            self.assertTrue(within == 0 if over == "true" else within > 1000, within)


@unittest.skipUnless(DATA.exists(), "the shared data is absent")
class OtherHeads(ProgramTest):
    def in_head_space(self, style: str, mesh: str, strands: int) -> list[list[Item]]:
        head = self.info(str(DATA / mesh))["head"]
        self.mane(f"run --style {style} --head {DATA / mesh} {AS_GROWN}"
                  f" --set hair.0.strands={strands} -o a.hair")
        return [[tuple((a - b) / head["radius"] for a, b in zip(p, head["center"])) for p in strand]
                for strand in points_of("a.hair")]

    # The heights of the lids' edges and the mouths are model-labelled, from depth maps.
    def test_the_features_of_a_scan_with_shut_eyes_and_of_a_model_with_open_ones(self) -> None:
        for mesh, lid, mouth in (("meshes/LeePerrySmith.glb", -0.28, -0.93),
                                 ("meshes/sintel_for_16points.obj", -0.4, -1.21)):
            with self.subTest(mesh):
                lashes = [s[0] for s in self.in_head_space("lashes", mesh, 200)]
                for side in (-1, 1):
                    middle = [y for x, y, _ in lashes if abs(side * x - 0.37) < 0.05]
                    self.assertAlmostEqual(statistics.mean(middle), lid, delta=0.03)
                brows = [s[0][1] for s in self.in_head_space("brows", mesh, 200)]
                self.assertAlmostEqual(statistics.mean(brows), lid + 0.22, delta=0.1)
                beard = self.in_head_space("beard", mesh, 4000)
                self.assertGreater(sum(abs(s[0][0]) < 0.2 and s[0][1] > mouth for s in beard), 20)
                self.assertEqual(sum(math.hypot(x / 0.18, (y - mouth) / 0.04) < 1 and z > 0
                                     for s in beard for x, y, z in s), 0)

    def test_a_beard_leaves_a_character_its_own_hair(self) -> None:
        line = f"--head {DATA}/characters/Godette.vrm {AS_GROWN} --set hair.0.strands=50 -o a.hair"
        self.assertNotIn("hidden", self.mane(f"run --style beard {line}"))
        self.assertIn("hidden", self.mane(f"run --style bun {line}"))

    def test_fur_is_short_on_the_face_and_paws_and_long_on_the_chest_and_tail(self) -> None:
        self.mane(f"run --style fur --head {DATA}/meshes/Fox.glb {AS_GROWN}"
                  " --set hair.0.strands=4000 -o a.hair")
        strands = list(zip(roots_of("a.hair"), map(length_of, points_of("a.hair"))))

        def mean_near(center: Item, radius: float) -> float:
            return statistics.mean(n for root, n in strands if math.dist(root, center) < radius)

        back = mean_near((0, 0.6, -0.1), 0.1)
        self.assertLess(mean_near((0, 0.56, 0.62), 0.08), 0.4 * back)
        self.assertLess(mean_near((0.07, 0.02, 0.2), 0.06), 0.4 * back)
        self.assertGreater(mean_near((0, 0.42, 0.33), 0.08), 1.4 * back)
        self.assertGreater(mean_near((0, 0.3, -0.75), 0.12), 2 * back)


if __name__ == "__main__":
    unittest.main()
