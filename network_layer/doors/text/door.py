"""The text door's logic: connections come, get a name and a figure, and go."""

import logging
import random
import re
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

from network_layer.client import moderation, voices
from network_layer.client.show import show_of
from network_layer.client.station import Station
from network_layer.doors.senders import Senders
from network_layer.doors.text.abroad import Abroad
from network_layer.doors.text.commands import Commands
from network_layer.doors.text.directing import forget_commands, pass_on_answers
from network_layer.doors.text.going import room_near
from network_layer.doors.text.guest import MAX_WAITING_LINES, Guest, Line, awaited
from network_layer.doors.text.narrator import Narrator
from network_layer.doors.text.prose.guidebook import Guidebook
from network_layer.doors.text.prose.scene import Scene
from network_layer.doors.text.talking import Talking
from network_layer.doors.text.telnet import MAX_LINE_CHARACTERS
from network_layer.guarding.allowance import Allowance
from network_layer.guarding.audit import CHAT, LINK, Record, unrecorded
from network_layer.guarding.names import fresh_name
from network_layer.guarding.words import WordFilter
from network_layer.kinds import CHARACTER, Character
from network_layer.kinds.blocks import ADDRESS, FIGURE
from network_layer.kinds.guests import GUEST, JOINED
from network_layer.kinds.show import CLOSED, OPEN
from network_layer.wire.messages import Event
from network_layer.world.motion import Motion
from network_layer.world.objects import new_id
from park_world import PARK_LOCALE

ENTERING_S = 120.0
WARNING_S = 60.0  # before an idle guest is let go
MUTE_LINGERS_S = 300.0  # on the address of one who leaves muted, or is removed
_MISSING_S = 2.0  # A figure is back sooner than this after a broken link.
_WEB_REQUEST = re.compile(r"[A-Z]+ \S+ HTTP/")
_THIS_MACHINE = Senders(())
_BLOCKED = "The staff have closed the park to this machine for now. Goodbye."

log = logging.getLogger(__name__)


def _any_fresh_name(taken: Collection[str]) -> str:
    return fresh_name(random.Random(), taken)


@dataclass(frozen=True)
class TextSettings:
    max_users: int = 16
    idle_s: float = 1800.0
    words: WordFilter = field(default_factory=WordFilter)
    record: Record = unrecorded
    fresh_name: Callable[[Collection[str]], str] = _any_fresh_name


class TextDoor:
    """All but the station's events come on one thread. `next_figure` gives a content hash."""

    def __init__(
        self,
        station: Station,
        guidebook: Guidebook,
        next_figure: Callable[[], str],
        settings: TextSettings,
    ) -> None:
        self._station, self._guidebook, self._settings = station, guidebook, settings
        self._next_figure, self._now = next_figure, station.monotonic
        self._guests: list[Guest] = []
        self._abroad, self._narrator = Abroad(station), Narrator()
        self._talking = Talking(station, self._guests, self._abroad, settings.record)
        self._commands = Commands(self._talking, self._abroad)
        self._entries, self._tidying = Allowance(settings.max_users, 2.0), Allowance(1, 600.0)
        self._muted_until_s: dict[str, float] = {}  # by address
        self._events: deque[Event] = deque(maxlen=1000)
        station.listen(self._events.append)

    def connected(self, line: Line, host: str) -> Guest:
        guest = Guest(line, host, self._now, self._now())
        hosts, most = (
            [each.host for each in self._guests if not each.gone],
            self._settings.max_users,
        )
        is_greedy = host not in _THIS_MACHINE and hosts.count(host) >= most / 2
        if ADDRESS + host in moderation.blocks_of(self._station):
            guest.hang_up(_BLOCKED)
        elif show_of(self._station).hours != OPEN:
            guest.hang_up("The park is closed. Please come back in its opening hours.")
        elif len(hosts) >= most or is_greedy:
            guest.hang_up("The park has no room for more visitors by text. Please try later.")
        else:
            self._guests.append(guest)
            guest.tell("Welcome to Greenway, a park that museums share. Press Enter to come in.")
        return guest

    def received(self, guest: Guest, data: bytes) -> None:
        if not guest.bytes_in.spend(self._now(), len(data)):
            guest.hang_up("That was far more than anyone can type. Goodbye.")
        if guest.gone:
            return
        typed = guest.telnet.read(data)
        if typed.replies:
            guest.line.write(typed.replies)
        for line in typed.lines:
            if guest.name:
                guest.typed_s, guest.warned = self._now(), False
            if len(guest.waiting) >= MAX_WAITING_LINES:
                guest.tell_once("You are typing too fast, so some lines were dropped.")
            elif line != "" or not (guest.id or guest.waiting):
                guest.waiting.append(line)

    def disconnected(self, guest: Guest) -> None:
        guest.gone = True

    def close(self) -> None:
        for guest in self._guests:
            guest.hang_up("The park is closing. Goodbye.")

    def tick(self) -> None:
        scene = Scene(self._station, self._guidebook)
        for guest in self._guests:
            self._watch_the_time(guest)
        if not self._station.online:
            for guest in self._guests:
                guest.seen_s = guest.seen_s and self._now()
                if guest.waiting:
                    guest.tell_once("The park is not answering. Your words will wait for it.")
            return
        self._turn_away_the_blocked()
        if show_of(self._station).hours == CLOSED:
            self.close()
        for guest in [each for each in self._guests if each.gone]:
            self._see_out(guest)
        while self._events:
            event = self._events.popleft()
            self._abroad.heard(scene, event)
            self._talking.heard(scene, event)
        present = [each for each in self._guests if each.id and self._is_present(scene, each)]
        self._narrator.tell(scene, present)
        for guest in self._guests:
            if guest in present or not guest.id:
                self._serve(scene, guest)
        self._abroad.tick(scene, present)
        sights = (scene.people[each.id] for each in present)
        self._station.look_from((e.locale, e.position[0], e.position[2]) for e in sights)

    def _serve(self, scene: Scene, guest: Guest) -> None:
        """One guest's trouble must not hold up the rest."""
        try:
            pass_on_answers(guest)
            if guest.journey and next(guest.journey, True):
                guest.journey = None
            if guest.errand and next(guest.errand, True):
                guest.errand = None
            is_ready = guest.waiting and not (guest.gone or guest.errand)
            if is_ready and guest.lines_in.spend(self._now()):
                if (line := guest.waiting.popleft()) is None:
                    guest.tell(
                        f"That line was too long. The most is {MAX_LINE_CHARACTERS} characters."
                    )
                elif not guest.id:
                    self._let_in(scene, guest, line)
                elif line:
                    self._commands.obey(scene, guest, self._filtered(guest, line))
        except Exception:
            log.exception("the text door failed to serve a visitor")
            guest.errand = guest.journey = None
            guest.tell("Something went wrong with that. Please try another way.")

    def _let_in(self, scene: Scene, guest: Guest, typed: str) -> None:
        station, start = self._station, self._guidebook.park.start
        # A web page can make a browser post lines to any port of its machine.
        if typed.casefold() == "quit" or _WEB_REQUEST.match(typed):
            guest.hang_up("Goodbye.")
        elif not (figure := self._next_figure()) or not self._entries.spend(self._now()):
            guest.waiting.appendleft(typed)
        else:
            first = self._guidebook.park.stands[:1] or [start]
            position = room_near(scene, PARK_LOCALE, first[0].position) or start.position
            taken = {each.name for each in scene.people.values()} | {e.name for e in self._guests}
            taken |= {each.name for each in self._abroad.guests()}
            name = self._settings.fresh_name(taken).replace(" ", "")  # `tell` takes one word.
            guest.name, guest.id, guest.typed_s = name, new_id(), self._now()
            properties = Character(figure).properties() | {GUEST: True, JOINED: station.park_time()}
            motion = Motion(position, first[0].heading_rad)
            station.create(CHARACTER, name, motion, properties, object_id=guest.id)
            self._settings.record(LINK, guest.title, "joined", guest.host)
            guest.tell(
                f"Here you are called {name}. Your figure is on the wall. Type help at any time."
            )

    def _filtered(self, guest: Guest, line: str) -> str:
        if (masked := self._settings.words.masked(line)) != line:
            self._settings.record(CHAT, guest.title, "typed, and it was filtered", line)
        return masked

    def _turn_away_the_blocked(self) -> None:
        """Staff block a figure. Only the door knows its address, which takes its place."""
        station, blocks = self._station, moderation.blocks_of(self._station)
        if self._tidying.spend(self._now()):
            moderation.forget_lapsed(station)
        for guest in self._guests if blocks else ():
            if (key := FIGURE + guest.id) in blocks and not guest.gone:
                guest.hang_up(_BLOCKED)
                moderation.unblock(station, key)
                with suppress(ValueError):  # There is no room for another block.
                    for_s = moderation.ADDRESS_BLOCKED_FOR_S
                    moderation.set_block(station, ADDRESS + guest.host, guest.name, for_s)
            elif ADDRESS + guest.host in blocks and not guest.id:
                guest.hang_up(_BLOCKED)

    def _is_present(self, scene: Scene, guest: Guest) -> bool:
        station, now_s = self._station, self._now()
        if (me := scene.people.get(guest.id)) is None or me.thing is None:
            if guest.seen_s is None and now_s - guest.typed_s > 10 * _MISSING_S:
                guest.hang_up("The park has no room for your figure. Please try later.")
            elif guest.seen_s is not None and now_s - guest.seen_s > _MISSING_S:
                guest.muted = True
                guest.hang_up("The staff have taken your figure out of the park. Goodbye.")
            return False
        if guest.seen_s is None and now_s < self._muted_until_s.get(guest.host, 0.0):
            guest.errand = awaited(voices.mute(station, me.thing))
        guest.seen_s, muted = now_s, voices.voice_rules(station).mutes(me.thing)
        if muted != guest.muted:
            guest.muted = muted
            guest.tell("The staff have muted you." if muted else "You can be heard again.")
            self._muted_until_s.pop(guest.host, None)
        return True

    def _watch_the_time(self, guest: Guest) -> None:
        left_s = (self._settings.idle_s if guest.id else ENTERING_S) - (self._now() - guest.typed_s)
        if left_s < 0:
            guest.hang_up("You have been away for a while, so your visit has ended. Goodbye.")
        elif left_s < WARNING_S and guest.id and not guest.warned:
            guest.warned = True
            guest.tell("Are you still there? Press Enter within a minute to stay.")

    def _see_out(self, guest: Guest) -> None:
        station, now_s = self._station, self._now()
        self._guests.remove(guest)
        forget_commands(guest)
        if guest.muted:
            lasting = {host: at for host, at in self._muted_until_s.items() if at > now_s}
            self._muted_until_s = lasting | {guest.host: now_s + MUTE_LINGERS_S}
        if guest.id:
            station.delete(guest.id)
            self._settings.record(LINK, guest.title, "left", guest.host)
        if guest.id in voices.voice_rules(station).muted_visits_s:
            voices.forget_mute(station, guest.id)
