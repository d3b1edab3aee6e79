"""A tablet's stay in a venue: its settings, its sleep, and tidying up after each visitor."""

from collections.abc import Callable

from handheld_app.joining.device import Device
from handheld_app.joining.memory import Memory
from handheld_app.joining.staff import StaffGate
from handheld_app.joining.traces import Traces
from handheld_app.joining.visit import Visit
from handheld_app.translation import nearest_language, set_language
from network_layer import Station

IDLE_RANGE_S = (15, 3600)


def own_language(memory: Memory, venue_language: str | None, device: Device) -> str:
    return nearest_language(memory.now.language, venue_language or "", *device.languages())


class Stay:
    def __init__(
        self,
        station: Station,
        memory: Memory,
        device: Device,
        now: Callable[[], float],
        *,
        language: str | None = None,
        idle_s: float | None = None,
        park_hash: str | None = None,
    ) -> None:
        """With no `idle_s` it never resets, and with no `park_hash` it does not follow the park."""
        self.station, self.memory, self.device = station, memory, device
        self.over = False  # the app is to start afresh
        self.gate = StaffGate(lambda: station.staff_code, now)
        self.visit: Visit | None = None
        self.on_reset: Callable[[], None] = lambda: None
        self._now, self._language, self._idle_s, self._park_hash = now, language, idle_s, park_hash
        self._traces: Traces | None = None
        # A visitor's tablet stays one while its hub is away.
        station.role = station.role or memory.now.role
        station.staff_code = station.staff_code or memory.now.staff_code
        set_language(own_language(memory, language, device))

    @property
    def joined_itself(self) -> bool:
        """Otherwise a venue file or a command gave it its hub and its name."""
        return self.memory.now.hub is not None

    def step(self) -> None:
        station = self.station
        if station.online and not self.over:
            self.memory.keep(role=station.role, staff_code=station.staff_code)
            self.over = self._park_hash not in (None, station.park)
        if self.visit is None and station.role == "visitor" and self._idle_s:
            shortest, longest = IDLE_RANGE_S
            chosen_s = self.memory.now.idle_s
            self.visit = Visit(
                chosen_s if shortest <= chosen_s <= longest else self._idle_s, self._now
            )
            self._traces = Traces(station)
        if self.visit and self.visit.left_s <= 0:
            self.reset()
        if self._traces:
            self._traces.step()

    def reset(self) -> None:
        """Leave nothing of this visitor for the next."""
        self.on_reset()
        self.station.release_all()
        self.gate.open = False
        set_language(own_language(self.memory, self._language, self.device))
        if self.visit and self._traces:
            self.visit.end()
            self._traces.erase()

    def choose_language(self, code: str) -> None:
        set_language(code)
        if self.station.role != "visitor" or self.gate.open:
            self.memory.keep(language=code)

    def choose_idle(self, idle_s: int) -> None:
        self.memory.keep(idle_s=idle_s)
        if self.visit:
            self.visit.idle_s = idle_s

    def rename(self, name: str) -> None:
        """The hub learns a name when a station connects."""
        if (name := name.strip()) and name != self.station.name:
            self.memory.keep(name=name)
            self.station.name = name
            self.station.disconnected("this station is connecting under a new name")

    def forget_venue(self) -> None:
        self.over = True
        self.memory.forget_hub()
        self.device.lock(False)
