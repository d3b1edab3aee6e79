"""Where the wall's pixels go: a window, a display, several projectors, or nowhere."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from PIL import Image

from wall_renderer.gpu.api import WallError, gl
from wall_renderer.gpu.offscreen import Offscreen
from wall_renderer.gpu.textures import Size, Target
from wall_renderer.gpu.window import CloseAsked, Event, KeyChange, Window, displays
from wall_renderer.palette import Rgb
from wall_renderer.projection.projectors import Box, Projector, part_of, spanning, view_size
from wall_renderer.projection.warp import Warp

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ScreenSettings:
    size: Size = (1280, 720)
    headless: bool = False
    fullscreen: bool = False
    position: tuple[int, int] | None = None  # of the window's top left corner
    display: int | None = None  # to fill, counted from 1
    projectors: tuple[Projector, ...] = ()


class Screen:
    """It owns an OpenGL context. Projectors on several displays share one borderless window."""

    def __init__(self, settings: ScreenSettings) -> None:
        self.closed = False  # by the user, or by `close`
        self._size = settings.size
        self._displays: dict[int, Box] = {}  # in the window's own pixels
        self.projectors: Sequence[Projector] = ()
        self._warp: Warp | None = None
        self._unseen: Target | None = None
        self._shown: Target | None = None
        self._surface: Window | Offscreen | None = self._open(settings)
        self.aim(settings.projectors)

    @property
    def size(self) -> Size:
        """Of the picture to draw."""
        return view_size(self.projectors, self._boxes()) if self.projectors else self._size

    def aim(self, projectors: Sequence[Projector]) -> None:
        """They keep to the displays that the screen was opened on."""
        if any(each.display and each.display not in self._displays for each in projectors):
            raise WallError("a projector has moved to another display: start the wall again")
        if self._warp:
            self._warp.free()
        self.projectors, self._warp = projectors, Warp(projectors) if projectors else None

    def try_to_aim(self, projectors: Sequence[Projector]) -> None:
        """If they cannot be, that is logged, and the picture stays as it was."""
        try:
            self.aim(projectors)
        except WallError as error:
            log.warning("%s", error)

    def begin(self) -> list[Event]:
        """Before each frame. It sees to closing and to full screen, and gives all that happened."""
        surface = self._current()
        if isinstance(surface, Offscreen):
            return []
        events = surface.events()
        for event in events:
            if isinstance(event, CloseAsked) or event == KeyChange("escape", True):
                self.closed = True
            elif event == KeyChange("f11", True) and not self._displays:
                surface.toggle_fullscreen()
        self._size = self._size if self._displays else surface.size
        return events

    def compose(self, picture: Target) -> None:
        """Draw what the next `flip` shows, and wait for its last pixel."""
        self._shown = picture
        windowed = isinstance(self._surface, Window)
        if self._warp:
            if windowed:
                gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            else:
                self._shown = self._unseen = self._unseen or Target(self._size, depth=False)
                self._unseen.resume()
            self._warp.draw(picture, self._boxes(), self._size)
        elif windowed:
            picture.show_in_window()
        gl.glFinish()

    def fill(self, colour: Rgb) -> None:
        """Show one colour in the window, at once and at no cost."""
        if isinstance(self._surface, Window):
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glClearColor(*colour, 1.0)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self.flip()

    def flip(self) -> None:
        """It may wait for the display."""
        if isinstance(self._surface, Window):
            self._surface.flip()
            gl.glFinish()

    def picture(self) -> Image.Image:
        """Of the last frame. With no window, it is what the projectors would be sent."""
        self._current()
        if self._shown is None:
            raise WallError("the wall has drawn nothing yet")
        return self._shown.picture()

    def close(self) -> None:
        surface, self._surface, self.closed = self._surface, None, True
        if surface:
            surface.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, settings: ScreenSettings) -> Window | Offscreen:
        numbers = sorted({each.display for each in settings.projectors if each.display})
        if settings.headless:
            for rank, number in enumerate(numbers):
                shares = (rank / len(numbers), 0.0, (rank + 1) / len(numbers), 1.0)
                self._displays[number] = part_of((0, 0, *self._size), shares)
            return Offscreen()
        if numbers:
            boxes = _display_boxes(numbers)
            left, top, width, height = spanning(boxes)
            for number, (x, y, across, down) in zip(numbers, boxes, strict=True):
                self._displays[number] = (x - left, y - top, across, down)
            self._size = (width, height)
            return Window("Greenway", self._size, (left, top), borderless=True)
        size, position = settings.size, settings.position
        if settings.display:
            ((left, top, width, height),) = _display_boxes([settings.display])
            size, position = (width, height), (left, top)
        window = Window("Greenway", size, position)
        if settings.fullscreen or settings.display:
            window.toggle_fullscreen()
        self._size = window.size
        return window

    def _boxes(self) -> list[Box]:
        whole = (0, 0, *self._size)
        return [
            part_of(self._displays.get(p.display or 0, whole), p.region) for p in self.projectors
        ]

    def _current(self) -> Window | Offscreen:
        if self._surface is None:
            raise WallError("the wall has been closed")
        if isinstance(self._surface, Offscreen):
            self._surface.make_current()
        return self._surface


def _display_boxes(numbers: Sequence[int]) -> list[Box]:
    boxes = displays()
    if missing := [number for number in numbers if not 1 <= number <= len(boxes)]:
        known = "; ".join(
            f"{number} is {width}x{height} at ({left}, {top})"
            for number, (left, top, width, height) in enumerate(boxes, start=1)
        )
        raise WallError(f"there is no display {missing[0]}. Of this machine's displays, {known}.")
    return [boxes[number - 1] for number in numbers]
