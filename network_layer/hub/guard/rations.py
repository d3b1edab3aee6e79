"""How much of the hub one station may have. Each message costs part of a second's ration."""

from network_layer.guarding.allowance import Allowance
from network_layer.hub.roles import Rates
from network_layer.wire import messages as wire

# These search the world, or reach every station, so they cost at least this whoever sends them.
_DEAR_S: dict[type, float] = {
    wire.Subscribe: 1 / 10,
    wire.Invite: 1 / 10,
    wire.Find: 1 / 200,
    wire.Announce: 1 / 200,
    wire.Download: 1 / 200,
    wire.Ping: 1 / 200,
}
BURST_S = 1.0
_SHARE_OF_DISK = 1 / 3


class Ration:
    """All that it spends also comes out of any `pool` that it shares with other stations."""

    def __init__(self, rates: Rates, pool: Allowance | None = None) -> None:
        self._rates, self._own, self._pool = rates, Allowance(BURST_S, 1.0), pool

    def is_spent(self, now: float) -> bool:
        return self._own.wait_s(now) > 0 or bool(self._pool and self._pool.wait_s(now) > 0)

    def charge(self, now: float, message: wire.Message, size_bytes: int) -> None:
        rates, least_s = self._rates, _DEAR_S.get(type(message), 0.0)
        cost_s = max(1 / rates.messages_per_s, size_bytes / rates.bytes_per_s, least_s)
        self._spend(now, cost_s)

    def charge_storing(self, now: float, writes: int, took_s: float) -> None:
        """The hub waits for the disk, so a slow one lowers the rate."""
        cost_s = max(writes / self._rates.stored_per_s, min(took_s / _SHARE_OF_DISK, 1.0))
        self._spend(now, cost_s)

    def _spend(self, now: float, cost_s: float) -> None:
        self._own.charge(now, cost_s)
        if self._pool:
            self._pool.charge(now, cost_s)
