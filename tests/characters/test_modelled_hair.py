"""The program drives the hair that a character has, and hair meshes."""

import math
import unittest
from pathlib import Path

from copies import BACKWARD, store_anew
from gltf import Gltf, Item, Json
from program import ProgramTest, pixels_of, points_of
from samples import BONES, add_part, cube, figure, matrix
from wearers import curtain, curtain_obj, long_haired, vrm

SHORT = "--set duration=1 --set fps=2 --set body.mesh_detail=0.1 --set camera.size=[64,64]"


def add_chain(file: Gltf, name: str, bone: str, start: Item) -> list[int]:
    """Three nodes that hang from a bone. The second carries a bead."""
    nodes = file.json["nodes"]
    first = len(nodes)
    nodes[[*BONES].index(bone)].setdefault("children", []).append(first)
    nodes += [{"name": f"{name}0", "translation": start, "children": [first + 1]},
              {"name": f"{name}1", "translation": [0, -0.1, 0], "children": [first + 2]},
              {"name": f"{name}2", "translation": [0, -0.1, 0]}]
    joint = [a + b + c for a, b, c in zip(BONES[bone][1], start, (0, -0.1, 0))]
    add_part(file, f"Bead{first}", [("Hips", (joint[0], joint[1] - 0.05, joint[2]),
                                     (0.01, 0.05, 0.01))])
    nodes[-1]["skin"] = len(file.json["skins"])
    file.json["skins"].append({"joints": [first + 1], "inverseBindMatrices": file.add(
        [matrix(shift=[-each for each in joint])])})
    return [first, first + 1, first + 2]


def sprung(version: int) -> Gltf:
    """With springs in a lock of hair, a skirt and the bust."""
    file = figure()
    chains = [add_chain(file, "Lock", "Head", [0, 0.08, -0.14]),
              add_chain(file, "Skirt", "Hips", [0, 0, -0.2]),
              add_chain(file, "Bust", "Spine", [0, 0.2, 0.2])]
    extensions: Json = vrm(version).json["extensions"]
    head = [*BONES].index("Head")
    if version:
        extensions["VRMC_vrm"]["humanoid"]["humanBones"] = {"head": {"node": head}}
        extensions["VRMC_springBone"] = {"springs": [
            {"joints": [{"node": node, "stiffness": 0.5} for node in chain]} for chain in chains]}
    else:
        store_anew(file, BACKWARD)
        extensions["VRM"]["humanoid"]["humanBones"] = [{"bone": "head", "node": head}]
        extensions["VRM"]["secondaryAnimation"] = {"boneGroups": [
            {"stiffiness": 0.5, "dragForce": 0.4, "bones": chain[:1]} for chain in chains]}
    file.json["extensions"] = extensions
    return file


def vertices_of(path: str) -> list[Item]:
    return [[float(word) for word in line.split()[1:4]]
            for line in Path(path).read_text().splitlines() if line.startswith("v ")]


def farthest(points: list[Item], others: list[Item]) -> float:
    """That any of the points is from all the others."""
    return max(min(math.dist(point, other) for other in others) for point in points)


class ModelledHair(ProgramTest):
    def guides(self, line: str) -> list[list[Item]]:
        self.mane(f"run {line} {SHORT} -o ####.hair")
        return points_of("0001.hair")

    def test_the_springs_of_a_vrms_hair_blow_and_its_others_only_on_request(self) -> None:
        for version in (0, 1):
            with self.subTest(version):
                sprung(version).write(Path("a.vrm"))
                self.assertEqual(self.info("a.vrm")["own_hair"]["bones"][:2], ["Lock0", "Lock1"])
                self.assertRegex(self.mane("info --head a.vrm"), "own hair .* Lock0, Lock1")
                [calm], [blown] = self.guides("a.vrm"), self.guides("--head a.vrm --wind 5")
                self.assert_near(calm[2], [0, 1.4, -0.14 if version else 0.14], 5e-4)
                self.assert_near(blown[0], calm[0])
                self.assertGreater(math.dist(blown[2], calm[2]), 0.02)
                both = self.guides("a.vrm --set hair.0.own.cloth=true")
                self.assertEqual(sorted(round(each[0][1], 2) for each in both), [0.9, 1.6])

    def test_named_bones_are_driven_and_follow_a_clip(self) -> None:
        file = figure()
        add_chain(file, "Cord", "Hips", [0, 0, -0.2])
        file.write(Path("a.glb"))
        Path("s.yaml").write_text("body: {mesh: a.glb}\nhair: [{own: {bones: cord0}}]\n")
        [cord] = self.guides("s.yaml --animation Move")
        self.assert_near(cord[0], [0, 0.9, 0.3], 1e-3)
        self.assert_refused("run s.yaml --set hair.0.own.bones=Rope* -o ####.hair", "Rope*")
        self.assert_refused("run s.yaml --set hair.0.strands=9 -o ####.hair", "strands")

    def test_a_mesh_rests_as_it_was_modelled_and_blows(self) -> None:
        long_haired(True).write(Path("skinned.glb"))
        long_haired(False).write(Path("hung.glb"))
        figure().write(Path("figure.glb"))
        Path("curtain.obj").write_text(curtain_obj())
        modelled = curtain()[0]
        for given in ("skinned.glb", "hung.glb", "curtain.obj", "curtain.obj --head figure.glb"):
            with self.subTest(given):
                self.mane(f"run {given} {SHORT} -o calm####.obj")
                self.assertLess(farthest(modelled, vertices_of("calm0001.obj")), 5e-4)
                self.mane(f"run {given} {SHORT} --wind 4 -o blown####.obj -o ####.png")
                blown = vertices_of("blown0001.obj")
                self.assertGreater(farthest(modelled, blown), 0.02)
                self.assertLess(farthest(modelled[:11], blown), 1e-5)
                self.assertNotEqual(pixels_of("0000.png"), pixels_of("0001.png"))

    def test_a_character_with_nothing_to_drive_says_so(self) -> None:
        cube().write(Path("bald.glb"))
        self.assert_refused("run --head bald.glb -o ####.png", "no hair to drive", "a style")
        self.assertIsNone(self.info("bald.glb")["own_hair"])


if __name__ == "__main__":
    unittest.main()
