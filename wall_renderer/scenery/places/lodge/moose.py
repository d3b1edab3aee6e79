"""The lodge's mascot."""

from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.forms import blob, both_sides, cutout, limb
from wall_renderer.scenery.shapes import Shape, blend, join, shaded

_FUR = blend(Colour.BARK, Colour.RUST, 0.15)


def moose_head() -> Shape:
    """Carved and smiling, on a shield against z = 0. Its antlers span two metres."""
    palm = [
        (0.42, 0.5),
        (0.12, 0.3),
        (0.14, 0.2),
        (0.55, 0.3),
        (0.92, 0.46),
        (1.08, 0.84),
        (0.86, 0.66),
    ]
    palm += [(0.84, 1.0), (0.68, 0.72), (0.6, 1.02), (0.5, 0.7), (0.36, 0.9), (0.33, 0.52)]
    shield = [(0, -0.62), (0.42, -0.25), (0.42, 0.42), (-0.42, 0.42), (-0.42, -0.25)]
    side = [
        cutout(palm, 0.06, Colour.SAND).at(z=0.36),
        blob((0.34, 0.14, 0.36), (0.16, 0.075, 0.05), _FUR),
        blob((0.14, 0.16, 0.59), 0.062, Colour.CLOUD),
        blob((0.15, 0.16, 0.635), 0.034, Colour.INK, 5),
        blob((0.09, -0.14, 1.03), 0.04, Colour.INK, 5),
    ]
    return join(
        [
            cutout(shield, 0.08, Colour.TEAL).at(z=0.04),
            limb([(0, -0.12, 0, 0.32), (0, 0, 0.4, 0.24)], shaded(_FUR, 0.2), 8),
            blob((0, 0.06, 0.45), (0.24, 0.25, 0.27), _FUR, 8),
            blob((0, -0.15, 0.78), (0.22, 0.2, 0.3), blend(_FUR, Colour.WOOD, 0.7), 8),
            blob((0, -0.4, 0.5), (0.07, 0.18, 0.08), shaded(_FUR, 0.3)),
            both_sides(join(side)),
        ]
    )
