"""What the tablet asks of the machine that it runs on. This one is a desktop."""

import ctypes
import locale
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

_DISPLAYS = Path("/sys/class/drm")
_DOTS_PER_DP_MM = 160 / 25.4


class Device:
    locked = False  # to this app

    def folder(self) -> Path:
        """The app's own."""
        if chosen := os.environ.get("GREENWAY_DATA"):
            return Path(chosen) / "tablet"
        state = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_STATE_HOME")
        return Path(state or Path.home() / ".local" / "state") / "greenway" / "tablet"

    def languages(self) -> list[str]:
        """Those of the system, the favourite first."""
        if sys.platform == "win32":
            number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
            return [locale.windows_locale.get(number, "")]
        names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
        return next(filter(None, map(os.environ.get, names)), "").split(":")

    def next_link(self) -> str:
        """A link that the system has opened the app with since the last call, if any."""
        return ""

    def lock(self, locked: bool) -> None:
        """Keep the user in this app, if the device is set up for that."""


def screen_density(size_px: tuple[int, int], displays: Path = _DISPLAYS) -> float | None:
    """Pixels to a dp on Linux's display of this size, from what it says of itself (its EDID).

    A coarse monitor is seen from further away, so it counts as 1.
    """
    for path in sorted(displays.glob("*/edid")):
        with suppress(OSError, IndexError):
            timing = path.read_bytes()[54:72]
            native = (timing[2] | timing[4] >> 4 << 8, timing[5] | timing[7] >> 4 << 8)
            size_mm = (timing[12] | timing[14] >> 4 << 8, timing[13] | (timing[14] & 15) << 8)
            # Some give only their shape there, such as 16 by 9.
            if sorted(native) == sorted(size_px) and min(size_mm) >= 50:
                dots_per_mm = math.hypot(*native) / math.hypot(*size_mm)
                return min(max(dots_per_mm / _DOTS_PER_DP_MM, 1.0), 4.0)
    return None
