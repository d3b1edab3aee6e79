"""What the tablet has asked of the hub, finished on the frame loop."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from avatars_hanim.posing import Sketch, SketchError, pack_sketch
from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from network_layer import Station

T = TypeVar("T")


@dataclass(eq=False)
class _Errand:
    outcome: Future[Any]
    then: Callable[[Any], object] | None
    topic: str
    patient: bool


class Errands:
    def __init__(self, station: Station, notices: Notices) -> None:
        self._station, self._notices = station, notices
        self._waiting: list[_Errand] = []

    def run(
        self,
        outcome: Future[T],
        then: Callable[[T], object] | None = None,
        topic: str = "",
        *,
        patient: bool = False,
    ) -> None:
        """It takes the place of any on its `topic`.

        Only a `patient` one outlasts being offline: a clip must not start a minute after the tap.
        """
        self.drop(topic)
        self._waiting.append(_Errand(outcome, then, topic, patient))
        self.step()

    def packed(self, sketch: Sketch) -> bytes | None:
        """None if it cannot be sent now. An upload would wait for the hub to return."""
        try:
            return pack_sketch(sketch) if self._station.online else None
        except SketchError as error:
            self._notices.say(wording.refused(str(error)), icon="warning")
            return None

    def busy(self, topic: str) -> bool:
        return any(errand.topic == topic for errand in self._waiting)

    def drop(self, topic: str) -> None:
        self._waiting = [each for each in self._waiting if not topic or each.topic != topic]

    def step(self) -> None:
        while done := next((each for each in self._waiting if each.outcome.done()), None):
            self._waiting.remove(done)
            if isinstance(failure := done.outcome.exception(), SketchError):
                self._notices.say(tr("That pose or clip is missing or damaged."), icon="warning")
            elif failure:
                self._notices.say(wording.refused(str(failure)), icon="warning")
            elif done.then:
                done.then(done.outcome.result())
        self._waiting = [each for each in self._waiting if each.patient or self._station.online]
