"""Events between venues. A venue hears text, and is gathered, only if its staff have said so."""

from network_layer.guarding.allowance import Allowances
from network_layer.hub.voices import Switchboard
from network_layer.hub.world import HubWorld
from network_layer.kinds import CHARACTER
from network_layer.kinds.guests import ASIDE, EMOTE, RECEIPT, ROSTER
from network_layer.kinds.venues import CHAT, CONSENT_ID, GATHER, Consent
from network_layer.kinds.voices import SAY
from network_layer.relay.bus import VENUE_NAME
from network_layer.relay.customs import Customs
from network_layer.relay.messages import Told
from network_layer.relay.names import holder_from, home_of
from network_layer.relay.post import EVERYONE, Post
from network_layer.wire.messages import Event

EVENTS_PER_S = 10.0  # from one venue; the rest are dropped
_BURST_S = 3.0


class Tidings:
    def __init__(self, world: HubWorld, voices: Switchboard, customs: Customs) -> None:
        self._world, self._voices, self._customs = world, voices, customs
        self._events = Allowances(EVENTS_PER_S * _BURST_S, 1 / EVENTS_PER_S)

    @property
    def consent(self) -> Consent:
        return Consent.given(self._world.own.get(CONSENT_ID))

    def publish(self, post: Post, told: Told) -> None:
        """A figure that is muted here says nothing elsewhere. Words for one go to their venue."""
        if told.kind in (SAY, EMOTE, ASIDE) and self._is_muted(told):
            return
        if told.kind not in (ASIDE, RECEIPT):
            post.publish(EVERYONE, told)
        elif VENUE_NAME.fullmatch(venue := str(told.details.get("venue"))):
            post.send(venue, told)

    def told(self, venue: str, told: Told, now: float) -> None:
        if self._allows(venue, told) and self._events.spend(venue, now):
            event = Event(told.kind, told.details, holder_from(venue, told.sender), home_of(venue))
            self._world.audience.announce(self._customs.heard(venue, event))

    def _allows(self, venue: str, told: Told) -> bool:
        if told.kind not in (CHAT, SAY, EMOTE, ASIDE, ROSTER):
            return told.kind != GATHER or self.consent.gathers
        rules = self._voices.rules
        if told.kind == ASIDE and self._is_muted(told):
            return False
        if told.kind in (SAY, EMOTE):
            figure = self._world.objects.get(str(told.details.get("figure")))
            is_theirs = figure and (figure.kind == CHARACTER or figure.home == home_of(venue))
            if not figure or not is_theirs or rules.mutes(figure):
                return False
        return self.consent.hears_text and venue not in rules.muted_venues

    def _is_muted(self, told: Told) -> bool:
        """A character need not be in sight for that."""
        return self._voices.rules.muted_visits_s.get(str(told.details.get("figure"))) == 0.0
