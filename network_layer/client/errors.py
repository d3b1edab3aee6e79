"""Why a request to the hub can fail."""

from collections.abc import Mapping

from network_layer.world.objects import Holder


class OfflineError(Exception):
    """There is no connection, or it broke before the hub answered."""


class RefusedError(Exception):
    """The hub said no. `held_by` names the holders, when a lock was the reason."""

    def __init__(self, reason: str, held_by: Mapping[str, Holder] | None = None) -> None:
        super().__init__(reason)
        self.held_by = dict(held_by or {})
