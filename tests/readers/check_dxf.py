"""Opens and audits the DXF samples in ezdxf."""
import ezdxf
from ezdxf.colors import aci2rgb

from samples import CORNERS, FRAMES, OBJECTS, check_ring, drawn, near, path, same

LAYERS = ["FRINGE_U00E9U9AEA", "BALD", "9_______V_9_9_9_0_EOF___", "A_NAME_THAT_IS_TOO_LONG_F$3"]
MOST_ROWS = 256


def check_color(index, point):
    near([byte / 255 for byte in aci2rgb(index)], [c ** (1 / 2.2) for c in point.color], 0.35)


def check_polyline(entity, points, kind):
    corners = CORNERS[kind]
    vertices = [tuple(point) for point in entity.points()]
    same(len(vertices), len(points) * corners)
    for i, point in enumerate(points):
        check_ring(vertices[i * corners:(i + 1) * corners], point)
    if kind == "lines":
        assert entity.is_3d_polyline
    else:
        assert entity.is_polygon_mesh
        same((entity.dxf.m_count, entity.dxf.n_count), (len(points), corners))
        same((entity.is_m_closed, entity.is_n_closed), (False, kind == "tubes"))


def pieces_of(strands, kind):
    if kind == "lines":
        return strands
    return [strand[i:i + MOST_ROWS]
            for strand in drawn(strands) for i in range(0, len(strand) - 1, MOST_ROWS - 1)]


for kind in CORNERS:
    drawing = ezdxf.readfile(path(kind + ".dxf"))
    audit = drawing.audit()
    same([entry.message for entry in audit.errors + audit.fixes], [])
    same(drawing.dxfversion, "AC1009")
    same({entity.dxf.layer for entity in drawing.modelspace()} - set(LAYERS), set())
    for layer, run in zip(LAYERS, OBJECTS):
        check_color(drawing.layers.get(layer).color, FRAMES[0][run][1][0])
        entities = [entity for entity in drawing.modelspace() if entity.dxf.layer == layer]
        pieces = pieces_of(FRAMES[0][run], kind)
        same(len(entities), len(pieces))
        for entity, points in zip(entities, pieces):
            check_color(entity.dxf.color, points[0])
            if len(points) == 1:
                near(entity.dxf.location, points[0].at)
            else:
                check_polyline(entity, points, kind)
print(f"ezdxf {ezdxf.__version__} read {len(CORNERS)} files")
