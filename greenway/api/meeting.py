"""A connection's methods for other venues, other programs, and events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from greenway.api.feeds import Events
from greenway.api.session import Session
from greenway.api.things import Consent, Event, Thing, Venue, full_id, venue_from
from greenway.api.translation import PATIENCE_S, as_table, as_text, as_xyz, public_errors
from greenway.errors import InputError, OfflineError
from greenway.parks import place_named
from network_layer.client.partners import consent_of, set_consent
from network_layer.client.resetting import reset_venue
from network_layer.kinds.venues import CHAT, GATHER, PARTNER
from network_layer.wire.messages import MAX_VIEWPOINTS
from park_world import PARK_LOCALE

MOST_LETTERS = 200


class Meeting(Session):
    @property
    def id(self) -> str:
        """By which a program in any venue can hand a thing to this one."""
        return full_id(self._station, self._station.id)

    def venues(self) -> list[Venue]:
        """This one, and then the others by name. With no relay there are none."""
        venues = (venue_from(self._station, each) for each in self._station.objects(PARTNER))
        return sorted(venues, key=lambda venue: not venue.here)

    def allow(self, *, text: bool | None = None, gathering: bool | None = None) -> Consent:
        """Set what other venues may do here, and return it. None leaves an answer as it is."""
        answers = {"hears_text": text, "gathers": gathering}
        if given := {key: answer for key, answer in answers.items() if answer is not None}:
            if not all(isinstance(answer, bool) for answer in given.values()):
                raise InputError("text and gathering are each True, False or None")
            self._confirmed(lambda: set_consent(self._station, **given))
        consent = consent_of(self._station)
        return Consent(consent.hears_text, consent.gathers)

    def look_at(self, *positions: Sequence[float], locale: str = PARK_LOCALE) -> None:
        """Have the hub bring what other venues have round these spots, and no longer the last."""
        if len(positions) > MAX_VIEWPOINTS:
            raise InputError(f"a program may look at {MAX_VIEWPOINTS} spots at most")
        spots = [(as_text(locale), x, z) for x, _, z in map(as_xyz, positions)]
        with public_errors():
            self._station.look_from(spots)

    def hand_over(self, thing: Thing | str, to: str | None) -> None:
        """To the station with that id, in any venue. With None, this venue keeps it."""
        found, heir = self._own_object(thing, "hand it over"), to
        if to is not None and as_text(to) == full_id(self._station, to.partition("@")[0]):
            heir = to.partition("@")[0]
        self._confirmed(lambda: self._station.hand_over(found.id, heir))

    def announce(
        self, kind: str, details: Mapping[str, Any] | None = None, *, everywhere: bool = False
    ) -> None:
        """Tell this venue's stations of an event, and with `everywhere` those of the others."""
        table = as_table({} if details is None else details, "details")
        self._confirmed(lambda: self._station.announce(kind, table, everywhere=bool(everywhere)))

    def chat(self, text: str) -> None:
        """Write on this venue's wall and tablets, and on those of the venues that allow text."""
        if not isinstance(text, str) or not 0 < len(text.strip()) <= MOST_LETTERS:
            raise InputError(f"chat must be text of 1 to {MOST_LETTERS} characters")
        self.announce(CHAT, {"text": text.strip()}, everywhere=True)

    def gather(self, place: str) -> None:
        """Bring this venue's riders there, and those of the venues that allow gathering."""
        name = place_named(self._park(), as_text(place)).name
        self.announce(GATHER, {"place": name}, everywhere=True)

    def reset(self) -> None:
        """End this venue's locks, poses, clips, class, open voice, recording and show's cues."""
        if not self.online:
            raise OfflineError(self._station.problem)
        with public_errors():
            for asked in reset_venue(self._station):
                asked.result(PATIENCE_S)

    def events(self, kind: str | None = None, timeout_s: float | None = None) -> Iterator[Event]:
        """Those from now on, until `timeout_s` pass without one."""
        return self._feed(Events, kind, timeout_s).until_left()
