"""What a tablet remembers between starts."""

import json
import logging
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from character_data.saving import write_whole
from network_layer import HubAddress
from network_layer.wire.fields import check
from network_layer.wire.tokens import expected_fingerprint
from network_layer.world.limits import Name

FORMAT_VERSION = 1

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Remembered:
    name: str = ""
    language: str = ""
    idle_s: int = 0  # 0 leaves it to the tablet's settings
    host: str = ""
    port: int = 0
    token: str = ""
    # As the hub last said, for a start without it.
    role: str = ""
    staff_code: str = ""
    park: str = ""

    @property
    def hub(self) -> HubAddress | None:
        whole = self.host and 0 < self.port < 65536 and expected_fingerprint(self.token)
        return HubAddress(self.host, self.port, self.token) if whole else None


class Memory:
    """A file that is missing, damaged or from a newer version counts as empty."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.now = _read(path) if path else Remembered()

    def keep(self, **changes: Any) -> None:
        if (changed := replace(self.now, **changes)) != self.now:
            self.now = changed
            if self._path:
                _write(self._path, changed)

    def keep_hub(self, hub: HubAddress) -> None:
        self.keep(host=hub.host, port=hub.port, token=hub.token, role="", staff_code="", park="")

    def forget_hub(self) -> None:
        self.keep_hub(HubAddress("", 0, ""))


def _read(path: Path) -> Remembered:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > FORMAT_VERSION:
            raise ValueError("it is from a newer Greenway")
        values = {each.name: stored.get(each.name, each.default) for each in fields(Remembered)}
        for each in fields(Remembered):
            if type(value := values[each.name]) is not each.type:
                raise ValueError(f"its {each.name} is damaged")
            if isinstance(value, str):
                check(value, Name, f"its {each.name}")
        return Remembered(**values)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        log.warning("%s cannot be used, so the tablet starts without it: %s", path, error)
    return Remembered()


def _write(path: Path, remembered: Remembered) -> None:
    text = json.dumps({"version": FORMAT_VERSION} | asdict(remembered), indent=2)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, text.encode(), private=True)  # It holds a token.
    except OSError as error:
        log.warning("%s cannot be written, so the tablet will forget: %s", path, error.strerror)
