"""What the park's life costs the director: figures with their scenarios, and rigid bodies."""

import math
import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from greenway.recording.rehearsal import Rehearsal
from greenway.venue.reading import read_venue
from network_layer import CHARACTER
from network_layer.kinds.life import is_passer_by
from network_layer.wire.moves import pack_motion
from park_director.crowd import TICK_S, Mode, Mover
from park_director.crowd.people import PERSON_M
from park_director.life import Inputs, Life
from park_director.life.shell.reckoning import Reckoning
from park_director.physics.workload import Workload
from park_world import PARK_LOCALE, Park, default_park

FIGURES, BODIES, MOVING_BODIES = 200, 100, 10
VISITORS_M_S = (2.8, 5.0, 7.0, 9.7)
SECONDS, QUICK_SECONDS = 60.0, 8.0
_SETTLE_S, _RINGS_EVERY_S = 2.0, 10.0


@dataclass(frozen=True)
class _Cost:
    figures: int
    figures_share: float
    bodies_share: float
    floor_share: float
    moves_per_s: float
    speed_m_s: float  # of those who are going somewhere, as a jam would be cheap
    moving_bodies: float


def measure(quick: bool) -> dict[str, Any]:
    park, seconds = default_park(), QUICK_SECONDS if quick else SECONDS
    one, ten = _cost(park, FIGURES, seconds), _cost(park, 10 * FIGURES, seconds)
    share, share_10x = (each.figures_share + each.bodies_share for each in (one, ten))
    return {
        "cpu_share": round(share, 4),
        "cpu_share_10x": round(share_10x, 4),
        "times_10x": round(share_10x / share, 2),
        "figures_cpu_share": round(one.figures_share, 4),
        "bodies_cpu_share": round(one.bodies_share, 4),
        "floor_cpu_share": round(one.floor_share, 4),
        "floor_cpu_share_10x": round(ten.floor_share, 4),
        "with_hub_cpu_share": round(_with_hub(seconds), 4),
        "figures": one.figures,
        "figures_10x": ten.figures,
        "moving_bodies": round(one.moving_bodies, 1),
        "moves_per_figure_s": round(one.moves_per_s / one.figures, 2),
        "mean_speed_m_s": round(one.speed_m_s, 2),
        "mean_speed_m_s_10x": round(ten.speed_m_s, 2),
    }


def _cost(park: Park, figures: int, seconds: float) -> _Cost:
    life, bodies = Life(park, figures, seed=1), Workload(park, BODIES, MOVING_BODIES)
    reckoning, people = Reckoning(life.crowd), life.crowd.people
    while life.population.is_opening or life.figures.time_s < _SETTLE_S:
        life.step(Inputs(life.figures.time_s))
    list(reckoning.news(life.figures.time_s))
    ticks, moves, spent_s = round(seconds / TICK_S), 0, np.zeros(3)
    speeds_m_s, moving = [], []
    for _ in range(ticks):
        time_s = life.figures.time_s + TICK_S
        inputs = Inputs(time_s, _visitors(park, time_s) if life.crowd.looks_round else ())
        outdoors = (people.mode != Mode.ABSENT) & (people.locale == life.crowd.locales[PARK_LOCALE])
        at, steps = people.at[outdoors], TICK_S * people.velocity[outdoors]
        starts = np.column_stack([at.imag, people.y[outdoors], at.real])
        strides = np.column_stack([steps.imag, steps.real])

        marks_s = [time.process_time()]
        life.step(inputs)
        moves += sum(bool(pack_motion(motion)) for _, motion in reckoning.news(time_s))
        marks_s.append(time.process_time())
        bodies.step(TICK_S)
        marks_s.append(time.process_time())
        park.outdoors.slide(starts, strides, PERSON_M)
        marks_s.append(time.process_time())

        spent_s += np.diff(marks_s)
        speeds_m_s.append(np.abs(people.velocity[people.mode == Mode.GOING]).mean())
        moving.append(bodies.moving)
    figures_share, bodies_share, floor_share = (spent_s / seconds).tolist()
    means = float(np.mean(speeds_m_s)), float(np.mean(moving))
    count = len(life.figures.by_id)
    return _Cost(count, figures_share, bodies_share, floor_share, moves / seconds, *means)


def _visitors(park: Park, time_s: float) -> tuple[Mover, ...]:
    """They ride the tour, and ring their bells."""
    found, loop, rang_s = [], park.loop, time_s // _RINGS_EVERY_S
    for number, speed_m_s in enumerate(VISITORS_M_S):
        along_m = number * loop.length_m / len(VISITORS_M_S) + speed_m_s * time_s
        heading_rad, position = loop.heading(along_m), park.grounded(loop.beside(along_m, -1.0))
        velocity = speed_m_s * math.sin(heading_rad), 0.0, speed_m_s * math.cos(heading_rad)
        where = PARK_LOCALE, position, heading_rad
        found.append(Mover(f"visitor {number}", *where, velocity, 0.4, 0.55, True, rang_s))
    return tuple(found)


def _with_hub(seconds: float) -> float:
    """The whole director as a venue runs it, and the hub that it talks to, in one process."""
    venue = read_venue(None)
    with Rehearsal(replace(venue, life=replace(venue.life, figures=FIGURES)), seed=1) as rehearsal:
        wall = rehearsal.station("Wall", "wall")
        rehearsal.until(
            lambda: sum(map(is_passer_by, wall.objects(CHARACTER))) >= 0.95 * FIGURES,
            "the park filled",
        )
        rehearsal.advance(_SETTLE_S)
        began_s = time.process_time()
        rehearsal.advance(seconds)
        return (time.process_time() - began_s) / seconds
