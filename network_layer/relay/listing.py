"""What a venue says of itself, and the objects through which stations see what the others say."""

import math
from collections.abc import Iterable
from dataclasses import replace

from network_layer.hub.authority import Authority
from network_layer.hub.store import Store
from network_layer.kinds.show import CLOSED, SHOW_ID, Show
from network_layer.kinds.venues import (
    NOWHERE,
    PARTNER,
    Crowd,
    Partner,
    most_crowds,
    partner_id,
)
from network_layer.relay.bus import Membership
from network_layer.relay.messages import Beacon
from network_layer.relay.names import home_of
from network_layer.relay.roll import Roll
from network_layer.relay.sharing.cells import visitors
from network_layer.relay.talking import Talking
from network_layer.world.objects import WorldObject
from network_layer.world.places import Place, place_of

_OWNER = "@hub"  # so that no station may change these objects
_CROWD_M = 50.0
_ROUNDED_M = 4.0


class Listing:
    def __init__(
        self,
        authority: Authority,
        roll: Roll,
        talking: Talking,
        membership: Membership,
        store: Store,
    ) -> None:
        self.leader, self.problem, self._talking = membership.name, "", talking
        self._authority, self._world, self._roll = authority, authority.world, roll
        self._membership, self._home, self._park = membership, store.venue, store.park.hash
        self._was_closed = False

    @property
    def directs(self) -> bool:
        """A hall that has closed hands the shared life over."""
        sessions = self._world.audience.sessions.values()
        return not self.is_closed and any(each.role.name == "director" for each in sessions)

    @property
    def is_closed(self) -> bool:
        return Show.given(self._world.own.get(SHOW_ID)).hours == CLOSED

    def note_opening(self) -> None:
        """One that opens again joins the end of the queue, and so interrupts nobody's park."""
        if self._was_closed and not self.is_closed:
            self._roll.rank = None
        self._was_closed = self.is_closed

    def beacon(self, gathers: bool, time_s: float) -> Beacon:
        world, member = self._world, self._membership
        places = [place_of(rider, world.objects, time_s) for rider in visitors(world.own.values())]
        about = (self._park, member.city, member.utc_offset_s(), self._roll.rank, self.directs)
        crowds = _crowds(places, most_crowds(1 + len(self._roll.met)))
        return Beacon(*about, gathers, len(places), crowds, closed=self.is_closed)

    def show(self, own: Beacon, now: float, *, hidden: bool) -> None:
        for venue in self._roll.forget_the_long_gone(math.inf if hidden else now):
            if (object_id := partner_id(home_of(venue))) in self._world.objects:
                self._authority.remove(object_id)
        problem = "staff have hidden the other venues" if hidden else self.problem
        self._show(self._membership.name, self._home, own, self._roll.linked, problem)
        for venue in self._roll.peers:
            self.show_partner(venue)

    def show_partner(self, venue: str) -> None:
        peer = self._roll.peers[venue]
        is_open = venue in self._roll.met and not (peer.beacon and peer.beacon.closed)
        self._show(venue, home_of(venue), peer.beacon, is_open, peer.problem)

    def _show(
        self, name: str, home: str, beacon: Beacon | None, is_open: bool, problem: str
    ) -> None:
        view, crowds = Partner(name, problem=problem), []
        if beacon:
            city, offset_s = beacon.city or name, round(beacon.utc_offset_s)
            riders, leads = beacon.riders * is_open, name == self.leader
            view = Partner(city, offset_s, is_open, leads, beacon.gathers, riders, problem)
            if listening := self._talking.listening(name):
                view = replace(view, listens=True, records=listening.records)
            crowds = [list(crowd) for crowd in beacon.crowds if is_open]
        properties = view.properties() | {"crowds": crowds}
        thing = WorldObject(partner_id(home), PARTNER, name, home, _OWNER, NOWHERE, properties)
        shown = self._world.objects.get(thing.id)
        if shown and shown.owner != _OWNER:
            self._authority.remove(thing.id)
        if shown is None or shown.owner != _OWNER or shown.properties != properties:
            self._world.mirror(thing)


def _crowds(places: Iterable[Place], most: int) -> tuple[Crowd, ...]:
    """The largest groups, each at one of its riders, so that the spot can be ridden to."""
    groups: dict[Place, list[Place]] = {}
    for locale, x, z in places:
        groups.setdefault((locale, x // _CROWD_M, z // _CROWD_M), []).append((locale, x, z))
    largest = sorted(groups.values(), key=len, reverse=True)[:most]
    return tuple(
        Crowd(locale, _rounded(x), _rounded(z), 1 + len(others))
        for (locale, x, z), *others in largest
    )


def _rounded(metres: float) -> float:
    return max(-1e9, min(round(metres / _ROUNDED_M) * _ROUNDED_M, 1e9))
