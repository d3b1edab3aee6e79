"""A chart as SVG, as PNG, or as DOT for Graphviz."""

import io
import json
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from html import escape

from PIL import Image, ImageDraw, ImageFont

from park_director.scenarios.chart import Chart, ScenarioError, State
from park_director.scenarios.drawing.layout import PAPER, Arrow, Label, Point, lay_out

_SCALE = 4  # A PNG is drawn this large and then halved, which smooths its lines.
_MOST_PIXELS = 100e6
_BEND, _HEAD = 7, 9


@cache
def _font(size_px: int, is_bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    names = ("NotoSans-Bold", "DejaVuSans-Bold") if is_bold else ("NotoSans-Regular", "DejaVuSans")
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(f"{name}.ttf", size_px)
    return ImageFont.load_default(size_px)


def _measure(label: Label) -> float:
    return _font(label.size_px * _SCALE, label.is_bold).getlength(label.text) / _SCALE


def _course(arrow: Arrow) -> tuple[list[Point], list[Point]]:
    """Its line, with rounded bends, and its head."""
    start, (lane, y), (_, end_y), (end_x, _) = arrow.points
    out, down = math.copysign(1, lane - start[0]), math.copysign(1, end_y - y)
    turns = [(math.sin(n * math.pi / 12), math.cos(n * math.pi / 12)) for n in range(7)]
    first = [(lane + out * _BEND * (sin - 1), y + down * _BEND * (1 - cos)) for sin, cos in turns]
    last = [
        (lane + out * _BEND * (cos - 1), end_y + down * _BEND * (sin - 1)) for sin, cos in turns
    ]
    neck = end_x + out * _HEAD
    head = [(end_x, end_y), (neck, end_y - _HEAD / 2), (neck, end_y + _HEAD / 2)]
    return [start, *first, *last, (neck, end_y)], head


def svg(chart: Chart) -> bytes:
    sheet = lay_out(chart, _measure)
    size = f'width="{sheet.width:.0f}" height="{sheet.height:.0f}"'
    rows = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Noto Sans, sans-serif"',
        f' viewBox="0 0 {sheet.width:.0f} {sheet.height:.0f}" stroke-width="1.5">',
        f'<title>{escape(chart.title)}</title><rect {size} fill="{PAPER}"/>',
    ]
    for box in sheet.boxes:
        rows.append(
            f'<rect x="{box.left:.1f}" y="{box.top:.1f}" width="{box.right - box.left:.1f}" '
            f'height="{box.bottom - box.top:.1f}" rx="{0 if box.is_region else 9}" '
            f'fill="{box.fill}" stroke="{box.colour}"/>'
        )
    for arrow in sheet.arrows:
        line, head = (" ".join(f"{x:.1f},{y:.1f}" for x, y in each) for each in _course(arrow))
        (x, y), colour = arrow.points[0], arrow.colour
        rows.append(
            f'<g fill="{colour}"><polyline points="{line}" fill="none" stroke="{colour}"/>'
            f'<polygon points="{head}"/><circle cx="{x:.1f}" cy="{y:.1f}" r="3"/></g>'
        )
    for label in sheet.labels:
        rows.append(
            f'<text x="{label.x:.1f}" y="{label.y + label.size_px * 0.35:.1f}" '
            f'font-size="{label.size_px}" font-weight="{700 if label.is_bold else 400}" '
            f'textLength="{_measure(label):.1f}" fill="{label.colour}">{escape(label.text)}</text>'
        )
    return "\n".join([*rows, "</svg>\n"]).encode()


def png(chart: Chart) -> bytes:
    def large(*points: Point) -> list[Point]:
        return [(x * _SCALE, y * _SCALE) for x, y in points]

    sheet, stroke = lay_out(chart, _measure), round(1.5 * _SCALE)
    width, height = round(sheet.width * _SCALE), round(sheet.height * _SCALE)
    if width * height > _MOST_PIXELS:
        raise ScenarioError("it is too long for a PNG. Draw it as SVG.", file=chart.file)
    picture = Image.new("RGB", (width, height), PAPER)
    pen = ImageDraw.Draw(picture)
    for box in sheet.boxes:
        corners = large((box.left, box.top), (box.right, box.bottom))
        pen.rounded_rectangle(
            corners, 0 if box.is_region else 9 * _SCALE, box.fill, box.colour, stroke
        )
    for arrow in sheet.arrows:
        line, head = _course(arrow)
        pen.line(large(*line), arrow.colour, stroke, joint="curve")
        pen.polygon(large(*head), arrow.colour)
        pen.circle(large(line[0])[0], 3 * _SCALE, arrow.colour)
    for label in sheet.labels:
        font = _font(label.size_px * _SCALE, label.is_bold)
        pen.text(large((label.x, label.y))[0], label.text, label.colour, font, anchor="lm")
    encoded = io.BytesIO()
    picture.reduce(2).save(encoded, "PNG")
    return encoded.getvalue()


def dot(chart: Chart) -> bytes:
    rows = ["digraph {", "node [shape=box, style=rounded]", *_cluster(chart.root, chart.title)]
    for name, path in chart.paths.items():
        for when, to in path[-1].exits:
            target = "#end" if to is None else to
            rows.append(f"{_quoted(name)} -> {_quoted(target)} [label={_quoted(when)}]")
            rows += ['"#end" [shape=doublecircle, label=""]'] if to is None else []
    return "\n".join([*rows, "}\n"]).encode()


def _cluster(state: State, title: str) -> Iterator[str]:
    """A state that holds others is a frame, with a dot from which its own arrows leave."""
    name, inner = _quoted(state.name), [*state.states, *state.regions]
    if not inner:
        yield f"{name} [label={_quoted(title)}]"
        return
    yield f"subgraph {_quoted('cluster ' + state.name)} {{ label={_quoted(title)}"
    yield f"{name} [shape=point]"
    for each in inner:
        yield from _cluster(each, "meanwhile" if each in state.regions else each.name)
    yield from (f"{name} -> {_quoted(first.name)}" for first in state.states[:1])
    yield "}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


FORMATS: dict[str, Callable[[Chart], bytes]] = {".svg": svg, ".png": png, ".dot": dot}
