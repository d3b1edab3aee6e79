"""One tick of movement. No step is taken that leads into a wall, the water or another body."""

import numpy as np

from park_director.crowd.courses import Flags, Indices, Points, flat, xyz
from park_director.crowd.neighbours import Bodies, within
from park_director.crowd.people import PERSON_M, TICK_S, Mode, People
from park_world import Park

_SKIN_M = 0.04
_WATCHED_M = 0.9  # Two with more room between them cannot touch within a tick.
_TURNS_RAD_S = 2.5
_CRANK_RAD_PER_M = 1.55
_DOOR_ROWS = 4


def move(people: People, bodies: Bodies, near: tuple[Indices, Indices], park: Park) -> None:
    """`near` are the pairs that may touch, each of them both ways if both are of the crowd."""
    count = len(people.mode)
    was_at, was_y, was_rad = people.at.copy(), people.y.copy(), people.heading_rad.copy()
    bodies.at[:count], bodies.ahead[:count] = was_at, np.exp(1j * was_rad)
    bodies.at[count:] += bodies.velocity[count:] * TICK_S
    gaps_m, away = bodies.gaps(*near)
    close = gaps_m < _WATCHED_M
    one, other, gaps_m, away = near[0][close], near[1][close], gaps_m[close], away[close]

    steps = _steps(people)
    for _ in range(2):  # Each of two may use half of the room between them, and slides past.
        excess_m = -(steps[one] * away.conj()).real - np.maximum(gaps_m - _SKIN_M, -0.1) / 2
        pushed = (excess_m > 0) & (people.mode[one] != Mode.FIXED)
        np.add.at(steps, one[pushed], (excess_m * away)[pushed])
    _take(people, steps, park)

    while len(one):
        bodies.at[:count], bodies.ahead[:count] = people.at, np.exp(1j * people.heading_rad)
        now_m, _ = bodies.gaps(one, other)
        moved = (people.at != was_at) | ((people.heading_rad != was_rad) & people.rides)
        culprits = one[(now_m < 0) & (now_m < gaps_m - 1e-9) & moved[one]]
        if not len(culprits):
            break
        for now, before in ((people.at, was_at), (people.y, was_y), (people.heading_rad, was_rad)):
            now[culprits] = before[culprits]

    people.velocity, people.climb_m_s = (people.at - was_at) / TICK_S, (people.y - was_y) / TICK_S
    people.turn_rad_s = (people.heading_rad - was_rad) / TICK_S
    achieved_m_s = np.abs(people.velocity)
    people.speed_m_s = np.minimum(people.speed_m_s, achieved_m_s + 0.5)
    people.glide_s -= TICK_S
    pedals = people.rides & (people.pace_m_s > people.speed_m_s - 0.4)
    people.crank_rad_s = np.where(pedals, _CRANK_RAD_PER_M * achieved_m_s, 0.0)
    people.crank_rad += people.crank_rad_s * TICK_S
    _go_through_doors(people, park)


def _steps(people: People) -> Points:
    """Turns everyone, and gives the step that each would take."""
    mode, rides = people.mode, people.rides
    going, gliding = mode == Mode.GOING, mode == Mode.GLIDING
    people.shuffle_s -= TICK_S
    shuffles = going & (people.shuffle_s > 0)
    change_m_s = np.where(going & ~shuffles, people.pace_m_s, 0.0) - people.speed_m_s
    most_m_s = TICK_S * np.where(change_m_s > 0, np.where(rides & ~people.is_bold, 1.4, 2.4), 4.0)
    people.speed_m_s = np.where(
        mode < Mode.GLIDING, people.speed_m_s + within(change_m_s, most_m_s), 0.0
    )

    off_rad = (people.facing_rad - people.heading_rad + np.pi) % (2 * np.pi) - np.pi
    turns_rad = within(off_rad * (np.abs(off_rad) > 1e-6), _TURNS_RAD_S * TICK_S)
    turns_rad = np.where(going, people.steer_rad_s * TICK_S, turns_rad * (mode != Mode.ABSENT))
    steps = people.speed_m_s * np.exp(1j * (people.heading_rad + turns_rad / 2))
    steps += people.sidestep * (mode < Mode.GLIDING) + people.shuffle * shuffles
    people.heading_rad = people.heading_rad + turns_rad
    to_goal = (people.goal - people.at) / np.maximum(people.glide_s, TICK_S)
    too_fast = np.maximum(np.abs(to_goal) / 8.0, 1.0)
    return np.asarray(TICK_S * np.where(gliding, to_goal / too_fast, steps * (mode != Mode.ABSENT)))


def _take(people: People, steps: Points, park: Park) -> None:
    gliding = people.those(Mode.GLIDING)
    people.at[gliding] += steps[gliding]
    share = TICK_S / np.maximum(people.glide_s[gliding], TICK_S)
    people.y[gliding] += share * (people.goal_y[gliding] - people.y[gliding])
    afoot: Flags = (steps != 0) & (people.mode < Mode.GLIDING)
    locales = list(park.locales.values())
    for locale in np.unique(people.locale[afoot]).tolist():
        rows = np.flatnonzero(afoot & (people.locale == locale))
        moves = np.column_stack([steps[rows].imag, steps[rows].real])
        ends = locales[locale].slide(xyz(people.at[rows], people.y[rows]), moves, PERSON_M)
        people.at[rows], people.y[rows] = ends[:, 2] + 1j * ends[:, 0], ends[:, 1]


def _go_through_doors(people: People, park: Park) -> None:
    at_doors = (people.leg_last < people.last) & (people.leg_last - people.row <= _DOOR_ROWS)
    for figure in np.flatnonzero(at_doors & (people.mode == Mode.GOING)).tolist():
        names, y = list(park.locales), people.y[figure]
        after = xyz(people.at[figure], y)
        doors = park.locales[names[people.locale[figure]]].doors_near(after, 1.0)
        if not (door := next((d for d in doors if d.spot.inward(after)[2] < 0), None)):
            continue
        beyond, locale = door.through(after), names.index(door.to)
        there = (people.locale == locale) & (people.mode != Mode.ABSENT)
        room_m = np.abs(people.at - flat(beyond)) - people.radius_m - people.half_length_m
        if (there & (room_m < people.radius_m[figure] + people.half_length_m[figure])).any():
            people.velocity[figure] = 0
            continue
        people.at[figure], people.y[figure], people.locale[figure] = flat(beyond), beyond[1], locale
        people.heading_rad[figure] += door.turn_rad
        people.velocity[figure] *= np.exp(1j * door.turn_rad)
        people.begin_leg(figure, people.leg_last[figure] + 1)
