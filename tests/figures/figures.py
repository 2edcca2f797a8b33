"""Draws seeded cartoon figures, each with the true mask of its hair.

Places are measured from between the eyes, in units of the distance between them, with Y downward.
"""
import math
import random
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFilter

KINDS = ["blond on pale", "black on dark", "short", "twin tails", "hat", "turned", "long", "bob",
         "ponytail", "raised arm"]
SKINS = [(255, 236, 222), (250, 222, 196), (238, 196, 160), (205, 150, 110), (150, 100, 70),
         (110, 72, 52)]
HAIRS = [(150, 90, 50), (80, 50, 40), (235, 130, 150), (70, 110, 200), (200, 70, 50),
         (225, 225, 235), (130, 80, 170), (70, 160, 130), (235, 160, 70), (40, 36, 44)]
OVERSAMPLING = 2


@dataclass
class Figure:
    kind: str
    picture: Image.Image
    hair: Image.Image
    eyes: tuple


def shaded(color, factor):
    return tuple(min(255, round(c * factor)) for c in color)


def mixed(a, b, share):
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b))


def ellipse(x, y, rx, ry, start=0, end=360):
    angles = [math.radians(start + (end - start) * i / 40) for i in range(41)]
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in angles]


def curve(*controls):
    def at(t):
        points = controls
        while len(points) > 1:
            points = [(p[0] + (q[0] - p[0]) * t, p[1] + (q[1] - p[1]) * t)
                      for p, q in zip(points, points[1:])]
        return points[0]
    return [at(i / 24) for i in range(25)]


def band(middle, half_width):
    """The two sides of a shape along a line, whose half width is a function from 0 to 1."""
    sides = [], []
    for i, (x, y) in enumerate(middle):
        (ax, ay), (bx, by) = middle[max(i - 1, 0)], middle[min(i + 1, len(middle) - 1)]
        reach = half_width(i / (len(middle) - 1)) / math.hypot(bx - ax, by - ay)
        sides[0].append((x - (by - ay) * reach, y + (bx - ax) * reach))
        sides[1].append((x + (by - ay) * reach, y - (bx - ax) * reach))
    return sides[0] + sides[1][::-1]


class Artist:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.kind = KINDS[seed // 2 % len(KINDS)]
        self.unit = dice.uniform(42, 80) * OVERSAMPLING
        self.size = (round(self.unit * dice.uniform(3.8, 5)) * 2,
                     round(self.unit * dice.uniform(4, 7)) * 2)
        self.origin = (self.size[0] * dice.uniform(0.45, 0.55), self.unit * dice.uniform(2.9, 3.4))
        self.picture, self.mask = Image.new("RGBA", self.size), Image.new("L", self.size)
        self.turn = dice.choice([-1, 1]) * dice.uniform(0.2, 0.35) * (self.kind == "turned")
        self.tilt, self.lean = 0, dice.uniform(-0.2, 0.2)
        self.line, self.black_lines = dice.uniform(0.02, 0.045), dice.random() < 0.5
        self.skin, self.hair = dice.choice(SKINS), dice.choice(HAIRS)
        self.cloth = tuple(dice.randrange(30, 256) for _ in range(3))
        if self.kind == "blond on pale":
            self.skin, self.hair = SKINS[0], (250, dice.randrange(215, 232),
                                              dice.randrange(140, 175))
        if self.kind == "black on dark":
            self.hair = (dice.randrange(30, 42), 32, dice.randrange(34, 46))
            self.cloth = dice.choice([(30, 36, 70), (52, 52, 56), (58, 30, 34), (24, 44, 40)])

    def pixels(self, points):
        c, s = math.cos(self.tilt), math.sin(self.tilt)
        return [(self.origin[0] + self.unit * (c * x - s * (y - 1)),
                 self.origin[1] + self.unit * (s * x + c * (y - 1) + 1)) for x, y in points]

    def ink(self, color):
        return (22, 18, 24) if self.black_lines else shaded(color, 0.5)

    def stroke(self, points, color, is_hair=False, weight=1.0):
        for image, value in ((self.picture, color), (self.mask, 255 * is_hair)):
            ImageDraw.Draw(image).line(self.pixels(points), value,
                                       round(self.line * weight * self.unit), "curve")

    def fill(self, points, color, is_hair=False, outlined=True):
        for image, value in ((self.picture, color), (self.mask, 255 * is_hair)):
            ImageDraw.Draw(image).polygon(self.pixels(points), value)
        if outlined:
            self.stroke(points + points[:2], self.ink(color), is_hair)

    def lock(self, controls, width, shade=1.0):
        middle, color = curve(*controls), shaded(self.hair, shade * self.dice.uniform(0.94, 1.04))
        outline = band(middle, lambda t: width * min(0.7 + 2 * t, 1) * (1 - t ** 3))
        self.fill(outline, color, True, False)
        self.fill(band(middle[8:], lambda t: 1.6 * width * t * (1 - t)), shaded(color, 0.85), True,
                  False)
        self.stroke(outline[3:-3], self.ink(self.hair), True)

    def back_hair(self):
        dice = self.dice
        lengths = {"short": 0.5, "bob": 1.4, "twin tails": 0.5, "ponytail": 0.5}
        self.length = lengths.get(self.kind, dice.uniform(2.8, 5.5))
        for x in sorted((i / 5 - 1 for i in range(11)), key=abs):
            spread, end = dice.uniform(1, 1.1 + 0.2 * self.length), self.length * dice.uniform(0.85,
                                                                                               1.1)
            self.lock([(0.8 * x, -1), (1.35 * x, -0.3), (x * spread, end / 2),
                       (x * spread + dice.uniform(-0.2, 0.2), end)], 0.3, 0.7 + 0.2 * abs(x))
        for side in {"twin tails": (-1, 1), "ponytail": (dice.choice([-1, 1]),)}.get(self.kind, ()):
            for _ in range(4):
                self.lock([(1.1 * side, -1.2), (2.5 * side, -1.6),
                           (dice.uniform(1.5, 2.6) * side, 1),
                           (dice.uniform(2, 3) * side, dice.uniform(2, 4))], 0.26)
            self.fill(ellipse(1.3 * side, -1.25, 0.2, 0.24), self.cloth)

    def body(self):
        dice = self.dice
        self.fill([(-0.3, 0.6), (0.3, 0.6), (0.36, 2), (-0.36, 2)], shaded(self.skin, 0.9))
        self.fill([(-1.1, 5), (1.1, 5), (2, 12), (-2, 12)],
                  tuple(dice.randrange(256) for _ in range(3)))
        for side in (-1, 1):
            raised = self.kind == "raised arm" and side == 1
            elbow = (side * dice.uniform(1.7, 2.4), 4)
            hand = (2.2, 0.9) if raised else (side * dice.uniform(1.2, 2.3), 6.2)
            self.fill(band(curve(elbow, hand), lambda t: 0.3 - 0.1 * t), self.skin)
            self.fill(ellipse(*hand, 0.3, 0.42), self.skin)
            self.fill(band(curve((1.1 * side, 1.9), (1.6 * side, 2.3), elbow), lambda t: 0.4),
                      self.cloth)
        half = curve((0.4, 1.5), (1.9, 1.8), (1.1, 3), (1.1, 5.2))
        neckline = curve((-0.4, 1.5), (0, dice.uniform(1.8, 2.5)), (0.4, 1.5))
        self.fill([(-x, y) for x, y in half[::-1]] + neckline + half, self.cloth)
        for side in (-1, 1):
            x = side * dice.uniform(0.3, 0.8)
            fold = curve((x, 3), (1.2 * x, 4), (0.9 * x, 5.1))
            self.fill(band(fold, lambda t: 0.2 * t), shaded(self.cloth, 0.8), False, False)
            self.stroke(fold, self.ink(self.cloth))
        if dice.random() < 0.5:
            self.fill([(0, 2), (0.22, 2.3), (0, 3.4), (-0.22, 2.3)], dice.choice(HAIRS))

    def eye(self, x, width, style, iris):
        dark = (35, 24, 28)
        if style == "dot":
            self.fill(ellipse(x, 0, 0.1 * width, 0.15), dark, False, False)
            self.fill(ellipse(x - 0.03, -0.06, 0.03, 0.03), (255, 255, 255), False, False)
        else:
            height = 0.22 if style == "large" else 0.11
            self.fill(ellipse(x, 0, 0.24 * width, height), (252, 250, 250), False, False)
            self.fill(ellipse(x, 0, (0.05 + 0.45 * height) * width, height), iris, False, False)
            self.fill(ellipse(x, -0.02, 0.3 * height, 0.5 * height), dark, False, False)
            self.fill(ellipse(x - 0.05, -0.07, 0.035, 0.035), (255, 255, 255), False, False)
            self.stroke(ellipse(x, 0, 0.26 * width, height, 180, 360), dark, weight=1.7)
        self.stroke(ellipse(x, -0.3, 0.2, 0.1, 210, 330), self.ink(self.hair))

    def face(self):
        dice, turn = self.dice, self.turn
        chin = dice.uniform(0.95, 1.3)
        for side in (-1, 1):
            self.fill(ellipse(side - 0.3 * turn, 0.12, 0.14, 0.22), self.skin)
        self.fill(ellipse(0, -0.2, 1, 1.1, 180, 360) + curve((1, -0.2), (1, 0.7 * chin),
                                                             (turn, chin))
                  + curve((turn, chin), (-1, 0.7 * chin), (-1, -0.2)), self.skin)
        style, iris = dice.choice(["large", "large", "narrow", "dot"]), shaded(dice.choice(HAIRS),
                                                                               0.8)
        xs = [side * (0.5 - 0.2 * abs(turn)) + turn for side in (-1, 1)]
        for x in xs:
            if dice.random() < 0.4:
                self.fill(ellipse(1.1 * x, 0.36, 0.14, 0.06),
                          mixed(self.skin, (255, 110, 110), 0.25),
                          False, False)
            self.eye(x, 0.75 if x * turn > 0 else 1, style, iris)
        self.stroke([(1.2 * turn, 0.33 * chin), (1.2 * turn + 0.03, 0.38 * chin)],
                    shaded(self.skin, 0.6))
        mouth = ellipse(turn, 0.58 * chin, dice.uniform(0.1, 0.22), 0.09, 10, 170)
        if dice.random() < 0.4:
            self.fill(mouth, (200, 90, 95))
        self.stroke(mouth, self.ink(self.skin))
        self.eyes = [(x / OVERSAMPLING, y / OVERSAMPLING) for x,
                     y in self.pixels([(x, 0) for x in xs])]

    def front_hair(self):
        dice = self.dice
        cap = ellipse(0, -0.55, 1.22, 1.2, 175, 365)
        self.fill(cap + [(0, -0.9)], self.hair, True, False)
        self.stroke(cap, self.ink(self.hair), True)
        for side in (-1, 1):
            end = min(self.length, dice.uniform(1, 3.6))
            self.lock([(0.6 * side, -1.3), (1.3 * side, -0.7), (1.1 * side, end / 2),
                       (side * dice.uniform(0.85, 1.3), end)], 0.17)
        fringe = dice.uniform(-0.55, -0.2)
        for x in (-0.8, 0.8, -0.5, 0.5, -0.2, 0.15):
            self.lock([(0.3 * x, -1.55), (x, -1.1), (x + self.turn + dice.uniform(-0.1, 0.1),
                                                     fringe + dice.uniform(-0.1, 0.08))], 0.2)
        for i in range(9 * (dice.random() < 0.7)):
            x = 0.2 * i - 0.8
            self.fill(ellipse(x, -1.2 + 0.3 * x * x, 0.06, dice.uniform(0.05, 0.12)),
                      mixed(self.hair, (255, 255, 255), 0.5), True, False)
        color = tuple(dice.randrange(256) for _ in range(3))
        if self.kind == "hat":
            self.fill(ellipse(0, -1.05, dice.uniform(1.35, 2), 0.3), shaded(color, 0.85))
            self.fill(ellipse(0, -1.1, 1.2, 1, 180, 360), color)
        elif dice.random() < 0.25:
            self.fill(band(ellipse(0, -0.7, 1.12, 0.75, 195, 345), lambda t: 0.07), color)

    def background(self):
        dice = self.dice
        kind = dice.choice(["clear", "clear", "plain", "painted"])
        if kind != "painted":
            color = dice.choice([(255, 255, 255), (200, 220, 240), (90, 100, 110)])
            return Image.new("RGBA", self.size, color + (255 * (kind == "plain"),))
        colors = [tuple(dice.randrange(60, 256) for _ in range(3)) for _ in range(4)]
        scenery = Image.composite(Image.new("RGB", self.size, colors[0]),
                                  Image.new("RGB", self.size, colors[1]),
                                  Image.linear_gradient("L").resize(self.size))
        pen = ImageDraw.Draw(scenery)
        for _ in range(40):
            x, y = dice.randrange(self.size[0]), dice.randrange(self.size[1])
            box = (x, y, x + self.unit * dice.uniform(0.3, 2.5),
                   y + self.unit * dice.uniform(0.3, 2.5))
            dice.choice([pen.ellipse, pen.rectangle])(box,
                                                      mixed(*dice.sample(colors, 2), dice.random()))
        return scenery.filter(ImageFilter.GaussianBlur(dice.uniform(1, 6))).convert("RGBA")


def draw_figure(seed):
    """Seeds 2n and 2n + 1 give the same kind of figure, so each half of a set has every kind."""
    artist = Artist(seed)
    for part in (artist.back_hair, artist.body, artist.face, artist.front_hair):
        artist.tilt = artist.lean * (0 if part == artist.body else 1)
        part()
    # Soft light from one side, so that no part is of one flat colour.
    light = Image.linear_gradient("L").rotate(90).resize(artist.size).point(lambda v: 255 - v // 8)
    lit = ImageChops.multiply(artist.picture, light.convert("RGBA"))
    picture = Image.alpha_composite(artist.background(), lit).reduce(OVERSAMPLING)
    return Figure(artist.kind, picture, artist.mask.reduce(OVERSAMPLING), artist.eyes)
