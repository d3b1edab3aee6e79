"""Characters' puppets, fetched and prepared off the frame loop."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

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
        self._figures, self._decode = figures, decode
        self._workshop = ThreadPoolExecutor(1, "puppets")
        self._made: dict[str, Future[Puppet]] = {}
        self._problems: dict[str, str] = {}

    def of(self, character: WorldObject) -> Arrival:
        """Ask every frame. A problem stays on show while the figure is being tried again."""
        figure_hash = Character.of(character).figure
        if figure_hash not in self._made:
            load = self._figures.load(figure_hash)
            if load.done() and load.exception():
                self._problems[figure_hash] = str(load.exception())
            if not load.done() or load.exception():
                return Arrival(problem=self._problems.get(figure_hash, ""))
            self._made[figure_hash] = self._workshop.submit(Puppet, load.result(), self._decode)
        made = self._made[figure_hash]
        if not made.done():
            return Arrival()
        return (
            Arrival(problem=str(made.exception())) if made.exception() else Arrival(made.result())
        )

    def keep_only(self, characters: Iterable[WorldObject]) -> None:
        wanted = {Character.of(character).figure for character in characters}
        for figure_hash in self._made.keys() - wanted:
            self._made.pop(figure_hash).cancel()
        self._problems = {key: why for key, why in self._problems.items() if key in wanted}

    def close(self) -> None:
        self._workshop.shutdown(cancel_futures=True)
