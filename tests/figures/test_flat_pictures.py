"""Finding and moving the hair in flat pictures, through the program.

The even seeds of figures.py are those that the cutter was tuned on, so the odd ones are measured.
FIGURES=40 in the environment measures that many, and prints each one's figures.
"""
import json
import os
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy
from PIL import Image, ImageDraw
from scipy import ndimage

from figures import KINDS, draw_figure

ROOT = Path(__file__).resolve().parents[2]
DRAWINGS = ROOT.parent / "shared/data/drawings"
ANIME = ROOT / "scenes/anime"
STILL = ("--set", "duration=0")
SWING = ("--set", "duration=2", "--set", "fps=4", "-o", "frames/####.png")
NO_HAIR = "no hair was found"


def sway(*words):
    run = subprocess.run([os.environ["MANE"], "sway", *map(str, words)], capture_output=True,
                         text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    return run.stderr


def marked(marks):
    return "--set", f"layers.0.cut.marks={json.dumps(marks)}"


def read(path):
    """Premultiplied, so that the colour of a clear pixel counts for nothing."""
    pixels = numpy.asarray(Image.open(path).convert("RGBA")).astype(float)
    return numpy.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])


def found_hair(path, marks=()):
    sway(path, *STILL, *marked(list(marks)), "-o", "found.mask.png")
    return read("found.mask.png")[..., 0] > 127


def changes(path):
    """The most that each pixel differs from the picture in the frames."""
    picture = read(path)
    return numpy.max([abs(read(frame) - picture).max(2) for frame in Path("frames").iterdir()], 0)


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


def correction(found, truth):
    """A stroke down the middle of the largest mistake, as a person would draw it."""
    patches = [(patch, brush) for wrong, brush in ((truth & ~found, "hair"),
                                                   (found & ~truth, "not_hair"))
               for labels, count in [ndimage.label(ndimage.binary_opening(wrong))] if count
               for patch in [labels == 1 + numpy.argmax(numpy.bincount(labels.ravel())[1:])]]
    patch, brush = max(patches, key=lambda each: each[0].sum())
    ys, xs = numpy.nonzero(patch)
    depths = ndimage.distance_transform_edt(patch)[ys, xs]
    along = ys if numpy.ptp(ys) > numpy.ptp(xs) else xs
    shares = (along - along.min()) * 8 // (numpy.ptp(along) + 1)
    deepest = [numpy.argmax(depths * (shares == share)) for share in numpy.unique(shares)]
    return {"brush": brush, "radius": max(float(numpy.median(depths[deepest])) / 2, 1),
            "points": [[int(xs[i]) + 0.5, int(ys[i]) + 0.5] for i in deepest]}


def flat_meadow():
    """The picture, and the mask of its hair."""
    picture, mask = Image.new("RGBA", (1920, 1080)), Image.new("L", (1920, 1080))
    Path("sky.yaml").write_text("size: [1920, 1080]\nclouds: {cover: 0.6, level: 0.66}\n"
                                f"layers: [{{image: {ANIME / 'land.png'}, at: [0, 605]}}]")
    sway("sky.yaml", *STILL, "-o", "sky.png")
    picture.alpha_composite(Image.open("sky.png"))
    for name, at in {"back_hair": (662, 84), "hat": (523, 469), "skirt": (666, 588),
                     "body": (621, 71), "arm": (834, 195), "ribbon": (704, 370),
                     "far_lock": (651, 133), "side_lock": (815, 145), "fringe": (656, 66)}.items():
        layer = Image.open(ANIME / f"{name}.png").convert("RGBA")
        picture.alpha_composite(layer, at)
        mask.paste(255 * name.endswith(("hair", "lock", "fringe")), at, layer.getchannel("A"))
    picture.save("meadow.png", compress_level=1)
    return numpy.asarray(mask) > 127


def flat_doodle():
    """The picture, and the mask of its hair. The file's own flattened picture is blank."""
    picture, mask = Image.new("RGBA", (1024, 1536)), Image.new("L", (1024, 1536))
    sway(DRAWINGS / "doodle.psd", *STILL, "-o", "doodle.ora")
    with zipfile.ZipFile("doodle.ora") as parts:
        for part in reversed(list(ElementTree.fromstring(parts.read("stack.xml")).iter("layer"))):
            layer, at = Image.open(parts.open(part.get("src"))), [int(part.get(k)) for k in "xy"]
            picture.alpha_composite(layer, tuple(at))
            mask.paste(255 * ("hair" in part.get("name")), tuple(at), layer.getchannel("A"))
    picture.save("doodle.png", compress_level=1)
    return numpy.asarray(mask) > 127


class FlatPictures(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)

    def save_figure(self, seed):
        figure = draw_figure(seed)
        figure.picture.save("a.png", compress_level=1)
        return figure, numpy.asarray(figure.hair) > 127

    def check_motion(self, path, still_boxes):
        """`still_boxes` are of the nose and mouth, hands and uncovered clothes."""
        picture = read(path)
        sway(path, *STILL, "--set", "air.wind=0", "-o", "calm.png")
        self.assertLessEqual(abs(read("calm.png") - picture).max(), 1)
        sway(path, *SWING, "-o", "found.mask.png")
        changed, hair = changes(path), read("found.mask.png")[..., 0] > 127
        reach = ndimage.distance_transform_edt(~hair)[changed > 40].max()
        self.assertGreaterEqual(reach, 0.02 * picture.shape[1])
        for left, top, right, bottom in still_boxes:
            self.assertEqual(changed[top:bottom, left:right].max(), 0, (left, top))
        return hair

    def test_the_hair_of_drawn_figures_is_found_and_three_strokes_mend_the_rest(self):
        first, mended = [], []
        for seed in range(1, 2 * int(os.environ.get("FIGURES", len(KINDS))), 2):
            figure, truth = self.save_figure(seed)
            marks, found = [], found_hair("a.png")
            first.append(overlap(found, truth))
            while overlap(found, truth) < 0.95 and len(marks) < 3:
                marks.append(correction(found, truth))
                found = found_hair("a.png", marks)
            mended.append(overlap(found, truth))
            print(f"{seed} {figure.kind}: {first[-1]:.3f}, {mended[-1]:.3f} after {len(marks)}")
        print(f"mean: {numpy.mean(first):.3f}, and {numpy.mean(mended):.3f} after the strokes")
        self.assertGreaterEqual(numpy.mean(first), 0.9)
        self.assertGreaterEqual(numpy.mean(mended), 0.95)

    def test_the_meadow_moves_only_its_hair(self):
        truth = flat_meadow()
        hair = self.check_motion("meadow.png", [(715, 245, 765, 305), (872, 225, 895, 300),
                                                (700, 500, 790, 1080), (0, 0, 560, 1080)])
        self.assertGreaterEqual(overlap(hair, truth), 0.9)

    @unittest.skipUnless(DRAWINGS.exists(), "there is no shared folder")
    def test_sprites_of_visual_novels_move_only_their_hair(self):
        self.check_motion(DRAWINGS / "sylvie_blue.png", [(150, 120, 185, 158), (0, 335, 334, 700)])
        self.check_motion(DRAWINGS / "eileen.png", [(140, 195, 180, 235), (0, 275, 320, 720)])

    @unittest.skipUnless(DRAWINGS.exists(), "there is no shared folder")
    def test_a_flattened_doodle_moves_only_its_hair(self):
        truth = flat_doodle()
        hair = self.check_motion("doodle.png", [(420, 600, 600, 780), (0, 1000, 1024, 1536)])
        self.assertGreaterEqual(overlap(hair, truth), 0.9)

    def test_a_faint_seam_round_the_hair_opens_no_hole(self):
        figure, hair = self.save_figure(12)
        pixels = numpy.array(figure.picture)
        inside = ndimage.binary_erosion(pixels[..., 3] == 255, iterations=2)
        seam = ndimage.binary_dilation(hair) & ~ndimage.binary_erosion(hair) & inside
        least = []
        for alpha in (255, 245):
            pixels[seam, 3] = alpha
            Image.fromarray(pixels).save("a.png", compress_level=1)
            sway("a.png", *SWING)
            least.append(numpy.min([read(frame)[..., 3] for frame in Path("frames").iterdir()], 0))
        covered = ndimage.binary_erosion(least[0] == 255, iterations=2)
        self.assertGreater((covered & seam).sum(), 100)
        self.assertGreaterEqual(least[1][covered].min(), 224)  # The two cuts differ a little.

    def test_a_badge_is_not_taken_for_hair(self):
        for shape in ("ellipse", "rectangle"):
            picture = Image.new("RGBA", (200, 200))
            getattr(ImageDraw.Draw(picture), shape)((20, 20, 180, 180), "gold", "goldenrod", 3)
            picture.save("a.png")
            self.assertIn(NO_HAIR, sway("a.png", *STILL, "-o", "still.png"))

    def test_a_jpeg_is_cut_too(self):
        figure, truth = self.save_figure(12)
        paper = Image.new("RGBA", figure.picture.size, "white")
        Image.alpha_composite(paper, figure.picture).convert("RGB").save("a.jpg", quality=85)
        self.assertGreaterEqual(overlap(found_hair("a.jpg"), truth), 0.9)

    def test_the_parts_play_as_the_picture_does(self):
        self.save_figure(12)
        os.rename("a.png", "a {cut: 1} <&>.png")
        lock = marked([{"brush": "lock", "points": [[150, 150], [140, 300]]}])
        sway("a {cut: 1} <&>.png", *lock, "--frames", 9, "-o", "first.png", "-o", "parts.ora")
        sway("parts.ora", "--frames", 9, "-o", "again.png")
        self.assertEqual(abs(read("first.png") - read("again.png")).max(), 0)
        with zipfile.ZipFile("parts.ora") as parts:
            self.assertEqual(parts.namelist()[0], "mimetype")
            for name in ("Back hair", "Body", "Front hair"):
                self.assertIn(f'<layer name="{name}', parts.read("stack.xml").decode())

    def test_a_pin_holds_the_hair_under_it(self):
        _, truth = self.save_figure(7)
        y, x = numpy.argwhere(ndimage.binary_erosion(truth, iterations=3))[-1]
        sway("a.png", *SWING)
        self.assertGreater(changes("a.png")[y, x], 40)
        pin = {"brush": "pin", "radius": 12, "points": [[int(x), int(y)]]}
        sway("a.png", *SWING, *marked([pin]))
        self.assertLessEqual(changes("a.png")[y - 4:y + 4, x - 4:x + 4].max(), 1)

    def test_a_picture_with_no_figure_stays_still_until_something_is_marked(self):
        picture = Image.linear_gradient("L").resize((400, 300)).point(lambda v: 255 - v // 3)
        picture = Image.merge("RGB", [picture.point(lambda v: v // 2), picture, picture])
        for x in range(100, 300, 16):
            ImageDraw.Draw(picture).polygon([(x, 300), (x + 14, 140), (x + 20, 300)], (60, 130, 20))
        picture.save("a.png")
        message = sway("a.png", *SWING)
        self.assertIn(NO_HAIR, message)
        self.assertIn("layers.0.cut.marks", message)
        self.assertEqual(changes("a.png").max(), 0)
        grass = marked([{"brush": "hair", "radius": 3, "points": [[110, 295], [290, 295]]}])
        self.assertNotIn(NO_HAIR, sway("a.png", *SWING, *grass))
        changed = changes("a.png")
        self.assertGreater((changed[140:200] > 40).sum(), 500)
        self.assertLessEqual(changed[295:].max(), 1)
        self.assertEqual(changed[:100].max(), 0)

    def test_hair_alone_plays_as_a_layer_of_locks(self):
        for name in ("back_hair", "fringe", "side_lock"):
            layer = {"image": f"{ANIME / name}.png", "sway": {"locks": "auto"}}
            Path("rig.yaml").write_text(json.dumps({"layers": [layer]}))
            sway("rig.yaml", "--frames", 9, "-o", "rig.png")
            sway(ANIME / f"{name}.png", "--frames", 9, "-o", "alone.png")
            self.assertEqual(Path("rig.png").read_bytes(), Path("alone.png").read_bytes())


if __name__ == "__main__":
    unittest.main()
