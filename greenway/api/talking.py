"""A connection's methods for typed speech, and for staff's rules about voices."""

from dataclasses import dataclass
from functools import partial

from greenway.api.session import Session
from greenway.api.things import Thing, thing_of
from greenway.api.translation import as_text
from greenway.errors import InputError, RefusedError, suggestion
from network_layer import CHARACTER, RIDER, Station
from network_layer.client import speakers, voices
from network_layer.kinds.voices import MAX_SAID_CHARACTERS, MICROPHONE, Microphone


@dataclass(frozen=True)
class VoiceLink:
    """Voice with one other venue."""

    venue: str
    city: str
    left_s: float  # for which this venue has opened it
    opened_there: bool
    muted: bool
    records: bool

    @property
    def passes(self) -> bool:
        return self.left_s > 0 and self.opened_there and not self.muted


@dataclass(frozen=True)
class Voice:
    """Who is heard, at the moment it was read."""

    links: tuple[VoiceLink, ...]
    microphones: dict[str, str]  # "live", "off" or its problem, by its bike's or tablet's name
    speaking: tuple[Thing, ...]
    muted: tuple[Thing, ...]
    recording: bool
    recording_left_s: float


class Talking(Session):
    def say(self, thing: Thing | str, text: str) -> None:
        """Have a character speak, here and in the venues that allow text."""
        found = self._of_kind(thing, CHARACTER)
        if not isinstance(text, str) or not 0 < len(" ".join(text.split())) <= MAX_SAID_CHARACTERS:
            raise InputError(f"a figure says text of 1 to {MAX_SAID_CHARACTERS} characters")
        if voices.voice_rules(self._station).mutes(found):
            raise RefusedError(f"{found.name} is muted")
        self._confirmed(lambda: voices.say(self._station, found, text))

    def voice(self) -> Voice:
        station, time_s = self._station, self._station.park_time()
        people = speakers.speakers(station)
        return Voice(
            tuple(
                VoiceLink(e.venue, e.city, e.left_s, e.opened_there, e.muted, e.records)
                for e in speakers.lines(station)
            ),
            {each.name: _state(Microphone.of(each)) for each in station.objects(MICROPHONE)},
            tuple(thing_of(station, e.figure, time_s) for e in people if e.speaking),
            tuple(thing_of(station, e.figure, time_s) for e in people if e.muted),
            speakers.records_here(station),
            speakers.recording_left_s(station),
        )

    def open_voice(self, *venues: str, for_s: float) -> None:
        """Voice passes while the other venue's staff have opened it too."""
        if not venues:
            raise InputError("voice is opened to venues by name, and none was given")
        _check_time(for_s, 1, voices.MAX_OPEN_S)
        self._open([partner_named(self._station, each) for each in venues], for_s)

    def close_voice(self, *venues: str) -> None:
        """With no names, to all."""
        everyone = list(voices.voice_rules(self._station).talks_until_s)
        self._open([partner_named(self._station, each) for each in venues] or everyone, 0)

    def mute(self, thing: Thing | str, muted: bool = True) -> None:
        """A rider until their visit ends, or a character."""
        found = self._of_kind(thing, RIDER, CHARACTER)
        self._confirmed(lambda: voices.mute(self._station, found, bool(muted)))

    def mute_venue(self, venue: str, muted: bool = True) -> None:
        """Its voices and its text."""
        name = partner_named(self._station, venue)
        self._confirmed(lambda: voices.mute_venue(self._station, name, bool(muted)))

    def record(self, for_s: float) -> None:
        """Have the hall's sound stored, with its voices. Zero stops that."""
        _check_time(for_s, 0, voices.MAX_RECORDING_S)
        self._confirmed(lambda: voices.record(self._station, for_s))

    def _open(self, names: list[str], for_s: float) -> None:
        for name in names:
            self._confirmed(partial(voices.open_voice, self._station, name, for_s))


def partner_named(station: Station, typed: str) -> str:
    """The name of another venue, from that or from its city."""
    wanted, known = as_text(typed).strip().casefold(), speakers.lines(station)
    named = [each.venue for each in known if each.venue == wanted]
    named = named or [each.venue for each in known if each.city.casefold() == wanted]
    if len(named) > 1:
        raise InputError(f'several venues are in "{typed}": name one of {", ".join(named)}')
    if not named:
        hint = suggestion(typed, [e.venue for e in known]) if known else "None has been met."
        raise InputError(f'no other venue is called "{typed}". {hint}')
    return named[0]


def _state(microphone: Microphone) -> str:
    return microphone.problem or ("live" if microphone.live else "off")


def _check_time(for_s: float, least_s: float, most_s: float) -> None:
    if type(for_s) not in (int, float) or not least_s <= for_s <= most_s:
        raise InputError(f"for_s must be {least_s:g} to {most_s:g} seconds, not {for_s!r}")
