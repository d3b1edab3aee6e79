"""The operator's commands in plain English, and what the director said to the last one."""

from dataclasses import dataclass

from handheld_app import wording
from handheld_app.posing.notices import Notices
from handheld_app.translation import tr
from handheld_app.venues.belonging import title_of
from network_layer import Station
from network_layer.client.guests import offers
from network_layer.client.telling import NoDirectorError, Telling, tell
from network_layer.kinds.acting import REFUSED, Item

WAITING = "waiting"


@dataclass(frozen=True)
class Reply:
    outcome: str = ""  # an answer's, or WAITING
    text: str = ""
    choices: tuple[str, ...] = ()


class Commands:
    def __init__(self, station: Station, notices: Notices) -> None:
        self._station, self._notices = station, notices
        self._figure_id = ""
        self._last: Telling | None = None
        self._answering: Telling | None = None
        self._unattended: list[Telling] = []

    def step(self, figure_id: str) -> None:
        """Once a frame, with the chosen figure."""
        if figure_id != self._figure_id:
            self._figure_id = figure_id
            self._forget()
        if self._last:
            self._last.check()
        if self._answering and self._has_ended(self._answering):
            self._answering = None
        self._unattended = [each for each in self._unattended if not self._has_ended(each)]

    def follow(self, telling: Telling) -> None:
        """A command that no panel shows. The tablet speaks of it only if it is refused."""
        self._unattended.append(telling)

    def tell(self, sentence: str) -> None:
        self._forget()
        self._last = tell(self._station, sentence, self._figure_id)

    def reply(self) -> Reply:
        return _reply(self._last) if self._last else Reply()

    def offer(self) -> str:
        """What the chosen figure is being offered, if that waits for an answer."""
        station = self._station
        figure = station.get(self._figure_id)
        if figure is None or self._answering or station.role == "visitor":
            return ""
        if not (made := [each for each in offers(station) if each[1].receiver == figure.id]):
            return ""
        giver, offer = made[0]
        names = {"giver": title_of(station, giver), "name": title_of(station, figure)}
        if offer.action == "shake_hands":
            return tr("{giver} wants to shake hands with {name}.", **names)
        if offer.action == "bow":
            return tr("{giver} greets {name} with a bow.", **names)
        item = Item.of(thing) if (thing := station.get(offer.item)) else Item()
        if what := wording.one_line(f"{item.colour} {item.sort}"):
            return tr("{giver} offers {name} this: {item}", item=what, **names)
        return tr("{giver} offers {name} something.", **names)

    def answer_offer(self, accepts: bool) -> None:
        if not self._answering:
            sentence = "accept" if accepts else "decline"
            self._answering = tell(self._station, sentence, self._figure_id)

    def _has_ended(self, telling: Telling) -> bool:
        telling.check()
        if (ended := telling.end.done()) and (reply := _reply(telling)).outcome == REFUSED:
            self._notices.say(reply.text, icon="warning")
        return ended

    def _forget(self) -> None:
        for telling in filter(None, (self._last, self._answering)):
            telling.close()
        self._last = self._answering = None


def _reply(telling: Telling) -> Reply:
    latest = telling.end if telling.end.done() else telling.answer
    if not latest.done():
        return Reply(WAITING, tr("Asking…"))
    if isinstance(latest.exception(), NoDirectorError):
        return Reply(REFUSED, tr("The park's director does not answer. Tell a technician."))
    if latest.exception():
        return Reply(REFUSED, tr("The command did not reach the park."))
    answer = latest.result()
    return Reply(answer.outcome, wording.one_line(answer.text), answer.choices)
