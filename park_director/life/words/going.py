"""Going somewhere, and sitting down there."""

import math
from functools import partial

from park_director.crowd.grounds import FORECOURT
from park_director.crowd.seats import BENCH, CAFE
from park_director.life.cast import JOGGER, RUNNER
from park_director.life.errands import USUAL_M_S, Errand
from park_director.life.population import TOUR_HOLDS
from park_director.life.words.cues import figure_of, footing_at, life_of, possible_m_s, task_of
from park_director.scenarios import CannotError, Cue, Location, Registry, Task
from park_world.things import heading_to

_GAITS_M_S = {"stroll": 0.95, "jog": USUAL_M_S[JOGGER], "run": USUAL_M_S[RUNNER]}
_LONGEST_M = 5000.0
_BENCH_WITHIN_M = 60.0
_WORTH_GOING_M = 4.0


def register(registry: Registry) -> None:
    for gait in ("go", "walk", "stroll", "jog", "run", "ride"):
        registry.verb(
            f"{gait} to {{spot}} [at {{speed}}]",
            partial(_go_to, gait),
            "By the paths, or straight there if it is near.",
        )
    registry.verb(
        "(go|walk|run|ride) to {spot} in {duration}",
        _go_in_time,
        "So as to be there just then. It gives way to no visitor.",
    )
    registry.verb(
        "follow tour for {distance} [at {speed}]",
        partial(_roam, True),
        "The way that it is facing. From elsewhere, it makes for the tour.",
    )
    registry.verb(
        "roam for {distance} [at {speed}]", partial(_roam, False), "Along any of the paths."
    )
    registry.verb(
        "look round [{place}]",
        _look_round,
        "Stroll to a spot of that place, or of its favourite, and face the sights.",
    )
    registry.verb("sit at cafe", partial(_sit, CAFE), "At a free table, with its party.")
    registry.verb(
        "sit on a bench", partial(_sit, BENCH), f"A free one within {_BENCH_WITHIN_M:g} m."
    )
    registry.verb(
        "(stand|get) up",
        lambda cue: task_of(cue, life_of(cue).errands.rise(figure_of(cue))),
        "From a seat. Going anywhere does it too.",
    )
    registry.verb("stop", lambda cue: life_of(cue).errands.cancel(figure_of(cue)), "Where it is.")
    registry.condition(
        "{who} (is|am|are) sitting",
        lambda cue, who: life_of(cue).errands.is_sitting(figure_of(cue, who)),
        "On a chair or a bench.",
    )
    registry.condition(
        "{who} (is|am|are) on wheels",
        lambda cue, who: bool(figure_of(cue, who).person.look.vehicle),
        "On any vehicle.",
    )


def _speed_m_s(cue: Cue, gait: str, speed: float | None) -> float | None:
    figure = figure_of(cue)
    if speed is None and gait in _GAITS_M_S:
        speed = _GAITS_M_S[gait] * figure.person.briskness
    return None if speed is None else possible_m_s(figure, speed)


def _go_to(gait: str, cue: Cue, spot: Location, speed: float | None = None) -> Task:
    life, figure, goal = life_of(cue), figure_of(cue), footing_at(cue, spot)
    plan = partial(life.crowd.planner.to_point, figure.number, goal)
    return task_of(cue, life.errands.go(figure, plan, _speed_m_s(cue, gait, speed)))


def _go_in_time(cue: Cue, spot: Location, duration: float) -> Task:
    life, figure, goal = life_of(cue), figure_of(cue), footing_at(cue, spot)
    people, number, due_s = life.crowd.people, figure.number, life.figures.time_s + duration

    def errand() -> Errand:
        yield from life.errands.rise(figure)
        if (course := life.crowd.planner.to_point(number, goal)) is None:
            raise CannotError("there is no way there")
        life.errands.send(figure, course, 1.0)
        while not people.has_told[number]:
            left_m = abs(
                people.pool["at"][
                    people.row[number] + 1 * (people.row[number] < people.end[number])
                ]
                - people.at[number]
            ) + max(people.end[number] - people.row[number] - 1, 0)
            left_s = max(due_s - life.figures.time_s - 0.6, 0.3)  # It brakes at the end.
            people.wish_m_s[number], people.is_bold[number] = (
                possible_m_s(figure, left_m / left_s),
                True,
            )
            yield 0.2
        if people.was_blocked[number]:
            raise CannotError("the way is blocked")

    return task_of(cue, errand())


def _roam(tour: bool, cue: Cue, distance: float, speed: float | None = None) -> Task:
    life, figure = life_of(cue), figure_of(cue)
    tour &= figure.number < TOUR_HOLDS or figure.is_extra
    plan = partial(
        life.crowd.planner.roam, figure.number, min(distance, _LONGEST_M), cue.random, tour=tour
    )
    return task_of(cue, life.errands.go(figure, plan, _speed_m_s(cue, "go", speed), stops=False))


def _look_round(cue: Cue, place: str = "") -> Task:
    life, figure = life_of(cue), figure_of(cue)
    crowd, errands, network = life.crowd, life.errands, life.crowd.network
    if not place and figure.number >= TOUR_HOLDS and not figure.is_extra:
        return _roam(False, cue, 100.0)
    ground = place or life.population.home_of(figure.person) or ""
    if ground not in network.spots:
        raise CannotError(f'there is nowhere to look round at "{ground}"')
    here = crowd.planner.location(figure.number)
    spots = sorted(network.spots[ground], key=lambda n: -math.dist(network.nodes[n].xz, here.xz))
    further = [n for n in spots if math.dist(network.nodes[n].xz, here.xz) > _WORTH_GOING_M]
    tried = cue.random.sample(further, min(3, len(further))) or spots[:1]
    node = next((n for n in tried if crowd.has_room(network.nodes[n], 1.0)), tried[0])
    goal, sight = network.nodes[node], life.park.places[ground.removesuffix(FORECOURT)]
    is_there = goal.locale == here.locale and math.dist(goal.xz, here.xz) < 40.0
    target = sight.viewpoint.target[::2] if sight.locale == goal.locale else sight.site.spot.xz
    facing_rad = heading_to(goal.xz, target) + cue.random.uniform(-1.3, 1.3)

    def errand() -> Errand:
        plan = partial(crowd.planner.to_any, figure.number, node.__eq__)
        yield from errands.go(
            figure,
            plan,
            _speed_m_s(
                cue, "stroll" if is_there and not figure.person.look.vehicle else "go", None
            ),
        )
        crowd.halt(figure.number, facing_rad)

    return task_of(cue, errand())


def _sit(sort: str, cue: Cue) -> Task | None:
    life, figure = life_of(cue), figure_of(cue)
    errands, here = life.errands, life.crowd.planner.location(figure.number)
    if figure.person.look.vehicle:
        raise CannotError("it is on wheels")
    if errands.is_settled(figure) and errands.booked[figure.number].sort == sort:
        return None
    taken = {seat.table for seat in errands.booked.values()}
    free = [
        each
        for each in life.crowd.network.seats
        if each[0].sort == sort and each[0].table not in taken
    ]
    if sort == BENCH:
        free = [each for each in free if math.dist(each[0].spot.xz, here.xz) < _BENCH_WITHIN_M]
    if not free or (figure.number >= TOUR_HOLDS and not figure.is_extra):
        raise CannotError("there is no free seat")
    seat, node = cue.random.choice(free[:10])
    task = task_of(cue, errands.sit(figure, seat, node))
    for each in errands.party(figure):
        errands.share_table(each, seat)
    return task
