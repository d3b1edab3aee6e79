"""The wall: a station's world on a screen, one frame at a time."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, get_args

from PIL import Image

from network_layer import Figures, Furnishings, Key, Keyboard, Station
from network_layer.client.show import show_of
from network_layer.kinds.show import CLOSED, Show
from park_world import Park
from wall_renderer.bus.model import bus_model
from wall_renderer.daylight import Daylight
from wall_renderer.drawing.renderer import Renderer, prepare
from wall_renderer.drawing.scene import BEST, QUALITIES, SOFTWARE
from wall_renderer.governor import Governor
from wall_renderer.gpu.api import WallError, is_software
from wall_renderer.gpu.offscreen import load_offscreen
from wall_renderer.gpu.textures import Target
from wall_renderer.gpu.window import FocusLost, KeyChange, load_window
from wall_renderer.palette import Colour
from wall_renderer.projection.cards import Cards
from wall_renderer.projection.curtain import Curtain
from wall_renderer.projection.projectors import Projector
from wall_renderer.projection.screen import Screen, ScreenSettings
from wall_renderer.viewing.frames import Frame
from wall_renderer.viewing.panes.layout import ViewSetting
from wall_renderer.viewing.people.outfits import stand_in
from wall_renderer.viewing.people.wardrobe import fit_out_ahead
from wall_renderer.viewing.watcher import Watcher

BIKE_KEYS: dict[str, Key] = {
    "up": "pedal",
    "down": "brake",
    "left": "left",
    "right": "right",
    "space": "bell",
    "v": "view",
}
QUALITY_SETTINGS = ("auto", *QUALITIES)
SOFTWARE_FPS, GPU_FPS = 18.0, 60.0
WAITING_FPS = 6.4  # more would slow the building
SKY_ALONE_S = 1.0  # a park that is on disk comes sooner, and needs no word about it
STILL_FPS, DARK_FPS = 10.0, 3.0


@dataclass(frozen=True)
class WallSettings(ScreenSettings):
    view: ViewSetting = "auto"
    bikes: tuple[int, ...] = ()  # the numbers of those that get panes here, if not all
    daylight: Daylight = field(default_factory=Daylight)
    quality: str = "auto"
    target_fps: float | None = None  # for "auto"; with none, what suits a GPU or the lack of one
    max_fps: float = GPU_FPS  # of the loop that draws, so no target is higher
    figure_folder: Path | None = None  # where figures are cached between runs
    clock: Callable[[], float] = time.monotonic  # by which cameras and signs move

    def __post_init__(self) -> None:
        for key, known in (("view", get_args(ViewSetting)), ("quality", QUALITY_SETTINGS)):
            if (value := getattr(self, key)) not in known:
                raise WallError(f"the wall's {key} is {value!r}. Known: {', '.join(known)}.")


class Wall:
    """Make it, draw with it and close it on one thread. The park is made ready on another."""

    def __init__(
        self,
        station: Station,
        park: Park | Callable[[], Park],
        settings: WallSettings,
        projectors: Callable[[], tuple[Projector, ...]] | None = None,
    ) -> None:
        """`projectors` is asked again and again while they are being aligned."""
        self._projectors, self._aimed = projectors, settings.projectors
        self._station, self._settings = station, settings
        self._keyboard = Keyboard(station)
        self._park: Future[Park] = Future()
        threading.Thread(target=_make_ready, args=(park, self._park), daemon=True).start()
        self._screen, self._opened_s = Screen(settings), time.monotonic()
        self._curtain = Curtain(self._screen)
        self._cards: Cards | None = None
        self._viewing: _Viewing | None = None

    @property
    def closed(self) -> bool:
        """By the user, or by `close`."""
        return self._screen.closed

    def waiting(self) -> bool:
        """Until the park is ready, each call shows a moment of a picture that says so."""
        if wait([self._park], 1 / WAITING_FPS).done:
            return False
        self._screen.begin()
        self._curtain.follow(show_of(self._station), time.monotonic(), at_once=True)
        if self._curtain.is_down:
            self._screen.compose(self._curtain.over(None))
            self._screen.flip()
        elif (waited_s := time.monotonic() - self._opened_s) < SKY_ALONE_S:
            self._screen.fill(Colour.SKY_LOW.rgb)
        else:
            self._cards = self._cards or Cards(self._screen)
            self._cards.show_building(waited_s)
        return True

    def draw(self) -> Frame:
        """Handle events, read the world, draw it, and wait for the last pixel.

        While the show keeps the picture still, it also rests for a moment.
        """
        for event in self._screen.begin():
            match event:
                case FocusLost():
                    self._keyboard.release_all()
                case KeyChange(key, down) if key in BIKE_KEYS:
                    (self._keyboard.press if down else self._keyboard.release)(BIKE_KEYS[key])
        self._keyboard.update()
        if self._viewing is None:
            self._viewing = _Viewing(
                self._station, self._park.result(), self._settings, self._screen
            )
            if self._cards:
                self._cards.free()
        show, last = show_of(self._station), self._viewing.picture
        self._curtain.follow(show, time.monotonic(), at_once=last is None)
        if self._curtain.is_down:
            return self._draw_curtain(show, last)
        return self._viewing.draw(self._curtain)

    def picture(self) -> Image.Image:
        """Of the last frame."""
        return self._screen.picture()

    def close(self) -> None:
        self._keyboard.release_all()
        if self._viewing:
            self._viewing.watcher.close()
        self._screen.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _draw_curtain(self, show: Show, last: Target | None) -> Frame:
        assert self._viewing
        started_s = time.monotonic()
        if show.aligning and self._projectors and self._aimed != (wanted := self._projectors()):
            self._aimed = wanted
            self._screen.try_to_aim(wanted)
        self._screen.compose(self._curtain.over(last))
        self._screen.flip()
        frame = self._viewing.skip(started_s)
        if self._curtain.is_still:
            time.sleep(1 / (DARK_FPS if show.hours == CLOSED and not show.aligning else STILL_FPS))
        return frame


def prepare_wall(park: Park, packed_figures: Iterable[bytes], *, headless: bool) -> None:
    """All of a wall's start that needs neither a screen nor a hub, with the figures it expects."""
    (load_offscreen if headless else load_window)()
    prepare(park)
    stand_in()
    bus_model()
    for packed in packed_figures:
        fit_out_ahead(packed)


def _make_ready(source: Park | Callable[[], Park], outcome: Future[Park]) -> None:
    try:
        park = source() if callable(source) else source
        prepare(park)
        _ = park.locales
    except BaseException as error:  # It is raised again on the wall's own thread.
        outcome.set_exception(error)
    else:
        outcome.set_result(park)


class _Viewing:
    """All of a wall that needs the park."""

    def __init__(
        self, station: Station, park: Park, settings: WallSettings, screen: Screen
    ) -> None:
        self._screen, self._clock = screen, settings.clock
        self._furnishings = Furnishings(station, park, settings.figure_folder)
        figures = Figures(station, settings.figure_folder)
        self.watcher = Watcher(
            station, park, figures, settings.view, settings.bikes, settings.daylight
        )
        self.watcher.wardrobe.is_rushed = True  # until the first frame
        # This sets the figures loading while the renderer is made.
        self.watcher.read(screen.size, settings.clock())
        self._quality, self._governor = settings.quality, None
        if self._quality == "auto":
            first, fps = (SOFTWARE, SOFTWARE_FPS) if is_software() else (BEST, GPU_FPS)
            level = list(QUALITIES.values()).index(first)
            fps = min(settings.target_fps or fps, settings.max_fps)
            self._quality, self._governor = (
                [*QUALITIES][level],
                Governor(len(QUALITIES), level, fps),
            )
        self._renderer = Renderer(park, QUALITIES[self._quality], screen.size)
        self._wanted, self._finished_s = self._quality, time.monotonic()
        self.picture: Target | None = None  # of the last frame
        self._hour = settings.daylight.hour

    def skip(self, started_s: float) -> Frame:
        """A frame that shows nothing of the park, and so tells the governor nothing."""
        self.watcher.look_away()
        self._finished_s = time.monotonic()
        return Frame(started_s, self._finished_s, {}, (), self._quality, self._hour)

    def draw(self, curtain: Curtain) -> Frame:
        if self._wanted != self._quality:
            self._quality = self._wanted
            self._renderer.set_quality(QUALITIES[self._quality])
        started_s, quality = time.monotonic(), self._quality
        self.watcher.park = self._furnishings.park
        reading = self.watcher.read(self._screen.size, self._clock())
        self._renderer.draw(reading.scene)
        self.picture = self._renderer.target
        self._screen.compose(curtain.over(self.picture))
        work_s = time.monotonic() - started_s
        self._screen.flip()
        since_s, self._finished_s = self._finished_s, time.monotonic()
        self.watcher.wardrobe.is_rushed = False
        worn = {model for troupe in reading.scene.bodies.troupes for model in troupe.models}
        self._renderer.keep_only(self.watcher.wardrobe.tidy() | worn)
        if self._governor and not curtain.shows:
            level = self._governor.after_frame(work_s, self._finished_s - since_s)
            self._wanted = [*QUALITIES][level]
        hour = self._hour = reading.scene.hour
        shown = reading.objects, reading.subjects, quality, hour, reading.scene.panes
        return Frame(started_s, self._finished_s, *shown)
