"""Opens the tablet's window, with Kivy kept out of the process's files, logs and arguments."""

import importlib
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from handheld_app.joining.device import Device, screen_density
from handheld_app.joining.doorstep import Doorstep, Entrance
from handheld_app.joining.memory import Memory
from handheld_app.joining.stay import Stay, own_language
from handheld_app.remote import Remote
from handheld_app.translation import languages, set_language
from network_layer import Station
from network_layer.client.pairing import accept
from network_layer.wire.invitations import read_invitation
from park_world import Park

if TYPE_CHECKING:
    from handheld_app.ui.window import WindowApp

OnFrame = Callable[[Remote], None]

SMALLEST_WINDOW = (320, 320)
IDLE_S = 60.0

_KIVY_ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_NO_CONSOLELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_WINDOW": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_IMAGE": "sdl2",
    "KIVY_CLIPBOARD": "sdl2",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}
_WINDOWLESS_MODULES = ("kivy.app", "kivy.graphics", "kivy.input", "handheld_app.posing.tablet")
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
    memory: Path | None = None  # the file of what it remembers
    name: str = ""  # for a tablet that finds its own hub
    language: str | None = None  # unless one was chosen on its screen; None is the system's
    idle_s: float | None = None  # after which a visitor's tablet resets; None is never


def run_tablet(
    station: Station, park: Park, settings: TabletSettings, on_frame: OnFrame | None = None
) -> None:
    """Blocks until the window closes or `Remote.stop`. Kivy allows one run in a process.

    `on_frame` is called on this thread about every 5 ms, whether or not anything is drawn.
    """
    _open_window(settings)
    _run_in_park(Entrance(station, park), Memory(settings.memory), Device(), settings, on_frame)


def run_own_tablet(
    settings: TabletSettings,
    invitation: str = "",
    on_frame: OnFrame | None = None,
    device: Device | None = None,
) -> bool:
    """The same, for a tablet that finds its own hub: the one that it remembers, or else it asks.

    True means that it should be started afresh, having forgotten its hub or met another park.
    An `invitation` that fails raises InvitationError or PairingError before the window opens.
    """
    device = device or Device()
    memory = Memory(settings.memory or device.folder() / "tablet.json")
    cache = settings.figure_cache or device.folder() / "figures"
    settings = replace(settings, figure_cache=cache, idle_s=settings.idle_s or IDLE_S)
    if invitation:
        memory.keep_hub(accept(read_invitation(invitation)))
    if settings.name:
        memory.keep(name=settings.name)
    set_language(own_language(memory, settings.language, device))
    _open_window(settings)
    from handheld_app.ui.joining.welcome import WelcomeApp

    with closing(Doorstep(memory, settings.figure_cache)) as doorstep:
        welcome = WelcomeApp(doorstep, memory, device)
        welcome.show_until(lambda: doorstep.entrance is not None, _polling(welcome, on_frame))
        if doorstep.entrance is None:
            return False
        welcome.draw()
        device.lock(True)
        return _run_in_park(doorstep.entrance, memory, device, settings, on_frame)


def prepare_tablet() -> None:
    """All of a tablet's start that needs neither a window nor a hub."""
    _quiet_kivy()
    for module in _WINDOWLESS_MODULES:
        importlib.import_module(module)
    languages()


def _run_in_park(
    entrance: Entrance,
    memory: Memory,
    device: Device,
    settings: TabletSettings,
    on_frame: OnFrame | None,
) -> bool:
    from handheld_app.ui.app import TabletApp

    stay = Stay(
        entrance.station,
        memory,
        device,
        time.monotonic,
        language=settings.language,
        idle_s=settings.idle_s,
        park_hash=entrance.park_hash,
    )
    app = TabletApp(stay, entrance.park, settings.figure_cache)
    app.run_until_stopped(_polling(app, on_frame))
    return stay.over


def _polling(app: "WindowApp", on_frame: OnFrame | None) -> Callable[[], None]:
    remote = Remote(app)
    return lambda: on_frame(remote) if on_frame else None


def _quiet_kivy() -> logging.Logger:
    """Before it is imported."""
    os.environ.update(_KIVY_ENVIRONMENT)
    log = logging.getLogger("kivy")
    log.disabled = True  # it starts with pages of chatter, and fails with a traceback
    return log


def _open_window(settings: TabletSettings) -> None:
    log = _quiet_kivy()
    if settings.headless:
        os.environ.update(_OFFSCREEN_ENVIRONMENT)
    elif sys.platform == "linux" and not _on_android():
        # Left to itself, SDL falls back to a window that nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland,kmsdrm")
    _configure(settings)
    from kivy.core.window import Window

    if Window is None:
        display = "" if settings.headless else " Check that there is a display, or run headless."
        raise TabletError(
            f"the tablet cannot open a window.{display} It needs OpenGL; on Debian or Ubuntu: "
            "sudo apt install libgl1-mesa-dri libegl1 libgl1 libglx-mesa0 libgles2 libmtdev1"
        )
    # It complains of helper programs that it can do without.
    import kivy.core.clipboard  # noqa: F401

    Window.softinput_mode = "below_target"
    if settings.fullscreen and not (settings.headless or _on_android()):
        _use_real_density(tuple(Window.size))
    log.setLevel(logging.ERROR)
    log.disabled = False
    from handheld_app.ui.language import translate_layouts
    from handheld_app.ui.lettering import set_every_script

    set_every_script()
    translate_layouts()


def _on_android() -> bool:
    return "ANDROID_ARGUMENT" in os.environ


def _use_real_density(screen_px: tuple[int, int]) -> None:
    """Android and Windows tell Kivy theirs. Linux does not."""
    from kivy.metrics import Metrics

    if "KIVY_METRICS_DENSITY" not in os.environ and (density := screen_density(screen_px)):
        Metrics.density = density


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
        if not _on_android():
            Config.set("kivy", "keyboard_mode", "systemanddock")  # it may have no other
    else:
        # Linux's raw touch devices span the whole screen, and include a laptop's touchpad.
        Config.remove_option("input", "%(name)s")
    Config.set("input", "mouse", "mouse,disable_multitouch,disable_on_activity")
    Config.set("kivy", "exit_on_escape", 0)
