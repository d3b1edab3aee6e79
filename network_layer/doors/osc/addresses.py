"""The one table of addresses, from which the door, the output and OSCQuery all work."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from network_layer.client.station import Station
from network_layer.doors.osc.branches.bikes import Bikes
from network_layer.doors.osc.branches.characters import Characters
from network_layer.doors.osc.branches.controls import Controls
from network_layer.doors.osc.branches.panels import Panels
from network_layer.doors.osc.branches.roster import Roster
from network_layer.doors.osc.replies import Replies
from network_layer.doors.osc.tree import fixed
from network_layer.guarding.audit import Record, unrecorded
from park_world import Park


@dataclass(frozen=True)
class OscVenue:
    """What the door is told of its venue."""

    bikes: int = 0
    park: Callable[[], Park] | None = None  # It may take a while.
    record: Record = unrecorded


class Addresses:
    def __init__(
        self,
        station: Station,
        replies: Replies,
        venue: OscVenue,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.roster = roster = Roster(station, venue.bikes, venue.park)
        self.bikes = Bikes(station, roster)
        self.controls = Controls(station, roster, replies, venue.record, now)
        self._characters = Characters(station, roster, replies, now)
        self._panels = Panels(station, roster, replies, venue.record, now)
        self.show = self.controls.show_node()
        self.root = fixed(
            "Greenway",
            show=self.show,
            camera=self.controls.camera_node(),
            character=self._characters.node,
            scenario=self._panels.node,
            bike=self.bikes.node(),
            race=self.bikes.race_node(),
        )

    def tick(self) -> None:
        self.controls.tick()
        self._characters.tick()
        self._panels.tick()
