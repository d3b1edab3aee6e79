"""Recording a figure as a guide. It goes on whichever screen is open."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from handheld_app import wording
from handheld_app.library.errands import Errands
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr, translatable
from handheld_app.world.world import World
from network_layer.client import guides
from network_layer.client.guides import GuideError, GuideState
from network_layer.kinds.life import is_passer_by

UNDER_WAY = (guides.COUNTDOWN, guides.RECORDING)
_STAGES = {
    guides.COUNTDOWN: translatable("Get ready…"),
    guides.RECORDING: translatable("Recording"),
    guides.SAVING: translatable("Saving…"),
    guides.DRAFT: translatable("Not kept yet"),
    guides.TRYING: translatable("Trying it out"),
    guides.WAITING: translatable("Waiting for a visitor"),
    guides.PLAYING: translatable("Playing"),
}


class Guiding:
    """Its methods take a character's id."""

    def __init__(self, world: World, notices: Notices, let_go: Callable[[str], None]) -> None:
        self._world, self._station, self._notices = world, world.station, notices
        self._errands, self._let_go = Errands(world.station, notices), let_go
        self._recorded = ""

    def under_way(self) -> GuideState | None:
        """The recording that this tablet began."""
        state = guides.state_of(self._station, self._recorded) if self._recorded else None
        return state if state and state.stage in UNDER_WAY else None

    def record(self, character: str) -> None:
        """A passer-by is borrowed for it, or it would walk on."""
        if (earlier := self.under_way()) and earlier.character != character:
            self._notices.say(tr("Stop the other recording first."), icon="record")
        elif self._ask(guides.start, character):
            self._recorded = character
            if (thing := self._station.get(character)) and is_passer_by(thing):
                self._world.driver(character).take(borrowing=True)

    def stop(self, character: str) -> None:
        self._ask(guides.stop, character)

    def try_out(self, character: str) -> None:
        """A guide plays only while nobody holds it."""
        self._let_go(character)
        self._ask(guides.try_out, character)

    def keep(self, character: str, title: str) -> None:
        self._let_go(character)
        if self._ask(guides.keep, character, title):
            self._notices.say(tr("Kept. It plays when a visitor comes near."), icon="tick")

    def discard(self, character: str) -> None:
        self._ask(guides.discard, character)

    def adjust(self, character: str, range_m: float, rest_s: float) -> None:
        self._ask(guides.adjust, character, range_m, rest_s)

    def remove(self, character: str) -> None:
        self._ask(guides.remove, character)

    def step(self) -> None:
        self._errands.step()

    def _ask(self, request: Callable[..., Future[Any]], *arguments: object) -> bool:
        if not self._station.online:
            return False
        try:
            self._errands.run(request(self._station, *arguments))
        except GuideError as error:
            self._notices.say(wording.refused(str(error)), icon="warning")
            return False
        return True


def news_of(state: GuideState) -> str:
    facts = [tr(_STAGES.get(state.stage, ""))]
    if state.stage not in (*UNDER_WAY, guides.SAVING):
        facts += [wording.clock(state.lasts_s), tr("with voice") if state.speaks else ""]
    return " · ".join(filter(None, facts))


def clock_of(state: GuideState) -> str:
    """The countdown's "3", and then the time that has been recorded."""
    if state.elapsed_s < 0:
        return str(min(int(1 - state.elapsed_s), 9))
    return wording.clock(int(min(state.elapsed_s, state.lasts_s)))
