"""Takes a figure to an exact mark: up from its seat, along a way, and the last few steps."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from avatars_hanim.acting import mark_at, over_s
from avatars_hanim.planning.planner import PACES, WALK_M_S
from network_layer import wrapped
from park_director.acting.body import Cue
from park_director.acting.doing import Action, Doing, Waiting
from park_director.acting.reasons import PlanError, Reason
from park_world import Park, Spot
from park_world.routes import Journey, Location, Walker, Way, Wish, footing_near
from park_world.routes.ground import BODY_RADIUS_M, straight
from park_world.routes.passing import find_way_among, giving_way, has_room
from park_world.things import as_xyz

_ADULTS_LEG_M = 0.85
_FAR_M = 60.0  # from which it jogs unasked
_LAST_STEPS_M, _LAST_STEPS_M_S, _TURN_RAD_S = 0.75, 0.6, 1.8
_SHOULDERS_M = 0.48  # the least between two middles that does not look like a collision
_TRIES, _CHASES = 3, 12
_CLEARS_WITHIN_S = 5.0
_REVIEW_S, _MOVED_M = 1.0, 0.6


class Mark(NamedTuple):
    locale: str
    spot: Spot

    @property
    def location(self) -> Location:
        return Location(self.locale, self.spot.position)


def speed_m_s(doing: Doing) -> float:
    pace = next((PACES[manner] for manner in PACES if manner in doing.manners), 1.0)
    return pace * WALK_M_S * math.sqrt(min(max(doing.body.actor.leg_m / _ADULTS_LEG_M, 0.3), 1.6))


def rise(doing: Doing, *, to_feet: bool = True) -> Action:
    """From lying to sitting, and on to its feet. It leaves the figure with its root in hand."""
    body = doing.body
    yield from doing.take_legs()
    if lying := body.lasting("lie_down"):
        body.cut(lying)
    for cue in [cue for cue in body.cues if cue.step.action == "lie_down"]:
        yield from doing.see_out(cue)
    if to_feet and (sitting := body.lasting("sit")):
        yield from _choose_way_out(doing, sitting)
        body.cut(sitting)
        named = doing.step("stand", ends_s=over_s(sitting.step), target=sitting.step.target)
        doing.begin(Cue(named))
        yield from doing.see_out(sitting)


def _choose_way_out(doing: Doing, sitting: Cue) -> Action:
    """From a chair at a table, to the side on which nobody stands or is about to pass."""
    body, step, park = doing.body, sitting.step, doing.stage.scene.park
    steps = [step, *([replace(step, side="l" if step.side == "r" else "r")] if step.side else [])]
    marks = [mark_at(body.actor, each, body.spot.heading_rad) for each in steps]
    places = [Location(body.walker.locale, mark.position) for mark in marks]
    until_s = doing.time_s + _CLEARS_WITHIN_S
    while doing.time_s < until_s:
        walking = [other for other in doing.others if other.speed_m_s > _LAST_STEPS_M_S]
        for each, mark, place in zip(steps, marks, places, strict=True):
            is_clear = has_room(place, doing.others, _SHOULDERS_M) and has_room(place, walking, 1.0)
            if is_clear and (each is step or footing_near(park, place, 0.0, 0.12)):
                sitting.step, sitting.mark = each, mark
                return
        doing.stage.make_way(places[0], body.id)
        yield


def make_room(doing: Doing, place: Location) -> Action:
    """Wait for whoever stands there to go, but not for ever."""
    until_s = doing.time_s + _CLEARS_WITHIN_S
    while doing.time_s < until_s and not has_room(place, doing.others, _SHOULDERS_M):
        doing.stage.make_way(place, doing.body.id)
        yield


def glide(doing: Doing, to: Spot, speed_m_s: float = _LAST_STEPS_M_S) -> Action:
    """Straight there, whichever way it faces, so the gait makes side steps and turns of it."""
    body, began_s = doing.body, doing.time_s
    start, velocity = body.spot, np.array(body.walker.velocity)
    way = np.subtract(to.position, start.position)
    turn_rad, length_m = wrapped(to.heading_rad - start.heading_rad), float(np.linalg.norm(way))
    pace_m_s = max(speed_m_s, 0.6 * body.walker.speed_m_s)
    lasts_s = max(length_m / pace_m_s, abs(turn_rad) / _TURN_RAD_S, 0.3)
    # It keeps the speed that it has, but not so much that it would overshoot.
    carried = velocity * min(lasts_s, 2.0 * length_m / (body.walker.speed_m_s + 1e-9))

    def track(time_s: float) -> Spot:
        share = min((time_s - began_s) / lasts_s, 1.0)
        eased = share * share * (3 - 2 * share)
        position = start.position + way * eased + carried * share * (1 - share) ** 2
        return Spot(as_xyz(position), start.heading_rad + turn_rad * eased)

    while (length_m > 0.01 or abs(turn_rad) > 0.02) and doing.time_s < began_s + lasts_s:
        body.trace(track)
        yield
    body.rest(to)


def walk_to(doing: Doing, aim: Callable[[], Mark], about: str) -> Action:
    """`aim` is asked again on the way, as people move. `about` is the id of what it makes for."""
    yield from rise(doing)
    body, mark, named, failures = doing.body, aim(), None, 0
    for _ in range(_CHASES):
        if _is_at_hand(doing, mark):
            yield from make_room(doing, mark.location)
            yield from glide(doing, mark.spot)
            if named:
                body.cut(named, doing.time_s)
            return
        named = named or doing.begin(Cue(doing.step("go_to", target=about)))
        asked = find(doing, mark.location)
        while not asked.done():
            stride(doing, Wish())
            yield
        if (way := asked.result()) is None:
            raise PlanError(Reason.NO_WAY, about)
        mark, is_stuck = yield from _journey(doing, way, mark, aim)
        if (failures := failures + is_stuck) > _TRIES:
            raise PlanError(Reason.BLOCKED)
        if is_stuck and failures > 1:
            yield from _squeeze(doing, way)
    raise PlanError(Reason.NO_WAY, about)


def find(doing: Doing, end: Location) -> Future[Way | None]:
    park, start = doing.stage.scene.park, doing.body.walker.location
    if not {start.locale, end.locale} <= park.locales.keys():
        raise PlanError(Reason.NO_WAY, doing.task.target)
    return doing.stage.finder.submit(_way, park, start, end, doing.others)


def stride(doing: Doing, wish: Wish, left_m: float = math.inf, *, minds: bool = True) -> None:
    body, park = doing.body, doing.stage.scene.park
    if minds:
        wish = giving_way(park, body.walker, wish, doing.others, left_m)
    body.move(body.walker.after(park, wish, doing.stage.elapsed_s))


def _way(park: Park, start: Location, end: Location, others: list[Walker]) -> Way | None:
    """A mark may be closer to a table than a way goes."""
    first, last = (footing_near(park, each, 1.0, BODY_RADIUS_M + 0.03) for each in (start, end))
    return find_way_among(park, first, last, others) if first and last else None


def _is_at_hand(doing: Doing, mark: Mark) -> bool:
    here = doing.body.walker
    away_m = math.dist(here.position, mark.spot.position)
    if here.locale != mark.locale or away_m > _LAST_STEPS_M:
        return False
    ends = np.array(here.position), np.array(mark.spot.position)
    return away_m < 0.4 or straight(doing.stage.scene.park, here.locale, *ends, 0.1)


def _journey(
    doing: Doing, way: Way, mark: Mark, aim: Callable[[], Mark]
) -> Waiting[tuple[Mark, bool]]:
    """Until it is nearly there, the mark has moved, or it is stuck. Gives the mark, and that."""
    body, reviewed_s = doing.body, doing.time_s
    hurries = way.length_m > _FAR_M and not doing.manners & PACES.keys()
    journey = Journey(way, speed_m_s(doing) * (PACES["jog"] if hurries else 1.0))
    while not (journey.left_m < 1.2 and _is_at_hand(doing, mark)):
        wish = journey.wish(body.walker, doing.stage.elapsed_s)
        if journey.arrived:
            yield from make_room(doing, mark.location)
            yield from glide(doing, mark.spot)
            break
        if journey.stuck:
            return aim(), True
        if doing.time_s - reviewed_s > _REVIEW_S:
            reviewed_s, moved = doing.time_s, aim()
            slack_m = max(_MOVED_M, journey.left_m / 3)
            gap_m = math.dist(moved.spot.position, mark.spot.position)
            if moved.locale != mark.locale or gap_m > slack_m:
                return moved, False
            if journey.left_m < 3.0:
                doing.stage.make_way(mark.location, body.id)
        stride(doing, wish, journey.left_m)
        yield
    if not has_room(mark.location, doing.others, _SHOULDERS_M):
        body.move(replace(body.walker, velocity=(0.0, 0.0, 0.0), turn_rad_s=0.0, pace_m_s=0.0))
    return mark, False


def _squeeze(doing: Doing, way: Way) -> Action:
    """Past whoever will not let it by, so that nobody waits for ever."""
    body = doing.body
    asked = find(doing, way.end)
    while not asked.done():
        stride(doing, Wish())
        yield
    journey, until_s = Journey(asked.result() or way, 0.6 * speed_m_s(doing)), doing.time_s + 2.5
    while doing.time_s < until_s and not journey.arrived:
        stride(doing, journey.wish(body.walker, doing.stage.elapsed_s), minds=False)
        yield
