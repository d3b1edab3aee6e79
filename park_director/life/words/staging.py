"""Events that are timed by the visitor, and movement that the ground does not bind."""

import math
from functools import partial

from park_director.crowd.courses import flat
from park_director.crowd.crossings import Crossing, crossing_near
from park_director.life.errands import Errand
from park_director.life.words.cues import FASTEST_M_S, figure_of, life_of, task_of
from park_director.scenarios import CannotError, Cue, Location, Registry, Task
from park_world import routes

_LEAD_S = 1.8
_CRUISE_M_S, _COMMITTED_M = 3.0, 4.0
_PATIENCE_S = 30.0
_HIGHEST_M = 60.0


def register(registry: Registry) -> None:
    registry.verb(
        "wait beside tour near {spot}",
        _wait_beside,
        "Ten metres to one side, facing it, where there is room to cross.",
    )
    registry.verb(
        "cross ahead of {who} [by {duration}]",
        _cross,
        f"From there, so as to pass {_LEAD_S:g} s before they come, however fast that is.",
    )
    registry.verb(
        "(float|fly) to {spot} [{distance} up] in {duration}",
        _float,
        "In a straight line through the air. Going anywhere brings it down.",
    )
    registry.spot("crossing near {spot}", _crossing_spot, "Where the tour can be crossed.")


def _crossing(cue: Cue, spot: Location) -> Crossing:
    place = routes.Location(spot.locale, spot.position)
    if (found := crossing_near(life_of(cue).crowd.network, place)) is None:
        raise CannotError("there is no room to cross the tour there")
    return found


def _crossing_spot(cue: Cue, spot: Location) -> Location:
    at, park = _crossing(cue, spot).at, life_of(cue).park
    heading_rad = park.loop.heading(park.loop.nearest(at.imag, at.real))
    return Location(spot.locale, park.grounded((at.imag, at.real)), heading_rad)


def _wait_beside(cue: Cue, spot: Location) -> Task:
    life, figure, crossing = life_of(cue), figure_of(cue), _crossing(cue, spot)
    plan = partial(life.crowd.planner.by_way_of, figure.number, crossing.node, crossing.way_out)
    figure.crossing = crossing
    return task_of(cue, life.errands.go(figure, plan))


def _cross(cue: Cue, who: str, duration: float = _LEAD_S) -> Task:
    life, figure = life_of(cue), figure_of(cue)
    people, number, crossing = life.crowd.people, figure.number, figure.crossing
    if crossing is None or abs(crossing.way_across["at"][0] - people.at[number]) > 4.0:
        raise CannotError("it must first wait beside the tour")
    across, until_s = crossing.way_across["ahead"][0], life.figures.time_s + _PATIENCE_S

    def errand() -> Errand:
        life.errands.send(figure, crossing.way_across, 0.0, stops=False)
        people.is_bold[number] = True
        while (visitor := life.find(who)) and life.figures.time_s < until_s:
            offset = (flat(visitor.at.position) - crossing.at) * across.conjugate()
            to_go_m = ((crossing.at - people.at[number]) * across.conjugate()).real
            away_m = abs(flat(visitor.at.position) - crossing.at)
            to_go_m += max(min(offset.real, 2.0), -2.0) if away_m < 25.0 else 0.0
            left_s = away_m / max(visitor.speed_m_s, 0.1) - duration
            wish_m_s = min(to_go_m / max(left_s, 0.1), FASTEST_M_S)
            if to_go_m < _COMMITTED_M:
                people.wish_m_s[number] = max(people.speed_m_s[number], _CRUISE_M_S)
                break
            has_begun = people.wish_m_s[number] > 0
            people.wish_m_s[number] = (
                max(wish_m_s, 0.01) if has_begun or wish_m_s > 0.8 * _CRUISE_M_S else 0.0
            )
            yield 0.1
        else:
            people.wish_m_s[number], people.is_bold[number] = _CRUISE_M_S, False
        yield 2.0
        people.wish_m_s[number], people.is_bold[number] = _CRUISE_M_S, False
        if not people.has_told[number]:
            yield None

    return task_of(cue, errand())


def _float(cue: Cue, spot: Location, duration: float, distance: float = 0.0) -> Task:
    life, figure = life_of(cue), figure_of(cue)
    here, (x, y, z) = life.crowd.planner.location(figure.number), spot.position
    if spot.locale != here.locale or math.dist(spot.position, here.position) > 8.0 * max(
        duration, 0.1
    ):
        raise CannotError("that is too far for the time")

    def errand() -> Errand:
        if life.errands.is_sitting(figure):
            yield from life.errands.rise(figure)
        life.crowd.halt(figure.number)
        life.crowd.glide(figure.number, (x, y + min(distance, _HIGHEST_M), z), duration)
        if not (yield None):
            raise CannotError("someone is in the way")

    return task_of(cue, errand())
