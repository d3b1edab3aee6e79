"""Making, carrying and throwing loose bodies. Once thrown, this venue's director moves them.

A value that makes no sense raises ValueError. The rest fails as a station's requests do.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from network_layer.client.hold import Hold
from network_layer.client.station import Station
from network_layer.kinds import MODEL
from network_layer.kinds.bodies import (
    BODY,
    FASTEST_M_S,
    FASTEST_RAD_S,
    FURTHEST_M,
    LOOSE_SORTS,
    PARTS,
    STILL,
    THROW,
    Body,
    BodyState,
    sort_of,
    standing,
)
from network_layer.kinds.venues import is_shared
from network_layer.world.limits import Quaternion
from network_layer.world.objects import ROOT, WorldObject
from park_world import PARK_LOCALE, Spot, Xyz

MOST_MADE = 100  # in one venue


def make_body(
    station: Station,
    sort: str,
    foot: Spot,
    locale: str = PARK_LOCALE,
    *,
    name: str = "",
    kept: bool = True,
) -> Future[str]:
    """Gives its id. If its foot is in the air, it falls."""
    if sort not in LOOSE_SORTS:
        raise ValueError(f"there is no sort of body called {sort!r}: {', '.join(LOOSE_SORTS)}")
    _vector(foot.position, FURTHEST_M, "a body's position", "m")
    made = sum(t.home == station.venue and not is_shared(t) for t in station.objects(BODY))
    if made >= MOST_MADE:
        raise ValueError(f"a venue has at most {MOST_MADE} loose bodies of its own")
    motion, _ = standing(sort, foot, locale).parts(foot.heading_rad, station.park_time())
    table = Body(sort, made).properties()
    return station.create(BODY, name or sort.capitalize(), motion, table, kept=kept)


def loosen(station: Station, prop: WorldObject) -> Future[str]:
    """Replace one of the tablet's props, of which `may_loosen`, by a body. Gives its id."""
    if not may_loosen(prop):
        raise ValueError(f"{prop.name} is not a prop that can be thrown")
    foot, sort = Spot(prop.motion.position, prop.motion.heading_rad), prop.properties["prop"]
    made = make_body(station, sort, foot, prop.motion.parent.name, name=prop.name)
    made.add_done_callback(lambda _: made.exception() or station.delete(prop.id))
    return made


def may_loosen(thing: WorldObject) -> bool:
    stands = thing.kind == MODEL and thing.motion.parent.site is None
    return stands and thing.properties.get("prop") in LOOSE_SORTS


class Carry:
    """A body in this station's hand. If `hold.failure` is set, it was refused or taken."""

    def __init__(self, station: Station, thing: WorldObject, hold: Hold) -> None:
        self.hold = hold
        self.state = BodyState.of(thing).stopped()._replace(is_lifted=True)
        self._station, self._heading_rad = station, thing.motion.heading_rad

    def move(self, centre: Sequence[float], attitude: Quaternion | None = None) -> None:
        """It passes through everything meanwhile."""
        position = _vector(centre, FURTHEST_M, "a body's position", "m")
        self.state = self.state._replace(
            position=position, attitude=attitude or self.state.attitude
        )
        self.hold.place(*self.state.parts(self._heading_rad, self._station.park_time()))

    def throw(
        self, velocity: Sequence[float] = STILL, spin_rad_s: Sequence[float] = STILL
    ) -> Future[None]:
        """With no velocity, it is dropped."""
        state, is_in_hand = _thrown(self.state, velocity, spin_rad_s), self.hold.active
        released = self.hold.release()
        return _announce(self._station, self.hold.object_id, state) if is_in_hand else released


def pick_up(station: Station, body: WorldObject) -> Carry:
    """Even in flight. It is refused while another person has it."""
    _require_loose(body)
    if (holder := body.holders.get(ROOT)) and holder.directs:
        station.seize(body.id, PARTS)
    carry = Carry(station, body, station.acquire(body.id, PARTS))
    carry.move(carry.state.position)
    return carry


def throw(
    station: Station,
    body: WorldObject,
    velocity: Sequence[float],
    spin_rad_s: Sequence[float] = STILL,
) -> Future[None]:
    """From where it is. Nothing happens while another person has it."""
    _require_loose(body)
    return _announce(station, body.id, _thrown(BodyState.of(body), velocity, spin_rad_s))


def throw_in(details: dict[str, Any]) -> tuple[str, BodyState] | None:
    """What a `THROW` event says, if it makes sense."""
    match details:
        case {"id": str(body_id), "locale": str(locale), "state": list(row)} if len(row) == 13:
            if all(type(each) in (int, float) and abs(each) <= FURTHEST_M for each in row):
                x, y, z, i, j, k, w, vx, vy, vz, sx, sy, sz = map(float, row)
                if (size := math.hypot(i, j, k, w)) > 0.5:
                    attitude = i / size, j / size, k / size, w / size
                    state = BodyState((x, y, z), attitude, (vx, vy, vz), (sx, sy, sz), locale)
                    return body_id, state.limited()
    return None


def _thrown(state: BodyState, velocity: Sequence[float], spin_rad_s: Sequence[float]) -> BodyState:
    return state._replace(
        velocity=_vector(velocity, FASTEST_M_S, "a throw's velocity", "m/s"),
        spin_rad_s=_vector(spin_rad_s, FASTEST_RAD_S, "a throw's spin", "rad/s"),
    )


def _announce(station: Station, body_id: str, state: BodyState) -> Future[None]:
    row = [*state.position, *state.attitude, *state.velocity, *state.spin_rad_s]
    return station.announce(THROW, {"id": body_id, "locale": state.locale, "state": row})


def _require_loose(thing: WorldObject) -> None:
    if sort_of(thing) not in LOOSE_SORTS:
        raise ValueError(f"{thing.name or thing.id} is not a loose body")


def _vector(values: Sequence[float], most: float, what: str, unit: str) -> Xyz:
    try:
        x, y, z = map(float, values)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{what} is three numbers, not {values!r:.60}") from None
    if not math.hypot(x, y, z) <= most:
        raise ValueError(f"{what} is at most {most:g} {unit}, not {math.hypot(x, y, z):g}")
    return x, y, z
