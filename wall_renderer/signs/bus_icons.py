"""Icons about the bus. Each fills a square from -1 to 1, with y up."""

from wall_renderer.palette import Colour
from wall_renderer.scenery.shapes import Paint
from wall_renderer.scenery.sketch import Sketch, bow


def _bus(sketch: Sketch, paint: Paint) -> None:
    sketch.box((-0.95, -0.4), (0.95, 0.12), paint, 0.24)
    sketch.box((-0.9, 0.5), (0.72, 0.74), paint, 0.12)
    for x in (-0.78, -0.32, 0.14):
        sketch.line([(x, 0.0), (x, 0.55)], 0.11, paint)
    sketch.line([(0.72, 0.05), (0.58, 0.58)], 0.11, paint)
    sketch.disc((0.66, -0.05), 0.13, Colour.CLOUD)
    sketch.disc((0.69, -0.05), 0.07, Colour.INK)
    for x in (-0.5, 0.4):
        sketch.box((x - 0.26, -0.52), (x + 0.26, -0.28), Colour.CORAL, 0.11)
        for y, half in ((-0.66, 0.2), (-0.84, 0.1)):
            sketch.line([(x - half, y), (x + half, y)], 0.08, Colour.SKY_LOW)


def _pedals(sketch: Sketch, paint: Paint) -> None:
    for at in bow((0, 0), 0.4, points=13):
        sketch.disc(at, 0.08, Colour.CLOUD)
    sketch.disc((0, 0), 0.4, Colour.CLOUD)
    sketch.disc((0, 0), 0.26, None)
    sketch.line([(-0.5, -0.56), (0.5, 0.56)], 0.15, paint)
    for side in (-1, 1):
        x, y = 0.56 * side, 0.6 * side
        sketch.box((x - 0.3, y - 0.11), (x + 0.3, y + 0.11), paint, 0.06)


def _no_pedals(sketch: Sketch, paint: Paint) -> None:
    sketch.disc((0, 0), 0.98, Colour.CORAL)
    sketch.disc((0, 0), 0.82, Colour.CLOUD)
    for x in (-0.38, 0.38):
        sketch.line(bow((x, -0.3), 0.22), 0.07, Colour.INK)
    sketch.disc((0.14, 0.52), 0.12, Colour.INK)
    sketch.line(
        [(0.32, 0.1), (0.06, 0.3), (-0.2, 0.06), (0.04, -0.08), (0, -0.36)], 0.12, Colour.INK
    )
    sketch.line([(-0.6, 0.6), (0.6, -0.6)], 0.11, Colour.CORAL)


def _then(sketch: Sketch, paint: Paint) -> None:
    sketch.line([(-0.7, 0), (0.6, 0)], 0.24, paint)
    sketch.line([(0.1, 0.52), (0.66, 0), (0.1, -0.52)], 0.24, paint)


def _bicycle(sketch: Sketch, paint: Paint) -> None:
    for x in (-0.56, 0.56):
        sketch.line(bow((x, -0.25), 0.36), 0.1, Colour.CLOUD)
    frame = [(-0.56, -0.25), (-0.22, 0.3), (0.38, 0.3), (-0.02, -0.25), (-0.56, -0.25)]
    sketch.line(frame, 0.1, paint)
    sketch.line([(0.56, -0.25), (0.32, 0.52), (0.14, 0.56)], 0.1, paint)
    sketch.line([(-0.02, -0.25), (-0.27, 0.46), (-0.42, 0.46), (-0.14, 0.46)], 0.1, paint)


BUS_ICONS = (_bus, _pedals, _no_pedals, _then, _bicycle)
