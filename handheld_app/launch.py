"""Opens the tablet's window, with Kivy kept out of the process's files, logs and arguments."""

import logging
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from handheld_app.remote import Remote
from network_layer import Station
from park_world import Park

SMALLEST_WINDOW = (320, 320)

_KIVY_ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_NO_CONSOLELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_WINDOW": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_IMAGE": "sdl2",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}
_OFFSCREEN_ENVIRONMENT = {"SDL_VIDEODRIVER": "offscreen", "EGL_PLATFORM": "surfaceless"}


class TabletError(Exception):
    """The tablet cannot start. The message says what to do."""


@dataclass(frozen=True)
class TabletSettings:
    size: tuple[int, int] = (1024, 700)
    headless: bool = False
    fullscreen: bool = False
    position: tuple[int, int] | None = None  # of the window's top left corner on the desktop
    figure_cache: Path | None = None


def run_tablet(
    station: Station,
    park: Park,
    settings: TabletSettings,
    on_frame: Callable[[Remote], None] | None = None,
) -> None:
    """Blocks until the window closes or `Remote.stop`. Kivy allows one run in a process.

    `on_frame` is called on this thread about every 5 ms, whether or not anything is drawn.
    """
    _open_window(settings)
    from handheld_app.ui.app import TabletApp

    app = TabletApp(station, park, settings.figure_cache)
    remote = Remote(app)
    app.run_until_stopped(lambda: on_frame(remote) if on_frame else None)


def _open_window(settings: TabletSettings) -> None:
    os.environ.update(_KIVY_ENVIRONMENT)
    if settings.headless:
        os.environ.update(_OFFSCREEN_ENVIRONMENT)
    elif sys.platform == "linux" and "ANDROID_ARGUMENT" not in os.environ:
        # Left to itself, SDL falls back to a window that nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland,kmsdrm")
    log = logging.getLogger("kivy")
    log.disabled = True  # it starts with pages of chatter, and fails with a traceback
    _configure(settings)
    from kivy.core.window import Window

    if Window is None:
        display = "" if settings.headless else " Check that there is a display, or run headless."
        raise TabletError(
            f"the tablet cannot open a window.{display} It needs OpenGL; on Debian or Ubuntu: "
            "sudo apt install libgl1-mesa-dri libegl1 libgl1 libglx-mesa0 libgles2 libmtdev1"
        )
    log.setLevel(logging.ERROR)
    log.disabled = False
    from handheld_app.ui.language import translate_layouts

    translate_layouts()


def _configure(settings: TabletSettings) -> None:
    from kivy.config import Config

    graphics = {
        "width": settings.size[0],
        "height": settings.size[1],
        "minimum_width": min(SMALLEST_WINDOW[0], settings.size[0]),
        "minimum_height": min(SMALLEST_WINDOW[1], settings.size[1]),
        "multisamples": 0,  # the shaders smooth their own edges, at a third of the cost
        "maxfps": 0,  # the app paces itself, so that a touch never waits for a frame's turn
        "vsync": 0,
    }
    Config.setall("graphics", graphics)
    if settings.position:
        left, top = settings.position
        Config.setall("graphics", {"position": "custom", "left": left, "top": top})
    if settings.fullscreen and not settings.headless:
        Config.set("graphics", "fullscreen", "auto")
    else:
        # Linux's raw touch devices span the whole screen, and include a laptop's touchpad.
        Config.remove_option("input", "%(name)s")
    Config.set("input", "mouse", "mouse,disable_multitouch,disable_on_activity")
    Config.set("kivy", "exit_on_escape", 0)
