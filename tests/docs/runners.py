"""How a snippet of each language is run, in a folder that holds the stand-ins."""

import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import yaml

from pages import ROOT, Snippet

HERE = Path(__file__).resolve().parent


class Failure(Exception):
    pass


def run(folder: Path, build: Path, *words: str | Path) -> str:
    paths = {"MANE": str(build / "mane"), "PATH": f"{HERE / 'bin'}:{os.environ['PATH']}"}
    done = subprocess.run(words, cwd=folder, env=os.environ | paths, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise Failure(f"exit status {done.returncode}\n{done.stderr}")
    return done.stdout


def run_command(snippet: Snippet, folder: Path, build: Path) -> None:
    if target := re.match(r"make ([\w-]+)", snippet.text):
        # These take minutes, and CI runs most of them itself.
        if not re.search(rf"^{target[1]}:", (ROOT / "Makefile").read_text(), re.M):
            raise Failure("the Makefile has no such target")
    elif re.match(r"mane \w+ .*\b(GROOM|OUT|CHARACTER|STYLE)\b", snippet.text):
        if f" {snippet.text}\n" not in run(folder, build, build / "mane", "--help"):
            raise Failure("mane --help has no such line")
    elif re.match(r"(parallel )?mane ", snippet.text):
        run(folder, build, "bash", "-c", snippet.text)
    else:
        raise Failure("this is not one of Mane's commands: give its reason in excused.py")


def run_rig(text: str, folder: Path, build: Path) -> None:
    (folder / "snippet.yaml").write_text(text)
    run(folder, build, "mane", "sway", "snippet.yaml", "-o", "snippet.png")


def run_scene(text: str, folder: Path, build: Path) -> None:
    """A fragment gets the keys that it lacks, and time for all of its edits."""
    keys = yaml.safe_load(text) or {}
    lacking = {"hair": "[{style: bob}]", "duration": "8" if "edits" in keys else "0.1"}
    if "loop" in keys:  # which finds its own period, and here takes long steps through it
        lacking = {"hair": lacking["hair"], "step_rate": "10"}
    if "edits" in keys:
        lacking["accessories"] = "[{name: bow, mesh: bow.glb}]"
    if "props" in keys:
        lacking["hair"] = "[{style: bob, locks: true}]"
    text += "".join(f"{key}: {value}\n" for key, value in lacking.items() if key not in keys)
    (folder / "snippet.yaml").write_text(text)
    small = ["camera.size=[8,8]", "body.mesh_detail=0.05"]
    for i, hair in enumerate(yaml.safe_load(text)["hair"]):
        small += [] if {"file", "own", "mesh"} & hair.keys() else [f"hair.{i}.strands=8"]
    run(folder, build, build / "mane", "run", "snippet.yaml", "--threads=1", "-o", "snippet.png",
        *(f"--set={setting}" for setting in small))


def run_document(snippet: Snippet, folder: Path, build: Path) -> None:
    if snippet.text.startswith("wetness:"):  # one of a hair's keys, in each of its forms
        for line in snippet.text.splitlines():
            run_scene(f"hair:\n  - style: bob\n    {line}\n", folder, build)
    elif "layers" in (yaml.safe_load(snippet.text) or {}):
        run_rig(snippet.text, folder, build)
    else:
        run_scene(snippet.text, folder, build)


def run_c(snippet: Snippet, folder: Path, build: Path) -> None:
    headers = "".join(header.read_text() for header in ROOT.glob("include/mane/*.h"))
    (folder / "checked_calls.h").write_text("".join(
        f'#define {call}(...) checked({call}(__VA_ARGS__), "{call}")\n'
        for call in re.findall(r"^MANE_API mane_status (\w+)", headers, re.M)))
    (folder / "snippet.c").write_text(
        '#include "harness.h"\nstatic void snippet(void) {\n'
        f'#line {snippet.line} "{snippet.page}"\n{snippet.text}}}\n')
    compiler = ["cc", "-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused",
                "-I.", f"-I{HERE}", f"-I{ROOT}", f"-I{ROOT / 'include'}", "snippet.c"]
    if re.search(r"\bgl_\w+\(", snippet.text):  # It needs a window. tests/gl makes the same calls.
        run(folder, build, *compiler, "-fsyntax-only")
    elif re.search("mane_scene|mane_sprite_rig", snippet.text):
        libraries = [next(build.rglob(f"libmane{name}.so")) for name in ("_io", "_scene", "")]
        run(folder, build, *compiler, *libraries, *(f"-Wl,-rpath,{it.parent}" for it in libraries))
        run(folder, build, "./a.out")
    else:
        run(folder, build, *compiler, next(build.rglob("libmane.a")), "-lm", "-pthread")
        run(folder, build, "./a.out")


RUNNERS: dict[str, Callable[[Snippet, Path, Path], None]] = {
    "sh": run_command, "yaml": run_document, "json": run_document, "c": run_c}
