"""What the program makes of a character, how that is overridden, and how it moves."""

import math
import unittest
from pathlib import Path

import fbx
from copies import BACKWARD, rename_bones, store_anew, write_copy
from gltf import Item, Json
from program import QUICK, ProgramTest, pixels_of, points_of, roots_of
from samples import BONES, HEAD_CENTER, HEAD_RADIUS, add_part, cube, figure

GROW = f"run --style bob {QUICK} --head"
HEAD = "--set hair.0.grow.head.center=[0,1.61,0] --set hair.0.grow.head.radius=0.08"


def parts_with(found: Json, key: str, value: object = True) -> list[str]:
    return [part["name"] for part in found["parts"] if part[key] == value]


class FigureTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        figure().write(Path("a.glb"))

    def assert_on_head(self, path: str, center: Item = HEAD_CENTER) -> None:
        for root in roots_of(path):  # The head's facets lie up to a twentieth inside its sphere.
            self.assertAlmostEqual(math.dist(root, center) / HEAD_RADIUS, 0.97, delta=0.031)

    def assert_same_picture(self, a: str, b: str) -> None:
        differing = sum(math.dist(p, q) > 40 for p, q in zip(pixels_of(a), pixels_of(b)))
        self.assertLess(differing, 10)


class Findings(FigureTest):
    def test_info_says_what_is_found(self) -> None:
        found = self.info("a.glb")
        self.assertEqual([found[key] for key in ("units", "up", "facing", "head_bone", "clips")],
                         ["m", "y", "z", "Head", [{"name": "Move", "duration": 1}]])
        self.assert_near(found["head"]["center"], HEAD_CENTER, 0.015)
        self.assertEqual(parts_with(found, "hidden"), ["Hair"])
        self.assertEqual(parts_with(found, "scalp"), ["Face"])
        self.assertRegex(self.mane("info --head a.glb"),
                         r"(?s)units +metres.*head bone +Head.*Hair +hair.*hidden.*0 Move \(1 s\)")

    def test_each_guess_can_be_overridden(self) -> None:
        found = self.info("a.glb --scale 2 --up -x --set body.facing=-z --set body.head_bone=Neck")
        self.assertEqual([found[key] for key in ("scale", "up", "facing", "head_bone")],
                         [2, "-x", "-z", "Neck"])
        self.assertEqual({found["clues"][key] for key in ("scale", "up", "facing")}, {"given"})
        found = self.info(f"a.glb {HEAD}")
        self.assert_near([*found["head"]["center"], found["head"]["radius"]], (0, 1.61, 0, 0.08))
        found = self.info("a.glb --set body.hide=[b*,Hair] --set body.show=Hair")
        self.assertEqual(parts_with(found, "hidden"), ["Body"])
        found = self.info("a.glb --set body.roles.hat=[Hair]")
        self.assertEqual(parts_with(found, "role", "hat"), ["Hair"])
        self.assertEqual(parts_with(found, "hidden"), [])
        self.assert_refused("info --head a.glb --set body.hide=Cape", "a.glb", "Cape")
        self.assert_refused("run --style bob --set body.hide=Cape -o a.hair", "body.hide", "file")

    def test_a_humanoid_map_names_the_head(self) -> None:
        head = [*BONES].index("Head")
        maps = {"VRMC_vrm": {"head": {"node": head}}, "VRM": [{"bone": "head", "node": head}]}
        for extension, bones in maps.items():
            file = figure()
            rename_bones(file)
            file.json["extensions"] = {extension: {"humanoid": {"humanBones": bones}}}
            file.write(Path("a.vrm"))
            found = self.info("a.vrm")
            self.assertEqual(found["clues"]["head"], "humanoid")
            self.assertEqual(found["head_bone"], file.json["nodes"][head]["name"])

    def test_the_first_vrm_faces_backward(self) -> None:
        for extension, facing in [("VRM", "-z"), ("VRMC_vrm", "z")]:
            file = cube()
            file.json["extensions"] = {extension: {}}
            file.write(Path("a.vrm"))
            self.assertEqual(self.info("a.vrm")["facing"], facing)

    def test_modelled_hair_is_hidden_under_a_style_and_not_under_fur(self) -> None:
        said = self.mane(f"{GROW} a.glb -o a.hair")
        self.assertRegex(said, r"Hair is hidden.*body.show=\[Hair\]")
        self.assert_on_head("a.hair")
        self.assertNotIn("hidden", self.mane(f"{GROW} a.glb --set body.show=[Hair] -o a.hair"))
        self.assertNotIn("hidden", self.mane(f"{GROW} a.glb --style fur -o a.hair"))

    def test_a_hat_is_named(self) -> None:
        hatted = f"{GROW} a.glb --set body.roles.hat=Hair -o a.hair"
        self.assertRegex(self.mane(hatted), r"under the hat Hair.*body.hide=\[Hair\]")
        self.assertNotIn("under the hat", self.mane(f"{hatted} --set body.hide=Hair"))

    def test_a_thing_with_no_head_is_refused_with_what_to_give(self) -> None:
        file = figure()
        file.json["scenes"][0]["nodes"] = []
        add_part(file, "Teapot", [("Hips", (0, 1.6, 0), (0.4, 0.12, 0.3)),
                                  ("Hips", (0.45, 1.65, 0), (0.2, 0.02, 0.02))])
        file.json["nodes"] = [{"mesh": len(file.json["meshes"]) - 1}]
        file.json.update(scenes=[{"nodes": [0]}], skins=[], animations=[])
        file.write(Path("pot.glb"))
        self.assert_refused(f"{GROW} pot.glb -o a.hair", "pot.glb", "no head", "grow.head", "fur")
        self.assertIsNone(self.info("pot.glb")["head"])
        self.mane(f"{GROW} pot.glb {HEAD} --set hair.0.grow.head.radius=0.11 -o a.hair")

    def test_the_camera_looks_at_the_face(self) -> None:
        file = figure()
        store_anew(file, BACKWARD)
        file.write(Path("b.glb"))
        bald = "--set hair.0.look.opacity=0 --set body.unlit=true --set body.show=Hair"
        for name in "ab":
            self.mane(f"{GROW} {name}.glb {bald} -o {name}.png")
            face = sum(red > 200 and green < 50 for red, green, _, _ in pixels_of(f"{name}.png"))
            self.assertGreater(face, 250)


class OneSpace(FigureTest):
    def test_a_bake_lands_on_its_character_in_every_command(self) -> None:
        view = ("--animation Move --set duration=0.1 --set fps=10 --set hair.0.look.opacity=0 "
                "--set camera.position=[0.8,1.6,0] --set camera.target=[0,1.6,0]")
        again = f"{view} --set camera.size=[64,64] --set body.mesh_detail=0.1 --threads 1"
        Path("s.yaml").write_text("hair: [file: a.abc]")
        Path("grown.yaml").write_text("hair: [style: bob]")
        for kind in ("centimetres", "z_up"):
            write_copy(Path("a.glb"), Path(), kind)
            self.mane(f"{GROW} {kind}.glb {view} -o a.abc -o a.hair -o a.png")
            self.assert_on_head("a.hair", (0, 1.6, 0.1))
            for line in ("run a.abc", "run s.yaml", f"run grown.yaml {QUICK}"):
                said = self.mane(f"{line} --head {kind}.glb {again} -o b.hair -o b.png")
                self.assertIn("Hair is hidden", said)
                self.assert_near(roots_of("b.hair")[0], roots_of("a.hair")[0])
                self.assert_same_picture("a.png", "b.png")
            self.assertNotIn("warning", self.mane(f"info a.abc --head {kind}.glb"))
            self.mane(f"convert a.abc c.hair --frames 0 --head {kind}.glb --snap")
            self.assertLess(math.dist(roots_of("c.hair")[0], HEAD_CENTER), 0.15)

    def test_hair_starts_in_the_pose_that_the_file_has(self) -> None:
        file = figure()
        file.json["nodes"][[*BONES].index("Neck")]["translation"][2] = 0.3
        file.write(Path("a.glb"))
        self.mane(f"{GROW} a.glb -o a.hair")
        self.assert_on_head("a.hair", (0, 1.6, 0.3))
        self.assertNotIn("warning", self.mane("info a.hair --head a.glb"))

    def test_a_bake_of_fur_hides_nothing(self) -> None:
        self.mane(f"{GROW} a.glb --style fur --set duration=0.05 -o a.abc")
        self.assertNotIn("hidden", self.mane("run a.abc --head a.glb -o a.hair"))

    def test_a_bake_lands_on_fbx_in_centimetres(self) -> None:
        Path("a.fbx").write_bytes(fbx.cube(True))
        view = ("--set duration=0.05 --set camera.size=[64,64] --set hair.0.look.opacity=0 "
                "--set camera.position=[0.3,0.2,0.6] --set camera.target=[0,0,0]")
        self.mane(f"{GROW} a.fbx {view} -o a.abc -o a.hair -o a.png")
        self.assertAlmostEqual(max(root[1] for root in roots_of("a.hair")), 0.1, delta=1e-4)
        self.mane(f"run a.abc --head a.fbx {view} -o b.png")
        self.assert_same_picture("a.png", "b.png")

    def test_a_groom_in_its_characters_own_units_goes_with_it(self) -> None:
        self.mane(f"{GROW} a.glb --out-units cm --out-up z -o own.hair")
        for kind, source in [("centimetres", "a.glb"), ("z_up", "centimetres.glb")]:
            write_copy(Path(source), Path(), kind)
        self.mane("run own.hair --head z_up.glb --set duration=0 -o a.hair")
        self.assert_on_head("a.hair")

    def test_a_scene_leaves_what_is_no_character_as_it_is_stored(self) -> None:
        Path("lawn.obj").write_text("v 0 0 0\nv 0 0 40\nv 40 0 0\nf 1 2 3\n")
        Path("s.yaml").write_text("{body: {mesh: lawn.obj}, hair: [style: grass]}")
        self.mane(f"run s.yaml {QUICK} -o a.hair")
        self.assertGreater(max(root[0] for root in roots_of("a.hair")), 20)


class Time(FigureTest):
    def write_scene(self, body: str = "", top: str = "") -> None:
        """With a limp strand that hangs from the air beside the head."""
        points = [[0.3, 1.9 - 0.02 * i, 0] for i in range(11)]
        Path("s.yaml").write_text(
            f"{{duration: 0.5, fps: 4, {top} hair: [{{points: [{points}], hold: 0}}],"
            f" body: {{mesh: a.glb, mesh_detail: 0.1, animation: Move, {body}}}}}")

    def test_a_clip_holds_its_first_pose_until_it_starts(self) -> None:
        for start, travels in [(0.3, (0, 0, 0.2)), (-0.2, (0.2, 0.45, 0.7))]:
            self.write_scene(f"animation_start: {start}")
            self.mane("run s.yaml -o ##.hair")
            for frame, travel in enumerate(travels):
                self.assert_near(roots_of(f"0{frame}.hair")[0], (0.3, 1.9, travel))

    def test_a_preroll_is_the_same_as_starting_earlier(self) -> None:
        self.write_scene(top="air: {wind: [3, 0, 0]},")
        self.mane("run s.yaml -o ##.hair")
        self.mane("run s.yaml --set preroll=0.25 --set body.animation_start=-0.25 -o early##.hair")
        self.assert_near(points_of("early01.hair")[0][-1], points_of("02.hair")[0][-1])
        self.assertGreater(points_of("early00.hair")[0][-1][0], 0.35)

    def test_hair_made_lying_down_is_the_same_hair(self) -> None:
        for name, tilt in [("up", 0), ("down", 90)]:
            Path("s.yaml").write_text(
                f"body: {{mesh: a.glb, motion: [{{time: 0, rotation: [0, 0, {tilt}]}},"
                " {time: 0.05, teleport: true, reset: true}]}\nhair: [style: long]")
            self.mane(f"run s.yaml {QUICK} --set hair.0.drape=true --set duration=0.3 "
                      f"-o {name}##.hair")
        self.assertLess(max(abs(root[1]) for root in roots_of("down00.hair")), 0.1)
        for up, down in zip(points_of("up09.hair"), points_of("down09.hair")):
            self.assert_near(down[-1], up[-1], 1e-3)

    def test_a_collider_follows_its_bone(self) -> None:
        file = cube()  # The cube, with the hair, stays on Root while Head slides.
        file.json["skins"] = [{"joints": [1]}]
        file.write(Path("a.glb"))
        sphere = "center: [0, 1.75, 0], radius: 0.06"
        for bone, is_pushed in [("Root", False), ("Head", True)]:
            self.write_scene(f"scale: 1, up: y, colliders: [sphere: {{bone: {bone}, {sphere}}}]")
            self.mane("run s.yaml --set duration=0.35 --set fps=20 -o a.hair")
            self.assertEqual(math.dist(points_of("a.hair")[0][-1], (0.3, 1.7, 0)) > 0.03, is_pushed)
        self.assert_refused("run s.yaml --set body.colliders.0.sphere.bone=Haed -o a.hair",
                            "sphere.bone", "Head")
        self.write_scene(top=f"colliders: [sphere: {{bone: Head, {sphere}}}],")
        self.assert_refused("run s.yaml -o a.hair", "sphere.bone", "body")


if __name__ == "__main__":
    unittest.main()
