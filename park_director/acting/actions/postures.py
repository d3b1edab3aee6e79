"""Sitting, lying, getting up and climbing."""

import math
from dataclasses import replace

from avatars_hanim.acting import (
    LODGE_LADDER_TOP,
    Actor,
    Edge,
    bed_edge,
    contact_s,
    mark_at,
    root_at,
    seat_edge,
)
from avatars_hanim.planning.situation import Thing
from network_layer.kinds.acting import Step
from park_director.acting.actions.marks import best_mark
from park_director.acting.actions.walking import Mark, make_room, rise, walk_to
from park_director.acting.body import Cue
from park_director.acting.doing import Action, Doing, Waiting
from park_director.acting.reasons import PlanError, Reason
from park_world import Spot, Xyz
from park_world.plans.places import lodge
from park_world.routes import Location

_DEPTHS_M = {"armchair": lodge.ARMCHAIR_M[1]}
_SIDEWAYS_COST_M = 10.0
_TO_TOP_RUNG = Spot((0.0, 0.0, lodge.PARTITION_M - 0.5 - LODGE_LADDER_TOP.position[2]), 0.0)
_LADDER_PATIENCE_S = 60.0


def edge_of(actor: Actor, seat: Thing, near: Xyz) -> Edge:
    if seat.beyond:  # a bed
        return bed_edge(actor, seat.beyond, lodge.BED_M, seat.height_m, near)
    return seat_edge(seat.spot, seat.height_m, _DEPTHS_M.get(seat.sort, lodge.SEAT_M))


def sittings(actor: Actor, seat: Thing, starts_s: float) -> list[tuple[Step, Spot]]:
    """The ways on to a seat, each with its mark: from the front, and then from either side."""
    edge = edge_of(actor, seat, seat.spot.position)
    step = Step("sit", starts_s, point=edge.point, target=seat.id, amount=seat.height_m)
    steps = [replace(step, side=side) for side in (("",) if seat.beyond else ("", "l", "r"))]
    return [(each, mark_at(actor, each, edge.heading_rad)) for each in steps]


def sit(doing: Doing) -> Action:
    body, target = doing.body, doing.task.target
    _check_legs(doing)
    if (sitting := body.lasting("sit")) and sitting.step.target == target:
        yield from rise(doing, to_feet=False)
        return
    step, mark = yield from _go_to_seat(doing, doing.thing(target))
    yield from _take_posture(doing, Cue(replace(step, starts_s=doing.step("sit").starts_s), mark))


def _go_to_seat(doing: Doing, seat: Thing) -> Waiting[tuple[Step, Spot]]:
    ways = sittings(doing.body.actor, seat, 0.0)

    def aim() -> Mark:
        if set(doing.stage.scene.sitters(seat.id)) - {doing.body.id}:
            raise PlanError(Reason.TAKEN, seat.id)
        costs_m = [_SIDEWAYS_COST_M * bool(step.side) for step, _ in ways]
        spots = [spot for _, spot in ways]
        return best_mark(doing, seat.locale, spots, costs_m) or Mark(seat.locale, spots[0])

    yield from walk_to(doing, aim, seat.id)
    aim()
    return min(ways, key=lambda way: math.dist(way[1].xz, doing.body.spot.xz))


def lie_down(doing: Doing) -> Action:
    body = doing.body
    if body.lasting("lie_down"):
        return
    yield from sit(doing)
    if (sitting := body.lasting("sit")) is None:
        raise PlanError(Reason.STEERED)
    seat = doing.stage.scene.thing(sitting.step.target)
    pillow = edge_of(body.actor, seat, seat.spot.position).pillow if seat else ""
    step = doing.step("lie_down", point=sitting.step.point, amount=sitting.step.amount, side=pillow)
    yield from _take_posture(doing, Cue(step))


def _take_posture(doing: Doing, cue: Cue) -> Action:
    doing.begin(cue)
    while doing.time_s < contact_s(cue.step) or doing.body.tracked:
        yield
    doing.keep(cue)


def stand(doing: Doing) -> Action:
    if doing.body.lasting("sit") or doing.body.tracked or doing.body.slackness:
        yield from rise(doing)


def climb(doing: Doing) -> Action:
    """One at a time. The next waits where it is, so the two do not meet at either end."""
    body, ladder = doing.body, doing.thing(doing.task.target)
    _check_legs(doing)
    yield from rise(doing)
    if ladder.beyond is None:
        raise PlanError(Reason.NO_WAY, ladder.id)
    top, rise_m = ladder.beyond.carry(_TO_TOP_RUNG), ladder.height_m
    is_up = body.walker.locale == ladder.locale and (
        body.spot.position[1] > top.position[1] - rise_m / 2
    )
    if ("up" if is_up else "down") in doing.manners:
        return
    until_s = doing.time_s + _LADDER_PATIENCE_S
    while not (is_ours := doing.stage.bookings.book(ladder.id, body.id)):
        if doing.time_s > until_s:
            raise PlanError(Reason.TAKEN, ladder.id)
        yield from doing.pause(0.01 if is_ours is None else 0.5)
    step = doing.step("climb", point=top.position, amount=-rise_m if is_up else rise_m)
    mark = mark_at(body.actor, step, top.heading_rad)
    yield from walk_to(doing, lambda: Mark(ladder.locale, mark), ladder.id)
    end = root_at(body.actor, step, mark, math.inf)
    yield from make_room(doing, Location(ladder.locale, end.position))
    yield from doing.play(Cue(doing.step("climb", point=step.point, amount=step.amount), mark))


def _check_legs(doing: Doing) -> None:
    if not doing.body.actor.stands:
        raise PlanError(Reason.UNFIT)
