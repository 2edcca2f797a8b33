"""mane cards, and bakes to bones. What is written is played by player.py, and not by Mane."""

import json
import math
import shutil
import struct
import unittest
from collections.abc import Sequence
from pathlib import Path

import fbx
from copies import CENTIMETRES, Z_UP, store_anew
from gltf import Gltf, Item, Json
from player import Player
from program import ProgramTest, attempt, points_of
from samples import (BONES, DRACO_CUBE, HEAD_CENTER, HEAD_RADIUS, MESHOPT_FIGURE, animate, figure,
                     png)
from wearers import curtain, curtain_obj, long_haired, textured, vrm

FEW = ("--set hair.0.strands=120 --set hair.0.guides=30 --set hair.0.drape=false"
       " --set body.mesh_detail=0.1 --threads 1")
SMALL = f"{FEW} --triangles 300 --atlas-size 128"
BRIEF = "--set duration=0.4 --set fps=10 --set preroll=0"
DATA = Path(__file__).resolve().parents[3] / "shared/data"


def json_of(path: str | Path) -> Json:
    """Of a .glb, just as it is stored."""
    data = Path(path).read_bytes()
    stored: Json = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
    return stored


def farthest(points: Sequence[Item], others: Sequence[Item]) -> float:
    return max(map(math.dist, points, others))


def nodding() -> Gltf:
    file = figure()
    animate(file, [*BONES].index("Head"), "rotation", file.add([[0, 0, 0, 1], [0, 0.6, 0, 0.8]]))
    return file


class CardsTest(ProgramTest):
    def miss_of(self, path: str, frames: str, count: int, fps: float, scale: float = 1) -> float:
        """The farthest that a joint gets from the point of a strand that it is nearest at first."""
        file, worst = Player(path), 0.0
        joints = file.hair_joints()
        self.assertGreater(len(joints), 5)
        followed: list[int] = []
        for frame in range(count):
            file.pose(frame / fps)
            points = [point for strand in points_of(frames % frame) for point in strand]
            places = [[scale * each for each in file.places[joint][12:15]] for joint in joints]
            followed = followed or [
                min(range(len(points)), key=lambda i: math.dist(points[i], at)) for at in places]
            worst = max(worst, farthest(places, [points[i] for i in followed]))
        return worst


class Files(CardsTest):
    def test_hair_alone_has_one_level_unless_more_are_asked_for(self) -> None:
        self.mane(f"cards --style long {SMALL} --bones 20 -o a.glb -o a.gltf -o a.lod1.glb"
                  " -o a.color.png -o a.flow.png")
        file = Player("a.glb")
        self.assertEqual([node["name"] for node in file.nodes if "mesh" in node], ["hair"])
        self.assertIn(file.shown_triangles("hair"), range(150, 301))
        self.assertIn(len(file.json["skins"][0]["joints"]), range(10, 21))
        self.assertNotIn("animations", file.json)
        self.assertEqual(Player("a.gltf").vertices("hair"), file.vertices("hair"))
        self.assertLessEqual(Player("a.lod1.glb").shown_triangles("hair"), 120)
        self.assertEqual(Path("a.flow.png").read_bytes()[16:24], struct.pack(">II", 128, 128))

        self.mane(f"cards --style long {SMALL} --bones 20 --levels 3 -o b.glb")
        levels = Player("b.glb")
        finest, others = levels.named("hair_LOD0"), [levels.named(f"hair_LOD{i}") for i in (1, 2)]
        self.assertEqual(levels.nodes[finest]["extensions"], {"MSFT_lod": {"ids": others}})
        self.assertEqual({*levels.places} & {finest, *others}, {finest})
        self.assertEqual(len(levels.json["images"]), 3)

    def test_a_character_keeps_all_that_it_had(self) -> None:
        file = textured()
        file.json.update(extras={"id": 2 ** 60 + 1, "third": 1 / 3, "text": "é\"\n"},
                         extensions={"EXT_other": {"nodes": [1]}}, extensionsUsed=["EXT_other"])
        image = file.json["images"][0] = {"uri": "skin%20tone.png", "name": "skin"}
        Path("skin tone.png").write_bytes(png([[b"\1\2\3\xff"]]))
        Path("body.bin").write_bytes(file.data)
        file.json["buffers"] = [{"uri": "body.bin", "byteLength": len(file.data)}]
        Path("a.gltf").write_text(json.dumps(file.json))
        said = self.mane(f"cards --style bob --head a.gltf {SMALL} -o out/a.glb")
        self.assertIn("modelled hair of Hair is hidden", said)

        stored, out = json_of("out/a.glb"), Player("out/a.glb")
        for key in ("extras", "extensions", "animations", "asset"):
            self.assertEqual(json.dumps(stored[key]), json.dumps(file.json[key]))
        for key in ("accessors", "bufferViews", "materials", "textures", "skins"):
            self.assertEqual(stored[key][:len(file.json[key])], file.json[key])
        self.assertEqual(stored["meshes"][:2], file.json["meshes"][:2])
        self.assertEqual(out.data[:len(file.data)], file.data)
        self.assertEqual((stored["images"][0]["name"], "uri" in stored["images"][0]),
                         (image["name"], False))
        self.assertIn(Path("skin tone.png").read_bytes(), out.data)
        self.assertEqual(out.shown_triangles("Hair"), 0)
        self.assertEqual(out.primitives("Hair")[0]["extras"]["mane_unhidden"],
                         file.json["meshes"][2]["primitives"][0])
        self.assertIn(out.named("hair_1_1"), out.nodes[out.named("Head")]["children"])

    def test_the_hair_is_on_the_head_in_the_files_own_units_axes_and_pose(self) -> None:
        for change in (CENTIMETRES, Z_UP):
            file = figure()
            file.json["nodes"][0]["translation"] = [0.5, 0.9, 0]
            store_anew(file, change)
            file.write(Path("a.glb"))
            self.mane(f"cards --style fade --head a.glb {SMALL} -o b.glb")
            center = change.point([0.5, *HEAD_CENTER[1:]])
            reaches = [math.dist(point, center) / change.scale / HEAD_RADIUS
                       for point in Player("b.glb").vertices("hair")]
            self.assertGreater(min(reaches), 0.85)
            self.assertLess(max(reaches), 1.8)

    def test_compressed_files_stay_so_and_can_have_parts_hidden(self) -> None:
        self.mane(f"cards --style bob --head {MESHOPT_FIGURE} {SMALL} -o a.glb")
        self.assertIn("KHR_meshopt_compression", json_of("a.glb")["extensionsRequired"])
        self.assertEqual(self.info("a.glb")["head"], self.info(str(MESHOPT_FIGURE))["head"])

        # The cube twice over, of which one is to be hidden.
        data, twice = DRACO_CUBE.read_bytes(), json_of(DRACO_CUBE)
        twice["scenes"][0]["nodes"].append(len(twice["nodes"]))
        twice["nodes"].append({"name": "Twin", "mesh": 0, "skin": 0})
        Path("cube.bin").write_bytes(data[28 + struct.unpack_from("<I", data, 12)[0]:])
        twice["buffers"][0]["uri"] = "cube.bin"
        Path("twice.gltf").write_text(json.dumps(twice))
        self.mane(f"cards --style fur --head twice.gltf --set body.hide=[Twin] {SMALL} -o b.glb")
        out = json_of("b.glb")
        self.assertEqual(out["meshes"][0], twice["meshes"][0])
        hidden = out["meshes"][out["nodes"][len(twice["nodes"]) - 1]["mesh"]]["primitives"][0]
        self.assertNotIn("extensions", hidden)
        self.assertEqual(out["accessors"][hidden["indices"]]["count"], 3)
        self.info("b.glb")

    def test_a_second_run_takes_the_place_of_the_first_or_adds_to_it(self) -> None:
        vrm(0).write(Path("a.vrm"))
        line = f"{SMALL} --bones 8 --style"
        self.mane(f"cards --head a.vrm {line} long -o b.vrm")
        self.mane(f"cards --head b.vrm {line} bob -o again.vrm")
        self.mane(f"cards --head a.vrm {line} bob -o once.vrm")
        self.assertEqual(json_of("again.vrm"), json_of("once.vrm"))

        # Once another program has changed the file, nothing in it is known to be Mane's.
        edited = Player("b.vrm")
        edited.json["materials"][0]["doubleSided"] = True
        edited.write(Path("edited.vrm"))
        self.mane(f"cards --head edited.vrm {line} bob -o c.vrm")
        self.assertEqual(Player("c.vrm").shown_triangles("hair"), 0)
        self.assertGreater(Player("c.vrm").shown_triangles("hair_2"), 100)

        self.mane(f"cards --head b.vrm {line} brows -o both.vrm")
        both = Player("both.vrm")
        self.assertEqual(both.shown_triangles("hair"), edited.shown_triangles("hair"))
        self.assertEqual([each["name"] for each in both.json["materials"]],
                         [each["name"] for each in
                          both.json["extensions"]["VRM"]["materialProperties"]])

    def test_other_formats_go_out_in_metres_with_their_skins_and_clips(self) -> None:
        Path("a.fbx").write_bytes(fbx.cube(True))
        self.mane(f"cards --style fur --head a.fbx {SMALL} -o a.glb")
        file = Player("a.glb")
        cube = next(node["name"] for node in file.nodes if node.get("mesh") == 0)
        self.assertAlmostEqual(max(point[1] for point in file.vertices(cube)), 0.1, places=5)
        for name in (cube, "hair"):
            file.pose(0)
            goals = [[x + 1, y, z] for x, y, z in file.vertices(name)]
            file.pose(1)
            self.assertLess(farthest(file.vertices(name), goals), 1e-4)

    def test_a_body_with_no_colour_of_its_own_has_the_scenes(self) -> None:
        Path("paint.mtl").write_text("newmtl red\nKd 1 0 0\nnewmtl lost\nmap_Kd lost.png\n")
        line = f"cards --style fur --head a.obj {SMALL} --set body.color=[0,0.5,0] -o a.glb"
        for start, more, color in [("", "", [0.0, 0.5, 0]), ("usemtl red", "", [1.0, 0, 0]),
                                   ("usemtl lost", "", [0, 0.5, 0]),
                                   ("usemtl red", "--set body.materials=false", [0, 0.5, 0])]:
            Path("a.obj").write_text(f"mtllib paint.mtl\n{start}\n{curtain_obj()}")
            self.mane(f"{line} {more}")
            material = json_of("a.glb")["materials"][0]["pbrMetallicRoughness"]
            self.assertEqual(material["baseColorFactor"], [*color, 1], start)

    def test_fur_follows_the_skin_under_it(self) -> None:
        file = figure()
        arm = [*BONES].index("LeftArm")
        animate(file, arm, "translation", file.add([[0.18, 0.26, 0], [0.18, 0.26, 1]]))
        file.write(Path("a.glb"))
        self.mane(f"cards --style fur --head a.glb {SMALL} --set body.show=[Hair] -o b.glb")
        out = Player("b.glb")
        before = out.vertices("hair")
        out.pose(1)
        moves = [(was, now[2] - was[2]) for was, now in zip(before, out.vertices("hair"))]
        self.assertEqual({round(move, 3) for was, move in moves if was[0] > 0.35}, {1})
        self.assertEqual({round(move, 3) for was, move in moves if was[0] < 0}, {0})

    def test_what_cannot_be_written_is_refused_with_the_cause(self) -> None:
        file = figure()
        file.write(Path("a.glb"))
        line = f"cards --style bob {SMALL} --head"
        self.assert_refused(f"{line} a.glb -o b.vrm", "needs a VRM")
        self.assert_refused(f"{line} a.glb -o a.glb", "will not write over it")
        for wrong, cause in [("-o b.obj", ".glb"), ("-o ##.glb", "no frames"), ("", "-o hair.glb"),
                             ("--bones 1025 -o b.glb", "1024"), ("--levels 0 -o b.glb", "1 to 4")]:
            done = attempt(f"{line} a.glb {wrong}")
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

        # A model names files that are none of its own.
        Path("diary.txt").write_text("what the user would not publish")
        stored = json_of("a.glb")
        Path("a.bin").write_bytes(file.data)
        stored["buffers"][0]["uri"] = "a.bin"
        Path("b.gltf").write_text(json.dumps({**stored, "images": [{"uri": "diary.txt"}]}))
        self.assertIn("is no image", self.mane(f"{line} b.gltf -o b.glb"))
        self.assertNotIn(b"publish", Path("b.glb").read_bytes())
        Path("link.bin").symlink_to("diary.txt")
        stored["buffers"].append({"uri": "link.bin", "byteLength": 31})
        Path("c.gltf").write_text(json.dumps(stored))
        done = attempt(f"{line} c.gltf -o c.glb")
        self.assertIn("link.bin is not a .bin file", done.stderr)
        self.assertEqual((done.returncode, [*Path().glob("*c.glb*")]), (1, []))


class Bakes(CardsTest):
    def test_a_clip_plays_the_whole_scene_with_each_joint_on_its_guide(self) -> None:
        file = nodding()
        store_anew(file, CENTIMETRES)
        file.write(Path("a.glb"))
        Path("s.yaml").write_text(
            "{hair: [{style: long}], air: {wind: [3, 0, 0]}, body: {mesh: a.glb, animation: Move,"
            " motion: [{time: 0}, {time: 1, position: [1, 0, 0], rotation: [0, 90, 0]}]}}")
        self.mane(f"cards s.yaml {SMALL} {BRIEF} -o b.glb")
        self.mane(f"run s.yaml {FEW} {BRIEF} -o b.bones.glb -o ##.hair")
        self.assertEqual([clip["name"] for clip in json_of("b.glb")["animations"]],
                         ["Move", "Move_hair"])
        self.assertEqual({"meshes", "images", "materials"} & {*json_of("b.bones.glb")}, set())
        for name in ("b.glb", "b.bones.glb"):
            self.assertLess(self.miss_of(name, "%02d.hair", 5, 10, 0.01), 1e-4)

        # The cards go with the strands, which have gone far.
        out = Player("b.glb")
        out.pose(0.4)
        strands = [point for strand in points_of("04.hair") for point in strand]
        gaps = [min(math.dist([each / 100 for each in vertex], point) for point in strands)
                for vertex in out.vertices("hair")[::5]]
        self.assertLess(sum(gaps) / len(gaps), 0.03)

    def test_a_clip_that_a_loop_retimes_keeps_step_and_jumps_back_at_once(self) -> None:
        file = figure()
        del file.json["animations"]
        animate(file, 0, "translation", file.add([[0, 0.9, 0], [0, 0.9, 1]]))
        file.write(Path("a.glb"))
        self.mane(f"run --style long --head a.glb --animation Move --loop {FEW} --set fps=10"
                  " --set duration=0.8 -o a.bones.glb -o ##.hair")
        self.assertLess(self.miss_of("a.bones.glb", "%02d.hair", 9, 10), 1e-4)
        out = Player("a.bones.glb")
        for time in (0.25, 0.75, 0.79):
            out.pose(time)
            self.assertAlmostEqual(out.places[0][14], time / 0.8, delta=0.002)

    def test_a_body_does_not_slide_across_a_jump_of_its_motion(self) -> None:
        far = "position: [1, 0, 0]"
        for keys, more, time, x in [(f"{{time: 0.2, {far}, teleport: true}}", "", 0.15, 0),
                                    (f"{{time: 0.4, {far}}}", "--loop", 0.35, 0.875)]:
            Path("s.yaml").write_text(
                f"{{hair: [{{style: bob}}], body: {{motion: [{{time: 0}}, {keys}]}}}}")
            self.mane(f"run s.yaml {FEW} {BRIEF} {more} -o a.bones.glb")
            out = Player("a.bones.glb")
            out.pose(time)
            self.assertAlmostEqual(out.places[out.named("motion")][12], x, delta=0.002)

    def test_a_replayed_bake_goes_to_bones_too(self) -> None:
        self.mane(f"run --style long {FEW} {BRIEF} --wind 3 -o a.abc -o ##.hair")
        self.mane("cards a.abc --triangles 300 --atlas-size 128 --threads 1 -o a.glb")
        self.assertLess(self.miss_of("a.glb", "%02d.hair", 5, 10), 1e-4)

    @unittest.skipUnless(DATA.exists(), "needs the shared data")
    def test_a_looping_run_in_gusts_is_small_and_ends_as_it_starts(self) -> None:
        shutil.copy(DATA / "characters/Rogue.glb", "a.glb")
        self.mane(f"run --style long --head a.glb --animation Running_A --wind 3 --loop {FEW}"
                  " --set duration=0.8 -o a.bones.glb -o ##.hair")
        self.assertLess(Path("a.bones.glb").stat().st_size, 1e6)
        self.assertLess(self.miss_of("a.bones.glb", "%02d.hair", 25, 30), 0.005)
        for target, _, values in Player("a.bones.glb").channels():
            self.assertLess(math.dist(values[0], values[-1]), 1e-5, target)


class Modelled(CardsTest):
    WIND = f"--wind 0,0,-4 {BRIEF} --set body.mesh_detail=0.1 --set hair.0.guides=5 --threads 1"

    def assert_swings(self, file: Player, name: str) -> None:
        """It rests as it was modelled, and its hem blows away while its top stays."""
        points, _ = curtain()
        self.assertLess(farthest(file.vertices(name), points), 1e-5)
        file.pose(0.4)
        posed = file.vertices(name)
        self.assertLess(farthest(posed[:11], points[:11]), 1e-3)
        self.assertGreater(farthest(posed[-11:], points[-11:]), 0.01)

    def test_hair_with_no_bones_is_skinned_to_its_guides_where_it_is(self) -> None:
        for is_skinned in (True, False):
            before = long_haired(is_skinned)
            before.write(Path("a.glb"))
            self.mane(f"run a.glb {self.WIND} -o b.glb -o ##.hair")
            out = Player("b.glb")
            self.assertEqual(len(out.json["meshes"]), len(before.json["meshes"]))
            self.assert_swings(out, "Hair")
            self.assertLess(self.miss_of("b.glb", "%02d.hair", 5, 10), 1e-3)

        # Now it has bones, and those get the clip.
        self.mane(f"run b.glb {self.WIND} -o c.glb -o ##.hair")
        again = Player("c.glb")
        self.assertEqual((len(again.nodes), len(again.json["animations"])), (len(out.nodes), 3))
        self.assert_swings(again, "Hair")

    def test_a_hair_mesh_is_put_on_its_body(self) -> None:
        figure().write(Path("a.glb"))
        Path("hair.obj").write_text(curtain_obj())
        self.mane(f"run hair.obj --head a.glb {self.WIND} -o b.glb")
        out = Player("b.glb")
        self.assertEqual((out.shown_triangles("Hair"), out.shown_triangles("hair")), (0, 220))
        rest = out.vertices("hair")
        self.assertLess(max(min(math.dist(a, b) for b in curtain()[0]) for a in rest), 1e-5)
        out.pose(0.4)
        self.assertGreater(farthest(out.vertices("hair"), rest), 0.01)
        self.mane(f"run hair.obj --head a.glb {self.WIND} --lines -o guides.glb")
        self.assertNotIn("skins", json_of("guides.glb"))


if __name__ == "__main__":
    unittest.main()
