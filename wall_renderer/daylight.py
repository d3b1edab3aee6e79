"""The park's time of day, at a venue's own pace."""

from dataclasses import dataclass

import numpy as np

_HOURS = np.linspace(0.0, 24.0, 24 * 12 + 1)
# How long each hour lasts. The night hurries by, and the evening lingers.
_LENGTHS = np.interp(_HOURS, (4, 6, 8, 15, 17, 19.5, 21.5), (0.28, 0.8, 1, 1, 1.3, 1.1, 0.28))
_SHARES = np.concatenate([[0.0], _LENGTHS[1:].cumsum() / _LENGTHS[1:].sum()])


@dataclass(frozen=True)
class Daylight:
    day_minutes: float = 24.0  # real minutes for a day and a night; 0 stands still
    hour: float = 10.0  # when the venue opens
    follow_clock: bool = False  # keep to the venue's local time instead

    def hour_at(self, park_time_s: float, opened_s: float, utc_offset_s: float = 0.0) -> float:
        """From 0 to 24. The venue opened at `opened_s` on the park clock, which follows UTC."""
        if self.follow_clock:
            return (park_time_s + utc_offset_s) / 3600 % 24
        if not self.day_minutes:
            return self.hour % 24
        days = (park_time_s - opened_s) / 60 / self.day_minutes
        share = (np.interp(self.hour % 24, _HOURS, _SHARES) + days) % 1
        return float(np.interp(share, _SHARES, _HOURS))
