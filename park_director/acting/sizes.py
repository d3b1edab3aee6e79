"""The measurements of characters' figures, which are fetched off the loop."""

from functools import cache

from avatars_hanim.acting import Actor, actor_of
from character_data import Figure, standard_skeleton
from network_layer import Character, Figures, Station, WorldObject


class Sizes:
    def __init__(self, station: Station) -> None:
        self.known: dict[str, Figure] = {}  # by content hash: those that the director made itself
        self._figures = Figures(station)

    def has_arrived(self, character: WorldObject) -> bool:
        figure = Character.of(character).figure
        return not figure or figure in self.known or self._figures.load(figure).done()

    def of(self, character: WorldObject) -> Actor:
        return actor_of(self.figure_of(character), Character.of(character).size)

    def figure_of(self, character: WorldObject) -> Figure:
        """Until its own has arrived, an adult's skeleton."""
        figure = Character.of(character).figure
        return self.known.get(figure) or self._figures.get(figure) or _adult()


@cache
def _adult() -> Figure:
    return Figure("", standard_skeleton(2), ())
