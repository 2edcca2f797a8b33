"""No output replaces a file that it was not meant to."""

import json
import unittest
from pathlib import Path

from program import QUICK, ProgramTest
from samples import CUBE_OBJ, cube, png

GROW = f"run --style bob {QUICK}"
LINE = "v 0 0.1 0\nv 0 0.2 0\nl 1 2\n"


class KeptFiles(ProgramTest):
    def assert_kept(self, line: str, path: str, cause: str = "will not write over") -> None:
        before = Path(path).read_bytes()
        self.assert_refused(line, path, cause)
        self.assertEqual(Path(path).read_bytes(), before)

    def test_the_materials_and_maps_of_an_obj_head(self) -> None:
        Path("head.obj").write_text("mtllib girl.mtl\nusemtl skin\n" + CUBE_OBJ)
        Path("girl.mtl").write_text("# Written by Mane\nnewmtl skin\nmap_Kd a.png\nbump b.png\n")
        Path("line.obj").write_text(LINE)
        self.assert_kept(f"{GROW} --head head.obj -o girl.obj", "girl.mtl")
        self.assert_kept("convert line.obj girl.obj --head head.obj", "girl.mtl")
        for name in ("a.png", "b.png"):
            Path(name).write_bytes(png([[b"\xff" * 4]]))
            self.assert_kept(f"{GROW} --head head.obj --set body.materials=false -o {name}", name)

    def test_the_buffers_and_images_of_a_gltf_head(self) -> None:
        file = cube()
        file.json["images"] = [{"uri": "normals.png"}]
        file.write(Path("head.gltf"))
        stored = json.loads(Path("head.gltf").read_text())
        stored["buffers"][0]["uri"] = "cube.data"
        Path("head.gltf").write_text(json.dumps(stored))
        Path("cube.data").write_bytes(file.data)
        self.assert_kept(f"{GROW} --head head.gltf -o cube.data", "cube.data")
        Path("normals.png").write_text("normals")
        self.assert_kept(f"{GROW} --head head.gltf -o normals.png", "normals.png")

    def test_materials_are_replaced_only_if_mane_wrote_them(self) -> None:
        Path("line.obj").write_text(LINE)
        self.mane("convert line.obj girl.obj")
        self.mane("convert line.obj girl.obj --color #ff0000")
        self.assertIn("Kd 1 0 0", Path("girl.mtl").read_text())
        for text in ("newmtl a\n", "# Blender MTL File\nnewmtl skin\n"):
            Path("girl.mtl").write_text(text)
            self.assert_kept("convert line.obj girl.obj", "girl.mtl", "Mane did not write")

    def test_an_input_behind_a_folder_that_is_not_there_yet(self) -> None:
        Path("line.obj").write_text(LINE)
        self.assert_kept("convert line.obj new/../line.obj", "line.obj")
        self.assert_kept("run line.obj -o a.hair --report b/c/../../line.obj", "line.obj")

    def test_two_outputs_that_are_one_file(self) -> None:
        Path("line.obj").write_text(LINE)
        Path("here").symlink_to(".")
        for outputs in ("b.png -o ./b.png", "c##.png -o c01.png", "b.png -o new/../b.png",
                        "b.gif -o here/b.gif", "b.obj --report b.mtl", "b.obj -o b.OBJ"):
            self.assert_refused(f"run line.obj --set duration=0.1 -o {outputs}", "two outputs")
        self.assertEqual([*Path().glob("[bc]*")], [])


if __name__ == "__main__":
    unittest.main()
