"""A character has the same head however it is stored."""

import unittest
from pathlib import Path

from copies import BACKWARD, KINDS, write_copy
from gltf import Gltf
from program import ProgramTest
from samples import figure

SHARED_DATA = Path(__file__).resolve().parents[3] / "shared/data"


class Copies(ProgramTest):
    def assert_same_heads(self, character: Gltf) -> None:
        character.json.pop("animations", None)  # They are slow to copy, and no head needs them.
        character.write(Path("first.glb"))
        first = self.info("first.glb")["head"]
        for kind in KINDS:
            with self.subTest(kind=kind):
                write_copy(Path("first.glb"), Path(), kind)
                head = self.info(f"{kind}.glb")["head"]
                for key, tolerance in [("center", 1e-3), ("facing", 1e-2)]:
                    mapped = BACKWARD.direction(head[key]) if kind == "backward" else head[key]
                    self.assert_near(mapped, first[key], tolerance)
                self.assertAlmostEqual(head["radius"], first["radius"], delta=1e-3)

    def test_a_made_figure(self) -> None:
        self.assert_same_heads(figure())

    @unittest.skipUnless(SHARED_DATA.exists(), "there is no folder `shared` beside the checkout")
    def test_real_characters(self) -> None:
        paths = [path for path in sorted(SHARED_DATA.glob("characters/*")) if path.suffix != ".bin"]
        for path in [*paths, SHARED_DATA / "meshes/CesiumMan.glb"]:
            with self.subTest(character=path.name):
                self.assert_same_heads(Gltf(path))


if __name__ == "__main__":
    unittest.main()
