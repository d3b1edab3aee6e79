"""Lays a chart out as plain shapes. Arrows run down the right margin, and back up the left."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from park_director.scenarios.chart import Chart, State, Step

TEXT_PX, TITLE_PX = 14, 22
PAPER = "#fbfaf6"
_ROW, _PAD, _GAP, _INDENT, _LANE, _MARGIN, _WRAP = 22, 12, 12, 20, 16, 24, 72
_INK, _RULE, _FAINT = "#22302c", "#8a4b08", "#66736f"
_CARDS = ("#ffffff", "#f2f6f4")
_COLOURS = ("#1f7a6d", "#3565b0", "#b0452f", "#7a4fa3", "#8a7410", "#b03a74")
_RULES = {"staff": "staff first"}
Point = tuple[float, float]


@dataclass
class Box:
    left: float
    top: float
    right: float
    bottom: float
    colour: str
    fill: str
    is_region: bool = False


@dataclass
class Label:
    x: float
    y: float  # of its middle
    text: str
    colour: str
    size_px: int = TEXT_PX
    is_bold: bool = False


@dataclass
class Arrow:
    """It has a dot at its first point and a head at its last."""

    points: list[Point]
    colour: str


@dataclass
class Sheet:
    width: float = 0.0
    height: float = 0.0
    boxes: list[Box] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)


class _Layout:
    """Until `finish`, x is from the cards' left edge, and a box's right is its inset."""

    def __init__(self, chart: Chart, measure: Callable[[Label], float]) -> None:
        self._chart, self._measure, self._sheet = chart, measure, Sheet()
        self._y, self._width = float(_MARGIN), 320.0
        self._heads: dict[str, tuple[float, float, str]] = {}  # by state: y, inset and colour
        self._switches: list[tuple[Label, str]] = []

    def finish(self) -> Sheet:
        self._heading()
        self._card(self._chart.root, 0, is_first=False)
        sheet = self._sheet
        up, down = (self._lanes(is_up) for is_up in (True, False))
        left: float = _MARGIN + _LANE * (max(up.values(), default=-1) + 1) + bool(up) * _GAP
        right = left + self._width
        for label in sheet.labels:
            label.x += left
        for box in sheet.boxes:
            box.left, box.right = left + box.left, right - box.right
        for label, name in self._switches:
            y, inset, colour = self._heads[name]
            if y < label.y:
                start, lane, end = label.x - 6, left - _GAP - _LANE * (up[name] + 1), left + inset
            else:
                start, end = label.x + self._measure(label) + 10, right - inset
                lane = right + _GAP + _LANE * (down[name] + 1)
            points = [(start, label.y), (lane, label.y), (lane, y), (end, y)]
            sheet.arrows.append(Arrow(points, colour))
        sheet.width = right + _LANE * (max(down.values(), default=-1) + 1) + _GAP + _MARGIN
        sheet.height = self._y + _MARGIN
        return sheet

    def _lanes(self, is_up: bool) -> dict[str, int]:
        """Arrows to one state share a lane, and the shortest run innermost."""
        spans: dict[str, list[float]] = {}
        for label, name in self._switches:
            if (self._heads[name][0] < label.y) == is_up:
                spans.setdefault(name, [self._heads[name][0]]).append(label.y)
        lanes: dict[str, int] = {}
        for name, ys in sorted(spans.items(), key=lambda span: max(span[1]) - min(span[1])):
            taken = {
                lane
                for other, lane in lanes.items()
                if min(spans[other]) <= max(ys) and min(ys) <= max(spans[other])
            }
            lanes[name] = next(lane for lane in range(len(taken) + 1) if lane not in taken)
        return lanes

    def _heading(self) -> None:
        chart = self._chart
        self._row(chart.title, 0, 0, _INK, size_px=TITLE_PX, is_bold=True)
        self._y += _GAP / 2
        lines = [chart.about, f"Buttons: {', '.join(chart.buttons)}" if chart.buttons else ""]
        for name, dial in chart.dials.items():
            rule = _RULES.get(dial.rule, f"the {dial.rule} wins")
            bounds = f"{dial.low:g} to {dial.high:g} {dial.unit}".strip()
            lines.append(f"Dial: {name}, {bounds}, starting at {dial.start:g}, {rule}")
        for line in filter(None, lines):
            self._row(line, 0, 0, _FAINT)
        self._y += _GAP

    def _card(self, state: State, depth: int, *, is_first: bool) -> None:
        chart, inset, is_region = self._chart, depth * _PAD, state.name.startswith("#")
        named = sum(not name.startswith("#") for name in self._heads)
        colour = _COLOURS[(named - 1) % len(_COLOURS)] if depth and not is_region else _FAINT
        box = Box(inset, self._y, inset, 0, colour, _CARDS[(depth + 1) % 2], is_region)
        self._sheet.boxes.append(box)
        self._y += _PAD / 2
        whose = f"for {'any' if chart.by_hand else 'each'} {' or '.join(chart.sorts)}"
        title = "meanwhile" if is_region else state.name or (whose if chart.sorts else "the park")
        head = self._row(title, inset + _PAD, inset, colour, is_bold=True)
        self._heads[state.name] = head.y, inset, colour
        if is_first:
            x = head.x + self._measure(head) + _GAP
            self._sheet.labels.append(Label(x, head.y, "comes first", _FAINT, TEXT_PX - 2))
        x = inset + _PAD
        self._steps(state.steps, x, inset)
        for rule in state.rules:
            self._under(rule.text, rule.steps, x, inset, _RULE)
        if state.leaving:
            self._under("on leaving", state.leaving, x, inset, _RULE)
        beacons = [each for each in state.regions if each.is_beacon]
        for heading, signals in (each.steps[0].parts[0] for each in beacons):
            self._under(heading, signals, x, inset, _RULE)
        cards = [each for each in (*state.states, *state.regions) if not each.is_beacon]
        for inner in cards:
            self._y += _GAP
            self._card(inner, depth + 1, is_first=inner in state.states[:1])
        self._y += _PAD if cards else _PAD * 2 / 3
        box.bottom = self._y

    def _steps(self, steps: Sequence[Step], x: float, inset: float) -> None:
        for step in steps:
            for heading, inner in step.parts:
                self._under(heading, inner, x, inset, _INK)
            if not step.parts:
                self._point(self._row(step.text, x, inset, _INK), step)

    def _under(self, heading: str, steps: Sequence[Step], x: float, inset: float, ink: str) -> None:
        if len(steps) == 1 and not steps[0].parts and len(heading + steps[0].text) < _WRAP - 2:
            self._point(self._row(f"{heading}: {steps[0].text}", x, inset, ink), steps[0])
        else:
            self._row(f"{heading}:", x, inset, ink)
            self._steps(steps, x + _INDENT, inset)

    def _point(self, label: Label, step: Step) -> None:
        self._switches += [(label, name) for _, name in step.exits if name is not None]

    def _row(
        self,
        text: str,
        x: float,
        inset: float,
        ink: str,
        size_px: int = TEXT_PX,
        is_bold: bool = False,
    ) -> Label:
        for number, line in enumerate(textwrap.wrap(text, _WRAP) or [""]):
            left = x + bool(number and x) * _INDENT / 2
            label = Label(left, self._y + _ROW / 2, line, ink, size_px, is_bold)
            self._sheet.labels.append(label)
            self._y += _ROW + size_px - TEXT_PX
            self._width = max(self._width, left + self._measure(label) + inset + 3 * _PAD)
        return label


def lay_out(chart: Chart, measure: Callable[[Label], float]) -> Sheet:
    return _Layout(chart, measure).finish()
