"""Mesh files are read as their specifications say."""

import math
import subprocess
import unittest
from pathlib import Path

import fbx
from gltf import Gltf, Item
from program import QUICK, SIDE, ProgramTest, pixels_of, roots_of
from samples import (CORNERS, DRACO_CUBE, MESHOPT_FIGURE, add_sparse, add_texture, animate, cube,
                     first_primitive, matrix, painted_figure, png)

SLID = (0.27, 0.1, 0.03)
EASED = (0.17625, 0.1, 0.03)


def morphing_cube() -> Gltf:
    file = cube()
    first_primitive(file)["targets"] = [{"POSITION": file.add([shift] * 8)}
                                        for shift in ([0, 0.05, 0], [1.0, 0, 0])]
    return file


class Motion(ProgramTest):
    def assert_root(self, file: Gltf | str, exact: Item) -> None:
        """Of a strand on the cube's top, a quarter of a second into Move."""
        if isinstance(file, Gltf):
            file.write(Path("a.gltf"))
        Path("s.yaml").write_text(
            "{duration: 0.25, fps: 4, body: {mesh: a.gltf, animation: Move, mesh_detail: 0.1},"
            " hair: [points: [[[0.02, 0.1, 0.03], [0.02, 0.2, 0.03]]]]}")
        self.mane("run s.yaml -o a.hair" + (f" --head {file}" if isinstance(file, str) else ""))
        self.assert_near(roots_of("a.hair")[0], exact)

    def test_plain(self) -> None:
        self.assert_root(cube(), SLID)

    def test_byte_weights_in_two_sets(self) -> None:
        file = cube()
        file.json["skins"] = [{"joints": [2, 1]}]
        first_primitive(file)["attributes"].update(
            WEIGHTS_0=file.add([[0, 0, 0, 204]] * 8, "B", normalized=True),
            JOINTS_1=file.add([[1, 9, 9, 9]] * 8, "H"), WEIGHTS_1=file.add([[0.2, 0, 0, 0]] * 8))
        self.assert_root(file, (0.22, 0.1, 0.03))

    def test_no_bind_matrices(self) -> None:
        file = cube()
        del file.json["skins"][0]["inverseBindMatrices"]
        self.assert_root(file, SLID)

    def test_quantized(self) -> None:
        file = cube()
        file.json["extensionsRequired"] = ["KHR_mesh_quantization"]
        file.json["skins"][0]["inverseBindMatrices"] = file.add([matrix(1e-4)])
        first_primitive(file)["attributes"]["POSITION"] = file.add(
            [[round(1e4 * each) for each in corner] for corner in CORNERS], "h")
        self.assert_root(file, SLID)

    def test_same_names(self) -> None:
        file = cube()
        file.json["nodes"][0]["name"] = "Head"
        file.json["animations"][0]["channels"][0]["target"]["node"] = 1
        self.assert_root(file, SLID)

    def test_same_names_in_fbx(self) -> None:
        for is_binary in (False, True):
            Path("a.fbx").write_bytes(fbx.cube(is_binary))
            self.assert_root("a.fbx", SLID)
            found = self.info("a.fbx")
            self.assertEqual([found[key] for key in ("units", "up", "facing", "head_bone")],
                             ["cm", "z", "-y", "Head"])

    def test_step_keys(self) -> None:
        file = cube()
        file.json["animations"][0]["samplers"][0]["interpolation"] = "STEP"
        self.assert_root(file, (0.02, 0.1, 0.03))

    def test_cubic_keys(self) -> None:
        file = cube()
        keys: list[Item] = [(x, 0, 0) for x in (0, 0, 0, 0, 1, 0)]
        animate(file, 2, "translation", file.add(keys), "CUBICSPLINE")
        self.assert_root(file, EASED)
        # A quarter of the way, the slope out weighs 9/64 and the slope in -3/64.
        keys[2:4] = [(0, 0.64, 0), (0, 0, 0.64)]
        animate(file, 2, "translation", file.add(keys), "CUBICSPLINE")
        self.assert_root(file, (EASED[0], 0.19, 0))

    def test_cubic_morph(self) -> None:
        file = morphing_cube()
        animate(file, 0, "weights", file.add([[0]] * 9 + [[1], [0], [0]]), "CUBICSPLINE")
        self.assert_root(file, EASED)

    def test_short_rotations(self) -> None:
        file = cube()
        turns = file.add([[0, 0, 0, 32767], [0, 0, 23170, 23170]], "h", normalized=True)
        animate(file, 2, "rotation", turns)
        self.assert_root(file, (-0.01979, 0.10004, 0.03))

    def test_meshopt(self) -> None:
        cube().write(Path("b.glb"))
        for options in ("-c", "-cc", "-cf"):  # The last has a fallback buffer, which is not needed.
            subprocess.run(f"gltfpack {options} -i b.glb -o a.glb".split(), check=True)
            Path("a.fallback.bin").unlink(missing_ok=True)
            self.assert_root("a.glb", SLID)

    def test_draco(self) -> None:
        Path("a.glb").symlink_to(DRACO_CUBE)
        self.assert_root("a.glb", SLID)


class Shapes(ProgramTest):
    def roots_on(self, file: Gltf) -> list[Item]:
        """Of bristles on what faces up."""
        file.write(Path("a.glb"))
        Path("s.yaml").write_text("{body: {mesh: a.glb, up: y}, hair: [grow: {max_slope: 10}]}")
        self.mane(f"run s.yaml {QUICK} -o a.hair")
        return roots_of("a.hair")

    def assert_top(self, file: Gltf, height: float) -> None:
        for root in self.roots_on(file):
            self.assertAlmostEqual(root[1], height, delta=1e-4)

    def test_default_morph_weights(self) -> None:
        file = morphing_cube()
        file.json["meshes"][0]["weights"] = [1, 0]
        self.assert_top(file, 0.15)
        file.json["nodes"][0]["weights"] = [0.5, 0]
        self.assert_top(file, 0.125)

    def test_sparse(self) -> None:
        file = cube()
        lifted = add_sparse(file, 8, {i: (0, 0.03, 0) for i in (2, 3, 6, 7)})
        first_primitive(file)["targets"] = [{"POSITION": lifted}]
        file.json["meshes"][0]["weights"] = [1]
        self.assert_top(file, 0.13)

    def test_strips_and_fans_face_one_way(self) -> None:
        for mode, corners in [(5, [2, 3, 6, 7]), (6, [2, 3, 7, 6])]:
            file = cube()
            first_primitive(file).update(mode=mode, indices=file.add([[i] for i in corners], "B"))
            quarters = {(x > z, x > -z) for x, _, z in self.roots_on(file)}
            self.assertEqual(len(quarters), 4)

    def test_only_the_default_scene_is_shown(self) -> None:
        file = cube()
        file.json["nodes"].append({"mesh": 0, "translation": [0, 1, 0]})
        file.json["scenes"].append({"nodes": [3]})
        self.assert_top(file, 0.1)
        file.json["scene"] = 1
        self.assert_top(file, 1.1)

    def test_a_needed_extension_is_refused_unless_it_is_of_looks(self) -> None:
        file = cube()
        file.json["extensionsRequired"] = ["KHR_materials_sheen", "KHR_texture_basisu"]
        self.assert_top(file, 0.1)
        file.json["extensionsRequired"].append("EXT_mesh_gpu_instancing")
        file.write(Path("a.glb"))
        self.assert_refused("info --head a.glb", "a.glb", "EXT_mesh_gpu_instancing")


RED, BLUE, CLEAR = b"\xff\0\0\xff", b"\0\0\xff\xff", b"\0\xff\0\0"


class Looks(ProgramTest):
    def card(self, left: bytes, right: bytes, **material: object) -> Gltf:
        """The cube's front, with a texture of two halves."""
        file = cube()
        first_primitive(file)["indices"] = file.add([[i] for i in (1, 5, 7, 1, 7, 3)], "B")
        uvs = [[0.5 + 5 * x, 0.5 - 5 * y] for x, y, _ in CORNERS]
        first_primitive(file)["attributes"].update(
            TEXCOORD_0=file.add(uvs), TEXCOORD_1=file.add([[1 - u, v] for u, v in uvs]))
        add_texture(file, png([[left] * 16 + [right] * 16] * 32), **material)
        return file

    def assert_halves(self, file: Gltf, *colors: bytes) -> None:
        file.write(Path("a.glb"))
        Path("s.yaml").write_text(
            "{body: {mesh: a.glb, unlit: true, up: y}, hair: [{grow: {}, look: {opacity: 0}}],"
            " camera: {position: [0, 0, 0.45], target: [0, 0, 0]}, background: transparent}")
        self.mane(f"run s.yaml {QUICK} -o a.png")
        row = pixels_of("a.png")[SIDE * 20:]
        for pixel, color in zip((row[28], row[36]), colors):
            shown = slice(0 if color[3] else 3, 4)
            self.assert_near(pixel[shown], color[shown], 30)

    def test_the_set_of_uvs_and_its_transform(self) -> None:
        file = self.card(RED, BLUE)
        self.assert_halves(file, RED, BLUE)
        use = file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        use["texCoord"] = 1
        self.assert_halves(file, BLUE, RED)
        # A quarter turn gives u from v, which is 0.33 along the row that is looked at.
        use["extensions"] = {"KHR_texture_transform": {
            "texCoord": 0, "rotation": 1.5708, "scale": [1, 0.5], "offset": [0.45, 0]}}
        self.assert_halves(file, BLUE, BLUE)

    def test_khr_meshopt_gives_the_same_shape_motion_and_colours(self) -> None:
        painted_figure().write(Path("a.glb"))
        Path("b.glb").symlink_to(MESHOPT_FIGURE)
        Path("s.yaml").write_text(
            "{body: {unlit: true, animation: Move}, hair: [{grow: {}, look: {opacity: 0}}],"
            " camera: {position: [1, 1, 3.5], target: [0, 0.9, 0]}}")
        for name in "ab":
            self.mane(f"run s.yaml --head {name}.glb {QUICK} --set duration=0.2 -o {name}.png")
        self.assertGreater(len({*pixels_of("a.png")}), 300)
        # Quantising moves an edge, and so a few pixels, by more than it changes any colour.
        gaps = sorted(map(math.dist, pixels_of("a.png"), pixels_of("b.png")))
        self.assertLess(gaps[-10], 10)

    def test_webp(self) -> None:
        file = self.card(RED, RED)
        Path("b.png").write_bytes(png([[BLUE] * 16 + [RED] * 16] * 32))
        subprocess.run("ffmpeg -v error -i b.png -lossless 1 b.webp".split(), check=True)
        file.json["images"].append({"uri": "%62.webp"})
        file.json["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 1}}}]
        self.assert_halves(file, BLUE, RED)

    def test_alpha_cuts_holes_unless_the_material_is_opaque(self) -> None:
        self.assert_halves(self.card(RED, CLEAR), RED, b"\0\xff\0\xff")
        self.assert_halves(self.card(RED, CLEAR, alphaMode="BLEND"), RED, CLEAR)
        self.assert_halves(self.card(b"\xff\0\0\x60", b"\0\0\xff\x20", alphaMode="MASK",
                                     alphaCutoff=0.25), RED, CLEAR)

    def test_a_blended_material_is_seen_through(self) -> None:
        sheer = b"\xff\0\0\x60", b"\0\0\xff\xb0"
        self.assert_halves(self.card(*sheer, alphaMode="BLEND"), *sheer)

    def test_a_normal_map_turns_each_half_its_own_way(self) -> None:
        file = self.card(b"\x25\x80\xda\xff", b"\xda\x80\xda\xff", pbrMetallicRoughness={},
                         normalTexture={"index": 0})
        file.write(Path("a.glb"))
        Path("s.yaml").write_text(
            "{body: {mesh: a.glb, up: y}, hair: [{grow: {}, look: {opacity: 0}}], camera:"
            " {position: [0, 0, 0.45], target: [0, 0, 0]}, lights: [sun: {toward: [1, 0, 1]}]}")
        self.mane(f"run s.yaml {QUICK} -o a.png")
        row = pixels_of("a.png")[SIDE * 20:]
        self.assertLess(row[28][0], 50)
        self.assertAlmostEqual(row[36][0], 153, delta=3)  # 1 / π; a flat wall gives 130


if __name__ == "__main__":
    unittest.main()
