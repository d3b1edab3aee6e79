"""Signs across the top of the whole wall: microphones, a turn, closing, news, a lost hub."""

import math
from dataclasses import replace
from itertools import accumulate

from network_layer import Station
from network_layer.client.turns import group_m
from network_layer.kinds.show import CLOSING
from wall_renderer.cameras.smoothing import eased
from wall_renderer.drawing.scene import Label
from wall_renderer.gpu.textures import Size
from wall_renderer.palette import Colour
from wall_renderer.signs.numbers import distance, minutes
from wall_renderer.signs.panels import GOLD, PALE, WHITE, Cell, Icon, Panel, Space, Words, strip
from wall_renderer.signs.plates import Tag
from wall_renderer.viewing.captions.glass import MARGIN, shown, unit_px
from wall_renderer.viewing.captions.news import SHOWN_S, News
from wall_renderer.viewing.moment import Moment

OFFLINE_SIGN_AFTER_S = 3.0  # a hub that restarts at once is not worth a visitor's notice
TOTAL_STAYS_S = 30.0  # after a turn
HURRY_S = 10.0
_RENEW_S = 0.5
_CLOSING = strip(Icon("hourglass", 48), Icon("flag", 56), Icon("moon", 56, GOLD))


class Banners:
    def __init__(self, station: Station) -> None:
        self.news = News(station)
        self.taken_px = 0.0  # from the top of the wall, for panes' own signs to keep below
        self._offline_for_s = 0.0
        self._total_m, self._summed_s = 0.0, -math.inf

    def labels(self, moment: Moment, size: Size, first_row: list[Panel]) -> list[Label]:
        unit = unit_px(size)
        signs: list[tuple[Panel | Tag, float]] = []
        if turn := self._turn(moment):
            signs.append((turn, 1.0))
        if moment.show.hours == CLOSING:
            signs.append((_CLOSING, 1.0))
        item, age_s = self.news.current(moment.park, moment.now_s)
        if item:
            most_width = size[0] / unit - 2 * MARGIN
            signs.append((strip(*item, most_width=most_width), shown(age_s, SHOWN_S)))
        self._offline_for_s = 0 if moment.station.online else self._offline_for_s + moment.elapsed_s
        if self._offline_for_s > OFFLINE_SIGN_AFTER_S:
            signs.append((Tag("Reconnecting…"), 0.85))
        labels, taken_px = _side_by_side(first_row, size)
        for sign, opacity in signs:
            taken_px += 10 * unit
            labels.append(Label(sign, unit, (size[0] / 2, taken_px), (0.5, 0), opacity))
            taken_px += sign.size_px(unit)[1]
        self.taken_px += (taken_px - self.taken_px) * eased(moment.elapsed_s, 0.12)
        return labels

    def _turn(self, moment: Moment) -> Panel | None:
        turn, time_s = moment.turn, moment.time_s
        left_s = turn.ends_s - max(time_s, turn.starts_s)
        if not (turn.starts_s < turn.ends_s and left_s > -TOTAL_STAYS_S):
            return None
        if moment.now_s - self._summed_s >= _RENEW_S:
            self._total_m, self._summed_s = group_m(moment.station), moment.now_s
        number, unit = distance(self._total_m)
        cells: list[Cell] = [Icon("group", 48), Words(number, 56, GOLD), Words(unit, 30, PALE)]
        if left_s <= 0:
            return Panel(((Icon("star", 40), *cells, Icon("star", 40)),), 380)
        colour = Colour.CORAL.bytes if left_s <= HURRY_S and turn.runs(time_s) else WHITE
        clock = Words(minutes(left_s + 0.999), 56, colour)
        return Panel(((Icon("hourglass", 40), clock, Space(), *cells),), 380)


def _side_by_side(signs: list[Panel], size: Size) -> tuple[list[Label], float]:
    """In as many rows as they need, and the pixels that those take from the top."""
    unit = unit_px(size)
    gap_px, most_width = 10 * unit, size[0] / unit - 2 * MARGIN
    waiting = [replace(sign, most_width=most_width) for sign in signs]
    labels, taken_px = [], 0.0
    while waiting:
        ends_px = list(accumulate(sign.size_px(unit)[0] + gap_px for sign in waiting))
        count = max(sum(end_px <= most_width * unit for end_px in ends_px), 1)
        row, waiting = waiting[:count], waiting[count:]
        left_px, top_px = (size[0] - ends_px[count - 1] - gap_px) / 2, taken_px + 1.5 * gap_px
        for sign, end_px in zip(row, ends_px, strict=False):
            labels.append(Label(sign, unit, (left_px + end_px, top_px), (1, 0)))
        taken_px = top_px + max(sign.size_px(unit)[1] for sign in row)
    return labels, taken_px
