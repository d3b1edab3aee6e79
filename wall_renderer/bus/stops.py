"""A bus stop: a tall sign with a countdown, and studs round the berth."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from character_data.rotations import Floats
from network_layer.kinds.bus import BusStop
from park_world import PARK_LOCALE, Park
from park_world.bus import Stop, deck
from park_world.things import turned
from wall_renderer.bus.model import YELLOW, figure_of
from wall_renderer.drawing.figures.models import Model, prepare_model
from wall_renderer.drawing.scene import Display
from wall_renderer.palette import Colour
from wall_renderer.scenery.parts.modelling.forms import blob, block, rod
from wall_renderer.scenery.shapes import join, lathe
from wall_renderer.signs.numbers import minutes
from wall_renderer.signs.panels import GOLD, WHITE, Icon, Panel, Row, Words

TOP_M = 5.0
_HALF_WIDTH_M, _BOARD_M = 0.95, (2.75, 4.55)
_FRAME_M = 0.09
_GO = Colour.LEAF_LIGHT.bytes


def studs(park: Park, stop: Stop) -> Floats:
    """`(studs, 3)`, in the berth's coordinates."""
    turns = np.linspace(0, math.tau, 18, endpoint=False)
    middle_m, half_m = (deck.NOSE_M + deck.TAIL_M) / 2, (deck.NOSE_M - deck.TAIL_M) / 2
    across = np.sign(np.sin(turns)) * np.abs(np.sin(turns)) ** 0.7
    points = np.column_stack([2.5 * across, 0 * turns, middle_m + (half_m + 0.6) * np.cos(turns)])
    return _grounded(park, stop, points)


def _grounded(park: Park, stop: Stop, points: Floats) -> Floats:
    x, _, z = stop.berth.outward(points).T
    heights_m = park.land.heights.at(x, z) - stop.berth.position[1]
    return np.column_stack([points[:, 0], heights_m, points[:, 2]])


def foot(park: Park, stop: Stop) -> Floats:
    """Of the sign, in the berth's coordinates."""
    return np.asarray(_grounded(park, stop, np.array([stop.sign]))[0])


def stop_models(park: Park, stop: Stop) -> tuple[Model, Model]:
    """The sign, about its foot; and the studs, about the berth."""
    stud = lathe([(0.24, -0.15), (0.24, 0.1), (0.15, 0.2), (0, 0.22)], YELLOW, 8, smooth=True)
    ring = join(stud.at(*at) for at in studs(park, stop).tolist())
    return _sign_model(), prepare_model(figure_of("berth", [ring]))


@lru_cache(maxsize=1)
def _sign_model() -> Model:
    (low_m, high_m), half_m = _BOARD_M, _HALF_WIDTH_M + _FRAME_M
    bands = [
        rod((0, y, 0), (0, y + 0.5, 0), 0.08, (YELLOW, Colour.CLOUD)[number % 2], 8)
        for number, y in enumerate(np.arange(-0.3, low_m - 0.4, 0.5).tolist())
    ]
    frame = block(
        (-half_m, low_m - _FRAME_M, -0.07),
        (half_m, high_m + _FRAME_M, 0.07),
        YELLOW,
        underside=True,
    )
    base = lathe([(0.32, -0.3), (0.32, 0.15), (0.1, 0.35)], Colour.TEAL, 10)
    lamp = blob((0, TOP_M - 0.17, 0), 0.2, Colour.CORAL, 10)
    return prepare_model(figure_of("bus stop", [join([*bands, frame, base, lamp])]))


def countdown(sign: BusStop, time_s: float, size: float) -> Row:
    """To the next bus; or, in green, until the one that is here leaves."""
    until_s = sign.leaves_s if sign.is_open else sign.next_s
    words = minutes(min(max(until_s - time_s, 0.0) + 0.999, 3599)) if until_s else "• • •"
    icon = Icon("clock", 0.8 * size, _GO) if sign.is_open else Icon("hourglass", 0.7 * size, GOLD)
    return icon, Words(words, size, _GO if sign.is_open else WHITE)


def displays(stop: Stop, at: Floats, sign: BusStop, time_s: float) -> Iterator[Display]:
    """`at` is the sign's `foot`."""
    rows = (Icon("bus", 150),), countdown(sign, time_s, 76)
    board = Panel(rows, 260, 260, fill=(*Colour.INK.bytes, 255), row_gap=0.0)
    down = np.array([0.0, _BOARD_M[0] - _BOARD_M[1], 0.0])
    for side in (1, -1):
        corner = stop.berth.outward(at + np.array([-side * _HALF_WIDTH_M, _BOARD_M[1], side * 0.1]))
        across = turned((2 * side * _HALF_WIDTH_M, 0.0, 0.0), stop.berth.heading_rad)
        yield Display(board, PARK_LOCALE, corner, across, down, on_a_body=True)
