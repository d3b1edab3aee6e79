"""Puts what stations do into the audit log's words, whichever door it came through."""

import json
from collections.abc import Mapping
from typing import Any

from network_layer.guarding.allowance import MOST_SENDERS, Allowances
from network_layer.guarding.audit import CHAT, LINK, STAFF, Record
from network_layer.hub.session import Session, host_of
from network_layer.hub.token_store import OWN
from network_layer.kinds import AIM, RAY, venues
from network_layer.kinds.acting import TELL
from network_layer.kinds.blocks import BLOCKS, DISMISS
from network_layer.kinds.guests import ASIDE, EMOTE, RECEIPT, ROSTER, is_guest
from network_layer.kinds.riding import Rider
from network_layer.kinds.scenarios import ORDER
from network_layer.kinds.show import SHOW_ID
from network_layer.kinds.voices import DESK, SAY
from network_layer.wire import messages as wire
from network_layer.world.objects import ROOT, Holder, WorldObject

CONSOLE, OSC = "Console", "OSC"  # the names of their stations
REPEATS_AFTER_S = 60.0  # A drag or a fader is one entry in this time.
_SPEECH = {venues.CHAT: "wrote", SAY: "said", EMOTE: "emoted", ASIDE: "told"}
_ROUTINE_KINDS = (AIM, RAY, DESK)

Deed = tuple[str, str]  # what, and details


def speech_in(
    kind: str, details: Mapping[str, Any], sender: Holder, objects: Mapping[str, WorldObject]
) -> Deed | None:
    if kind not in _SPEECH:
        return None
    figure = objects.get(str(details.get("figure")))
    if figure and sender.directs and venues.is_shared(figure):  # The park's own life talks all day.
        return None
    name = figure and (figure.properties.get("visitor") or figure.name)
    speaker = name or details.get("name")
    return _SPEECH[kind] + f" as {speaker}" * bool(speaker), str(details.get("text"))


class Chronicle:
    def __init__(self, record: Record, objects: Mapping[str, WorldObject]) -> None:
        self._record, self._objects = record, objects
        self._told: dict[tuple[str, str, type], tuple[object, float]] = {}
        self._links = Allowances(60, 10.0)  # so that one that flaps cannot fill the day's log

    def linked(self, session: Session, what: str, now: float, why: str = "") -> None:
        if self._links.spend((session.token.id, session.who.name), now):
            self._record(LINK, _who(session), what, f"{session.peer} {why}".strip())

    def turned_away(self, peer: str, why: str, now: float) -> None:
        if self._links.spend(host_of(peer), now, 6):
            self._record(LINK, peer, "was turned away", why)

    def granted(
        self, session: Session, ask: wire.Request, before: WorldObject | None, now: float
    ) -> None:
        """`before` is what it was about. A request for another venue's object may yet fail."""
        if isinstance(ask, wire.Announce) and (
            said := speech_in(ask.kind, ask.details, session.who, self._objects)
        ):
            self._record(CHAT, _who(session), *said)
            return
        if not session.role.operates or session.who.directs or _logs_it_itself(session, ask):
            return
        if deed := self._deed(session, ask, before):
            key = session.who.station, _subject(ask), type(ask)
            last, at = self._told.pop(key, (None, 0.0))
            if (gist := (deed[0], _gist(ask))) != last or now - at >= REPEATS_AFTER_S:
                self._record(STAFF, _who(session), *deed)
                at = now
            self._told[key] = gist, at
            if len(self._told) > MOST_SENDERS:
                del self._told[next(iter(self._told))]

    def _deed(self, session: Session, ask: wire.Request, thing: WorldObject | None) -> Deed | None:
        if isinstance(ask, wire.Announce):
            return self._event(ask)
        if isinstance(ask, wire.Invite):
            return "invited a tablet", f"as {ask.role}"
        if isinstance(ask, wire.Create):
            # The doors' own guests and entities come and go without staff.
            if ask.kept or not (ask.kind in _ROUTINE_KINDS or session.token.id == OWN):
                return f"made {_called(ask)}", _shown(ask.kind, ask.properties)
            return None
        if thing is None or thing.owner == session.who.station or thing.kind in _ROUTINE_KINDS:
            return None
        match ask:
            case wire.Change():
                details = _shown(thing.kind, ask.properties) or _parts(ask.edit.parts)
                return f"changed {_called(thing)}", details
            case wire.Delete():
                return f"deleted {_called(thing)}", ""
            case wire.HandOver():
                return f"handed over {_called(thing)}", f"to {ask.owner or 'the venue'}"
            case wire.Acquire():
                return f"took hold of {_called(thing)}", _parts(ask.parts)
            case wire.Seize():
                holders = {thing.holders[part].name for part in ask.parts if part in thing.holders}
                return f"took the lock on {_called(thing)}", f"from {', '.join(sorted(holders))}"
        return None

    def _event(self, ask: wire.Announce) -> Deed | None:
        if ask.kind in (ROSTER, RECEIPT) or ask.kind.startswith("dis-"):
            return None
        if "key" in ask.details:  # Staff ask for the bikes' logs with one that nobody is to store.
            return None
        if ask.kind == DISMISS:
            rider = self._objects.get(str(ask.details.get("rider")))
            return "ended a visit", f"{Rider.of(rider).visitor} on {rider.name}" if rider else ""
        if ask.kind != TELL:
            told = {name: value for name, value in ask.details.items() if name != "ticket"}
            return f"announced {ask.kind}", _shown("", told)
        speaker = self._objects.get(str(ask.details.get("speaker")))
        if speaker and is_guest(speaker):
            return None
        figure = self._objects.get(str(ask.details.get("figure")))
        return f"told {figure.name if figure else 'a figure'}", str(ask.details.get("sentence"))


def _logs_it_itself(session: Session, ask: wire.Request) -> bool:
    """These doors know which person or machine it was, and the hub does not."""
    if session.token.id != OWN:
        return False
    if session.who.name != OSC:
        return session.who.name == CONSOLE
    if isinstance(ask, wire.Announce):
        return ask.kind == ORDER and ask.details.get("action") not in ("press", "set")
    return getattr(ask, "id", "") == SHOW_ID


def _subject(ask: wire.Request) -> str:
    if isinstance(ask, wire.Announce) and ask.kind == ORDER:
        return f"{ask.details.get('scenario')}/{ask.details.get('control')}"
    return getattr(ask, "id", "")


def _who(session: Session) -> str:
    token = session.token
    mark = f", token {token.id}" * (token.issued_s is not None)
    return f"{session.who.name} ({session.role.name}{mark})"


def _called(thing: WorldObject | wire.Create) -> str:
    return f"the {thing.kind.replace('_', ' ')} {thing.name}".strip()


def _shown(kind: str, properties: Mapping[str, Any]) -> str:
    if kind == BLOCKS:
        return ", ".join(
            f"blocked {row[0]} ({key})" if isinstance(row, list) and row else f"unblocked {key}"
            for key, row in properties.items()
        )
    return json.dumps(properties, ensure_ascii=False)[1:-1]


def _parts(parts: tuple[str, ...]) -> str:
    return "to move it" if ROOT in parts else "to pose it"


def _gist(ask: wire.Request) -> object:
    """All but the amounts and the ticket, which differ from one moment of a fade to the next."""
    table = getattr(ask, "properties", None) or getattr(ask, "details", {})
    gist = {name: float if type(value) is float else value for name, value in table.items()}
    return gist | {"ticket": None}
