"""What a bike says about its rider, and what staff say to all of a hall's bikes."""

from dataclasses import dataclass

from network_layer.kinds.view import View
from network_layer.world.objects import derived_id

RIDER = "rider"
TURN = "turn"
TURN_ID = derived_id(TURN)

# The stages of a visit.
FREE = "free"  # Nobody is on the bike: its rider is not drawn, met, counted or sent to partners.
RIDING = "riding"
ENDED = "ended"  # The wall shows the ride's summary.

MAX_PLACES_SEEN = 32


@dataclass(frozen=True)
class Rider(View):
    """A visitor on a bike. Its motion's phase is the angle of the cranks."""

    figure: str = ""
    vehicle: str = "bike"
    bell_at_s: float = 0.0  # park time
    by_keyboard: bool = False
    bike: int = 0  # its number in its venue, from 1; 0 if unknown
    colour: str = ""  # "#rrggbb"
    through_eyes: bool = False  # which camera its pane has
    stage: str = RIDING
    visitor: str = ""  # the name for this visit; the object's own name is the bike's
    began_s: float = 0.0  # the park time at which the visit did
    leaves_s: float = 0.0  # that at which it ends unless somebody pedals; 0 while somebody does
    steers: bool = False  # it has a handlebar sensor, or keys
    talking: bool = False
    unheard: bool = False  # Its bike is unplugged, off or asleep.
    places: str = ""  # the names of those seen in this visit, in order, one to a line
    turn_s: float = 0.0  # the `starts_s` of the last `Turn` that this bike took part in

    # These change all the time, so they travel together, once a second.
    power_w: float = 0.0  # the visitor's own, with no assist
    ridden_m: float = 0.0  # in this visit
    turn_m: float = 0.0  # in that turn
    drafting: bool = False  # in another's slipstream

    # With `ridden_m` and `places`, the summary. It is zero until the stage is `ENDED`.
    ridden_s: float = 0.0
    top_speed_m_s: float = 0.0
    mean_power_w: float = 0.0
    energy_kj: float = 0.0
    climbed_m: float = 0.0

    @property
    def places_seen(self) -> list[str]:
        return self.places.splitlines()[:MAX_PLACES_SEEN]


@dataclass(frozen=True)
class Turn(View):
    """A class's turn: all bikes start together, and end together.

    It is kept in `HALL`, with the id `TURN_ID`. `network_layer.client.turns` reads and sets it.
    """

    starts_s: float = 0.0  # park time; until then there is a countdown
    ends_s: float = 0.0
    earlier_m: float = 0.0  # that the group rode in its earlier turns

    def counts_down(self, time_s: float) -> bool:
        return time_s < self.starts_s < self.ends_s

    def runs(self, time_s: float) -> bool:
        return self.starts_s <= time_s < self.ends_s
