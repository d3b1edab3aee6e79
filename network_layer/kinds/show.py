"""What staff, the opening hours and show control have set for a whole hall."""

from dataclasses import dataclass

from network_layer.kinds.view import View
from network_layer.world.objects import derived_id

SHOW = "show"
SHOW_ID = derived_id(SHOW)

# The hall's hours.
OPEN = "open"
CLOSING = "closing"  # Rides finish, and no new one begins.
CLOSED = "closed"

OWN_HOUR = -1.0


@dataclass(frozen=True)
class Show(View):
    """Kept in `HALL`, with the id `SHOW_ID`. `network_layer.client.show` reads and sets it."""

    calm: bool = False  # no resistance, no sound and a still wall, until staff end it
    hides_remote: bool = False  # Nothing of any other venue is seen or heard.
    volume: float = 1.0  # from 0 to 1, of what the venue file allows
    hour: float = OWN_HOUR  # the time of day, from 0 to 24; otherwise the venue file's
    hours: str = OPEN
    aligning: bool = False  # Walls show their projectors' grid.
