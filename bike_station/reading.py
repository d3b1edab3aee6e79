"""What a bike of any make says about its rider."""

from dataclasses import dataclass


class FrameError(ValueError):
    """A frame that gives no reading. The message says why."""


@dataclass(frozen=True)
class Reading:
    """None is a value that the frame lacks, which is not the same as zero."""

    power_w: float | None = None
    cadence_rpm: float | None = None
    speed_kmh: float | None = None
    heart_rate_bpm: float | None = None
    distance_m: float | None = None
