"""glTF models, written as the specification says and not by the project's exporter."""

import base64
import json

import numpy as np

_CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_SIDES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def write_box(path, size_m, colour=(1, 0, 1), wedge=False):
    """Centred on its origin. A wedge rises along +Z."""
    corners = _CORNERS.copy()
    if wedge:
        corners[corners[:, 2] < 0, 1] = -0.5
    points = corners[np.array(_SIDES)[:, (0, 1, 2, 0, 2, 3)]].reshape(-1, 3).astype("<f4")
    uri = "data:application/octet-stream;base64," + base64.b64encode(points.tobytes()).decode()
    accessor = {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": list(size_m)}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [*colour, 1]}}],
        "accessors": [accessor | {"min": [-0.5] * 3, "max": [0.5] * 3}],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes}],
        "buffers": [{"byteLength": points.nbytes, "uri": uri}],
    }
    path.write_text(json.dumps(document))
    return path
