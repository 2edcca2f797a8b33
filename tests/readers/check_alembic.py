"""Opens the Alembic samples with Alembic's own library, through the programs in $TOOLS."""
import json
import os
import subprocess
from typing import Any

from samples import FRAMES, OBJECTS, near, path, points_of, same


def tool(name: str, *arguments: str) -> str:
    command = [os.path.join(os.environ["TOOLS"], name), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_shape(sample: dict[str, Any], strands: list[Any]) -> None:
    places = [point.at for point in points_of(strands)]
    same((sample["is_linear"], sample["widths_are_per_point"]), (1, 1))
    same(sample["counts"], [len(strand) for strand in strands])
    near(sample["points"], [number for place in places for number in place])
    near(sample["low"], [min(axis) for axis in zip(*places)])
    near(sample["high"], [max(axis) for axis in zip(*places)])


def check_look(sample: dict[str, Any], points: list[Any]) -> None:
    near(sample["width"], [point.width for point in points])
    near(sample["opacity"], [point.opacity for point in points])
    near(sample["groom_color"], [part for point in points for part in point.color])


def check_animation(name: str, times: list[float]) -> None:
    objects = json.loads(tool("print_alembic", path(name)))
    same(next(iter(objects)), "Fringe é髪")
    for samples, run in zip(objects.values(), OBJECTS, strict=True):
        near([sample["time"] for sample in samples], times, 1e-12)
        numbers = range(run.start, run.stop)
        for sample, strands in zip(samples, FRAMES, strict=True):
            check_shape(sample, strands[run])
            check_look(sample, points_of(strands[run]))
            same(sample["groom_id"], [number - 3 for number in numbers])
            same(sample["groom_root_uv"], [uv for n in numbers for uv in (n / 16, 0.25)])


def differs(name: str) -> bool:
    """abcdiff writes a file only if it finds a difference."""
    difference = path("difference_" + name)
    tool("abcdiff", path("moving.abc"), path(name), difference)
    return os.path.exists(difference)


check_animation("moving.abc", [0.5 + frame / 24 for frame in range(len(FRAMES))])
check_animation("uneven.abc", [0.5, 0.625, 1, 2])
[plain] = json.loads(tool("print_alembic", path("plain.abc")))["hair"]
check_shape(plain, FRAMES[0])
same(plain["width"], [0.25] * len(points_of(FRAMES[0])))
same([differs("again.abc"), differs("nudged.abc")], [False, True])
print("Alembic read 5 files")
