"""Each figure's lane, speed and turn. It sees the others as they lie along its own course."""

from dataclasses import dataclass

import numpy as np

from character_data.rotations import Floats
from park_director.crowd.courses import LANES_M, Flags, Indices, Points
from park_director.crowd.neighbours import Bodies, within
from park_director.crowd.people import NOBODY, STEERS_EVERY, TICK_S, Mode, People

STEER_S = STEERS_EVERY * TICK_S
NEAR_M, _FAR_M, _MOVERS_M = 7.0, 22.0, 45.0  # how far walkers look, the quick, and all for movers
_QUICK_M_S = 2.0
_HORIZON_S, _FOLLOWS_S = 3.5, 0.7
_ELBOW_M, _PASSING_M, _WIDE_BERTH_M = 0.15, 0.3, 0.55
_CREEP_M_S = 0.55
_BLOCKED, _CHANGING, _OFF_PATH = 9.0, 0.45, 1.2  # what each costs, against a metre out of lane
_WARY_S, _DODGES_S, _DODGE_M_S = 1.5, 1.5, 2.6
_SEARCHED, _SURVEYED = np.arange(7), np.linspace(0.0, 1.0, 6)


@dataclass
class _Frames:
    """Those who are going, and where each is from its course's nearest row."""

    figures: Indices
    number: Indices  # in `figures`, of any figure
    offset: Points


def steer(people: People, bodies: Bodies, near: tuple[Indices, Indices]) -> None:
    """`near` are the crowd's pairs with anybody within `NEAR_M`."""
    going, capacity = people.those(Mode.GOING), len(people.mode)
    frames = _Frames(going, np.zeros(capacity, int), _advance(people, going))
    frames.number[going] = np.arange(len(going))
    everyone, movers = (
        np.flatnonzero(bodies.present[:capacity]),
        np.arange(capacity, len(bodies.at)),
    )
    is_quick = (people.mode == Mode.GOING) & (people.wish_m_s > _QUICK_M_S)
    slow = ((people.mode == Mode.GOING) & ~is_quick)[near[0]] & (near[1] < capacity)
    with_movers = bodies.pairs(everyone, movers, _MOVERS_M)
    heeds = ((people.mode == Mode.GOING) & ~people.is_bold)[with_movers[0]]
    far = bodies.pairs(np.flatnonzero(is_quick), everyone, _FAR_M)
    one, other = (
        np.concatenate([near[side][slow], far[side], with_movers[side][heeds]]) for side in (0, 1)
    )
    order = np.argsort(one, kind="stable")
    _dodge(people, bodies, *with_movers)
    wish_m_s = _wishes_m_s(people, frames)
    _choose(people, bodies, frames, wish_m_s, one[order], other[order])
    _aim(people, frames)


def _advance(people: People, going: Indices) -> Points:
    """Of two rows that are as near, the later counts: so a course may double back."""
    pool, at = people.pool, people.at[going]
    most = np.minimum(people.leg_last[going], people.end[going])[:, None]
    rows = np.minimum(people.row[going, None] + _SEARCHED, most)
    misses = np.abs(pool["at"][rows] - at[:, None]) ** 2 - 0.25 * _SEARCHED
    people.row[going] = row = rows[np.arange(len(going)), misses.argmin(axis=1)]
    return np.asarray((at - pool["at"][row]) * pool["ahead"][row].conj())


def _wishes_m_s(people: People, frames: _Frames) -> Floats:
    """Companions keep up with their leader, who waits for them."""
    going = frames.figures
    wish_m_s, left_m = (
        people.wish_m_s[going],
        people.end[going] - people.row[going] - frames.offset.real,
    )
    leaders = people.leader[going]
    follows = np.flatnonzero((leaders != NOBODY) & (people.mode[leaders] == Mode.GOING))
    leads = frames.number[leaders[follows]]
    lag_m = left_m[follows] - left_m[leads] - people.behind_m[going[follows]]
    lag_m -= within(lag_m, 0.15)
    wish_m_s[follows] = wish_m_s[leads] * (1 + within(0.4 * lag_m, 0.45))
    wish_m_s[leads[lag_m > 3.0]] *= 0.6
    braking_m_s = np.sqrt(2 * 0.9 * np.maximum(left_m, 0.2))
    return np.where(people.stops[going], np.minimum(wish_m_s, braking_m_s), wish_m_s)


def _choose(
    people: People, bodies: Bodies, frames: _Frames, wish_m_s: Floats, one: Indices, other: Indices
) -> None:
    pool, going, mine = people.pool, frames.figures, frames.number[one]
    there, along = _along_course(people, one, bodies.at[other])
    ahead_m, left_m = there.real - frames.offset.real[mine], there.imag
    velocity, lying = bodies.velocity[other] * along.conj(), bodies.ahead[other] * along.conj()
    onward_m_s, drift_m_s, aside_m = velocity.real, velocity.imag, frames.offset.imag[mine]
    is_mover = other >= len(people.mode)
    party = np.where(people.leader == NOBODY, np.arange(len(people.mode)), people.leader)
    together = ~is_mover & (party[one] == party[np.where(is_mover, one, other)])

    radii_m = bodies.radius_m[one] + bodies.radius_m[other]
    width_m = radii_m + bodies.half_length_m[other] * np.abs(lying.imag)
    length_m = (
        radii_m + bodies.half_length_m[one] + bodies.half_length_m[other] * np.abs(lying.real)
    )
    gap_m, is_ahead = np.abs(ahead_m) - length_m, ahead_m > 0
    closing_m_s = (wish_m_s[mine] - onward_m_s) * np.where(is_ahead, 1, -1)
    meet_s = np.maximum(gap_m - 0.3, 0.0) / np.maximum(closing_m_s, 1e-3)
    then_m = left_m + drift_m_s * np.minimum(meet_s, np.where(np.abs(lying.imag) > 0.6, 2.0, 0.6))

    # Lanes.
    fast = np.abs(closing_m_s) > _QUICK_M_S
    berth_m = np.where(fast, np.where(is_mover, _WIDE_BERTH_M, _PASSING_M), _ELBOW_M) * ~together
    # It is for those behind to get past, so they only keep a figure from pulling out.
    overtaken = ~is_ahead & (gap_m > 0) & ~(is_mover & ~people.rides[one])
    followed = overtaken & (np.abs(then_m - aside_m) < width_m)
    rows = np.flatnonzero((meet_s < _HORIZON_S) & ~followed & (np.abs(then_m) < 5.0))
    urgency = (1 - meet_s / _HORIZON_S) * np.clip(
        closing_m_s / np.maximum(wish_m_s[mine], 1), 0.3, 2
    )
    lanes_m = LANES_M - then_m[rows, None]
    in_way = np.clip((width_m + berth_m)[rows, None] - np.abs(lanes_m) + 0.1, 0.0, 0.3) / 0.3
    # Two who meet both go right, and nobody crosses someone who is beside them or about to be.
    side = np.sign(aside_m - then_m)
    head_on = is_ahead & (onward_m_s < -0.4)
    side = np.where(head_on & (aside_m - then_m < 0.5), -1.0, side)
    bars = head_on | ((meet_s < 0.8) & (np.abs(aside_m - then_m) > 0.7 * width_m))
    in_way = np.maximum(in_way, bars[rows, None] & (lanes_m * side[rows, None] < 0))
    # Whoever overtakes does it on the left, if there is room.
    in_way = np.maximum(
        in_way, 0.25 * ((is_ahead & (onward_m_s > 0.4) & ~together)[rows, None] & (lanes_m < 0))
    )
    costs = np.zeros((len(going), len(LANES_M)))
    if len(rows):
        starts = np.flatnonzero(np.diff(mine[rows], prepend=-1))
        costs[mine[rows][starts]] = _BLOCKED * np.add.reduceat(in_way * urgency[rows, None], starts)

    coming = is_mover & fast & (meet_s < _HORIZON_S) & (np.abs(left_m - aside_m) < 2.0)
    people.wary_s -= STEER_S
    alarmed = one[coming & (np.abs(velocity) > _QUICK_M_S) & (left_m > aside_m - 0.5)]
    people.wary_s[alarmed] = np.maximum(people.wary_s[alarmed], _WARY_S)
    reach = (_SURVEYED * (2.5 + people.speed_m_s[going, None])).round().astype(int)
    soon = np.minimum(people.row[going, None] + reach, people.leg_last[going, None])
    right_m, most_m = pool["right_m"][soon].max(axis=1), pool["left_m"][soon].min(axis=1)
    half_m = pool["half_m"][soon[:, 2]]
    from_edge_m = people.from_edge_m[going]
    from_edge_m = np.where(people.wary_s[going] > 0, 0.55 * from_edge_m - 0.3, from_edge_m)
    liked_m = np.where(people.rides[going], -half_m * (1 - from_edge_m / 2.5), from_edge_m - half_m)
    liked_m = np.clip(np.minimum(liked_m, 0.3 * half_m), right_m, most_m)
    costs += np.abs(LANES_M - liked_m[:, None]) + _CHANGING * np.abs(
        LANES_M - people.lane_m[going, None]
    )
    costs += _OFF_PATH * np.maximum(np.abs(LANES_M) - np.maximum(half_m, 2.0)[:, None], 0.0)
    costs += 100.0 * ((right_m[:, None] - 0.1 > LANES_M) | (most_m[:, None] + 0.1 < LANES_M))
    best_m = LANES_M[costs.argmin(axis=1)]
    best_m = np.where(np.abs(best_m - liked_m) < 0.2, liked_m, best_m)
    people.lane_m[going] = np.clip(best_m, right_m, most_m)

    # Speeds: that from which it can fall in behind whoever is in its way when they meet.
    my_then_m = aside_m + within(people.lane_m[one] - aside_m, 0.6 * np.minimum(meet_s, _HORIZON_S))
    blocks = is_ahead & (np.abs(then_m - my_then_m) < width_m + 0.05) & (ahead_m > length_m / 2)
    room_m = np.maximum(gap_m - 0.25 - 0.25 * people.rides[one], 0.0)
    safe_m_s = np.maximum(onward_m_s, 0) + np.minimum(room_m / _FOLLOWS_S, np.sqrt(4.0 * room_m))
    pace_m_s = wish_m_s.copy()
    np.minimum.at(pace_m_s, mine[blocks], np.maximum(safe_m_s[blocks], _CREEP_M_S))
    bend_rad = np.abs(np.angle(pool["ahead"][soon[:, -1]] * pool["ahead"][soon[:, 0]].conj()))
    people.pace_m_s[going] = np.minimum(pace_m_s, 1.5 + 2.2 / (bend_rad + 1e-3))


def _along_course(people: People, figures: Indices, points: Points) -> tuple[Points, Points]:
    """Each point as metres on from the figure's row and to the left, and the direction there."""
    pool, row = people.pool, people.row[figures]
    least, most = people.leg_first[figures], people.leg_last[figures]
    offset = (points - pool["at"][row]) * pool["ahead"][row].conj()
    nearest, turned = row, offset
    for _ in range(2):
        nearest = np.minimum(np.maximum(nearest + turned.real.round().astype(int), least), most)
        turned = (points - pool["at"][nearest]) * pool["ahead"][nearest].conj()
    # Round a corner, a course says little about who is close by.
    close: Flags = np.abs(points - people.at[figures]) < 2.0
    there = np.where(close, offset, turned + (nearest - row))
    return there, pool["ahead"][np.where(close, row, nearest)]


def _aim(people: People, frames: _Frames) -> None:
    """Pure pursuit of a point in the lane, which gives arcs that dead reckoning can follow."""
    pool, going = people.pool, frames.figures
    speed_m_s, rides = people.speed_m_s[going], people.rides[going]
    look_m = np.where(rides, 0.9 + 0.9 * speed_m_s, 0.5 + 1.4 * speed_m_s.clip(max=2.2))
    most = np.minimum(people.leg_last[going], people.end[going])
    along = np.clip(people.row[going] + frames.offset.real + look_m, people.row[going], most)
    row = along.astype(int)
    share, following = along - row, np.minimum(row + 1, most)
    at, ahead = (
        (1 - share) * pool[name][row] + share * pool[name][following] for name in ("at", "ahead")
    )
    to_carrot = at + 1j * ahead * people.lane_m[going] - people.at[going]
    off_rad = np.angle(to_carrot * np.exp(-1j * people.heading_rad[going]))
    gain = np.clip(2 * speed_m_s / np.maximum(np.abs(to_carrot), 0.5), 1.2, 3.5)
    gain = np.maximum(gain, np.minimum(3.5 * np.abs(off_rad), 3.5))
    people.steer_rad_s[going] = within(gain * off_rad, np.where(rides, 1.7, 3.2))
    slowing = np.clip(np.cos(off_rad) + 0.1, 0.0, 1.0) ** 2
    people.pace_m_s[going] = np.maximum(
        people.pace_m_s[going] * slowing, 0.4 * (rides & (people.wish_m_s[going] > 0))
    )


def _dodge(people: People, bodies: Bodies, one: Indices, other: Indices) -> None:
    """Whoever is on foot and about to be run down jumps aside, lanes or no lanes."""
    people.sidestep[:] = 0
    mode, speed_m_s = people.mode[one], np.abs(bodies.velocity[other])
    able = ((mode == Mode.GOING) | (mode == Mode.STANDING)) & ~people.rides[one] & (speed_m_s > 0.7)
    one, other = one[able], other[able]
    closing = bodies.velocity[other] - people.speed_m_s[one] * bodies.ahead[one] + 1e-6
    towards = closing / np.abs(closing)
    offset = (bodies.at[one] - bodies.at[other]) * towards.conj()
    meet_s = (offset.real - bodies.half_length_m[other]) / np.abs(closing)
    short_m = bodies.radius_m[one] + bodies.radius_m[other] + 0.4 - np.abs(offset.imag)
    hit = (offset.real > 0) & (meet_s < _DODGES_S) & (short_m > 0)
    side = np.where(offset.imag < 0, -1, 1)
    # From straight behind or ahead, it goes the way that its lane lies.
    to_lane = (1j * np.sign(people.lane_m[one]) * bodies.ahead[one] * towards.conj()).imag
    side = np.where((np.abs(offset.imag) < 0.2) & (to_lane != 0), np.sign(to_lane), side)
    dodge_m_s = np.minimum(short_m / np.maximum(meet_s - 0.3, STEER_S), _DODGE_M_S)
    people.sidestep[one[hit]] = (1j * side * towards * dodge_m_s)[hit]
