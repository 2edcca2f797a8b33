"""Prints how far the program's hair is from that of Cycles, in each channel of its lit, shadowed
and deep parts: the thirds of its pixels, by how bright they are in Cycles' blurred picture.

    compare.py MANE FOLDER

Path-traced pictures are kept in FOLDER for the next run.
"""

import hashlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[2] / "shared/data"
HEAD = DATA / "meshes/sintel_for_16points.obj"
SIDE, SAMPLES, BLUR = 160, 64, 9
# The weights of the shading were fitted to the first, among others, and not to the second.
GROOMS = {
    "sintel": ([str(DATA / "grooms/sintel_16points.tfx")], {"melanin": 0.25, "redness": 0.3}),
    "bun": (["--style", "bun", "--set", "hair.0.strands=20000"], {"melanin": 0.33, "redness": 0.6}),
}
AMBIENT = {"ambient": {"color": [0.2, 0.2, 0.2]}}
LIGHTS = {
    "sun": [{"sun": {"toward": [0.7, 0.7, 0.2], "strength": 4}}, AMBIENT],
    "backlit": [{"sun": {"toward": [-0.7, 0.3, -0.65], "strength": 4}}, AMBIENT],
    **{each.stem: [{"environment": {"image": str(each)}}]
       for each in sorted(DATA.glob("lights/*"))},
}


def run(*words: object) -> bytes:
    done = subprocess.run([*map(str, words)], capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return done.stdout


def read(path: Path) -> Any:
    data = run("ffmpeg", "-v", "error", "-i", path, *"-f rawvideo -pix_fmt gbrapf32le -".split())
    return np.moveaxis(np.frombuffer(data, "<f4").reshape(4, SIDE, SIDE)[[2, 0, 1, 3]], 0, 2)


def blurred(values: Any) -> Any:
    for axis in 0, 1:
        values = np.apply_along_axis(np.convolve, axis, values, np.ones(BLUR), "same")
    return values


def compare(mane: str, folder: Path, hair: dict[str, Any], lights: object) -> str:
    scene, ours, alone = folder / "scene.json", folder / "ours.exr", folder / "alone.exr"
    scene.write_text(json.dumps({
        "duration": 0, "body": {"mesh": str(HEAD)}, "hair": [hair], "lights": lights,
        "background": "transparent", "camera": {
            "position": [0.5, 1.62, 0.42], "target": [0, 1.54, 0], "fov": 30, "size": [SIDE] * 2}}))
    inputs = scene.read_bytes() + Path(hair["file"]).read_bytes()
    theirs = folder / f"{hashlib.sha1(inputs).hexdigest()}.exr"
    if not theirs.exists():
        run("blender", "-b", "--python-exit-code", 1, "-P", HERE / "trace.py", "--", scene, theirs,
            SAMPLES)
    run(mane, "run", scene, "-o", ours)
    run(mane, "run", scene, "--holdout", "-o", alone)
    traced, drawn, is_hair = read(theirs), read(ours), read(alone)[..., 3] > 0.6
    brightness = blurred(traced[..., 1] * is_hair)[is_hair] / blurred(1.0 * is_hair)[is_hair]
    order = np.argsort(-brightness)
    errors = [drawn[is_hair][part, :3].sum(0) / traced[is_hair][part, :3].sum(0) - 1
              for part in [*np.array_split(order, 3), order]]
    return "    ".join("".join(f"{100 * error:+4.0f}" for error in part) for part in errors)


def main() -> None:
    mane, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    if not HEAD.exists():
        sys.exit(f"This needs {HEAD}.")
    print(f"{'% from Cycles, in RGB':30}{'lit':>12}{'shadowed':>16}{'deep':>16}{'all':>16}")
    for groom, (source, look) in GROOMS.items():
        file = folder / f"{groom}.hair"
        if not file.exists():
            run(mane, "run", *source, "--head", HEAD, "--set", "duration=0", "-o", file)
        hair = {"file": str(file), "guides": 20, "drape": False, "look": {"width": 2e-4, **look}}
        for name, lights in LIGHTS.items():
            print(f"{groom + ', ' + name:30}{compare(mane, folder, hair, lights)}", flush=True)


if __name__ == "__main__":
    main()
