"""The tablet app: pick a character, pose it by dragging its boxes, and steer it over the park.

`posing` turns fingers into leases and rotations, and `drawing` turns the result into arrays.
Neither imports Kivy. `ui` is the Kivy shell, which only `run_tablet` imports, because importing it
opens a window.
"""

from handheld_app.launch import (
    TabletError,
    TabletSettings,
    prepare_tablet,
    run_own_tablet,
    run_tablet,
)
from handheld_app.remote import Remote

__all__ = [
    "Remote",
    "TabletError",
    "TabletSettings",
    "prepare_tablet",
    "run_own_tablet",
    "run_tablet",
]
