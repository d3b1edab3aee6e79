"""Say, shout, emote, whisper and tell: how far each carries, and who may hear it."""

from collections.abc import Mapping
from typing import Any

from network_layer.client.saying import may_speak
from network_layer.client.station import Station
from network_layer.doors.text.abroad import MAX_NAME_BYTES, Abroad
from network_layer.doors.text.guest import SPEECH_EVERY_S, Guest
from network_layer.doors.text.prose.english import metres, plain, sentence
from network_layer.doors.text.prose.news import NEAR_M
from network_layer.doors.text.prose.scene import Scene, perhaps, words_of
from network_layer.guarding import audit
from network_layer.kinds.guests import ASIDE, EMOTE
from network_layer.kinds.venues import CHAT
from network_layer.kinds.voices import EARSHOT_M, MAX_SAID_CHARACTERS, SAY
from network_layer.relay.names import venue_of
from network_layer.wire.messages import Event

WHISPER_M, EMOTE_M, SHOUT_M = 3.0, NEAR_M, 100.0
_SHOUT_COST = 3


class Talking:
    def __init__(
        self, station: Station, guests: list[Guest], abroad: Abroad, record: audit.Record
    ) -> None:
        self._record = record
        self._station, self._guests, self._abroad = station, guests, abroad

    def say(self, _: Scene, guest: Guest, text: str) -> None:
        self._announce(guest, SAY, _unquoted(text), "Say what? For example: say hello")

    def shout(self, _: Scene, guest: Guest, text: str) -> None:
        usage = "Shout what? For example: shout over here"
        self._announce(guest, SAY, _unquoted(text), usage, shouts=True)

    def emote(self, _: Scene, guest: Guest, text: str) -> None:
        self._announce(guest, EMOTE, text, "Emote what? For example: emote smiles")

    def tell(self, scene: Scene, guest: Guest, rest: str) -> None:
        self._aside(scene, guest, rest, whispers=False)

    def whisper(self, scene: Scene, guest: Guest, rest: str) -> None:
        self._aside(scene, guest, rest, whispers=True)

    def heard(self, scene: Scene, event: Event) -> None:
        """The hub has already held back what staff do not allow from other venues."""
        text, venue = _text_in(event.details, "text", MAX_SAID_CHARACTERS), venue_of(event.home)
        if not text:
            return
        if event.kind == CHAT:
            city = f" in {self._abroad.city(venue)}" if venue else ""
            for guest in self._guests:
                guest.tell_once(f'The staff{city} write, "{text}"', guest.hearing)
        elif event.kind in (SAY, EMOTE):
            self._spread(scene, event, text)
        elif event.kind == ASIDE and venue:
            to = next((e for e in self._guests if e.id and e.id == event.details.get("to")), None)
            name = _text_in(event.details, "name", MAX_NAME_BYTES)
            sender = f"{name} from {self._abroad.city(venue)}"
            if to and _pass_on(to, sender, text, whispers=event.details.get("whispers") is True):
                self._abroad.confirm(event)

    def _announce(self, guest: Guest, kind: str, text: str, usage: str, **manner: bool) -> None:
        if _may_send(guest, text, usage, _SHOUT_COST if manner else 1):
            details = {"figure": guest.id, "text": text, **manner}
            self._station.announce(kind, details, everywhere=True)

    def _spread(self, scene: Scene, event: Event, text: str) -> None:
        speaker = scene.people.get(str(event.details.get("figure")))
        if speaker is None or not may_speak(self._station, speaker.id):
            return
        verb, reach_m = ("shout", SHOUT_M) if event.details.get("shouts") else ("say", EARSHOT_M)
        line, own = f'{speaker.name} {verb}s, "{text}"', f'You {verb}, "{text}"'
        if event.kind == EMOTE:
            gap = "" if text.startswith("'") else " "
            line = own = sentence(f"{speaker.name}{gap}{text}")
            reach_m = EMOTE_M
        for guest in self._guests:
            if guest.id == speaker.id:
                guest.acted_s = guest.now()
                guest.tell(own)
                # "Wave and say hello" goes by way of the director, and counts too.
                if event.sender.station != self._station.id and not guest.speech.spend(guest.now()):
                    guest.errand = guest.pause(SPEECH_EVERY_S)
            elif (me := scene.people.get(guest.id)) and me.distance_m(speaker) <= reach_m:
                if guest.hearing.spend(guest.now()):
                    guest.tell(line)
                else:
                    guest.tell_once("Too many are talking for you to hear them all.")

    def _aside(self, scene: Scene, guest: Guest, rest: str, *, whispers: bool) -> None:
        verb = "whisper" if whispers else "tell"
        usage = f"Name someone, and then your words. For example: {verb} Ada hello"
        typed, _, text = rest.removeprefix("to ").partition(" ")
        name, _, venue = typed.rstrip(",:").casefold().partition("@")
        text, me = _unquoted(text), scene.people[guest.id]
        if not text:
            guest.tell(usage)
            return
        local = [each for each in self._guests if each.name.casefold() == name and not venue]
        foreign = [
            each
            for each in self._abroad.guests()
            if each.name.casefold() == name and venue in ("", each.venue, each.city.casefold())
        ]
        if not local and len(foreign) != 1:
            guest.tell(self._nobody(scene, typed, [f"{e.name}@{e.venue}" for e in foreign]))
            return
        to = local[0] if local else foreign[0]
        them = scene.people.get(to.id)
        if to is guest:
            guest.tell("You mutter to yourself.")
        elif whispers and (them is None or me.distance_m(them) > WHISPER_M):
            guest.tell(f"A whisper carries {metres(WHISPER_M)}. Go to {to.name}, or use tell.")
        elif _may_send(guest, text, usage):
            echo = f'You {verb}{" to" * whispers} {to.name}, "{text}"'
            if not isinstance(to, Guest):
                self._abroad.send(guest, to, text, echo, whispers=whispers)
            elif _pass_on(to, guest.name, text, whispers=whispers):
                self._record(audit.CHAT, guest.title, f"told {to.name}", text)
                guest.tell(echo)
            else:
                guest.tell(f"{to.name} has too much to read just now.")

    def _nobody(self, scene: Scene, typed: str, namesakes: list[str]) -> str:
        if namesakes:
            return f"Several have that name. Use one of {', '.join(namesakes)}."
        if any(words_of(typed) == words_of(each.name) for each in scene.people.values()):
            return "Only a visitor by text can read that, and you command only yourself. Try say."
        names = [each.name for each in self._guests] + [e.name for e in self._abroad.guests()]
        return f'No visitor by text is called "{typed}".{perhaps(typed, names) or " Type who."}'


def _may_send(guest: Guest, text: str, usage: str, cost: int = 1) -> bool:
    if not text:
        guest.tell(usage)
    elif guest.muted:
        guest.tell("The staff have muted you, so nobody gets that.")
    elif len(text) > MAX_SAID_CHARACTERS:
        guest.tell(f"That has {len(text)} characters, and the most is {MAX_SAID_CHARACTERS}.")
    elif not guest.speech.spend(guest.now(), cost):
        guest.tell("You are talking too fast, so nobody got that. Wait a few seconds.")
    else:
        return True
    return False


def _pass_on(to: Guest, sender: str, text: str, *, whispers: bool) -> bool:
    if has_room := to.hearing.spend(to.now()):
        to.tell(f'{sender} {"whispers to" if whispers else "tells"} you, "{text}"')
    return has_room


def _text_in(details: Mapping[str, Any], key: str, most: int) -> str:
    return plain(text[:most]) if isinstance(text := details.get(key), str) else ""


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if text.count('"') == 2 and text[0] == text[-1] == '"' else text
