"""Characters' puppets, fetched and prepared off the frame loop."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from avatars_hanim import recoloured
from character_data import Figure
from handheld_app.posing.puppet import Puppet
from handheld_app.posing.tints import DecodeImage
from network_layer import Character, Figures, WorldObject


@dataclass(frozen=True)
class Arrival:
    """Neither a puppet nor a problem means that it is on its way."""

    puppet: Puppet | None = None
    problem: str = ""


class Puppets:
    def __init__(self, figures: Figures, decode: DecodeImage) -> None:
        self.figures, self._decode = figures, decode
        self._workshop = ThreadPoolExecutor(1, "puppets")
        self._made: dict[tuple[str, str], Future[Puppet]] = {}  # by figure and colour
        self._shown: dict[str, tuple[str, Puppet]] = {}  # by character, with its figure
        self._problems: dict[str, str] = {}

    def of(self, character: WorldObject) -> Arrival:
        """Ask every frame. A problem stays on show while the figure is being tried again."""
        figure_hash, colour = key = _looks(character)
        if key not in self._made:
            load = self.figures.load(figure_hash)
            if load.done() and load.exception():
                self._problems[figure_hash] = str(load.exception())
            if not load.done() or load.exception():
                return Arrival(problem=self._problems.get(figure_hash, ""))
            self._made[key] = self._workshop.submit(self._make, load.result(), colour)
        made = self._made[key]
        if not made.done():  # Until a new colour is ready, the old one stays.
            shown_hash, shown = self._shown.get(character.id, ("", None))
            return Arrival(shown if shown_hash == figure_hash else None)
        if made.exception():
            return Arrival(problem=str(made.exception()))
        self._shown[character.id] = (figure_hash, made.result())
        return Arrival(made.result())

    def keep_only(self, characters: Iterable[WorldObject]) -> None:
        looks = {character.id: _looks(character) for character in characters}
        for unworn in self._made.keys() - set(looks.values()):
            self._made.pop(unworn).cancel()
        self._shown = {key: shown for key, shown in self._shown.items() if key in looks}
        wanted = {figure_hash for figure_hash, _ in looks.values()}
        self._problems = {key: why for key, why in self._problems.items() if key in wanted}

    def close(self) -> None:
        self._workshop.shutdown(cancel_futures=True)

    def _make(self, figure: Figure, colour: str) -> Puppet:
        return Puppet(recoloured(figure, colour), self._decode)


def _looks(thing: WorldObject) -> tuple[str, str]:
    character = Character.of(thing)
    return character.figure, character.colour
