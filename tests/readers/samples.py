"""What write_samples.c has put in the folder $SAMPLES."""
import json
import math
import os
from collections import namedtuple

Point = namedtuple("Point", "at width color opacity")

CORNERS = {"lines": 1, "ribbons": 2, "tubes": 5}
QUADS = {"lines": 0, "ribbons": 1, "tubes": 5}
OBJECTS = [slice(0, 5), slice(5, 7), slice(7, 11), slice(11, 14)]


def path(name):
    return os.path.join(os.environ["SAMPLES"], name)


with open(path("truth.json")) as file:
    FRAMES = [[[Point(p[:3], p[3], p[4:7], p[7]) for p in strand] for strand in frame]
              for frame in json.load(file)]


def drawn(strands):
    return [strand for strand in strands if len(strand) > 1]


def points_of(strands):
    return [point for strand in strands for point in strand]


def same(found, wanted):
    assert found == wanted, f"{found!r} is not {wanted!r}"


def near(found, wanted, tolerance=1e-4):
    assert math.dist(found, wanted) < tolerance, f"{tuple(found)} is not {tuple(wanted)}"


def check_ring(vertices, point):
    """The vertices lie round the point, as far apart as it is wide."""
    near([sum(axis) / len(vertices) for axis in zip(*vertices)], point.at)
    for vertex in vertices:
        near([math.dist(vertex, point.at)], [point.width / 2 if len(vertices) > 1 else 0])
