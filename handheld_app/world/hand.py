"""Carries and throws loose bodies. Once one has left the hand, the director moves it."""

import math

from handheld_app import wording
from handheld_app.library.errands import Errands
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from handheld_app.world.lease import keeper
from network_layer import Furnishings, Station, WorldObject
from network_layer.client import bodies
from network_layer.kinds.bodies import FURTHEST_M, SORTS, STILL, BodyState, sort_of
from park_world import PARK_LOCALE, Xyz, Xz
from park_world.rolling import GRAVITY_M_S2
from park_world.routes import Location, footing_near

FURTHEST_THROW_M = 40.0
_CARRIED_M = 1.0  # over the ground
_TUMBLE_RAD_S = 4.0
_SET_DOWN_WITHIN_M = 6.0


class Hand:
    def __init__(self, station: Station, furnishings: Furnishings, notices: Notices) -> None:
        self._station, self._furnishings, self._notices = station, furnishings, notices
        self._errands = Errands(station, notices)
        self._carry: bodies.Carry | None = None
        self._centre_m = 0.0
        self._taken_from: Xyz = STILL

    @property
    def carrying(self) -> bool:
        return self._carry is not None

    def state_of(self, body_id: str) -> BodyState | None:
        """While it is in this hand."""
        carry = self._carry
        return carry.state if carry and carry.hold.object_id == body_id else None

    def pick_up(self, thing: WorldObject) -> bool:
        self.drop()
        if self._may_touch(thing) and (sort := sort_of(thing)):
            self._carry, self._centre_m = bodies.pick_up(self._station, thing), SORTS[sort].centre_m
            self._taken_from = self._carry.state.position
            self.move(self._taken_from[::2])
        return self.carrying

    def move(self, xz: Xz) -> None:
        if carry := self._carry:
            x, y, z = self._ground(carry.state, xz)
            if math.dist(xz, self._taken_from[::2]) < FURTHEST_M / 4:
                carry.move((x, y + self._centre_m + _CARRIED_M, z))

    def drop(self, towards: Xz | None = None) -> None:
        """Or throw it, to come down at that spot. It is never let go inside a wall."""
        carry, self._carry = self._carry, None
        if carry is None or carry.hold.over:
            return
        state = carry.state
        near = Location(state.locale, self._ground(state, state.position[::2]))
        if spot := footing_near(self._furnishings.park, near, _SET_DOWN_WITHIN_M, 0.0):
            x, y, z = spot.position
            carry.move((x, y + self._centre_m + _CARRIED_M, z))
        else:
            carry.move(self._taken_from)
        flight = self._flight(carry.state, towards, self._centre_m) if towards else (STILL, STILL)
        self._errands.run(carry.throw(*flight))

    def throw(self, thing: WorldObject, towards: Xz) -> None:
        """From where it lies."""
        if self._may_touch(thing) and (sort := sort_of(thing)):
            flight = self._flight(BodyState.of(thing), towards, SORTS[sort].centre_m)
            self._errands.run(bodies.throw(self._station, thing, *flight))

    def step(self) -> None:
        self._errands.step()
        if (carry := self._carry) and carry.hold.over:
            self._carry = None
            if carry.hold.failure:
                self._notices.say(wording.refused(str(carry.hold.failure)), icon="warning")

    def _may_touch(self, thing: WorldObject) -> bool:
        if holder := keeper(self._station, thing):
            name, what = wording.plain(holder.name), wording.plain(thing.name)
            self._notices.say(tr("{name} is moving {thing}.", name=name, thing=what), holder.colour)
        is_in_park = thing.motion.parent.name in self._furnishings.bare.locales
        return self._station.online and is_in_park and not holder

    def _ground(self, state: BodyState, xz: Xz) -> Xyz:
        """Indoors, that of the storey that the body is on."""
        park = self._furnishings.park
        if state.locale == PARK_LOCALE:
            return park.grounded(xz, PARK_LOCALE)
        over = xz[0], state.position[1], xz[1]
        return xz[0], float(park.locales[state.locale].ground_m(over)), xz[1]

    def _flight(self, state: BodyState, towards: Xz, centre_m: float) -> tuple[Xyz, Xyz]:
        """The velocity and the spin. On the level, it leaves at 45 degrees."""
        x, y, z = state.position
        goal_x, goal_y, goal_z = self._ground(state, within_reach((x, z), towards))
        far_m, rise_m = math.hypot(goal_x - x, goal_z - z), goal_y + centre_m - y
        flight_s = max(math.sqrt(2 * math.hypot(far_m, rise_m) / GRAVITY_M_S2), 0.3)
        up_m_s = min(rise_m / flight_s + GRAVITY_M_S2 * flight_s / 2, 24.0)
        spin = _TUMBLE_RAD_S / max(far_m, 1.0)
        velocity = (goal_x - x) / flight_s, max(up_m_s, -24.0), (goal_z - z) / flight_s
        return velocity, (spin * (goal_z - z), 0.0, -spin * (goal_x - x))


def within_reach(start: Xz, goal: Xz) -> Xz:
    share = FURTHEST_THROW_M / max(math.dist(start, goal), FURTHEST_THROW_M)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])
