"""Compares hair cards, drawn by plain three.js and by Blender, with Mane's own strands.

    compare.py MANE FOLDER [--grooms long bob] [--triangles 10000] [--hosts three.js Cycles]

Each is seen from eight sides, with the body cut out. FOLDER also gets pictures to look at.
"""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[2] / "shared/data"
SIDES, FOV, TOWARD = 8, 27, [-0.45, 0.6, 0.66]
LIGHTS = {"sky": {"sky": 1.0, "sun": 0.0}, "sun": {"sky": 0.5, "sun": 3.0}}
HOSTS: dict[str, tuple[list[object], list[object]]] = {
    "three.js": (["node", HERE.parents[1] / "web/bench/cards.js"], []),
    **{name: (["xvfb-run", "-a", "blender", "-b", "--python-exit-code", 1, "-P", HERE / "draw.py",
               "--"], [engine])
       for name, engine in [("Eevee", "BLENDER_EEVEE"), ("Cycles", "CYCLES")]},
}


def run(*words: object) -> bytes:
    done = subprocess.run([*map(str, words)], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(done.stdout.decode())
    return done.stdout


class Groom:
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.mane, self.side = options.mane, options.side
        self.folder = Path(options.folder, f"{name}-{self.side}").resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        is_sintel, is_long = name == "sintel", name in ("long", "wavy", "ponytail", "braid")
        self.target = [0, 1.54 if is_sintel else 1.45 if is_long else 1.52, 0]
        self.distance = 0.8 if is_sintel else 1.25 if is_long else 1.0
        self.keys = {
            "duration": 0, "background": "transparent",
            "body": {"mesh": str(DATA / "meshes/sintel_for_16points.obj") if is_sintel
                     else "mannequin", "color": [0.4, 0.25, 0.18]},
            "hair": [{"file": str(DATA / "grooms/sintel_16points.tfx"), "drape": False,
                      "look": {"melanin": 0.55, "redness": 0.9}} if is_sintel else {"style": name}]}

    def position(self, side: int) -> list[float]:
        turn, reach = 2 * math.pi * side / SIDES, self.distance
        return [reach * math.sin(turn), self.target[1] + reach / 5, reach * math.cos(turn)]

    def write(self, name: str, keys: object) -> Path:
        (self.folder / name).write_text(json.dumps(keys))
        return self.folder / name

    def strands(self, light: str, shows: str) -> Any:
        """They are kept, so delete the folder after a change to the styles or the renderer."""
        name = self.folder / f"strands-{light}-{shows}"
        lights = [{"ambient": {"color": [LIGHTS[light]["sky"]] * 3}},
                  {"sun": {"toward": TOWARD, "strength": LIGHTS[light]["sun"]}}]
        scene = self.write("strands.json", {
            **self.keys, "duration": (SIDES - 1) / 60, "fps": 60, "lights": lights, "camera": {
                "position": self.position(0), "target": self.target, "fov": FOV,
                "size": [self.side] * 2, "orbit": 60 * 360 / SIDES}})
        if not name.exists():
            run(self.mane, "run", scene, *["--holdout"] * (shows == "hair"), "-o", f"{name}##.exr")
            name.write_bytes(run("ffmpeg", "-v", "error", "-i", f"{name}%02d.exr",
                                 *"-f rawvideo -pix_fmt gbrapf32le -".split()))
        planes = np.fromfile(name, "<f4").reshape(SIDES, 4, self.side, self.side)
        return np.moveaxis(planes[:, [2, 0, 1, 3]], 1, 3)

    def make_cards(self, triangles: int) -> None:
        run(self.mane, "cards", self.write("cards.json", self.keys), "--triangles", triangles,
            "--head", self.keys["body"]["mesh"],
            "-o", self.folder / "cards.glb")

    def cards(self, host: str, takes: list[tuple[str, str]]) -> Any:
        """For each light and what it shows, the pictures from all sides."""
        shots = [{"file": str(self.folder / f"{take}-{side}.raw"), "position": self.position(side),
                  "shows": shows, **LIGHTS[light]}
                 for take, (light, shows) in enumerate(takes) for side in range(SIDES)]
        run(*HOSTS[host][0], self.write("shots.json", {
            "model": str(self.folder / "cards.glb"), "side": self.side, "fov": FOV,
            "target": self.target, "toward": TOWARD, "shots": shots}), *HOSTS[host][1])
        pictures = np.array([np.fromfile(str(shot["file"]), "<f4") for shot in shots])
        return pictures.reshape(len(takes), SIDES, self.side, self.side, 4)[:, :, ::-1]


def srgb(light: Any) -> Any:
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def color_error(strands: Any, cards: Any) -> str:
    """Of the mean of linear light, over what hair covers from all sides."""
    ours, theirs = (each.sum((0, 1, 2), float) for each in (strands, cards))
    return "".join(f"{100 * e:+4.0f}" for e in theirs[:3] / theirs[3] / (ours[:3] / ours[3]) - 1)


def measure(groom: Groom, sky: Any, sun: Any, body: Any) -> str:
    strands = groom.strands("sky", "hair")
    ours, theirs = strands[..., 3] > 0.5, sky[..., 3] > 0.5
    overlap = (ours & theirs).sum((1, 2)) / (ours | theirs).sum((1, 2))
    hidden = (strands[..., 3] > 0.98) & (body[..., 3] > 0.5)
    return (f"{overlap.mean():7.3f}{overlap.min():7.3f}  {color_error(strands, sky)}  "
            f"{color_error(groom.strands('sun', 'hair'), sun)}"
            f"{100 * (hidden & ~theirs).sum() / hidden.sum():8.2f}")


def save(path: Path, *rows: Any) -> None:
    sheet = np.vstack([np.hstack(row) for row in rows])
    light = sheet[..., :3] + (1 - sheet[..., 3:]) * [0.2, 0.23, 0.28]
    Image.fromarray((255 * srgb(light).clip(0, 1) + 0.5).astype(np.uint8)).save(path)


def draw_gallery(options: argparse.Namespace) -> None:
    """For each groom, its strands and then its cards at each budget, from two sides."""
    rows = []
    for name in options.grooms:
        groom = Groom(name, options)
        columns = [groom.strands("sun", "all")]
        for triangles in options.triangles:
            groom.make_cards(triangles)
            columns.append(groom.cards("three.js", [("sun", "all")])[0])
        margin = groom.side // 8
        rows.append([each[side, :, margin:-margin] for side in (7, 5) for each in columns])
    save(Path(options.gallery), *rows)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("mane")
    parser.add_argument("folder")
    parser.add_argument("--grooms", nargs="+", default="long bob curly ponytail sintel".split())
    parser.add_argument("--triangles", nargs="+", type=int, default=[10000, 2000])
    parser.add_argument("--hosts", nargs="+", choices=HOSTS, default=list(HOSTS))
    parser.add_argument("--side", type=int, default=320)
    parser.add_argument("--gallery", help="only draw them side by side in three.js, to this file")
    options = parser.parse_args()
    if options.gallery:
        draw_gallery(options)
        return

    print(f"{'':26}{'IoU':>7}{'worst':>7}{'% in sky':>14}{'% in sun':>14}{'% bare':>8}")
    for name in options.grooms:
        groom = Groom(name, options)
        for triangles in options.triangles:
            groom.make_cards(triangles)
            takes = [("sky", "hair"), ("sun", "hair"), ("sun", "all"), ("sky", "body")]
            sky, sun, whole, body = groom.cards("three.js", takes)
            save(groom.folder / f"{triangles}.png", groom.strands("sun", "all"), whole)
            for host in options.hosts:
                drawn = (sky, sun) if host == "three.js" else groom.cards(host, takes[:2])
                save(groom.folder / f"{triangles}-{host}.png", groom.strands("sun", "hair"),
                     drawn[1])
                print(f"{name:10}{triangles:6} {host:9}{measure(groom, drawn[0], drawn[1], body)}",
                      flush=True)


if __name__ == "__main__":
    main()
