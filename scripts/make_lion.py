#!/usr/bin/env python3
"""Draws the salon's lion and its accessories, and models it as a toy. Run it from the root.

Everything faces +Z. It is drawn in centimetres from the middle of the head, with complex numbers
for the points of a picture, and is written in metres with the lion sitting on Y = 0.
"""

import cmath
import itertools
import json
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vec = tuple[float, float, float]
Curve = Sequence[complex]
Fill = Vec | Callable[[complex], Vec]

FOLDER = Path("scenes/lion")
HEAD_HEIGHT = 28
SIDES = (-1, 1)
# The depths of the picture's parts. Locks lie well clear of the rest, so that they never collide.
BODY, BACK_LOCKS, HEAD, FRONT_LOCKS = -6.0, -3.5, 0.0, 2.5


def rgb(code: int) -> Vec:
    r, g, b = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in code.to_bytes(3, "big"))
    return (r, g, b)


GOLD, SUNNY, AMBER, CREAM = rgb(0xFFC64B), rgb(0xFFDC7C), rgb(0xF2A233), rgb(0xFFF5DC)
INK, DARK, HAZEL, RUST = rgb(0x6E3414), rgb(0x2A140C), rgb(0xC9781E), rgb(0xD9691F)
WHITE, ROSE, PINK, BERRY = rgb(0xFFFFFF), rgb(0xFF9478), rgb(0xFF7F96), rgb(0x8E2232)


def mix(a: Vec, b: Vec, t: float) -> Vec:
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t)


def ramp(x: float, start: float, end: float) -> float:
    t = min(max((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


# ---- Curves and fills ----


def heading(degrees: float) -> complex:
    """Clockwise from straight up."""
    return cmath.rect(1, math.radians(90 - degrees))


def flip(p: complex, side: int) -> complex:
    return complex(side * p.real, p.imag)


def flipped(curve: Curve, side: int) -> Curve:
    return [flip(p, side) for p in curve]


def oval(center: complex, width: float, height: float, tilt: float = 0) -> Curve:
    count = min(12 + round(7 * max(width, height)), 48)
    circle = (heading(360 * i / count) for i in range(count))
    turn = cmath.rect(1, math.radians(-tilt))
    return [center + complex(p.real * width, p.imag * height) * turn for p in circle]


def spline(knots: Curve, steps: int) -> list[complex]:
    """Catmull and Rom's, from the second knot up to the last but one."""
    spans = zip(knots, knots[1:], knots[2:], knots[3:], strict=False)
    return [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in spans
        for t in (i / steps for i in range(steps))
    ]


def loop(*knots: complex, steps: int = 5) -> Curve:
    return spline([knots[-1], *knots, *knots[:2]], steps)


def both_halves(*knots: complex) -> Curve:
    """A loop from its right half, which starts and ends in the middle."""
    return loop(*knots, *flipped(knots[-2:0:-1], -1))


def path(*knots: complex) -> Curve:
    ends = (2 * knots[0] - knots[1], 2 * knots[-1] - knots[-2])
    return [*spline([ends[0], *knots, ends[1]], 5), knots[-1]]


def lefts(curve: Curve, before: complex, after: complex) -> Curve:
    chords = (b - a for a, b in zip([before, *curve[:-1]], [*curve[1:], after], strict=True))
    return [1j * chord / abs(chord) for chord in chords]


def fade(low: Vec, start: float, high: Vec, end: float) -> Fill:
    return lambda p: mix(low, high, ramp(p.imag, start, end))


# ---- Meshes ----


@dataclass
class Mesh:
    positions: list[Vec] = field(default_factory=list)
    colors: list[Vec] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add_rows(self, rows: Sequence[Sequence[tuple[Vec, Vec]]], closed: bool = True) -> None:
        """Joins each row of positions and colours to the next. A row of one is a pole."""
        numbers = []
        for row in rows:
            numbers.append(range(len(self.positions), len(self.positions) + len(row)))
            self.positions += (position for position, _ in row)
            self.colors += (color for _, color in row)
        for a, b in itertools.pairwise(numbers):
            for i in range(max(len(a), len(b)) - (not closed)):
                quad = [row[k % len(row)] for row, k in ((a, i), (b, i), (b, i + 1), (a, i + 1))]
                for triangle in (quad[:3], [quad[0], *quad[2:]]):
                    self.indices += triangle if len(set(triangle)) == 3 else []


@dataclass
class Pen:
    """Lays flat shapes one over another, on a surface whose depth is `ground`."""

    mesh: Mesh
    ground: Callable[[complex], float] = lambda _: 0
    rings: int = 1
    layer: float = 0

    def vertex(self, p: complex, fill: Fill) -> tuple[Vec, Vec]:
        return (p.real, p.imag, self.ground(p) + self.layer), fill(p) if callable(fill) else fill

    def shape(self, edge: Curve, fill: Fill, ink: Vec | None = None, rings: int = 1) -> None:
        """All of `edge` must be in sight of its middle."""
        if sum((a.conjugate() * b).imag for a, b in itertools.pairwise([*edge, edge[0]])) < 0:
            edge = edge[::-1]
        if ink:
            inward = lefts(edge, edge[-1], edge[0])
            self.shape([p - 0.24 * n for p, n in zip(edge, inward, strict=True)], ink)
        self.layer += 0.012
        middle, rings = sum(edge) / len(edge), max(rings, self.rings)
        rows = [[middle + (p - middle) * (i + 1) / rings for p in edge] for i in range(rings)]
        self.mesh.add_rows([[self.vertex(p, fill) for p in row] for row in ([middle], *rows)])

    def line(self, curve: Curve, width: float, fill: Fill = INK, taper: float = 0.6) -> None:
        self.layer += 0.012
        rows = []
        for i, (p, left) in enumerate(zip(curve, lefts(curve, curve[0], curve[-1]), strict=True)):
            half = width / 2 * (1 - taper * (2 * i / (len(curve) - 1) - 1) ** 4)
            rows.append([self.vertex(p + side * half * left, fill) for side in SIDES])
        self.mesh.add_rows(rows, closed=False)


# ---- The face, which the picture and the toy share ----


def skin(p: complex) -> Vec:
    color = mix(SUNNY, GOLD, ramp(abs(p + 0.5j), 2, 10))
    cheek = complex(abs(p.real), p.imag) - (7.6 - 3.1j)
    return mix(color, ROSE, 0.85 * ramp(math.hypot(cheek.real, 1.35 * cheek.imag), 2.9, 0.6))


def draw_eye(pen: Pen, side: int) -> None:
    eye = flip(4.7 + 0.7j, side)
    iris = eye + flip(-0.24 + 0.1j, side)
    pen.shape(oval(eye + flip(0.05 + 0.2j, side), 2.36, 2.7), DARK)
    pen.shape(oval(eye, 2.22, 2.44), WHITE)
    pen.shape(oval(iris, 2.02, 2.38), DARK)
    pen.shape(oval(iris, 1.84, 2.2), fade(HAZEL, -1.3, DARK, 1.7), rings=2)
    pen.shape(oval(iris + 0.25j, 1.36, 1.62), DARK)
    pen.shape(oval(iris - 0.62 + 0.95j, 0.7, 0.76), WHITE)
    pen.shape(oval(iris + 0.75 - 0.85j, 0.32, 0.32), WHITE)
    pen.line(flipped(path(3.8 + 4.8j, 4.7 + 5j, 5.6 + 4.8j, 6.3 + 4.3j), side), 0.55, RUST)


def draw_mouth(pen: Pen) -> None:
    pen.shape(both_halves(-4.6j, 2.3 - 5j, 2.1 - 6.6j, 1.2 - 7.65j, -7.95j), BERRY, INK)
    pen.shape(both_halves(-6.5j, 0.8 - 6.3j, 1.55 - 6.9j, 1 - 7.6j, -7.85j), PINK)


LIP = path(-4.5j, 0.8 - 5.4j, 2.3 - 5.7j, 3.8 - 5.15j, 4.6 - 4.1j)
WHISKERS = (2.2 - 3.6j, 3.3 - 3.35j, 2.9 - 4.4j)


def draw_head(pen: Pen) -> None:
    for side in SIDES:
        ear = flip(8.7 + 7.9j, side)
        pen.shape(oval(ear, 3.3, 3.3), fade(AMBER, 4, GOLD, 9), INK)
        pen.shape(oval(ear - flip(0.15 + 0.2j, side), 2, 2), fade(PINK, 5, rgb(0xFFB9A6), 9))
    edge = both_halves(
        9.5j, 5 + 8.7j, 8.7 + 6j, 10.6 + 1.8j, 11.2 - 2.6j, 9.6 - 6.6j, 5.5 - 9.1j, -9.9j
    )
    pen.shape(edge, skin, INK, rings=14)
    for side in SIDES:
        draw_eye(pen, side)
    pen.shape(oval(-6.5j, 3.6, 2.6), CREAM)
    pen.shape(both_halves(-1.3j, 2.6 - 1.9j, 4.8 - 3j, 5.2 - 5j, 3.4 - 6.8j, -7j), CREAM)
    draw_mouth(pen)
    for side in SIDES:
        pen.shape(flipped([*LIP, 3 - 2.6j, -2.6j], side), CREAM)
    for side in SIDES:
        pen.line(flipped(LIP, side), 0.34, taper=0.2)
        pen.line(flipped(path(4.1 - 3.85j, 4.65 - 3.95j, 5.05 - 4.35j), side), 0.3)
        for dot in WHISKERS:
            pen.shape(oval(flip(dot - 0.3, side), 0.17, 0.17), HAZEL)
    pen.line(path(-3j, -4.65j), 0.34, taper=0)
    nose = both_halves(-1.05j, 1.3 - 1.2j, 1.8 - 1.9j, 1 - 2.95j, -3.45j)
    pen.shape(nose, fade(INK, -3.4, rgb(0xA9533A), -1))
    pen.shape(oval(-0.5 - 1.6j, 0.62, 0.26, -8), rgb(0xE9B09A))


def draw_body(pen: Pen) -> None:
    tail = path(5 - 25j, 10.5 - 25j, 13.8 - 22.8j, 14.6 - 19.5j)
    pen.line(tail, 1.8, taper=0)
    pen.line(tail, 1.32, GOLD, taper=0)
    tuft = (
        14.4 - 21j,
        16.3 - 19.8j,
        16.7 - 17.6j,
        16.2 - 15.3j,
        15.7 - 15.4j,
        13.4 - 17j,
        12.7 - 19.3j,
    )
    pen.shape(loop(*tuft), fade(RUST, -21, rgb(0xF58F2E), -16), INK)
    for side in SIDES:
        pen.shape(
            oval(flip(6.6 - 23.6j, side), 3.3, 3.9, 20 * side), fade(AMBER, -28, GOLD, -21), INK
        )
    trunk = both_halves(-8j, 4.2 - 10j, 6.2 - 16j, 7.2 - 22j, 5 - 26.4j, -27.2j)
    pen.shape(trunk, fade(GOLD, -20, AMBER, -14), INK, rings=5)
    pen.shape(both_halves(-13j, 2.6 - 14.5j, 2.9 - 18j, 2 - 22j, 2.2 - 26j, -26.6j), CREAM)
    for side in SIDES:
        foot = flip(8.2 - 25.3j, side)
        pen.shape(oval(foot, 2.2, 2.6, 25 * side), SUNNY, INK)
        pen.shape(oval(foot + flip(-0.25 - 0.65j, side), 1.1, 0.95, 25 * side), ROSE)
        for degrees in (-22, 25, 72):
            pen.shape(oval(foot + 1.45 * heading(degrees * side), 0.43, 0.43), ROSE)
        leg = path(
            2.7 - 20j,
            1.7 - 23j,
            1.1 - 26j,
            1.4 - 27.4j,
            3.2 - 27.8j,
            5 - 27.3j,
            5.2 - 25.6j,
            5.2 - 22.5j,
            5.5 - 20j,
        )
        pen.shape(flipped(leg, side), fade(SUNNY, -27, GOLD, -21), rings=2)
        pen.line(flipped(leg, side), 0.27)
        for x in (2.5, 3.8):
            pen.line(flipped(path(x - 26.5j, x - 27.75j), side), 0.22, taper=0.3)


def picture() -> Mesh:
    mesh = Mesh()
    behind = Pen(mesh, lambda _: BODY)
    draw_body(behind)
    # A ruff, so that no sky shows between the roots however they are combed.
    ruff = [
        heading(a) * (12.2 + 0.7 * abs(math.sin(math.radians(9 * a)))) for a in range(0, 360, 4)
    ]
    behind.shape(ruff, rgb(0xB8501A))
    draw_head(Pen(mesh, lambda _: HEAD))
    return mesh


def backdrop() -> Mesh:
    """Sunbeams, and a rug to sit on."""
    pen = Pen(Mesh(), lambda _: BODY - 4)
    for degrees in range(-10, 350, 20):
        color = rgb(0xD9F5F7 if degrees % 40 == 30 else 0xBFE9F0)
        pen.shape([0, 70 * heading(degrees), 70 * heading(degrees + 20)], color)
    pen.shape([-50 - 22.5j, -50 - 50j, 50 - 50j, 50 - 22.5j], rgb(0xA5DCC0))
    pen.shape(oval(-27.1j, 21, 3.5), rgb(0xFFF0F4))
    pen.shape(oval(-27.1j, 19, 2.8), rgb(0xFFB3C7))
    pen.shape(oval(-27.3j, 12, 1.5), rgb(0xEE8FAC))
    return pen.mesh


# ---- The mane ----


def lock(root: complex, degrees: float, length: float, bend: float, depth: float) -> list[Vec]:
    """Seven knots, which set out at `degrees` and turn clockwise by `bend` in all."""
    turns = (degrees + bend * (i / 5) ** 1.5 for i in range(6))
    knots = itertools.accumulate((heading(a) * length / 6 for a in turns), initial=root)
    return [(p.real, p.imag, depth) for p in knots]


def locks() -> list[list[Vec]]:
    """A ring of long locks, one of shorter locks over its gaps, and last the forelocks."""
    made = []
    for ring, length in enumerate((13.5, 10.5)):
        for i in range(14):
            degrees = (i + ring / 2) * 360 / 14
            way = heading(degrees)
            depth = BACK_LOCKS + 0.6 * ring + 0.2 * way.imag + 0.02 * way.real
            short = 1 - 0.22 * ramp(way.imag, -0.3, -1)
            made.append(lock(8 * way, degrees - 8 * way.real, length * short, 40 * way.real, depth))
    for i, (x, degrees, length, bend) in enumerate(
        ((-1, 212, 7, 30), (1, 146, 7, -30), (0, 172, 8, 35))
    ):
        made.append(lock(x + 12.5j, degrees, length, bend, FRONT_LOCKS + 0.1 * i))
    return made


# ---- Accessories, each about its own middle ----


def bow(pen: Pen) -> None:
    light, deep, ink = rgb(0xFF6FA8), rgb(0xE0357F), rgb(0x8C1648)
    for side in SIDES:
        wing = loop(0.3j, 2 + 2j, 3.7 + 2.2j, 4.1 + 0j, 3.6 - 2.1j, 2 - 1.8j, -0.3j)
        pen.shape(flipped(wing, side), lambda p: mix(deep, light, ramp(abs(p), 0.5, 3)), ink)
        for dot in (3 + 1.2j, 3.1 - 0.9j, 1.9 + 0.1j):
            pen.shape(oval(flip(dot, side), 0.36, 0.36), WHITE)
    pen.shape(oval(0, 1, 1.15), light, ink)


def flower(pen: Pen) -> None:
    blush = rgb(0xFFC2DC)
    for degrees in range(0, 360, 60):
        petal = oval(1.6 * heading(degrees), 0.9, 1.15, degrees)
        pen.shape(petal, lambda p: mix(blush, WHITE, ramp(abs(p), 0.5, 2)), rgb(0xB8487E))
    pen.shape(oval(0, 0.85, 0.85), rgb(0xFFD22E), rgb(0xC47A12))


def star(pen: Pen) -> None:
    corners = ((-36, 1.3), (-7, 2.25), (7, 2.25))
    edge = loop(*(r * heading(a + b) for a in range(0, 360, 72) for b, r in corners), steps=3)
    pen.shape(edge, fade(rgb(0xFFC81E), -2, rgb(0xFFF59A), 2), rgb(0xA8640A))
    pen.shape(oval(-0.45 + 0.55j, 0.4, 0.24, -35), WHITE)


def crown(pen: Pen) -> None:
    gold, ink = fade(rgb(0xFFB81E), -2, rgb(0xFFF08A), 2), rgb(0x96560A)
    peaks = (-4.2 + 2.2j, 3.3j, 4.2 + 2.2j)
    for peak in peaks:
        foot = peak.real * 0.43 - 1.2j
        pen.line(path(foot - 1.6, peak), 0.5, ink, taper=0)
        pen.line(path(foot + 1.6, peak), 0.5, ink, taper=0)
    for peak in peaks:
        foot = peak.real * 0.43 - 1.2j
        pen.shape([foot - 1.6, foot + 1.6, peak], gold)
        pen.shape(oval(peak, 0.55, 0.55), WHITE, ink)
    pen.shape(both_halves(-0.5j, 3 - 0.7j, 3.6 - 1.1j, 3.4 - 2.1j, 2.7 - 2.25j, -2.05j), gold, ink)
    for x, color in ((-2, 0x38B6F2), (0, 0xF23C64), (2, 0x38B6F2)):
        pen.shape(oval(x - 1.35j, 0.5, 0.5), rgb(color))


def glasses(pen: Pen) -> None:
    frame = rgb(0x7A3FD8)
    pen.line(path(-1.4 + 0.6j, 1.1j, 1.4 + 0.6j), 0.55, frame, taper=0)
    for side in SIDES:
        rim = oval(4.7 * side, 3.4, 3.4)
        pen.line([*rim, *rim[:2]], 0.6, frame, taper=0)
        pen.line(flipped(path(8 + 0.6j, 10.6 + 1.3j), side), 0.55, frame, taper=0)


def band(pen: Pen) -> None:
    for x, color in ((-1.9, 0x38C8E8), (1.9, 0x38C8E8), (0, 0xFFE04A)):
        pen.shape(oval(x, 1.1, 1.1), rgb(color), rgb(0x24506E))
        pen.shape(oval(x - 0.3 + 0.4j, 0.3, 0.22, -30), WHITE)


# ---- The toy ----


def add_egg(mesh: Mesh, center: Vec, radii: Vec, fill: Fill, rings: int = 10) -> None:
    rows = []
    for ring in range(rings + 1):
        down, around = math.pi * ring / rings, rings * 3 // 2 if 0 < ring < rings else 1
        row = []
        for p in (math.sin(down) * heading(-360 * i / around) for i in range(around)):
            at = complex(center[0] + radii[0] * p.real, center[1] + radii[1] * p.imag)
            place = (at.real, at.imag, center[2] + radii[2] * math.cos(down))
            row.append((place, fill(at) if callable(fill) else fill))
        rows.append(row)
    mesh.add_rows(rows)


def front_of(center: Vec, radii: Vec) -> Callable[[complex], float]:
    def depth(p: complex) -> float:
        out = math.hypot((p.real - center[0]) / radii[0], (p.imag - center[1]) / radii[1])
        return center[2] + radii[2] * math.sqrt(max(1 - out * out, 0)) + 0.02

    return depth


def toy() -> Mesh:
    mesh = Mesh()
    skull, chin = ((0, -0.2, 0), (11.2, 9.8, 8.5)), ((0, -6, 5.6), (3.6, 3, 3))
    add_egg(mesh, *skull, skin, 30)
    add_egg(mesh, *chin, CREAM, 14)
    draw_mouth(Pen(mesh, front_of(*chin), 3))
    add_egg(mesh, (0, -2.1, 9.4), (1.8, 1.2, 1.2), rgb(0x8A3E26))
    add_egg(mesh, (0, -18.5, -1), (7, 9.5, 6), GOLD, 14)
    add_egg(mesh, (0, -20.5, 1.6), (4.2, 5.6, 3.7), CREAM, 14)
    for side in SIDES:
        draw_eye(Pen(mesh, front_of(*skull), 2), side)
        lip = ((2.1 * side, -3.9, 7.3), (2.9, 2.1, 2.4))
        add_egg(mesh, *lip, CREAM, 12)
        for dot in WHISKERS:
            Pen(mesh, front_of(*lip)).shape(oval(flip(dot, side), 0.17, 0.17), HAZEL)
        add_egg(mesh, (8.7 * side, 7.9, 2.2), (3.3, 3.3, 1.7), GOLD, 14)
        add_egg(mesh, (8.7 * side, 7.9, 3.3), (2, 2, 0.8), ROSE)
        add_egg(mesh, (3.4 * side, -22.5, 3.9), (2.1, 5.4, 2.2), GOLD)
        add_egg(mesh, (3.4 * side, -26.5, 5.2), (2.2, 1.5, 2.5), SUNNY)
        add_egg(mesh, (5.6 * side, -24.2, -0.5), (3.3, 3.8, 4.4), GOLD)
        add_egg(mesh, (8 * side, -25.5, 3.2), (2.1, 2.5, 1.5), SUNNY)
        add_egg(mesh, (8.1 * side, -25.7, 4.3), (1.1, 1.2, 0.5), ROSE, 8)
    add_horn(mesh, path(4 - 26j, 10.5 - 26j, 13.8 - 23.5j, 14.6 - 19.5j), -3, lambda _: 0.7, GOLD)
    add_horn(mesh, path(14.4 - 21j, 14.7 - 18j, 16 - 15j), -3, drop(2), RUST)
    return mesh


def drop(radius: float) -> Callable[[float], float]:
    """The radius of a drop, from its round end to its point."""
    return lambda t: radius * math.pow(max(math.sin(math.pi * t**0.75), 1e-4), 0.65)


def add_horn(
    mesh: Mesh, spine: Curve, z: float, radius: Callable[[float], float], color: Vec
) -> None:
    rows = []
    for i, (p, left) in enumerate(zip(spine, lefts(spine, spine[0], spine[-1]), strict=True)):
        ring = [radius(i / (len(spine) - 1)) * heading(30 * k) for k in range(12)]
        places = ((p + left * q.real, z + 0.8 * q.imag) for q in ring)
        rows.append([((at.real, at.imag, depth), color) for at, depth in places])
    mesh.add_rows(rows)


def toy_mane() -> Mesh:
    """White, and with no UVs: the atlas brings both."""
    mesh = Mesh()
    add_egg(mesh, (0, 0, -4), (12.5, 12, 7), WHITE, 14)
    for ring, (reach, depth) in enumerate(((21, -3.5), (17, -0.3))):
        for i in range(14):
            degrees = (i + ring / 2) * 360 / 14
            way = heading(degrees)
            tip = reach * (1 - 0.15 * ramp(way.imag, -0.3, -1)) * heading(degrees + 8 * way.real)
            spine = path(6 * way, (6 + abs(tip)) / 2 * way, tip)
            z = depth + (2.4 + ring - depth) * ramp(way.imag, -0.3, -0.9)  # over the chest
            add_horn(mesh, spine, z, drop(3.9 - 0.6 * ring), WHITE)
    for side in SIDES:
        add_horn(mesh, flipped(path(11.5j, 2.4 + 10.4j, 4.6 + 7.4j), side), 4.2, drop(1.8), WHITE)
    add_horn(mesh, path(12j, 0.4 + 9j, -0.6 + 5.4j), 6, drop(2), WHITE)
    return mesh


# ---- The files ----


def in_metres(p: Vec, height: float) -> Vec:
    return (p[0] / 100, (p[1] + height) / 100, p[2] / 100)


def glb(mesh: Mesh, height: float = 0) -> bytes:
    positions = b"".join(struct.pack("<3f", *in_metres(p, height)) for p in mesh.positions)
    colors = bytes(round(255 * c) for color in mesh.colors for c in (*color, 1))
    indices = struct.pack(f"<{len(mesh.indices)}H", *mesh.indices)
    axes = list(zip(*struct.iter_unpack("<3f", positions), strict=True))
    bounds = {"min": [min(a) for a in axes], "max": [max(a) for a in axes]}
    arrays = (positions, colors, indices)
    starts = itertools.accumulate(map(len, arrays), initial=0)
    count, data = len(mesh.positions), b"".join(arrays)
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3", **bounds},
            {
                "bufferView": 1,
                "componentType": 5121,
                "count": count,
                "type": "VEC4",
                "normalized": True,
            },
            {"bufferView": 2, "componentType": 5123, "count": len(mesh.indices), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": len(array)}
            for start, array in zip(starts, arrays, strict=False)
        ],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", data + bytes(-len(data) % 4)))
    body = b"".join(struct.pack("<I", len(chunk)) + kind + chunk for kind, chunk in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def hair(strands: Sequence[Sequence[Vec]]) -> bytes:
    points = [in_metres(p, HEAD_HEIGHT) for strand in strands for p in strand]
    only_points, segments = 2, len(strands[0]) - 1
    header = struct.pack("<4s4I108x", b"HAIR", len(strands), len(points), only_points, segments)
    return header + b"".join(struct.pack("<3f", *p) for p in points)


def main() -> None:
    (FOLDER / "mane.hair").write_bytes(hair(locks()))
    meshes = {"lion": picture(), "backdrop": backdrop(), "toy": toy(), "toy-mane": toy_mane()}
    for name, mesh in meshes.items():
        (FOLDER / f"{name}.glb").write_bytes(glb(mesh, HEAD_HEIGHT))
    for draw in (bow, flower, star, crown, glasses, band):
        pen = Pen(Mesh(), lambda _: 2)  # clear of the locks that lie over its own
        draw(pen)
        (FOLDER / f"{draw.__name__}.glb").write_bytes(glb(pen.mesh))


if __name__ == "__main__":
    main()
