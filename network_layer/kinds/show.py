"""What staff, the opening hours and show control have set for a whole hall."""

from dataclasses import dataclass

from network_layer.kinds.view import View
from network_layer.world.objects import WorldObject, derived_id

SHOW = "show"
SHOW_ID = derived_id(SHOW)

# The hall's hours.
OPEN = "open"
CLOSING = "closing"  # Rides finish, and no new one begins.
CLOSED = "closed"

OWN_HOUR = -1.0

CAMERA = "camera:"  # A bike's number completes the name of this property.
EYES, SHOULDER, AUTO = "eyes", "shoulder", "auto"


@dataclass(frozen=True)
class Show(View):
    """Kept in `HALL`, with the id `SHOW_ID`. `network_layer.client.show` reads and sets it."""

    calm: bool = False  # no resistance, no sound and a still wall, until staff end it
    hides_remote: bool = False  # Nothing of any other venue is seen or heard.
    volume: float = 1.0  # from 0 to 1, of what the venue file allows
    hour: float = OWN_HOUR  # at which the day stands, from 0 to 24; otherwise the venue file's
    hours: str = OPEN
    aligning: bool = False  # Walls show their projectors' grid.
    stage: str = ""  # the id of the character that the walls' stage keeps to
    place: str = ""  # the name of the place that they keep a pane on

    @classmethod
    def given(cls, thing: WorldObject | None) -> "Show":
        """Another venue may use the id, but cannot give an object this kind."""
        return cls.of(thing) if thing and thing.kind == SHOW else cls()

    @property
    def rests(self) -> bool:
        """No resistance, no sound and no microphones."""
        return self.calm or self.hours == CLOSED

    @property
    def admits(self) -> bool:
        """A visit may begin."""
        return not self.rests and self.hours != CLOSING

    @property
    def gain(self) -> float:
        return min(self.volume, 1.0) if self.volume > 0 else 0.0

    def hour_or(self, own_hour: float) -> float:
        return self.hour % 24 if 0 <= self.hour <= 24 else own_hour
