"""What the audio station, which reads typed text, and the walls, which caption it, agree on."""

import math
import unicodedata
from collections import deque
from collections.abc import Iterator

from network_layer.client.show import show_of
from network_layer.client.station import Station
from network_layer.client.voices import voice_rules
from network_layer.kinds import CHARACTER
from network_layer.kinds.riding import FREE, RIDER
from network_layer.kinds.sounds import LISTENER, doors_of
from network_layer.kinds.voices import EARSHOT_M, MAX_SAID_CHARACTERS, SAY
from network_layer.wire.messages import Event

MOST_TEXTS = 5  # of one figure, with the one that it is saying. Later ones are dropped.
MOST_FIGURES = 8  # with something to say
PAUSE_S = 0.8  # between two texts' packets, at least. Within a text there is none.
READ_WITHIN_M = 2 * EARSHOT_M  # A rider can cover the difference while it lasts.
_LETTERS_PER_S = 16.0


class Sayings:
    """Collects the SAY events from the network's thread."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._events: deque[Event] = deque(maxlen=MOST_TEXTS * MOST_FIGURES)
        self._prompted_afar: deque[str] = deque(maxlen=MOST_TEXTS * MOST_FIGURES)
        self.close = station.listen(self._hear)

    def new(self) -> Iterator[tuple[str, str]]:
        """A figure's id and its text."""
        while self._events:
            match (event := self._events.popleft()).details:
                case {"figure": str(figure), "text": str(text)}:
                    line = " ".join(text[:MAX_SAID_CHARACTERS].split())
                    if any(map(str.isprintable, line)) and may_speak(self._station, figure):
                        if event.home != self._station.venue:
                            self._prompted_afar.append(figure)
                        yield figure, line

    def cut_off(self) -> set[str]:
        """After `new`, the figures whose texts must stop now, since other venues are hidden."""
        if not (self._prompted_afar and show_of(self._station).hides_remote):
            return set()
        figures = set(self._prompted_afar)
        self._prompted_afar.clear()
        return figures

    def _hear(self, event: Event) -> None:
        if event.kind == SAY:
            self._events.append(event)


def may_speak(station: Station, figure_id: str) -> bool:
    figure = station.get(figure_id)
    if figure is None or figure.kind not in (RIDER, CHARACTER):
        return False
    return figure.properties.get("stage") != FREE and not voice_rules(station).mutes(figure)


def is_read_aloud(station: Station, figure_id: str) -> bool:
    """Whether any of this venue's loudspeakers or headphones are near enough to be worth it."""
    if (speaker := station.placement(figure_id)) is None:
        return False
    for listener in station.objects(LISTENER):
        if listener.home == station.venue and (at := station.placement(listener.id)):
            own = (at.parent.name, at.position[0], at.position[2], 0.0)
            for locale, x, z, way_m in (own, *doors_of(listener)):
                way_m += math.dist((x, z), speaker.position[::2])
                if locale == speaker.parent.name and way_m < READ_WITHIN_M:
                    return True
    return False


def speaking_s(text: str) -> float:
    """A guess. A wide letter, such as a Chinese one, or a digit is a syllable or more."""
    syllables = sum(unicodedata.east_asian_width(each) == "W" or each.isdigit() for each in text)
    return (len(text) + 3 * syllables) / _LETTERS_PER_S


def reading_s(text: str) -> float:
    """For which its caption shows at least, and so the figure's next text waits."""
    return max(speaking_s(text) + 1.5, 3.0)
