"""What the wall knows in one frame, for all that choose its signs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from network_layer import Station
from network_layer.client.show import show_of
from network_layer.client.turns import turn_of
from network_layer.kinds.riding import Turn
from network_layer.kinds.show import Show
from park_world import Park
from wall_renderer.viewing.people.actors import Actor
from wall_renderer.viewing.talk.speakers import Speakers


@dataclass(frozen=True)
class Moment:
    park: Park
    station: Station
    actors: Mapping[str, Actor]  # all that are drawn, by id
    own_riders: Sequence[Actor]  # of this wall's bikes, the free ones too
    time_s: float  # of the park's clock
    now_s: float  # of one that never steps
    elapsed_s: float
    speakers: Speakers

    @cached_property
    def turn(self) -> Turn:
        return turn_of(self.station)

    @cached_property
    def show(self) -> Show:
        return show_of(self.station)
