"""What visitors' tablets and walls upload. It stays in memory, so it costs the store nothing."""

from collections.abc import Callable, Container
from typing import NamedTuple

from network_layer.hub.session import RefusalError

SENDERS_BYTES, ALL_BYTES = 2 * 1024**2, 32 * 1024**2
_LEAST_BYTES = 4096  # that an upload counts as


class _Upload(NamedTuple):
    sender: str
    content: bytes


class Passing:
    def __init__(self, in_use: Callable[[], Container[str]]) -> None:
        self._in_use = in_use
        self._uploads: dict[str, _Upload] = {}  # by hash, the oldest first

    def get(self, its_hash: str) -> bytes | None:
        return upload.content if (upload := self._uploads.get(its_hash)) else None

    def add(self, its_hash: str, content: bytes, sender: str) -> None:
        """A sender makes room among its own first, so that its flood drops nobody else's."""
        own = [name for name, each in self._uploads.items() if each.sender == sender]
        self._make_room(own, _counted(content), SENDERS_BYTES)
        self._make_room(list(self._uploads), _counted(content), ALL_BYTES)
        self._uploads[its_hash] = _Upload(sender, content)

    def clear(self) -> None:
        self._uploads.clear()

    def _make_room(self, among: list[str], needed_bytes: int, most_bytes: int) -> None:
        """It frees a quarter at a time, since finding what is in use reads every object."""
        total_bytes = needed_bytes + sum(_counted(self._uploads[name].content) for name in among)
        if total_bytes <= most_bytes:
            return
        in_use = self._in_use()
        for name in among:
            if total_bytes > 0.75 * most_bytes and name not in in_use:
                total_bytes -= _counted(self._uploads.pop(name).content)
        if total_bytes > most_bytes:
            raise RefusalError(f"{most_bytes >> 20} MB of such uploads are in use: stop a clip")


def _counted(content: bytes) -> int:
    return max(len(content), _LEAST_BYTES)
