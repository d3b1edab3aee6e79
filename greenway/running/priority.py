"""Lets a process go before others, where the system allows that, as it does the service."""

import os
from contextlib import suppress
from pathlib import Path

SOUND, RESTARTING, USUAL = -10, -8, 0  # nicenesses


def set_niceness(pid: int, niceness: int, *, only_from: int | None = None) -> bool:
    """Of all its threads, or of those that have `only_from`. Returns whether it could."""
    folder = Path(f"/proc/{pid}")
    try:
        for thread in (int(each.name) for each in (folder / "task").iterdir()):
            with suppress(ProcessLookupError):
                if only_from in (None, os.getpriority(os.PRIO_PROCESS, thread)):
                    os.setpriority(os.PRIO_PROCESS, thread, niceness)
        # Linux shares time among sessions first, and a supervised part has one to itself.
        session = folder / "autogroup"
        words = session.read_text().split() if os.getsid(pid) == pid and session.exists() else []
        if words and only_from in (None, int(words[-1])):
            session.write_text(str(niceness))
    except OSError:
        return False
    return True
