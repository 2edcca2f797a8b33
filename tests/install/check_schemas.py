"""Checks the JSON Schemas under a prefix against its scenes, and against its program."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml
from jsonschema import Draft7Validator

# Each is laid over a least scene or rig.
RIGHT = {
    "scene": [
        '{$schema: scene.schema.json, floor: null, background: transparent}',
        'hair: [{style: bob, strands: 9, guides: all, gel: true, wetness: {along: [0, 1]}}]',
        'hair: [{strands: 9, grow: {hem: false, region: scalp}, look: {color: body, toon: true}}]',
        'hair: [{file: a.hair, reverse: true}]',
        'body: {motion: [{time: 0, scale: [-1, 1, 1]}], toon: {outline: 1}}',
        'edits: [{undo: null}, {spray: {color: ["#ff0000", [0, 0, 1]]}}]',
        'edits: [{comb: {from: [0, 0, 0], to: [[1, 0, 0], [1, 1, 0]], radius: 1}}]',
    ],
    "rig": [
        '{$schema: rig.schema.json, size: fit, clouds: true, air: {wind: [1, 2]}}',
        'layers: [{layers: [{image: a.png, blend: screen, sway: {locks: 3, direction: left}}]}]',
    ],
}
WRONG = {
    "scene": [
        'hair: []',
        'durration: 1',
        'fps: 0',
        f'water: {[{}] * 17}',
        'gravity: [0, 1]',
        'air: {$schema: a}',
        'background: "#12345"',
        'camera: {size: [64, 1.5]}',
        'hair: [{style: mullet}]',
        'hair: [{style: bob, guides: some}]',
        'hair: [{grow: {hem: true}}]',
        'colliders: [{sphere: {radius: 1}}]',
        'colliders: [{sphere: null}]',
        'lights: [{sun: {toward: [0, 0, 0]}}]',
        'lights: [{sun: {toward: [0, 1, 0]}, ambient: {}}]',
    ],
    "rig": [
        'size: big',
        'layers: [{layers: [{image: a.png, opacity: 2}]}]',
        'layers: [{image: a.png, blend: burn}]',
        'layers: [{image: a.png, classic: {anchor: top}}]',
        'motion: [{position: [0, 0]}]',
    ],
}
LEAST = {
    "scene": "{duration: 0, hair: [{points: [[[0, 0, 0], [0, 0.1, 0]]]}]}",
    "rig": "{duration: 0, layers: [{image: a.png}]}",
}
COMMANDS = {"scene": ["run", "-o", "out.hair"], "rig": ["sway", "-o", "out.png"]}


def load(text: str) -> dict[str, object]:
    """YAML 1.1 would take 7e-5 for text, so such numbers are first written out in full."""
    exponents = r"(?<![\w#.])[\d.]+e[-+]?\d+\b"
    return dict(yaml.safe_load(re.sub(exponents, lambda n: f"{float(n[0]):.17e}", text)))


def program_takes(prefix: Path, kind: str, document: dict[str, object]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.png").symlink_to(prefix / "share/mane/scenes/anime/far_lock.png")
        Path(folder, "a.hair").symlink_to(prefix / "share/mane/scenes/lion/mane.hair")
        Path(folder, "a.json").write_text(json.dumps(document))
        line = [str(prefix / "bin/mane"), *COMMANDS[kind], "a.json"]
        return subprocess.run(line, cwd=folder, capture_output=True).returncode == 0


def check(prefix: Path) -> None:
    data = prefix / "share/mane"
    schemas = {kind: json.loads((data / f"{kind}.schema.json").read_text()) for kind in LEAST}
    for kind, schema in schemas.items():
        Draft7Validator.check_schema(schema)
        for text in RIGHT[kind] + WRONG[kind]:
            document, right = load(LEAST[kind]) | load(text), text in RIGHT[kind]
            assert Draft7Validator(schema).is_valid(document) == right, f"the schema on {text}"
            assert program_takes(prefix, kind, document) == right, f"the program on {text}"

    examples = [load(path.read_text()) for path in data.glob("scenes/**/*.yaml")]
    assert len(examples) > 20
    for example in examples:
        Draft7Validator(schemas["rig" if "layers" in example else "scene"]).validate(example)

    for kind, path, key, words in [
        ("scene", "hair.look", "redness", "Principled Hair"),
        ("scene", "hair.material", "density", "Default: 1300"),
        ("scene", "hair.grow", "lift", "along the surface"),
        ("rig", "clouds", "seed", "which clouds"),
    ]:
        assert words in schemas[kind]["definitions"][path]["properties"][key]["description"]


if __name__ == "__main__":
    check(Path(sys.argv[1]))
