"""The wall: a station's world on a screen, one frame at a time."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self, get_args

from PIL import Image

from network_layer import Figures, Key, Keyboard, Station
from park_world import Park
from wall_renderer.drawing.renderer import Renderer
from wall_renderer.drawing.scene import BEST, SOFTWARE
from wall_renderer.gpu.api import WallError, gl, is_software
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Size
from wall_renderer.gpu.window import CloseAsked, FocusLost, KeyChange, Window
from wall_renderer.viewing.frames import Frame
from wall_renderer.viewing.panes import ViewSetting
from wall_renderer.viewing.wardrobe import Wardrobe
from wall_renderer.viewing.watcher import Watcher

BIKE_KEYS: dict[str, Key] = {
    "up": "pedal",
    "down": "brake",
    "left": "left",
    "right": "right",
    "space": "bell",
}


@dataclass(frozen=True)
class WallSettings:
    size: Size = (1280, 720)
    headless: bool = False
    fullscreen: bool = False
    view: ViewSetting = "auto"
    position: tuple[int, int] | None = None  # of the window's top left corner
    figure_folder: Path | None = None  # where figures are cached between runs

    def __post_init__(self) -> None:
        if self.view not in get_args(ViewSetting):
            known = ", ".join(get_args(ViewSetting))
            raise WallError(f"the wall's view is {self.view!r}. Known: {known}.")


class Wall:
    """Make it, draw with it and close it on one thread."""

    def __init__(self, station: Station, park: Park, settings: WallSettings) -> None:
        self.closed = False  # by the user, or by `close`
        self._size = settings.size
        self._keyboard = Keyboard(station)
        self._wardrobe = Wardrobe(Figures(station, settings.figure_folder))
        self._watcher = Watcher(station, park, self._wardrobe, settings.view)
        self._screen: Offscreen | Window | None = (
            Offscreen()
            if settings.headless
            else Window("Greenway", settings.size, settings.position)
        )
        try:
            if settings.fullscreen and isinstance(self._screen, Window):
                self._screen.toggle_fullscreen()
            # This sets the figures loading while the park is built.
            self._watcher.read(settings.size, time.monotonic())
            self._renderer = Renderer(park, SOFTWARE if is_software() else BEST, settings.size)
        except BaseException:
            self.close()
            raise

    def draw(self) -> Frame:
        """Handle events, read the world, draw it, and wait for the last pixel."""
        screen = self._current_screen()
        if isinstance(screen, Window):
            self._handle_events(screen)
            self._size = screen.size
        started_s = time.monotonic()
        reading = self._watcher.read(self._size, started_s)
        self._renderer.draw(reading.scene)
        if isinstance(screen, Window):
            screen.show(self._renderer.target)
        gl.glFinish()
        frame = Frame(started_s, time.monotonic(), reading.objects, reading.subjects)
        self._renderer.keep_only(self._wardrobe.tidy())
        return frame

    def picture(self) -> Image.Image:
        """Of the last frame."""
        self._current_screen()
        return self._renderer.target.picture()

    def close(self) -> None:
        screen, self._screen, self.closed = self._screen, None, True
        if screen:
            self._keyboard.release_all()
            self._wardrobe.close()
            screen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _current_screen(self) -> Offscreen | Window:
        if self._screen is None:
            raise WallError("the wall has been closed")
        if isinstance(self._screen, Offscreen):
            self._screen.make_current()
        return self._screen

    def _handle_events(self, window: Window) -> None:
        for event in window.events():
            match event:
                case CloseAsked() | KeyChange("escape", True):
                    self.closed = True
                case FocusLost():
                    self._keyboard.release_all()
                case KeyChange("f11", True):
                    window.toggle_fullscreen()
                case KeyChange(key, down) if key in BIKE_KEYS:
                    (self._keyboard.press if down else self._keyboard.release)(BIKE_KEYS[key])
        self._keyboard.update()
