"""The venue file's [limits] table."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules

Megabytes = Annotated[int, rules.whole(32, 1_000_000)]


@dataclass(frozen=True)
class LimitsEntry:
    hub_mb: Megabytes = 1000
    director_mb: Megabytes = 1500
    wall_mb: Megabytes = 3000
    tablet_mb: Megabytes = 1500
    bike_mb: Megabytes = 1000
    audio_mb: Megabytes = 1500
    logs_mb: Annotated[int, rules.whole(1, 10_000)] = 20

    def memory_mb(self, command: str) -> int:
        return int(getattr(self, "tablet_mb" if command == "handheld" else f"{command}_mb"))
